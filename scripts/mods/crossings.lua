-- Crossings, for gcacw: bridges and ferries can be destroyed and repaired, and bridges built.
-- The rolls are from the printed chart of On to Richmond!, and who may try is a house rule.

rules:about({ name = "crossings", version = "1.0.0", requires = { "gcacw" } })

local lists = require("std.lists")

rules:declare("hexsides", {
  {
    name = "broken-bridge",
    help = "No crossing, until it is repaired.",
    look = { style = "ruin" },
  },
  { name = "broken-ferry", help = "No crossing, until it is repaired.", look = { style = "ruin" } },
})

rules:declare("params", {
  {
    name = "bridging_base",
    default = "",
    help = "The hex near which the Confederates build bridges easily (OR-47).",
  },
  {
    name = "wide_crossings",
    default = "",
    help = "Hexsides that are harder to bridge, such as S3409/S3509, with spaces between (OR-47).",
  },
})

-- OR-42 (chart), OR-43 (house). A crossing falls on its own figure or less.
local DESTROYING = rules:chart("destroying", {
  bridge = 2,
  ferry = 1,
  confederates_at_ferry = -2,
  undisturbed = -1,
  unmoved = -1,
  cost = 1,
})

-- OR-47 (chart), OR-46 (house). A bridge is built on `succeeds` or less.
local BUILDING = rules:chart("building", {
  manpower = 5,
  succeeds = 5,
  near_base = -3,
  base_range = 10,
  unfordable = 1,
  wide = 1,
  major_river = 2,
  no_crossing = 2,
  one_road = 3,
  no_road = 4,
})

-- OR-50 (chart). A crossing is restored on its own figure or less.
local REPAIRING =
  rules:chart("repairing", { bridge = 3, ferry = 5, unfordable = 1, major_river = 1 })

---One roll to destroy, build or repair a crossing.
---@class Job
---@field unit Unit
---@field far Hex The hex across the hexside.
---@field crossing "bridge"|"ferry"
---@field needs integer It succeeds on this or less.
---@field modifiers Modifier[]

---@param lines [string, integer, any][] Each modifier's name and value, and whether it applies.
---@return Modifier[]
local function applying(lines)
  local modifiers = {}
  for _, line in ipairs(lines) do
    modifiers[#modifiers + 1] = line[3] and { name = line[1], value = line[2] } or nil
  end
  return modifiers
end

---The number of a die's faces on which a job succeeds.
---@param job Job
---@return integer
local function chances(job)
  return math.max(0, math.min(6, job.needs - rules.net(job.modifiers)))
end

---Has the owner pick one of a unit's jobs, and rolls for it.
---@param g Game
---@param verb string
---@param rule string
---@param jobs Job[]
---@return Job job
---@return boolean succeeds
local function attempt(g, verb, rule, jobs)
  local unit, options, labels = jobs[1].unit, {}, {}
  for index, job in ipairs(jobs) do
    options[index] = job.crossing .. " " .. job.far
    labels[options[index]] = string.format("%s to %s: %d in 6", job.crossing, job.far, chances(job))
  end
  local answer = rules.pick(g, unit.side, verb, options, {
    prompt = "Which does " .. unit .. " " .. verb .. "?",
    labels = labels,
    rule = rule,
    about = { unit },
  })
  local job = lists.first(jobs, function(job)
    return job.crossing .. " " .. job.far == answer and job
  end)
  local working = { modifiers = job.modifiers, needs = job.needs .. " or less" }
  local succeeds = g:roll("1d6", verb .. " a " .. job.crossing .. ", " .. unit, working)
    <= job.needs
  local outcome = succeeds and "{} manages to {} the {} at {}/{}."
    or "{} fails to {} the {} at {}/{}."
  g:log(outcome, unit, verb, job.crossing, unit.at, job.far)
  return job, succeeds
end

---OR-42, OR-43. The river crossings beside a marching unit that it could try to destroy.
---@param g Game
---@param march March
---@return Job[]
function rules.demolitions(g, march)
  local unit, jobs = march.unit, {}
  local here = unit.at --[[@as Hex]]
  local zone = rules.enemy_zone(g, unit.side)
  for _, far in ipairs(here.neighbors) do
    for _, crossing in ipairs(here:hexsides(far)) do
      if
        (crossing == "bridge" or crossing == "ferry") and rules.river_between(here, far, "dry")
      then
        local is_rebel_at_ferry = unit.side == "confederate" and crossing == "ferry"
        local modifiers = applying({
          { "Confederates at a ferry", DESTROYING.confederates_at_ferry, is_rebel_at_ferry },
          { "No enemy zone", DESTROYING.undisturbed, not (zone:has(here) or zone:has(far)) },
          { "Has not moved", DESTROYING.unmoved, not march.moved },
        })
        local needs = DESTROYING[crossing]
        jobs[#jobs + 1] =
          { unit = unit, far = far, crossing = crossing, needs = needs, modifiers = modifiers }
      end
    end
  end
  return jobs
end

---OR-43 (house). Infantry or cavalry in either hex of a bridge or a ferry may try, for 1 MP.
---@param g Game
---@param march March
---@return Refusal?
function rules.check_destroy(g, march)
  local unit = march.unit
  if rules.arm(unit) == "artillery" then
    return refuse("OR-43", "Only infantry and cavalry can destroy a crossing.")
  elseif #rules.demolitions(g, march) == 0 then
    return refuse("OR-43", "{} is not at a bridge or a ferry.", unit)
  elseif march.points < DESTROYING.cost then
    return refuse("OR-43", "That takes {} MP, and {} has none left.", DESTROYING.cost, unit)
  end
end

---OR-43 (house). The try ends the march.
---@param g Game
---@param march March
function rules.destroy(g, march)
  local job, succeeds = attempt(g, "destroy", "OR-43", rules.demolitions(g, march))
  march.is_over = true
  if succeeds then
    g:set_hexside(march.unit.at, job.far, job.crossing, false)
    g:set_hexside(march.unit.at, job.far, "broken-" .. job.crossing, true)
  end
end

table.insert(
  rules.charts.march_orders,
  { name = "destroy", title = "Destroy a crossing", check = "check_destroy", take = "destroy" }
)

---OR-48. Whether any route runs through a hex.
---@param hex Hex
---@return boolean
local function has_road(hex)
  return lists.first(hex.neighbors, function(other)
    return #hex:routes(other) > 0
  end) ~= nil
end

---OR-47, OR-48. At most one of the last three lines applies, and a destroyed ferry or a flooded
---ford still counts.
---@param g Game
---@param unit Unit
---@param far Hex
---@return Modifier[]
function rules.building_modifiers(g, unit, far)
  local here = unit.at --[[@as Hex]]
  local base = g:find_hex(g.params.bridging_base)
  local roads = (has_road(here) and 1 or 0) + (has_road(far) and 1 or 0)
  local is_near = base and here:distance(base) <= BUILDING.base_range
  local has_crossing = lists.first({ "ford", "ferry", "broken-ferry" }, function(name)
    return here:has(name, far)
  end)
  local is_wide = false
  for hexside in g.params.wide_crossings:upper():gmatch("[^%s,]+") do
    is_wide = is_wide or hexside == here .. "/" .. far or hexside == far .. "/" .. here
  end
  return applying({
    { "Near the base", BUILDING.near_base, unit.side == "confederate" and is_near },
    { "River unfordable", BUILDING.unfordable, rules.weather(g) ~= "dry" },
    { "Wide crossing", BUILDING.wide, is_wide },
    { "Major river", BUILDING.major_river, here:has("major-river", far) },
    { "No ford or ferry", BUILDING.no_crossing, roads == 2 and not has_crossing },
    { "Road on one bank", BUILDING.one_road, roads == 1 },
    { "No road", BUILDING.no_road, roads == 0 },
  })
end

---OR-46 (house). The bridges that a unit could build, or the crossings that it could repair: those
---to a land hex with no enemy, that its side has not tried today, and that a roll could achieve.
---@param g Game
---@param unit Unit
---@param verb "build"|"repair"
---@param tried table<string, boolean>
---@return Job[]
function rules.river_works(g, unit, verb, tried)
  local here = unit.at --[[@as Hex]]
  local weather, jobs = rules.weather(g), {}
  for _, far in ipairs(here.neighbors) do
    local is_open = #here:hexsides(far) > 0
      and not tried[here .. far]
      and not rules.ground(far, weather).closed
      and #rules.troops_in(far, rules.enemy(unit.side)) == 0
    for _, crossing in ipairs(is_open and { "bridge", "ferry" } or {}) do
      local job = { unit = unit, far = far, crossing = crossing }
      if verb == "repair" and here:has("broken-" .. crossing, far) then
        job.needs = REPAIRING[crossing]
        job.modifiers = applying({
          { "River unfordable", REPAIRING.unfordable, weather ~= "dry" },
          { "Major river", REPAIRING.major_river, here:has("major-river", far) },
        })
      elseif verb == "build" and crossing == "bridge" and not here:has("bridge", far) then
        job.needs = rules.river_between(here, far, weather) and BUILDING.succeeds
        job.modifiers = job.needs and rules.building_modifiers(g, unit, far)
      end
      jobs[#jobs + 1] = job.needs and chances(job) > 0 and job or nil
    end
  end
  return jobs
end

---OR-46 (house).
---@param g Game
---@param unit Unit
---@param verb "build"|"repair"
---@param tried table<string, boolean>
---@return Refusal?
function rules.check_river_work(g, unit, verb, tried)
  if rules.arm(unit) ~= "infantry" or unit.manpower < BUILDING.manpower then
    return refuse("OR-46", "That takes infantry of manpower {} or more.", BUILDING.manpower)
  elseif unit.demoralized > 0 or unit.fatigue > 0 then
    return refuse("OR-46", "{} must be at fatigue 0, and not demoralized.", unit)
  elseif #rules.river_works(g, unit, verb, tried) == 0 then
    return refuse("OR-46", "{} has nothing beside it that it could {} today.", unit, verb)
  end
end

---OR-49 (house). A bridge works for both sides and, with a road on both banks, is a road.
---@param g Game
---@param job Job
local function finish(g, job)
  local here = job.unit.at --[[@as Hex]]
  local far = job.far
  g:set_hexside(here, far, "broken-" .. job.crossing, false)
  g:set_hexside(here, far, job.crossing, true)
  if job.crossing == "bridge" and #here:routes(far) == 0 and has_road(here) and has_road(far) then
    g:set_hexside(here, far, "road", true)
  end
end

---The computer repairs what it can, and builds nothing.
---@param g Game
---@param options Action[]
---@param tried table<string, boolean>
---@return Action?
function rules.advise_river_work(g, options, tried)
  return lists.first(options, function(option)
    return option.action == "repair"
      and not rules.check_river_work(g, option.unit, "repair", tried)
      and option
  end)
end

local RIVER_WORK =
  { { name = "build", title = "Build a bridge" }, { name = "repair", title = "Repair a crossing" } }

--- OR-46 (house). In step 1 of Recovery, a unit may work on a crossing instead of entrenching.
rules:wrap("fieldworks", function(inner, g, side, units)
  local tried, labels = {}, { ["end"] = "Entrench instead" }
  while true do
    local options = rules.action_options(units, RIVER_WORK, labels)
    local answer, was_asked = rules.choose_action(g, side, "river_work", options, "end", {
      prompt = "A rested unit may build or repair a crossing instead of entrenching.",
      labels = labels,
      rule = "OR-46",
      check = function(option)
        return rules.check_river_work(g, option.unit, option.action, tried)
      end,
      advice = function()
        return rules.advise_river_work(g, options, tried), "end"
      end,
    })
    if not was_asked and not next(tried) then
      rules.skip(g, "No {} unit can build or repair a crossing.", rules.side_title(side))
    end
    if not answer then
      return inner(g, side, units)
    end
    local unit, verb = answer.unit, answer.action
    local job, succeeds = attempt(g, verb, "OR-46", rules.river_works(g, unit, verb, tried))
    tried[unit.at .. job.far], tried[job.far .. unit.at] = true, true
    units = lists.without(units, { unit })
    if succeeds then
      finish(g, job)
    end
  end
end)

rules:wrap("check_setup", function(inner, g)
  local faults, base = inner(g), g.params.bridging_base
  if base ~= "" and not g:find_hex(base) then
    local refusal = refuse("OR-47", 'The bridging base "{}" is not a hex of this game.', base)
    faults[#faults + 1] = { refusal = refusal, param = "bridging_base", help = "Give a label." }
  end
  for hexside in g.params.wide_crossings:gmatch("[^%s,]+") do
    local a, b = hexside:match("^(%w+)/(%w+)$")
    local near, far = a and g:find_hex(a), b and g:find_hex(b)
    if not (near and far and near:distance(far) == 1) then
      local refusal = refuse("OR-47", '"{}" is not a hexside of this game.', hexside)
      local help = "Write two hexes that touch, with / between."
      faults[#faults + 1] = { refusal = refusal, param = "wide_crossings", help = help }
    end
  end
  return faults
end)
