-- The Union's move limit: AN-4 to AN-6. `sandtable test antietam` runs every file in this folder.
--
-- `setup()` is the scenario itself, and `units` takes the place of its armies. An id such as U4
-- stands for Union infantry of strength 4, and C3 for Confederate infantry of strength 3.

---These units, after sixteen more for the Union, R1 to R16, two to a hex along the north edge.
local function with_reserve(units)
  for number = 1, 16 do
    local hex = ("%d01"):format(10 + math.ceil(number / 2))
    table.insert(units, number, { id = "R" .. number, side = "union", at = hex })
  end
  return units
end

---Moves so many of the reserve, each one hex south.
local function march(t, count)
  for number = 1, count do
    local id = "R" .. number
    t:give(("move %s %d"):format(id, tonumber(t:at(id)) + 1))
  end
end

---The lines that the players are shown about the state of play.
local function status(t)
  return t:ask("rules.status(g)")
end

test("W-41, AN-4: the Union has 15 moves on turn 1, and then 10", function()
  local t = setup({ units = with_reserve({ { id = "C1", at = "1513" } }) })
  expect(status(t), { "Union moves left: 15" })
  march(t, 15)
  expect(select(2, t:cost("R16", "1802")), "AN-4")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "move" })

  t:skip_to({ turn = 2, side = "union", kind = "move" })
  march(t, 10)
  expect(select(2, t:cost("R11", "1603")), "AN-4")
  expect_part(t:decision(), { turn = 2, side = "confederate", kind = "move" })
end)

test("AN-4: the count of moves is shown only while the Union moves", function()
  local t = setup({
    units = {
      { id = "Ua1", kind = "artillery", at = "1101" },
      { id = "Ca1", kind = "artillery", at = "1104" },
    },
  })
  expect(status(t), { "Union moves left: 15" })
  t:skip_to({ turn = 1, side = "union", kind = "attack" })
  expect(status(t), {})
  t:skip_to({ turn = 1, side = "confederate", kind = "move" })
  expect(status(t), {})
  t:skip_to({ turn = 1, side = "confederate", kind = "attack" })
  expect(status(t), {})
  t:skip_to({ turn = 2, side = "union", kind = "move" })
  expect(status(t), { "Union moves left: 10" })
end)

test("AN-5: an entry counts as a move, and unused moves are not saved", function()
  local t = setup({
    units = { { id = "U1", arrives = { turn = 2, at = "2803" } }, { id = "U2", at = "1101" } },
  })
  t:skip_to({ turn = 2, side = "union", kind = "move" }):give("move U1 2803")
  expect(status(t), { "Union moves left: 9" })
end)

test("W-41, AN-6: a Confederate across the creek lifts the limit for good", function()
  local t = setup({
    units = with_reserve({
      { id = "C3", at = "1915" },
      { id = "U1", at = "2116" },
      { id = "U30", at = "2117" },
    }),
    dice = { 4, 1 },
  })
  t:skip_to({ turn = 2, side = "union", kind = "move" }):give("move U1 2015")
  expect(status(t), { "Union moves left: 9" })

  -- U1's attack over the bridge fails, and C3 advances to the east bank.
  t:give("end", "attack 1915 with U1", "move C3 2015")
  t:skip_to({ turn = 3, side = "union", kind = "move" }):give("move U30 2116")
  march(t, 16)

  t:give("attack 2015 with U30")
  expect(t:at("C3"), "eliminated")
  t:skip_to({ turn = 4, side = "union", kind = "move" })
  expect(status(t), { "Union moves: no limit" })
  march(t, 16)
end)

test("AN-6: crossing and coming back lifts the limit, but frees no gun", function()
  local t = setup({
    units = {
      { id = "C3", at = "1915" },
      { id = "Ua1", kind = "artillery", at = "1101", immobile = true },
      { id = "U1", at = "2801" },
    },
  })
  t:give("end", "move C3 2015 1915")
  t:skip_to({ turn = 2, side = "union", kind = "move" })
  expect(status(t), { "Union moves: no limit" })
  expect(select(2, t:cost("Ua1", "1102")), "AN-7")
end)

test("AN-6: an attack across the creek does not lift the limit", function()
  local t = setup({
    sides = { "confederate", "union" },
    units = { { id = "C9", at = "1915" }, { id = "U1", at = "2015" }, { id = "U2", at = "2801" } },
    dice = { 1 },
  })
  t:give("attack 2015 with C9", "stay")
  expect(status(t), { "Union moves left: 15" })
end)
