-- In a drawing, U4 is a Union unit of strength 4, and C2 a Confederate one. At 3-1, a roll of 1 is
-- De and a 6 is Ex. At 1-2, a 6 is Ae.

local KEY = {
  worn = { id = "worn", side = "confederate", kind = "infantry", strength = 2, strength_lost = 2 },
}

---A game at the Union's first battle, with the die set.
---@param draw string
---@param die integer
---@param params? table
---@return TestGame
local function battle(draw, die, params)
  local t = setup({ rules = "blue-and-gray", draw = draw, key = KEY, params = params })
  return t:skip_to("attack"):dice(die)
end

test("SL-1 to SL-3: De takes half, rounded down, which scores, and the rest retreats", function()
  local t = battle("U9 C3 .", 1):give("attack 0201 with U9")
  expect_part(t:unit("C3"), { strength = 2, strength_lost = 1 })
  expect(t:at("C3"), "0301")
  expect(t:score("union"), 1)
  expect(t:ask("rules.worth(g, 'C3')"), 2)
  expect(t:ask("rules.losses(g, 'confederate')"), 1)
  expect(t:ask("rules.losses(g)"), 1)
end)

test("SL-1: the first step's share is a param", function()
  local t = battle("U12 C4 .", 1, { step_percent = 25 }):give("attack 0201 with U12")
  expect(t:unit("C4").strength, 3)
end)

test("SL-1: a reduced unit, or one of strength 1, has only one step", function()
  expect(battle("U6 worn .", 1):give("attack 0201 with U6"):at("worn"), "eliminated")
  expect(battle("U3 C1 .", 1):give("attack 0201 with U3"):at("C1"), "eliminated")
end)

test("SL-2, SL-3: a trapped unit is lost, and scores its full strength just once", function()
  local t = battle("U12 C4", 1):give("attack 0201 with U12")
  expect(t:at("C4"), "eliminated")
  expect(t:score("union"), 4)
  expect(t:ask("rules.losses(g, 'confederate')"), 4)
end)

test("SL-3: Ae reduces the attacker, who retreats and loses effectiveness", function()
  local t = battle(". U4 C8", 6, { attack_effectiveness = true }):give("attack 0301 with U4")
  expect_part(t:unit("U4"), { strength = 2, ineffective = true })
  expect(t:at("U4"), "0101")
  expect(t:score("confederate"), 2)
end)

test("SL-4: the attacker picks steps until they match the defenders'", function()
  local t = battle("U10+U2 C4 .", 6):give("attack 0201 with U10,U2")
  expect(t:refusal("C4"), "SL-4")
  t:give("U2")
  expect(t:decision().kind, "step_loss")
  t:give("U2")
  expect({ t:at("U2"), t:unit("U10").strength }, { "eliminated", 10 })
  expect({ t:at("C4"), t:unit("C4").strength }, { "0301", 2 })
  expect({ (t:score("union")), (t:score("confederate")) }, { 2, 2 })
end)

test("SL-4: the computer gives up the step that is nearest to the debt", function()
  local t = battle("U8+U4 C4 .", 6):give("attack 0201 with U8,U4"):play_out("quick", "advance")
  expect({ t:unit("U8").strength, t:unit("U4").strength }, { 8, 2 })
end)

test("the shipped battles have no problem, and one plays to its end", function()
  expect(problems({ scenario = "antietam" }), {})
  expect(problems({ scenario = "mill-creek" }), {})
  setup({ scenario = "mill-creek" }):play_out():reload()
end)
