//! What the API's functions share, and the rules on who may read or change it when.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;

use mlua::{
    AnyUserData, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, ObjectLike, Table,
};
use rustc_hash::FxHashMap;

use super::advice::Notes;
use super::budget::{Budget, over_limit};
use super::choose::Question;
use super::forecast::Forecaster;
use super::habits::Habits;
use super::load::{Rules, Scripts};
use super::memory::Memory;
use super::shortcut::Kept;
use super::{aids, api, scenario_data, shortcut, vars};
use crate::board::{Board, Fallible, Position};
use crate::problem::Problem;
use crate::state::{DiceBag, Ground, HexId, Phrase, Schedule, State, Task, UnitId};

/// The most that a game's variables, log and history may take.
const STATE_MIB: usize = 256;

/// What the running script is allowed to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// A step: anything.
    Act,
    /// A question to the rules: read the position.
    Read,
    /// Working out odds: read, and roll.
    Forecast,
    /// A cached rule: read the map alone.
    Map,
}

pub(super) struct World {
    pub board: Board,
    pub state: RefCell<State>,
    pub dice: RefCell<DiceBag>,
    pub mode: Cell<Mode>,
    /// Set whenever a script reads the position.
    pub was_read: Cell<bool>,
    /// How often scripts have looked at more than the map, or changed anything.
    pub looks: Cell<u64>,
    /// Set within [`Context::watched`].
    pub is_watched: Cell<bool>,
    /// The step that a cached rule is being asked about.
    pub step: Cell<Option<[HexId; 2]>>,
    /// Whether a cached rule has ever looked at the ground beyond its step's two hexes.
    pub looks_afar: Cell<bool>,
    /// Whether anybody will see the decisions.
    pub is_seen: Cell<bool>,
    pub is_rehearsal: Cell<bool>,
    /// The unit that was last found able to move, and so the first to try next time.
    pub last_mover: Cell<Option<UnitId>>,
    pub memory: Memory,
    pub habits: Habits,
    pub kept: Rc<Kept>,
    pub notes: Notes,
    pub budget: Rc<Budget>,
    pub scripts: Rc<Scripts>,
    pub named: FxHashMap<String, Function>,
    /// What the paused step is asking.
    pub question: RefCell<Option<Rc<Question>>>,
    /// The steps that the running step has pushed.
    pub pushed: RefCell<Vec<Task>>,
    pub forecaster: Forecaster,
    pub aids: Vec<aids::Declared>,
    pub sheets: Vec<super::sheets::Declared>,
    /// The place in the log of the last roll since the step began, or was last answered.
    pub last_roll: Cell<Option<usize>>,
    pub g: Table,
    pub engine: Table,
    pub freeze: Function,
    pub copy_option: Function,
    pub watch: Function,
    /// The one Lua object for each hex, side, schedule and table of variables.
    pub hexes: RefCell<Vec<Option<AnyUserData>>>,
    pub sides: Vec<LuaString>,
    pub arrivals: RefCell<HashMap<Schedule, Table>>,
    pub proxies: vars::Proxies,
    pub phase_names: Vec<LuaString>,
    /// The names of the methods and fields of `g`, for suggestions.
    pub api_names: OnceCell<Vec<String>>,
}

impl World {
    /// Makes the world, and gives it to the Lua state for the API's functions to find.
    pub fn install(
        rules: &Rules,
        board: Board,
        state: State,
        dice: DiceBag,
        params: &serde_json::Value,
    ) -> mlua::Result<Rc<World>> {
        let Rules { sandbox, named, phases, .. } = rules;
        let lua = &sandbox.lua;
        let (g, halves) = (sandbox.engine.get("g")?, api::methods(lua)?);
        let sides = board.scenario.sides.iter().map(|side| lua.create_string(side));
        let world = Rc::new(World {
            memory: Memory::new(lua, &sandbox.engine, &sandbox.kept, &board)?,
            habits: Habits::new(sandbox.engine.get("habits")?),
            kept: sandbox.kept.clone(),
            is_seen: Cell::new(true),
            is_rehearsal: Cell::default(),
            last_mover: Cell::default(),
            notes: Notes::default(),
            looks: Cell::default(),
            is_watched: Cell::default(),
            step: Cell::default(),
            looks_afar: Cell::default(),
            sides: sides.collect::<mlua::Result<_>>()?,
            hexes: RefCell::new(vec![None; board.hex_count()]),
            arrivals: RefCell::default(),
            proxies: vars::Proxies::new(lua)?,
            board,
            state: RefCell::new(state),
            dice: RefCell::new(dice),
            mode: Cell::new(Mode::Read),
            was_read: Cell::new(false),
            budget: sandbox.budget.clone(),
            scripts: sandbox.scripts.clone(),
            named: named.clone().into_iter().collect(),
            phase_names: phases
                .iter()
                .map(|phase| lua.create_string(&phase.name))
                .collect::<mlua::Result<_>>()?,
            question: RefCell::default(),
            pushed: RefCell::default(),
            forecaster: Forecaster::default(),
            aids: rules.aids.clone(),
            sheets: rules.sheets.clone(),
            last_roll: Cell::default(),
            g,
            engine: sandbox.engine.clone(),
            freeze: sandbox.engine.get("freeze")?,
            copy_option: sandbox.engine.get("copy_option")?,
            watch: sandbox.engine.get("watch")?,
            api_names: OnceCell::new(),
        });
        lua.set_app_data(world.clone());
        sandbox.kept.is_loading.set(false);
        shortcut::install(Context { lua, world: &world }, &halves)?;
        let [methods, private] = halves;
        sandbox.engine.call_function::<()>("open_game", (&methods, private))?;
        scenario_data::add_constants(Context { lua, world: &world }, &methods, params)?;
        let names = methods.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name);
        let mut names: Vec<String> = names.chain(api::CHANGING_FIELDS.map(String::from)).collect();
        names.sort();
        world.api_names.get_or_init(|| names);
        Ok(world)
    }

    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.memory.expect_changes(false);
        self.note_look();
        self.state.borrow_mut()
    }

    /// The state, for a script that asks about more than the map.
    #[inline]
    pub fn read(&self) -> mlua::Result<Ref<'_, State>> {
        if self.mode.get() == Mode::Map {
            return Err(Error::runtime(
                "step_cost and zone_reaches are cached, so they may look only at the map. Put what \
                 depends on units or the turn in the class, or in the terms of the move.",
            ));
        }
        self.was_read.set(true);
        self.note_look();
        Ok(self.state.borrow())
    }

    /// The state, for a script that is about to do something: "roll dice", say.
    pub fn write(&self, deed: &str) -> mlua::Result<RefMut<'_, State>> {
        if self.mode.get() != Mode::Act {
            return Err(Error::runtime(format!(
                "a function that only answers a question cannot {deed}. Do that in a step or an \
                 event's handler."
            )));
        }
        self.memory.expect_changes(true);
        let state = self.state_mut();
        if state.bytes() > STATE_MIB << 20 {
            return Err(over_limit(format!(
                "the game's variables and log are over their limit of {STATE_MIB} MiB. Look for a \
                 loop that adds to them without end."
            )));
        }
        Ok(state)
    }

    #[inline]
    pub fn note_look(&self) {
        self.looks.set(self.looks.get() + 1);
    }

    /// Asks the cached rules something, which takes the state but looks only at the map.
    #[inline]
    pub fn of_the_map<T>(&self, ask: impl FnOnce() -> T) -> T {
        let looks = self.looks.get();
        let answer = ask();
        self.looks.set(looks);
        answer
    }

    /// What a hex is like now, which any script may ask.
    #[inline]
    pub fn ground(&self, hex: HexId) -> Ref<'_, Ground> {
        self.was_read.set(true);
        if self.step.get().is_some_and(|step| !step.contains(&hex)) {
            self.looks_afar.set(true);
        }
        Ref::map(self.state.borrow(), |state| state.ground(hex))
    }

    /// Takes from the budget about what a call from Lua costs.
    #[inline]
    pub fn charge_call(&self) -> mlua::Result<()> {
        self.budget.charge(50.0)
    }

    /// The same for a look at every unit.
    pub fn charge_scan(&self) -> mlua::Result<()> {
        self.budget.charge((200 + 2 * self.state.borrow().units().len()) as f64)
    }
}

/// A Lua state and its world.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub lua: &'a Lua,
    pub world: &'a World,
}

/// Runs the body of an API function.
#[inline]
pub(super) fn with_context<T>(
    lua: &Lua,
    body: impl FnOnce(Context) -> mlua::Result<T>,
) -> mlua::Result<T> {
    let world =
        lua.app_data_ref::<Rc<World>>().ok_or_else(|| Error::runtime("there is no game yet"))?;
    world.charge_call()?;
    let result = body(Context { lua, world: &world })?;
    world.refresh().map(|()| result)
}

impl<'a> Context<'a> {
    pub fn board(self) -> &'a Board {
        &self.world.board
    }

    #[inline]
    pub fn read(self) -> mlua::Result<Ref<'a, State>> {
        self.world.read()
    }

    pub fn write(self, deed: &str) -> mlua::Result<RefMut<'a, State>> {
        self.world.write(deed)
    }

    /// Asks the board something about the position.
    pub fn survey<T>(self, ask: impl FnOnce(Position) -> T) -> T {
        ask(Position { board: self.board(), state: &self.world.state.borrow(), rules: &self })
    }

    /// [`Context::survey`] on a script's behalf. A problem passes through Lua unchanged.
    pub fn survey_for_script<T>(
        self,
        ask: impl FnOnce(Position) -> Fallible<T>,
    ) -> mlua::Result<T> {
        drop(self.read()?);
        self.survey(ask).map_err(|problem| Error::external(*problem))
    }

    pub fn checked<T>(self, result: mlua::Result<T>) -> Fallible<T> {
        result.map_err(|error| self.world.scripts.problem(&error).into())
    }

    pub fn in_mode<T>(self, mode: Mode, run: impl FnOnce() -> mlua::Result<T>) -> Fallible<T> {
        if mode == Mode::Act {
            self.world.last_roll.set(None);
        }
        let outer = self.world.mode.replace(mode);
        let result = self.world.refresh().and_then(|()| self.world.budget.run(run));
        self.world.mode.set(outer);
        self.checked(result)
    }

    pub fn call<R: FromLuaMulti>(
        self,
        mode: Mode,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> Fallible<R> {
        self.in_mode(mode, || function.call(args))
            .map_err(|problem| self.world.scripts.placed(problem, function))
    }

    /// Calls a named rule, and reads what it returns. A fault in either is the rule's.
    pub fn ask_rule<T>(
        self,
        mode: Mode,
        name: &str,
        args: impl IntoLuaMulti,
        read: impl FnOnce(mlua::Value) -> mlua::Result<T>,
    ) -> Fallible<T> {
        let rule = self.hook(name)?;
        let blame = |mut problem: Box<Problem>| {
            let changes = self.world.scripts.changes.borrow();
            let last = changes.iter().rfind(|change| change.how != "patch" && change.name == name);
            if let (None, Some((file, line))) = (problem.line, last.map(|change| &change.place)) {
                (problem.file, problem.line) = (file.to_string(), Some(*line));
            }
            self.world.scripts.placed(problem, rule)
        };
        let read = self.world.budget.run(|| self.call(mode, rule, args).map(read));
        self.checked(read.map_err(blame)?).map_err(|mut problem| {
            problem.message = format!("in what rules.{name} returned, {}", problem.message);
            blame(problem)
        })
    }

    pub fn hook(self, name: &str) -> Fallible<&'a Function> {
        self.world.named.get(name).ok_or_else(|| {
            let problem = Problem::error(
                &self.world.scripts.home,
                format!("the rules do not define rules.{name}"),
            );
            problem.with_help("The Lua API says what it must do.").into()
        })
    }

    pub fn say(self, phrase: &Phrase) -> String {
        self.board().say(&self.world.state.borrow(), phrase)
    }

    pub fn find_unit(self, id: &str) -> mlua::Result<UnitId> {
        self.world.note_look();
        self.board().find_unit(&self.world.state.borrow(), id).map_err(Error::runtime)
    }

    pub fn unit_count(self) -> usize {
        self.world.state.borrow().units().len()
    }

    pub fn side_name(self, side: Option<usize>) -> Option<&'a LuaString> {
        side.map(|side| &self.world.sides[side])
    }
}
