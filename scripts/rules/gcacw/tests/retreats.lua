-- Retreats after a combat, and cavalry that slips away before one.

local helpers = require("helpers")
local action, points_left, state = helpers.action, helpers.points_left, helpers.state

---U6 has beaten C6 in 0302, which has lost nothing yet but must retreat.
local function beaten(position)
  return action("union", position):dice(6):give("march U6"):dice(4, 1):give("attack 0302 with U6")
end

---The hex that a pattern finds in each retreat on offer, sorted, with none twice.
local function offered(t, pattern)
  local hexes, seen = {}, {}
  for _, option in ipairs(t:decision().options) do
    local hex = option:match(pattern)
    if hex and not seen[hex] then
      hexes[#hexes + 1], seen[hex] = hex, true
    end
  end
  table.sort(hexes)
  return hexes
end

local function first_steps(t)
  return offered(t, "^move %S+ (%d+)")
end

---A path of one hex is only the next step, so its end does not count.
local function ends(t)
  return offered(t, "^move %S+ %d+.* (%d+)$")
end

test("GC-80 (case 20): open ground comes before a road in an enemy zone", function()
  local t = beaten({
    draw = [[
      . . U6 . .
      . . C6 . .
      . . .  . U1
    ]],
    map = { routes = { road = { { "0302", "0402" } } } },
  })
  expect(first_steps(t), { "0202", "0303" })
  expect(t:refusal("move C6 0402"), "GC-80")
  t:give("move C6 0303 0304")
  expect(state(t, "C6"), { at = "0304", manpower = 6, fatigue = 3, disorganized = true })
end)

test("GC-80 (case 20): if the only way is through a zone, it costs 1", function()
  local t = beaten({
    draw = [[
      . . U6+clear .
      . . C6+clear U1+clear
    ]],
    map = { terrain = { default = "water", clear = { "0303-0309" } } },
  })
  expect(first_steps(t), { "0303" })
  t:give("move C6 0303 0304")
  expect(state(t, "C6"), { at = "0304", manpower = 5, fatigue = 3, disorganized = true })
end)

test("GC-79 (case 20): a unit with no way out surrenders", function()
  local t = beaten({
    draw = [[
      . water U6    water
      . water C6    water
      . .     water .
    ]],
  })
  expect(t:at("C6"), "eliminated")
end)

---C5 has marched down a causeway to the hex next to this Union cavalry, and has 6 points left.
local function approach(cavalry)
  cavalry.side, cavalry.kind = "union", "cavalry"
  local t = action("confederate", {
    draw = [[
      C5
      .
      Horse
    ]],
    key = { Horse = cavalry },
    map = {
      terrain = { default = "water", clear = { "0101-0110" } },
      routes = { road = { { "0101", "0102", "0103", "0104" } } },
    },
  })
  return t:dice(6):give("march C5", "move C5 0102")
end

test("GC-84, GC-85 (case 21): cavalry slips away on a modified 8, and the enemy loses 4", function()
  local t = approach({ manpower = 3, fatigue = 1 })
  expect_part(t:decision(), { turn = 1, side = "union", kind = "cavalry_retreat" })
  t:dice(6):give("retreat")
  expect(ends(t), { "0107", "0108", "0109" })
  t:give("move Horse to 0107")
  expect(state(t, "Horse"), { at = "0107", manpower = 3, fatigue = 2 })
  expect(points_left(t), 2)
  t:give("move C5 0103 0104")
  expect(points_left(t), 0)
end)

test("GC-84 (case 21): cavalry is caught on a modified 1", function()
  local t = approach({ manpower = 1 }):dice(2):give("retreat")
  expect(t:decision().kind, "march")
  expect(points_left(t), 6)
  expect(state(t, "Horse"), { at = "0103", manpower = 1, fatigue = 0 })
end)
