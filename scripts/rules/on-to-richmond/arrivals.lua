-- Who comes in: units at the end of a journey, those on the schedule, and 10B, the three pools.

local lists = require("std.lists")

---@class Unit
---@field pool string

rules:declare("fields", {
  {
    name = "pool",
    default = "none",
    choices = { "none", "south-carolina", "richmond", "baltimore" },
    kinds = { "infantry", "cavalry", "artillery" },
    help = "It comes by this source's weekly roll, and no sooner than its turn (OR-53).",
  },
})

-- OR-52 (chart), OR-53 (a stand-in). A source's first unit comes on `needs` or less.
local POOLS = rules:chart("pools", {
  { name = "south-carolina", title = "South Carolina", needs = 4, stopped_by = "alarm" },
  { name = "richmond", title = "Richmond", needs = 4 },
  { name = "baltimore", title = "Baltimore and Washington", needs = 4 },
})

-- OR-16 (house). The sites at which a Confederate unit comes in if its own place is blocked.
local FALLBACKS = rules:chart("other_entries", { "richmond", "petersburg" })

-- `reinforcement(pool, unit, roll)` follows each source's turn. The unit is nil if none came, and
-- the roll if none was made.
rules:event("reinforcement")

rules:patch("notes", {
  blocked_entry = {
    text = "Units arrive in Off-map Movement. If the place is held or in an enemy zone, a "
      .. "Confederate comes in at Richmond, or else Petersburg. Any other unit waits (OR-16).",
  },
})

rules:wrap("is_due", function(inner, g, unit)
  return inner(g, unit) and g:unit(unit).pool == "none"
end)

--- Troops come first, so that leaders find them. A leader who travels with a unit comes with it.
rules:wrap("due", function(inner, g, side)
  local due = lists.filter(inner(g, side), function(unit)
    return not (rules.journeys(g)[unit] or {}).with
  end)
  local troops = lists.filter(due, rules.arm)
  return lists.extend(troops, lists.without(due, troops))
end)

--- OR-16. Units arrive in Off-map Movement, and as the turn starts only if it has no such phase.
rules:wrap("arrive", function(_inner, g, unit)
  if not rules.plays_phase(g, "off_map_movement") then
    rules.come_in(g, g:unit(unit))
  end
end)

---OR-14, OR-16. Those of some hexes that are free of enemy units and zones of control.
---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@return Hex[]
function rules.open_entries(g, unit, hexes)
  local zone = rules.enemy_zone(g, unit.side)
  return lists.filter(hexes, function(hex)
    return not zone:has(hex) and rules.may_arrive(g, unit, hex)
  end)
end

---A unit in transit and the leaders who travel with it.
---@param g Game
---@param unit Unit
---@return Unit[]
function rules.party(g, unit)
  local party = { unit }
  for other, journey in pairs(rules.journeys(g)) do
    party[#party + 1] = journey.with == unit and other or nil
  end
  return party
end

---OR-13, OR-14. Ends a unit's journey, and that of the leaders with it.
---@param g Game
---@param unit Unit
---@param place Hex|BoxName
---@param fatigue integer
function rules.alight(g, unit, place, fatigue)
  local party = rules.party(g, unit)
  g:log(#party == 1 and "{} arrives at {}." or "{} arrive at {}.", party, rules.place_title(place))
  for _, member in ipairs(party) do
    rules.journeys(g)[member], rules.today(g)[member] = nil, "arrived"
    member.fatigue = rules.arm(member) and fatigue or 0
    if type(place) == "string" then
      g:put_in_box(member, place)
    else
      g:move(member, place, "arrive")
    end
  end
  if unit.at then
    rules.settle_leaders(g, unit.at)
  end
end

---Puts off a unit's arrival, and that of the leaders with it, until the next turn.
---@param g Game
---@param unit Unit
---@param why string
function rules.delay(g, unit, why)
  g:log("{} must wait: {}.", unit, why)
  for _, member in ipairs(unit.status == "in_transit" and rules.party(g, unit) or {}) do
    local arrives = member.arrives --[[@as Arrival]]
    member.arrives = { turn = g.turn + 1, at = arrives.at, box = arrives.box, via = arrives.via }
  end
end

---OR-16. The first open hex at which a Confederate unit comes in when its own is blocked.
---@param g Game
---@param unit Unit
---@return Hex?
function rules.other_entry(g, unit)
  return unit.side == "confederate" and rules.open_entries(g, unit, rules.sites(g, FALLBACKS))[1]
    or nil
end

---OR-14, OR-16. Brings in a unit that is due. Its owner picks one of its open hexes.
---@param g Game
---@param unit Unit
function rules.come_in(g, unit)
  local arrives = unit.arrives --[[@as Arrival]]
  local journey = rules.journeys(g)[unit]
  if arrives.via == "by sea" and rules.today(g).gale then
    return rules.delay(g, unit, "a gale keeps it at sea")
  elseif journey and journey.is_voyage then
    return rules.end_voyage(g, unit, journey)
  elseif arrives.box then
    return rules.alight(g, unit, arrives.box, 0)
  end
  local hexes = rules.open_entries(g, unit, arrives.at)
  if #hexes == 0 and unit.status == "waiting" then
    hexes = { rules.other_entry(g, unit) }
  end
  if #hexes == 0 then
    return rules.delay(g, unit, "the enemy bars its way in")
  end
  local hex = rules.pick(g, unit.side, "arrival", hexes, {
    prompt = unit .. " arrives. In which hex?",
    rule = "OR-14",
    about = { unit },
    advice = function()
      return rules.advise_entry(g, unit, hexes)
    end,
  })
  rules.alight(g, unit, hex, 0)
end

---OR-13, OR-16. A side's arrivals.
---@param g Game
---@param side Side
function rules.arrivals(g, side)
  for _, unit in ipairs(rules.due(g, side)) do
    rules.come_in(g, unit)
  end
end

---10B. OR-53. Each source rolls for its first unit, once that unit's turn has come.
---@param g Game
function rules.reinforcement_segment(g)
  for _, pool in ipairs(POOLS) do
    local unit, roll = g:units({ pool = pool.name, status = "waiting" })[1], nil
    if not (unit and unit.arrives) then
      g:log("No more troops will come from {}.", pool.title)
    elseif unit.arrives.turn > g.turn then
      g:log("No troops are ready in {} before turn {}.", pool.title, unit.arrives.turn)
    elseif pool.stopped_by and rules.today(g)[pool.stopped_by] then
      g:log("{} keeps {} back this week.", pool.title, unit)
    else
      local label = unit .. " from " .. pool.title .. ", a stand-in"
      roll = g:roll("1d6", label, { needs = pool.needs .. " or less" })
    end
    local comes = roll and roll <= pool.needs
    if comes then
      unit.pool = "none"
      rules.come_in(g, unit)
    elseif roll then
      g:log("{} does not come this week.", unit)
    end
    rules:emit("reinforcement", g, pool.name, comes and unit or nil, roll)
  end
end
