-- 10G. Building and dismantling the Union's depots. The mod `depots` has their destruction.

local lists = require("std.lists")

---@class Unit
---@field unfinished boolean

rules:declare("fields", {
  {
    name = "unfinished",
    title = "Under construction",
    default = false,
    kinds = { "depot" },
    counter = "dim",
    help = "It supplies nobody until the next Depot Segment (OR-69).",
  },
})

-- OR-69 (a stand-in).
local DEPOTS = rules:chart("depots", { at_once = 2 })

-- `depot_dismantled(depot)` follows the Union's giving one up.
rules:event("depot_dismantled")

---The Union's depots, finished or not.
---@param g Game
---@return Unit[]
function rules.depots(g)
  return g:units({ side = "union", kind = "depot" })
end

---OR-70 (house). Refuses a landing as the site of a new depot.
---@param g Game
---@param hex Hex
---@return Refusal?
function rules.check_depot_site(g, hex)
  local title = rules.place_title(hex)
  if not rules.has_infantry(hex, "union") then
    return refuse("OR-70", "{} holds no Union infantry.", title)
  elseif rules.enemy_zone(g, "union"):has(hex) then
    return refuse("OR-70", "{} is in an enemy zone of control.", title)
  elseif lists.has(lists.hexes_of(rules.depots(g)), hex) then
    return refuse("OR-70", "{} has a depot already.", title)
  end
  return rules.check_waterway(g, "union", hex, "depot")
end

---OR-69. The Union may dismantle any of its depots.
---@param g Game
---@return boolean again
function rules.dismantle_depot(g)
  local depots, points = rules.depots(g), rules.charts.one_time_points.dismantled.points
  local depot = #depots > 0
    and g:choose("union", "dismantle", lists.extend(depots, { "keep" }), {
      prompt = string.format(
        "Dismantle a depot, for %d VP? Only %d may stand (stand-in).",
        points,
        DEPOTS.at_once
      ),
      labels = { keep = "Keep the depots" },
      rule = "OR-69",
      advice = function()
        return rules.advise_dismantling(g) or "keep"
      end,
    })
  if not depot or depot == "keep" then
    return false
  end
  g:log("{} is dismantled.", depot)
  g:exit(depot)
  rules:emit("depot_dismantled", g, depot)
  return true
end

---OR-69. It may then start one.
---@param g Game
function rules.start_depot(g)
  local sites = lists.filter(rules.landings(g), function(hex)
    return not rules.check_depot_site(g, hex)
  end)
  if #rules.depots(g) >= DEPOTS.at_once then
    return rules.skip(g, "No depot is started: only {} may stand (stand-in).", DEPOTS.at_once)
  elseif #sites == 0 then
    return rules.skip(g, "No depot is started: Union infantry holds no open landing.")
  end
  local labels = { none = "Start none" }
  for _, site in ipairs(sites) do
    labels[site.label] = rules.place_title(site)
  end
  local hex = g:choose("union", "depot", lists.extend(rules.landings(g), { "none" }), {
    prompt = "Start a depot at a landing? It is complete in a week (stand-in).",
    labels = labels,
    rule = "OR-70",
    check = function(hex)
      return hex ~= "none" and rules.check_depot_site(g, hex) or nil
    end,
    advice = function()
      return rules.advise_depot(g, sites) or "none"
    end,
  })
  if hex == "none" then
    return g:log("The Union starts no depot.")
  end
  local name = rules.place_title(hex) .. " depot"
  local id = name:lower():gsub("'", ""):gsub("%W+", "-")
  local depot =
    g:create({ id = id, name = name, side = "union", kind = "depot", unfinished = true })
  g:log("{} is begun.", depot)
  g:move(depot, hex, "arrive")
end

---10G. OR-69 (a stand-in).
---@param g Game
function rules.depot_segment(g)
  for _, depot in ipairs(g:units({ kind = "depot", unfinished = true })) do
    depot.unfinished = false
    g:log("{} is complete.", depot)
  end
  if #rules.depots(g) == 0 then
    rules.skip(g, "The Union has no depot to dismantle.")
  end
  g:push("dismantle_depot")
  g:push("start_depot")
end
