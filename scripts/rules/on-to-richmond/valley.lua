-- 10C. The Valley: the track, Jackson's offensive, and the release of McDowell's corps (OR-54).

local lists = require("std.lists")
local tables = require("tables")

rules:declare("tracks", {
  {
    name = "valley",
    title = "Valley (stand-in)",
    help = "Washington's alarm. It drops by 1 a week, and keeps McDowell's corps back (OR-55).",
    max = 6,
  },
})

-- OR-55 (a stand-in), OR-58 (house). The track's weekly fall, the least manpower for an offensive,
-- and what one costs.
local VALLEY =
  rules:chart("valley", { falls = 1, manpower = 8, victory_loss = 1, failure_loss = 2 })

-- OR-56, OR-60 (chart). Each holds from a Confederate manpower of `from`.
local BANDS = rules:chart("valley_modifiers", {
  offensive = {
    { from = 43, value = -1 },
    { from = 29, value = 0 },
    { from = 16, value = 1 },
    { from = 8, value = 2 },
  },
  release_rappahannock = { { from = 40, value = 2 }, { from = 19, value = 1 } },
  release_valley = {
    { from = 29, value = 0 },
    { from = 16, value = -1 },
    { from = 0, value = -2 },
  },
})

-- OR-57 (chart). `track` is added to the track.
local roll_offensive = tables.declare({
  name = "offensive",
  title = "Confederate offensive",
  help = "By manpower in the Valley: 43 or more -1, 16 to 28 +1, 8 to 15 +2 (OR-56).",
  dice = "1d6",
  is_modified = true,
}, {
  { to = 1, title = "Overwhelming Victory", effect = "+4 on the track", track = 4 },
  { to = 2, title = "Decisive Victory", effect = "+3 on the track", track = 3 },
  { to = 3, title = "Substantive Victory", effect = "+2 on the track", track = 2 },
  { to = 5, title = "Marginal Victory", effect = "+1 on the track", track = 1 },
  { title = "Failure", track = 0 },
})

-- OR-60 (chart), OR-61 (house). The figures are manpower.
local roll_release = tables.declare({
  name = "release",
  title = "Union release",
  help = "Add the Valley track. Confederates on the Rappahannock: 40 or more +2, 19 to 39 +1. "
    .. "In the Valley: 16 to 28 -1, fewer -2 (OR-60).",
  dice = "1d6",
  is_modified = true,
}, {
  { to = -1, title = "All units", all = true },
  { to = 0, title = "36 infantry, 2 cavalry, McDowell", infantry = 36, cavalry = 2, leader = true },
  { to = 1, title = "18 infantry, 1 cavalry, McDowell", infantry = 18, cavalry = 1, leader = true },
  { to = 2, title = "18 infantry", infantry = 18 },
  { to = 3, title = "8 infantry", infantry = 8 },
  { title = "No units" },
})

---The Confederates' manpower in a box.
---@param g Game
---@param box BoxName
---@return integer
local function strength(g, box)
  return rules.manpower(rules.troops_at(g, box, "confederate"))
end

---OR-58 (house).
---@param g Game
---@return string? why Why there can be no offensive.
function rules.why_no_offensive(g)
  local jackson = rules.find_unit(g, rules.charts.officers.jackson)
  if not (jackson and jackson.box == "valley") then
    return "Jackson is not there"
  elseif strength(g, "valley") < VALLEY.manpower then
    return "it takes " .. VALLEY.manpower .. " manpower"
  end
end

---OR-56 to OR-58. Step 2.
---@param g Game
function rules.valley_offensive(g)
  local why = rules.why_no_offensive(g)
  if why then
    return rules.skip(g, "There is no offensive in the Valley: {}.", why)
  end
  local modifier = tables.band("in the Valley", BANDS.offensive, strength(g, "valley"))
  local prompt =
    "Does Jackson take the offensive, at %+d? A victory costs %d manpower, a failure %d."
  local answer = g:choose("confederate", "offensive", { "attack", "decline" }, {
    prompt = prompt:format(modifier.value, VALLEY.victory_loss, VALLEY.failure_loss),
    labels = { attack = "Take the offensive", decline = "Lie low" },
    rule = "OR-58",
    advice = function()
      return rules.advise_offensive(g)
    end,
  })
  if answer == "decline" then
    return g:log("Jackson lies low.")
  end
  local line = roll_offensive(g, tables.telling({ modifier }))
  g:set_track("valley", g:track("valley") + line.track)
  g:log("Jackson's offensive: {}. The Valley track is at {}.", line.title, g:track("valley"))
  local loss = line.track > 0 and VALLEY.victory_loss or VALLEY.failure_loss
  rules.share_loss(g, rules.troops_at(g, "valley", "confederate"), loss)
end

---The Union units that Lincoln withholds: those that are `held` in the Rappahannock box.
---@param g Game
---@return Unit[]
function rules.withheld(g)
  return g:units({ side = "union", box = "rappahannock", held = true })
end

---OR-61 (house). Has the Union pick whole units, up to each of a line's figures.
---@param g Game
---@param line Line
---@return Unit[]
local function choose_released(g, line)
  local fitting = lists.filter(rules.withheld(g), function(unit)
    return rules.arm(unit) and unit.manpower <= (line[rules.arm(unit)] or 0)
  end)
  ---@param chosen Unit[]
  ---@return Refusal?
  ---@return boolean?
  local function check(chosen)
    for _, arm in ipairs({ "infantry", "cavalry" }) do
      local manpower = rules.manpower(rules.of_arm(chosen, arm))
      if manpower > (line[arm] or 0) then
        return refuse("OR-61", "That is {} {}, and only {} is released.", manpower, arm, line[arm]),
          true
      end
    end
  end
  if not check(fitting) then
    return fitting
  end
  return g:choose("union", "release", { g:sets(fitting) }, {
    prompt = "Lincoln releases " .. line.title .. ". Which units?",
    rule = "OR-61",
    check = check,
    advice = function()
      local foot = rules.advise_load(g, rules.of_arm(fitting, "infantry"), line.infantry or 0)
      return lists.extend(
        foot,
        rules.advise_load(g, rules.of_arm(fitting, "cavalry"), line.cavalry or 0)
      )
    end,
  })
end

---OR-59 (a stand-in), OR-60 to OR-62. Step 3.
---@param g Game
function rules.union_release(g)
  local track = g:track("valley")
  if #rules.withheld(g) == 0 then
    return rules.skip(g, "Lincoln withholds nothing.")
  end
  local working = { needs = track + 1 .. " or more" }
  if g:roll("1d6", "Lincoln's leave for a release, a stand-in", working) <= track then
    return g:log("Lincoln authorizes no release.")
  end
  g:log("Lincoln authorizes a release.")
  local line = roll_release(
    g,
    tables.telling({
      { name = "Valley track", value = track },
      tables.band("on the Rappahannock", BANDS.release_rappahannock, strength(g, "rappahannock")),
      tables.band("in the Valley", BANDS.release_valley, strength(g, "valley")),
    })
  )
  local freed = line.all and rules.withheld(g) or choose_released(g, line)
  local leader = line.leader and rules.find_unit(g, rules.charts.officers.mcdowell)
  freed[#freed + 1] = lists.has(rules.withheld(g), leader) and leader or nil
  for _, unit in ipairs(freed) do
    unit.held, g:store("on-to-richmond/released")[unit] = false, true
  end
  if #freed > 0 then
    g:log("Lincoln releases {}.", freed)
  else
    g:log("Lincoln releases nobody{}.", line.infantry and ": no unit is small enough" or "")
  end
  for _, officer in ipairs(lists.filter(freed, rules.leads)) do
    rules.catch_up(g, officer)
  end
end

---10C. OR-54.
---@param g Game
function rules.valley_segment(g)
  if g:track("valley") > 0 then
    g:set_track("valley", g:track("valley") - VALLEY.falls)
    g:log("The Valley track falls to {} (stand-in).", g:track("valley"))
  end
  g:push("valley_offensive")
  g:push("union_release")
end
