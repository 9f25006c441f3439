-- 10D and 10E. The Virginia, and Norfolk.

local lists = require("std.lists")
local tables = require("tables")

---@class Unit
---@field garrison boolean

rules:declare("kinds", {
  {
    name = "ironclad",
    help = "The Virginia. While she is afloat, the James is the Confederates' (OR-23).",
    look = { symbol = "naval" },
  },
})

rules:declare("fields", {
  {
    name = "garrison",
    default = false,
    kinds = { "infantry", "cavalry", "artillery" },
    help = "It may not leave its box until the Union holds Norfolk (OR-66).",
  },
})

-- OR-63, OR-65 (stand-ins). She is scuttled on `scuttled` or less. An attack takes `manpower` of
-- infantry, wins on `needs` or more, and otherwise costs `loss`.
local NORFOLK = rules:chart("norfolk", { scuttled = 5, manpower = 10, needs = 6, loss = 2 })

-- OR-64 (house).
local roll_duel = tables.declare({
  name = "ironclads",
  title = "Ironclad duel (stand-in)",
  help = "After a Union challenge or a Confederate sortie (OR-64).",
  dice = "1d6",
}, {
  { to = 1, title = "The Virginia is destroyed", sinks = "confederate" },
  { to = 5, title = "A draw" },
  { title = "The Monitor is destroyed", effect = "Her gunboat is removed", sinks = "union" },
})

---The Virginia, while she is afloat.
---@param g Game
---@return Unit?
function rules.virginia(g)
  return g:units({ side = "confederate", kind = "ironclad", status = { "in_box", "on_map" } })[1]
end

---Who holds a box. Unless the scenario says otherwise, it is the Confederates.
---@param g Game
---@param box BoxName
---@return Side
function rules.box_owner(g, box)
  return g:owner(box) or "confederate"
end

---OR-64. Asks a side whether it seeks a duel.
---@param g Game
---@param side Side
---@param kind string
---@param prompt string
---@return boolean
local function seeks_duel(g, side, kind, prompt)
  return kind
    == g:choose(side, kind, { kind, "decline" }, {
      prompt = prompt .. " Each ship is lost on 1 roll in 6 (stand-in).",
      labels = { [kind] = "Seek a duel", decline = "Stay at anchor" },
      rule = "OR-64",
      advice = function()
        return rules.advise_duel(g, side) and kind or "decline"
      end,
    })
end

---10D. OR-63, OR-64.
---@param g Game
function rules.virginia_segment(g)
  local virginia = rules.virginia(g)
  local monitor = g:units({ side = "union", monitor = true, status = "in_box" })[1]
  if not virginia then
    rules.skip(g, "The Virginia is not afloat.")
  elseif rules.box_owner(g, "norfolk") == "union" then
    if rules.rolls_at_most(g, "1d6", NORFOLK.scuttled, "scuttling, a stand-in") then
      g:log("With Norfolk lost, the Virginia is scuttled.")
      g:eliminate(virginia)
    else
      g:log("The Virginia stays afloat for another week.")
    end
  elseif not monitor then
    rules.skip(g, "The Virginia has no Monitor to fight.")
  elseif
    seeks_duel(g, "union", "challenge", "Does the Monitor challenge the Virginia?")
    or seeks_duel(g, "confederate", "sortie", "Does the Virginia sortie against the Monitor?")
  then
    local line = roll_duel(g)
    g:log("The ironclads fight. {}.", line.title)
    if line.sinks then
      g:eliminate(line.sinks == "union" and monitor or virginia)
    end
  else
    g:log("Neither ironclad comes out.")
  end
end

---OR-66 (house). The defenders make for the map, and those on their way turn back.
---@param g Game
function rules.take_norfolk(g)
  local way = lists.first(rules.charts.transfers, function(way)
    return way.from == "norfolk" and way
  end)
  local leaving = lists.filter(g:units({ side = "confederate", box = "norfolk" }), function(unit)
    return rules.arm(unit) or rules.leads(unit)
  end)
  local coming = lists.filter(
    g:units({ side = "confederate", status = "in_transit" }),
    function(unit)
      return unit.arrives.box == "norfolk"
    end
  )
  g:set_owner("norfolk", "union")
  g:log("Norfolk falls.")
  for _, units in ipairs(#rules.edge_hexes(g, way.to) > 0 and { leaving, coming } or {}) do
    if #units > 0 then
      local is_returning = units == coming
      rules.set_out(
        g,
        units,
        { from = way.from, to = way.to, turns = way.turns, is_returning = is_returning }
      )
    end
  end
end

---OR-65. What the two boxes' infantry adds to an attack on Norfolk, or nil if it is empty.
---@param g Game
---@return Modifier?
function rules.norfolk_modifier(g)
  local defenders = rules.troops_at(g, "norfolk", "confederate")
  local ours = rules.manpower(rules.of_arm(rules.troops_at(g, "fort-monroe", "union"), "infantry"))
  local theirs = rules.manpower(rules.of_arm(defenders, "infantry"))
  local name = string.format("Ratio, %d to %d", ours, theirs)
  return #defenders > 0 and { name = name, value = rules.ratio_modifier(ours, theirs) } or nil
end

---10E. OR-65 (a stand-in).
---@param g Game
function rules.norfolk_segment(g)
  local infantry = rules.of_arm(rules.troops_at(g, "fort-monroe", "union"), "infantry")
  if rules.box_owner(g, "norfolk") == "union" then
    return rules.skip(g, "The Union holds Norfolk.")
  elseif rules.manpower(infantry) < NORFOLK.manpower then
    local why = "Fort Monroe lacks the {} infantry manpower for an attack on Norfolk (stand-in)."
    return rules.skip(g, why, NORFOLK.manpower)
  end
  local modifier = rules.norfolk_modifier(g)
  local odds = "It falls on a die of %d or more, and a failure costs %d manpower."
  local answer = g:choose("union", "norfolk", { "attack", "decline" }, {
    prompt = "Attack Norfolk (stand-in)? "
      .. (modifier and odds:format(NORFOLK.needs - modifier.value, NORFOLK.loss) or "It is empty."),
    labels = { attack = "Attack", decline = "Not this week" },
    rule = "OR-65",
    advice = function()
      return rules.advise_norfolk(g)
    end,
  })
  local working = { modifiers = tables.telling({ modifier }), needs = NORFOLK.needs .. " or more" }
  if answer == "decline" then
    g:log("The Union leaves Norfolk alone.")
  elseif
    not modifier or g:roll("1d6", "attack on Norfolk, a stand-in", working) >= NORFOLK.needs
  then
    rules.take_norfolk(g)
  else
    g:log("The attack on Norfolk fails.")
    rules.share_loss(g, infantry, NORFOLK.loss)
  end
end

--- OR-66. Wool may not leave his box before Norfolk falls.
rules:wrap("check_departure", function(inner, g, unit)
  if unit.garrison and unit.box and rules.box_owner(g, "norfolk") ~= "union" then
    return refuse(
      "OR-66",
      "{} must stay at {} until Norfolk falls.",
      unit,
      rules.place_title(unit.box)
    )
  end
  return inner(g, unit)
end)
