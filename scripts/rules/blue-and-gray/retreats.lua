-- 6. Retreat, displacement and advance.
--
-- BG-42 is in `defence_strength`, `check_target` and `muster`.

local lists = require("std.lists")

---@class Unit
---@field displaced boolean
---@field advanced boolean

-- Marks that last for one combat phase.
rules:declare("fields", {
  { name = "displaced", title = "Was displaced", default = false, internal = true },
  { name = "advanced", title = "Has advanced", default = false, internal = true },
})

---The hexes that a chain of displacements has passed through.
---@alias Chain table<Hex, boolean>

---BG-38. Whether a unit can give ground at all. One that cannot is never displaced, and is lost if
---it has to retreat.
---@param _g Game
---@param _unit Unit
---@return boolean
function rules.may_retreat(_g, _unit)
  return true
end

---BG-39. The hexes that a side's enemies hold or control.
---@param g Game
---@param side Side
---@return Area
function rules.unsafe_hexes(g, side)
  return rules.enemy_hexes(g, side):plus(rules.enemy_zone(g, side))
end

---BG-39. A neighbouring hex is safe if the unit could stand there, nothing bars the step, and no
---enemy holds or controls it. What the step would cost does not matter (BG-38).
---@param g Game
---@param unit Unit
---@param hex Hex
---@return boolean
function rules.is_safe(g, unit, hex)
  local from = unit.at --[[@as Hex]]
  return not rules.unsafe_hexes(g, unit.side):has(hex)
    and rules.is_land(hex)
    and g:step_cost(rules.movement_class(g, unit), from, hex) ~= nil
end

---BG-39. The safe hexes round a unit, leaving out those of a chain (BG-40).
---@param g Game
---@param unit Unit
---@param chain Chain
---@return Hex[] with_room
---@return Hex[] full
function rules.safe_hexes(g, unit, chain)
  local with_room, full = {}, {}
  if rules.may_retreat(g, unit) then
    local limit = rules.stacking_limit(g, unit.side)
    for _, hex in ipairs(unit.at.neighbors) do
      if not chain[hex] and rules.is_safe(g, unit, hex) then
        local list = #hex.units < limit and with_room or full
        list[#list + 1] = hex
      end
    end
  end
  return with_room, full
end

---BG-41. Whether some chain of displacements out of a full hex ends in a hex with room.
---@param g Game
---@param start Hex
---@param chain Chain
---@return boolean
local function can_make_room(g, start, chain)
  local seen, queue = { [start] = true }, { start }
  for _, hex in ipairs(queue) do
    local friends = lists.filter(hex.units, function(friend)
      return rules.may_retreat(g, friend)
    end)
    for _, onward in ipairs(hex.neighbors) do
      for index = 1, #friends do
        local friend = friends[index]
        if not (seen[onward] or chain[onward]) and rules.is_safe(g, friend, onward) then
          if #onward.units < rules.stacking_limit(g, friend.side) then
            return true
          end
          seen[onward] = true
          queue[#queue + 1] = onward
        end
      end
    end
  end
  return false
end

---Where a unit may retreat to.
---BG-39. It must take a safe hex with room, if there is one.
---BG-40. Failing that, it may push into a full one. A chain never doubles back (house rule).
---BG-41. Only chains that cost no displaced unit its life are allowed.
---@param g Game
---@param unit Unit
---@param chain Chain It includes the unit's own hex.
---@return Hex[]
function rules.retreat_hexes(g, unit, chain)
  local with_room, full = rules.safe_hexes(g, unit, chain)
  if #with_room > 0 then
    return with_room
  end
  return lists.filter(full, function(hex)
    return can_make_room(g, hex, chain)
  end)
end

---Says why a retreat or displacement is not among those offered. It decides nothing.
---@param g Game
---@param units Unit[] Those that may give ground.
---@return fun(move: Move): Refusal?
local function why_no_retreat(g, units)
  return function(move)
    local unit, hex = move.unit, move.path[#move.path]
    local from = unit.at
    if not from or not lists.has(units, unit) then
      return refuse("BG-38", "{} cannot retreat to {}: only {} may give ground.", unit, hex, units)
    elseif #move.path > 1 or from:distance(hex) ~= 1 then
      return refuse("BG-38", "A retreat is of one hex, and {} is in {}.", unit, from)
    elseif rules.is_safe(g, unit, hex) then
      local with_room = rules.safe_hexes(g, unit, {})
      local is_last_resort = #with_room > 0 and not lists.has(with_room, hex)
      return is_last_resort and refuse("BG-39", "{} is full, and another safe hex has room.", hex)
        or refuse("BG-41", "No chain of displacements can make room for {} in {}.", unit, hex)
    elseif rules.enemy_hexes(g, unit.side):has(hex) then
      return refuse("BG-39", "No unit may retreat into {}, which an enemy holds.", hex)
    elseif rules.enemy_zone(g, unit.side):has(hex) then
      return refuse("BG-39", "No unit may retreat into {}, in an enemy zone of control.", hex)
    elseif rules.is_barrier(from, hex) then
      return refuse("BG-39", "There is no bridge or ford between {} and {}.", from, hex)
    end
    return refuse("BG-39", "{} is no safe hex for {} to retreat to.", hex, unit)
  end
end

---Adds a one-hex move to `options` for each of some hexes.
---@param options Move[]
---@param unit Unit
---@param hexes Hex[]
local function offer(options, unit, hexes)
  for _, hex in ipairs(hexes) do
    options[#options + 1] = { unit = unit, path = { hex } }
  end
end

---BG-40. A unit that has crowded into a full hex pushes out a friend of its owner's choice, who
---retreats by the same rules and may push out another.
---@param g Game
---@param newcomer Unit
---@param chain Chain
function rules.displace(g, newcomer, chain)
  local hex = newcomer.at
  if not hex or #hex.units <= rules.stacking_limit(g, newcomer.side) then
    return
  end
  chain[hex] = true
  local options = {}
  for _, friend in ipairs(hex.units) do
    if friend ~= newcomer then
      offer(options, friend, rules.retreat_hexes(g, friend, chain))
    end
  end
  local move = options[1]
  if #options > 1 then
    local prompt = "Displace a unit from " .. hex.label .. " to make room."
    move = g:choose(newcomer.side, "displace", options, {
      prompt = prompt,
      about = hex.units,
      why_not = why_no_retreat(
        g,
        lists.filter(hex.units, function(unit)
          return unit ~= newcomer
        end)
      ),
    })
  end
  if move then
    local unit, to = move.unit, move.path[1]
    unit.displaced = unit.side == g.side
    g:log("{} is displaced from {} to {}.", unit, hex, to)
    g:move(unit, to, "displace")
    rules.displace(g, unit, chain)
  end
end

---The next unit to retreat, and where to: nowhere, if it is trapped.
---@param g Game
---@param units Unit[]
---@return Unit
---@return Hex? to
local function next_retreat(g, units)
  local side, options = units[1].side, {}
  for _, unit in ipairs(units) do
    if unit.side == side then
      local hexes = rules.retreat_hexes(g, unit, { [unit.at] = true })
      -- With one way out, and room there for all, the order cannot matter.
      local forced = #hexes == 1 and #hexes[1].units + #units <= rules.stacking_limit(g, side)
      if #hexes == 0 or forced then
        return unit, hexes[1]
      end
      offer(options, unit, hexes)
    end
  end
  local move = #options == 1 and options[1]
    or g:choose(side, "retreat", options, {
      prompt = "Retreat a unit one hex.",
      about = units,
      why_not = why_no_retreat(g, units),
    })
  return move.unit, move.path[1]
end

---BG-38. Units retreat one hex each, singly, in the order and direction that their owner picks.
---BG-39, BG-41. One with nowhere to go is eliminated.
---@param g Game
---@param units Unit[]
function rules.retreat(g, units)
  local left = lists.on_map(units)
  while #left > 0 do
    local unit, to = next_retreat(g, left)
    local from = unit.at --[[@as Hex]]
    if to then
      g:log("{} retreats from {} to {}.", unit, from, to)
      g:move(unit, to, "retreat")
      rules.displace(g, unit, { [from] = true })
    else
      g:log("{} cannot retreat from {}.", unit, from)
      rules.eliminate(g, { unit })
    end
    left = lists.on_map(left, unit)
  end
end

---BG-44. Whether a winner may advance into an emptied hex. Zones and costs do not hinder it.
---BG-59. An ineffective unit stays where it is (house rule).
---@param g Game
---@param unit Unit
---@param hex Hex
---@return boolean
function rules.may_advance(g, unit, hex)
  local from = unit.at
  return from ~= nil and not unit.ineffective and rules.in_contact(g, from, hex)
end

---@type Question
local ADVANCE = {
  prompt = "One unit may advance into the ground won.",
  labels = { stay = "Do not advance" },
  why_not = function()
    return refuse("BG-44", "Only a winner may advance, into a hex that the battle emptied.")
  end,
}

---BG-44, BG-45. One of the winners, attacker or defender, may step into a hex that the battle has
---emptied. BG-46. It then takes no further part in the phase, though its zone counts at once.
---@param g Game
---@param winners Unit[] Those that fought in contact.
---@param hexes Hex[] Where the losers stood.
function rules.advance(g, winners, hexes)
  local emptied = {}
  for _, hex in ipairs(hexes) do
    emptied[#emptied + 1] = #hex.units == 0 and hex or nil
  end
  for _, side in ipairs(g.sides) do
    local options = {}
    for _, unit in ipairs(winners) do
      for _, hex in ipairs(emptied) do
        if unit.side == side and rules.may_advance(g, unit, hex) then
          options[#options + 1] = { unit = unit, path = { hex } }
        end
      end
    end
    if #options > 0 then
      options[#options + 1] = "stay"
      local move = g:choose(side, "advance", options, ADVANCE)
      if move ~= "stay" then
        move.unit.advanced = true
        g:log("{} advances from {} to {}.", move.unit, move.unit.at, move.path[1])
        g:move(move.unit, move.path, "advance")
        return
      end
    end
  end
end
