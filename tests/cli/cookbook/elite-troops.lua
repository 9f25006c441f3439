test("elite units shift an attack one column, however many they are", function()
  local elite = { elite = true }
  for column, key in pairs({ ["3-1"] = {}, ["4-1"] = { U4 = elite, U2 = elite } }) do
    expect(setup({ draw = "U4 C2 U2", key = key }):odds("attack 0201 with U4,U2").column, column)
  end
end)
