-- What each army is sent to do. The advice of Great Campaigns marches and fights for these goals.

local lists = require("std.lists")
local situation = require("situation")
local staff = require("staff")

local WEIGHTS, march = rules.charts.campaign_advice, situation.march

---A base is kept by infantry until it has a depot, and so is each depot.
---@param work Staff
---@param bases Hex[]
local function guard_bases(work, bases)
  for _, hex in ipairs(lists.hexes_of(rules.depots(work.g))) do
    staff.detail(work, hex, 1, 20, WEIGHTS.near / 2)
  end
  for _, base in pairs(bases) do
    if not situation.is_stocked(work.g, base) then
      staff.detail(work, base, 1, 20, WEIGHTS.near / 2)
    end
  end
end

---Units that are to sail go to the nearest landing.
---@param work Staff
local function embark(work)
  for unit in pairs(situation.passengers(work.g)) do
    local port = situation.port_for(work.g, unit, unit.at)
    staff.send(work, { unit }, { hexes = { port }, points = 10 })
  end
end

---The force south of the James holds its base. With a depot and the numbers, it goes for
---Petersburg, and on to Drewry's Bluff.
---@param work Staff
---@param base Hex?
local function southside(work, base)
  local g = work.g
  local _, ours = situation.by_bank(g, situation.infantry(g, "union"))
  local _, enemies = situation.by_bank(g, situation.infantry(g, "confederate"))
  local petersburg, bluff = rules.site(g, "petersburg"), rules.site(g, "drewrys_bluff")
  local is_superior = rules.manpower(ours) >= WEIGHTS.superior * rules.manpower(enemies)
  local has_city = rules.has_infantry(petersburg, "union")
  local _, units = situation.by_bank(g, work.free)
  if has_city and petersburg and not is_superior then
    staff.send(work, units, { hexes = { petersburg }, points = 12 })
  elseif base and not (is_superior and situation.is_stocked(g, base)) then
    staff.send(work, units, { hexes = { base }, points = 12 })
  elseif has_city and bluff then
    staff.detail(work, petersburg, 1, 20)
    staff.advance(work, units, bluff, 20)
  elseif petersburg then
    staff.advance(work, units, petersburg, 20)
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
      local hexes = g:area(county):intersect(lines):hexes()
      local roads = #hexes > 0 and g:trace({ to = hexes, class = "troops dry", points = 12 })
      local unit = lists.best(roads and rules.of_arm(work.free, "infantry") or {}, function(unit)
        local cost = roads
          and unit.manpower >= rules.charts.county_control.manpower
          and roads:cost(unit.at)
        return cost and -cost or nil
      end)
      staff.send(work, { unit }, { hexes = hexes, points = 10 })
    end
  end
end

---Before Richmond, the Union digs in within its supply, and goes for the city when it is Active and
---has the numbers.
---@param work Staff
---@param richmond Hex
---@param base Hex
---@param lines Area
local function besiege(work, richmond, base, lines)
  local g = work.g
  local is_active = not rules.is_passive(g, "union")
  staff.rally(work, base)
  if situation.at_richmond(g, "union") > 0 and situation.is_superior(g, "union") and is_active then
    return staff.advance(work, work.free, richmond, 30)
  end
  local is_army = rules.manpower(work.free) >= WEIGHTS.vanguard
  if is_army and staff.is_gathered(work, richmond, march(g, base, richmond) + 6) then
    local enemies = situation.at_richmond(g, "confederate")
    local is_outnumbered = enemies >= WEIGHTS.superior * rules.manpower(work.free)
    local radius = is_outnumbered and WEIGHTS.pressed + 1 or WEIGHTS.ring.union
    if is_active and not is_outnumbered then
      staff.strike(work, richmond, true)
    end
    staff.man(work, work.free, staff.posts(work, richmond, radius, base, lines), 10)
  end
  staff.send(work, work.free, { hexes = { base }, points = 10 })
end

---The Union opens the York, takes a base within reach of Richmond, and then goes for the city. It
---waits at the end of its supply until that base has a depot.
---@param work Staff
---@param richmond Hex
local function plan_union(work, richmond)
  local g, bases = work.g, rules.advise_bases(work.g)
  local yorktown, lines = situation.defended(g, "yorktown"), rules.supply_lines(g, "union")
  guard_bases(work, bases)
  staff.lay_siege(work, yorktown, bases[1])
  staff.bring_up_guns(work, yorktown or richmond)
  staff.detail(work, situation.at_gloucester(g), 15, 20)
  staff.detail(work, not yorktown and situation.defended(g, "mulberry_point") or nil, 10, 12)
  take_counties(work, lines)
  embark(work)
  southside(work, bases[2])
  if yorktown then
    return staff.advance(work, work.free, yorktown, 20)
  elseif situation.is_stocked(g, bases[1]) then
    return besiege(work, richmond, bases[1], lines)
  end
  if bases[1] then
    local landed = situation.around(work.free, bases[1], WEIGHTS.pressed)
    staff.send(work, landed, { hexes = { bases[1] }, points = 10 })
  end
  local roads, is_south = g:trace({ to = richmond, class = "troops dry" }), situation.southside(g)
  local frontier = lists.best(lines:hexes(), function(hex)
    local cost = roads:cost(hex)
    return cost and not is_south(hex) and -cost or nil
  end)
  local camps = frontier
    and lists.filter(frontier:within(1), function(hex)
      return lines:has(hex) and march(g, hex, frontier) <= 4
    end)
  staff.man(work, work.free, camps or { richmond }, 10)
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

---Petersburg has a garrison once the James is open. A landing south of the river draws a share of
---the army, which stands near that city or else near Drewry's Bluff, out of the gunboats' range.
---@param work Staff
---@param north integer The Union's manpower on the other bank.
---@param invaders Unit[]
local function cover_southside(work, north, invaders)
  local g, south, garrison = work.g, rules.manpower(invaders), WEIGHTS.vanguard / 2
  local petersburg = rules.site(g, "petersburg")
  local post = rules.has_infantry(petersburg, "union") and rules.site(g, "drewrys_bluff")
    or petersburg
  if not post or rules.virginia(g) then
    return
  end
  staff.detail(work, post, garrison, 12, south > 0 and 2 * WEIGHTS.near or nil)
  local share = south > 0 and south / (south + north) * rules.manpower(work.free) or 0
  local wanted = math.min(share, south / WEIGHTS.margin - garrison)
  local units = wanted > 0 and staff.nearest(work, post, wanted, 2 * WEIGHTS.near) or {}
  local hex = staff.victim(work, units, post, WEIGHTS.sally)
    or lists.best(#units > 0 and post:within(2, 1) or {}, function(hex)
      local is_fit = march(g, hex, post) <= 3 and not hex:is_in("james-shore")
      return is_fit and not rules.has_infantry(hex, "union") and -hex:distance(invaders[1].at)
        or nil
    end)
  staff.send(work, units, { hexes = { hex or post }, points = 12 })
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
  staff.detail(work, richmond, situation.at_richmond(g, "union") > 0 and 10 or 1, 40, math.huge)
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
  cover_southside(work, rules.manpower(north), south)
  staff.rally(work, richmond)
  staff.strike(work, richmond, situation.is_superior(g, "confederate"))
  local foremost = lists.best(lists.hexes_of(north), function(hex)
    return -hex:distance(richmond)
  end)
  local posts = staff.posts(work, richmond, WEIGHTS.ring.confederate, foremost or richmond)
  staff.man(work, work.free, posts, 10)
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
