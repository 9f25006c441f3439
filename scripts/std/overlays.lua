-- The overlay of who holds what.

rules:declare("overlays", {
  {
    name = "holders",
    title = "Who holds what",
    help = "The objectives and other watched hexes, by the side that holds each.",
    show = "holders_overlay",
  },
})

---A layer for each side's hexes, and one for those that nobody holds.
---@param g Game
---@return Layer[]
function rules.holders_overlay(g)
  local layers, of_side = {}, {}
  for index, side in ipairs(g.sides) do
    layers[index] = { title = rules.side_title(side), side = side, hexes = {} }
    of_side[side] = layers[index]
  end
  local free = { title = "Nobody", tone = "neutral", hexes = {} }
  for label in pairs(g:store("holders")) do
    local hex = g:hex(label)
    table.insert((of_side[rules.holder(g, hex)] or free).hexes, hex)
  end
  layers[#layers + 1] = free
  return layers
end
