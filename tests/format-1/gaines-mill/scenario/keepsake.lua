-- A mod as its author wrote it for the first release.

rules:about({ name = "keepsake", version = "1.0", requires = "gcacw" })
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

rules:on("enter", function(g, unit, hex)
  if rules.enemy_zone(g, unit.side):has(hex) then
    g.vars.contacts = (g.vars.contacts or 0) + 1
  end
end)
