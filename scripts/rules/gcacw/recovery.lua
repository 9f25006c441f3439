-- 13. Demoralization, entrenchment and recovery.
--
-- The core sees to GC-95: it logs each roll and its modifiers, and a refused order changes nothing.

local lists = require("std.lists")

rules:declare("params", {
  {
    name = "entrench_action",
    title = "Entrench action",
    default = true,
    help = "A unit may spend an action on an abatis (GC-89). A house rule.",
  },
})

-- GC-88 (mostly recalled). GC-91 (partly house): `next` is what a day's digging makes of it.
local WORKS = rules:chart("entrenchment", {
  none = { rung = 0, multiplier = 1, next = "breastwork" },
  abatis = { rung = 1, multiplier = 1.5, next = "breastwork" },
  breastwork = { rung = 2, multiplier = 2, next = "unfinished-fort" },
  ["unfinished-fort"] = { rung = 3, multiplier = 2, next = "fort" },
  fort = { rung = 4, multiplier = 3 },
})

-- GC-91 to GC-94 (recalled). The most fatigue at which a unit digs, and at which it rests; the
-- least at which it is exhausted; and how much it sheds.
local RECOVERY = rules:chart("recovery", { digs = 0, rests = 1, exhausts = 3, sheds = 3 })

---GC-87 (house). A rout never lowers the level, and a second one gives level 2.
---@param g Game
---@param unit Unit
---@param level integer
function rules.demoralize(g, unit, level)
  unit.demoralized = unit.demoralized > 0 and 2 or level
  g:log("{} is demoralized, at level {}.", unit, unit.demoralized)
end

---GC-88. What a unit's entrenchment multiplies its combat value and its guns by, in defence.
---GC-90 (house). Infantry and artillery use their side's fort or redoubt, if that is better.
---@param _g Game
---@param unit Unit
---@return number
function rules.works(_g, unit)
  local multiplier = WORKS[unit.entrenchment].multiplier
  if rules.arm(unit) ~= "cavalry" then
    for name, area in pairs(rules.charts.areas or {}) do
      if area.side == unit.side and area.multiplier and unit.at:is_in(name) then
        multiplier = math.max(multiplier, area.multiplier)
      end
    end
  end
  return multiplier
end

--- GC-64, GC-88. A unit that leaves its hex loses its entrenchment and its refused flanks.
rules:on("enter", function(_g, unit, _hex, from)
  if from and (unit.entrenchment ~= "none" or unit.flanks_refused) then
    unit.entrenchment, unit.flanks_refused = "none", false
  end
end)

---GC-87, GC-89. Refuses a unit that cannot dig at all, where it is.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_digger(g, unit)
  local ground = rules.ground(unit.at, rules.weather(g))
  if rules.arm(unit) == "cavalry" then
    return refuse("GC-89", "Cavalry never entrenches.")
  elseif ground.marshy and not ground.cost then
    return refuse("GC-89", "Nobody entrenches in a swamp.")
  elseif unit.demoralized > 0 then
    return refuse("GC-87", "{} is demoralized, and cannot entrench.", unit)
  end
end

---GC-89 (house).
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_entrench(g, unit)
  if not g.params.entrench_action then
    return refuse("GC-89", "This scenario has no Entrench action.")
  elseif unit.entrenchment ~= "none" then
    return refuse("GC-89", "{} is entrenched already.", unit)
  end
  return rules.check_digger(g, unit) or rules.check_fresh(g, unit)
end

---GC-89 (house). The Entrench action.
---@param g Game
---@param unit Unit
function rules.entrench(g, unit)
  rules.tire(g, unit, 1)
  unit.entrenchment = "abatis"
  g:log("{} builds an abatis, at fatigue {}.", unit, unit.fatigue)
end

---GC-91. Step 1: those of these units that have not stirred all day improve their works. It costs
---nothing, so nobody is asked (house).
---@param g Game
---@param _side Side
---@param units Unit[]
function rules.fieldworks(g, _side, units)
  local diggers = lists.filter(units, function(unit)
    return unit.fatigue <= RECOVERY.digs
      and WORKS[unit.entrenchment].next
      and not rules.check_digger(g, unit)
  end)
  for _, unit in ipairs(diggers) do
    unit.entrenchment = WORKS[unit.entrenchment].next
  end
  if #diggers > 0 then
    g:log("Works are improved by {}.", diggers)
  end
end

---GC-92. Whether rest mends a unit's disorganization. In the standard rules it always does.
---@param _g Game
---@param _unit Unit
---@return boolean
function rules.may_reorganize(_g, _unit)
  return true
end

---GC-92. Step 2: a unit that has hardly stirred recovers, and Demoralized-2 wears off a level.
---GC-93. Step 3: one that was driven hard is exhausted. GC-94. Step 4: all shed fatigue.
---@param g Game
---@param unit Unit
function rules.rest(g, unit)
  local fatigue, level = unit.fatigue, unit.demoralized
  local reorganizes = unit.disorganized and rules.may_reorganize(g, unit)
  if fatigue <= RECOVERY.rests and (reorganizes or unit.exhausted or level == 1) then
    unit.disorganized = unit.disorganized and not reorganizes
    unit.exhausted, unit.demoralized = false, level == 1 and 0 or level
    g:log("{} recovers.", unit)
  end
  if level == 2 then
    unit.demoralized = 1
  end
  if fatigue >= RECOVERY.exhausts and not unit.exhausted then
    unit.exhausted = true
    g:log("{} is exhausted.", unit)
  end
  unit.fatigue = math.max(0, fatigue - RECOVERY.sheds)
end

---The Recovery phase.
---@param g Game
function rules.recovery(g)
  for _, side in ipairs(g.sides) do
    rules.fieldworks(g, side, rules.troops(g, side))
  end
  for _, unit in ipairs(g:units({ kind = rules.charts.troops })) do
    rules.rest(g, unit)
  end
end
