# A small fight under the skirmish rules. To start from it: sandtable new my-fight --from hill-farm
format: 1
title: Hill Farm
licence: MIT OR Apache-2.0
rules: skirmish
mods: [keepsake.lua]
sides: [blue, red]
turns: 8
params: {reserve_turn: 4}

briefing: >
  Red holds a walled farm on a hill. Blue has eight turns to take it.


  Formations act as their chits come out of the cup: each moves, and then fires. A unit fires only
  to its front, and is easier to hit from behind, so mind which way it faces. You see only the
  enemies that your units can see. Woods, scrub and buildings hide a unit until it fires.


  Each hit scores 1, and each of the farm's three buildings 3 for the side that holds it at the end.

briefings:
  blue: >
    The lane is quick, and in full view of the farm. The woods and the scrub hide you. The
    mortar's smoke blinds whatever lies behind it.
  red: >
    They do not know where you are. A squad that holds its fire stays hidden, and a squad that is
    outflanked does not last.

notes: An imaginary action, model-made to show heights, sight, facing and hidden units.

map:
  grid: {top: flat, shifted: even, columns: 16, rows: 11}
  terrain:
    default: open
    woods: [
      "0301-0302", "0401-0402", "0501-0503", "0601-0602", "0701-0702", "0801", "0309", "0310",
      "0410", "0910", "1009-1010", "1110", "1402", "1502-1503", "1602",
    ]
    scrub: ["0707-0709", "0807-0809", "0908", "1102", "1202", "1408", "1508"]
    building: ["1105", "1205", "1206", "0405"]
  # For each field of a hex, the hexes that have each value. The rest have its default.
  fields:
    height:
      1: [
        "0209", "0309-0311", "0408", "0410-0411", "0509-0511", "0805", "0808", "0905-0909", "1003",
        "1006", "1008-1009", "1102-1103", "1109", "1202-1203", "1208-1209", "1303", "1309", "1403",
        "1406-1408", "1504-1508", "1603-1605",
      ]
      2: [
        "0409", "1004-1005", "1007", "1104", "1107-1108", "1207", "1304", "1306-1308", "1404-1405",
      ]
      3: ["1105-1106", "1204-1206", "1305"]
  hexsides:
    stream: [
      "0601/0701", "0601/0702", "0602/0702", "0602/0703", "0603/0703", "0603/0704", "0603/0604",
      "0504/0604", "0505/0604", "0505/0605", "0506/0605", "0506/0606", "0507/0606", "0606/0607",
      "0607/0707", "0607/0708", "0608/0708", "0608/0709", "0609/0709", "0609/0710", "0610/0710",
      "0610/0711", "0611/0711",
    ]
    wall: ["1005/1106", "1006/1106", "1106/1107", "1107/1206", "1206/1207", "1206/1307", "1104/1105", "1104/1204"]
    # The high side comes first.
    bank: ["1004/0904", "1004/1003", "1104/1003", "1104/1103", "0905/0804", "0905/0904"]
  routes:
    lane:
      - ["0106", "0206", "0306", "0406", "0506", "0605", "0706", "0805", "0906", "1005", "1105", "1205", "1305", "1405", "1506", "1606"]
  places:
    Hill Farm: ["1105", "1205", "1206"]
    The Mill: ["0405"]
    The Knoll: ["0409"]
  areas:
    blue-rear: ["0105-0107"]
    red-rear: ["1605-1607"]

# A facing is counted clockwise from north: 2 is north-east, 3 south-east, 5 south-west.
units:
  - {id: ash, name: Ash, side: blue, formation: Left Platoon, kind: squad, fire: 4, weak_fire: 2, facing: 2, at: "0303"}
  - {id: birch, name: Birch, side: blue, formation: Left Platoon, kind: squad, facing: 3, at: "0203"}
  - {id: cedar, name: Cedar, side: blue, formation: Left Platoon, kind: squad, facing: 3, at: "0304"}
  - {id: elm, name: Elm, side: blue, formation: Right Platoon, kind: squad, fire: 4, weak_fire: 2, facing: 2, at: "0307"}
  - {id: fir, name: Fir, side: blue, formation: Right Platoon, kind: squad, facing: 2, at: "0207"}
  - {id: hazel, name: Hazel, side: blue, formation: Right Platoon, kind: squad, facing: 3, at: "0208"}
  - {id: oak, name: Oak, side: blue, formation: Support, kind: mortar, fire: 4, weak_fire: 2, range: 8, speed: 2, facing: 2, at: "0309"}
  - {id: crow, name: Crow, side: red, formation: Garrison, kind: squad, facing: 5, at: "1105"}
  - {id: hawk, name: Hawk, side: red, formation: Garrison, kind: squad, facing: 5, at: "1206"}
  - {id: kite, name: Kite, side: red, formation: Garrison, kind: mortar, fire: 2, range: 8, speed: 2, facing: 6, at: "1205"}
  - {id: owl, name: Owl, side: red, formation: Pickets, kind: squad, fire: 2, facing: 6, at: "0908"}
  - {id: wren, name: Wren, side: red, formation: Pickets, kind: squad, fire: 2, facing: 5, at: "1102"}

objectives:
  - {place: Hill Farm, points: 3, held_by: red}

victory:
  levels:
    - {name: Narrow victory, lead: 1}
    - {name: Clear victory, lead: 8}
