-- The terrain chart. Change it with, say, `rules:patch("terrain", { woods = { cost = 4 } })`.

---@class Ground
---@field name string
---@field cost number|false MP to enter off a route in dry weather, or false (GC-37, recalled).
---@field rain_cost number|false The same in rain.
---@field crowding number What friendly units in the hex add to that (GC-39, recalled).
---@field guns "clear"|"rolling"|"rough"|"other" Its column of the artillery chart (GC-58).
---@field closed? boolean Not even a route leads in (GC-38, house).
---@field thick? boolean Zones between two such hexes are restricted (GC-13, house).
---@field paved? boolean Artillery pays nothing more to enter it (GC-38, house).
---@field marshy? boolean Nobody entrenches in it while it is closed off the routes (GC-89, house).

rules:declare("terrain", {
  {
    name = "clear",
    help = "3 MP, or 5 in rain. Artillery tells most here.",
    look = { color = "#efe7c8", patterns = { "fields" } },
    cost = 3,
    rain_cost = 5,
    crowding = 1,
    guns = "clear",
  },
  {
    name = "rolling",
    help = "3 MP, or 5 in rain.",
    look = { color = "#dfe0b0", patterns = { "swells" } },
    cost = 3,
    rain_cost = 5,
    crowding = 1,
    guns = "rolling",
  },
  {
    name = "rough",
    help = "4 MP, or 6 in rain.",
    look = { color = "#dcc9a0", patterns = { "scrub" } },
    cost = 4,
    rain_cost = 6,
    crowding = 1,
    guns = "rough",
  },
  {
    name = "woods",
    help = "5 MP, or 7 in rain. Zones of control within woods are restricted, off the routes.",
    look = { color = "#b4c690", patterns = { "trees" }, fade = 0.55 },
    cost = 5,
    rain_cost = 7,
    crowding = 2,
    guns = "other",
    thick = true,
  },
  {
    name = "hill",
    help = "6 MP, or 8 in rain. -1 to attack from below.",
    look = { color = "#e0c490", patterns = { "hills" } },
    cost = 6,
    rain_cost = 8,
    crowding = 1,
    guns = "rough",
  },
  {
    name = "mountain",
    help = "Entered only by a route. -2 to attack, or -1 from another mountain.",
    look = { color = "#b39a7c", patterns = { "peaks" } },
    cost = false,
    rain_cost = false,
    crowding = 3,
    guns = "other",
  },
  {
    name = "swamp",
    help = "Entered only by a route. Nobody entrenches here.",
    look = { color = "#9dbfa8", patterns = { "marsh" } },
    cost = false,
    rain_cost = false,
    crowding = 3,
    guns = "other",
    marshy = true,
  },
  {
    name = "provisional-swamp",
    help = "5 MP. In rain it is swamp.",
    look = { color = "#c3d6b8", patterns = { "marsh" } },
    cost = 5,
    rain_cost = false,
    crowding = 1,
    guns = "other",
    marshy = true,
  },
  {
    name = "city",
    help = "1 MP, however crowded.",
    look = { color = "#e0d3b8", patterns = { "buildings" } },
    cost = 1,
    rain_cost = 1,
    crowding = 0,
    guns = "other",
    paved = true,
  },
  {
    name = "water",
    help = "No unit may enter.",
    look = { color = "#8fbcd8", patterns = { "water" } },
    cost = false,
    rain_cost = false,
    crowding = 0,
    guns = "other",
    closed = true,
  },
})

-- A `river` is crossed only at a `crossing` (GC-44), and `ferry_cost` is what a ferry over it adds
-- (GC-45, house). A crossing that `floods` is closed in rain and on the turn after (GC-47, house).
rules:declare("hexsides", {
  {
    name = "creek",
    help = "-1 to attack across. In rain only a road, pike or railway crosses it.",
    look = { style = "stream", color = "#7fb3d5", width = 0.55 },
  },
  {
    name = "minor-river",
    help = "Crossed only at a bridge, dam, ferry or ford.",
    look = { style = "stream", color = "#6fa8d0", width = 1.25 },
    river = true,
    ferry_cost = 1,
  },
  {
    name = "major-river",
    help = "Crossed only at a bridge, dam, ferry or ford.",
    look = { style = "stream", color = "#8fbcd8", width = 2.3 },
    river = true,
    ferry_cost = 3,
  },
  {
    name = "ridge",
    help = "Uphill, it adds 2 MP off a route, and -2 to an attack.",
    look = { style = "ridge" },
  },
  {
    name = "bridge",
    help = "Crosses a river. -2 to attack across.",
    look = { style = "bridge" },
    crossing = true,
  },
  {
    name = "dam",
    help = "Crosses a river. -2 to attack across.",
    look = { style = "weir" },
    crossing = true,
  },
  {
    name = "ferry",
    help = "Crosses a minor river for 1 MP more, or a major one for 3. -2 to attack across.",
    look = { style = "boat" },
    crossing = true,
  },
  {
    name = "ford",
    help = "Crosses a river, except in rain and on the turn after. -2 to attack across.",
    look = { style = "ford" },
    crossing = true,
    floods = true,
  },
})

-- GC-37 (recalled). A route that is `bridged` crosses a creek even in rain (GC-46).
rules:declare("routes", {
  {
    name = "road",
    help = "1 MP a hex, or 2 in rain.",
    look = { style = "road" },
    cost = 1,
    rain_cost = 2,
    bridged = true,
  },
  {
    name = "pike",
    help = "1 MP a hex in any weather.",
    look = { style = "highway" },
    cost = 1,
    rain_cost = 1,
    bridged = true,
  },
  {
    name = "trail",
    help = "1 MP a hex, or 3 in rain.",
    look = { style = "trail" },
    cost = 1,
    rain_cost = 3,
    bridged = false,
  },
  {
    name = "railway",
    help = "1 MP a hex, or 2 in rain.",
    look = { style = "railway" },
    cost = 1,
    rain_cost = 2,
    bridged = true,
  },
})

-- GC-90 (house). Works that a map marks. The infantry and artillery of their `side` defend there
-- with this `multiplier`, if it is better than that of their own entrenchment.
rules:declare("areas", {
  {
    name = "union-fort",
    help = "Union infantry and artillery defend here at x3.",
    look = { symbol = "bastion", color = "#4a72ad" },
    side = "union",
    multiplier = 3,
  },
  {
    name = "union-redoubt",
    help = "Union infantry and artillery defend here at x2.",
    look = { symbol = "earthwork", color = "#4a72ad" },
    side = "union",
    multiplier = 2,
  },
  {
    name = "confederate-fort",
    help = "Confederate infantry and artillery defend here at x3.",
    look = { symbol = "bastion", color = "#b5483c" },
    side = "confederate",
    multiplier = 3,
  },
  {
    name = "confederate-redoubt",
    help = "Confederate infantry and artillery defend here at x2.",
    look = { symbol = "earthwork", color = "#b5483c" },
    side = "confederate",
    multiplier = 2,
  },
})
