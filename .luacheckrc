-- The sandbox's globals, and no others. See docs/lua-api.md.
stds.sandtable = {
  globals = { rules = { other_fields = true } },
  read_globals = {
    "assert", "error", "ipairs", "itemize", "next", "pairs", "print", "refuse", "require",
    "select", "tonumber", "tostring", "type", "math", "string", "table",
  },
}
std = "sandtable"
max_line_length = 100
ignore = { "212/_.*" } -- An argument that only a wrap would use starts with an underscore.

-- Declarations with no bodies.
files["scripts/types"] = { globals = { "itemize", "refuse" }, ignore = { "21", "241" }, max_line_length = false }

-- The engine's own Lua runs outside the sandbox.
files["src/script/lua"] = { std = "lua54" }

-- The engine's own Lua runs outside the sandbox, with the whole standard library.
files["src/script/lua"] = { std = "lua54" }
