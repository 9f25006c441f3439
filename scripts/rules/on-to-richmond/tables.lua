-- Tables that are read with one roll. Each is a chart that a mod can patch, and a player's aid.

local lists = require("std.lists")

local tables = {}

---One line of such a table. It holds from the line before up to `to`. The last has no limit.
---@class Line
---@field to? integer
---@field title string
---@field effect? string In words, for the viewer.
---@field [string] any

---@class DieTable
---@field name string
---@field title string
---@field help string
---@field dice string
---@field is_modified? boolean

---The rolls that a line covers, as they are printed.
---@param about DieTable
---@param lines Line[]
---@param index integer
---@return string
local function rolls_of(about, lines, index)
  local count = tonumber(about.dice:match("^%d+"))
  local from = index > 1 and lines[index - 1].to + 1 or not about.is_modified and count
  local to = index < #lines and lines[index].to or not about.is_modified and 6 * count
  if from and to then
    return from == to and tostring(to) or from .. " to " .. to
  end
  return from and from .. " or more" or to .. " or less"
end

---A line's effect, and what takes its place later.
---@param line Line
---@return string
local function effect_of(line)
  local later = line.later
  local effects = { line.effect }
  effects[#effects + 1] = later
    and ("From turn %d, %s: %s"):format(later.from, later.title, later.effect)
  return table.concat(effects, ". ")
end

---Declares a table, and gives the function that rolls on it.
---@param about DieTable
---@param lines Line[]
---@return fun(g: Game, modifiers?: Modifier[], label?: string): Line
function tables.declare(about, lines)
  rules:chart(about.name, lines)
  ---@param g Game
  ---@param modifiers? Modifier[]
  ---@param label? string
  ---@return Line
  local function roll(g, modifiers, label)
    label = label or about.title:gsub(" %(stand%-in%)", ", a stand-in")
    local total = g:roll(about.dice, label, { modifiers = modifiers })
    local index = 1
    while index < #lines and total > lines[index].to do
      index = index + 1
    end
    g:mark_cell(
      about.name,
      { modifier = rules.net(modifiers or {}) },
      { row = rolls_of(about, lines, index) }
    )
    return lines[index]
  end
  rules:on("game_start", function()
    for index = 2, #lines - 1 do
      if lines[index].to <= lines[index - 1].to then
        local cause =
          'line %d of rules.charts.%s is never rolled. Each "to" must be above the last.'
        error(cause:format(index, about.name))
      end
    end
  end)
  rules:declare("aids", {
    {
      name = about.name,
      title = about.title,
      help = about.help,
      inputs = about.is_modified and { { name = "modifier", title = "Net modifier", default = 0 } }
        or nil,
      layout = function()
        local rows = {}
        local has_effects = lists.first(lines, function(line)
          return line.effect
        end)
        for index, line in ipairs(lines) do
          local effect = has_effects and effect_of(line)
          rows[index] = { rolls_of(about, lines, index), line.title, effect }
        end
        return { columns = { about.dice, "Result", has_effects and "Effect" }, rows = rows }
      end,
      roll = function(g, assessment)
        return roll(g, { { name = "Net modifier", value = assessment.modifier or 0 } }).title
      end,
    },
  })
  return roll
end

---A modifier by strength: the `value` of the first band whose `from` the manpower reaches.
---@param name string
---@param bands { from: integer, value: integer }[] From the strongest.
---@param manpower integer
---@return Modifier
function tables.band(name, bands, manpower)
  local band = lists.first(bands, function(band)
    return manpower >= band.from and band
  end)
  return { name = manpower .. " manpower " .. name, value = band and band.value or 0 }
end

---Those of some modifiers that are not 0.
---@param modifiers Modifier[]
---@return Modifier[]
function tables.telling(modifiers)
  return lists.filter(modifiers, function(modifier)
    return modifier.value ~= 0
  end)
end

return tables
