-- 5. Marches and leader activation.

local lists = require("std.lists")

---One unit's march.
---@class March
---@field unit Unit
---@field points number What it has left to spend.
---@field moved? boolean It has entered a hex.
---@field attacked? boolean
---@field forced? boolean It has force marched.
---@field is_over? boolean
---@field tried table<Hex, boolean> The hexes of cavalry that have had their chance to slip away.

-- GC-26 (partly recalled). The dice for an allowance, and what each side adds alone and with a
-- leader. Artillery marches as infantry does (house).
local ALLOWANCE = rules:chart("allowance", {
  infantry = { dice = 1, union = 0, union_led = 1, confederate = 1, confederate_led = 2 },
  cavalry = { dice = 2, union = 0, union_led = 2, confederate = 1, confederate_led = 3 },
})

-- GC-31, GC-32 (partly recalled). What is added to the check, by the fatigue that the march brings
-- a unit to. Where there is no figure, there is no check.
-- GC-33 (house). What a roll of at least `from` does.
local EXTENDED = rules:chart("extended_march", {
  normal = { [3] = 0, [4] = 1 },
  exhausted = { [2] = 0, [3] = 1, [4] = 3 },
  sides = { union = 1, confederate = 0 },
  results = {
    { from = 6, organized_loses = 0, disorganized_loses = 1 },
    { from = 7, organized_loses = 0, disorganized_loses = 2 },
    { from = 8, organized_loses = 1, disorganized_loses = 3 },
  },
})

-- GC-34, GC-35 (recalled). The points gained, and the stragglers for each face of a die.
local FORCED = rules:chart("force_march", {
  infantry = { dice = "1d6-1", least = 2 },
  cavalry = { dice = "2d6-1", least = 4 },
  large_from = 6,
  large = { 0, 1, 1, 1, 1, 2 },
  small = { 0, 0, 1, 1, 1, 1 },
})

-- What a unit may do in a march besides move and attack. `check` and `take` name rules, which get
-- `g` and the march. A mod may add its own with `table.insert(rules.charts.march_orders, {...})`.
local ORDERS = rules:chart("march_orders", {
  {
    name = "force_march",
    title = "Force march",
    check = "check_force_march",
    take = "force_march",
  },
  {
    name = "refuse_flanks",
    title = "Refuse flanks",
    check = "check_refuse_flanks",
    take = "refuse_flanks",
  },
})

---The row of the allowance that some units use together: cavalry only if all are (house).
---@param units Unit[]
---@return "infantry"|"cavalry"
function rules.column_arm(units)
  local on_foot = lists.first(units, function(unit)
    return rules.arm(unit) ~= "cavalry"
  end)
  return on_foot and "infantry" or "cavalry"
end

---GC-26. The number of dice for some units' allowance, and what is added.
---@param _g Game
---@param units Unit[]
---@param is_led boolean
---@return integer dice
---@return integer added
function rules.allowance(_g, units, is_led)
  local row = ALLOWANCE[rules.column_arm(units)]
  return row.dice, row[units[1].side .. (is_led and "_led" or "")]
end

---GC-25, GC-27. One roll gives each of the units the same allowance.
---@param g Game
---@param units Unit[]
---@param leader? Unit
---@return integer
function rules.roll_allowance(g, units, leader)
  local dice, added = rules.allowance(g, units, leader ~= nil)
  local name = rules.side_title(units[1].side) .. (leader and ", with a leader" or "")
  local modifiers = added ~= 0 and { { name = name, value = added } } or nil
  return g:roll(dice .. "d6", "movement, " .. (leader or units[1]), { modifiers = modifiers })
end

---GC-36 (house). Takes stragglers from a unit, but never its last point.
---@param g Game
---@param unit Unit
---@param points integer
function rules.straggle(g, unit, points)
  rules.lose(g, unit, math.min(points, unit.manpower - 1))
end

---Disorganizes a unit, and says so if it was not already.
---@param g Game
---@param unit Unit
function rules.disorganize(g, unit)
  if not unit.disorganized then
    unit.disorganized = true
    g:log("{} is disorganized.", unit)
  end
end

---GC-31, GC-32. The modifiers of the check that is due at this fatigue, if one is.
---@param _g Game
---@param unit Unit
---@param fatigue integer
---@return Modifier[]?
function rules.extended_march_modifiers(_g, unit, fatigue)
  local added = EXTENDED[unit.exhausted and "exhausted" or "normal"][fatigue]
  local modifiers = {
    { name = rules.side_title(unit.side), value = EXTENDED.sides[unit.side] },
    {
      name = (unit.exhausted and "Exhausted, at fatigue " or "Fatigue ") .. fatigue,
      value = added,
    },
  }
  return added and lists.filter(modifiers, function(modifier)
    return modifier.value ~= 0
  end)
end

---GC-33. The manpower that a roll costs a unit, or nil if it does nothing at all.
---@param unit Unit
---@param roll integer
---@return integer?
function rules.extended_march_loss(unit, roll)
  local loss
  for _, row in ipairs(EXTENDED.results) do
    if roll >= row.from then
      loss = unit.disorganized and row.disorganized_loses or row.organized_loses
    end
  end
  return loss
end

---GC-31 to GC-33. Makes the check, if one is due. The march goes on whatever it shows.
---@param g Game
---@param unit Unit
function rules.extended_march(g, unit)
  local modifiers = rules.extended_march_modifiers(g, unit, unit.fatigue)
  local working = { modifiers = modifiers, needs = EXTENDED.results[1].from - 1 .. " or less" }
  local loss = modifiers
    and rules.extended_march_loss(unit, g:roll("1d6", "extended march, " .. unit, working))
  if loss then
    rules.disorganize(g, unit)
    rules.straggle(g, unit, loss)
  end
end

---GC-25. The March action: fatigue, the allowance, and then the march itself.
---@param g Game
---@param unit Unit
function rules.order_march(g, unit)
  rules.tire(g, unit, 1)
  g:log("{} marches, at fatigue {}.", unit, unit.fatigue)
  g:push("begin_march", unit, rules.roll_allowance(g, { unit }))
end

---GC-25, GC-28. A march begins with its check, and with any cavalry that slips away (GC-83).
---@param g Game
---@param unit Unit
---@param points integer
function rules.begin_march(g, unit, points)
  rules.doing(g).march = { unit = unit, points = points, tried = {} }
  rules.extended_march(g, unit)
  rules.meet_cavalry(g, rules.doing(g).march)
  g:push("march")
end

---GC-34, GC-87.
---@param g Game
---@param march March
---@return Refusal?
function rules.check_force_march(g, march)
  local unit = march.unit
  if not FORCED[rules.arm(unit)] then
    return refuse("GC-34", "Only infantry and cavalry may force march.")
  elseif unit.demoralized > 0 then
    return refuse("GC-87", "{} is demoralized, and cannot force march.", unit)
  elseif march.forced or unit.disorganized then
    return refuse("GC-34", "{} is disorganized, and cannot force march.", unit)
  elseif rules.is_engaged(g, unit) then
    return refuse("GC-34", "{} cannot force march in an enemy zone of control.", unit)
  end
end

---GC-34. The unit gains points and is disorganized. GC-35. It then rolls for stragglers.
---@param g Game
---@param march March
function rules.force_march(g, march)
  local unit = march.unit
  local row = FORCED[rules.arm(unit)]
  local gain = math.max(row.least, g:roll(row.dice, "force march, " .. unit))
  march.points, march.forced = march.points + gain, true
  g:log("{} force marches, and gains {} MP.", unit, gain)
  rules.disorganize(g, unit)
  local losses = unit.manpower >= FORCED.large_from and FORCED.large or FORCED.small
  rules.straggle(g, unit, losses[g:roll("1d6", "stragglers, " .. unit)])
end

---GC-25. One step of a march: a move, an attack or another order. Unspent points are lost.
---@param g Game
---@return boolean again
function rules.march(g)
  local march = rules.doing(g).march
  if not march or march.is_over or not march.unit.at then
    rules.doing(g).march = nil
    return false
  end
  local unit, options, labels, by_name = march.unit, {}, { ["end"] = "End the march" }, {}
  for _, order in ipairs(ORDERS) do
    options[#options + 1], labels[order.name], by_name[order.name] = order.name, order.title, order
  end
  ---@param answer any
  ---@return Refusal?
  local function check(answer)
    return by_name[answer] and rules[by_name[answer].check](g, march)
  end
  local reach = rules.reach(g, unit)
  local is_open = not reach.rule and reach:any()
    or #rules.propose_attacks(g, unit.side) > 0
    or lists.first(options, function(option)
      return not check(option)
    end)
  lists.extend(options, { g:moves({ unit }), g:attacks(), "end" })
  local answer = not is_open and "end"
    or g:choose(unit.side, "march", options, {
      prompt = string.format("%s has %g MP. Move, or attack.", unit, march.points),
      labels = labels,
      rule = "GC-25",
      check = check,
      advice = function()
        return rules.advise_march(g, march), "end"
      end,
    })
  if answer == "end" then
    march.is_over = true
  elseif by_name[answer] then
    rules[by_name[answer].take](g, march)
  elseif answer.path then
    rules.make_move(g, march, answer)
  else
    rules.attack_on_the_march(g, march, answer)
  end
  return true
end

---GC-27, GC-28. Refuses one unit that a leader would activate, or order to assault.
---@param g Game
---@param leader Unit
---@param unit Unit
---@param radius Trace His command radius.
---@return Refusal?
function rules.check_commanded(g, leader, unit, radius)
  if not rules.is_subordinate(unit, leader) then
    return refuse("GC-27", "{} is not one of the units of {}.", unit, leader)
  elseif not radius:cost(unit.at) then
    return refuse("GC-9", "{} is outside the command radius of {}.", unit, leader)
  end
  return rules.check_fresh(g, unit)
end

---The units that a leader could give an order to now.
---@param g Game
---@param leader Unit
---@return Unit[]
function rules.commanded(g, leader)
  local radius = rules.command_radius(g, leader)
  return lists.filter(rules.subordinates(leader, rules.troops(g, leader.side)), function(unit)
    return not rules.check_commanded(g, leader, unit, radius)
  end)
end

---Refuses this many units in one activation or assault. The standard rules set no limit.
---@param _g Game
---@param _leader Unit
---@param _count integer
---@return Refusal?
function rules.check_span(_g, _leader, _count)
  return nil
end

---GC-27, GC-30. Only a corps leader activates, and he needs a unit that can march.
---@param g Game
---@param leader Unit
---@return Refusal?
function rules.check_activate(g, leader)
  if rules.leads(leader) ~= "corps" then
    return refuse("GC-30", "An army leader gives no orders to units himself.")
  elseif #rules.commanded(g, leader) == 0 then
    return refuse("GC-28", "{} has no unit in his radius that can still act.", leader)
  end
  return rules.check_held(g, leader) or rules.check_span(g, leader, 1)
end

---GC-27, GC-28. The radius is measured once, and each chosen unit gains a fatigue.
---GC-29. The leader may first jump to any of them.
---@param g Game
---@param leader Unit
function rules.activate(g, leader)
  local side, radius, units =
    leader.side, rules.command_radius(g, leader), rules.commanded(g, leader)
  if #units > 1 then
    units = g:choose(
      side,
      "activate",
      { g:sets(rules.subordinates(leader, rules.troops(g, side))) },
      {
        prompt = "Which units does " .. leader .. " activate?",
        rule = "GC-27",
        check = function(chosen)
          local refusal = lists.first(chosen, function(unit)
            return rules.check_commanded(g, leader, unit, radius)
          end)
          return refusal or rules.check_span(g, leader, #chosen), true
        end,
        advice = function()
          return rules.advise_activation(g, leader)
        end,
      }
    )
  end
  rules.doing(g).leader = leader
  g:log("{} activates {}.", leader, units)
  local away = lists.filter(units, function(unit)
    return unit.at ~= leader.at
  end)
  local host = rules.pick(g, side, "jump", lists.extend(away, { "stay" }), {
    prompt = leader .. " may first join one of these units.",
    labels = { stay = "He stays" },
    rule = "GC-29",
    advice = function()
      return rules.advise_jump(g, leader, units), "stay"
    end,
  })
  if host ~= "stay" then
    g:log("{} joins {}.", leader, host)
    g:move(leader, host.at, "transfer")
  end
  for _, unit in ipairs(units) do
    rules.tire(g, unit, 1)
  end
  local doing = rules.doing(g)
  doing.allowance, doing.waiting = rules.roll_allowance(g, units, leader), units
  g:push("next_march")
end

---The allowance of a unit that has been activated and has yet to march.
---@param g Game
---@param unit Unit
---@return integer?
function rules.allowance_waiting(g, unit)
  local doing = rules.doing(g)
  return doing.waiting and lists.has(doing.waiting, unit) and doing.allowance or nil
end

---GC-27. The activated units march one after another.
---@param g Game
---@return boolean again
function rules.next_march(g)
  local doing = rules.doing(g)
  local waiting, points = lists.on_map(doing.waiting), doing.allowance or 0
  if #waiting > 0 then
    local next_up = rules.pick(g, waiting[1].side, "next", waiting, {
      prompt = "Each has " .. points .. " MP. Which marches next?",
      rule = "GC-27",
      advice = function()
        return rules.advise_next(g, waiting, points)
      end,
    })
    g:push("begin_march", next_up, points)
    doing.waiting = lists.without(waiting, { next_up })
  end
  return #waiting > 1
end

---GC-30 (house). A leader may ride with a subordinate that leaves his hex, and must if he would
---be left alone. GC-29. One who was activated travels with one unit only.
---@param g Game
---@param units Unit[] Troops that are about to leave one hex.
---@return Unit[] leaders
function rules.riders(g, units)
  local side, doing = units[1].side, rules.doing(g)
  local from = units[1].at --[[@as Hex]]
  local staying, must, may = lists.without(from.units, units), {}, {}
  for _, leader in ipairs(rules.leaders_in(from, side)) do
    local is_bound = leader == doing.leader and doing.escort and doing.escort ~= units[1]
    if #rules.subordinates(leader, staying) == 0 then
      must[#must + 1] = leader
    elseif #rules.subordinates(leader, units) > 0 and not is_bound and not leader.held then
      may[#may + 1] = leader
    end
  end
  local options = #may == 1 and { "ride", "stay" } or { g:sets(may, { min = 0 }) }
  local answer = #may > 0
    and g:choose(side, "ride", options, {
      prompt = string.format("Who rides with %s?", units[1]),
      labels = { ride = may[1] .. " rides along", stay = may[1] .. " stays" },
      rule = "GC-30",
      about = may,
      advice = function()
        local riders = rules.advise_riders(g, may, units)
        return riders, #riders > 0 and "ride" or "stay"
      end,
    })
  lists.extend(must, answer == "ride" and may or type(answer) == "table" and answer or {})
  if lists.has(must, doing.leader) then
    doing.escort = doing.escort or units[1]
  end
  return must
end
