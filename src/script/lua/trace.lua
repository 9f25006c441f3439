-- Notes how the rules came to an answer, while somebody asks why: the named parts of a cost, and
-- the mods' wraps and patches that had a say. At other times nothing here runs.

---@type Engine
local engine = ...

---A line of a script, and words that lead on from it to the very line meant.
---@class Place
---@field file string
---@field line integer
---@field words? string[]
---@field what? string What a mod does there.

---Where each row of a chart was written, and each table that a mod's wrap has added to an answer.
---@type table<table, Place>
local origins = setmetatable({}, { __mode = "k" })
engine.origins = origins

---The cells that mods have patched, by table and key.
---@type table<table, table<any, Place>>
local patched = {}

---Where each wrapped rule was first defined.
---@type table<string, Place>
local defined = {}

---@class Trace
---@field changes Place[] The wraps and patches that had a say, in order.
---@field read table<table, Place> The patched cell last read in each row.
---@field parts? { name?: string, cost: number, place?: Place }[] Set while a step is priced.

---@type Trace?
local trace

---@param fn function
---@return Place
local function start_of(fn)
  local info = debug.getinfo(fn, "S")
  return { file = info.source:sub(2), line = info.linedefined }
end

---@param row table
---@param key any
---@param path string The chart's name and the keys that lead to the cell, with dots between.
function engine.note_patch(row, key, path)
  local file, line = engine.caller()
  if engine.is_mod(file) then
    local words = {}
    for word in string.gmatch(path:match("%.(.*)"), "[^.]+") do
      words[#words + 1] = word
    end
    patched[row] = patched[row] or {}
    patched[row][key] = { file = file, line = line, words = words, what = "patch of " .. path }
  end
end

---@param name string
---@param amount number
---@param row? table
---@return number amount
function engine.globals.itemize(name, amount, row)
  if type(name) ~= "string" or type(amount) ~= "number" then
    error('itemize takes a name and a number. Write it like itemize("mud", 1).', 0)
  elseif trace and trace.parts then
    local file, line = engine.caller()
    local place = trace.read[row] or origins[row] or { file = file, line = line }
    table.insert(trace.parts, { name = name, cost = amount, place = place })
  end
  return amount
end

---Makes the parts of the step being priced add up to `total`, with one that has no name.
---@param total any
---@param place Place
local function settle(total, place)
  if trace and trace.parts and type(total) == "number" then
    for _, part in ipairs(trace.parts) do
      total = total - part.cost
    end
    if math.abs(total) > 1e-9 then
      table.insert(trace.parts, { cost = total, place = place })
    end
  end
end

---Calls `visit` with each table within two levels of a value.
---@param value any
---@param visit fun(t: table)
---@param depth? integer
local function each_table(value, visit, depth)
  if type(value) == "table" and (depth or 0) <= 2 then
    visit(value)
    for _, item in next, value do
      each_table(item, visit, (depth or 0) + 1)
    end
  end
end

---A copy of each table in a value, by the table.
---@param value any
---@return table<table, table>
local function copies(value)
  local all = {}
  each_table(value, function(t)
    all[t] = {}
    for key, item in next, t do
      all[t][key] = item
    end
  end)
  return all
end

---@param a table
---@param b table
---@return boolean
local function holds_all(a, b)
  for key, item in next, b do
    if a[key] ~= item then
      return false
    end
  end
  return true
end

---Runs a wrap, and notes it if its answer is not that of the rule within.
---@param name string
---@param wrapper function
---@param inner function
---@param place Place
---@param ... any
---@return any ...
local function watched(name, wrapper, inner, place, ...)
  local asked, before, known = false, nil, {}
  local results = table.pack(wrapper(function(...)
    local said = table.pack(inner(...))
    asked, before, known = true, said[1], copies(said[1])
    settle(name == "step_cost" and before, defined[name])
    return table.unpack(said, 1, said.n)
  end, ...))
  local after = results[1]
  local changed = not asked or (after or false) ~= (before or false)
  each_table(after, function(t)
    origins[t] = origins[t] or not known[t] and place or nil
    changed = changed or not (known[t] and holds_all(t, known[t]) and holds_all(known[t], t))
  end)
  settle(name == "step_cost" and after, place)
  if changed and trace then
    table.insert(trace.changes, place)
  end
  return table.unpack(results, 1, results.n)
end

---A wrap of a rule that says yes or no, which fails on a refusal: Lua would take that for yes.
---@param name string
---@param wrapper function
---@param place Place
---@return function
local function without_refusals(name, wrapper, place)
  local of_refusals = debug.getmetatable(engine.refuse("", ""))
  ---@param answer any
  ---@param ... any
  ---@return any ...
  local function checked(answer, ...)
    if type(answer) == "userdata" and debug.getmetatable(answer) == of_refusals then
      local cause = '%s:%d: "%s" gives true or false, and never a refusal. Return false to say no.'
      error(cause:format(place.file, place.line, name), 0)
    end
    return answer, ...
  end
  return function(...)
    return checked(wrapper(...))
  end
end

local YES_OR_NO = { has = true, is = true, may = true, takes = true }

---The rule with a wrap round it.
---@param name string
---@param wrapper function
---@param inner function
---@return function
function engine.wrapped(name, wrapper, inner)
  local file, line = engine.caller()
  defined[name] = defined[name] or start_of(inner)
  local info = debug.getinfo(wrapper, "Su")
  local place = engine.is_mod(file)
    and { file = file, line = line, last = info.lastlinedefined, what = "wrap of " .. name }
  if place and YES_OR_NO[name:match("^(%l+)_")] then
    wrapper = without_refusals(name, wrapper, place)
  end
  -- Passing on `...` costs as much as the rest of a call.
  if not info.isvararg and info.nparams <= 5 then
    return function(a, b, c, d)
      if trace and place then
        return watched(name, wrapper, inner, place, a, b, c, d)
      end
      return wrapper(inner, a, b, c, d)
    end
  end
  return function(...)
    if trace and place then
      return watched(name, wrapper, inner, place, ...)
    end
    return wrapper(inner, ...)
  end
end

---Has each read of a patched cell noted, or no longer.
---@param on boolean
local function watch_patches(on)
  for row, cells in next, patched do
    -- A row that a later patch has replaced was never frozen, and is never read.
    local meta = getmetatable(row) or {}
    local shadow = meta.shadow or meta.__index
    meta.shadow = shadow
    meta.__index = not on and shadow
      or function(_, key)
        if cells[key] and trace then
          trace.read[row] = cells[key]
          table.insert(trace.changes, cells[key])
        end
        return shadow[key]
      end
  end
end

---Starts a trace, within any that is under way.
---@param pricing boolean Whether it is of one step's cost.
---@return Trace? outer
function engine.begin_trace(pricing)
  local outer = trace
  trace = { changes = {}, read = {}, parts = pricing and {} or nil }
  watch_patches(true)
  return outer
end

---@param outer Trace?
---@param cost number? What the step that was priced came to.
---@return Trace
function engine.end_trace(outer, cost)
  if cost then
    settle(cost, defined.step_cost or start_of(engine.rules.step_cost))
  end
  local ended = trace --[[@as Trace]]
  trace = outer
  watch_patches(outer ~= nil)
  if outer then
    table.move(ended.changes, 1, #ended.changes, #outer.changes + 1, outer.changes)
  end
  return ended
end
