//! The shortcuts' dealings with Lua's C API, and all of their `unsafe` code.
//!
//! Invariant: Lua leaves a C function by `longjmp` when it runs out of memory, which would skip
//! Rust's destructors. So a [`Slot`] uses only calls that cannot fail, and whatever may fail is
//! called only when the frame holds nothing to drop, and no borrow.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, LightUserData, Lua, LuaString, Result, Value as LuaValue};

use super::kept::{Kept, Shelf};
use crate::script::world::{Context, World};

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
    fn at(state: *mut lua_State, index: c_int) -> Slot<'a> {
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
            if ffi::lua_type(state, index) != ffi::LUA_TTABLE || ffi::lua_checkstack(state, 4) == 0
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

/// Looks at a value in place. A panic in `look` counts as giving up.
pub fn inspect<T>(lua: &Lua, value: &LuaValue, look: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
    let mut found = None;
    // SAFETY: the value is the one argument, and `look` cannot raise a Lua error.
    let looked = unsafe {
        lua.exec_raw::<()>(value, |state| {
            found = guarded(|| look(Slot::at(state, ffi::lua_gettop(state))));
            ffi::lua_settop(state, 0);
        })
    };
    looked.ok().and(found)
}

/// A panic must not cross Lua's frames. The ordinary function will meet it again, and carry it out.
#[inline]
fn guarded<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten()
}

/// The arguments of a call.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub world: &'a World,
    state: *mut lua_State,
}

impl<'a> Call<'a> {
    /// Counted from 1. Lua lets a C function look this far past its last argument.
    #[inline]
    pub fn arg<const N: c_int>(self) -> Slot<'a> {
        const { assert!(N >= 1 && N <= ffi::LUA_MINSTACK) };
        Slot::at(self.state, N)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Reply<'a> {
    Nil,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
    /// The text in [`Kept::text`].
    Spelt,
    /// What a shelf has in this place. If it has nothing, the shortcut gives up.
    On(Shelf, usize),
    /// A new list of what a shelf has in each of [`Kept::places`].
    List(Shelf),
    /// One of the arguments.
    Arg(u8),
}

pub(super) type Body = for<'a> fn(Call<'a>) -> Option<Reply<'a>>;

// The upvalues of a shortcut.
const ORDINARY: c_int = ffi::lua_upvalueindex(1);
const SHELVES: c_int = ffi::lua_upvalueindex(2);
const OWNER: c_int = ffi::lua_upvalueindex(3);
const HOW: c_int = ffi::lua_upvalueindex(4);
const HELPER: c_int = ffi::lua_upvalueindex(5);

fn closure(
    lua: &Lua,
    function: ffi::lua_CFunction,
    (ordinary, kept): (Function, &Kept),
    (owner, how): (*const c_void, *const c_void),
    helper: LuaValue,
) -> Result<Function> {
    let light = |pointer: *const c_void| LightUserData(pointer.cast_mut());
    let upvalues = (ordinary, &kept.shelves, light(owner), light(how), helper);
    // SAFETY: the five arguments become the upvalues. Each owner is in the state's app data.
    unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, function, 5)) }
}

/// A function that has `body` answer if it can. If `first` is a table, the second argument is
/// looked up in it first. If it is a function, the second argument is put through it.
pub(super) fn reader(
    context: Context,
    ordinary: Function,
    body: Body,
    first: LuaValue,
) -> Result<Function> {
    let function = match first {
        LuaValue::Table(_) => look_up_and_read,
        LuaValue::Function(_) => prepare_and_read,
        _ => read,
    };
    let pointers = (std::ptr::from_ref(context.world).cast(), body as *const c_void);
    closure(context.lua, function, (ordinary, &context.world.kept), pointers, first)
}

unsafe extern "C-unwind" fn look_up_and_read(state: *mut lua_State) -> c_int {
    // SAFETY: `reader` made this closure, with a table as its helper.
    unsafe {
        ffi::lua_pushvalue(state, 2);
        if ffi::lua_rawget(state, HELPER) != ffi::LUA_TNIL {
            return 1;
        }
        ffi::lua_pop(state, 1);
        read(state)
    }
}

unsafe extern "C-unwind" fn prepare_and_read(state: *mut lua_State) -> c_int {
    // SAFETY: `reader` made this closure, with a function as its helper.
    unsafe {
        ffi::lua_settop(state, 3);
        ffi::lua_pushvalue(state, HELPER);
        ffi::lua_pushvalue(state, 2);
        ffi::lua_call(state, 1, 1);
        ffi::lua_replace(state, 2);
        read(state)
    }
}

unsafe extern "C-unwind" fn read(state: *mut lua_State) -> c_int {
    // SAFETY: `reader` made this closure. The body has returned before anything is pushed, and
    // nothing that runs meanwhile, which is at most a finalizer, touches the buffers of `Kept`.
    unsafe {
        let world = &*ffi::lua_touserdata(state, OWNER).cast::<World>();
        let body = std::mem::transmute::<*mut c_void, Body>(ffi::lua_touserdata(state, HOW));
        let count = ffi::lua_gettop(state);
        let push_text = |text: &str| ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
        let reply = guarded(|| world.charge_call().ok().and_then(|()| body(Call { world, state })));
        match reply {
            None => return ordinary(state, count),
            Some(Reply::Nil) => ffi::lua_pushnil(state),
            Some(Reply::Bool(flag)) => ffi::lua_pushboolean(state, flag.into()),
            Some(Reply::Int(n)) => ffi::lua_pushinteger(state, n),
            Some(Reply::Float(n)) => ffi::lua_pushnumber(state, n),
            Some(Reply::Text(text)) => _ = push_text(text),
            Some(Reply::Spelt) => _ = push_text(&*world.kept.text.as_ptr()),
            Some(Reply::Arg(index)) => ffi::lua_pushvalue(state, index.into()),
            Some(Reply::On(shelf, place)) => {
                if !push_from(state, shelf, place) {
                    return ordinary(state, count);
                }
            }
            Some(Reply::List(shelf)) => {
                let places = &*world.kept.places.as_ptr();
                ffi::lua_rawgeti(state, SHELVES, shelf as i64);
                ffi::lua_createtable(state, places.len() as c_int, 0);
                for (place, n) in places.iter().zip(1..) {
                    if ffi::lua_rawgeti(state, count + 1, *place as i64 + 1) == ffi::LUA_TNIL {
                        return ordinary(state, count);
                    }
                    ffi::lua_rawseti(state, count + 2, n);
                }
            }
        }
        1
    }
}

/// Pushes a shelf, and then what it has in a place. Says whether that is anything.
unsafe fn push_from(state: *mut lua_State, shelf: Shelf, place: usize) -> bool {
    // SAFETY: a shortcut is running, and every shelf is a table.
    unsafe {
        ffi::lua_rawgeti(state, SHELVES, shelf as i64);
        ffi::lua_rawgeti(state, -1, place as i64 + 1) != ffi::LUA_TNIL
    }
}

/// Calls the ordinary function with the shortcut's `count` arguments. Each gives one value.
unsafe fn ordinary(state: *mut lua_State, count: c_int) -> c_int {
    // SAFETY: a shortcut is running.
    unsafe {
        ffi::lua_settop(state, count);
        ffi::lua_pushvalue(state, ORDINARY);
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, count, 1);
    }
    1
}

/// Whether what a function makes records the line that called it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Maker {
    Anywhere,
    AtLine,
}

/// A function that gives what `ordinary` has already made from equal arguments, while that is kept.
pub(super) fn maker(lua: &Lua, ordinary: Function, how: Maker) -> Result<Function> {
    let kept = lua.app_data_ref::<Rc<Kept>>().expect("a sandbox has its shelves").clone();
    let keeper = kept.clone();
    let keep = lua.create_function(move |_, (recipe, made): (LuaString, LuaValue)| {
        keeper.keep(&recipe.as_bytes(), &made).map(|()| made)
    })?;
    let pointers = (Rc::as_ptr(&kept).cast(), std::ptr::without_provenance(how as usize));
    closure(lua, make, (ordinary, &kept), pointers, LuaValue::Function(keep))
}

/// The script and line that called the running function, if a script did.
unsafe fn calling_line<'a>(state: *mut lua_State) -> Option<(&'a [u8], c_int)> {
    // SAFETY: Lua fills in `frame`, whose source lasts as long as the calling function.
    unsafe {
        let mut frame: ffi::lua_Debug = std::mem::zeroed();
        (ffi::lua_getstack(state, 1, &mut frame) != 0).then_some(())?;
        ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut frame);
        let source = std::slice::from_raw_parts(frame.source.cast(), frame.srclen);
        source.starts_with(b"@").then_some((source, frame.currentline))
    }
}

unsafe extern "C-unwind" fn make(state: *mut lua_State) -> c_int {
    // SAFETY: `maker` made this closure. The recipe is copied to Lua before any function is called.
    unsafe {
        let kept = &*ffi::lua_touserdata(state, OWNER).cast::<Kept>();
        let count = ffi::lua_gettop(state);
        let found = guarded(|| {
            let line = match ffi::lua_touserdata(state, HOW).addr() == Maker::AtLine as usize {
                true => calling_line(state)?,
                false => (&[][..], 0),
            };
            let function = ffi::lua_topointer(state, ORDINARY);
            kept.find(function, line, (1..=count).map(|index| Slot::at(state, index)))
        });
        match found {
            None => return ordinary(state, count),
            Some(Some(place)) => _ = push_from(state, Shelf::Made, place),
            Some(None) => {
                let recipe = &*kept.recipe.as_ptr();
                ffi::lua_pushvalue(state, HELPER);
                ffi::lua_pushlstring(state, recipe.as_ptr().cast(), recipe.len());
                ffi::lua_pushvalue(state, ORDINARY);
                ffi::lua_rotate(state, 1, 3);
                ffi::lua_call(state, count, 1);
                ffi::lua_call(state, 2, 1);
            }
        }
        1
    }
}
