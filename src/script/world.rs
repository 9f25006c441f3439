//! What the API's functions share, and the rules on who may read or change it when.

use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;

use mlua::{AnyUserData, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, Table};

use super::advice::Notes;
use super::budget::Budget;
use super::choose::Question;
use super::forecast::Forecaster;
use super::load::{Rules, Scripts};
use super::memory::Memory;
use super::{aids, api, scenario_data, vars};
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
    /// The step that a cached rule is being asked about.
    pub step: Cell<Option<[HexId; 2]>>,
    /// Whether a cached rule has ever looked at the ground beyond its step's two hexes.
    pub looks_afar: Cell<bool>,
    pub memory: Memory,
    pub notes: Notes,
    pub budget: Rc<Budget>,
    pub scripts: Rc<Scripts>,
    pub named: HashMap<String, Function>,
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
        let (g, methods) = api::new_game(lua, &sandbox.engine)?;
        let sides = board.scenario.sides.iter().map(|side| lua.create_string(side));
        let world = Rc::new(World {
            memory: Memory::new(lua, &sandbox.engine)?,
            notes: Notes::default(),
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
            named: named.clone(),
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
            api_names: OnceCell::new(),
        });
        lua.set_app_data(world.clone());
        scenario_data::add_constants(Context { lua, world: &world }, &methods, params)?;
        let names = methods.pairs::<String, mlua::Value>().flatten().map(|(name, _)| name);
        let mut names: Vec<String> = names.chain(api::CHANGING_FIELDS.map(String::from)).collect();
        names.sort();
        world.api_names.get_or_init(|| names);
        Ok(world)
    }

    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.memory.is_stale.set(true);
        self.state.borrow_mut()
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
    /// About what a call from Lua costs, in instructions.
    const CALL: f64 = 50.0;
    let world =
        lua.app_data_ref::<Rc<World>>().ok_or_else(|| Error::runtime("there is no game yet"))?;
    world.budget.charge(CALL)?;
    let result = body(Context { lua, world: &world })?;
    world.refresh().map(|()| result)
}

impl<'a> Context<'a> {
    pub fn board(self) -> &'a Board {
        &self.world.board
    }

    /// The state, for a script that asks about more than the map.
    #[inline]
    pub fn read(self) -> mlua::Result<Ref<'a, State>> {
        if self.world.mode.get() == Mode::Map {
            return Err(Error::runtime(
                "step_cost and zone_reaches are cached, so they may look only at the map. Put what \
                 depends on units or the turn in the class, or in the terms of the move.",
            ));
        }
        self.world.was_read.set(true);
        Ok(self.world.state.borrow())
    }

    /// What a hex is like now, which any script may ask.
    #[inline]
    pub fn ground(self, hex: HexId) -> Ref<'a, Ground> {
        self.world.was_read.set(true);
        if self.world.step.get().is_some_and(|step| !step.contains(&hex)) {
            self.world.looks_afar.set(true);
        }
        Ref::map(self.world.state.borrow(), |state| state.ground(hex))
    }

    /// The state, for a script that is about to do something: "roll dice", say.
    pub fn write(self, deed: &str) -> mlua::Result<RefMut<'a, State>> {
        if self.world.mode.get() != Mode::Act {
            return Err(Error::runtime(format!(
                "a function that only answers a question cannot {deed}. Do that in a step or an \
                 event's handler."
            )));
        }
        let state = self.world.state_mut();
        if state.bytes() > STATE_MIB << 20 {
            return Err(Error::runtime(format!(
                "the game's variables and log are over their limit of {STATE_MIB} MiB. Look for a \
                 loop that adds to them without end."
            )));
        }
        Ok(state)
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
        let returned = self.call(mode, rule, args)?;
        self.checked(read(returned)).map_err(|mut problem| {
            problem.message = format!("in what rules.{name} returned, {}", problem.message);
            self.world.scripts.placed(problem, rule)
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
        self.board().find_unit(&self.world.state.borrow(), id).map_err(Error::runtime)
    }

    pub fn unit_count(self) -> usize {
        self.world.state.borrow().units().len()
    }

    pub fn side_name(self, side: Option<usize>) -> Option<&'a LuaString> {
        side.map(|side| &self.world.sides[side])
    }
}
