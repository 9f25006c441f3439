-- What the tests in this folder share. They are the worked cases of the written rules, and
-- `sandtable test on-to-richmond` runs them.
--
-- Each plays a few units on the shipped map. U5 is Union infantry of manpower 5, and C3 is
-- Confederate.

local peninsula = {}

-- Two decisions that the rules lack, so that a test can stop on either side of a phase.
local PAUSES = [[
  rules:on("phase_start", function(g, name, side)
    if name == "PHASE" and side ~= "confederate" then g:choose("union", "before", { "end" }) end
  end)
  rules:on("phase_end", function(g, name, side)
    if name == "PHASE" and side ~= "union" then g:choose("union", "after", { "end" }) end
  end)
]]

---Starts a position on the campaign's map and calendar. Its units are all of I Corps.
function peninsula.setup(position)
  position.map, position.turns = "peninsula", 112
  position.calendar = { start = "1862-04-05", turn = "1 day" }
  for _, unit in ipairs(position.units or {}) do
    unit.formation = "I Corps"
  end
  return setup(position)
end

---Starts in one phase of a turn, at its first decision. The game has no other phase but the Action
---Cycle, unless the param `phases` lists more. Each turn pauses "before" and "after" this one.
function peninsula.phase(name, turn, position)
  position.start = position.start or {}
  position.start.turn, position.start.phase = turn, name
  position.params = position.params or {}
  position.params.phases = position.params.phases or name
  position.lua = PAUSES:gsub("PHASE", name) .. (position.lua or "")
  return peninsula.setup(position):give("end")
end

---Declines everything until the same phase of a later turn, and goes on to its first decision.
function peninsula.on_turn(t, turn)
  return t:skip_to({ turn = turn, kind = "before" }):give("end")
end

---Off-map Movement, at a side's departures. Each side has a spare unit, so that it is asked even
---when the others may not go.
function peninsula.departures(side, turn, units)
  local t = peninsula.phase("off_map_movement", turn, {
    units = {
      { id = "Union spare", box = "fort-monroe" },
      { id = "Confederate spare", box = "valley" },
      table.unpack(units),
    },
  })
  return t:skip_to({ turn = turn, side = side, kind = "departure" })
end

---Where a unit in transit is bound, and when it is due.
function peninsula.bound(t, id)
  local unit = t:unit(id)
  expect(unit.status, "in_transit", id)
  return { to = unit.arrives.box or unit.arrives.at, turn = unit.arrives.turn }
end

---A unit's hex, manpower and fatigue, with only the marks that it bears.
function peninsula.state(t, id)
  local unit = t:unit(id)
  return {
    at = unit.at,
    manpower = unit.manpower,
    fatigue = unit.fatigue,
    disorganized = unit.disorganized or nil,
    exhausted = unit.exhausted or nil,
    flanks_refused = unit.flanks_refused or nil,
    demoralized = unit.demoralized > 0 and unit.demoralized or nil,
    entrenchment = unit.entrenchment ~= "none" and unit.entrenchment or nil,
  }
end

---The Overall VP. All points are the Union's (OR-80).
function peninsula.points(t)
  expect(t:score("confederate"), 0, "the Confederates' points")
  return (t:score("union"))
end

---A cell of the Game Summary.
function peninsula.summary(t, row, week)
  return t:ask(string.format("g:cell('summary', %q, %d)", row, week))
end

return peninsula
