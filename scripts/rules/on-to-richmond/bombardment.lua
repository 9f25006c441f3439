-- Bombardment, by gunboats and by the siege train.

local lists = require("std.lists")
local tables = require("tables")

-- OR-37 (chart).
local MODIFIERS =
  rules:chart("bombardment_modifiers", { clear = 2, rolling = 1, fort = -1, battery = -1 })

-- OR-37, OR-38 (chart). `loss` is always lost, and `further_loss` if all were disorganized already.
local roll = tables.declare({
  name = "bombardment",
  title = "Bombardment",
  help = "+2 on a clear hex, +1 on a rolling one, -1 for a fort and -1 for a battery (OR-37).",
  dice = "1d6",
  is_modified = true,
}, {
  { to = 3, title = "No effect" },
  {
    to = 5,
    title = "D",
    effect = "All are disorganized. If they already were, one loses 1 manpower",
    disorganizes = true,
    further_loss = 1,
  },
  { title = "1D", effect = "All are disorganized, and one loses 1", disorganizes = true, loss = 1 },
})

---OR-37, OR-39 (house). They add up. A fort is a unit's finished one, or one of the map's.
---@param g Game
---@param hex Hex
---@return Modifier[]
function rules.bombardment_modifiers(g, hex)
  local has_fort = hex:is_in("confederate-fort")
    or lists.first(rules.troops_in(hex, "confederate"), function(unit)
      return unit.entrenchment == "fort"
    end)
  local terrain = hex.terrain
  return tables.telling({
    { name = terrain:gsub("^%l", string.upper) .. " terrain", value = MODIFIERS[terrain] or 0 },
    { name = "Fort", value = has_fort and MODIFIERS.fort or 0 },
    { name = "Naval battery", value = rules.has_battery(g, hex) and MODIFIERS.battery or 0 },
  })
end

---OR-38, OR-39 (house). It adds no fatigue, and the owner picks who loses.
---@param g Game
---@param firer Unit
---@param hex Hex
function rules.bombard(g, firer, hex)
  local units = rules.troops_in(hex, "confederate")
  local line = roll(g, rules.bombardment_modifiers(g, hex), "bombardment, " .. firer)
  g:log("{} bombards {} in {}: {}.", firer, units, hex, line.title)
  local steady = lists.filter(units, function(unit)
    return not unit.disorganized
  end)
  if line.disorganizes and #steady > 0 then
    for _, unit in ipairs(steady) do
      unit.disorganized = true
    end
    g:log(#steady == 1 and "{} is disorganized." or "{} are disorganized.", steady)
  end
  rules.share_loss(g, units, line.loss or #steady == 0 and line.further_loss or 0)
end

---Has the Union pick one of some hexes, and bombards it.
---@param g Game
---@param firer Unit
---@param targets Hex[]
---@param rule string
function rules.open_fire(g, firer, targets, rule)
  local hex = rules.pick(g, "union", "bombard", targets, {
    prompt = "Which hex does " .. firer .. " bombard?",
    rule = rule,
    about = { firer },
    advice = function()
      return (rules.advise_target(g, targets))
    end,
  })
  rules.bombard(g, firer, hex)
end
