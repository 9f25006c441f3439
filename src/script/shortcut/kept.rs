//! The objects that shortcuts know by sight, and those that have been made before.
//!
//! Invariant: a shelf holds each known object, so no other can take its address. An area, a filter,
//! a refusal or a reach is only a description, so one made from equal arguments serves again.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;
use std::str::from_utf8;

use mlua::{FromLua, IntoLua, Lua, Result, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use super::desk::Desk;
use super::slot::{Seen, Slot};
use crate::board::{Area, Filter};
use crate::script::movement::{AreaObject, FilterObject};
use crate::state::{HexId, UnitId, Value};

/// How many made objects are kept before those that have gone unused are dropped, and how many more
/// for each unit, since the terms of a move name theirs.
const ROOM: usize = 4096;
const ROOM_PER_UNIT: usize = 6;

/// The most bytes of a recipe. Whatever takes more is made afresh each time.
const LONGEST: usize = 600;

/// How many short texts are kept for sharing, and the most bytes of each.
const WORDS: usize = 1021;
const LONGEST_WORD: usize = 40;

/// A Lua list of objects, by their places.
#[derive(Clone, Copy)]
pub enum Shelf {
    Units = 1,
    Hexes,
    /// Each hex's list of neighbours.
    Neighbors,
    /// The tables that stand for the state's. It holds each weakly, or the collector would go over
    /// every table that the game has ever had.
    Proxies,
    Made,
    /// Each hex's label, and each terrain's name.
    Labels,
    Terrain,
    /// For each unit, the table in which Lua looks first for its fields.
    Mirrors,
    /// The keys of those tables that follow the state: `at`, `status`, and then each field.
    MirrorKeys,
    /// The tables of [`crate::script::memory::Cache`].
    Caches,
    /// What rules that are remembered for a unit have given.
    Answers,
}

const SHELVES: usize = Shelf::Answers as usize;

/// How many places there are on a page of a shelf.
const PAGE: usize = 32;

impl Shelf {
    /// A place as a page and a place on that, for a shelf that is kept in pages. Those are the long
    /// ones that often change, since the collector goes over the whole of each table that has.
    #[inline]
    pub(super) fn paged(self, place: usize) -> Option<[usize; 2]> {
        matches!(self, Shelf::Made | Shelf::Answers).then_some([place / PAGE, place % PAGE])
    }
}

#[derive(Clone)]
pub enum Object {
    Game,
    Unit(UnitId),
    Mirror(UnitId),
    Hex(HexId),
    Area(Rc<Area>),
    Filter(Rc<Filter>),
    Other,
}

struct Made {
    place: usize,
    address: *const c_void,
    was_used: Cell<bool>,
    /// It was made while loading, so a script holds it for good.
    is_lasting: bool,
}

pub struct Kept {
    pub(super) shelves: Table,
    lists: Vec<Table>,
    pub desk: Desk,
    /// Each with a number that no other has had.
    objects: RefCell<FxHashMap<*const c_void, (u64, Object)>>,
    count: Cell<u64>,
    made: RefCell<FxHashMap<Box<[u8]>, Made>>,
    free_places: RefCell<Vec<usize>>,
    words: RefCell<Vec<Rc<str>>>,
    /// For each rule that is remembered for the map, its answers. Those that include an area have
    /// themselves as a key, and are forgotten whenever any made object is.
    pub by_map: Table,
    pub is_loading: Cell<bool>,
    /// Set while an answer is traced to the lines that gave it, which needs all to be made afresh.
    pub is_bypassed: Cell<bool>,
    // What the last shortcut left for Lua to copy.
    pub(super) recipe: RefCell<Vec<u8>>,
    pub(super) text: RefCell<String>,
    pub(super) places: RefCell<Vec<usize>>,
}

impl Kept {
    pub fn new(lua: &Lua) -> Result<Kept> {
        let list = || lua.create_table();
        let lists: Vec<Table> = (0..SHELVES).map(|_| list()).collect::<Result<_>>()?;
        let weak = lua.create_table_from([("__mode", "v")])?;
        lists[Shelf::Proxies as usize - 1].set_metatable(Some(weak))?;
        Ok(Kept {
            shelves: lua.create_sequence_from(&lists)?,
            desk: Desk::new(lua, &lists)?,
            lists,
            objects: RefCell::default(),
            count: Cell::default(),
            made: RefCell::default(),
            free_places: RefCell::default(),
            words: RefCell::new(vec!["".into(); WORDS]),
            by_map: list()?,
            is_loading: Cell::new(true),
            is_bypassed: Cell::default(),
            recipe: RefCell::default(),
            text: RefCell::default(),
            places: RefCell::default(),
        })
    }

    /// From a shelf that has no pages.
    pub fn get<T: FromLua>(&self, shelf: Shelf, place: usize) -> Result<Option<T>> {
        self.lists[shelf as usize - 1].raw_get(place + 1)
    }

    pub fn put(&self, shelf: Shelf, place: usize, value: impl IntoLua) -> Result<()> {
        let list = &self.lists[shelf as usize - 1];
        let Some([page, place]) = shelf.paged(place) else { return list.raw_set(place + 1, value) };
        while list.raw_len() <= page {
            list.raw_push(list.weak_lua().upgrade().create_table_with_capacity(PAGE, 0)?)?;
        }
        list.raw_get::<Table>(page + 1)?.raw_set(place + 1, value)
    }

    pub fn clear(&self, shelf: Shelf) -> Result<()> {
        self.lists[shelf as usize - 1].clear()
    }

    /// Has an object known by its address. It must last as long as it is known.
    pub fn know(&self, address: *const c_void, object: Object) {
        self.count.set(self.count.get() + 1);
        self.objects.borrow_mut().insert(address, (self.count.get(), object));
    }

    #[inline]
    pub fn read<T>(
        &self,
        address: *const c_void,
        read: impl FnOnce(&Object) -> Option<T>,
    ) -> Option<T> {
        read(&self.objects.borrow().get(&address)?.1)
    }

    #[inline]
    pub fn unit(&self, address: *const c_void) -> Option<UnitId> {
        self.read(address, |it| if let Object::Unit(unit) = it { Some(*unit) } else { None })
    }

    #[inline]
    pub fn hex(&self, address: *const c_void) -> Option<HexId> {
        self.read(address, |it| if let Object::Hex(hex) = it { Some(*hex) } else { None })
    }

    /// The unit whose fields a table keeps.
    #[inline]
    pub fn mirrored(&self, address: *const c_void) -> Option<UnitId> {
        self.read(address, |it| if let Object::Mirror(unit) = it { Some(*unit) } else { None })
    }

    /// A text as the state holds it. Keys and sides come again and again, so a short one is shared.
    #[inline]
    fn word(&self, text: &[u8]) -> Option<Rc<str>> {
        let fresh = || from_utf8(text).ok().map(Rc::from);
        if text.len() > LONGEST_WORD {
            return (text.len() <= crate::script::convert::LONG_TEXT).then(fresh)?;
        }
        // Lua keeps one copy of each short text, so its address says where to look.
        let known = &mut self.words.borrow_mut()[text.as_ptr().addr() / 16 % WORDS];
        if known.as_bytes() != text {
            *known = fresh()?;
        }
        Some(known.clone())
    }

    /// Anything but a table, as the state holds it.
    #[inline]
    pub fn plain(&self, value: Slot) -> Option<Value> {
        Some(match value.see() {
            Seen::Nil => Value::Nil,
            Seen::Bool(flag) => Value::Bool(flag),
            Seen::Int(n) => Value::Int(n),
            Seen::Float(n) => n.is_finite().then_some(Value::Float(n))?,
            Seen::Text(text) => Value::Text(self.word(text)?),
            Seen::Table => return None,
            Seen::Other => self.read(value.address(), |object| match object {
                Object::Unit(unit) => Some(Value::Unit(*unit)),
                Object::Hex(hex) => Some(Value::Hex(*hex)),
                _ => None,
            })?,
        })
    }

    /// Whether [`Kept::plain`] would take a value.
    #[inline]
    pub fn is_plain(&self, value: Slot) -> bool {
        let is_text = |text: &[u8]| text.is_ascii() || from_utf8(text).is_ok();
        value.text().map_or_else(|| self.plain(value).is_some(), is_text)
    }

    /// Adds bytes that only an equal value gives, unless it holds something that isn't known.
    pub fn spell(&self, value: Slot, bytes: &mut Vec<u8>, most: usize) -> Option<()> {
        let mut add = |tag: u8, word: u64| {
            bytes.push(tag);
            bytes.extend_from_slice(&word.to_le_bytes());
        };
        let number = || self.objects.borrow().get(&value.address()).map(|known| known.0);
        match value.see() {
            Seen::Nil => bytes.push(0),
            Seen::Bool(flag) => bytes.push(1 + u8::from(flag)),
            Seen::Int(n) => add(3, n as u64),
            Seen::Float(n) => add(4, n.to_bits()),
            Seen::Text(text) => {
                bytes.extend_from_slice(&[5, u8::try_from(text.len()).ok()?]);
                bytes.extend_from_slice(text);
            }
            Seen::Other => add(6, number()?),
            Seen::Table if let Some(number) = number() => add(6, number),
            Seen::Table => {
                bytes.push(7);
                value.each(|key, item| {
                    (bytes.len() < most).then_some(())?;
                    self.spell(key, bytes, most).and_then(|()| self.spell(item, bytes, most))
                })?;
                bytes.push(8);
            }
        }
        Some(())
    }

    /// Writes the recipe for a call, if it can be written, and finds the place of what that made.
    pub(super) fn find<'a>(
        &self,
        function: *const c_void,
        (file, line): (&[u8], i32),
        mut args: impl Iterator<Item = Slot<'a>>,
    ) -> Option<Option<usize>> {
        (!self.is_bypassed.get()).then_some(())?;
        let mut recipe = self.recipe.borrow_mut();
        recipe.clear();
        recipe.extend_from_slice(&function.addr().to_le_bytes());
        recipe.extend_from_slice(&line.to_le_bytes());
        recipe.extend_from_slice(file);
        recipe.push(0);
        args.try_for_each(|arg| self.spell(arg, &mut recipe, LONGEST))?;
        (recipe.len() <= LONGEST).then_some(())?;
        let made = self.made.borrow();
        Some(made.get(&recipe[..]).inspect(|made| made.was_used.set(true)).map(|made| made.place))
    }

    pub(super) fn keep(&self, recipe: &[u8], value: &LuaValue) -> Result<()> {
        let room = ROOM + ROOM_PER_UNIT * self.lists[Shelf::Units as usize - 1].raw_len();
        if self.made.borrow().len() >= room {
            self.drop_made(|made| made.was_used.replace(false))?;
            if self.made.borrow().len() > room * 3 / 4 {
                self.forget_made()?;
            }
        }
        // What loading makes is never dropped, so it may take only some of the room.
        if self.is_loading.get() && self.made.borrow().len() >= ROOM / 4 {
            return Ok(());
        }
        let place = self.free_places.borrow().last().copied().unwrap_or(self.made.borrow().len());
        self.put(Shelf::Made, place, value)?;
        self.free_places.borrow_mut().pop();
        let object = value.as_userdata().and_then(|object| {
            let area = object.borrow_scoped(|area: &AreaObject| Object::Area(area.0.clone()));
            area.or_else(|_| object.borrow_scoped(|it: &FilterObject| Object::Filter(it.0.clone())))
                .ok()
        });
        let (address, is_lasting) = (value.to_pointer(), self.is_loading.get());
        self.know(address, object.unwrap_or(Object::Other));
        let made = Made { place, address, was_used: Cell::new(false), is_lasting };
        self.made.borrow_mut().insert(recipe.into(), made);
        Ok(())
    }

    /// Forgets all that was made in play.
    pub fn forget_made(&self) -> Result<()> {
        self.drop_made(|_| false)
    }

    pub fn forget_map(&self) -> Result<()> {
        self.by_map.sequence_values::<Table>().try_for_each(|answers| answers?.clear())
    }

    fn drop_made(&self, stays: impl Fn(&Made) -> bool) -> Result<()> {
        for answers in self.by_map.sequence_values::<Table>() {
            let answers = answers?;
            if answers.raw_get(&answers)? {
                answers.clear()?;
            }
        }
        let mut made = self.made.borrow_mut();
        let dropped: Vec<_> = made.extract_if(|_, made| !made.is_lasting && !stays(made)).collect();
        for (_, made) in &dropped {
            self.objects.borrow_mut().remove(&made.address);
            self.free_places.borrow_mut().push(made.place);
        }
        self.free_places.borrow_mut().sort_unstable();
        dropped.iter().try_for_each(|(_, made)| self.put(Shelf::Made, made.place, LuaValue::Nil))
    }
}
