-- The guard against hidden state. A position must be wholly in the core, so once loading ends
-- no table or local variable that the scripts made may change.

---@type Engine
local engine = ...

local getinfo, getupvalue = debug.getinfo, debug.getupvalue

---The contents of each frozen table.
---@type table<table, table>
local shadows = setmetatable({}, { __mode = "k" })
engine.shadows = shadows

---Iterators, which keep their place where the guard can't see it.
---@type table<function, boolean>
engine.iterators = setmetatable({}, { __mode = "k" })

---@param _ table
---@param key any
local function read_only(_, key)
  error(
    ('cannot set "%s": globals, and tables made while loading, are read-only in play. '):format(
      engine.tostring(key)
    ) .. "Keep whatever changes in g.vars, so that it is saved and undone with the game.",
    0
  )
end

---@param frozen table
---@return integer
local function length(frozen)
  return #shadows[frozen]
end

---Makes a table read-only where it stands, by moving its contents behind a metatable.
---@generic T: table
---@param t T
---@return T
function engine.freeze(t)
  local shadow = {}
  -- The list part goes first and in order, so that the shadow has the same length.
  table.move(t, 1, #t, 1, shadow)
  for key, value in next, t do
    shadow[key], t[key] = value, nil
  end
  shadows[t] = shadow
  return setmetatable(t, { __index = shadow, __newindex = read_only, __len = length })
end

---Each local variable that outlives loading: a function that uses it, its index there, its value.
---@type { fn: function, index: integer, value: any }[]
local watched = {}

---Freezes every table that the roots lead to, and notes the variables that their functions share.
---@param roots any[]
function engine.seal(roots)
  local seen, pending, tables, stand_ins = {}, roots, {}, {}
  ---@param value any
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value] = true
      pending[#pending + 1] = value
    end
  end
  while #pending > 0 do
    local item = table.remove(pending)
    if type(item) == "table" then
      tables[item] = true
      for key, value in next, item do
        visit(key)
        visit(value)
      end
    elseif engine.iterators[item] then
      error("an iterator made while loading is kept for later. Make it where it is used.", 0)
    elseif getinfo(item, "S").source:sub(1, 1) == "@" then
      for index = 1, getinfo(item, "u").nups do
        local id = debug.upvalueid(item, index)
        local name, value = getupvalue(item, index)
        if string.find(name, "^_counts_left%d+_%a") then
          stand_ins[id] = { fn = item, index = index, value = value }
        elseif not (seen[id] or string.find(name, "^_counts_left%d")) then
          seen[id] = true
          watched[#watched + 1] = { fn = item, index = index, value = value }
          visit(value)
        end
      end
    end
  end
  for t in next, tables do
    if not shadows[t] then
      engine.freeze(t)
    end
  end
  -- These are only ever read, so they need no guard.
  for _, variable in next, stand_ins do
    debug.setupvalue(variable.fn, variable.index, shadows[variable.value])
  end
end

---Puts back every watched variable that has changed, and names the first.
---@return string? name
---@return string? file
---@return integer? line Where a function that uses it starts.
function engine.find_hidden_state()
  local found, info
  for i = 1, #watched do
    local variable = watched[i]
    local name, now = getupvalue(variable.fn, variable.index)
    local was = variable.value
    if now ~= was and (now == now or was == was) then
      debug.setupvalue(variable.fn, variable.index, was)
      if not found or name < found then
        found, info = name, getinfo(variable.fn, "S")
      end
    end
  end
  return found, info and info.source:sub(2), info and info.linedefined
end
