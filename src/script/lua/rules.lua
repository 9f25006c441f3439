-- The global `rules`: scripts and their modules, handlers and wraps.

---@type Engine
local engine = ...

---@class EngineRules
---@field [string] any
local rules = { charts = {} }
engine.rules = rules
engine.globals.rules = rules

---All that scripts have handed over and that only the engine still refers to.
---@type any[]
local kept = { rules }
engine.roots = kept

engine.is_loading = true

---@param format string
---@param ... any
function engine.fail(format, ...)
  error(string.format(format, ...), 0)
end
local fail = engine.fail

---Fails with the nearest of the keys of `known`.
---@param what string
---@param name any
---@param known table
function engine.unknown(what, name, known)
  local names = {}
  for key in engine.pairs(known) do
    names[#names + 1] = tostring(key)
  end
  name = engine.tostring(name)
  fail('there is no %s "%s". %s', what, name, engine.suggest(name, names))
end

---Adds a method that changes the rules, and so may be called only while loading.
---@param name string
---@param types string[] The type of each argument.
---@param body function
function engine.method(name, types, body)
  rules[name] = function(self, ...)
    if self ~= rules then
      fail("rules.%s is called with a dot. Write rules:%s(...), with a colon.", name, name)
    elseif not engine.is_loading then
      fail("rules:%s cannot be called in play. Call it at the top level of a script.", name)
    end
    for i, wanted in ipairs(types) do
      local given = type((select(i, ...)))
      if given ~= wanted then
        fail("argument %d of rules:%s must be a %s, not %s", i, name, wanted, given)
      end
    end
    return body(...)
  end
end

---@type table<string, function[]>
local handlers = {}
for event in
  string.gmatch(
    "game_start game_resume turn_start phase_start phase_end turn_end game_end "
      .. "enter departed eliminated exited",
    "%S+"
  )
do
  handlers[event] = {}
end

engine.method("event", { "string" }, function(event)
  handlers[event] = handlers[event] or {}
end)

engine.method("on", { "string", "function" }, function(event, handler)
  table.insert(handlers[event] or engine.unknown("event", event, handlers), handler)
  kept[#kept + 1] = handler
end)

---@param event string
---@param ... any
function engine.emit(event, ...)
  local list = handlers[event] or engine.unknown("event", event, handlers)
  for i = 1, #list do
    list[i](...)
  end
end

---@param event string
---@param ... any
function rules.emit(_, event, ...)
  if type(event) ~= "string" then
    fail('an event\'s name comes first. Write rules:emit("name", g, ...).')
  end
  engine.emit(event, ...)
end

---@param event string
---@return boolean
function rules.is_handled(_, event)
  return #(handlers[event] or engine.unknown("event", event, handlers)) > 0
end

---The names of the engine's own methods, which no script may wrap or replace.
---@type table<string, any>
local methods = {}

---The named rules: every function that scripts have put in `rules`.
---@return table<string, function>
function engine.named_rules()
  local named = {}
  for name, value in next, rules do
    if type(name) == "string" and type(value) == "function" and not methods[name] then
      named[name] = value
    end
  end
  return named
end

engine.method("wrap", { "string", "function" }, function(name, wrapper)
  local inner = rules[name]
  if type(inner) ~= "function" or methods[name] then
    engine.unknown("rule", name, engine.named_rules())
  elseif debug.getlocal(wrapper, 1) == "g" then
    fail("a wrap gets the rule as it was before `g`. Write function(inner, g, ...).")
  end
  engine.note_change("wrap", name)
  rules[name] = engine.wrapped(name, wrapper, inner)
  table.move({ inner, wrapper }, 1, 2, #kept + 1, kept)
end)

---How long a rule can be remembered for, and the most arguments that it may then take.
local SCOPES = {
  map = { arguments = 3, remembering = engine.remembering_by_map },
  unit = { arguments = 2, remembering = engine.remembering_by_unit },
}

engine.method("remember", { "string" }, function(name, scope)
  local rule = rules[name]
  if type(rule) ~= "function" or methods[name] then
    engine.unknown("rule", name, engine.named_rules())
  elseif scope ~= nil and not SCOPES[scope] then
    local cause = 'rules:remember takes "map", "unit" or nothing after the name, not %s.'
    fail(cause, engine.tostring(scope))
  end
  engine.note_change("remembering", name)
  kept[#kept + 1] = rule
  if scope == nil then
    engine.remembers, rules[name] = true, engine.remembering(name, rule)
    return
  end
  local info, way = debug.getinfo(rule, "Su"), SCOPES[scope]
  if info.source:sub(1, 1) == "@" and (info.isvararg or info.nparams > way.arguments) then
    local cause = 'rules.%s takes more than %d arguments, so it cannot be remembered by "%s".'
    fail(cause, name, way.arguments, scope)
  elseif info.source:sub(1, 1) == "@" and scope == "unit" and info.nparams < 2 then
    fail('rules.%s takes no unit after `g`, so it cannot be remembered by "unit".', name)
  end
  rules[name] = way.remembering(rule)
end)

---What each file returned, in a list of one; false while it is still running.
---@type table<string, any[]|false>
local modules = {}

---Runs a script, unless it has run already, and gives what it returned.
---@param file string
---@return any
function engine.run(file)
  if modules[file] == false then
    fail("%s requires itself, through this line. Move what both files need to a third.", file)
  elseif not modules[file] then
    modules[file] = false
    local globals = {}
    for name, value in next, engine.globals do
      globals[name] = value
    end
    ---@param name string
    ---@return any
    function globals.require(name)
      if not engine.is_loading then
        fail("require cannot be called in play. Call it at the top level of a script.")
      end
      return (engine.run(engine.beside(file, name)))
    end
    modules[file] = { (engine.compile(file, globals)()) }
    table.move({ globals, modules[file] }, 1, 2, #kept + 1, kept)
    for name, method in next, methods do
      if rules[name] ~= method then
        fail('%s:1: "%s" is a part of `rules` itself. Give yours another name.', file, name)
      end
    end
  end
  return modules[file][1]
end

engine.method("about", { "table" }, engine.note_about)

engine.method("extends", { "string" }, function(name)
  engine.run(engine.find_shipped("rules", name))
end)

engine.method("include", { "string" }, function(name)
  engine.run(engine.find_shipped("mods", name))
end)

function engine.start_loading()
  for name, value in next, rules do
    methods[name] = value
  end
end

function engine.end_loading()
  engine.is_loading = false
  engine.seal(engine.roots)
end
