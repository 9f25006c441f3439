-- 5. Odds and results.

local lists = require("std.lists")

-- BG-33. The columns of the table, from worst to best.
rules:chart("odds", {
  { name = "1-5", attack = 1, defence = 5 },
  { name = "1-4", attack = 1, defence = 4 },
  { name = "1-3", attack = 1, defence = 3 },
  { name = "1-2", attack = 1, defence = 2 },
  { name = "1-1", attack = 1, defence = 1 },
  { name = "2-1", attack = 2, defence = 1 },
  { name = "3-1", attack = 3, defence = 1 },
  { name = "4-1", attack = 4, defence = 1 },
  { name = "5-1", attack = 5, defence = 1 },
  { name = "6-1", attack = 6, defence = 1 },
})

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

---BG-29. An attacker adds its printed strength, from whatever ground and at whatever range.
---@param _g Game
---@param unit Unit
---@param _attack Attack
---@return number
function rules.attack_strength(_g, unit, _attack)
  return unit.strength
end

---BG-30, BG-54. A defender adds its printed strength, and so does a gun.
---BG-42. One that has retreated here from an earlier battle adds nothing.
---@param _g Game
---@param unit Unit
---@param _attack Attack
---@return number
function rules.defence_strength(_g, unit, _attack)
  return unit.was_attacked and 0 or unit.strength
end

---BG-31. What the hexside between an attacker and a hex multiplies its defence by, if they are in
---contact.
---@param g Game
---@param from Hex
---@param hex Hex
---@return number?
function rules.crossing_multiplier(g, from, hex)
  if not rules.in_contact(g, from, hex) then
    return nil
  end
  local multiplier = 1
  for _, name in ipairs(from:hexsides(hex)) do
    multiplier = math.max(multiplier, rules.charts.hexsides[name].defence or 1)
  end
  return multiplier
end

---BG-31. A hex is doubled if every attacker in contact comes over a bridge or ford. Guns that
---bombard are not counted, and on their own they meet no such doubling (house rule).
---@param g Game
---@param hex Hex
---@param attack Attack
---@return number
function rules.hexside_multiplier(g, hex, attack)
  local least
  for _, unit in ipairs(attack.units) do
    local from = unit.at
    local multiplier = from and rules.crossing_multiplier(g, from, hex)
    if multiplier == 1 then
      return 1
    elseif multiplier then
      least = math.min(least or multiplier, multiplier)
    end
  end
  return least or 1
end

---BG-30. Rough ground or a town doubles a hex, even against guns.
---BG-32. A hex with two claims to be doubled is still only doubled.
---@param g Game
---@param hex Hex
---@param attack Attack
---@return number multiplier
---@return string cause
function rules.defence_multiplier(g, hex, attack)
  local terrain = hex.terrain
  local by_terrain = rules.charts.terrain[terrain].defence or 1
  local by_hexside = rules.hexside_multiplier(g, hex, attack)
  if by_hexside > 1 and by_hexside > by_terrain then
    return by_hexside, "the crossing"
  end
  return by_terrain, terrain
end

---BG-33. Odds are rounded down to a column, and those beyond either end use the end one.
---@param _g Game
---@param attack number
---@param defence number
---@return integer index Into the `odds` chart.
function rules.odds_column(_g, attack, defence)
  local odds = rules.charts.odds
  for index = #odds, 2, -1 do
    local column = odds[index]
    if attack * column.defence >= defence * column.attack then
      return index
    end
  end
  return 1
end

---Columns to move the odds by, each as `{ name = "flank", value = 1 }`. These rules have none:
---a mod wraps this and adds its own to the list.
---@param _g Game
---@param _attack Attack
---@return Modifier[]
function rules.column_shifts(_g, _attack)
  return {}
end

---The usual strengths as text, which is slow to make.
---@type string[]
local FIGURES = {}
for strength = 1, 100 do
  FIGURES[strength] = tostring(strength)
end

---A strength as it is printed.
---@param strength number
---@return string
local function figure(strength)
  return FIGURES[strength] or string.format("%g", strength)
end

---BG-29 to BG-34. Adds up both sides and finds the column. `types` lists the columns allowed.
---@param g Game
---@param attack Attack
---@param is_brief? boolean Only the column is wanted.
---@return Assessment
function rules.assess_attack(g, attack, is_brief)
  local strength, defence, details = 0, 0, {}
  for _, unit in ipairs(attack.units) do
    strength = strength + rules.attack_strength(g, unit, attack)
  end
  for _, hex in ipairs(attack.hexes) do
    local sum = 0
    for _, unit in ipairs(hex.units) do
      sum = sum + rules.defence_strength(g, unit, attack)
    end
    local multiplier, cause = rules.defence_multiplier(g, hex, attack)
    if multiplier ~= 1 and not is_brief then
      local product = figure(sum) .. " × " .. figure(multiplier)
      details[#details + 1] = "Defence of " .. product .. " for " .. (cause or hex.terrain)
    end
    defence = defence + sum * multiplier
  end
  local shifts = rules.column_shifts(g, attack)
  if is_brief and #shifts == 0 and not attack.type then
    local column = rules.charts.odds[rules.odds_column(g, strength, defence)].name
    return { column = column, summary = column, details = details }
  end
  return rules.assess_odds(g, strength, defence, shifts, attack.type, details)
end

---BG-33, BG-34. The column for two strengths, after any shifts and the attacker's choice.
---@param g Game
---@param strength number
---@param defence number
---@param shifts Modifier[]
---@param chosen string? A column, which counts only if it is a lower one.
---@param details string[] The working so far, which this adds to.
---@return Assessment
function rules.assess_odds(g, strength, defence, shifts, chosen, details)
  local odds, types = rules.charts.odds, {}
  local plain = rules.odds_column(g, strength, defence)
  local best = plain
  if #shifts > 0 then
    details[#details + 1] = "Odds of " .. odds[plain].name .. " before shifts"
    for _, shift in ipairs(shifts) do
      best = best + shift.value
    end
    best = math.max(1, math.min(best, #odds))
  end
  local taken = best
  for index = best, 1, -1 do
    local name = odds[index].name
    types[best - index + 1] = name
    taken = name == chosen and index or taken
  end
  if taken < best then
    details[#details + 1] = "Lowered by choice from " .. types[1]
  end
  local column = odds[taken].name
  return {
    column = column,
    modifiers = #shifts > 0 and shifts or nil,
    types = types,
    summary = figure(strength) .. " to " .. figure(defence) .. ": " .. column,
    details = details,
    aid = "combat",
    what_if = { attack = strength, defence = defence, shift = taken - plain },
  }
end

---BG-34. Before the roll, the attacker may take a lower column: it is the attack's `type`.
---@param g Game
---@param attack Attack
---@return Refusal?
function rules.check_column(g, attack)
  if attack.type then
    local types = rules.assess_attack(g, attack).types
    if not lists.has(types, attack.type) then
      local reason = "The odds are {}. The attacker may pick a lower column, but not {}."
      return refuse("BG-34", reason, types[1], attack.type)
    end
  end
end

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
