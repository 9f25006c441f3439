# To make a scenario of your own from this one: sandtable new my-battle --from gaines-mill
format: 1
title: Gaines's Mill
version: "1.0"
licence: MIT OR Apache-2.0

rules: gcacw
mods: [crossings, passive-command, depots, keepsake.lua]
script: scenario.lua          # the calendar and the score
sides: [union, confederate]
turns: 3                      # a day each
params:
  manpower_cap: 21
  bridging_base: N0627        # Richmond

# The name of a shipped map, which any scenario may share, or of a file.
map: peninsula
bounds: {from: "N0112", to: "S2806"}
units: units.yaml

briefing: >
  Thursday, 26 June 1862. McClellan's army lies astride the Chickahominy, five miles from Richmond,
  with only Porter's corps on the north bank to cover its railway to White House. Lee has left a thin
  line before the city and massed the rest against Porter, and Jackson is coming down from Ashland.


  The Confederates have the first initiative. The Union is passive: a leader may order one unit on
  an initiative die of 1 to 3, two on a 4 or 5, and all on a 6.


  Only the Confederates score, as things stand after three days: +1 for each point of Union manpower
  lost and -1 for each of their own; +5 for infantry on Turkey Hill; +10 if no Union infantry is in
  Hanover County; +10 for a unit on the railway between Savage's Station and White House, or its
  bridge down; +10 for the White House depot destroyed; and -40 if Union infantry is in Richmond.
  They win with 20 or more, and lose with 9 or less.

briefings:
  union: >
    Porter stands alone north of the Chickahominy. Give ground slowly, keep the railway to White
    House covered, and lose as few men as you can. Richmond is thinly held, if your leaders will
    move.
  confederate: >
    Fall on Porter before he can be helped, with Jackson coming in behind his right. Turkey Hill
    and the railway are the prizes. Your lines before Richmond are thin, so do not be long about
    it.

notes: >
  This scenario models the opening of the Seven Days under rules modelled on Great Campaigns of the
  American Civil War, and no publisher endorses it. The map, forces and victory points are model-made
  from geography and history, and copy no printed game. People have not play-tested it for balance.


  The map's county outlines and main rivers are simplified from United States Census Bureau
  boundaries (public domain), by way of us-atlas. About two dozen towns are placed by GeoNames
  (geonames.org, CC BY 4.0). The rest is a model's recollection, and the ground cover is invented.
