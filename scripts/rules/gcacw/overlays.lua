-- What the map can show of the rules. Each overlay asks the rule that play asks.

rules:declare("overlays", {
  {
    name = "zones",
    title = "Zones of control",
    help = "Where each side's units stop an enemy (GC-11).",
    show = "zones_overlay",
  },
  {
    name = "command",
    title = "Command radius",
    help = "The hexes that the leaders in the hex pointed at can reach with an order (GC-9).",
    show = "command_overlay",
    pointed = true,
  },
})

---@param g Game
---@return Layer[]
function rules.zones_overlay(g)
  local layers, restricted = {}, g:area({})
  for index, side in ipairs(g.sides) do
    local full = rules.full_zone(g, side)
    layers[index] = { title = rules.side_title(side), side = side, hexes = full }
    restricted = restricted:plus(rules.own_zone(g, side):minus(full))
  end
  layers[#layers + 1] = { title = "Restricted", tone = "neutral", hexes = restricted }
  return layers
end

---@param g Game
---@param hex Hex
---@return Layer[]
function rules.command_overlay(g, hex)
  for _, unit in ipairs(hex.units) do
    if rules.leads(unit) then
      local hexes = rules.command_radius(g, unit):hexes()
      return { { title = "In command radius", side = unit.side, hexes = hexes } }
    end
  end
  return {}
end
