-- Set-up zones. Before the first turn each side, in order of play, puts its units that have
-- `deploys` on the map, one to a step.

rules:declare("notes", {
  {
    name = "full_zone",
    title = "If a zone is full",
    text = "The player sets the unit up in one of the nearest open hexes outside it.",
  },
})

---How many other units a player may turn to. The rest are offered as these are set up.
local MOST_OFFERED = 24

---A side's units that are still to be set up.
---@param g Game
---@param side Side
---@return Unit[]
function rules.undeployed(g, side)
  local units, left_out = {}, g:store("std/left_out")
  for _, unit in ipairs(g:units({ side = side, status = "waiting" })) do
    if unit.deploys and not unit.arrives and not left_out[unit.id] then
      units[#units + 1] = unit
    end
  end
  return units
end

---The hexes of a unit's set-up zone, open or not.
---@param g Game
---@param unit UnitRef
---@return Hex[]
function rules.deployment_zone(g, unit)
  unit = g:unit(unit)
  return g:place(unit.deploys)
end

---Whether a unit may be set up in a hex: wherever it could arrive.
---@param g Game
---@param unit UnitRef
---@param hex HexRef
---@return boolean
function rules.may_deploy(g, unit, hex)
  unit, hex = g:unit(unit), g:hex(hex)
  return rules.may_arrive(g, unit, hex)
end

---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@return Hex[]
local function open_among(g, unit, hexes)
  local open = {}
  for _, hex in ipairs(hexes) do
    if rules.may_deploy(g, unit, hex) then
      open[#open + 1] = hex
    end
  end
  return open
end

---Where a unit may be set up when its zone has no open hex: in the nearest ones that are open.
---With none, it stays off the map.
---@param g Game
---@param unit UnitRef
---@return Hex[]
function rules.overflow_hexes(g, unit)
  unit = g:unit(unit)
  local ring, seen = rules.deployment_zone(g, unit), {}
  for _, hex in ipairs(ring) do
    seen[hex] = true
  end
  local open = {}
  while #open == 0 and #ring > 0 do
    local wider = {}
    for _, hex in ipairs(ring) do
      for _, neighbor in ipairs(hex.neighbors) do
        if not seen[neighbor] then
          seen[neighbor], wider[#wider + 1] = true, neighbor
        end
      end
    end
    ring, open = wider, open_among(g, unit, wider)
  end
  return open
end

---What a side would stand near: the objectives or, with none, the enemy and its zones.
---@param g Game
---@param side Side
---@return Hex[]
local function goals(g, side)
  local hexes = {}
  for _, objective in ipairs(rules.objectives(g)) do
    hexes[#hexes + 1] = objective.hex
  end
  if #hexes == 0 then
    local zones = {}
    for _, enemy in ipairs(g:units({ enemy_of = side, status = { "on_map", "waiting" } })) do
      if enemy.at then
        hexes[#hexes + 1] = enemy.at
      elseif enemy.deploys and not zones[enemy.deploys] then
        local zone = rules.deployment_zone(g, enemy)
        zones[enemy.deploys], hexes[#hexes + 1] = true, zone[math.ceil(#zone / 2)]
      end
    end
  end
  return hexes
end

---A function that tells the computer how good a hex is for a unit to start in. It likes one near
---its goals, but spreads out, and keeps out of contact.
---@param g Game
---@param unit UnitRef
---@return fun(hex: Hex): number
function rules.deployment_hint(g, unit)
  unit = g:unit(unit)
  local wanted, enemies = goals(g, unit.side), g:occupied({ enemy_of = unit.side })
  return function(hex)
    local nearest
    for _, goal in ipairs(wanted) do
      nearest = math.min(nearest or math.maxinteger, hex:distance(goal))
    end
    local worth = -(nearest or 0) - 1.5 * #hex.units
    for _, neighbor in ipairs(hex.neighbors) do
      worth = worth - (enemies:has(neighbor) and 3 or 0)
    end
    return worth
  end
end

---Says why a unit cannot be set up in a hex. It decides nothing.
---@param g Game
---@param unit Unit
---@param hex Hex
---@return Refusal?
local function why_not_at(g, unit, hex)
  local zone, is_inside = rules.deployment_zone(g, unit), false
  for _, each in ipairs(zone) do
    is_inside = is_inside or each == hex
  end
  local name = unit.deploys or "its zone"
  if not is_inside and #open_among(g, unit, zone) > 0 then
    return refuse("set-up", "{} is not in {}, where {} sets up.", hex, name, unit)
  elseif not rules.may_deploy(g, unit, hex) then
    if #hex.units > 0 then
      return refuse("set-up", "{} cannot set up in {}, which holds {}.", unit, hex, hex.units)
    end
    return refuse("set-up", "{} cannot set up in {}, a {} hex.", unit, hex, hex.terrain)
  elseif not is_inside then
    return refuse("set-up", "{} is full, and {} is not among the nearest open hexes.", name, hex)
  end
end

---Asks where a unit is to start. The answer may instead be another unit, or "auto" for the rest.
---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@param units Unit[] All that are still to be set up.
---@param prompt string
---@return any
local function ask(g, unit, hexes, units, prompt)
  local options, worth = {}, rules.deployment_hint(g, unit)
  for _, hex in ipairs(hexes) do
    options[#options + 1] = { unit = unit, path = { hex } }
  end
  for index = 1, math.min(#units, MOST_OFFERED) do
    options[#options + 1] = units[index] ~= unit and units[index] or nil
  end
  options[#options + 1] = "auto"
  return g:choose(unit.side, "deploy", options, {
    prompt = prompt,
    labels = { auto = "Set up the rest for me" },
    why_not = function(move)
      if move.unit ~= unit then
        return refuse("set-up", "{} is being set up now, not {}.", unit, move.unit)
      end
      return #move.path == 1 and not move.exit and why_not_at(g, unit, move.path[1]) or nil
    end,
    hint = function(answer)
      return type(answer) == "table" and worth(answer.to) or -math.huge
    end,
  })
end

---@param g Game
---@param unit Unit
---@param hexes Hex[]
---@return Hex
local function best_of(g, unit, hexes)
  local worth, best, most = rules.deployment_hint(g, unit), hexes[1], -math.huge
  for _, hex in ipairs(hexes) do
    local this = worth(hex)
    if this > most then
      best, most = hex, this
    end
  end
  return best
end

---One step of a side's set-up: it puts one unit on the map, or turns to another.
---@param g Game
---@param side Side
---@return boolean again
function rules.deploy(g, side)
  local units, wish = rules.undeployed(g, side), g:store("std/deployment")
  local unit = wish.unit or units[1]
  wish.unit = nil
  if not unit then
    wish.auto = nil
    return false
  end
  local hexes = open_among(g, unit, rules.deployment_zone(g, unit))
  local is_full, zone = #hexes == 0, unit.deploys or "its zone"
  hexes = is_full and rules.overflow_hexes(g, unit) or hexes
  if #hexes == 0 then
    g:store("std/left_out")[unit.id] = true
    g:log("{} stays off the map: there is no room in {}.", unit, zone)
    return true
  end
  local hex
  if wish.auto then
    hex = best_of(g, unit, hexes)
  else
    local where = is_full and "Set up %s near %s, which is full" or "Set up %s in %s"
    local prompt = string.format(where .. " (%d left).", unit.name, zone, #units)
    local answer = ask(g, unit, hexes, units, prompt)
    if type(answer) ~= "table" then
      wish.auto, wish.unit = answer == "auto", answer == "auto" and unit or answer
      return true
    end
    hex = answer.to
  end
  g:log(
    is_full and "{} sets up at {}, since {} is full." or "{} sets up at {} in {}.",
    unit,
    hex,
    zone
  )
  g:move(unit, hex, "deploy")
  return true
end

rules:on("game_start", function(g)
  for _, side in ipairs(g.sides) do
    g:push("deploy", side)
  end
end)
