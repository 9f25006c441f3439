//! Turns a Lua error into a [`Problem`] at the line that a designer should look at.

use mlua::{Error, Function};

use super::budget::is_over_limit;
use super::load::Scripts;
use super::sandbox::{MEMORY_MIB, defined_at};
use crate::files::SHIPPED;
use crate::problem::{Problem, suggest};

const TRACEBACK: &str = "\nstack traceback:";

/// Lua's globals that scripts don't get.
const WITHHELD: [&str; 18] = [
    "_G",
    "collectgarbage",
    "coroutine",
    "debug",
    "dofile",
    "getmetatable",
    "io",
    "load",
    "loadfile",
    "os",
    "package",
    "pcall",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "setmetatable",
    "xpcall",
];

/// A problem from text of the form "cause. Mend."
pub(crate) fn worded(file: &str, text: &str) -> Problem {
    let outside_quotes = |at: &usize| text[..*at].matches('"').count().is_multiple_of(2);
    match text.match_indices(". ").map(|(at, _)| at).find(outside_quotes) {
        Some(at) => Problem::error(file, &text[..at]).with_help(&text[at + 2..]),
        None => Problem::error(file, text),
    }
}

/// An error's message, with its tracebacks added to `frames`, innermost first.
fn unwrap<'e>(error: &'e Error, frames: &mut Vec<&'e str>) -> String {
    match error {
        Error::CallbackError { traceback, cause } => {
            let message = unwrap(cause, frames);
            frames.extend(traceback.lines());
            message
        }
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => {
            let (message, traceback) = text.split_once(TRACEBACK).unwrap_or((text, ""));
            frames.extend(traceback.lines());
            of_loop(message).unwrap_or_else(|| message.into())
        }
        Error::BadArgument { cause, .. } | Error::WithContext { cause, .. } => {
            unwrap(cause, frames)
        }
        Error::FromLuaConversionError { from, to, .. } => {
            let wanted = match to.to_lowercase() {
                to if to.contains("str") => "text".into(),
                to if to == "f64" => "a number".into(),
                to if ["i64", "u32", "usize"].contains(&&*to) => "a whole number".into(),
                to => format!("a {to}"),
            };
            if *from == "integer" && wanted == "a whole number" {
                return "this number is too small or too large here. Check its sign.".into();
            }
            format!(
                "{wanted} is needed here, and this {from} will not do. The Lua API lists each function's arguments."
            )
        }
        Error::MemoryError(_) => format!(
            "the scripts are over their limit of {MEMORY_MIB} MiB of memory. Look for a table or text \
             that grows without end, or a function that calls itself."
        ),
        other => other.to_string(),
    }
}

/// Lua's message for an `ipairs` over what is no table, without the name that the rewriting made up.
fn of_loop(message: &str) -> Option<String> {
    let (place, rest) = message.split_once("attempt to index ")?;
    let given = rest.split_once(&format!(" value (local '{}", super::rewrite::LIST))?.0;
    let given = if given == "a nil" { "nil" } else { given };
    Some(format!("{place}a list is needed here, not {given}. Check what ipairs is given."))
}

impl Scripts {
    pub fn problem(&self, error: &Error) -> Problem {
        let carried = error.chain().find_map(|cause| cause.downcast_ref::<Problem>());
        if let Some(problem) = carried.filter(|problem| problem.line.is_some()) {
            return problem.clone();
        }
        let mut frames = Vec::new();
        let text = unwrap(error, &mut frames);
        let text = match carried {
            Some(problem) => [Some(&*problem.message), problem.help.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(". "),
            None => text,
        };
        let (stated, message) = match self.place_of(&text) {
            Some((file, line, rest)) => (Some((file, line)), rest),
            None => (None, without_engine_place(&text)),
        };
        let called = frames.iter().filter_map(|frame| self.place_of(frame.trim_start()));
        let places: Vec<(String, u32)> =
            stated.into_iter().chain(called.map(|(file, line, _)| (file, line))).collect();
        // A fault that surfaces in shipped rules most likely starts in the designer's own line.
        let blamed = places.iter().find(|(file, _)| !file.starts_with(SHIPPED)).or(places.first());
        let mut problem = worded(blamed.map_or(&self.home, |(file, _)| file), message);
        problem.is_limit = carried.is_some_and(|problem| problem.is_limit) || is_over_limit(error);
        if let Some((file, line)) = places.first().filter(|first| blamed != Some(first)) {
            problem.message += &format!(" (in {file}:{line})");
            if self.lacks_game(message, file, *line) {
                problem.help = Some("Give the rule the game first: rules.NAME(g, ...).".into());
            }
        }
        if problem.help.is_none() {
            problem.help = self.mend(
                message,
                matches!(
                    error.chain().last().and_then(|e| e.downcast_ref()),
                    Some(Error::SyntaxError { .. })
                ),
            );
        }
        self.with_suspects(problem.at_line(blamed.map(|(_, line)| *line)))
    }

    /// Whether a fault comes of calling a method of `g`, where that is something else.
    fn lacks_game(&self, message: &str, file: &str, line: u32) -> bool {
        let loaded = self.loaded.borrow();
        let code =
            loaded.get(file).and_then(|text| text.lines().nth(line.saturating_sub(1) as usize));
        let method = message.split_once("(method '").and_then(|(_, rest)| rest.split_once('\''));
        message.ends_with("(local 'g')")
            || code
                .zip(method)
                .is_some_and(|(code, (name, _))| code.contains(&format!("g:{name}(")))
    }

    /// The outermost line of a script that led to an error.
    pub fn first_caller(&self, error: &Error) -> Option<(String, u32)> {
        let mut frames = Vec::new();
        unwrap(error, &mut frames);
        let (file, line, _) = frames.iter().rev().find_map(|it| self.place_of(it.trim_start()))?;
        Some((file, line))
    }

    /// Adds the designer's wraps and patches to a fault in a shipped script, whose own line tells
    /// them little. Those named nearest above that line come first.
    fn with_suspects(&self, mut problem: Problem) -> Problem {
        const NAMED: usize = 4;
        let (changes, loaded) = (self.changes.borrow(), self.loaded.borrow());
        let Some(text) = loaded
            .get(&problem.file)
            .filter(|_| problem.file.starts_with(SHIPPED) && !changes.is_empty())
        else {
            return problem;
        };
        let above: Vec<&str> = text.lines().take(problem.line.unwrap_or(0) as usize).collect();
        let mut suspects: Vec<_> = changes.iter().collect();
        suspects.sort_by_key(|change| {
            std::cmp::Reverse(
                above.iter().rposition(|line| line.contains(&format!(".{}", change.name))),
            )
        });
        let listed = suspects.iter().take(NAMED).map(|change| {
            format!(
                "the {} of {} at {}:{}",
                change.how, change.name, change.place.0, change.place.1
            )
        });
        let advice = format!(
            "A change of yours may be the cause, such as a wrap that forgets to return. Look at {}.",
            listed.collect::<Vec<_>>().join(", ")
        );
        problem.help = Some(problem.help.map_or(advice.clone(), |help| format!("{help} {advice}")));
        problem
    }

    /// A problem with no line of its own, put at the start of the function that was running.
    pub fn placed(&self, mut problem: Box<Problem>, function: &Function) -> Box<Problem> {
        if let (None, Some((file, line))) = (problem.line, defined_at(function)) {
            (problem.file, problem.line) = (file, Some(line));
            *problem = self.with_suspects(*problem);
        }
        problem
    }

    /// Reads `file:line: rest`, where the file is a loaded script. Lua cuts the start off a long name.
    fn place_of<'t>(&self, text: &'t str) -> Option<(String, u32, &'t str)> {
        text.match_indices(':').find_map(|(colon, _)| {
            let (line, rest) = text[colon + 1..].split_once(':')?;
            let (name, line) = (&text[..colon], line.parse().ok()?);
            let fits = |file: &&String| {
                *file == name || name.strip_prefix("...").is_some_and(|end| file.ends_with(end))
            };
            Some((self.loaded.borrow().keys().find(fits)?.clone(), line, rest.trim_start()))
        })
    }

    /// The likely mend for one of Lua's own messages.
    fn mend(&self, message: &str, is_syntax: bool) -> Option<String> {
        let named =
            |kind: &str| Some(message.split_once(&format!("({kind} '"))?.1.split_once('\'')?.0);
        let advice = if is_syntax
            && ["'!'", "'&'", "'|'", "'+'"].iter().any(|sign| message.ends_with(sign))
        {
            "Lua writes `~=`, `not`, `and`, `or` and `n = n + 1`, where other languages have `!=`, `!`, `&&`, `||` and `+=`.".into()
        } else if message.contains("'for iterator'") {
            "Go through a list with `for _, item in ipairs(list) do`.".into()
        } else if is_syntax {
            "Look here and just above for a missing `end`, `then`, bracket, comma or quote.".into()
        } else if let Some(name) = named("global").filter(|name| WITHHELD.contains(name)) {
            format!("Scripts run in a sandbox, which has no `{name}`.")
        } else if let Some(name) = named("global") {
            format!(
                "Nothing in this file is called `{name}`: check its spelling, or define it above."
            )
        } else if let Some(name) =
            named("field").or(named("method")).filter(|_| message.contains("to call"))
        {
            let methods = ["on", "wrap", "patch", "chart", "declare", "sequence", "insert_phase"];
            suggest(name, self.rule_names.borrow().iter().map(String::as_str).chain(methods))
        } else if message.contains("a nil value") || message.contains("with nil") {
            "Something on this line has no value yet: check its spelling, and that it is set first."
                .into()
        } else if message.contains("stack overflow") {
            "Look for a function that calls itself without end, or events that set each other off."
                .into()
        } else {
            return None;
        };
        Some(advice)
    }

    /// The first line of a file that assigns to a variable without declaring it.
    pub fn assignment(&self, file: &str, variable: &str) -> Option<u32> {
        let assigns = |line: &str| {
            let code = line.split("--").next().unwrap_or_default();
            code.match_indices(variable).any(|(at, _)| {
                let (before, after) = (&code[..at], code[at + variable.len()..].trim_start());
                !before.ends_with(|c: char| c.is_alphanumeric() || "_.".contains(c))
                    && !before.trim_end().ends_with("local")
                    && after.starts_with('=')
                    && !after.starts_with("==")
            })
        };
        Some(self.loaded.borrow().get(file)?.lines().position(assigns)? as u32 + 1)
    }
}

fn without_engine_place(message: &str) -> &str {
    message
        .strip_prefix("engine:")
        .and_then(|rest| rest.split_once(": "))
        .map_or(message, |(_, rest)| rest)
}
