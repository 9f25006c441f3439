-- A mod as its author wrote it for the first release.

rules:about({ name = "keepsake", version = "1.0", requires = "skirmish" })
rules:declare("params", { { name = "zeal", default = 1, min = 0 } })
rules:declare("fields", { { name = "veteran", default = false } })

rules:on("game_start", function(g)
  g:log("The keepsake is loaded.")
end)

rules:on("turn_start", function(g)
  local rolls = g:store("keepsake/rolls")
  rolls[g.turn] = g:roll("2d6+1", "omens")
  if rolls[g.turn] > 9 and g:choose(g.sides[1], "omen", { "heed", "scorn" }) == "heed" then
    rules.award(g, g.sides[1], 1, "Omens")
  end
end)

rules:on("turn_end", function(g)
  for _, unit in ipairs(g:units()) do
    unit.veteran = unit.veteran or unit.at.height > 1
  end
end)
