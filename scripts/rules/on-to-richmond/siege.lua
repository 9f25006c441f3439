-- The siege train: how it moves, how it is emplaced (10F), and its fire.

local lists = require("std.lists")

---@class Unit
---@field emplacement integer
---@field has_moved boolean

local KIND = "siege-artillery"

rules:declare("kinds", {
  {
    name = KIND,
    help = "Keeps to the routes, and bombards once it is emplaced (OR-44, OR-67, OR-68).",
    look = { symbol = "artillery" },
    arm = "artillery",
    fields_of = "artillery",
  },
})
table.insert(rules.charts.troops, KIND)

rules:declare("fields", {
  {
    name = "emplacement",
    default = 0,
    min = 0,
    max = 3,
    kinds = { KIND },
    counter = "badge",
    look = { mark = "G", color = "#a85a1c" },
    help = "A step for each week in one hex. At 3 it can fire (OR-67, a stand-in).",
  },
  { name = "has_moved", title = "Moved this week", default = false, internal = true },
})

-- OR-44, OR-67 (stand-ins). It is ready at this field's `max`.
local EMPLACEMENT = rules.charts.fields.emplacement
local SIEGE = rules:chart("siege", { range = 2 })

rules:wrap("movement_class", function(inner, g, unit)
  return unit.kind == KIND and "siege " .. rules.weather(g) or inner(g, unit)
end)

--- OR-68 (house). It marches only along routes.
rules:wrap("step_cost", function(inner, class, from, to)
  local weather = class:match("^siege (%S+)")
  if weather and #from:routes(to) == 0 then
    return refuse("OR-68", "The siege train marches only along a route.")
  end
  return inner(weather and "guns " .. weather or class, from, to)
end)

--- OR-68. It never joins an assault.
rules:wrap("check_attacker", function(inner, g, unit, target)
  if unit.kind == KIND then
    return refuse("OR-68", "The siege train never attacks. Once emplaced, it bombards.")
  end
  return inner(g, unit, target)
end)

--- OR-68. It is eliminated if it must retreat. If its stack retreats by choice, it stays (house).
rules:wrap("retreat", function(inner, g, flight, is_optional)
  local trains = lists.filter(flight.units, function(unit)
    return unit.kind == KIND
  end)
  flight.units = lists.without(flight.units, trains)
  for _, train in ipairs(is_optional and {} or trains) do
    g:log("{} cannot retreat, and is eliminated.", train)
    g:eliminate(train)
  end
  if #flight.units > 0 then
    inner(g, flight, is_optional)
  end
end)

--- OR-67. A change of hex undoes the emplacement. Coming on to the map is not such a change.
rules:on("enter", function(_g, unit, _hex, from)
  if unit.kind == KIND then
    unit.emplacement, unit.has_moved = 0, from ~= nil
  end
end)

rules:on("departed", function(_g, unit)
  unit.emplacement = 0
end)

---10F. OR-67 (a stand-in).
---@param g Game
function rules.siege_artillery_segment(g)
  local trains = g:units({ kind = KIND })
  if #trains == 0 then
    g:log("No siege train is on the map.")
  end
  for _, train in ipairs(trains) do
    if train.emplacement == EMPLACEMENT.max then
      g:log("{} is ready to fire.", train)
    elseif train.has_moved or train.unsupplied then
      local why = train.has_moved and "has moved this week" or "is out of supply"
      g:log("{} {}, and is not emplaced.", train, why)
    else
      train.emplacement = train.emplacement + 1
      g:log(
        "{} is at emplacement step {} of {} (stand-in).",
        train,
        train.emplacement,
        EMPLACEMENT.max
      )
    end
    train.has_moved = false
  end
end

---OR-44. The enemy hexes in a train's range.
---@param train Unit
---@return Hex[]
function rules.siege_targets(train)
  return lists.filter(train.at:within(SIEGE.range, 1), function(hex)
    return #rules.troops_in(hex, "confederate") > 0
  end)
end

---OR-44 (a stand-in).
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_siege_fire(g, unit)
  if unit.kind ~= KIND or unit.side ~= "union" then
    return refuse("OR-44", "Only the Union's siege train can give siege fire.")
  elseif unit.emplacement < EMPLACEMENT.max then
    local reason = "{} is at emplacement step {}, and needs {} (stand-in)."
    return refuse("OR-67", reason, unit, unit.emplacement, EMPLACEMENT.max)
  elseif unit.fatigue > 0 then
    return refuse("OR-44", "{} fires only at fatigue 0 (stand-in).", unit)
  elseif #rules.siege_targets(unit) == 0 then
    return refuse("OR-44", "{} has no enemy within {} hexes (stand-in).", unit, SIEGE.range)
  end
  return rules.check_fresh(g, unit)
end

---@param g Game
---@param train Unit
function rules.siege_fire(g, train)
  rules.tire(g, train, 1)
  rules.open_fire(g, train, rules.siege_targets(train), "OR-44")
end

table.insert(rules.charts.actions, {
  name = "siege_fire",
  title = "Siege fire (stand-in)",
  by = "troops",
  check = "check_siege_fire",
  take = "siege_fire",
})
