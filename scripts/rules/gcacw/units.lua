-- 1. Units and leaders.

local lists = require("std.lists")

local KINDS, TROOPS = rules.charts.kinds, rules.charts.troops

rules:declare("params", {
  {
    name = "manpower_cap",
    default = 18,
    min = 1,
    help = "The most manpower that one unit may have (GC-2).",
  },
  {
    name = "loss_points",
    title = "Points for each loss",
    type = "number",
    default = 1,
    help = "What a side scores for each point of enemy manpower lost. A house rule.",
  },
})

-- GC-4 (house). The combat value of the smallest disorganized units, and the share of its manpower,
-- rounded up, that a larger one keeps.
local DISORGANIZED = rules:chart("disorganized", { smallest = { 0.5, 1 }, keeps = 2, out_of = 3 })

-- GC-9.
local LIMITS = rules:chart("limits", { command_radius = 3 })

-- GC-6 (recalled). The most fatigue is this field's `max`.
local FATIGUE = rules.charts.fields.fatigue

-- `loss(unit, points)` follows each loss of manpower, from any cause.
rules:event("loss")

---The other side.
---@param side Side
---@return Side
function rules.enemy(side)
  return side == "union" and "confederate" or "union"
end

---GC-1. Which rows of the charts a unit uses. A leader has none.
---@param unit Unit
---@return "infantry"|"cavalry"|"artillery"|nil
function rules.arm(unit)
  return KINDS[unit.kind].arm
end

---GC-7. What a leader leads. Troops lead nothing.
---@param unit Unit
---@return "corps"|"army"|nil
function rules.leads(unit)
  return KINDS[unit.kind].leads
end

---A side's troops on the map.
---@param g Game
---@param side Side
---@return Unit[]
function rules.troops(g, side)
  return g:units({ side = side, kind = TROOPS })
end

---A side's leaders on the map.
---@param g Game
---@param side Side
---@return Unit[]
function rules.leaders(g, side)
  return lists.filter(g:units({ side = side }), rules.leads)
end

---The troops of a side that are in a hex.
---@param hex Hex
---@param side Side
---@return Unit[]
function rules.troops_in(hex, side)
  return lists.filter(hex.units, function(unit)
    return unit.side == side and rules.arm(unit)
  end)
end

---The leaders of a side who are in a hex.
---@param hex Hex
---@param side Side
---@return Unit[]
function rules.leaders_in(hex, side)
  return lists.filter(hex.units, function(unit)
    return unit.side == side and rules.leads(unit)
  end)
end

---The hexes that a side's troops stand in.
---@param g Game
---@param side Side
---@return Area
function rules.occupied_by(g, side)
  return g:occupied({ side = side, kind = TROOPS })
end

---GC-3, GC-4. A unit fights at its manpower, or at less while it is disorganized.
---@param _g Game
---@param unit Unit
---@return number
function rules.combat_value(_g, unit)
  local manpower = unit.manpower
  if not unit.disorganized then
    return manpower
  end
  return DISORGANIZED.smallest[manpower]
    or math.ceil(manpower * DISORGANIZED.keeps / DISORGANIZED.out_of)
end

---The combat value of some units together.
---@param g Game
---@param units Unit[]
---@return number
function rules.total_value(g, units)
  local total = 0
  for _, unit in ipairs(units) do
    total = total + rules.combat_value(g, unit)
  end
  return total
end

---GC-6. Adds fatigue. What would pass the limit is dropped.
---@param _g Game
---@param unit Unit
---@param levels integer
function rules.tire(_g, unit, levels)
  unit.fatigue = math.min(unit.fatigue + levels, FATIGUE.max)
end

---GC-6. Refuses a unit that can take no action at all.
---@param g Game
---@param unit Unit
---@return Refusal?
function rules.check_fresh(g, unit)
  if unit.fatigue >= FATIGUE.max then
    return refuse("GC-6", "{} is at fatigue {}, and can do no more today.", unit, unit.fatigue)
  end
  return rules.check_held(g, unit)
end

---Gives the points for a loss of manpower to the enemy (house rule).
---@param g Game
---@param unit Unit
---@param points integer
function rules.score_loss(g, unit, points)
  g:add_score(rules.enemy(unit.side), points * g.params.loss_points, "Enemy losses")
end

---@param g Game
---@param unit Unit
---@param points integer
local function count_loss(g, unit, points)
  local losses = g:store("gcacw/manpower_lost")
  losses[unit.side] = (losses[unit.side] or 0) + points
  rules.score_loss(g, unit, points)
  rules:emit("loss", g, unit, points)
end

---GC-2. Takes manpower from a unit. One that loses its last point is eliminated.
---@param g Game
---@param unit Unit
---@param points integer
function rules.lose(g, unit, points)
  if points >= unit.manpower then
    g:log("{} is eliminated.", unit)
    g:eliminate(unit)
  elseif points > 0 then
    unit.manpower = unit.manpower - points
    g:log("{} loses {} manpower, and has {}.", unit, points, unit.manpower)
    count_loss(g, unit, points)
  end
end

--- A side's losses are its manpower, and a unit is worth what it has.
rules:wrap("losses", function(inner, g, side)
  return side and (g:store("gcacw/manpower_lost")[side] or 0) or inner(g)
end)

rules:wrap("worth", function(_inner, g, unit)
  unit = g:unit(unit)
  return rules.arm(unit) and unit.manpower or 0
end)

---GC-8. All troops of a side answer to its army leader, and those of a formation, or of any part
---of it, to the corps leader who has that formation.
---@param unit Unit
---@param leader Unit
---@return boolean
function rules.is_subordinate(unit, leader)
  if unit.side ~= leader.side or not rules.arm(unit) then
    return false
  elseif rules.leads(leader) == "army" then
    return true
  end
  local own, his = unit.formation, leader.formation
  if not own or not his or #own <= #his then
    return own ~= nil and own == his
  end
  return own:sub(1, #his) == his and own:find("^%s*/", #his + 1) ~= nil
end

---A leader's subordinates among some units.
---@param leader Unit
---@param units Unit[]
---@return Unit[]
function rules.subordinates(leader, units)
  return lists.filter(units, function(unit)
    return rules.is_subordinate(unit, leader)
  end)
end

---GC-8 (house). A leader who is alone goes to his nearest subordinate, or else leaves play.
---@param g Game
---@param leader Unit
function rules.rejoin(g, leader)
  local from = leader.at --[[@as Hex]]
  local hexes = lists.hexes_of(rules.subordinates(leader, rules.troops(g, leader.side)))
  local nearest = lists.best(hexes, function(hex)
    return -from:distance(hex)
  end)
  if not nearest then
    g:log("{} has no unit on the map, and leaves it.", leader)
    g:store("gcacw/leaders_away")[leader] = true
    return g:exit(leader)
  end
  local ties = lists.filter(hexes, function(hex)
    return from:distance(hex) == from:distance(nearest)
  end)
  if #ties > 1 then
    nearest = g:choose(leader.side, "rejoin", ties, {
      prompt = leader .. " is alone. Which of his nearest units does he join?",
      rule = "GC-8",
      about = { leader },
      advice = function()
        return rules.advise_rejoining(g, leader, ties)
      end,
    })
  end
  g:log("{} is alone, and goes to {}.", leader, nearest)
  g:move(leader, nearest, "transfer")
end

--- GC-8 (house). A leader who left for want of units comes back with the first that arrives.
rules:on("enter", function(g, unit, hex, from)
  local away = not from and g:store("gcacw/leaders_away") or {}
  for leader in pairs(away) do
    if rules.is_subordinate(unit, leader) then
      away[leader] = nil
      g:log("{} arrives with {}.", leader, unit)
      g:move(leader, hex, "arrive")
    end
  end
end)

---GC-8. Sees that no leader in a hex is left without a subordinate.
---@param g Game
---@param hex Hex
function rules.settle_leaders(g, hex)
  for _, unit in ipairs(hex.units) do
    if unit.at == hex and rules.leads(unit) and #rules.subordinates(unit, hex.units) == 0 then
      rules.rejoin(g, unit)
    end
  end
end

rules:on("eliminated", function(g, unit)
  if rules.arm(unit) then
    count_loss(g, unit, unit.manpower)
  end
end)

for _, event in ipairs({ "eliminated", "exited" }) do
  rules:on(event, function(g, unit, from)
    if from and rules.arm(unit) then
      rules.settle_leaders(g, from)
    end
  end)
end

rules:on("turn_start", function(g)
  for _, hex in ipairs(lists.hexes_of(g:units())) do
    rules.settle_leaders(g, hex)
  end
end)

---GC-9, GC-14. The hexes that a line of command may not enter: those that the enemy holds, and
---those in a full enemy zone of control where no friendly unit stands.
---@param g Game
---@param side Side
---@return Area
function rules.command_barriers(g, side)
  local enemy = rules.enemy(side)
  local zone = rules.full_zone(g, enemy):minus(rules.occupied_by(g, side))
  return zone:plus(rules.occupied_by(g, enemy))
end

---GC-9. The hexes in a leader's command radius.
---@param g Game
---@param leader Unit
---@return Trace
function rules.command_radius(g, leader)
  return g:trace({
    from = leader.at,
    class = "command " .. rules.weather(g),
    points = LIMITS.command_radius,
    closed = rules.command_barriers(g, leader.side),
  })
end

--- GC-10. Friends stack without limit, so only water keeps a unit out of a hex with no enemy.
rules:wrap("may_arrive", function(inner, g, unit, hex)
  return inner(g, unit, hex) and not rules.charts.terrain[g:hex(hex).terrain].closed
end)

--- Only troops hold ground.
rules:wrap("takes_hex", function(inner, g, unit, hex)
  return rules.arm(g:unit(unit)) ~= nil and inner(g, unit, hex)
end)
