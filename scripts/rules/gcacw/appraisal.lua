-- How the computer sees a position: what each unit is after, what a hex is worth to it, and what
-- an attack promises. Values are roughly in points of manpower. No rule is decided here.

local lists = require("std.lists")

local appraisal = {}

-- `march` is the worth of a movement point towards a goal of 10 points, `arrive` and `drive_off`
-- are shares of a goal's points, `flank` is for each hex covered round an enemy in one, and
-- `detour` is how far round the enemy a unit will go.
-- `fatigue` is the cost of reaching each level. An attack needs a net modifier of `least_modifier`.
local WEIGHTS = rules:chart("advice", {
  march = 0.35,
  arrive = 0.4,
  drive_off = 0.6,
  flank = 0.7,
  detour = 14,
  fatigue = { 0.4, 0.8, 1.4, 2 },
  least_modifier = 1,
  most_goals = 8,
})

-- Beyond this many movement points, a goal is steered for as the crow flies.
local FARTHEST = 60

local NONE = {}

---Something for a side to take or to keep.
---@class Goal
---@field hexes Hex[] Any one of them will do.
---@field points number
---@field is_held? boolean The side has it, and only needs to keep it.
---@field arm? string Only this arm is of use for it.

---@class Errand: Goal
---@field demand number The combat value that it calls for.
---@field sent number The combat value that has been sent.
---@field gaps Trace
---@field threat number How far off the nearest enemy is.
---@field units Unit[] Those that have been sent.
---@field keepers table<Unit, boolean> Those that are to stand in it.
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
---@field cover table<Hex, Unit|false> The side's unit in or next to each hex: false for several.
---@field near table<Hex, Foe[]> The foes within three hexes of each hex.
---@field works table<Unit, number> What each of the side's units is multiplied by where it stands.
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

---How many hexes it is to an errand, by the bridges.
---@param hex Hex
---@param errand Errand
---@return number
local function distance(hex, errand)
  return errand.gaps:cost(hex) or (FARTHEST / 2 + hex:distance(errand.hexes[1]))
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

---A side's most valuable goals, each with the force that it calls for.
---@param g Game
---@param side Side
---@param foes Foe[]
---@return Errand[]
local function errands_of(g, side, foes)
  local goals = lists.filter(rules.goals(g, side), function(goal)
    return #goal.hexes > 0 and goal.points > 0
  end)
  table.sort(goals, function(a, b)
    return a.points > b.points
  end)
  local errands, class = {}, "command " .. rules.weather(g)
  for index = 1, math.min(#goals, WEIGHTS.most_goals) do
    local goal = goals[index]
    ---@type Errand
    local errand = {
      hexes = goal.hexes,
      points = goal.points,
      is_held = goal.is_held,
      arm = goal.arm,
      gaps = g:trace({ to = goal.hexes, class = class, points = FARTHEST / 2 }),
      demand = 2,
      sent = 0,
      units = {},
      keepers = {},
      threat = math.huge,
    }
    for _, foe in ipairs(foes) do
      local gap = distance(foe.hex, errand)
      local to_keep = 0.6 * foe.power / (1 + (gap / 5) ^ 2)
      local to_take = 2 * foe.defence / (1 + gap ^ 2)
      errand.threat = math.min(errand.threat, gap)
      errand.demand = errand.demand + (goal.is_held and to_keep or to_take)
    end
    errands[index] = errand
  end
  return errands
end

---How well an errand suits a unit. A guard is wanted most from among those who are dug in between
---the goal and the enemy, and a unit that is dug in before the enemy is not sent far.
---@param view Appraisal
---@param unit Unit
---@param errand Errand
---@return number
local function appeal(view, unit, errand)
  local g, gap = view.g, distance(unit.at, errand)
  local march, works = gap / (rules.arm(unit) == "cavalry" and 2 or 1), view.works[unit]
  local draw = errand.points / (3 + march) ^ 1.5
  if errand.is_held and gap <= math.max(1, errand.threat) then
    return draw * works ^ 2
  end
  local is_pinned = works > 1 and view.near[unit.at] and gap > 6
  local is_too_far = march > 9 * (g.turns - g.turn + 1)
  return draw / works * (is_pinned and 0.01 or 1) * (is_too_far and 0.1 or 1)
end

---Gives each unit an errand, the best match first. One that has enough units draws fewer, and so
---does one that would take most of the army.
---@param view Appraisal
---@param troops Unit[]
local function assign(view, troops)
  local g, queues = view.g, {}
  local force = rules.total_value(g, troops)
  for _, errand in ipairs(view.errands) do
    ---@type { errand: Errand, next: integer, [integer]: { unit: Unit, appeal: number } }
    local queue = { errand = errand, next = 1 }
    local hope = errand.is_held and 1 or math.min(1, force / 2 / errand.demand) ^ 2
    for _, unit in ipairs(troops) do
      if not errand.arm or errand.arm == rules.arm(unit) then
        queue[#queue + 1] = { unit = unit, appeal = hope * appeal(view, unit, errand) }
      end
    end
    table.sort(queue, function(a, b)
      return a.appeal > b.appeal
    end)
    queues[#queues + 1] = queue
  end
  for _ = 1, #troops do
    local queue = lists.best(queues, function(queue)
      while queue[queue.next] and view.errand_of[queue[queue.next].unit] do
        queue.next = queue.next + 1
      end
      local match, errand = queue[queue.next], queue.errand
      return match and match.appeal / (1 + 3 * (errand.sent / errand.demand) ^ 4)
    end)
    if not queue then
      return
    end
    local unit, errand = queue[queue.next].unit, queue.errand
    local works = errand.is_held and view.works[unit] or 1
    view.errand_of[unit], errand.sent = errand, errand.sent + rules.combat_value(g, unit) * works
    table.insert(errand.units, unit)
  end
end

---The nearest units are to stand in a goal: one for each hex, if it is a small place to be kept.
---@param errand Errand
local function name_keepers(errand)
  table.sort(errand.units, function(a, b)
    return distance(a.at, errand) < distance(b.at, errand)
  end)
  local count = errand.is_held and #errand.hexes <= 4 and #errand.hexes or 1
  for index = 1, math.min(count, #errand.units) do
    errand.keepers[errand.units[index]] = true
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
    cover = {},
    near = {},
    works = {},
    errands = errands_of(g, side, foes),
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
  assign(view, troops)
  for _, errand in ipairs(view.errands) do
    name_keepers(errand)
  end
  return view
end

---Where to march for an errand: its hexes that are free or, with none, those next to them.
---@param errand Errand
---@param enemies Area
---@return Hex[]
local function approaches(errand, enemies)
  local free, beside = {}, {}
  for _, hex in ipairs(errand.hexes) do
    free[#free + 1] = not enemies:has(hex) and hex or nil
  end
  for _, hex in ipairs(#free == 0 and errand.hexes or {}) do
    for _, other in ipairs(hex.neighbors) do
      beside[#beside + 1] = not enemies:has(other) and other or nil
    end
  end
  return #free > 0 and free or beside
end

---The movement points from a hex to an errand: round the enemy if that is not much farther.
---@param view Appraisal
---@param errand Errand
---@param hex Hex
---@return number
local function way_to(view, errand, hex)
  if not errand.open then
    local g, enemy = view.g, rules.enemy(view.side)
    local class, enemies = "troops " .. rules.weather(g), rules.held_by(g, enemy)
    local terms = { to = approaches(errand, enemies), class = class, points = FARTHEST }
    errand.open = g:trace(terms)
    terms.closed, terms.stop = enemies, rules.zone(g, enemy)
    errand.clear = g:trace(terms)
  end
  local open = errand.open:cost(hex) or (FARTHEST + distance(hex, errand))
  return math.min(errand.clear:cost(hex) or math.huge, open + WEIGHTS.detour)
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
    - rate * way_to(view, errand, hex)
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
