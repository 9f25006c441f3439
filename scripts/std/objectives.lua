-- Who holds which hex, and the points for objectives and exits.
--
-- A side's score always includes the hexes it holds now: their points move when they change hands.

---@param hexes Hex[]
---@param wanted Hex
---@return boolean
local function contains(hexes, wanted)
  for _, hex in ipairs(hexes) do
    if hex == wanted then
      return true
    end
  end
  return false
end

---The side that holds each watched hex, by label: false while nobody does.
---@param g Game
---@return table<string, Side|false>
local function holders(g)
  return g:store("std/holders")
end

---The same, by hex, for those that nobody watches, which change hands with no word in the log.
---@param g Game
---@return table<Hex, Side>
local function quiet_holders(g)
  return g:store("std/quiet_holders")
end

---The side that holds a hex: the last to have had a unit in it.
---@param g Game
---@param hex HexRef
---@return Side?
function rules.holder(g, hex)
  hex = g:hex(hex)
  return holders(g)[hex.label] or quiet_holders(g)[hex]
end

---Gives a hex, and its points, to a side.
---@param g Game
---@param hex HexRef
---@param side Side
function rules.set_holder(g, hex, side)
  hex, side = g:hex(hex), g.sides[g:side_index(side)]
  local before = rules.holder(g, hex)
  holders(g)[hex.label], quiet_holders(g)[hex] = side, nil
  for _, objective in ipairs(g.scenario.objectives) do
    if contains(objective.hexes, hex) then
      if before then
        g:add_score(before, -objective.points, objective.name)
      end
      g:add_score(side, objective.points, objective.name)
    end
  end
end

---Whether a unit takes a hex by being in it, however it came there.
---@param _g Game
---@param _unit UnitRef
---@param _hex HexRef
---@return boolean
function rules.takes_hex(_g, _unit, _hex)
  return true
end

---Has the log say whenever a hex changes hands from now on. A unit that stands there takes it.
---@param g Game
---@param hex HexRef
function rules.watch_hex(g, hex)
  hex = g:hex(hex)
  holders(g)[hex.label], quiet_holders(g)[hex] = rules.holder(g, hex) or false, nil
  for _, unit in ipairs(hex.units) do
    if rules.takes_hex(g, unit, hex) then
      rules.set_holder(g, hex, unit.side)
    end
  end
end

---Every hex of every objective, with its holder.
---@param g Game
---@return { hex: Hex, points: number, held_by?: Side }[]
function rules.objectives(g)
  local list = {}
  for _, objective in ipairs(g.scenario.objectives) do
    for _, hex in ipairs(objective.hexes) do
      list[#list + 1] = { hex = hex, points = objective.points, held_by = rules.holder(g, hex) }
    end
  end
  return list
end

---The scenario's exits for a unit's side, each at one movement point, for the terms of its move.
---@param g Game
---@param unit UnitRef
---@return Toll[]?
function rules.exits(g, unit)
  local exits
  for _, exit in ipairs(g.scenario.exits) do
    if exit.side == g:unit(unit).side then
      exits = exits or {}
      exits[#exits + 1] = { area = g:area(exit.hexes), cost = 1 }
    end
  end
  return exits
end

---What a unit scores by leaving the map from a hex.
---@param g Game
---@param unit UnitRef
---@param hex HexRef
---@return number
function rules.exit_points(g, unit, hex)
  unit, hex = g:unit(unit), g:hex(hex)
  for _, exit in ipairs(g.scenario.exits) do
    if exit.side == unit.side and contains(exit.hexes, hex) then
      return exit.points * rules.worth(g, unit)
    end
  end
  return 0
end

rules:on("game_start", function(g)
  for _, objective in ipairs(g.scenario.objectives) do
    for _, hex in ipairs(objective.hexes) do
      if objective.held_by then
        rules.set_holder(g, hex, objective.held_by)
      end
      rules.watch_hex(g, hex)
    end
  end
end)

for _, moment in ipairs({ "game_start", "game_resume" }) do
  rules:on(moment, function(g)
    local watched, quiet = holders(g), quiet_holders(g)
    for _, unit in ipairs(g:units()) do
      local hex = unit.at --[[@as Hex]]
      if watched[hex.label] == nil and rules.takes_hex(g, unit, hex) then
        quiet[hex] = unit.side
      end
    end
  end)
end

rules:on("enter", function(g, unit, hex)
  local quiet, side = quiet_holders(g), unit.side
  local last = quiet[hex]
  if last == side then
    return
  end
  local holder = nil
  if not last then
    holder = holders(g)[hex.label]
  end
  if holder == side or not rules.takes_hex(g, unit, hex) then
    return
  elseif holder == nil then
    quiet[hex] = side
  else
    rules.set_holder(g, hex, side)
    g:log("{} takes {}.", unit, hex)
  end
end)

rules:on("exited", function(g, unit, from)
  local points = from and rules.exit_points(g, unit, from) or 0
  if points ~= 0 then
    g:add_score(unit.side, points, "Units exited")
  end
end)
