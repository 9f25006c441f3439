//! The shortcuts' C functions, as Lua calls them.
//!
//! Invariant: Lua leaves a C function by `longjmp` when it runs out of memory, which would skip
//! Rust's destructors. So a [`Slot`] uses only calls that cannot fail, and whatever may fail is
//! called only when the frame holds nothing to drop, and no borrow.

use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, LightUserData, Lua, LuaString, Result, Table, Value as LuaValue};

use super::kept::{Kept, Shelf};
use super::slot::{Slot, line_at};
use crate::script::world::{Context, World};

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
    count: c_int,
}

impl<'a> Call<'a> {
    /// The arguments after the first `N`.
    pub fn after<const N: c_int>(self) -> impl Iterator<Item = Slot<'a>> {
        (N + 1..=self.count).map(move |index| Slot::at(self.state, index))
    }

    /// Counted from 1. Lua lets a C function look this far past its last argument.
    #[inline]
    pub fn arg<const N: c_int>(self) -> Slot<'a> {
        const { assert!(N >= 1 && N <= ffi::LUA_MINSTACK) };
        Slot::at(self.state, N)
    }
}

#[derive(Clone, Copy)]
pub enum Reply<'a> {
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
    /// The second and third arguments, and the hex in this place, which must have its object.
    ArgsAndHex(Option<usize>),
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

/// What a shortcut does besides running its body.
pub(super) enum Extra {
    Nothing,
    /// It first looks the second argument up in a table.
    LookUp(Table),
    /// It first puts the second argument through a function.
    Prepare(Function),
    /// It is a table's `__index`, and leaves the answer in that table.
    Keep,
}

/// A function that has `body` answer if it can.
pub(super) fn shortcut(
    context: Context,
    ordinary: Function,
    body: Body,
    extra: Extra,
) -> Result<Function> {
    let (function, helper): (ffi::lua_CFunction, _) = match extra {
        Extra::Nothing => (read, LuaValue::Nil),
        Extra::LookUp(table) => (look_up_and_read, LuaValue::Table(table)),
        Extra::Prepare(function) => (prepare_and_read, LuaValue::Function(function)),
        Extra::Keep => (read_and_keep, LuaValue::Nil),
    };
    let pointers = (std::ptr::from_ref(context.world).cast(), body as *const c_void);
    closure(context.lua, function, (ordinary, &context.world.kept), pointers, helper)
}

unsafe extern "C-unwind" fn read_and_keep(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls an `__index` with the table and the key. `read` leaves its arguments in
    // place, and its one answer on top.
    unsafe {
        read(state);
        ffi::lua_pushvalue(state, 2);
        ffi::lua_pushvalue(state, -2);
        ffi::lua_rawset(state, 1);
    }
    1
}

unsafe extern "C-unwind" fn look_up_and_read(state: *mut lua_State) -> c_int {
    // SAFETY: `shortcut` made this closure, with a table as its helper.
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
    // SAFETY: `shortcut` made this closure, with a function as its helper.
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
    // SAFETY: `shortcut` made this closure. The body has returned before anything is pushed, and
    // nothing that runs meanwhile, which is at most a finalizer, touches the buffers of `Kept`.
    unsafe {
        let world = &*ffi::lua_touserdata(state, OWNER).cast::<World>();
        let body = std::mem::transmute::<*mut c_void, Body>(ffi::lua_touserdata(state, HOW));
        let count = ffi::lua_gettop(state);
        let push_text = |text: &str| ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
        let reply =
            guarded(|| world.charge_call().ok().and_then(|()| body(Call { world, state, count })));
        match reply {
            None => return ordinary(state, count),
            Some(Reply::Nil) => ffi::lua_pushnil(state),
            Some(Reply::Bool(flag)) => ffi::lua_pushboolean(state, flag.into()),
            Some(Reply::Int(n)) => ffi::lua_pushinteger(state, n),
            Some(Reply::Float(n)) => ffi::lua_pushnumber(state, n),
            Some(Reply::Text(text)) => _ = push_text(text),
            Some(Reply::Spelt) => _ = push_text(&*world.kept.text.as_ptr()),
            Some(Reply::Arg(index)) => ffi::lua_pushvalue(state, index.into()),
            Some(Reply::ArgsAndHex(place)) => {
                ffi::lua_settop(state, 3);
                match place {
                    Some(place) => {
                        push_from(state, Shelf::Hexes, place);
                        ffi::lua_remove(state, -2);
                    }
                    None => ffi::lua_pushnil(state),
                }
                return 3;
            }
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

/// Pushes a shelf, its page if it has pages, and then what it has in a place.
/// Says whether that is anything.
unsafe fn push_from(state: *mut lua_State, shelf: Shelf, place: usize) -> bool {
    // SAFETY: a shortcut is running, and every shelf and page is a table.
    unsafe {
        ffi::lua_rawgeti(state, SHELVES, shelf as i64);
        let fetch = |place: usize| ffi::lua_rawgeti(state, -1, place as i64 + 1) != ffi::LUA_TNIL;
        shelf.paged(place).map_or_else(|| fetch(place), |places| places.into_iter().all(fetch))
    }
}

/// Calls the ordinary function with the shortcut's `count` arguments.
unsafe fn ordinary(state: *mut lua_State, count: c_int) -> c_int {
    // SAFETY: a shortcut is running.
    unsafe {
        ffi::lua_settop(state, count);
        ffi::luaL_checkstack(state, count + 3, std::ptr::null());
        ffi::lua_pushvalue(state, ORDINARY);
        for index in 1..=count {
            ffi::lua_pushvalue(state, index);
        }
        ffi::lua_call(state, count, ffi::LUA_MULTRET);
        ffi::luaL_checkstack(state, 2, std::ptr::null());
        ffi::lua_gettop(state) - count
    }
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

unsafe extern "C-unwind" fn make(state: *mut lua_State) -> c_int {
    // SAFETY: `maker` made this closure. The recipe is copied to Lua before any function is called.
    unsafe {
        let kept = &*ffi::lua_touserdata(state, OWNER).cast::<Kept>();
        let count = ffi::lua_gettop(state);
        let found = guarded(|| {
            let line = match ffi::lua_touserdata(state, HOW).addr() == Maker::AtLine as usize {
                true => line_at(state, 1)??,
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
