-- 3, continued. Attachment: units merge, detach, and join another leader.

local lists = require("std.lists")

-- GC-19 (house). The largest detachment, how many a side may have, and a new one's values.
local DETACHMENTS =
  rules:chart("detachments", { manpower = 5, at_once = 6, tactical = 1, artillery = 0 })

---GC-17. Refuses to merge one unit into another.
---@param g Game
---@param unit Unit
---@param receiver Unit
---@return Refusal?
function rules.check_merge(g, unit, receiver)
  local total, cap = unit.manpower + receiver.manpower, g.params.manpower_cap
  if receiver.kind ~= unit.kind then
    return refuse("GC-17", "{} is not of the same type as {}.", receiver, unit)
  elseif total > cap then
    local reason = "{} and {} would have {} manpower, and the cap is {}."
    return refuse("GC-17", reason, unit, receiver, total, cap)
  end
  return rules.check_held(g, receiver)
end

---GC-17. Manpower and artillery add up, and the unit leaves play without counting as lost.
---GC-18 (house). The receiver keeps its name and tactical value, and takes the worse of each state.
---@param g Game
---@param unit Unit
---@param receiver Unit
function rules.merge(g, unit, receiver)
  receiver.manpower = receiver.manpower + unit.manpower
  receiver.artillery = receiver.artillery + unit.artillery
  receiver.fatigue = math.max(receiver.fatigue, unit.fatigue)
  receiver.demoralized = math.max(receiver.demoralized, unit.demoralized)
  receiver.disorganized = receiver.disorganized or unit.disorganized
  receiver.exhausted = receiver.exhausted or unit.exhausted
  receiver.flanks_refused = receiver.flanks_refused and unit.flanks_refused
  local works = rules.charts.entrenchment
  if works[unit.entrenchment].rung < works[receiver.entrenchment].rung then
    receiver.entrenchment = unit.entrenchment
  end
  g:log("{} merges into {}, which now has {} manpower.", unit, receiver, receiver.manpower)
  g:store("gcacw/merged")[unit] = true
  g:exit(unit)
end

rules:wrap("exit_points", function(inner, g, unit, hex)
  return g:store("gcacw/merged")[g:unit(unit)] and 0 or inner(g, unit, hex)
end)

---GC-19 (house). Refuses to split a detachment of this size from a unit.
---@param g Game
---@param unit Unit
---@param manpower integer
---@return Refusal?
function rules.check_detach(g, unit, manpower)
  local out = g:units({ side = unit.side, detached = true, status = lists.IN_PLAY })
  if rules.arm(unit) ~= "infantry" then
    return refuse("GC-19", "Only infantry can split off a detachment.")
  elseif manpower >= unit.manpower then
    return refuse("GC-19", "{} must keep at least 1 manpower.", unit)
  elseif #out >= DETACHMENTS.at_once then
    return refuse("GC-19", "A side may have only {} detachments at once.", DETACHMENTS.at_once)
  end
end

---GC-19 (house). The detachment has its parent's hex, command and states.
---@param g Game
---@param unit Unit
---@param manpower integer
---@return Unit detachment
function rules.detach(g, unit, manpower)
  local made = g:store("gcacw/detachments")
  made[unit] = (made[unit] or 0) + 1
  local part = g:create({
    id = unit.id .. "-det" .. made[unit],
    name = "Det. " .. made[unit] .. " of " .. unit,
    side = unit.side,
    kind = unit.kind,
    formation = unit.formation,
    manpower = manpower,
    tactical = DETACHMENTS.tactical,
    artillery = DETACHMENTS.artillery,
    fatigue = unit.fatigue,
    disorganized = unit.disorganized,
    exhausted = unit.exhausted,
    demoralized = unit.demoralized,
    entrenchment = unit.entrenchment,
    flanks_refused = unit.flanks_refused,
    detached = true,
  })
  unit.manpower = unit.manpower - manpower
  g:log("{} detaches {} manpower.", unit, manpower)
  g:move(part, unit.at, "detach")
  return part
end

---The arm that a corps leader leads: cavalry if all his units are, and otherwise infantry.
---@param g Game
---@param leader Unit
---@return string
function rules.leader_arm(g, leader)
  return rules.column_arm(rules.subordinates(leader, rules.troops(g, leader.side)))
end

---GC-20 (house). Refuses to put a unit under a corps leader.
---@param g Game
---@param unit Unit
---@param leader Unit
---@return Refusal?
function rules.check_join(g, unit, leader)
  if rules.leader_arm(g, leader) ~= rules.column_arm({ unit }) then
    return refuse("GC-20", "{} does not lead {}.", leader, rules.column_arm({ unit }))
  elseif not rules.command_radius(g, leader):cost(unit.at) then
    return refuse("GC-20", "{} is outside the command radius of {}.", unit, leader)
  end
end

---One thing that a unit may do in the Attachment phase, with a second choice that completes it.
---@class Attachment
---@field name string
---@field title string
---@field rule string
---@field prompt string What is asked next, after the unit's name.
---@field none string Why it cannot be done, if there is nothing to choose.
---@field choices fun(g: Game, unit: Unit): any[]
---@field check string The rule that refuses a choice.
---@field apply string The rule that carries it out.

---@type Attachment[]
local ATTACHMENTS = {
  {
    name = "merge",
    title = "Merge into another",
    rule = "GC-17",
    prompt = " merges into which unit?",
    none = "{} has no other unit in its hex.",
    choices = function(_g, unit)
      return lists.filter(rules.troops_in(unit.at, unit.side), function(other)
        return other ~= unit
      end)
    end,
    check = "check_merge",
    apply = "merge",
  },
  {
    name = "detach",
    title = "Split off a detachment",
    rule = "GC-19",
    prompt = " detaches how much manpower?",
    none = "{} may not detach anything.",
    choices = function()
      local sizes = {}
      for size = 1, DETACHMENTS.manpower do
        sizes[size] = size
      end
      return sizes
    end,
    check = "check_detach",
    apply = "detach",
  },
  {
    name = "join",
    title = "Join a command",
    rule = "GC-20",
    prompt = " joins which leader?",
    none = "{} has a leader already, or there is none to join.",
    choices = function(g, unit)
      local leaders = lists.filter(rules.leaders(g, unit.side), function(leader)
        return rules.leads(leader) == "corps" and leader.formation
      end)
      local own = lists.first(leaders, function(leader)
        return rules.is_subordinate(unit, leader)
      end)
      return own and {} or leaders
    end,
    check = "check_join",
    apply = "join",
  },
}

---GC-20 (house).
---@param g Game
---@param unit Unit
---@param leader Unit
function rules.join(g, unit, leader)
  unit.formation = leader.formation
  g:log("{} joins the command of {}.", unit, leader)
end

---Refuses an attachment for which no second choice is legal, with the reason for the likeliest.
---@param g Game
---@param unit Unit
---@param attachment Attachment
---@return Refusal?
local function check_attachment(g, unit, attachment)
  local why
  for _, choice in ipairs(attachment.choices(g, unit)) do
    local refusal = rules[attachment.check](g, unit, choice)
    if not refusal then
      return rules.check_held(g, unit)
    end
    why = why or refusal
  end
  return why or refuse(attachment.rule, attachment.none, unit)
end

---One step of the Attachment phase (GC-17 to GC-20).
---@param g Game
---@param side Side
---@return boolean again
function rules.attachment(g, side)
  local labels, by_name = { ["end"] = "End attachment" }, {}
  for _, attachment in ipairs(ATTACHMENTS) do
    by_name[attachment.name] = attachment
  end
  local options = rules.action_options(rules.troops(g, side), ATTACHMENTS, labels)
  ---@param option Action
  ---@return Refusal?
  local function check(option)
    return check_attachment(g, option.unit, by_name[option.action])
  end
  local answer, was_asked = rules.choose_action(g, side, "attachment", options, "end", {
    prompt = "Merge units, split off a detachment, or put a unit under a leader.",
    labels = labels,
    rule = "GC-17",
    check = check,
    advice = function()
      return rules.advise_attachment(g, options, check), "end"
    end,
  })
  if not was_asked then
    rules.skip(g, "No {} unit can merge, detach or join a leader.", rules.side_title(side))
  end
  if not answer then
    return false
  end
  local unit, attachment = answer.unit, by_name[answer.action]
  local choice = rules.pick(g, side, attachment.name, attachment.choices(g, unit), {
    prompt = unit .. attachment.prompt,
    rule = attachment.rule,
    about = { unit },
    check = function(choice)
      return rules[attachment.check](g, unit, choice)
    end,
    advice = function()
      return attachment.name == "detach" and rules.advise_detachment(g, unit) or nil
    end,
  })
  rules[attachment.apply](g, unit, choice)
  return true
end
