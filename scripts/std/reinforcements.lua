-- The reinforcement schedule: who is due, and a plain way for them to arrive.

rules:declare("notes", {
  {
    name = "blocked_entry",
    title = "If the entry is blocked",
    text = "A unit takes the first of its entry hexes that is open. If none is, it waits a turn.",
  },
})

local COMING = { "waiting", "in_transit" }

---Whether a unit is waiting or in transit, its turn has come and it is not held.
---@param g Game
---@param unit UnitRef
---@return boolean
function rules.is_due(g, unit)
  unit = g:unit(unit)
  local arrives = unit.arrives
  if arrives == nil or arrives.turn > g.turn or unit.held then
    return false
  end
  return unit.status == "waiting" or unit.status == "in_transit"
end

---A side's units that are due.
---@param g Game
---@param side Side
---@return Unit[]
function rules.due(g, side)
  local due = {}
  for _, unit in ipairs(g:units({ side = side, status = COMING })) do
    if rules.is_due(g, unit) then
      due[#due + 1] = unit
    end
  end
  return due
end

---What people call a box: its declared title, or else its name.
---@param box BoxName
---@return string
function rules.box_title(box)
  return rules.charts.boxes[box].title or (box:gsub("[-_]", " "):gsub("^%l", string.upper))
end

---Whether a unit may arrive in a hex: not while an enemy is there. A rule set wraps this to add
---its stacking limit and its closed terrain.
---@param g Game
---@param unit UnitRef
---@param hex HexRef
---@return boolean
function rules.may_arrive(g, unit, hex)
  unit = g:unit(unit)
  return not g:occupied({ enemy_of = unit.side }):has(hex)
end

---Puts a unit that is due in its box, or in the first of its entry hexes that is open. If none is,
---it waits for the next turn. A rule set whose units march on to the map wraps this to leave them.
---@param g Game
---@param unit UnitRef
function rules.arrive(g, unit)
  unit = g:unit(unit)
  local box = unit.arrives.box
  if box then
    g:log("{} arrives in {}.", unit, rules.box_title(box))
    g:put_in_box(unit, box)
    return
  end
  for _, hex in ipairs(unit.arrives.at) do
    if rules.may_arrive(g, unit, hex) then
      g:log("{} arrives at {}.", unit, hex)
      g:move(unit, hex, "arrive")
      return
    end
  end
  g:log("{} must wait: the way in at {} is blocked.", unit, unit.arrives.at)
end

rules:on("turn_start", function(g)
  for _, side in ipairs(g.sides) do
    for _, unit in ipairs(rules.due(g, side)) do
      rules.arrive(g, unit)
    end
  end
end)
