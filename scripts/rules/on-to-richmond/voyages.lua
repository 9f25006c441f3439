-- 4. Movement by water.

local lists = require("std.lists")

-- OR-20, OR-21 (stand-ins). The hexes steamed in a turn, each side's most manpower at sea, and the
-- fatigue at which troops land.
local SHIPPING =
  rules:chart("shipping", { hexes_a_turn = 40, union = 42, confederate = 10, fatigue = 2 })

local PORT = "fort-monroe"

---The hex or the box of a unit that is in one.
---@param unit Unit
---@return Hex|BoxName
local function place_of(unit)
  return unit.at or unit.box --[[@as BoxName]]
end

---OR-17, OR-18. How many hexes it is by water from Fort Monroe.
---@param place Hex|BoxName
---@return integer
local function from_port(place)
  local landing = place ~= PORT and rules.landing(place --[[@as Hex]])
  return landing and rules.charts.waterways[landing.waterway].fort_monroe + landing.sail or 0
end

---OR-18, OR-19 (house). The hexes by water between two landings, or a landing and Fort Monroe.
---@param from Hex|BoxName
---@param to Hex|BoxName
---@return integer hexes
---@return boolean is_one_waterway
function rules.sailing_distance(from, to)
  local here = from ~= PORT and rules.landing(from --[[@as Hex]])
  local there = to ~= PORT and rules.landing(to --[[@as Hex]])
  if here and there and here.waterway == there.waterway then
    return math.max(1, math.abs(here.sail - there.sail)), true
  end
  return from_port(from) + from_port(to), false
end

---OR-21. Refuses one end of a voyage.
---@param g Game
---@param unit Unit
---@param place Hex|BoxName
---@return Refusal?
function rules.check_port(g, unit, place)
  if place == PORT then
    return unit.side ~= "union" and refuse("OR-21", "Fort Monroe is the Union's.") or nil
  elseif type(place) == "string" or not rules.landing(place) then
    return refuse("OR-21", "{} is not a landing.", rules.place_title(place))
  elseif not rules.may_arrive(g, unit, place) then
    return refuse("OR-21", "The enemy holds {}.", rules.place_title(place))
  end
  return rules.check_waterway(g, unit.side, place, "sail")
end

---OR-20, OR-21. Refuses the far end of a unit's voyage.
---@param g Game
---@param unit Unit
---@param to Hex|BoxName
---@return Refusal?
function rules.check_voyage(g, unit, to)
  local _, is_one_waterway = rules.sailing_distance(place_of(unit), to)
  if unit.side == "confederate" and not is_one_waterway then
    return refuse("OR-20", "The Confederates keep to one waterway (stand-in).")
  end
  return rules.check_port(g, unit, to)
end

---OR-20. Every voyage from where a unit is, whether or not the far end is open.
---@param g Game
---@param unit Unit
---@return Journey[]
function rules.voyages(g, unit)
  local from, journeys = place_of(unit), {}
  for _, to in ipairs(lists.without(lists.extend({ PORT }, rules.landings(g)), { from })) do
    local turns = math.ceil(rules.sailing_distance(from, to) / SHIPPING.hexes_a_turn)
    journeys[#journeys + 1] =
      { from = from, to = to, turns = turns, by_sea = true, is_voyage = true }
  end
  return journeys
end

---OR-20. How much more manpower a side can put to sea.
---@param g Game
---@param side Side
---@return integer
function rules.free_shipping(g, side)
  local free = SHIPPING[side]
  for unit, journey in pairs(rules.journeys(g)) do
    local counts = journey.is_voyage and unit.side == side and rules.arm(unit)
    free = free - (counts and unit.manpower or 0)
  end
  return free
end

---OR-9, OR-20, OR-21. Refuses a unit that cannot embark.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_sail(g, unit)
  local refusal = rules.check_port(g, unit, place_of(unit)) or rules.check_departure(g, unit)
  if refusal and refusal.rule == "OR-14" then
    return refuse("OR-21", "{} cannot embark in an enemy zone of control.", unit)
  elseif refusal then
    return refusal
  elseif rules.today(g).gale then
    return refuse("OR-9", "Nobody embarks in a gale (stand-in).")
  elseif unit.manpower > rules.free_shipping(g, unit.side) then
    local reason = "Only {} manpower may be at sea at once, so there is room for {} (stand-in)."
    return refuse("OR-20", reason, SHIPPING[unit.side], rules.free_shipping(g, unit.side))
  end
  local is_open = lists.first(rules.voyages(g, unit), function(voyage)
    return not rules.check_voyage(g, unit, voyage.to)
  end)
  return not is_open and refuse("OR-21", "{} has no open landing to sail to.", unit) or nil
end

---@param g Game
---@param unit Unit
function rules.sail(g, unit)
  local prompt = "Choose a landing for %s. A voyage takes a turn for each %d hexes (stand-in)."
  rules.travel(g, unit, rules.voyages(g, unit), {
    prompt = prompt:format(unit, SHIPPING.hexes_a_turn),
    rule = "OR-21",
    check = function(to)
      return rules.check_voyage(g, unit, to)
    end,
  })
end

---OR-21 (house). A unit lands, or else sails back. If that end is closed too, it is put ashore at
---Fort Monroe or Richmond.
---@param g Game
---@param unit Unit
---@param voyage Journey
function rules.end_voyage(g, unit, voyage)
  local to = voyage.to ---@type Hex|BoxName|nil
  if rules.check_port(g, unit, voyage.to) then
    g:log("{} cannot land at {}.", unit, rules.place_title(voyage.to))
    if not voyage.is_returning then
      return rules.set_out(g, rules.party(g, unit), {
        from = voyage.to,
        to = voyage.from,
        turns = voyage.turns,
        by_sea = true,
        is_voyage = true,
        is_returning = true,
      })
    end
    to = unit.side == "union" and PORT or rules.other_entry(g, unit)
  end
  if not to then
    return rules.delay(g, unit, "the enemy bars its way in")
  end
  rules.alight(g, unit, to, SHIPPING.fatigue)
end
