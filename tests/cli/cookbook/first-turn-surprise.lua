test("the Confederates first move on turn 2", function()
  local t = setup()
  expect(select(2, t:reach("reed")), "MC-1")
  expect(t:skip_to({ side = "confederate", kind = "move" }):decision().turn, 2)
end)

test("a town doubles them only from turn 2", function()
  for turn, column in ipairs({ "3-1", "1-1" }) do
    local t = setup({ draw = "U6 C2+town", start = { turn = turn } })
    expect(t:odds("attack 0201 with U6").column, column, "turn " .. turn)
  end
end)
