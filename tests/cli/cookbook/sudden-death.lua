test("the second hex of the town ends the game", function()
  local t = setup({
    units = { { id = "U3", at = "0705" }, { id = "U4", at = "1005" }, { id = "C1", at = "0101" } },
  })
  expect(t:give("move U3 0805"):result(), nil)
  expect_part(t:give("move U4 0905"):result(), { winner = "union", level = "Decisive" })
end)
