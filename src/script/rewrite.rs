//! Compiles Lua so that it counts its own work, and is spared some that the sandbox would cause.
//!
//! Lua's instruction hook could count, but it doubles the cost of every instruction. So a count is
//! written into the text wherever work can repeat: in each loop, each `goto` and each function that
//! calls another.
//!
//! Invariant: the text means what it did, every line keeps its number, and a script cannot name the
//! variables that are added.

use std::ops::Range;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Result, Table};

use super::source::lexer::{Kind, tokens};

/// The global that charges the budget, and gives how many counts may pass before it is next called.
pub(super) const REFUEL: &str = "_refuel";

/// How the names of the counter and the stand-ins start. `lua/freeze.lua` knows them by it.
const COUNTER: &str = "_counts_left";

/// How the name of the list of an unrolled `ipairs` starts.
pub(super) const LIST: &str = "list_of_the_loop_";

/// The globals that rules use most. Each script gets them as locals, which are quicker to read
/// than the fields of a frozen table.
const HANDY: &str = "rules, refuse, ipairs, math, table";

/// Those of them that are frozen tables. Where one is plainly only read, the text gets a stand-in,
/// which `lua/freeze.lua` points at the table's contents.
const LIBRARIES: [&str; 3] = ["rules", "math", "table"];

/// After one of these, a bracket or a text starts a value, and is no call.
const BEFORE_A_VALUE: [&str; 10] = ["return", "=", "==", "~=", "and", "or", "not", ",", "(", ".."];

/// A text's tokens without its comments, and what is to be put in place of which bytes.
struct Rewrite<'a> {
    text: &'a str,
    code: Vec<Range<usize>>,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Rewrite<'a> {
    /// A token's text. There is an empty one at either end.
    fn word(&self, at: usize) -> &'a str {
        self.code.get(at).map_or("", |range| &self.text[range.clone()])
    }

    fn unused_name(&self, start: &str) -> String {
        let mut names = (0..).map(|n| format!("{start}{n}"));
        names.find(|name| !self.text.contains(name)).expect("no text holds every number")
    }

    fn replace(&mut self, at: usize, text: String) {
        self.edits.push((self.code[at].clone(), text));
    }

    fn insert(&mut self, byte: usize, text: &str) {
        self.edits.push((byte..byte, text.into()));
    }

    /// Where a variable of this name is mentioned.
    fn mentions(&self, name: &str) -> Vec<usize> {
        let is_it = |at: &usize| self.word(*at) == name && !matches!(self.word(at - 1), "." | ":");
        (1..self.code.len()).filter(is_it).collect()
    }

    /// For each token that opens a block or a bracket, the one that closes it.
    fn closers(&self) -> Vec<Option<usize>> {
        let (mut closers, mut open) = (vec![None; self.code.len()], Vec::new());
        for at in 0..self.code.len() {
            match self.word(at) {
                "function" | "do" | "if" | "(" | "{" | "[" => open.push(at),
                "end" | ")" | "}" | "]" => {
                    open.pop().into_iter().for_each(|it| closers[it] = Some(at))
                }
                _ => {}
            }
        }
        closers
    }

    /// Has `for i, item in ipairs(list)` count through the list itself, and so call nothing.
    fn unroll_ipairs(&mut self) {
        let (calls, closers) = (self.mentions("ipairs"), self.closers());
        if calls.iter().any(|at| self.word(at + 1) != "(" || self.word(at - 1) == "function") {
            return;
        }
        let list = self.unused_name(LIST);
        for at in calls.into_iter().filter(|at| *at > 5) {
            let ["for", index, ",", item, "in"] = [5, 4, 3, 2, 1].map(|n| self.word(at - n)) else {
                continue;
            };
            let Some(close) = closers[at + 1].filter(|close| *close > at + 2) else { continue };
            let next = |at: &usize| Some(closers[*at].unwrap_or(*at) + 1).filter(|at| *at < close);
            let has_more = std::iter::successors(Some(at + 2), next).any(|at| self.word(at) == ",");
            let body = (self.word(close + 1) == "do" && !has_more).then(|| closers[close + 1]);
            let Some(end) = body.flatten() else { continue };
            self.replace(at - 5, format!("do local {list} ="));
            (at - 4..=at).for_each(|at| self.replace(at, String::new()));
            let last = i64::MAX;
            // Testing a value is much quicker than comparing it.
            let is_nil = format!("not {item} and {item} == nil");
            let fetch = format!("local {item} = {list}[{index}] if {is_nil} then break end");
            self.replace(close + 1, format!(" for {index} = 1, {last} do {fetch}"));
            self.replace(end, "end end".into());
        }
    }

    fn stand_in(&mut self, library: &str, name: &str) {
        let mentions = self.mentions(library);
        // Any other mention may declare or set the variable.
        if mentions.iter().all(|at| matches!(self.word(at + 1), "." | ":")) {
            for at in mentions {
                let is_read = matches!(self.word(at + 3), "(" | "." | "[");
                if is_read && self.word(at + 1) == "." && self.word(at - 1) != "function" {
                    self.replace(at, name.into());
                }
            }
        }
    }

    /// Gives each `{}` room for a short list, which would otherwise be moved three times as it grew.
    fn make_room(&mut self) {
        for at in 1..self.code.len() {
            if (self.word(at - 1), self.word(at)) == ("{", "}") {
                self.replace(at, "nil, nil, nil, nil }".into());
            }
        }
    }

    /// Whether the function that starts at a token is short, and calls nothing by name. Its work is
    /// then counted with its caller's.
    fn is_leaf(&self, at: usize, closers: &[Option<usize>]) -> bool {
        const LONGEST: usize = 40;
        let is_plain = |at: usize| {
            let is_argument = self.word(at).starts_with(['(', '{', '"', '\''])
                || self.word(at).len() > 1 && self.word(at).starts_with('[');
            !is_argument || BEFORE_A_VALUE.contains(&self.word(at - 1))
        };
        let body = (at..self.code.len()).take(LONGEST).find(|at| self.word(*at) == ")");
        (body.zip(closers[at]))
            .is_some_and(|(body, end)| end - at <= LONGEST && (body + 1..end).all(is_plain))
    }

    /// Without `calls`, only loops are counted.
    fn count(&mut self, left: &str, calls: bool) {
        let count = format!(" {left} = {left} - 1 if {left} < 0 then {left} = {left}_() end ");
        let (mut in_header, closers) = (false, self.closers());
        for at in 0..self.code.len() {
            match self.word(at) {
                "do" | "repeat" => self.insert(self.code[at].end, &count),
                "goto" => self.insert(self.code[at].start, &count),
                "function" => in_header = calls && !self.is_leaf(at, &closers),
                ")" if std::mem::take(&mut in_header) => self.insert(self.code[at].end, &count),
                _ => {}
            }
        }
    }
}

fn rewritten(text: &str, counts_calls: bool) -> String {
    let code = tokens(text).filter(|token| token.kind != Kind::Comment);
    let code = std::iter::once(0..0).chain(code.map(|token| token.start..token.end)).collect();
    let mut rewrite = Rewrite { text, code, edits: Vec::new() };
    let left = rewrite.unused_name(COUNTER);
    let mut out = format!("local {left}, {left}_, {HANDY} = 0, {REFUEL}, {HANDY}; ");
    for library in LIBRARIES {
        let name = format!("{left}_{library}");
        out += &format!("local {name} = {library}; ");
        rewrite.stand_in(library, &name);
    }
    rewrite.unroll_ipairs();
    rewrite.make_room();
    rewrite.count(&left, counts_calls);
    rewrite.edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut copied = 0;
    for (range, new) in rewrite.edits {
        out.extend([&text[copied..range.start], &new]);
        copied = range.end;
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
    load(&rewritten(text, true)).map_err(|error| load(text).err().unwrap_or(error))
}

/// One of the engine's own files, whose functions repeat only by loops or through scripts.
pub(super) fn compile_own(lua: &Lua, text: &str) -> Result<Function> {
    lua.load(rewritten(text, false)).set_name("=engine").into_function()
}
