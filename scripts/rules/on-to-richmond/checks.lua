-- What is odd in a campaign's set-up, told before play.

local lists = require("std.lists")

---@param unit Unit
---@return Refusal?
---@return string? mend
local function unit_fault(unit)
  local is_in_zone = lists.has(rules.gunboat_zones(), unit.box)
  if unit.kind == "gunboat" and (unit.at or unit.box and not is_in_zone) then
    return refuse("OR-34", "{} is not in a gunboat zone, so it will do nothing.", unit),
      "Put it in the box of a zone, such as chesapeake."
  elseif unit.kind ~= "gunboat" and is_in_zone then
    return refuse("OR-34", "{} is in a gunboat zone, which it can never leave.", unit),
      "Put it on the map, or in another box."
  elseif unit.pool ~= "none" and not unit.arrives then
    return refuse("OR-53", "{} is in a pool, and has no turn or place to arrive.", unit),
      "Give it arrives, with its earliest turn."
  end
end

rules:wrap("check_setup", function(inner, g)
  local faults, names = inner(g), rules.charts.phase_names
  for _, unit in ipairs(g:units({ status = lists.IN_PLAY })) do
    local refusal, mend = unit_fault(unit)
    faults[#faults + 1] = refusal and { refusal = refusal, help = mend, unit = unit }
  end
  for _, name in ipairs(lists.without(rules.listed_phases(g), names)) do
    local refusal = refuse("OR-6", 'There is no phase "{}".', name)
    local help = "The names are " .. table.concat(names, ", ") .. "."
    faults[#faults + 1] = { refusal = refusal, param = "phases", help = help }
  end
  for _, hex in ipairs(lists.without(g:place("landing"), rules.landings(g))) do
    local mend = 'In a script, write rules.charts.landings["%s"] = '
      .. '{ title = "NAME", waterway = "york", sail = 10 }.'
    local refusal = refuse("OR-18", "The landing {} is on no waterway, so nobody can use it.", hex)
    faults[#faults + 1] = { refusal = refusal, help = mend:format(hex) }
  end
  return faults
end)
