-- What has been read or worked out since the position last changed. The core empties these tables.

---@type Engine
local engine = ...

local move, type = table.move, type

---The answers of each remembered rule.
---@type table<function, table>
local known = {}
engine.known = known

---The fields of `g` that change in play.
engine.changing = {}

---The tables that `g:store` has given, by name.
engine.stores = {}

---How often a script has asked for the computer's notes, which must not reach the rules of play.
engine.looks_at_notes = 0

---How deep the tables of an answer may lie.
local DEEPEST = 8

local HOLDS_STATE = { table = true, ["function"] = true }

---Stands for nil as a key.
local function none() end

engine.metatable = debug.getmetatable

---For each unit, the fields that Lua has read.
---@type table<userdata, table>
local mirrors = {}
engine.mirrors = mirrors

---Has Lua keep each field of a unit that it reads, in the table that this returns.
---@param unit userdata
---@param reader table The metatable that fills that in.
---@return table fields
function engine.mirror(unit, reader)
  local shared, fields = debug.getmetatable(unit), setmetatable({}, reader)
  debug.setmetatable(unit, {
    __index = fields,
    __newindex = shared.__newindex,
    __concat = shared.__concat,
    __tostring = shared.__tostring,
    __name = shared.__name,
  })
  mirrors[unit] = fields
  return fields
end

---A copy of the tables in a value that its taker could change without changing the game.
---@param value any
---@param name string The rule that gave it.
---@param depth integer
---@return any
local function copy(value, name, depth)
  if depth > DEEPEST or type(value) == "function" then
    local cause = "rules.%s is remembered, so its answer may hold no function and lie only %d deep"
    engine.fail(cause .. ". Take it out of rules:remember.", name, DEEPEST)
  elseif type(value) ~= "table" or getmetatable(value) then
    return value
  end
  local made = {}
  for key, item in next, value do
    made[key] = copy(item, name, depth + 1)
  end
  return made
end

---A function that gives an answer, as often as it is wanted.
---@param name string
---@param answer any
---@param further any
---@return fun(): any
local function giver(name, answer, further)
  if further ~= nil then
    engine.fail("rules.%s is remembered, so it must give one value. Put them in a table.", name)
  end
  if type(answer) ~= "function" and (type(answer) ~= "table" or getmetatable(answer)) then
    return function()
      return answer
    end
  end
  local count, is_flat = 0, type(answer) == "table"
  for key, item in next, is_flat and answer or {} do
    count = count + 1
    is_flat = is_flat and key == count and not HOLDS_STATE[type(item)]
  end
  return function()
    return is_flat and move(answer, 1, count, 1, {}) or copy(answer, name, 0)
  end
end

---A rule that works each answer out once, until the position changes. If the rule itself changes
---the position, its answer goes in a table that has been dropped by then.
---@param name string
---@param rule function
---@return function
function engine.remembering(name, rule)
  return function(g, about, ...)
    if g ~= engine.g or ... ~= nil then
      return rule(g, about, ...)
    end
    local answers = known[rule]
    if not answers then
      answers = {}
      known[rule] = answers
    end
    local key = about == nil and none or about
    local give = answers[key]
    if not give then
      local looks = engine.looks_at_notes
      give = giver(name, rule(g, about))
      -- What a table holds may differ the next time, and so may the notes.
      if type(about) ~= "table" and looks == engine.looks_at_notes then
        answers[key] = give
      end
    end
    return give()
  end
end

---How many answers one rule keeps for the map, before it starts again.
local MOST_ANSWERS = 50000

---For each rule that is remembered for the map, a function that has it use its answers, or not.
---@type fun(is_used: boolean)[]
local switches = {}

---Has every such rule work its answers out, so that the core sees all that they read, or no longer.
---@param is_watched boolean
function engine.watch(is_watched)
  for i = 1, #switches do
    switches[i](not is_watched)
  end
end

---A rule that works each answer out once, until the map changes. If it ever looks at more than
---the map, or gives what could be changed, it is asked every time from then on.
---@param rule function
---@return function
function engine.remembering_by_map(rule)
  local kept, unused, count, is_of_the_map = {}, {}, 0, true
  local answers = kept
  table.insert(engine.by_map, kept)
  table.insert(switches, function(is_used)
    answers = is_used and is_of_the_map and kept or unused
  end)

  ---@param a any
  ---@param b any
  ---@param c any
  ---@return any ...
  local function work_out(a, b, c)
    local before = answers == kept and engine.looks(a, b, c)
    if not before then
      return rule(a, b, c)
    end
    local results = table.pack(rule(a, b, c))
    local answer = results[1]
    if before ~= engine.looks() or results.n > 1 or HOLDS_STATE[type(answer)] then
      is_of_the_map, answers = false, unused
    else
      count = (count + 1) % MOST_ANSWERS
      for key in next, count == 0 and kept or unused do
        kept[key] = nil
      end
      local second, third = b or none, c or none
      kept[a] = kept[a] or {}
      kept[a][second] = kept[a][second] or {}
      kept[a][second][third] = answer == nil and none or answer
      if type(answer) == "userdata" and engine.metatable(answer).__name == "set of hexes" then
        kept[kept] = true
      end
    end
    return table.unpack(results, 1, results.n)
  end

  return function(a, b, c, further)
    if further ~= nil then
      return rule(a, b, c, further)
    end
    local found = answers[a]
    found = found and found[b or none]
    found = found and found[c or none]
    if found == nil then
      return work_out(a, b, c)
    elseif found ~= none then
      return found
    end
    return nil
  end
end

---How many rules are remembered for a unit.
engine.habits = 0

---A rule whose answers the core files under what it read of its unit and of the clock.
---@param rule function
---@return function
function engine.remembering_by_unit(rule)
  engine.habits = engine.habits + 1
  local number = engine.habits
  return function(g, unit)
    return (engine.recall(g, unit, number, rule))
  end
end
