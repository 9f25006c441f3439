-- The Union's posture, and its command points.

local peninsula = require("peninsula")

---Keyes is activated, after the Union has won the initiative with this die.
local function activation(die)
  local t = peninsula.setup({
    units = {
      { id = "Keyes", side = "union", kind = "corps-leader", at = "S5811" },
      { id = "U1", at = "S5811" },
      { id = "U2", at = "S5811" },
      { id = "U3", at = "S5811" },
      { id = "U4", at = "S5811" },
    },
    start = { turn = 2, phase = "action_cycle" },
    dice = { die, 1 },
  })
  return t:give("activate Keyes")
end

test("OR-41 (case 23): a passive leader orders two units on a 5, and all four on a 6", function()
  local t = activation(5)
  local rule, reason = t:refusal("pick U1,U2,U3")
  expect(rule, "OR-41")
  expect_part(reason, "stand-in")
  t:give("pick U1,U2")
  activation(6):give("pick U1,U2,U3,U4")
end)

test("OR-77 (case 23): a week that first takes York gains 2 points, and Active costs 3", function()
  local function tracks_after(posture)
    local t = peninsula.phase("county_control", 5, {
      units = { { id = "U5", at = "S5815" } },
      owners = { confederate = { "York County" } },
      params = { phases = "county_control posture" },
    })
    return t:skip_to("posture"):give(posture):position().tracks
  end
  expect_part(tracks_after("passive"), { command_points = 4, posture = 0 })
  expect_part(tracks_after("active"), { command_points = 1, posture = 1 })
end)
