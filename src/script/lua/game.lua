-- The methods of `g` that pause a step or raise events. They are Lua because a step cannot pause
-- inside a call from Rust.

---@type Engine
local engine = ...

local emit, yield = engine.emit, coroutine.yield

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

---An attack as scripts get it.
---@param type string?
---@param count integer How many units it has. Its hexes follow them.
---@param ... any
---@return table
function engine.attack(type, count, ...)
  local units, hexes = { ... }, { select(count + 1, ...) }
  for i = #units, count + 1, -1 do
    units[i] = nil
  end
  return { units = units, hexes = hexes, type = type }
end

---A move as scripts get it.
---@param unit userdata
---@param cost number
---@param exit boolean
---@param ... any The hexes entered.
---@return table
function engine.move(unit, cost, exit, ...)
  local path = { ... }
  return { unit = unit, path = path, to = path[#path], cost = cost, exit = exit }
end

---@param methods table The methods written in Rust, which this adds to.
---@param private table Rust's half of the methods below.
---@return table g
function engine.new_game(methods, private)
  local ask, put, remove, finish = private.ask, private.put, private.remove, private.finish

  function methods.choose(g, side, kind, options, question)
    ask(g, side, kind, options, question)
    return (yield())
  end

  function methods.finish(g, verdict)
    finish(g, verdict)
    yield()
  end

  function methods.notes(g)
    engine.looks_at_notes = engine.looks_at_notes + 1
    return private.notes(g)
  end

  function methods.move(g, who, path, how)
    path = type(path) == "table" and path or { path or false }
    for i = 1, #path do
      local unit, hex, from = put(g, who, path[i])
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
  engine.g = setmetatable({}, {
    __index = setmetatable(methods, { __index = changing }),
    __newindex = function(_, key)
      engine.fail("cannot set g.%s. Keep your own values in g.vars.", engine.tostring(key))
    end,
  })
  return engine.g
end
