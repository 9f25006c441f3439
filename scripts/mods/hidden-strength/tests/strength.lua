-- In a drawing, U6 is a Union unit of strength 6, and C2 a Confederate one.

---@param position TestPosition
---@return TestGame
local function start(position)
  position.rules = "blue-and-gray"
  return setup(position)
end

---The strength of each unit that a side knows it of, by id.
---@param t TestGame
---@param side string
---@return table<string, integer>
local function known(t, side)
  local strengths = {}
  for _, unit in ipairs(t:position(side).units) do
    strengths[unit.id] = unit.strength
  end
  return strengths
end

test("HS-1: a side knows only its own strengths", function()
  local t = start({ draw = "U6 . . . C2" })
  expect(known(t, "union"), { U6 = 6 })
  expect(known(t, "confederate"), { C2 = 2 })
end)

test("HS-1: a scenario may reveal a unit from the start", function()
  local key = { C2 = { side = "confederate", strength = 2, revealed = true } }
  expect(known(start({ draw = "U6 . . . C2", key = key }), "union"), { U6 = 6, C2 = 2 })
end)

test("HS-2: the battle is fought at the true odds, and reveals only those in it", function()
  -- 6 to 1 on a 3 is De, where the 2-1 that was shown would give Dr.
  local t = start({ draw = "U6 C1 . . C5", dice = { 3 } }):skip_to("attack")
  expect_part(t:odds("attack 0201 with U6"), { column = "2-1" })
  t:give("attack 0201 with U6")
  expect(t:at("C1"), "eliminated")
  expect(known(t, "union"), { U6 = 6, C1 = 1 })
  expect(known(t, "confederate"), { U6 = 6, C1 = 1, C5 = 5 })
end)

test("HS-3: no column is chosen against an unknown unit", function()
  local t = start({ draw = "U6 C1 . . C5" }):skip_to("attack")
  expect(t:refusal("attack 0201 with U6 as 1-1"), "HS-3")
end)
