-- Plain answers for a rule set to wrap, and the `held` field.

---@class Unit
---@field held boolean

rules:declare("fields", {
  {
    name = "held",
    title = "Held",
    default = false,
    counter = "badge",
    help = "It may not move, or enter the map, until an event or a script releases it.",
  },
})

---Refuses to move a held unit. A rule set's `reach` should ask this.
---@param g Game
---@param unit UnitRef
---@return Refusal?
function rules.check_held(g, unit)
  unit = g:unit(unit)
  if unit.held then
    return refuse("held", "{} is held in place until it is released.", unit)
  end
end

---What a unit counts for when it is lost or leaves the map.
---@param _g Game
---@param _unit UnitRef
---@return number
function rules.worth(_g, _unit)
  return 1
end

---The movement class that should be able to follow a kind of route: by default the first unit's.
---`check` warns wherever `step_cost` refuses it. With nil, the route is not checked.
---@param g Game
---@param _route string
---@return string?
function rules.route_class(g, _route)
  local unit = g:units({ status = { "on_map", "waiting" } })[1]
  return unit and rules.outlook(g, unit).class
end

---What is shown beside a turn's number: its date, if the scenario has a calendar.
---@param g Game
---@param turn integer
---@return string?
function rules.turn_title(g, turn)
  local date = g:date(turn)
  return date and date.text
end

---What the computer is told to do with a side's units. A wrap adds its own to the list.
---@param _g Game
---@param _side Side
---@return StandingOrder[]
function rules.standing_orders(_g, _side)
  return {}
end

---Lines for the player. A wrap adds its own to the list.
---@param _g Game
---@return string[]
function rules.status(_g)
  return {}
end

---What lies over the whole map, such as darkness or weather.
---@param _g Game
---@return Veil?
function rules.veil(_g)
  return nil
end

---What people call a side: its declared title, or else its name.
---@param side Side
---@return string
function rules.side_title(side)
  local declared = rules.charts.sides[side]
  return declared and (declared.title or (side:gsub("[-_]", " "):gsub("^%l", string.upper))) or side
end

---What a side cannot see. Wrap this to add to it.
---@param _g Game
---@param _side Side
---@return Secrets
function rules.secrets(_g, _side)
  return { units = {}, fields = {}, vars = {}, stores = {} }
end
