format: 1
title: Stony Run
rules: blue-and-gray
mods: []
script: scenario.lua
sides: [union, confederate]
turns: 5
params: {}
map:
  grid: {top: flat, shifted: even, columns: 8, rows: 6}
  terrain:
    default: clear
    forest: ["0302", "0304-0306"]
    town: [0604]
  hexsides:
    creek: ["0401/0501", "0401/0502", "0402/0502"]
    bridge: ["0402/0502"]
  routes:
    road: [["0202", "0303", "0402", "0502"]]
  places:
    Stony Town: ["0604"]
units:
  - {id: oak, name: Oak Brigade, side: union, kind: infantry, strength: 5, at: "0202"}
  - {id: elm, side: union, kind: infantry, strength: 6, at: "0706"}
  - {id: ash, side: confederate, kind: cavalry, strength: 2, at: "0806"}
  - {id: yew, side: confederate, kind: infantry, strength: 4, at: "0604"}
  - {id: fir, side: confederate, kind: infantry, strength: 6, arrives: {turn: 3, at: ["0801"]}}
objectives:
  - {place: Stony Town, points: 5, held_by: confederate}
