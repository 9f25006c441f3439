-- What `check` asks about a map and a set-up. Nothing here makes an order legal or not.

local lists = require("std.lists")

-- Roads and trails are for every unit, so a map is checked before it has any.
rules:wrap("route_class", function(inner, g, route)
  return inner(g, route) or "land"
end)

---What is wrong with the place where a unit starts or enters.
---@param g Game
---@param unit Unit
---@return Refusal?
local function check_placing(g, unit)
  local at = unit.at
  if not at then
    return lists.first(unit.arrives and unit.arrives.at or {}, function(hex)
      return rules.charts.terrain[hex.terrain].cost == false
        and refuse("BG-8", "{} cannot enter at {}, a {} hex.", unit, hex, hex.terrain)
    end)
  elseif not rules.is_land(at) then
    local rule = at.terrain == "ferry" and "BG-12" or "BG-8"
    return refuse(rule, "{} starts in {}, a {} hex, where no unit may stand.", unit, at, at.terrain)
  end
  local stack, limit = at.units, rules.stacking_limit(g, unit.side)
  if stack[1].side ~= unit.side then
    return refuse("BG-8", "{} starts in {} with an enemy, {}.", unit, at, stack[1])
  elseif stack[limit + 1] == unit then
    return refuse("BG-13", "{} units start in {}, and the limit is {}.", #stack, at, limit)
  end
end

---Adds a fault for each set-up zone that is too small for a side's units, at the last of them.
---@param g Game
---@param side Side
---@param faults SetUpFault[]
local function check_zones(g, side, faults)
  local counts, last = {}, {}
  for _, unit in ipairs(rules.undeployed(g, side)) do
    local zone = unit.deploys or ""
    counts[zone], last[zone] = (counts[zone] or 0) + 1, unit
  end
  for zone, unit in pairs(last) do
    local room = 0
    for _, hex in ipairs(rules.deployment_zone(g, unit)) do
      if rules.may_deploy(g, unit, hex) then
        room = room + rules.stacking_limit(g, side) - #hex.units
      end
    end
    if counts[zone] > room then
      local reason = "{} units set up in {}, which has room for {}."
      local refusal = refuse("BG-13", reason, counts[zone], zone, room)
      faults[#faults + 1] = { unit = unit, refusal = refusal }
    end
  end
end

---Faults in a set-up: units in water, beside an enemy in one hex, or stacked too high, and
---a night that never falls.
---@param g Game
---@return SetUpFault[]
function rules.check_setup(g)
  local faults = {}
  for _, unit in ipairs(g:units({ status = { "on_map", "waiting" } })) do
    local refusal = check_placing(g, unit)
    if refusal then
      faults[#faults + 1] = { unit = unit, refusal = refusal }
    end
  end
  for _, side in ipairs(g.sides) do
    check_zones(g, side, faults)
  end
  for _, turn in ipairs(g.params.night_turns) do
    if turn > g.turns then
      faults[#faults + 1] = {
        param = "night_turns",
        refusal = refuse("BG-57", "Night turn {} never comes: the last turn is {}.", turn, g.turns),
        help = "Choose an earlier turn, or add turns.",
      }
    end
  end
  return faults
end
