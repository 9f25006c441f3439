-- Zones of control: BG-14 to BG-19. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds = helpers.start, helpers.odds

test("BG-15: a zone covers a forest, but not a ferry", function()
  local function start_with(terrain)
    return start({
      draw = [[
        .  .  .  .
        .  .  U4 .
        .  .  .  C1
      ]],
      map = { terrain = { [terrain] = "0303" } },
    })
  end
  expect(start_with("forest"):refusal("move U4 0303 0203"), "BG-17")
  expect(start_with("ferry"):give("move U4 0303 0203"):at("U4"), "0203")
end)

test("W-7, BG-16: a friend does not cancel an enemy zone", function()
  local t = start({
    draw = [[
      .  .  .  .
      .  .  U4 .
      .  .  .  .
      .  .  U2 C3
    ]],
  })
  expect(t:refusal("move U4 0303 0304 0204"), "BG-17")
  t:give("move U4 0303 0304")
  expect(t:at("U4"), "0304")
end)

test("BG-17: a full hex in an enemy zone cannot be entered", function()
  local t = start({
    draw = [[
      .  .  .     .
      .  .  .     .
      .  .  U4    .
      .  .  U2+U3 C3
    ]],
  })
  expect(t:refusal("move U4 0304"), "BG-13")
  expect(t:refusal("move U4 0304 0204"), "BG-17")
end)

test("W-8, BG-18: a unit in an enemy zone cannot move", function()
  -- U1 keeps the movement phase open: one in which nobody can move is skipped.
  local t = start({
    draw = [[
      U1 .  .  .
      .  .  .  .
      .  .  .  .
      .  .  U4 C3
    ]],
  })
  expect(t:refusal("move U4 0204"), "BG-18")
  expect(t:refusal("move U4 0305"), "BG-18")
  expect(t:reach("U4"), nil)
end)

local NEIGHBOURS = [[
  .  .  .
  .  .  .
  .  .  U4
  .  .  C3
]]

test("W-9a, BG-19: a plain creek breaks contact", function()
  local t = start({ draw = NEIGHBOURS, map = { hexsides = { creek = "0303/0304" } } })
  expect(t:cost("U4", "0302"), 1)
  expect(odds(t, "attack 0304 with U4"), "BG-19")
  t:give("end")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("W-9b, BG-19: a bridge or ford keeps contact", function()
  for _, crossing in ipairs({ "bridge", "ford" }) do
    local hexsides = { creek = "0303/0304", [crossing] = "0303/0304" }
    local t = start({ draw = NEIGHBOURS, map = { hexsides = hexsides } })
    expect(select(2, t:cost("U4", "0302")), "BG-18", crossing)
    expect_part(t:decision(), { turn = 1, side = "union", kind = "attack" }, crossing)
    expect(t:refusal("end"), "BG-26", crossing)
  end
end)
