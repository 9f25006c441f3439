-- How the computer sees a position: what a hex is worth to each unit, and what an attack
-- promises. Values are roughly in points of manpower. No rule is decided here.

local errands = require("errands")
local lists = require("std.lists")
local survey = require("survey")

local appraisal = {}

local WEIGHTS, NONE, distance = rules.charts.advice, {}, errands.distance
local max, min = math.max, math.min

---A side's view of the position, with its errands shared out afresh if enough has happened.
---@param g Game
---@param side Side
---@return Appraisal
function appraisal.of(g, side)
  local view = survey.of(g, side)
  if view.news >= (view.is_long_game and WEIGHTS.long_game or WEIGHTS).rethink then
    view.news = 0
    errands.share_out(view, rules.troops(g, side))
  end
  return view
end

---A view as one unit has it, for one plan.
---@class Eye
---@field view Appraisal
---@field unit Unit
---@field leader? Unit One who would ride with it.
---@field value number Its combat value.
---@field flanks table<Foe, table<Hex, integer>>
---@field open table<Foe, integer>
---@field tactical? integer

---@param view Appraisal
---@param unit Unit
---@param leader? Unit
---@return Eye
function appraisal.eye(view, unit, leader)
  local value = rules.combat_value(view.g, unit)
  return { view = view, unit = unit, leader = leader, value = value, flanks = {}, open = {} }
end

---@param view Appraisal
---@param hex Hex
---@return boolean
function appraisal.is_beside_foe(view, hex)
  for _, foe in ipairs(view.near[hex] or NONE) do
    if foe.gaps[hex] == 1 then
      return true
    end
  end
  return false
end

---The hexes beside a foe are open unless the ground or another unit covers them. This gives how
---many of them the unit would cover from each hex, and notes how many there are.
---@param eye Eye
---@param foe Foe
---@return table<Hex, integer>
local function flanks(eye, foe)
  if eye.flanks[foe] then
    return eye.flanks[foe]
  end
  local friends, at, covers, open = eye.view.friends, eye.unit.at, {}, 0
  ---@param hex Hex
  ---@return boolean?
  local function has_friend(hex)
    return friends[hex] and (hex ~= at or friends[hex] > eye.value)
  end
  for _, side in ipairs(foe.hex.neighbors) do
    local around = not has_friend(side) and side:within(1)
    if around and not lists.first(around, has_friend) then
      if rules.controls(eye.view.g, foe.hex, side) then
        open = open + 1
        for _, hex in ipairs(around) do
          covers[hex] = (covers[hex] or 0) + 1
        end
      end
    end
  end
  eye.flanks[foe], eye.open[foe] = covers, open
  return covers
end

---Whether a unit is a guard that is where it should be, and either dug in or far from the enemy, or
---was named for a hex and stands in it.
---@param view Appraisal
---@param unit Unit
---@return boolean
function appraisal.is_posted(view, unit)
  local errand = view.errand_of[unit]
  local at = unit.at --[[@as Hex]]
  if errand and errand.is_manned and errand.has[at] then
    return not view.near[at] or view.friends[at] <= 2 * WEIGHTS.crush
  end
  local is_guard = errand ~= nil and errand.is_held == true and not errand.keepers[unit]
  return is_guard
    and distance(at, errand) <= max(1, errand.threat)
    and (view.works[unit] >= 2 or not view.near[at])
end

---What a unit is about, in words that differ whenever its plans should.
---@param view Appraisal
---@param unit Unit
---@return string?
function appraisal.purpose(view, unit)
  local errand = view.errand_of[unit]
  return errand and (errand.keepers[unit] and errand.to_keep or errand.to_serve)
end

---A function that says what being in a hex does for a unit's errand. A guard is content anywhere
---between its goal and the enemy, but one unit stands in the goal itself.
---@param eye Eye
---@return fun(hex: Hex): number
function appraisal.progress(eye)
  local view, unit = eye.view, eye.unit
  local errand = view.errand_of[unit]
  if not errand then
    return function()
      return 0
    end
  end
  local rate = WEIGHTS.march * min(1.5, 0.5 + errand.points / 20) * (0.5 + eye.value / 20)
  if errand.is_held and not errand.keepers[unit] then
    local content = max(1, errand.threat)
    return function(hex)
      return -2 * rate * max(0, distance(hex, errand) - content)
    end
  end
  local near = errand.threat == 0 and view.near or NONE
  return function(hex)
    local worth = -rate * (errand.ways[hex] or errands.way_to(view, errand, hex))
    if errand.has[hex] and (hex == unit.at or not view.friends[hex]) then
      worth = worth + WEIGHTS.arrive * errand.points
    end
    for index = 1, near[hex] and #near[hex] or 0 do
      local foe = near[hex][index]
      local covered = errand.has[foe.hex] and foe.gaps[hex] <= 2 and flanks(eye, foe)[hex]
      worth = covered and worth + WEIGHTS.flank * covered * min(1, eye.value / 6) or worth
    end
    return worth
  end
end

---How far the enemies near a hex outmatch a unit there, less the worth of its works. They are worth
---nothing to one that has been named for a goal elsewhere.
---@param eye Eye
---@param hex Hex
---@return number
function appraisal.danger(eye, hex)
  local view, value = eye.view, eye.value
  local near = view.near[hex]
  if not near then
    return 0
  end
  local is_here = hex == eye.unit.at
  local works = is_here and view.works[eye.unit] or 1
  local defence = value * works + (view.friends[hex] or 0) - (is_here and value or 0)
  local worst, touching = 0, 0
  for _, foe in ipairs(near) do
    local gap = foe.gaps[hex]
    worst = max(worst, (foe.power / defence - 1) * (1.3 - 0.3 * gap))
    touching = touching + (gap == 1 and 1 or 0)
  end
  local errand = view.errand_of[eye.unit]
  local is_called_away = errand and errand.is_manned and distance(hex, errand) > 1
  local shelter = is_called_away and 0 or 0.08 * value * (works - 1)
  local crush = 0.05 * max(0, defence - value * works - WEIGHTS.crush)
  return min(worst, 0.5 + value / 3) + 0.4 * max(0, touching - 1) + crush - shelter
end

---A function that says what it is worth to have a unit in a hex.
---@param view Appraisal
---@param unit Unit
---@return fun(hex: Hex): number
function appraisal.standing(view, unit)
  local eye = appraisal.eye(view, unit)
  local progress = appraisal.progress(eye)
  return function(hex)
    return progress(hex) - appraisal.danger(eye, hex)
  end
end

---What a unit gives up by one more march: its rest, and what the check may cost it.
---@param view Appraisal
---@param unit Unit
---@return number
function appraisal.weariness(view, unit)
  local fatigue, value = unit.fatigue + 1, rules.combat_value(view.g, unit)
  local cost = (WEIGHTS.fatigue[fatigue] or 3) * (0.5 + value / 20)
  if fatigue == 1 and view.is_long_game and not view.near[unit.at] then
    -- Or a unit would stop for good one hex short of a ferry, as that step gains so little.
    return cost / 4
  elseif fatigue == 2 and (unit.disorganized or unit.exhausted or unit.demoralized > 0) then
    cost = cost + 0.1 * unit.manpower
  end
  cost = cost * (view.is_last_turn and 0.3 or 1)
  local modifiers = rules.extended_march_modifiers(view.g, unit, fatigue)
  local added = modifiers and rules.net(modifiers)
  for die = 1, added and 6 or 0 do
    local loss = rules.extended_march_loss(unit, die + added)
    cost = cost + (loss and loss + (unit.disorganized and 0 or 0.1 * value) or 0) / 6
  end
  return cost * (added and view.is_long_game and WEIGHTS.long_game.thrift or 1)
end

---The worth of driving the enemy out of a hex.
---@param view Appraisal
---@param hex Hex
---@return number
local function prize(view, hex)
  local points = 1
  for _, errand in ipairs(view.errands) do
    if errand.has[hex] then
      points = points
        + WEIGHTS.drive_off * errand.points / (errand.is_held and 1 or #errand.hexes) ^ 0.5
    end
  end
  return points
end

---The least net modifier at which to attack a hex.
---@param view Appraisal
---@param hex Hex
---@return integer
local function least_modifier(view, hex)
  local daring = view.is_last_turn and prize(view, hex) > 2 and 1 or 0
  local weights = view.is_long_game and WEIGHTS.long_game or WEIGHTS
  for _, errand in ipairs(view.errands) do
    if errand.has[hex] then
      weights, daring = WEIGHTS, max(daring, errand.daring or 0)
    end
  end
  return weights.least_modifier - daring
end

---Whether a unit's attack is worth working out, by a hopeful guess at its modifiers.
---@param eye Eye
---@param from Hex
---@param foe Foe
---@param type string
---@return boolean
function appraisal.has_a_chance(eye, from, foe, type)
  if 2 * eye.value < foe.defence then
    return false
  elseif not eye.tactical then
    local present = lists.extend({ eye.unit, eye.leader }, rules.corps_leaders_with({ eye.unit }))
    eye.tactical = select(
      2,
      lists.best(present, function(unit)
        return unit.tactical
      end)
    )
  end
  local covered = flanks(eye, foe)[from] or 0
  local flank = rules.charts.flanks.covered[6 - eye.open[foe] + covered]
  local hope = rules.charts.attack_types[type].modifier
    + rules.ratio_modifier(eye.value, foe.defence)
    + (eye.tactical - foe.tactical)
    + (flank and flank.bonus or 0)
    + WEIGHTS.windfall
  return hope >= least_modifier(eye.view, foe.hex)
end

---What a combat promises, over every roll of the dice, or nil if its modifier is too poor.
---@param view Appraisal
---@param battle Combat
---@return number?
function appraisal.combat(view, battle)
  local g, ground = view.g, prize(view, battle.target)
  local modifiers, chancy = rules.modifiers(g, battle)
  local net = rules.net(modifiers) + min(chancy, 0)
  if net < least_modifier(view, battle.target) then
    return nil
  end
  local attack, defence =
    rules.total_value(g, battle.attackers), rules.total_value(g, battle.defenders)
  local most = lists.sum(battle.defenders, function(unit)
    return unit.manpower
  end)
  local total = 0
  for roll = -5, 5 do
    local reading = rules.read_chart(roll + net, attack, defence)
    for _, letters in ipairs({ reading.attacker, reading.defender }) do
      view.effects[letters] = view.effects[letters] or rules.effects(letters)
    end
    local ours, theirs = view.effects[reading.attacker], view.effects[reading.defender]
    local gain = min(reading.defender_loss, most)
      - reading.attacker_loss
      + (theirs.flight and ground + 0.05 * defence * (1 + (theirs.demoralizes or 0)) or 0)
      + (theirs.disorganizes and 0.08 * defence or 0)
      - (ours.disorganizes and 0.08 * attack or 0)
    total = total + gain * (6 - math.abs(roll)) / 36
  end
  return total
end

return appraisal
