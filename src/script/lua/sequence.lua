-- The sequence of play, as scripts set it out and change it.

---@type Engine
local engine = ...

local fail = engine.fail

local KEYS = {
  name = "string",
  title = "string",
  step = "function",
  phases = "table",
  each_side = "boolean",
  when = "function",
  repeat_until = "function",
}

---@type table[]
local turn = {}

local MOST, DEEPEST, LONGEST, adopted = 1000, 32, 200, 0

---A checked copy of a phase, which remembers where it was written.
---@param phase any
---@param depth? integer How many phases it lies within.
---@return table
local function adopt(phase, depth)
  depth, adopted = depth or 0, adopted + 1
  if depth > DEEPEST or adopted > MOST then
    fail("the phases are over the limit of %d, or of %d deep. Use fewer.", MOST, DEEPEST)
  elseif type(phase) ~= "table" or type(phase.name) ~= "string" then
    fail('a phase needs a name. Write it like { name = "rally", step = "rally" }.')
  elseif (phase.step == nil) == (phase.phases == nil) then
    fail('phase "%s" must have either a step or a list of phases', phase.name)
  end
  local copy = {}
  for key, value in engine.pairs(phase) do
    local wanted = KEYS[key] or engine.unknown("key of a phase named", key, KEYS)
    if type(value) ~= wanted and not (wanted == "function" and type(value) == "string") then
      fail('"%s" of phase "%s" must be a %s, not a %s', key, phase.name, wanted, type(value))
    elseif type(value) == "string" and #value:gsub("[\128-\191]", "") > LONGEST then
      fail('"%s" of a phase is over the limit of %d letters. Shorten it.', key, LONGEST)
    end
    copy[key] = value
  end
  copy.file, copy.line = engine.caller()
  copy.phases = {}
  for i, inner in ipairs(phase.phases or {}) do
    copy.phases[i] = adopt(inner, depth + 1)
  end
  return copy
end

---Where each phase stands: its list and its index there.
---@param list table[]
---@param places table<string, { list: table[], index: integer }>
---@return table<string, { list: table[], index: integer }>
local function survey(list, places)
  for index, phase in ipairs(list) do
    if places[phase.name] then
      fail('there are two phases named "%s". Give each its own name.', phase.name)
    end
    places[phase.name] = { list = list, index = index }
    survey(phase.phases, places)
  end
  return places
end

---@param name any
---@return table[] list
---@return integer index
local function find(name)
  local places = survey(turn, {})
  local place = places[name] or engine.unknown("phase", name, places)
  return place.list, place.index
end

engine.method("sequence", { "table" }, function(phases)
  adopted = -1 -- The turn itself is not counted.
  turn = adopt({ name = "turn", phases = phases }).phases
  survey(turn, {})
end)

engine.method("insert_phase", { "table", "table" }, function(where, phase)
  if (where.before == nil) == (where.after == nil) then
    fail('a new phase needs a place. Give { before = "name" } or { after = "name" }.')
  end
  local list, index = find(where.before or where.after)
  table.insert(list, where.before and index or index + 1, adopt(phase))
  survey(turn, {})
end)

engine.method("replace_phase", { "string", "table" }, function(name, phase)
  local list, index = find(name)
  list[index] = adopt(phase)
  survey(turn, {})
end)

engine.method("remove_phase", { "string" }, function(name)
  table.remove(find(name))
end)

---The phases of a turn, with each function's name replaced by the rule as it finally stands.
---@param list? table[]
---@return table[]
function engine.final_phases(list)
  local named = engine.named_rules()
  for _, phase in ipairs(list or turn) do
    for _, key in ipairs({ "step", "when", "repeat_until" }) do
      local name = phase[key]
      if type(name) == "string" and not named[name] then
        local mend = engine.suggest(name, engine.keys(named))
        fail('%s:%d: there is no rule "%s". %s', phase.file, phase.line, name, mend)
      end
      phase[key] = named[name] or name
      engine.roots[#engine.roots + 1] = phase[key]
    end
    engine.final_phases(phase.phases)
  end
  return list or turn
end
