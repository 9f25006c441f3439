-- Helpers for the short lists that rules deal in. Any script may `require("std.lists")`.

local lists = {}

---Every status of a unit, for a filter that should match off the map too.
lists.ANYWHERE = { "on_map", "waiting", "in_box", "in_transit", "eliminated", "exited" }

---The statuses of a unit that is still in the game.
lists.IN_PLAY = { "on_map", "waiting", "in_box", "in_transit" }

---@param list any[]
---@param item any
---@return boolean
function lists.has(list, item)
  for index = 1, #list do
    if list[index] == item then
      return true
    end
  end
  return false
end

---@param list any[]
---@param items any[]
---@return boolean
function lists.has_all(list, items)
  for index = 1, #items do
    local item = items[index]
    if not lists.has(list, item) then
      return false
    end
  end
  return true
end

---Adds items to the end of a list.
---@generic T
---@param list T[]
---@param items T[]
---@return T[] list
function lists.extend(list, items)
  for index = 1, #items do
    local item = items[index]
    list[#list + 1] = item
  end
  return list
end

---A new list of the items that pass a test.
---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T[]
function lists.filter(list, test)
  local passed = {}
  for index = 1, #list do
    local item = list[index]
    if test(item) then
      passed[#passed + 1] = item
    end
  end
  return passed
end

---A new list without some items.
---@generic T
---@param list T[]
---@param items T[]
---@return T[]
function lists.without(list, items)
  return lists.filter(list, function(item)
    return not lists.has(items, item)
  end)
end

---Those of some units that are on the map.
---@param units Unit[]
---@param except? Unit
---@return Unit[]
function lists.on_map(units, except)
  local found = {}
  for _, unit in ipairs(units) do
    if unit.at and unit ~= except then
      found[#found + 1] = unit
    end
  end
  return found
end

---The first thing other than nil or false that `try` gives for an item.
---@generic T
---@param list T[]
---@param try fun(item: T): any
---@return any
function lists.first(list, try)
  for index = 1, #list do
    local item = list[index]
    local found = try(item)
    if found then
      return found
    end
  end
end

---The first item that `rate` puts highest, and its rating. An item rated nil is passed over.
---@generic T
---@param list T[]
---@param rate fun(item: T): number?
---@return T?
---@return number?
function lists.best(list, rate)
  local best, top
  for index = 1, #list do
    local item = list[index]
    local rating = rate(item)
    if rating and (not top or rating > top) then
      best, top = item, rating
    end
  end
  return best, top
end

---The sum of what `measure` gives for each item.
---@generic T
---@param list T[]
---@param measure fun(item: T): number
---@return number
function lists.sum(list, measure)
  local total = 0
  for index = 1, #list do
    local item = list[index]
    total = total + measure(item)
  end
  return total
end

---The hexes that some units stand in, each once.
---@param units Unit[]
---@return Hex[]
function lists.hexes_of(units)
  local hexes = {}
  for _, unit in ipairs(units) do
    local at = unit.at
    if not lists.has(hexes, at) then
      hexes[#hexes + 1] = at
    end
  end
  return hexes
end

---Every selection from a list, in the list's order, starting with the empty one.
---@generic T
---@param list T[]
---@return T[][]
function lists.subsets(list)
  local subsets = { {} }
  for _, item in ipairs(list) do
    for index = 1, #subsets do
      local subset = lists.extend({}, subsets[index])
      subset[#subset + 1] = item
      subsets[#subsets + 1] = subset
    end
  end
  return subsets
end

return lists
