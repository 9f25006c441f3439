-- The combat modifiers. Each test has Blue in 0201 attack Gray in 0202.

local helpers = require("helpers")
local action, rolls = helpers.action, helpers.rolls

local ATTACK = "attack 0202 with Blue"

---Two units face to face in the open, with these fields. They have manpower 5 unless it is given.
local function duel(blue, gray, position)
  blue.side, blue.manpower = "union", blue.manpower or 5
  gray.side, gray.manpower = "confederate", gray.manpower or 5
  position = position or {}
  position.key = { Blue = blue, Gray = gray }
  position.draw = [[
    . Blue .
    . Gray .
  ]]
  return action("union", position)
end

local function modifier(blue, gray)
  return duel(blue, gray):odds(ATTACK).modifier
end

test("GC-55, GC-56 (case 4): the ratio rounds for the defender, and stops at +13", function()
  expect(modifier({ manpower = 7 }, { manpower = 2 }), 2)
  expect(modifier({ manpower = 8 }, { manpower = 10 }), -1)
  expect(modifier({ manpower = 19 }, { manpower = 10 }), 0)
  expect(modifier({ manpower = 6 }, { manpower = 1 }), 5)
  expect(modifier({ manpower = 5 }, { manpower = 11 }), -2)
  expect(modifier({ manpower = 21 }, { manpower = 1, disorganized = true }), 13)
end)

test("GC-58 (case 12): artillery in clear ground, and against a fort", function()
  expect(modifier({ artillery = 9 }, { artillery = 1 }), 2)
  expect(modifier({ artillery = 0 }, { artillery = 0 }), 0)
  -- The fort triples its men and its guns, so the ratio is even and the difference is -13.
  expect(modifier({ manpower = 15, artillery = 2 }, { artillery = 5, entrenchment = "fort" }), -3)
end)

test("GC-59 (case 12): a starred value counts for nothing on an odd die", function()
  local t = duel(
    { artillery = 6 },
    { artillery = 1 },
    { map = { terrain = { rolling = { "0202" } } } }
  )
  t:dice(6):give("march Blue")
  t:dice(3, 1, 1):give(ATTACK) -- The artillery's die, the attacker's and the defender's.
  expect(rolls(t, "attacker"), { 1 + 0 })
end)

test("GC-65 to GC-68 (case 11): a column over a bridge and up a hill in rain is at -7", function()
  local t = duel({}, {}, {
    map = {
      terrain = { hill = { "0202" } },
      hexsides = { ["minor-river"] = { "0201/0202" }, bridge = { "0201/0202" } },
    },
    params = { rain_turns = { 1 } },
  })
  expect(t:odds(ATTACK .. " as column").modifier, -7)
end)

test("GC-65, GC-66 (case 11): a prepared attack up a ridge between mountains is at -2", function()
  local t = duel({}, {}, {
    map = {
      terrain = { mountain = { "0201", "0202" } },
      hexsides = { ridge = { "0202/0201" } }, -- The high side comes first.
      routes = { road = { { "0201", "0202" } } },
    },
  })
  expect(t:odds(ATTACK .. " as prepared").modifier, -2)
end)
