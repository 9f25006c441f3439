-- The `crossings` mod. Its cases are On to Richmond!'s, which also plays them on the real map.
-- Here the river runs between 0511 and 0512, and 0501 is ten hexes from the near bank.

local ROADS = { { "0510", "0511" }, { "0512", "0612" } }
local RAIN = { rain_turns = { 1 } }

---Starts a case, which has `units`, the features of the `river`, and any `roads` and `params`.
local function start(case)
  -- Each side has a spare unit at a stream of its own, so that it is always asked for river work.
  local hexsides = { ["minor-river"] = { "0201/0202", "0801/0802" } }
  local units = { { id = "U9", at = "0201" }, { id = "C9", at = "0801" }, table.unpack(case.units) }
  local roads = { { "0201", "0202" }, { "0801", "0802" }, table.unpack(case.roads or {}) }
  for _, feature in ipairs(case.river) do
    hexsides[feature] = { "0511/0512", table.unpack(hexsides[feature] or {}) }
  end
  return setup({
    mods = { "crossings" },
    map = { grid = { columns = 9, rows = 12 }, hexsides = hexsides, routes = { road = roads } },
    units = units,
    params = case.params,
  })
end

local function has(t, crossing)
  return t:ask(string.format("g:hex('0511'):has(%q, g:hex('0512'))", crossing))
end

---The dice on which an order in Recovery leaves this crossing on the river.
local function makes(crossing, order, case)
  local dice = {}
  for die = 1, 6 do
    local t = start(case)
    t:skip_to({ kind = "river_work", side = t:unit(case.units[1].id).side })
    if has(t:dice(die):give(order), crossing) then
      dice[#dice + 1] = die
    end
  end
  return dice
end

---The dice on which a unit destroys this crossing of a minor river, after these orders.
local function destroys(crossing, units, orders)
  local dice = {}
  for die = 1, 6 do
    local t = start({ units = units, river = { "minor-river", crossing }, roads = ROADS })
    t:skip_to({ kind = "action", side = t:unit(units[1].id).side })
    t:dice(6):give(table.unpack(orders))
    t:dice(die):give("destroy")
    expect(t:decision().kind, "action", "the try ends the march")
    if not has(t, crossing) then
      dice[#dice + 1] = die
    end
  end
  return dice
end

local UNION = { { id = "U5", at = "0511" } }
local CONFEDERATE = { { id = "C5", at = "0511" } }

test("OR-47 (case 11): a bridge between roads takes 1 to 5 at a ford, and else 1 to 3", function()
  local case = { units = UNION, river = { "minor-river", "ford" }, roads = ROADS }
  expect(makes("bridge", "build U5", case), { 1, 2, 3, 4, 5 })
  case.river = { "minor-river" }
  expect(makes("bridge", "build U5", case), { 1, 2, 3 })
end)

test("OR-47 (case 12): a bridge at a wide ferry takes 1 or 2, and in rain a 1", function()
  local case = { units = UNION, river = { "major-river", "ferry" }, roads = ROADS }
  case.params = { wide_crossings = "0512/0511" }
  expect(makes("bridge", "build U5", case), { 1, 2 })
  case.params.rain_turns = { 1 }
  expect(makes("bridge", "build U5", case), { 1 })
end)

test("OR-47 (case 13): only Confederates near their base bridge a roadless major river", function()
  local function case(units)
    return { units = units, river = { "major-river" }, params = { bridging_base = "0501" } }
  end
  expect(makes("bridge", "build C5", case(CONFEDERATE)), { 1, 2 })

  local t = start(case(UNION)):skip_to({ kind = "river_work", side = "union" })
  expect(t:refusal("build U5"), "OR-46")
  expect(has(t, "bridge"), false)

  t = start(case({ { id = "C5", at = "0512" } }))
  t:skip_to({ kind = "river_work", side = "confederate" })
  expect(t:refusal("build C5"), "OR-46", "eleven hexes from the base")
  expect(has(t, "bridge"), false)
end)

test("OR-42 (case 14): Confederates destroy a ferry on 1 to 5, and a bridge on 1 to 4", function()
  expect(destroys("ferry", CONFEDERATE, { "march C5" }), { 1, 2, 3, 4, 5 })
  expect(destroys("bridge", CONFEDERATE, { "march C5" }), { 1, 2, 3, 4 })
end)

test("OR-42 (case 14): after a move, with the far bank in a zone, a ferry takes a 1", function()
  local units = { { id = "U5", at = "0510" }, { id = "C1", at = "0612" } }
  expect(destroys("ferry", units, { "march U5", "move U5 0511" }), { 1 })
end)

test("OR-50 (case 15): a repair is harder for a bridge, on a major river and in rain", function()
  local function repairs(crossing, river, params)
    local case = { units = UNION, river = { river, "broken-" .. crossing }, params = params }
    return makes(crossing, "repair U5", case)
  end
  expect(repairs("ferry", "minor-river"), { 1, 2, 3, 4, 5 })
  expect(repairs("ferry", "minor-river", RAIN), { 1, 2, 3, 4 })
  expect(repairs("ferry", "major-river", RAIN), { 1, 2, 3 })
  expect(repairs("bridge", "minor-river"), { 1, 2, 3 })
  expect(repairs("bridge", "major-river"), { 1, 2 })
  expect(repairs("bridge", "major-river", RAIN), { 1 })
end)
