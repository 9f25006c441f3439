-- What the map can show of the campaign. Each overlay asks the rule that play asks.

local lists = require("std.lists")

rules:patch("overlays", {
  owners = {
    title = "Counties",
    help = "Each county's border and owner (OR-33). The first owners are a stand-in (OR-32).",
  },
})

for _, side in ipairs({ "union", "confederate" }) do
  rules:declare("overlays", {
    {
      name = side .. "-supply",
      title = rules.side_title(side) .. " supply",
      help = "Where a unit would be in supply, as things stand (OR-72, a stand-in).",
      show = function(g)
        return rules.supply_overlay(g, side)
      end,
    },
  })
end

rules:declare("overlays", {
  {
    name = "waterways",
    title = "Waterways",
    help = "Who may sail from and to each landing, and the shores under the gunboats' fire.",
    show = "waterways_overlay",
  },
  {
    name = "edges",
    title = "Transfer hexes",
    help = "Where units leave the map for a box, and come back (OR-11).",
    show = "edges_overlay",
  },
})

---@param g Game
---@param side Side
---@return Layer[]
function rules.supply_overlay(g, side)
  local lines, sources = rules.supply_lines(g, side), g:area(rules.supply_sources(g, side))
  local cut_off = lists.filter(rules.troops(g, side), function(unit)
    return not rules.is_supplied(g, unit, lines)
  end)
  return {
    { title = "In supply", side = side, hexes = lines:minus(sources) },
    { title = "Sources", tone = "good", hexes = sources },
    { title = "Cut off", tone = "bad", hexes = lists.hexes_of(cut_off) },
  }
end

---@param g Game
---@return Layer[]
function rules.waterways_overlay(g)
  local layers, closed, shore = {}, rules.landings(g), {}
  for index, side in ipairs(g.sides) do
    local open = lists.filter(rules.landings(g), function(hex)
      return not rules.check_waterway(g, side, hex, "sail")
    end)
    layers[index] = { title = rules.side_title(side) .. " landings", side = side, hexes = open }
    closed = lists.without(closed, open)
  end
  for _, gunboat in ipairs(rules.flotilla(g)) do
    local area = rules.charts.boxes[gunboat.box].shore
    for _, hex in ipairs(area and g:place(area) or {}) do
      shore[#shore + 1] = rules.is_under_guns(g, gunboat.box, hex) and hex or nil
    end
  end
  return lists.extend(layers, {
    { title = "Closed to both", tone = "bad", hexes = closed },
    { title = "Under the gunboats", tone = "good", hexes = g:area(shore):minus(g:area("landing")) },
  })
end

---@param g Game
---@return Layer[]
function rules.edges_overlay(g)
  local layers = {}
  for _, way in ipairs(rules.charts.transfers) do
    if rules.charts.edges[way.to] then
      local side = way.owner and rules.box_owner(g, way.owner) or way.side
      local turns = way.turns == 1 and "1 turn" or way.turns .. " turns"
      local title = rules.place_title(way.from) .. ", " .. turns
      layers[#layers + 1] = { title = title, side = side, hexes = rules.edge_hexes(g, way.to) }
    end
  end
  return layers
end
