-- The Combat Results Table, as the chart viewer shows it. There are no rules here.

rules:declare("aids", {
  {
    name = "combat",
    title = "Combat Results Table",
    help = "The odds pick a column, and one die picks a row.",
    layout = "combat_layout",
    roll = "resolve_attack",
    assess = "combat_what_if",
    inputs = {
      { name = "attack", type = "number", default = 6, min = 0, help = "The attackers' strength." },
      { name = "defence", type = "number", default = 3, min = 0, help = "After any doubling." },
      { name = "shift", default = 0, help = "Columns to the right or, below 0, to the left." },
    },
  },
})

---A column for each of the odds, and a row for each face of the die.
---@param _g Game
---@return Layout
function rules.combat_layout(_g)
  local columns, rows = { { title = "Die" } }, {}
  for index, odds in ipairs(rules.charts.odds) do
    columns[index + 1] = { title = odds.name, group = "Odds" }
    for die = #rows + 1, #rules.charts.crt[odds.name] do
      rows[die] = { die }
    end
  end
  for die, row in ipairs(rows) do
    for index, odds in ipairs(rules.charts.odds) do
      row[index + 1] = rules.charts.crt[odds.name][die] or ""
    end
  end
  return { columns = columns, rows = rows, best = "top" }
end

---@param g Game
---@param inputs { attack: number, defence: number, shift: integer }
---@return Assessment
function rules.combat_what_if(g, inputs)
  local shifts = inputs.shift ~= 0 and { { name = "shift", value = inputs.shift } } or {}
  return rules.assess_odds(g, inputs.attack, inputs.defence, shifts, nil, {})
end
