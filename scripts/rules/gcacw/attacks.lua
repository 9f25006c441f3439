-- 8. Attacks and assaults.

local lists = require("std.lists")

-- GC-49. The modifiers are from the chart, and the costs in movement points are recalled. A type
-- with no cost for an arm is not open to it on the march.
local TYPES = rules:chart("attack_types", {
  prepared = { title = "Prepared attack", modifier = 1, infantry = 4, cavalry = 8 },
  normal = { title = "Normal attack", modifier = 0, infantry = 2, cavalry = 4 },
  hasty = { title = "Hasty attack", modifier = -1, infantry = 1, cavalry = 2 },
  column = { title = "Column of route", modifier = -3, infantry = 0, cavalry = 0 },
  assault = { title = "Assault", modifier = 1 },
})

local ON_THE_MARCH = { "prepared", "normal", "hasty", "column" }

-- GC-51 (house). The roll at which an assault fails under any leader.
local ASSAULT = rules:chart("assault", { always_fails = 6 })

---An attack's type. Without one, it is an assault if it can only be that, and otherwise normal.
---@param g Game
---@param attack Attack
---@return string
function rules.attack_type(g, attack)
  return attack.type or (#attack.units > 1 or rules.doing(g).assaulting) and "assault" or "normal"
end

---GC-48, GC-87. Refuses a unit that could not attack a hex in any way.
---@param g Game
---@param unit Unit
---@param target Hex
---@return Refusal?
function rules.check_attacker(g, unit, target)
  local from = unit.at
  if not from or not rules.arm(unit) then
    return refuse("GC-48", "{} is not a unit on the map that can fight.", unit)
  elseif #rules.troops_in(target, rules.enemy(unit.side)) == 0 then
    return refuse("GC-48", "{} holds no enemy unit.", target)
  elseif from:distance(target) ~= 1 then
    return refuse("GC-48", "{} is not next to {}.", unit, target)
  elseif unit.demoralized > 0 then
    return refuse("GC-87", "{} is demoralized, and cannot attack.", unit)
  elseif not rules.controls(g, from, target) then
    return rules.check_hexside(from, target, rules.weather(g))
      or refuse("GC-48", "{} is not in the zone of control of {}.", target, unit)
  end
end

---GC-48, GC-49. In a march only the marching unit attacks, and it pays for the type.
---@param g Game
---@param units Unit[]
---@param type string
---@return Refusal?
local function check_march_attack(g, units, type)
  local doing, unit = rules.doing(g), units[1]
  local march, cost = doing.march, TYPES[type][rules.arm(unit)]
  if doing.assaulting then
    return refuse("GC-50", "{} has ordered an assault, and no other attack.", doing.leader)
  elseif #units > 1 or march and march.unit ~= unit then
    return refuse("GC-48", "In a march, only the unit that is marching attacks.")
  elseif not cost then
    return refuse("GC-48", "{} is {}, which never attacks on the march.", unit, rules.arm(unit))
  elseif not march then
    local is_activated = doing.supposed == unit or rules.allowance_waiting(g, unit)
    return not is_activated and rules.check_fresh(g, unit) or nil
  elseif cost > march.points then
    local reason = "That attack takes {} MP, and {} has {}."
    return refuse("GC-49", reason, cost, unit, march.points)
  end
end

---GC-48 (house). Artillery may take part in an assault, but not on its own.
---@param units Unit[]
---@return Refusal?
local function check_guns_alone(units)
  local escort = lists.first(units, function(unit)
    return rules.arm(unit) ~= "artillery"
  end)
  return not escort and refuse("GC-48", "Artillery cannot assault on its own.") or nil
end

---GC-50. An assault comes from one hex, by fresh units that its leader commands.
---@param g Game
---@param units Unit[]
---@param leader? Unit
---@return Refusal?
local function check_assault_by(g, units, leader)
  local radius = leader and rules.command_radius(g, leader)
  if #lists.hexes_of(units) > 1 then
    return refuse("GC-50", "An assault starts from one hex. Only an army leader can widen it.")
  end
  return check_guns_alone(units)
    or lists.first(units, function(unit)
      return leader and radius and rules.check_commanded(g, leader, unit, radius)
        or rules.check_fresh(g, unit)
    end)
    or leader and rules.check_span(g, leader, #units)
end

---Refuses an attack. While no march or assault is under way, it is judged as if the unit had
---movement points to spare, or as if a leader had ordered the assault.
---@param g Game
---@param attack Attack
---@return Refusal?
function rules.check_attack(g, attack)
  local type, doing, units = rules.attack_type(g, attack), rules.doing(g), attack.units
  if not TYPES[type] then
    local known = "column, hasty, normal, prepared or assault"
    return refuse("GC-49", 'There is no attack of the type "{}". It may be {}.', type, known)
  elseif #attack.hexes ~= 1 then
    return refuse("GC-48", "An attack is on one hex.")
  end
  local refusal = lists.first(units, function(unit)
    return rules.check_attacker(g, unit, attack.hexes[1])
  end)
  if refusal or type ~= "assault" then
    return refusal or check_march_attack(g, units, type)
  elseif doing.march then
    return refuse(
      "GC-48",
      "In a march, only the unit that is marching attacks, and not by assault."
    )
  end
  return check_assault_by(g, units, doing.assaulting and doing.leader or nil)
end

---Sets aside the action under way, for `explain`.
---@param g Game
function rules.forget_attacks(g)
  local doing = rules.doing(g)
  doing.supposed = doing.march and doing.march.unit
  doing.march, doing.assaulting, doing.leader = nil, nil, nil
end

---The types that an attack may be given, best first.
---@param g Game
---@param attack Attack
---@return string[]
function rules.attack_types(g, attack)
  if rules.attack_type(g, attack) == "assault" then
    return { "assault" }
  end
  local march, arm = rules.doing(g).march, rules.arm(attack.units[1])
  return lists.filter(ON_THE_MARCH, function(type)
    local cost = TYPES[type][arm]
    return cost and (not march or cost <= march.points)
  end)
end

---GC-50. Every assault that a leader could order.
---@param g Game
---@param leader Unit
---@return Proposal[]
function rules.assaults(g, leader)
  local proposals, units = {}, rules.commanded(g, leader)
  local enemies = rules.occupied_by(g, rules.enemy(leader.side))
  for _, from in ipairs(lists.hexes_of(units)) do
    for _, target in ipairs(from.neighbors) do
      local able = enemies:has(target)
          and lists.filter(units, function(unit)
            return unit.at == from and not rules.check_attacker(g, unit, target)
          end)
        or {}
      local others = able
      for _, unit in ipairs(able) do
        if rules.arm(unit) ~= "artillery" then
          others = lists.without(others, { unit })
          proposals[#proposals + 1] =
            { units = { unit }, hexes = { target }, type = "assault", optional = others }
        end
      end
    end
  end
  return proposals
end

---Every attack that the march or the assault under way allows.
---@param g Game
---@param side Side
---@return Proposal[]
function rules.propose_attacks(g, side)
  local doing, proposals = rules.doing(g), {}
  local unit = doing.march and doing.march.unit
  if doing.assaulting then
    return rules.assaults(g, doing.leader)
  elseif not unit or not unit.at or unit.side ~= side then
    return proposals
  end
  local enemies = rules.occupied_by(g, rules.enemy(side))
  for _, target in ipairs(unit.at.neighbors) do
    for _, type in ipairs(enemies:has(target) and ON_THE_MARCH or {}) do
      local attack = { units = { unit }, hexes = { target }, type = type }
      proposals[#proposals + 1] = not rules.check_attack(g, attack) and attack or nil
    end
  end
  return proposals
end

---GC-49. The unit pays, and fights. GC-73, GC-75. Only the best results let it march on.
---@param g Game
---@param march March
---@param attack Attack
function rules.attack_on_the_march(g, march, attack)
  local unit, battle = march.unit, rules.battle(g, attack)
  march.points = march.points - TYPES[battle.type][rules.arm(unit)]
  march.attacked = true
  march.is_over = not rules.fight(g, battle)
  if unit.at ~= battle.from and not march.is_over then
    march.moved = true
    rules.meet_cavalry(g, march)
  end
end

---GC-50.
---@param g Game
---@param leader Unit
---@return Refusal?
function rules.check_assault(g, leader)
  local refusal = rules.check_activate(g, leader)
  if not refusal and #rules.assaults(g, leader) == 0 then
    return refuse("GC-50", "{} has no unit in his radius that could attack.", leader)
  end
  return refusal
end

---GC-51 (house). How many units may attack after a leader's roll: none, if the assault fails.
---@param leader Unit
---@param roll integer
---@return integer
function rules.assault_size(leader, roll)
  local fails = roll >= ASSAULT.always_fails or roll > leader.command
  return fails and 0 or math.max(1, leader.command - roll)
end

---GC-50. The leader jumps to the units, and each gains a fatigue whatever follows.
---GC-51 (house). His roll says how many of them attack. If it allows them all, they all do.
---@param g Game
---@param leader Unit
function rules.assault(g, leader)
  local doing, side = rules.doing(g), leader.side
  doing.leader, doing.assaulting = leader, true
  ---@type Attack
  local attack = g:choose(side, "assault", { g:attacks() }, {
    prompt = leader .. " orders an assault. Choose the hex to attack.",
    rule = "GC-50",
    advice = function()
      return (rules.advise_assault(g, leader))
    end,
  })
  doing.assaulting = nil
  local units, target = attack.units, attack.hexes[1]
  g:log("{} orders {} to assault {}.", leader, units, target)
  if leader.at ~= units[1].at then
    g:move(leader, units[1].at, "transfer")
  end
  for _, unit in ipairs(units) do
    rules.tire(g, unit, 1)
  end
  if rules.cavalry_retreat(g, target, units) then
    return g:log("The assault is called off.")
  end
  local needs = math.min(leader.command, ASSAULT.always_fails - 1) .. " or less"
  local size = rules.assault_size(leader, g:roll("1d6", "assault, " .. leader, { needs = needs }))
  if size == 0 then
    return g:log("The assault does not go in.")
  elseif size < #units then
    local offered = units
    units = g:choose(side, "attackers", { g:sets(offered, { max = size }) }, {
      prompt = "Only " .. size .. " of the units can attack. Which?",
      rule = "GC-51",
      check = check_guns_alone,
      advice = function()
        return rules.advise_strongest(g, offered, size)
      end,
    })
  end
  local battle = rules.battle(g, { units = units, hexes = { target }, type = "assault" })
  rules.fight(g, rules.widen_assault(g, battle))
end

---GC-52. The army leader who could make an assault from this hex a grand one.
---@param _g Game
---@param from Hex
---@param side Side
---@return Unit?
function rules.grand_assault_leader(_g, from, side)
  return (
    lists.best(rules.leaders_in(from, side), function(leader)
      return rules.leads(leader) == "army" and leader.command or nil
    end)
  )
end

---GC-53. The units in other hexes that could join an assault, whatever their command.
---@param g Game
---@param battle Combat
---@return Unit[]
function rules.supporters(g, battle)
  local units = {}
  for _, hex in ipairs(battle.target.neighbors) do
    for _, unit in ipairs(hex ~= battle.from and rules.troops_in(hex, battle.side) or {}) do
      if not (rules.check_attacker(g, unit, battle.target) or rules.check_fresh(g, unit)) then
        units[#units + 1] = unit
      end
    end
  end
  return units
end

---GC-53, GC-57. The grand assault that an assault becomes, with the army leader's tactical value.
---@param battle Combat
---@param leader Unit
---@param joining Unit[]
---@return Combat
local function widened(battle, leader, joining)
  local grand = {}
  for key, value in pairs(battle) do
    grand[key] = value
  end
  local leaders = lists.extend({ leader }, battle.leaders)
  grand.leaders = lists.extend(leaders, rules.corps_leaders_with(joining))
  grand.attackers, grand.is_grand = lists.extend(lists.extend({}, battle.attackers), joining), true
  return grand
end

---GC-52. An army leader in the assaulting hex may roll for extra hexes.
---GC-53. The units that join gain a fatigue, and share the result.
---@param g Game
---@param battle Combat
---@return Combat
function rules.widen_assault(g, battle)
  local side = battle.side
  local leader = rules.grand_assault_leader(g, battle.from, side)
  local able = leader and rules.supporters(g, battle) or {}
  if not leader or #able == 0 then
    return battle
  end
  local answer = g:choose(side, "grand_assault", { "try", "decline" }, {
    prompt = "Does " .. leader .. " try for a grand assault?",
    labels = { try = "Roll for it", decline = "Assault alone" },
    rule = "GC-52",
    advice = function()
      return "try"
    end,
  })
  local working = { needs = leader.command - 1 .. " or less" }
  local extra = answer == "try"
    and leader.command - g:roll("1d6", "grand assault, " .. leader, working)
  if not extra or extra <= 0 then
    return battle
  end
  local strongest = rules.advise_supporters(g, able, extra)
  local alone = rules.assess_battle(g, battle).summary
  local together = rules.assess_battle(g, widened(battle, leader, strongest)).summary
  local prompt = "Units from %d more %s may join. Alone it is %s. With the strongest it is %s."
  local joining = g:choose(side, "supporters", { g:sets(able, { min = 0 }) }, {
    prompt = prompt:format(extra, extra == 1 and "hex" or "hexes", alone, together),
    rule = "GC-53",
    check = function(chosen)
      if #lists.hexes_of(chosen) > extra then
        return refuse("GC-52", "The roll allows only {} extra hexes.", extra), true
      end
    end,
    advice = function()
      return strongest
    end,
  })
  for _, unit in ipairs(joining) do
    rules.tire(g, unit, 1)
  end
  if #joining == 0 then
    return battle
  end
  g:log("{} makes it a grand assault, with {}.", leader, joining)
  return widened(battle, leader, joining)
end
