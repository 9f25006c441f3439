-- Depots, for gcacw. A depot is a counter with no combat value and no zone of control.

rules:about({ name = "depots", version = "1.0.0", requires = { "gcacw" } })

rules:declare("kinds", {
  {
    name = "depot",
    help = "Destroyed when an enemy marches or advances into its hex (OR-71).",
    look = { symbol = "supply" },
  },
})

-- `depot_destroyed(depot, unit)` follows a depot's loss to an enemy unit.
rules:event("depot_destroyed")

--- OR-71 (house). A depot is destroyed as soon as enemy troops march or advance into its hex.
rules:wrap("convey", function(inner, g, units, leaders, path, how)
  for _, hex in ipairs(path) do
    inner(g, units, leaders, { hex }, how)
    for _, depot in ipairs((how == "move" or how == "advance") and hex.units or {}) do
      if depot.kind == "depot" and depot.side ~= units[1].side and units[1].at == hex then
        g:log("{} destroys {}.", units[1], depot)
        g:eliminate(depot)
        rules:emit("depot_destroyed", g, depot, units[1])
      end
    end
  end
end)
