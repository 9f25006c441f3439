-- Exchanges and advances: BG-36, BG-37 and BG-44 to BG-46. `helpers.lua` says how to read a
-- drawing.

local helpers = require("helpers")
local start, odds = helpers.start, helpers.odds

test("W-21, BG-37: an exchange costs the defender's printed strength", function()
  local t = start({
    draw = [[
      .  .  .        .
      .  .  .        .
      .  U5 U3       U4
      .  .  C3+rough .
      .  .  U6+U6b   .
    ]],
    dice = { 5 },
  })
  expect(odds(t, "attack 0304 with U3,U4,U5,U6,U6b"), "24 to 6: 4-1")
  t:give("attack 0304 with U3,U4,U5,U6,U6b")
  expect(t:decision().options, { "pick U3", "pick U4", "pick U5", "pick U6", "pick U6b" })
  expect(t:refusal("pick U3,U4"), "BG-37")
  t:give("pick U3")
  expect(t:at("U3"), "eliminated")
  expect(t:at("C3"), "eliminated")
  expect(t:at("U4"), "0403")
  expect(t:position().score, { union = 3, confederate = 3 })
  expect(
    t:decision().options,
    { "move U4 0304", "move U5 0304", "move U6 0304", "move U6b 0304", "stay" }
  )
end)

test("W-22, BG-37: guns that bombard pay nothing in an exchange", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U2
      .  .  C4
      .  .  .
      .  .  Ua5+Ua5b
    ]],
    dice = { 6 },
  })
  expect(odds(t, "attack 0304 with U2,Ua5,Ua5b"), "12 to 4: 3-1")
  t:give("end", "attack 0304 with U2,Ua5,Ua5b")
  expect(t:at("C4"), "eliminated")
  expect(t:at("U2"), "eliminated")
  expect(t:at("Ua5"), "0306")
  expect(t:at("Ua5b"), "0306")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
  expect(t:position().score, { union = 4, confederate = 2 })
end)

test("BG-37: an exchange need not be the cheapest, but has no unit to spare", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U1+U2
      .  .  C3
      .  .  U9
    ]],
    dice = { 6 },
  })
  t:give("attack 0304 with U1,U2,U9")
  expect(t:refusal("pick U2"), "BG-37")
  expect(t:decision().options, { "pick U1,U2", "pick U9" })
end)

test("BG-37: an exchange with only one answer is not asked", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U1+U8
      .  .  C3
    ]],
    dice = { 6 },
  })
  t:give("attack 0304 with U1,U8")
  expect(t:at("U1"), "0303")
  expect(t:at("U8"), "eliminated")
  expect(t:decision().options, { "move U1 0304", "stay" })
end)

test("W-28, BG-44: one unit advances, however many hexes are emptied", function()
  local t = start({
    draw = [[
      .  .  .      .
      .  .  .      .
      .  .  U6+U6b C1b
      .  .  C1     .
    ]],
    dice = { 1 },
  })
  expect(odds(t, "attack 0304,0403 with U6,U6b"), "12 to 2: 6-1")
  t:give("attack 0304,0403 with U6,U6b")
  expect(
    t:decision().options,
    { "move U6 0304", "move U6 0403", "move U6b 0304", "move U6b 0403", "stay" }
  )
  t:give("move U6 0403")
  expect(t:at("U6"), "0403")
  expect(t:at("U6b"), "0303")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
end)

test("W-29, BG-45: the defender may advance after a repulse", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U2
      .  .  C4
    ]],
    dice = { 3 },
  })
  expect(odds(t, "attack 0304 with U2"), "2 to 4: 1-2")
  t:give("attack 0304 with U2")
  expect(t:decision().options, { "move U2 0202", "move U2 0302", "move U2 0402" })
  t:give("move U2 0302")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "advance" })
  expect(t:decision().options, { "move C4 0303", "stay" })
  t:give("move C4 0303")
  expect(t:at("C4"), "0303")
end)

test("W-30, BG-46: an advance makes no new duty to attack, until the enemy's turn", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  U6
      .  .  C1
      .  .  C5
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U6", "move U6 0303")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "attack" })
  expect(select(2, t:cost("C5", "0305")), "BG-18")
  expect(t:refusal("end"), "BG-26")
end)

test("BG-46: a unit that has advanced is not attacked again", function()
  local t = start({
    draw = [[
      .  .  Ua30 .  C1
      .  .  .    .  .
      .  .  U1   .  .
      .  .  C5   .  .
    ]],
    dice = { 4 },
  })
  t:give("end", "attack 0304 with U1", "move C5 0303")
  expect(t:refusal("attack 0303 with Ua30"), "BG-22")
end)

test("BG-46: the zone of a unit that advances silences a gun at once", function()
  local t = start({
    draw = [[
      .  .  .   .  .
      .  .  Ua4 .  C1
      .  .  U1  .  .
      .  .  C5  .  .
    ]],
    dice = { 4 },
  })
  t:give("end")
  expect(odds(t, "attack 0502 with Ua4"), "4 to 1: 4-1")
  t:give("attack 0304 with U1", "move C5 0303")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)
