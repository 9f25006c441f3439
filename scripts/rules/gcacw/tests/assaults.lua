-- Assaults and grand assaults. The leader's die comes before those of the combat.

local helpers = require("helpers")
local action, rolls, state = helpers.action, helpers.rolls, helpers.state

---Porter, of command 5, orders three units in, and rolls this die. Any combat has dice of 1 and 1.
local function assault(die)
  local t = action("union", {
    draw = [[
      . Porter+U4+U5+U6 .
      . C15             .
    ]],
    key = { Porter = { side = "union", kind = "corps-leader", command = 5 } },
  })
  return t:give("assault Porter"):dice(die, 1, 1):give("attack 0202 with U4,U5,U6")
end

test("GC-51 (case 18): command 5 less a die of 2 sends in all three units", function()
  expect(rolls(assault(2), "attacker"), { 1 + 1 }, "+1 for an assault, at even odds")
end)

test("GC-51 (case 18): a die of 3 sends in two", function()
  local t = assault(3)
  expect(t:refusal("pick U4,U5,U6"), "GC-51")
  expect(t:refusal("pick U4,U5"), nil)
end)

test("GC-50, GC-51 (case 18): a die of 4 or 5 sends in one, but all three tire", function()
  for die = 4, 5 do
    local t = assault(die)
    expect(t:refusal("pick U4,U5"), "GC-51")
    t:dice(1, 1):give("pick U5", "stay")
    expect(state(t, "U4"), { at = "0201", manpower = 4, fatigue = 1 })
    expect(state(t, "U5"), { at = "0201", manpower = 4, fatigue = 4, disorganized = true })
    expect(state(t, "U6"), { at = "0201", manpower = 6, fatigue = 1 })
  end
end)

test("GC-50, GC-51 (case 18): a die of 6 sends in none, but all three tire", function()
  local t = assault(6)
  expect(t:decision().kind, "action")
  expect(rolls(t, "attacker"), {})
  expect(state(t, "U4"), { at = "0201", manpower = 4, fatigue = 1 })
  expect(state(t, "U5"), { at = "0201", manpower = 5, fatigue = 1 })
  expect(state(t, "U6"), { at = "0201", manpower = 6, fatigue = 1 })
end)

---Porter's assault has passed its roll, and McClellan, of command 5, may try to widen it.
local function grand_assault()
  local t = action("union", {
    draw = [[
      .  McClellan+Porter+U4 .
      U1 C4                  U2+U3
      .  .                   U5
    ]],
    key = {
      Porter = { side = "union", kind = "corps-leader" },
      McClellan = { side = "union", kind = "army-leader", command = 5, tactical = 3 },
    },
  })
  return t:give("assault Porter"):dice(1):give("attack 0202 with U4")
end

test("GC-52 (case 18): an army leader's command 5 less a die of 3 adds two hexes", function()
  local t = grand_assault():dice(3):give("try")
  expect(t:refusal("pick U1,U2,U5"), "GC-52")
  expect(t:refusal("pick U1,U2,U3"), nil)
end)

test("GC-52 (case 18): a die of 5 adds none, and the plain assault goes in", function()
  local t = grand_assault():dice(5, 1, 1):give("try")
  expect(state(t, "U2"), { at = "0302", manpower = 2, fatigue = 0 })
  expect(rolls(t, "attacker"), { 1 + 1 + 4 }, "+1 for an assault, and +4 for six covered hexes")
end)
