-- The `passive-command` mod. Its case is one of On to Richmond!'s.

local helpers = require("helpers")
local action, state = helpers.action, helpers.state

---Porter is activated, after the Union has won the initiative with this die.
local function activation(die)
  local t = action("union", {
    mods = { "passive-command" },
    draw = "Porter+U1+U2+U3+U4 C9",
    key = { Porter = { side = "union", kind = "corps-leader" } },
    dice = { die, 1 },
  })
  return t:give("activate Porter")
end

test("OR-41 (case 23): on a 5 a passive leader orders only two units", function()
  local t = activation(5)
  expect(t:refusal("pick U1,U2,U3"), "OR-41")
  t:give("pick U1,U2")
  expect(t:decision().kind, "next")
end)

test("OR-41 (case 23): on a 6 he orders all four", function()
  local t = activation(6):give("pick U1,U2,U3,U4")
  expect(state(t, "U1"), { at = "0101", manpower = 1, fatigue = 1 })
  expect(state(t, "U4"), { at = "0101", manpower = 4, fatigue = 1 })
end)
