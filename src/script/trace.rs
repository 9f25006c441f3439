//! Asks the rules a question again with `lua/trace.lua` watching, to learn whose lines answered.
//!
//! Invariant: a trace changes no answer, and none is under way unless somebody asks why.

use std::rc::Rc;

use mlua::{FromLua, Lua, ObjectLike, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::list_at;
use super::load::Scripts;
use super::world::{Context, with_context};
use crate::board::{CostPart, Fallible, Line, MapRules};
use crate::files::SHIPPED;
use crate::problem::Problem;
use crate::state::HexId;

/// Whether a script is one that changes a rule set, and not a shipped rule set itself.
pub(super) fn is_mod(file: &str) -> bool {
    file.strip_prefix(SHIPPED)
        .is_none_or(|name| !name.starts_with("std/") && !name.starts_with("rules/"))
}

/// A `Place` of `lua/trace.lua`.
pub(crate) struct Place {
    pub line: Line,
    /// The last line of a wrap.
    pub last: Option<u32>,
    /// What a mod does there, such as `wrap of range`.
    pub what: Option<String>,
}

impl FromLua for Place {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let (file, words): (String, Vec<String>) = (table.get("file")?, list_at(&table, "words")?);
        let line = table.get("line")?;
        let line = with_context(lua, |c| Ok(c.world.scripts.follow(&file, line, &words)))?;
        Ok(Place { line: (file.into(), line), last: table.get("last")?, what: table.get("what")? })
    }
}

/// Whether the code of a line holds a name or a quoted text, and not just as part of a longer one.
fn mentions(line: &str, word: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    let is_name = |c: char| c.is_alphanumeric() || "_-".contains(c);
    code.match_indices(word).any(|(at, _)| {
        !code[..at].ends_with(is_name) && !code[at + word.len()..].starts_with(is_name)
    })
}

impl Scripts {
    /// Lua tells only where a statement starts. This follows each word in turn to a line within it.
    fn follow(&self, file: &str, first: u32, words: &[String]) -> u32 {
        let loaded = self.loaded.borrow();
        let lines = loaded.get(file).into_iter().flat_map(|text| text.lines().zip(1..));
        let statement: Vec<(&str, u32)> = lines
            .skip_while(|(_, number)| *number < first)
            .take_while(|(text, number)| *number == first || !text.starts_with(['}', ')']))
            .collect();
        words.iter().fold(first, |from, word| {
            let later = statement.iter().filter(|(_, number)| *number >= from);
            later.into_iter().find(|(text, _)| mentions(text, word)).map_or(from, |line| line.1)
        })
    }
}

impl Context<'_> {
    /// Runs `work`, and gives the trace of it. `cost` finds the price of a step in its answer.
    fn trace<T>(
        self,
        work: impl FnOnce() -> Fallible<T>,
        cost: Option<fn(&T) -> Option<f64>>,
    ) -> Fallible<(T, Table)> {
        let engine = &self.world.engine;
        // A remembered answer would not show who had a say in it.
        self.world.memory.expect_changes(true);
        self.world.memory.forget_answers();
        let outer: LuaValue = self.checked(engine.call_function("begin_trace", cost.is_some()))?;
        let was_bypassed = self.world.kept.is_bypassed.replace(true);
        let answer = self.watched(work);
        self.world.kept.is_bypassed.set(was_bypassed);
        let cost = cost.zip(answer.as_ref().ok()).and_then(|(cost, answer)| cost(answer));
        let trace = self.checked(engine.call_function("end_trace", (outer, cost)));
        Ok((answer?, trace?))
    }

    /// What `rules.step_cost` makes a step's price of. One part that it does not name is put
    /// down to the terrain if it is the first, and else to the script that added it.
    pub(super) fn parts_of_step(
        self,
        class: &str,
        from: HexId,
        to: HexId,
    ) -> Fallible<Vec<CostPart>> {
        let price = || Ok(self.step_cost(class, from, to)?.ok());
        let (_, trace) = self.trace(price, Some(|cost| *cost))?;
        let terrain = usize::from(self.world.state.borrow().ground(to).terrain);
        let read = |(index, part): (usize, Table)| {
            let Place { line, .. } = part.get("place")?;
            let name = part.get::<Option<String>>("name")?.unwrap_or_else(|| match index {
                0 => self.board().catalog.terrain[terrain].title.to_lowercase(),
                _ => line.0.trim_end_matches("/init.lua").rsplit('/').take(1).collect(),
            });
            Ok(CostPart { name: name.into(), cost: part.get("cost")?, source: Some(line) })
        };
        let parts = list_at::<Table>(&trace, "parts");
        self.checked(parts.and_then(|parts| parts.into_iter().enumerate().map(read).collect()))
    }

    /// The wrap that added a table to an answer. It is known only in a trace.
    pub(super) fn origin(self, table: &Table) -> Result<Option<Line>> {
        let origins: Table = self.world.engine.raw_get("origins")?;
        Ok(origins.raw_get::<Option<Place>>(table)?.map(|place| place.line))
    }
}

impl Runtime {
    /// Runs `work`, and lists the mods' wraps and patches that had a say in it.
    pub fn traced<T>(&self, work: impl FnOnce() -> Fallible<T>) -> Fallible<(T, Vec<Place>)> {
        let context = self.context();
        let (answer, trace) = context.trace(work, None)?;
        let mut changes: Vec<Table> = context.checked(list_at(&trace, "changes"))?;
        let mut seen = std::collections::HashSet::new();
        changes.retain(|place| seen.insert(place.to_pointer()));
        let read = |place| Place::from_lua(LuaValue::Table(place), context.lua);
        Ok((answer, context.checked(changes.into_iter().map(read).collect())?))
    }

    /// The script and line that ask the pending decision.
    pub fn asked_at(&self) -> Option<(String, u32)> {
        let Problem { file, line, .. } = self.problem_at_question("");
        Some((file, line?))
    }

    /// The line that gives this rule's number, in the script that made some terms of a move.
    pub fn line_of_rule(&self, rule: &str, (file, made_at): &Line) -> Line {
        let (loaded, quoted) = (self.world.scripts.loaded.borrow(), format!("\"{rule}\""));
        let lines = loaded.get(&**file).into_iter().flat_map(|text| text.lines().zip(1_u32..));
        let giving = lines.filter(|(text, _)| mentions(text, "rule") && mentions(text, &quoted));
        let nearest = giving.map(|(_, line)| line).min_by_key(|line| line.abs_diff(*made_at));
        (Rc::clone(file), nearest.unwrap_or(*made_at))
    }
}
