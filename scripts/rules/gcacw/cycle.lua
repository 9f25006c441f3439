-- 4. The action cycle.

local lists = require("std.lists")

---The round of the cycle that is being played.
---@class Round
---@field winner? Side Who has the initiative.
---@field union? integer The Union's die, if it rolled one.
---@field confederate? integer
---@field is_last? boolean Both sides have passed.

---The action that is under way.
---@class Doing
---@field leader? Unit The leader who was activated, or who ordered the assault.
---@field assaulting? boolean He is declaring it.
---@field escort? Unit The one unit that he has travelled with (GC-29).
---@field waiting? Unit[] Those that he activated, and that have yet to march.
---@field allowance? integer What he rolled for them.
---@field march? March
---@field supposed? Unit A unit whose march `explain` has set aside.

-- GC-24. The actions, by who takes them. `check` and `take` name rules, which get `g` and a unit.
-- A mod may add its own with `table.insert(rules.charts.actions, {...})`.
local ACTIONS = rules:chart("actions", {
  { name = "march", title = "March", by = "troops", check = "check_fresh", take = "order_march" },
  {
    name = "entrench",
    title = "Entrench",
    by = "troops",
    check = "check_entrench",
    take = "entrench",
  },
  {
    name = "activate",
    title = "Activate his units",
    by = "leader",
    check = "check_activate",
    take = "activate",
  },
  { name = "assault", title = "Assault", by = "leader", check = "check_assault", take = "assault" },
})

-- `action(side)` follows each action, once its marches and combats are over.
rules:event("action")

---@param g Game
---@return Round
function rules.round(g)
  return g:store("gcacw/round")
end

---@param g Game
---@return Doing
function rules.doing(g)
  return g:store("gcacw/doing")
end

---GC-21. The Confederates win ties.
---@param _g Game
---@return Side
function rules.wins_ties(_g)
  return "confederate"
end

---GC-21. Each side rolls a die, and the higher has the initiative.
---@param g Game
function rules.initiative(g)
  local round = rules.round(g)
  local union = g:roll("1d6", "Union initiative")
  local confederate = g:roll("1d6", "Confederate initiative")
  round.union, round.confederate = union, confederate
  round.winner = union > confederate and "union"
    or union < confederate and "confederate"
    or rules.wins_ties(g)
end

---@param name string
---@return table? action Its row among the actions.
local function action_named(name)
  return lists.first(ACTIONS, function(action)
    return action.name == name and action
  end)
end

---GC-24. Refuses an action that a unit or a leader cannot take now.
---@param g Game
---@param unit Unit
---@param name string
---@return Refusal?
function rules.check_action(g, unit, name)
  local action = action_named(name)
  if not action then
    return refuse("GC-24", 'There is no action "{}".', name)
  end
  return rules[action.check](g, unit)
end

---GC-22, GC-24. Has a side take one action or pass, and says whether it acted.
---GC-23. A side that has no legal action passes.
---@param g Game
---@param side Side
---@param prompt string
---@return boolean acted
function rules.offer_action(g, side, prompt)
  local options, labels = {}, { pass = "Pass" }
  local actors = { troops = rules.troops(g, side), leader = rules.leaders(g, side) }
  for _, action in ipairs(ACTIONS) do
    lists.extend(options, rules.action_options(actors[action.by], { action }, labels))
  end
  local answer, can_act = rules.choose_action(g, side, "action", options, "pass", {
    prompt = prompt,
    labels = labels,
    rule = "GC-24",
    check = function(option)
      return rules.check_action(g, option.unit, option.action)
    end,
    advice = function()
      return rules.advise_action(g, side)
    end,
  })
  if not answer then
    g:log(can_act and "{} passes." or "{} can do nothing, and passes.", rules.side_title(side))
    return false
  end
  rules[action_named(answer.action).take](g, answer.unit)
  g:push("end_action", side)
  return true
end

---Forgets the action that is over.
---@param g Game
---@param side Side
function rules.end_action(g, side)
  local doing = rules.doing(g)
  doing.leader, doing.escort, doing.assaulting, doing.march = nil, nil, nil, nil
  doing.waiting, doing.allowance = nil, nil
  rules:emit("action", g, side)
end

---GC-22. The winner acts or passes. After a pass, so does the other side.
---@param g Game
function rules.activation(g)
  local round = rules.round(g)
  local first = round.winner or rules.wins_ties(g)
  local second = rules.enemy(first)
  local acted = rules.offer_action(g, first, "You have the initiative. Choose a unit or a leader.")
    or rules.offer_action(g, second, "The enemy has passed. Act, or pass to end the day.")
  round.is_last = not acted
end

---GC-23. The cycle ends when both sides pass on the same roll.
---@param g Game
---@return boolean
function rules.both_passed(g)
  return rules.round(g).is_last == true
end

rules:wrap("status", function(inner, g)
  local lines, round = inner(g), rules.round(g)
  if g.phase == "activation" and round.union then
    local dice = "Initiative: Union %d, Confederate %d"
    lines[#lines + 1] = dice:format(round.union, round.confederate)
  end
  return lines
end)
