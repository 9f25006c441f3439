-- Building, destroying and repairing crossings on the real map. The tests of `gcacw` have the same
-- cases on a small one.

local peninsula = require("peninsula")

-- A hexside is its two hexes, with the bank that the unit works from first.
local BARRETTS_FERRY = { "S3409", "S3509" }
local LONG_BRIDGE = { "N2131", "N2132" }

local function has(t, crossing, hexside)
  return t:ask(string.format("g:hex(%q):has(%q, g:hex(%q))", hexside[1], crossing, hexside[2]))
end

---A script that adds a feature to a hexside as the game starts, or takes it off.
local function set(hexside, feature, is_there)
  local lua = "rules:on('game_start', function(g) g:set_hexside(%q, %q, %q, %s) end)\n"
  return lua:format(hexside[1], hexside[2], feature, tostring(is_there))
end

---The dice on which 5 infantry build or repair a crossing in the Recovery of turn 2. The case may
---give their `side`, the `rain_turns`, and some `lua` to change the map.
local function works(verb, crossing, hexside, case)
  local dice, job = {}, crossing .. " " .. hexside[2]
  for die = 1, 6 do
    local t = peninsula.phase("recovery", 2, {
      units = { { id = "Pioneers", side = case.side or "union", manpower = 5, at = hexside[1] } },
      params = {
        bridging_base = "N0627",
        wide_crossings = "S3409/S3509",
        rain_turns = case.rain_turns,
      },
      lua = case.lua,
    })
    -- A hopeless job is not offered, and a unit with several is asked which.
    if t:decision().kind == "river_work" then
      t:dice(die):give(verb .. " Pioneers")
    end
    if t:decision().kind == verb and not t:refusal(job) then
      t:give(job)
    end
    if has(t, crossing, hexside) then
      dice[#dice + 1] = die
    end
  end
  return dice
end

---The dice on which the first of these units destroys a crossing, after these orders.
local function destroys(crossing, hexside, units, orders)
  local dice = {}
  for die = 1, 6 do
    local t = peninsula.setup({ units = units, start = { turn = 2, phase = "action_cycle" } })
    t:skip_to({ kind = "action", side = t:unit(units[1].id).side })
    t:dice(6):give(table.unpack(orders))
    t:dice(die):give("destroy")
    if not has(t, crossing, hexside) then
      dice[#dice + 1] = die
    end
  end
  return dice
end

test("OR-47 (case 11): a bridge between roads takes 1 to 5 at a ford, and else 1 to 3", function()
  local roads = set({ "N1929", "N1930" }, "road", true) .. set({ "N1931", "N1932" }, "road", true)
  expect(works("build", "bridge", { "N1930", "N1931" }, { lua = roads }), { 1, 2, 3, 4, 5 })
  expect(works("build", "bridge", { "N0412", "N0413" }, {}), { 1, 2, 3 })
end)

test("OR-47 (case 12): a bridge at Barrett's Ferry takes 1 or 2, and after rain a 1", function()
  expect(works("build", "bridge", BARRETTS_FERRY, {}), { 1, 2 })
  expect(works("build", "bridge", BARRETTS_FERRY, { rain_turns = { 1 } }), { 1 })
end)

test("OR-47 (case 13): only Confederates near Richmond bridge a roadless major river", function()
  local ten_hexes_off, eleven_hexes_off = { "S0902", "S1002" }, { "S1002", "S0902" }
  expect(works("build", "bridge", ten_hexes_off, { side = "union" }), {})
  expect(works("build", "bridge", ten_hexes_off, { side = "confederate" }), { 1, 2 })
  expect(works("build", "bridge", eleven_hexes_off, { side = "confederate" }), {})
end)

test("OR-42 (case 14): Confederates destroy a ferry on 1 to 5, and a bridge on 1 to 4", function()
  local at_ferry, at_bridge = { { id = "C5", at = "S3409" } }, { { id = "C5", at = "N2131" } }
  expect(destroys("ferry", BARRETTS_FERRY, at_ferry, { "march C5" }), { 1, 2, 3, 4, 5 })
  expect(destroys("bridge", LONG_BRIDGE, at_bridge, { "march C5" }), { 1, 2, 3, 4 })
end)

test("OR-42 (case 14): after a move, with the far bank in a zone, a ferry takes a 1", function()
  local units = { { id = "U5", at = "S3309" }, { id = "C5", at = "S3608" } }
  expect(destroys("ferry", BARRETTS_FERRY, units, { "march U5", "move U5 S3409" }), { 1 })
end)

test("OR-50 (case 15): a repair is harder for a bridge, and on a major river in rain", function()
  local function repairs(crossing, hexside, rain_turns)
    local broken = set(hexside, crossing, false) .. set(hexside, "broken-" .. crossing, true)
    return works("repair", crossing, hexside, { lua = broken, rain_turns = rain_turns })
  end
  -- Major rivers, in rain.
  expect(repairs("ferry", BARRETTS_FERRY, { 2 }), { 1, 2, 3 })
  expect(repairs("bridge", { "N2726", "N2725" }, { 2 }), { 1 })
  -- Minor rivers, in dry weather.
  expect(repairs("ferry", { "N1820", "N1920" }), { 1, 2, 3, 4, 5 })
  expect(repairs("bridge", LONG_BRIDGE), { 1, 2, 3 })
end)
