-- A mod states only how it differs from its rule set. Any scenario takes it up by naming this
-- folder under `mods`. The scenario beside this file is there to try it in.

rules:about({ name = "NAME", version = "0.1.0", requires = { "RULES" } })

-- `declare` adds a param, which a scenario may set and a playtest may sweep.
rules:declare("params", {
  {
    name = "fog_lifts_on",
    title = "Fog lifts on",
    default = 4,
    help = "The least roll, at the start of a turn, on which the morning fog lifts.",
  },
})

-- `on` adds to an event. Whatever must be remembered goes in `g.vars`.
rules:on("game_start", function(g)
  g.vars.fog = true
end)

rules:on("turn_start", function(g)
  if g.vars.fog and g.turn > 1 and g:roll("1d6", "the fog") >= g.params.fog_lifts_on then
    g.vars.fog = nil
    g:log("The fog lifts.")
  end
end)

-- `wrap` goes round a rule. `inner` is the rule as it was.
rules:wrap("veil", function(inner, g)
  return g.vars.fog and { color = "#ffffff", opacity = 0.4 } or inner(g)
end)

-- Nobody takes an objective that they cannot find.
rules:wrap("takes_hex", function(inner, g, unit, hex)
  return not g.vars.fog and inner(g, unit, hex)
end)
