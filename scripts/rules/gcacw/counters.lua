-- The sides, the kinds of unit, and what a counter holds and shows.

---@class Unit
---@field manpower integer
---@field tactical integer
---@field artillery integer
---@field command integer
---@field fatigue integer
---@field disorganized boolean
---@field exhausted boolean
---@field demoralized integer
---@field entrenchment string
---@field flanks_refused boolean
---@field detached boolean
---@field transferred boolean

rules:declare("sides", {
  { name = "union", title = "Union", look = { color = "#3f68a6" } },
  { name = "confederate", title = "Confederate", look = { color = "#b5ad9c" } },
})

-- GC-1, GC-7. A kind with an `arm` is troops, and uses that arm's rows of the charts. A kind that
-- `leads` is a leader. Any other kind, such as a mod's depot, neither fights nor bars the way.
rules:declare("kinds", {
  {
    name = "infantry",
    help = "Marches, attacks and entrenches.",
    look = { symbol = "infantry" },
    arm = "infantry",
  },
  {
    name = "cavalry",
    help = "Marches on two dice, and may slip away from an enemy.",
    look = { symbol = "cavalry" },
    arm = "cavalry",
  },
  {
    name = "artillery",
    help = "Slow off the routes. Attacks only beside others, in an assault.",
    look = { symbol = "artillery" },
    arm = "artillery",
  },
  {
    name = "corps-leader",
    help = "Leads the units of his formation, in marches and assaults.",
    look = { symbol = "star", shape = "round" },
    leads = "corps",
  },
  {
    name = "army-leader",
    help = "Can widen an assault from his hex into a grand assault.",
    look = { symbol = "three-stars", shape = "round" },
    leads = "army",
  },
})

-- The kinds of troops, for filters. A mod that declares another adds it to this list.
rules:chart("troops", { "infantry", "cavalry", "artillery" })

-- A mod's kind gets these fields with `fields_of = "infantry"`, or `fields_of = "corps-leader"`.
local TROOPS = { "infantry", "cavalry", "artillery" }
local LEADERS = { "corps-leader", "army-leader" }

rules:declare("fields", {
  {
    name = "manpower",
    default = 1,
    min = 1,
    kinds = TROOPS,
    counter = "factor",
    help = "About 500 men for each point (GC-1).",
  },
  {
    name = "tactical",
    default = 1,
    min = 0,
    kinds = { "infantry", "cavalry", "artillery", "corps-leader", "army-leader" },
    counter = "figure",
    help = "The best on each side are compared in a combat (GC-57).",
  },
  {
    name = "artillery",
    default = 0,
    min = 0,
    kinds = TROOPS,
    counter = "figure",
    help = "Its guns, roughly in batteries (GC-58).",
  },
  {
    name = "command",
    default = 4,
    min = 0,
    kinds = LEADERS,
    counter = "factor",
    help = "What a leader's roll for an assault must not pass (GC-51).",
  },
  {
    name = "fatigue",
    default = 0,
    min = 0,
    max = 4,
    kinds = TROOPS,
    counter = "pips",
    help = "Each action adds 1. At 4 it can take no more (GC-6).",
  },
  {
    name = "disorganized",
    default = false,
    kinds = TROOPS,
    counter = "stripe",
    look = { color = "#8c1510" },
    help = "It fights at about two thirds of its manpower (GC-4).",
  },
  {
    name = "exhausted",
    default = false,
    kinds = TROOPS,
    counter = "tab",
    look = { mark = "E", color = "#f5a623" },
    help = "Long marches cost it more (GC-31).",
  },
  {
    name = "demoralized",
    default = 0,
    min = 0,
    max = 2,
    kinds = TROOPS,
    counter = "tab",
    look = { mark = "D", color = "#7a1f8f" },
    help = "At 1 or 2 it cannot attack, entrench or force march (GC-87).",
  },
  {
    name = "entrenchment",
    default = "none",
    choices = { "none", "abatis", "breastwork", "unfinished-fort", "fort" },
    kinds = TROOPS,
    counter = "rim",
    look = { color = "#a85a1c" },
    help = "Multiplies its defence, until it leaves the hex (GC-88).",
  },
  {
    name = "flanks_refused",
    default = false,
    kinds = TROOPS,
    counter = "tab",
    look = { mark = "R", color = "#f4f1e6" },
    help = "An attacker gets +1 or +2 in place of a flank bonus (GC-63).",
  },
  { name = "detached", title = "Detachment", default = false, internal = true },
  { name = "transferred", title = "Has transferred", default = false, internal = true },
})

-- Rain shows over the whole map.
rules:wrap("veil", function(inner, g)
  return rules.is_raining(g) and { color = "#3d5470", opacity = 0.2, pattern = "streaks" }
    or inner(g)
end)
