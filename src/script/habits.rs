//! What rules have said about a unit, filed under all that they read to say it.
//!
//! Invariant: an answer is filed only if each look that the rule took at the position was at that
//! unit or at the clock. A script keeps nothing of its own, so it would give the same answer
//! wherever those read the same, on the same map, in any game.

use std::cell::{Cell, RefCell};

use mlua::{Error, Function, Result, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::queries::Outlook;
use super::shortcut::{Reply, Shelf};
use super::world::{Context, Mode, World};
use crate::board::Fallible;
use crate::state::{State, UnitId, Value};

/// How many answers are filed before all are dropped.
const MOST_ANSWERS: usize = 20_000;

/// After this many answers in a row that could not be filed, a rule is simply asked every time.
const PATIENCE: u32 = 200;

/// Something that a rule may read about its unit, or of the clock.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Facet {
    At,
    Status,
    Side,
    Kind,
    Field(usize),
    Turn,
    Phase,
}

/// One rule's answers.
pub(super) struct Habit<T> {
    /// All that it has read for any of them.
    reads: RefCell<Vec<Facet>>,
    answers: RefCell<FxHashMap<Box<[u8]>, T>>,
    wasted: Cell<u32>,
}

impl<T> Default for Habit<T> {
    fn default() -> Self {
        Habit { reads: RefCell::default(), answers: RefCell::default(), wasted: Cell::default() }
    }
}

/// What the rule that is running has read, and how many of its looks that accounts for.
struct Reading {
    unit: UnitId,
    facets: Vec<Facet>,
    looks: u64,
}

#[derive(Default)]
pub(super) struct Habits {
    pub worth: Habit<f64>,
    pub outlook: Habit<Outlook>,
    /// Those of `rules:remember(name, "unit")`.
    pub rules: Vec<Habit<Reply<'static>>>,
    reading: RefCell<Option<Reading>>,
    /// How many answers have been filed, which is also the next place on their shelf.
    count: Cell<usize>,
    key: RefCell<Vec<u8>>,
}

/// Says whether any was new.
fn add_facets(all: &mut Vec<Facet>, more: &[Facet]) -> bool {
    let before = all.len();
    for facet in more {
        all.extend((!all.contains(facet)).then_some(*facet));
    }
    all.len() > before
}

fn write_key(key: &mut Vec<u8>, state: &State, id: UnitId, facets: &[Facet]) {
    let (unit, clock) = (state.unit(id), &state.clock);
    let word = |key: &mut Vec<u8>, n: usize| key.extend((n as u32).to_le_bytes());
    let text = |key: &mut Vec<u8>, text: &str| key.extend(text.bytes().chain([0xff]));
    key.clear();
    word(key, id.index());
    for facet in facets {
        match *facet {
            Facet::At => word(key, unit.at.map_or(0, |hex| hex.index() + 1)),
            Facet::Status => key.push(unit.status as u8),
            Facet::Side => key.push(unit.side as u8),
            Facet::Kind => text(key, &unit.identity.kind),
            Facet::Turn => word(key, clock.turn as usize),
            Facet::Phase => {
                word(key, clock.phase().map_or(0, |run| run.phase + 1));
                word(key, clock.phase().and_then(|run| run.side).map_or(0, |side| side + 1));
            }
            Facet::Field(field) => match &unit.fields[field] {
                Value::Bool(flag) => key.push((*flag).into()),
                Value::Int(n) => key.extend([2].into_iter().chain(n.to_le_bytes())),
                other => text(key, &format!("{other:?}")),
            },
        }
    }
}

impl Habits {
    pub fn new(rules: usize) -> Habits {
        Habits { rules: (0..rules).map(|_| Habit::default()).collect(), ..Habits::default() }
    }

    /// Notes that the latest look was at these facets of a unit or, with no unit, of the clock.
    #[inline]
    pub fn account_for_look(&self, unit: Option<UnitId>, facets: &[Facet]) {
        self.account(unit, facets, 1);
    }

    fn account(&self, unit: Option<UnitId>, facets: &[Facet], looks: u64) {
        if let Some(reading) = &mut *self.reading.borrow_mut()
            && unit.is_none_or(|unit| unit == reading.unit)
        {
            add_facets(&mut reading.facets, facets);
            reading.looks += looks;
        }
    }
}

impl World {
    pub fn forget_habits(&self) -> Result<()> {
        let habits = &self.habits;
        habits.worth.answers.borrow_mut().clear();
        habits.outlook.answers.borrow_mut().clear();
        habits.rules.iter().for_each(|habit| habit.answers.borrow_mut().clear());
        habits.count.set(0);
        self.kept.clear(Shelf::Answers)
    }

    /// What a rule would say about a unit, if that is on file.
    pub fn recall<T: Clone>(&self, habit: &Habit<T>, unit: UnitId) -> Option<T> {
        (!self.is_watched.get() && habit.wasted.get() < PATIENCE).then_some(())?;
        let (state, reads) = (self.read().ok()?, habit.reads.borrow());
        self.habits.account_for_look(Some(unit), &reads);
        let mut key = self.habits.key.borrow_mut();
        write_key(&mut key, &state, unit, &reads);
        habit.answers.borrow().get(&key[..]).cloned().inspect(|_| habit.wasted.set(0))
    }
}

impl Context<'_> {
    /// What `ask` gives, or what it gave before.
    pub fn by_habit<T: Clone>(
        self,
        habit: &Habit<T>,
        unit: UnitId,
        ask: impl FnOnce() -> Fallible<T>,
    ) -> Fallible<T> {
        self.checked(self.world.refresh())?;
        match self.world.recall(habit, unit) {
            Some(known) => Ok(known),
            None => self.learn(habit, unit, ask, |answer, _| Ok(Some(answer.clone()))),
        }
    }

    /// Asks a rule, and files what `keep` makes of the answer and a free place on the shelf.
    fn learn<A, T>(
        self,
        habit: &Habit<T>,
        unit: UnitId,
        ask: impl FnOnce() -> Fallible<A>,
        keep: impl FnOnce(&A, usize) -> Result<Option<T>>,
    ) -> Fallible<A> {
        let (world, habits) = (self.world, &self.world.habits);
        if world.is_watched.get() || habit.wasted.get() >= PATIENCE {
            return ask();
        }
        world.expose_looks(Some(unit));
        let outer = habits.reading.replace(Some(Reading { unit, facets: Vec::new(), looks: 0 }));
        let (before, answer) = (world.looks.get(), ask());
        let read = habits.reading.replace(outer).expect("each reading is put back");
        habits.account(Some(unit), &read.facets, read.looks);
        habit.wasted.set(habit.wasted.get() + 1);
        if habits.count.get() >= MOST_ANSWERS {
            self.checked(world.forget_habits())?;
        }
        let answer = answer?;
        if world.looks.get() - before == read.looks
            && let Some(kept) = self.checked(keep(&answer, habits.count.get()))?
        {
            let (mut reads, mut answers) = (habit.reads.borrow_mut(), habit.answers.borrow_mut());
            if add_facets(&mut reads, &read.facets) {
                answers.clear();
            }
            let mut key = habits.key.borrow_mut();
            write_key(&mut key, &world.state.borrow(), unit, &reads);
            answers.insert(key[..].into(), kept);
            habits.count.set(habits.count.get() + 1);
            habit.wasted.set(0);
        }
        Ok(answer)
    }

    /// Runs a rule that is remembered for a unit, where its shortcut had no answer.
    pub fn work_out(self, unit: UnitId, number: usize, rule: &Function) -> Result<LuaValue> {
        let world = self.world;
        drop(self.read()?);
        world.habits.account_for_look(Some(unit), &[]);
        let args = (&world.g, self.unit_object(unit)?);
        let keep = |answer: &LuaValue, place| match answer {
            LuaValue::Nil => Ok(Some(Reply::Nil)),
            LuaValue::Table(_) | LuaValue::Function(_) => Ok(None),
            _ => (world.kept.put(Shelf::Answers, place, answer))
                .map(|()| Some(Reply::On(Shelf::Answers, place))),
        };
        let ask = || self.call(Mode::Read, rule, args);
        self.learn(&world.habits.rules[number - 1], unit, ask, keep)
            .map_err(|problem| Error::external(*problem))
    }
}
