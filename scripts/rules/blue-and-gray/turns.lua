-- 1. Map, units and turns.
--
-- The core sees to BG-1 (the grid is the scenario's) and BG-4 (a refused order changes nothing).

---@class Unit
---@field strength integer

rules:declare("sides", {
  { name = "union", title = "Union", look = { color = "#3f68a6" } },
  { name = "confederate", title = "Confederate", look = { color = "#b5ad9c" } },
})

-- BG-2. There are three kinds of unit, and horse fights just as foot does. A kind with a `range`
-- can bombard (BG-47).
rules:declare("kinds", {
  {
    name = "infantry",
    title = "Infantry",
    help = "Fights the enemies next to it.",
    look = { symbol = "infantry" },
    range = 0,
  },
  {
    name = "cavalry",
    title = "Cavalry",
    help = "Moves and fights as infantry does.",
    look = { symbol = "cavalry" },
    range = 0,
  },
  {
    name = "artillery",
    title = "Artillery",
    help = "May also bombard a hex that it can see, up to three hexes off.",
    look = { symbol = "artillery" },
    range = 3,
  },
})

-- BG-2. One number serves for attack and defence. A unit keeps all of it until it is eliminated.
rules:declare("fields", {
  {
    name = "strength",
    title = "Strength",
    type = "integer",
    default = 1,
    min = 1,
    counter = "factor",
    help = "Its strength in attack and defence, and the points that its loss gives the enemy.",
  },
})

-- BG-3. Each side in turn moves and then fights. BG-57: nobody fights at night.
rules:sequence({
  {
    name = "player_turn",
    title = "Player turn",
    each_side = true,
    phases = {
      { name = "movement", title = "Movement", step = "movement" },
      { name = "combat", title = "Combat", step = "combat", when = "is_day" },
    },
  },
})
