-- Where the computer sends its units off the map and by water, and where it puts its depots.

local lists = require("std.lists")
local situation = require("situation")

local WEIGHTS, march, committed = rules.charts.campaign_advice, situation.march, situation.committed

local THEATRES = { "fort-monroe", "norfolk", "valley", "rappahannock" }

---Where a unit should be sent, and how.
---@class Posting
---@field action "transfer"|"sail"
---@field to Hex|string

---Where a unit at Fort Monroe should land: to take Gloucester Point, to open a base, or at a front.
---@param g Game
---@param unit Unit
---@return Hex?
local function union_beach(g, unit)
  local point, bases = situation.defended(g, "gloucester_point"), rules.advise_bases(g)
  local north, is_infantry = bases[1], rules.arm(unit) == "infantry"
  if point and is_infantry and committed(g, point) == 0 then
    return situation.port_for(g, unit, point)
  elseif north and is_infantry and committed(g, north) < WEIGHTS.vanguard then
    return north
  end
  local south = is_infantry and north and bases[2]
  local has_room = south and unit.manpower <= situation.room_in_the_south(g, south)
  return has_room and south or situation.is_stocked(g, north) and north or nil
end

---A unit on the map sails if it is to, or if it is far behind and the base ahead lacks a vanguard.
---@param g Game
---@param unit Unit
---@return Hex?
local function union_crossing(g, unit)
  local bases = rules.advise_bases(g)
  local north = bases[1]
  local is_behind = north
    and not (unit.manpower <= WEIGHTS.guard and situation.is_stocked(g, unit.at))
    and not situation.southside(g)(unit.at)
    and march(g, unit.at, north) > WEIGHTS.near
  local is_wanted = is_behind
    and (
      situation.is_stocked(g, north)
      or rules.arm(unit) == "infantry" and committed(g, north --[[@as Hex]]) < WEIGHTS.vanguard
    )
  return situation.passengers(g)[unit] or is_wanted and north or nil
end

---@param g Game
---@param unit Unit
---@return Posting?
local function union_posting(g, unit)
  local box = unit.box
  if box == "rappahannock" then
    local by_land = situation.at_richmond(g, "union") > 0 and not rules.advise_bases(g)[2]
    return { action = "transfer", to = by_land and "north-edge" or "fort-monroe" }
  elseif box == "norfolk" then
    return { action = "transfer", to = "south-edge" }
  elseif box then
    local beach = union_beach(g, unit)
    return beach and { action = "sail", to = beach } or { action = "transfer", to = "east-edge" }
  end
  local beach = rules.landing(unit.at) and union_crossing(g, unit)
  return beach and beach ~= unit.at and { action = "sail", to = beach } or nil
end

---@param g Game
---@param unit Unit
---@return Posting?
local function confederate_posting(g, unit)
  local box, jackson = unit.box, rules.find_unit(g, rules.charts.officers.jackson)
  local is_holding = #rules.withheld(g) > 0 and jackson ~= nil and jackson.box == "valley"
  if box == "norfolk" and not situation.line_holds(g) and situation.at_richmond(g, "union") > 0 then
    return { action = "transfer", to = "south-edge" }
  elseif box == "rappahannock" then
    local joins = is_holding and jackson and rules.is_subordinate(unit, jackson)
    return { action = "transfer", to = joins and "valley" or "north-edge" }
  elseif box == "valley" then
    local defence = rules.manpower((situation.by_bank(g, situation.infantry(g, "confederate"))))
    local is_needed = not is_holding or situation.at_richmond(g, "union") > WEIGHTS.margin * defence
    return is_needed and { action = "transfer", to = "hanover-junction" } or nil
  end
end

---Where a unit should be sent, if anywhere. From a box that a mod adds, it takes the first way.
---@param g Game
---@param unit Unit
---@return Posting?
function rules.advise_journey(g, unit)
  if unit.box and not lists.has(THEATRES, unit.box) then
    local journey = rules.transfers(g, unit)[1]
    return journey and { action = "transfer", to = journey.to }
  end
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

---A leader goes with the last of his units to leave a box, or his part of the map.
---@param g Game
---@param unit Unit
---@param leaders Unit[]
---@param here Unit[] All that are in its hex or box.
---@return Unit[]
function rules.advise_companions(g, unit, leaders, here)
  local near = unit.at and situation.around(rules.troops(g, unit.side), unit.at, WEIGHTS.pressed)
  local staying = lists.filter(near or here, function(other)
    local is_guard = near and other.manpower <= WEIGHTS.guard
    return other ~= unit and not (other.held or other.garrison or is_guard)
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
  local class = unit.kind == "siege-artillery" and "siege dry" or nil
  return (
    lists.best(hexes, function(hex)
      return -math.min(march(g, hex, front, class), 1000)
    end)
  )
end

---The bases that are worth a depot. The southern one is only if it has the men to keep it.
---@param g Game
---@return Hex? north
---@return Hex? south
local function bases_to_stock(g)
  local north, south = table.unpack(rules.advise_bases(g), 1, 2)
  local is_held = situation.is_stocked(g, south) or committed(g, south) >= WEIGHTS.vanguard / 2
  return north, is_held and south or nil
end

---A site for a depot: one of the two bases that are wanted.
---@param g Game
---@param sites Hex[]
---@return Hex?
function rules.advise_depot(g, sites)
  local north, south = bases_to_stock(g)
  return lists.has(sites, north) and north or lists.has(sites, south) and south or nil
end

---A depot that is no longer wanted gives way when a base can be started in its place.
---@param g Game
---@return Unit?
function rules.advise_dismantling(g)
  local depots, north, south = rules.depots(g), bases_to_stock(g)
  local is_waiting = north and not rules.check_depot_site(g, north)
    or south and not rules.check_depot_site(g, south)
  return lists.first(
    is_waiting and #depots >= rules.charts.depots.at_once and depots or {},
    function(depot)
      return depot.at ~= north and depot.at ~= south and depot
    end
  )
end
