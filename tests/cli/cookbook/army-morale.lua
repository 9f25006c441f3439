test("an army attacks a column lower once it has lost 8", function()
  for lost, column in pairs({ U7 = "3-1", U8 = "2-1" }) do
    local t = setup({
      draw = "U6 C2 . . " .. lost,
      lua = ([[rules:on("game_start", function(g) g:eliminate("%s") end)]]):format(lost),
    })
    expect(t:odds("attack 0201 with U6").column, column, lost)
    expect(t:odds("attack 0101 with C2").column, "1-3", lost)
  end
end)
