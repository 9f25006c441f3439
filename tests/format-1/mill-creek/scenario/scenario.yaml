# A whole scenario in one file. To start from it: sandtable new my-battle --from mill-creek
format: 1
title: Mill Creek
licence: MIT OR Apache-2.0
rules: blue-and-gray
mods: [keepsake.lua]
sides: [union, confederate]   # in order of play
turns: 5

briefing: >
  A first battle, of about ten minutes. The Union must cross Mill Creek and take Mill Town
  within five turns. The Confederates must hold on until help comes on turn 3.


  In your turn, move your units and then fight. Each unit has 6 movement points: a clear or road
  hex costs 1, and woods cost 3. The creek can be crossed only at the bridge and the ford. A unit
  that comes next to an enemy must stop and attack, unless the bare creek lies between them.


  A battle sets the attackers' strength against the defenders'. Look for odds of 3-1 or better.
  Defenders count double in the town, on the hill, or when every attacker comes over the bridge
  or the ford, so cross in two places. A unit that must retreat and is surrounded is destroyed.
  Guns can join in from two or three hexes away, at no risk.


  You score a point for each point of enemy strength destroyed, and 5 for each hex of Mill Town
  that you hold at the end.

briefings:
  union: >
    Cross at both the bridge and the ford, and get behind the defenders before you attack. You
    have no turn to spare.
  confederate: >
    Make them pay for the crossings, then fall back on the town. A unit with nowhere to retreat is
    lost.

notes: An imaginary action, model-made to teach the rules.

map:
  grid: {top: flat, shifted: even, columns: 10, rows: 8}
  # A label is the column and then the row. "0106-0108" is a run down one column.
  terrain:
    default: clear
    forest: ["0106-0108", "0207", "0301", "0401", "0402", "0808", "0907", "0908"]
    rough: ["0802", "0803"]
    town: ["0805", "0905"]
  # A hexside is written as the two hexes that share it.
  hexsides:
    creek: [
      "0601/0701", "0601/0702", "0602/0702", "0602/0703", "0602/0603", "0503/0603", "0504/0603",
      "0504/0604", "0505/0604", "0505/0605", "0506/0605", "0506/0606", "0506/0507", "0406/0507",
      "0407/0507", "0407/0508", "0408/0508",
    ]
    bridge: ["0504/0604"]
    ford: ["0406/0507"]
  routes:
    road:
      - ["0103", "0203", "0304", "0404", "0504", "0604", "0705", "0805", "0905", "1004"]
    trail:
      - ["0304", "0305", "0306", "0406", "0507", "0607", "0707", "0806", "0805"]
  places:
    Mill Town: ["0805", "0905"]
    Signal Hill: ["0802", "0803"]
    Miller's Ford: ["0507"]

units:
  - {id: adams, name: Adams, side: union, kind: infantry, strength: 6, at: "0304"}
  - {id: baker, name: Baker, side: union, kind: infantry, strength: 5, at: "0203"}
  - {id: clark, name: Clark, side: union, kind: infantry, strength: 4, at: "0205"}
  - {id: dunn, name: Dunn, side: union, kind: cavalry, strength: 3, at: "0306"}
  - {id: ellis, name: Ellis, side: union, kind: artillery, strength: 3, at: "0103"}

  - {id: polk, name: Polk, side: confederate, kind: infantry, strength: 3, at: "0604"}
  - {id: reed, name: Reed, side: confederate, kind: infantry, strength: 5, at: "0805"}
  - {id: shaw, name: Shaw, side: confederate, kind: cavalry, strength: 3, at: "0607"}
  - {id: tate, name: Tate, side: confederate, kind: artillery, strength: 2, at: "0803"}
  - {id: vance, name: Vance, side: confederate, kind: infantry, strength: 5,
     arrives: {turn: 3, at: ["1004"]}}

objectives:
  - {place: Mill Town, points: 5, held_by: confederate}   # for each of its hexes

# The lead in points after the last turn.
victory:
  levels:
    - {name: Marginal, lead: 1}
    - {name: Decisive, lead: 12}

events:
  - name: The mill's stores
    when: {entered: Mill Town, side: union}
    then:
      - {message: "Union troops seize the flour in the mill."}
      - {score: 2, side: union}
