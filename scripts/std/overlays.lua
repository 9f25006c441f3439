-- The overlays of who holds and who owns what.

rules:declare("overlays", {
  {
    name = "holders",
    title = "Who holds what",
    help = "The objectives, and the places that events wait on, by the side that holds each hex.",
    show = "holders_overlay",
  },
  {
    name = "owners",
    title = "Who owns what",
    help = "The places and areas that each side owns.",
    show = "owners_overlay",
    when = function(g)
      return #g:owned() > 0
    end,
  },
})

---A layer for the places and areas of each side.
---@param g Game
---@return Layer[]
function rules.owners_overlay(g)
  local layers = {}
  for index, side in ipairs(g.sides) do
    local regions = {}
    for _, name in ipairs(g:owned(side)) do
      if not rules.charts.boxes[name] then
        regions[#regions + 1] = g:place(name)
      end
    end
    layers[index] = { title = rules.side_title(side), side = side, regions = regions }
  end
  return layers
end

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
  ---@param hex Hex
  local function add(hex)
    table.insert((of_side[rules.holder(g, hex)] or free).hexes, hex)
  end
  for label in pairs(g:store("std/holders")) do
    add(g:hex(label))
  end
  for _, event in ipairs(g.scenario.events) do
    for _, hex in ipairs(event.when.taken and g:place(event.when.taken) or {}) do
      add(hex)
    end
  end
  layers[#layers + 1] = free
  return layers
end
