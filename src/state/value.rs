//! The values that a game's state holds, and the ids by which they refer to things.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $visibility:vis $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        $visibility struct $name(u32);

        impl $name {
            pub(crate) const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            $visibility fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A unit of one game, by its place in the scenario's list. Those created in play come after.
    pub UnitId
}
id! {
    /// A hex on the map, by its place in [`crate::hex::Grid::hexes`].
    pub(crate) HexId
}
id! {
    /// One of the scripts' tables.
    pub(crate) TableId
}

impl TableId {
    /// `g.vars`.
    pub const VARS: TableId = TableId(0);
    /// The tables of `g:store`, by name.
    pub const STORES: TableId = TableId(1);
    pub(super) const ROOTS: usize = 2;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Value {
    Nil,
    Bool(bool),
    Int(i64),
    /// Always finite.
    Float(f64),
    Text(Rc<str>),
    Unit(UnitId),
    Hex(HexId),
    Table(TableId),
    /// A copy of a list, as an argument of a [`super::Phrase`].
    List(Rc<[Value]>),
}

impl Value {
    /// The memory that it takes beyond its own size.
    pub fn bytes(&self) -> usize {
        match self {
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(|item| size_of::<Value>() + item.bytes()).sum(),
            _ => 0,
        }
    }

    /// Equality as Lua has it, where `2 == 2.0`.
    pub fn same(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Float(b)) | (Value::Float(b), Value::Int(a)) => *a as f64 == *b,
            _ => self == other,
        }
    }

    /// A unit field's value, from a scenario or a declaration.
    pub fn from_scalar(json: &serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(n) => {
                n.as_i64().map_or(Value::Float(n.as_f64().unwrap_or(0.0)), Value::Int)
            }
            Json::String(text) => Value::Text(text.as_str().into()),
            _ => Value::Nil,
        }
    }

    /// A boolean, number or text as JSON. Anything else is null.
    pub fn to_scalar(&self) -> serde_json::Value {
        match self {
            Value::Bool(flag) => (*flag).into(),
            Value::Int(n) => (*n).into(),
            Value::Float(n) => json_number(*n),
            Value::Text(text) => (**text).into(),
            _ => serde_json::Value::Null,
        }
    }
}

/// A number as JSON, with no decimal point if it is whole.
pub(crate) fn json_number(n: f64) -> serde_json::Value {
    if n.fract() == 0.0 && n.abs() < 1e15 { (n as i64).into() } else { n.into() }
}

/// A number for people to read, to at most two decimal places.
pub(crate) fn number_text(n: f64) -> String {
    json_number((n * 100.0).round() / 100.0).to_string()
}

/// What can be a table's key. `pairs` goes through keys in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Key {
    Int(i64),
    Text(Rc<str>),
    Bool(bool),
    Unit(UnitId),
    Hex(HexId),
}

impl From<Key> for Value {
    fn from(key: Key) -> Value {
        match key {
            Key::Int(n) => Value::Int(n),
            Key::Text(text) => Value::Text(text),
            Key::Bool(flag) => Value::Bool(flag),
            Key::Unit(unit) => Value::Unit(unit),
            Key::Hex(hex) => Value::Hex(hex),
        }
    }
}
