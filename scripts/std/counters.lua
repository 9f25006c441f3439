-- Counters that have a facing, and counters that have two faces.

---Whether a hex lies in an arc of a unit that faces some way. One that lies exactly on the arc's
---edge does.
---@param from Hex
---@param facing Direction
---@param arc integer[] Each is a turn clockwise from straight ahead: `{ -1, 0, 1 }` is the front.
---@param to HexRef
---@return boolean
function rules.in_arc(from, facing, arc, to)
  local one, other = from:direction_to(to)
  for _, turn in ipairs(arc) do
    local direction = (facing + turn - 1) % 6 + 1
    if direction == one or direction == other then
      return true
    end
  end
  return false
end

---What a unit's counter shows for a field: the field's `back`, while the counter is turned over.
---@param g Game
---@param unit UnitRef
---@param name string
---@return any
function rules.face_value(g, unit, name)
  unit = g:unit(unit)
  local field = rules.charts.fields[name]
  for _, other in pairs(field and field.back and rules.charts.fields or {}) do
    if other.counter == "back" and unit[other.name] then
      return unit[field.back]
    end
  end
  return unit[name]
end
