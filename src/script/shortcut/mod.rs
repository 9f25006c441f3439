//! Quick answers to the API calls that rules make most.
//!
//! A call through `mlua` costs about a thousand instructions, and each table that it reads as much
//! again. So these calls first meet a shortcut, which reads its arguments where they lie.
//!
//! Invariant: a shortcut changes nothing, and gives what the ordinary function would. On anything
//! out of the way, a fault included, it gives up, and the ordinary function is called.

mod answers;
mod kept;
mod raw;
mod read;

use mlua::{Function, Lua, ObjectLike, Result, Table, Value as LuaValue};

pub(super) use kept::{Kept, Object, Shelf};

use super::movement::{AreaObject, FilterObject};
use super::objects::HexObject;
use super::world::Context;
use crate::board::{Area, Filter};
use crate::state::HexId;
use raw::{Body, Maker};

/// `refuse`, giving the same object for the same words from the same line.
pub(super) fn refuse(lua: &Lua, ordinary: Function) -> Result<Function> {
    raw::maker(lua, ordinary, Maker::AtLine)
}

/// Puts the shortcuts in front of the functions that they stand for.
pub(super) fn install(context: Context, methods: &Table) -> Result<()> {
    let Context { lua, world } = context;
    world.kept.know(world.g.to_pointer(), Object::Game);
    let reading = |table: &Table, name: &str, body: Body, first: LuaValue| {
        table.raw_set(name, raw::reader(context, table.raw_get(name)?, body, first)?)
    };
    let read = |table: &Table, name: &str, body: Body| reading(table, name, body, LuaValue::Nil);
    let make = |table: &Table, name: &str, how: Maker| {
        table.raw_set(name, raw::maker(lua, table.raw_get(name)?, how)?)
    };
    let metatable = |sample| world.engine.call_function::<Table>("metatable", sample);
    // Has `__index` find an object's methods in a plain table.
    let members = |sample: mlua::AnyUserData, names: &[&str]| {
        let members = lua.create_table()?;
        names.iter().try_for_each(|name| members.raw_set(*name, sample.get::<Function>(*name)?))?;
        Ok::<_, mlua::Error>((metatable(sample)?, members))
    };

    let filter = lua.create_function(|_, filter: Filter| Ok(FilterObject(filter.into())))?;
    let filter = LuaValue::Function(raw::maker(lua, filter, Maker::Anywhere)?);
    reading(methods, "units", answers::units, filter)?;
    read(methods, "unit", answers::unit)?;
    read(methods, "hex", answers::hex)?;
    read(methods, "store", answers::store)?;
    read(methods, "zone_reaches", answers::zone_reaches)?;
    read(methods, "step_cost", answers::step_cost)?;
    for name in ["occupied", "zone", "terrain", "area"] {
        make(methods, name, Maker::Anywhere)?;
    }
    make(methods, "reach", Maker::AtLine)?;
    read(&world.proxies.metatable, "__index", answers::variable)?;

    let sample = lua.create_userdata(HexObject(HexId::new(0)))?;
    let (shared, hex) = members(sample, &super::objects::HEX_METHODS)?;
    read(&hex, "distance", answers::distance)?;
    read(&hex, "has", answers::has_hexside)?;
    read(&hex, "hexsides", answers::no_hexsides)?;
    read(&hex, "routes", answers::no_routes)?;
    read(&hex, "is_in", answers::is_in)?;
    reading(&shared, "__index", answers::hex_field, LuaValue::Table(hex))?;

    let sample = lua.create_userdata(AreaObject(Area::Everywhere.into()))?;
    let (shared, area) = members(sample, &["has", "near", "hexes", "plus", "minus", "within"])?;
    read(&area, "has", answers::area_has)?;
    read(&area, "near", answers::area_near)?;
    ["plus", "minus", "within"].iter().try_for_each(|name| make(&area, name, Maker::Anywhere))?;
    shared.raw_set("__index", area)?;
    world.memory.set_field_reader(raw::reader(
        context,
        world.memory.field_reader(),
        answers::unit_field,
        LuaValue::Nil,
    )?);
    Ok(())
}
