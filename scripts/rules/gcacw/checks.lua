-- What is wrong or odd in a scenario or a mod, told before play.

local lists = require("std.lists")

---Fails on a row of `actions` or `march_orders` that could not be offered or carried out.
---@param chart string
---@param row table
local function check_order(chart, row)
  local what = string.format('the row "%s" of rules.charts.%s', tostring(row.name), chart)
  if type(row.name) ~= "string" then
    error(what .. " has no name. Give it one.")
  elseif chart == "actions" and row.by ~= "troops" and row.by ~= "leader" then
    error(what .. ' needs by = "troops" or by = "leader". Its check can refuse other kinds.')
  end
  for _, key in ipairs({ "check", "take" }) do
    if type(rules[row[key] or ""]) ~= "function" then
      local cause = '%s has %s = "%s", which is no rule. Define it, or mend the name.'
      error(cause:format(what, key, tostring(row[key])))
    end
  end
end

rules:on("game_start", function(g)
  if #g.sides ~= 2 or not lists.has_all(g.sides, { "union", "confederate" }) then
    error("these rules need the sides union and confederate. Write sides: [union, confederate].")
  end
  for _, chart in ipairs({ "actions", "march_orders" }) do
    for _, row in ipairs(rules.charts[chart]) do
      check_order(chart, row)
    end
  end
end)

---A formation's name without what people vary: "IV Corps" and "iv" are alike.
---@param formation string
---@return string
local function gist(formation)
  return (formation:lower():gsub("/.*", ""):gsub("corps", ""):gsub("[%s%p]", ""))
end

---The corps leader whose formation a unit with no leader nearly has.
---@param unit Unit
---@param leaders Unit[]
---@return Unit?
local function nearly_led_by(unit, leaders)
  local near
  for _, leader in ipairs(unit.formation and leaders or {}) do
    if rules.is_subordinate(unit, leader) then
      return nil
    elseif not leader.formation:find("/") and gist(leader.formation) == gist(unit.formation) then
      near = leader
    end
  end
  return near
end

---@param g Game
---@param unit Unit
---@param leaders Unit[] The corps leaders of its side that have a formation.
---@return Refusal?
---@return string? mend
local function troops_fault(g, unit, leaders)
  local hex, cap, near = unit.at, g.params.manpower_cap, nearly_led_by(unit, leaders)
  if unit.manpower > cap then
    return refuse("GC-2", "{} has {} manpower, and the cap is {}.", unit, unit.manpower, cap),
      "Lower it, or raise the param manpower_cap."
  elseif near then
    local reason = '{} is in "{}", so {} does not lead it.'
    return refuse("GC-8", reason, unit, unit.formation, near),
      string.format('Write "%s", just as he has it.', near.formation)
  elseif rules.arm(unit) == "cavalry" and unit.entrenchment ~= "none" then
    return refuse("GC-89", "{} is entrenched, which cavalry never is.", unit), "Take that off it."
  elseif hex and unit.side == "union" and #rules.troops_in(hex, "confederate") > 0 then
    return refuse("GC-10", "{} starts in {} with an enemy.", unit, hex), "Move one of them."
  end
end

---@param leader Unit
---@param own Unit[] All of his side.
---@return Refusal?
---@return string? mend
local function leader_fault(leader, own)
  local hex = leader.at
  local is_for_later = leader.held and leader.status == "waiting"
  if
    rules.leads(leader) == "corps"
    and #rules.subordinates(leader, own) == 0
    and not is_for_later
  then
    return refuse("GC-8", "No unit has the formation of {}, so he leads nobody.", leader),
      "Give him the formation of his units, spelt just the same."
  elseif hex and #rules.subordinates(leader, hex.units) == 0 then
    return refuse("GC-8", "{} starts in {} with none of his own units.", leader, hex),
      "Put him with a unit of his formation."
  end
end

---What is odd about a set-up.
---@param g Game
---@return SetUpFault[]
function rules.check_setup(g)
  local faults = {}
  for _, side in ipairs(g.sides) do
    local own = g:units({ side = side, status = lists.IN_PLAY })
    local leaders = lists.filter(own, function(unit)
      return rules.leads(unit) == "corps" and unit.formation
    end)
    for _, unit in ipairs(own) do
      local refusal, mend
      if unit.at and rules.charts.terrain[unit.at.terrain].closed then
        refusal = refuse("GC-38", "{} starts in {}, which no unit may enter.", unit, unit.at)
        mend = "Move it to land."
      elseif rules.leads(unit) then
        refusal, mend = leader_fault(unit, own)
      elseif rules.arm(unit) then
        refusal, mend = troops_fault(g, unit, leaders)
      end
      faults[#faults + 1] = refusal and { refusal = refusal, help = mend, unit = unit }
    end
  end
  for _, turn in ipairs(g.params.rain_turns) do
    if turn > g.turns then
      local refusal = refuse("GC-46", "It rains on turn {}, and the last is {}.", turn, g.turns)
      faults[#faults + 1] = { refusal = refusal, param = "rain_turns", help = "Take it out." }
    end
  end
  return faults
end
