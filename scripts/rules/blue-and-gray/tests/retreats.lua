-- Retreat and displacement: BG-38 to BG-43. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds = helpers.start, helpers.odds

test("BG-38: a stack retreats in its owner's order, and may split", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  U4
      .  .  C1+C2
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4", "move C2 0203")
  expect(t:decision().options, { "move C1 0203", "move C1 0304", "move C1 0403" })
  t:give("move C1 0403")
  expect(t:at("C1"), "0403")
  expect(t:at("C2"), "0203")
end)

test("BG-38, BG-39: a refused retreat names the hex and the cause", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U9
      .  .  C3
    ]],
    units = { { id = "C1", at = "0808" } },
    dice = { 2 },
  })
  t:give("attack 0304 with U9")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "retreat" })

  local rule, reason = t:refusal("move C3 0203")
  expect(rule, "BG-39")
  expect_part(reason, "0203, in an enemy zone")

  rule, reason = t:refusal("move C1 0807")
  expect(rule, "BG-38")
  expect_part(reason, "0807: only C3 may give ground")
end)

test("W-23, BG-39: a retreat goes to any safe hex, whatever it would cost to move there", function()
  for _, terrain in ipairs({ "clear", "rough-forest" }) do
    local t = start({
      draw = [[
        .  .  .
        .  .  U4
        .  .  C2
      ]],
      map = { terrain = { [terrain] = { "0203", "0304", "0403" } } },
      dice = { 1 },
    })
    t:give("attack 0303 with U4")
    expect(t:decision().options, { "move C2 0203", "move C2 0304", "move C2 0403" }, terrain)
  end
end)

test("W-24, BG-39: a unit with no safe hex is eliminated", function()
  local function fight(creek)
    local t = start({
      draw = [[
        .  .  .
        .  .  U2
        .  .  C2
        .  .  U2b
      ]],
      map = { hexsides = { creek = creek } },
      dice = { 1 },
    })
    return t:skip_to({ turn = 1, side = "union", kind = "attack" }):give("attack 0303 with U2,U2b")
  end
  local t = fight({})
  expect(t:at("C2"), "eliminated")
  expect(t:decision().options, { "move U2 0303", "move U2b 0303", "stay" })

  -- One creek keeps U2b's zone out of 0403. A second keeps C2 out too.
  expect(fight({ "0304/0403" }):at("C2"), "0403")
  expect(fight({ "0304/0403", "0303/0403" }):at("C2"), "eliminated")
end)

test("W-25, BG-39: a friend does not make a hex safe", function()
  local t = start({
    draw = [[
      .  .     .  .
      .  .     U4 .
      .  river C2 river
      .  .     C1 .
      .  .     U1 .
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4")
  expect(t:at("C2"), "eliminated")
end)

test("BG-39: no unit retreats off the map", function()
  local t = start({
    draw = [[
      C2 .
      U4 .
    ]],
    dice = { 1 },
  })
  t:give("attack 0101 with U4")
  expect(t:at("C2"), "eliminated")
end)

test("BG-39: no unit retreats on to a ferry", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  U4
      .  .  C2
      .  .  ferry
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4")
  expect(t:decision().options, { "move C2 0203", "move C2 0403" })
end)

test("W-26a, BG-40: a retreat into a full hex displaces a friend", function()
  local t = start({
    draw = [[
      .  .     .     .
      .  .     U4    .
      .  river C2    river
      .  .     C3+C4 .
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "displace" })
  expect(t:decision().options, {
    "move C3 0204",
    "move C3 0305",
    "move C3 0404",
    "move C4 0204",
    "move C4 0305",
    "move C4 0404",
  })
  t:give("move C4 0305")
  expect(t:at("C2"), "0304")
  expect(t:at("C3"), "0304")
  expect(t:at("C4"), "0305")
end)

test("W-26b, BG-41: if no friend can make room, the retreating unit is lost", function()
  local t = start({
    draw = [[
      .  .     .     .
      .  .     U4    .
      .  river C2    river
      .  river C3+C4 river
      .  .     river .
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4")
  expect(t:at("C2"), "eliminated")
  expect(t:at("C3"), "0304")
  expect(t:at("C4"), "0304")
end)

test("W-26c, BG-40: nobody is displaced while a safe hex has room", function()
  local t = start({
    draw = [[
      .  .     .     .
      .  .     U4    .
      .  river C2    .
      .  .     C3+C4 .
    ]],
    dice = { 1 },
  })
  t:give("attack 0303 with U4")
  expect(t:at("C2"), "0403")
  expect(t:at("C3"), "0304")
  expect(t:at("C4"), "0304")
end)

-- Column 3 is a lane between rivers, with two full hexes behind the defender.
local LANE = [[
  .  .     .     .
  .  .     U4    .
  .  river C2    river
  .  river C3+C4 river
  .  river C5+C6 river
]]

test("BG-40: a displaced unit may displace another", function()
  local t = start({ draw = LANE, dice = { 1 } })
  t:give("attack 0303 with U4")
  expect(t:decision().options, { "move C3 0305", "move C4 0305" })
  t:give("move C3 0305")
  expect(t:decision().options, { "move C5 0306", "move C6 0306" })
  t:give("move C6 0306")
  expect(t:at("C2"), "0304")
  expect(t:at("C4"), "0304")
  expect(t:at("C3"), "0305")
  expect(t:at("C5"), "0305")
  expect(t:at("C6"), "0306")
end)

test("BG-41: a chain with no room at its end moves nobody", function()
  local t = start({ draw = LANE, map = { terrain = { river = { "0306" } } }, dice = { 1 } })
  t:give("attack 0303 with U4")
  expect(t:at("C2"), "eliminated")
  expect(t:at("C3"), "0304")
  expect(t:at("C4"), "0304")
  expect(t:at("C5"), "0305")
  expect(t:at("C6"), "0305")
end)

test("BG-40: a chain may not end where it began", function()
  -- The bombarded hex is in no enemy zone, and will have room.
  local t = start({
    draw = [[
      .  .     Ua4   .
      .  river river river
      .  river C2    river
      .  river C3+C4 river
      .  .     river .
    ]],
    dice = { 1 },
  })
  t:give("end", "attack 0303 with Ua4")
  expect(t:at("C2"), "eliminated")
  expect(t:at("C3"), "0304")
  expect(t:at("C4"), "0304")
end)

test("W-27, BG-42: a unit that has retreated adds nothing, but shares the result", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  U4
      .  .  C2
      .  .  C1
      .  .  .
      .  .  Ua3
    ]],
    dice = { 1, 1 },
  })
  t:give("end", "attack 0303 with U4", "move C2 0304", "stay")
  expect(odds(t, "attack 0304 with Ua3"), "3 to 1: 3-1")
  t:give("attack 0304 with Ua3")
  expect(t:at("C2"), "eliminated")
  expect(t:at("C1"), "eliminated")
  expect(t:position().score, { union = 3, confederate = 0 })
end)

test("BG-42: a displaced unit may be attacked", function()
  local t = start({
    draw = [[
      .  .     .     .
      .  .     U4    .
      .  river C2    river
      .  .     C3+C4 .
      .  .     .     .
      .  .     .     .
      .  .     Ua8   .
    ]],
    dice = { 1 },
  })
  t:give("end", "attack 0303 with U4", "move C4 0305", "stay")
  expect(odds(t, "attack 0305 with Ua8"), "8 to 4: 2-1")
end)

test("BG-42: a unit that has retreated to an empty hex may not be attacked", function()
  local t = start({
    draw = [[
      .  .  .   .  .
      .  .  U4  .  .
      .  .  C2  .  .
      .  .  .   .  .
      .  .  .   .  .
      .  .  .   .  .
      .  .  Ua8 .  C1
    ]],
    dice = { 1 },
  })
  t:give("end", "attack 0303 with U4", "move C2 0304", "stay")
  expect(t:refusal("attack 0304 with Ua8"), "BG-22")
end)

test("BG-43: a displaced gun cannot fire in that phase", function()
  local t = start({
    draw = [[
      .  .     .       .
      .  .     C4      .
      .  river U2      river
      .  .     Ua3+Ua4 .
      .  .     .       .
      .  .     .       .
      .  .     C1      .
    ]],
    dice = { 3 },
  })
  t:give("end", "attack 0302 with U2", "move Ua3 0305", "stay")
  expect(t:refusal("attack 0307 with Ua3"), "BG-43")
  expect(odds(t, "attack 0307 with Ua4"), "4 to 1: 4-1")
  t:skip_to({ turn = 2, side = "union", kind = "attack" })
  expect(odds(t, "attack 0307 with Ua3"), "3 to 1: 3-1")
end)
