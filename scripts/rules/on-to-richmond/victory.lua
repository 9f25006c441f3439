-- 10M and 10N. Victory points, which are all the Union's (OR-80), and the end of the game.

local lists = require("std.lists")

---@class WeeklyItem
---@field name string
---@field title string
---@field points integer
---@field counties? PlaceName[] The Union must own them all.
---@field objective? string A site. With Union infantry there, the item scores `with_objective`.
---@field with_objective? integer
---@field holds? string For any other item, the rule that says whether it scores.

-- OR-80 (chart), OR-81 (house).
---@type WeeklyItem[]
local WEEKLY = rules:chart("weekly_points", {
  {
    name = "henrico",
    title = "Henrico",
    counties = { "Henrico County" },
    points = 50,
    objective = "richmond",
    with_objective = 100,
  },
  {
    name = "chesterfield",
    title = "Chesterfield",
    counties = { "Chesterfield County" },
    points = 25,
    objective = "drewrys_bluff",
    with_objective = 30,
  },
  {
    name = "dinwiddie",
    title = "Dinwiddie",
    counties = { "Dinwiddie County" },
    points = 15,
    objective = "petersburg",
    with_objective = 20,
  },
  { name = "richmond", title = "Richmond hex", points = 15, holds = "is_richmond_entered" },
  { name = "hanover", title = "Hanover", counties = { "Hanover County" }, points = 5 },
  {
    name = "prince_george",
    title = "Prince George",
    counties = { "Prince George County" },
    points = 2,
  },
  {
    name = "york",
    title = "York and Gloucester",
    counties = { "York County", "Gloucester County" },
    points = 2,
  },
  { name = "norfolk", title = "Norfolk", points = 1, holds = "is_norfolk_taken" },
  { name = "james", title = "The James cleared", points = 7, holds = "is_james_cleared" },
})

-- OR-82 (chart). `order` is the item's place on the sheet.
local ONE_TIME = rules:chart("one_time_points", {
  virginia = { order = 1, title = "Virginia destroyed", points = 15 },
  dismantled = { order = 2, title = "Depot dismantled", points = -6 },
  siege = { order = 3, title = "Siege artillery eliminated", points = -8 },
  monitor = { order = 4, title = "Monitor destroyed", points = -15 },
  depot = { order = 5, title = "Depot destroyed", points = -15 },
})

-- OR-88 (a stand-in). From each turn, the game ends on a die of this or less.
local ENDING = rules:chart("end_game", { [91] = 1, [98] = 2, [105] = 3, [112] = 6 })

-- OR-89 (a stand-in). Each holds from an Overall VP of `from`.
local LEVELS = rules:chart("victory_levels", {
  { from = 300, winner = "union", level = "Decisive" },
  { from = 200, winner = "union", level = "Substantive" },
  { from = 120, winner = "union", level = "Marginal" },
  { from = 60, winner = "confederate", level = "Marginal" },
  { from = 0, winner = "confederate", level = "Substantive" },
  { winner = "confederate", level = "Decisive" },
})

-- `scored(name, points)` follows each item that scores, and `week_scored` each VP Segment.
rules:event("scored")
rules:event("week_scored")

---@param g Game
---@return boolean
function rules.is_richmond_entered(g)
  return lists.first(rules.sites(g, { "richmond", "richmond_west", "rocketts" }), function(hex)
    return rules.has_infantry(hex, "union")
  end) ~= nil
end

---@param g Game
---@return boolean
function rules.is_norfolk_taken(g)
  return rules.box_owner(g, "norfolk") == "union"
end

---Whether the Virginia has been destroyed, and no battery works on the James.
---@param g Game
---@return boolean
function rules.is_james_cleared(g)
  local batteries = rules.sites(g, { "mulberry_point", "hardens_bluff", "drewrys_bluff" })
  return #g:units({ kind = "ironclad", status = "eliminated" }) > 0
    and not lists.first(batteries, function(hex)
      return rules.has_battery(g, hex)
    end)
end

---OR-80, OR-81. What an item would score now. An objective without its county scores nothing.
---@param g Game
---@param item WeeklyItem
---@return integer
function rules.weekly_points(g, item)
  if item.holds then
    return rules[item.holds](g) and item.points or 0
  elseif not lists.has_all(g:owned("union"), item.counties or {}) then
    return 0
  end
  local has_objective = item.objective
    and rules.has_infantry(rules.site(g, item.objective), "union")
  return has_objective and item.with_objective or item.points
end

---@param g Game
---@param name string
---@param title string
---@param points integer
local function score(g, name, title, points)
  g:add_score("union", points, title)
  g:log("{}: {} VP.", title, string.format("%+g", points))
  rules:emit("scored", g, name, points)
end

---OR-82. Scores one of the one-time items.
---@param g Game
---@param name string
function rules.score_once(g, name)
  score(g, name, ONE_TIME[name].title, ONE_TIME[name].points)
end

rules:on("eliminated", function(g, unit)
  local is_union = unit.side == "union"
  if unit.kind == "ironclad" and not is_union then
    rules.score_once(g, "virginia")
  elseif is_union and (unit.monitor or unit.kind == "siege-artillery") then
    rules.score_once(g, unit.monitor and "monitor" or "siege")
  end
end)

for event, name in pairs({ depot_destroyed = "depot", depot_dismantled = "dismantled" }) do
  rules:on(event, function(g, depot)
    if depot.side == "union" then
      rules.score_once(g, name)
    end
  end)
end

--- OR-83 (a stand-in). Losses from every cause count, for the Union or against it.
rules:wrap("score_loss", function(_inner, g, unit, points)
  local sign = unit.side == "union" and -1 or 1
  local part = rules.side_title(unit.side) .. " losses"
  g:add_score("union", sign * points * g.params.loss_points, part)
end)

---OR-83. Overall VP is the score. Any points that a scenario gives the Confederates come off it.
---@param g Game
---@return number
function rules.overall_points(g)
  return g:score("union") - g:score("confederate")
end

---OR-83. Total VP leaves out the manpower losses.
---@param g Game
---@return number
function rules.total_points(g)
  local balance = rules.losses(g, "confederate") - rules.losses(g, "union")
  return rules.overall_points(g) - balance * g.params.loss_points
end

---10M. OR-80.
---@param g Game
function rules.victory_points_segment(g)
  for _, item in ipairs(WEEKLY) do
    local points = rules.weekly_points(g, item)
    if points ~= 0 then
      score(g, item.name, item.title, points)
    end
  end
  g:log(
    "Total VP: {}. With the losses (stand-in), Overall VP: {}.",
    rules.total_points(g),
    rules.overall_points(g)
  )
  rules:emit("week_scored", g)
end

---10N. OR-88 (a stand-in).
---@param g Game
function rules.end_game_segment(g)
  local needs = 0
  for turn, most in pairs(ENDING) do
    needs = g.turn >= turn and math.max(needs, most) or needs
  end
  if rules.has_infantry(rules.site(g, "richmond"), "union") then
    g:log("The Union holds Richmond, and the campaign is over.")
    g:finish()
  elseif needs >= 6 or rules.rolls_at_most(g, "1d6", needs, "end of the game, a stand-in") then
    g:log("The campaign is over.")
    g:finish()
  else
    g:log("The campaign goes on.")
  end
end

--- OR-89 (a stand-in).
rules:wrap("verdict", function(_inner, g)
  local points = rules.overall_points(g)
  local band = lists.first(LEVELS, function(band)
    return points >= (band.from or points) and band
  end) or LEVELS[#LEVELS]
  local least = lists.best(LEVELS, function(level)
    return level.winner == "union" and -level.from or nil
  end) or LEVELS[1]
  local reason = "Overall VP is %g. The Union needs %d to win (stand-in)."
  return { winner = band.winner, level = band.level, reason = reason:format(points, least.from) }
end)

--- The map marks the objectives of the three great counties.
rules:wrap("objectives", function(inner, g)
  local objectives = inner(g)
  for _, item in ipairs(WEEKLY) do
    local hex = item.objective and rules.site(g, item.objective)
    if hex then
      local side = rules.has_infantry(hex, "union") and "union" or "confederate"
      objectives[#objectives + 1] = { hex = hex, points = item.with_objective, held_by = side }
    end
  end
  return objectives
end)
