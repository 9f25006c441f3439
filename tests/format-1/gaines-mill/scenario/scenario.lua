-- Gaines's Mill, 26 to 28 June 1862: the calendar, the first initiative and the score.

local lists = require("std.lists")

rules:declare("params", {
  { name = "win_at", default = 20, help = "The least score that is a Confederate win." },
  { name = "draw_at", default = 10, help = "The least score that is not a Union win." },
})

local POINTS =
  rules:chart("points", { turkey_hill = 5, hanover = 10, railway = 10, depot = 10, richmond = -40 })

-- From Savage's Station to White House. It crosses the Chickahominy between the second and third.
-- stylua: ignore
local RAILWAY = {
  "N1528", "N1628", "N1728", "N1827", "N1928", "N2027", "N2127",
  "N2126", "N2225", "N2325", "N2425", "N2525", "N2625", "N2726",
}

local DAYS = { "Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday" }

rules:remove_phase("random_events")

rules:wrap("check_setup", function(inner, g)
  local faults = inner(g)
  if g.params.rain_chance > 0 then
    local refusal =
      refuse("GC-15", "This scenario has no Random Events phase, to roll for rain in.")
    faults[#faults + 1] = { refusal = refusal, param = "rain_chance", help = "Use rain_turns." }
  end
  return faults
end)

rules:wrap("turn_title", function(_inner, _g, turn)
  local day, date = DAYS[(turn - 1) % 7 + 1], 25 + turn
  return date <= 30 and day .. " " .. date .. " June" or day .. " " .. date - 30 .. " July"
end)

--- The Confederates win the first initiative without a roll.
rules:wrap("initiative", function(inner, g)
  if not rules.once(g, "first initiative") then
    return inner(g)
  end
  rules.round(g).winner = "confederate"
  g:log("Lee opens the offensive: the Confederates have the initiative.")
end)

---The hexes among these that hold some of a side's troops of these kinds.
---@param g Game
---@param side Side
---@param kind KindName|KindName[]
---@param hexes HexRef[]|PlaceName
---@return Hex[]
local function held(g, side, kind, hexes)
  return g:occupied({ side = side, kind = kind }):intersect(g:area(hexes)):hexes()
end

---One thing that scores for the Confederates if it is so at the end.
---@class Item
---@field name string
---@field points number
---@field holds boolean

---@param g Game
---@return table<string, Item>
local function items(g)
  local is_cut = #held(g, "confederate", rules.charts.troops, RAILWAY) > 0
    or not g:hex(RAILWAY[2]):has("bridge", RAILWAY[3])
  local holds = {
    turkey_hill = { "Turkey Hill", #held(g, "confederate", "infantry", "Turkey Hill") > 0 },
    hanover = { "Hanover County cleared", #held(g, "union", "infantry", "Hanover County") == 0 },
    railway = { "Railway cut", is_cut },
    depot = { "Depot destroyed", #g:units({ kind = "depot", status = "eliminated" }) > 0 },
    richmond = { "Richmond entered", #held(g, "union", "infantry", "Richmond") > 0 },
  }
  local all = {}
  for key, item in pairs(holds) do
    all[key] = { name = item[1], points = POINTS[key], holds = item[2] }
  end
  return all
end

---Keeps the score at what it would be if the game ended now.
---@param g Game
local function count_places(g)
  local counted = g:store("gaines-mill/places_counted")
  for key, item in pairs(items(g)) do
    if item.holds ~= (counted[key] == true) then
      counted[key] = item.holds
      g:add_score("confederate", item.holds and item.points or -item.points, item.name)
      local text = item.holds and "{}: {} points, as things stand." or "{}: no longer."
      g:log(text, table.unpack({ item.name, item.holds and item.points or nil }))
    end
  end
end

rules:on("event_check", count_places)

rules:wrap("score_loss", function(_inner, g, unit, points)
  local is_union = unit.side == "union"
  points = points * g.params.loss_points
  g:add_score(
    "confederate",
    is_union and points or -points,
    is_union and "Union losses" or "Own losses"
  )
end)

rules:wrap("verdict", function(_inner, g)
  local score, win_at, draw_at = g:score("confederate"), g.params.win_at, g.params.draw_at
  local reason = "The Confederates have %g points. They need %d to win, and %d to draw."
  return {
    winner = score >= win_at and "confederate" or score < draw_at and "union" or nil,
    level = (score >= win_at or score < draw_at) and "Victory" or "Draw",
    reason = reason:format(score, win_at, draw_at),
  }
end)

--- The map marks the places that score.
rules:wrap("objectives", function(inner, g)
  local objectives, now = inner(g), items(g)
  for key, label in pairs({ turkey_hill = "N1425", depot = "N2726", richmond = "N0627" }) do
    local is_gain = now[key].points > 0
    objectives[#objectives + 1] = {
      hex = g:hex(label),
      points = math.abs(now[key].points),
      held_by = now[key].holds == is_gain and "confederate" or "union",
    }
  end
  return objectives
end)

--- The same score, as goals for the computer.
rules:wrap("goals", function(_inner, g, side)
  local now, goals = items(g), {}
  ---@param key string
  ---@param hexes Hex[]
  ---@param is_for_infantry boolean
  local function want(key, hexes, is_for_infantry)
    local is_held = (now[key].holds == (now[key].points > 0)) == (side == "confederate")
    local arm = is_for_infantry and not is_held and "infantry" or nil
    goals[#goals + 1] =
      { hexes = hexes, points = math.abs(now[key].points), is_held = is_held, arm = arm }
  end
  local railway = g:area(RAILWAY):hexes()
  local raiders = held(g, "confederate", rules.charts.troops, RAILWAY)
  local in_hanover = held(g, "union", "infantry", "Hanover County")
  local invaders = held(g, "union", "infantry", "Richmond")
  want("turkey_hill", g:place("Turkey Hill"), true)
  want("railway", #raiders > 0 and raiders or railway, false)
  want("richmond", #invaders > 0 and invaders or g:place("Richmond"), true)
  local county = side == "union" and g:place("Hanover County") or {}
  want("hanover", #in_hanover > 0 and in_hanover or county, true)
  if not now.depot.holds then
    want("depot", g:place("White House"), false)
  end
  return lists.filter(goals, function(goal)
    return #goal.hexes > 0
  end)
end)
