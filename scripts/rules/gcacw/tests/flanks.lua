-- Flanks. An attacker covers his own hex and the two beside it that touch the defender.

local action = require("helpers").action

local SURROUNDED = [[
  . U8  .
  . C10 .
  . U3  .
]]

-- It is 8 to 10 throughout, or to 15 with the abatis.
local RATIO = -1

local function modifier(position)
  return action("union", position):odds("attack 0202 with U8").modifier
end

test("GC-60, GC-61 (case 19): six covered hexes give +4", function()
  expect(modifier({ draw = SURROUNDED }), RATIO + 4)
end)

test("GC-62 (case 19): a friend beside the defender takes 1 off", function()
  local supported = [[
    . U8  .
    . C10 .
    . U3  C1
  ]]
  expect(modifier({ draw = supported }), RATIO + 3)
end)

test("GC-61 (case 19): a unit below a quarter of the entrenched defence covers nothing", function()
  expect(modifier({ draw = SURROUNDED, key = { C10 = { entrenchment = "abatis" } } }), RATIO)
end)

test("GC-63 (case 19): refused flanks give +2 in place of +4", function()
  expect(modifier({ draw = SURROUNDED, key = { C10 = { flanks_refused = true } } }), RATIO + 2)
end)
