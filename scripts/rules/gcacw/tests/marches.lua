-- The allowance, extended marches and force marches. A march rolls its allowance before any check.

local helpers = require("helpers")
local action, state = helpers.action, helpers.state
local combat_value, points_left = helpers.combat_value, helpers.points_left

test("GC-26 (case 3): the allowance goes by arm, side and leader", function()
  for _, case in ipairs({
    { side = "union", kind = "infantry", dice = { 3 }, alone = 3, led = 4 },
    { side = "union", kind = "artillery", dice = { 3 }, alone = 3, led = 4 },
    { side = "union", kind = "cavalry", dice = { 2, 5 }, alone = 7, led = 9 },
    { side = "confederate", kind = "infantry", dice = { 3 }, alone = 4, led = 5 },
    { side = "confederate", kind = "artillery", dice = { 3 }, alone = 4, led = 5 },
    { side = "confederate", kind = "cavalry", dice = { 2, 5 }, alone = 8, led = 10 },
  }) do
    local function allowance(order)
      local t = action(case.side, {
        draw = "Troops+Leader",
        key = {
          Troops = { side = case.side, kind = case.kind, manpower = 5 },
          Leader = { side = case.side, kind = "corps-leader" },
        },
      })
      return points_left(t:dice(table.unpack(case.dice)):give(order))
    end
    expect(allowance("march Troops"), case.alone, case.side .. " " .. case.kind)
    expect(allowance("activate Leader"), case.led, case.side .. " " .. case.kind)
  end
end)

test("GC-32, GC-33 (case 13): a check of 5 at fatigue 3 disorganizes only the Union", function()
  local t = action("union", { draw = "U5", key = { U5 = { fatigue = 2 } } })
  t:dice(3, 5):give("march U5")
  expect(state(t, "U5"), { at = "0101", manpower = 5, fatigue = 3, disorganized = true })

  t = action("confederate", { draw = "C5", key = { C5 = { fatigue = 2 } } })
  t:dice(3, 5):give("march C5")
  expect(state(t, "C5"), { at = "0101", manpower = 5, fatigue = 3 })
end)

test("GC-31 (case 13): a march to fatigue 2 needs no check", function()
  local t = action("union", { draw = "U5", key = { U5 = { fatigue = 1 } } })
  t:dice(3, 6):give("march U5")
  expect(state(t, "U5"), { at = "0101", manpower = 5, fatigue = 2 })
end)

test("GC-32, GC-33 (case 14): an exhausted, disorganized unit loses 2 on a modified 7", function()
  local t = action("confederate", {
    draw = "C9",
    key = { C9 = { fatigue = 3, exhausted = true, disorganized = true } },
  })
  t:dice(3, 4):give("march C9")
  expect(
    state(t, "C9"),
    { at = "0101", manpower = 7, fatigue = 4, exhausted = true, disorganized = true }
  )
  expect(combat_value(t, "C9"), 5)
end)

test("GC-34, GC-35 (case 15): a force march gains at least 2 points, and may lose 2", function()
  local t = action("union", { draw = "U10" })
  t:dice(3):give("march U10")
  t:dice(1, 6):give("force_march") -- The gain, and then the stragglers.
  expect(points_left(t), 3 + 2)
  expect(state(t, "U10"), { at = "0101", manpower = 8, fatigue = 1, disorganized = true })
  expect(combat_value(t, "U10"), 6)
end)
