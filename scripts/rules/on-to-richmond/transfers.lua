-- 4. Off-map Movement: who may leave, and the transfers between the boxes and the map's edges.

local lists = require("std.lists")

-- OR-11 (chart), OR-12 (house). Each edge is one whole column or row, between its ends.
local EDGES = rules:chart("edges", {
  ["east-edge"] = { title = "the east edge", from = "S5810", to = "S5821" },
  ["hanover-junction"] = { title = "Hanover Junction", from = "N0101", to = "N0111" },
  richmond = { title = "Richmond", from = "N0112", to = "N0126" },
  ["north-edge"] = { title = "the north edge", from = "N0101", to = "N5801" },
  ["south-edge"] = { title = "the south edge", from = "S2524", to = "S4924" },
})

---A way between a box and another box or an edge.
---@class Transfer
---@field from string
---@field to string
---@field turns integer
---@field side? Side Who may use it. With `owner`, it is whoever holds that box. With neither, both.
---@field owner? BoxName
---@field released? boolean It is by sea, one way, and only for units that Lincoln has released.

-- OR-11. The turns are from the chart, and who may go is house. OR-12. Each runs both ways.
-- The last is OR-62 (house).
---@type Transfer[]
local TRANSFERS = rules:chart("transfers", {
  { from = "fort-monroe", to = "east-edge", turns = 1, side = "union" },
  { from = "valley", to = "rappahannock", turns = 5, side = "confederate" },
  { from = "valley", to = "hanover-junction", turns = 7, side = "confederate" },
  { from = "valley", to = "richmond", turns = 9, side = "confederate" },
  { from = "rappahannock", to = "north-edge", turns = 4 },
  { from = "norfolk", to = "south-edge", turns = 4, owner = "norfolk" },
  { from = "rappahannock", to = "fort-monroe", turns = 5, side = "union", released = true },
})

---What a unit in transit is doing. Those who travel together have one each.
---@class Journey
---@field from Hex|string A landing, a box or an edge.
---@field to Hex|string
---@field turns integer
---@field by_sea? boolean
---@field is_voyage? boolean It counts against the shipping (OR-20), and needs an open landing.
---@field is_returning? boolean
---@field with? Unit For a leader, the unit that he travels with.

---@param g Game
---@return table<Unit, Journey>
function rules.journeys(g)
  return g:store("on-to-richmond/journeys")
end

--- A unit that leaves the game on its way frees its shipping, and any leader goes on alone.
for _, event in ipairs({ "eliminated", "exited" }) do
  rules:on(event, function(g, unit)
    local journeys = rules.journeys(g)
    journeys[unit] = nil
    for _, journey in pairs(journeys) do
      journey.with = journey.with ~= unit and journey.with or nil
    end
  end)
end

---Whether a hex lies along an edge.
---@param g Game
---@param hex Hex
---@param name string
---@return boolean
function rules.is_on_edge(g, hex, name)
  local edge = EDGES[name]
  local from, to = edge and g:find_hex(edge.from), edge and g:find_hex(edge.to)
  return from ~= nil
    and to ~= nil
    and hex.column >= from.column
    and hex.column <= to.column
    and hex.row >= from.row
    and hex.row <= to.row
end

---The land hexes of an edge.
---@param g Game
---@param name string
---@return Hex[]
function rules.edge_hexes(g, name)
  local hexes, hex, to = {}, g:find_hex(EDGES[name].from), g:find_hex(EDGES[name].to)
  local last_column, last_row = to and to.column or 0, to and to.row or 0
  while hex and hex.column <= last_column and hex.row <= last_row do
    local column, row = hex.column, hex.row
    hexes[#hexes + 1] = not rules.charts.terrain[hex.terrain].closed and hex or nil
    column, row = column + (row < last_row and 0 or 1), math.min(row + 1, last_row)
    hex = lists.first(hex.neighbors, function(other)
      return other.column == column and other.row == row and other
    end)
  end
  return hexes
end

rules:remember("edge_hexes")

---What people call either end of a journey.
---@param place Hex|string
---@return string
function rules.end_title(place)
  return EDGES[place] and EDGES[place].title or rules.place_title(place)
end

---OR-11, OR-62. The journeys by transfer that start where a unit is, and that its side may make.
---@param g Game
---@param unit Unit
---@return Journey[]
function rules.transfers(g, unit)
  local journeys, at, box = {}, unit.at, unit.box
  for _, way in ipairs(TRANSFERS) do
    local from, to = way.from, way.to
    if box ~= from and not way.released then
      from, to = to, from
    end
    local is_here = box == from or at and rules.is_on_edge(g, at, from)
    if
      is_here
      and (way.owner and rules.box_owner(g, way.owner) or way.side or unit.side) == unit.side
      and (not way.released or g:store("on-to-richmond/released")[unit] and not rules.today(g).gale)
      and (not EDGES[to] or #rules.edge_hexes(g, to) > 0)
    then
      journeys[#journeys + 1] = { from = from, to = to, turns = way.turns, by_sea = way.released }
    end
  end
  return journeys
end

---OR-13, OR-14, OR-21. Refuses a unit that may not set out at all.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_departure(g, unit)
  if rules.today(g)[unit] == "arrived" then
    return refuse("OR-13", "{} has only just arrived.", unit)
  elseif unit.held and unit.box then
    return refuse("OR-59", "{} is withheld, until Lincoln releases it.", unit)
  elseif unit.at and rules.is_engaged(g, unit) then
    return refuse("OR-14", "{} is in an enemy zone of control.", unit)
  end
  return rules.check_held(g, unit)
end

---OR-11, OR-14.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_transfer(g, unit)
  if #rules.transfers(g, unit) == 0 then
    return refuse("OR-14", "{} is not in a hex or a box that it could transfer from.", unit)
  end
  return rules.check_departure(g, unit)
end

---OR-13. Puts units on their way. They lose their works, and a leader left alone moves (GC-8).
---@param g Game
---@param units Unit[] Troops, with any leaders after them.
---@param journey Journey
function rules.set_out(g, units, journey)
  local to, hexes = journey.to, lists.hexes_of(lists.on_map(units))
  local box = type(to) == "string" and not EDGES[to] and to or nil
  local at = not box
      and (
        EDGES[to] and rules.edge_hexes(g, to --[[@as string]]) or { to }
      )
    or nil
  local turn, via = g.turn + journey.turns, journey.by_sea and "by sea" or nil
  for _, unit in ipairs(units) do
    local own = { with = rules.leads(unit) and rules.subordinates(unit, units)[1] or nil }
    for key, value in pairs(journey) do
      own[key] = own[key] or value
    end
    rules.journeys(g)[unit] = own
    g:send(unit, { turn = turn, box = box, at = at, via = via })
  end
  local text = journey.is_returning and "{}: back to {}{}, due on turn {}."
    or "{}: on the way to {}{}, due on turn {}."
  g:log(text, units, rules.end_title(to), via and " " .. via or "", turn)
  for _, hex in ipairs(hexes) do
    rules.settle_leaders(g, hex)
  end
end

rules:on("departed", function(_g, unit)
  unit.entrenchment, unit.flanks_refused = "none", false
end)

---OR-15 (house). Asks which of the leaders who are with a unit travel with it.
---@param g Game
---@param unit Unit
---@return Unit[]
function rules.companions(g, unit)
  local here = unit.at and unit.at.units or g:units({ box = unit.box })
  local leaders = lists.filter(here, function(other)
    return rules.leads(other)
      and rules.is_subordinate(unit, other)
      and not rules.check_departure(g, other)
  end)
  if #leaders == 0 then
    return {}
  end
  local options = #leaders == 1 and { "go", "stay" } or { g:sets(leaders, { min = 0 }) }
  local answer = g:choose(unit.side, "travel", options, {
    prompt = "Who travels with " .. unit .. "?",
    labels = { go = leaders[1] .. " goes too", stay = leaders[1] .. " stays" },
    rule = "OR-15",
    about = leaders,
    advice = function()
      local going = rules.advise_companions(g, unit, leaders, here)
      return going, #going > 0 and "go" or "stay"
    end,
  })
  return answer == "go" and leaders or answer == "stay" and {} or answer
end

---Asks where a unit goes, and sends it there.
---@param g Game
---@param unit Unit
---@param journeys Journey[]
---@param question Question
function rules.travel(g, unit, journeys, question)
  local options, by_end, labels = {}, {}, {}
  for index, journey in ipairs(journeys) do
    local to = journey.to
    options[index], by_end[to] = to, journey
    local title, turns = rules.end_title(to):gsub("^%l", string.upper), journey.turns
    labels[tostring(to)] = ("%s: %d turn%s"):format(title, turns, turns == 1 and "" or "s")
  end
  question.labels, question.about = labels, { unit }
  question.advice = function()
    local order = rules.advise_journey(g, unit)
    return order and order.to
  end
  local journey = by_end[rules.pick(g, unit.side, "destination", options, question)]
  rules.set_out(g, lists.extend({ unit }, rules.companions(g, unit)), journey)
end

---@param g Game
---@param unit Unit
function rules.transfer(g, unit)
  local question = { prompt = "Where does " .. unit .. " transfer to?", rule = "OR-11" }
  rules.travel(g, unit, rules.transfers(g, unit), question)
end

-- What a unit may do in the Off-map Movement phase. `check` and `take` name rules.
local DEPARTURES = rules:chart("departures", {
  { name = "transfer", title = "Transfer", check = "check_transfer", take = "transfer" },
  { name = "sail", title = "Sail", check = "check_sail", take = "sail" },
})

---One step of a side's departures.
---@param g Game
---@param side Side
---@return boolean again
function rules.departures(g, side)
  local troops =
    g:units({ side = side, kind = rules.charts.troops, status = { "on_map", "in_box" } })
  local has_left, was_asked = rules.give_order(g, side, "departure", troops, DEPARTURES, {
    prompt = "Transfer a unit off the map or from a box, or send one by water.",
    labels = { ["end"] = "End off-map movement" },
    rule = "OR-11",
    advice = function()
      return rules.advise_departure(g, troops), "end"
    end,
  })
  if not (was_asked or rules.today(g)[side .. " has sent"]) then
    rules.skip(g, "No {} unit can transfer or sail.", rules.side_title(side))
  end
  rules.today(g)[side .. " has sent"] = has_left or nil
  return has_left
end
