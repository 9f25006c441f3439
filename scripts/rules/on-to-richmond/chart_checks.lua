-- Slips in a mod's charts that would give a wrong result, or fail late in a campaign.

local lists = require("std.lists")

local CHARTS = rules.charts

---Stops the game at its start, unless a row is sound.
---@param is_sound any
---@param chart string
---@param row string|integer
---@param cause string
local function insist(is_sound, chart, row, cause)
  if not is_sound then
    error(string.format('"%s" in rules.charts.%s %s', row, chart, cause))
  end
end

---@param value any
---@return boolean
local function is_positive(value)
  return math.type(value) == "integer" and value > 0
end

---@param g Game
local function check_points(g)
  for index, item in ipairs(CHARTS.weekly_points) do
    local name, has_counties =
      item.name or index, type(item.counties) == "table" and item.counties[1]
    insist(
      item.name and item.title and item.points,
      "weekly_points",
      name,
      "needs a name, a title and points."
    )
    insist(
      has_counties or type(rules[item.holds or ""]) == "function",
      "weekly_points",
      name,
      'would score every week. Give it counties = { "NAME" }, or the name of a rule as holds.'
    )
  end
  for index, band in ipairs(CHARTS.victory_levels) do
    local cause = "has the winner " .. tostring(band.winner) .. ". Write union or confederate."
    insist(not band.winner or lists.has(g.sides, band.winner), "victory_levels", index, cause)
    local before = CHARTS.victory_levels[index - 1]
    local is_in_order = not (before and band.from) or before.from and before.from > band.from
    insist(is_in_order, "victory_levels", index, "is never reached. List them from the highest.")
  end
end

local function check_journeys()
  local speed = CHARTS.shipping.hexes_a_turn
  insist(is_positive(speed), "shipping", "hexes_a_turn", "must be a whole number, from 1.")
  for index, way in ipairs(CHARTS.transfers) do
    for _, key in ipairs({ "from", "to" }) do
      local cause = 'has %s = "%s", which is no box or edge. Declare it, or mend the name.'
      local is_known = way[key] and (CHARTS.boxes[way[key]] or CHARTS.edges[way[key]])
      insist(is_known, "transfers", index, cause:format(key, way[key]))
    end
    insist(is_positive(way.turns), "transfers", index, "needs turns, a whole number from 1.")
  end
end

rules:on("game_start", function(g)
  check_points(g)
  check_journeys()
end)

--- A county that a row names is passed over on a map that lacks it, unless it is nearly a county.
rules:wrap("check_setup", function(inner, g)
  local faults, counties = inner(g), rules.counties(g)
  for _, item in ipairs(CHARTS.weekly_points) do
    for _, name in ipairs(lists.without(item.counties or {}, counties)) do
      local meant = lists.first(counties, function(county)
        return county:lower():find(name:lower(), 1, true) == 1 and county
      end)
      faults[#faults + 1] = meant
        and {
          refusal = refuse(
            "OR-80",
            '{} will never score: there is no county "{}".',
            item.title,
            name
          ),
          help = string.format('In rules.charts.weekly_points, write "%s".', meant),
        }
    end
  end
  return faults
end)
