-- This scenario's own rules, run after the rule set. State only what differs: `rules:on` adds to
-- an event, `rules:wrap` changes a rule and `rules:patch` changes a chart. See docs/lua-api.md.

-- A param is a number or switch to tune: set it under `params` in scenario.yaml, or try another
-- value with `sandtable playtest . --set supplies=5`.
rules:declare("params", {
  { name = "supplies", title = "Supplies", default = 2, help = "Points for the village's stores." },
})

-- The first unit into the village searches it, and finds its stores on a roll of 4 or more.
-- Whatever must be remembered goes in `g.vars`, which is saved and undone with the game.
rules:on("enter", function(g, unit, hex)
  if hex:is_in("Village") and not g.vars.searched then
    g.vars.searched = true
    if g:roll("1d6", "search the village") >= 4 then
      g:add_score(unit.side, g.params.supplies, "Supplies")
      g:log("{} finds the village's stores.", unit)
    end
  end
end)
