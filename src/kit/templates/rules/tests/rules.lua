-- `sandtable test` runs every file in this folder. In a drawing, B4 is a blue unit with a power of
-- 4, and R3 a red one. The top left hex is 0101, and the one to its right 0201.

test("2.1: woods cost 2, so a unit cannot cross two hexes of them", function()
  local t = setup({ draw = "B4 woods woods R3" })
  expect(t:cost("B4", "0201"), 2)
  expect(t:refusal("move B4 0201 0301"), "2.1")
end)

test("a held unit cannot move", function()
  local t = setup({ draw = "B4 . R3", key = { B4 = { held = true } } })
  expect(t:refusal("move B4 0201"), "held")
end)

test("a unit leaves by its side's exit, and scores for its power", function()
  local t = setup({ draw = "B4 B2 . R3", exits = { { side = "blue", at = "0101", points = 2 } } })
  t:give("move B4 exit", "move B2 0101 exit")
  expect(t:at("B4"), "exited")
  expect(t:score("blue"), 12)
end)

test("2.3: a reinforcement takes the first of its hexes that is empty", function()
  local late = { id = "B2", arrives = { turn = 1, at = { "0101", "0201" } } }
  expect(setup({ draw = "B4 . R3", units = { late } }):at("B2"), "0201")
end)

test("2.3: a unit sets up in an empty hex of its zone", function()
  local t = setup({
    draw = "B4 . R3",
    map = { places = { Camp = { "0101", "0201" } } },
    units = { { id = "B2", deploys = "Camp" } },
  })
  expect(t:refusal("move B2 0101"), "set-up")
  expect(t:give("move B2 0201"):at("B2"), "0201")
end)

test("2.3: two units that start in one hex get a warning", function()
  expect_part(problems({ draw = "B4+B2 . R3" })[1], "same hex")
end)

test("3.3: cover makes up for a lead in power", function()
  expect(setup({ draw = "B4 R3" }):odds("attack 0201 with B4").outcomes.hit, 4 / 6)
  expect(setup({ draw = "B4 R3+woods" }):odds("attack 0201 with B4").outcomes.hit, 3 / 6)
end)

test("3.4: a second hit destroys a unit", function()
  local t = setup({ draw = "B4 R3 B2", dice = { 3, 5 } })
  t:give("end", "attack 0201 with B4")
  expect(t:unit("R3").shaken, true)
  t:give("attack 0201 with B2")
  expect(t:at("R3"), "eliminated")
  expect(t:score("blue"), 3)
end)
