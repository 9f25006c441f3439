-- Sight and hiding: SK-9 to SK-11. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, sees, count = helpers.start, helpers.sees, helpers.count

---Whether one hex has sight of another.
local function in_sight(t, from, to)
  return t:ask(("not rules.check_sight(g, g:hex(%q), g:hex(%q))"):format(from, to))
end

---Whether the two ends of a column of hexes at these heights have sight of each other.
local function over(column, heights)
  return in_sight(start({ column = column, heights = heights }), "0301", "030" .. #heights)
end

test("SK-9: on the flat, woods and buildings block sight, but not scrub or units", function()
  for between, seen in pairs({
    open = true,
    scrub = true,
    B4 = true,
    woods = false,
    building = false,
  }) do
    expect(over("B3 " .. between, { 0, 0, 0 }), seen, between)
  end
end)

test("SK-9: the hexes at the ends do not block", function()
  expect(over("B3+woods . building", { 0, 0, 0 }), true)
end)

test("SK-9: ground blocks if it is higher than the line from eye to eye", function()
  expect(over("B3", { 0, 1, 0 }), false) -- The line is at 0.5.
  expect(over("B3", { 1, 1, 1 }), true) -- At 1.5.
  expect(over("B3", { 1, 1, 0 }), true) -- At 1, so it grazes the ground.
  expect(over("B3", { 2, 2, 0 }), false) -- At 1.5: the foot of a plateau is hidden.
  expect(over("B3", { 2, 0, 0, 2 }), true)
end)

test("SK-9: a hill sees over woods, except just behind them", function()
  expect(over("B3 woods . . .", { 1, 0, 0, 0, 0 }), true) -- The line is at 1.25.
  expect(over("B3 . . woods .", { 1, 0, 0, 0, 0 }), false) -- At 0.75.
  expect(over("B3 woods .", { 1, 1, 1 }), false) -- At 1.5, and the trees reach 2.
end)

test("SK-9: along a hexside, both hexes must block", function()
  local function between(upper, lower)
    local t = start({ draw = ("B3 %s .\n . %s ."):format(upper, lower) })
    return in_sight(t, "0102", "0302")
  end
  expect({ between("woods", "."), between(".", "woods") }, { true, true })
  expect(between("woods", "building"), false)
end)

test("SK-9: a line along the map's edge is not blocked", function()
  expect(in_sight(start({ draw = "B3 woods ." }), "0101", "0301"), true)
end)

test("SK-9: smoke blocks sight through its hex at any height, but not into it", function()
  local map = { fields = { smoke = { ["true"] = { "0302" } } } }
  local t = start({ column = "B3", heights = { 6, 0, 6 }, map = map })
  expect({ in_sight(t, "0301", "0302"), in_sight(t, "0301", "0303") }, { true, false })
end)

test("SK-9: sight is the same from both ends, for every pair of hexes on a hilly map", function()
  local t = helpers.start_in_hills()
  local one_way, blocked, lines = t:ask([[
    local hexes, one_way, blocked, lines = g:hex("0101"):within(20), {}, 0, 0
    for _, from in ipairs(hexes) do
      for _, to in ipairs(hexes) do
        local out, back = not rules.check_sight(g, from, to), not rules.check_sight(g, to, from)
        one_way[#one_way + 1] = out ~= back and { from, to } or nil
        blocked, lines = blocked + (out and 0 or 1), lines + 1
      end
    end
    return one_way, blocked, lines
  ]])
  expect({ one_way, lines }, { {}, 64 * 64 })
  expect(blocked > 0 and blocked < lines, true, "some lines are blocked, and some are clear")
end)

test("SK-9: the overlay shows what is out of sight, and a unit's field of fire", function()
  local t = setup({
    draw = ". \n . \n B3 \n . \n woods \n . \n .",
    key = { B3 = { facing = 4 } },
  })
  local layers = t:ask([[rules.sight_overlay(g, g:hex("0103"), g:unit("B3"))]])
  for _, layer in ipairs(layers) do
    table.sort(layer.hexes)
  end
  expect_part(layers[1], { title = "Out of sight", hexes = { "0106", "0107" } })
  expect_part(layers[2], { title = "Field of fire", hexes = { "0104", "0105" } })
  expect(t:ask([[rules.sight_overlay(g, g:hex("0103"))]]), { layers[1] })
end)

test("SK-10: a side sees an enemy in the open at any distance, whichever way it faces", function()
  local t = start({ column = "B3 . . . . . . R3", key = { B3 = { facing = 1 } } })
  expect(sees(t, "blue", "R3"), true)
end)

test("SK-10: an enemy out of sight is unseen, unless another unit has sight of it", function()
  local t = start({ column = "B3 woods . R3" })
  expect({ sees(t, "blue", "R3"), sees(t, "red", "B3") }, { false, false })
  expect({ sees(t, "blue", "B3"), sees(t, "red", "R3") }, { true, true })
  expect(sees(start({ column = "B3 woods . R3 . B4" }), "blue", "R3"), true)
end)

test("SK-10: scrub, woods and buildings hide a unit from all but its neighbours", function()
  for _, terrain in ipairs({ "scrub", "woods", "building" }) do
    local t = start({ column = "B3 . R3+" .. terrain })
    expect({ sees(t, "blue", "R3"), sees(t, "red", "B3") }, { false, true }, terrain)
    expect(sees(t:give("move B3 0302"), "blue", "R3"), true, terrain)
  end
end)

test("SK-10: a unit that fires is seen until it next leaves its hex", function()
  local t = helpers.start_firing({ column = "B3+scrub scrub . R3" })
  expect(sees(t, "red", "B3"), false)
  t:dice(1, 1):give("attack 0304 with B3")
  expect(sees(t, "red", "B3"), true)
  t:skip_to({ turn = 2, side = "blue" }):give("move B3 face 3")
  expect(sees(t, "red", "B3"), true)
  t:skip_to({ turn = 3, side = "blue" }):give("move B3 0302")
  expect(sees(t, "red", "B3"), false)
end)

test("SK-10: the enemy's log leaves out a hidden unit's move", function()
  local t = start({ column = "B3+scrub scrub . . . R3" }):give("move B3 0302")
  expect(count(t:log("blue"), "B3 moves to 0302."), 1)
  expect({ count(t:log("red"), "B3"), count(t:log("red"), "0302") }, { 0, 0 })
  t:skip_to({ turn = 2, side = "blue" }):give("move B3 0303")
  expect(count(t:log("red"), "B3 moves to 0303."), 1)
end)

test("SK-11: a hidden enemy changes no unit's reach", function()
  local reach = start({ column = "B3 . . scrub" }):reach("B3")
  expect(start({ column = "B3 . . R3+scrub" }):reach("B3"), reach)
end)

test("SK-11: a unit halts in front of a hidden enemy", function()
  local t = start({ column = "B3 . . R3+scrub" }):give("move B3 0302 0303 0403 0404")
  expect({ t:at("B3"), t:unit("B3").facing, sees(t, "blue", "R3") }, { "0303", 4, true })
  expect_part(t:log("blue"), "B3 stumbles on the enemy, and halts in 0303.")
end)

test("SK-11: a unit that runs into a hidden enemy from behind stops short, and spots it", function()
  local t = start({ column = "B3 . . R3+scrub", key = { R3 = { facing = 4 } } })
  t:give("move B3 0302 0303 0304 0305")
  expect({ t:at("B3"), t:at("R3"), t:unit("R3").spotted }, { "0303", "0304", true })
  expect_part(t:log("blue"), "B3 runs into R3 in 0304.")
  expect(t:decision().kind, "attack")
end)

test("SK-11: a hidden enemy's zone keeps a unit from an exit, as a seen one's does", function()
  local function near_exit(enemy)
    local exits = { { side = "blue", at = { "0102" }, points = 1 } }
    return start({ draw = "B3 \n . \n" .. enemy, exits = exits })
  end
  expect(near_exit("R3"):refusal("move B3 0102 exit"), "SK-8")
  expect(near_exit("R3+scrub"):give("move B3 0102 exit"):at("B3"), "0102")
end)
