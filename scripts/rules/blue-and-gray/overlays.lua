-- What the map can show of the rules. Each overlay asks the rule that play asks.

rules:declare("overlays", {
  {
    name = "zones",
    title = "Zones of control",
    help = "The hexes where each side's units stop an enemy (BG-14).",
    show = "zones_overlay",
  },
  {
    name = "sight",
    title = "Line of sight",
    help = "What can be seen from the hex pointed at, and what a gun there can reach (BG-55).",
    show = "sight_overlay",
    pointed = true,
  },
})

-- Sight has no limit. The overlay looks this far, or as far as a gun's range if that is more.
local SHOWN = 6

---BG-14. A layer for each side's zones. With more than two sides, for the zones that bind each.
---@param g Game
---@return Layer[]
function rules.zones_overlay(g)
  local layers, sides = {}, g.sides
  for index, side in ipairs(sides) do
    local bound, title = side, "Against " .. rules.side_title(side)
    if #sides == 2 then
      bound, title = sides[3 - index], rules.side_title(side)
    end
    layers[index] = { title = title, side = side, hexes = rules.enemy_zone(g, bound) }
  end
  return layers
end

---BG-47, BG-55. The hexes round one, by whether they can be seen from it.
---@param g Game
---@param from Hex
---@param unit? Unit The unit pointed at.
---@return Layer[]
function rules.sight_overlay(g, from, unit)
  local range = unit and rules.range(g, unit) or 0
  local in_range, seen, hidden = {}, {}, {}
  for _, hex in ipairs(from:within(math.max(SHOWN, range), 1)) do
    local near = from:distance(hex) <= range
    table.insert(rules.check_sight(g, from, hex) and hidden or near and in_range or seen, hex)
  end
  local layers = {
    { title = "Seen", tone = range > 0 and "neutral" or "good", hexes = seen },
    { title = "Hidden", tone = "bad", hexes = hidden },
  }
  if range > 0 then
    table.insert(layers, 1, { title = "Seen and in range", tone = "good", hexes = in_range })
  end
  return layers
end
