test("the bridge goes on a 2, and not on a 3", function()
  for die, stands in pairs({ [2] = false, [3] = true }) do
    local t = setup({ dice = { die } }):skip_to({ side = "confederate" })
    expect(t:cost("polk", "0504") == 1, stands, "a roll of " .. die)
  end
end)

test("an unguarded bridge stands", function()
  local t = setup({ units = { remove = { "polk" } }, dice = { 1 } })
  t:skip_to({ side = "confederate" })
  expect(t:ask([[g:hex("0504"):has("bridge", g:hex("0604"))]]), true)
end)
