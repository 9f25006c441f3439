//! What Lua has already read or worked out, kept on its side so that asking again is cheap.
//!
//! Invariant: whatever a change could make untrue is forgotten before any script runs again, so no
//! script can tell that anything is remembered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{
    AnyUserData, BorrowedStr, Function, Lua, MultiValue, ObjectLike, Result, Table,
    Value as LuaValue,
};

use super::movement::SEARCH;
use super::objects::UnitObject;
use super::shortcut::{Kept, Object, Shelf};
use super::world::{Context, World, with_context};
use crate::board::{Fallible, Ruling, Search, Terms};
use crate::state::{Answer, PhaseRun, UnitId};

/// The one Lua object for a unit, and the table in which Lua looks first for its fields.
struct Mirror {
    object: AnyUserData,
    fields: Table,
}

pub(super) struct Memory {
    /// Set when the state is lent out to be changed.
    pub is_stale: Cell<bool>,
    /// The answers of remembered rules, which any change empties, if any rule is remembered.
    known: Option<Table>,
    /// The fields of `g` that follow the clock, and the turn and phase that they are for.
    changing: Table,
    moment: Cell<(u32, Option<PhaseRun>)>,
    units: RefCell<Vec<Mirror>>,
    /// How many units there were. An id may come to mean another unit when that changes.
    unit_count: Cell<usize>,
    ground_version: Cell<u64>,
    read_field: RefCell<Function>,
    last_search: RefCell<Option<(Rc<Terms>, Rc<Search>)>>,
    pub last_reach: RefCell<Option<(UnitId, Ruling<Rc<Terms>>)>>,
    /// The answer last found legal, as the script would get it.
    pub admitted: RefCell<Option<(Answer, LuaValue)>>,
}

impl Memory {
    pub fn new(lua: &Lua, engine: &Table) -> Result<Memory> {
        let read_field = |lua: &Lua, (unit, key): (usize, BorrowedStr)| {
            with_context(lua, |context| context.unit_value(UnitId::new(unit), &key))
        };
        Ok(Memory {
            is_stale: Cell::new(false),
            known: engine.get::<bool>("remembers")?.then(|| engine.get("known")).transpose()?,
            changing: engine.get("changing")?,
            moment: Cell::default(),
            units: RefCell::default(),
            unit_count: Cell::default(),
            ground_version: Cell::default(),
            read_field: lua.create_function(read_field)?.into(),
            last_search: RefCell::default(),
            last_reach: RefCell::default(),
            admitted: RefCell::default(),
        })
    }

    /// The function that gives a unit's field, from its index and the key.
    pub fn field_reader(&self) -> Function {
        self.read_field.borrow().clone()
    }

    pub fn set_field_reader(&self, reader: Function) {
        self.read_field.replace(reader);
    }
}

impl World {
    /// Forgets what the latest changes may have made untrue.
    #[inline]
    pub fn refresh(&self) -> Result<()> {
        if self.memory.is_stale.get() { self.forget_changed() } else { Ok(()) }
    }

    fn forget_changed(&self) -> Result<()> {
        // A change that is still being made is dealt with when its API function returns.
        let Ok(state) = self.state.try_borrow() else { return Ok(()) };
        let (memory, units) = (&self.memory, self.memory.units.borrow());
        let mut changed = state.take_changed_units();
        changed.sort_unstable();
        changed.dedup();
        for unit in changed {
            units.get(unit.index()).map_or(Ok(()), |mirror| mirror.fields.clear())?;
        }
        memory.is_stale.set(false);
        memory.last_search.take();
        memory.last_reach.take();
        memory.admitted.take();
        let moment = (state.clock.turn, state.clock.phase());
        if memory.moment.replace(moment) != moment {
            memory.changing.clear()?;
        }
        if memory.unit_count.replace(state.units().len()) > state.units().len() {
            self.kept.forget_made()?;
        }
        if memory.ground_version.replace(state.ground_version()) != state.ground_version() {
            self.kept.forget_map()?;
            self.forecaster.forget();
        }
        memory.known.as_ref().map_or(Ok(()), Table::clear)
    }

    /// Forgets everything, so that the next look at the position is one that the core sees.
    pub fn forget_all(&self) -> Result<()> {
        self.memory.units.borrow().iter().try_for_each(|mirror| mirror.fields.clear())?;
        self.memory.changing.clear()?;
        self.memory.is_stale.set(true);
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
    world.memory.changing.clear()?;
    world.memory.known.as_ref().map_or(Ok(()), Table::clear)?;
    Ok(args.iter().enumerate().all(is_constant).then(|| world.looks.get()))
}

impl Context<'_> {
    /// Runs `work` with no rule answered from what is remembered for the map, so that all that it
    /// reads is seen.
    pub fn watched<T>(self, work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
        let engine = &self.world.engine;
        if self.world.kept.by_map.raw_len() == 0 || self.world.is_watched.replace(true) {
            return work();
        }
        let outcome = self.checked(engine.call_function("watch", true)).and_then(|()| work());
        self.world.is_watched.set(false);
        self.checked(engine.call_function::<()>("watch", false)).and(outcome)
    }
}

/// The unit that an object stands for, if it is one.
pub(super) fn unit_of(object: &AnyUserData) -> Option<UnitId> {
    let lua = object.weak_lua().upgrade();
    lua.app_data_ref::<Rc<Kept>>()?.unit(object.to_pointer())
}

impl Context<'_> {
    /// Sees that every unit up to this one has its object.
    fn mirror_units(self, last: UnitId) -> Result<()> {
        let memory = &self.world.memory;
        let made = memory.units.borrow().len();
        for index in made..=last.index() {
            let object = self.lua.create_userdata(UnitObject)?;
            let args = (&object, index, memory.field_reader());
            let fields = self.world.engine.call_function("mirror", args)?;
            self.world.kept.put(Shelf::Units, index, &object)?;
            self.world.kept.know(object.to_pointer(), Object::Unit(UnitId::new(index)));
            memory.units.borrow_mut().push(Mirror { object, fields });
        }
        Ok(())
    }

    pub fn unit_object(self, unit: UnitId) -> Result<LuaValue> {
        self.mirror_units(unit)?;
        Ok(LuaValue::UserData(self.world.memory.units.borrow()[unit.index()].object.clone()))
    }

    pub fn unit_list(self, units: impl IntoIterator<Item = UnitId>) -> Result<Table> {
        let units: Vec<UnitId> = units.into_iter().collect();
        units.iter().max().map_or(Ok(()), |last| self.mirror_units(*last))?;
        let mirrors = self.world.memory.units.borrow();
        self.lua.create_sequence_from(units.iter().map(|unit| &mirrors[unit.index()].object))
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
