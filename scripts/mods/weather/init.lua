-- Weather, for blue-and-gray: fog and rain shorten the guns' range, and mud slows a march.
-- These are house rules. They show state in `g.vars`, a chart, and movement classes.

rules:about({ name = "weather", version = "1.0.0", requires = { "blue-and-gray" } })

---@class Weather
---@field next string[] The next turn's weather, on a roll of 1 to 6.
---@field range integer|false The farthest that a gun can bombard, from 1 up, if there is a limit.
---@field mud number Added to each step that does not follow a road.
---@field veil? Veil

-- Change it with, say, `rules:patch("weather", { mud = { mud = 2 } })`.
rules:chart("weather", {
  fair = { next = { "fair", "fair", "fair", "fair", "fog", "rain" }, range = false, mud = 0 },
  fog = {
    next = { "fair", "fair", "fair", "fog", "fog", "fog" },
    range = 1,
    mud = 0,
    veil = { color = "#f2f4f5", opacity = 0.45 },
  },
  rain = {
    next = { "fair", "rain", "rain", "rain", "mud", "mud" },
    range = 2,
    mud = 0,
    veil = { color = "#5d7489", opacity = 0.2, pattern = "streaks" },
  },
  mud = {
    next = { "fair", "fair", "mud", "mud", "mud", "rain" },
    range = false,
    mud = 1,
    veil = { color = "#6b4a26", opacity = 0.2 },
  },
})

rules:declare("params", {
  {
    name = "first_weather",
    title = "First weather",
    default = "fair",
    choices = { "fair", "fog", "rain", "mud" },
    help = "The weather on turn 1 (WX-1).",
  },
})

---The weather now. It is kept in `g.vars`, so saves and undo need nothing more.
---@param g Game
---@return Weather row
---@return string name
function rules.weather(g)
  local name = g.vars.weather or g.params.first_weather
  return rules.charts.weather[name], name
end

-- WX-1. Each turn after the first, a die is read on the row of the last turn's weather.
rules:on("turn_start", function(g)
  local last, name = rules.weather(g)
  g.vars.weather = g.turn > 1 and last.next[g:roll("1d6", "weather")] or name
  g:log("Weather: {}.", g.vars.weather)
end)

-- WX-2. Mud adds to each step off a road. Prices are cached by class, so `step_cost` may not look
-- at `g.vars`. The weather reaches it in the class's name, such as "land in mud".
rules:wrap("movement_class", function(inner, g, unit)
  local weather, name = rules.weather(g)
  return weather.mud > 0 and inner(g, unit) .. " in " .. name or inner(g, unit)
end)

rules:wrap("step_cost", function(inner, class, from, to)
  local before, name, after = class:match("^(.*) in (%S+)(.*)$")
  local weather = name and rules.charts.weather[name]
  local cost = inner(weather and before .. after or class, from, to)
  if weather and type(cost) == "number" and not from:has("road", to) then
    return cost + itemize(name, weather.mud, weather)
  end
  return cost
end)

-- WX-3. Fog and rain limit a gun's range.
rules:wrap("range", function(inner, g, unit)
  local range, limit = inner(g, unit), rules.weather(g).range
  return limit and math.min(range, limit) or range
end)

rules:wrap("status", function(inner, g)
  local lines, weather, name = inner(g), rules.weather(g)
  local range = weather.range and ", guns have a range of " .. weather.range or ""
  local mud = weather.mud > 0 and ", +" .. weather.mud .. " MP a hex off roads" or ""
  table.insert(lines, "Weather: " .. name .. range .. mud)
  return lines
end)

-- There is room for one veil, and night comes first.
rules:wrap("veil", function(inner, g)
  return inner(g) or rules.weather(g).veil
end)
