-- Step losses, for blue-and-gray: a result that would eliminate a unit first reduces it.
-- These are house rules. They show a unit field, and wraps of the combat results.

rules:about({ name = "step-losses", version = "1.0.0", requires = { "blue-and-gray" } })

local lists = require("std.lists")

---@class Unit
---@field strength_lost integer

rules:declare("fields", {
  {
    name = "strength_lost",
    title = "Strength lost",
    default = 0,
    min = 0,
    counter = "tab",
    look = { color = "#b3362b", mark = "-" },
    help = "What its first step cost it. Above 0, it is reduced and has one step left (SL-1).",
  },
})

rules:declare("params", {
  {
    name = "step_percent",
    title = "First step (%)",
    default = 50,
    min = 1,
    max = 100,
    help = "The share of its strength that a unit loses with its first step (SL-1).",
  },
})

---SL-1. What a unit's next step costs: a share, rounded down but at least 1, and then the rest.
---@param g Game
---@param unit Unit
---@return integer
function rules.step_size(g, unit)
  local first = math.max(1, math.floor(unit.strength * g.params.step_percent / 100))
  return unit.strength_lost > 0 and unit.strength or first
end

---SL-1, SL-2. Takes a step from each unit, which its enemies score. It lowers `strength` itself,
---so the counter, the odds, `worth` and the score for the last step all follow with no wrap.
---@param g Game
---@param units Unit[]
function rules.lose_steps(g, units)
  for _, unit in ipairs(units) do
    local loss, worth = rules.step_size(g, unit), rules.worth(g, unit)
    if loss >= unit.strength then
      rules.eliminate(g, { unit })
    else
      unit.strength, unit.strength_lost = unit.strength - loss, loss
      g:log("{} is reduced to a strength of {}.", unit, unit.strength)
      for _, side in ipairs(lists.without(g.sides, { unit.side })) do
        g:add_score(side, worth - rules.worth(g, unit), "Enemy losses")
      end
    end
  end
end

-- SL-2. An event that waits for a side's losses counts first steps too.
rules:wrap("losses", function(inner, g, side)
  local total = inner(g, side) -- With no side, `inner` asks this rule about each.
  for _, unit in ipairs(side and g:units({ side = side, status = lists.ANYWHERE }) or {}) do
    total = total + unit.strength_lost
  end
  return total
end)

-- SL-3. De and Ae take a step from each loser, and the survivors retreat as for Dr and Ar.
-- These wraps never call `inner`, and so replace the rule.
rules:wrap("defender_eliminated", function(_, g, battle)
  rules.lose_steps(g, battle.defenders)
  rules.defender_retreats(g, battle)
end)

rules:wrap("attacker_eliminated", function(_, g, battle)
  rules.lose_steps(g, battle.attackers)
  for _, unit in ipairs(lists.on_map(battle.attackers)) do
    rules.lose_effectiveness(g, unit)
  end
  rules.retreat(g, battle.attackers)
  rules.advance(g, battle.defenders, battle.from)
end)

-- SL-4. Ex is as De, but the attacker gives up steps until it has matched the defenders' steps.
rules:wrap("exchange_debt", function(_, g, battle)
  return lists.sum(battle.defenders, function(unit)
    return rules.step_size(g, unit)
  end)
end)

rules:wrap("exchange", function(_, g, battle)
  local debt, left = rules.exchange_debt(g, battle), battle.attackers
  rules.lose_steps(g, battle.defenders)
  while debt > 0 and #left > 0 do
    local unit = #left == 1 and left[1]
      or g:choose(battle.side, "step_loss", left, {
        prompt = string.format("Exchange: pick a unit to lose a step. Strength owed: %g.", debt),
        rule = "SL-4",
        hint = function(choice)
          return -math.abs(rules.step_size(g, choice) - debt)
        end,
      })
    debt = debt - rules.step_size(g, unit)
    rules.lose_steps(g, { unit })
    left = lists.on_map(left)
  end
  rules.defender_retreats(g, battle)
end)

-- The computer judges a battle by each result's declared harm. A step is half of a fresh unit's
-- worth and all of a reduced one's, and most units are fresh.
rules:patch("results", {
  De = { title = "Defender loses a step", defender = { loss = 0.6, retreats = true } },
  Ex = { attacker = { matching_loss = 0.6 }, defender = { loss = 0.6, retreats = true } },
  Ae = {
    title = "Attacker loses a step",
    attacker = { loss = 0.6, retreats = true, disruption = 0.5 },
  },
})
