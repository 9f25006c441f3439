# The part of a scenario's JSON Schema that no script changes. `schema.rs` adds what they declare.
$schema: http://json-schema.org/draft-07/schema#
title: A Sandtable scenario
type: object
if: {required: [base]}
then:
  description: A variant states only how it differs from its base.
else:
  required: [format, title, rules, sides, turns, map]
  additionalProperties: false
  patternProperties: &own {"^x-": true, "^<<$": true}
  properties:
    format: {const: 1, description: The version of the file format.}
    title: &text {type: [string, number, boolean]}
    author: *text
    version: *text
    licence: *text
    briefing: {type: string, description: Text for the players.}
    briefings: {type: object, description: Text that only one side is shown., additionalProperties: {type: [string, number, boolean, "null"]}}
    notes: {type: string, description: The designer's notes.}
    rules:
      type: string
      description: A shipped rule set, or the path of a Lua file or of a folder with init.lua.
      examples: [blue-and-gray, gcacw, on-to-richmond, skirmish]
    mods:
      type: [array, string]
      description: Shipped mods' names, or paths. They run in order after the rule set.
      items: {type: string}
    script: {type: string, description: "The scenario's own Lua file, run last."}
    sides:
      type: array
      description: In order of play.
      minItems: 2
      maxItems: 12
      items: &side {$ref: "#/definitions/side"}
    turns: &turn {type: integer, minimum: 1, maximum: 999}
    calendar:
      <<: &closed {type: object, additionalProperties: false, patternProperties: *own}
      required: [start, turn]
      properties:
        start: {type: string, description: "The date of turn 1, and perhaps a time.", examples: ["1815-06-18 11:00"]}
        turn: {type: string, description: How long a turn is., examples: [1 hour, 1 day]}
    params: {$ref: "#/definitions/params"}
    map: {if: {type: string}, else: {$ref: "#/definitions/map"}}
    bounds:
      <<: *closed
      description: Opposite corners of the part of the map that is played on.
      required: [from, to]
      properties: {from: &hex {$ref: "#/definitions/hex"}, to: *hex}
    units: {if: {type: string}, else: {$ref: "#/definitions/units"}}
    tracks: {type: object, description: Where each track starts.}
    markers: {type: object, description: The hexes of each kind of marker.}
    owners: {type: object, description: "The places, areas and boxes of each side."}
    objectives:
      items:
        <<: *closed
        required: [points]
        properties:
          place: *text
          at: &hexes {$ref: "#/definitions/hexes"}
          points: {type: number, description: What each hex is worth to the side that holds it.}
          held_by: *side
    exits:
      items:
        <<: *closed
        required: [side, at]
        properties:
          side: *side
          at: *hexes
          points: {type: number, description: For each point of worth that leaves.}
    victory:
      <<: *closed
      properties:
        levels:
          items:
            <<: *closed
            required: [name, lead]
            properties: {name: *text, lead: {type: number, description: The least lead in points.}}
    events: {items: {$ref: "#/definitions/event"}}
    start:
      <<: *closed
      description: Where play starts, if not with turn 1.
      properties:
        turn: *turn
        phase: *text
        side: true
        stage: {enum: [start, play, repeat, end]}
        underway: &flag {type: boolean}
        scores: {type: object}
        eliminated: true
        exited: true
        vars: {type: object}
        stores: {type: object}
        steps: true
properties:
  base: {type: string, description: The scenario that this is a variant of.}

definitions:
  hex: {type: [string, integer], description: "A hex's label: its column, and then its row."}
  hexes:
    type: [array, string, integer]
    description: Labels such as "0302", runs such as "0304-0306", or hexsides such as "0401/0501".
    items: {type: [string, integer]}
  chains: {type: array, description: Chains of hexes that touch., items: *hexes}
  side: *text
  kind: {type: [string, number]}
  terrainName: {type: [string, number]}
  params: {type: object, description: Values for the params that the scripts declare., properties: {}}
  terrain:
    type: object
    required: [default]
    properties: {default: &terrain {$ref: "#/definitions/terrainName"}}
    patternProperties: *own
    additionalProperties: *hexes
  features: {type: object, properties: {}, patternProperties: *own, additionalProperties: *hexes}
  routes: {type: object, properties: {}}
  fields: {type: object, description: "For each field of a hex, the hexes that have each value.", properties: {}}
  map:
    <<: *closed
    required: [grid, terrain]
    properties:
      grid:
        <<: *closed
        required: [columns, rows]
        properties:
          columns: &count {type: integer, minimum: 1, maximum: 999}
          rows: *count
          top: {enum: [flat, pointy]}
          shifted: {enum: [even, odd], description: The columns that sit lower or the rows that sit to the right.}
          numbering:
            <<: *closed
            properties:
              order: {enum: [column-row, row-column]}
              first_column: &first {type: integer, minimum: 0, maximum: 999}
              first_row: *first
              reverse_columns: *flag
              reverse_rows: *flag
          sheets:
            items:
              <<: *closed
              required: [prefix, columns, rows]
              properties: {prefix: *text, column: *count, row: *count, columns: *count, rows: *count}
      terrain: {$ref: "#/definitions/terrain"}
      fields: {$ref: "#/definitions/fields"}
      hexsides: {$ref: "#/definitions/features"}
      routes: {$ref: "#/definitions/routes"}
      places: {type: object, description: Named hexes that are printed., patternProperties: *own, additionalProperties: *hexes}
      areas: {type: object, description: Named hexes that are not., patternProperties: *own, additionalProperties: *hexes}
      off_map: *hexes
      labels:
        items:
          <<: *closed
          required: [text, at]
          properties:
            text: *text
            at: *hex
            offset: {type: array, items: {type: number}, minItems: 2, maxItems: 2}
            size: {type: number, minimum: 0.25, maximum: 8}
            angle: {type: number, description: Degrees clockwise.}
            style: {enum: [plain, water, title]}
      scan:
        <<: *closed
        required: [file]
        properties: {file: *text, opacity: {type: number, minimum: 0, maximum: 1}, fit: {type: object}, board: *flag}
  units: {items: {$ref: "#/definitions/unit"}}
  unit:
    type: object
    required: [id, side, kind]
    properties:
      id: *text
      name: *text
      side: *side
      kind: {$ref: "#/definitions/kind"}
      formation: {type: [string, number], description: "From the largest down: I Corps / Meade."}
      at: *hex
      box: *text
      deploys: {type: [string, number], description: The place or area in which its player sets it up.}
      arrives:
        <<: *closed
        required: [turn]
        properties: {turn: *turn, at: *hexes, box: *text, in_transit: *flag, via: *text}
  event:
    <<: *closed
    properties:
      name: *text
      repeats: *flag
      when:
        <<: *closed
        properties:
          turn: *turn
          before_turn: {type: integer}
          entered: *text
          taken: *text
          losses: {type: number}
          side: *side
          flag: *text
          roll: {type: string, examples: [1d6, 2d6]}
          at_most: {type: integer}
      then:
        items:
          <<: *closed
          properties:
            message: *text
            bring_in: true
            release: true
            terrain: *terrain
            add_hexside: *text
            remove_hexside: *text
            at: *hexes
            score: {type: number}
            side: *side
            set_flag: *text
            finish: *text
            winner: *side
