-- How the campaign stands, as the computer reads it. No rule is decided here.

local lists = require("std.lists")

local situation = {}

-- `near` is the most movement points that a unit is sent for a side errand, and `pressed` how near,
-- in hexes, the enemy must come to threaten a place. A force strikes at one hex if it has `sally`
-- times the strength there, or `margin` times in a general offensive, which takes `superior` times
-- the enemy's manpower. At `overwhelming` times the strength, it takes poor odds too.
-- Each army holds `posts` hexes, at its `ring` of hexes from Richmond.
-- `vanguard` is the manpower that opens a base, and `guard` what is left with a depot. The Union
-- leaves its base once the share `gathered` of it has come up, and sends the share `wing` south.
local WEIGHTS = rules:chart("campaign_advice", {
  near = 24,
  pressed = 10,
  sally = 2.5,
  margin = 1.5,
  superior = 1.3,
  overwhelming = 4,
  posts = 4,
  ring = { union = 6, confederate = 3 },
  vanguard = 30,
  guard = 3,
  gathered = 0.7,
  wing = 0.35,
})

---The movement points from a hex to another in dry weather, whoever stands in the way.
---@param g Game
---@param hex Hex?
---@param to Hex?
---@param class? string
---@return number
function situation.march(g, hex, to, class)
  return hex and to and g:trace({ to = to, class = class or "troops dry" }):cost(hex) or math.huge
end

local march = situation.march

---A side's infantry on the map.
---@param g Game
---@param side Side
---@return Unit[]
function situation.infantry(g, side)
  return g:units({ side = side, kind = "infantry" })
end

---Those of some units that are within some hexes of one.
---@param units Unit[]
---@param hex Hex?
---@param hexes integer
---@return Unit[]
function situation.around(units, hex, hexes)
  return lists.filter(units, function(unit)
    return hex and unit.at:distance(hex) <= hexes
  end)
end

---The site of this name, if Confederate infantry holds it.
---@param g Game
---@param name string
---@return Hex?
function situation.defended(g, name)
  local hex = rules.site(g, name)
  return rules.has_infantry(hex, "confederate") and hex or nil
end

---A function that says whether a hex lies south of the James: whether it is nearer by road to
---Petersburg, or to Drewry's Bluff, than to Richmond's suburb on the north bank.
---@param g Game
---@return fun(hex: Hex): boolean
function situation.southside(g)
  local south = rules.sites(g, { "drewrys_bluff", "petersburg" })
  local north = rules.sites(g, { "rocketts", "williamsburg" })
  local to_south = #south > 0 and g:trace({ to = south, class = "troops dry" })
  local to_north = #north > 0 and g:trace({ to = north, class = "troops dry" })
  return function(hex)
    return (to_south and to_south:cost(hex) or math.huge)
      < (to_north and to_north:cost(hex) or math.huge)
  end
end

---Some units, by their bank of the James.
---@param g Game
---@param units Unit[]
---@return Unit[] north
---@return Unit[] south
function situation.by_bank(g, units)
  local is_south, north, south = situation.southside(g), {}, {}
  for _, unit in ipairs(units) do
    table.insert(is_south(unit.at) and south or north, unit)
  end
  return north, south
end

---Whether the Confederates still stand at Yorktown: it is theirs, nobody has got behind it, and no
---siege train is firing.
---@param g Game
---@return boolean
function situation.line_holds(g)
  local richmond, rear = rules.site(g, "richmond"), rules.site(g, "williamsburg")
  local ready = g:units({ emplacement = rules.charts.fields.emplacement.max })
  local is_battered = lists.first(ready, function(train)
    return #rules.siege_targets(train) > 0
  end)
  if not (rear and situation.defended(g, "yorktown")) or is_battered then
    return false
  end
  local depth = march(g, rear, richmond) + 6
  return not lists.first(situation.infantry(g, "union"), function(unit)
    return march(g, unit.at, richmond) < depth
  end)
end

---The hex of Confederate infantry that is in Gloucester Point, or could step back into it.
---@param g Game
---@return Hex?
function situation.at_gloucester(g)
  local point = rules.site(g, "gloucester_point")
  local near = situation.around(situation.infantry(g, "confederate"), point, 2)
  return (
    lists.best(lists.hexes_of(near), function(hex)
      local cost = march(g, hex, point)
      return cost <= WEIGHTS.near / 4 and -cost or nil
    end)
  )
end

---A side's infantry manpower that is near Richmond.
---@param g Game
---@param side Side
---@return integer
function situation.at_richmond(g, side)
  local infantry = situation.infantry(g, side)
  return rules.manpower(situation.around(infantry, rules.site(g, "richmond"), WEIGHTS.pressed))
end

---Whether a side has the numbers before Richmond for a general offensive.
---@param g Game
---@param side Side
---@return boolean
function situation.is_superior(g, side)
  local theirs = situation.at_richmond(g, rules.enemy(side))
  return situation.at_richmond(g, side) >= WEIGHTS.superior * theirs
end

---Where each of the Union's infantry units is, or the landing that it is sailing to.
---@param g Game
---@return { hex: Hex, manpower: integer }[]
function situation.footholds(g)
  local filter = { side = "union", kind = "infantry", status = { "on_map", "in_transit" } }
  local footholds = {}
  for _, unit in ipairs(g:units(filter)) do
    local hex = unit.at or #unit.arrives.at == 1 and unit.arrives.at[1]
    footholds[#footholds + 1] = hex and { hex = hex, manpower = unit.manpower } or nil
  end
  return footholds
end

---The landings at which the Union wants its depots: one for Richmond, and one for Petersburg. Each
---is open, and near by road or rail but not too near. One that the Union has made for is preferred.
---@param g Game
---@return Hex[] bases At `[1]` for the north bank and `[2]` for the south, where there is one.
function rules.advise_bases(g)
  local enemies, built = situation.infantry(g, "confederate"), lists.hexes_of(rules.depots(g))
  local is_south, is_reached, bases = situation.southside(g), {}, {}
  for _, foothold in ipairs(situation.footholds(g)) do
    is_reached[foothold.hex] = true
  end
  for bank, target in pairs({ rules.site(g, "richmond"), rules.site(g, "petersburg") }) do
    local roads = g:trace({ to = target, class = "troops dry" })
    local rails = g:trace({ to = target, class = "railway" })
    bases[bank] = lists.best(rules.landings(g), function(hex)
      local cost, is_built = roads:cost(hex) or math.huge, lists.has(built, hex)
      local far = (rails:cost(hex) and cost / 2 or cost) - (is_built and 10 or 0)
      local is_fit = cost >= 6
        and far <= WEIGHTS.near
        and is_south(hex) == (bank == 2)
        and not rules.check_waterway(g, "union", hex, "depot")
        and (is_built or is_reached[hex] or #situation.around(enemies, hex, 3) == 0)
      return is_fit and (is_reached[hex] and 6 or 0) - far or nil
    end)
  end
  return bases
end

rules:remember("advise_bases")

---Whether a landing has a depot that will supply at the next Strategic Cycle.
---@param g Game
---@param hex Hex?
---@return boolean
function situation.is_stocked(g, hex)
  return lists.has(lists.hexes_of(rules.depots(g)), hex)
end

---The landing nearest to a hex by road that a unit may use, if any is near.
---@param g Game
---@param unit Unit
---@param hex Hex?
---@return Hex?
function situation.port_for(g, unit, hex)
  local roads = hex and g:trace({ to = hex, class = "troops dry", points = WEIGHTS.near })
  return (
    lists.best(rules.landings(g), function(port)
      local cost = roads and roads:cost(port)
      return cost and not rules.check_port(g, unit, port) and -cost or nil
    end)
  )
end

---The Union's infantry manpower that is near a hex, or is sailing to a landing that is.
---@param g Game
---@param hex Hex?
---@param farthest? number In movement points.
---@return number
function situation.committed(g, hex, farthest)
  return lists.sum(situation.footholds(g), function(foothold)
    return march(g, foothold.hex, hex) <= (farthest or WEIGHTS.near / 2) and foothold.manpower or 0
  end)
end

---How much more manpower the Union should send south of the James: up to its share `wing`.
---@param g Game
---@param base Hex
---@return number
function situation.room_in_the_south(g, base)
  local is_south, room = situation.southside(g), 0
  for _, foothold in ipairs(situation.footholds(g)) do
    room = room + foothold.manpower * (WEIGHTS.wing - (is_south(foothold.hex) and 1 or 0))
  end
  return situation.committed(g, base, WEIGHTS.near) + room >= WEIGHTS.vanguard and room or 0
end

---The divisions that can be spared for the south bank: those that are far from Richmond.
---@param g Game
---@param north Unit[]
---@param base Hex
---@return Unit[]
local function spare_divisions(g, north, base)
  local engaged = situation.around(north, rules.site(g, "richmond"), WEIGHTS.pressed)
  local room = situation.room_in_the_south(g, base)
  return lists.filter(lists.without(north, engaged), function(unit)
    local goes = unit.manpower > WEIGHTS.guard and unit.manpower <= room
    room = room - (goes and unit.manpower or 0)
    return goes
  end)
end

---The Union's units on the map that should take ship, each with the landing to sail to: those that
---are stranded across the York, a vanguard to land behind Yorktown, and those that can be spared
---for the south bank.
---@param g Game
---@return table<Unit, Hex>
function situation.passengers(g)
  local bases, yorktown = rules.advise_bases(g), rules.site(g, "yorktown")
  local north, passengers = situation.by_bank(g, situation.infantry(g, "union")), {}
  local point = not situation.at_gloucester(g) and rules.site(g, "gloucester_point") or nil
  for _, unit in ipairs(situation.around(rules.troops(g, "union"), point, WEIGHTS.near / 2)) do
    if march(g, unit.at, point) <= WEIGHTS.near / 2 then
      passengers[unit] = bases[1] or situation.port_for(g, unit, yorktown)
    end
  end
  if bases[1] and situation.defended(g, "yorktown") then
    local wanted = WEIGHTS.vanguard - situation.committed(g, bases[1])
    for _, unit in ipairs(situation.around(north, yorktown, WEIGHTS.pressed)) do
      if wanted > 0 and unit.manpower > WEIGHTS.guard and not rules.is_engaged(g, unit) then
        passengers[unit], wanted = bases[1], wanted - unit.manpower
      end
    end
  elseif bases[2] and situation.is_stocked(g, bases[1]) then
    for _, unit in ipairs(spare_divisions(g, north, bases[2])) do
      passengers[unit] = bases[2]
    end
  end
  return passengers
end

return situation
