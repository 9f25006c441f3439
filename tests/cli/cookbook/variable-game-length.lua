test("a 2 ends the game after turn 3", function()
  local t = setup({ dice = { 2 } }):skip_to("end of game")
  expect(t:position().turn, 3)
  expect(t:result().winner, "confederate")
end)

test("a 3 does not", function()
  expect(setup({ dice = { 3, 3 } }):skip_to("end of game"):position().turn, 5)
end)
