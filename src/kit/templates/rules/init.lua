-- A whole rule set, to be made your own. Each side in turn moves its units, and then has each
-- attack an enemy next to it. A scenario takes it up by naming this folder under `rules`.

rules:about({ name = "NAME", version = "0.1.0" })

-- What the editor's palettes and forms offer. Any further keys, such as `cost`, are your own.
rules:declare("terrain", {
  { name = "open", look = { color = "#efe7c8" }, cost = 1, cover = 0 },
  { name = "woods", look = { color = "#b4c690", patterns = { "trees" } }, cost = 2, cover = 1 },
  { name = "town", look = { color = "#e0d3b8", patterns = { "buildings" } }, cost = 1, cover = 2 },
})
rules:declare("hexsides", { { name = "stream", look = { style = "stream" }, cost = 1 } })
rules:declare("kinds", { { name = "infantry", look = { symbol = "infantry" } } })

---@class Unit
---@field power integer
---@field speed integer
---@field shaken boolean
---@field done boolean

rules:declare("fields", {
  { name = "power", default = 3, min = 1, counter = "factor" },
  { name = "speed", default = 3, min = 0, counter = "factor" },
  { name = "shaken", default = false, counter = "stripe", help = "A second hit destroys it." },
  { name = "done", default = false, internal = true, counter = "dim" },
})

-- `defender` tells the computer roughly what a result does.
rules:declare("results", { { name = "hit", defender = { loss = 0.5 } }, { name = "miss" } })

-- 1. The turn. A step names a rule, which runs again for as long as it returns true.
rules:sequence({
  {
    name = "player_turn",
    each_side = true,
    phases = { { name = "move", step = "move" }, { name = "fight", step = "fight" } },
  },
})

rules:on("phase_end", function(g)
  for _, unit in ipairs(g:units({ done = true })) do
    unit.done = false
  end
end)

---2.1 A step costs what its terrain does, and more across a stream.
---@param _class string
---@param from Hex
---@param to Hex
---@return number
function rules.step_cost(_class, from, to)
  local stream = from:has("stream", to) and rules.charts.hexsides.stream.cost or 0
  return rules.charts.terrain[to.terrain].cost + stream
end

---2.2 A unit moves once in a turn. 2.3 It enters no hex that has a unit.
---A scenario's `held` and `exits` work because they are asked for here.
---@param g Game
---@param unit Unit
---@return Reach|Refusal
function rules.reach(g, unit)
  if unit.done then
    return refuse("2.2", "{} has already moved.", unit)
  end
  local full = { area = g:occupied({ except = unit }), refusal = refuse("2.3", "One to a hex.") }
  return rules.check_held(g, unit)
    or g:reach({
      unit = unit,
      points = unit.speed,
      class = "foot",
      rule = "2.1",
      closed = { full },
      exits = rules.exits(g, unit),
    })
end

-- 2.3 also binds reinforcements, and units that set up in a zone.
rules:wrap("may_arrive", function(inner, g, unit, hex)
  return inner(g, unit, hex) and #g:hex(hex).units == 0
end)

---What `sandtable check` warns of in a scenario's set-up.
---@param g Game
---@return SetUpFault[]
function rules.check_setup(g)
  local faults = {}
  for _, unit in ipairs(g:units()) do
    local first = unit.at.units[1]
    if first ~= unit then
      local refusal = refuse("2.3", "{} starts in the same hex as {}.", unit, first)
      table.insert(faults, { unit = unit, refusal = refusal })
    end
  end
  return faults
end

---@param g Game
---@param side Side
---@return boolean again
function rules.move(g, side)
  local move = g:choose(side, "move", { g:moves({ side = side, done = false }), "end" }, {
    -- The computer takes an exit only if it is told what that scores.
    hint = function(it)
      return it ~= "end" and it.exit and rules.exit_points(g, it.unit, it.to or it.unit.at) or 0
    end,
  })
  if move == "end" then
    return false
  end
  move.unit.done = true
  if #move.path > 0 then
    g:log("{} moves to {}.", move.unit, move.to)
    g:move(move.unit, move.path)
  end
  if move.exit then
    g:log("{} leaves the map.", move.unit)
    g:exit(move.unit)
  end
  return true
end

---3.1 Each unit attacks once, alone. 3.2 Its target is an enemy next to it.
---@param _g Game
---@param attack Attack
---@return Refusal?
function rules.check_attack(_g, attack)
  local unit, hex = attack.units[1], attack.hexes[1]
  if #attack.units > 1 or #attack.hexes > 1 or unit.done or not unit.at then
    return refuse("3.1", "Each unit attacks once, alone, against one hex.")
  elseif unit.at:distance(hex) ~= 1 or not hex.units[1] or hex.units[1].side == unit.side then
    return refuse("3.2", "{} holds no enemy next to {}.", hex, unit)
  end
end

---Every attack that a side could make, for the editor and the computer.
---@param g Game
---@param side Side
---@return Proposal[]
function rules.propose_attacks(g, side)
  local attacks = {}
  for _, unit in ipairs(g:units({ side = side, done = false })) do
    for _, hex in ipairs(g:occupied({ enemy_of = side }):near(unit.at)) do
      table.insert(attacks, { units = { unit }, hexes = { hex } })
    end
  end
  return attacks
end

---3.3 An attack hits on 4 or more, less its lead in power, and plus the target's cover.
---@param _g Game
---@param attack Attack
---@return Assessment
function rules.assess_attack(_g, attack)
  local hex = attack.hexes[1]
  local lead = attack.units[1].power - (hex.units[1] and hex.units[1].power or 0)
  local needs = math.max(2, math.min(6, 4 - lead + rules.charts.terrain[hex.terrain].cover))
  return { needs = needs, summary = "Hits on " .. needs .. " or more" }
end

---Only rolls, so that the exact odds can be found by trying every roll.
---@param g Game
---@param assessment Assessment
---@return string
function rules.resolve_attack(g, assessment)
  return g:roll("1d6", "attack") >= assessment.needs and "hit" or "miss"
end

---3.4 A hit shakes a unit, and a second destroys it and scores its power.
---@param g Game
---@param side Side
---@return boolean again
function rules.fight(g, side)
  local attack = #rules.propose_attacks(g, side) > 0
    and g:choose(side, "attack", { g:attacks(), "end" })
  if not attack or attack == "end" then
    return false
  end
  local unit, target = attack.units[1], attack.hexes[1].units[1]
  unit.done = true
  g:log("{} attacks {}.", unit, target)
  if rules.resolve_attack(g, rules.assess_attack(g, attack)) == "miss" then
    return true
  elseif target.shaken then
    g:log("{} is destroyed.", target)
    g:add_score(side, target.power, "Enemy losses")
    g:eliminate(target)
  else
    g:log("{} is shaken.", target)
    target.shaken = true
  end
  return true
end

-- The rest tells the computer what a unit is worth, and how it fights.
rules:wrap("worth", function(_, g, unit)
  return g:unit(unit).power
end)

---@param _g Game
---@param unit Unit
---@return Outlook
function rules.outlook(_g, unit)
  return { class = "foot", points = unit.speed, attacks = true }
end
