-- 3. Zones of control.

local STOP = refuse("BG-17", "A unit must stop when it enters an enemy zone of control.")

---BG-14. Every unit controls the six hexes round it.
---BG-15. Its zone crosses bridges and fords, but not a plain creek, and covers no ferry.
---@param _class string
---@param from Hex
---@param to Hex
---@return boolean
function rules.zone_reaches(_class, from, to)
  return rules.is_land(to) and not rules.is_barrier(from, to)
end

---BG-14, BG-16. The hexes that a side's enemies control, whoever stands in them.
---@param g Game
---@param side Side
---@return Area
function rules.enemy_zone(g, side)
  return g:zone({ enemy_of = side }, "land")
end

---The hexes that a side's enemies stand in.
---@param g Game
---@param side Side
---@return Area
function rules.enemy_hexes(g, side)
  return g:occupied({ enemy_of = side })
end

---BG-17. It costs nothing more to enter an enemy zone, but the move ends there.
---@param g Game
---@param unit Unit
---@return Limit?
function rules.zone_stop(g, unit)
  return { area = rules.enemy_zone(g, unit.side), refusal = STOP }
end

---BG-18. A unit in an enemy zone cannot move. It gets out only through combat.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_pinned(g, unit)
  local at = unit.at
  if at and rules.enemy_zone(g, unit.side):has(at) then
    return refuse("BG-18", "{} is in an enemy zone of control at {}, so it cannot move.", unit, at)
  end
end

---BG-19. Enemies in these two hexes are in contact if each is in the other's zone.
---@param g Game
---@param a Hex
---@param b Hex
---@return boolean
function rules.in_contact(g, a, b)
  return g:zone_reaches("land", a, b) and g:zone_reaches("land", b, a)
end
