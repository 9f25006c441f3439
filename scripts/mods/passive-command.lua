-- Passive command, for gcacw: a cautious army's leaders can move only a few units at a time.

rules:about({ name = "passive-command", version = "1.0.0", requires = { "gcacw" } })

rules:declare("params", {
  {
    name = "passive_side",
    default = "union",
    choices = { "union", "confederate" },
    help = "The side whose leaders are limited by its initiative die (OR-41).",
  },
  {
    name = "active_from",
    title = "Active from turn",
    default = 0,
    min = 0,
    help = "The turn from which that side has no limits. With 0 it stays passive.",
  },
})

-- OR-41 (a stand-in). How many units one leader may order, by his side's initiative die.
local SPAN = rules:chart("passive_span", { 1, 1, 1, 2, 2, 99 })

---@param span integer
---@return string
local function units(span)
  return span == 1 and "one unit" or span >= SPAN[6] and "all his units" or span .. " units"
end

---@param g Game
---@param side Side
---@return boolean
function rules.is_passive(g, side)
  local from = g.params.active_from
  return side == g.params.passive_side and (from == 0 or g.turn < from)
end

--- OR-41. It limits activations and assaults alike. With no roll, the die counts as 1 (house).
rules:wrap("check_span", function(inner, g, leader, count)
  local die = rules.round(g)[leader.side] or 1
  if rules.is_passive(g, leader.side) and count > SPAN[die] then
    local reason =
      "The army is passive: on an initiative die of {}, {} may order only {} (stand-in)."
    return refuse("OR-41", reason, die, leader, units(SPAN[die]))
  end
  return inner(g, leader, count)
end)

--- OR-41. A passive army makes no grand assault.
rules:wrap("grand_assault_leader", function(inner, g, from, side)
  return not rules.is_passive(g, side) and inner(g, from, side) or nil
end)

rules:wrap("status", function(inner, g)
  local lines, side = inner(g), g.params.passive_side
  if rules.is_passive(g, side) then
    local span = g.phase == "activation" and SPAN[rules.round(g)[side] or 1]
    local limit = span and ": on this roll each leader may order " .. units(span) or ""
    lines[#lines + 1] = rules.side_title(side) .. " is passive (a stand-in rule)" .. limit
  end
  return lines
end)
