//! A Lua state with limits on it, and the engine's own Lua loaded.

use std::io::Write;
use std::rc::Rc;

use mlua::state::{GcGenParams, GcMode};
use mlua::{
    BorrowedBytes as Bytes, Error, Function, Lua, LuaOptions, ObjectLike, StdLib, Table, Thread,
};

use super::budget::Budget;
use super::load::{RuleChange, Scripts};
use super::shortcut::{Kept, caller};
use super::values::Writer;
use super::world::World;
use super::{convert, movement, rewrite, shortcut};
use crate::board::Fallible;
use crate::files::SHIPPED;
use crate::files::unmarked;
use crate::problem::{Problem, suggest};

pub(super) const MEMORY_MIB: usize = 128;

const ENGINE: [&str; 8] = [
    include_str!("lua/freeze.lua"),
    include_str!("lua/library.lua"),
    include_str!("lua/trace.lua"),
    include_str!("lua/memory.lua"),
    include_str!("lua/rules.lua"),
    include_str!("lua/charts.lua"),
    include_str!("lua/sequence.lua"),
    include_str!("lua/game.lua"),
];

pub(super) struct Sandbox {
    /// What the engine's Lua files share. Scripts never see it.
    pub engine: Table,
    pub emit: Function,
    pub budget: Rc<Budget>,
    pub kept: Rc<Kept>,
    pub scripts: Rc<Scripts>,
    pub lua: Lua,
}

impl Sandbox {
    pub fn new(scripts: Rc<Scripts>) -> mlua::Result<Sandbox> {
        let libraries =
            StdLib::COROUTINE | StdLib::DEBUG | StdLib::MATH | StdLib::STRING | StdLib::TABLE;
        // SAFETY: the `debug` library is what mlua calls unsafe. Only `freeze.lua` uses it, on the
        // upvalues of Lua functions. Scripts get globals of their own, with no way to reach it.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::default()) };
        lua.set_memory_limit(MEMORY_MIB << 20)?;
        // Nearly all that a script makes is dropped within its step, and the rest lasts the game.
        // Collecting whenever the heap has grown by 4% keeps new tables in the processor's cache.
        lua.gc_set_mode(GcMode::Generational(GcGenParams::default().minor_multiplier(4)));
        let budget = Rc::new(Budget::default());
        let ticking = budget.clone();
        let refuel = lua.create_function(move |_, ()| ticking.tick())?;
        lua.globals().raw_set(rewrite::REFUEL, refuel)?;
        lua.set_app_data(budget.clone());
        let kept = Rc::new(Kept::new(&lua)?);
        lua.set_app_data(kept.clone());

        let engine = lua.create_table()?;
        engine.set("by_map", &kept.by_map)?;
        add_services(&lua, &engine, &budget)?;
        add_loader(&lua, &engine, &scripts)?;
        for source in ENGINE {
            rewrite::compile_own(&lua, source)?.call::<()>(&engine)?;
        }
        engine.call_function::<()>("start_loading", ())?;
        Ok(Sandbox { emit: engine.get("emit")?, engine, budget, kept, scripts, lua })
    }

    /// A problem with no line of its own, put where its coroutine stopped. Running out of memory
    /// leaves no traceback, but it does leave the stack.
    pub fn placed_in(&self, mut problem: Box<Problem>, thread: &Thread) -> Box<Problem> {
        if problem.line.is_none() {
            self.lua.set_memory_limit(0).ok();
            if let Ok((Some(file), line)) = self.engine.call_function("stopped_at", thread) {
                (problem.file, problem.line) = (file, line);
            }
            self.lua.set_memory_limit(MEMORY_MIB << 20).ok();
        }
        problem
    }

    /// Runs a script, and those that it requires.
    pub fn run_file(&self, file: &str) -> Fallible<()> {
        let thread = self.engine.get("run").and_then(|run| self.lua.create_thread(run));
        let thread = thread.map_err(|error| self.scripts.problem(&error))?;
        thread
            .resume(file)
            .map_err(|error| self.placed_in(self.scripts.problem(&error).into(), &thread))
    }

    pub fn check_hidden_state(&self) -> Fallible<()> {
        let found = self.engine.call_function("find_hidden_state", ());
        let (Some(name), Some(file), Some(line)): (Option<String>, Option<String>, Option<u32>) =
            found.map_err(|error| self.scripts.problem(&error))?
        else {
            return Ok(());
        };
        let line = self.scripts.assignment(&file, &name).unwrap_or(line);
        let problem = Problem::error(
            file,
            format!(
                "the local variable \"{name}\" changed in play, and a save or an undo would lose it"
            ),
        );
        Err(problem
            .at_line(line)
            .with_help(format!("Keep it in the game instead: g.vars.{name}."))
            .into())
    }
}

fn add_services(lua: &Lua, engine: &Table, budget: &Rc<Budget>) -> mlua::Result<()> {
    let charged = budget.clone();
    engine.set("charge", lua.create_function(move |_, work: f64| charged.charge(work))?)?;
    let charged = budget.clone();
    let search = move |_: &Lua, (how, text, from, pattern): (Bytes, Bytes, usize, Bytes)| {
        let steps = super::patterns::steps(&how, (&text, from), &pattern, charged.left() + 1);
        charged.charge(steps as f64)
    };
    engine.set("charge_search", lua.create_function(search)?)?;
    let charged = budget.clone();
    let print = move |lua: &Lua, text: String| {
        charged.charge(10_000.0 + 10.0 * text.len() as f64)?;
        let world = lua.app_data_ref::<Rc<World>>();
        // A rule that prints is not to be spared its work.
        world.iter().for_each(|world| world.note_look());
        if world.is_none_or(|world| !world.is_rehearsal.get()) {
            writeln!(std::io::stderr(), "{text}").ok();
        }
        Ok(())
    };
    engine.set("print", lua.create_function(print)?)?;
    let nearest = |_: &Lua, (unknown, known): (String, Vec<String>)| {
        Ok(suggest(&unknown, known.iter().map(String::as_str)))
    };
    engine.set("suggest", lua.create_function(nearest)?)?;
    engine.set("looks", lua.create_function(super::memory::looks)?)?;
    engine.set("keys", lua.create_function(convert::ordered_keys)?)?;
    let is_mod = |_: &Lua, file: String| Ok(super::trace::is_mod(&file));
    engine.set("is_mod", lua.create_function(is_mod)?)?;
    engine.set("refuse", shortcut::refuse(lua, lua.create_function(movement::refuse)?)?)?;
    let place = |lua: &Lua, ()| {
        Ok(caller(lua).map_or((String::new(), 1), |(file, line)| (file.to_string(), line)))
    };
    engine.set("caller", lua.create_function(place)?)
}

fn add_loader(lua: &Lua, engine: &Table, scripts: &Rc<Scripts>) -> mlua::Result<()> {
    let files = scripts.clone();
    let compile = move |lua: &Lua, (file, globals): (String, Table)| {
        let text = files.load(&file).map_err(Error::runtime)?;
        rewrite::compile(lua, unmarked(&text), &file, &globals)
    };
    engine.set("compile", lua.create_function(compile)?)?;
    let files = scripts.clone();
    let note = move |lua: &Lua, (how, name): (String, String)| {
        let place = caller(lua);
        if how == "wrap" && name == "verdict" {
            files.verdict_wraps.borrow_mut().extend(place.iter().map(|(file, _)| file.to_string()));
        }
        let place = place.filter(|(file, _)| !file.starts_with(SHIPPED));
        files.changes.borrow_mut().extend(place.map(|place| RuleChange { how, name, place }));
        Ok(())
    };
    engine.set("note_change", lua.create_function(note)?)?;
    let files = scripts.clone();
    let about = move |lua: &Lua, about: Table| files.note_about(lua, &about);
    engine.set("note_about", lua.create_function(about)?)?;
    let files = scripts.clone();
    let patched = move |lua: &Lua, (path, value): (String, mlua::Value)| {
        Writer::new(lua, 80).brief(&value).map(|value| files.note_patched(lua, path, value))
    };
    engine.set("note_patched", lua.create_function(patched)?)?;
    let files = scripts.clone();
    let beside = move |_: &Lua, (file, name): (String, String)| {
        files.beside(&file, &name).map_err(Error::runtime)
    };
    engine.set("beside", lua.create_function(beside)?)?;
    let files = scripts.clone();
    let find = move |_: &Lua, (shelf, name): (String, String)| {
        files.find_shipped(&shelf, &name).map_err(Error::runtime)
    };
    engine.set("find_shipped", lua.create_function(find)?)
}

/// The file and line where a script's function starts.
pub(super) fn defined_at(function: &Function) -> Option<(String, u32)> {
    let info = function.info();
    Some((info.source?.strip_prefix('@')?.into(), info.line_defined? as u32))
}
