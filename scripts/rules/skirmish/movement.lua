-- 2. Movement and facing.

local FULL = refuse("SK-7", "A hex holds one unit, and no other may pass through it.")
local STOP = refuse("SK-8", "A unit must stop in one of the three hexes in front of an enemy.")

---SK-4. A step costs its terrain and its hexside, and 1 for each level climbed.
---SK-5. Along a lane it costs 1 in all.
---@param _class string
---@param from Hex
---@param to Hex
---@return number
function rules.step_cost(_class, from, to)
  if from:has("lane", to) then
    return itemize("lane", 1)
  end
  local terrain = rules.charts.terrain[to.terrain]
  local cost = itemize(terrain.name, terrain.cost, terrain)
    + itemize("climbing", math.max(0, to.height - from.height))
  for _, name in ipairs(from:hexsides(to)) do
    local feature = rules.charts.hexsides[name]
    if not feature.one_way or to:is_above(name, from) then
      cost = cost + itemize(name, feature.cost, feature)
    end
  end
  return cost
end

---SK-8. Nothing on the map shortens a zone.
---@param _class string
---@param _from Hex
---@param _to Hex
---@return boolean
function rules.zone_reaches(_class, _from, _to)
  return true
end

---SK-8. The hexes in front of a side's enemies.
---@param g Game
---@param side Side
---@return Area
function rules.enemy_zone(g, side)
  return g:zone({ enemy_of = side }, "front", { field = "facing", arc = rules.charts.arcs.front })
end

---SK-4. A unit moves once in a turn, and may always move one hex.
---SK-6. It steps into the hex that it faces. In each hex it turns one hexside free, and pays 1 for
---each further one.
---@param g Game
---@param unit Unit
---@return Reach|Refusal
function rules.reach(g, unit)
  if unit.moved then
    return refuse("SK-4", "{} has already moved in this turn.", unit)
  end
  return rules.check_active(g, unit)
    or rules.check_held(g, unit)
    or g:reach({
      unit = unit,
      points = unit.speed,
      minimum_move = unit.speed > 0,
      class = "foot",
      rule = "SK-4",
      turning = { field = "facing", cost = 1, free = 1 },
      closed = { { area = g:occupied({ except = unit }), refusal = FULL } },
      stop = { { area = rules.enemy_zone(g, unit.side), refusal = STOP } },
      exits = rules.exits(g, unit),
    })
end

---Walks a unit along its path, and says whether it got to the end.
---SK-11. The order was given without sight of hidden enemies. The unit stops in front of one, and
---short of its hex, and that enemy is spotted.
---@param g Game
---@param move Move
---@return boolean
local function walk(g, move)
  local unit, path = move.unit, move.path
  for index, hex in ipairs(path) do
    unit.facing, unit.spotted = unit.at:direction_to(hex) or unit.facing, false
    if hex.units[1] then
      hex.units[1].spotted = true
      g:log("{} runs into {} in {}.", unit, hex.units[1], hex)
      return false
    end
    g:move(unit, hex)
    if unit.at ~= hex then
      return false
    elseif (index < #path or move.exit) and rules.enemy_zone(g, unit.side):has(hex) then
      g:log("{} stumbles on the enemy, and halts in {}.", unit, hex)
      return false
    end
  end
  return true
end

---One step of a formation's movement.
---@param g Game
---@return boolean again
function rules.movement(g)
  local units = rules.active_units(g, { moved = false })
  local moves = g:moves(units)
  local move = moves:any()
    and g:choose(units[1].side, "move", { moves, "end" }, {
      prompt = "Move or turn a unit of " .. g.vars.active.name .. ".",
      labels = { ["end"] = "End movement" },
      hint = function(it)
        return it ~= "end" and it.exit and rules.exit_points(g, it.unit, it.to or it.unit.at) or 0
      end,
    })
  if not move or move == "end" then
    return false
  end
  local unit = move.unit
  unit.moved = true
  if not walk(g, move) then
    return true
  elseif move.exit then
    g:log("{} leaves the map.", unit)
    g:exit(unit)
  else
    unit.facing = move.facing
    g:log(move.to and "{} moves to {}." or "{} turns in {}.", unit, unit.at)
  end
  return true
end

-- SK-7 also binds reinforcements, and units that set up in a zone.
rules:wrap("may_arrive", function(inner, g, unit, hex)
  return inner(g, unit, hex) and #g:hex(hex).units == 0
end)

---SK-7. Warns of units that start in one hex.
---@param g Game
---@return SetUpFault[]
function rules.check_setup(g)
  local faults = {}
  for _, unit in ipairs(g:units()) do
    if unit.at.units[1] ~= unit then
      local refusal = refuse("SK-7", "{} starts in the same hex as {}.", unit, unit.at.units[1])
      table.insert(faults, { unit = unit, refusal = refusal })
    end
  end
  return faults
end
