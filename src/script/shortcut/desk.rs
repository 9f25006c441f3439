//! Works on the shelves' tables with Lua's C API, at a fraction of what `mlua` takes.

use std::ffi::{CStr, c_int};

use mlua::ffi;
use mlua::{Lua, Result, Table, Thread, Variadic};

use super::kept::Shelf;

/// A coroutine that never runs. Its stack has each shelf at that shelf's number, and can be used
/// whatever else is running.
pub struct Desk(Thread);

/// What a table is to have under a key.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Bool(bool),
    /// Whole, if it can be.
    Number(f64),
    Text(Option<&'a str>),
    /// What a shelf has in a place, and a list of what it has in some.
    One(Shelf, Option<usize>),
    List(Shelf, &'a [usize]),
}

impl Desk {
    pub(super) fn new(lua: &Lua, shelves: &[Table]) -> Result<Desk> {
        assert!(shelves.len() + 4 <= ffi::LUA_MINSTACK as usize);
        let thread = lua.create_thread(lua.create_function(|_, ()| Ok(()))?)?;
        // SAFETY: a new coroutine has room for `LUA_MINSTACK` values.
        unsafe {
            lua.exec_raw::<()>(Variadic::from_iter(shelves), |state| {
                ffi::lua_settop(thread.state(), 0);
                ffi::lua_xmove(state, thread.state(), shelves.len() as c_int);
            })?;
        }
        Ok(Desk(thread))
    }

    /// Takes one of [`Shelf::MirrorKeys`] out of a unit's mirror, if it has one.
    #[inline]
    pub fn erase(&self, unit: usize, key: usize) {
        let state = self.0.state();
        // SAFETY: storing nil under a text takes no memory, and so cannot raise an error.
        unsafe {
            if ffi::lua_rawgeti(state, Shelf::Mirrors as c_int, unit as i64 + 1) == ffi::LUA_TTABLE
            {
                let key = ffi::lua_rawgeti(state, Shelf::MirrorKeys as c_int, key as i64 + 1);
                assert_eq!(key, ffi::LUA_TSTRING);
                ffi::lua_pushnil(state);
                ffi::lua_rawset(state, -3);
            }
            ffi::lua_pop(state, 1);
        }
    }

    /// Empties the table that a shelf has in a place, if it has one.
    pub fn empty(&self, shelf: Shelf, place: usize) {
        let state = self.0.state();
        // SAFETY: Lua lets a key that is being visited be set to nil, which takes no memory.
        unsafe {
            if ffi::lua_rawgeti(state, shelf as c_int, place as i64 + 1) == ffi::LUA_TTABLE {
                ffi::lua_pushnil(state);
                while ffi::lua_next(state, -2) != 0 {
                    ffi::lua_copy(state, -2, -1);
                    ffi::lua_pushnil(state);
                    ffi::lua_rawset(state, -4);
                }
            }
            ffi::lua_pop(state, 1);
        }
    }

    /// A new table. Whatever it takes from a shelf must be there.
    pub fn table(&self, lua: &Lua, entries: &[(&CStr, Entry)]) -> Result<Table> {
        let desk = self.0.state();
        // SAFETY: only calls on `state` can run out of memory. `exec_raw` catches that, and the
        // closure holds nothing to drop.
        unsafe {
            lua.exec_raw((), |state| {
                let fetch = |shelf: Shelf, place: usize| {
                    ffi::lua_rawgeti(desk, shelf as c_int, place as i64 + 1);
                    ffi::lua_xmove(desk, state, 1);
                };
                ffi::lua_createtable(state, 0, entries.len() as c_int);
                for (key, entry) in entries {
                    match *entry {
                        Entry::Bool(flag) => ffi::lua_pushboolean(state, flag.into()),
                        Entry::Number(n) if n == (n as i64) as f64 => {
                            ffi::lua_pushinteger(state, n as i64)
                        }
                        Entry::Number(n) => ffi::lua_pushnumber(state, n),
                        Entry::Text(None) | Entry::One(_, None) => continue,
                        Entry::Text(Some(text)) => {
                            ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
                        }
                        Entry::One(shelf, Some(place)) => fetch(shelf, place),
                        Entry::List(shelf, places) => {
                            ffi::lua_createtable(state, places.len() as c_int, 0);
                            for (place, n) in places.iter().zip(1..) {
                                fetch(shelf, *place);
                                ffi::lua_rawseti(state, -2, n);
                            }
                        }
                    }
                    ffi::lua_setfield(state, -2, key.as_ptr());
                }
            })
        }
    }
}
