//! Tries a piece of Lua on the position.
//!
//! Invariant: afterwards the state, the dice and the paused step are as they were, whatever the
//! Lua did and however it ended.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{Error, Function, Lua, MultiValue, Table, Value as LuaValue};

use super::Runtime;
use super::values::{Writer, as_data};
use super::world::{Mode, with_context};
use crate::board::Fallible;
use crate::state::{Entry, Task};

/// The file that a problem names if it lies in the Lua that was tried.
pub(crate) const CONSOLE: &str = "<console>";

/// The most bytes that are written of one value.
const ROOM: usize = 8_000;

/// The most lines that are kept of what is printed, and of what is logged.
const LINES: usize = 500;

pub(crate) enum Said {
    Printed(String),
    Logged(Entry),
    Value(String),
    Note(String),
}

/// Takes each value that an entry gives, while the position is still as the entry left it.
type Take<'a> = &'a mut dyn FnMut(&LuaValue) -> mlua::Result<Option<Said>>;

/// What has been said so far, in order.
#[derive(Default)]
struct Transcript {
    lines: Vec<Said>,
    /// How much of the game's log is old, or has been taken in.
    logged: usize,
    left_out: usize,
}

impl Transcript {
    fn hear(&mut self, log: &[Entry], printed: Option<String>) {
        let logged = log[std::mem::replace(&mut self.logged, log.len())..].iter().cloned();
        for line in logged.map(Said::Logged).chain(printed.map(Said::Printed)) {
            match self.lines.len() < LINES {
                true => self.lines.push(line),
                false => self.left_out += 1,
            }
        }
    }
}

impl Runtime {
    pub fn try_lua(&self, text: &str) -> (Vec<Said>, Fallible<()>) {
        let lua = &self.sandbox.lua;
        self.attempt(text, &mut |value| {
            Ok(Some(Said::Value(Writer::new(lua, ROOM).in_full(value)?)))
        })
    }

    /// The values that [`Runtime::try_lua`] would show, as plain data.
    pub fn evaluate(&self, text: &str) -> Fallible<Vec<serde_json::Value>> {
        let mut values = Vec::new();
        let (_, outcome) = self.attempt(text, &mut |value| {
            values.push(as_data(value)?);
            Ok(None)
        });
        outcome.map(|()| values)
    }

    fn attempt(&self, text: &str, take: Take) -> (Vec<Said>, Fallible<()>) {
        let (world, engine) = (&self.world, &self.sandbox.engine);
        let (mark, logged) = (self.state().mark(), self.state().log().len());
        let (question, pushed) = (world.question.take(), world.pushed.take());
        let print: LuaValue = engine.raw_get("print").unwrap_or_default();
        world.scripts.loaded.borrow_mut().insert(CONSOLE.into(), text.into());
        let transcript = Rc::new(RefCell::new(Transcript { logged, ..Transcript::default() }));

        let mut ending = Vec::new();
        let run = || self.run_entry(text, &transcript, &mut ending, take);
        let outcome = self.context().in_mode(Mode::Act, run);
        let outcome = outcome.and(self.check_hidden_state());
        let mut transcript = transcript.take();
        transcript.hear(self.state().log(), None);

        world.scripts.loaded.borrow_mut().remove(CONSOLE);
        let restored = self.context().checked(engine.raw_set("print", print));
        world.question.replace(question);
        world.pushed.replace(pushed);
        self.state_mut().rewind(&mark);
        // What a greedy entry left behind would count against the game's own memory.
        self.sandbox.lua.gc_collect().ok();

        let Transcript { mut lines, left_out, .. } = transcript;
        lines.extend((left_out > 0).then(|| Said::Note(format!("And {left_out} more lines."))));
        lines.extend(ending);
        (lines, outcome.and(restored))
    }

    /// Runs the text as a step, and then the steps that it pushes.
    fn run_entry(
        &self,
        text: &str,
        transcript: &Rc<RefCell<Transcript>>,
        ending: &mut Vec<Said>,
        take: Take,
    ) -> mlua::Result<()> {
        let context = self.context();
        let entry = self.compile_entry(text, transcript)?;
        let Some(values) = self.run_whole(entry, MultiValue::new(), ending)? else { return Ok(()) };
        for value in values.iter().take(LINES) {
            ending.extend(take(value)?);
        }
        let mut tasks = VecDeque::from(self.world.pushed.take());
        while let Some(Task::Call(name, args)) = tasks.pop_front() {
            let step = context.hook(&name).map_err(|problem| Error::external(*problem))?;
            let values = args.iter().map(|arg| context.lua_value(arg));
            let mut values = values.collect::<mlua::Result<MultiValue>>()?;
            values.push_front(LuaValue::Table(self.world.g.clone()));
            self.world.budget.charge(500.0)?;
            let Some(results) = self.run_whole(step.clone(), values, ending)? else { break };
            if results.front() == Some(&LuaValue::Boolean(true)) {
                tasks.push_front(Task::Call(name, args));
            }
            self.world.pushed.take().into_iter().rev().for_each(|task| tasks.push_front(task));
        }
        Ok(())
    }

    /// What a step returns, unless it stops to ask or ends the game.
    fn run_whole(
        &self,
        step: Function,
        args: MultiValue,
        ending: &mut Vec<Said>,
    ) -> mlua::Result<Option<MultiValue>> {
        let thread = self.sandbox.lua.create_thread(step)?;
        let values = thread.resume(args)?;
        if !thread.is_resumable() {
            return Ok(Some(values));
        }
        ending.push(Said::Note(match self.world.question.take() {
            Some(question) => {
                let (side, kind) = (&question.decision.side, &question.decision.kind);
                format!("It stops here, where {side} would decide \"{kind}\".")
            }
            None => "The game would end here.".into(),
        }));
        Ok(None)
    }

    /// The text as an expression if it is one, with globals of its own.
    fn compile_entry(
        &self,
        text: &str,
        transcript: &Rc<RefCell<Transcript>>,
    ) -> mlua::Result<Function> {
        let (lua, engine) = (&self.sandbox.lua, &self.sandbox.engine);
        let transcript = transcript.clone();
        let print = lua.create_function(move |lua: &Lua, values: MultiValue| {
            let mut writer = Writer::new(lua, ROOM);
            let words = values.iter().take(LINES).map(|value| match value.as_string() {
                Some(text) => Ok(text.to_string_lossy().chars().take(ROOM).collect()),
                None => writer.brief(value),
            });
            let line = words.collect::<mlua::Result<Vec<String>>>()?.join("  ");
            with_context(lua, |context| {
                context.world.budget.charge(1000.0 + 10.0 * line.len() as f64)?;
                transcript.borrow_mut().hear(context.world.state.borrow().log(), Some(line));
                Ok(())
            })
        })?;
        engine.raw_set("print", &print)?;
        let globals = lua.create_table()?;
        let shared: Table = engine.raw_get("globals")?;
        shared.for_each(|name: LuaValue, value: LuaValue| globals.raw_set(name, value))?;
        globals.raw_set("print", print)?;
        globals.raw_set("g", &self.world.g)?;
        let compile = |text: &str| super::rewrite::compile(lua, text, CONSOLE, &globals);
        compile(&format!("return {text}")).or_else(|_| compile(text))
    }
}
