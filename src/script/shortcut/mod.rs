//! Quick answers to the API calls that rules make most.
//!
//! A call through `mlua` costs about a thousand instructions, and each table that it reads as much
//! again. So these calls first meet a shortcut, which reads its arguments where they lie.
//!
//! Invariant: a shortcut does and gives what the ordinary function would. On anything out of the
//! way, a fault included, it gives up before it has changed anything, and the ordinary function is
//! called. `raw`, `slot` and `desk` hold all the `unsafe` code.

mod answers;
mod changes;
mod desk;
mod kept;
mod raw;
mod read;
mod slot;

use mlua::{Function, Lua, ObjectLike, Result, Table};

pub(super) use desk::Entry;
pub(super) use kept::{Kept, Object, Shelf};
pub(super) use raw::Reply;
pub(super) use read::{items, values};
pub(super) use slot::caller;

use super::movement::{AreaObject, FilterObject};
use super::objects::{HexObject, UnitObject};
use super::world::Context;
use crate::board::{Area, Filter};
use crate::state::HexId;
use raw::{Body, Extra, Maker};

/// `refuse`, giving the same object for the same words from the same line.
pub(super) fn refuse(lua: &Lua, ordinary: Function) -> Result<Function> {
    raw::maker(lua, ordinary, Maker::AtLine)
}

/// Puts the shortcuts in front of the functions that they stand for.
pub(super) fn install(context: Context, [methods, private]: &[Table; 2]) -> Result<()> {
    let Context { lua, world } = context;
    world.kept.know(world.g.to_pointer(), Object::Game);
    let reading = |table: &Table, name: &str, body: Body, extra: Extra| {
        table.raw_set(name, raw::shortcut(context, table.raw_get(name)?, body, extra)?)
    };
    let read = |table: &Table, name: &str, body: Body| reading(table, name, body, Extra::Nothing);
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
    let filter = raw::maker(lua, filter, Maker::Anywhere)?;
    reading(methods, "units", answers::units, Extra::Prepare(filter))?;
    read(methods, "hex", answers::hex)?;
    read(methods, "log", changes::log)?;
    read(private, "put", changes::put)?;
    read(private, "recall", answers::recall)?;
    read(methods, "zone_reaches", answers::zone_reaches)?;
    read(methods, "step_cost", answers::step_cost)?;
    for name in ["occupied", "zone", "terrain", "area", "moves", "attacks"] {
        make(methods, name, Maker::Anywhere)?;
    }
    make(methods, "reach", Maker::AtLine)?;
    read(&world.proxies.metatable, "__index", answers::variable)?;
    read(&world.proxies.metatable, "__newindex", changes::variable)?;
    read(&metatable(lua.create_userdata(UnitObject)?)?, "__newindex", changes::flag)?;
    reading(&world.memory.mirror_metatable, "__index", answers::unit_field, Extra::Keep)?;

    for (place, terrain) in world.board.catalog.terrain.iter().enumerate() {
        world.kept.put(Shelf::Terrain, place, terrain.name.as_str())?;
    }
    let sample = lua.create_userdata(HexObject(HexId::new(0)))?;
    let (shared, hex) = members(sample, &super::objects::HEX_METHODS)?;
    read(&hex, "distance", answers::distance)?;
    read(&hex, "has", answers::has_hexside)?;
    read(&hex, "hexsides", answers::no_hexsides)?;
    read(&hex, "routes", answers::no_routes)?;
    read(&hex, "is_in", answers::is_in)?;
    reading(&shared, "__index", answers::hex_field, Extra::LookUp(hex))?;

    let sample = lua.create_userdata(AreaObject(Area::Everywhere.into()))?;
    let (shared, area) = members(sample, &["has", "near", "hexes", "plus", "minus", "intersect"])?;
    read(&area, "has", answers::area_has)?;
    read(&area, "near", answers::area_near)?;
    ["plus", "minus", "intersect"]
        .iter()
        .try_for_each(|name| make(&area, name, Maker::Anywhere))?;
    // Without this, `ipairs` would pass over an area in silence.
    let no_item = |_: &Lua, (_, key): (Table, mlua::Value)| match key.is_integer() {
        true => {
            Err(mlua::Error::runtime("a list is needed here, not an area. Add :hexes() to it."))
        }
        false => Ok(()),
    };
    area.set_metatable(Some(lua.create_table_from([("__index", lua.create_function(no_item)?)])?))?;
    shared.raw_set("__index", area)
}
