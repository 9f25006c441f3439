-- What the editor and the computer ask about the rules. Nothing here makes an order legal or not.

local lists = require("std.lists")

---@type Unit[]
local NONE = {}

---Every selection of one or more hexes.
---@param hexes Hex[]
---@return Hex[][]
local function selections(hexes)
  return #hexes == 1 and { hexes } or { table.unpack(lists.subsets(hexes), 2) }
end

---Adds every battle in contact whose first hex, in the order of `fronts`, is the one at `index`.
---@param battles Proposal[]
---@param fronts Front[]
---@param index integer
---@param fronts_on table<Hex, integer[]> For each target, the places of the fronts that touch it.
local function add_battles(battles, fronts, index, fronts_on)
  local leader = fronts[index]
  for _, hexes in ipairs(selections(leader.targets)) do
    local first = #battles + 1
    battles[first] = { units = leader.units, hexes = hexes, optional = NONE }
    for _, later in ipairs(fronts_on[hexes[1]]) do
      local partner = fronts[later]
      if later > index and (#hexes == 1 or lists.has_all(partner.targets, hexes)) then
        for without = first, #battles do
          local units = lists.extend({ table.unpack(battles[without].units) }, partner.units)
          battles[#battles + 1] = { units = units, hexes = hexes, optional = NONE }
        end
      end
    end
  end
end

---Adds an item to the list that a table has under a key.
---@param groups table<any, any[]>
---@param key any
---@param item any
local function file_under(groups, key, item)
  local group = groups[key]
  if group then
    group[#group + 1] = item
  else
    groups[key] = { item }
  end
end

---The guns that have a shot at any of some hexes.
---@param guns_on table<Hex, Unit[]>
---@param hexes Hex[]
---@return Unit[]
local function guns_for(guns_on, hexes)
  local guns = guns_on[hexes[1]] or NONE
  for index = 2, #hexes do
    local more = guns_on[hexes[index]]
    guns = more and lists.extend(lists.without(guns, more), more) or guns
  end
  return guns
end

---Every battle that could be fought, at its natural column, with the guns that could join it. Some
---are not legal yet, as they would strand a unit (BG-27).
---@param g Game
---@param side Side
---@return Proposal[]
function rules.propose_attacks(g, side)
  local fronts, fronts_on, guns_on, targets = rules.live_contacts(g, side), {}, {}, {}
  for index, front in ipairs(fronts) do
    for _, hex in ipairs(front.targets) do
      file_under(fronts_on, hex, index)
    end
  end
  for _, gun in ipairs(rules.ready_guns(g, side)) do
    for _, hex in ipairs(rules.gun_targets(g, gun)) do
      targets[#targets + 1] = not guns_on[hex] and hex or nil
      file_under(guns_on, hex, gun)
    end
  end
  local battles = {}
  for index = 1, #fronts do
    add_battles(battles, fronts, index, fronts_on)
  end
  for _, battle in ipairs(battles) do
    battle.optional = guns_for(guns_on, battle.hexes)
  end
  for _, hex in ipairs(targets) do
    local guns, hexes = guns_on[hex], { hex }
    for index, gun in ipairs(guns) do
      local later = { table.unpack(guns, index + 1) }
      battles[#battles + 1] = { units = { gun }, hexes = hexes, optional = later }
    end
  end
  return battles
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
