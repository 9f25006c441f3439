-- How the computer answers the campaign's own decisions. Nothing here makes an order legal or not.

local lists = require("std.lists")
local situation = require("situation")

require("strategy")
require("logistics")

---The largest of some units that together have no more than this manpower.
---@param g Game
---@param units Unit[]
---@param most integer
---@return Unit[]
function rules.advise_load(g, units, most)
  return lists.filter(rules.advise_strongest(g, units, #units), function(unit)
    local fits = unit.manpower <= most
    most = most - (fits and unit.manpower or 0)
    return fits
  end)
end

---The hex where a bombardment does most: a large stack, in the open, that is shaken already.
---@param g Game
---@param targets Hex[]
---@return Hex?
---@return number? worth
function rules.advise_target(g, targets)
  return lists.best(targets, function(hex)
    local faces = 3 + rules.net(rules.bombardment_modifiers(g, hex))
    return faces * (10 + rules.manpower(rules.troops_in(hex, "confederate")))
  end)
end

---The zone that a gunboat should make for: of those it could get to, the one with the best target.
---@param g Game
---@param gunboat Unit
---@return BoxName?
function rules.advise_zone(g, gunboat)
  local zones = lists.filter(rules.gunboat_zones(), function(zone)
    return zone == gunboat.box or not rules.check_passage(g, gunboat, zone)
  end)
  local is_james_open = not rules.check_gunboat_zone(g, "james-east")
  return (
    lists.best(zones, function(zone)
      local _, worth = rules.advise_target(g, rules.shore_targets(g, zone))
      local is_on_the_way = is_james_open and rules.charts.boxes[zone].shore == "james-shore"
        or is_james_open and zone == "hampton-roads"
      local way = is_on_the_way and (zone == "james-west" and 3 or 2) or 0
      return (worth or 0) + way + (zone == gunboat.box and 0.5 or 0)
    end)
  )
end

---A gunboat goes to its best zone, and fires once it is there.
---@param g Game
---@param flotilla Unit[]
---@return Action?
function rules.advise_gunboats(g, flotilla)
  return lists.first(flotilla, function(gunboat)
    if gunboat.steamed or gunboat.fired then
      return nil
    elseif not rules.check_gunboat_fire(g, gunboat) then
      return { unit = gunboat, action = "bombard" }
    end
    return rules.advise_zone(g, gunboat) ~= gunboat.box and { unit = gunboat, action = "steam" }
  end)
end

---Jackson attacks while there is something to keep withheld, and the track has room.
---@param g Game
---@return "attack"|"decline"
function rules.advise_offensive(g)
  return #rules.withheld(g) > 0 and g:track("valley") <= 4 and "attack" or "decline"
end

---The stakes are even in points, but the Virginia also closes the James: only the Union gains.
---@param g Game
---@param side Side
---@return boolean
function rules.advise_duel(g, side)
  return side == "union" and #rules.troops_at(g, "norfolk", "confederate") > 0
end

---Any chance of Norfolk is worth what a failure costs.
---@param g Game
---@return "attack"|"decline"
function rules.advise_norfolk(g)
  local modifier = rules.norfolk_modifier(g)
  return (not modifier or 6 + modifier.value >= rules.charts.norfolk.needs) and "attack"
    or "decline"
end

---The Union saves its points for weeks in which it is near the enemy, unless they would be wasted.
---@param g Game
---@return "active"|"passive"
function rules.advise_posture(g)
  local is_full = g:track("command_points") >= rules.charts.tracks.command_points.max
  return (is_full or not situation.line_holds(g)) and "active" or "passive"
end

--- A unit that has a command of its own waits for its leader.
rules:wrap("advise_attachment", function(inner, g, options, check)
  return inner(
    g,
    lists.filter(options, function(option)
      return option.action ~= "join" or not option.unit.formation
    end),
    check
  )
end)

--- A division leaves a few men to guard a depot.
rules:wrap("advise_detachment", function(inner, g, unit)
  local hex, guard = unit.at, rules.charts.campaign_advice.guard
  local is_wanted = unit.side == "union"
    and unit.manpower >= 3 * guard
    and lists.has(lists.hexes_of(rules.depots(g)), hex)
    and not lists.first(situation.around(situation.infantry(g, "union"), hex, 2), function(other)
      return other.manpower <= guard
    end)
  return is_wanted and guard or inner(g, unit)
end)

--- The siege train fires whenever it can.
rules:wrap("advise_action", function(inner, g, side)
  for _, train in ipairs(g:units({ side = side, kind = "siege-artillery" })) do
    if not rules.check_siege_fire(g, train) then
      return { unit = train, action = "siege_fire" }
    end
  end
  return inner(g, side)
end)
