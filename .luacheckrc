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

-- Rule tests have globals of their own. See docs/testing.md.
local testing = { "expect", "expect_part", "problems", "setup", "test" }
stds.testing = { read_globals = testing }
for _, folder in ipairs({ "scripts/*/*/tests", "scenarios/*/tests", "src/kit/templates/*/tests", "tests/cli/cookbook" }) do
  files[folder .. "/*.lua"] = { std = "+testing" }
end

-- Declarations with no bodies.
files["scripts/types"] = { globals = { "itemize", "refuse" }, ignore = { "21", "241" }, max_line_length = false }
files["scripts/types/testing.lua"] = { globals = testing }

-- The engine's own Lua runs outside the sandbox, with the whole standard library.
files["src/script/lua"] = { std = "lua54" }

-- Stored work is never written again.
exclude_files = { "tests/format-1" }
