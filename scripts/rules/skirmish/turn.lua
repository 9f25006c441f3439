-- 1. The turn. Nobody knows whose formation will act next.

local lists = require("std.lists")

---A formation, as the cup holds it.
---@class Chit
---@field side Side
---@field name string

---SK-1. The units of a side that have no formation act as one.
---@param unit Unit
---@return string
local function formation_of(unit)
  return unit.formation or rules.side_title(unit.side)
end

---SK-1. As a turn begins, the cup gets a chit for each formation on the map.
---@param g Game
function rules.fill_the_cup(g)
  local chits, listed = {}, {}
  for _, unit in ipairs(g:units()) do
    local key = unit.side .. " " .. formation_of(unit)
    if not listed[key] then
      listed[key] = true
      table.insert(chits, { side = unit.side, name = formation_of(unit) })
    end
  end
  rules.fill_cup(g, "formations", chits)
end

---SK-2. A chit is drawn, and not put back. Its formation moves, and then fires.
---@param g Game
function rules.draw_formation(g)
  local chit = rules.draw_chit(g, "formations") --[[@as Chit?]]
  g.vars.active = chit and { side = chit.side, name = chit.name }
  if chit then
    g:log("The chit of {} is drawn.", chit.name)
  end
end

---The units of the formation that is acting, of those that a filter picks.
---@param g Game
---@param filter UnitFilter
---@return Unit[]
function rules.active_units(g, filter)
  local chit = g.vars.active --[[@as Chit?]]
  return lists.filter(g:units(filter), function(unit)
    return chit ~= nil and unit.side == chit.side and formation_of(unit) == chit.name
  end)
end

---SK-2. Refuses a unit whose chit is not the last one drawn.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_active(g, unit)
  if not lists.has(rules.active_units(g, {}), unit) then
    return refuse(
      "SK-2",
      "{} does not act until the chit of {} is drawn.",
      unit,
      formation_of(unit)
    )
  end
end

---SK-3. The turn is over when the cup is empty.
---@param g Game
---@return boolean
function rules.is_cup_empty(g)
  return #rules.chits_in(g, "formations") == 0
end

rules:sequence({
  { name = "muster", step = "fill_the_cup" },
  {
    name = "activation",
    repeat_until = "is_cup_empty",
    phases = {
      { name = "draw", step = "draw_formation" },
      { name = "move", step = "movement" },
      { name = "fire", step = "firing" },
    },
  },
})

rules:on("turn_end", function(g)
  g.vars.active = nil
  g:reset("moved", "fired")
end)

rules:wrap("status", function(inner, g)
  local lines, left = inner(g), {}
  for index, chit in ipairs(rules.chits_in(g, "formations")) do
    left[index] = chit.name
  end
  if g.vars.active then
    table.insert(lines, "Acting: " .. g.vars.active.name)
    table.insert(lines, "In the cup: " .. (#left > 0 and table.concat(left, ", ") or "nothing"))
  end
  return lines
end)
