-- Command range, for blue-and-gray: a unit far from its formation's leader will not close with
-- the enemy. These are house rules. They show a refusal of one's own, formations and an overlay.

rules:about({ name = "command-range", version = "1.0.0", requires = { "blue-and-gray" } })

local lists = require("std.lists")

---@class Unit
---@field leader boolean
---@field out_of_command boolean

rules:declare("fields", {
  {
    name = "leader",
    title = "Leader",
    default = false,
    counter = "badge",
    look = { color = "#b8901c", mark = "L" },
    help = "Its formation's leader rides with it (CR-1).",
  },
  {
    name = "out_of_command",
    title = "Out of command",
    default = false,
    counter = "tab",
    look = { color = "#6d4c9f", mark = "C" },
    help = "It began its movement phase too far from its leader to enter an enemy zone (CR-3).",
  },
})

rules:declare("params", {
  { name = "command_range", default = 3, min = 0, help = "A leader's reach, in hexes (CR-2)." },
})

---CR-1. The units on the map of a unit's formation. A side's units that have none count as one.
---@param g Game
---@param unit Unit
---@return Unit[]
function rules.formation_of(g, unit)
  return lists.filter(g:units({ side = unit.side, formation = unit.formation }), function(other)
    return other.formation == unit.formation
  end)
end

---CR-2. Whether a unit on the map is within range of a leader of its own formation.
---@param g Game
---@param unit Unit
---@return boolean
function rules.is_in_command(g, unit)
  return lists.first(rules.formation_of(g, unit), function(other)
    return other.leader and other.at:distance(unit.at) <= g.params.command_range
  end) ~= nil
end

---CR-1. If a formation has no leader on the map, its strongest unit there gets one.
---@param g Game
---@param units Unit[] The formation.
function rules.appoint_leader(g, units)
  local best = lists.best(units, function(unit)
    return unit.leader and math.huge or unit.strength
  end)
  if best and not best.leader then
    best.leader = true
    g:log("{} now leads {}.", best, best.formation or rules.side_title(best.side))
  end
end

-- CR-2. Command is judged as a side's movement phase starts, so the order of its moves is no
-- matter. Keeping the answer in a field also puts it on the counter.
rules:on("phase_start", function(g, phase, side)
  for _, unit in ipairs(phase == "movement" and g:units({ side = side }) or {}) do
    rules.appoint_leader(g, rules.formation_of(g, unit))
    unit.out_of_command = not rules.is_in_command(g, unit)
  end
end)

-- CR-3. A unit that is out of command may not move into an enemy zone. It fights as usual.
rules:wrap("check_zone_entry", function(inner, g, unit)
  local reason = "{} is out of command, so it may not enter an enemy zone of control."
  return inner(g, unit) or unit.out_of_command and refuse("CR-3", reason, unit) or nil
end)

---The range of a unit's leaders, and those of its formation that are now outside it.
---@param g Game
---@param _hex Hex
---@param unit? Unit The unit pointed at.
---@return Layer[]
function rules.command_overlay(g, _hex, unit)
  local ranges, strays = {}, {}
  for _, other in ipairs(unit and rules.formation_of(g, unit) or {}) do
    if other.leader then
      table.insert(ranges, other.at:within(g.params.command_range))
    elseif not rules.is_in_command(g, other) then
      table.insert(strays, other.at)
    end
  end
  return {
    { title = "Its leader's range", tone = "good", regions = ranges },
    { title = "Units out of range", tone = "bad", hexes = strays },
  }
end

rules:declare("overlays", {
  {
    name = "command",
    title = "Command range",
    help = "Where the formation of the unit pointed at is in command (CR-2).",
    show = "command_overlay",
    pointed = true,
  },
})
