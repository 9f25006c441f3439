-- Movement and facing: SK-4 to SK-8. `helpers.lua` says how to read a drawing.

local start = require("helpers").start

---The price of one exact move of B3: the least speed that makes it legal.
local function price(move)
  for speed = 1, 9 do
    if
      not start({ column = "B3 . . . . . . R3", key = { B3 = { speed = speed } } }):refusal(move)
    then
      return speed
    end
  end
end

---Where B3 is, and which way it faces.
local function stance(t)
  return { t:at("B3"), t:unit("B3").facing }
end

test("SK-4: a step costs its terrain", function()
  for terrain, cost in pairs({ open = 1, scrub = 1, woods = 2, building = 2 }) do
    expect(start({ column = "B3 " .. terrain }):cost("B3", "0302"), cost, terrain)
  end
end)

test("SK-4: a stream or a wall adds 1, from either side", function()
  for _, name in ipairs({ "stream", "wall" }) do
    for _, hexside in ipairs({ "0301/0302", "0302/0301" }) do
      local t = start({ column = "B3 woods", map = { hexsides = { [name] = { hexside } } } })
      expect(t:cost("B3", "0302"), 3, name .. " " .. hexside)
    end
  end
end)

test("SK-4: a bank costs 1 to climb, and nothing to go down", function()
  for hexside, cost in pairs({ ["0302/0301"] = 2, ["0301/0302"] = 1 }) do -- The high side is first.
    local t = start({ column = "B3", map = { hexsides = { bank = { hexside } } } })
    expect(t:cost("B3", "0302"), cost, hexside)
  end
end)

test("SK-4: each level climbed adds 1, and going down saves nothing", function()
  expect(start({ column = "B3", heights = { 0, 1 } }):cost("B3", "0302"), 2)
  expect(start({ column = "B3", heights = { 1, 3 } }):cost("B3", "0302"), 3)
  expect(start({ column = "B3 woods", heights = { 2, 0 } }):cost("B3", "0302"), 2)
end)

test("SK-4: a unit spends no more than its speed", function()
  local t = start({ column = "B3 woods woods" })
  expect(t:refusal("move B3 0302 0303 0304"), "SK-4")
  expect(t:give("move B3 0302 0303"):at("B3"), "0303")
end)

test("SK-4: a unit may always move one hex, unless its speed is 0", function()
  local t = start({ column = "building B3", heights = { 5 } }) -- It costs 2 + 5, and 2 to turn.
  expect(t:refusal("move B3 0301 0201"), "SK-4")
  expect(stance(t:give("move B3 0301")), { "0301", 1 })
  t = start({ column = "B3 . B4", key = { B3 = { speed = 0 } } })
  expect(t:refusal("move B3 0302"), "SK-4")
end)

test("SK-4: a unit moves once in a turn", function()
  local t = start({ draw = "B3 . B4" }):give("move B3 0102")
  expect(t:refusal("move B3 0103"), "SK-4")
  expect(t:decision().movers, { "B4" })
  expect(t:give("end", "move B3 0103"):at("B3"), "0103")
end)

test("a unit that is held does not move", function()
  expect(
    start({ draw = "B3 . B4", key = { B3 = { held = true } } }):refusal("move B3 0102"),
    "held"
  )
end)

test("SK-5: a step along a lane costs 1 in all, but not a step onto it", function()
  local function cost(lane)
    local map = { routes = { lane = { lane } }, hexsides = { stream = { "0301/0302" } } }
    return start({ column = "B3 woods", heights = { 0, 1 }, map = map }):cost("B3", "0302")
  end
  expect(cost({ "0301", "0302" }), 1)
  expect(cost({ "0302", "0303" }), 4)
end)

test("SK-6: a unit turns one hexside free, and pays 1 for each further one", function()
  local t = start({ units = { { id = "B3", at = "0404", facing = 1 } } })
  local costs =
    { ["0403"] = 1, ["0504"] = 1, ["0304"] = 1, ["0505"] = 2, ["0305"] = 2, ["0405"] = 3 }
  for hex, cost in pairs(costs) do
    expect(t:cost("B3", hex), cost, hex)
  end
end)

test("SK-6: each hex has its own free turn", function()
  expect(price("move B3 0401 0402 0303"), 3) -- South-east, south and south-west.
  expect(price("move B3 0401 0302"), 3) -- South-east and south-west.
end)

test("SK-6: a unit ends facing the way it came, or pays to turn in its last hex", function()
  expect(stance(start({ column = "B3" }):give("move B3 0401")), { "0401", 3 })
  for facing, cost in ipairs({ 4, 3, 2, 2, 2, 3 }) do
    local move = "move B3 0302 0303 face " .. facing
    expect(price(move), cost, move)
    expect(stance(start({ column = "B3" }):give(move)), { "0303", facing })
  end
end)

test("SK-6: a unit may turn in place, and that is its move", function()
  local t = start({ column = "B3 . B4" }):give("move B3 face 1")
  expect(stance(t), { "0301", 1 })
  expect_part(t:log(), "B3 turns in 0301.")
  expect(t:decision().movers, { "B4" })
  expect(price("move B3 face 1"), 2)
end)

test("SK-6: a unit takes the cheapest path, or the one that it is given", function()
  local function before_a_knoll()
    return start({ column = "B3 woods", heights = { 0, 2 } })
  end
  expect(before_a_knoll():cost("B3", "0303"), 3)
  expect(before_a_knoll():refusal("move B3 0302 0303"), "SK-4")
  expect(before_a_knoll():give("move B3 to 0303"):at("B3"), "0303")
  expect(stance(before_a_knoll():give("move B3 0201 0202 0303")), { "0303", 3 })
  expect(stance(before_a_knoll():give("move B3 0401 0402 0303")), { "0303", 5 })
end)

test("SK-7: no unit enters or passes through another's hex", function()
  for _, other in ipairs({ "B4", "R3" }) do
    local t = start({ column = "B3 " .. other })
    expect(t:refusal("move B3 0302"), "SK-7", other)
    expect(t:refusal("move B3 0302 0303"), "SK-7", other)
  end
end)

test("SK-7: two units that start in one hex get a warning", function()
  local found = problems({ draw = "B3+B4 . R3" })
  expect(#found, 1)
  expect_part(found[1], "B4 starts in the same hex as B3 (SK-7)")
end)

test("SK-7: a reinforcement does not arrive in a hex that is taken", function()
  local t = start({ column = "B3 B4" })
  expect(t:ask([[rules.may_arrive(g, g:unit("B3"), g:hex("0302"))]]), false)
  expect(t:ask([[rules.may_arrive(g, g:unit("B3"), g:hex("0303"))]]), true)
end)

test("SK-8: a zone is the three hexes in front of a unit", function()
  for facing, zone in pairs({
    [1] = { "0203", "0303", "0403" },
    [3] = { "0305", "0403", "0404" },
    [6] = { "0203", "0204", "0303" },
  }) do
    local t = start({ column = "B3 . . R3", key = { R3 = { facing = facing } } })
    local found = t:ask([[rules.enemy_zone(g, "blue")]])
    table.sort(found)
    expect(found, zone, "facing " .. facing)
  end
end)

test("SK-8: a unit stops in front of an enemy, and walks on behind one", function()
  local move = "move B3 0302 0303 0403 0404"
  local t = start({ column = "B3 . . R3" })
  expect(t:refusal(move), "SK-8")
  expect(t:give("move B3 0302 0303"):at("B3"), "0303")
  t = start({ column = "B3 . . R3", key = { R3 = { facing = 5 } } })
  expect(t:give(move):at("B3"), "0404")
end)

test("SK-8: a unit that starts in a zone may leave it", function()
  expect(start({ column = "B3 R3" }):give("move B3 0401"):at("B3"), "0401")
  local t = start({ column = ". . B3 R3", key = { B3 = { facing = 1 } } })
  expect(t:give("move B3 0302 0301"):at("B3"), "0301")
end)

test(
  "a unit leaves by its side's exit, and scores for each hit that it could still take",
  function()
    for reduced, points in pairs({ [false] = 2, [true] = 1 }) do
      local t = start({
        column = ". . . . . . B3",
        key = { B3 = { reduced = reduced } },
        exits = { { side = "blue", at = { "0308" }, points = 1 } },
      })
      t:give("move B3 0308 exit")
      expect({ t:at("B3"), (t:score("blue")) }, { "exited", points })
    end
  end
)
