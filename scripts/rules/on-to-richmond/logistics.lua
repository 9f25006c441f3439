-- Where the computer sends its units off the map and by water, and where it puts its depots.

local lists = require("std.lists")
local situation = require("situation")

local NEAR, march = situation.WEIGHTS.near, situation.march

---Where a unit should be sent, and how.
---@class Posting
---@field action "transfer"|"sail"
---@field to Hex|string

---The Union's infantry manpower that is within a march of a hex, or is sailing to such a place.
---@param g Game
---@param hex Hex
---@return integer
local function committed(g, hex)
  local filter = { side = "union", kind = "infantry", status = { "on_map", "in_transit" } }
  return rules.manpower(lists.filter(g:units(filter), function(unit)
    local at = unit.at or #unit.arrives.at == 1 and unit.arrives.at[1]
    return at and march(g, at, hex) <= NEAR
  end))
end

---The open landing that is nearest to a hex by road, if any is near.
---@param g Game
---@param unit Unit
---@param target Hex
---@return Hex?
local function beach_for(g, unit, target)
  return (
    lists.best(rules.landings(g), function(hex)
      local cost = march(g, hex, target)
      return cost <= NEAR and not rules.check_port(g, unit, hex) and -cost or nil
    end)
  )
end

---Where the Union would land a unit now: to take Gloucester Point, to open a base, or at the front.
---@param g Game
---@param unit Unit
---@return Hex?
local function union_beach(g, unit)
  local point, north, south = situation.defended(g, "gloucester_point"), situation.bases(g)
  local is_infantry = rules.arm(unit) == "infantry"
  if point and is_infantry and committed(g, point) == 0 then
    return beach_for(g, unit, point)
  elseif north and is_infantry and committed(g, north) == 0 then
    return north
  end
  return is_infantry and south or north
end

---@param g Game
---@param unit Unit
---@return Posting?
local function union_posting(g, unit)
  local box, at = unit.box, unit.at
  if box == "rappahannock" then
    local north, south = situation.bases(g)
    local by_sea = south or not north or situation.pressure(g) == 0
    return { action = "transfer", to = by_sea and "fort-monroe" or "north-edge" }
  elseif box == "norfolk" then
    return { action = "transfer", to = "south-edge" }
  elseif at and not rules.landing(at) then
    return nil
  end
  local beach = union_beach(g, unit)
  if box then
    return beach and { action = "sail", to = beach } or { action = "transfer", to = "east-edge" }
  end
  -- A unit on the map takes ship only if it is far from every front, and guards no depot.
  local is_idle = march(g, at, rules.site(g, "richmond")) > 2 * NEAR
    and not situation.is_southside(g, at)
    and not situation.defended(g, "yorktown")
  return is_idle and beach and { action = "sail", to = beach } or nil
end

---@param g Game
---@param unit Unit
---@return Posting?
local function confederate_posting(g, unit)
  local box, jackson = unit.box, rules.find_unit(g, rules.charts.officers.jackson)
  local is_holding = #rules.withheld(g) > 0 and jackson ~= nil and jackson.box == "valley"
  if box == "norfolk" and not situation.line_holds(g) and situation.pressure(g) > 0 then
    return { action = "transfer", to = "south-edge" }
  elseif box == "rappahannock" then
    local joins = is_holding and jackson and rules.is_subordinate(unit, jackson)
    return { action = "transfer", to = joins and "valley" or "north-edge" }
  elseif box == "valley" then
    local defence = rules.manpower(situation.infantry(g, "confederate"))
    local is_needed = not is_holding or situation.pressure(g) > defence
    return is_needed and { action = "transfer", to = "hanover-junction" } or nil
  end
end

---Where a unit should be sent, if anywhere.
---@param g Game
---@param unit Unit
---@return Posting?
function rules.advise_journey(g, unit)
  return (unit.side == "union" and union_posting or confederate_posting)(g, unit)
end

---The first of some troops that has somewhere to go, and may.
---@param g Game
---@param troops Unit[]
---@return Action?
function rules.advise_departure(g, troops)
  return lists.first(troops, function(unit)
    local may_go = (unit.box or unit.side == "union") and not rules.check_departure(g, unit)
    local posting = may_go and rules.advise_journey(g, unit)
    if posting and posting.action == "sail" then
      may_go = not (rules.check_sail(g, unit) or rules.check_voyage(g, unit, posting.to))
    elseif posting then
      may_go = lists.first(rules.transfers(g, unit), function(journey)
        return journey.to == posting.to
      end)
    end
    return posting and may_go and { unit = unit, action = posting.action }
  end)
end

---A leader goes with the last of his units to leave a box, and leaves the map only with his last.
---@param g Game
---@param unit Unit
---@param leaders Unit[]
---@param here Unit[] All that are in its hex or box.
---@return Unit[]
function rules.advise_companions(g, unit, leaders, here)
  local staying = lists.filter(unit.at and rules.troops(g, unit.side) or here, function(other)
    return other ~= unit and not other.held and not other.garrison
  end)
  return lists.filter(leaders, function(leader)
    return #rules.subordinates(leader, staying) == 0
  end)
end

---The entry hex that is nearest to the fighting.
---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@return Hex?
function rules.advise_entry(g, unit, hexes)
  local front = unit.side == "union" and situation.defended(g, "yorktown")
    or rules.site(g, "richmond")
  return (lists.best(hexes, function(hex)
    return -math.min(march(g, hex, front), 1000)
  end))
end

---A site for a depot: one of the two bases that are wanted.
---@param g Game
---@param sites Hex[]
---@return Hex?
function rules.advise_depot(g, sites)
  local north, south = situation.bases(g)
  return lists.has(sites, north) and north or lists.has(sites, south) and south or nil
end

---A depot that is no longer wanted gives way when a base can be started in its place.
---@param g Game
---@return Unit?
function rules.advise_dismantling(g)
  local depots, north, south = rules.depots(g), situation.bases(g)
  local is_waiting = north and not rules.check_depot_site(g, north)
    or south and not rules.check_depot_site(g, south)
  return lists.first(
    is_waiting and #depots >= rules.charts.depots.at_once and depots or {},
    function(depot)
      return depot.at ~= north and depot.at ~= south and depot
    end
  )
end
