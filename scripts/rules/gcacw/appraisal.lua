-- How the computer sees a position: what each unit is after, what a hex is worth to it, and what
-- an attack promises. Values are roughly in points of manpower. No rule is decided here.

local lists = require("std.lists")

local appraisal = {}

-- `march` is the worth of a movement point towards a goal of 10 points, `arrive` and `drive_off`
-- are shares of a goal's points, and `detour` is how far round the enemy a unit will go.
-- `fatigue` is the cost of reaching each level. An attack needs a net modifier of `least_modifier`.
local WEIGHTS = rules:chart("advice", {
  march = 0.35,
  arrive = 0.4,
  drive_off = 0.6,
  detour = 8,
  fatigue = { 0.25, 0.5, 1.2, 2 },
  least_modifier = 1,
  most_goals = 8,
})

---Something for a side to take or to keep.
---@class Goal
---@field hexes Hex[] Any one of them will do.
---@field points number
---@field is_held? boolean The side has it, and only needs to keep it.
---@field arm? string Only this arm is of use for it.

---@class Errand: Goal
---@field demand number The combat value that it calls for.
---@field sent number The combat value that has been sent.
---@field threat integer How far off the nearest enemy is.
---@field keeper? Unit The unit that is to stand in it.
---@field open? Trace
---@field clear? Trace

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
---@field errands Errand[]
---@field errand_of table<Unit, Errand>
---@field is_last_turn boolean
---@field effects table<string, Effects>

---What the computer goes for: the objectives or, with none, the enemy. A scenario that scores in
---some other way wraps this to say so.
---@param g Game
---@param side Side
---@return Goal[]
function rules.goals(g, side)
  local goals = {}
  for index, objective in ipairs(rules.objectives(g)) do
    local is_held = objective.held_by == side
    goals[index] = { hexes = { objective.hex }, points = objective.points, is_held = is_held }
  end
  if #goals == 0 then
    goals[1] = { hexes = lists.hexes_of(rules.troops(g, rules.enemy(side))), points = 5 }
  end
  return goals
end

---@param hex Hex
---@param goal Goal
---@return integer
local function distance(hex, goal)
  local least = math.maxinteger
  for _, other in ipairs(goal.hexes) do
    least = math.min(least, hex:distance(other))
  end
  return least
end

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

---A side's goals, the most valuable first, each with the force that it calls for.
---@param g Game
---@param side Side
---@param foes Foe[]
---@return Errand[]
local function errands_of(g, side, foes)
  local errands = {}
  for _, goal in ipairs(rules.goals(g, side)) do
    local demand, threat = 2, math.maxinteger
    for _, foe in ipairs(foes) do
      local gap = distance(foe.hex, goal)
      threat = math.min(threat, gap)
      demand = demand
        + (
          goal.is_held and 0.6 * foe.power / (1 + (gap / 5) ^ 2)
          or 1.5 * foe.defence / (1 + gap ^ 2)
        )
    end
    if #goal.hexes > 0 and goal.points > 0 then
      errands[#errands + 1] = {
        hexes = goal.hexes,
        points = goal.points,
        is_held = goal.is_held,
        arm = goal.arm,
        demand = demand,
        sent = 0,
        threat = threat,
      }
    end
  end
  table.sort(errands, function(a, b)
    return a.points > b.points
  end)
  return { table.unpack(errands, 1, math.min(#errands, WEIGHTS.most_goals)) }
end

---Gives each unit an errand, the best match first. One that has enough units draws fewer.
---@param view Appraisal
---@param troops Unit[]
local function assign(view, troops)
  local g, matches = view.g, {}
  local days = g.turns - g.turn + 1
  for _, unit in ipairs(troops) do
    local arm = rules.arm(unit)
    local pace = arm == "cavalry" and 2 or 1
    for _, errand in ipairs(view.errands) do
      local march = distance(unit.at, errand) / pace
      local appeal = errand.points / (3 + march) * (march <= 9 * days and 1 or 0.1)
      if not errand.arm or errand.arm == arm then
        matches[#matches + 1] = { unit = unit, errand = errand, appeal = appeal }
      end
    end
  end
  for _ = 1, #troops do
    local match = lists.best(matches, function(match)
      local errand = match.errand
      if not view.errand_of[match.unit] then
        return match.appeal / (1 + (errand.sent / errand.demand) ^ 4 * 3)
      end
    end)
    if not match then
      return
    end
    local unit, errand = match.unit, match.errand
    view.errand_of[unit], errand.keeper = errand, errand.keeper or unit
    errand.sent = errand.sent
      + rules.combat_value(g, unit) * (errand.is_held and rules.works(g, unit) or 1)
  end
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
    errands = errands_of(g, side, foes),
    errand_of = {},
    is_last_turn = g.turn == g.turns,
    effects = {},
  }
  for _, unit in ipairs(troops) do
    view.friends[unit.at] = (view.friends[unit.at] or 0) + rules.combat_value(g, unit)
  end
  assign(view, troops)
  return view
end

---The movement points from a hex to an errand: round the enemy if that is not much farther.
---@param view Appraisal
---@param errand Errand
---@param hex Hex
---@return number
local function way_to(view, errand, hex)
  if not errand.open then
    local g, enemy = view.g, rules.enemy(view.side)
    local terms = { to = errand.hexes, class = "troops " .. rules.weather(g), points = 60 }
    errand.open = g:trace(terms)
    terms.closed, terms.stop = rules.held_by(g, enemy), rules.zone(g, enemy)
    errand.clear = errand.threat > 1 and g:trace(terms) or nil
  end
  local open = errand.open:cost(hex) or (60 + distance(hex, errand))
  return errand.clear and math.min(errand.clear:cost(hex) or math.huge, open + WEIGHTS.detour)
    or open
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
  if errand.is_held and errand.keeper ~= unit then
    return -2 * rate * math.max(0, gap - math.max(1, errand.threat))
  end
  local is_first = gap == 0 and (errand.keeper == unit or not errand.is_held)
  return (is_first and WEIGHTS.arrive * errand.points or 0) - rate * way_to(view, errand, hex)
end

---How far the enemies near a hex outmatch a unit there.
---@param view Appraisal
---@param unit Unit
---@param value number
---@param hex Hex
---@return number
local function danger(view, unit, value, hex)
  local is_here = hex == unit.at
  local works = is_here and rules.works(view.g, unit) or 1
  local defence = value * works + (view.friends[hex] or 0) - (is_here and value or 0)
  local worst, touching, is_near = 0, 0, false
  for _, foe in ipairs(view.foes) do
    local gap = hex:distance(foe.hex)
    if gap <= 3 then
      worst = math.max(worst, (foe.power / defence - 1) * (1.3 - 0.3 * gap))
      touching, is_near = touching + (gap == 1 and 1 or 0), true
    end
  end
  local shelter = is_near and 0.08 * value * (works - 1) or 0
  return math.min(worst, 0.5 + unit.manpower / 3) + 0.4 * math.max(0, touching - 1) - shelter
end

---What it is worth to have a unit in a hex.
---@param view Appraisal
---@param unit Unit
---@param hex Hex
---@return number
function appraisal.standing(view, unit, hex)
  local value = rules.combat_value(view.g, unit)
  return progress(view, unit, value, hex) - danger(view, unit, value, hex)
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
  local added = modifiers
    and lists.sum(modifiers, function(modifier)
      return modifier.value
    end)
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
    if lists.has(errand.hexes, hex) then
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
  local net = lists.sum(modifiers, function(modifier)
    return modifier.value
  end) + math.min(chancy, 0)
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
