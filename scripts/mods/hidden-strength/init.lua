-- Hidden strength, for blue-and-gray: an enemy's strength is unknown until it has fought.
-- These are house rules. They show `rules.secrets`.

local lists = require("std.lists")

rules:about({ name = "hidden-strength", version = "1.0.0", requires = { "blue-and-gray" } })

---@class Unit
---@field revealed boolean

rules:declare("fields", {
  { name = "revealed", title = "Revealed", default = false, help = "Its strength is known." },
})

rules:declare("params", {
  {
    name = "assumed_strength",
    title = "Assumed strength",
    default = 3,
    min = 1,
    help = "What an unknown enemy counts as in the odds that are shown, and for the computer.",
  },
})

-- HS-1. A side knows the strength of its own units, and of those that have fought.
rules:wrap("secrets", function(inner, g, side)
  local secrets, unknown = inner(g, side), {}
  for _, unit in ipairs(g:units({ revealed = false, status = lists.ANYWHERE })) do
    if unit.side ~= side and unit.status ~= "eliminated" then
      unknown[#unknown + 1] = unit
    end
  end
  table.insert(
    secrets.fields,
    { name = "strength", units = unknown, assume = g.params.assumed_strength }
  )
  return secrets
end)

-- HS-2. All who take part in a battle are revealed as it begins, for good.
rules:wrap("fight", function(inner, g, attack)
  for _, unit in ipairs(attack.units) do
    unit.revealed = true
  end
  for _, unit in ipairs(g:units({}, g:area(attack.hexes))) do
    unit.revealed = true
  end
  return inner(g, attack)
end)

-- HS-3. The odds against an unknown defender are a guess, so they cannot be lowered by choice.
rules:wrap("assess_attack", function(inner, g, attack)
  local assessment = inner(g, attack)
  if #g:units({ revealed = false }, g:area(attack.hexes)) > 0 then
    local guess = " (if each unknown is %d)"
    assessment.summary = assessment.summary .. guess:format(g.params.assumed_strength)
    assessment.types = {}
  end
  return assessment
end)

rules:wrap("check_attack", function(inner, g, attack)
  if attack.type and #g:units({ revealed = false }, g:area(attack.hexes)) > 0 then
    return refuse("HS-3", "No column can be chosen against a unit of unknown strength.")
  end
  return inner(g, attack)
end)
