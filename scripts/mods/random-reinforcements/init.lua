-- Random reinforcements, for blue-and-gray: each column may come early or late.
-- These are house rules. They show params, and how to change the schedule of arrivals.

rules:about({ name = "random-reinforcements", version = "1.0.0", requires = { "blue-and-gray" } })

rules:declare("params", {
  {
    name = "most_turns_early",
    title = "Most turns early",
    default = 1,
    min = 0,
    max = 99,
    help = "How much sooner than scheduled a column of reinforcements may come (RR-2).",
  },
  {
    name = "most_turns_late",
    title = "Most turns late",
    default = 2,
    min = 0,
    max = 99,
    help = "How much later than scheduled a column of reinforcements may come (RR-2).",
  },
})

---RR-1. A column is the units of one side and formation that are due on the same turn. Those due
---as play begins, or after it ends, are in none.
---@param g Game
---@return Unit[][]
function rules.reinforcement_columns(g)
  local columns, by_key = {}, {}
  for _, unit in ipairs(g:units({ status = "waiting" })) do
    local turn = unit.arrives and unit.arrives.turn
    if turn and turn > g.turn and turn <= g.turns then
      local key = table.concat({ unit.side, turn, unit.formation or "" }, "/")
      if not by_key[key] then
        by_key[key] = {}
        table.insert(columns, by_key[key])
      end
      table.insert(by_key[key], unit)
    end
  end
  return columns
end

---RR-2. How many turns late a column is, or early if below 0. The die has a face for each.
---@param g Game
---@param column Unit[]
---@return integer
function rules.arrival_delay(g, column)
  local early = g.params.most_turns_early
  local faces = early + 1 + g.params.most_turns_late
  local label = "arrival of " .. (column[1].formation or column[1].name)
  return faces > 1 and g:roll("1d" .. faces, label) - 1 - early or 0
end

-- RR-3. Columns roll once, as the game starts. None is moved past its first or last turn.
rules:on("game_start", function(g)
  for _, column in ipairs(rules.reinforcement_columns(g)) do
    local planned = column[1].arrives.turn
    local turn = math.max(g.turn, math.min(planned + rules.arrival_delay(g, column), g.turns))
    for _, unit in ipairs(column) do
      -- An arrival is read-only, so set a whole new one.
      local old = unit.arrives --[[@as Arrival]]
      unit.arrives = { turn = turn, at = old.at, box = old.box, via = old.via }
    end
    g:log("Scheduled for turn {}, {} will come on turn {}.", planned, column, turn)
  end
end)
