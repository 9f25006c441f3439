# To make a scenario of your own from this one: sandtable new my-battle --from antietam
format: 1
title: Antietam
version: "1.0"
licence: MIT OR Apache-2.0

rules: blue-and-gray
mods: [keepsake.lua]
script: scenario.lua          # this battle's special rules
sides: [union, confederate]   # in order of play
turns: 12                     # an hour each, from 06:00
params:
  attack_effectiveness: true  # an optional rule of blue-and-gray

# Each of these could also be written here in full, as in mill-creek.
map: map.yaml
units: units.yaml

# A side scores for the enemy strength that it destroys, and for each objective hex that it holds.
objectives:
  - {place: Sharpsburg, points: 5, held_by: confederate}

# The lead in points after the last turn. A lead of less than 10 is a draw.
victory:
  levels:
    - {name: Marginal, lead: 10}
    - {name: Substantive, lead: 25}
    - {name: Decisive, lead: 45}

briefing: >
  Dawn, 17 September 1862. Lee's army stands before Sharpsburg with the Potomac at its back.
  McClellan has the larger army, but much of it is east of Antietam Creek, and he will commit
  it only a little at a time.


  The Union may move 15 units on turn 1 and 10 on each turn after that. The limit ends for good
  if a Confederate unit crosses the creek. Union artillery never moves. The ten Confederate units
  resting west of the town cannot move on turn 1.


  The Union VI Corps comes up the Boonsboro Pike on turns 4 and 5. A. P. Hill's division arrives
  from Harpers Ferry on turn 7, on the far side of Boteler's Ford.


  Each side scores a point for each point of enemy strength destroyed, and 5 for each of the four
  hexes of Sharpsburg that it holds. A lead of 10 after turn 12 wins.

briefings:
  union: >
    You outnumber Lee, but can move only a few brigades an hour. Choose one flank, and feed it:
    piecemeal attacks all along the line are what lost the real day. Every point of enemy strength
    that you destroy scores, and so does Sharpsburg.
  confederate: >
    Hold Sharpsburg until dark, and keep your army whole. You may move every unit, so shift
    brigades to wherever the blow falls. Stay west of the creek: one step across frees the whole
    Union army. A. P. Hill comes on turn 7.

notes: >
  This scenario models SPI's Antietam, of the Blue & Gray series, and is not endorsed by its
  publisher. The map, strengths and set-up are model-made from geography and the historical
  record. They do not copy the printed game, and its hex numbers differ. The victory points and
  levels and the times of arrival are house rules. People have not play-tested it for balance.


  Coordinates of places, roads and the creek are © OpenStreetMap contributors
  (openstreetmap.org/copyright) and from the USGS Geographic Names Information System (GNIS), by
  way of the vauseware/field-glass repository, which also gave most of the troop numbers. The
  course of the Potomac, the fords, gun counts and dawn positions are a model's recollection, and
  a brigade's size may be out by a third.
