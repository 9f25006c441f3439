-- The attack on Norfolk, and what becomes of the Virginia.

local peninsula = require("peninsula")

---On turn 35, 20 manpower attack 8 with this die.
local function attack(die)
  local t = peninsula.phase("norfolk", 35, {
    units = {
      { id = "U20", box = "fort-monroe" },
      { id = "C8", box = "norfolk" },
      { id = "Huger", side = "confederate", kind = "corps-leader", box = "norfolk" },
      { id = "Virginia", side = "confederate", kind = "ironclad", box = "norfolk" },
    },
    params = { phases = "virginia norfolk" },
  })
  return t:dice(die):give("attack")
end

test("OR-65 (case 25): at 2 to 1 Norfolk holds on a 4, and falls on a 5", function()
  expect(attack(4):position().owners.norfolk == "union", false)
  expect(attack(5):position().owners.norfolk, "union")
end)

test("OR-63, OR-66 (case 25): its troops leave, and the Virginia rolls a week later", function()
  local t = attack(5)
  for _, id in ipairs({ "C8", "Huger" }) do
    local bound = peninsula.bound(t, id)
    expect({ bound.to[1], bound.to[#bound.to], bound.turn }, { "S2524", "S4924", 39 }, id)
  end
  expect(t:at("Virginia"), "norfolk")
  t:skip_to("arrival"):give("S3024")
  expect({ t:at("C8"), t:at("Huger") }, { "S3024", "S3024" })

  local function rolls_to_scuttle()
    return select(2, t:log():gsub("scuttling", ""))
  end
  t:skip_to({ turn = 42 })
  expect(rolls_to_scuttle(), 0)
  t:skip_to({ turn = 42, kind = "before" })
  expect(rolls_to_scuttle(), 1)
end)
