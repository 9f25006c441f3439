-- Where the troops stand, as the computer sees it. No rule is decided here.
--
-- A side's view is kept in its notes for the day, and is mended only where troops have changed.

local errands = require("errands")
local lists = require("std.lists")

local survey = {}

local WEIGHTS = rules.charts.advice

---The enemy's troops in one hex.
---@class Foe
---@field hex Hex
---@field defence number
---@field power number What it could attack with.
---@field tactical integer The best of its units'.
---@field gaps table<Hex, integer> How far it is to each hex within three.

---A unit as it was when last looked at.
---@class Sighting
---@field at Hex
---@field value number
---@field entrenchment string
---@field demoralized integer

---One side's view of the position.
---@class Appraisal
---@field g Game
---@field side Side
---@field weather Weather
---@field is_last_turn boolean
---@field is_long_game boolean
---@field count integer How many troops both sides have.
---@field seen table<Unit, Sighting>
---@field foes Foe[]
---@field foe_in table<Hex, Foe>
---@field near table<Hex, Foe[]> The foes within three hexes of each hex.
---@field friends table<Hex, number> Combat values.
---@field works table<Unit, number> What each unit is multiplied by where it stands.
---@field errands Errand[]
---@field orders table<Unit, UnitOrder> Its standing orders.
---@field errand_of table<Unit, Errand>
---@field changes integer How many changes to troops have been seen.
---@field news number How much has happened since the errands were shared out.
---@field thoughts table<Unit, table<any, Thought>> What has been worked out for each unit.
---@field effects table<string, Effects>

---@param view Appraisal
---@param hex Hex
---@return Foe
local function add_foe(view, hex)
  local foe, near = { hex = hex, defence = 0, power = 0, tactical = 0, gaps = {} }, view.near
  for gap = 1, 3 do
    for _, other in ipairs(hex:within(gap, gap)) do
      local foes = near[other]
      foe.gaps[other] = gap
      if foes then
        foes[#foes + 1] = foe
      else
        near[other] = { foe }
      end
    end
  end
  view.foe_in[hex], view.foes[#view.foes + 1] = foe, foe
  return foe
end

---@param view Appraisal
---@param foe Foe
local function remove_foe(view, foe)
  local gone = { foe }
  for _, hex in ipairs(foe.hex:within(3, 1)) do
    local foes = view.near[hex]
    view.near[hex] = #foes > 1 and lists.without(foes, gone) or nil
  end
  view.foe_in[foe.hex], view.foes = nil, lists.without(view.foes, gone)
end

---Counts the troops in a hex afresh.
---@param view Appraisal
---@param hex Hex
local function count(view, hex)
  local friends, defence, power, tactical = nil, 0, 0, nil
  for _, unit in ipairs(hex.units) do
    local seen = view.seen[unit]
    if seen and unit.side == view.side then
      friends = (friends or 0) + seen.value
    elseif seen then
      defence = defence + seen.value * view.works[unit]
      power = power + (unit.demoralized == 0 and rules.arm(unit) ~= "artillery" and seen.value or 0)
      tactical = math.max(tactical or 0, unit.tactical)
    end
  end
  view.friends[hex] = friends
  local foe = view.foe_in[hex]
  if tactical then
    foe = foe or add_foe(view, hex)
    foe.defence, foe.power, foe.tactical = defence, power, tactical
  elseif foe then
    remove_foe(view, foe)
  end
end

---@param view Appraisal
---@param unit Unit
local function sight(view, unit)
  view.works[unit] = rules.works(view.g, unit)
  view.seen[unit] = {
    at = unit.at --[[@as Hex]],
    value = rules.combat_value(view.g, unit),
    entrenchment = unit.entrenchment,
    demoralized = unit.demoralized,
  }
end

---Drops what was worked out for those whom a change to a unit may concern: leaders near it, and
---troops too unless it is a friend who is far from the enemy.
---@param view Appraisal
---@param unit Unit
---@param from Hex
local function unsettle(view, unit, from)
  local to = unit.at --[[@as Hex]]
  local is_enemy = unit.side ~= view.side
  local concerns_troops = is_enemy or view.near[from] or view.near[to]
  local range = is_enemy and WEIGHTS.heed_enemy or WEIGHTS.heed_friend
  view.thoughts[unit] = nil
  for _, other in ipairs(view.g:units({ side = view.side })) do
    local at = view.thoughts[other] and (concerns_troops or not view.seen[other]) and other.at
    if at and (to:distance(at) <= range or from:distance(at) <= range) then
      view.thoughts[other] = nil
    end
  end
  local is_at_goal = errands.is_crossed(view, from, to, is_enemy)
  view.news = view.news + (is_at_goal and math.huge or concerns_troops and 1 or 0)
  view.changes = view.changes + 1
end

---Brings a view up to date, unless too much has changed for that.
---@param view Appraisal
---@param troops Unit[]
---@return boolean is_done
local function update(view, troops)
  local g, changed, before = view.g, {}, {}
  if #troops ~= view.count or rules.weather(g) ~= view.weather then
    return false
  end
  for index = 1, #troops do
    local unit = troops[index]
    local seen = view.seen[unit]
    if not seen then
      return false
    elseif
      seen.at ~= unit.at
      or seen.entrenchment ~= unit.entrenchment
      or seen.demoralized ~= unit.demoralized
      or seen.value ~= rules.combat_value(g, unit)
    then
      changed[#changed + 1], before[unit] = unit, seen.at
      sight(view, unit)
    end
  end
  for _, unit in ipairs(changed) do
    count(view, before[unit])
    count(view, unit.at)
    unsettle(view, unit, before[unit])
  end
  return true
end

---A side's view of where the troops are, in which the errands may be out of date.
---@param g Game
---@param side Side
---@return Appraisal
function survey.of(g, side)
  local notes, troops = g:plans(), g:units({ kind = rules.charts.troops })
  local view = notes.appraisal
  if view and view.side == side and update(view, troops) then
    return view
  end
  ---@type Appraisal
  view = {
    g = g,
    side = side,
    weather = rules.weather(g),
    is_last_turn = g.turn == g.turns,
    is_long_game = g.turns >= WEIGHTS.long_game.turns,
    count = #troops,
    seen = {},
    foes = {},
    foe_in = {},
    near = {},
    friends = {},
    works = {},
    errands = {},
    errand_of = {},
    orders = {},
    changes = 0,
    news = math.huge,
    thoughts = {},
    effects = {},
  }
  for _, unit in ipairs(troops) do
    sight(view, unit)
  end
  for _, unit in ipairs(troops) do
    if not (view.friends[unit.at] or view.foe_in[unit.at]) then
      count(view, unit.at)
    end
  end
  notes.appraisal = view
  return view
end

return survey
