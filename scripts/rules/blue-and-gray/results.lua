-- 5, continued. Results.

local lists = require("std.lists")

-- BG-35. The Combat Results Table: each column's results for a roll of 1 to 6.
-- Change a cell with, say, `rules:patch("crt", { ["3-1"] = { [6] = "Dr" } })`.
rules:chart("crt", {
  ["1-5"] = { "Ar", "Ar", "Ar", "Ae", "Ae", "Ae" },
  ["1-4"] = { "Ar", "Ar", "Ar", "Ar", "Ae", "Ae" },
  ["1-3"] = { "Dr", "Ar", "Ar", "Ar", "Ar", "Ae" },
  ["1-2"] = { "Dr", "Dr", "Ar", "Ar", "Ar", "Ae" },
  ["1-1"] = { "Dr", "Dr", "Dr", "Ar", "Ar", "Ar" },
  ["2-1"] = { "Dr", "Dr", "Dr", "Dr", "Ar", "Ar" },
  ["3-1"] = { "De", "Dr", "Dr", "Dr", "Dr", "Ex" },
  ["4-1"] = { "De", "Dr", "Dr", "Dr", "Ex", "Ex" },
  ["5-1"] = { "De", "De", "Dr", "Dr", "Ex", "Ex" },
  ["6-1"] = { "De", "De", "De", "Dr", "Dr", "Ex" },
})

-- BG-36, BG-37. `apply` names the rule that carries a result out. `attacker` and `defender` only
-- tell the computer what to expect.
rules:declare("results", {
  {
    name = "De",
    title = "Defender eliminated",
    apply = "defender_eliminated",
    defender = { loss = 1 },
  },
  {
    name = "Dr",
    title = "Defender retreats",
    apply = "defender_retreats",
    defender = { retreats = true },
  },
  {
    name = "Ex",
    title = "Exchange",
    apply = "exchange",
    attacker = { matching_loss = 1 },
    defender = { loss = 1 },
  },
  {
    name = "Ar",
    title = "Attacker retreats",
    apply = "attacker_retreats",
    attacker = { retreats = true, disruption = 0.5 },
  },
  {
    name = "Ae",
    title = "Attacker eliminated",
    apply = "attacker_eliminated",
    attacker = { loss = 1 },
  },
})

-- `battle(battle, result)` follows each battle, once its retreats and its advance are over.
rules:event("battle")

---A battle as it stood when the die was rolled.
---@class Battle
---@field side Side The attacker.
---@field attackers Unit[] Those in contact.
---@field guns Unit[] Those that bombard.
---@field defenders Unit[]
---@field from Hex[] The hexes of the attackers in contact.
---@field hexes Hex[] The hexes attacked.

---BG-35. One die, with nothing added, picks the result from the column.
---@param g Game
---@param assessment Assessment
---@return string
function rules.resolve_attack(g, assessment)
  local column = assessment.column
  local die = g:roll("1d6", "combat at " .. column, assessment.roll)
  g:mark_cell("combat", assessment, { row = die, columns = { column } })
  return rules.charts.crt[column][die]
end

---What the log keeps with a battle's roll: who added what, the odds, and the column's results.
---@param g Game
---@param attack Attack
---@param assessment Assessment
---@return Detail[]
function rules.battle_details(g, attack, assessment)
  local lines = {}
  for _, unit in ipairs(attack.units) do
    lines[#lines + 1] = { "{} attacks with {}", unit, rules.attack_strength(g, unit, attack) }
  end
  for _, hex in ipairs(attack.hexes) do
    for _, unit in ipairs(hex.units) do
      lines[#lines + 1] = { "{} defends with {}", unit, rules.defence_strength(g, unit, attack) }
    end
  end
  lists.extend(lines, assessment.details or {})
  for _, shift in ipairs(assessment.modifiers or {}) do
    lines[#lines + 1] = string.format("Shift of %+d for %s", shift.value, shift.name)
  end
  lines[#lines + 1] = assessment.summary
  local column = assessment.column
  lines[#lines + 1] = { "On 1 to 6, column {} gives {}", column, rules.charts.crt[column] }
  return lines
end

---Takes units out of play, and says so.
---@param g Game
---@param units Unit[]
function rules.eliminate(g, units)
  for _, unit in ipairs(units) do
    if unit.at then
      g:log("{} is eliminated.", unit)
      g:eliminate(unit)
    end
  end
end

---BG-36. De: every defender is lost. BG-45. An attacker may advance.
---@param g Game
---@param battle Battle
function rules.defender_eliminated(g, battle)
  rules.eliminate(g, battle.defenders)
  rules.advance(g, battle.attackers, battle.hexes)
end

---BG-36. Dr: every defender retreats. BG-45. An attacker may advance.
---@param g Game
---@param battle Battle
function rules.defender_retreats(g, battle)
  rules.retreat(g, battle.defenders)
  rules.advance(g, battle.attackers, battle.hexes)
end

---BG-36. Ae: every attacker in contact is lost. BG-45. A defender may advance.
---@param g Game
---@param battle Battle
function rules.attacker_eliminated(g, battle)
  rules.eliminate(g, battle.attackers)
  rules.advance(g, battle.defenders, battle.from)
end

---BG-36. Ar: every attacker in contact retreats. BG-45. A defender may advance.
---@param g Game
---@param battle Battle
function rules.attacker_retreats(g, battle)
  for _, unit in ipairs(battle.attackers) do
    rules.lose_effectiveness(g, unit)
  end
  rules.retreat(g, battle.attackers)
  rules.retire_guns(g, battle.side, battle.guns)
  rules.advance(g, battle.defenders, battle.from)
end

---@param units Unit[]
---@return integer
local function printed_strength(units)
  local total = 0
  for _, unit in ipairs(units) do
    total = total + unit.strength
  end
  return total
end

---BG-37. An exchange costs the attacker the defenders' printed strength, never doubled.
---@param _g Game
---@param battle Battle
---@return number
function rules.exchange_debt(_g, battle)
  return printed_strength(battle.defenders)
end

---BG-37. The units given up must cover the debt, with none to spare among them (house rule).
---@param _g Game
---@param units Unit[]
---@param debt number
---@return Refusal?
---@return boolean? final True if adding units cannot mend the choice.
function rules.check_exchange(_g, units, debt)
  local total = printed_strength(units)
  if total < debt then
    return refuse("BG-37", "The exchange costs {} strength, and that is only {}.", debt, total)
  end
  for _, unit in ipairs(units) do
    if total - unit.strength >= debt then
      return refuse("BG-37", "The exchange costs only {}, so {} can be spared.", debt, unit), true
    end
  end
end

---BG-37. The attackers in contact that pay for an exchange: all of them, if they fall short.
---@param g Game
---@param battle Battle
---@param debt number
---@return Unit[]
function rules.exchange_losses(g, battle, debt)
  local total = printed_strength(battle.attackers)
  local needed = lists.filter(battle.attackers, function(unit)
    return total - unit.strength < debt
  end)
  if total < debt or printed_strength(needed) >= debt then
    return needed
  end
  return g:choose(battle.side, "exchange", { g:sets(battle.attackers) }, {
    prompt = string.format("Exchange: give up attackers with a strength of %g or more.", debt),
    about = battle.attackers,
    check = function(units)
      return rules.check_exchange(g, units, debt)
    end,
    hint = function(units)
      return -printed_strength(units)
    end,
  })
end

---BG-37. Ex: every defender is lost, and the attacker pays in kind. BG-45. A survivor may advance.
---@param g Game
---@param battle Battle
function rules.exchange(g, battle)
  local debt = rules.exchange_debt(g, battle)
  rules.eliminate(g, battle.defenders)
  rules.eliminate(g, rules.exchange_losses(g, battle, debt))
  rules.advance(g, battle.attackers, battle.hexes)
end

---Who takes part in a battle. BG-23. Everyone in a hex defends it, and shares the result (BG-42),
---except a unit that has advanced there (BG-46).
---@param g Game
---@param attack Attack
---@return Battle
function rules.muster(g, attack)
  local guns, attackers = rules.split_attackers(g, attack)
  local side, defenders = attack.units[1].side, {}
  for _, hex in ipairs(attack.hexes) do
    for _, unit in ipairs(hex.units) do
      if unit.side ~= side and not unit.advanced then
        defenders[#defenders + 1] = unit
      end
    end
  end
  return {
    side = side,
    attackers = attackers,
    guns = guns,
    defenders = defenders,
    from = lists.hexes_of(attackers),
    hexes = attack.hexes,
  }
end

---BG-25. Fights one battle: the odds, the roll, and all that follows from it.
---@param g Game
---@param attack Attack
function rules.fight(g, attack)
  local battle, assessment = rules.muster(g, attack), rules.assess_attack(g, attack)
  local text = #battle.attackers > 0 and "Attack by {} on {} in {}, at {}."
    or "Bombardment by {} of {} in {}, at {}."
  g:log(text, attack.units, battle.defenders, attack.hexes, assessment.summary)
  assessment.roll = {
    details = function()
      return rules.battle_details(g, attack, assessment)
    end,
  }
  local result = rules.charts.results[rules.resolve_attack(g, assessment)]
  g:log("Result: {} ({}).", result.title, result.name)
  for _, unit in ipairs(attack.units) do
    unit.has_attacked = true
  end
  for _, unit in ipairs(battle.defenders) do
    unit.was_attacked = true
  end
  rules.hold_fire(g, battle.guns)
  if result.apply then
    rules[result.apply](g, battle)
  end
  rules:emit("battle", g, battle, result.name)
end
