-- 5. Odds.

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
