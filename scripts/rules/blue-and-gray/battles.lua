-- 4. Who must fight.
--
-- BG-24 needs no code: an attack at any odds is legal, and counts for BG-20 like any other.

local lists = require("std.lists")

---@class Unit
---@field has_attacked boolean
---@field was_attacked boolean

-- Marks that last for one combat phase.
rules:declare("fields", {
  {
    name = "has_attacked",
    title = "Has attacked",
    default = false,
    internal = true,
    counter = "dim",
  },
  {
    name = "was_attacked",
    title = "Has been attacked",
    default = false,
    internal = true,
    counter = "dim",
  },
})

local LABELS = { ["end"] = "End combat" }

---Refuses a unit that may not attack at all. One that is refused here owes no battle either.
---BG-22. A unit attacks only once in a phase.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_attacker(g, unit)
  if not unit.at then
    return refuse("BG-21", "{} is not on the map.", unit)
  elseif unit.has_attacked then
    return refuse("BG-22", "{} has already attacked in this phase.", unit)
  end
  return rules.check_effective(g, unit)
end

---Refuses a hex that a side may not attack at all. One that is refused here is owed no battle.
---BG-22, BG-42. It must hold an enemy that has not been attacked in this phase (house rule).
---@param _g Game
---@param side Side
---@param hex Hex
---@return Refusal?
function rules.check_target(_g, side, hex)
  if not rules.is_land(hex) then
    return refuse("BG-12", "There is no combat in {}, a {} hex.", hex, hex.terrain)
  end
  local spent
  for _, unit in ipairs(hex.units) do
    if unit.side ~= side then
      if not unit.was_attacked then
        return nil
      end
      spent = unit
    end
  end
  if spent then
    return refuse("BG-22", "{} in {} has already been attacked in this phase.", spent, hex)
  end
  return refuse("BG-21", "There is no enemy in {}.", hex)
end

---The hexes of a side's enemies that have yet to be attacked in this phase.
---@param g Game
---@param side Side
---@return Area
function rules.unattacked_hexes(g, side)
  return g:occupied({ enemy_of = side, was_attacked = false })
end

---The hexes of a side's units that have yet to attack in this phase.
---@param g Game
---@param side Side
---@return Area
function rules.unspent_hexes(g, side)
  return g:occupied({ side = side, has_attacked = false })
end

---BG-26. The hexes in contact with `from` that a side has yet to attack.
---@param g Game
---@param side Side
---@param from Hex
---@return Hex[]
function rules.live_targets(g, side, from)
  local targets = {}
  for _, hex in ipairs(rules.unattacked_hexes(g, side):near(from)) do
    if rules.in_contact(g, from, hex) and not rules.check_target(g, side, hex) then
      targets[#targets + 1] = hex
    end
  end
  return targets
end

---BG-26. A side's units in contact with `target` that have yet to attack, and can.
---@param g Game
---@param side Side
---@param target Hex
---@return Unit[]
function rules.live_attackers(g, side, target)
  local units = {}
  for _, hex in ipairs(rules.unspent_hexes(g, side):near(target)) do
    if rules.in_contact(g, hex, target) then
      for _, unit in ipairs(hex.units) do
        if unit.side == side and not rules.check_attacker(g, unit) then
          units[#units + 1] = unit
        end
      end
    end
  end
  return units
end

---The units of one hex that must attack, and the hexes that they could.
---@class Front
---@field hex Hex
---@field units Unit[]
---@field targets Hex[]

---BG-20. Every unit in contact must attack, and every enemy in contact must be attacked.
---BG-26. These are the contacts that are still live: neither end has fought (house rule).
---@param g Game
---@param side Side
---@param most? integer How many are wanted, if not all.
---@return Front[]
function rules.live_contacts(g, side, most)
  local fronts, by_hex = {}, {}
  local unfought = { side = side, has_attacked = false }
  for _, unit in ipairs(g:units(unfought, rules.enemy_zone(g, side))) do
    local hex = unit.at --[[@as Hex]]
    if (by_hex[hex] or #fronts ~= most) and not rules.check_attacker(g, unit) then
      local front = by_hex[hex]
      if front then
        table.insert(front.units, unit)
      else
        front = { hex = hex, units = { unit }, targets = rules.live_targets(g, side, hex) }
        by_hex[hex] = front
        fronts[#fronts + 1] = #front.targets > 0 and front or nil
      end
    end
  end
  return fronts
end

---BG-21. An attacker that is not bombarding must be in contact with every hex attacked.
---BG-48. A gun in an enemy zone that touches none of them is trying to bombard, and may not.
---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@return Refusal?
function rules.check_contact(g, unit, hexes)
  local at = unit.at --[[@as Hex]]
  for _, hex in ipairs(hexes) do
    if not rules.in_contact(g, at, hex) then
      local function touches(other)
        return rules.in_contact(g, at, other)
      end
      if rules.range(g, unit) > 0 and not lists.first(hexes, touches) then
        local reason = "{} is in an enemy zone of control, so it cannot bombard {}."
        return refuse("BG-48", reason, unit, hex)
      elseif at:distance(hex) == 1 then
        return refuse("BG-19", "{} cannot attack across the hexside {}/{}.", unit, at, hex)
      end
      return refuse("BG-21", "{} in {} is not next to {}.", unit, at, hex)
    end
  end
end

---BG-23. A stack in contact attacks as one, less any unit in it that cannot attack.
---@param g Game
---@param unit Unit An attacker in contact.
---@param attack Attack
---@return Refusal?
function rules.check_stack(g, unit, attack)
  for _, other in ipairs(unit.at.units) do
    if
      not lists.has(attack.units, other)
      and other.side == unit.side
      and not rules.check_attacker(g, other)
    then
      return refuse("BG-23", "{} is stacked with {}, so they must attack together.", other, unit)
    end
  end
end

---BG-27. A battle may not leave a unit of either side, which has a live contact now, with nobody
---to fight. A bombardment counts as cover only once it has been made (house rule).
---@param g Game
---@param attack Attack
---@return Refusal?
function rules.check_stranding(g, attack)
  local units, hexes = attack.units, attack.hexes
  local side = units[1].side
  for _, hex in ipairs(hexes) do
    for _, unit in ipairs(rules.live_attackers(g, side, hex)) do
      local at = unit.at --[[@as Hex]]
      if not lists.has(units, unit) and lists.has_all(hexes, rules.live_targets(g, side, at)) then
        local reason = "{} in {} must attack, and this battle would leave it no enemy to fight."
        return refuse("BG-27", reason, unit, at)
      end
    end
  end
  for _, at in ipairs(lists.hexes_of(units)) do
    for _, hex in ipairs(rules.live_targets(g, side, at)) do
      if not lists.has(hexes, hex) and lists.has_all(units, rules.live_attackers(g, side, hex)) then
        local reason = "{} in {} must be attacked, and this battle would leave nobody to do it."
        return refuse("BG-27", reason, hex.units, hex)
      end
    end
  end
end

---BG-21. A battle is some units of one side against some enemy hexes, settled by one roll.
---@param g Game
---@param attack Attack
---@return Refusal?
function rules.check_attack(g, attack)
  local units, hexes = attack.units, attack.hexes
  if #units == 0 or #hexes == 0 then
    return refuse("BG-21", "A battle needs at least one attacker and one hex to attack.")
  elseif not rules.is_day(g) then
    return refuse("BG-57", "There is no combat on a night turn.")
  end
  local side, refusal = units[1].side, nil
  for _, unit in ipairs(units) do
    refusal = refusal
      or unit.side ~= side and refuse(
        "BG-21",
        "{} and {} are not on the same side.",
        units[1],
        unit
      )
      or rules.check_attacker(g, unit)
  end
  for _, hex in ipairs(hexes) do
    refusal = refusal or rules.check_target(g, side, hex)
  end
  if refusal then
    return refusal
  end
  local guns, in_contact = rules.split_attackers(g, attack)
  for _, unit in ipairs(in_contact) do
    refusal = refusal or rules.check_contact(g, unit, hexes) or rules.check_stack(g, unit, attack)
  end
  return refusal
    or rules.check_support(g, guns, attack)
    or rules.check_stranding(g, attack)
    or rules.check_column(g, attack)
end

---BG-28. Battles that would between them settle every live contact. A contact is dropped while
---both of its hexes have another, which leaves groups of one hex against one or more (house rule).
---@param fronts Front[]
---@return Attack[]
function rules.plan_battles(fronts)
  local contacts = {}
  for _, front in ipairs(fronts) do
    for _, hex in ipairs(front.targets) do
      contacts[hex] = (contacts[hex] or 0) + 1
    end
  end
  local battles, by_target = {}, {}
  for _, front in ipairs(fronts) do
    local kept, left = {}, #front.targets
    for _, hex in ipairs(front.targets) do
      if left > 1 and contacts[hex] > 1 then
        left, contacts[hex] = left - 1, contacts[hex] - 1
      else
        kept[#kept + 1] = hex
      end
    end
    if not by_target[kept[1]] then
      by_target[kept[1]] = { units = {}, hexes = kept }
      battles[#battles + 1] = by_target[kept[1]]
    end
    lists.extend(by_target[kept[1]].units, front.units)
  end
  return battles
end

---BG-28. These rules always leave a way to fight what is owed. If a mod does not, this says why.
---@param g Game
---@param side Side
---@return string?
local function why_stuck(g, side)
  local battle = rules.plan_battles(rules.live_contacts(g, side))[1]
  local refusal = battle and rules.check_attack(g, battle)
  return refusal
    and string.format(
      "BG-28: %s must attack, but every battle is refused (%s: %s) "
        .. "To excuse a unit or a hex from combat, wrap check_attacker or check_target.",
      battle.units[1].name,
      refusal.rule,
      refusal.reason
    )
end

---Asks for the next battle. BG-26. The phase cannot end while a contact is live (house rule).
---@param g Game
---@param side Side
---@param front Front? The first live contact.
---@return Attack|"end"
local function choose_battle(g, side, front)
  return g:choose(side, "attack", { g:attacks(), "end" }, {
    prompt = front and "Declare a battle. Every unit in contact must fight."
      or "Bombard, or end the phase.",
    about = function()
      local owing = {}
      for _, each in ipairs(rules.live_contacts(g, side)) do
        lists.extend(owing, each.units)
      end
      return owing
    end,
    stuck = function()
      return why_stuck(g, side)
    end,
    labels = LABELS,
    check = function(answer)
      if answer == "end" and front then
        local reason = "{} in {} must still attack, being in contact with {}."
        return refuse("BG-26", reason, front.units, front.hex, front.targets)
      end
    end,
  })
end

---BG-22. What a unit has done or suffered counts only for the phase.
---@param g Game
function rules.forget_attacks(g)
  g:reset("has_attacked", "was_attacked", "advanced", "displaced", "held_fire")
end

---One step of the combat phase. BG-25. Each battle is fought to its end before the next is named.
---@param g Game
---@param side Side
---@return boolean again
function rules.combat(g, side)
  local front = rules.live_contacts(g, side, 1)[1]
  if front or rules.can_bombard(g, side) then
    local answer = choose_battle(g, side, front)
    if answer ~= "end" then
      rules.fight(g, answer --[[@as Attack]])
      return true
    end
  end
  rules.withdraw_ineffective(g, side)
  rules.forget_attacks(g)
  return false
end
