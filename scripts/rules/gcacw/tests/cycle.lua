-- The action cycle. The Union's initiative die is rolled first.

local rolls = require("helpers").rolls

test("GC-21 to GC-23 (case 2): an action brings a new roll, and two passes end the day", function()
  local t = setup({ draw = "U1 . . C1", dice = { 4, 4 } }):skip_to("action")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "action" }, "a tie")
  t:give("pass")
  expect_part(t:decision(), { turn = 1, side = "union", kind = "action" }, "after a pass")

  t:give("march U1"):dice(1, 6):give("end")
  expect(#rolls(t, "Union initiative"), 2)
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "action" }, "a new roll")
  t:give("pass")
  expect_part(t:decision(), { turn = 1, side = "union", kind = "action" }, "after one pass")
  t:dice(6, 1):give("pass")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "action" }, "after two")
end)
