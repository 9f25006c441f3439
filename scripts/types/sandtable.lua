---@meta
-- The whole of the core's Lua API, for editors and the type checker. It is never run.

-- Values -----------------------------------------------------------------------------------------

---A side's name, as in the scenario's `sides`.
---@alias Side string

---A hex's printed label: "0302".
---@alias HexLabel string

---A unit's `id` in the scenario.
---@alias UnitId string

---The name of one of the scenario's places or areas.
---@alias PlaceName string

---The `formation` of some of the scenario's units, or its first parts.
---@alias FormationName string

---The name of a declared terrain.
---@alias TerrainName string

---The name of a declared kind of hexside or route.
---@alias HexsideName string

---The name of a declared kind of unit.
---@alias KindName string

---The name of a declared box.
---@alias BoxName string

---The name of a declared track.
---@alias TrackName string

---The name of a declared kind of marker.
---@alias MarkerName string

---The name of a place, an area or a box.
---@alias OwnedName string

---The name of a declared param.
---@alias ParamName string

---The name of a function in `rules`.
---@alias RuleName string

---The name of a chart or a declaration.
---@alias ChartName string

---The name of a phase in the sequence of play.
---@alias PhaseName string

---One of the core's events, or one declared with `rules:event`. A handler gets `g` first.
---@alias EventName
---| "game_start" # The units are set up, and the first turn has not begun.
---| "game_resume" # In place of `game_start`, where a scenario starts underway.
---| "turn_start" # A turn begins.
---| "phase_start" # `phase_start(phase: PhaseName, side: Side?)` comes as a phase begins.
---| "phase_end" # `phase_end(phase: PhaseName, side: Side?)` comes as a phase ends.
---| "turn_end" # A turn's last phase is over.
---| "game_end" # The game is over.
---| "enter" # `enter(unit: Unit, hex: Hex, from: Hex?, how: string)` follows each hex entered.
---| "departed" # `departed(unit: Unit, from: Hex?)` follows `g:put_in_box` and `g:send`.
---| "eliminated" # `eliminated(unit: Unit, from: Hex?)` follows a unit's loss.
---| "exited" # `exited(unit: Unit, from: Hex?)` comes when a unit has left the map unharmed.
---| "event_check" # From `scripts/std`: the time to see whether an event is due. See `rules.once`.
---| string

---A side of a hex, from 1 to 6 clockwise. 1 is north on a flat-topped grid, and north-west on a
---pointy-topped one.
---@alias Direction integer

---A hex, or its printed label.
---@alias HexRef Hex|HexLabel

---A unit, or its id.
---@alias UnitRef Unit|UnitId

---One hex of the map. Each hex has one object, so `==` works and a hex can be a table's key. Its
---declared fields, such as a height, are read and set like a unit's.
---@class Hex
---@field label HexLabel As printed: "0302". `tostring` and `..` give the same.
---@field column integer Counted from 1 at the left, whatever is printed.
---@field row integer Counted from 1 at the top.
---@field terrain TerrainName
---@field neighbors Hex[] Those on the map, clockwise. Read-only.
---@field units Unit[] A new list of the units here, in the scenario's order.
local Hex = {}

---The number of steps to another hex.
---@param other HexRef
---@return integer
function Hex:distance(other) end

---The direction in which another hex lies and, if it lies exactly between two, the next clockwise.
---@param other HexRef
---@return Direction? direction Nil for this hex itself.
---@return Direction? other
function Hex:direction_to(other) end

---The next hex in a direction, if it is on the map.
---@param direction Direction
---@return Hex?
function Hex:neighbor(direction) end

---Whether the hexside to a neighbour has a feature, or a route crosses it. False for a hex that
---is not a neighbour.
---@param name HexsideName
---@param neighbor HexRef
---@return boolean
function Hex:has(name, neighbor) end

---Whether the hexside to a neighbour has a feature, with this hex as its first, or high, side.
---@param name HexsideName
---@param neighbor HexRef
---@return boolean
function Hex:is_above(name, neighbor) end

---The names of the features on the hexside to a neighbour, in the order declared.
---@param neighbor HexRef
---@return HexsideName[]
function Hex:hexsides(neighbor) end

---The names of the routes that cross the hexside to a neighbour, in the order declared.
---@param neighbor HexRef
---@return HexsideName[]
function Hex:routes(neighbor) end

---The hexes of the map from `nearest` (0 if left out) to `farthest` steps away, column by column.
---@param farthest integer
---@param nearest? integer
---@return Hex[]
function Hex:within(farthest, nearest) end

---All that a straight line to another hex's centre passes, in order, without its two ends.
---@param other HexRef
---@return Crossing[]
function Hex:line_to(other) end

---Whether this hex is part of a place or area of the scenario.
---@param name PlaceName
---@return boolean
function Hex:is_in(name) end

---One stretch of a line: through `hex` or, if `along` is true, exactly along the hexside between
---`hex` and `other`. Beside the map's edge, `other` is nil.
---@class Crossing
---@field hex Hex
---@field along boolean
---@field other? Hex

---One counter. Each has one object, so `==` works and a unit can be a table's key. Its declared
---fields are read and set like those below; any other name is an error.
---@class Unit
---@field id UnitId
---@field name string Its id, if it has no name. `tostring` and `..` give the same. May be set.
---@field side Side May be set.
---@field kind KindName
---@field formation? FormationName May be set.
---@field at? Hex Nil while it is off the map. Change it with `g:move`.
---@field status UnitStatus
---@field box? BoxName The box that it is in. Change it with `g:put_in_box`.
---@field arrives? Arrival When and where it comes, as a reinforcement or in transit. May be set.
---@field deploys? PlaceName The place or area in which its player sets it up.

---`waiting` is off the map and yet to enter; `exited` has left it unharmed.
---@alias UnitStatus "on_map"|"waiting"|"in_box"|"in_transit"|"eliminated"|"exited"

---When a unit arrives, and where: in a `box`, or `at` one of some hexes.
---@class Destination
---@field turn integer
---@field at? HexRef[]
---@field box? BoxName
---@field via? string How it travels, in words: "by sea".

---A unit's destination, as it is read. Read-only: to change it, set `unit.arrives`.
---@class Arrival
---@field turn integer
---@field at Hex[] Empty for a box.
---@field box? BoxName
---@field via? string

---Picks out units. Every key must match: one of those below or a declared field, each with one
---value or a list of values. Without `status` or `box`, only units on the map match.
---@class UnitFilter
---@field side? Side|Side[]
---@field kind? KindName|KindName[]
---@field id? UnitId|UnitId[]
---@field formation? FormationName|FormationName[] A formation with all its parts.
---@field status? UnitStatus|UnitStatus[]
---@field box? BoxName|BoxName[]
---@field enemy_of? Side Units of any other side.
---@field except? Unit Any unit but this one.
---@field [string] any

---Why something is illegal.
---@class Refusal
---@field rule string
---@field reason string

---Makes a refusal. Each `{}` in the reason is filled from the further arguments, when it is read.
---@param rule string The rule's number: "BG-8".
---@param reason string A sentence.
---@param ... any
---@return Refusal
function refuse(rule, reason, ...) end

---Names one part of what `rules.step_cost` returns, for explanations, and gives the amount back.
---@param name string What players call it: "mud".
---@param amount number
---@param row? table The row of a chart that it comes from, for the link to open.
---@return number amount
function itemize(name, amount, row) end

-- Areas and movement -----------------------------------------------------------------------------

---A set of hexes that follows the position: it is worked out hex by hex, as it is asked. Two that
---are made alike may or may not be `==`.
---@class Area
local Area = {}

---Whether a hex is in the area now.
---@param hex HexRef
---@return boolean
function Area:has(hex) end

---The hexes of the area from 1 to `farthest` steps from a hex. Without `farthest`, its neighbours.
---@param hex HexRef
---@param farthest? integer
---@return Hex[]
function Area:near(hex, farthest) end

---The hexes that are in the area now.
---@return Hex[]
function Area:hexes() end

---The hexes that are in either area.
---@param other Area
---@return Area
function Area:plus(other) end

---The hexes of this area that are not in the other.
---@param other Area
---@return Area
function Area:minus(other) end

---The hexes that are in both areas.
---@param other Area
---@return Area
function Area:intersect(other) end

---An area that limits a move, and the refusal that a move which breaks the limit gets.
---@class Limit
---@field area Area
---@field refusal Refusal

---Hexes and what they cost.
---@class Toll
---@field area Area
---@field cost number
---@field name? string What an explanation calls it: "leaving a zone of control".

---The terms of one move. A step's price is `rules.step_cost(class, from, to)`.
---@class MoveTerms
---@field unit Unit It starts from its hex or, if it is off the map, from `entries`.
---@field points number
---@field minimum_move? boolean It may move one hex whatever that costs.
---@field class string
---@field rule string The rule that refuses a move which costs more than `points`.
---@field closed? Limit[] Hexes it may not enter.
---@field stop? Limit[] Hexes where its move ends.
---@field no_end? Limit[] Hexes it may pass through but not end in.
---@field entering? Toll[] Extra costs for entering hexes.
---@field leaving? Toll[] Extra costs for leaving hexes.
---@field entries? { hex: Hex, cost: number }[] Where it may come on to the map, and the whole price.
---@field exits? Toll[] Where it may leave the map, unless it must stop there.
---@field turning? Turning It has a facing, and steps only into the hex that it faces.

---What it costs to turn in a move. A move may also end with a turn, or be nothing but one.
---@class Turning
---@field field string The unit's field that holds its facing.
---@field cost number For each hexside that it turns through.
---@field free? integer How many it turns through for nothing, in each hex.

---Some directions, as they lie from a unit's facing.
---@class Arc
---@field field string The unit's field that holds its facing.
---@field arc integer[] Each is a turn clockwise from straight ahead: `{ -1, 0, 1 }` is the front.

---Where a unit can go. It is searched only when asked, against the position at that moment.
---@class Reach
---@field rule nil Always nil, which tells a reach from a refusal.
local Reach = {}

---The cheapest way to end a move in a hex: its cost and the hexes entered, or else why not.
---@param hex HexRef
---@return number? cost
---@return Hex[]|Refusal path_or_refusal
function Reach:to(hex) end

---What it costs to end a move in a hex, or nil if it cannot. Quicker than `to` for many hexes.
---@param hex HexRef
---@return number?
function Reach:cost(hex) end

---The hexes where the move may end, cheapest first.
---@return Hex[]
function Reach:hexes() end

---Whether the unit has any move at all.
---@return boolean
function Reach:any() end

---The terms of a trace: a line of command or supply, say. Give either `from` or `to`.
---@class TraceTerms
---@field from? HexRef|HexRef[] Paths lead from the nearest of these.
---@field to? HexRef|HexRef[] Paths lead to the nearest of these.
---@field class string A step's price is `rules.step_cost(class, from, to)`.
---@field points? number The most that a path may cost. Without it, the whole map is searched.
---@field closed? Area Hexes that no path has, unless they are among `from` or `to`.
---@field stop? Area Hexes that may be a path's far end, but that none passes through.

---The cheapest paths, as they were when they were traced.
---@class Trace
local Trace = {}

---What the path for a hex costs, or nil if there is none.
---@param hex HexRef
---@return number?
function Trace:cost(hex) end

---The hexes that the path for a hex enters, or nil if there is none.
---@param hex HexRef
---@return Hex[]?
function Trace:path(hex) end

---The hexes that have a path, cheapest first, with those of `from` or `to`.
---@return Hex[]
function Trace:hexes() end

-- Decisions --------------------------------------------------------------------------------------

---A unit's move, as an option or an answer.
---@class Move
---@field unit Unit
---@field path Hex[] The hexes entered, without the one it starts in.
---@field to? Hex The last of them. Set in an answer.
---@field cost? number Set in an answer to `g:moves`.
---@field exit? boolean It then leaves the map.
---@field facing? Direction How it faces at the end. Set in an answer, if the move's terms have `turning`. The step must set the unit's field.

---Something for one unit to do. Players click the unit, and then the action.
---@class Action
---@field unit Unit
---@field action string

---Some units against some hexes.
---@class Attack
---@field units Unit[]
---@field hexes Hex[]
---@field type? string For rules with several types of attack.

---A legal attack that any of the `optional` units may join.
---@class Proposal: Attack
---@field optional? Unit[]

---Stands in a list of options for many at once.
---@class Family
local Family = {}

---For a family of moves, whether any of its units has one.
---@return boolean
function Family:any() end

---A label, a whole number, a unit, a hex, a hexside as `{ hexside = { a, b } }`, an action, a move or a family.
---@alias Option string|integer|Unit|Hex|{ hexside: Hex[] }|Action|Move|Family

---@class Question
---@field prompt? string What the player is asked.
---@field rule? string The rule that refuses an answer which is not on offer.
---@field about? Unit[]|fun(): Unit[] Units to point out on the map. A function is spared where nobody looks.
---@field labels? table<string, string> What buttons say, by label or action.
---@field check? fun(answer: any): Refusal?, boolean? Refuses some answers. It may only read.
---@field why_not? fun(move: Move): Refusal? Says why a move is not among the options. It may only read.
---@field secret? boolean Keeps the answer out of the other sides' log.
---@field stuck? fun(): string? Says how to mend the rules, should no answer be legal. It may only read.
---@field moves_left? integer How many more moves the side may make in a row. It spares the computer from finding out.
---@field hint? fun(answer: any): number How good an answer is, for the computer. It may only read.
---@field advice? fun(): ... Answers for the computer, which takes the first that is legal. It may only read.

-- The game ---------------------------------------------------------------------------------------

---The scenario's own data, read-only.
---@class ScenarioData
---@field title string
---@field objectives { name: string, hexes: Hex[], points: number, held_by?: Side }[]
---@field exits { side: Side, hexes: Hex[], points: number }[]
---@field victory_levels { name: string, lead: number }[] From the smallest lead to the largest.
---@field events EventData[] For the standard scripts alone: its form may change.

---@class EventData
---@field name? string
---@field repeats boolean
---@field when Trigger
---@field effects Effect[] The scenario's `then`.

---@class Trigger
---@field turn? integer
---@field before_turn? integer
---@field entered? string
---@field taken? string
---@field losses? number
---@field side? Side
---@field flag? string
---@field roll? string
---@field at_most? integer

---@class Effect
---@field type "message"|"bring_in"|"release"|"terrain"|"hexside"|"score"|"set_flag"|"finish"
---@field text? string For `message`.
---@field units? Unit[] For `bring_in` and `release`.
---@field hexes? Hex[] For `bring_in` and `terrain`.
---@field hexsides? Hex[][] For `hexside`: pairs of hexes.
---@field name? string The terrain, the feature, the flag or the level.
---@field present? boolean For `hexside`: whether it is added or removed.
---@field side? Side For `score`, and the winner for `finish`.
---@field points? number For `score`.

---@class Verdict
---@field winner? Side Nil for a draw.
---@field level? string
---@field reason? string A sentence that says why.

---What one side cannot see.
---@class Secrets
---@field units Unit[] It knows that they exist, but not where they are, nor any of their fields.
---@field fields SecretField[]
---@field vars string[] Keys of `g.vars`.
---@field stores string[] Names of stores, as for `g:store`.

---A field that a side does not know of some units.
---@class SecretField
---@field name string
---@field units Unit[]
---@field assume? any What its odds and its computer player take the value to be, if not the default.

---The game in play. All that changes is kept here, so it is saved, undone and replayed.
---@class Game
---@field turn integer The turn being played, counted from 1.
---@field turns integer The last turn.
---@field phase? PhaseName The name of the innermost phase.
---@field side? Side Whose phase it is.
---@field sides Side[] In order of play. Read-only.
---@field params table<ParamName, any> Read-only.
---@field scenario ScenarioData The scenario's title, objectives, exits, levels and events.
---@field vars table<any, any> Your variables: booleans, numbers, text, units, hexes and tables.
local Game = {}

---Like `g.vars`, but kept apart: the table of this name, such as "fog/banks", empty at first.
---@param name string
---@return table<any, any>
function Game:store(name) end

---The computer's own table for the side that is being advised, which may hold anything. It is empty
---as each turn starts, and after an undo or a load. Outside `advice` it is always a new one.
---@return table<any, any>
function Game:plans() end

---What `rules.standing_orders` comes to for each of a side's units, for advice to go by. Units that
---are told the same share a table.
---@param side Side
---@return table<Unit, UnitOrder>
function Game:orders_by_unit(side) end

---A side's place in `g.sides`. It fails for a side that there is not.
---@param side Side
---@return integer
function Game:side_index(side) end

---The hex with this printed label.
---@param label HexRef
---@return Hex
function Game:hex(label) end

---The same, but nil for text that names no hex of this game.
---@param label string
---@return Hex?
function Game:find_hex(label) end

---The hexes of a place or area of the scenario.
---@param name PlaceName
---@return Hex[]
function Game:place(name) end

---The unit with this id.
---@param id UnitRef
---@return Unit
function Game:unit(id) end

---The units that match, in the scenario's order.
---@param filter? UnitFilter
---@param within? Area Only those that stand in it.
---@return Unit[]
function Game:units(filter, within) end

---The given hexes, or those of the place of this name.
---@param hexes HexRef[]|PlaceName
---@return Area
function Game:area(hexes) end

---Every hex of the map.
---@return Area
function Game:everywhere() end

---The hexes of one of these kinds of terrain.
---@param ... TerrainName
---@return Area
function Game:terrain(...) end

---The hexes that hold at least `count` (or one) of the units that match.
---@param filter UnitFilter
---@param count? integer
---@return Area
function Game:occupied(filter, count) end

---The hexes next to a unit that matches, where `rules.zone_reaches(class, from, to)` is true.
---@param filter UnitFilter
---@param class string
---@param facing? Arc Only the hexes that lie in this arc of the unit.
---@return Area
function Game:zone(filter, class, facing) end

---Where a unit can go on these terms.
---@param terms MoveTerms
---@return Reach
function Game:reach(terms) end

---The cheapest paths from or to some hexes.
---@param terms TraceTerms
---@return Trace
function Game:trace(terms) end

---What `rules.step_cost` gives for one step between neighbours, from the core's cache.
---@param class string
---@param from HexRef
---@param to HexRef
---@return number? cost Nil if the step is closed.
function Game:step_cost(class, from, to) end

---What `rules.zone_reaches` gives for two hexes, from the core's cache. False unless they touch.
---@param class string
---@param from HexRef
---@param to HexRef
---@return boolean
function Game:zone_reaches(class, from, to) end

---Something added to a roll, or to a column.
---@class Modifier
---@field name string
---@field value integer

---A line of text, or a list of text and what fills each `{}` in it, as for `g:log`.
---@alias Detail string|any[]

---What the log shows with a roll.
---@class Working
---@field modifiers? Modifier[]
---@field details? Detail[]|fun(): Detail[] A function is called only if the log will be seen.
---@field needs? string
---@field seen_by? Side|Side[] Who may see the roll before the game is over, if not all.

---Rolls dice, adds the modifiers, and logs all of it.
---@param dice string Such as "1d6", "2d6" or "1d10+2".
---@param label string What the roll is for.
---@param working? Working
---@return integer total
function Game:roll(dice, label, working) end

---Where a roll lands on an aid.
---@class ChartCell
---@field row string|integer The name of a row of the aid's layout.
---@field columns? (string|integer)[] The names of the columns that are read.
---@field numbers? { name: string, value: number }[] Such as losses. The viewer gives their means.

---Says where on an aid the last roll landed. The log keeps it with that roll, and before the roll
---the chart viewer learns from it which cells are possible.
---@param aid string The name of a declared aid.
---@param assessment Assessment What the aid's `roll` would be given for this roll.
---@param cell ChartCell
function Game:mark_cell(aid, assessment, cell) end

---Fills in a cell of a record sheet, or with nil clears it.
---@param sheet string The name of a declared sheet.
---@param row string|integer The row's name.
---@param column string|integer The column's name.
---@param value string|number|nil
function Game:set_cell(sheet, row, column, value) end

---What a cell of a record sheet holds.
---@param sheet string The name of a declared sheet.
---@param row string|integer The row's name.
---@param column string|integer The column's name.
---@return string|number|nil
function Game:cell(sheet, row, column) end

---The chances, from 0 to 1, that `rules.resolve_attack` has of each declared result. `at_least`
---counts the results declared before it too.
---@param assessment Assessment
---@return table<string, { exactly: number, at_least: number }>
function Game:chances(assessment) end

---Asks a side to pick one of the options, and returns it. A family gives a `Move`, an `Attack` or
---a list. Having no option is an error.
---@param side Side
---@param kind string A short name for this sort of decision.
---@param options Option[]
---@param question? Question
---@return any answer
function Game:choose(side, kind, options, question) end

---A family: any move that `rules.reach` allows one of these units. A filter picks its units when
---the family is used.
---@param units Unit[]|UnitFilter
---@return Family
function Game:moves(units) end

---A family: any attack by the choosing side that `rules.check_attack` allows.
---@return Family
function Game:attacks() end

---A family: any set of these items that the question's `check` allows. Where no larger set can
---mend a refused one, `check` should return true after its refusal, which spares a long search.
---@param items (string|integer|Unit|Hex)[]
---@param size? { min?: integer, max?: integer } From one item to all, if left out.
---@return Family
function Game:sets(items, size) end

---Puts a unit in a hex, or in each of a list in turn, with an `enter` event for each. It checks
---no rule, and stops early if a handler takes the unit elsewhere.
---@param unit UnitRef
---@param path HexRef|HexRef[]
---@param how? string Passed to the event: "move" (if left out), "retreat", "advance" and so on.
function Game:move(unit, path, how) end

---A unit to be created. Any further keys are its declared fields. It needs an `id`, a `side` and a
---`kind`, unless its template gives them.
---@class NewUnit
---@field template? string A row of the declared `templates`, which gives the keys that are left out.
---@field id? string If another unit has it, "-2" or the next free number is added.
---@field side? Side
---@field kind? KindName
---@field name? string
---@field formation? FormationName
---@field [string] any

---Adds a unit to the game. It waits off the map until `rules.bring_in` or `g:move` puts it there.
---@param unit NewUnit
---@return Unit
function Game:create(unit) end

---Takes a unit out of play, with an `eliminated` event.
---@param unit UnitRef
function Game:eliminate(unit) end

---Takes a unit off the map unharmed, with an `exited` event.
---@param unit UnitRef
function Game:exit(unit) end

---Puts a unit in a box, from anywhere, with a `departed` event. It clears `unit.arrives`.
---@param unit UnitRef
---@param box BoxName
function Game:put_in_box(unit, box) end

---Puts a unit in transit, from anywhere, with a `departed` event. It sets `unit.arrives`.
---@param unit UnitRef
---@param to Destination
function Game:send(unit, to) end

---Where a track stands.
---@param name TrackName
---@return integer
function Game:track(name) end

---Sets a track, to no less than its `min` and no more than its `max`.
---@param name TrackName
---@param value integer
function Game:set_track(name, value) end

---The number of the marker of this kind on a hex, true if it has no number, or nil for no marker.
---@param hex HexRef
---@param name MarkerName
---@return true|integer|nil
function Game:marker(hex, name) end

---Puts a marker on a hex, in place of any of its kind. With false or nil, takes it away.
---@param hex HexRef
---@param name MarkerName
---@param value boolean|integer|nil
function Game:set_marker(hex, name, value) end

---The hexes that have a marker of this kind.
---@param name MarkerName
---@return Hex[]
function Game:marked(name) end

---The side that owns a place, an area or a box, if one does.
---@param name OwnedName
---@return Side?
function Game:owner(name) end

---Gives a place, an area or a box to a side or, with nil, to nobody.
---@param name OwnedName
---@param side? Side
function Game:set_owner(name, side) end

---The places, areas and boxes that a side owns, or that any side does, sorted.
---@param side? Side
---@return OwnedName[]
function Game:owned(side) end

---When a turn begins.
---@class Date
---@field year integer
---@field month integer From 1 to 12.
---@field day integer
---@field hour integer
---@field minute integer
---@field weekday string "Saturday".
---@field month_name string "April".
---@field text string "Saturday 5 April 1862", with the time unless turns are whole days.

---The date of a turn, or of this one. Nil if the scenario has no `calendar`.
---@param turn? integer
---@return Date?
function Game:date(turn) end

---Puts these fields back to their defaults in every unit, wherever it is.
---@param ... string
function Game:reset(...) end

---Changes a hex's terrain.
---@param hex HexRef
---@param terrain TerrainName
function Game:set_terrain(hex, terrain) end

---Adds or removes a hexside feature, or a route across a hexside. `hex` is a feature's high side.
---@param hex HexRef
---@param neighbor HexRef
---@param name HexsideName
---@param present boolean
function Game:set_hexside(hex, neighbor, name, present) end

---Adds to one part of a side's score. Points may be negative.
---@param side Side
---@param points number
---@param part string What the points are for. Points for the same part add up.
function Game:add_score(side, points, part) end

---A side's score: the sum of its parts.
---@param side Side
---@return number
function Game:score(side) end

---Writes a line in the log. Each `{}` is filled from the further arguments, when it is read.
---@param text string
---@param ... any Text, numbers, units, hexes or lists of them.
function Game:log(text, ...) end

---Writes a line that only some sides can read, until the game is over.
---@param sides Side|Side[]
---@param text string
---@param ... any
function Game:tell(sides, text, ...) end

---Runs `rules[name](g, ...)` as a step of its own once this step ends. Steps run in the order
---pushed. As with a phase's step, one that returns true is run again.
---@param name RuleName
---@param ... any What `g.vars` can hold.
function Game:push(name, ...) end

---Ends the game at once: the rest of the step does not run. With no verdict, `rules.verdict` gives it.
---@param verdict? Verdict
function Game:finish(verdict) end

-- Rules ------------------------------------------------------------------------------------------

---One phase of a turn: a `step`, or a group of `phases`. Functions are given by their names in
---`rules`, so that a mod can wrap them, or directly.
---@class Phase
---@field name string
---@field title? string
---@field step? string|fun(g: Game, side: Side?): boolean? Run again as long as it returns true.
---@field phases? Phase[]
---@field each_side? boolean Played once for each side, in order.
---@field when? string|fun(g: Game, side: Side?): boolean Skipped unless this holds.
---@field repeat_until? string|fun(g: Game, side: Side?): boolean Played again until this holds.

---A field of a unit or of a hex, or a param.
---@class Property
---@field name string
---@field default any Its type is the property's, unless `type` says otherwise.
---@field type? "boolean"|"integer"|"number"|"text"|"integers"|"direction"
---@field title? string
---@field help? string
---@field min? number
---@field max? number
---@field choices? string[] For text, the only values allowed.
---@field internal? boolean The rules keep this field, so forms leave it out.
---@field kinds? KindName[] The only kinds of unit that have this field.
---@field counter? "factor"|"figure"|"pips"|"tab"|"badge"|"stripe"|"rim"|"dim"|"facing"|"back"|"picture"|"card" Where a counter shows this field.
---@field back? string The field that a counter shows in this one's place while it is turned over.
---@field look? FieldLook

---How a counter or the map shows a field.
---@class FieldLook
---@field color? string
---@field mark? string What a tab, a badge, a stripe or a hex says.
---@field style? string For a hex's field: "contours", "shading" or "none".
---@field interval? number For a hex's number: the rise from one contour or shade to the next.

---A wash of colour over the whole map, under the counters.
---@class Veil
---@field color string Such as "#1b2550".
---@field opacity? number From 0 to 1. By default 0.25.
---@field pattern? "streaks"|"flakes"

---One kind of terrain, hexside, route, unit, marker, side or result. Any further keys are the rules' own.
---@class Declaration
---@field name string
---@field title? string
---@field help? string
---@field look? table
---@field like? string An earlier row of the same sort, from which it takes each key that it lacks.
---@field fields_of? KindName For a kind of unit: an earlier kind, whose fields it has too.
---@field [string] any

---A place off the map that holds units. Any further keys are the rules' own.
---@class Box
---@field name string
---@field title? string
---@field help? string
---@field group? string A heading that it shares with its neighbours.
---@field [string] any

---A whole number that the players can see. Any further keys are the rules' own.
---@class Track
---@field name string
---@field title? string
---@field help? string
---@field min? integer 0, if left out.
---@field max? integer The last of the `steps`, if left out.
---@field default? integer `min`, if left out.
---@field steps? string[] The names of the values from `min` up.
---@field [string] any

---Something that the map can show in play.
---@class Overlay
---@field name string
---@field title? string
---@field help? string
---@field when? string|fun(g: Game): boolean It is offered only while this holds. It may only read.
---@field pointed? boolean `show` also gets the hex pointed at, and the unit if there is one.
---@field show string|fun(g: Game, hex?: Hex, unit?: Unit): Layer[] A rule's name, or a function. It may only read.

---Some hexes of an overlay, and one line of its legend.
---@class Layer
---@field title string
---@field hexes? Area|HexRef[]
---@field regions? (Area|HexRef[])[] In place of `hexes`: parts that each get a border.
---@field side? Side It takes this side's colour.
---@field tone? "good"|"bad"|"neutral" Its colour if it has no side.

---A chart laid out for the chart viewer. Each function may be given as a rule's name.
---@class Aid
---@field name string
---@field title? string
---@field help? string
---@field layout string|fun(g: Game): Layout It may only read.
---@field roll? string|fun(g: Game, assessment: Assessment): string? Rolls, calls `g:mark_cell`, and may name a result.
---@field inputs? Property[] What a what-if asks for.
---@field assess? string|fun(g: Game, inputs: table<string, any>): Assessment Without it, `roll` gets the inputs.

---A record sheet, which the rules fill in with `g:set_cell`.
---@class Sheet
---@field name string
---@field title? string
---@field help? string
---@field columns SheetHeadings
---@field rows SheetHeadings
---@field notes? boolean Players may write notes of their own on it.

---A list, or the name of a rule or a function that gives one and may only read.
---@alias SheetHeadings (string|integer|SheetHeading)[]|string|fun(g: Game): (string|integer|SheetHeading)[]

---@class SheetHeading
---@field title string|integer
---@field name? string|integer What `g:set_cell` calls it: its title, if left out.
---@field group? string A heading that it shares with its neighbours.

---An aid's headings and cells.
---@class Layout
---@field columns (string|integer|LayoutColumn)[]
---@field rows LayoutRow[]
---@field best? "top"|"bottom" Where the best row is, if rows and results are ranked.
---@field note? string A key or a remark, shown under it.

---@class LayoutColumn
---@field title string|integer
---@field name? string|integer What `g:mark_cell` calls it: its title, if left out.
---@field group? string A heading that it shares with its neighbours.

---A cell for each column.
---@class LayoutRow
---@field name? string|integer What `g:mark_cell` calls it: its first cell, if left out.
---@field [integer] string|number

---What an attack comes to before the roll. It holds all that `rules.resolve_attack` needs, and
---only text, numbers, booleans and tables of them, because odds are remembered by it.
---@class Assessment
---@field summary? string One line for the player: "9 to 3".
---@field details? string[] The working, a line for each term.
---@field modifiers? Modifier[] Shown by name. It is for the rules to apply them.
---@field aid? string The aid that the chart viewer shows the attack on.
---@field what_if? table<string, any> The inputs that a what-if starts from, where no key here has their name.
---@field [string] any

---The rules: named functions, charts and handlers. They are read-only once loading ends.
---
---The core calls the functions listed here. A rule set defines those that its game needs;
---`scripts/std` defines `worth`, `objectives`, `verdict`, `concede`, `secrets`, `turn_title` and `status`.
---@class Rules
---@field charts table<ChartName, any> Every chart and declaration, by name and then by row.
---@field step_cost fun(class: string, from: Hex, to: Hex): number|Refusal Sees only the map, and is cached.
---@field zone_reaches fun(class: string, from: Hex, to: Hex): boolean Sees only the map, and is cached.
---@field reach fun(g: Game, unit: Unit): Reach|Refusal Where the unit could move now.
---@field check_attack fun(g: Game, attack: Attack): Refusal?
---@field propose_attacks fun(g: Game, side: Side): Proposal[] Covers every legal attack.
---@field assess_attack fun(g: Game, attack: Attack, is_brief?: boolean): Assessment Also asked about attacks that are not legal yet.
---@field resolve_attack fun(g: Game, assessment: Assessment): string May only roll. Gives a declared result.
---@field forget_attacks fun(g: Game) Lets `explain` take an attack as its side's first. Its changes are taken back.
---@field outlook fun(g: Game, unit: Unit): Outlook Tells the computer how a unit fights.
---@field worth fun(g: Game, unit: Unit): number What a unit's loss counts for.
---@field objectives fun(g: Game): { hex: Hex, points: number, held_by?: Side }[]
---@field verdict fun(g: Game): Verdict Who wins if the game ends now.
---@field concede fun(g: Game, side: Side) The step in which a side gives up. It ends the game.
---@field secrets fun(g: Game, side: Side): Secrets What a side cannot see now.
---@field veil fun(g: Game): Veil? Shown over the map, in play and by `render`.
---@field turn_title fun(g: Game, turn: integer): string? Shown beside the turn's number.
---@field status fun(g: Game): string[] Lines for the player: allowances, weather and the like.
---@field check_setup fun(g: Game): SetUpFault[] Warnings for `check`.
rules = {}

---A warning for `check`.
---@class SetUpFault
---@field refusal Refusal The cause.
---@field help? string The likely mend, as a sentence.
---@field unit? Unit It is shown at this unit's line.
---@field param? ParamName With no unit, it is shown at this param's line.

---How a unit fights, for the computer's planning.
---@class Outlook
---@field class string Its movement class.
---@field points number Its movement points in a turn: 0 if it can never move.
---@field zone? string The class of its zone of control, if it has one.
---@field attacks boolean Whether it can attack.
---@field range? integer How far it can strike from outside contact, if at all.
---@field must_attack? boolean Whether contact obliges it to attack.
---@field steady? boolean Whether it is spared the `disruption` that results declare.

---What the computer is told to do with some units. Of the orders that name a unit, a later one
---replaces the place or the stance of an earlier one, and adds to what it avoids.
---@class StandingOrder
---@field units? UnitRef[]|UnitFilter Without it, the whole side.
---@field hold? PlaceName|HexRef|HexRef[] Go there. The stance is "defend", unless it is given.
---@field take? PlaceName|HexRef|HexRef[] Go there. The stance is "attack", unless it is given.
---@field avoid? PlaceName|HexRef|HexRef[] Keep out, unless a retreat leaves no choice.
---@field stance? Stance

---@alias Stance
---| "attack" # Press on, even when winning.
---| "defend" # Go into no battle by choice. Guns still bombard.
---| "wait" # The same, and do not move.

---All that standing orders tell one unit.
---@class UnitOrder
---@field hexes Hex[] Where it is sent, if anywhere.
---@field avoid Area
---@field stance? Stance

---Calls `handler(g, ...)` at each event of this name, after those added before it.
---@param event EventName
---@param handler fun(g: Game, ...: any)
function rules:on(event, handler) end

---Declares a further event, which the rules raise with `rules:emit`.
---@param event string
function rules:event(event) end

---Calls an event's handlers.
---@param event EventName
---@param g Game
---@param ... any
function rules:emit(event, g, ...) end

---Whether an event has any handler, so that work for one that has none can be spared.
---@param event EventName
---@return boolean
function rules:is_handled(event) end

---Puts a function round the rule of this name. It gets the rule as it was, and then the arguments.
---@param name RuleName
---@param wrapper fun(inner: function, ...: any): ...
function rules:wrap(name, wrapper) end

---Has a rule work each answer out only once, until anything in the game changes. The rule must take
---`g` and at most one more argument, and give one value. Each caller gets its own copy of a table.
---With "map", it keeps its answers until the map changes. That is for a rule of up to three
---arguments, each `g`, a hex, text or a whole number, which looks only at the map and the charts.
---With "unit", a rule of `g` and a unit keeps them while what it read of that unit, the turn and the
---phase is the same.
---@param name RuleName
---@param scope? "map"|"unit"
function rules:remember(name, scope) end

---Changes some values of a chart, a declaration or the `params`, and leaves the rest.
---@param chart ChartName
---@param changes table
function rules:patch(chart, changes) end

---Adds a chart, which is read as `rules.charts[name]`.
---@generic T: table
---@param name string
---@param chart T
---@return T chart
function rules:chart(name, chart) end

---Adds kinds of thing to the game, and to the editor's palettes and forms.
---@param what "terrain"|"hexsides"|"routes"|"areas"|"kinds"|"sides"|"results"|"fields"|"hex_fields"|"params"|"notes"|"boxes"|"tracks"|"markers"|"templates"|"overlays"|"aids"|"sheets"
---@param rows (Declaration|Property|Box|Track|Overlay|Aid|Sheet)[]
function rules:declare(what, rows) end

---Sets the phases of a turn.
---@param phases Phase[]
function rules:sequence(phases) end

---Adds a phase beside the one named.
---@param where { before?: PhaseName, after?: PhaseName }
---@param phase Phase
function rules:insert_phase(where, phase) end

---Puts a phase in the place of the one named.
---@param name PhaseName
---@param phase Phase
function rules:replace_phase(name, phase) end

---Takes the phase of this name out of the turn.
---@param name PhaseName
function rules:remove_phase(name) end

---What a mod or a rule set says of itself.
---@class About
---@field name string What others require it by.
---@field version string Such as "1.2.0".
---@field requires? string[] Each is a name, and perhaps a range of versions: "weather >=1.2".

---Says what this mod or rule set is, and fails unless all that it requires has been loaded.
---@param about About
function rules:about(about) end

---Loads a shipped rule set, for this one to build on.
---@param name string
function rules:extends(name) end

---Loads a shipped mod, unless it is loaded already.
---@param name string
function rules:include(name) end
