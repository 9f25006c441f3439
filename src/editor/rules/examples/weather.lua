-- Roll for rain each turn, and show it. Other rules can ask `g.vars.rain`.
rules:on("turn_start", function(g)
  g.vars.rain = g:roll("1d6", "weather") >= 5
end)

rules:wrap("status", function(inner, g)
  local lines = inner(g)
  table.insert(lines, g.vars.rain and "Rain" or "Dry")
  return lines
end)
