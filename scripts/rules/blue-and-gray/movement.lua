-- 2. Movement.

---@class Unit
---@field moved boolean

rules:declare("params", {
  {
    name = "movement_points",
    title = "Movement points",
    type = "integer",
    default = 6,
    min = 1,
    help = "What each unit may spend in a movement phase (BG-5).",
  },
  {
    name = "stacking",
    title = "Stacking limit",
    type = "integer",
    default = 2,
    min = 1,
    help = "How many units may share a hex (BG-13).",
  },
})

rules:declare("fields", {
  { name = "moved", title = "Has moved", default = false, internal = true, counter = "dim" },
})

-- `moved(unit, move)` follows each move of a movement phase, but no retreat or advance.
rules:event("moved")

local ENEMY = refuse("BG-8", "No unit may enter a hex that an enemy holds.")
local FERRY = refuse("BG-12", "A unit may pass through a ferry hex, but may not stop in it.")

local LABELS = { ["end"] = "End movement" }

---BG-5. A unit has six points for each movement phase. What it does not spend is lost.
---@param g Game
---@param _unit Unit
---@return number
function rules.movement_points(g, _unit)
  return g.params.movement_points
end

---The class that `step_cost` prices a unit's steps by. All units pay alike.
---@param _g Game
---@param _unit Unit
---@return string
function rules.movement_class(_g, _unit)
  return "land"
end

---BG-8. Whether a hexside is a plain creek: one that has no bridge or ford.
---@param from Hex
---@param to Hex
---@return boolean
function rules.is_barrier(from, to)
  local barrier = false
  for _, name in ipairs(from:hexsides(to)) do
    local feature = rules.charts.hexsides[name]
    if feature.crossing then
      return false
    end
    barrier = barrier or feature.barrier == true
  end
  return barrier
end

---BG-8, BG-12. Whether units can stand and fight in a hex. In a river or a ferry they cannot.
---@param hex Hex
---@return boolean
function rules.is_land(hex)
  local terrain = hex.terrain
  return terrain ~= "ferry" and rules.charts.terrain[terrain].cost ~= false
end

---The price of one step.
---BG-8. Rivers and plain creeks are closed.
---BG-9, BG-10. A road or trail lowers the price, but only for a unit that comes along it.
---BG-11. A ford adds a point, on a road or trail too (house rule).
---BG-12. A road does not make a ferry cheaper (house rule).
---@param _class string
---@param from Hex
---@param to Hex
---@return number|Refusal
function rules.step_cost(_class, from, to)
  local ground = rules.charts.terrain[to.terrain]
  local cost = ground.cost
  if cost == false then
    return refuse("BG-8", "{} is a {} hex, which no unit may enter.", to, to.terrain)
  elseif rules.is_barrier(from, to) then
    return refuse("BG-8", "There is no bridge or ford between {} and {}.", from, to)
  end
  cost = cost or 1
  if to.terrain ~= "ferry" then
    for _, name in ipairs(from:routes(to)) do
      local route = rules.charts.routes[name]
      if route.cost and route.cost <= cost then
        ground, cost = route, route.cost
      end
    end
  end
  cost = itemize(ground.name, cost, ground)
  for _, name in ipairs(from:hexsides(to)) do
    local feature = rules.charts.hexsides[name]
    cost = cost + itemize(name, feature.cost or 0, feature)
  end
  return cost
end

---BG-13. Two units may share a hex, whatever their kind or strength.
---@param g Game
---@param _side Side
---@return integer
function rules.stacking_limit(g, _side)
  return g.params.stacking
end

---Refuses a unit that may not move at all. Wrap this to add a ban of your own.
---BG-6. A unit moves only once in a phase.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_mover(g, unit)
  if unit.moved then
    return refuse("BG-6", "{} has already moved in this phase.", unit)
  elseif unit.at then
    return rules.check_held(g, unit) or rules.check_pinned(g, unit)
  end
  return rules.check_held(g, unit) or rules.check_entry(g, unit)
end

---All that limits one unit's move.
---BG-7. It pays for each hex in full, and is not owed even one.
---BG-8. It never enters an enemy's hex.
---BG-12. It may not stop on a ferry (house rule).
---BG-13. It may pass through a full hex, but not stop there.
---BG-65. From one of its side's exit hexes, in no enemy zone, it may leave for good, for 1 point.
---@param g Game
---@param unit Unit
---@return MoveTerms
function rules.move_terms(g, unit)
  local side = unit.side
  local limit = rules.stacking_limit(g, side)
  ---@type MoveTerms
  local terms = {
    unit = unit,
    points = rules.movement_points(g, unit),
    class = rules.movement_class(g, unit),
    rule = "BG-7",
    closed = { { area = rules.enemy_hexes(g, side), refusal = ENEMY } },
    stop = { rules.zone_stop(g, unit) },
    no_end = {
      { area = g:terrain("ferry"), refusal = FERRY },
      {
        area = g:occupied({ side = side, except = unit }, limit),
        refusal = refuse("BG-13", "{} may not stop in a full hex: the limit is {}.", unit, limit),
      },
    },
    entries = unit.status ~= "on_map" and rules.entries(g, unit) or nil,
    exits = rules.exits(g, unit),
  }
  local barred = rules.check_zone_entry(g, unit)
  if barred then
    table.insert(terms.closed, { area = rules.enemy_zone(g, side), refusal = barred })
  end
  return terms
end

---Where a unit could move, if it may move at all.
---@param g Game
---@param unit Unit
---@return Reach
function rules.free_reach(g, unit)
  return g:reach(rules.move_terms(g, unit))
end

---Where a unit could move now, or why it cannot.
---@param g Game
---@param unit Unit
---@return Reach|Refusal
function rules.reach(g, unit)
  return rules.check_mover(g, unit) or rules.free_reach(g, unit)
end

---BG-6. Moves one unit along its path, hex by hex.
---@param g Game
---@param move Move
function rules.make_move(g, move)
  local unit, path = move.unit, move.path
  local from = unit.at
  local to = path[#path] or from
  unit.moved = true
  if not from then
    rules.join_column(g, path[1])
    if #path == 1 then
      g:log("{} enters at {}.", unit, to)
    else
      g:log("{} enters at {} and moves to {}.", unit, path[1], to)
    end
  elseif #path > 0 then
    g:log("{} moves from {} to {}.", unit, from, to)
  end
  if #path > 0 then
    g:move(unit, path)
  end
  if move.exit and unit.at == to then
    g:log("{} leaves the map from {}.", unit, to)
    g:exit(unit)
  end
  rules:emit("moved", g, unit, move)
end

---How many more units a side may move in this phase. These rules set no limit, but a scenario may.
---@param _g Game
---@param _side Side
---@return integer?
function rules.moves_left(_g, _side)
  return nil
end

---Asks for the next move, unless no unit has one.
---@param g Game
---@param side Side
---@return Move|"end"
local function choose_move(g, side)
  local left = rules.moves_left(g, side)
  if left and left <= 0 then
    return "end"
  end
  local due = rules.due(g, side)
  local on_map, entering = g:moves({ side = side, moved = false }), #due > 0 and g:moves(due)
  if not (on_map:any() or entering and entering:any()) then
    return "end"
  end
  return g:choose(side, "move", entering and { on_map, entering, "end" } or { on_map, "end" }, {
    prompt = entering and "Move a unit, or bring on a reinforcement." or "Move a unit.",
    labels = LABELS,
    moves_left = left,
    hint = rules.exit_hint(g),
  })
end

---One step of the movement phase. BG-5, BG-6. A side moves any of its units, one at a time.
---@param g Game
---@param side Side
---@return boolean again
function rules.movement(g, side)
  local answer = choose_move(g, side)
  if answer ~= "end" then
    rules.make_move(g, answer --[[@as Move]])
    return true
  end
  g:reset("moved")
  rules.clear_columns(g)
  return false
end
