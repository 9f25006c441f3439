-- Movement by water, and who controls the waterways.

local peninsula = require("peninsula")
local departures, on_turn = peninsula.departures, peninsula.on_turn
local bound, state = peninsula.bound, peninsula.state

local WHITE_HOUSE, URBANNA, RICHMOND = "N2726", "N5119", "N0627"
local NEWPORT_NEWS, YOUNGS_MILL, KINGS_MILL, HARRISONS_LANDING = "S5821", "S5318", "S4511", "S1906"
local GLOUCESTER_POINT, MULBERRY_POINT, HARDENS_BLUFF = "S5408", "S4815", "S4617"

---The Union is asked where a unit is to sail from Fort Monroe, with these enemies about.
local function voyage(turn, enemies)
  local units = { { id = "U5", box = "fort-monroe" }, table.unpack(enemies) }
  return departures("union", turn, units):give("sail U5")
end

---The Union is asked where to start a depot. It has infantry at each of these landings, and at
---Urbanna, which is always open.
local function depot(turn, enemies, landings)
  local units = { { id = "Union spare", at = URBANNA }, table.unpack(enemies) }
  for index, hex in ipairs(landings) do
    table.insert(units, { id = "U" .. index, at = hex })
  end
  return peninsula.phase("depot", turn, { units = units })
end

test("OR-18, OR-20, OR-21 (case 6): White House is two turns away, and Urbanna one", function()
  local t = departures(
    "union",
    10,
    { { id = "U5", box = "fort-monroe" }, { id = "U6", box = "fort-monroe" } }
  )
  t:give("sail U5", WHITE_HOUSE, "sail U6", URBANNA)
  expect(bound(t, "U5"), { to = { WHITE_HOUSE }, turn = 12 })
  expect(bound(t, "U6"), { to = { URBANNA }, turn = 11 })
  expect(state(on_turn(t, 11), "U6"), { at = URBANNA, manpower = 6, fatigue = 2 })
  expect(state(on_turn(t, 12), "U5"), { at = WHITE_HOUSE, manpower = 5, fatigue = 2 })
end)

test("OR-27 to OR-29 (case 7): infantry in Gloucester Point alone closes the York", function()
  local garrison = { { id = "C5", at = GLOUCESTER_POINT } }
  local t = voyage(10, garrison)
  expect(t:refusal("S5810"), nil)
  expect(t:refusal("S5610"), "OR-27")
  expect(depot(7, garrison, { "S5610" }):refusal("S5610"), nil, "a depot may go there all the same")
  expect(departures("confederate", 10, garrison):refusal("sail C5"), "OR-29")
end)

test("OR-29 (case 7): cavalry there leaves it open", function()
  local t = voyage(10, { { id = "C5", kind = "cavalry", at = GLOUCESTER_POINT } })
  expect(t:refusal("S5610"), nil)
  expect(t:refusal(WHITE_HOUSE), nil)
end)

local VIRGINIA = { id = "Virginia", side = "confederate", kind = "ironclad", box = "norfolk" }

test("OR-23 (case 8): the Virginia closes the James to landings and depots", function()
  local t = voyage(10, { VIRGINIA })
  expect(t:refusal(NEWPORT_NEWS), "OR-23")
  expect(t:refusal("S3509"), "OR-23")
  expect(t:refusal("S0810"), "OR-23")

  t = depot(7, { VIRGINIA }, { NEWPORT_NEWS, HARRISONS_LANDING })
  expect(t:refusal(NEWPORT_NEWS), "OR-23")
  expect(t:refusal(HARRISONS_LANDING), "OR-23")
end)

test("OR-11 (case 8): she does not close the way by land to Newport News", function()
  local t = departures("union", 10, { { id = "U5", box = "fort-monroe" }, VIRGINIA })
  t:give("transfer U5")
  on_turn(t, 11):give(NEWPORT_NEWS)
  expect(t:at("U5"), NEWPORT_NEWS)
end)

test("OR-25, OR-26 (case 9): two garrisons close the James above row 18", function()
  local garrisons = { { id = "C1", at = MULBERRY_POINT }, { id = "C2", at = HARDENS_BLUFF } }
  local landings = { YOUNGS_MILL, "S4819", KINGS_MILL, RICHMOND }
  for what, t in pairs({ voyage = voyage(10, garrisons), depot = depot(7, garrisons, landings) }) do
    expect(t:refusal(YOUNGS_MILL), nil, what)
    expect(t:refusal("S4819"), nil, what)
    expect(t:refusal(KINGS_MILL), "OR-25", what)
    expect(t:refusal(RICHMOND), "OR-25", what)
  end
end)

test("OR-26 (case 9): it opens unless both have infantry", function()
  local mulberry = { id = "C1", at = MULBERRY_POINT }
  local hardens = { id = "C2", at = HARDENS_BLUFF }
  local guns = { id = "C2", kind = "artillery", at = HARDENS_BLUFF }
  expect(voyage(10, { mulberry }):refusal(KINGS_MILL), nil)
  expect(voyage(10, { hardens }):refusal(KINGS_MILL), nil)
  expect(voyage(10, { mulberry, guns }):refusal(KINGS_MILL), nil)
end)

test("OR-30 (case 10): Drewry's Bluff closes only the James, and only on sheet N", function()
  local t = depot(42, {}, { HARRISONS_LANDING, WHITE_HOUSE, RICHMOND })
  expect(t:refusal(HARRISONS_LANDING), nil)
  expect(t:refusal(WHITE_HOUSE), nil)
  expect(t:refusal(RICHMOND), "OR-30")

  t = voyage(40, {})
  expect(t:refusal(RICHMOND), "OR-30")
  expect(t:refusal("N0734"), "OR-30")
  expect(t:refusal("S0810"), nil)
  expect(t:refusal(WHITE_HOUSE), nil)
end)
