-- 10. Victory.
--
-- `scripts/std` does the rest. BG-67: a victory hex belongs to the last side to enter it, even in
-- passing or in retreat. BG-68: points for hexes and exits are added, and the totals compared.

-- BG-66. A unit is worth its printed strength.
rules:wrap("worth", function(_, g, unit)
  return g:unit(unit).strength
end)

---BG-66. A side scores the worth of every enemy unit eliminated, however it was lost. With more
---than two sides, each of the others scores it (house rule).
---@param g Game
---@param unit UnitRef
function rules.score_loss(g, unit)
  unit = g:unit(unit)
  for _, side in ipairs(g.sides) do
    if side ~= unit.side then
      g:add_score(side, rules.worth(g, unit), "Enemy losses")
    end
  end
end

rules:on("eliminated", function(g, unit)
  rules.score_loss(g, unit)
end)
