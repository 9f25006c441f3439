-- Roll for fog each turn, and show it. Other rules can ask `g.vars.fog`.
rules:on("turn_start", function(g)
  g.vars.fog = g:roll("1d6", "weather") >= 5
end)

rules:wrap("status", function(inner, g)
  local lines = inner(g)
  table.insert(lines, g.vars.fog and "Fog" or "Clear")
  return lines
end)
