---@meta
-- The globals of a file of rule tests, for editors and the type checker. It is never run.

-- Rule tests -------------------------------------------------------------------------------------

---Adds a test. It passes if its function returns.
---@param name string What must hold, in a few words.
---@param body fun()
function test(name, body) end

---Fails unless two values are equal. Tables are compared by what they hold, and numbers may differ
---by a rounding error.
---@param found any
---@param wanted any
---@param why? string Tells one case of a loop from another.
function expect(found, wanted, why) end

---Fails unless some text holds other text, a list holds an item, or a table has all the keys and
---values of another.
---@param found string|table
---@param part any
---@param why? string
function expect_part(found, part, why) end

---Starts a game, and plays it up to its first decision.
---@param position? TestPosition Without it, the scenario as it is.
---@return TestGame
function setup(position) end

---The message of each error and warning that `check` gives for a position.
---@param position? TestPosition
---@return string[]
function problems(position) end

---Where a test starts. It may also have any key of a scenario, such as `params`, `map` or `start`.
---@class TestPosition
---@field draw? string The map, a line for each row and a word for each hex. `+` joins words.
---@field key? table<string, string|table>|fun(word: string): (string|table)? A terrain or a unit for each word.
---@field dice? integer[] The faces of the first dice. The seed gives the rest.
---@field seed? integer 1 if it is left out.
---@field lua? string A script to run after all the others.
---@field scenario? string The scenario to start from, if not the one that is tested.
---@field [string] any

---A decision to go on to: its `kind`, the words "end of game", or a table of all that must match.
---@alias TestMoment string|{ turn?: integer, phase?: string, side?: string, kind?: string }

---What a side is asked.
---@class TestDecision
---@field turn integer
---@field phase? string
---@field side string
---@field kind string
---@field prompt? string
---@field options string[] Each listed option and each pick that is legal, as an order, sorted.
---@field movers string[] The ids of the units that are offered a move. The rules may still refuse some.

---An attack before the roll. It also has the other keys of the rules' assessment, such as `column`.
---@class TestOdds
---@field summary string
---@field outcomes table<string, number> The chance of each result that can happen.
---@field modifiers table<string, integer> By name.
---@field details string[]
---@field types string[]
---@field [string] any

---A game in a test. Units are named by their ids, and hexes by their labels.
---@class TestGame
local TestGame = {}

---Gives orders in turn, and fails if one is refused.
---@param ... string
---@return TestGame
function TestGame:give(...) end

---Sets the faces of the next dice.
---@param ... integer
---@return TestGame
function TestGame:dice(...) end

---Goes on to a decision, answering each before it with the last of its words that is legal.
---@param moment TestMoment
---@param words? string[] Words to give sooner than that.
---@return TestGame
function TestGame:skip_to(moment, words) end

---Has the computer play every side.
---@param level? "random"|"quick"|"deep" "quick" if it is left out.
---@param moment? TestMoment Where it stops, if not at the end of the game.
---@return TestGame
function TestGame:play_out(level, moment) end

---Ends the game now, and scores it as it stands.
---@return TestGame
function TestGame:stop() end

---Saves the game and opens the save, and fails unless that replays.
---@return TestGame
function TestGame:reload() end

---What the rules say against an order, if anything. A legal one is not given. One that is refused
---is, and the test fails if that changes the game.
---@param order string
---@return string? rule
---@return string? reason
function TestGame:refusal(order) end

---The pending decision, until the game is over.
---@return TestDecision?
function TestGame:decision() end

---Each legal attack that the rules propose, without its optional units, as an order, sorted.
---@return string[]
function TestGame:attacks() end

---The odds of an attack if it were made now, or nil and why it could not be.
---@param order string
---@return TestOdds? odds
---@return string? rule
---@return string? reason
function TestGame:odds(order) end

---The hexes where a unit could end a move, sorted, or nil and why it could not move.
---@param unit string
---@return string[]? hexes
---@return string? rule
---@return string? reason
function TestGame:reach(unit) end

---The cost of a unit's cheapest way to a hex, or nil and why there is none.
---@param unit string
---@param hex string
---@return number? cost
---@return string? rule
---@return string? reason
function TestGame:cost(unit, hex) end

---A unit's hex, or else its box, or else its status, such as "eliminated".
---@param unit string
---@return string
function TestGame:at(unit) end

---A unit with all its fields, as `sandtable show --json` gives it.
---@param unit string
---@return table<string, any>
function TestGame:unit(unit) end

---The whole position, as `sandtable show --json` gives it.
---@param side? string Gives only what this side sees.
---@return table<string, any>
function TestGame:position(side) end

---A side's points, and what they are for.
---@param side string
---@return number total
---@return table<string, number> parts
function TestGame:score(side) end

---How the game ended, once it has.
---@return { winner?: string, level: string, reason?: string }?
function TestGame:result() end

---The log so far, as lines of text.
---@param side? string Gives only what this side may read.
---@return string
function TestGame:log(side) end

---The values of some Lua, which is run in the game with `g` and `rules`, and then taken back. A unit
---comes as its id, a hex as its label, an area as a list of labels and a refusal as a table.
---@param lua string An expression, or statements with a `return`.
---@return any ...
function TestGame:ask(lua) end
