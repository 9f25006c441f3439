-- 12. Cavalry retreat.

-- GC-84, GC-85 (partly recalled). `strong` is added from a combat value of `strong_from`, and
-- `weak` up to one of `weak_to`. The enemy loses a movement point for each `delay` of the roll.
local CHART = rules:chart("cavalry_retreat", {
  strong_from = 3,
  strong = 2,
  weak_to = 1,
  weak = -1,
  mountain = 3,
  against_cavalry = -2,
  caught_to = 1,
  delay = 2,
})

---GC-84.
---@param g Game
---@param units Unit[]
---@param enemies Unit[]
---@return Modifier[]
function rules.cavalry_retreat_modifiers(g, units, enemies)
  local value, modifiers = rules.total_value(g, units), {}
  if value >= CHART.strong_from or value <= CHART.weak_to then
    local added = value >= CHART.strong_from and CHART.strong or CHART.weak
    modifiers[1] = { name = string.format("Combat value %g", value), value = added }
  end
  if units[1].at.terrain == "mountain" then
    modifiers[#modifiers + 1] = { name = "Mountain", value = CHART.mountain }
  end
  if rules.column_arm(enemies) == "cavalry" then
    modifiers[#modifiers + 1] = { name = "Against cavalry", value = CHART.against_cavalry }
  end
  return modifiers
end

---GC-83. Lets a hex that holds only cavalry try to slip away from some enemies.
---GC-85. Unless it is caught, it gains a fatigue and retreats.
---GC-86 (house). The weak and the worn out are disorganized too. With no path, it cannot try.
---@param g Game
---@param hex Hex
---@param enemies Unit[] The unit that is marching, or those that assault.
---@return integer? delay The movement points that the enemy loses, if it got away.
function rules.cavalry_retreat(g, hex, enemies)
  local side, from = rules.enemy(enemies[1].side), enemies[1].at --[[@as Hex]]
  local units = rules.troops_in(hex, side)
  if #units == 0 or rules.column_arm(units) ~= "cavalry" then
    return nil
  end
  local flight = rules.flight(g, units, "cavalry", from, { from })
  local answer = rules.can_retreat(g, flight)
    and g:choose(side, "cavalry_retreat", { "retreat", "stay" }, {
      prompt = "Does " .. units[1] .. " try to slip away from " .. enemies[1] .. "?",
      labels = { retreat = "Slip away", stay = "Stand fast" },
      rule = "GC-83",
      about = units,
      advice = function()
        return rules.advise_cavalry(g, units, enemies)
      end,
    })
  if answer ~= "retreat" then
    return nil
  end
  local roll = g:roll("1d6", "cavalry retreat, " .. units[1], {
    modifiers = rules.cavalry_retreat_modifiers(g, units, enemies),
    needs = CHART.caught_to + 1 .. " or more",
  })
  if roll <= CHART.caught_to then
    g:log("The cavalry is caught, and stays.")
    return nil
  end
  local is_weak = rules.total_value(g, units) <= CHART.weak_to
  for _, unit in ipairs(units) do
    if is_weak or unit.fatigue >= rules.charts.fields.fatigue.max then
      rules.disorganize(g, unit)
    end
    rules.tire(g, unit, 1)
  end
  rules.retreat(g, flight)
  return math.floor(roll / CHART.delay)
end

---GC-83. Each hex of cavalry that has a marching unit in its zone of control gets one try in that
---march (house). An advance that ends the march gives it none (house).
---@param g Game
---@param march March
function rules.meet_cavalry(g, march)
  local unit = march.unit
  local enemies = rules.occupied_by(g, rules.enemy(unit.side))
  for _, hex in ipairs(unit.at and unit.at.neighbors or {}) do
    if enemies:has(hex) and not march.tried[hex] and rules.controls(g, hex, unit.at) then
      march.tried[hex] = true
      local delay = rules.cavalry_retreat(g, hex, { unit })
      if delay then
        g:log("{} is delayed by {} MP.", unit, delay)
        march.points = math.max(0, march.points - delay)
      end
    end
  end
end
