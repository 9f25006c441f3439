-- How the computer answers each decision. Nothing here makes an order legal or not.

local appraisal = require("appraisal")
local lists = require("std.lists")
local plans = require("plans")
local survey = require("survey")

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

---@param g Game
---@param leader Unit
---@return Attack?
function rules.advise_assault(g, leader)
  return (plans.assault(appraisal.of(g, leader.side), leader))
end

---@param g Game
---@param leader Unit
---@return Unit[]
function rules.advise_activation(g, leader)
  return (plans.activation(appraisal.of(g, leader.side), leader, true))
end

---What each action promises for a unit or a leader.
---@type table<string, fun(view: Appraisal, unit: Unit, is_exact: boolean): number>
local PROMISES = {
  activate = function(view, leader, is_exact)
    return (select(2, plans.activation(view, leader, is_exact)))
  end,
  assault = plans.assault_gain,
  march = function(view, unit, is_exact)
    return (plans.prospect(view, unit, nil, is_exact))
  end,
  entrench = function(view, unit)
    local at, value = unit.at, view.seen[unit].value
    local is_pressed = lists.first(view.near[at], function(foe)
      return foe.gaps[at] <= 2 and foe.power > value
    end)
    local may = is_pressed and not rules.check_entrench(view.g, unit)
    return may and 0.06 * unit.manpower - appraisal.weariness(view, unit) or 0
  end,
}

---The actions that seem to promise anything. Units with a leader at hand march under him.
---@param view Appraisal
---@return { unit: Unit, action: string, gain: number, is_exact?: boolean }[]
local function candidates(view)
  local found, is_led = {}, {}
  ---@param unit Unit
  ---@param action string
  local function weigh(unit, action)
    local gain = PROMISES[action](view, unit, false)
    found[#found + 1] = gain > 0 and { unit = unit, action = action, gain = gain } or nil
  end
  for _, leader in ipairs(rules.leaders(view.g, view.side)) do
    if rules.leads(leader) == "corps" then
      for _, unit in ipairs(plans.commanded(view, leader, false)) do
        is_led[unit] = true
      end
      weigh(leader, "activate")
      weigh(leader, "assault")
    end
  end
  for _, unit in ipairs(rules.troops(view.g, view.side)) do
    if not is_led[unit] then
      weigh(unit, "march")
    end
    if view.works[unit] == 1 and view.near[unit.at] then
      weigh(unit, "entrench")
    end
  end
  return found
end

---The action that promises most, or a pass. Only the likeliest are worked out exactly.
---@param g Game
---@param side Side
---@return Action|"pass"
function rules.advise_action(g, side)
  local view = appraisal.of(g, side)
  local found = candidates(view)
  while true do
    local best = lists.best(found, function(candidate)
      return candidate.gain > 0 and candidate.gain or nil
    end)
    if not best then
      return "pass"
    elseif best.is_exact then
      return { unit = best.unit, action = best.action }
    end
    local is_legal = not rules.check_action(g, best.unit, best.action)
    best.gain, best.is_exact = is_legal and PROMISES[best.action](view, best.unit, true) or 0, true
  end
end

---The next order of a march, if any is worth giving.
---@param g Game
---@param march March
---@return Move|Attack|string|nil
function rules.advise_march(g, march)
  local unit = march.unit
  local view = appraisal.of(g, unit.side)
  local best = plans.march(view, march)
  if view.is_last_turn and not rules.check_force_march(g, march) then
    local points = march.points + rules.charts.force_march[rules.arm(unit)].least
    local longer = { unit = unit, points = points, moved = march.moved, forced = true, tried = {} }
    local forced = plans.march(view, longer)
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
      local gain, attack = plans.prospect(view, unit, leader, true)
      return attack and gain or nil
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
      local is_near = lists.first(view.foes, function(foe)
        return foe.hex:distance(unit.at) <= points + 1
      end)
      if not is_near then
        return view.seen[unit].value / 5
      end
      local best = plans.march(view, { unit = unit, points = points, tried = {} })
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

---A leader who is alone joins the strongest of the stacks that are as near.
---@param g Game
---@param leader Unit
---@param hexes Hex[]
---@return Hex?
function rules.advise_rejoining(g, leader, hexes)
  return (
    lists.best(hexes, function(hex)
      return rules.total_value(g, rules.troops_in(hex, leader.side))
    end)
  )
end

---Where a leader should be: where he reaches most of his units, with a strong one near the enemy.
---@param view Appraisal
---@param leader Unit
---@param hexes Hex[]
---@return Hex?
local function best_post(view, leader, hexes)
  local g, side = view.g, leader.side
  local units = rules.subordinates(leader, rules.troops(g, side))
  local radius = rules.leads(leader) == "corps" and rules.charts.limits.command_radius or 1
  return (
    lists.best(hexes, function(hex)
      local reached, gap = 0, #view.foes > 0 and math.huge or 0
      for _, foe in ipairs(view.near[hex] or view.foes) do
        gap = math.min(gap, hex:distance(foe.hex))
      end
      for _, unit in ipairs(units) do
        reached = reached + (hex:distance(unit.at) <= radius and view.seen[unit].value or 0)
      end
      local is_dug_in = view.works[rules.troops_in(hex, side)[1]] > 1
      local post = view.friends[hex] / 4 - 2 * gap - (is_dug_in and 20 or 0)
      return reached + post + (hex == leader.at and 3 or 0)
    end)
  )
end

---Each leader is thought about once a day.
---@param g Game
---@param leaders Unit[]
---@return Move?
function rules.advise_transfer(g, leaders)
  local view, notes = survey.of(g, leaders[1].side), g:plans()
  notes.is_posted = notes.is_posted or {}
  for _, leader in ipairs(leaders) do
    if not notes.is_posted[leader] then
      notes.is_posted[leader] = true
      local reach = rules.reach(g, leader)
      local hex = best_post(view, leader, lists.extend({ leader.at }, reach:hexes()))
      if hex and hex ~= leader.at then
        return { unit = leader, path = select(2, reach:to(hex)) }
      end
    end
  end
end

---The manpower that a unit should split off, if any.
---@param _g Game
---@param _unit Unit
---@return integer?
function rules.advise_detachment(_g, _unit) end

---A unit with no leader joins one when it can.
---@param g Game
---@param options Action[]
---@param check fun(option: Action): Refusal?
---@return Action?
function rules.advise_attachment(g, options, check)
  return lists.first(options, function(option)
    local is_wanted = option.action == "join"
      or option.action == "detach" and rules.advise_detachment(g, option.unit)
    return is_wanted and not check(option) and option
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
    return errand.has[battle.target]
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
