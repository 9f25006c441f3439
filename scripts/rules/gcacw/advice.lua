-- How the computer answers each decision. Nothing here makes an order legal or not.

local appraisal = require("appraisal")
local lists = require("std.lists")

---How a unit fights, for decisions that have no advice of their own.
---@param g Game
---@param unit Unit
---@return Outlook
function rules.outlook(g, unit)
  local arm, dice, added = rules.arm(unit), rules.allowance(g, { unit }, false)
  return {
    class = rules.movement_class(g, unit),
    points = arm and 3.5 * dice + added or 0,
    zone = arm and "zone " .. rules.weather(g),
    attacks = arm ~= nil and arm ~= "artillery" and unit.demoralized == 0,
  }
end

---The best that one march could do.
---@class Plan
---@field gain number Over staying put.
---@field hex Hex Where it goes.
---@field attack? Attack What it does there.

---The best attack that a unit could make from a hex with the points that it has left.
---@param view Appraisal
---@param unit Unit
---@param from Hex
---@param points number
---@param leader? Unit
---@return Attack?
---@return number gain
local function best_attack(view, unit, from, points, leader)
  local g, best, top = view.g, nil, 0
  local type = lists.first({ "prepared", "normal", "hasty", "column" }, function(type)
    return (rules.charts.attack_types[type][rules.arm(unit)] or math.huge) <= points and type
  end)
  for _, foe in ipairs(type and unit.demoralized == 0 and view.near[from] or {}) do
    local is_worth_a_look = from:distance(foe.hex) == 1
      and 2 * rules.combat_value(g, unit) >= foe.defence
      and rules.controls(g, from, foe.hex)
    if is_worth_a_look then
      local attack = { units = { unit }, hexes = { foe.hex }, type = type }
      local battle = rules.battle(g, attack)
      battle.from, battle.leaders[#battle.leaders + 1] = from, leader
      local gain = appraisal.combat(view, battle)
      if gain and gain > top then
        best, top = attack, gain
      end
    end
  end
  return best, top
end

---@param view Appraisal
---@param march March
---@param leader? Unit One who would ride with it.
---@return Plan
local function plan(view, march, leader)
  local g, unit = view.g, march.unit
  local here = unit.at --[[@as Hex]]
  local zone = rules.zone(g, rules.enemy(unit.side))
  local is_engaged, standing = zone:has(here), appraisal.standing(view, unit)
  local staying = standing(here)
  local attack, gain = best_attack(view, unit, here, march.points, leader)
  local best = { gain = gain, hex = here, attack = attack }
  -- A unit that has gone where it meant to does not turn back, unless it has since won a fight.
  local has_arrived = march.moved and (is_engaged or not march.attacked and not march.forced)
  local is_fixed = has_arrived or appraisal.is_posted(view, unit)
  local reach = not is_fixed and g:reach(rules.move_terms(g, march))
  for _, hex in ipairs(reach and reach:hexes() or {}) do
    attack, gain = nil, 0
    if reach and view.near[hex] and zone:has(hex) then
      local cost, path = reach:to(hex)
      if not (is_engaged and #path == 1) then
        attack, gain = best_attack(view, unit, hex, march.points - cost, leader)
      elseif #here:routes(hex) == 0 and not view.friends[hex] then
        gain = -0.15 * unit.manpower
      end
    end
    -- A move must be better by more than a whisker, or the unit would fidget.
    gain = gain + standing(hex) - staying - 0.05
    if gain > best.gain then
      best = { gain = gain, hex = hex, attack = attack }
    end
  end
  return best
end

---What a march that has yet to be ordered promises on a middling roll, less its fatigue.
---@param view Appraisal
---@param unit Unit
---@param leader? Unit
---@return Plan
local function prospect(view, unit, leader)
  local dice, added = rules.allowance(view.g, { unit }, leader ~= nil)
  local best =
    plan(view, { unit = unit, points = math.floor(3.5 * dice) + added, tried = {} }, leader)
  best.gain = best.gain > 0 and best.gain - appraisal.weariness(view, unit) or 0
  return best
end

---The strongest of some units, no more than a number of them.
---@param g Game
---@param units Unit[]
---@param count integer
---@return Unit[]
function rules.advise_strongest(g, units, count)
  local sorted = lists.extend({}, units)
  table.sort(sorted, function(a, b)
    return rules.combat_value(g, a) > rules.combat_value(g, b)
  end)
  return { table.unpack(sorted, 1, math.min(count, #sorted)) }
end

---How many of some units a leader may order at once.
---@param g Game
---@param leader Unit
---@param count integer
---@return integer
local function span(g, leader, count)
  while count > 1 and rules.check_span(g, leader, count) do
    count = count - 1
  end
  return count
end

---The assault that promises most, allowing for the leader's roll and the fatigue.
---@param view Appraisal
---@param leader Unit
---@return Attack?
---@return number gain
local function best_assault(view, leader)
  local g, best, top = view.g, nil, -math.huge
  for _, proposal in ipairs(rules.assaults(g, leader)) do
    local all = lists.extend(lists.extend({}, proposal.units), proposal.optional)
    local units = rules.advise_strongest(g, all, span(g, leader, #all))
    local gain, by_size = -0.3 * #units, {}
    for roll = 1, 6 do
      local size = math.min(rules.assault_size(leader, roll), #units)
      if size > 0 and not by_size[size] then
        local going = rules.advise_strongest(g, units, size)
        local battle = rules.battle(g, { units = going, hexes = proposal.hexes, type = "assault" })
        battle.leaders[#battle.leaders + 1] = leader
        by_size[size] = appraisal.combat(view, battle) or -2
      end
      gain = gain + (by_size[size] or 0) / 6
    end
    if gain > top then
      best, top = { units = units, hexes = proposal.hexes, type = "assault" }, gain
    end
  end
  return best, top
end

---@param g Game
---@param leader Unit
---@return Attack?
function rules.advise_assault(g, leader)
  return (best_assault(appraisal.of(g, leader.side), leader))
end

---The units that a leader should activate, the most promising first, and what they promise.
---@param view Appraisal
---@param leader Unit
---@param commanded Unit[]
---@return Unit[]
---@return number gain
local function best_activation(view, leader, commanded)
  local gains = {}
  local units = lists.filter(commanded, function(unit)
    gains[unit] = prospect(view, unit, leader).gain
    return gains[unit] > 0
  end)
  table.sort(units, function(a, b)
    return gains[a] > gains[b]
  end)
  units = { table.unpack(units, 1, span(view.g, leader, #units)) }
  return units, lists.sum(units, function(unit)
    return gains[unit]
  end)
end

---@param g Game
---@param leader Unit
---@return Unit[]
function rules.advise_activation(g, leader)
  return (best_activation(appraisal.of(g, leader.side), leader, rules.commanded(g, leader)))
end

---The action that promises most, or a pass. Units with a leader at hand march under him.
---@param g Game
---@param side Side
---@return Action|"pass"
function rules.advise_action(g, side)
  local view, led = appraisal.of(g, side), {}
  local best, top = "pass", 0 ---@type Action|"pass", number
  ---@param unit Unit
  ---@param action string
  ---@param gain number
  local function weigh(unit, action, gain)
    if gain > top and not rules.check_action(g, unit, action) then
      best, top = { unit = unit, action = action }, gain
    end
  end
  for _, leader in ipairs(rules.leaders(g, side)) do
    local commanded = rules.leads(leader) == "corps" and rules.commanded(g, leader) or {}
    local is_in_contact = lists.first(commanded, function(unit)
      return view.near[unit.at] and rules.is_engaged(g, unit)
    end)
    lists.extend(led, commanded)
    weigh(leader, "activate", (select(2, best_activation(view, leader, commanded))))
    if is_in_contact then
      weigh(leader, "assault", (select(2, best_assault(view, leader))))
    end
  end
  for _, unit in ipairs(rules.troops(g, side)) do
    if not lists.has(led, unit) and not rules.check_fresh(g, unit) then
      weigh(unit, "march", prospect(view, unit).gain)
    end
    local is_pressed = lists.first(view.near[unit.at] or {}, function(foe)
      return foe.hex:distance(unit.at) <= 2 and foe.power > rules.combat_value(g, unit)
    end)
    if is_pressed and view.works[unit] == 1 and not rules.check_entrench(g, unit) then
      weigh(unit, "entrench", 0.06 * unit.manpower - appraisal.weariness(view, unit))
    end
  end
  return best
end

---The next order of a march, if any is worth giving.
---@param g Game
---@param march March
---@return Move|Attack|string|nil
function rules.advise_march(g, march)
  local unit = march.unit
  local view = appraisal.of(g, unit.side)
  local best = plan(view, march)
  if view.is_last_turn and not rules.check_force_march(g, march) then
    local points = march.points + rules.charts.force_march[rules.arm(unit)].least
    local forced =
      plan(view, { unit = unit, points = points, moved = march.moved, forced = true, tried = {} })
    if not forced.attack and forced.gain > best.gain + 3 then
      return "force_march"
    end
  end
  if best.hex ~= unit.at then
    return { unit = unit, path = select(2, rules.reach(g, unit):to(best.hex)) }
  end
  return best.attack
end

---The leader goes to the unit that has the best attack in view.
---@param g Game
---@param leader Unit
---@param units Unit[]
---@return Unit?
function rules.advise_jump(g, leader, units)
  local view = appraisal.of(g, leader.side)
  return (
    lists.best(units, function(unit)
      local best = prospect(view, unit, leader)
      return best.attack and best.gain or nil
    end)
  )
end

---Units that will attack go last, once the others stand on the enemy's flanks.
---@param g Game
---@param units Unit[]
---@param points integer
---@return Unit?
function rules.advise_next(g, units, points)
  local view = appraisal.of(g, units[1].side)
  return (
    lists.best(units, function(unit)
      local best = plan(view, { unit = unit, points = points, tried = {} })
      return best.attack and -100 - best.gain or best.gain
    end)
  )
end

---A leader keeps with the stronger part of his command.
---@param g Game
---@param leaders Unit[]
---@param units Unit[] Those that are leaving.
---@return Unit[]
function rules.advise_riders(g, leaders, units)
  local staying = lists.without(units[1].at.units, units)
  return lists.filter(leaders, function(leader)
    return rules.total_value(g, units) >= rules.total_value(g, rules.subordinates(leader, staying))
  end)
end

---A leader stands where he reaches most of his units, and with a strong one near the enemy.
---@param g Game
---@param leaders Unit[]
---@return Move?
function rules.advise_transfer(g, leaders)
  local view = appraisal.of(g, leaders[1].side)
  for _, leader in ipairs(leaders) do
    local units, reach =
      rules.subordinates(leader, rules.troops(g, leader.side)), rules.reach(g, leader)
    local hex = lists.best(lists.extend({ leader.at }, reach:hexes()), function(hex)
      local _, nearness = lists.best(view.foes, function(foe)
        return -hex:distance(foe.hex)
      end)
      local reached = lists.filter(units, function(unit)
        local radius = rules.leads(leader) == "corps" and rules.charts.limits.command_radius or 1
        return hex:distance(unit.at) <= radius
      end)
      local is_dug_in = rules.works(g, rules.troops_in(hex, leader.side)[1]) > 1
      local post = view.friends[hex] / 4 + 2 * (nearness or 0) - (is_dug_in and 20 or 0)
      return rules.total_value(g, reached) + post + (hex == leader.at and 3 or 0)
    end)
    if hex and hex ~= leader.at then
      return { unit = leader, path = select(2, reach:to(hex)) }
    end
  end
end

---A unit with no leader joins one when it can.
---@param _g Game
---@param options Action[]
---@param check fun(option: Action): Refusal?
---@return Action?
function rules.advise_attachment(_g, options, check)
  return lists.first(options, function(option)
    return option.action == "join" and not check(option) and option
  end)
end

---The units of the strongest hexes, as many hexes as may join a grand assault.
---@param g Game
---@param units Unit[]
---@param count integer
---@return Unit[]
function rules.advise_supporters(g, units, count)
  local hexes = lists.hexes_of(rules.advise_strongest(g, units, #units))
  hexes = { table.unpack(hexes, 1, math.min(count, #hexes)) }
  return lists.filter(units, function(unit)
    return lists.has(hexes, unit.at)
  end)
end

---Those that would stand better in the hex that was won.
---@param g Game
---@param battle Combat
---@param units Unit[]
---@return Unit[]
function rules.advise_advance(g, battle, units)
  local view = appraisal.of(g, battle.side)
  local is_goal = lists.first(view.errands, function(errand)
    return lists.has(errand.hexes, battle.target)
  end)
  return lists.filter(units, function(unit)
    local standing = appraisal.standing(view, unit)
    return is_goal or standing(battle.target) > standing(unit.at)
  end)
end

---A stack that may stand does. One that must go takes the cheapest way to the best hex.
---@param g Game
---@param flight Flight
---@param ways Way[]
---@param halt? string
---@return Way|string|nil
function rules.advise_retreat(g, flight, ways, halt)
  if halt then
    return halt
  end
  local standing = appraisal.standing(appraisal.of(g, flight.units[1].side), flight.units[1])
  return (
    lists.best(ways, function(way)
      local hex = way.path[#way.path]
      local is_enough = #flight.path + #way.path >= flight.least
      return standing(hex) - 2 * way.loss - (is_enough and 0 or 99)
    end)
  )
end

---Cavalry gives way to anything much stronger.
---@param g Game
---@param units Unit[]
---@param enemies Unit[]
---@return "retreat"|"stay"
function rules.advise_cavalry(g, units, enemies)
  return rules.total_value(g, enemies) >= 2 * rules.total_value(g, units) and "retreat" or "stay"
end
