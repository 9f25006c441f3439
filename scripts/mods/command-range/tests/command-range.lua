-- In a drawing, U4 is a Union unit of strength 4, and C2 a Confederate one.

local KEY = {
  named = { id = "named", side = "union", kind = "infantry", strength = 1, leader = true },
  other = { id = "other", side = "union", kind = "infantry", strength = 9, formation = "II Corps" },
}

---@param draw string
---@param params? table
---@return TestGame
local function game(draw, params)
  return setup({ rules = "blue-and-gray", draw = draw, key = KEY, params = params })
end

---@param t TestGame
---@return string[]
local function leaders(t)
  return t:ask("g:units({ side = 'union', leader = true })")
end

test("CR-1: the strongest unit of each formation leads it, unless one is named", function()
  expect(leaders(game("U2 U4 other . C2")), { "U4", "other" })
  expect(leaders(game("U4 named . C2")), { "named" })
end)

test("CR-1: at Antietam, Phelps is the strongest of Doubleday's brigades", function()
  local t = setup({ scenario = "antietam" })
  expect(t:ask("g:units({ formation = 'I Corps / Doubleday', leader = true })"), { "u-phelps" })
end)

test("CR-1: a lost leader is replaced in the next movement phase", function()
  local t = game("U1 . U2 C9 . ."):skip_to("attack"):dice(6):give("attack 0401 with U2")
  expect(t:at("U2"), "eliminated")
  expect(leaders(t:skip_to({ turn = 2 })), { "U1" })
end)

test("CR-2: a leader commands his own formation for 3 hexes, or as the param says", function()
  local draw = "U4 . . U2 U1 other . C2"
  expect(game(draw):ask("g:units({ out_of_command = true })"), { "U1" })
  expect(game(draw, { command_range = 4 }):ask("g:units({ out_of_command = true })"), {})
end)

test("CR-2, CR-3: out of command, a unit keeps out of enemy zones for the whole phase", function()
  local t = game("U4 . . . U2 . . C2")
  expect(t:cost("U2", "0601"), 1)
  expect(t:refusal("move U2 0601 0701"), "CR-3")
  t:give("move U4 to 0401")
  expect(t:refusal("move U2 0601 0701"), "CR-3")
  expect(t:skip_to({ turn = 2 }):cost("U2", "0701"), 2)
end)

test("CR-3: a unit that is already in contact fights as usual", function()
  expect(game("U6 . . . U4 C2"):odds("attack 0601 with U4").column, "2-1")
end)

test("the overlay shows a leader's range, and who is outside it", function()
  local t = game("U4 . U2 . C2", { command_range = 1 })
  local layers = t:ask("rules.command_overlay(g, g:hex('0301'), g:unit('U2'))")
  expect(layers[1].regions, { { "0101", "0201" } })
  expect(layers[2].hexes, { "0301" })
end)

test("the shipped battles have no problem, and one plays to its end", function()
  expect(problems({ scenario = "antietam" }), {})
  expect(problems({ scenario = "mill-creek" }), {})
  setup({ scenario = "mill-creek" }):play_out():reload()
end)
