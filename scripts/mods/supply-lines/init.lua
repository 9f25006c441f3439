-- Supply lines, for blue-and-gray: a unit that is cut off from its side's sources is slow and weak.
-- These are house rules. They show `g:trace`, areas, and a default that a scenario may override.

rules:about({ name = "supply-lines", version = "1.0.0", requires = { "blue-and-gray" } })

local lists = require("std.lists")

---@class Unit
---@field unsupplied boolean

rules:declare("fields", {
  {
    name = "unsupplied",
    title = "Unsupplied",
    default = false,
    counter = "tab",
    look = { color = "#c77700", mark = "S" },
    help = "It had no supply line as this phase began, so it is slow and weak (SU-3).",
  },
})

rules:declare("params", {
  {
    name = "supply_range",
    default = 0,
    min = 0,
    help = "The most movement points that a supply line may cost, or 0 for no limit (SU-2).",
  },
  {
    name = "unsupplied_share",
    default = 0.5,
    min = 0.1,
    max = 1,
    help = "The share of its movement points and strength that an unsupplied unit keeps (SU-3).",
  },
})

rules:declare("areas", {
  { name = "union-supply", help = "Union supply sources (SU-1).", look = { color = "#3f68a6" } },
  {
    name = "confederate-supply",
    help = "Confederate supply sources (SU-1).",
    look = { color = "#7d7461" },
  },
})

---SU-1. The edge of the map behind a side: the hexes that are nearer to one of its units, or its
---entry hexes, than to any other side's. If any of them has a road, only those count.
---@param g Game
---@param side Side
---@return Hex[]
local function home_edge(g, side)
  local edge, roads, units = {}, {}, g:units({ status = { "on_map", "waiting" } })
  for _, hex in ipairs(g:everywhere():hexes()) do
    local nearest = #hex.neighbors < 6
      and rules.is_land(hex)
      and lists.best(units, function(unit)
        local at = unit.at or unit.arrives and unit.arrives.at[1]
        return at and -hex:distance(at)
      end)
    if nearest and nearest.side == side then
      edge[#edge + 1] = hex
      roads[#roads + 1] = lists.first(hex.neighbors, function(neighbor)
        return hex:has("road", neighbor) and hex
      end)
    end
  end
  return #roads > 0 and roads or edge
end

---SU-1. A side's sources: its area, if the map has one, or else its edge as play began.
---@param g Game
---@param side Side
---@return Hex[]
function rules.supply_sources(g, side)
  local area = side .. "-supply"
  local named = rules.charts.areas[area] and g:place(area) or {}
  return #named > 0 and named or g:store("supply-lines/edges")[side] or home_edge(g, side)
end

---SU-2. Lines run where a unit could march, but through no enemy, and through an enemy zone only
---where a friend stands. One trace serves a whole side.
---@param g Game
---@param side Side
---@return Trace
function rules.supply_lines(g, side)
  local closed = rules.unsafe_hexes(g, side):minus(g:occupied({ side = side }))
  local range = g.params.supply_range
  return g:trace({
    from = g:area(rules.supply_sources(g, side)):minus(closed):hexes(),
    class = "land",
    points = range > 0 and range or nil,
    closed = closed,
  })
end

-- SU-3. Supply is judged as each phase starts. A side with no sources at all needs none.
rules:on("phase_start", function(g, phase)
  local edges = g:store("supply-lines/edges")
  for _, side in ipairs((phase == "movement" or phase == "combat") and g.sides or {}) do
    edges[side] = edges[side] or home_edge(g, side)
    local lines = #rules.supply_sources(g, side) > 0 and rules.supply_lines(g, side)
    for _, unit in ipairs(g:units({ side = side })) do
      local cut_off = lines and not lines:cost(unit.at --[[@as Hex]])
      if cut_off ~= unit.unsupplied then
        unit.unsupplied = cut_off
        g:log(cut_off and "{} is out of supply." or "{} is back in supply.", unit)
      end
    end
  end
end)

-- SU-3. An unsupplied unit has only a share of its movement points and its strength.
for _, name in ipairs({ "movement_points", "attack_strength", "defence_strength" }) do
  rules:wrap(name, function(inner, g, unit, ...)
    return inner(g, unit, ...) * (unit.unsupplied and g.params.unsupplied_share or 1)
  end)
end

---Each side's sources, and the line that one unit could trace now.
---@param g Game
---@param _hex Hex
---@param unit? Unit The unit pointed at.
---@return Layer[]
function rules.supply_overlay(g, _hex, unit)
  local layers = {}
  for index, side in ipairs(g.sides) do
    local title = rules.side_title(side) .. " sources"
    layers[index] = { title = title, side = side, hexes = rules.supply_sources(g, side) }
  end
  if unit and unit.at and #rules.supply_sources(g, unit.side) > 0 then
    local line = rules.supply_lines(g, unit.side):path(unit.at)
    local layer = line and { title = "Supply line", tone = "good", hexes = line }
    table.insert(layers, layer or { title = "Cut off", tone = "bad", hexes = { unit.at } })
  end
  return layers
end

rules:declare("overlays", {
  {
    name = "supply",
    title = "Supply",
    help = "Each side's sources, and the supply line of the unit pointed at (SU-2).",
    show = "supply_overlay",
    pointed = true,
  },
})
