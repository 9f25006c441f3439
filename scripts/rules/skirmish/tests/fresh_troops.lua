-- Stragglers and reserves: SK-17 and SK-18. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start = helpers.start

---B4 eliminates the unit in 0303, and Red is left to end the turn. Its rear is 0304 and 0305.
local function after_a_loss(column)
  local map = { areas = { ["red-rear"] = { "0304", "0305" } } }
  local t = helpers.start_firing({ column = column, map = map })
  return t:dice(6, 6):give("attack 0303 with B4"):skip_to({ side = "red" })
end

---The same game on turn 2, with this roll for stragglers and Blue's chit drawn first.
local function next_turn(t, die)
  return t:dice(die, 1):skip_to({ turn = 2 })
end

---A game in which the reserves come on turn 2. Blue's rear is 0301 and 0302, and Red's 0308.
local function with_reserves(column, key)
  local areas = { ["blue-rear"] = { "0301", "0302" }, ["red-rear"] = { "0308" } }
  return start({
    column = column,
    key = key,
    map = { areas = areas },
    params = { reserve_turn = 2 },
  })
end

local function unit_count(t)
  return #t:position().units
end

test("SK-17: an eliminated squad comes back reduced on a 5 or 6", function()
  for die = 1, 6 do
    local at = die >= 5 and "0304" or "eliminated"
    local t = next_turn(after_a_loss("B4 . R3 . . . . R1"), die)
    expect({ t:at("R3"), t:unit("R3").reduced }, { at, true }, "a roll of " .. die)
    expect(t:score("blue"), 2, "the hits still score")
  end
end)

test("SK-17: a side rolls again in each turn", function()
  local t = next_turn(after_a_loss("B4 . R3 . . . . R1"), 4)
  expect(t:dice(5):skip_to({ turn = 3 }):at("R3"), "0304")
end)

test("SK-17: stragglers take the first empty hex of the rear, and need one", function()
  expect(next_turn(after_a_loss("B4 . R3 R1"), 6):at("R3"), "0305")
  local t = after_a_loss("B4 . R3 R1 R2"):dice(1):skip_to({ turn = 2 })
  expect({ t:at("R3"), helpers.count(t:log(), "stragglers") }, { "eliminated", 0 })
end)

test("SK-17: stragglers act at once, even if they had acted when they fell", function()
  local map = { areas = { ["blue-rear"] = { "0101" } } }
  local t = start({ column = "B4 . . R4", map = map }):give("move B4 0302")
  t:dice(1, 1):give("attack 0304 with B4", "end")
  t:dice(6, 6, 6, 1):give("attack 0302 with R4")
  expect_part(t:unit("B4"), { at = "0101", moved = false, fired = false, spotted = false })
  expect_part(t:decision(), { turn = 2, movers = { "B4" } })
end)

test("SK-17: no squad comes back twice", function()
  local t = next_turn(after_a_loss("B4 . R3 . . . . R1"), 6)
  t:give("end"):dice(6, 6):give("attack 0304 with B4"):skip_to("end of game")
  expect({ t:at("R3"), helpers.count(t:log(), "stragglers") }, { "eliminated", 1 })
end)

test("SK-17: a mortar does not come back", function()
  local t = after_a_loss("B4 . Rm3 . . . . R1"):skip_to("end of game")
  expect({ t:at("Rm3"), helpers.count(t:log(), "stragglers") }, { "eliminated", 0 })
end)

test("SK-18: each side gets one fresh squad, on the reserve's turn", function()
  local t = with_reserves("B3 . . . . . R3")
  expect(unit_count(t), 2)
  t:skip_to({ turn = 2 })
  expect({ t:at("blue-reserve"), t:at("red-reserve") }, { "0302", "0308" })
  expect_part(
    t:unit("red-reserve"),
    { side = "red", kind = "squad", fire = 3, weak_fire = 1, range = 3, speed = 4, reduced = false }
  )
  expect(unit_count(t:reload():skip_to("end of game")), 4)
end)

test("SK-18: the reserve faces its side's first unit, and acts with its formation", function()
  local t =
    with_reserves(". . B3 B4", { B3 = { formation = "Left" }, B4 = { formation = "Right" } })
  t:dice(1):skip_to({ turn = 2 })
  expect_part(t:unit("blue-reserve"), { at = "0301", formation = "Left", facing = 4 })
  expect(t:decision().movers, { "B3", "blue-reserve" })
end)

test("SK-18: a side whose rear is full gets no reserve", function()
  local t = with_reserves("B3 B4 . . . . . R3"):skip_to({ turn = 3 })
  expect(unit_count(t), 3)
end)

test("SK-18: there is no reserve without a turn for it, or without a rear", function()
  local t = start({ column = "B3", map = { areas = { ["blue-rear"] = { "0101" } } } })
  expect(unit_count(t:skip_to("end of game")), 1)
  t = start({ column = "B3", params = { reserve_turn = 2 } })
  expect(unit_count(t:skip_to("end of game")), 1)
end)
