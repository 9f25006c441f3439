//! Units and hexes as scripts see them, and what the two have in common.

mod hex;
mod unit;

use mlua::{Error, Lua, MetaMethod, Result, UserDataMethods, Value as LuaValue};

pub(super) use hex::{Direction, HEX_FIELDS, HEX_METHODS, HexObject};
pub(super) use unit::{UNIT_KEYS, UnitObject, bound_somewhere};

use super::convert::{expected, plain};
use super::world::with_context;
use crate::catalog::{Property, PropertyType};
use crate::state::{Phrase, Value};

/// Lets an object be printed and joined to text.
fn add_text_methods<T: 'static>(methods: &mut impl UserDataMethods<T>) {
    fn spell(lua: &Lua, values: &[LuaValue]) -> Result<String> {
        let args = values.iter().map(|value| match value {
            LuaValue::Nil => Err(expected("text", value)),
            _ => plain(value),
        });
        let phrase = Phrase::new(&"{}".repeat(values.len()), args.collect::<Result<Vec<_>>>()?);
        with_context(lua, |context| Ok(context.say(&phrase)))
    }
    methods.add_meta_function(MetaMethod::ToString, |lua, this: LuaValue| spell(lua, &[this]));
    methods.add_meta_function(MetaMethod::Concat, |lua, (a, b): (LuaValue, LuaValue)| {
        spell(lua, &[a, b])
    });
}

/// A script's value as a field holds it.
fn accepted(field: &Property, value: &LuaValue) -> Result<Value> {
    Ok(match (field.kind, plain(value)?) {
        (PropertyType::Boolean, flag @ Value::Bool(_)) => flag,
        (_, other) => {
            Value::from_scalar(&field.accept(&other.to_scalar()).map_err(Error::runtime)?)
        }
    })
}
