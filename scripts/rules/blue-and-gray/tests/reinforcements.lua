-- Entering and leaving the map: BG-62 to BG-65. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, battles = helpers.start, helpers.battles

local DUE_NOW = { turn = 1, at = "0301" }
local EXITS = { { side = "union", at = "0308", points = 2 } }

test("BG-62: a unit enters on its turn or later, and may fight at once", function()
  local t = start({
    draw = [[
      U1 .  .
      .  .  .
      .  .  .
      .  .  C1
    ]],
    units = { { id = "U4", arrives = { turn = 2, at = "0301" } } },
  })
  expect(t:refusal("move U4 0301"), "BG-62")
  t:skip_to({ turn = 3, side = "union", kind = "move" })
  expect(t:at("U4"), "waiting")
  t:give("move U4 0301 0302 0303", "end")
  expect(battles(t), { "attack 0304 with U4" })
end)

test("W-40, BG-63: reinforcements enter in column, each with a point less to spend", function()
  local units = { { id = "U9", at = "0808" } }
  for place = 1, 7 do
    table.insert(units, { id = "U" .. place, arrives = DUE_NOW })
  end
  local t = start({ units = units })
  local path = { "0301", "0302", "0303", "0304", "0305", "0306", "0307" }
  for place, points_left in ipairs({ 5, 4, 3, 2, 1, 0 }) do
    local move = "move U" .. place .. " " .. table.concat(path, " ", 1, 1 + points_left)
    expect(t:refusal(move .. " " .. path[2 + points_left]), "BG-7", "one hex more than " .. move)
    t:give(move)
  end
  expect(t:refusal("move U7 0301"), "BG-63")
  t:skip_to({ turn = 2, side = "union", kind = "move" })
  expect(t:cost("U7", "0301"), 1)
  t:give("move U7 0301")
  expect(t:at("U7"), "0301")
end)

test("BG-63: each entry hex has its own column, whatever its terrain", function()
  local t = start({
    map = { terrain = { forest = "0801" } },
    units = {
      { id = "U1", arrives = DUE_NOW },
      { id = "U2", arrives = { turn = 1, at = { "0301", "0801" } } },
    },
  })
  t:give("move U1 0301")
  expect(t:cost("U2", "0301"), 2)
  expect(t:cost("U2", "0801"), 1)
end)

test("BG-64: an enemy zone stops a unit in its entry hex", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C1
    ]],
    units = { { id = "U4", arrives = DUE_NOW } },
  })
  expect(t:reach("U4"), { "0301" })
  expect(t:refusal("move U4 0301 0201"), "BG-17")
end)

test("BG-64: an enemy in the entry hex blocks it", function()
  local t = start({ draw = "U1 . C1", units = { { id = "U4", arrives = DUE_NOW } } })
  expect(t:refusal("move U4 0301"), "BG-64")
  expect_part(t:log(), "U4 must wait: the way in at 0301 is blocked.")
end)

test("BG-64: friends in the entry hex only keep a unit from stopping there", function()
  local t = start({ draw = ". . U1+U2", units = { { id = "U4", arrives = DUE_NOW } } })
  expect(t:refusal("move U4 0301"), "BG-13")
  t:give("move U4 0301 0302")
  expect(t:at("U4"), "0302")
end)

test("BG-65: leaving the map costs a point, is no loss, and is for good", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  U3
      .  .  U4
      .  .  .
      .  .  .
      .  .  .
      .  .  .
      .  .  U2
    ]],
    exits = EXITS,
  })
  expect(t:refusal("move U3 0303 0304 0305 0306 0307 0308 exit"), "BG-7")
  t:give("move U4 0304 0305 0306 0307 0308 exit", "move U2 exit")
  expect(t:at("U4"), "exited")
  expect(t:at("U2"), "exited")
  expect(t:position().score, { union = 12, confederate = 0 })
  t:skip_to({ turn = 2, side = "union", kind = "move" })
  expect(select(2, t:cost("U4", "0308")), "BG-65")
end)

test("BG-65: there is no leaving from an enemy zone", function()
  local exits = { { side = "union", at = "0201", points = 2 } }
  local t = start({ draw = "U4 . C1", exits = exits })
  expect(t:refusal("move U4 0201 exit"), "BG-17")
  t = start({ draw = ". U4 C1 . U1", exits = exits })
  expect(t:refusal("move U4 exit"), "BG-18")
end)

test("BG-65: a unit leaves only by an exit of its own side", function()
  local t =
    start({ units = { { id = "U4", at = "0301" }, { id = "C1", at = "0308" } }, exits = EXITS })
  expect(t:refusal("move U4 exit") ~= nil, true)
  t:give("end")
  expect(t:refusal("move C1 exit") ~= nil, true)
end)
