-- Transfers between the map and the boxes.

local peninsula = require("peninsula")
local bound, departures, on_turn = peninsula.bound, peninsula.departures, peninsula.on_turn

test("OR-11, OR-14 (case 4): the Valley is 7 or 9 turns from the west edge", function()
  local t = departures("confederate", 10, {
    { id = "C5", at = "N0109" }, -- The way by Hanover Junction.
    { id = "C6", at = "N0120" }, -- The way by Richmond.
    { id = "C7", at = "N0127" }, -- Just south of it.
  })
  t:give("transfer C5", "transfer C6")
  expect(t:refusal("transfer C7"), "OR-14")
  on_turn(t, 16)
  expect(bound(t, "C5"), { to = "valley", turn = 17 })
  expect(bound(t, "C6"), { to = "valley", turn = 19 })
  expect(on_turn(t, 17):at("C5"), "valley")
  expect(on_turn(t, 19):at("C6"), "valley")
end)

test("OR-1 (case 4): nobody leaves before turn 4", function()
  local t = peninsula.phase("recovery", 2, {
    units = { { id = "C5", at = "N0109" } },
    params = { phases = "recovery off_map_movement" },
  })
  expect_part(t:skip_to("departure"):decision(), { turn = 4, side = "confederate" })
end)

test("OR-13 (case 5): a unit cannot turn back, or arrive and leave in one phase", function()
  local t = departures("confederate", 60, { { id = "C5", box = "valley" } })
  t:give("transfer C5", "rappahannock")

  on_turn(t, 61):give("end") -- The Union's departures come first.
  expect(t:refusal("transfer C5"), "OR-11")

  on_turn(t, 65)
  expect(t:at("C5"), "rappahannock")
  expect(t:give("end"):refusal("transfer C5"), "OR-13")

  on_turn(t, 66):give("end", "transfer C5", "north-edge")
  on_turn(t, 70)
  expect(t:refusal("N2002"), "OR-14", "not in row 01")
  expect(t:refusal("N3301"), "OR-14", "not a hex to arrive in")
  expect(t:give("N2001"):at("C5"), "N2001")
end)
