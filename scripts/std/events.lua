-- Everyday events: rules for what they wait for and what they do, and the scenario's `events`,
-- which are made of the same.
--
-- `event_check` is raised as each turn and phase starts, as each phase ends, and after any step in
-- which a unit entered a hex or was lost. So an event never cuts a move or a battle in two.
-- No event happens twice in one turn, so events cannot set each other off for ever.
--
-- A playtest learns which events happened from the stores "std/events_done" and
-- "std/events_repeated", where the scenario's are "events/1", "events/2" and so on.

rules:event("event_check")

-- What an event waits for ------------------------------------------------------------------------

---The worth of the units that a side has lost. With no side, the most that any has lost.
---@param g Game
---@param side Side?
---@return number
function rules.losses(g, side)
  local total = 0
  if side then
    for _, unit in ipairs(g:units({ side = side, status = "eliminated" })) do
      total = total + rules.worth(g, unit)
    end
  else
    for _, each in ipairs(g.sides) do
      total = math.max(total, rules.losses(g, each))
    end
  end
  return total
end

---The side that holds every hex of a place or area, if one does.
---@param g Game
---@param place PlaceName
---@return Side?
function rules.taken_by(g, place)
  local hexes = g:place(place)
  local side = hexes[1] and rules.holder(g, hexes[1])
  for _, hex in ipairs(hexes) do
    if rules.holder(g, hex) ~= side then
      return nil
    end
  end
  return side
end

---The hexes that a side's units have entered since the last check, each with the last of them.
---@param g Game
---@param side Side
---@return table<string, Unit>
local function trail(g, side)
  return g:store("std/entered/" .. side)
end

---A unit that has entered a place or area since the last `event_check`, if only in passing.
---@param g Game
---@param place PlaceName
---@param side Side? Without it, any side will do.
---@return Unit?
function rules.entered(g, place, side)
  local area = g:area(place)
  for _, each in ipairs(side and { g.sides[g:side_index(side)] } or g.sides) do
    for label, unit in pairs(trail(g, each)) do
      if area:has(label) then
        return unit
      end
    end
  end
end

---True the first time that it is asked about a name, and never again. Ask it last.
---@param g Game
---@param name string|integer
---@return boolean
function rules.once(g, name)
  local done = g:store("std/events_done")
  if done[name] then
    return false
  end
  done[name], g:store("std/event_check").again = true, true
  return true
end

---True the first time in each turn that it is asked about a name, until `once` is asked about it.
---@param g Game
---@param name string|integer
---@return boolean
function rules.once_a_turn(g, name)
  local tried = g:store("std/events_tried")
  if tried[name] == g.turn or g:store("std/events_done")[name] then
    return false
  end
  tried[name], g:store("std/event_check").again = g.turn, true
  return true
end

---Rolls dice, and says whether they show no more than a number. Ask `once_a_turn` first.
---@param g Game
---@param dice string
---@param most integer
---@param label string? What the roll is for.
---@return boolean
function rules.rolls_at_most(g, dice, most, label)
  return g:roll(dice, label or "event", { needs = most .. " or less" }) <= most
end

-- What an event does -----------------------------------------------------------------------------

---Makes a waiting unit due now. To replace one that was lost, make another with `g:create`.
---@param g Game
---@param unit UnitRef
---@param at HexRef[]? Where it may enter. Without any, at the hexes of its own `arrives`.
function rules.bring_in(g, unit, at)
  unit = g:unit(unit)
  if unit.status == "eliminated" or unit.status == "exited" then
    g:log("{} cannot be called up: it is out of the game.", unit)
  end
  if unit.status ~= "waiting" then
    return
  end
  local own, box = unit.arrives, nil
  if not at or #at == 0 then
    at, box = own and own.at, own and own.box
  end
  if not at then
    g:log("{} cannot be called up: it has no entry hex.", unit)
    return
  end
  unit.arrives = { turn = g.turn, at = at, box = box, via = own and own.via }
  g:log("{} is called up, to enter at {}.", unit, box and rules.box_title(box) or unit.arrives.at)
  if rules.is_due(g, unit) then
    rules.arrive(g, unit)
  end
end

---Lets a held unit move.
---@param g Game
---@param unit UnitRef
function rules.release(g, unit)
  unit = g:unit(unit)
  if unit.held then
    unit.held = false
    g:log("{} is released.", unit)
  end
end

---Changes the terrain of some hexes, and says so.
---@param g Game
---@param at HexRef[]|PlaceName
---@param terrain TerrainName
function rules.change_terrain(g, at, terrain)
  local hexes = g:area(at):hexes()
  for _, hex in ipairs(hexes) do
    g:set_terrain(hex, terrain)
  end
  g:log("The terrain at {} is now {}.", hexes, terrain)
end

---Adds a feature to the hexside between two hexes, and says so.
---@param g Game
---@param hex HexRef
---@param neighbor HexRef
---@param feature HexsideName
function rules.add_hexside(g, hex, neighbor, feature)
  g:set_hexside(hex, neighbor, feature, true)
  g:log("There is now a {} at {}/{}.", feature, g:hex(hex), g:hex(neighbor))
end

---Removes a feature from the hexside between two hexes, and says so.
---@param g Game
---@param hex HexRef
---@param neighbor HexRef
---@param feature HexsideName
function rules.remove_hexside(g, hex, neighbor, feature)
  g:set_hexside(hex, neighbor, feature, false)
  g:log("The {} at {}/{} is gone.", feature, g:hex(hex), g:hex(neighbor))
end

---Adds to one part of a side's score, and says so.
---@param g Game
---@param side Side
---@param points number
---@param part string? What the points are for.
function rules.award(g, side, points, part)
  g:add_score(side, points, part or "Events")
  g:log("{} scores {}.", rules.side_title(side), points)
end

-- The scenario's `events` ------------------------------------------------------------------------

---Whether a trigger holds, apart from its `roll`.
---@param g Game
---@param when Trigger
---@return boolean
local function trigger_holds(g, when)
  if
    (when.turn and g.turn < when.turn)
    or (when.before_turn and g.turn >= when.before_turn)
    or (when.flag and not g.vars[when.flag])
    or (when.entered and not rules.entered(g, when.entered, when.side))
    or (when.losses and rules.losses(g, when.side) < when.losses)
  then
    return false
  elseif when.taken then
    local holder = rules.taken_by(g, when.taken)
    return holder ~= nil and holder == (when.side or holder)
  end
  return true
end

---@type table<string, fun(g: Game, effect: Effect, event: EventData)>
local effects = {}

function effects.message(g, effect)
  g:log(effect.text)
end

function effects.bring_in(g, effect)
  for _, unit in ipairs(effect.units) do
    rules.bring_in(g, unit, effect.hexes)
  end
end

function effects.release(g, effect)
  for _, unit in ipairs(effect.units) do
    rules.release(g, unit)
  end
end

function effects.terrain(g, effect)
  rules.change_terrain(g, effect.hexes, effect.name)
end

function effects.hexside(g, effect)
  local change = effect.present and rules.add_hexside or rules.remove_hexside
  for _, pair in ipairs(effect.hexsides) do
    change(g, pair[1], pair[2], effect.name)
  end
end

function effects.score(g, effect, event)
  rules.award(g, effect.side, effect.points, event.name)
end

function effects.set_flag(g, effect)
  g.vars[effect.name] = true
end

function effects.finish(g, effect, event)
  local reason = (event.name or "An event") .. ": the game ends at once."
  g:finish({ winner = effect.side, level = effect.name, reason = reason })
end

---Whether an event happens now. This makes its roll, if it has one and all the rest holds.
---@param g Game
---@param key string What it is known by.
---@param event EventData
---@return boolean
local function happens(g, key, event)
  local when = event.when
  return not g:store("std/events_done")[key]
    and trigger_holds(g, when)
    and rules.once_a_turn(g, key)
    and (not when.roll or rules.rolls_at_most(g, when.roll, when.at_most, event.name))
    and (event.repeats or rules.once(g, key))
end

-- When events are looked at ----------------------------------------------------------------------

---Whether there is anything to look at.
---@param g Game
---@return boolean
function rules.has_events(g)
  return #g.scenario.events > 0 or rules:is_handled("event_check")
end

rules:remember("has_events", "map")

---Runs the scenario's events and raises `event_check`, and again for as long as one happens.
---@param g Game
function rules.run_events(g)
  if not rules.has_events(g) then
    return
  end
  local check = g:store("std/event_check")
  check.pending = nil
  repeat
    check.again = nil
    for index, event in ipairs(g.scenario.events) do
      local key = "events/" .. index
      if happens(g, key, event) then
        if event.repeats then
          g:store("std/events_repeated")[key] = true
        end
        for _, effect in ipairs(event.effects) do
          effects[effect.type](g, effect, event)
        end
      end
    end
    rules:emit("event_check", g)
  until not check.again
  for _, side in ipairs(g.sides) do
    local hexes = trail(g, side)
    for label in pairs(hexes) do
      hexes[label] = nil
    end
  end
end

---Has events looked at once this step is over.
---@param g Game
local function run_events_soon(g)
  local check = g:store("std/event_check")
  if not check.pending then
    check.pending = true
    g:push("run_events")
  end
  check.again = true
end

for _, moment in ipairs({ "turn_start", "phase_start", "phase_end" }) do
  rules:on(moment, function(g)
    rules.run_events(g)
  end)
end

rules:on("enter", function(g, unit, hex, _from, how)
  if how ~= "deploy" and rules.has_events(g) then
    trail(g, unit.side)[hex.label] = unit
    run_events_soon(g)
  end
end)

rules:on("eliminated", function(g)
  if rules.has_events(g) then
    run_events_soon(g)
  end
end)
