-- The ways in which the rules put a choice to a side. No rule is decided here.

local lists = require("std.lists")

---Something that a unit may be told to do. `check` and `take` name rules, which get `g` and it.
---@class Order
---@field name string
---@field title string
---@field check string
---@field take string

---Like `g:choose` among plain options, but takes the only legal one without asking.
---@param g Game
---@param side Side
---@param kind string
---@param options Option[]
---@param question Question
---@return any
function rules.pick(g, side, kind, options, question)
  local legal = lists.filter(options, function(option)
    return not (question.check and question.check(option))
  end)
  return #legal == 1 and legal[1] or g:choose(side, kind, options, question)
end

---Told why a side is not asked, as `g:log` would be. The standard rules say nothing.
---@param _g Game
---@param _why string
---@param ... any
function rules.skip(_g, _why, ...) end -- luacheck: no unused args

---Each of some actions for each of some units, as options. Their titles go among the labels.
---@param units Unit[]
---@param actions { name: string, title: string }[]
---@param labels table<string, string>
---@return Action[]
function rules.action_options(units, actions, labels)
  local options = {}
  for _, action in ipairs(actions) do
    labels[action.name] = action.title
    for _, unit in ipairs(units) do
      options[#options + 1] = { unit = unit, action = action.name }
    end
  end
  return options
end

---Asks for one of some actions, or for the label `halt`. It does not ask if none is legal.
---@param g Game
---@param side Side
---@param kind string
---@param options Action[]
---@param halt string
---@param question Question Its `check` is asked about the actions only.
---@return Action? chosen
---@return boolean was_asked
function rules.choose_action(g, side, kind, options, halt, question)
  local check = question.check --[[@as fun(option: Action): Refusal?]]
  local is_open = lists.first(options, function(option)
    return not check(option)
  end)
  if not is_open then
    return nil, false
  end
  question.check = function(answer)
    return answer ~= halt and check(answer) or nil
  end
  local answer = g:choose(side, kind, lists.extend(lists.extend({}, options), { halt }), question)
  return answer ~= halt and answer or nil, true
end

---Has a side give one of some orders to one of some units, or answer "end", and carries it out.
---@param g Game
---@param side Side
---@param kind string
---@param units Unit[]
---@param orders Order[]
---@param question Question
---@return boolean was_given
---@return boolean was_asked
function rules.give_order(g, side, kind, units, orders, question)
  local by_name = {}
  for _, order in ipairs(orders) do
    by_name[order.name] = order
  end
  question.labels = question.labels or {}
  question.check = function(option)
    return rules[by_name[option.action].check](g, option.unit)
  end
  local options = rules.action_options(units, orders, question.labels)
  local answer, was_asked = rules.choose_action(g, side, kind, options, "end", question)
  if answer then
    rules[by_name[answer.action].take](g, answer.unit)
  end
  return answer ~= nil, was_asked
end
