-- The scenario's `events`: when all of a trigger holds, its effects follow in order.
--
-- Triggers are looked at as each turn and phase starts, as each phase ends, and after any step in
-- which a unit entered a hex or was lost. So an event never cuts a move or a battle in two.
-- No event happens twice in one turn, so events cannot set each other off for ever.

---The worth of the units that a side has lost.
---@param g Game
---@param side Side
---@return number
function rules.losses(g, side)
  local total = 0
  for _, unit in ipairs(g:units({ side = side, status = "eliminated" })) do
    total = total + rules.worth(g, unit)
  end
  return total
end

---Whether a side holds every hex of a place.
---@param g Game
---@param side Side
---@param place string
---@return boolean
local function has_taken(g, side, place)
  for _, hex in ipairs(g:place(place)) do
    if rules.holder(g, hex) ~= side then
      return false
    end
  end
  return true
end

---Whether a trigger holds, apart from its `entered` and its `roll`. With no `side`, any will do.
---@param g Game
---@param when Trigger
---@return boolean
function rules.trigger_holds(g, when)
  if
    (when.turn and g.turn < when.turn)
    or (when.before_turn and g.turn >= when.before_turn)
    or (when.flag and not g.vars[when.flag])
  then
    return false
  end
  for _, side in ipairs(when.side and { when.side } or g.sides) do
    if
      (not when.taken or has_taken(g, side, when.taken))
      and (not when.losses or rules.losses(g, side) >= when.losses)
    then
      return true
    end
  end
  return false
end

---@type table<string, fun(g: Game, effect: Effect, event: EventData)>
local effects = {}

function effects.message(g, effect)
  g:log("{}", effect.text)
end

function effects.bring_in(g, effect)
  for _, unit in ipairs(effect.units) do
    local hexes = effect.hexes
    if not hexes or #hexes == 0 then
      hexes = unit.arrives and unit.arrives.at
    end
    if unit.status == "waiting" and hexes then
      unit.arrives = { turn = g.turn, at = hexes }
      g:log("{} is called up, to enter at {}.", unit, hexes)
      if rules.is_due(g, unit) then
        rules.arrive(g, unit)
      end
    elseif unit.status == "waiting" then
      g:log("{} cannot be called up: it has no entry hex.", unit)
    end
  end
end

function effects.release(g, effect)
  for _, unit in ipairs(effect.units) do
    if unit.held then
      unit.held = false
      g:log("{} is released.", unit)
    end
  end
end

function effects.terrain(g, effect)
  for _, hex in ipairs(effect.hexes) do
    g:set_terrain(hex, effect.name)
  end
  g:log("The terrain at {} is now {}.", effect.hexes, effect.name)
end

function effects.hexside(g, effect)
  local text = effect.present and "There is now a {} at {}/{}." or "The {} at {}/{} is gone."
  for _, pair in ipairs(effect.hexsides) do
    g:set_hexside(pair[1], pair[2], effect.name, effect.present == true)
    g:log(text, effect.name, pair[1], pair[2])
  end
end

function effects.score(g, effect, event)
  g:add_score(effect.side, effect.points, event.name or "Events")
  g:log("{} scores {}.", rules.side_title(effect.side), effect.points)
end

function effects.set_flag(g, effect)
  g.vars[effect.name] = true
end

function effects.finish(g, effect, event)
  local reason = event.name and ('The event "' .. event.name .. '" ended the game.')
  g:finish({ winner = effect.side, level = effect.name, reason = reason })
end

---Carries out one effect of an event.
---@param g Game
---@param effect Effect
---@param event EventData
function rules.apply_effect(g, effect, event)
  effects[effect.type](g, effect, event)
end

---Whether an event happens now. This makes its roll, if it has one and all the rest holds.
---@param g Game
---@param index integer Its place in the scenario's list.
---@param entered boolean? Whether a unit has just entered its place.
---@return boolean
local function happens(g, index, entered)
  local event = g.scenario.events[index]
  local when, tried, done = event.when, g:store("events tried"), g:store("events done")
  if done[index] or tried[index] == g.turn or (when.entered and not entered) then
    return false
  end
  if not rules.trigger_holds(g, when) then
    return false
  end
  tried[index] = g.turn
  if when.roll then
    local most = when.at_most or 1
    local working = { details = { { "It happens on {} or less", most } } }
    if g:roll(when.roll, event.name or "event", working) > most then
      return false
    end
  end
  done[index] = not event.repeats
  return true
end

---Runs every event whose trigger holds, and then those that they set off.
---@param g Game
function rules.run_events(g)
  local events = g.scenario.events
  if #events == 0 then
    return
  end
  local noted, entered = g:store("events noted"), {}
  noted.pending = nil
  for index = 1, #events do
    entered[index], noted[index] = noted[index], nil
  end
  repeat
    local any = false
    for index, event in ipairs(events) do
      if happens(g, index, entered[index]) then
        any = true
        for _, effect in ipairs(event.effects) do
          rules.apply_effect(g, effect, event)
        end
      end
    end
  until not any
end

---Has the triggers looked at once this step is over.
---@param g Game
local function run_events_soon(g)
  local noted = g:store("events noted")
  if not noted.pending then
    noted.pending = true
    g:push("run_events")
  end
end

rules:on("game_start", function(g)
  for _, event in ipairs(g.scenario.events) do
    for _, hex in ipairs(event.when.taken and g:place(event.when.taken) or {}) do
      rules.watch_hex(g, hex)
    end
  end
end)

for _, moment in ipairs({ "turn_start", "phase_start", "phase_end" }) do
  rules:on(moment, function(g)
    rules.run_events(g)
  end)
end

rules:on("enter", function(g, unit, hex, _from, how)
  if how == "deploy" then
    return
  end
  for index, event in ipairs(g.scenario.events) do
    local when = event.when
    if when.entered and (when.side or unit.side) == unit.side and hex:is_in(when.entered) then
      g:store("events noted")[index] = true
      run_events_soon(g)
    elseif when.taken and hex:is_in(when.taken) then
      run_events_soon(g)
    end
  end
end)

rules:on("eliminated", function(g)
  if #g.scenario.events > 0 then
    run_events_soon(g)
  end
end)
