local function hill(draw, hex, die)
  return setup({ draw = draw, map = { places = { ["Signal Hill"] = { hex } } }, dice = { die } })
end

test("only the Confederates may move onto the hill", function()
  local t = hill(". U3 . . . . C2", "0301", 1)
  expect(t:refusal("move U3 0301"), "MC-3")
  t:give("end", "move C2 to 0301")
end)

test("a Union unit cannot retreat there", function()
  expect(hill(". U3 C3", "0101", 4):give("attack 0301 with U3"):at("U3"), "eliminated")
end)

test("nor advance there", function()
  local t = hill("U6 C1 . . C2", "0201", 1):give("attack 0201 with U6")
  expect_part(t:decision(), { side = "confederate", kind = "move" })
end)
