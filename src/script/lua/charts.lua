-- Charts and declarations, and `patch`, which changes either.

---@type Engine
local engine = ...

local fail, unknown, pairs = engine.fail, engine.unknown, engine.pairs
local charts = engine.rules.charts

---The rows of each declaration, in order, with the place where each was last changed.
---@type table<string, { row: table, file: string, line: integer }[]>
engine.declared = {}
local declared = engine.declared

---@type table<table, { row: table, file: string, line: integer }>
local entries = {}

local WHATS = "terrain hexsides routes areas kinds sides results fields params notes overlays aids"
  .. " sheets boxes tracks markers templates hex_fields"
for what in string.gmatch(WHATS, "%S+") do
  declared[what], charts[what] = {}, {}
end

engine.method("chart", { "string", "table" }, function(name, chart)
  if charts[name] then
    fail('there is already a chart "%s". Use rules:patch to change it.', name)
  end
  charts[name] = chart
  local file, line = engine.caller()
  for key, row in next, chart do
    if type(row) == "table" then
      local word = type(key) == "string" and key or type(row.name) == "string" and row.name or nil
      engine.origins[row] = { file = file, line = line, words = { word } }
    end
  end
  return chart
end)

---What a row does not take from the one that it is `like`.
local OWN_KEYS = { title = true, help = true, fields_of = true }

---A copy of a value and of the tables in it.
---@param value any
---@param depth integer
---@return any
local function copied(value, depth)
  if type(value) ~= "table" or depth > 64 then
    return value
  end
  local copy = {}
  for key, item in next, value do
    copy[key] = copied(item, depth + 1)
  end
  return copy
end
engine.copied = copied

---Gives a row whatever it leaves out, from the earlier row that its `like` names.
---@param row table
---@param what string
local function take_after(row, what)
  local model = charts[what][row.like] or unknown("row of " .. what, row.like, charts[what])
  for key, value in next, model do
    if row[key] == nil and not OWN_KEYS[key] then
      row[key] = copied(value, 0)
    end
  end
  row.fields_of = row.fields_of or what == "kinds" and row.like or nil
  row.like = nil
end

engine.method("declare", { "string", "table" }, function(what, rows)
  local list = declared[what] or unknown("kind of declaration", what, declared)
  if #rows == 0 and next(rows) ~= nil then
    fail('rules:declare takes a list of rows. Write it like { { name = "swamp" } }.')
  end
  for _, row in ipairs(rows) do
    if type(row) ~= "table" or type(row.name) ~= "string" or row.name == "" then
      fail('each row of %s needs a name. Write it like { name = "swamp" }.', what)
    elseif charts[what][row.name] then
      fail('"%s" is already declared among the %s. Use rules:patch to change it.', row.name, what)
    elseif row.like ~= nil then
      take_after(row, what)
    end
    local file, line = engine.caller()
    entries[row] = { row = row, file = file, line = line }
    engine.origins[row] = { file = file, line = line, words = { '"' .. row.name .. '"' } }
    charts[what][row.name], list[#list + 1] = row, entries[row]
  end
end)

---Keys that any declared row may be given, though no row has them yet.
local STANDARD_KEYS =
  { title = true, help = true, look = true, min = true, max = true, kinds = true }

---@param target table
---@param changes table
---@param path string
---@param peers table The tables beside `target`, whose keys it may gain.
---@param in_row boolean Whether `target` is part of a declared row, where lists are replaced whole.
local function merge(target, changes, path, peers, in_row)
  local known = {}
  for _, peer in next, peers do
    for key in next, type(peer) == "table" and peer or {} do
      known[key] = true
    end
  end
  for key, new in pairs(changes) do
    local old = target[key]
    -- What a row's inner tables hold, such as its look, is checked when loading ends.
    local free = entries[target] and STANDARD_KEYS[key] or in_row and not entries[target]
    if not known[key] and not free then
      unknown("entry of " .. path .. " named", key, known)
    end
    if entries[old] then
      entries[old].file, entries[old].line = engine.caller()
      new = target == charts.params and (type(new) ~= "table" or new[1]) and { default = new }
        or new
    end
    if type(old) == "table" and type(new) == "table" and not (in_row and (old[1] or new[1])) then
      merge(old, new, path .. "." .. tostring(key), target, in_row or entries[old] ~= nil)
    elseif entries[old] or old and new and type(old) ~= type(new) then
      fail("%s.%s must be a %s, not a %s", path, tostring(key), type(old), type(new))
    else
      target[key] = new
      engine.note_patch(target, key, path .. "." .. tostring(key))
      engine.note_patched(path .. "." .. tostring(key), new)
    end
  end
end

engine.method("patch", { "string", "table" }, function(name, changes)
  local chart = charts[name] or unknown("chart", name, charts)
  merge(chart, changes, name, { chart }, false)
  engine.note_change("patch", name)
end)
