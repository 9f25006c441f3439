-- 3. Sight and hiding.

local lists = require("std.lists")

-- How far above the ground an eye is, in levels.
local EYE = 0.5

---SK-9. Whether a hex stands in the way of a line of sight. The line runs from eye to eye, so it is
---the same from either end.
---@param from Hex
---@param to Hex
---@param hex Hex
---@return boolean
local function blocks(from, to, hex)
  local near, far = from:distance(hex), hex:distance(to)
  local line = EYE + (from.height * far + to.height * near) / (near + far)
  return hex.smoke or hex.height + rules.charts.terrain[hex.terrain].rises > line
end

---SK-9. Refuses a line of sight. Along a hexside, both hexes must block it.
---@param _g Game
---@param from Hex
---@param to Hex
---@return Refusal?
function rules.check_sight(_g, from, to)
  for _, crossing in ipairs(from:line_to(to)) do
    local hex, other = crossing.hex, crossing.other
    if blocks(from, to, hex) and (not crossing.along or other and blocks(from, to, other)) then
      return refuse("SK-9", "{} hides {} from {}.", hex, to, from)
    end
  end
end
rules:remember("check_sight", "map")

---SK-10. A side sees an enemy that one of its units has sight of. One in terrain that hides must
---also be next to that unit, or have given itself away since it last moved.
---@param g Game
---@param side Side
---@param enemy Unit
---@return boolean
function rules.is_seen(g, side, enemy)
  local at = enemy.at --[[@as Hex]]
  local is_hiding = rules.charts.terrain[at.terrain].hides and not enemy.spotted
  return lists.first(g:units({ side = side }), function(unit)
    return unit.at:distance(at) == 1 or not is_hiding and not rules.check_sight(g, unit.at, at)
  end) ~= nil
end

rules:wrap("secrets", function(inner, g, side)
  local secrets = inner(g, side)
  for _, enemy in ipairs(g:units({ enemy_of = side })) do
    if not rules.is_seen(g, side, enemy) then
      table.insert(secrets.units, enemy)
    end
  end
  return secrets
end)

rules:declare("overlays", {
  {
    name = "sight",
    title = "Line of sight",
    help = "What can be seen from the hex pointed at, and where a unit there can fire (SK-9).",
    show = "sight_overlay",
    pointed = true,
  },
})

-- Sight has no limit. The overlay looks this far.
local SHOWN = 10

---The hexes round one, by whether they can be seen from it.
---@param g Game
---@param from Hex
---@param unit? Unit The unit pointed at.
---@return Layer[]
function rules.sight_overlay(g, from, unit)
  local covered, hidden = {}, {}
  for _, hex in ipairs(from:within(SHOWN, 1)) do
    if rules.check_sight(g, from, hex) then
      table.insert(hidden, hex)
    elseif unit and not rules.check_aim(g, unit, hex) then
      table.insert(covered, hex)
    end
  end
  return {
    { title = "Out of sight", tone = "neutral", hexes = hidden },
    unit and { title = "Field of fire", tone = "bad", hexes = covered },
  }
end
