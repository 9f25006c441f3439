//! What Lua has already read or worked out, kept on its side so that asking again is cheap.
//!
//! Invariant: whatever a change could make untrue is forgotten before any script runs again, so no
//! script can tell that anything is remembered.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{AnyUserData, BorrowedStr, Function, Lua, ObjectLike, Result, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::movement::SEARCH;
use super::objects::UnitObject;
use super::world::{Context, World, with_context};
use crate::board::{Search, Terms};
use crate::state::UnitId;

/// The one Lua object for a unit, and the table in which Lua looks first for its fields.
struct Mirror {
    object: AnyUserData,
    fields: Table,
}

pub(super) struct Memory {
    /// Set when the state is lent out to be changed.
    pub is_stale: Cell<bool>,
    /// The tables of `lua/memory.lua` that any change empties.
    known: [Table; 2],
    units: RefCell<Vec<Mirror>>,
    /// A unit's object has a metatable of its own, so it is known only by its address.
    ids: RefCell<FxHashMap<*const c_void, UnitId>>,
    read_field: Function,
    last_search: RefCell<Option<(Rc<Terms>, Rc<Search>)>>,
}

impl Memory {
    pub fn new(lua: &Lua, engine: &Table) -> Result<Memory> {
        let read_field = |lua: &Lua, (unit, key): (usize, BorrowedStr)| {
            with_context(lua, |context| context.unit_value(UnitId::new(unit), &key))
        };
        Ok(Memory {
            is_stale: Cell::new(false),
            known: [engine.get("known")?, engine.get("changing")?],
            units: RefCell::default(),
            ids: RefCell::default(),
            read_field: lua.create_function(read_field)?,
            last_search: RefCell::default(),
        })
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
        for unit in state.take_changed_units() {
            units.get(unit.index()).map_or(Ok(()), |mirror| mirror.fields.clear())?;
        }
        memory.is_stale.set(false);
        memory.last_search.take();
        memory.known.iter().try_for_each(Table::clear)
    }

    /// Forgets everything, so that the next look at the position is one that the core sees.
    pub fn forget_all(&self) -> Result<()> {
        self.memory.units.borrow().iter().try_for_each(|mirror| mirror.fields.clear())?;
        self.memory.is_stale.set(true);
        self.refresh()
    }
}

/// The unit that an object stands for, if it is one.
pub(super) fn unit_of(object: &AnyUserData) -> Option<UnitId> {
    let lua = object.weak_lua().upgrade();
    let world = lua.app_data_ref::<Rc<World>>()?;
    world.memory.ids.borrow().get(&object.to_pointer()).copied()
}

impl Context<'_> {
    /// Sees that every unit up to this one has its object.
    fn mirror_units(self, last: UnitId) -> Result<()> {
        let memory = &self.world.memory;
        let made = memory.units.borrow().len();
        for index in made..=last.index() {
            let object = self.lua.create_userdata(UnitObject)?;
            let args = (&object, index, &memory.read_field);
            let fields = self.world.engine.call_function("mirror", args)?;
            memory.ids.borrow_mut().insert(object.to_pointer(), UnitId::new(index));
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
