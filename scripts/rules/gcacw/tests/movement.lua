-- The cost of ground, and zones of control.

local helpers = require("helpers")
local action, points_left, state = helpers.action, helpers.points_left, helpers.state

test("GC-37 (case 16): two hexes of road and one of woods cost 7, or 11 in rain", function()
  local function cost(params)
    local t = action("union", {
      draw = "U5 . . woods",
      map = { routes = { road = { { "0101", "0201", "0301" } } } },
      params = params,
      -- No die gives 11 points, so this test lengthens the Union's stride.
      lua = "rules:patch('allowance', { infantry = { union = 30 } })",
    })
    local before = points_left(t:give("march U5"))
    return before - points_left(t:give("move U5 0201 0301 0401"))
  end
  expect(cost({}), 7)
  expect(cost({ rain_turns = { 1 } }), 11)
end)

test("GC-40 (case 16): a first step is allowed whatever it costs", function()
  local t = action("union", { draw = "U5 woods" })
  t:dice(2):give("march U5", "move U5 0201")
  expect(points_left(t), 0)
  expect(state(t, "U5"), { at = "0201", manpower = 5, fatigue = 1 })
end)

test("GC-41, GC-49 (case 17): a unit stops in a zone, and attacks with what it has left", function()
  local t = action("union", {
    draw = [[
      . U5 .
      . .  .
      . .  .
      . C5 .
    ]],
    map = { routes = { road = { { "0201", "0202", "0203", "0303" } } } },
  })
  t:dice(5):give("march U5", "move U5 0202 0203")
  expect(points_left(t), 3)
  expect(t:odds("attack 0204 with U5").types, { "normal", "hasty", "column" })
  expect(t:refusal("attack 0204 with U5 as prepared"), "GC-49")
  expect(t:refusal("move U5 0303"), "GC-41")
end)
