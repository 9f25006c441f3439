-- The map and the counters. `cost`, `cover`, `rises` and `hides` are these rules' own keys.

rules:declare("terrain", {
  { name = "open", look = { color = "#dfe3b4" }, cost = 1, cover = 0, rises = 0 },
  {
    name = "scrub",
    help = "Costs 1. Hides a unit, but gives no cover.",
    look = { color = "#f2dc7c", patterns = { "scrub" } },
    cost = 1,
    cover = 0,
    rises = 0,
    hides = true,
  },
  {
    name = "woods",
    help = "Costs 2. Cover 1. Hides a unit, and stands one level high.",
    look = { color = "#a9c187", patterns = { "trees" } },
    cost = 2,
    cover = 1,
    rises = 1,
    hides = true,
  },
  {
    name = "building",
    help = "Costs 2. Cover 2. Hides a unit, and stands one level high.",
    look = { color = "#dccbb0", patterns = { "buildings" } },
    cost = 2,
    cover = 2,
    rises = 1,
    hides = true,
  },
})

rules:declare("hexsides", {
  { name = "stream", help = "Costs 1.", look = { style = "stream" }, cost = 1, cover = 0 },
  {
    name = "wall",
    help = "Costs 1. Cover 1 against fire that comes over it.",
    look = { color = "#6d675e" },
    cost = 1,
    cover = 1,
  },
  {
    name = "bank",
    help = "Costs 1 to climb. Cover 1 on its high side, against fire that comes over it.",
    look = { style = "ridge" },
    cost = 1,
    cover = 1,
    one_way = true,
  },
})

rules:declare("routes", {
  { name = "lane", help = "Along it, every step costs 1.", look = { style = "road" } },
})

---@class Hex
---@field height integer
---@field smoke boolean

rules:declare("hex_fields", {
  {
    name = "height",
    default = 0,
    min = 0,
    max = 6,
    help = "Each level climbed costs 1 more. Fire from above adds 1.",
  },
  {
    name = "smoke",
    default = false,
    look = { color = "#8a8f98" },
    help = "It blocks sight through the hex, and adds 1 to its cover, until the turn ends.",
  },
})

rules:declare("sides", {
  { name = "blue", title = "Blue", look = { color = "#35609c" } },
  { name = "red", title = "Red", look = { color = "#a8402f" } },
})

rules:declare("areas", {
  { name = "blue-rear", title = "Blue's rear", help = "Where Blue's fresh troops appear." },
  { name = "red-rear", title = "Red's rear", help = "Where Red's fresh troops appear." },
})

rules:declare("kinds", {
  { name = "squad", look = { symbol = "infantry" } },
  { name = "mortar", look = { symbol = "artillery" }, smokes = true, can_be_taken = true },
})

---@class Unit
---@field fire integer
---@field weak_fire integer
---@field range integer
---@field speed integer
---@field facing Direction
---@field reduced boolean
---@field moved boolean
---@field fired boolean
---@field spotted boolean
---@field rallied boolean

rules:declare("fields", {
  { name = "fire", default = 3, min = 0, counter = "factor", back = "weak_fire" },
  { name = "range", default = 3, min = 1, counter = "factor" },
  { name = "speed", default = 4, min = 0, counter = "factor" },
  { name = "weak_fire", default = 1, min = 0, help = "Its fire while it is reduced." },
  { name = "facing", type = "direction", default = 1, counter = "facing" },
  { name = "reduced", default = false, counter = "back", help = "The next hit eliminates it." },
  { name = "moved", title = "Has moved", default = false, internal = true },
  { name = "fired", title = "Has fired", default = false, internal = true, counter = "dim" },
  { name = "spotted", default = false, internal = true },
  { name = "rallied", default = false, internal = true },
})

-- The front of a unit: straight ahead, and one hexside to either side.
rules:chart("arcs", { front = { -1, 0, 1 } })

---A hit scores 1, so a fresh unit is worth 2.
rules:wrap("worth", function(_, g, unit)
  return g:unit(unit).reduced and 1 or 2
end)

---Tells the computer how a unit fights.
---@param _g Game
---@param unit Unit
---@return Outlook
function rules.outlook(_g, unit)
  return { class = "foot", points = unit.speed, attacks = true, range = unit.range }
end
