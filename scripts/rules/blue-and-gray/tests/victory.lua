-- Losses, objectives and victory levels: BG-66 to BG-68. `helpers.lua` says how to read a drawing.

local start = require("helpers").start

local OBJECTIVES = { { at = "0304", points = 5, held_by = "confederate" } }

test("BG-66: a third side's loss scores for both the others", function()
  local t = start({ draw = "U12 M2", sides = { "union", "confederate", "militia" }, dice = { 1 } })
  t:give("attack 0201 with U12")
  expect(t:score("union"), 2)
  expect(t:score("confederate"), 2)
end)

test("BG-67: a hex belongs to the last side to pass through it", function()
  local t = start({
    units = { { id = "U4", at = "0302" }, { id = "C1", at = "0808" } },
    objectives = OBJECTIVES,
  })
  expect(t:position().score, { union = 0, confederate = 5 })
  t:give("move U4 0303")
  expect(t:position().score, { union = 0, confederate = 5 }, "a zone of control takes nothing")

  t:skip_to({ turn = 2, side = "union", kind = "move" }):give("move U4 0304 0203 0103")
  expect(t:position().score, { union = 5, confederate = 0 })
  t:skip_to({ turn = 3, side = "confederate", kind = "move" })
  expect(t:position().score, { union = 5, confederate = 0 }, "points do not pile up")

  t:give("move C1 0708 0607 0507 0406 0306 0305")
  expect(t:position().score, { union = 5, confederate = 0 })
  t:skip_to({ turn = 4, side = "confederate", kind = "move" }):give("move C1 0304")
  expect(t:position().score, { union = 0, confederate = 5 })
end)

test("BG-67: a retreat takes a hex", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  C4
      .  .  U2
      .  .  .
    ]],
    objectives = OBJECTIVES,
    dice = { 3 },
  })
  t:give("attack 0302 with U2", "move U2 0304")
  expect(t:position().score, { union = 5, confederate = 0 })
end)

test("BG-67: a displacement takes a hex", function()
  local t = start({
    draw = [[
      .  .     C4    .
      .  river U2    river
      .  .     U3+U4 .
      .  .     .     .
    ]],
    objectives = OBJECTIVES,
    dice = { 3 },
  })
  t:give("end", "attack 0301 with U2", "move U3 0304")
  expect(t:position().score, { union = 5, confederate = 0 })
end)

test("BG-67: an advance takes a hex, and emptying it does not", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U6
      .  .  C1
    ]],
    objectives = OBJECTIVES,
    dice = { 1 },
  })
  t:give("attack 0304 with U6")
  expect(t:position().score, { union = 1, confederate = 5 })
  t:give("move U6 0304")
  expect(t:position().score, { union = 6, confederate = 0 })
end)

test("BG-67: an objective starts with whoever stands in it, or else with nobody", function()
  local t = start({ units = { { id = "U4", at = "0304" } }, objectives = OBJECTIVES })
  expect(t:position().score, { union = 5, confederate = 0 })

  t = start({ draw = "U4 .", objectives = { { at = "0201", points = 2.5 } } })
  expect(t:position().score, { union = 0, confederate = 0 })
  t:give("move U4 0201")
  expect(t:position().score, { union = 2.5, confederate = 0 })
end)

---The winner and level of a game in which red, green and perhaps blue hold so many points.
local function result(points, levels)
  local sides, objectives = { table.unpack({ "red", "green", "blue" }, 1, #points) }, {}
  for row, side in ipairs(sides) do
    objectives[row] = { at = "010" .. row, points = points[row], held_by = side }
  end
  -- With no units, there is nothing to decide, and the game runs to its end.
  local t = setup({ sides = sides, objectives = objectives, victory = { levels = levels } })
  return { winner = t:result().winner, level = t:result().level }
end

test("BG-68: with no levels, the higher score wins", function()
  expect(result({ 3, 4 }), { winner = "green", level = "Victory" })
  expect(result({ 4, 3 }), { winner = "red", level = "Victory" })
  expect(result({ 4, 4 }), { level = "Draw" })
end)

test("BG-68: the lead over the next side sets the level", function()
  local levels = { { name = "Great", lead = 10 }, { name = "Narrow", lead = 3 } }
  expect(result({ 3, 1 }, levels), { level = "Draw" })
  expect(result({ 4, 1 }, levels), { winner = "red", level = "Narrow" })
  expect(result({ 1, 10 }, levels), { winner = "green", level = "Narrow" })
  expect(result({ 1, 11 }, levels), { winner = "green", level = "Great" })
  expect(result({ 1, 15, 20 }, levels), { winner = "blue", level = "Narrow" })
  expect(result({ 20, 1, 20 }, levels), { level = "Draw" })
  expect(result({ 5, 5 }, { { name = "Any", lead = 0 } }), { level = "Draw" })
end)
