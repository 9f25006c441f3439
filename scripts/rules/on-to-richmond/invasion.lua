-- 1. Union Invasion.

local lists = require("std.lists")

-- OR-7 (the third is house), OR-8 (a stand-in). `manpower` is the most that can land.
local INVASION = rules:chart("invasion", {
  manpower = 63,
  landings = {
    { name = "urbanna", title = "Urbanna", hex = "N5119" },
    { name = "mobjack", title = "Mobjack Bay", hex = "N5632" },
  },
})

---OR-8. The hexes on or next to a landing in which a unit may be put.
---@param g Game
---@param unit Unit
---@param landing Hex
---@return Hex[]
local function beachhead(g, unit, landing)
  return lists.filter(landing:within(1), function(hex)
    return rules.may_arrive(g, unit, hex)
  end)
end

---OR-8. Asks which troops land.
---@param g Game
---@param landing Hex
---@return Unit[]
local function choose_force(g, landing)
  local troops, most = rules.troops(g, "union"), INVASION.manpower
  local prompt = "Up to %d manpower lands at %s (stand-in). The rest goes to Fort Monroe."
  return g:choose("union", "landing_force", { g:sets(troops, { min = 0 }) }, {
    prompt = prompt:format(most, rules.place_title(landing)),
    rule = "OR-8",
    check = function(chosen)
      if rules.manpower(chosen) > most then
        local reason = "That is {} manpower, and only {} can land (stand-in)."
        return refuse("OR-8", reason, rules.manpower(chosen), most), true
      end
    end,
    advice = function()
      return rules.advise_load(g, troops, most)
    end,
  })
end

---OR-8 (a stand-in). The chosen troops land with their leaders and the depot.
---@param g Game
---@param landing Hex
function rules.invade(g, landing)
  local force, leaders = choose_force(g, landing), rules.leaders(g, "union")
  local depots, rest = rules.depots(g), lists.without(rules.troops(g, "union"), force)
  for _, unit in ipairs(lists.without(g:units({ side = "union" }), depots)) do
    g:put_in_box(unit, "fort-monroe")
  end
  for _, unit in ipairs(force) do
    local hex = rules.pick(g, "union", "land", beachhead(g, unit, landing), {
      prompt = "Where does " .. unit .. " land?",
      rule = "OR-8",
      about = { unit },
      advice = function()
        return landing
      end,
    })
    g:log("{} lands at {}.", unit, hex)
    g:move(unit, hex, "arrive")
  end
  for _, leader in ipairs(leaders) do
    local host = rules.subordinates(leader, force)[1]
    if host then
      g:move(leader, host.at, "arrive")
    end
  end
  if #rest > 0 then
    g:log("Fort Monroe takes {}.", rest)
  end
  local depot = depots[1]
  if depot then
    depot.name, depot.unfinished = rules.place_title(landing) .. " depot", false
    g:log("The depot moves to {}.", rules.place_title(landing))
    g:move(depot, landing, "arrive")
  end
end

---OR-7. The Union keeps its set-up on the Peninsula, or picks another landing.
---@param g Game
function rules.union_invasion(g)
  local options, labels, hexes = { "peninsula" }, { peninsula = "The Peninsula, as set up" }, {}
  local first = rules.troops(g, "union")[1]
  for _, landing in ipairs(INVASION.landings) do
    local hex = g:find_hex(landing.hex)
    if hex and first and rules.may_arrive(g, first, hex) then
      options[#options + 1], labels[landing.name], hexes[landing.name] =
        landing.name, landing.title, hex
    end
  end
  local answer = rules.pick(g, "union", "invasion", options, {
    prompt = "Where does the army land?",
    labels = labels,
    rule = "OR-7",
  })
  if hexes[answer] then
    g:log("The Union lands at {}.", labels[answer])
    rules.invade(g, hexes[answer])
  else
    g:log("The Union stays as it was set up.")
  end
end
