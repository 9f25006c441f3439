-- The day and the map: AN-1 to AN-3.

test("AN-1 to AN-3: twelve hours, with the Union first and no recovery", function()
  local t =
    setup({ units = { { id = "U2", at = "1103" }, { id = "C4", at = "1104" } }, dice = { 3 } })
  expect_part(t:decision(), { turn = 1, side = "union", kind = "attack" })
  expect(t:ask("rules.turn_title(g, g.turn)"), "06:00")
  t:give("attack 1104 with U2", "move U2 1102")
  t:skip_to({ turn = 12, side = "confederate", kind = "move" })
  expect(t:ask("rules.turn_title(g, g.turn)"), "17:00")
  expect(t:unit("U2").ineffective, true)
  t:give("end")
  expect(t:decision(), nil)
end)

test("the map: the cheapest ways across it, with nobody in the way", function()
  local function cost(from, to)
    local t = setup({ units = { { id = "U1", at = from } }, params = { movement_points = 99 } })
    return t:cost("U1", to)
  end
  expect(cost("1501", "1513"), 12)
  expect(cost("2803", "1513"), 17)
  expect(cost("0822", "1513"), 15)
  expect(cost("2015", "1613"), 4)
  expect(cost("2407", "1508"), 10)
end)
