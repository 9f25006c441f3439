-- This scenario's own rules. It runs after the rule set, and states only what is different.

-- `on` adds to what happens at an event, such as the start of each turn.
rules:on("turn_start", function(g)
  if g.turn == g.turns then
    g:log("Night is falling: this is the last turn.")
  end
end)

-- `patch` changes some values of a chart and leaves the rest:
--   rules:patch("terrain", { forest = { cost = 2 } })

-- `wrap` goes round a rule. `inner` is the rule as it was:
--   rules:wrap("worth", function(inner, g, unit)
--     return 2 * inner(g, unit)
--   end)
