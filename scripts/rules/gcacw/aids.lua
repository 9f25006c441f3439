-- The combat chart and its table of probabilities, as the chart viewer shows them. There are no
-- rules here: every cell comes from the charts, and every chance from rolling on them.

local lists = require("std.lists")

-- The net modifiers that the table of probabilities has a row for, and its columns.
local MOST, LEAST = 10, -9
local EFFECTS = {
  { title = "f", result = "f" },
  { title = "F", result = "F" },
  { title = "D", result = "D" },
  { title = "r", result = "Dr" },
  { title = "R", result = "DR" },
  { title = "R*", result = "DR*" },
}

rules:declare("aids", {
  {
    name = "combat",
    title = "Combat Chart",
    help = "The attacker's die, less the defender's, plus the modifiers, picks a row (GC-54).",
    layout = "combat_layout",
    roll = "resolve_attack",
    assess = "combat_what_if",
    inputs = {
      { name = "attack", type = "number", default = 12, min = 0.5, help = "Its combat value." },
      {
        name = "defence",
        type = "number",
        default = 6,
        min = 0.5,
        help = "Its combat value, before entrenchment.",
      },
      {
        name = "others",
        title = "Other modifiers",
        default = 0,
        help = "The sum of all but the ratio, which follows from the two values.",
      },
      {
        name = "works",
        title = "Entrenchment ×",
        type = "number",
        default = 1,
        min = 1,
        help = "It counts in the ratio, but not for the column of losses (GC-71).",
      },
      {
        name = "chancy",
        title = "Starred artillery",
        default = 0,
        help = "Added only if an extra die is even (GC-59).",
      },
    },
  },
  {
    name = "probabilities",
    title = "Defender Result Probabilities",
    help = "The chance, in per cent, that the defender suffers at least each effect.",
    layout = "probabilities_layout",
    roll = "probabilities_row",
    inputs = { { name = "modifier", title = "Net modifier", default = 0 } },
  },
})

---@param number integer
---@return string
local function signed(number)
  return number == 0 and "0" or string.format("%+d", number)
end

---One side's columns of losses, from its weakest.
---@param side "attacker"|"defender"
---@param group string
---@return LayoutColumn[]
local function loss_columns(side, group)
  local limits, columns = rules.charts.loss_columns[side], {}
  for index = 1, #limits + 1 do
    local title = limits[index] or limits[index - 1] + 1 .. "+"
    columns[index] = { title = title, name = side .. " " .. index, group = group }
  end
  return columns
end

---@param losses integer[]
---@return (integer|string)[]
local function loss_cells(losses)
  local cells = {}
  for index, loss in ipairs(losses) do
    cells[index] = loss == 0 and "" or loss
  end
  return cells
end

---The defender's half, reading outward to the left, then the middle and the attacker's half.
---@param defender any[]
---@param middle any[]
---@param attacker any[]
---@return any[]
local function across(defender, middle, attacker)
  local line = {}
  for index = #defender, 1, -1 do
    line[#line + 1] = defender[index]
  end
  return lists.extend(lists.extend(line, middle), attacker)
end

---The combat chart as it is printed, with the best row for the attacker at the top.
---@param _g Game
---@return Layout
function rules.combat_layout(_g)
  local rows, results = {}, {}
  for mcr, line in pairs(rules.charts.combat) do
    local letters = { line.defender, signed(mcr), line.attacker }
    local row = across(loss_cells(line.defender_loss), letters, loss_cells(line.attacker_loss))
    ---@cast row LayoutRow
    row.name = signed(mcr)
    table.insert(rows, 1, row)
  end
  for index, title in ipairs({ "Def", "MCR", "Att" }) do
    results[index] = { title = title, group = "Results" }
  end
  local left = loss_columns("defender", "← Defender's value")
  local right = loss_columns("attacker", "Attacker's value →")
  return { columns = across(left, results, right), rows = rows, best = "top" }
end

---Tells the chart viewer what was read.
---@param g Game
---@param assessment CombatAssessment
---@param reading Reading
function rules.mark_reading(g, assessment, reading)
  g:mark_cell("combat", assessment, {
    row = signed(reading.mcr),
    columns = {
      "defender " .. reading.defender_column,
      "Def",
      "Att",
      "attacker " .. reading.attacker_column,
    },
    numbers = {
      { name = "defender's loss", value = reading.defender_loss },
      { name = "attacker's loss", value = reading.attacker_loss },
    },
  })
end

---The inputs that stand for a combat, where the assessment has no key of their name.
---@param g Game
---@param battle Combat
---@param assessment CombatAssessment
---@return { works: number, others: integer }
function rules.combat_inputs(g, battle, assessment)
  local entrenched = rules.entrenched_value(g, battle.defenders)
  return {
    works = assessment.defence > 0 and entrenched / assessment.defence or 1,
    others = assessment.modifier - rules.ratio_modifier(assessment.attack, entrenched),
  }
end

---@param _g Game
---@param inputs table<string, any> A value for each of the aid's inputs.
---@return CombatAssessment
function rules.combat_what_if(_g, inputs)
  -- Rounded, so that a multiplier that was worked back from a mixed stack gives its value again.
  local entrenched = math.floor(inputs.defence * inputs.works * 1000 + 0.5) / 1000
  local ratio = string.format("Ratio, %g to %g", inputs.attack, entrenched)
  return rules.assessment(inputs.attack, inputs.defence, {
    { name = ratio, value = rules.ratio_modifier(inputs.attack, entrenched) },
    { name = "Other modifiers", value = inputs.others },
  }, inputs.chancy)
end

---@param g Game
---@return Layout
function rules.probabilities_layout(g)
  local columns, rows = { { title = "Attack" } }, {}
  for _, effect in ipairs(EFFECTS) do
    columns[#columns + 1] = { title = effect.title, group = "At least, in per cent" }
  end
  for net = MOST, LEAST, -1 do
    local chances = g:chances(rules.assessment(1, 1, { { name = "Net", value = net } }, 0))
    local row = { signed(net) }
    for _, effect in ipairs(EFFECTS) do
      row[#row + 1] = string.format("%.0f", 100 * chances[effect.result].at_least)
    end
    rows[#rows + 1] = row
  end
  return { columns = columns, rows = rows }
end

---Lights the row of a net modifier, if the table has one.
---@param g Game
---@param inputs { modifier: integer }
function rules.probabilities_row(g, inputs)
  if inputs.modifier >= LEAST and inputs.modifier <= MOST then
    g:mark_cell("probabilities", inputs, { row = signed(inputs.modifier) })
  end
end
