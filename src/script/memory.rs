//! What Lua has already read or worked out, kept on its side so that asking again is cheap.
//!
//! Invariant: whatever a change could make untrue is forgotten before any script runs again, so no
//! script can tell that anything is remembered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{
    AnyUserData, BorrowedStr, Error, Lua, MultiValue, ObjectLike, Result, Table, Value as LuaValue,
};

use super::movement::SEARCH;
use super::objects::UnitObject;
use super::shortcut::{Kept, Object, Shelf};
use super::world::{Context, World, with_context};
use crate::board::{Board, Fallible, Ruling, Search, Terms};
use crate::state::{Answer, PhaseRun, ScorePart, Touch, UnitId};

/// The tables of `lua/memory.lua` that the core empties, by their places on their shelf.
#[derive(Clone, Copy)]
pub(super) enum Cache {
    /// The answers of rules that are remembered until anything changes.
    Known,
    /// The fields of `g` that follow the clock.
    Changing,
    Stores,
}

/// The keys of a mirror that a move changes. The fields' names follow them on their shelf.
const PLACE_KEYS: [&str; 2] = ["at", "status"];

#[derive(Default)]
struct Flags {
    /// Set when the state is lent out to be changed.
    is_stale: Cell<bool>,
    /// Set when a script has done anything, even if the position is as it was.
    has_acted: Cell<bool>,
}

pub(super) struct Memory {
    flags: Flags,
    /// Whether any rule is remembered until anything changes.
    remembers: bool,
    moment: Cell<(u32, Option<PhaseRun>)>,
    score: RefCell<Rc<Vec<ScorePart>>>,
    /// The one Lua object for each unit.
    units: RefCell<Vec<AnyUserData>>,
    /// How many units there were. An id may come to mean another unit when that changes.
    unit_count: Cell<usize>,
    ground_version: Cell<u64>,
    pub mirror_metatable: Table,
    pub stores: Table,
    last_search: RefCell<Option<(Rc<Terms>, Rc<Search>)>>,
    pub last_reach: RefCell<Option<(UnitId, Ruling<Rc<Terms>>)>>,
    /// The answer last found legal, as the script would get it.
    pub admitted: RefCell<Option<(Answer, LuaValue)>>,
}

impl Memory {
    pub fn new(lua: &Lua, engine: &Table, kept: &Kept, board: &Board) -> Result<Memory> {
        let read_field = |lua: &Lua, (mirror, key): (Table, BorrowedStr)| {
            with_context(lua, |context| {
                let unit = context.world.kept.mirrored(mirror.to_pointer());
                context.unit_value(unit.ok_or_else(|| Error::runtime("this is no unit"))?, &key)
            })
        };
        let caches =
            [(Cache::Known, "known"), (Cache::Changing, "changing"), (Cache::Stores, "stores")];
        for (cache, name) in caches {
            kept.put(Shelf::Caches, cache as usize, engine.get::<Table>(name)?)?;
        }
        let fields = board.catalog.fields.iter().map(|field| field.name.as_str());
        for (place, key) in PLACE_KEYS.into_iter().chain(fields).enumerate() {
            kept.put(Shelf::MirrorKeys, place, key)?;
        }
        Ok(Memory {
            flags: Flags::default(),
            remembers: engine.get("remembers")?,
            moment: Cell::default(),
            score: RefCell::default(),
            units: RefCell::default(),
            unit_count: Cell::default(),
            ground_version: Cell::default(),
            mirror_metatable: lua
                .create_table_from([("__index", lua.create_function(read_field)?)])?,
            stores: engine.get("stores")?,
            last_search: RefCell::default(),
            last_reach: RefCell::default(),
            admitted: RefCell::default(),
        })
    }

    /// Has the next refresh look for changes. `has_acted` says that a script is making them.
    #[inline]
    pub fn expect_changes(&self, has_acted: bool) {
        self.flags.is_stale.set(true);
        self.flags.has_acted.set(self.flags.has_acted.get() || has_acted);
    }

    /// Drops the core's own answers for the position.
    pub fn forget_answers(&self) {
        self.last_search.take();
        self.last_reach.take();
        self.admitted.take();
    }
}

impl World {
    /// Forgets what the latest changes may have made untrue.
    #[inline]
    pub fn refresh(&self) -> Result<()> {
        if self.memory.flags.is_stale.get() { self.forget_changed() } else { Ok(()) }
    }

    fn empty(&self, cache: Cache) {
        self.kept.desk.empty(Shelf::Caches, cache as usize);
    }

    fn forget_changed(&self) -> Result<()> {
        // A change that is still being made is dealt with when its API function returns.
        let Ok(state) = self.state.try_borrow() else { return Ok(()) };
        let (memory, desk) = (&self.memory, &self.kept.desk);
        memory.flags.is_stale.set(false);
        let mut differs = state.tell_changes(|touch| match touch {
            Touch::Place(unit) => (0..PLACE_KEYS.len()).for_each(|it| desk.erase(unit.index(), it)),
            Touch::Field(unit, field) => desk.erase(unit.index(), PLACE_KEYS.len() + field),
            Touch::Unit(unit) => desk.empty(Shelf::Mirrors, unit.index()),
            Touch::Stores => self.empty(Cache::Stores),
            Touch::Other => {}
        });
        let moment = (state.clock.turn, state.clock.phase());
        if memory.moment.replace(moment) != moment {
            self.empty(Cache::Changing);
            differs = true;
        }
        if !Rc::ptr_eq(&memory.score.borrow(), &state.clock.score) {
            memory.score.replace(state.clock.score.clone());
            differs = true;
        }
        if differs {
            memory.forget_answers();
        }
        if (memory.flags.has_acted.take() || differs) && memory.remembers {
            self.empty(Cache::Known);
        }
        if memory.unit_count.replace(state.units().len()) > state.units().len() {
            self.kept.forget_made()?;
            self.forget_habits()?;
        }
        if memory.ground_version.replace(state.ground_version()) != state.ground_version() {
            self.kept.forget_map()?;
            self.forget_habits()?;
            self.forecaster.forget();
        }
        Ok(())
    }

    /// Sees that the next look at the clock, a remembered rule or this unit reaches the core.
    pub fn expose_looks(&self, unit: Option<UnitId>) {
        unit.into_iter().for_each(|unit| self.kept.desk.empty(Shelf::Mirrors, unit.index()));
        self.empty(Cache::Changing);
        self.empty(Cache::Known);
    }

    /// The same for a look at anything in the position.
    pub fn forget_all(&self) -> Result<()> {
        let units = self.memory.units.borrow().len();
        (0..units).for_each(|unit| self.kept.desk.empty(Shelf::Mirrors, unit));
        self.expose_looks(None);
        self.empty(Cache::Stores);
        self.memory.forget_answers();
        self.refresh()
    }
}

/// How often scripts have looked at more than the map, so that the next look will count too. There
/// is nothing if a rule's arguments are not all things that never change.
pub(super) fn looks(lua: &Lua, args: MultiValue) -> Result<Option<u64>> {
    let Some(world) = lua.app_data_ref::<Rc<World>>() else { return Ok(None) };
    let is_constant = |(place, value): (usize, &LuaValue)| match value {
        LuaValue::Nil => place > 0,
        LuaValue::Boolean(flag) => *flag,
        LuaValue::Integer(_) | LuaValue::String(_) => true,
        _ => {
            value.to_pointer() == world.g.to_pointer()
                || world.kept.hex(value.to_pointer()).is_some()
        }
    };
    world.expose_looks(None);
    Ok(args.iter().enumerate().all(is_constant).then(|| world.looks.get()))
}

impl Context<'_> {
    /// Runs `work` with no rule answered from what is remembered for the map, so that all that it
    /// reads is seen.
    pub fn watched<T>(self, work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
        let watch = &self.world.watch;
        if self.world.is_watched.replace(true) {
            return work();
        }
        let outcome = self.checked(watch.call(true)).and_then(|()| work());
        self.world.is_watched.set(false);
        self.checked(watch.call::<()>(false)).and(outcome)
    }
}

/// The unit that an object stands for, if it is one.
pub(super) fn unit_of(object: &AnyUserData) -> Option<UnitId> {
    let lua = object.weak_lua().upgrade();
    lua.app_data_ref::<Rc<Kept>>()?.unit(object.to_pointer())
}

impl Context<'_> {
    /// Sees that every unit up to this one has its object.
    pub fn mirror_units(self, last: UnitId) -> Result<()> {
        let memory = &self.world.memory;
        let made = memory.units.borrow().len();
        for index in made..=last.index() {
            let object = self.lua.create_userdata(UnitObject)?;
            let args = (&object, &memory.mirror_metatable);
            let mirror: Table = self.world.engine.call_function("mirror", args)?;
            let (kept, unit) = (&self.world.kept, UnitId::new(index));
            kept.put(Shelf::Units, index, &object)?;
            kept.put(Shelf::Mirrors, index, &mirror)?;
            kept.know(object.to_pointer(), Object::Unit(unit));
            kept.know(mirror.to_pointer(), Object::Mirror(unit));
            memory.units.borrow_mut().push(object);
        }
        Ok(())
    }

    pub fn unit_object(self, unit: UnitId) -> Result<LuaValue> {
        self.mirror_units(unit)?;
        Ok(LuaValue::UserData(self.world.memory.units.borrow()[unit.index()].clone()))
    }

    pub fn unit_list(self, units: impl IntoIterator<Item = UnitId>) -> Result<Table> {
        let units: Vec<UnitId> = units.into_iter().collect();
        units.iter().max().map_or(Ok(()), |last| self.mirror_units(*last))?;
        let objects = self.world.memory.units.borrow();
        self.lua.create_sequence_from(units.iter().map(|unit| &objects[unit.index()]))
    }

    /// The whole search on these terms, for a script.
    pub fn search(self, terms: &Rc<Terms>) -> Result<Rc<Search>> {
        let last = &self.world.memory.last_search;
        if let Some((_, search)) = last.borrow().as_ref().filter(|it| Rc::ptr_eq(&it.0, terms)) {
            return self.read().map(|_| search.clone());
        }
        self.world.budget.charge(SEARCH as f64)?;
        let search = Rc::new(self.survey_for_script(|position| position.search(terms))?);
        last.replace(Some((terms.clone(), search.clone())));
        Ok(search)
    }
}
