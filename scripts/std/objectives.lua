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
  return g:store("holders")
end

---The side that holds a hex. Only objectives and hexes given to `watch_hex` are ever held.
---@param g Game
---@param hex Hex
---@return Side?
function rules.holder(g, hex)
  return holders(g)[hex.label] or nil
end

---Gives a hex, and its points, to a side.
---@param g Game
---@param hex Hex
---@param side Side
function rules.set_holder(g, hex, side)
  local before = rules.holder(g, hex)
  holders(g)[hex.label] = side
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
---@param _unit Unit
---@param _hex Hex
---@return boolean
function rules.takes_hex(_g, _unit, _hex)
  return true
end

---Keeps track of who holds a hex from now on. A unit that stands there takes it.
---@param g Game
---@param hex Hex
function rules.watch_hex(g, hex)
  holders(g)[hex.label] = rules.holder(g, hex) or false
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

---What a unit scores by leaving the map from a hex.
---@param g Game
---@param unit Unit
---@param hex Hex
---@return number
function rules.exit_points(g, unit, hex)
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

rules:on("enter", function(g, unit, hex)
  local holder = holders(g)[hex.label]
  if holder ~= nil and holder ~= unit.side and rules.takes_hex(g, unit, hex) then
    rules.set_holder(g, hex, unit.side)
    g:log("{} takes {}.", unit, hex)
  end
end)

rules:on("exited", function(g, unit, from)
  local points = from and rules.exit_points(g, unit, from) or 0
  if points ~= 0 then
    g:add_score(unit.side, points, "Units exited")
  end
end)
