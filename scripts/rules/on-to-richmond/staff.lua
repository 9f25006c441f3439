-- How the computer shares an army out among goals. No rule is decided here.

local lists = require("std.lists")
local situation = require("situation")

local WEIGHTS, march = rules.charts.campaign_advice, situation.march

local staff = {}

---A side's goals in the making.
---@class Staff
---@field g Game
---@field side Side
---@field free Unit[] The troops that have no goal yet.
---@field goals Goal[]

---Gives a goal to those of some units that have none.
---@param work Staff
---@param units Unit[]
---@param goal Goal
function staff.send(work, units, goal)
  units = lists.without(units, lists.without(units, work.free))
  if #units > 0 and #goal.hexes > 0 then
    goal.units, work.free = units, lists.without(work.free, units)
    work.goals[#work.goals + 1] = goal
  end
end

---The free infantry nearest to a hex, up to some manpower. None is sent more than `farthest` MP.
---@param work Staff
---@param hex Hex
---@param manpower number
---@param farthest? number
---@return Unit[]
function staff.nearest(work, hex, manpower, farthest)
  local roads, costs = work.g:trace({ to = hex, class = "troops dry" }), {}
  local units = lists.filter(work.free, function(unit)
    costs[unit] = unit.kind == "infantry" and roads:cost(unit.at)
    return costs[unit] and costs[unit] <= (farthest or WEIGHTS.near)
  end)
  table.sort(units, function(a, b)
    return costs[a] + a.manpower / 2 < costs[b] + b.manpower / 2
  end)
  return lists.filter(units, function(unit)
    local is_wanted = manpower > 0
    manpower = manpower - unit.manpower
    return is_wanted
  end)
end

---Has the nearest infantry take a hex, and stand in it.
---@param work Staff
---@param hex Hex?
---@param manpower number
---@param points number
---@param farthest? number
function staff.detail(work, hex, manpower, points, farthest)
  if hex then
    local units = staff.nearest(work, hex, manpower, farthest)
    staff.send(work, units, { hexes = { hex }, points = points })
  end
end

---Shares some units out evenly among some posts. One that stands in a post stays there.
---@param work Staff
---@param units Unit[]
---@param posts Hex[]
---@param points number
function staff.man(work, units, posts, points)
  local garrisons, moving = {}, {}
  for _, post in ipairs(posts) do
    garrisons[post] = {}
  end
  for _, unit in ipairs(lists.without(units, lists.without(units, work.free))) do
    table.insert(garrisons[unit.at] or moving, unit)
  end
  for _, unit in ipairs(#posts > 0 and moving or {}) do
    local post = lists.best(posts, function(post)
      return -rules.manpower(garrisons[post]) - 2 * unit.at:distance(post)
    end)
    table.insert(garrisons[post], unit)
  end
  for _, post in ipairs(posts) do
    staff.send(work, garrisons[post], { hexes = { post }, points = points })
  end
end

---What it takes to beat the enemy in a hex: his entrenched value, and some of that next to him.
---@param work Staff
---@param hex Hex
---@return number
local function resistance(work, hex)
  local g, enemy = work.g, rules.enemy(work.side)
  return rules.entrenched_value(g, rules.troops_in(hex, enemy))
    + lists.sum(hex.neighbors, function(other)
      return rules.total_value(g, rules.troops_in(other, enemy)) / 3
    end)
end

---Of the enemy's hexes near a place, the weakest and nearest that some units can get at, if they
---have `margin` times its strength. Across a river it counts three times.
---@param work Staff
---@param units Unit[]
---@param place Hex
---@param margin number
---@return Hex?
---@return number strength
function staff.victim(work, units, place, margin)
  local g, enemy, strengths = work.g, rules.enemy(work.side), {}
  local infantry = rules.of_arm(units, "infantry")
  local hexes = lists.hexes_of(situation.around(situation.infantry(g, enemy), place, WEIGHTS.pressed))
  local ways = #infantry > 0
    and #hexes > 0
    and g:trace({
      from = lists.hexes_of(infantry),
      class = "troops dry",
      points = WEIGHTS.near / 2,
      closed = rules.held_by(g, enemy),
      stop = rules.zone(g, enemy),
    })
  local force = rules.total_value(g, infantry)
  local hex = lists.best(ways and hexes or {}, function(hex)
    local from, nearness = lists.best(hex.neighbors, function(from)
      local cost = ways and rules.controls(g, from, hex) and ways:cost(from)
      return cost and -cost - (rules.river_between(from, hex, "dry") and WEIGHTS.near or 0) or nil
    end)
    strengths[hex] = from
      and resistance(work, hex) * (rules.river_between(from, hex, "dry") and 3 or 1)
    return from and force >= margin * strengths[hex] and 3 * nearness - strengths[hex] or nil
  end)
  return hex, strengths[hex] or 0
end

---Sends some units against the enemy who stands before a place or, with none to beat, to the place.
---@param work Staff
---@param units Unit[]
---@param place Hex
---@param points number
function staff.advance(work, units, place, points)
  units = lists.without(units, lists.without(units, work.free))
  local hex = staff.victim(work, units, place, WEIGHTS.margin) or place
  local daring = rules.is_passive(work.g, work.side) and 0 or 1
  staff.send(work, units, { hexes = { hex }, points = points, daring = daring })
end

---The siege train stays while it has a target, and otherwise follows the foremost infantry, as do
---other guns.
---@param work Staff
---@param target Hex
function staff.bring_up_guns(work, target)
  local g, stacks = work.g, lists.hexes_of(situation.infantry(work.g, work.side))
  for _, unit in ipairs(rules.of_arm(work.free, "artillery")) do
    local is_train = unit.kind == "siege-artillery"
    local roads = g:trace({ from = unit.at, class = is_train and "siege dry" or "guns dry" })
    local hex = is_train and #rules.siege_targets(unit) > 0 and unit.at
      or lists.best(stacks, function(hex)
        local cost, escort = roads:cost(hex), rules.manpower(rules.troops_in(hex, work.side))
        return cost and escort / 10 - march(g, hex, target) - cost / 2
      end)
    staff.send(work, { unit }, { hexes = { hex }, points = 20, class = rules.movement_class(g, unit) })
  end
end

return staff
