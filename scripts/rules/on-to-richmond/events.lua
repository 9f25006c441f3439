-- 2. Random Events, and 10A, the week's strategic event.

local lists = require("std.lists")
local tables = require("tables")

-- OR-9 (a stand-in). `rain` is for how many turns, `flag` is set in `rules.today`, and a line's
-- `later` takes its place from turn `from`.
local roll_event = tables.declare({
  name = "random_events",
  title = "Random event (stand-in)",
  help = "Rolled on every turn but the first (OR-9).",
  dice = "2d6",
}, {
  {
    to = 2,
    title = "Union paralysis",
    effect = "No Union leader may activate or assault",
    flag = "paralysis",
  },
  { to = 3, title = "Downpour", effect = "Rain, in this turn and the next", rain = 2 },
  { to = 4, title = "Rain", rain = 1 },
  { to = 9, title = "None" },
  {
    to = 10,
    title = "Rain",
    rain = 1,
    later = { from = 71, title = "Heat", effect = "+1 on extended marches", flag = "heat" },
  },
  { to = 11, title = "Confederate muddle", effect = "The Union wins ties", flag = "muddle" },
  {
    title = "Gale",
    effect = "Nobody embarks or lands, and gunboats do nothing",
    flag = "gale",
  },
})

-- OR-51 (a stand-in). `points` are command points, and `fever` is manpower.
local roll_strategic_event = tables.declare({
  name = "strategic_events",
  title = "Strategic event (stand-in)",
  help = "Rolled as each Strategic Cycle begins (OR-51).",
  dice = "1d6",
}, {
  {
    to = 1,
    title = "Inflated intelligence",
    effect = "The Union loses 1 command point",
    points = -1,
  },
  { to = 2, title = "Camp fever", effect = "Each side's largest infantry unit loses 1", fever = 1 },
  { to = 4, title = "None" },
  { to = 5, title = "Lincoln presses", effect = "The Union gains 2 command points", points = 2 },
  {
    title = "Alarm on the coast",
    effect = "No reinforcement from South Carolina",
    flag = "alarm",
  },
})

local HEAT = rules:chart("heat", { extended_march = 1 })

-- `random_event(title)` and `strategic_event(title)` follow each roll.
rules:event("random_event")
rules:event("strategic_event")

---Logs an event, and sets its flag for the day.
---@param g Game
---@param line Line
local function announce(g, line)
  if line.flag then
    rules.today(g)[line.flag] = true
  end
  if line.title == "None" then
    g:log("There is no event.")
  else
    g:log(line.effect and "{}. {}." or "{}.", line.title, table.unpack({ line.effect }))
  end
end

--- OR-9. The first turn has no event.
rules:wrap("random_events", function(inner, g)
  if g.turn > 1 then
    local line = roll_event(g)
    line = line.later and g.turn >= line.later.from and line.later or line
    if line.effect or not line.rain then
      announce(g, line)
    end
    for turn = g.turn, g.turn + (line.rain or 0) - 1 do
      rules.make_rain(g, turn)
    end
    rules.today(g).event = line.flag and line.title .. " (stand-in). " .. line.effect
    rules:emit("random_event", g, line.title)
  end
  inner(g)
end)

rules:wrap("check_activate", function(inner, g, leader)
  if leader.side == "union" and rules.today(g).paralysis then
    return refuse("OR-9", "Union paralysis: no leader may activate or assault today (stand-in).")
  end
  return inner(g, leader)
end)

rules:wrap("wins_ties", function(inner, g)
  return rules.today(g).muddle and "union" or inner(g)
end)

rules:wrap("extended_march_modifiers", function(inner, g, unit, fatigue)
  local modifiers = inner(g, unit, fatigue)
  if modifiers and rules.today(g).heat then
    modifiers[#modifiers + 1] = { name = "Heat (stand-in)", value = HEAT.extended_march }
  end
  return modifiers
end)

rules:wrap("status", function(inner, g)
  return lists.extend(inner(g), { rules.today(g).event })
end)

---OR-51. A side's largest infantry unit on the map loses manpower. Its owner breaks a tie.
---@param g Game
---@param side Side
---@param points integer
function rules.camp_fever(g, side, points)
  local infantry = rules.of_arm(rules.troops(g, side), "infantry")
  local _, most = lists.best(infantry, function(unit)
    return unit.manpower
  end)
  local largest = lists.filter(infantry, function(unit)
    return unit.manpower == most
  end)
  if #largest > 0 then
    local unit = rules.pick(g, side, "fever", largest, {
      prompt = "Camp fever (stand-in): which of your largest units loses manpower?",
      rule = "OR-51",
    })
    rules.lose(g, unit, points)
  end
end

---10A. OR-51.
---@param g Game
function rules.strategic_segment(g)
  local line = roll_strategic_event(g)
  announce(g, line)
  g:set_track("command_points", g:track("command_points") + (line.points or 0))
  for _, side in ipairs(line.fever and g.sides or {}) do
    rules.camp_fever(g, side, line.fever)
  end
  rules:emit("strategic_event", g, line.title)
end
