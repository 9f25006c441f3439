-- `sandtable test` runs every file in this folder. In a drawing, B4 is a blue unit with a power of
-- 4, and R3 a red one. The top left hex is 0101, and the one to its right 0201.

test("2.1: woods cost 2, so a unit cannot cross two hexes of them", function()
  local t = setup({ draw = "B4 woods woods R3" })
  expect(t:cost("B4", "0201"), 2)
  expect(t:refusal("move B4 0201 0301"), "2.1")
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
