-- 6. Movement.
--
-- A class is "troops", "guns" or "command", and then the weather: "guns rain". A line of command
-- is barred where troops are, and pays 1 for any other step.

local lists = require("std.lists")

-- GC-38 (house), GC-39 and GC-42 (recalled). `crowd` is the least combat value that is in the way.
local MOVEMENT =
  rules:chart("movement", { guns_off_route = 1, uphill = 2, crowd = 3, leaving_zone = 1 })

local ENEMY = refuse("GC-10", "No unit may enter a hex that the enemy holds.")
local STOP = refuse("GC-41", "A unit that enters an enemy zone of control must stop there.")

---The class that `step_cost` prices a unit's steps by.
---@param g Game
---@param unit Unit
---@return string
function rules.movement_class(g, unit)
  return (rules.arm(unit) == "artillery" and "guns " or "troops ") .. rules.weather(g)
end

---GC-37. A route's cost takes the place of the terrain's, where it crosses the hexside used.
---GC-38 (house). The cheapest applies. Off the routes, artillery and a climb over a ridge pay more.
---@param class string
---@param from Hex
---@param to Hex
---@return number|Refusal
function rules.step_cost(class, from, to)
  local mover, weather = class:match("^(%S+) (%S+)")
  local ground, key = rules.ground(to, weather), weather == "rain" and "rain_cost" or "cost"
  local routes = from:routes(to)
  if ground.closed then
    return refuse("GC-38", "{} is {}, which no unit may enter.", to, ground.name)
  end
  local barrier = rules.check_hexside(from, to, weather)
  local cost, row = ground[key], ground
  if cost == nil then
    cost = ground.cost or 1
  end
  for _, name in ipairs(routes) do
    local route = rules.charts.routes[name]
    local price = route[key] or route.cost
    if price and (not cost or price <= cost) then
      cost, row = price, route
    end
  end
  if barrier then
    return barrier
  elseif not cost then
    local rule = ground.name == to.terrain and "GC-37" or "GC-46"
    return refuse(rule, "{} is {} now, and is entered only by a route.", to, ground.name)
  elseif mover == "command" then
    return itemize("hexes", 1)
  end
  cost = itemize(weather == "rain" and row.name .. " in rain" or row.name, cost, row)
  if #routes == 0 and mover == "guns" and not ground.paved then
    cost = cost + itemize("artillery off a route", MOVEMENT.guns_off_route)
  end
  if #routes == 0 and to:is_above("ridge", from) then
    cost = cost + itemize("up a ridge", MOVEMENT.uphill)
  end
  return cost + itemize("ferry", rules.ferry_cost(from, to, weather))
end

rules:wrap("route_class", function()
  return "troops dry"
end)

---GC-39. What it costs to enter the hexes that a side's troops hold.
---@param g Game
---@param side Side
---@return Toll[]
function rules.crowds(g, side)
  local values, by_cost, tolls, weather = {}, {}, {}, rules.weather(g)
  for _, unit in ipairs(rules.troops(g, side)) do
    local hex = unit.at --[[@as Hex]]
    local before = values[hex] or 0
    values[hex] = before + rules.combat_value(g, unit)
    if before < MOVEMENT.crowd and values[hex] >= MOVEMENT.crowd then
      local cost = rules.ground(hex, weather).crowding or 1
      by_cost[cost] = by_cost[cost] or {}
      table.insert(by_cost[cost], hex)
    end
  end
  for cost, hexes in pairs(by_cost) do
    tolls[#tolls + 1] = { area = g:area(hexes), cost = cost, name = "friends in the way" }
  end
  return tolls
end

---GC-39. The same for one unit, which is never in its own way.
---@param g Game
---@param unit Unit
---@return Toll[]
function rules.crowding(g, unit)
  local tolls, here = rules.crowds(g, unit.side), unit.at
  local others = here and lists.without(rules.troops_in(here, unit.side), { unit })
  if others and rules.total_value(g, others) < MOVEMENT.crowd then
    local own = g:area({ here })
    for _, toll in ipairs(tolls) do
      toll.area = toll.area:minus(own)
    end
  end
  return tolls
end

---All that limits one move of a march.
---GC-40. A unit that has not yet moved or attacked may always go one hex.
---GC-41, GC-42. It stops in an enemy zone of control, and pays to leave one.
---GC-87. If demoralized, it enters such a zone only where a friend stands.
---@param g Game
---@param march March
---@return MoveTerms
function rules.move_terms(g, march)
  local unit = march.unit
  local enemy = rules.enemy(unit.side)
  local zone = rules.enemy_zone(g, unit.side)
  ---@type MoveTerms
  local terms = {
    unit = unit,
    points = march.points,
    minimum_move = not (march.moved or march.attacked),
    class = rules.movement_class(g, unit),
    rule = "GC-37",
    closed = { { area = rules.occupied_by(g, enemy), refusal = ENEMY } },
    stop = { { area = zone, refusal = STOP } },
    entering = rules.crowding(g, unit),
    leaving = { { area = zone, cost = MOVEMENT.leaving_zone, name = "leaving a zone of control" } },
    exits = rules.exits(g, unit),
  }
  if unit.demoralized > 0 then
    local reason = "{} is demoralized, and enters an enemy zone only where a friend stands."
    local area = zone:minus(rules.occupied_by(g, unit.side))
    table.insert(terms.closed, { area = area, refusal = refuse("GC-87", reason, unit) })
  end
  return terms
end

---Where a unit could move now, or why it cannot. Troops that have no allowance yet are given the
---best that they could roll under a leader.
---@param g Game
---@param unit Unit
---@return Reach|Refusal
function rules.reach(g, unit)
  local march = rules.doing(g).march
  if not unit.at then
    return refuse("GC-25", "{} is not on the map.", unit)
  elseif rules.leads(unit) then
    return rules.transfer_reach(g, unit)
  elseif not rules.arm(unit) then
    return refuse("GC-25", "{} cannot march.", unit)
  elseif not march or march.unit ~= unit then
    local dice, added = rules.allowance(g, { unit }, true)
    local rolled = rules.allowance_waiting(g, unit)
    march = { unit = unit, points = rolled or (6 * dice + added), tried = {} }
    return not rolled and rules.check_fresh(g, unit) or g:reach(rules.move_terms(g, march))
  elseif march.moved and rules.is_engaged(g, unit) then
    return STOP
  end
  return g:reach(rules.move_terms(g, march))
end

---Moves troops from one hex along a path, and some leaders with them.
---@param g Game
---@param units Unit[]
---@param leaders Unit[]
---@param path Hex[]
---@param how string
function rules.convey(g, units, leaders, path, how)
  for _, hex in ipairs(path) do
    for _, unit in ipairs(lists.extend(lists.extend({}, units), leaders)) do
      if unit.at then
        g:move(unit, hex, how)
      end
    end
  end
end

---GC-43. A step from one enemy zone of control straight to another disorganizes a unit, or costs
---one that already is a point of manpower, unless it follows a route or joins a friend.
---@param g Game
---@param unit Unit
---@param to Hex
function rules.slip_past(g, unit, to)
  if #unit.at:routes(to) > 0 or #rules.troops_in(to, unit.side) > 0 then
    return
  elseif unit.disorganized then
    rules.straggle(g, unit, 1)
  end
  rules.disorganize(g, unit)
end

---Carries out one move of a march.
---GC-40. A unit that could not pay is left with nothing.
---GC-42. A step from zone to zone ends the march.
---@param g Game
---@param march March
---@param move Move
function rules.make_move(g, march, move)
  local unit, path = march.unit, move.path
  march.points = math.max(0, march.points - move.cost)
  local leaders = rules.riders(g, { unit })
  if #path > 0 then
    local zone = rules.enemy_zone(g, unit.side)
    g:log("{} moves from {} to {}.", unit, unit.at, move.to)
    if zone:has(unit.at) and zone:has(path[1]) then
      march.is_over = true
      rules.slip_past(g, unit, path[1])
    end
    march.moved = true
    rules.convey(g, { unit }, leaders, path, "move")
  end
  if move.exit and unit.at then
    for _, leaving in ipairs(lists.extend(lists.on_map(leaders), { unit })) do
      g:log("{} leaves the map from {}.", leaving, leaving.at)
      g:exit(leaving)
    end
  end
  rules.meet_cavalry(g, march)
end
