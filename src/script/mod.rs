//! The sandbox and the Lua API. No other module names `mlua`.
//!
//! Invariant: a script can reach nothing outside its game, keeps nothing of its own between
//! steps, and cannot run for ever. Whatever it does wrong comes back as a [`Problem`] at its line.

mod about;
mod advice;
mod aids;
mod api;
mod attacks;
mod budget;
mod cases;
mod chart;
mod chits;
mod choose;
mod console;
mod convert;
mod create;
mod declared;
mod error;
mod forecast;
mod habits;
mod lints;
mod load;
mod memory;
mod movement;
mod objects;
mod overlays;
#[cfg(test)]
mod parity;
#[cfg(feature = "editor")]
mod patch;
mod paths;
mod patterns;
mod phases;
mod queries;
mod rewrite;
mod roll;
mod sandbox;
mod scenario_data;
mod secrets;
mod sets;
mod sheets;
mod shortcut;
pub(crate) mod source;
mod standing;
mod trace;
mod values;
mod vars;
mod world;

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use mlua::{IntoLuaMulti, MultiValue, Thread};

pub use aids::Aid;
pub(crate) use aids::{Consulted, Fall};
pub use attacks::Proposal;
pub(crate) use cases::{CaseFile, Host};
pub use chart::{Chart, Column, End};
pub(crate) use console::{CONSOLE, Said};
pub(crate) use error::worded;
pub(crate) use load::Rules;
pub use overlays::{Layer, Overlay, Tone};
#[cfg(feature = "editor")]
pub(crate) use patch::Row;
pub(crate) use phases::{Condition, Phase};
pub(crate) use queries::{Outlook, SetUpFault, Stake};
pub(crate) use secrets::Secrets;
pub use sheets::{Heading, Sheet, SheetCell, SheetInfo};
pub(crate) use standing::{Stance, StandingOrder};
pub(crate) use trace::Place;

use crate::board::{Board, Fallible, Ruling};
use crate::problem::Problem;
use crate::scenario::Scenario;
use crate::state::{Answer, Decision, DiceBag, Event, State, Task, Value};
use sandbox::Sandbox;
use world::{Context, Mode, World};

/// Where a step has got to.
pub(crate) enum Progress {
    /// It waits for an answer.
    Asks(Rc<Decision>),
    /// It has ended, and whatever it pushed is on the agenda.
    Done,
}

/// What a rehearsal has put aside.
pub(crate) struct Aside {
    notes: advice::Pages,
    pub was_seen: bool,
    was_rehearsal: bool,
}

/// Loaded rules with a game to run them on.
pub(crate) struct Runtime {
    world: Rc<World>,
    /// The step that is waiting for an answer, and the task that would run it again.
    paused: RefCell<Option<(Thread, Option<Task>)>>,
    /// The coroutine of a step that has ended, whose stack the next one takes over.
    spare: RefCell<Option<Thread>>,
    /// Every phase. The first is the turn itself.
    pub phases: Vec<Phase>,
    /// Whether the rules hide any part of the position.
    pub keeps_secrets: bool,
    overlays: Vec<overlays::Declared>,
    sandbox: Sandbox,
}

/// A legal answer, as the script will get it.
pub(crate) struct Admitted(mlua::Value);

impl Runtime {
    /// Sets a scenario up under its rules. `params` has a value for each one declared.
    pub fn new(
        rules: Rules,
        scenario: Scenario,
        params: &serde_json::Value,
        dice: DiceBag,
    ) -> Fallible<Runtime> {
        let scripts = &rules.sandbox.scripts;
        let board = Board::new(scenario, rules.catalog.clone());
        let state = board.set_up().map_err(|cause| error::worded(&scripts.home, &cause))?;
        let world =
            World::install(&rules, board, state, dice, params).map_err(|e| scripts.problem(&e))?;
        Ok(Runtime {
            keeps_secrets: secrets::are_kept(world.named.get("secrets")),
            world,
            paused: RefCell::default(),
            spare: RefCell::default(),
            phases: rules.phases,
            overlays: rules.overlays,
            sandbox: rules.sandbox,
        })
    }

    fn context(&self) -> Context<'_> {
        Context { lua: &self.sandbox.lua, world: &self.world }
    }

    pub fn board(&self) -> &Board {
        &self.world.board
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.world.state.borrow()
    }

    pub fn state_mut(&self) -> RefMut<'_, State> {
        self.world.state_mut()
    }

    /// Puts another state of the same game in the place of this one.
    pub fn swap_state(&self, other: State) -> Fallible<State> {
        let old = std::mem::replace(&mut *self.state_mut(), other);
        self.context().checked(self.world.forget_all()).map(|()| old)
    }

    pub fn dice(&self) -> RefMut<'_, DiceBag> {
        self.world.dice.borrow_mut()
    }

    pub fn set_dice(&self, dice: DiceBag) {
        self.world.dice.replace(dice);
    }

    /// Says whether anybody will see the decisions. If not, what is only for show is left out.
    pub fn set_seen(&self, is_seen: bool) {
        self.world.is_seen.set(is_seen);
    }

    pub fn is_seen(&self) -> bool {
        self.world.is_seen.get()
    }

    /// Has every script fail soon after `cancel` is set. The game is then of no further use.
    pub fn heed(&self, cancel: &std::sync::Arc<std::sync::atomic::AtomicBool>) {
        self.world.budget.cancel.set(cancel.clone()).ok();
    }

    /// The instructions that scripts have run so far.
    pub fn work_done(&self) -> f64 {
        self.world.budget.spent()
    }

    /// Runs `work` on one budget, however many scripts it calls.
    pub fn on_one_budget<T>(&self, work: impl FnOnce() -> T) -> T {
        self.world.budget.run(work)
    }

    /// Counts one task of the sequence of play, so that a sequence with no end is stopped too.
    pub fn count_task(&self, phase: Option<&Phase>, step: Option<&str>) -> Fallible<()> {
        const COST: f64 = 500.0;
        self.world.budget.charge(COST).map_err(|_| {
            let rule = step.and_then(|name| self.world.named.get(name));
            let place = rule.and_then(sandbox::defined_at).or_else(|| phase.and_then(Phase::place));
            let (file, line) = place.map_or((self.sandbox.scripts.home.clone(), None), |(f, l)| (f, Some(l)));
            let what = step.or(phase.map(|phase| &*phase.name)).unwrap_or("the game");
            let problem = Problem::error(file, format!("\"{what}\" goes on without end and asks nobody anything"));
            problem.at_limit().at_line(line).with_help("Look for an endless loop: a step that always returns true or pushes itself, or a repeat_until that never holds.").into()
        })
    }

    /// Whether a phase's condition holds. One that is not given does.
    pub fn holds(&self, condition: &Condition, side: Option<usize>) -> Fallible<bool> {
        let Some(test) = &condition.0 else { return Ok(true) };
        let context = self.context();
        context.call(Mode::Read, test, (&self.world.g, context.side_name(side)))
    }

    /// Starts the step of the innermost open phase.
    pub fn start_phase_step(&self) -> Fallible<Progress> {
        let run = self.state().clock.phase();
        let Some((step, side)) =
            run.and_then(|run| Some((self.phases[run.phase].step.0.as_ref()?, run.side)))
        else {
            return Ok(Progress::Done);
        };
        self.start(step, (&self.world.g, self.context().side_name(side)), Some(Task::Step))
    }

    /// Starts a step that calls an event's handlers.
    pub fn start_event(&self, event: Event) -> Fallible<Progress> {
        let run = self
            .state()
            .clock
            .phase()
            .filter(|_| matches!(event, Event::PhaseStart | Event::PhaseEnd));
        let phase = run.map(|run| self.phases[run.phase].name.as_str());
        let side = self.context().side_name(run.and_then(|run| run.side));
        self.start(&self.sandbox.emit, (event.name(), &self.world.g, phase, side), None)
    }

    /// Starts a step that a script pushed.
    pub fn start_call(&self, name: Rc<str>, args: Rc<[Value]>) -> Fallible<Progress> {
        let context = self.context();
        let step = context.hook(&name)?;
        let values = args.iter().map(|arg| context.lua_value(arg));
        let mut values = context.checked(values.collect::<mlua::Result<MultiValue>>())?;
        values.push_front(mlua::Value::Table(self.world.g.clone()));
        self.start(step, values, Some(Task::Call(name, args)))
    }

    fn start(
        &self,
        step: &mlua::Function,
        args: impl IntoLuaMulti,
        again: Option<Task>,
    ) -> Fallible<Progress> {
        self.abandon_step();
        let thread = self.context().checked(match self.spare.take() {
            Some(spare) => spare.reset(step.clone()).map(|()| spare),
            None => self.sandbox.lua.create_thread(step.clone()),
        })?;
        self.run(thread, args, again).map_err(|problem| self.sandbox.scripts.placed(problem, step))
    }

    /// Gives an answer to the paused step. A refused answer changes nothing.
    pub fn resume(&self, answer: &Answer) -> Fallible<Ruling<Progress>> {
        match self.admit(answer)? {
            Ok(admitted) => self.resume_with(answer, admitted).map(Ok),
            Err(objection) => Ok(Err(objection)),
        }
    }

    /// The first half of [`Runtime::resume`], which changes nothing.
    pub fn admit(&self, answer: &Answer) -> Fallible<Ruling<Admitted>> {
        let admitted = self.context().admit(answer)?;
        self.world.memory.admitted.take();
        Ok(admitted.map(Admitted))
    }

    pub fn resume_with(&self, answer: &Answer, Admitted(value): Admitted) -> Fallible<Progress> {
        self.context().note_choice(answer);
        let (thread, again) = self.paused.take().expect("a step that asks is paused");
        self.run(thread, value, again)
    }

    fn run(
        &self,
        thread: Thread,
        args: impl IntoLuaMulti,
        again: Option<Task>,
    ) -> Fallible<Progress> {
        self.world.question.take();
        let returned = self.context().in_mode(Mode::Act, || thread.resume(args));
        let repeats: mlua::Value =
            returned.map_err(|problem| self.sandbox.placed_in(problem, &thread))?;
        if let Some(question) = &*self.world.question.borrow() {
            self.paused.replace(Some((thread, again)));
            return Ok(Progress::Asks(question.decision.clone()));
        }
        let pushed = self.world.pushed.take();
        // A step that is paused and asks nothing has called `g:finish`.
        if !thread.is_resumable() {
            let again = again.filter(|_| repeats == mlua::Value::Boolean(true));
            self.state_mut().clock.do_next(pushed.into_iter().chain(again));
            self.spare.replace(Some(thread));
        }
        Ok(Progress::Done)
    }

    /// Forgets the step in progress, before the state is rewound.
    pub fn abandon_step(&self) {
        self.paused.take();
        self.world.question.take();
        self.world.pushed.borrow_mut().clear();
    }

    /// Drops what the computer has noted, which may be about a future that is being taken back.
    pub fn drop_notes(&self) {
        self.world.notes.pages.borrow_mut().clear();
        self.world.last_mover.take();
    }

    /// Puts the computer's notes aside, and has scripts print nothing, until the rehearsal ends.
    pub fn begin_rehearsal(&self) -> Aside {
        Aside {
            notes: self.world.notes.pages.take(),
            was_seen: self.world.is_seen.replace(false),
            was_rehearsal: self.world.is_rehearsal.replace(true),
        }
    }

    pub fn end_rehearsal(&self, aside: Aside) {
        self.world.notes.pages.replace(aside.notes);
        self.world.is_rehearsal.set(aside.was_rehearsal);
    }

    /// Fails if a script has changed one of its own long-lived variables, and puts it back.
    pub fn check_hidden_state(&self) -> Fallible<()> {
        self.world.budget.run(|| self.sandbox.check_hidden_state())
    }

    /// A problem, written as "cause. Mend.", at the line where the paused step asks its question.
    pub fn problem_at_question(&self, text: &str) -> Problem {
        let problem = error::worded(&self.sandbox.scripts.home, text);
        match &*self.paused.borrow() {
            Some((step, _)) => *self.sandbox.placed_in(problem.into(), step),
            None => problem,
        }
    }

    /// Fails if the pending decision has no legal answer.
    pub fn check_answerable(&self) -> Fallible<()> {
        match self.context().question() {
            Some(question) if !self.context().has_answer(&question)? => {
                let why = match &question.stuck {
                    Some(stuck) => self.context().call(Mode::Read, stuck, ())?,
                    None => None,
                };
                let text =
                    format!("the decision \"{}\" has no legal option", question.decision.kind);
                let usual = || "Ask only when there is something to choose.".to_owned();
                Err(self.problem_at_question(&text).with_help(why.unwrap_or_else(usual)).into())
            }
            _ => Ok(()),
        }
    }
}

/// A thread with as much stack as a main thread has, so that a script may go as deep on any.
pub(crate) fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(8 << 20)
}
