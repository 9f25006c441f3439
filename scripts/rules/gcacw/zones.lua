-- 2. Zones of control.
--
-- A zone's class is "zone" or "full", and then the weather: "full rain".

local TROOPS = rules.charts.troops

---GC-13. A zone is restricted between two woods hexes (house), unless a route joins them.
---@param from Hex
---@param to Hex
---@return boolean
function rules.is_restricted(from, to)
  local terrain = rules.charts.terrain
  local is_thick = terrain[from.terrain].thick and terrain[to.terrain].thick
  return is_thick == true and #from:routes(to) == 0
end

---GC-11. A zone of control does not cross a river that has no usable crossing.
---GC-12. It enters or leaves a swamp or a mountain only along a route.
---GC-13. A full zone is one that is not restricted.
---@param class string
---@param from Hex
---@param to Hex
---@return boolean
function rules.zone_reaches(class, from, to)
  local sort, weather = class:match("^(%S+) (%S+)")
  if rules.ground(to, weather).closed or rules.check_hexside(from, to, weather) then
    return false
  elseif not (rules.ground(from, weather).cost and rules.ground(to, weather).cost) then
    return #from:routes(to) > 0
  end
  return sort ~= "full" or not rules.is_restricted(from, to)
end

---GC-11, GC-14. Where a side's troops have a zone of control, restricted or not.
---@param g Game
---@param side Side
---@return Area
function rules.own_zone(g, side)
  return g:zone({ side = side, kind = TROOPS }, "zone " .. rules.weather(g))
end

---GC-11. The hexes that a side's enemies control, whoever stands in them.
---@param g Game
---@param side Side
---@return Area
function rules.enemy_zone(g, side)
  return rules.own_zone(g, rules.enemy(side))
end

---GC-14. Where a side's own troops have a full zone, which alone blocks command.
---@param g Game
---@param side Side
---@return Area
function rules.full_zone(g, side)
  return g:zone({ side = side, kind = TROOPS }, "full " .. rules.weather(g))
end

---Whether troops in one hex have a zone of control in another.
---@param g Game
---@param from Hex
---@param to Hex
---@return boolean
function rules.controls(g, from, to)
  return g:zone_reaches("zone " .. rules.weather(g), from, to)
end

---GC-41. Whether a unit stands in an enemy zone of control. Friends do not cancel it.
---@param g Game
---@param unit Unit
---@return boolean
function rules.is_engaged(g, unit)
  return rules.enemy_zone(g, unit.side):has(unit.at)
end
