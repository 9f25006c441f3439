-- 5. County Control. A county is any place or area that has an owner, so a scenario's `owners`
-- says both which there are and who starts with each (OR-32).

local lists = require("std.lists")

-- OR-33 (house). The least manpower that takes a county, and how many times the enemy's it must
-- be. The Union cannot take one of the `keys` while Confederate infantry holds its site.
local CONTROL = rules:chart("county_control", {
  manpower = 5,
  times = 2,
  keys = { ["York County"] = "yorktown", ["Gloucester County"] = "gloucester_point" },
})

---The counties of a side, or of both.
---@param g Game
---@param side? Side
---@return PlaceName[]
function rules.counties(g, side)
  return lists.filter(g:owned(side), function(name)
    return not rules.charts.boxes[name]
  end)
end

---OR-33. A side's undemoralized infantry manpower in a county.
---@param g Game
---@param county PlaceName
---@param side Side
---@return integer
function rules.county_strength(g, county, side)
  local filter = { side = side, kind = rules.charts.troops, demoralized = 0 }
  return rules.manpower(rules.of_arm(
    lists.filter(g:units(filter), function(unit)
      return unit.at:is_in(county)
    end),
    "infantry"
  ))
end

---OR-33 (house). Whether a side takes a county that the enemy owns.
---@param g Game
---@param county PlaceName
---@param side Side
---@return boolean
function rules.takes_county(g, county, side)
  local ours, key = rules.county_strength(g, county, side), CONTROL.keys[county]
  return ours >= CONTROL.manpower
    and ours >= CONTROL.times * rules.county_strength(g, county, rules.enemy(side))
    and not (side == "union" and key and rules.has_infantry(rules.site(g, key), "confederate"))
end

-- `county_taken(county, side)` follows each change of owner.
rules:event("county_taken")

---@param g Game
function rules.county_control(g)
  for _, county in ipairs(rules.counties(g)) do
    local side = rules.enemy(g:owner(county) --[[@as Side]])
    if rules.takes_county(g, county, side) then
      g:set_owner(county, side)
      g:log("{} passes to the {} side.", county, rules.side_title(side))
      rules:emit("county_taken", g, county, side)
    end
  end
end
