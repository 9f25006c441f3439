//! Compiles Lua so that it counts its own work.
//!
//! Lua's instruction hook would do that, but it doubles the cost of every instruction. So a count is
//! written into the text wherever work can repeat: in each loop, each `goto` and each function.
//!
//! Invariant: every line keeps its number, and a script cannot name the counter.

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result, Table};

use super::source::lexer::{Kind, tokens};

/// The global that charges the budget, and gives how many counts may pass before it is next called.
pub(super) const REFUEL: &str = "_refuel";

/// How the counter's name starts. `lua/freeze.lua` lets such a variable change.
const COUNTER: &str = "_counts_left";

/// The globals that rules use most. Each script gets them as locals, which are quicker to read
/// than the fields of a frozen table.
const HANDY: &str = "rules, refuse, ipairs, math, table";

/// Without `calls`, only loops are counted.
fn metered(text: &str, calls: bool) -> String {
    let suffix = (0..).map(|n| format!("{COUNTER}{n}")).find(|name| !text.contains(name));
    let left = suffix.expect("no text holds every number");
    let count = format!(" {left} = {left} - 1 if {left} < 0 then {left} = {left}_() end ");
    let mut out = format!("local {left}, {left}_, {HANDY} = 0, {REFUEL}, {HANDY}; ");
    let (mut copied, mut in_header) = (0, false);
    for token in tokens(text) {
        let at = match (token.kind, &text[token.start..token.end]) {
            (Kind::Keyword, "do" | "repeat") => token.end,
            (Kind::Keyword, "goto") => token.start,
            (Kind::Keyword, "function") => {
                in_header = calls;
                continue;
            }
            (Kind::Sign, ")") if std::mem::take(&mut in_header) => token.end,
            _ => continue,
        };
        out.extend([&text[copied..at], &count]);
        copied = at;
    }
    out + &text[copied..]
}

/// A script, or a line of the console. `name` is its file's.
pub(super) fn compile(lua: &Lua, text: &str, name: &str, globals: &Table) -> Result<Function> {
    let load = |text: &str| {
        let chunk = lua.load(text).set_name(format!("@{name}")).set_mode(ChunkMode::Text);
        chunk.set_environment(globals.clone()).into_function()
    };
    // A mistake is told in the designer's own words.
    load(&metered(text, true)).map_err(|error| load(text).err().unwrap_or(error))
}

/// One of the engine's own files, whose functions repeat only by loops or through scripts.
pub(super) fn compile_own(lua: &Lua, text: &str) -> Result<Function> {
    lua.load(metered(text, false)).set_name("=engine").into_function()
}
