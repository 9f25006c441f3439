-- 11. Retreat and rout.

local lists = require("std.lists")

-- GC-78, GC-85. The fewest and the most hexes of each kind of flight.
local LENGTHS = rules:chart("flights", {
  retreat = { least = 2, most = 4 },
  rout = { least = 4, most = 6 },
  cavalry = { least = 4, most = 6 },
})

-- GC-80 (partly recalled). What the stack loses for a step of each priority, and for one into an
-- enemy zone where a friend stands. GC-81 (house). `free` is the worst for an optional step.
local PRIORITIES =
  rules:chart("priorities", { losses = { 0, 0, 1, 1, 3 }, among_friends = 0, free = 2 })

local NAMES = {
  "farther off, along a route",
  "farther off",
  "clear of the enemy",
  "into an enemy zone",
  "through the enemy",
}

---A stack's retreat, as it is being made.
---@class Flight
---@field units Unit[]
---@field kind string
---@field least integer
---@field most integer
---@field threat Hex What it gets farther from.
---@field barred Hex[] The attackers' hexes.
---@field path Hex[] The hexes entered so far. Its own is at 0.
---@field class string
---@field enemies Area
---@field zone Area
---@field friends Area

---One step of a retreat.
---@class Stride
---@field hex Hex
---@field priority integer
---@field loss integer

---A way to go on with a retreat.
---@class Way: Move
---@field loss integer
---@field is_whole boolean The retreat ends with it. Otherwise it is only the next step.

---A retreat that has yet to begin.
---@param g Game
---@param units Unit[] The troops of one hex.
---@param kind string
---@param threat Hex
---@param barred Hex[]
---@return Flight
function rules.flight(g, units, kind, threat, barred)
  local side = units[1].side
  return {
    units = units,
    kind = kind,
    least = LENGTHS[kind].least,
    most = LENGTHS[kind].most,
    threat = threat,
    barred = barred,
    path = { [0] = units[1].at },
    class = "troops " .. rules.weather(g),
    enemies = rules.occupied_by(g, rules.enemy(side)),
    zone = rules.enemy_zone(g, side),
    friends = rules.occupied_by(g, side),
  }
end

---GC-79. A retreat never enters an attacker's hex, or takes a step that is closed to a march.
---GC-80. Any other step has a priority, and the lowest is the best.
---@param g Game
---@param flight Flight
---@param from Hex
---@param to Hex
---@return Stride?
function rules.retreat_step(g, flight, from, to)
  if lists.has(flight.barred, to) or not g:step_cost(flight.class, from, to) then
    return nil
  end
  local priority = flight.enemies:has(to) and 5
    or flight.zone:has(to) and 4
    or to:distance(flight.threat) <= from:distance(flight.threat) and 3
    or #from:routes(to) == 0 and 2
    or 1
  local is_covered = priority == 4 and flight.friends:has(to)
  local loss = is_covered and PRIORITIES.among_friends or PRIORITIES.losses[priority]
  return { hex = to, priority = priority, loss = loss }
end

---Looks ahead along a flight's path. Each search leaves the path as it found it.
---@param g Game
---@param flight Flight
---@return fun(): Stride[] next_steps The steps that the rules allow next.
---@return fun(): boolean may_end
local function scout(g, flight)
  local path, known = flight.path, {}

  ---GC-79. The steps from the path's end that repeat no hex.
  ---@return Stride[]
  local function open_steps()
    local from = path[#path]
    if not known[from] then
      known[from] = {}
      for _, to in ipairs(from.neighbors) do
        lists.extend(known[from], { rules.retreat_step(g, flight, from, to) })
      end
    end
    return lists.filter(#path < flight.most and known[from] or {}, function(step)
      return step.hex ~= path[0] and not lists.has(path, step.hex)
    end)
  end

  ---GC-78, GC-79. It is long enough, and does not end on an enemy.
  ---@return boolean
  local function may_end()
    return #path >= flight.least and not flight.enemies:has(path[#path])
  end

  ---@param step Stride
  ---@return boolean
  local function can_finish(step)
    path[#path + 1] = step.hex
    local can = may_end() or lists.first(open_steps(), can_finish) ~= nil
    path[#path] = nil
    return can
  end

  ---GC-80. A compulsory step takes the best priority from which the path can be finished.
  ---GC-81 (house). An optional one is any of priority 1 or 2.
  ---@return Stride[]
  local function next_steps()
    local steps, is_optional = open_steps(), may_end()
    for priority = is_optional and PRIORITIES.free or 1, is_optional and PRIORITIES.free or 5 do
      local best = lists.filter(steps, function(step)
        return (step.priority == priority or is_optional and step.priority < priority)
          and can_finish(step)
      end)
      if #best > 0 then
        return best
      end
    end
    return {}
  end

  return next_steps, may_end
end

---Whether a flight has any legal path.
---@param g Game
---@param flight Flight
---@return boolean
function rules.can_retreat(g, flight)
  return #scout(g, flight)() > 0
end

---The ways on from where a flight has got to: each next step, and for each hex where it could end,
---the cheapest whole path there. A step through an enemy comes with the one after it.
---@param g Game
---@param flight Flight
---@return Way[] ways
---@return boolean may_end
function rules.retreat_ways(g, flight)
  local next_steps, may_end = scout(g, flight)
  local path, start, ways, places = flight.path, #flight.path, {}, {}

  ---@param loss integer
  ---@param is_whole boolean
  local function offer(loss, is_whole)
    local hex, length = path[#path], #path - start
    local old = ways[places[hex]]
    local is_better = not old
      or old.is_whole and not is_whole
      or old.is_whole == is_whole and (loss < old.loss or loss == old.loss and length < #old.path)
    if is_better then
      places[hex] = places[hex] or #ways + 1
      local hexes = lists.extend({}, { table.unpack(path, start + 1) })
      ways[places[hex]] = { unit = flight.units[1], path = hexes, loss = loss, is_whole = is_whole }
    end
  end

  ---@param loss integer
  ---@param has_halted boolean Whether the way so far has a hex to stand in.
  local function explore(loss, has_halted)
    for _, step in ipairs(next_steps()) do
      path[#path + 1] = step.hex
      local is_free = not flight.enemies:has(step.hex)
      if is_free and (not has_halted or may_end()) then
        offer(loss + step.loss, has_halted)
      end
      explore(loss + step.loss, has_halted or is_free)
      path[#path] = nil
    end
  end

  explore(0, false)
  return ways, may_end()
end

---Why a path is not among the ways of a flight.
---@param g Game
---@param flight Flight
---@param move Move
---@return Refusal?
local function why_not(g, flight, move)
  local trial = rules.flight(g, flight.units, flight.kind, flight.threat, flight.barred)
  trial.path = lists.extend({ [0] = flight.path[0] }, flight.path)
  local path, next_steps, may_end = trial.path, scout(g, trial)
  if move.unit ~= flight.units[1] then
    return refuse("GC-78", "The stack retreats together. Give the path for {}.", flight.units[1])
  end
  for _, hex in ipairs(move.path) do
    local from, steps = path[#path], next_steps()
    local step = from:distance(hex) == 1 and rules.retreat_step(g, trial, from, hex)
    if lists.first(steps, function(open)
      return open.hex == hex
    end) then
      path[#path + 1] = hex
    elseif #path == flight.most then
      return refuse("GC-78", "This retreat is at most {} hexes long.", flight.most)
    elseif from:distance(hex) > 1 then
      return refuse("GC-80", "No path that keeps to the priorities ends in {}.", move.to)
    elseif not step or hex == path[0] or lists.has(path, hex) then
      return refuse("GC-79", "A retreat cannot go from {} to {}.", from, hex)
    elseif may_end() then
      return refuse("GC-81", "An extra step must lead farther off, clear of the enemy.")
    elseif step.priority > steps[1].priority then
      local better = steps[1]
      return refuse(
        "GC-80",
        "{} comes before {}: it is {}.",
        better.hex,
        hex,
        NAMES[better.priority]
      )
    else
      return refuse("GC-79", "The retreat could not be finished from {}.", hex)
    end
  end
  if flight.enemies:has(path[#path]) then
    return refuse("GC-79", "A retreat cannot end in {}, which the enemy holds.", path[#path])
  elseif #path < flight.least then
    return refuse("GC-78", "This retreat is at least {} hexes long.", flight.least)
  end
  return refuse("GC-78", "Give that path a hex at a time.")
end

---Says which ways cost manpower, if any does.
---@param ways Way[]
---@return string
local function price_list(ways)
  local ends, text = {}, ""
  for _, way in ipairs(ways) do
    ends[way.loss] = lists.extend(ends[way.loss] or {}, { way.path[#way.path].label })
  end
  for loss, labels in pairs(ends) do
    local which = #labels == #ways and "Any way" or "Going to " .. table.concat(labels, ", ")
    text = text .. (loss > 0 and string.format(" %s costs %d manpower.", which, loss) or "")
  end
  return text
end

---GC-79. A stack with no legal path is eliminated.
---@param g Game
---@param units Unit[]
function rules.surrender(g, units)
  g:log(
    #units == 1 and "{} has no way out, and surrenders." or "{} have no way out, and surrender.",
    units
  )
  for _, unit in ipairs(units) do
    g:eliminate(unit)
  end
end

---GC-78. The owner picks the path and its length, and the stack goes together with its leaders.
---GC-82. A defender who need not retreat may choose to.
---@param g Game
---@param flight Flight
---@param is_optional? boolean
function rules.retreat(g, flight, is_optional)
  local units, path, loss = flight.units, flight.path, 0
  local side = units[1].side
  local leaders = rules.leaders_in(path[0], side)
  local verb = is_optional and " may retreat "
    or flight.kind == "rout" and " routs "
    or " retreats "
  local prompt = units[1] .. verb .. flight.least .. " to " .. flight.most .. " hexes."
  repeat
    local ways, may_end = rules.retreat_ways(g, flight)
    local halt = may_end and "stop" or is_optional and #path == 0 and "stay" or nil
    if #ways == 0 then
      if not halt then
        return rules.surrender(g, units)
      end
      break
    end
    local way = rules.pick(g, side, "retreat", lists.extend(lists.extend({}, ways), { halt }), {
      prompt = prompt .. " Choose where it ends, or its next step." .. price_list(ways),
      labels = { stop = "Stop here", stay = "Stand fast" },
      rule = "GC-78",
      about = units,
      why_not = function(move)
        return why_not(g, flight, move)
      end,
      advice = function()
        return rules.advise_retreat(g, flight, ways, halt)
      end,
    })
    if way == halt then
      break
    end
    local stands = lists.filter(way.path, function(hex)
      return not flight.enemies:has(hex)
    end)
    loss = loss + way.loss
    lists.extend(path, way.path)
    rules.convey(g, units, leaders, stands, "retreat")
  until way.is_whole
  if #path > 0 then
    g:log(#units == 1 and "{} falls back to {}." or "{} fall back to {}.", units, path[#path])
    rules.share_loss(g, lists.on_map(units), loss)
  end
end
