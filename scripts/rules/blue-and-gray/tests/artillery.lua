-- Artillery: BG-47 to BG-56. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds, battles = helpers.start, helpers.odds, helpers.battles

local CLEAR_SHOT = "4 to 2: 2-1"

---The odds of a gun's shot from one hex at another, over some terrain, or the rule against it.
local function shot(from, target, terrain)
  local t = start({
    units = { { id = "Ua4", kind = "artillery", at = from }, { id = "C2", at = target } },
    map = { terrain = terrain },
  })
  return odds(t, "attack " .. target .. " with Ua4")
end

test("W-31, BG-47: a gun reaches two or three hexes", function()
  expect(shot("0301", "0303"), CLEAR_SHOT)
  expect(shot("0301", "0304"), CLEAR_SHOT)
  expect(shot("0301", "0305"), "BG-47")
end)

test("BG-47: a gun may move and then fire", function()
  local t = start({
    units = { { id = "Ua6", kind = "artillery", at = "0301" }, { id = "C1", at = "0307" } },
    dice = { 1 },
  })
  t:give("move Ua6 0302 0303 0304", "attack 0307 with Ua6")
  expect(t:at("C1"), "eliminated")
end)

local GUN_BESIDE_AN_ENEMY = [[
  .  .  C1
  .  .  .
  .  .  Ua4
  .  .  C2
]]

test("W-34a, BG-48: a gun in contact must attack, and cannot bombard", function()
  local t = start({ draw = GUN_BESIDE_AN_ENEMY })
  expect(battles(t), { "attack 0304 with Ua4" })
  expect(odds(t, "attack 0304 with Ua4"), "4 to 2: 2-1")
  expect(t:refusal("attack 0301 with Ua4"), "BG-48")
  expect(t:refusal("end"), "BG-26")
end)

test("W-34b, BG-51: a gun behind a creek may bombard either enemy, or neither", function()
  local t = start({ draw = GUN_BESIDE_AN_ENEMY, map = { hexsides = { creek = "0303/0304" } } })
  t:give("end")
  expect(battles(t), { "attack 0301 with Ua4", "attack 0304 with Ua4" })
  expect(odds(t, "attack 0304 with Ua4"), "4 to 2: 2-1")
  expect(odds(t, "attack 0301 with Ua4"), "4 to 1: 4-1")
  t:give("end")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("BG-48: a gun in contact suffers the result", function()
  local t = start({ draw = "Ua1 C5", dice = { 4 } })
  t:give("attack 0201 with Ua1")
  expect(t:at("Ua1"), "eliminated")
end)

test("BG-48: a gun in contact must touch every hex attacked, as infantry must", function()
  local t = start({ draw = "Ua4 C2 U4 C3" })
  expect(odds(t, "attack 0201,0401 with Ua4,U4"), "BG-21")
end)

test("BG-49: guns alone fire at one hex, and a stack fires once", function()
  local t = start({
    draw = [[
      .  .  Ua1+Ua2
      .  .  .
      .  .  C9
      .  .  C8
      .  .  .
      .  .  Ua3
    ]],
    dice = { 6 },
  })
  t:give("end")
  expect(t:refusal("attack 0303,0304 with Ua1,Ua3"), "BG-49")
  expect(odds(t, "attack 0303 with Ua1,Ua2,Ua3"), "6 to 9: 1-2")
  t:give("attack 0303 with Ua1")
  expect(t:refusal("attack 0304 with Ua2"), "BG-49")
  expect(battles(t), { "attack 0304 with Ua3" })
end)

test("W-36, BG-50: a supporting gun needs a shot at only one of the hexes", function()
  local function odds_with_gun_in(hex)
    local t = start({
      draw = [[
        .  .  .
        .  .  C2
        .  .  U4
        .  .  C2b
      ]],
      units = { { id = "Ua4", kind = "artillery", at = hex } },
    })
    return odds(t, "attack 0302,0304 with U4,Ua4")
  end
  expect(odds_with_gun_in("0307"), "8 to 4: 2-1")
  expect(odds_with_gun_in("0308"), "BG-47")
end)

test("BG-50: a gun with no shot is told what hides the nearest hex", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C2
      .  .  U4
      .  .  C1
      .  .  forest
      .  .  Ua4
    ]],
  })
  local rule, reason = t:give("end"):refusal("attack 0302,0304 with U4,Ua4")
  expect(rule, "BG-55")
  expect_part(reason, "forest in 0305")
end)

test("W-35, BG-52: an exchange by bombardment costs nothing", function()
  local t = start({
    draw = [[
      .  .  Ua4
      .  .  .
      .  .  C1
    ]],
    dice = { 5 },
  })
  expect(odds(t, "attack 0303 with Ua4"), "4 to 1: 4-1")
  t:give("end", "attack 0303 with Ua4")
  expect(t:at("C1"), "eliminated")
  expect(t:at("Ua4"), "0301")
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
end)

test("BG-53: a gun may fall back after a repulse, and stays effective", function()
  local function repulse()
    local t = start({
      draw = [[
        .  river U1+U2 .
        .  river Ua2   .
        .  .     .     .
        .  .     C4    .
      ]],
      params = { attack_effectiveness = true },
      dice = { 3 },
    })
    return t:give("end", "attack 0304 with Ua2")
  end
  -- 0301 is full, and 0303 is in an enemy zone.
  expect(repulse():decision().options, { "move Ua2 0401", "move Ua2 0402", "stay" })
  expect(repulse():give("stay"):at("Ua2"), "0302")
  local t = repulse():give("move Ua2 0402")
  expect_part(t:unit("Ua2"), { at = "0402", ineffective = false })
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("BG-54: a gun defends only its own hex", function()
  local t = start({ draw = "U6 Ca3 . Ca9" })
  expect(odds(t, "attack 0201 with U6"), "6 to 3: 2-1")
end)

test("W-31, BG-55: forest and town block sight, and rough and river do not", function()
  for terrain, wanted in pairs({
    forest = "BG-55",
    town = "BG-55",
    ["rough-forest"] = "BG-55",
    rough = CLEAR_SHOT,
    river = CLEAR_SHOT,
  }) do
    expect(shot("0301", "0303", { [terrain] = "0302" }), wanted, terrain)
    expect(shot("0301", "0304", { [terrain] = "0302" }), wanted, terrain)
  end
end)

test("W-31, BG-55: the hexes of the gun and its target block nothing", function()
  expect(shot("0301", "0303", { forest = { "0301", "0303" } }), CLEAR_SHOT)
  expect(shot("0301", "0304", { forest = { "0301", "0303" } }), "BG-55")
end)

test("W-31, BG-55: a unit blocks nothing", function()
  local far = start({
    draw = [[
      .  .  Ua4
      .  .  U1
      .  .  .
      .  .  C2
    ]],
  })
  expect(odds(far, "attack 0304 with Ua4"), CLEAR_SHOT)

  -- Here the friend touches the target, so the gun must fire in its support,
  local near = [[
    .  .  Ua4
    .  .  U1
    .  .  C2
  ]]
  expect(odds(start({ draw = near }), "attack 0303 with Ua4"), "BG-27")
  expect(odds(start({ draw = near }), "attack 0303 with Ua4,U1"), "5 to 2: 2-1")

  -- unless a creek parts them.
  local parted = start({ draw = near, map = { hexsides = { creek = "0302/0303" } } })
  expect(odds(parted, "attack 0303 with Ua4"), CLEAR_SHOT)
end)

test("W-32, BG-56: a line along a hexside is blocked only by both hexes", function()
  expect(shot("0303", "0503", { forest = "0402" }), CLEAR_SHOT)
  expect(shot("0303", "0503", { forest = "0403" }), CLEAR_SHOT)
  expect(shot("0303", "0503", { forest = "0402", town = "0403" }), "BG-56")
end)

test("W-33, BG-56: two hexes lie between at a range of three", function()
  expect(shot("0303", "0505", { forest = "0403" }), "BG-55")
  expect(shot("0303", "0505", { forest = "0404" }), "BG-55")
  expect(shot("0303", "0505", { forest = { "0304", "0504" } }), CLEAR_SHOT)
end)

test("BG-56: a hex off the map does not block", function()
  expect(odds(start({ draw = "Ua4 forest C2" }), "attack 0301 with Ua4"), CLEAR_SHOT)
end)
