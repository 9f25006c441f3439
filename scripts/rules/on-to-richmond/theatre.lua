-- The theatre of war: its boxes, the hexes and the officers that the rules name, and what several
-- chapters ask about them. A name that a scenario lacks is passed over, so any map will do.

local lists = require("std.lists")

rules:patch("params", { manpower_cap = 21 }) -- OR-10.

-- OR-11 (chart). `called` is a box's name in a sentence, where that is not its title.
rules:declare("boxes", {
  { name = "fort-monroe", title = "Fort Monroe", help = "The Union's base, and its port." },
  { name = "norfolk", title = "Norfolk", help = "The navy yard, and the Virginia's home (OR-65)." },
  {
    name = "valley",
    title = "Valley",
    called = "the Valley",
    help = "Where Jackson can alarm Washington (OR-56).",
  },
  {
    name = "rappahannock",
    title = "Rappahannock",
    called = "the Rappahannock",
    help = "Where Lincoln withholds McDowell's corps (OR-60). Both sides may be here.",
  },
})

local SITES = rules:chart("sites", {
  richmond = "N0627",
  richmond_west = "N0527",
  rocketts = "N0728",
  petersburg = "S0810",
  williamsburg = "S4308",
  yorktown = "S5310",
  gloucester_point = "S5408",
  mulberry_point = "S4815",
  hardens_bluff = "S4617",
  drewrys_bluff = "N0734",
})

-- The ids of the leaders who have rules of their own.
rules:chart("officers", {
  jackson = "jackson",
  mcdowell = "mcdowell",
  johnston = "johnston",
  lee = "lee",
  hill = "a-p-hill",
})

---The hex of one of the chart `sites`, if it is on this map.
---@param g Game
---@param name string
---@return Hex?
function rules.site(g, name)
  return g:find_hex(SITES[name])
end

---The hexes of those of these sites that are on this map.
---@param g Game
---@param names string[]
---@return Hex[]
function rules.sites(g, names)
  local hexes = {}
  for _, name in ipairs(names) do
    hexes[#hexes + 1] = rules.site(g, name)
  end
  return hexes
end

---A hex's sheet, and the column and the row that are printed on it.
---@param hex Hex
---@return string sheet
---@return integer column
---@return integer row
function rules.label_parts(hex)
  local sheet, digits = hex.label:match("^(%D*)(%d*)")
  local half = math.floor(#digits / 2)
  return sheet, tonumber(digits:sub(1, half)) or 0, tonumber(digits:sub(half + 1)) or 0
end

---The unit with an id, if the scenario has it and it has not been eliminated.
---@param g Game
---@param id string
---@return Unit?
function rules.find_unit(g, id)
  return lists.first(g:units({ status = lists.ANYWHERE }), function(unit)
    return unit.id == id and unit.status ~= "eliminated" and unit
  end)
end

---Whether a unit is on the map, in a box or on its way between them.
---@param unit Unit
---@return boolean
function rules.is_in_play(unit)
  local status = unit.status
  return status == "on_map" or status == "in_box" or status == "in_transit"
end

---Those of some units that are of one of these arms.
---@param units Unit[]
---@param ... string
---@return Unit[]
function rules.of_arm(units, ...)
  local arms = { ... }
  return lists.filter(units, function(unit)
    return lists.has(arms, rules.arm(unit))
  end)
end

---Whether a side has infantry in a hex.
---@param hex Hex?
---@param side Side
---@return boolean
function rules.has_infantry(hex, side)
  return hex ~= nil and #rules.of_arm(rules.troops_in(hex, side), "infantry") > 0
end

---A side's troops in a box.
---@param g Game
---@param box BoxName
---@param side Side
---@return Unit[]
function rules.troops_at(g, box, side)
  return g:units({ side = side, box = box, kind = rules.charts.troops })
end

---The manpower of some troops.
---@param units Unit[]
---@return integer
function rules.manpower(units)
  return lists.sum(units, function(unit)
    return unit.manpower
  end) --[[@as integer]]
end

---What people call a hex, a box or a landing.
---@param place Hex|BoxName
---@return string
function rules.place_title(place)
  if type(place) == "string" then
    return (rules.charts.boxes[place] or {}).called or rules.box_title(place)
  end
  local landing = rules.charts.landings[place.label]
  return landing and landing.title or place.label
end
