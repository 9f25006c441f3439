-- 10. Results.

local lists = require("std.lists")

-- GC-70 (chart). The upper limit of each loss column. One more column takes all that is larger.
local COLUMNS = rules:chart("loss_columns", {
  defender = { 3, 6, 11, 18, 26, 37, 49 },
  attacker = { 3, 6, 11, 18, 26, 37, 49, 59, 69 },
})

---@param defender string
---@param attacker string
---@param defender_loss integer[]
---@param attacker_loss integer[]
---@return table
local function row(defender, attacker, defender_loss, attacker_loss)
  return {
    defender = defender,
    attacker = attacker,
    defender_loss = defender_loss,
    attacker_loss = attacker_loss,
  }
end

-- GC-69, GC-77 (chart, version 1.3). By the modified combat result: each side's letters, and each
-- side's loss in its own columns. Change a cell with, say,
-- `rules:patch("combat", { [6] = { defender_loss = { [7] = 5 } } })`.
local COMBAT = rules:chart("combat", {
  [10] = row("DR*", "a", { 3, 4, 5, 5, 6, 8, 9, 11 }, { 0, 0, 0, 0, 0, 0, 0, 0, 1, 1 }),
  [9] = row("DR*", "a", { 2, 3, 4, 4, 5, 7, 8, 10 }, { 0, 0, 0, 0, 0, 0, 0, 1, 1, 1 }),
  [8] = row("DR*", "a", { 2, 2, 3, 4, 5, 7, 7, 9 }, { 0, 0, 0, 0, 0, 0, 1, 1, 1, 2 }),
  [7] = row("DR", "a", { 1, 2, 2, 3, 4, 6, 7, 8 }, { 0, 0, 0, 0, 0, 1, 1, 1, 2, 2 }),
  [6] = row("DR", "a", { 1, 2, 2, 3, 3, 4, 6, 6 }, { 0, 0, 0, 0, 1, 1, 1, 2, 2, 3 }),
  [5] = row("DR", "Ea", { 1, 2, 2, 3, 3, 3, 4, 5 }, { 0, 0, 0, 0, 1, 1, 2, 2, 3, 3 }),
  [4] = row("DR", "fa", { 0, 1, 1, 2, 3, 3, 4, 5 }, { 0, 0, 0, 1, 1, 2, 3, 3, 4, 5 }),
  [3] = row("Dr", "Fa", { 0, 0, 1, 1, 2, 2, 3, 4 }, { 0, 0, 0, 1, 2, 2, 3, 4, 5, 6 }),
  [2] = row("Dr", "Da", { 0, 0, 1, 1, 2, 2, 2, 3 }, { 0, 0, 1, 1, 2, 2, 3, 4, 5, 6 }),
  [1] = row("D", "D", { 0, 0, 0, 1, 1, 2, 2, 2 }, { 0, 1, 1, 1, 2, 3, 3, 4, 5, 7 }),
  [0] = row("D", "D", { 0, 0, 0, 0, 1, 1, 2, 2 }, { 0, 1, 1, 1, 2, 3, 4, 5, 6, 8 }),
  [-1] = row("F", "D", { 0, 0, 0, 0, 1, 1, 1, 2 }, { 0, 1, 1, 1, 2, 3, 5, 6, 7, 8 }),
  [-2] = row("f", "D", { 0, 0, 0, 0, 0, 1, 1, 1 }, { 0, 1, 2, 2, 3, 3, 5, 7, 8, 9 }),
  [-3] = row("-", "D", { 0, 0, 0, 0, 0, 1, 1, 1 }, { 1, 2, 2, 2, 3, 4, 5, 7, 8, 9 }),
  [-4] = row("-", "D", { 0, 0, 0, 0, 0, 0, 1, 1 }, { 1, 2, 2, 2, 3, 5, 6, 8, 9, 10 }),
  [-5] = row("-", "D", { 0, 0, 0, 0, 0, 0, 0, 1 }, { 1, 2, 2, 3, 4, 6, 7, 9, 11, 12 }),
  [-6] = row("-", "D", { 0, 0, 0, 0, 0, 0, 0, 0 }, { 2, 2, 3, 3, 5, 6, 8, 10, 12, 13 }),
  [-7] = row("-", "D", { 0, 0, 0, 0, 0, 0, 0, 0 }, { 2, 3, 4, 4, 5, 7, 9, 11, 13, 15 }),
  [-8] = row("-", "D", { 0, 0, 0, 0, 0, 0, 0, 0 }, { 3, 4, 5, 5, 6, 8, 10, 12, 14, 16 }),
})

local WORST, BEST = -8, 10

-- GC-72 (chart), GC-73 (recalled). `ends` stops an attacker's march.
local LETTERS = rules:chart("letters", {
  D = { fatigue = 3, disorganizes = true, ends = true },
  F = { fatigue = 2, ends = true },
  f = { fatigue = 1, ends = true },
  E = { ends = true },
  a = { advances = true },
  r = { flight = "retreat" },
  R = { flight = "rout", demoralizes = 1 },
  ["R*"] = { flight = "rout", demoralizes = 2 },
})

-- The defender's letters, from his worst. The harms only colour the odds.
rules:declare("results", {
  {
    name = "DR*",
    title = "DR*: he routs, demoralized 2",
    defender = { loss = 0.3, retreats = true },
  },
  {
    name = "DR",
    title = "DR: he routs, demoralized 1",
    defender = { loss = 0.15, retreats = true },
  },
  {
    name = "Dr",
    title = "Dr: the defender retreats",
    attacker = { loss = 0.05 },
    defender = { loss = 0.1, retreats = true },
  },
  {
    name = "D",
    title = "D: both are disorganized",
    attacker = { loss = 0.1, disruption = 0.3 },
    defender = { loss = 0.05, disruption = 0.3 },
  },
  { name = "F", title = "F: repulsed; he tires by 2", attacker = { loss = 0.1, disruption = 0.3 } },
  {
    name = "f",
    title = "f: repulsed; he tires by 1",
    attacker = { loss = 0.15, disruption = 0.5 },
  },
  {
    name = "-",
    title = "Repulsed, and disorganized",
    attacker = { loss = 0.25, disruption = 0.7 },
  },
})

-- `combat(battle, reading)` follows each combat, once its retreat and its advance are over.
rules:event("combat")

---@class CombatAssessment: Assessment
---@field attack number The attacker's combat value.
---@field defence number The defender's, before entrenchment (GC-71).
---@field modifier integer The sum of `modifiers`.
---@field modifiers Modifier[]
---@field chancy integer What the artillery adds if an extra die is even.

---What the chart gives for one roll.
---@class Reading
---@field mcr integer The row.
---@field defender string His letters.
---@field attacker string
---@field defender_column integer
---@field attacker_column integer
---@field defender_loss integer
---@field attacker_loss integer

---All that a roll on the chart depends on.
---@param attack number
---@param defence number
---@param modifiers Modifier[]
---@param chancy integer
---@return CombatAssessment
function rules.assessment(attack, defence, modifiers, chancy)
  local net = rules.net(modifiers)
  local details = {}
  if chancy ~= 0 then
    details[1] = string.format("%+d Artillery, if an extra die is even", chancy)
  end
  return {
    attack = attack,
    defence = defence,
    modifier = net,
    modifiers = modifiers,
    chancy = chancy,
    summary = string.format("%g against %g, at %+d", attack, defence, net),
    details = details,
    aid = "combat",
  }
end

---All that the roll of a combat depends on.
---@param g Game
---@param battle Combat
---@return CombatAssessment
function rules.assess_battle(g, battle)
  local attack = rules.total_value(g, battle.attackers)
  local defence = rules.total_value(g, battle.defenders)
  local modifiers, chancy = rules.modifiers(g, battle)
  if type(modifiers) ~= "table" then
    error("rules.modifiers gave no list. Return the one that inner gave, and its second value.")
  end
  local assessment = rules.assessment(attack, defence, modifiers, chancy or 0)
  local entrenched = rules.entrenched_value(g, battle.defenders)
  if entrenched ~= defence then
    table.insert(assessment.details, string.format("His works make the defence %g", entrenched))
  end
  assessment.what_if = rules.combat_inputs(g, battle, assessment)
  return assessment
end

---@param g Game
---@param attack Attack
---@return CombatAssessment
function rules.assess_attack(g, attack)
  local battle = rules.battle(g, attack)
  local assessment = rules.assess_battle(g, battle)
  assessment.types = rules.attack_types(g, attack)
  local cost = (rules.charts.attack_types[battle.type] or {})[rules.arm(attack.units[1]) or ""]
  if battle.type == "assault" then
    table.insert(assessment.details, "It goes in only if a corps leader passes his roll (GC-51)")
  elseif cost then
    table.insert(assessment.details, "It takes " .. cost .. " MP")
  end
  return assessment
end

---GC-54. The attacker's die less the defender's, with every modifier.
---GC-59 (house). A starred artillery value has its die first.
---@param g Game
---@param assessment CombatAssessment
---@return integer mcr
function rules.roll_combat(g, assessment)
  local modifiers, chancy = lists.extend({}, assessment.modifiers), assessment.chancy
  if chancy ~= 0 and g:roll("1d6", "artillery", { needs = "an even number" }) % 2 == 0 then
    modifiers[#modifiers + 1] = { name = "Artillery", value = chancy }
  end
  return g:roll("1d6", "attacker", { modifiers = modifiers }) - g:roll("1d6", "defender")
end

---GC-70. A heading is its column's upper limit, and halves are kept (house).
---@param limits number[]
---@param value number
---@return integer
local function column(limits, value)
  for index, limit in ipairs(limits) do
    if value <= limit then
      return index
    end
  end
  return #limits + 1
end

---GC-69. Each side's loss is under its own combat value. Past either end, the end row is used.
---@param mcr integer
---@param attack number
---@param defence number
---@return Reading
function rules.read_chart(mcr, attack, defence)
  mcr = math.max(WORST, math.min(BEST, mcr))
  local line = COMBAT[mcr]
  local ours, theirs = column(COLUMNS.attacker, attack), column(COLUMNS.defender, defence)
  return {
    mcr = mcr,
    defender = line.defender,
    attacker = line.attacker,
    defender_column = theirs,
    attacker_column = ours,
    defender_loss = line.defender_loss[theirs],
    attacker_loss = line.attacker_loss[ours],
  }
end

---Rolls a combat, and reads the chart.
---@param g Game
---@param assessment CombatAssessment
---@return Reading
function rules.roll_on_chart(g, assessment)
  local mcr = rules.roll_combat(g, assessment)
  local reading = rules.read_chart(mcr, assessment.attack, assessment.defence)
  rules.mark_reading(g, assessment, reading)
  return reading
end

---GC-76. The exact odds of an attack come from running this.
---@param g Game
---@param assessment CombatAssessment
---@return string
function rules.resolve_attack(g, assessment)
  return rules.roll_on_chart(g, assessment).defender
end

---What one side's letters do, all together.
---@class Effects
---@field fatigue? integer
---@field disorganizes? boolean
---@field ends? boolean
---@field advances? boolean
---@field flight? "retreat"|"rout"
---@field demoralizes? integer

---GC-72.
---@param letters string
---@return Effects
function rules.effects(letters)
  local effects = {}
  for letter in letters:gmatch("%a%*?") do
    for key, value in pairs(LETTERS[letter] or error('"' .. letter .. '" is no result.')) do
      effects[key] = value
    end
  end
  return effects
end

---GC-74. The owner shares a loss among his units, a point at a time. Any surplus is ignored.
---@param g Game
---@param units Unit[]
---@param points integer
function rules.share_loss(g, units, points)
  local shares, is_spread = {}, false
  ---@param unit Unit
  ---@return integer
  local function left(unit)
    return unit.manpower - (shares[unit] or 0)
  end
  for point = points, 1, -1 do
    local able = lists.filter(units, function(unit)
      return left(unit) > 0
    end)
    local loser = lists.best(able, left)
    if #able > 1 and not is_spread and lists.sum(able, left) > point then
      local answer = g:choose(able[1].side, "loss", lists.extend(able, { "spread" }), {
        prompt = "Which unit loses a point of manpower? " .. point .. " to lose.",
        labels = { spread = "Take it from the largest" },
        rule = "GC-74",
        advice = function()
          return "spread"
        end,
      })
      is_spread = answer == "spread"
      loser = is_spread and loser or answer
    end
    if loser then
      shares[loser] = (shares[loser] or 0) + 1
    end
  end
  for _, unit in ipairs(units) do
    rules.lose(g, unit, shares[unit] or 0)
  end
end

---GC-75. Any of the attackers may enter the emptied hex, at no cost and whatever the zones.
---@param g Game
---@param battle Combat
function rules.advance(g, battle)
  local able, target = lists.on_map(battle.attackers), battle.target
  if #able == 0 or #rules.troops_in(target, rules.enemy(battle.side)) > 0 then
    return
  end
  local option = #able == 1 and { unit = able[1], path = { target } } or g:sets(able)
  local answer = g:choose(battle.side, "advance", { option, "stay" }, {
    prompt = string.format("%s may advance into %s.", #able == 1 and able[1] or "Any", target),
    labels = { stay = "No advance" },
    rule = "GC-75",
    advice = function()
      local going = rules.advise_advance(g, battle, able)
      return #going > 0 and (#able == 1 and option or going) or "stay"
    end,
  })
  local going = answer == "stay" and {} or answer.unit and able or answer
  for _, from in ipairs(lists.hexes_of(going)) do
    local units = lists.filter(going, function(unit)
      return unit.at == from
    end)
    local leaders = rules.riders(g, units)
    g:log(#units == 1 and "{} advances into {}." or "{} advance into {}.", units, target)
    rules.convey(g, units, leaders, { target }, "advance")
  end
end

---GC-72. The letters apply to every unit that took part.
---GC-73. Disorganization costs a unit that already has it nothing more.
---@param g Game
---@param units Unit[]
---@param effects Effects
local function shake(g, units, effects)
  for _, unit in ipairs(lists.on_map(units)) do
    rules.tire(g, unit, effects.fatigue or 0)
    if effects.disorganizes then
      rules.disorganize(g, unit)
    end
  end
end

---Fights a combat. GC-74. Losses come first, then fatigue and disorganization, the retreat,
---demoralization and the advance.
---@param g Game
---@param battle Combat
---@return boolean goes_on Whether a marching attacker may go on (GC-75).
function rules.fight(g, battle)
  local assessment, attackers = rules.assess_battle(g, battle), battle.attackers
  local title = rules.charts.attack_types[battle.type].title
  g:log("{}: {} against {} in {}.", title, attackers, battle.defenders, battle.target)
  local reading = rules.roll_on_chart(g, assessment)
  g:log(
    "Result {}. Defender: {}, loses {}. Attacker: {}, loses {}.",
    string.format("%+d", reading.mcr),
    reading.defender == "-" and "no effect" or reading.defender,
    reading.defender_loss,
    reading.attacker,
    reading.attacker_loss
  )
  local ours, theirs = rules.effects(reading.attacker), rules.effects(reading.defender)
  local barred = lists.hexes_of(attackers)
  for _, unit in ipairs(attackers) do
    unit.flanks_refused = false
  end
  rules.share_loss(g, battle.defenders, reading.defender_loss)
  rules.share_loss(g, attackers, reading.attacker_loss)
  shake(g, battle.defenders, theirs)
  shake(g, attackers, ours)
  if #lists.on_map(battle.defenders) > 0 then
    local flight = rules.flight(
      g,
      lists.on_map(battle.defenders),
      theirs.flight or "retreat",
      battle.from,
      barred
    )
    rules.retreat(g, flight, theirs.flight == nil)
  end
  for _, unit in ipairs(theirs.demoralizes and lists.on_map(battle.defenders) or {}) do
    rules.demoralize(g, unit, theirs.demoralizes)
  end
  if ours.advances then
    rules.advance(g, battle)
  end
  rules:emit("combat", g, battle, reading)
  return not ours.ends
end
