-- Antietam's special rules. The map, the armies, the arrivals (AN-9), the town's points (AN-11)
-- and the victory levels (AN-12) are data, in the YAML beside this file.

local FIRST_TURN_MOVES = 15 -- How many units the Union may move on turn 1,
local LATER_MOVES = 10 -- and on each turn after it.
local FIRST_HOUR = 6

---@class Unit
---@field immobile boolean
---@field frozen_turn_1 boolean

rules:declare("fields", {
  { name = "immobile", title = "Immobile", default = false, help = "It never leaves its hex." },
  { name = "frozen_turn_1", title = "Frozen", default = false, help = "It cannot move on turn 1." },
})

-- AN-1. Each turn is an hour.
rules:wrap("turn_title", function(inner, g, turn)
  return inner(g, turn) or string.format("%02d:00", (FIRST_HOUR + turn - 1) % 24)
end)

---AN-4. McClellan commits his army piecemeal: only so many Union units may move in a turn.
---@param g Game
---@return integer? left Nil once the limit is lifted.
function rules.union_moves_left(g)
  if not g.vars.creek_crossed then
    return (g.turn == 1 and FIRST_TURN_MOVES or LATER_MOVES) - (g.vars.union_moves or 0)
  end
end

rules:wrap("moves_left", function(inner, g, side)
  return side == "union" and rules.union_moves_left(g) or inner(g, side)
end)

-- AN-5. Each unit that moves or enters counts. Retreats and advances do not.
rules:on("moved", function(g, unit)
  if unit.side == "union" then
    g.vars.union_moves = (g.vars.union_moves or 0) + 1
  end
end)

rules:on("turn_end", function(g)
  g.vars.union_moves = nil
end)

-- AN-6. The limit ends for good when a Confederate sets foot across the creek, by any means.
rules:on("enter", function(g, unit, hex)
  if unit.side == "confederate" and hex:is_in("East Bank") and not g.vars.creek_crossed then
    g.vars.creek_crossed = true
    g:log("{} is across the Antietam. From now on, every Union unit may move.", unit)
  end
end)

-- The count is shown while the Union moves, and outside the phases of a turn.
rules:wrap("status", function(inner, g)
  local lines, left = inner(g), rules.union_moves_left(g)
  if not g.phase or (g.phase == "movement" and g.side == "union") then
    table.insert(lines, left and "Union moves left: " .. left or "Union moves: no limit")
  end
  return lines
end)

-- AN-4, AN-7 and AN-8 each forbid some moves.
rules:wrap("check_mover", function(inner, g, unit)
  if unit.immobile then
    return refuse("AN-7", "{} is fixed in place for the whole battle.", unit)
  elseif unit.frozen_turn_1 and g.turn == 1 then
    return refuse("AN-8", "{} is resting after a night march, and cannot move on turn 1.", unit)
  elseif unit.side == "union" and (rules.union_moves_left(g) or 1) <= 0 then
    return refuse("AN-4", "The Union has used its {} moves this turn.", g.vars.union_moves or 0)
  end
  return inner(g, unit)
end)

-- AN-7. Nor do the Union's guns advance or give ground. One that must retreat is lost.
rules:wrap("movement_points", function(inner, g, unit)
  return unit.immobile and 0 or inner(g, unit)
end)

rules:wrap("may_advance", function(inner, g, unit, hex)
  return not unit.immobile and inner(g, unit, hex)
end)

rules:wrap("may_retreat", function(inner, g, unit)
  return not unit.immobile and inner(g, unit)
end)

-- While the limit lasts, a Confederate who has read the briefing stays on his side of the creek.
-- This tells the computer to.
rules:wrap("standing_orders", function(inner, g, side)
  local orders = inner(g, side)
  if side == "confederate" and rules.union_moves_left(g) then
    table.insert(orders, { avoid = "East Bank" })
  end
  return orders
end)
