# KEEP: a file in many styles, with mistakes that a save must not drop.
---
format: 1
title: 'Höhe — 高地'   # KEEP é
x-templates:
  foot: &foot {side: union, kind: infantry, strength: 2}
  gate: &gate [0101, 0102]
rules: blue-and-gray
mods:
sides:
- union
- confederate   # the defender
turns: 6
params: {}
wether: fine
briefing: >-
  Two lines,
  folded. Ünïcödé.

# KEEP: the map
map:
    grid:
        columns: 12
        rows: 10
    terrain:
        forest:
            - 0302   # a wood
            - 0304-0308
            - 9999
        default: clear
        town: 1010
        rough: [ 0305 , '0809',
          1009, # a hill
          0707-0703 ]
        clear: [0101]
    hexsides: {creek: [0401/0501, 0401/0502, 0101/0909], ford: 0401/0502}
    routes:
        road: [0202, 0303, 0402, 0502]
        trail:
        -   - 0601-0604
            - 0705
        - [0801, 0802, 0805, 0806]
    places:
        "Mill Town": 1010
        Gate: *gate
    areas:
units:
-   id: iron   # first
    side: union
    kind: infantry
    at: 0202
    x-note: |
      Black hats.
- just a word
- {<<: *foot, id: second, at: 0203}
- <<: *foot
  id: third
  arrives:
    turn: 2
    at: *gate
- &last {id: lost, side: confederate, kind: cavalry, at: 5555}
- {id: lost, side: confederate, kind: cavalry, at: 0505, }
x-copy: *last
objectives: {place: Mill Town, points: 5}
events:
  - name: Dawn
    when:
      turn: 2
    then:
      - message: Day breaks.
      - explode: true
      - {release: iron}
notes: |
  No line break ends this file.