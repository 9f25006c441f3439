-- 7. Rivers and rain.

local lists = require("std.lists")

---"flood" is a dry turn on which the rivers are still unfordable.
---@alias Weather "dry"|"rain"|"flood"

rules:declare("params", {
  {
    name = "rain_turns",
    title = "Turns of rain",
    type = "integers",
    default = {},
    min = 1,
    help = "The turns on which it is sure to rain (GC-46).",
  },
  {
    name = "rain_chance",
    title = "Chance of rain",
    default = 0,
    min = 0,
    max = 6,
    help = "In each Random Events phase, it rains on a roll of this or less. A house rule.",
  },
})

-- GC-47 (house). For how many turns after rain the rivers stay unfordable.
local FLOODS = rules:chart("floods", { turns_after_rain = 1 })

---Makes it rain on a turn: this one, unless another is given.
---@param g Game
---@param turn? integer
function rules.make_rain(g, turn)
  g:store("gcacw/rain")[turn or g.turn] = true
end

---Whether it rains on a turn: this one, unless another is given.
---@param g Game
---@param turn? integer
---@return boolean
function rules.is_raining(g, turn)
  turn = turn or g.turn
  return g:store("gcacw/rain")[turn] == true or lists.has(g.params.rain_turns, turn)
end

---GC-46, GC-47.
---@param g Game
---@return Weather
function rules.weather(g)
  local turn = g.turn
  for ago = 0, FLOODS.turns_after_rain do
    if rules.is_raining(g, turn - ago) then
      return ago == 0 and "rain" or "flood"
    end
  end
  return "dry"
end

---The Random Events phase. The standard rules have no table of events, so a game wraps this.
---@param g Game
function rules.random_events(g)
  local chance = g.params.rain_chance
  if chance > 0 and rules.rolls_at_most(g, "1d6", chance, "rain") then
    rules.make_rain(g)
  end
  if rules.is_raining(g) then
    g:log("It rains.")
  end
end

---GC-46. A hex's row of the terrain chart. In rain, provisional swamp is swamp.
---@param hex Hex
---@param weather Weather
---@return Ground
function rules.ground(hex, weather)
  local terrain = hex.terrain
  if weather == "rain" and terrain == "provisional-swamp" then
    terrain = "swamp"
  end
  return rules.charts.terrain[terrain]
end

---The river along a hexside, if it has one, and the crossings there that can be used.
---@param from Hex
---@param to Hex
---@param weather Weather
---@return table? river Its row among the hexsides.
---@return string[] crossings
function rules.river_between(from, to, weather)
  local river, crossings = nil, {}
  for _, name in ipairs(from:hexsides(to)) do
    local feature = rules.charts.hexsides[name]
    if feature.river then
      river = feature
    elseif feature.crossing and not (feature.floods and weather ~= "dry") then
      crossings[#crossings + 1] = name
    end
  end
  return river, crossings
end

---Refuses a hexside that no move, attack, retreat or zone of control may cross.
---GC-44. A river is crossed only at a bridge, dam, ferry or ford.
---GC-46. In rain a creek needs a road, pike or railway, or else a bridge, dam or ferry (house).
---GC-47 (house). Fords are closed in rain and on the turn after.
---@param from Hex
---@param to Hex
---@param weather Weather
---@return Refusal?
function rules.check_hexside(from, to, weather)
  local river, crossings = rules.river_between(from, to, weather)
  if #crossings > 0 then
    return nil
  elseif river and from:has("ford", to) then
    local rule = weather == "rain" and "GC-46" or "GC-47"
    return refuse(rule, "The ford between {} and {} is flooded.", from, to)
  elseif river then
    return refuse("GC-44", "The river has no crossing between {} and {}.", from, to)
  end
  local is_swollen = weather == "rain"
    and from:has("creek", to)
    and not lists.first(from:routes(to), function(name)
      return rules.charts.routes[name].bridged
    end)
  if is_swollen then
    return refuse("GC-46", "In rain, the creek between {} and {} cannot be crossed.", from, to)
  end
end

---GC-45 (house). What a step adds where a ferry is the only way over a river.
---@param from Hex
---@param to Hex
---@param weather Weather
---@return number
function rules.ferry_cost(from, to, weather)
  local river, crossings = rules.river_between(from, to, weather)
  return river and #crossings == 1 and crossings[1] == "ferry" and river.ferry_cost or 0
end

rules:wrap("status", function(inner, g)
  local lines = inner(g)
  local words = { rain = "Rain: fords and creeks are closed", flood = "The fords are flooded" }
  lines[#lines + 1] = words[rules.weather(g)]
  return lines
end)
