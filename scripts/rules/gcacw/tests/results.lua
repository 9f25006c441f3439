-- The combat chart, and what its results do. The attacker's die is rolled before the defender's.

local helpers = require("helpers")
local action, rolls, state = helpers.action, helpers.rolls, helpers.state

-- In cases 5 and 6, U1 and the swamp make five covered hexes, for a flank of +1.

test("GC-69, GC-72 (case 5): a prepared attack over a creek disorganizes both sides", function()
  local t = action("union", {
    draw = [[
      . .     U7 . .
      . swamp C2 . .
      . .     .  . U1
    ]],
    key = { U7 = { tactical = 2 } },
    map = { hexsides = { creek = { "0301/0302" } } },
  })
  expect(t:odds("attack 0302 with U7 as prepared").modifier, 4)
  t:dice(4):give("march U7")
  t:dice(1, 4):give("attack 0302 with U7 as prepared", "stay")
  expect_part(t:log(), "Result +1. Defender: D, loses 0. Attacker: D, loses 1.")
  expect(state(t, "U7"), { at = "0301", manpower = 6, fatigue = 4, disorganized = true })
  expect(state(t, "C2"), { at = "0302", manpower = 2, fatigue = 3, disorganized = true })
end)

test("GC-69, GC-75 (case 6): a hasty attack into rough ground routs, and advances", function()
  local t = action("union", {
    draw = [[
      . .     U6       . .
      . swamp C1+rough . .
      . .     .        . U1
    ]],
    key = { U6 = { tactical = 2, artillery = 2 }, C1 = { artillery = 1 } },
    map = { hexsides = { creek = { "0301/0302" } } },
  })
  t:dice(4):give("march U6")
  t:dice(2, 5, 3):give("attack 0302 with U6 as hasty") -- The artillery's die comes first.
  expect(rolls(t, "attacker"), { 5 + 4 })
  expect_part(t:log(), "Result +6. Defender: DR, loses 1. Attacker: a, loses 0.")
  t:give("move U6 0302")
  expect(state(t, "U6"), { at = "0302", manpower = 6, fatigue = 1 })
  expect(t:at("C1"), "eliminated")
end)

test("GC-69, GC-72 (case 7): an assault at 8 to 10 with a flank routs on equal dice", function()
  local t = action("union", {
    draw = [[
      . . . . Porter+U8 .
      . . . . C10       .
      . . . . .         U3
    ]],
    key = {
      Porter = { side = "union", kind = "corps-leader", tactical = 3 },
      U8 = { artillery = 4 },
      U3 = { formation = "II Corps" },
      C10 = { artillery = 2 },
    },
  })
  t:give("assault Porter")
  expect(t:odds("attack 0502 with U8").modifier, 4)
  t:dice(1, 3, 3):give("attack 0502 with U8") -- Porter's die comes first.
  expect_part(t:log(), "Result +4. Defender: DR, loses 1. Attacker: fa, loses 0.")
  t:give("move C10 to 0104", "stay")
  expect(
    state(t, "C10"),
    { at = "0104", manpower = 9, fatigue = 3, disorganized = true, demoralized = 1 }
  )
  expect(state(t, "U8"), { at = "0501", manpower = 8, fatigue = 2 })
end)

test("GC-69, GC-88 (case 8): 20 against 10 in a breastwork is repulsed", function()
  local t = action("union", {
    draw = [[
      . U20 .
      . C10 .
    ]],
    key = { U20 = { artillery = 4 }, C10 = { artillery = 3, entrenchment = "breastwork" } },
  })
  expect(t:odds("attack 0202 with U20").modifier, -1)
  t:dice(2):give("march U20")
  t:dice(2, 4):give("attack 0202 with U20", "stay")
  expect_part(t:log(), "Result -3. Defender: no effect, loses 0. Attacker: D, loses 3.")
  expect(state(t, "U20"), { at = "0201", manpower = 17, fatigue = 4, disorganized = true })
  expect(state(t, "C10"), { at = "0202", manpower = 10, fatigue = 0, entrenchment = "breastwork" })
end)

test("GC-69 (case 9): a result of +12 reads the top row", function()
  local t = action("union", {
    draw = [[
      . U70 .
      . C50 .
    ]],
    key = { U70 = { tactical = 13 } },
  })
  expect(t:odds("attack 0202 with U70").modifier, 12)
  t:dice(2):give("march U70")
  t:dice(1, 1):give("attack 0202 with U70")
  expect_part(t:log(), "Result +10. Defender: DR*, loses 11. Attacker: a, loses 1.")
end)

test("GC-69 (case 9): a result of -11 reads the bottom row", function()
  local t = action("union", {
    draw = [[
      . U3  .
      . C50 .
    ]],
  })
  expect(t:odds("attack 0202 with U3").modifier, -12)
  t:dice(2):give("march U3")
  t:dice(2, 1):give("attack 0202 with U3")
  expect_part(t:log(), "Result -8. Defender: no effect, loses 0. Attacker: D, loses 3.")
  expect(t:at("U3"), "eliminated")
end)

test("GC-70, GC-77 (case 10): at +6 a defender of 37 loses 4, and a larger one 6", function()
  for manpower, loss in pairs({ [37] = 4, [38] = 6, [50] = 6 }) do
    local t = action("union", {
      draw = [[
        . U18  .
        . Gray .
      ]],
      key = { U18 = { tactical = 7 }, Gray = { side = "confederate", manpower = manpower } },
    })
    t:dice(2):give("march U18")
    t:dice(3, 1):give("attack 0202 with U18")
    local line = "Result +6. Defender: DR, loses " .. loss .. ". Attacker: a, loses 0."
    expect_part(t:log(), line, "manpower " .. manpower)
  end
end)

test("GC-70 (case 10): at 0 an attacker of 3 loses nothing, and one of 3.5 loses 1", function()
  local function log_of(attack)
    local t = action("union", {
      draw = [[
        . Porter+U3+U1 .
        . C3           .
      ]],
      key = { Porter = { side = "union", kind = "corps-leader" }, U1 = { disorganized = true } },
    })
    return t:give("assault Porter"):dice(1, 1, 2):give(attack):log()
  end
  expect_part(
    log_of("attack 0202 with U3"),
    "Result +0. Defender: D, loses 0. Attacker: D, loses 0."
  )
  expect_part(
    log_of("attack 0202 with U3,U1"),
    "Result +0. Defender: D, loses 0. Attacker: D, loses 1."
  )
end)

test("GC-76 (case 25): the chances of a retreat, a rout and disorder", function()
  ---The chance of any of these results, with this tactical value against 3.
  local function chance(tactical, results)
    local t = action("union", {
      draw = [[
        . U5 .
        . C5 .
      ]],
      key = { U5 = { tactical = tactical }, C5 = { tactical = 3 } },
    })
    local outcomes, sum = t:odds("attack 0202 with U5").outcomes, 0
    for _, result in ipairs(results) do
      sum = sum + (outcomes[result] or 0)
    end
    return sum
  end
  expect(chance(5, { "Dr", "DR", "DR*" }), 21 / 36, "a retreat or better at +2")
  expect(chance(5, { "DR", "DR*" }), 10 / 36, "a rout at +2")
  expect(chance(1, { "D", "Dr", "DR", "DR*" }), 10 / 36, "disorder or better at -2")
end)
