-- The terrain chart. Change it with, say, `rules:patch("terrain", { forest = { cost = 2 } })`.

-- `cost` is the movement points to enter, or false where no unit may. `defence` multiplies the
-- defenders' strength (BG-30).
rules:declare("terrain", {
  {
    name = "clear",
    title = "Clear",
    help = "1 MP.",
    look = { color = "#efe7c8", patterns = { "fields" } },
    cost = 1,
    defence = 1,
    blocks_sight = false,
  },
  {
    name = "forest",
    title = "Forest",
    help = "3 MP. Blocks sight.",
    look = { color = "#b4c690", patterns = { "trees" } },
    cost = 3,
    defence = 1,
    blocks_sight = true,
  },
  {
    name = "rough",
    title = "Rough",
    help = "3 MP. Doubles defenders.",
    look = { color = "#dcc394", patterns = { "hills" } },
    cost = 3,
    defence = 2,
    blocks_sight = false,
  },
  {
    name = "rough-forest",
    title = "Rough forest",
    help = "6 MP. Doubles defenders and blocks sight.",
    look = { color = "#b7b27e", patterns = { "hills", "trees" } },
    cost = 6,
    defence = 2,
    blocks_sight = true,
  },
  {
    name = "town",
    title = "Town",
    help = "1 MP. Doubles defenders and blocks sight.",
    look = { color = "#e0d3b8", patterns = { "buildings" } },
    cost = 1,
    defence = 2,
    blocks_sight = true,
  },
  {
    name = "river",
    title = "River",
    help = "No unit may enter.",
    look = { color = "#8fbcd8", patterns = { "water" } },
    cost = false,
    defence = 1,
    blocks_sight = false,
  },
  {
    name = "ferry",
    title = "Ferry",
    help = "3 MP, even by road. Units may pass through but not stop.",
    look = { color = "#8fbcd8", patterns = { "water", "boat" } },
    cost = 3,
    defence = 1,
    blocks_sight = false,
  },
})

-- A `barrier` stops moves, zones of control and attacks unless its hexside also has a `crossing`.
-- `cost` is added to a step (BG-11), and `defence` is as for terrain (BG-31).
rules:declare("hexsides", {
  {
    name = "creek",
    title = "Creek",
    help = "Stops movement, zones of control and attacks, except at a bridge or ford.",
    look = { style = "stream", color = "#7fb3d5" },
    barrier = true,
    crossing = false,
    cost = 0,
    defence = 1,
  },
  {
    name = "bridge",
    title = "Bridge",
    help = "Crosses a creek. Doubles a defender attacked only across bridges and fords.",
    look = { style = "bridge" },
    barrier = false,
    crossing = true,
    cost = 0,
    defence = 2,
  },
  {
    name = "ford",
    title = "Ford",
    help = "Crosses a creek for 1 MP more. Doubles a defender as a bridge does.",
    look = { style = "ford" },
    barrier = false,
    crossing = true,
    cost = 1,
    defence = 2,
  },
})

-- `cost` is the most that a step along the route can cost (BG-9, BG-10).
rules:declare("routes", {
  {
    name = "road",
    title = "Road",
    help = "1 MP a hex, whatever the terrain.",
    look = { style = "road" },
    cost = 1,
  },
  {
    name = "trail",
    title = "Trail",
    help = "2 MP into forest or rough, and otherwise 1.",
    look = { style = "trail" },
    cost = 2,
  },
})
