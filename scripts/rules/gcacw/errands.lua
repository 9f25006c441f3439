-- What each of the computer's units is sent to do, and the way there. No rule is decided here.

local lists = require("std.lists")

local errands = {}

-- `march` is the worth of a movement point towards a goal of 10 points, `arrive` and `drive_off`
-- are shares of a goal's points, `flank` is for each hex covered round an enemy in one, and
-- `detour` is how far round the enemy a unit will go. Near him, it shuns a stack of over `crush`.
-- `fatigue` is the cost of reaching each level. An attack needs a net modifier of `least_modifier`,
-- and is not worked out if it would need more than `windfall` from guns and the rest.
-- In a `long_game`, an attack on what is no goal needs its `least_modifier`, and marching a unit to
-- exhaustion counts `thrift` times as dear. Its `rethink` is used too.
-- Errands are shared out again after `rethink` changes to troops in the face of the enemy. A unit's
-- plans are made again after a change within `heed_enemy` or `heed_friend` hexes.
local WEIGHTS = rules:chart("advice", {
  march = 0.35,
  arrive = 0.4,
  drive_off = 0.6,
  flank = 0.7,
  detour = 14,
  crush = 40,
  fatigue = { 0.4, 0.8, 1.4, 2 },
  least_modifier = 1,
  windfall = 1,
  long_game = { turns = 20, least_modifier = 4, rethink = 20, thrift = 3 },
  most_goals = 8,
  rethink = 6,
  heed_enemy = 6,
  heed_friend = 4,
})

-- Beyond this many movement points, a goal is steered for as the crow flies.
local FARTHEST = 60

---Something for a side to take or to keep.
---@class Goal
---@field hexes Hex[] Any one of them will do.
---@field points number
---@field is_held? boolean The side has it, and only needs to keep it.
---@field arm? string Only this arm is of use for it.
---@field units? Unit[] These are sent, and no others.
---@field class? string The movement class that finds the way there, if not that of infantry.
---@field daring? integer How much lower a net modifier will do for an attack on it.

---@class Errand: Goal
---@field demand number The combat value that it calls for.
---@field sent number The combat value that has been sent.
---@field has table<Hex, boolean> Its hexes.
---@field gaps Trace
---@field ways table<Hex, number> What `way_to` has given.
---@field to_keep string The purpose of its keepers.
---@field to_serve string That of its other units.
---@field threat number How far off the nearest enemy is.
---@field units Unit[] Those that have been sent.
---@field is_manned boolean Its goal named its units.
---@field keepers table<Unit, boolean> Those that are to stand in it.
---@field open? Trace
---@field clear? Trace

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

---What a place that a standing order names is worth.
local ORDERED = 20

---Adds a goal for each place that standing orders send units to, and takes them off the rest.
---@param goals Goal[]
---@param orders table<Unit, UnitOrder>
---@return Goal[] goals
local function with_orders(goals, orders)
  local goal_of, ordered = {}, {}
  for unit, order in pairs(orders) do
    if #order.hexes > 0 and rules.arm(unit) then
      if not goal_of[order] then
        local is_held = order.stance ~= "attack"
        goal_of[order] = { hexes = order.hexes, points = ORDERED, is_held = is_held, units = {} }
        ordered[#ordered + 1] = goal_of[order]
      end
      table.insert(goal_of[order].units, unit)
    end
  end
  for _, goal in ipairs(#ordered > 0 and goals or {}) do
    goal.units = goal.units
      and lists.filter(goal.units, function(unit)
        return not goal_of[orders[unit] or false]
      end)
  end
  return lists.extend(goals, ordered)
end

---A side's most valuable goals, each with the force that it calls for.
---@param view Appraisal
---@return Errand[]
local function errands_of(view)
  local g, foes = view.g, view.foes
  local goals = lists.filter(with_orders(rules.goals(g, view.side), view.orders), function(goal)
    return #goal.hexes > 0 and goal.points > 0
  end)
  table.sort(goals, function(a, b)
    return a.points > b.points
  end)
  local list, class = {}, "command " .. rules.weather(g)
  local room = WEIGHTS.most_goals
  goals = lists.filter(goals, function(goal)
    room = room - (goal.units and 0 or 1)
    return goal.units or room >= 0
  end)
  for index, goal in ipairs(goals) do
    ---@type Errand
    local errand = {
      hexes = goal.hexes,
      points = goal.points,
      is_held = goal.is_held,
      arm = goal.arm,
      class = goal.class,
      daring = goal.daring,
      is_manned = goal.units ~= nil,
      gaps = g:trace({ to = goal.hexes, class = class, points = FARTHEST / 2 }),
      has = {},
      ways = {},
      to_keep = string.format("%s %d %g %s", goal.hexes[1], #goal.hexes, goal.points, goal.is_held),
      to_serve = "",
      demand = 2,
      sent = 0,
      units = lists.on_map(goal.units or {}),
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
    for _, hex in ipairs(goal.hexes) do
      errand.has[hex] = true
    end
    errand.to_serve = errand.to_keep .. (goal.is_held and " at " .. errand.threat or "")
    list[index] = errand
  end
  return list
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

---Guns are sent nowhere on their own: they only help to guard what lies behind them.
---@param unit Unit
---@param errand Errand
---@return boolean
local function is_of_use(unit, errand)
  local arm = rules.arm(unit)
  if errand.arm then
    return errand.arm == arm
  end
  return arm ~= "artillery" or errand.is_held == true and distance(unit.at, errand) <= errand.threat
end

---Gives each unit an errand, the best match first. One that has enough units draws fewer, and so
---does one that would take most of the army.
---@param view Appraisal
---@param troops Unit[]
local function assign(view, troops)
  local g, queues = view.g, {}
  local force = rules.total_value(g, troops)
  local unmanned = lists.filter(view.errands, function(errand)
    for _, unit in ipairs(errand.units) do
      view.errand_of[unit] = errand
    end
    return not errand.is_manned
  end)
  for _, errand in ipairs(unmanned) do
    ---@type { errand: Errand, next: integer, [integer]: { unit: Unit, appeal: number } }
    local queue = { errand = errand, next = 1 }
    local hope = errand.is_held and 1 or math.min(1, force / 2 / errand.demand) ^ 2
    for _, unit in ipairs(troops) do
      if is_of_use(unit, errand) then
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

---Fills in a view's errands, and which unit has which.
---@param view Appraisal
---@param troops Unit[]
function errands.share_out(view, troops)
  view.orders = view.g:orders_by_unit(view.side)
  view.errands, view.errand_of = errands_of(view), {}
  assign(view, troops)
  for _, errand in ipairs(view.errands) do
    name_keepers(errand)
  end
end

---Whether a move from one hex to another enters or leaves a goal. Where the goal named its units,
---only the enemy's moves count.
---@param view Appraisal
---@param from Hex
---@param to Hex
---@param is_enemy boolean
---@return boolean
function errands.is_crossed(view, from, to, is_enemy)
  return lists.first(view.errands, function(errand)
    return errand.has[from] ~= errand.has[to] and (is_enemy or not errand.is_manned)
  end) ~= nil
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
function errands.way_to(view, errand, hex)
  if not errand.open then
    local g = view.g
    local class = errand.class or ("troops " .. rules.weather(g))
    local enemies = rules.occupied_by(g, rules.enemy(view.side))
    local terms = { to = approaches(errand, enemies), class = class, points = FARTHEST }
    errand.open = g:trace(terms)
    local _, farthest = lists.best(errand.is_manned and errand.units or {}, function(unit)
      return errand.open:cost(unit.at) or FARTHEST
    end)
    terms.points = math.min(FARTHEST, (farthest or FARTHEST) + WEIGHTS.detour)
    terms.closed, terms.stop = enemies, rules.enemy_zone(g, view.side)
    errand.clear = g:trace(terms)
  end
  local open = errand.open:cost(hex) or (FARTHEST + distance(hex, errand))
  errand.ways[hex] = math.min(errand.clear:cost(hex) or math.huge, open + WEIGHTS.detour)
  return errand.ways[hex]
end

errands.distance = distance

return errands
