-- What the editor and the computer ask about the rules. Nothing here makes an order legal or not.

local lists = require("std.lists")

---Every battle in contact whose first hex, in the order of `fronts`, is the one at `index`.
---@param fronts Front[]
---@param index integer
---@return Attack[]
local function battles_led_by(fronts, index)
  local leader, battles = fronts[index], {}
  for _, hexes in ipairs(lists.subsets(leader.targets)) do
    if #hexes > 0 then
      local partners = {}
      for later = index + 1, #fronts do
        if lists.has_all(fronts[later].targets, hexes) then
          partners[#partners + 1] = fronts[later]
        end
      end
      for _, joining in ipairs(lists.subsets(partners)) do
        local units = lists.extend({}, leader.units)
        for _, front in ipairs(joining) do
          lists.extend(units, front.units)
        end
        battles[#battles + 1] = { units = units, hexes = hexes }
      end
    end
  end
  return battles
end

---Every legal battle, at its natural column, with the guns that could join it.
---@param g Game
---@param side Side
---@return Proposal[]
function rules.propose_attacks(g, side)
  local guns, targets, proposals = rules.ready_guns(g, side), {}, {}
  for _, gun in ipairs(guns) do
    targets[gun] = rules.gun_targets(g, gun)
  end

  ---Keeps a battle if it is legal. The guns from `first_gun` on may join it.
  ---@param battle Attack
  ---@param first_gun integer
  local function propose(battle, first_gun)
    if rules.check_attack(g, battle) then
      return
    end
    local optional = {}
    for index = first_gun, #guns do
      local gun = guns[index]
      for _, hex in ipairs(battle.hexes) do
        if lists.has(targets[gun], hex) then
          optional[#optional + 1] = gun
          break
        end
      end
    end
    proposals[#proposals + 1] = { units = battle.units, hexes = battle.hexes, optional = optional }
  end

  local fronts = rules.live_contacts(g, side)
  for index = 1, #fronts do
    for _, battle in ipairs(battles_led_by(fronts, index)) do
      propose(battle, 1)
    end
  end
  for index, gun in ipairs(guns) do
    for _, hex in ipairs(targets[gun]) do
      propose({ units = { gun }, hexes = { hex } }, index + 1)
    end
  end
  return proposals
end

---How a unit fights.
---@param g Game
---@param unit Unit
---@return Outlook
function rules.outlook(g, unit)
  local range, attacks = rules.range(g, unit), not rules.check_effective(g, unit)
  return {
    class = rules.movement_class(g, unit),
    points = rules.movement_points(g, unit),
    zone = "land",
    attacks = attacks,
    range = range > 0 and range or nil,
    must_attack = attacks,
    steady = not g.params.attack_effectiveness,
  }
end

-- Roads and trails are for every unit, so a map is checked before it has any.
rules:wrap("route_class", function(inner, g, route)
  return inner(g, route) or "land"
end)

---Tells the computer what a move off the map would score, where a scenario has exits.
---@param g Game
---@return (fun(answer: any): number)?
function rules.exit_hint(g)
  if #g.scenario.exits == 0 then
    return nil
  end
  return function(move)
    if move == "end" or not move.exit then
      return 0
    end
    return rules.exit_points(g, move.unit, move.path[#move.path] or move.unit.at)
  end
end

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
