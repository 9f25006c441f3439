test("a gun bombards twice", function()
  local t = setup({ draw = "U1 . C5", key = { U1 = { kind = "artillery" } }, dice = { 6, 6 } })
  for turn = 1, 2 do
    expect(t:unit("U1").rounds, 3 - turn)
    t:give("end", "attack 0301 with U1"):skip_to({ turn = turn + 1 })
  end
  expect(t:ask([[rules.check_shot(g, g:unit("U1"), g:hex("0301")).rule]]), "MC-2")
  expect(t:give("end"):decision().side, "confederate")
end)
