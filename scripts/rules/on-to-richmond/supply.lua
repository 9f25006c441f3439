-- 10H and 10I. Supply and ammunition.

local lists = require("std.lists")

---@class Unit
---@field unsupplied boolean
---@field combats integer

local TROOPS = { "infantry", "cavalry", "artillery" }

rules:declare("fields", {
  {
    name = "unsupplied",
    title = "Out of supply",
    default = false,
    kinds = TROOPS,
    counter = "tab",
    look = { mark = "S", color = "#c62828" },
    help = "It cannot reorganize, and loses manpower if it is cut off next week too (OR-74).",
  },
  {
    name = "combats",
    title = "Combats fought",
    default = 0,
    min = 0,
    max = 3,
    kinds = TROOPS,
    counter = "badge",
    look = { mark = "A", color = "#5b4a36" },
    help = "At 3 it is low on ammunition: it has no artillery, and attacks at -1 "
      .. "(OR-75, a stand-in).",
  },
})

rules:declare("markers", {
  {
    name = "captured",
    help = "Union infantry was the last to enter, so it is no source of supply (OR-73).",
    look = { mark = "US", color = "#3f68a6" },
  },
})

-- OR-72 to OR-75 (stand-ins). The longest line; the edge and the sites that are sources; what a
-- second week without supply costs; and the modifier for low ammunition.
local SUPPLY = rules:chart("supply", {
  hexes = 12,
  union_edge = "east-edge",
  cities = { "richmond", "richmond_west", "rocketts", "petersburg", "williamsburg" },
  loss = 1,
  low_ammunition = -1,
})

-- A unit is low on ammunition at this field's `max`.
local COMBATS = rules.charts.fields.combats

--- OR-73. A destroyed bridge cuts a railway.
rules:wrap("step_cost", function(inner, class, from, to)
  if class ~= "railway" then
    return inner(class, from, to)
  elseif not from:has("railway", to) or from:has("broken-bridge", to) then
    return refuse("OR-73", "No railway runs from {} to {}.", from, to)
  end
  return 1
end)

rules:on("enter", function(g, unit, hex)
  local is_union = unit.side == "union"
  local counts = is_union and rules.arm(unit) == "infantry" or not is_union and rules.arm(unit)
  if counts and rules.is_supply_city(hex) then
    g:set_marker(hex, "captured", is_union)
  end
end)

---@param hex Hex
---@return boolean
function rules.is_supply_city(hex)
  local label = hex.label
  for _, name in ipairs(SUPPLY.cities) do
    if rules.charts.sites[name] == label then
      return true
    end
  end
  return false
end

---OR-70, OR-73. The hexes from which a side's railways are fed: its working depots, or its cities.
---@param g Game
---@param side Side
---@return Hex[]
function rules.supply_bases(g, side)
  if side == "confederate" then
    return lists.filter(rules.sites(g, SUPPLY.cities), function(hex)
      return not g:marker(hex, "captured")
    end)
  end
  return lists.hexes_of(lists.filter(rules.depots(g), function(depot)
    return not depot.unfinished and not rules.check_waterway(g, side, depot.at, "depot")
  end))
end

---OR-73 (house). Some bases, and the railway hexes joined to them. Enemy units cut a railway.
---@param g Game
---@param side Side
---@param bases Hex[]
---@return Hex[]
function rules.railheads(g, side, bases)
  local enemies = rules.occupied_by(g, rules.enemy(side))
  bases = g:area(bases):minus(enemies):hexes()
  return #bases > 0 and g:trace({ from = bases, class = "railway", closed = enemies }):hexes() or {}
end

---OR-73 (house). Every hex that a side's line of supply may end in.
---@param g Game
---@param side Side
---@return Hex[]
function rules.supply_sources(g, side)
  local sources = rules.railheads(g, side, rules.supply_bases(g, side))
  return lists.extend(sources, side == "union" and rules.edge_hexes(g, SUPPLY.union_edge) or {})
end

---OR-72 (a stand-in). The hexes from which a line, limited as one of command is, reaches a source.
---@param g Game
---@param side Side
---@return Area
function rules.supply_lines(g, side)
  local barriers = rules.command_barriers(g, side)
  local sources = lists.filter(rules.supply_sources(g, side), function(hex)
    return not barriers:has(hex)
  end)
  local class = "command " .. rules.weather(g)
  local terms = { to = sources, class = class, points = SUPPLY.hexes, closed = barriers }
  return g:area(#sources > 0 and g:trace(terms):hexes() or {})
end

---OR-72, OR-73. A unit off the map is supplied, and so is a Confederate in a map fort or a battery.
---@param g Game
---@param unit Unit
---@param lines Area Its side's.
---@return boolean
function rules.is_supplied(g, unit, lines)
  local hex = unit.at
  return not hex
    or lines:has(hex)
    or unit.side == "confederate" and (hex:is_in("confederate-fort") or rules.has_battery(g, hex))
end

---A side's troops, wherever they are in play.
---@param g Game
---@param side? Side
---@return Unit[]
local function all_troops(g, side)
  local status = { "on_map", "in_box", "in_transit" }
  return g:units({ side = side, kind = rules.charts.troops, status = status })
end

---10H. OR-74 (house). Every unit is judged before any suffers.
---@param g Game
function rules.supply_status_segment(g)
  local cut_off = {}
  for _, side in ipairs(g.sides) do
    local lines = rules.supply_lines(g, side)
    for _, unit in ipairs(all_troops(g, side)) do
      if not rules.is_supplied(g, unit, lines) then
        cut_off[#cut_off + 1] = unit
      elseif unit.unsupplied then
        unit.unsupplied = false
        g:log("{} is in supply again.", unit)
      end
    end
  end
  for _, unit in ipairs(cut_off) do
    local was_cut_off = unit.unsupplied
    g:log(was_cut_off and "{} is still out of supply." or "{} is out of supply (stand-in).", unit)
    unit.unsupplied = true
    rules.disorganize(g, unit)
    rules.lose(g, unit, was_cut_off and SUPPLY.loss or 0)
  end
  if #cut_off == 0 then
    g:log("Every unit is in supply.")
  end
end

rules:wrap("may_reorganize", function(inner, g, unit)
  return not unit.unsupplied and inner(g, unit)
end)

---OR-75 (a stand-in).
---@param unit Unit
---@return boolean
function rules.is_low_on_ammunition(unit)
  return unit.combats >= COMBATS.max
end

rules:on("combat", function(g, battle)
  local fighters = lists.extend(lists.extend({}, battle.attackers), battle.defenders)
  for _, unit in ipairs(lists.on_map(fighters)) do
    if not rules.is_low_on_ammunition(unit) then
      unit.combats = unit.combats + 1
      if rules.is_low_on_ammunition(unit) then
        g:log("{} is low on ammunition (stand-in).", unit)
      end
    end
  end
end)

rules:wrap("guns", function(inner, g, unit)
  return rules.is_low_on_ammunition(unit) and 0 or inner(g, unit)
end)

rules:wrap("modifiers", function(inner, g, battle)
  local modifiers, chancy = inner(g, battle)
  if lists.first(battle.attackers, rules.is_low_on_ammunition) then
    table.insert(
      modifiers,
      { name = "Low on ammunition (stand-in)", value = SUPPLY.low_ammunition }
    )
  end
  return modifiers, chancy
end)

---10I. OR-75. Each unit that is in supply starts its count of combats again.
---@param g Game
function rules.ammunition_segment(g)
  local units = lists.filter(all_troops(g), function(unit)
    return unit.combats > 0 and not unit.unsupplied
  end)
  for _, unit in ipairs(units) do
    unit.combats = 0
  end
  if #units > 0 then
    g:log("Ammunition is issued to {}.", units)
  else
    g:log("No ammunition is issued.")
  end
end

--- GC-18, GC-19. Both states pass to a detachment, and the worse of each through a merge.
rules:wrap("merge", function(inner, g, unit, receiver)
  receiver.unsupplied = receiver.unsupplied or unit.unsupplied
  receiver.combats = math.max(receiver.combats, unit.combats)
  return inner(g, unit, receiver)
end)

rules:wrap("detach", function(inner, g, unit, manpower)
  local part = inner(g, unit, manpower)
  part.unsupplied, part.combats = unit.unsupplied, unit.combats
  return part
end)
