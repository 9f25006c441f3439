-- The high command: the Union's new corps (10K), A. P. Hill (10L), and Lee.

local lists = require("std.lists")

local OFFICERS = rules.charts.officers

---@class NewCommand
---@field formation string
---@field leader? string His id.
---@field units string[] Their ids.
---@field renamed? table<string, string> New names, by id.

-- OR-78, OR-79, OR-45 (stand-ins).
---@type { lee_from: integer, corps: NewCommand[], hill: NewCommand }
local COMMANDS = rules:chart("commands", {
  lee_from = 63,
  corps = {
    {
      formation = "V Corps",
      leader = "porter-corps",
      units = { "porter", "sykes" },
      renamed = { porter = "Morell" },
    },
    {
      formation = "VI Corps",
      leader = "franklin-corps",
      units = { "franklin", "w-f-smith" },
      renamed = { franklin = "Slocum" },
    },
  },
  hill = { formation = "A. P. Hill", units = { "field", "j-r-anderson", "gregg", "branch" } },
})

---Puts a leader where another unit is: in its hex, in its box, or on its journey.
---@param g Game
---@param leader Unit
---@param host Unit
local function put_with(g, leader, host)
  local arrives, journey = host.arrives, rules.journeys(g)[host]
  leader.held = false
  if host.at then
    g:move(leader, host.at, "arrive")
  elseif host.box then
    g:put_in_box(leader, host.box)
  elseif host.status == "in_transit" then
    ---@cast arrives Arrival
    local own = { with = journey and journey.with or rules.arm(host) and host or nil }
    for key, value in pairs(journey or {}) do
      own[key] = own[key] or value
    end
    rules.journeys(g)[leader] = own
    g:send(leader, { turn = arrives.turn, at = arrives.at, box = arrives.box, via = arrives.via })
  else
    leader.arrives = arrives
  end
end

---OR-15 (house). A leader who is freed after all his units have left his box joins the strongest.
---@param g Game
---@param leader Unit
function rules.catch_up(g, leader)
  local units = g:units({ side = leader.side, status = lists.IN_PLAY })
  local own = lists.filter(rules.subordinates(leader, units), rules.is_in_play)
  if #own > 0 and #rules.subordinates(leader, g:units({ box = leader.box })) == 0 then
    local host = lists.best(own, function(unit)
      return unit.manpower
    end) --[[@as Unit]]
    g:log("{} goes to join {}.", leader, host)
    put_with(g, leader, host)
  end
end

---A new command's leader, if he has yet to come, and those of its units that the scenario has.
---@param g Game
---@param command NewCommand
---@param id string The leader's.
---@return Unit? leader
---@return Unit[] units
local function muster(g, command, id)
  local leader, units = rules.find_unit(g, id), {}
  for _, member in ipairs(command.units) do
    local unit = rules.find_unit(g, member)
    units[#units + 1] = unit and unit.status ~= "exited" and unit or nil
  end
  return leader and leader.status == "waiting" and leader or nil, units
end

---Gives a leader his units, including any yet to arrive, and has his side place him.
---@param g Game
---@param command NewCommand
---@param leader Unit
---@param units Unit[]
---@param hosts Unit[] He is placed with one of these, which joins him.
---@param rule string
local function form(g, command, leader, units, hosts, rule)
  local host = rules.pick(g, leader.side, "new_leader", hosts, {
    prompt = "With which unit does " .. leader .. " appear (stand-in)?",
    rule = rule,
    advice = function()
      return rules.advise_strongest(g, hosts, 1)[1]
    end,
  })
  units = lists.extend(lists.without(units, { host }), { host })
  leader.formation = command.formation
  for _, unit in ipairs(units) do
    local name = (command.renamed or {})[unit.id]
    if name then
      g:log("The division of {} passes to {}.", unit, name)
    end
    unit.formation, unit.name = command.formation, name or unit.name
  end
  put_with(g, leader, host)
  g:log("{} takes command of {} (stand-in).", leader, units)
  for _, hex in ipairs(lists.hexes_of(lists.on_map(units))) do
    rules.settle_leaders(g, hex)
  end
end

rules:wrap("plays_phase", function(inner, g, name)
  return inner(g, name)
    and not (name == "reorganization" and g:store("on-to-richmond/commands").reorganized)
end)

---10K. OR-78 (a stand-in). It is done once, and a corps with no unit in play is not formed.
---@param g Game
function rules.reorganization_segment(g)
  local possible = lists.filter(COMMANDS.corps, function(corps)
    local leader, units = muster(g, corps, corps.leader)
    return leader and lists.first(units, rules.is_in_play)
  end)
  if #possible == 0 then
    return rules.skip(g, "The Union has no new corps to form.")
  end
  local answer = g:choose("union", "reorganize", { "reorganize", "decline" }, {
    prompt = "Form V and VI Corps, under Porter and Franklin (stand-in)?",
    labels = { reorganize = "Form the corps", decline = "Not yet" },
    rule = "OR-78",
    advice = function()
      return "reorganize"
    end,
  })
  if answer == "decline" then
    return g:log("The Union does not reorganize.")
  end
  g:store("on-to-richmond/commands").reorganized = true
  for _, corps in ipairs(possible) do
    local leader, units = muster(g, corps, corps.leader)
    ---@cast leader Unit
    form(g, corps, leader, units, lists.filter(units, rules.is_in_play), "OR-78")
  end
end

---10L. OR-79 (a stand-in). If none of his units is in play, any infantry unit takes him.
---@param g Game
function rules.a_p_hill_segment(g)
  local hill, units = muster(g, COMMANDS.hill, OFFICERS.hill)
  local hosts = lists.filter(units, rules.is_in_play)
  if #hosts == 0 then
    local all = g:units({ side = "confederate", status = lists.IN_PLAY })
    hosts = lists.filter(rules.of_arm(all, "infantry"), rules.is_in_play)
  end
  if not hill or #hosts == 0 then
    return rules.skip(g, "A. P. Hill has no command to take.")
  end
  form(g, COMMANDS.hill, hill, units, hosts, "OR-79")
end

--- OR-45 (a stand-in). Lee replaces Johnston, wherever he is.
rules:on("turn_start", function(g)
  local lee = g.turn >= COMMANDS.lee_from
    and rules.once(g, "Lee")
    and rules.find_unit(g, OFFICERS.lee)
  local johnston = lee and lee.status == "waiting" and rules.find_unit(g, OFFICERS.johnston)
  if lee and johnston then
    local away = g:store("gcacw/leaders_away")
    g:log("{} replaces {} (stand-in).", lee, johnston)
    put_with(g, lee, johnston)
    away[lee], away[johnston] = away[johnston], nil
    g:exit(johnston)
  end
end)
