-- `sandtable test` runs every file in this folder. Each test starts from the scenario, or from a
-- position that it draws.

test("the game starts in fog", function()
  expect(setup():ask("g.vars.fog"), true)
end)

test("the fog lifts on a roll of 4, and not of 3", function()
  for die, fog in pairs({ [3] = true, [4] = false }) do
    local t = setup({ start = { turn = 2 }, dice = { die } })
    expect(t:ask("g.vars.fog == true"), fog, "a roll of " .. die)
  end
end)
