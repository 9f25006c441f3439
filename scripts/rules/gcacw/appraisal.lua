-- How the computer sees a position: what a hex is worth to each unit, and what an attack
-- promises. Values are roughly in points of manpower. No rule is decided here.

local errands = require("errands")
local lists = require("std.lists")

local appraisal = {}

local WEIGHTS, NONE, distance = rules.charts.advice, {}, errands.distance

---@class Foe
---@field hex Hex
---@field defence number
---@field power number What it could attack with.

---One side's view of the position, for one decision.
---@class Appraisal
---@field g Game
---@field side Side
---@field foes Foe[]
---@field friends table<Hex, number> Combat values.
---@field cover table<Hex, Unit|false> The side's unit in or next to each hex: false for several.
---@field near table<Hex, Foe[]> The foes within three hexes of each hex.
---@field works table<Unit, number> What each of the side's units is multiplied by where it stands.
---@field errands Errand[]
---@field errand_of table<Unit, Errand>
---@field is_last_turn boolean
---@field effects table<string, Effects>

---@param g Game
---@param side Side
---@return Foe[]
local function foes_of(g, side)
  local foes, by_hex = {}, {}
  for _, unit in ipairs(rules.troops(g, rules.enemy(side))) do
    local hex = unit.at --[[@as Hex]]
    local value = rules.combat_value(g, unit)
    if not by_hex[hex] then
      by_hex[hex] = { hex = hex, defence = 0, power = 0 }
      foes[#foes + 1] = by_hex[hex]
    end
    local foe = by_hex[hex]
    foe.defence = foe.defence + value * rules.works(g, unit)
    foe.power = foe.power
      + (unit.demoralized == 0 and rules.arm(unit) ~= "artillery" and value or 0)
  end
  return foes
end

---@param g Game
---@param side Side
---@return Appraisal
function appraisal.of(g, side)
  local foes, troops = foes_of(g, side), rules.troops(g, side)
  ---@type Appraisal
  local view = {
    g = g,
    side = side,
    foes = foes,
    friends = {},
    cover = {},
    near = {},
    works = {},
    errands = {},
    errand_of = {},
    is_last_turn = g.turn == g.turns,
    effects = {},
  }
  for _, unit in ipairs(troops) do
    local at = unit.at --[[@as Hex]]
    view.friends[at] = (view.friends[at] or 0) + rules.combat_value(g, unit)
    view.works[unit] = rules.works(g, unit)
    for _, hex in ipairs(at:within(1)) do
      view.cover[hex] = view.cover[hex] == nil and unit
    end
  end
  for _, foe in ipairs(foes) do
    for _, hex in ipairs(foe.hex:within(3, 1)) do
      local near = view.near[hex] or {}
      view.near[hex], near[#near + 1] = near, foe
    end
  end
  errands.share_out(view, troops)
  return view
end

---How many hexes round the enemies in a goal a unit here would be the only one to cover.
---@param view Appraisal
---@param unit Unit
---@param hex Hex
---@param errand Errand
---@return integer
local function flanking(view, unit, hex, errand)
  local count = 0
  for _, foe in ipairs(errand.threat == 0 and view.near[hex] or NONE) do
    local is_near = distance(foe.hex, errand) == 0 and hex:distance(foe.hex) <= 2
    for _, side in ipairs(is_near and foe.hex.neighbors or NONE) do
      local is_open = view.cover[side] == nil or view.cover[side] == unit
      count = count + (is_open and hex:distance(side) <= 1 and 1 or 0)
    end
  end
  return count
end

---Whether a unit is a guard that is where it should be, and either dug in or far from the enemy.
---@param view Appraisal
---@param unit Unit
---@return boolean
function appraisal.is_posted(view, unit)
  local errand = view.errand_of[unit]
  local at = unit.at --[[@as Hex]]
  local is_guard = errand ~= nil and errand.is_held == true and not errand.keepers[unit]
  return is_guard
    and distance(at, errand) <= math.max(1, errand.threat)
    and (view.works[unit] >= 2 or not view.near[at])
end

---What being in a hex does for a unit's errand. A guard is content anywhere between its goal and
---the enemy, but one unit stands in the goal itself.
---@param view Appraisal
---@param unit Unit
---@param value number Its combat value.
---@param hex Hex
---@return number
local function progress(view, unit, value, hex)
  local errand = view.errand_of[unit]
  if not errand then
    return 0
  end
  local gap = distance(hex, errand)
  local rate = WEIGHTS.march * math.min(1.5, 0.5 + errand.points / 20) * (0.5 + value / 20)
  if errand.is_held and not errand.keepers[unit] then
    return -2 * rate * math.max(0, gap - math.max(1, errand.threat))
  end
  local is_first = gap == 0 and (hex == unit.at or not view.friends[hex])
  return (is_first and WEIGHTS.arrive * errand.points or 0)
    + WEIGHTS.flank * flanking(view, unit, hex, errand) * math.min(1, value / 6)
    - rate * errands.way_to(view, errand, hex)
end

---How far the enemies near a hex outmatch a unit there, less the worth of its works.
---@param view Appraisal
---@param unit Unit
---@param value number
---@param hex Hex
---@return number
local function danger(view, unit, value, hex)
  local near = view.near[hex]
  if not near then
    return 0
  end
  local is_here = hex == unit.at
  local works = is_here and view.works[unit] or 1
  local defence = value * works + (view.friends[hex] or 0) - (is_here and value or 0)
  local worst, touching = 0, 0
  for _, foe in ipairs(near) do
    local gap = hex:distance(foe.hex)
    worst = math.max(worst, (foe.power / defence - 1) * (1.3 - 0.3 * gap))
    touching = touching + (gap == 1 and 1 or 0)
  end
  local shelter = 0.08 * value * (works - 1)
  return math.min(worst, 0.5 + value / 3) + 0.4 * math.max(0, touching - 1) - shelter
end

---A function that says what it is worth to have a unit in a hex.
---@param view Appraisal
---@param unit Unit
---@return fun(hex: Hex): number
function appraisal.standing(view, unit)
  local value = rules.combat_value(view.g, unit)
  return function(hex)
    return progress(view, unit, value, hex) - danger(view, unit, value, hex)
  end
end

---What a unit gives up by one more march: its rest, and what the check may cost it.
---@param view Appraisal
---@param unit Unit
---@return number
function appraisal.weariness(view, unit)
  local fatigue, value = unit.fatigue + 1, rules.combat_value(view.g, unit)
  local cost = (WEIGHTS.fatigue[fatigue] or 3) * (0.5 + value / 20)
  if fatigue == 2 and (unit.disorganized or unit.exhausted or unit.demoralized > 0) then
    cost = cost + 0.1 * unit.manpower
  end
  cost = cost * (view.is_last_turn and 0.3 or 1)
  local modifiers = rules.extended_march_modifiers(view.g, unit, fatigue)
  local added = modifiers and rules.net(modifiers)
  for die = 1, added and 6 or 0 do
    local loss = rules.extended_march_loss(unit, die + added)
    cost = cost + (loss and loss + (unit.disorganized and 0 or 0.1 * value) or 0) / 6
  end
  return cost
end

---The worth of driving the enemy out of a hex.
---@param view Appraisal
---@param hex Hex
---@return number
local function prize(view, hex)
  local points = 1
  for _, errand in ipairs(view.errands) do
    if distance(hex, errand) == 0 then
      points = points
        + WEIGHTS.drive_off * errand.points / (errand.is_held and 1 or #errand.hexes) ^ 0.5
    end
  end
  return points
end

---What a combat promises, over every roll of the dice, or nil if its modifier is too poor.
---@param view Appraisal
---@param battle Combat
---@return number?
function appraisal.combat(view, battle)
  local g, ground = view.g, prize(view, battle.target)
  local modifiers, chancy = rules.modifiers(g, battle)
  local net = rules.net(modifiers) + math.min(chancy, 0)
  if net < WEIGHTS.least_modifier - (view.is_last_turn and ground > 2 and 1 or 0) then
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
    local gain = math.min(reading.defender_loss, most)
      - reading.attacker_loss
      + (theirs.flight and ground + 0.05 * defence * (1 + (theirs.demoralizes or 0)) or 0)
      + (theirs.disorganizes and 0.08 * defence or 0)
      - (ours.disorganizes and 0.08 * attack or 0)
    total = total + gain * (6 - math.abs(roll)) / 36
  end
  return total
end

return appraisal
