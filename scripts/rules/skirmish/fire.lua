-- 4. Fire.

-- SK-14. The totals that a shot needs.
rules:chart("needs", { hit = 10, rout = 14 })

-- `defender` tells the computer roughly what a result does.
rules:declare("results", {
  { name = "rout", hits = 2, defender = { loss = 1 } },
  { name = "hit", hits = 1, defender = { loss = 0.5 } },
  { name = "miss", hits = 0 },
})

---SK-12. A unit can fire at a hex in front of it, in range and in sight.
---@param g Game
---@param unit Unit
---@param hex Hex
---@return Refusal?
function rules.check_aim(g, unit, hex)
  local at = unit.at --[[@as Hex]]
  if at:distance(hex) > unit.range then
    return refuse("SK-12", "{} is beyond the range of {}, which is {}.", hex, unit, unit.range)
  elseif not rules.in_arc(at, unit.facing, rules.charts.arcs.front, hex) then
    return refuse("SK-12", "{} is not in front of {}.", hex, unit)
  end
  return rules.check_sight(g, at, hex)
end

---SK-12. Each unit fires once in a turn, alone, at one enemy that its side can see.
---@param g Game
---@param attack Attack
---@return Refusal?
function rules.check_attack(g, attack)
  local unit, hex = attack.units[1], attack.hexes[1]
  local target = hex.units[1]
  if #attack.units > 1 or #attack.hexes > 1 or unit.fired then
    return refuse("SK-12", "Each unit fires once in a turn, alone, at one hex.")
  elseif not target or target.side == unit.side or not rules.is_seen(g, unit.side, target) then
    return refuse("SK-12", "No enemy is to be seen in {}.", hex)
  end
  return rules.check_active(g, unit) or rules.check_aim(g, unit, hex)
end

---Every shot that a side could take now.
---@param g Game
---@param side Side
---@return Proposal[]
function rules.propose_attacks(g, side)
  local attacks = {}
  for _, unit in ipairs(rules.active_units(g, { side = side, fired = false })) do
    for _, hex in ipairs(g:occupied({ enemy_of = side }):near(unit.at, unit.range)) do
      local attack = { units = { unit }, hexes = { hex } }
      attacks[#attacks + 1] = not rules.check_attack(g, attack) and attack or nil
    end
  end
  return attacks
end

---SK-13. The cover of the hexside by which fire enters a hex. Through a corner, the better counts.
---@param hex Hex
---@param from Hex
---@return integer
local function hexside_cover(hex, from)
  local cover = 0
  for _, direction in ipairs({ hex:direction_to(from) }) do
    local beside = hex:neighbor(direction)
    for _, name in ipairs(beside and hex:hexsides(beside) or {}) do
      ---@cast beside Hex
      local feature = rules.charts.hexsides[name]
      if not feature.one_way or hex:is_above(name, beside) then
        cover = math.max(cover, feature.cover)
      end
    end
  end
  return cover
end

---SK-13. What is added to a shot's two dice.
---@param g Game
---@param attack Attack
---@return Assessment
function rules.assess_attack(g, attack)
  local unit, hex = attack.units[1], attack.hexes[1]
  local at, target, modifiers, sum = unit.at or hex, hex.units[1], {}, 0
  ---@param name string
  ---@param value integer|false|nil
  local function add(name, value)
    if value and value ~= 0 then
      modifiers[#modifiers + 1], sum = { name = name, value = value }, sum + value
    end
  end
  add("fire", rules.face_value(g, unit, "fire"))
  add("from above", at.height > hex.height and 1)
  add("point blank", at:distance(hex) == 1 and 1)
  add("flank", target and not rules.in_arc(hex, target.facing, rules.charts.arcs.front, at) and 2)
  add("moved", unit.moved and -1)
  add(hex.terrain, -rules.charts.terrain[hex.terrain].cover)
  add("wall or bank", -hexside_cover(hex, at))
  add("smoke", hex.smoke and -1)
  local summary = string.format("Two dice %+d, to make %d", sum, rules.charts.needs.hit)
  return { modifiers = modifiers, summary = summary }
end

---SK-14. It only rolls, so that the exact odds can be found by trying every roll.
---@param g Game
---@param assessment Assessment
---@return string
function rules.resolve_attack(g, assessment)
  local total = g:roll("2d6", "fire", { modifiers = assessment.modifiers })
  return total >= rules.charts.needs.rout and "rout"
    or total >= rules.charts.needs.hit and "hit"
    or "miss"
end

---SK-14. A hit scores 1. The first turns a counter over, and the second eliminates it.
---SK-15. A mortar that a unit next to it would eliminate is taken, and joins that unit's formation.
---@param g Game
---@param unit Unit
---@param target Unit
---@param hits integer
function rules.strike(g, unit, target, hits)
  local left = target.reduced and 1 or 2
  g:add_score(unit.side, math.min(hits, left), "Hits")
  target.reduced = true
  if hits < left then
    g:log("{} is reduced.", target)
  elseif rules.charts.kinds[target.kind].can_be_taken and unit.at:distance(target.at) == 1 then
    g:log("{} takes {}.", unit, target)
    target.side, target.formation = unit.side, unit.formation
    target.moved, target.fired = true, true
    g:move(target, target.at, "capture") -- So that its hex changes hands with it.
  else
    g:log("{} is eliminated.", target)
    g:eliminate(target)
  end
end

---One step of a formation's fire. SK-10. A unit that fires gives itself away.
---SK-16. A mortar's shot leaves smoke in the hex.
---@param g Game
---@return boolean again
function rules.firing(g)
  local side = g.vars.active and g.vars.active.side
  local attack = side
    and #rules.propose_attacks(g, side) > 0
    and g:choose(side, "attack", { g:attacks(), "end" }, {
      prompt = "Fire with a unit of " .. g.vars.active.name .. ".",
      labels = { ["end"] = "End fire" },
    })
  if not attack or attack == "end" then
    return false
  end
  local unit, hex = attack.units[1], attack.hexes[1]
  local target = hex.units[1]
  unit.fired, unit.spotted = true, true
  g:log("{} fires at {}.", unit, target)
  local hits = rules.charts.results[rules.resolve_attack(g, rules.assess_attack(g, attack))].hits
  if hits > 0 then
    rules.strike(g, unit, target, hits)
  else
    g:log("The shot misses.")
  end
  if rules.charts.kinds[unit.kind].smokes and not hex.smoke then
    hex.smoke, g:store("skirmish/smoke")[hex] = true, true
  end
  return true
end

-- SK-16. Smoke that the scenario paints stays.
rules:on("turn_end", function(g)
  local smoking = g:store("skirmish/smoke")
  for hex in pairs(smoking) do
    hex.smoke, smoking[hex] = false, nil
  end
end)
