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

---Those of some units that have no goal yet.
---@param work Staff
---@param units Unit[]
---@return Unit[]
local function free_among(work, units)
  return lists.filter(units, function(unit)
    return lists.has(work.free, unit)
  end)
end

---Gives a goal to those of some units that have none.
---@param work Staff
---@param units Unit[]
---@param goal Goal
function staff.send(work, units, goal)
  units = free_among(work, units)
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
---@param among? Unit[] Only these are thought of.
---@return Unit[]
function staff.nearest(work, hex, manpower, farthest, among)
  local roads, costs = work.g:trace({ to = hex, class = "troops dry" }), {}
  local units = lists.filter(among or work.free, function(unit)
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

---Shares some units out evenly among some posts. One that stands in a post stays, unless the
---post has its share already.
---@param work Staff
---@param units Unit[]
---@param posts Hex[]
---@param points number
function staff.man(work, units, posts, points)
  local garrisons, moving = {}, {}
  for _, post in ipairs(posts) do
    garrisons[post] = {}
  end
  units = free_among(work, units)
  local share = rules.manpower(units) / math.max(1, #posts)
  for _, unit in ipairs(units) do
    local garrison = garrisons[unit.at]
    table.insert(garrison and rules.manpower(garrison) <= share and garrison or moving, unit)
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
---@param range? integer How near, in hexes.
---@return Hex?
---@return number strength
function staff.victim(work, units, place, margin, range)
  local g, enemy, strengths = work.g, rules.enemy(work.side), {}
  local infantry = rules.of_arm(units, "infantry")
  local enemies = situation.around(situation.infantry(g, enemy), place, range or WEIGHTS.pressed)
  local hexes = lists.hexes_of(enemies)
  local ways = #infantry > 0
    and #hexes > 0
    and g:trace({
      from = lists.hexes_of(infantry),
      class = "troops dry",
      points = WEIGHTS.near / 2,
      closed = rules.occupied_by(g, enemy),
      stop = rules.enemy_zone(g, work.side),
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

---Those of some units that are in a state to attack.
---@param units Unit[]
---@return Unit[]
local function fit(units)
  return lists.filter(units, function(unit)
    return unit.demoralized == 0 and not (unit.disorganized or rules.is_low_on_ammunition(unit))
  end)
end

---Sends some units against the enemy who stands before a place or, with none to beat, to the place.
---@param work Staff
---@param units Unit[]
---@param place Hex
---@param points number What the place is worth.
function staff.advance(work, units, place, points)
  units = free_among(work, units)
  local hex, strength = staff.victim(work, units, place, WEIGHTS.margin)
  local goal = { hexes = { hex or place }, points = hex and hex ~= place and 12 or points }
  -- An army that is far the stronger can afford to wear the enemy down by attacks that fail.
  local is_overwhelming = hex
    and rules.total_value(work.g, fit(units)) >= WEIGHTS.overwhelming * strength
  if not rules.is_passive(work.g, work.side) then
    goal.daring = is_overwhelming and 2 or 1
    goal.points = is_overwhelming and points + 10 or goal.points
  end
  staff.send(work, units, goal)
end

---Troops that have been routed go to the rear.
---@param work Staff
---@param rear Hex
function staff.rally(work, rear)
  local routed = lists.filter(work.free, function(unit)
    return unit.demoralized > 0
  end)
  staff.send(work, routed, { hexes = { rear }, points = 10 })
end

---Strikes at an enemy near a place, with as many of the nearest fit units as that takes.
---@param work Staff
---@param place Hex
---@param is_bold boolean It takes poorer odds, and goes farther.
function staff.strike(work, place, is_bold)
  local units = fit(situation.around(work.free, place, WEIGHTS.pressed))
  local margin = is_bold and WEIGHTS.margin or WEIGHTS.sally
  local range = is_bold and WEIGHTS.pressed or WEIGHTS.ring.union - 1
  local hex, strength = staff.victim(work, units, place, margin, range)
  if hex then
    local force = staff.nearest(work, hex, WEIGHTS.sally * strength, WEIGHTS.near / 2, units)
    staff.send(work, force, { hexes = { hex }, points = 12 })
  end
end

---The hexes round a place that a side should hold: apart, on the north bank, and towards `facing`.
---Those that it has dug into are preferred.
---@param work Staff
---@param place Hex
---@param radius integer
---@param facing Hex
---@param ground? Area They lie in this.
---@return Hex[]
function staff.posts(work, place, radius, facing, ground)
  local g, worths, posts = work.g, {}, {}
  local is_south, enemies = situation.southside(g), rules.occupied_by(g, rules.enemy(work.side))
  local ours = rules.occupied_by(g, work.side)
  local ring = lists.filter(place:within(radius, radius), function(hex)
    local works = ours:has(hex) and rules.entrenched_value(g, rules.troops_in(hex, work.side))
    worths[hex] = math.min((works or 0) / 4, 6) - hex:distance(facing)
    return not (is_south(hex) or enemies:has(hex) or ground and not ground:has(hex))
      and rules.ground(hex, "dry").cost
  end)
  for index = 1, WEIGHTS.posts do
    posts[index] = lists.best(ring, function(hex)
      return worths[hex]
    end)
    ring = lists.filter(ring, function(hex)
      return hex:distance(posts[index]) > 1
    end)
  end
  return posts
end

---Whether enough of the free troops are within a march of a place to go against it.
---@param work Staff
---@param place Hex
---@param farthest number
---@return boolean
function staff.is_gathered(work, place, farthest)
  local roads = work.g:trace({ to = place, class = "troops dry" })
  local near = lists.filter(work.free, function(unit)
    return (roads:cost(unit.at) or math.huge) <= farthest
  end)
  return rules.manpower(near) >= WEIGHTS.gathered * rules.manpower(work.free)
end

---The siege train goes with an escort to a hex in range of a fort, out of the enemy's reach. With
---no fort to batter it stays at the base: it is lost if it must retreat.
---@param work Staff
---@param fort Hex?
---@param base Hex?
function staff.lay_siege(work, fort, base)
  local g, enemy = work.g, rules.enemy(work.side)
  for _, train in ipairs(g:units({ side = work.side, kind = "siege-artillery" })) do
    local zone, enemies = rules.enemy_zone(g, work.side), rules.occupied_by(g, enemy)
    local roads = fort and g:trace({ from = train.at, class = "siege dry", closed = enemies })
    local hex = lists.best(fort and fort:within(rules.charts.siege.range) or {}, function(hex)
      local cost = roads and roads:cost(hex)
      return cost and -cost - (zone:has(hex) and WEIGHTS.near or 0)
    end)
    staff.detail(work, hex, WEIGHTS.vanguard / 2, 20)
    -- It does not come under fire before its escort.
    local is_exposed = hex
      and train.at:distance(hex) <= 3
      and not rules.has_infantry(hex, work.side)
    local goal = is_exposed and train.at or hex or base or train.at
    local class = rules.movement_class(g, train)
    staff.send(work, { train }, { hexes = { goal }, points = 20, class = class })
  end
end

---Guns follow the foremost large body north of the James.
---@param work Staff
---@param target Hex
function staff.bring_up_guns(work, target)
  local g = work.g
  for _, unit in ipairs(rules.of_arm(work.free, "artillery")) do
    local stacks = lists.hexes_of((situation.by_bank(g, situation.infantry(g, work.side))))
    local hex = lists.best(stacks, function(hex)
      local escort = rules.manpower(rules.troops_in(hex, work.side))
      local worth = escort / 5 - march(g, hex, target) - unit.at:distance(hex)
      return escort >= WEIGHTS.vanguard / 2 and worth or nil
    end)
    staff.send(work, { unit }, { hexes = { hex }, points = 20 })
  end
end

return staff
