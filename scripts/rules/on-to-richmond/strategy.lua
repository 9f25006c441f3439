-- What each army is sent to do. Great Campaigns' own advice then marches and fights for these goals.

local lists = require("std.lists")
local situation = require("situation")
local staff = require("staff")

local WEIGHTS, march = rules.charts.campaign_advice, situation.march

---A base is kept by infantry while it has no depot, and any depot while an enemy is near.
---@param work Staff
---@param bases Hex[]
local function guard_bases(work, bases)
  local g = work.g
  local enemies = rules.troops(g, "confederate")
  local riders = rules.of_arm(enemies, "cavalry")
  for _, base in pairs(bases) do
    if not situation.is_stocked(g, base) then
      staff.detail(work, base, 1, 20, WEIGHTS.near / 2)
    end
  end
  for _, depot in ipairs(rules.depots(g)) do
    local hex = depot.at --[[@as Hex]]
    local is_open_to_raids = lists.first(riders, function(unit)
      return march(g, unit.at, hex) <= 1.5 * WEIGHTS.near
    end)
    if is_open_to_raids or #situation.around(enemies, hex, WEIGHTS.pressed) > 0 then
      staff.detail(work, hex, 1, 30)
    end
  end
end

---Units that are to sail go to the nearest landing.
---@param work Staff
---@param bases Hex[]
local function embark(work, bases)
  for unit in pairs(situation.passengers(work.g, bases)) do
    staff.send(work, { unit }, { hexes = { situation.port_for(work.g, unit, unit.at) }, points = 15 })
  end
end

---The force south of the James holds its base until it has a depot and outnumbers the enemy there.
---Then it goes for Petersburg, and on to Drewry's Bluff.
---@param work Staff
---@param base Hex?
local function southside(work, base)
  local g = work.g
  local _, units = situation.by_bank(g, work.free)
  local _, enemies = situation.by_bank(g, situation.infantry(g, "confederate"))
  local petersburg, bluff = rules.site(g, "petersburg"), rules.site(g, "drewrys_bluff")
  local is_ready = situation.is_stocked(g, base) and rules.manpower(units) > rules.manpower(enemies)
  if base and not is_ready then
    staff.advance(work, units, base, 15)
  elseif bluff and rules.has_infantry(petersburg, "union") then
    staff.detail(work, petersburg, 1, 20)
    staff.advance(work, units, bluff, 30)
  elseif petersburg then
    staff.advance(work, units, petersburg, 30)
  end
end

---The nearest infantry goes into a county that scores, if the enemy has none there.
---@param work Staff
---@param lines Area Where it would be in supply.
local function take_counties(work, lines)
  local g, owned = work.g, rules.counties(work.g, "confederate")
  for _, item in ipairs(rules.charts.weekly_points) do
    local county = item.counties and item.counties[1]
    if lists.has(owned, county) and rules.county_strength(g, county, "confederate") == 0 then
      local hexes = g:area(county):within(lines):hexes()
      local roads = #hexes > 0 and g:trace({ to = hexes, class = "troops dry", points = 12 })
      local unit = lists.best(roads and rules.of_arm(work.free, "infantry") or {}, function(unit)
        local cost = roads and unit.manpower >= rules.charts.county_control.manpower and roads:cost(unit.at)
        return cost and -cost or nil
      end)
      staff.send(work, { unit }, { hexes = hexes, points = 10 })
    end
  end
end

---The Union opens the York, takes a base within reach of Richmond, and then goes for the city. It
---waits at the end of its supply until that base has a depot.
---@param work Staff
---@param richmond Hex
local function plan_union(work, richmond)
  local g, bases = work.g, situation.bases(work.g)
  local yorktown, lines = situation.defended(g, "yorktown"), rules.supply_lines(g, "union")
  staff.bring_up_guns(work, yorktown or richmond)
  staff.detail(work, situation.defended(g, "gloucester_point"), 15, 20)
  guard_bases(work, bases)
  staff.detail(work, not yorktown and situation.defended(g, "mulberry_point") or nil, 10, 12)
  take_counties(work, lines)
  embark(work, bases)
  southside(work, bases[2])
  if yorktown then
    return staff.advance(work, work.free, yorktown, 30)
  elseif situation.is_stocked(g, bases[1]) then
    return staff.advance(work, work.free, richmond, 30)
  end
  if bases[1] then
    local landed = situation.around(work.free, bases[1], WEIGHTS.pressed)
    staff.send(work, landed, { hexes = { bases[1] }, points = 15 })
  end
  local roads = g:trace({ to = richmond, class = "troops dry" })
  local frontier = lists.best(lines:hexes(), function(hex)
    return not situation.southside(g)(hex) and -(roads:cost(hex) or math.huge) or nil
  end)
  staff.advance(work, work.free, frontier or richmond, 15)
end

---The cavalry rides for a depot that has no guard.
---@param work Staff
local function raid(work)
  local g, riders = work.g, rules.of_arm(work.free, "cavalry")
  for _, depot in ipairs(#riders > 0 and rules.depots(g) or {}) do
    local hex = depot.at --[[@as Hex]]
    local near = lists.filter(riders, function(unit)
      return march(g, unit.at, hex) <= WEIGHTS.near
    end)
    if #situation.around(rules.troops(g, "union"), hex, 4) == 0 then
      staff.send(work, near, { hexes = { hex }, points = 15 })
    end
  end
end

---Strikes at an enemy near a place, with as many of the nearest units as that takes.
---@param work Staff
---@param place Hex
local function counterstroke(work, place)
  local units = situation.around(work.free, place, WEIGHTS.pressed)
  local hex, strength = staff.victim(work, units, place, WEIGHTS.sally)
  if hex then
    local force = staff.nearest(work, hex, WEIGHTS.sally * strength, WEIGHTS.near / 2)
    staff.send(work, force, { hexes = { hex }, points = 15 })
  end
end

---The hexes on the roads round Richmond that face the enemy. Those that are manned are preferred.
---@param g Game
---@param richmond Hex
---@return Hex[]
local function outworks(g, richmond)
  local is_south, invaders = situation.southside(g), situation.by_bank(g, situation.infantry(g, "union"))
  local foremost = lists.best(invaders, function(unit)
    return -unit.at:distance(richmond)
  end)
  local front = foremost and foremost.at or rules.site(g, "williamsburg") or richmond
  local ring, posts = richmond:within(WEIGHTS.ring, WEIGHTS.ring), {}
  for index = 1, WEIGHTS.posts do
    posts[index] = lists.best(ring, function(hex)
      local is_apart = not lists.first(posts, function(post)
        return post:distance(hex) < 2
      end)
      local is_fit = is_apart and not is_south(hex) and #rules.troops_in(hex, "union") == 0
      local works = rules.entrenched_value(g, rules.troops_in(hex, "confederate"))
      return is_fit and math.min(works / 4, 6) - hex:distance(front) or nil
    end)
  end
  return posts
end

---The Confederates hold the Yorktown line until it is turned or battered. Then they cover Richmond,
---answer any landing south of the James, and strike at whatever comes too near.
---@param work Staff
---@param richmond Hex
local function plan_confederate(work, richmond)
  local g = work.g
  for _, name in ipairs({ "gloucester_point", "mulberry_point", "hardens_bluff" }) do
    staff.detail(work, situation.defended(g, name), 1, 10, 0)
  end
  staff.detail(work, richmond, situation.pressure(g) > 0 and 10 or 1, 40, math.huge)
  raid(work)
  if situation.line_holds(g) then
    local yorktown = rules.site(g, "yorktown") --[[@as Hex]]
    local works = lists.extend(g:place("confederate-fort"), g:place("confederate-redoubt"))
    local line = lists.filter(works, function(hex)
      return march(g, hex, yorktown) <= 6 and #rules.troops_in(hex, "union") == 0
    end)
    staff.man(work, situation.around(work.free, yorktown, WEIGHTS.pressed + 2), line, 20)
  end
  local north, south = situation.by_bank(g, situation.infantry(g, "union"))
  local petersburg = rules.site(g, "petersburg")
  local post = rules.has_infantry(petersburg, "union") and rules.site(g, "drewrys_bluff") or petersburg
  if post and #south > 0 then
    local share = rules.manpower(south) / (rules.manpower(south) + rules.manpower(north))
    local units = staff.nearest(work, post, share * rules.manpower(work.free), 2 * WEIGHTS.near)
    local hex = staff.victim(work, units, post, WEIGHTS.sally)
    staff.send(work, units, { hexes = { hex or post }, points = 20 })
  end
  counterstroke(work, richmond)
  staff.man(work, work.free, outworks(g, richmond), 15)
end

--- On a map without Richmond, the computer plays for the scenario's objectives.
rules:wrap("goals", function(inner, g, side)
  local richmond = rules.site(g, "richmond")
  if not richmond then
    return inner(g, side)
  end
  ---@type Staff
  local work = { g = g, side = side, free = rules.troops(g, side), goals = {} }
  local plan = side == "union" and plan_union or plan_confederate
  plan(work, richmond)
  return work.goals
end)
