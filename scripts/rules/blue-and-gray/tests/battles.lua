-- Who must fight: BG-20 to BG-27. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds, battles = helpers.start, helpers.odds, helpers.battles

test("W-16, BG-20: every enemy in contact must be attacked", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C2b
      .  .  U6
      .  .  C2
    ]],
  })
  expect(t:refusal("attack 0304 with U6"), "BG-27")
  expect(t:refusal("attack 0302 with U6"), "BG-27")
  expect(t:refusal("end"), "BG-26")
  expect(battles(t), { "attack 0302,0304 with U6" })
  expect(odds(t, "attack 0302,0304 with U6"), "6 to 4: 1-1")
end)

test("BG-21: a battle needs a side's own units, in contact with an enemy", function()
  local t = start({
    draw = [[
      U1 .  .
      .  .  .
      .  .  U4
      .  .  C2
    ]],
    units = { { id = "U2", arrives = { turn = 3, at = "0101" } } },
  })
  t:give("end")
  expect(t:refusal("attack 0302 with U4"), "BG-21", "an empty hex")
  expect(t:refusal("attack 0304 with U4,U1"), "BG-21", "a unit far away")
  expect(t:refusal("attack 0304 with U4,U2"), "BG-21", "a unit off the map")
  expect(odds(t, "attack 0304 with U4,C2"), "BG-21", "an enemy unit")
  expect(battles(t), { "attack 0304 with U4" })
end)

test("BG-22: nobody attacks or is attacked twice in a phase", function()
  local t = start({
    draw = [[
      .  .  Ua1 .  .
      .  .  .   .  .
      .  .  C9  .  C8
      .  .  .   .  .
      .  .  Ua2 .  .
    ]],
    dice = { 6 },
  })
  t:give("end", "attack 0303 with Ua1")
  expect(t:refusal("attack 0503 with Ua1"), "BG-22")
  expect(t:refusal("attack 0303 with Ua2"), "BG-22")
  t:skip_to({ turn = 2, side = "union", kind = "attack" })
  expect(odds(t, "attack 0303 with Ua1"), "1 to 9: 1-5")
end)

test("W-19, BG-23: stacks attack and defend whole", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C2
      .  .  U3+U4
      .  .  C1+C2b
    ]],
  })
  expect(t:refusal("attack 0302 with U3"), "BG-23")
  expect(t:refusal("attack 0304 with U4"), "BG-23")
  expect(battles(t), { "attack 0302,0304 with U3,U4" })
  expect(odds(t, "attack 0302,0304 with U3,U4"), "7 to 5: 1-1")
end)

-- U4b touches both enemies, and U4 only C2.
local TWO_PAIRS = [[
  .  .  .  .  .   .
  .  .  .  .  .   .
  .  .  U4 C2 U4b C3
]]

test("W-17, BG-27: no battle may leave a unit with nobody to fight", function()
  local t = start({ draw = TWO_PAIRS })
  expect(battles(t), { "attack 0403 with U4", "attack 0603 with U4b" })
  expect(odds(t, "attack 0403 with U4"), "4 to 2: 2-1")
  expect(odds(t, "attack 0603 with U4b"), "4 to 3: 1-1")
  expect(t:refusal("attack 0403,0603 with U4,U4b"), "BG-21")

  local rule, reason = t:refusal("attack 0403 with U4,U4b")
  expect(rule, "BG-27")
  expect_part(reason, "in 0603")

  rule, reason = t:refusal("attack 0403,0603 with U4b")
  expect(rule, "BG-27")
  expect_part(reason, "in 0303")
end)

test("W-17, BG-25: either of two battles may come first", function()
  -- On a 6, each attack is repulsed.
  local t = start({ draw = TWO_PAIRS, dice = { 6 } })
  t:give("attack 0403 with U4", "move U4 0202", "stay")
  expect(battles(t), { "attack 0603 with U4b" })

  t = start({ draw = TWO_PAIRS, dice = { 6 } })
  t:give("attack 0603 with U4b", "stay")
  expect(battles(t), { "attack 0403 with U4" })
end)

test("W-18, BG-24: a bombardment is a diversion once it is made", function()
  local t = start({
    draw = [[
      .  .  .  .  .   .
      .  .  .  .  .   .
      .  .  U4 C2 U4b C3
      .  .  .  .  .   .
      .  .  .  .  .   Ua1
    ]],
    dice = { 6 },
  })
  t:give("end")
  expect(t:refusal("attack 0403 with U4,U4b"), "BG-27")
  expect(odds(t, "attack 0603 with Ua1"), "1 to 3: 1-3")
  t:give("attack 0603 with Ua1")
  expect(t:at("Ua1"), "0605")
  expect(t:at("C3"), "0603")
  expect(battles(t), { "attack 0403 with U4,U4b" })
  expect(odds(t, "attack 0403 with U4,U4b"), "8 to 2: 4-1")
  expect(t:refusal("end"), "BG-26")
end)

test("W-20, BG-27: a bombardment may not strand a friend", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U2
      .  .  C4
      .  .  .
      .  .  Ua4
    ]],
  })
  t:give("end")
  expect(t:refusal("attack 0304 with Ua4"), "BG-27")
  expect(battles(t), { "attack 0304 with U2", "attack 0304 with U2,Ua4" })
  expect(odds(t, "attack 0304 with U2"), "2 to 4: 1-2")
  expect(odds(t, "attack 0304 with U2,Ua4"), "6 to 4: 1-1")
end)
