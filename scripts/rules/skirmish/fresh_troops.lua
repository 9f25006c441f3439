-- 5. Stragglers and reserves. Both appear in their side's rear, as a turn begins.

rules:declare("params", {
  {
    name = "reserve_turn",
    default = 0,
    min = 0,
    help = "The turn on which each side gets a fresh squad (SK-18). With 0, neither does.",
  },
})

rules:declare("templates", {
  { name = "reserve", title = "Reserve", kind = "squad", fire = 3, weak_fire = 1, range = 3 },
})

---The first empty hex of a side's rear, if it has one.
---@param g Game
---@param side Side
---@return Hex?
function rules.rear_hex(g, side)
  local rear = rules.charts.areas[side .. "-rear"] and g:place(side .. "-rear") or {}
  for _, hex in ipairs(rear) do
    if #hex.units == 0 then
      return hex
    end
  end
end

---SK-17. On a 5 or 6, a side's first eliminated squad comes back reduced. None does so twice.
---@param g Game
---@param side Side
function rules.gather_stragglers(g, side)
  local lost = g:units({ side = side, kind = "squad", status = "eliminated", rallied = false })[1]
  local hex = lost and rules.rear_hex(g, side)
  if hex and g:roll("1d6", "stragglers", { needs = "5 or 6" }) >= 5 then
    lost.reduced, lost.rallied, lost.spotted = true, true, false
    g:move(lost, hex, "return")
    g:log("Stragglers of {} gather in {}.", lost, hex)
  end
end

---SK-18. A side's reserve joins the formation of its first unit on the map.
---@param g Game
---@param side Side
function rules.call_up_reserve(g, side)
  local hex, first = rules.rear_hex(g, side), g:units({ side = side })[1]
  if hex then
    local id, name = side .. "-reserve", rules.side_title(side) .. " Reserve"
    local unit = g:create({ template = "reserve", id = id, name = name, side = side })
    unit.formation = first and first.formation
    unit.facing = first and hex:direction_to(first.at) or unit.facing
    g:move(unit, hex, "arrive")
    g:log("{} comes up in {}.", unit, hex)
  end
end

rules:on("turn_start", function(g)
  for _, side in ipairs(g.sides) do
    rules.gather_stragglers(g, side)
    if g.turn == g.params.reserve_turn then
      rules.call_up_reserve(g, side)
    end
  end
end)
