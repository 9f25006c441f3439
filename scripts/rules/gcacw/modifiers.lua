-- 9. Combat modifiers. All are written from the attacker's side (GC-54).

local lists = require("std.lists")

---All that the modifiers of one combat depend on.
---@class Combat
---@field side Side The attacker.
---@field type string
---@field attackers Unit[]
---@field defenders Unit[]
---@field leaders Unit[] The attacker's leaders who count (GC-57).
---@field from Hex The attackers' hex, or the one that began a grand assault.
---@field target Hex
---@field is_grand? boolean

rules:declare("params", {
  {
    name = "union_panic",
    default = false,
    help = "Union attacks are at -1 (GC-67). An event may set the flag union_panic instead.",
  },
})

-- GC-56 (recalled). The limits of the ratio modifier.
local RATIO = rules:chart("ratio", { least = -12, most = 13 })

-- GC-58 (mostly recalled; the last row is house). Each row holds from a difference of `from`.
-- GC-59. The column named in `starred` applies only if an extra die is even.
local ARTILLERY = rules:chart("artillery", {
  { from = 8, clear = 2, rolling = 1, rough = 1, other = 0, starred = "rough" },
  { from = 5, clear = 1, rolling = 1, rough = 0, other = 0, starred = "rolling" },
  { from = 2, clear = 0, rolling = 0, rough = 0, other = 0 },
  { from = -3, clear = -1, rolling = -1, rough = -1, other = 0, starred = "rough" },
  { from = -11, clear = -2, rolling = -2, rough = -1, other = 0 },
  { clear = -3, rolling = -2, rough = -1, other = 0 },
})

-- GC-61, GC-62 (recalled). The share of the defence that it takes to cover a hex, and by the
-- number of hexes covered, the bonus and the least that it can be cut to.
-- GC-63, GC-64 (house). Against refused flanks, a bonus of `strong_from` or more becomes `strong`,
-- and any other `weak`. Refusing them takes `cost` movement points.
local FLANKS = rules:chart("flanks", {
  share = 0.25,
  covered = { [5] = { bonus = 2, least = 0 }, [6] = { bonus = 4, least = 1 } },
  refused = { strong_from = 3, strong = 2, weak = 1, cost = 2 },
})

-- GC-65 to GC-67 (chart).
local MODIFIERS = rules:chart("modifiers", {
  creek = -1,
  crossing = -2,
  ridge = -2,
  mountain = -2,
  mountain_from_mountain = -1,
  hill = -1,
  rain = -1,
  demoralized = 1,
  panic = -1,
})

---GC-68. Modifiers add together.
---@param modifiers Modifier[]
---@return integer
function rules.net(modifiers)
  return lists.sum(modifiers, function(modifier)
    local cause = 'the modifier "%s" must be a whole number. Round it with math.floor.'
    return math.tointeger(modifier.value) or error(cause:format(tostring(modifier.name)))
  end)
end

---GC-57. The corps leaders who stand with a subordinate among some units.
---@param units Unit[]
---@return Unit[]
function rules.corps_leaders_with(units)
  local leaders = {}
  for _, unit in ipairs(units) do
    for _, other in ipairs(unit.at and unit.at.units or {}) do
      if rules.leads(other) == "corps" and rules.is_subordinate(unit, other) then
        leaders[#leaders + 1] = not lists.has(leaders, other) and other or nil
      end
    end
  end
  return leaders
end

---The combat that an attack would be. The leader of an assault that is being declared counts
---wherever he is, since he will jump to it (GC-50).
---@param g Game
---@param attack Attack
---@return Combat
function rules.battle(g, attack)
  local first, target, doing = attack.units[1], attack.hexes[1], rules.doing(g)
  local attackers = lists.filter(attack.units, rules.arm)
  local leaders = rules.corps_leaders_with(attackers)
  leaders[#leaders + 1] = doing.assaulting and doing.leader or nil
  return {
    side = first.side,
    type = rules.attack_type(g, attack),
    attackers = attackers,
    defenders = rules.troops_in(target, rules.enemy(first.side)),
    leaders = leaders,
    from = first.at or target,
    target = target,
  }
end

---GC-55, GC-56. Even odds are 0, 2 to 1 is +1 and 1 to 2 is -1. Rounding favours the defender.
---@param attack number
---@param defence number
---@return integer
function rules.ratio_modifier(attack, defence)
  if attack <= 0 or defence <= 0 then
    return attack <= 0 and RATIO.least or RATIO.most
  end
  local ratio = attack >= defence and math.floor(attack / defence) - 1
    or 1 - math.ceil(defence / attack)
  return math.max(RATIO.least, math.min(RATIO.most, ratio))
end

---GC-55. The defenders' combat value after entrenchment.
---@param g Game
---@param defenders Unit[]
---@return number
function rules.entrenched_value(g, defenders)
  return lists.sum(defenders, function(unit)
    return rules.combat_value(g, unit) * rules.works(g, unit)
  end)
end

---GC-57. The best tactical value among some units and leaders.
---@param units Unit[]
---@param leaders Unit[]
---@return integer
local function best_tactical(units, leaders)
  local _, best = lists.best(lists.extend(lists.extend({}, units), leaders), function(unit)
    return unit.tactical
  end)
  return best or 0
end

---The guns that a unit brings to a combat, before entrenchment.
---@param _g Game
---@param unit Unit
---@return number
function rules.guns(_g, unit)
  return unit.artillery
end

---GC-58. Each side's guns in a combat. The defender's count their entrenchment.
---@param g Game
---@param battle Combat
---@return number attacking
---@return number defending
function rules.battle_guns(g, battle)
  local attacking = lists.sum(battle.attackers, function(unit)
    return rules.guns(g, unit)
  end)
  return attacking,
    lists.sum(battle.defenders, function(unit)
      return rules.guns(g, unit) * rules.works(g, unit)
    end)
end

---GC-58. The difference in guns is read under the defender's terrain.
---GC-59. A defender with no guns never causes a minus.
---@param attacking number
---@param defending number After entrenchment.
---@param ground Ground
---@return integer modifier
---@return boolean is_starred
function rules.artillery_modifier(attacking, defending, ground)
  local difference, column = math.floor(attacking - defending), ground.guns or "other"
  local row = lists.first(ARTILLERY, function(row)
    return difference >= (row.from or difference) and row
  end) or ARTILLERY[#ARTILLERY]
  if defending == 0 and row[column] < 0 then
    return 0, false
  end
  return row[column], row.starred == column
end

---GC-60 (c), (d). Whether the ground itself closes a hex beside the defender.
---@param target Hex
---@param hex Hex
---@param weather Weather
---@return boolean
local function is_closed_off(target, hex, weather)
  local ground = rules.ground(hex, weather)
  return ground.closed == true
    or ground.cost == false and #target:routes(hex) == 0
    or rules.check_hexside(target, hex, weather) ~= nil
end

---GC-60 (a), (b). For each hex beside the defender, the combat value of the attacker's units that
---stand in it or control it, and whether any does so by more than a restricted zone.
---@param g Game
---@param battle Combat
---@param weather Weather
---@return table<Hex, number> values
---@return table<Hex, boolean> is_firm
local function cover(g, battle, weather)
  local target, values, is_firm = battle.target, {}, {}
  local marching = battle.is_grand and {} or battle.attackers
  ---@param unit Unit
  ---@param at Hex
  local function add(unit, at)
    for _, hex in ipairs(unit.demoralized == 0 and target.neighbors or {}) do
      if at == hex or g:zone_reaches("zone " .. weather, at, hex) then
        values[hex] = (values[hex] or 0) + rules.combat_value(g, unit)
        is_firm[hex] = is_firm[hex] or at == hex or g:zone_reaches("full " .. weather, at, hex)
      end
    end
  end
  for _, unit in ipairs(lists.on_map(marching)) do
    add(unit, battle.from)
  end
  local near = rules.occupied_by(g, battle.side):intersect(g:area(target:within(2)))
  for _, at in ipairs(near:hexes()) do
    for _, unit in ipairs(lists.without(rules.troops_in(at, battle.side), marching)) do
      add(unit, at)
    end
  end
  return values, is_firm
end

---GC-60, GC-61. Five or six covered hexes round the defender give a bonus.
---GC-62. It drops by one for each that is covered only weakly, or that his steady friends hold.
---A restricted zone is weak even in a hex that the ground closes too (house).
---@param g Game
---@param battle Combat
---@param defence number After entrenchment.
---@return integer bonus
---@return integer covered
function rules.flank_bonus(g, battle, defence)
  local target, weather = battle.target, rules.weather(g)
  local values, is_firm = cover(g, battle, weather)
  local covered = 6 - #target.neighbors
  local weak = covered
  for _, hex in ipairs(target.neighbors) do
    if values[hex] and values[hex] >= defence * FLANKS.share then
      local friends = rules.troops_in(hex, rules.enemy(battle.side))
      local is_held = lists.first(friends, function(unit)
        return unit.demoralized == 0
      end)
      local is_empty = #friends == 0 and #rules.troops_in(hex, battle.side) == 0
      covered, weak = covered + 1, weak + ((is_held or is_empty and not is_firm[hex]) and 1 or 0)
    elseif is_closed_off(target, hex, weather) then
      covered, weak = covered + 1, weak + 1
    end
  end
  local row = FLANKS.covered[covered]
  return row and math.max(row.least, row.bonus - weak) or 0, covered
end

---GC-64 (house).
---@param _g Game
---@param march March
---@return Refusal?
function rules.check_refuse_flanks(_g, march)
  local unit, cost = march.unit, FLANKS.refused.cost
  if rules.arm(unit) ~= "infantry" then
    return refuse("GC-64", "Only infantry can refuse its flanks.")
  elseif unit.flanks_refused then
    return refuse("GC-64", "{} has refused its flanks already.", unit)
  elseif march.points < cost then
    return refuse("GC-64", "Refusing flanks takes {} MP, and {} has {}.", cost, unit, march.points)
  end
end

---GC-64 (house). It ends the march. The mark goes when the unit moves, attacks or retreats.
---@param g Game
---@param march March
function rules.refuse_flanks(g, march)
  march.unit.flanks_refused, march.is_over = true, true
  g:log("{} refuses its flanks.", march.unit)
end

---GC-65, GC-66. The hexside crossed, and the hex attacked.
---GC-68 (house). They add up, but a bridge over a creek is only a creek.
---@param from Hex
---@param target Hex
---@param weather Weather
---@param add fun(name: string, value: integer)
local function add_terrain(from, target, weather, add)
  local river, crossings = rules.river_between(from, target, weather)
  local is_creek = from:has("creek", target)
  if is_creek then
    add("Across a creek", MODIFIERS.creek)
  end
  if #crossings > 0 and (river or not is_creek or not from:has("bridge", target)) then
    add("Across a " .. crossings[1], MODIFIERS.crossing)
  end
  if target:is_above("ridge", from) then
    add("Up a ridge", MODIFIERS.ridge)
  end
  local below, above = from.terrain, target.terrain
  if above == "mountain" and below == "mountain" then
    add("Mountain, from a mountain", MODIFIERS.mountain_from_mountain)
  elseif above == "mountain" then
    add("Mountain", MODIFIERS.mountain)
  elseif above == "hill" and below ~= "hill" and below ~= "mountain" then
    add("Hill", from:is_above("ridge", target) and 0 or MODIFIERS.hill)
  end
end

---GC-67. Whether a side attacks under a panic.
---@param g Game
---@param side Side
---@return boolean
function rules.is_panicked(g, side)
  return side == "union" and (g.params.union_panic or g.vars.union_panic == true)
end

---Every modifier of a combat that is not 0, by name. Wrap this to add one of your own.
---@param g Game
---@param battle Combat
---@return Modifier[] modifiers
---@return integer chancy The artillery's, if it hangs on an extra die, and so is not listed.
function rules.modifiers(g, battle)
  local modifiers, weather, defenders = {}, rules.weather(g), battle.defenders
  ---@param name string
  ---@param value integer
  local function add(name, value)
    modifiers[#modifiers + 1] = value ~= 0 and { name = name, value = value } or nil
  end
  local defence = rules.entrenched_value(g, defenders)
  local shaken, refused = 0, #defenders > 0
  for _, unit in ipairs(defenders) do
    shaken = shaken + (unit.demoralized == 2 and rules.combat_value(g, unit) or 0)
    refused = refused and unit.flanks_refused
  end
  local attack, type =
    rules.total_value(g, battle.attackers), rules.charts.attack_types[battle.type]
  add(type and type.title or battle.type, type and type.modifier or 0)
  add(string.format("Ratio, %g to %g", attack, defence), rules.ratio_modifier(attack, defence))

  local ours = best_tactical(battle.attackers, battle.leaders)
  local theirs = best_tactical(defenders, rules.corps_leaders_with(defenders))
  add(string.format("Tactical, %d to %d", ours, theirs), ours - theirs)

  local guns, defending_guns = rules.battle_guns(g, battle)
  local fire, is_starred =
    rules.artillery_modifier(guns, defending_guns, rules.ground(battle.target, weather))
  add(string.format("Artillery, %g to %g", guns, defending_guns), is_starred and 0 or fire)

  local bonus, covered = rules.flank_bonus(g, battle, defence)
  if refused then
    local row = FLANKS.refused
    add("Flanks refused", bonus >= row.strong_from and row.strong or row.weak)
  else
    add("Flank, " .. covered .. " hexes covered", bonus)
  end

  add_terrain(battle.from, battle.target, weather, add)
  add("Rain", weather == "rain" and MODIFIERS.rain or 0)
  local is_broken = shaken > 0 and 2 * shaken >= rules.total_value(g, defenders)
  add("Defender demoralized", is_broken and MODIFIERS.demoralized or 0)
  add("Union panic", rules.is_panicked(g, battle.side) and MODIFIERS.panic or 0)
  return modifiers, is_starred and fire or 0
end
