-- Night and Attack Effectiveness: BG-57 to BG-61. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds, battles = helpers.start, helpers.odds, helpers.battles

local NIGHT = { night_turns = { 1 } }
local EFFECTIVENESS = { attack_effectiveness = true }
local INEFFECTIVE = { ineffective = true }

test("W-37, BG-57: nobody enters an enemy zone at night", function()
  local t = start({
    draw = [[
      .  .  U4
      .  .  .
      .  .  .
      .  .  C3
    ]],
    params = NIGHT,
  })
  expect(t:refusal("move U4 0302 0303"), "BG-57")
  t:give("move U4 0302")
  expect(t:at("U4"), "0302")
end)

test("W-37, BG-57: units in contact neither part nor fight until the morning", function()
  local t = start({
    draw = [[
      U1 .  .
      .  .  .
      .  .  U4
      .  .  C3
    ]],
    params = NIGHT,
  })
  expect(t:refusal("move U4 0302"), "BG-18")
  expect(odds(t, "attack 0304 with U4"), "BG-57")
  t:give("end")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
  t:give("end")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "attack" })
end)

test("BG-57: night stops guns and reinforcements too", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C3
      .  .  .
      .  .  .
      .  .  Ua4
    ]],
    units = { { id = "U1", arrives = { turn = 1, at = "0301" } } },
    params = NIGHT,
  })
  expect(t:refusal("move U1 0301"), "BG-57")
  expect(t:ask("rules.turn_title(g, g.turn)"), "Night")
  t:give("end")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("W-38, BG-58: a repulsed attacker becomes ineffective", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U2
      .  .  C4
      .  .  .
      .  .  Ua2
    ]],
    params = EFFECTIVENESS,
    dice = { 4 },
  })
  expect(odds(t, "attack 0304 with U2,Ua2"), "4 to 4: 1-1")
  t:give("end", "attack 0304 with U2,Ua2", "move U2 0302")
  t:skip_to({ turn = 2, side = "union", kind = "move" })
  expect(t:unit("U2").ineffective, true)
  expect(t:unit("Ua2").ineffective, false)
  expect(t:refusal("move U2 0303"), "BG-59")
  t:give("move U2 0301")
end)

local TWO_AGAINST_FOUR = [[
  .  .  .
  .  .  .
  .  .  U2
  .  .  C4
]]

test("BG-58: nobody becomes ineffective with the option off", function()
  local t = start({ draw = TWO_AGAINST_FOUR, dice = { 3 } })
  t:give("attack 0304 with U2", "move U2 0302")
  expect(t:unit("U2").ineffective, false)
end)

test("BG-58: a defender that retreats stays effective", function()
  local t = start({ draw = TWO_AGAINST_FOUR, params = EFFECTIVENESS, dice = { 1 } })
  t:give("attack 0304 with U2", "move C4 0305")
  expect(t:unit("C4").ineffective, false)
end)

test("BG-58: a displaced unit stays effective", function()
  local t = start({
    draw = [[
      .  .     .     .
      .  .     C4    .
      .  river U2    river
      .  .     U3+U4 .
    ]],
    params = EFFECTIVENESS,
    dice = { 3 },
  })
  t:give("end", "attack 0302 with U2", "move U3 0305")
  expect(t:unit("U2").ineffective, true)
  expect(t:unit("U3").ineffective, false)
end)

test("BG-59: an ineffective unit stays out of its stack's attack", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U4+U1
      .  .  C5
    ]],
    key = { U4 = INEFFECTIVE },
    params = EFFECTIVENESS,
    dice = { 4 },
  })
  expect(t:refusal("attack 0304 with U4,U1"), "BG-59")
  expect(battles(t), { "attack 0304 with U1" })
  t:give("attack 0304 with U1")
  expect(t:at("U1"), "eliminated")
  expect(t:at("U4"), "0303")
  expect_part(t:decision(), { turn = 1, side = "union", kind = "retreat" })
end)

test("BG-59: an ineffective gun does not bombard", function()
  local t = start({ draw = "Ua4 . C1", key = { Ua4 = { kind = "artillery", ineffective = true } } })
  expect(odds(t, "attack 0301 with Ua4"), "BG-59")
end)

test("BG-59: an ineffective unit keeps its zone and defence, but does not advance", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U1
      .  .  C5
    ]],
    key = { C5 = INEFFECTIVE },
    params = EFFECTIVENESS,
    dice = { 4 },
  })
  expect(select(2, t:cost("U1", "0302")), "BG-18")
  expect(odds(t, "attack 0304 with U1"), "1 to 5: 1-5")
  t:give("attack 0304 with U1")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("W-39a, BG-60: an ineffective unit must break contact", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U4
      .  .  C2
    ]],
    key = { U4 = INEFFECTIVE },
    params = EFFECTIVENESS,
  })
  expect(odds(t, "attack 0304 with U4"), "BG-59")
  expect(t:decision().options, { "move U4 0202", "move U4 0302", "move U4 0402" })
  t:give("move U4 0302")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("W-39b, BG-60: an ineffective unit stays if a gun clears the enemy away", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U4
      .  .  C2
      .  .  .
      .  .  Ua6
    ]],
    key = { U4 = INEFFECTIVE },
    params = EFFECTIVENESS,
    dice = { 1 },
  })
  expect(odds(t, "attack 0304 with Ua6"), "6 to 2: 3-1")
  t:give("end", "attack 0304 with Ua6")
  expect(t:at("U4"), "0303")
  expect(t:at("C2"), "eliminated")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
end)

test("BG-60, BG-66: an ineffective unit that cannot get away is lost, and scored", function()
  local t = start({
    draw = [[
      U4 .
      C2 .
    ]],
    key = { U4 = INEFFECTIVE },
    params = EFFECTIVENESS,
  })
  expect(t:at("U4"), "eliminated")
  expect(t:position().score, { union = 0, confederate = 4 })
end)

test("BG-61: only the end of a night restores effectiveness", function()
  local t = start({
    draw = "U4 . . . C2",
    key = { U4 = INEFFECTIVE, C2 = INEFFECTIVE },
    params = { attack_effectiveness = true, night_turns = { 2 } },
  })
  t:skip_to({ turn = 2, side = "confederate", kind = "move" })
  expect(t:unit("U4").ineffective, true)
  t:skip_to({ turn = 3, side = "union", kind = "move" })
  expect(t:unit("U4").ineffective, false)
  expect(t:unit("C2").ineffective, false)
end)
