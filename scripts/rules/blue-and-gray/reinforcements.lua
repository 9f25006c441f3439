-- 9. Entering and leaving the map. The schedule itself is kept by `scripts/std`.

-- BG-62. Reinforcements are not placed. They march on in their side's movement phase, on their
-- turn or any later one, and may go on to move and fight like any unit. Those bound for a box,
-- where a script declares one, are put there.
rules:wrap("arrive", function(inner, g, unit)
  if g:unit(unit).arrives.box then
    inner(g, unit)
  end
end)

-- BG-64. An enemy in an entry hex shuts it, and so does a river (BG-8). An enemy zone only stops
-- the unit there, and friends matter only if it would end its move with them.
rules:wrap("may_arrive", function(inner, g, unit, hex)
  return rules.charts.terrain[g:hex(hex).terrain].cost ~= false and inner(g, unit, hex)
end)

rules:patch("notes", {
  blocked_entry = {
    text = "An enemy in an entry hex shuts it. The unit may march on by another of its entry "
      .. "hexes, or wait for a later turn (BG-64).",
  },
})

-- BG-8, BG-12, BG-13. A unit is set up only where it could end a move.
rules:wrap("may_deploy", function(inner, g, unit, hex)
  unit, hex = g:unit(unit), g:hex(hex)
  local has_room = #hex.units < rules.stacking_limit(g, unit.side)
  return has_room and rules.is_land(hex) and inner(g, unit, hex)
end)

---BG-63. Units enter in column: the first pays 1 point for the entry hex, the next 2, and so on.
---Each entry hex has its own count, which starts afresh every turn (house rule).
---@param g Game
---@param _unit Unit
---@param hex Hex
---@return number
function rules.entry_cost(g, _unit, hex)
  return (g:store("blue-and-gray/columns")[hex.label] or 0) + 1
end

---BG-63. Counts one more unit in by an entry hex.
---@param g Game
---@param hex Hex
function rules.join_column(g, hex)
  local columns = g:store("blue-and-gray/columns")
  columns[hex.label] = (columns[hex.label] or 0) + 1
end

---BG-63. Forgets the counts, as a movement phase ends.
---@param g Game
function rules.clear_columns(g)
  local columns = g:store("blue-and-gray/columns")
  for label in pairs(columns) do
    columns[label] = nil
  end
end

---BG-62, BG-64. The entry hexes that are open to a unit, with their prices.
---@param g Game
---@param unit Unit
---@return { hex: Hex, cost: number }[]
function rules.entries(g, unit)
  local entries = {}
  for _, hex in ipairs(unit.arrives.at) do
    if rules.may_arrive(g, unit, hex) then
      entries[#entries + 1] = { hex = hex, cost = rules.entry_cost(g, unit, hex) }
    end
  end
  return entries
end

---BG-62 to BG-65. Refuses a unit that is off the map and cannot come on now.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_entry(g, unit)
  local arrives = unit.arrives
  if unit.status == "eliminated" then
    return refuse("BG-2", "{} has been eliminated.", unit)
  elseif unit.status == "exited" then
    return refuse("BG-65", "{} has left the map, and cannot return.", unit)
  elseif arrives and arrives.turn > g.turn then
    return refuse("BG-62", "{} is not due until turn {}.", unit, arrives.turn)
  elseif not arrives and unit.deploys then
    return refuse("BG-62", "{} has not been set up in {}.", unit, unit.deploys)
  elseif not arrives or not rules.is_due(g, unit) then
    return refuse("BG-62", "{} has not been called up.", unit)
  end
  local entries, points = rules.entries(g, unit), rules.movement_points(g, unit)
  if #entries == 0 then
    return refuse("BG-64", "{} cannot enter: the way in at {} is blocked.", unit, arrives.at)
  end
  for _, entry in ipairs(entries) do
    if entry.cost <= points then
      return nil
    end
  end
  local reason = "{} must wait: its place in the column at {} costs {} MP, and it has {}."
  return refuse("BG-63", reason, unit, entries[1].hex, entries[1].cost, points)
end

-- Tells the players who is waiting, and the log who is shut out.
rules:wrap("status", function(inner, g)
  local lines = inner(g)
  for _, side in ipairs(g.sides) do
    local due = #rules.due(g, side)
    if due > 0 then
      lines[#lines + 1] = string.format("%s reinforcements due: %d", rules.side_title(side), due)
    end
  end
  return lines
end)

rules:on("phase_start", function(g, phase, side)
  for _, unit in ipairs(phase == "movement" and rules.due(g, side) or {}) do
    if #rules.entries(g, unit) == 0 then
      g:log("{} must wait: the way in at {} is blocked.", unit, unit.arrives.at)
    end
  end
end)
