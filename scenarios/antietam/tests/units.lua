-- Fixed guns, resting units and arrivals: AN-7 to AN-9.

---The ids of the units whose field has this value.
local function units_with(t, field, value)
  local ids = {}
  for _, unit in ipairs(t:position().units) do
    if unit[field] == value then
      table.insert(ids, unit.id)
    end
  end
  return ids
end

test("AN-7: the six Union guns cannot move", function()
  local t = setup()
  local guns = units_with(t, "immobile", true)
  expect(#guns, 6)
  for _, gun in ipairs(guns) do
    expect(select(2, t:cost(gun, "1513")), "AN-7", gun)
  end
end)

test("AN-7: every Union gun starts with a target", function()
  local t = setup()
  local guns, enemies = units_with(t, "immobile", true), t:ask("rules.enemy_hexes(g, 'union')")
  expect(#guns, 6)
  for _, gun in ipairs(guns) do
    local has_target = false
    for _, hex in ipairs(enemies) do
      has_target = has_target or t:odds("attack " .. hex .. " with " .. gun) ~= nil
    end
    expect(has_target, true, gun)
  end
end)

test("W-42, AN-7: a Union gun that must retreat is lost", function()
  local t = setup({
    sides = { "confederate", "union" },
    units = {
      { id = "C4", at = "1104" },
      { id = "Ua4", kind = "artillery", at = "1103", immobile = true },
    },
    dice = { 1 },
  })
  expect_part(t:odds("attack 1103 with C4"), { summary = "4 to 4: 1-1", column = "1-1" })
  t:give("attack 1103 with C4")
  expect(t:at("Ua4"), "eliminated")
  expect(t:position().score, { union = 0, confederate = 24 }, "4 for the gun, and 20 for the town")
end)

test("AN-7: a Union gun never advances", function()
  local t = setup({
    units = {
      { id = "Ua6", kind = "artillery", at = "1103", immobile = true },
      { id = "C1", at = "1104" },
      { id = "C2", at = "1513" },
    },
    dice = { 1 },
  })
  t:give("attack 1104 with Ua6")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("AN-7: a Union gun never falls back", function()
  local t = setup({
    units = {
      { id = "Ua2", kind = "artillery", at = "1102", immobile = true },
      { id = "C4", at = "1104" },
    },
    dice = { 3 },
  })
  t:give("attack 1104 with Ua2")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })
end)

test("AN-7: a Union gun is never displaced", function()
  -- On the map's west edge, U2's only safe hex is 0103.
  local t = setup({
    units = {
      { id = "C4", at = "0201" },
      { id = "U2", at = "0102" },
      { id = "Ua1", kind = "artillery", at = "0103", immobile = true },
      { id = "U3", at = "0103" },
    },
    dice = { 3 },
  })
  t:give("end", "attack 0201 with U2")
  expect(t:decision().options, { "move U3 0104", "move U3 0203" })
end)

test("AN-8: ten Confederate units cannot move until turn 2", function()
  local t = setup()
  local frozen = units_with(t, "frozen_turn_1", true)
  expect(#frozen, 10)
  t:skip_to({ turn = 1, side = "confederate", kind = "move" })
  for _, unit in ipairs(frozen) do
    expect(select(2, t:cost(unit, "1513")), "AN-8", unit)
  end
  t:skip_to({ turn = 2, side = "confederate", kind = "move" })
  for _, unit in ipairs(frozen) do
    expect(#t:reach(unit) > 0, true, unit)
  end
end)

test("AN-8: a frozen unit still retreats", function()
  local t = setup({
    units = { { id = "U4", at = "1103" }, { id = "C4", at = "1104", frozen_turn_1 = true } },
    dice = { 1 },
  })
  t:give("attack 1104 with U4", "move C4 1105")
  expect(t:at("C4"), "1105")
end)

test("AN-8: a frozen unit still advances", function()
  local t = setup({
    units = { { id = "U1", at = "1103" }, { id = "C5", at = "1104", frozen_turn_1 = true } },
    dice = { 4 },
  })
  t:give("attack 1104 with U1", "move C5 1103")
  expect(t:at("C5"), "1103")
end)

test("AN-9: the VI Corps and A. P. Hill arrive on time", function()
  local t = setup()
  local function ready_at(hex)
    local count = 0
    for _, unit in ipairs(units_with(t, "status", "waiting")) do
      count = count + (t:cost(unit, hex) == 1 and 1 or 0)
    end
    return count
  end
  -- How many could enter on each turn. Nobody is brought on, so they add up.
  local sixth_corps = { 0, 0, 0, 3, 6, 6, 6 }
  local hill = { 0, 0, 0, 0, 0, 0, 6 }
  for turn = 1, 7 do
    t:skip_to({ turn = turn, side = "union", kind = "move" })
    expect(ready_at("2803"), sixth_corps[turn], "the VI Corps on turn " .. turn)
    expect(ready_at("0822"), hill[turn], "Hill on turn " .. turn)
  end
end)
