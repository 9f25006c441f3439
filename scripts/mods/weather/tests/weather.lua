-- In a drawing, U4 is a Union unit of strength 4, and C2 a Confederate one.

---A game of four turns that starts in some weather.
---@param weather string
---@param position TestPosition
---@return TestGame
local function start_in(weather, position)
  position.rules, position.turns = "blue-and-gray", 4
  position.params = position.params or {}
  position.params.first_weather = weather
  return setup(position)
end

test("WX-1: each later turn reads a die on the row of the last", function()
  local t = start_in("fair", { draw = "U4 . . . C2", dice = { 6, 5, 3 } })
  for turn, weather in ipairs({ "fair", "rain", "mud", "mud" }) do
    expect(t:skip_to({ turn = turn }):ask("g.vars.weather"), weather, "turn " .. turn)
  end
end)

test("WX-2: mud adds 1 to each step, until it dries", function()
  local t = start_in("mud", { draw = "U4 . forest . . . . C2", dice = { 1 } })
  expect(t:cost("U4", "0301"), 2 + 4)
  expect(t:refusal("move U4 0201 0301 0401"), "BG-7")
  expect(t:skip_to({ turn = 2 }):cost("U4", "0301"), 1 + 3)
end)

test("WX-2: mud does not slow a road, or open a river", function()
  local map = { routes = { road = { { "0101", "0201" } } } }
  local t = start_in("mud", { draw = "U4 . . river C2", map = map })
  expect(t:cost("U4", "0301"), 1 + 2)
  expect(t:refusal("move U4 0201 0301 0401"), "BG-8")
end)

test("WX-3: a gun reaches 2 hexes in rain and 1 in fog", function()
  local key = { gun = { id = "gun", side = "union", kind = "artillery", strength = 3 } }
  for weather, range in pairs({ fair = 3, mud = 3, rain = 2, fog = 1 }) do
    local t = start_in(weather, { draw = "gun . C2 C3", key = key })
    for distance, hex in pairs({ [2] = "0301", [3] = "0401" }) do
      local _, rule = t:odds("attack " .. hex .. " with gun")
      expect(rule, distance > range and "BG-47" or nil, weather .. ", " .. hex)
    end
  end
end)

test("the status and the veil show the weather, but night hides it", function()
  local t = start_in("rain", { draw = "U4 . . C2", dice = { 2 }, params = { night_turns = { 2 } } })
  expect_part(t:ask("rules.status(g)"), "Weather: rain, guns have a range of 2")
  expect(t:ask("rules.veil(g).pattern"), "streaks")
  expect(t:skip_to({ turn = 2 }):ask("rules.veil(g).pattern"), nil)
end)

test("the shipped battles have no problem, and one plays to its end", function()
  expect(problems({ scenario = "antietam" }), {})
  expect(problems({ scenario = "mill-creek" }), {})
  setup({ scenario = "mill-creek" }):play_out():reload()
end)
