-- 6. Gunboats. Each zone is a box.

local lists = require("std.lists")

---@class Unit
---@field monitor boolean
---@field steamed boolean
---@field fired boolean

rules:declare("kinds", {
  {
    name = "gunboat",
    help = "Moves between the gunboat zones, and bombards their shores (OR-34).",
    look = { symbol = "naval" },
  },
})

rules:declare("fields", {
  {
    name = "monitor",
    title = "Includes the Monitor",
    default = false,
    kinds = { "gunboat" },
    counter = "stripe",
    look = { color = "#22262b", mark = "M" },
    help = "It stays in Hampton Roads while the Virginia is afloat, and may fight her (OR-64).",
  },
  {
    name = "steamed",
    title = "Has moved",
    default = false,
    kinds = { "gunboat" },
    internal = true,
  },
  {
    name = "fired",
    title = "Has fired",
    default = false,
    kinds = { "gunboat" },
    internal = true,
    counter = "dim",
  },
})

rules:declare("areas", {
  { name = "james-shore", help = "Land beside the James system, in reach of gunboats (OR-35)." },
  { name = "york-shore", help = "Land beside the York system, in reach of gunboats (OR-35)." },
  { name = "chesapeake-shore", help = "Land beside the other four waterways (OR-35)." },
})

-- OR-34 (a stand-in). They form one chain, in this order.
local ZONES = {
  { name = "james-west", title = "James River West", shore = "james-shore" },
  { name = "james-east", title = "James River East", shore = "james-shore" },
  { name = "hampton-roads", title = "Hampton Roads" },
  { name = "chesapeake", title = "Chesapeake", shore = "chesapeake-shore" },
  { name = "yorktown", title = "Yorktown", shore = "york-shore" },
  { name = "york-river", title = "York River", shore = "york-shore" },
}

---@type table<BoxName, integer>
local LINK = {}
for index, zone in ipairs(ZONES) do
  zone.group, LINK[zone.name] = "Gunboat zones (stand-in)", index
end
rules:declare("boxes", ZONES)

-- OR-34 to OR-36 (house). The zones moved in a turn, the artillery that support adds, and the
-- first column of the Yorktown zone's shore.
local GUNBOATS = rules:chart("gunboats", { zones = 2, support = 4, yorktown_column = 53 })

---OR-23, OR-26, OR-27. Refuses a zone that is closed.
---@param g Game
---@param zone BoxName
---@return Refusal?
function rules.check_gunboat_zone(g, zone)
  if (zone == "james-east" or zone == "james-west") and rules.virginia(g) then
    return refuse("OR-23", "While the Virginia is afloat, no gunboat enters the James.")
  elseif zone == "james-west" and rules.is_james_barred(g) then
    return refuse("OR-26", "Mulberry Point and Harden's Bluff close James River West.")
  elseif zone == "yorktown" and rules.york_forts_held(g) > 0 then
    return refuse("OR-27", "The enemy holds Yorktown or Gloucester Point, which closes that zone.")
  end
end

---OR-23, OR-34. Refuses a gunboat's move to a zone.
---@param g Game
---@param gunboat Unit
---@param zone BoxName
---@return Refusal?
function rules.check_passage(g, gunboat, zone)
  local from, to = LINK[gunboat.box], LINK[zone]
  if gunboat.monitor and gunboat.box == "hampton-roads" and rules.virginia(g) then
    return refuse("OR-23", "{} must watch the Virginia in Hampton Roads.", gunboat)
  elseif from == to or math.abs(to - from) > GUNBOATS.zones then
    return refuse("OR-34", "A gunboat moves from 1 to {} zones (stand-in).", GUNBOATS.zones)
  end
  local way = to > from and 1 or -1
  for link = from + way, to, way do
    local refusal = rules.check_gunboat_zone(g, ZONES[link].name)
    if refusal then
      return refusal
    end
  end
end

---The names of the zones, along the chain.
---@return BoxName[]
function rules.gunboat_zones()
  local names = {}
  for index, zone in ipairs(ZONES) do
    names[index] = zone.name
  end
  return names
end

---OR-35 (house). Whether a hex is on a zone's shore.
---@param g Game
---@param zone BoxName
---@param hex Hex
---@return boolean
function rules.is_on_shore(g, zone, hex)
  local shore = rules.charts.boxes[zone].shore
  if not shore or not hex:is_in(shore) then
    return false
  elseif shore == "james-shore" then
    local is_east = rules.is_lower_james(hex)
      or lists.has(rules.sites(g, { "mulberry_point", "hardens_bluff" }), hex)
    return is_east == (zone == "james-east")
  elseif shore == "york-shore" then
    return (select(2, rules.label_parts(hex)) >= GUNBOATS.yorktown_column) == (zone == "yorktown")
  end
  return true
end

---OR-30, OR-36. Whether a gunboat in a zone can fire on a hex.
---@param g Game
---@param zone BoxName
---@param hex Hex
---@return boolean
function rules.is_under_guns(g, zone, hex)
  return rules.is_on_shore(g, zone, hex)
    and not (zone == "james-west" and rules.check_drewrys_bluff(g, hex))
end

---The enemy hexes that a gunboat in a zone could bombard.
---@param g Game
---@param zone BoxName
---@return Hex[]
function rules.shore_targets(g, zone)
  return lists.filter(lists.hexes_of(rules.troops(g, "confederate")), function(hex)
    return rules.is_under_guns(g, zone, hex)
  end)
end

---The Union's gunboats that are in a zone.
---@param g Game
---@return Unit[]
function rules.flotilla(g)
  return g:units({ side = "union", kind = "gunboat", box = rules.gunboat_zones() })
end

---OR-36. A gunboat moves or bombards, once in a turn.
---@param gunboat Unit
---@return Refusal?
local function check_unused(gunboat)
  if gunboat.steamed or gunboat.fired then
    return refuse("OR-36", "{} has moved or fired already today.", gunboat)
  end
end

---@param g Game
---@param gunboat Unit
---@return Refusal?
function rules.check_steam(g, gunboat)
  local why
  for _, zone in ipairs(lists.without(rules.gunboat_zones(), { gunboat.box })) do
    local refusal = rules.check_passage(g, gunboat, zone)
    if not refusal then
      return check_unused(gunboat)
    end
    why = math.abs(LINK[zone] - LINK[gunboat.box]) == 1 and refusal or why
  end
  return why
end

---@param g Game
---@param gunboat Unit
---@param zone BoxName
local function put(g, gunboat, zone)
  gunboat.steamed = true
  g:put_in_box(gunboat, zone)
end

---@param g Game
---@param gunboat Unit
function rules.steam(g, gunboat)
  local labels = {}
  for _, zone in ipairs(ZONES) do
    labels[zone.name] = zone.title
  end
  local zone = g:choose("union", "gunboat_zone", rules.gunboat_zones(), {
    prompt = "To which zone does " .. gunboat .. " move?",
    labels = labels,
    rule = "OR-34",
    about = { gunboat },
    check = function(zone)
      return rules.check_passage(g, gunboat, zone)
    end,
    advice = function()
      return rules.advise_zone(g, gunboat)
    end,
  })
  g:log("{} moves to {}.", gunboat, labels[zone])
  put(g, gunboat, zone)
end

---@param g Game
---@param gunboat Unit
---@return Refusal?
function rules.check_gunboat_fire(g, gunboat)
  return check_unused(gunboat)
    or #rules.shore_targets(g, gunboat.box) == 0 and refuse(
      "OR-36",
      "{} has no enemy on its shore that it may fire on.",
      gunboat
    )
    or nil
end

---@param g Game
---@param gunboat Unit
function rules.gunboat_fire(g, gunboat)
  gunboat.fired = true
  rules.open_fire(g, gunboat, rules.shore_targets(g, gunboat.box), "OR-36")
end

-- What a gunboat may do in its phase. `check` and `take` name rules.
local ORDERS = rules:chart("gunboat_orders", {
  { name = "steam", title = "Move", check = "check_steam", take = "steam" },
  { name = "bombard", title = "Bombard", check = "check_gunboat_fire", take = "gunboat_fire" },
})

---OR-34. A gunboat in a zone that has closed goes to the nearest open one: towards the sea, if
---there are two (house).
---@param g Game
---@param gunboat Unit
local function withdraw(g, gunboat)
  local here, sea = LINK[gunboat.box], LINK["hampton-roads"]
  local zone = lists.best(rules.gunboat_zones(), function(zone)
    local nearness = -10 * math.abs(LINK[zone] - here) - math.abs(LINK[zone] - sea)
    return not rules.check_gunboat_zone(g, zone) and nearness or nil
  end) --[[@as BoxName]]
  g:log("{} finds its zone closed, and goes to {}.", gunboat, rules.place_title(zone))
  put(g, gunboat, zone)
end

---One step of the Gunboat phase.
---@param g Game
---@return boolean again
function rules.gunboats(g)
  local flotilla = rules.flotilla(g)
  if #flotilla > 0 and rules.today(g).gale then
    rules.skip(g, "The gunboats ride out the gale.")
    return false
  end
  for _, gunboat in ipairs(flotilla) do
    if not gunboat.fired and rules.check_gunboat_zone(g, gunboat.box) then
      withdraw(g, gunboat)
    end
  end
  local has_acted, was_asked = rules.give_order(g, "union", "gunboat", flotilla, ORDERS, {
    prompt = "A gunboat may move or bombard. One that does not bombard may support a combat later.",
    labels = { ["end"] = "End the phase" },
    rule = "OR-36",
    advice = function()
      return rules.advise_gunboats(g, flotilla), "end"
    end,
  })
  if not (was_asked or lists.first(flotilla, check_unused)) then
    rules.skip(g, "No gunboat can move or fire.")
  end
  return has_acted
end

---OR-36. The gunboats that could support the Union in a combat.
---@param g Game
---@param battle Combat
---@return Unit[]
function rules.supporting_gunboats(g, battle)
  return lists.filter(rules.today(g).gale and {} or rules.flotilla(g), function(gunboat)
    return not gunboat.fired and rules.is_under_guns(g, gunboat.box, battle.target)
  end)
end

---@class Combat
---@field gunboats? integer How many support the Union.

rules:wrap("battle_guns", function(inner, g, battle)
  local attacking, defending = inner(g, battle)
  local added = (battle.gunboats or 0) * GUNBOATS.support
  if battle.side == "union" then
    return attacking + added, defending
  end
  return attacking, defending + added
end)

rules:wrap("assess_attack", function(inner, g, attack)
  local assessment = inner(g, attack)
  for _, gunboat in ipairs(rules.supporting_gunboats(g, rules.battle(g, attack))) do
    local line = "%s may yet add %d artillery for the Union (OR-36)"
    table.insert(assessment.details, line:format(gunboat, GUNBOATS.support))
  end
  return assessment
end)

--- OR-36 (house). Before the roll, the Union may call on each gunboat that has not fired today.
rules:wrap("fight", function(inner, g, battle)
  for _, gunboat in ipairs(rules.supporting_gunboats(g, battle)) do
    local called, without = battle.gunboats or 0, rules.assess_battle(g, battle).summary
    battle.gunboats = called + 1
    local with = rules.assess_battle(g, battle).summary
    local prompt = "Does %s add %d artillery at %s? With it the attack is %s. Without, it is %s."
    local answer = g:choose("union", "support", { "support", "hold" }, {
      prompt = prompt:format(gunboat, GUNBOATS.support, battle.target, with, without),
      labels = { support = "Open fire", hold = "Hold fire" },
      rule = "OR-36",
      about = { gunboat },
      advice = function()
        return with ~= without and "support" or "hold"
      end,
    })
    if answer == "support" then
      gunboat.fired = true
      g:log("{} supports the Union at {}.", gunboat, battle.target)
    else
      battle.gunboats = called
    end
  end
  return inner(g, battle)
end)
