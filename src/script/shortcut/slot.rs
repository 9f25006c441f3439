//! Reads a Lua value where it lies on the stack.
//!
//! Invariant: nothing here can raise a Lua error, whose `longjmp` would skip Rust's destructors.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;

use mlua::ffi::{self, lua_State};
use mlua::state::RawLua;
use mlua::{LightUserData, Lua, Value as LuaValue};

/// A value on Lua's stack, which stays there for `'a`.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut lua_State,
    index: c_int,
    stays: PhantomData<&'a ()>,
}

pub enum Seen<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a [u8]),
    Table,
    Other,
}

// SAFETY, for each block: `index` is an acceptable index of `state`, a running C function's, and
// each method leaves the stack as it found it.
impl<'a> Slot<'a> {
    pub(super) fn at(state: *mut lua_State, index: c_int) -> Slot<'a> {
        Slot { state, index, stays: PhantomData }
    }

    #[inline]
    pub fn see(self) -> Seen<'a> {
        let Slot { state, index, .. } = self;
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNONE | ffi::LUA_TNIL => Seen::Nil,
                ffi::LUA_TBOOLEAN => Seen::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                    Seen::Int(ffi::lua_tointeger(state, index))
                }
                ffi::LUA_TNUMBER => Seen::Float(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(state, index, &mut length);
                    Seen::Text(std::slice::from_raw_parts(start.cast(), length))
                }
                ffi::LUA_TTABLE => Seen::Table,
                _ => Seen::Other,
            }
        }
    }

    #[inline]
    pub fn text(self) -> Option<&'a [u8]> {
        if let Seen::Text(text) = self.see() { Some(text) } else { None }
    }

    /// Where an object or a table is. Numbers and the like are at null.
    #[inline]
    pub fn address(self) -> *const c_void {
        unsafe { ffi::lua_topointer(self.state, self.index) }
    }

    /// The whole number that a table holds under a light key.
    pub fn number_under(self, key: LightUserData) -> Option<i64> {
        let Slot { state, index, .. } = self;
        unsafe {
            (ffi::lua_type(state, index) == ffi::LUA_TTABLE).then_some(())?;
            let is_number = ffi::lua_rawgetp(state, index, key.0) == ffi::LUA_TNUMBER;
            let number = ffi::lua_tointeger(state, -1);
            ffi::lua_pop(state, 1);
            is_number.then_some(number)
        }
    }

    /// Visits each key and value of a plain or a frozen table, in no set order, until one gives up.
    #[inline]
    pub fn each(self, mut visit: impl FnMut(Slot, Slot) -> Option<()>) -> Option<()> {
        let Slot { state, index, .. } = self;
        unsafe {
            if ffi::lua_type(state, index) != ffi::LUA_TTABLE || ffi::lua_checkstack(state, 6) == 0
            {
                return None;
            }
            let top = ffi::lua_gettop(state);
            // Lua always holds the name `__index`, so looking it up takes no memory.
            let (table, mut outcome) =
                match ffi::luaL_getmetafield(state, index, c"__index".as_ptr()) {
                    ffi::LUA_TNIL => (index, Some(())),
                    kind => (top + 1, (kind == ffi::LUA_TTABLE).then_some(())),
                };
            ffi::lua_pushnil(state);
            let key = top + 1 + c_int::from(table > top);
            while outcome.is_some() && ffi::lua_next(state, table) != 0 {
                outcome = visit(Slot::at(state, key), Slot::at(state, key + 1));
                ffi::lua_settop(state, key);
            }
            ffi::lua_settop(state, top);
            outcome
        }
    }
}

/// Makes a value that may be kept from one that is being looked at.
#[derive(Clone, Copy)]
pub struct Taker<'a>(&'a RawLua);

impl Taker<'_> {
    pub fn take(self, slot: Slot) -> Option<LuaValue> {
        // SAFETY: `inspect` and `each` have left room on the stack.
        unsafe {
            (slot.state == self.0.state()).then_some(())?;
            ffi::lua_pushvalue(slot.state, slot.index);
            self.0.pop().ok()
        }
    }
}

/// Looks at a value in place.
#[inline]
pub fn inspect<T>(
    lua: &Lua,
    value: &LuaValue,
    look: impl FnOnce(Slot, Taker) -> Option<T>,
) -> Option<T> {
    // SAFETY: pushing anything but an error takes no memory, and the stack is left as it was.
    lua.exec_raw_lua(|raw| unsafe {
        let state = raw.state();
        let top = ffi::lua_gettop(state);
        (!value.is_error() && ffi::lua_checkstack(state, 4) != 0).then_some(())?;
        raw.push_value(value).ok()?;
        let found = look(Slot::at(state, top + 1), Taker(raw));
        ffi::lua_settop(state, top);
        found
    })
}

/// The script and line of the function this many calls below the running one. There is nothing
/// beyond the last call, and an empty answer for a function that is not a script's.
pub(super) unsafe fn line_at<'a>(
    state: *mut lua_State,
    level: c_int,
) -> Option<Option<(&'a [u8], c_int)>> {
    // SAFETY: Lua fills in `frame`, whose source lasts as long as that function runs.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getstack(state, level, &mut frame) != 0).then_some(())?;
        ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut frame);
        let source = std::slice::from_raw_parts(frame.source.cast::<u8>(), frame.srclen);
        Some(source.strip_prefix(b"@").map(|file| (file, frame.currentline)))
    }
}

/// The file and line of the innermost script that is running.
pub fn caller(lua: &Lua) -> Option<crate::board::Line> {
    lua.exec_raw_lua(|raw| {
        // SAFETY: this is the running state, and the name is copied at once.
        let (file, line) =
            (1..).map_while(|level| unsafe { line_at(raw.state(), level) }).flatten().next()?;
        Some((std::str::from_utf8(file).ok()?.into(), line as u32))
    })
}
