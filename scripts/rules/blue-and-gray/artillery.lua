-- 7. Artillery.
--
-- BG-52: results fall on a battle's `attackers`, so its `guns` are never lost and never advance.
-- BG-54: a gun defends like any unit, and there is no defensive fire.

local lists = require("std.lists")

---@class Unit
---@field held_fire boolean

-- A mark that lasts for one combat phase.
rules:declare("fields", {
  { name = "held_fire", title = "Held its fire", default = false, internal = true },
})

---BG-47. How far a unit can bombard: three hexes for artillery, and 0 for the rest.
---@param _g Game
---@param unit Unit
---@return integer
function rules.range(_g, unit)
  return rules.charts.kinds[unit.kind].range or 0
end

---BG-47, BG-48. A gun outside enemy zones bombards. Inside one, it fights as infantry does.
---@param g Game
---@param unit Unit
---@return boolean
function rules.bombards(g, unit)
  local at = unit.at
  return at ~= nil and rules.range(g, unit) > 0 and not rules.enemy_zone(g, unit.side):has(at)
end

---Sorts an attack's units into those that bombard and those that fight in contact.
---@param g Game
---@param attack Attack
---@return Unit[] guns
---@return Unit[] in_contact
function rules.split_attackers(g, attack)
  local guns, in_contact = {}, {}
  for _, unit in ipairs(attack.units) do
    local list = rules.bombards(g, unit) and guns or in_contact
    list[#list + 1] = unit
  end
  return guns, in_contact
end

---BG-55. Forests and towns block sight. Units, rough ground and water do not.
---@param _g Game
---@param hex Hex
---@return boolean
function rules.blocks_sight(_g, hex)
  return rules.charts.terrain[hex.terrain].blocks_sight == true
end

---BG-55. Sight runs from centre to centre, and only the hexes between can block it.
---BG-56. Along a hexside it is blocked only if the hexes on both sides block.
---@param g Game
---@param from Hex
---@param to Hex
---@return Refusal?
function rules.check_sight(g, from, to)
  for _, crossing in ipairs(from:line_to(to)) do
    local hex, other = crossing.hex, crossing.other
    if rules.blocks_sight(g, hex) then
      if not crossing.along then
        return refuse("BG-55", "The {} in {} hides {} from {}.", hex.terrain, hex, to, from)
      elseif other and rules.blocks_sight(g, other) then
        return refuse("BG-56", "{} and {} together hide {} from {}.", hex, other, to, from)
      end
    end
  end
end

---BG-47. A gun can hit a hex within its range that it can see, whether or not it has moved.
---BG-51. It can hit a neighbouring hex only over a plain creek.
---@param g Game
---@param gun Unit
---@param hex Hex
---@return Refusal?
function rules.check_shot(g, gun, hex)
  local at = gun.at --[[@as Hex]]
  local distance, range = at:distance(hex), rules.range(g, gun)
  if distance > range then
    return refuse("BG-47", "{} is {} hexes from {}, whose range is {}.", hex, distance, gun, range)
  elseif distance == 1 and not rules.is_barrier(at, hex) then
    return refuse("BG-51", "{} can bombard the next hex only across a creek.", gun)
  end
  return rules.check_sight(g, at, hex)
end

---Refuses a gun that has lost its chance to bombard in this phase.
---BG-43. It was displaced before it fired.
---BG-49. Another gun in its hex fired without it.
---@param _g Game
---@param gun Unit
---@return Refusal?
function rules.check_gun(_g, gun)
  if gun.displaced then
    return refuse("BG-43", "{} was displaced, so it cannot fire in this phase.", gun)
  elseif gun.held_fire then
    return refuse("BG-49", "{} held its fire while a gun in its hex fired.", gun)
  end
end

---BG-49. Guns in one hex cannot fire in separate battles, so those that stay out lose their turn.
---@param _g Game
---@param guns Unit[] Those that have just fired.
function rules.hold_fire(_g, guns)
  for _, gun in ipairs(guns) do
    for _, other in ipairs(gun.at.units) do
      other.held_fire = not other.has_attacked
    end
  end
end

---BG-50. Refuses a gun that has a shot at none of these hexes, with the reason for the nearest.
---@param g Game
---@param gun Unit
---@param hexes Hex[]
---@return Refusal?
local function check_any_shot(g, gun, hexes)
  local nearest, reason = math.huge, nil
  for _, hex in ipairs(hexes) do
    local refusal, distance = rules.check_shot(g, gun, hex), gun.at:distance(hex)
    if not refusal then
      return nil
    elseif distance < nearest then
      nearest, reason = distance, refusal
    end
  end
  return reason
end

---BG-49. Guns on their own attack just one hex.
---BG-50. Guns that join units in contact each need a shot at only one of the hexes attacked.
---@param g Game
---@param guns Unit[] The attack's bombarding units.
---@param attack Attack
---@return Refusal?
function rules.check_support(g, guns, attack)
  local hexes = attack.hexes
  if #guns == #attack.units and #hexes > 1 then
    return refuse("BG-49", "Guns on their own bombard one hex at a time, not {}.", #hexes)
  end
  local refusal
  for _, gun in ipairs(guns) do
    refusal = refusal or rules.check_gun(g, gun) or check_any_shot(g, gun, hexes)
  end
  return refusal
end

---A side's units, of the kinds that have a range, which are free to bombard now.
---@param g Game
---@param side Side
---@return Unit[]
function rules.ready_guns(g, side)
  local kinds = {}
  for name, kind in pairs(rules.charts.kinds) do
    if (kind.range or 0) > 0 then
      kinds[#kinds + 1] = name
    end
  end
  return lists.filter(g:units({ side = side, kind = kinds, has_attacked = false }), function(gun)
    return rules.bombards(g, gun) and not (rules.check_attacker(g, gun) or rules.check_gun(g, gun))
  end)
end

---The hexes that a ready gun has a shot at, and which may still be attacked.
---@param g Game
---@param gun Unit
---@return Hex[]
function rules.gun_targets(g, gun)
  local side, targets = gun.side, {}
  local enemies = rules.unattacked_hexes(g, side)
  for _, hex in
    ipairs(enemies:near(gun.at --[[@as Hex]], rules.range(g, gun)))
  do
    if not (rules.check_target(g, side, hex) or rules.check_shot(g, gun, hex)) then
      targets[#targets + 1] = hex
    end
  end
  return targets
end

---Whether a side has any legal bombardment. BG-47. It never has to make one.
---@param g Game
---@param side Side
---@return boolean
function rules.can_bombard(g, side)
  for _, gun in ipairs(rules.ready_guns(g, side)) do
    for _, hex in ipairs(rules.gun_targets(g, gun)) do
      if not rules.check_attack(g, { units = { gun }, hexes = { hex } }) then
        return true
      end
    end
  end
  return false
end

---BG-53. After an Ar, each gun that bombarded may fall back a hex. It needs a safe hex with room,
---stays effective, and is not followed up (house rule).
---@param g Game
---@param side Side
---@param guns Unit[]
function rules.retire_guns(g, side, guns)
  local options = {}
  for _, gun in ipairs(guns) do
    for _, hex in ipairs(gun.at and rules.safe_hexes(g, gun, {}) or {}) do
      options[#options + 1] = { unit = gun, path = { hex } }
    end
  end
  if #options == 0 then
    return
  end
  options[#options + 1] = "stay"
  local move = g:choose(side, "retire", options, {
    prompt = "Guns that bombarded may fall back one hex.",
    labels = { stay = "Stand fast" },
    why_not = function(wish)
      local reason = "{} cannot fall back to {}. A gun that bombarded needs a safe hex with room, "
        .. "next to its own."
      return refuse("BG-53", reason, wish.unit, wish.path[#wish.path])
    end,
    hint = function(answer)
      return answer == "stay" and 1 or 0
    end,
  })
  if move ~= "stay" then
    g:log("{} falls back from {} to {}.", move.unit, move.unit.at, move.path[1])
    g:move(move.unit, move.path, "retreat")
    local others = lists.filter(guns, function(gun)
      return gun ~= move.unit
    end)
    rules.retire_guns(g, side, others)
  end
end
