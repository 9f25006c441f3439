-- The globals of a file of rule tests. `scripts/types/testing.lua` documents each. A test has a Lua
-- state of its own, and reaches its games only through `engine.host`, in plain data.

---@type Engine
local engine = ...

local fail, pairs, copied, globals = engine.fail, engine.pairs, engine.copied, engine.globals

---@type { name: string, body: function, line: integer }[]
engine.cases = {}

---@param name string
---@param body function
function globals.test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    fail('a test is a name and a function. Write test("what must hold", function() ... end).')
  end
  table.insert(engine.cases, { name = name, body = body, line = select(2, engine.caller()) })
end

---A value as Lua would have it written.
---@param value any
---@param depth integer
---@return string
local function written(value, depth)
  if type(value) == "string" then
    return (string.format("%q", value):gsub("\\\n", "\\n"))
  elseif type(value) ~= "table" or depth > 8 then
    return engine.tostring(value)
  end
  local items = {}
  for key, item in pairs(value) do
    local start = key == #items + 1 and "" or engine.tostring(key) .. " = "
    items[#items + 1] = start .. written(item, depth + 1)
  end
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

---Whether `found` has all that `wanted` has and, unless `is_part`, no more.
---@param found any
---@param wanted any
---@param is_part boolean
---@return boolean
local function matches(found, wanted, is_part)
  if type(found) == "number" and type(wanted) == "number" then
    return found == wanted or math.abs(found - wanted) < 1e-9
  elseif type(found) ~= "table" or type(wanted) ~= "table" then
    return found == wanted
  end
  for key, item in next, wanted do
    if not matches(found[key], item, false) then
      return false
    end
  end
  for key in next, is_part and {} or found do
    if wanted[key] == nil then
      return false
    end
  end
  return true
end

---@param holds boolean
---@param format string
---@param found any
---@param wanted any
---@param why any
local function insist(holds, format, found, wanted, why)
  if not holds then
    local about = why == nil and "" or engine.tostring(why) .. ": "
    fail("%s" .. format, about, written(wanted, 0), written(found, 0))
  end
end

---@param found any
---@param ... any What is wanted, and then why.
function globals.expect(found, ...)
  if select("#", ...) == 0 then
    fail("expect needs what was found and what is wanted. Write expect(n, 3).")
  end
  local wanted, why = ...
  insist(matches(found, wanted, false), "expected %s, but got %s", found, wanted, why)
end

---@param found any
---@param part any
---@param why? string
function globals.expect_part(found, part, why)
  local holds = type(found) == "table" and type(part) == "table" and matches(found, part, true)
  if type(found) == "string" and type(part) == "string" then
    holds = found:find(part, 1, true) ~= nil
  end
  for _, item in ipairs(type(found) == "table" and type(part) ~= "table" and found or {}) do
    holds = holds or item == part
  end
  insist(holds, "expected %s as a part of %s", found, part, why)
end

---Puts what one word of a drawing stands for in a hex.
---@param position table
---@param word string
---@param label string
local function place(position, word, label)
  local key = position.key or {}
  local keyed = type(key) == "function" and key(word) or type(key) == "table" and key[word]
  local meaning = keyed or word:find("^%u") and {} or word
  if type(meaning) == "table" then
    local unit = copied(meaning, 0)
    unit.id, unit.at = unit.id or word, label
    table.insert(position.units, unit)
  else
    local terrain = position.map.terrain
    terrain[meaning] = terrain[meaning] or {}
    table.insert(terrain[meaning], label)
  end
end

---A position with its drawing turned into the keys of a scenario.
---@param given? table
---@return table
local function spelled_out(given)
  if type(given or {}) ~= "table" then
    fail('a position is a table. Write it like { draw = "R3 . B2" }.')
  end
  local position = copied(given or {}, 0)
  if position.draw then
    local listed, columns, rows = position.units or {}, 0, 0
    position.units, position.map = {}, position.map or {}
    position.map.terrain = position.map.terrain or {}
    for line in position.draw:gmatch("%S[^\n]*") do
      local column = 0
      rows = rows + 1
      for cell in line:gmatch("%S+") do
        column = column + 1
        for word in (cell == "." and "" or cell):gmatch("[^+]+") do
          place(position, word, string.format("%02d%02d", column, rows))
        end
      end
      if rows > 1 and column ~= columns then
        local cause = "row %d of the drawing has %d hexes, and the row above has %d."
        fail(cause .. " Draw an empty hex as a dot.", rows, column, columns)
      end
      columns = column
    end
    table.move(listed, 1, #listed, #position.units + 1, position.units)
    local grid = position.map.grid or {}
    grid.columns, grid.rows = grid.columns or columns, grid.rows or rows
    position.map.grid = grid
  end
  position.draw, position.key = nil, nil
  return position
end

---The methods of a game on the table.
local methods = {}

---What the host does to a game. These give the game back, so that they can be chained.
local DEEDS = "give dice skip_to play_out stop reload"

---What it answers.
local QUESTIONS = "refusal decision attacks odds reach cost at unit position score result log ask"

for name in (DEEDS .. " " .. QUESTIONS):gmatch("%S+") do
  local is_deed = (" " .. DEEDS .. " "):find(" " .. name .. " ") ~= nil
  methods[name] = function(t, ...)
    if type(t) ~= "table" or not rawget(t, "number") then
      fail("%s is called with a dot. Write t:%s(...), with a colon.", name, name)
    elseif is_deed then
      engine.host(name, t.number, ...)
      return t
    end
    return engine.host(name, t.number, ...)
  end
end
engine.table_methods = methods

local TABLE = {
  __index = function(_, name)
    return methods[name] or engine.unknown("method of a test's game named", name, methods)
  end,
}

---@param position? table
---@return table
function globals.setup(position)
  return setmetatable({ number = engine.host("setup", spelled_out(position)) }, TABLE)
end

---@param position? table
---@return string[]
function globals.problems(position)
  return engine.host("problems", spelled_out(position))
end
