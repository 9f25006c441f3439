-- What a unit's march, or a leader's activation or assault, promises. No rule is decided here.
--
-- What is worked out for a unit is kept until something changes near it. That is good enough to
-- compare units by. Whoever acts on it asks for it `exact`, as the position stands now.

local appraisal = require("appraisal")
local lists = require("std.lists")

local plans = {}

local NONE, BEST_FIRST = {}, { "prepared", "normal", "hasty", "column" }

---The best that one march could do.
---@class Plan
---@field gain number Over staying put.
---@field hex Hex Where it goes.
---@field attack? Attack What it does there.

---@class Thought
---@field value any
---@field basis any What it took for granted.
---@field changes integer How many the view had seen by then.

---Something about a unit, worked out only if it has not been on the same basis.
---@generic T
---@param view Appraisal
---@param unit Unit
---@param topic any
---@param basis any
---@param is_exact boolean
---@param think fun(): T
---@return T
local function recall(view, unit, topic, basis, is_exact, think)
  local thoughts = view.thoughts[unit] or {}
  local thought = thoughts[topic]
  if not thought or thought.basis ~= basis or is_exact and thought.changes ~= view.changes then
    thought = { value = think(), basis = basis, changes = view.changes }
    view.thoughts[unit], thoughts[topic] = thoughts, thought
  end
  return thought.value
end

---Whether a unit's standing order keeps it out of battle.
---@param view Appraisal
---@param unit Unit
---@return boolean
local function holds_back(view, unit)
  local order = view.orders[unit]
  return order ~= nil and (order.stance == "defend" or order.stance == "wait")
end

---The best attack that a unit could make from a hex with the points that it has left.
---@param eye Eye
---@param from Hex
---@param points number
---@return Attack?
---@return number gain
local function best_attack(eye, from, points)
  local view, unit, best, top = eye.view, eye.unit, nil, 0
  local arm = rules.arm(unit)
  local type = lists.first(BEST_FIRST, function(type)
    return (rules.charts.attack_types[type][arm] or math.huge) <= points and type
  end)
  local is_able = type and unit.demoralized == 0 and not holds_back(view, unit)
  for _, foe in ipairs(is_able and view.near[from] or NONE) do
    local is_worth_a_look = foe.gaps[from] == 1
      and appraisal.has_a_chance(eye, from, foe, type)
      and rules.controls(view.g, from, foe.hex)
    if is_worth_a_look then
      local attack = { units = { unit }, hexes = { foe.hex }, type = type }
      local battle = rules.battle(view.g, attack)
      battle.from, battle.leaders[#battle.leaders + 1] = from, eye.leader
      local gain = appraisal.combat(view, battle)
      if gain and gain > top then
        best, top = attack, gain
      end
    end
  end
  return best, top
end

---Whether the way to a hex leads where a unit has been told not to go, unless it is there.
---@param order UnitOrder
---@param here Hex
---@param reach Reach
---@param hex Hex
---@return boolean
local function trespasses(order, here, reach, hex)
  local _, path = reach:to(hex)
  local avoided = lists.first(path --[[@as Hex[] ]], function(step)
    return order.avoid:has(step)
  end)
  return avoided ~= nil and not order.avoid:has(here)
end

---@param view Appraisal
---@param march March
---@param leader? Unit One who would ride with it.
---@return Plan
function plans.march(view, march, leader)
  local g, unit, near = view.g, march.unit, view.near
  local here = unit.at --[[@as Hex]]
  local eye, best = appraisal.eye(view, unit, leader), { gain = 0, hex = here }
  if near[here] then
    best.attack, best.gain = best_attack(eye, here, march.points)
  end
  local zone = rules.enemy_zone(g, unit.side)
  local is_engaged = near[here] ~= nil and zone:has(here)
  -- A unit that has gone where it meant to does not turn back, unless it has since won a fight.
  local has_arrived = march.moved and (is_engaged or not march.attacked and not march.forced)
  local order = view.orders[unit]
  if has_arrived or appraisal.is_posted(view, unit) or order and order.stance == "wait" then
    return best
  end
  local reach, progress = g:reach(rules.move_terms(g, march)), appraisal.progress(eye)
  -- A move must be better by more than a whisker, or the unit would fidget.
  local staying = progress(here) - appraisal.danger(eye, here) + 0.05
  for _, hex in ipairs(reach:hexes()) do
    local gain, attack, spoils = progress(hex) - staying, nil, 0
    if near[hex] then
      if appraisal.is_beside_foe(view, hex) and zone:has(hex) then
        if not (is_engaged and here:distance(hex) == 1 and #select(2, reach:to(hex)) == 1) then
          attack, spoils = best_attack(eye, hex, march.points - reach:cost(hex))
        elseif #here:routes(hex) == 0 and not view.friends[hex] then
          spoils = -0.15 * unit.manpower
        end
      end
      gain = gain + spoils
      gain = gain > best.gain and gain - appraisal.danger(eye, hex) or gain
    end
    if gain > best.gain and not (order and trespasses(order, here, reach, hex)) then
      best = { gain = gain, hex = hex, attack = attack }
    end
  end
  return best
end

---What a march that has yet to be ordered promises on a middling roll, less its fatigue.
---@param view Appraisal
---@param unit Unit
---@param leader Unit?
---@param is_exact boolean
---@return number gain
---@return Attack?
function plans.prospect(view, unit, leader, is_exact)
  local g = view.g
  if rules.check_fresh(g, unit) then
    return 0
  end
  -- In a long game, a unit that is out of touch with the enemy risks no extended march.
  if view.is_long_game and unit.fatigue >= 2 and not view.near[unit.at] then
    return 0
  end
  local purpose = appraisal.purpose(view, unit)
  local best = recall(view, unit, leader or "march", purpose, is_exact, function()
    local dice, added = rules.allowance(g, { unit }, leader ~= nil)
    local points = math.floor(3.5 * dice) + added
    return plans.march(view, { unit = unit, points = points, tried = {} }, leader)
  end)
  if best.gain <= 0 then
    return 0
  end
  local cost = recall(view, unit, "weariness", unit.fatigue, false, function()
    return appraisal.weariness(view, unit)
  end)
  return best.gain - cost, best.attack
end

---The units that a leader could order.
---@param view Appraisal
---@param leader Unit
---@param is_exact boolean
---@return Unit[]
function plans.commanded(view, leader, is_exact)
  local function think()
    return rules.commanded(view.g, leader)
  end
  return is_exact and think() or recall(view, leader, "command", leader.at, false, think)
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
function plans.assault(view, leader)
  local g, best, top = view.g, nil, -math.huge
  local last
  -- Of the proposals from one hex on another, the first has all the units.
  local proposals = lists.filter(rules.assaults(g, leader), function(proposal)
    local is_same = last
      and last.hexes[1] == proposal.hexes[1]
      and last.units[1].at == proposal.units[1].at
    last = proposal
    return not is_same and not holds_back(view, proposal.units[1])
  end)
  for _, proposal in ipairs(proposals) do
    local all = lists.extend(lists.extend({}, proposal.units), proposal.optional)
    local units = rules.advise_strongest(g, all, span(g, leader, #all))
    local gain, by_size, is_hopeless = -0.3 * #units, {}, false
    for roll = 1, 6 do
      local size = math.min(rules.assault_size(leader, roll), #units)
      if size > 0 and not by_size[size] then
        local going = rules.advise_strongest(g, units, size)
        local battle = rules.battle(g, { units = going, hexes = proposal.hexes, type = "assault" })
        battle.leaders[#battle.leaders + 1] = leader
        -- A higher roll sends in fewer units, who would do no better.
        local spoils = not is_hopeless and appraisal.combat(view, battle)
        by_size[size], is_hopeless = spoils or -2, not spoils
      end
      gain = gain + (by_size[size] or 0) / 6
    end
    if gain > top then
      best, top = { units = units, hexes = proposal.hexes, type = "assault" }, gain
    end
  end
  return best, top
end

---What a leader's best assault promises.
---@param view Appraisal
---@param leader Unit
---@param is_exact boolean
---@return number
function plans.assault_gain(view, leader, is_exact)
  local units = plans.commanded(view, leader, is_exact)
  local is_in_contact = lists.first(units, function(unit)
    return appraisal.is_beside_foe(view, unit.at)
  end)
  local function think()
    return (select(2, plans.assault(view, leader)))
  end
  if not is_in_contact then
    return 0
  end
  return is_exact and think()
    or recall(view, leader, "assault", span(view.g, leader, #units), false, think)
end

---The units that a leader should activate, the most promising first, and what they promise.
---@param view Appraisal
---@param leader Unit
---@param is_exact boolean
---@return Unit[]
---@return number gain
function plans.activation(view, leader, is_exact)
  local gains = {}
  local units = lists.filter(plans.commanded(view, leader, is_exact), function(unit)
    gains[unit] = plans.prospect(view, unit, leader, is_exact)
    return gains[unit] > 0
  end)
  if #units > 1 then
    table.sort(units, function(a, b)
      return gains[a] > gains[b]
    end)
    units = { table.unpack(units, 1, span(view.g, leader, #units)) }
  end
  return units, lists.sum(units, function(unit)
    return gains[unit]
  end)
end

return plans
