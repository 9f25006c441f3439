-- The two record sheets, which the game fills as it goes (OR-84 to OR-87).

local lists = require("std.lists")

local CYCLE, WEEKLY = rules.charts.strategic_cycle, rules.charts.weekly_points
local ONE_TIME = rules.charts.one_time_points

rules:declare("sheets", {
  {
    name = "summary",
    title = "Game Summary",
    help = "Each week's events, reinforcements, losses and points (OR-85). The events, the "
      .. "reinforcement rolls, the command points and Overall VP come from stand-ins.",
    columns = "summary_columns",
    rows = "summary_rows",
  },
  {
    name = "victory-points",
    title = "Victory Points Summary",
    help = "What scored, on which turn (OR-86).",
    columns = "points_columns",
    rows = "points_rows",
    notes = true,
  },
})

---The week that a turn is in.
---@param turn integer
---@return integer
local function week_of(turn)
  return math.ceil(turn / CYCLE.every)
end

---OR-84. A column for each week, under the date of its first day.
---@param g Game
---@return table[]
function rules.summary_columns(g)
  local columns = {}
  for week = 1, week_of(g.turns) do
    local date = g:date((week - 1) * CYCLE.every + 1)
    local title, group = date and date.day or week, date and date.month_name or "Week"
    columns[week] = { name = week, title = tostring(title), group = group }
  end
  return columns
end

---OR-85.
---@param g Game
---@return table[]
function rules.summary_rows(g)
  local rows = {}
  for day = 1, CYCLE.every do
    local date = g:date(day)
    rows[day] = {
      name = "day " .. day,
      title = date and date.weekday or "Day " .. day,
      group = "Random event",
    }
  end
  rows[#rows + 1] = { name = "strategic event", title = "Strategic event" }
  for _, pool in ipairs(rules.charts.pools) do
    rows[#rows + 1] = { name = pool.name, title = pool.title, group = "Reinforcements" }
  end
  return lists.extend(rows, {
    { name = "command points", title = "Command points", group = "Union command" },
    { name = "posture", title = "Posture", group = "Union command" },
    { name = "union week", title = "Union losses", group = "This week" },
    { name = "confederate week", title = "Confederate losses", group = "This week" },
    { name = "points week", title = "Week VP, without losses", group = "This week" },
    { name = "union total", title = "Union losses", group = "In all" },
    { name = "confederate total", title = "Confederate losses", group = "In all" },
    { name = "points total", title = "Total VP, without losses", group = "In all" },
    { name = "overall", title = "Overall VP", group = "In all" },
  })
end

---OR-86. A column for each VP Segment.
---@param g Game
---@return table[]
function rules.points_columns(g)
  local columns = {}
  for turn = CYCLE.every, g.turns, CYCLE.every do
    columns[#columns + 1] = { name = turn, title = tostring(turn), group = "VP Segment of turn" }
  end
  return lists.extend(
    columns,
    { { name = "turn", title = "Turn" }, { name = "total", title = "Total" } }
  )
end

---OR-86.
---@param _g Game
---@return table[]
function rules.points_rows(_g)
  local rows, once = {}, {}
  for index, item in ipairs(WEEKLY) do
    local points = item.points .. (item.with_objective and "/" .. item.with_objective or "")
    rows[index] =
      { name = item.name, title = item.title .. " (" .. points .. ")", group = "Weekly" }
  end
  for name, item in pairs(ONE_TIME) do
    once[#once + 1] =
      { name = name, title = item.title .. " (" .. item.points .. ")", group = "One-time" }
  end
  table.sort(once, function(a, b)
    return (ONE_TIME[a.name].order or math.huge) < (ONE_TIME[b.name].order or math.huge)
  end)
  return lists.extend(rows, once)
end

---Writes in this week's column of the Game Summary.
---@param g Game
---@param row string
---@param value string|number
local function note(g, row, value)
  g:set_cell("summary", row, week_of(g.turn), value)
end

rules:on("random_event", function(g, title)
  note(g, "day " .. (g.turn - 1) % CYCLE.every + 1, title)
end)

rules:on("strategic_event", function(g, title)
  note(g, "strategic event", title)
end)

rules:on("reinforcement", function(g, pool, unit, roll)
  note(g, pool, unit and unit.name or roll and "None" or "No roll")
end)

rules:on("scored", function(g, name, points)
  local sheet = "victory-points"
  if ONE_TIME[name] then
    local before = g:cell(sheet, name, "turn")
    g:set_cell(sheet, name, "turn", before and before .. ", " .. g.turn or g.turn)
  else
    g:set_cell(sheet, name, g.turn, points)
  end
  g:set_cell(sheet, name, "total", (g:cell(sheet, name, "total") or 0) + points)
end)

--- The points that a scenario starts with belong to no week of it.
rules:on("game_start", function(g)
  g:store("on-to-richmond/last_week").points = rules.total_points(g)
end)

---OR-87 (house). The week's figures are what has been added since the last VP Segment.
---@param g Game
local function close_week(g)
  local before = g:store("on-to-richmond/last_week")
  before.turn = g.turn
  local totals = {
    union = rules.losses(g, "union"),
    confederate = rules.losses(g, "confederate"),
    points = rules.total_points(g),
  }
  for name, total in pairs(totals) do
    note(g, name .. " week", total - (before[name] or 0))
    note(g, name .. " total", total)
    before[name] = total
  end
  note(g, "overall", rules.overall_points(g))
  note(g, "command points", g:track("command_points"))
  note(g, "posture", rules.charts.tracks.posture.steps[g:track("posture") + 1])
end

rules:on("week_scored", close_week)

--- A game that ends in mid-week has that week's figures entered too, so that they match the result.
rules:on("game_end", function(g)
  if week_of(g:store("on-to-richmond/last_week").turn or 0) < week_of(g.turn) then
    close_week(g)
  end
end)
