-- 4. Control of the waterways: the landings, the batteries, and who may use which.

local lists = require("std.lists")

rules:declare("areas", {
  {
    name = "landing",
    help = "Troops embark and land here, and the Union builds depots (OR-21, OR-70).",
    look = { color = "#1f4f7a", symbol = "anchor" },
  },
})

rules:declare("markers", {
  {
    name = "battery",
    title = "Naval battery",
    help = "It works while Confederate infantry is here, and is gone once Union infantry enters "
      .. "(OR-31, a stand-in).",
    look = { mark = "B", color = "#8c1510" },
  },
})

-- OR-17 (chart). The hexes from Fort Monroe to each mouth. OR-22. The first two are river systems.
rules:chart("waterways", {
  james = { title = "James", fort_monroe = 8 },
  york = { title = "York", fort_monroe = 15 },
  severn = { title = "Severn", fort_monroe = 15 },
  mobjack = { title = "Mobjack Bay", fort_monroe = 15 },
  piankatank = { title = "Piankatank", fort_monroe = 20 },
  rappahannock = { title = "Rappahannock", fort_monroe = 20 },
})

---@class Landing
---@field title string
---@field waterway string
---@field sail integer The hexes by water from its waterway's mouth.

-- OR-18 (house). A row for each hex of the area `landing`.
---@type table<HexLabel, Landing>
local LANDINGS = rules:chart("landings", {
  S5821 = { title = "Newport News", waterway = "james", sail = 1 },
  S5318 = { title = "Young's Mill", waterway = "james", sail = 7 },
  S4819 = { title = "Fort Boykin", waterway = "james", sail = 10 },
  S4617 = { title = "Harden's Bluff", waterway = "james", sail = 12 },
  S4815 = { title = "Mulberry Point", waterway = "james", sail = 12 },
  S4511 = { title = "King's Mill Wharf", waterway = "james", sail = 18 },
  S4012 = { title = "Jamestown", waterway = "james", sail = 22 },
  S3509 = { title = "Barrett's Ferry", waterway = "james", sail = 29 },
  S2408 = { title = "Fort Powhatan", waterway = "james", sail = 38 },
  S2306 = { title = "Wilcox's Landing", waterway = "james", sail = 40 },
  S1906 = { title = "Harrison's Landing", waterway = "james", sail = 43 },
  S1406 = { title = "City Point", waterway = "james", sail = 48 },
  S1404 = { title = "Bermuda Hundred", waterway = "james", sail = 49 },
  S0810 = { title = "Petersburg", waterway = "james", sail = 56 },
  N0734 = { title = "Drewry's Bluff", waterway = "james", sail = 57 },
  N0627 = { title = "Richmond", waterway = "james", sail = 64 },
  N5632 = { title = "Ware Neck", waterway = "mobjack", sail = 4 },
  N5524 = { title = "Piankatank Landing", waterway = "piankatank", sail = 3 },
  N5119 = { title = "Urbanna", waterway = "rappahannock", sail = 7 },
  N3506 = { title = "Tappahannock", waterway = "rappahannock", sail = 27 },
  S5604 = { title = "Severn Landing", waterway = "severn", sail = 2 },
  S5710 = { title = "Goodwin Neck", waterway = "york", sail = 1 },
  S5810 = { title = "Ship Point", waterway = "york", sail = 1 },
  S5808 = { title = "Guinea Neck", waterway = "york", sail = 1 },
  S5610 = { title = "Wormley Creek", waterway = "york", sail = 3 },
  S5310 = { title = "Yorktown", waterway = "york", sail = 5 },
  S5408 = { title = "Gloucester Point", waterway = "york", sail = 5 },
  N3927 = { title = "West Point", waterway = "york", sail = 28 },
  N3728 = { title = "Eltham's Landing", waterway = "york", sail = 29 },
  N2927 = { title = "Cumberland Landing", waterway = "york", sail = 37 },
  N2726 = { title = "White House", waterway = "york", sail = 39 },
  N2717 = { title = "Walkerton", waterway = "york", sail = 44 },
})

-- OR-25 to OR-28 (chart): the first row of the lower James, the first column of the York's mouth,
-- and the depot sites there. OR-31 (a stand-in): when the battery at Drewry's Bluff is ready.
local LIMITS = rules:chart("waterway_limits", {
  james_row = 18,
  york_column = 57,
  york_depots = { "S5610", "S5710", "S5810", "S5808" },
  drewrys_bluff_from = 36,
})

---A hex's row of the chart, if it is a landing.
---@param hex Hex
---@return Landing?
function rules.landing(hex)
  local landing = LANDINGS[hex.label]
  return landing and hex:is_in("landing") and landing or nil
end

---Every landing of the map.
---@param g Game
---@return Hex[]
function rules.landings(g)
  return lists.filter(g:place("landing"), rules.landing)
end

---OR-31 (a stand-in). Whether a hex has a working battery. Drewry's Bluff needs no garrison.
---@param g Game
---@param hex Hex?
---@return boolean
function rules.has_battery(g, hex)
  return hex ~= nil
    and g:marker(hex, "battery") ~= nil
    and (hex == rules.site(g, "drewrys_bluff") or rules.has_infantry(hex, "confederate"))
end

--- OR-31. A scenario may start in the middle of a later turn, or with the Union on the bluff.
for _, event in ipairs({ "game_start", "turn_start" }) do
  rules:on(event, function(g)
    local bluff = g.turn >= LIMITS.drewrys_bluff_from and rules.site(g, "drewrys_bluff")
    if bluff and rules.once(g, "Drewry's Bluff") and not rules.has_infantry(bluff, "union") then
      g:set_marker(bluff, "battery", true)
      g:log("The battery at Drewry's Bluff is in place (stand-in).")
    end
  end)
end

--- OR-31. Union infantry puts an end to a battery, even to one yet to be built at Drewry's Bluff.
rules:on("enter", function(g, unit, hex)
  if unit.side == "union" and rules.arm(unit) == "infantry" then
    if hex == rules.site(g, "drewrys_bluff") then
      rules.once(g, "Drewry's Bluff")
    end
    if g:marker(hex, "battery") then
      g:set_marker(hex, "battery", nil)
      g:log("{} takes the battery at {}.", unit, rules.place_title(hex))
    end
  end
end)

---OR-25. Whether Confederate infantry is in both Mulberry Point and Harden's Bluff.
---@param g Game
---@return boolean
function rules.is_james_barred(g)
  return rules.has_infantry(rules.site(g, "mulberry_point"), "confederate")
    and rules.has_infantry(rules.site(g, "hardens_bluff"), "confederate")
end

---OR-27, OR-29. How many of Yorktown and Gloucester Point hold Confederate infantry or artillery.
---@param g Game
---@return integer
function rules.york_forts_held(g)
  return #lists.filter(rules.sites(g, { "yorktown", "gloucester_point" }), function(hex)
    return #rules.of_arm(rules.troops_in(hex, "confederate"), "infantry", "artillery") > 0
  end)
end

---OR-26 (house). Whether a hex is in the rows of the James that lie below the two batteries.
---@param hex Hex
---@return boolean
function rules.is_lower_james(hex)
  local sheet, _, row = rules.label_parts(hex)
  return sheet == "S" and row >= LIMITS.james_row
end

---OR-30. Refuses the Union a hex of the James system that Drewry's Bluff covers.
---@param g Game
---@param hex Hex
---@return Refusal?
function rules.check_drewrys_bluff(g, hex)
  if rules.label_parts(hex) == "N" and rules.has_battery(g, rules.site(g, "drewrys_bluff")) then
    return refuse("OR-30", "The battery at Drewry's Bluff closes the James on sheet N.")
  end
end

---OR-23 to OR-26, OR-30.
---@param g Game
---@param side Side
---@param hex Hex
---@return Refusal?
local function check_james(g, side, hex)
  if side == "confederate" then
    local reason = "With the Virginia gone, the Confederates cannot sail on the James."
    return not rules.virginia(g) and refuse("OR-24", reason) or nil
  elseif rules.virginia(g) then
    return refuse("OR-23", "While the Virginia is afloat, the James is closed to the Union.")
  elseif rules.is_james_barred(g) and not rules.is_lower_james(hex) then
    local reason = "Mulberry Point and Harden's Bluff close the James above row {} of sheet S."
    return refuse("OR-25", reason, LIMITS.james_row)
  end
  return rules.check_drewrys_bluff(g, hex)
end

---OR-27 to OR-29.
---@param g Game
---@param side Side
---@param hex Hex
---@param purpose "sail"|"depot"
---@return Refusal?
local function check_york(g, side, hex, purpose)
  local held, sheet, column = rules.york_forts_held(g), rules.label_parts(hex)
  local forts = "Yorktown or Gloucester Point"
  if side == "confederate" then
    local reason = "To sail on the York, the Confederates must hold Yorktown and Gloucester Point."
    return held < 2 and refuse("OR-29", reason) or nil
  elseif held > 0 and purpose == "depot" and not lists.has(LIMITS.york_depots, hex.label) then
    local reason = "While the enemy holds {}, the only depot sites on the York are {}."
    return refuse("OR-28", reason, forts, table.concat(LIMITS.york_depots, ", "))
  elseif held > 0 and purpose == "sail" and (sheet ~= "S" or column < LIMITS.york_column) then
    local reason = "While the enemy holds {}, the York is closed west of column {}."
    return refuse("OR-27", reason, forts, LIMITS.york_column)
  end
end

---OR-22 to OR-30. Refuses a side the use of a landing, for a voyage or for a depot.
---@param g Game
---@param side Side
---@param hex Hex
---@param purpose "sail"|"depot"
---@return Refusal?
function rules.check_waterway(g, side, hex, purpose)
  local waterway = (rules.landing(hex) or {}).waterway
  if waterway == "james" then
    return check_james(g, side, hex)
  elseif waterway == "york" then
    return check_york(g, side, hex, purpose)
  elseif waterway and side == "confederate" then
    local title = rules.charts.waterways[waterway].title
    return refuse("OR-22", "The Union's navy keeps the Confederates off the {}.", title)
  end
end
