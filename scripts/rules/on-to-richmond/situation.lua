-- How the campaign stands, as the computer reads it. No rule is decided here.

local lists = require("std.lists")

local situation = {}

-- `near` is the most movement points that a unit is sent for a side errand. `pressed` is how near,
-- in hexes, the enemy must come to a place to threaten it.
situation.WEIGHTS = rules:chart("campaign_advice", { near = 24, pressed = 10, margin = 1.6 })

---The movement points from a hex to another in dry weather, whoever stands in the way.
---@param g Game
---@param hex Hex
---@param to Hex?
---@return number
function situation.march(g, hex, to)
  return to and g:trace({ to = to, class = "troops dry" }):cost(hex) or math.huge
end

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
  return lists.filter(hex and units or {}, function(unit)
    return unit.at:distance(hex) <= hexes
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

---Whether a hex lies south of the James: nearer by road to Drewry's Bluff than to Richmond.
---@param g Game
---@param hex Hex
---@return boolean
function situation.is_southside(g, hex)
  local march = situation.march
  return march(g, hex, rules.site(g, "drewrys_bluff")) < march(g, hex, rules.site(g, "richmond"))
    and not (hex:is_in("james-shore") and hex:distance(rules.site(g, "richmond") or hex) <= 1)
end

---Whether the Confederates still stand at Yorktown: it is theirs, nobody has got behind it, and no
---siege train is ready to fire.
---@param g Game
---@return boolean
function situation.line_holds(g)
  local richmond, rear = rules.site(g, "richmond"), rules.site(g, "williamsburg")
  local ready = g:units({ emplacement = rules.charts.fields.emplacement.max })
  if not (rear and situation.defended(g, "yorktown")) or #ready > 0 then
    return false
  end
  local depth = situation.march(g, rear, richmond) + 6
  return not lists.first(situation.infantry(g, "union"), function(unit)
    return situation.march(g, unit.at, richmond) < depth
  end)
end

---The Union's infantry manpower that is near Richmond.
---@param g Game
---@return integer
function situation.pressure(g)
  local infantry = situation.infantry(g, "union")
  return rules.manpower(
    situation.around(infantry, rules.site(g, "richmond"), situation.WEIGHTS.pressed)
  )
end

---The best landing for a depot from which to go for a hex: open, clear of the enemy, and near by
---road or on a railway. A depot that stands already is preferred.
---@param g Game
---@param target Hex?
---@param is_southside boolean
---@return Hex?
function situation.base(g, target, is_southside)
  local enemies, built = situation.infantry(g, "confederate"), lists.hexes_of(rules.depots(g))
  local rails = target and g:trace({ to = target, class = "railway" })
  local base, rating = lists.best(rails and rules.landings(g) or {}, function(hex)
    local march, is_built = situation.march(g, hex, target), lists.has(built, hex)
    local is_fit = march >= 6
      and situation.is_southside(g, hex) == is_southside
      and not rules.check_waterway(g, "union", hex, "depot")
      and (is_built or #situation.around(enemies, hex, 2) == 0)
    local is_on_rails = rails and rails:cost(hex)
    return is_fit and -(is_on_rails and march / 2 or march) + (is_built and 8 or 0) or nil
  end)
  return rating and rating > -situation.WEIGHTS.near and base or nil
end

---The landings at which the Union wants its depots: one for Richmond, and one for Petersburg.
---@param g Game
---@return Hex? north
---@return Hex? south
function situation.bases(g)
  return situation.base(g, rules.site(g, "richmond"), false),
    situation.base(g, rules.site(g, "petersburg"), true)
end

return situation
