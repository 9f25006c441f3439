-- The grid, the turn and movement: BG-1 to BG-13. `helpers.lua` says how to read a drawing.

local start = require("helpers").start

---The price of one exact path: the fewest movement points that make it legal. `t:cost` would give
---the cheapest way to its last hex.
local function price(position, move)
  for points = 1, 19 do
    position.params = { movement_points = points }
    if not setup(position):refusal(move) then
      return points
    end
  end
end

test("W-1, BG-1: even columns sit half a hex lower", function()
  local function reach_from(hex)
    local t = start({ units = { { id = "U4", at = hex } }, params = { movement_points = 1 } })
    return t:reach("U4")
  end
  expect(reach_from("0303"), { "0202", "0203", "0302", "0304", "0402", "0403" })
  expect(reach_from("0404"), { "0304", "0305", "0403", "0405", "0504", "0505" })
  expect(start({ draw = "U4", params = { movement_points = 20 } }):cost("U4", "0808"), 11)
end)

test("BG-3: each side moves and then fights", function()
  local t = start({
    draw = [[
      .  .  Ua1
      .  .  .
      .  .  .
      .  .  Ca1
    ]],
  })
  for _, side in ipairs({ "union", "confederate" }) do
    for _, kind in ipairs({ "move", "attack" }) do
      expect_part(t:decision(), { turn = 1, side = side, kind = kind })
      t:give("end")
    end
  end
  expect_part(t:decision(), { turn = 2, side = "union", kind = "move" })
end)

test("BG-6: a unit moves once in each of its phases", function()
  local t = start({ draw = "U1 . U4" })
  t:give("move U4 0302")
  expect(t:refusal("move U4 0303"), "BG-6")
  t:skip_to({ turn = 2, side = "union", kind = "move" }):give("move U4 0303")
  expect(t:at("U4"), "0303")
end)

test("W-2a, BG-7: two forest hexes take all six points", function()
  local position = {
    draw = [[
      .  .  U4
      .  .  forest
      .  .  forest
      .  .  .
    ]],
  }
  local t = setup(position)
  expect(t:refusal("move U4 0302 0303 0304"), "BG-7")
  expect(price(position, "move U4 0302 0303"), 6)
  t:give("move U4 0302 0303")
  expect(t:at("U4"), "0303")
end)

test("W-2b, BG-7: a unit pays for its last hex in full", function()
  local position = {
    draw = [[
      .  .  U4
      .  .  .
      .  .  .
      .  .  .
      .  .  .
      .  .  forest
    ]],
  }
  local move = "move U4 0302 0303 0304 0305 0306"
  expect(setup(position):refusal(move), "BG-7")
  expect(price(position, move), 7)
end)

test("BG-7, BG-9, BG-10: each terrain costs what the chart says", function()
  local chain = { { "0303", "0304" } }
  for terrain, cost in pairs({
    clear = { open = 1, road = 1, trail = 1 },
    forest = { open = 3, road = 1, trail = 2 },
    rough = { open = 3, road = 1, trail = 2 },
    ["rough-forest"] = { open = 6, road = 1, trail = 2 },
    town = { open = 1, road = 1, trail = 1 },
  }) do
    local function step(routes)
      return price({
        units = { { id = "U4", kind = "cavalry", at = "0303" } },
        map = { terrain = { [terrain] = "0304" }, routes = routes },
      }, "move U4 0304")
    end
    expect(step({}), cost.open, terrain)
    expect(step({ road = chain }), cost.road, terrain .. " by road")
    expect(step({ trail = chain }), cost.trail, terrain .. " by trail")
  end
end)

test("BG-8: enemies and rivers are closed, even along a road", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  river
      .  .  U4
      .  .  C1
    ]],
    map = {
      hexsides = { creek = "0303/0304" },
      routes = { road = { { "0302", "0303", "0304" } } },
    },
  })
  expect(t:refusal("move U4 0302"), "BG-8")
  expect(t:refusal("move U4 0304"), "BG-8")
  expect(select(2, t:cost("U4", "0304")), "BG-8")
end)

test("W-3, BG-9, BG-10: a road or trail helps only a unit that comes along it", function()
  local map = {
    terrain = { forest = "0303" },
    routes = {
      road = { { "0302", "0303", "0304" }, { "0402", "0502" } },
      trail = { { "0203", "0303" } },
    },
  }
  local function price_from(hex)
    return price({ map = map, units = { { id = "U4", at = hex } } }, "move U4 0303")
  end
  expect(price_from("0302"), 1, "along the road")
  expect(price_from("0402"), 3, "from another road")
  expect(price_from("0203"), 2, "along the trail")
end)

test("W-4, BG-8, BG-11: a creek is closed, a bridge is free, and a ford adds a point", function()
  local units, edge = { { id = "U4", at = "0303" } }, "0303/0304"
  local t = start({ units = units, map = { hexsides = { creek = edge } } })
  expect(t:refusal("move U4 0304"), "BG-8")

  local function cross(crossing, terrain, routes)
    local hexsides = { creek = edge, [crossing] = edge }
    local map = { hexsides = hexsides, terrain = { [terrain] = "0304" }, routes = routes }
    return price({ units = units, map = map }, "move U4 0304")
  end
  expect(cross("bridge", "clear"), 1)
  expect(cross("ford", "clear"), 2)
  expect(cross("ford", "forest"), 4)
  expect(cross("ford", "forest", { road = { { "0303", "0304" } } }), 2)
  expect(cross("bridge", "forest"), 3)
end)

test("W-5, BG-12: a ferry costs 3 even by road, and is only passed through", function()
  local function start_in(hex)
    return start({
      draw = [[
        .     .     .     .     .     .     .     .
        .     .     .     .     .     .     .     .
        .     .     .     .     .     .     .     .
        river river ferry river river river river river
        .     .     .     .     .     .     .     .
      ]],
      map = { routes = { road = { { "0303", "0304", "0305" } } } },
      units = { { id = "U4", at = hex } },
    })
  end
  expect(start_in("0303"):cost("U4", "0305"), 4)
  expect(start_in("0303"):refusal("move U4 0304"), "BG-12")
  expect(start_in("0301"):cost("U4", "0305"), 6)
end)

test("W-6, BG-13: a full hex is only passed through", function()
  local position = {
    draw = [[
      .  .  U4
      .  .  U2+U3
      .  .  .
    ]],
  }
  local t = setup(position)
  expect(t:refusal("move U4 0302"), "BG-13")
  expect(price(position, "move U4 0302 0303"), 2)
  t:give("move U4 0302 0303")
end)

test("BG-8, BG-12, BG-13: a bad set-up is warned of", function()
  local function warnings(position)
    return table.concat(problems(position), "\n")
  end
  expect_part(warnings({ draw = "U1+U2+U3 ." }), "3 units start in 0101, and the limit is 2")
  expect_part(warnings({ draw = "U1+C2 ." }), "C2 starts in 0101 with an enemy, U1")
  expect_part(warnings({ draw = "U1+river ." }), "U1 starts in 0101, a river hex")
  expect_part(warnings({ draw = "U1+ferry ." }), "U1 starts in 0101, a ferry hex")
  local due = { { id = "U1", arrives = { turn = 2, at = "0101" } } }
  expect_part(warnings({ draw = "river .", units = due }), "U1 cannot enter at 0101, a river hex")
  expect(problems({ draw = "U1+U2 C1" }), {})
end)
