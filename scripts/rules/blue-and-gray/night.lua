-- 8. Night and Attack Effectiveness.

local lists = require("std.lists")

---@class Unit
---@field ineffective boolean

rules:declare("params", {
  {
    name = "night_turns",
    title = "Night turns",
    type = "integers",
    default = {},
    min = 1,
    help = "Turns with no combat, on which no unit may enter an enemy zone of control (BG-57).",
  },
  {
    name = "attack_effectiveness",
    title = "Attack Effectiveness",
    default = false,
    help = "An attacker that is thrown back cannot attack again until a night has passed (BG-58).",
  },
})

rules:declare("fields", {
  {
    name = "ineffective",
    title = "Ineffective",
    default = false,
    counter = "stripe",
    help = "It may not attack or enter an enemy zone of control until a night has passed (BG-59).",
  },
})

local NIGHT = refuse("BG-57", "No unit may enter an enemy zone of control at night.")

---BG-57. Whether a turn is a night turn.
---@param g Game
---@param turn integer
---@return boolean
function rules.is_night(g, turn)
  return lists.has(g.params.night_turns, turn)
end

---BG-57. Combat phases are played only by day.
---@param g Game
---@return boolean
function rules.is_day(g)
  return not rules.is_night(g, g.turn)
end

---BG-57, BG-59. Enemy zones are closed to everyone at night, and always to an ineffective unit.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_zone_entry(g, unit)
  if not rules.is_day(g) then
    return NIGHT
  elseif unit.ineffective then
    return refuse("BG-59", "{} is ineffective, so it may not enter an enemy zone of control.", unit)
  end
end

---BG-58. With the option on, an attacker in contact that suffers Ar becomes ineffective.
---@param g Game
---@param unit UnitRef
function rules.lose_effectiveness(g, unit)
  unit = g:unit(unit)
  if g.params.attack_effectiveness then
    unit.ineffective = true
    g:log("{} is now ineffective.", unit)
  end
end

---BG-59. An ineffective unit may not attack, nor bombard (house rule). It defends as usual.
---@param _g Game
---@param unit Unit
---@return Refusal?
function rules.check_effective(_g, unit)
  if unit.ineffective then
    return refuse("BG-59", "{} is ineffective, so it may not attack.", unit)
  end
end

---BG-60. As its own combat phase ends, an ineffective unit still in an enemy zone must retreat.
---Nobody advances after it (house rule).
---@param g Game
---@param side Side
function rules.withdraw_ineffective(g, side)
  local exposed = g:units({ side = side, ineffective = true }, rules.enemy_zone(g, side))
  if #exposed > 0 then
    g:log("Ineffective units must break contact: {}.", exposed)
    rules.retreat(g, exposed)
  end
end

---BG-61. Every unit is effective again once a night turn is over.
---@param g Game
function rules.recover(g)
  local units = g:units({ ineffective = true, status = { "on_map", "waiting" } })
  for _, unit in ipairs(units) do
    unit.ineffective = false
  end
  if #units > 0 then
    g:log("Effective again after the night: {}.", units)
  end
end

rules:on("turn_end", function(g)
  if not rules.is_day(g) then
    rules.recover(g)
  end
end)

rules:wrap("turn_title", function(inner, g, turn)
  return rules.is_night(g, turn) and "Night" or inner(g, turn)
end)

rules:wrap("veil", function(inner, g)
  return not rules.is_day(g) and { color = "#1b2550", opacity = 0.3 } or inner(g)
end)

rules:wrap("status", function(inner, g)
  local lines = inner(g)
  if not rules.is_day(g) then
    lines[#lines + 1] = "Night: no combat, and no entering enemy zones of control"
  end
  return lines
end)
