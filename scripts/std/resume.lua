-- A scenario that starts underway gets no `game_start`, and brings its holders in a store. This
-- catches up with the objectives that its designer has added or changed since.

rules:on("game_resume", function(g)
  local holders = g:store("std/holders")
  -- A new objective scores for a side that passed through it before it was one.
  for _, objective in ipairs(g.scenario.objectives) do
    for _, hex in ipairs(objective.hexes) do
      local side = holders[hex.label] == nil and rules.holder(g, hex)
      if side then
        g:add_score(side, objective.points, objective.name)
      end
    end
  end
  for _, objective in ipairs(g.scenario.objectives) do
    for _, hex in ipairs(objective.hexes) do
      local is_new = holders[hex.label] == nil
      if objective.held_by and objective.held_by ~= rules.holder(g, hex) then
        rules.set_holder(g, hex, objective.held_by)
      end
      if is_new then
        rules.watch_hex(g, hex)
      end
    end
  end
end)
