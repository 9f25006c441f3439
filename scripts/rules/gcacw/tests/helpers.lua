-- What the tests in this folder share. They are the worked cases of the written rules, and
-- `sandtable test gcacw` runs them.
--
-- In a drawing, U5 is Union infantry of manpower 5, and C3 is Confederate. The top left hex is
-- 0101, and even columns sit half a hex lower, so these are the six hexes round 0202:
--
--          0201
--     0102      0302
--          0202
--     0103      0303
--          0203

local helpers = {}

---Starts a drawn position, and goes on to a side's first action.
---
---The drawing is the top left corner of a map of 9 by 12 hexes. Its units are all of I Corps,
---unless its key gives a `formation`. Each side has a reserve at the foot of the map, so that it is
---always asked, and the day ends only when both pass.
function helpers.action(side, position)
  local key = position.key or {}
  position.key = function(word)
    if word:find("^%u") then
      local unit = key[word] or {}
      unit.formation = unit.formation or "I Corps"
      return unit
    end
  end
  position.map = position.map or {}
  position.map.grid = { columns = 9, rows = 12 }
  position.units =
    { { id = "Union reserve", at = "0112" }, { id = "Confederate reserve", at = "0912" } }
  return setup(position):skip_to({ kind = "action", side = side })
end

---Passes until the first action of the next day.
function helpers.next_day(t)
  return t:skip_to({ turn = t:decision().turn + 1, kind = "action" })
end

---A unit's hex, manpower and fatigue, with only the marks that it bears. So a test that compares
---this with a table also shows that the unit has no other mark.
function helpers.state(t, id)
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

function helpers.combat_value(t, id)
  return t:ask(string.format("rules.combat_value(g, g:unit(%q))", id))
end

---The movement points that the marching unit has left.
function helpers.points_left(t)
  return t:ask("rules.doing(g).march.points")
end

---The total of each roll so far that has this label in the log, with its modifiers added.
function helpers.rolls(t, label)
  local totals = {}
  for total in t:log():gmatch("%(" .. label .. "%): (%-?%d+)") do
    totals[#totals + 1] = tonumber(total)
  end
  return totals
end

return helpers
