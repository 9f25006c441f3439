-- The methods of `g` that pause a step or raise events. They are Lua because a step cannot pause
-- inside a call from Rust.

---@type Engine
local engine = ...

local emit, yield, next, type = engine.emit, coroutine.yield, next, type

---The file and line of the innermost script that a coroutine was running.
---@param step thread
---@return string? file
---@return integer? line
function engine.stopped_at(step)
  for level = 0, math.maxinteger do
    local frame = debug.getinfo(step, level, "Sl")
    if not frame or frame.source:sub(1, 1) == "@" then
      return frame and frame.source:sub(2), frame and frame.currentline
    end
  end
end

---A copy of a listed option, for the script to keep.
---@param option table
---@param is_move boolean
---@param to userdata? Where the move ends.
---@return table
function engine.copy_option(option, is_move, to)
  local copy = { unit = nil, path = nil, to = nil }
  for key, value in next, option do
    copy[key] = value
  end
  if is_move then
    copy.to = to
  end
  return copy
end

engine.g = {}

---Gives `g` its methods.
---@param methods table Those written in Rust, which this adds to.
---@param private table Rust's half of the methods below.
function engine.open_game(methods, private)
  local ask, put, remove, finish = private.ask, private.put, private.remove, private.finish
  local stores, store = engine.stores, methods.store
  local mirrors, find_unit = engine.mirrors, methods.unit
  engine.recall = private.recall

  function methods.unit(g, who)
    return mirrors[who] and who or (find_unit(g, who))
  end

  function methods.store(g, name)
    return stores[name] or store(g, name)
  end

  function methods.choose(g, side, kind, options, question)
    ask(g, side, kind, options, question)
    return (yield())
  end

  function methods.finish(g, verdict)
    finish(g, verdict)
    yield()
  end

  function methods.plans(g)
    engine.looks_at_notes = engine.looks_at_notes + 1
    return private.plans(g)
  end

  function methods.move(g, who, path, how)
    path = type(path) == "table" and path or { path or false }
    for i = 1, #path do
      local unit, hex, from = put(g, who, path[i])
      mirrors[unit].at = hex
      emit("enter", g, unit, hex, from, how or "move")
      if unit.at ~= hex then
        return
      end
    end
  end

  for name, event in next, { eliminate = "eliminated", exit = "exited" } do
    methods[name] = function(g, who)
      local unit, from = remove(g, who, event)
      if unit then
        emit(event, g, unit, from)
      end
    end
  end

  for _, name in ipairs({ "put_in_box", "send" }) do
    local depart = private[name]
    methods[name] = function(g, who, where)
      emit("departed", g, depart(g, who, where))
    end
  end

  local changing = setmetatable(engine.changing, {
    __index = function(changing, name)
      local value = private.field(changing, name)
      changing[name] = value
      return value
    end,
  })
  setmetatable(engine.g, {
    __index = setmetatable(methods, { __index = changing }),
    __newindex = function(_, key)
      engine.fail("cannot set g.%s. Keep your own values in g.vars.", engine.tostring(key))
    end,
  })
end
