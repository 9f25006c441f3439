-- The standard library as scripts see it: nothing that reaches outside the game, depends on an
-- address or the clock, or can run for long between two checks of the budget.

---@type Engine
local engine = ...

local charge, keys = engine.charge, engine.keys

---@param value any
---@return string
function engine.tostring(value)
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or tostring(value)
end

---@param from table
---@param names string
---@return table
local function pick(from, names)
  local picked = {}
  for name in names:gmatch("%S+") do
    picked[name] = from[name]
  end
  return picked
end

---The keys of each frozen table that has been gone through.
---@type table<table, any[]>
local orders = setmetatable({}, { __mode = "k" })

---Goes through numbers, then text, booleans, units and hexes, each in order.
---@param t table
---@return fun(): any, any
local function ordered_pairs(t)
  local order, i = orders[t], 0
  if not order then
    order = keys(t)
    orders[t] = engine.shadows[t] and order
  end
  local function iterator()
    while i < #order do
      i = i + 1
      local value = t[order[i]]
      if value ~= nil then
        return order[i], value
      end
    end
  end
  if engine.is_loading then
    engine.iterators[iterator] = true
  end
  return iterator
end
engine.pairs = ordered_pairs

---@param t table
---@param after any
---@return any, any
local function ordered_next(t, after)
  local key = keys(t, after)[1]
  if key == nil then
    return nil
  end
  return key, t[key]
end

---A merge sort. Lua's own breaks ties by the clock, and can't pause for a decision.
---@param list any[]
---@param less? fun(a: any, b: any): boolean
local function stable_sort(list, less)
  less = less or function(a, b)
    return a < b
  end
  local count = #list
  local from, to, width = table.move(list, 1, count, 1, {}), {}, 1
  while width < count do
    for low = 1, count, 2 * width do
      local middle, high = math.min(low + width, count + 1), math.min(low + 2 * width, count + 1)
      local left, right = low, middle
      for i = low, high - 1 do
        if left < middle and (right >= high or not less(from[right], from[left])) then
          to[i], left = from[left], left + 1
        else
          to[i], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

local find, gsub, select, type = string.find, string.gsub, select, type

---The types whose values Lua would print as addresses.
local HIDDEN = { table = true, ["function"] = true }

local charge_search = engine.charge_search

---One of the searches of `string`, which first pays for its steps.
---@param how "find"|"match"|"gmatch"|"gsub"
---@param search function
---@return function
local function metered(how, search)
  return function(text, pattern, ...)
    if type(text) == "string" and type(pattern) == "string" then
      local third, is_plain = ...
      if how == "gsub" and type(third) == "string" then
        charge(#text * #third / 16)
      end
      if how == "find" and (is_plain or not find(pattern, "[%^$*+?.([%%-]")) then
        charge(#text * (#pattern + 16) / 256)
      else
        local from = how ~= "gsub" and math.tointeger(third) or 1
        charge_search(how, text, math.max(from < 0 and #text + from or from - 1, 0), pattern)
      end
    end
    return search(text, pattern, ...)
  end
end

---Charges for the length of the text that a function makes.
---@param make fun(...: any): string
---@return fun(...: any): string
local function by_length(make)
  return function(...)
    local text = make(...)
    if #text > 256 then
      charge(#text / 8)
    end
    return text
  end
end

local safe_string = pick(string, "byte char len sub")
safe_string.lower = by_length(string.lower)
safe_string.upper = by_length(string.upper)
safe_string.reverse = by_length(string.reverse)
safe_string.find = metered("find", string.find)
safe_string.match = metered("match", string.match)
safe_string.gsub = metered("gsub", gsub)
safe_string.gmatch = metered("gmatch", function(...)
  local iterator = string.gmatch(...)
  engine.iterators[iterator] = true
  return iterator
end)

---@param text string
---@param count integer
---@param separator? string
---@return string
function safe_string.rep(text, count, separator)
  charge(4.0 * (tonumber(count) or 0))
  return string.rep(text, count, separator)
end

---@param format string
---@param ... any
---@return string
function safe_string.format(format, ...)
  if find(format, "p", 1, true) and find(gsub(format, "%%%%", ""), "%%[-%d]*p") then
    error("%p prints an address, which differs from run to run. Use %s.", 0)
  end
  local a, b, c = ...
  if select("#", ...) <= 3 and not (HIDDEN[type(a)] or HIDDEN[type(b)] or HIDDEN[type(c)]) then
    return string.format(format, ...)
  end
  local args = table.pack(...)
  for i = 1, args.n do
    if HIDDEN[type(args[i])] then
      args[i] = type(args[i])
    end
  end
  return string.format(format, table.unpack(args, 1, args.n))
end

local safe_math = pick(
  math,
  "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi "
    .. "rad sin sqrt tan tointeger type ult"
)

function safe_math.random()
  error('math.random would differ in a replay. Roll dice instead: g:roll("1d6", "why").', 0)
end
safe_math.randomseed = safe_math.random

local safe_table = pick(table, "insert pack remove unpack")
safe_table.concat = by_length(table.concat)
safe_table.sort = stable_sort

---@param from any[]
---@param first integer
---@param last integer
---@param ... any
---@return any[]
function safe_table.move(from, first, last, ...)
  charge(math.max((tonumber(last) or 0) + 0.0 - (tonumber(first) or 0), 0) / 8)
  return table.move(from, first, last, ...)
end

---The globals that every script starts with.
engine.globals = pick(_G, "_refuel assert error ipairs select tonumber type")
engine.globals.math = engine.freeze(safe_math)
engine.globals.string = engine.freeze(safe_string)
engine.globals.table = engine.freeze(safe_table)
engine.globals.next = ordered_next
engine.globals.pairs = ordered_pairs
engine.globals.tostring = engine.tostring
engine.globals.refuse = engine.refuse

---Writes to standard error, for finding faults: standard output carries results.
---@param ... any
function engine.globals.print(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = engine.tostring(words[i])
  end
  engine.print(table.concat(words, "\t"))
end

-- Without this, `ipairs` would pass over a text in silence.
getmetatable("").__index = setmetatable(engine.shadows[safe_string], {
  __index = function(_, key)
    if type(key) == "number" then
      error("a list is needed here, not text. Put it between braces.", 0)
    end
  end,
})
