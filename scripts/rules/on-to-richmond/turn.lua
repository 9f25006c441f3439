-- The sequence of play. The phases of Great Campaigns stay, and these go round them (OR-2).

local lists = require("std.lists")

rules:declare("params", {
  {
    name = "phases",
    default = "",
    help = "The names of a short scenario's phases, with spaces between. Empty for all (OR-6).",
  },
})

-- OR-1 (chart). The `first` and the `last` turn of each phase that is not always played.
local TURNS = rules:chart("phase_turns", {
  union_invasion = { first = 1, last = 1 },
  off_map_movement = { first = 4 },
  valley = { first = 35 },
  virginia = { first = 8 },
  norfolk = { first = 8 },
  reorganization = { first = 42 },
  a_p_hill = { first = 49, last = 49 },
  end_game = { first = 91 },
})

-- OR-3 (chart).
local CYCLE = rules:chart("strategic_cycle", { every = 7 })

-- The Strategic Cycle's segments, in order. Each has a step of the same name and "_segment".
local SEGMENTS = {
  { "strategic", "Strategic event" },
  { "reinforcement", "Reinforcements" },
  { "valley", "Valley" },
  { "virginia", "The Virginia" },
  { "norfolk", "Norfolk" },
  { "siege_artillery", "Siege artillery" },
  { "depot", "Depots" },
  { "supply_status", "Supply status" },
  { "ammunition", "Ammunition" },
  { "posture", "Union command posture" },
  { "reorganization", "Union reorganization" },
  { "a_p_hill", "A. P. Hill" },
  { "victory_points", "Victory points" },
  { "end_game", "End game" },
}

-- What a short scenario may leave out, and what goes with it (OR-6).
---@type table<string, string>
local PART_OF = {}

---The names that the param `phases` gives.
---@param g Game
---@return string[]
function rules.listed_phases(g)
  local names = {}
  for name in g.params.phases:lower():gmatch("[^%s,;]+") do
    names[#names + 1] = (name:gsub("-", "_"))
  end
  return names
end

---OR-1, OR-3, OR-6. Whether a phase or a segment is played in this turn. Listing the Strategic
---Cycle lists all its segments.
---@param g Game
---@param name string
---@return boolean
function rules.plays_phase(g, name)
  local turns, listed = TURNS[name] or {}, rules.listed_phases(g)
  local is_weekly = name == "strategic_cycle" or PART_OF[name] == "strategic_cycle"
  local is_listed = #listed == 0
    or lists.first(listed, function(other)
        return other == name or other == PART_OF[name] or PART_OF[other] == name
      end)
      ~= nil
  return is_listed
    and g.turn >= (turns.first or 1)
    and g.turn <= (turns.last or g.turn)
    and (not is_weekly or g.turn % CYCLE.every == 0)
end

-- Every name that the param `phases` may give. The last two phases are always played.
local NAMES = rules:chart("phase_names", { "action_cycle", "turn_indication" })

---Makes a phase depend on `rules.plays_phase`.
---@param phase Phase
---@return Phase
local function conditional(phase)
  local name = phase.name
  NAMES[#NAMES + 1] = name
  phase.when = function(g)
    return rules.plays_phase(g, name)
  end
  return phase
end

local segments = {}
for index, segment in ipairs(SEGMENTS) do
  local name, title = segment[1], segment[2]
  PART_OF[name] = "strategic_cycle"
  segments[index] = conditional({ name = name, title = title, step = name .. "_segment" })
end

for _, name in ipairs({ "random_events", "leader_transfer", "attachment", "recovery" }) do
  local is_by_side = name == "leader_transfer" or name == "attachment"
  rules:replace_phase(name, conditional({ name = name, step = name, each_side = is_by_side }))
end

rules:insert_phase(
  { before = "random_events" },
  conditional({ name = "union_invasion", step = "union_invasion" })
)
for _, phase in ipairs({
  {
    name = "off_map_movement",
    title = "Off-map movement",
    phases = {
      { name = "arrivals", title = "Off-map arrivals", each_side = true, step = "arrivals" },
      { name = "departures", title = "Off-map departures", each_side = true, step = "departures" },
    },
  },
  { name = "county_control", step = "county_control" },
  { name = "gunboats", step = "gunboats" },
}) do
  rules:insert_phase({ before = "attachment" }, conditional(phase))
end
rules:insert_phase(
  { after = "recovery" },
  conditional({ name = "strategic_cycle", title = "Strategic Cycle", phases = segments })
)
rules:insert_phase(
  { after = "strategic_cycle" },
  { name = "turn_indication", step = "turn_indication" }
)

---What holds for this turn only, such as an event or a gunboat's use.
---@param g Game
---@return table
function rules.today(g)
  return g:store("on-to-richmond/today")
end

---OR-90 (house). The day's events and uses are cleared. The core then advances the turn and date.
---@param g Game
function rules.turn_indication(g)
  local today = rules.today(g)
  for key in pairs(today) do
    today[key] = nil
  end
  for _, gunboat in ipairs(g:units({ kind = "gunboat", status = "in_box" })) do
    gunboat.steamed, gunboat.fired = false, false
  end
  if g.turn < g.turns then
    local title = rules.turn_title(g, g.turn + 1)
    g:log("Turn {} is next{}.", g.turn + 1, title and ": " .. title or "")
  end
end

--- OR-5 (house). A choice with no legal option is skipped, and the log says why.
rules:wrap("skip", function(_inner, g, why, ...)
  g:log(why, ...)
end)

--- OR-13 (house). Troops rest in a box or on their way, as they would on the map.
rules:wrap("recovery", function(inner, g)
  inner(g)
  local away = g:units({ kind = rules.charts.troops, status = { "in_box", "in_transit" } })
  for _, unit in ipairs(away) do
    rules.rest(g, unit)
  end
end)
