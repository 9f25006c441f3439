-- A mod: a change to the rules that any scenario can take up. It states only what is different.

-- `wrap` goes round a rule. `inner` is the rule as it was. This adds a line for the players.
rules:wrap("status", function(inner, g)
  local lines = inner(g)
  table.insert(lines, "Turns still to come: " .. g.turns - g.turn)
  return lines
end)

-- `declare` adds a param, which each scenario sets on its own page. Read it as `g.params.bonus`:
--   rules:declare("params", { { name = "bonus", default = 1, help = "What it does." } })
