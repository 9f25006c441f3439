//! Values on their way between Lua and Rust.

use std::cmp::Ordering;
use std::rc::Rc;

use mlua::{Error, FromLua, IntoLua, Lua, Result, Table, Value as LuaValue};
use serde_json::Value as Json;

use super::budget::Budget;
use super::memory::unit_of;
use super::objects::HexObject;
use super::shortcut::{self, Object, Shelf};
use super::vars;
use super::world::{Context, with_context};
use crate::problem::suggest;
use crate::state::{HexId, Key, Phrase, UnitId, Value};

/// How deep tables may lie within each other.
pub(super) const MAX_DEPTH: usize = 64;

/// The error for a value of the wrong sort.
pub(super) fn expected(wanted: &str, given: &LuaValue) -> Error {
    let given = match given {
        LuaValue::Nil => "nil".into(),
        LuaValue::Integer(n) => n.to_string(),
        LuaValue::Number(n) => format!("{n:?}"),
        LuaValue::UserData(object) if unit_of(object).is_some() => "a unit".into(),
        LuaValue::UserData(object) => {
            object.type_name().map_or("an object".into(), |name| format!("a {}", name.display()))
        }
        other => format!("a {}", other.type_name()),
    };
    Error::runtime(format!("{wanted} is needed here, not {given}"))
}

pub(super) fn charge(lua: &Lua, instructions: usize) -> Result<()> {
    lua.app_data_ref::<Rc<Budget>>().map_or(Ok(()), |budget| budget.charge(instructions as f64))
}

/// A text of more bytes than this is paid for each time that it is copied. Lua holds it once however
/// often it is mentioned, so its own limit on memory would not see the copies.
pub(super) const LONG_TEXT: usize = 256;

pub(super) fn charge_copy(value: &LuaValue) -> Result<()> {
    match value.as_string().map(|text| (text, text.as_bytes().len())) {
        Some((text, length)) if length > LONG_TEXT => {
            charge(&text.weak_lua().upgrade(), length / 2)
        }
        _ => Ok(()),
    }
}

/// Pays for reading a list: for its texts and, in a long one, for those that its tables hold.
fn charge_list(lua: &Lua, items: &[LuaValue]) -> Result<()> {
    const SHORT: usize = 12;
    charge(lua, 10 * items.len())?;
    items.iter().try_for_each(|item| match item {
        LuaValue::Table(row) if items.len() > SHORT => contents(lua, row.clone())?
            .for_each(|_: LuaValue, value: LuaValue| charge(lua, 2).and(charge_copy(&value))),
        item => charge_copy(item),
    })
}

/// A table as raw access needs it: a frozen table's shadow, or a copy of a table of variables.
pub(super) fn contents(lua: &Lua, table: Table) -> Result<Table> {
    let Some(metatable) = table.metatable() else { return Ok(table) };
    match vars::id_of(&table)? {
        Some(id) => with_context(lua, |context| context.copy_of(id)),
        // A trace puts a function of its own in place of a patched table's shadow.
        None => match metatable.raw_get("__index")? {
            LuaValue::Table(shadow) => Ok(shadow),
            _ => metatable.raw_get("shadow"),
        },
    }
}

/// Whether a table, where a list of units or a filter may be given, is the filter.
pub(super) fn is_filter(contents: &Table) -> bool {
    contents.raw_len() == 0 && !contents.is_empty()
}

/// A Lua list, with each item read as `T`.
pub(super) struct List<T>(pub Vec<T>);

impl<T: FromLua> FromLua for List<T> {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let items = shortcut::items(lua, &value).map_or_else(|| items(lua, value), Ok)?;
        charge_list(lua, &items)?;
        items.into_iter().map(|it| T::from_lua(it, lua)).collect::<Result<_>>().map(List)
    }
}

fn items(lua: &Lua, value: LuaValue) -> Result<Vec<LuaValue>> {
    let LuaValue::Table(table) = value else { return Err(expected("a list", &value)) };
    let table = contents(lua, table)?;
    let items = table.sequence_values().collect::<Result<Vec<_>>>()?;
    if items.len() != table.raw_len() || (items.is_empty() && !table.is_empty()) {
        return Err(Error::runtime(
            "a list is needed here, with no gaps or named keys. Look for a nil in it, or missing braces.",
        ));
    }
    Ok(items)
}

/// A value that a table must have. An error names its key.
pub(super) fn needed<T: FromLua>(table: &Table, key: &str) -> Result<T> {
    table.get(key).map_err(|error| match table.get(key) {
        Ok(LuaValue::Nil) => {
            Error::runtime(format!("\"{key}\" is missing from this table, or is nil"))
        }
        _ => error,
    })
}

/// An optional list in a table.
pub(super) fn list_at<T: FromLua>(table: &Table, key: &str) -> Result<Vec<T>> {
    Ok(table.get::<Option<List<T>>>(key)?.map_or(Vec::new(), |list| list.0))
}

/// What a table has under each of `known`. It fails on any other key, which is most likely a slip.
pub(super) fn fields<const N: usize>(
    lua: &Lua,
    table: &Table,
    what: &str,
    known: &[&str; N],
) -> Result<[LuaValue; N]> {
    if let Some(values) = shortcut::values(lua, &LuaValue::Table(table.clone()), known) {
        return Ok(values);
    }
    let mut values = [const { LuaValue::Nil }; N];
    each_known(lua, table, what, known, |index, value| values[index] = value).map(|()| values)
}

/// Fails as [`fields`] does.
pub(super) fn check_keys(lua: &Lua, table: &Table, what: &str, known: &[&str]) -> Result<()> {
    each_known(lua, table, what, known, |_, _| {})
}

fn each_known(
    lua: &Lua,
    table: &Table,
    what: &str,
    known: &[&str],
    mut take: impl FnMut(usize, LuaValue),
) -> Result<()> {
    let mut unknown: Option<String> = None;
    contents(lua, table.clone())?.for_each(|key: LuaValue, value: LuaValue| {
        let bytes = key.as_string().map(|key| key.as_bytes());
        match bytes.and_then(|key| known.iter().position(|name| name.as_bytes() == &*key)) {
            Some(index) => take(index, value),
            None => {
                let name = match &key {
                    LuaValue::String(name) => name.to_string_lossy(),
                    LuaValue::Integer(_) => {
                        return Err(Error::runtime(format!(
                            "{what} has named keys, and is no list. Choose from: {}.",
                            known.join(", ")
                        )));
                    }
                    other => other.type_name().into(),
                };
                unknown = unknown.take().max(Some(name));
            }
        }
        Ok(())
    })?;
    unknown.map_or(Ok(()), |name| {
        Err(Error::runtime(format!(
            "{what} has no key \"{name}\". {}",
            suggest(&name, known.iter().copied())
        )))
    })
}

impl FromLua for HexId {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        match &value {
            LuaValue::UserData(object) => {
                object.borrow_scoped(|hex: &HexObject| hex.0).map_err(|_| expected("a hex", &value))
            }
            LuaValue::String(label) => {
                with_context(lua, |c| c.board().find_hex(&label.to_str()?).map_err(Error::runtime))
            }
            LuaValue::Integer(_) => Err(Error::runtime(
                "a hex is needed here, not a number. Put its label in quotes: \"0302\".",
            )),
            _ => Err(expected("a hex", &value)),
        }
    }
}

impl IntoLua for HexId {
    fn into_lua(self, lua: &Lua) -> Result<LuaValue> {
        with_context(lua, |context| context.hex_object(self))
    }
}

impl FromLua for UnitId {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        match &value {
            LuaValue::UserData(object) => unit_of(object).ok_or_else(|| expected("a unit", &value)),
            LuaValue::String(id) => with_context(lua, |c| c.find_unit(&id.to_str()?)),
            _ => Err(expected("a unit", &value)),
        }
    }
}

impl IntoLua for UnitId {
    fn into_lua(self, lua: &Lua) -> Result<LuaValue> {
        with_context(lua, |context| context.unit_object(self))
    }
}

/// A side's index, from its name.
#[derive(Clone, Copy)]
pub(super) struct Side(pub usize);

impl FromLua for Side {
    fn from_lua(value: LuaValue, lua: &Lua) -> Result<Self> {
        let LuaValue::String(name) = &value else { return Err(expected("a side's name", &value)) };
        with_context(lua, |context| {
            context.board().find_side(&name.to_str()?).map(Side).map_err(Error::runtime)
        })
    }
}

/// A number that is neither infinite nor NaN.
pub(super) struct Finite(pub f64);

impl FromLua for Finite {
    fn from_lua(value: LuaValue, _: &Lua) -> Result<Self> {
        match value {
            LuaValue::Integer(n) => Ok(Finite(n as f64)),
            LuaValue::Number(n) if n.abs() < 1e100 => Ok(Finite(n)),
            _ => Err(expected("a finite number, of less than 1e100,", &value)),
        }
    }
}

/// Anything but a table, as the state holds it.
pub(super) fn plain(value: &LuaValue) -> Result<Value> {
    charge_copy(value)?;
    Ok(match value {
        LuaValue::Nil => Value::Nil,
        LuaValue::Boolean(flag) => Value::Bool(*flag),
        LuaValue::Integer(n) => Value::Int(*n),
        LuaValue::Number(n) if n.is_finite() => Value::Float(*n),
        LuaValue::String(text) => Value::Text(Rc::from(&*text.to_str()?)),
        LuaValue::UserData(object) if let Some(unit) = unit_of(object) => Value::Unit(unit),
        LuaValue::UserData(object) if object.is::<HexObject>() => {
            Value::Hex(object.borrow::<HexObject>()?.0)
        }
        _ => return Err(expected("a boolean, finite number, text, unit or hex", value)),
    })
}

pub(super) fn key(value: &LuaValue) -> Result<Key> {
    Ok(match plain(value) {
        Ok(Value::Int(n)) => Key::Int(n),
        Ok(Value::Float(n)) if n == (n as i64) as f64 => Key::Int(n as i64),
        Ok(Value::Text(text)) => Key::Text(text),
        Ok(Value::Bool(flag)) => Key::Bool(flag),
        Ok(Value::Unit(unit)) => Key::Unit(unit),
        Ok(Value::Hex(hex)) => Key::Hex(hex),
        _ => {
            return Err(expected(
                "a key that is a whole number, text, boolean, unit or hex",
                value,
            ));
        }
    })
}

/// A table's keys in an order that is the same in every process, or only those after one.
pub(super) fn ordered_keys(
    lua: &Lua,
    (table, after): (LuaValue, LuaValue),
) -> Result<Vec<LuaValue>> {
    let LuaValue::Table(table) = table else { return Err(expected("a table", &table)) };
    // A fraction sorts after the whole number below it.
    let rank = |value: &LuaValue| match value {
        LuaValue::Number(n) => Ok((Key::Int(n.floor() as i64), n - n.floor())),
        other => key(other).map(|key| (key, 0.0)),
    };
    let after = (!after.is_nil()).then(|| rank(&after)).transpose()?;
    let mut keys = Vec::new();
    contents(lua, table)?
        .for_each(|key: LuaValue, _: LuaValue| rank(&key).map(|rank| keys.push((rank, key))))?;
    charge(lua, 30 * keys.len())?;
    keys.retain(|(rank, _)| after.as_ref().is_none_or(|after| rank > after));
    keys.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    Ok(keys.into_iter().map(|(_, key)| key).collect())
}

/// Text and the arguments to fill its gaps with.
pub(super) fn phrase(
    lua: &Lua,
    text: &LuaValue,
    args: impl IntoIterator<Item = LuaValue>,
) -> Result<Phrase> {
    let argument = |value: LuaValue| match value {
        LuaValue::Table(_) => {
            let items = List::<LuaValue>::from_lua(value, lua)?.0;
            Ok(Value::List(items.iter().map(plain).collect::<Result<_>>()?))
        }
        LuaValue::Number(n) if !n.is_finite() => Ok(Value::Text(n.abs().to_string().into())),
        _ => plain(&value),
    };
    let mut args: Vec<Value> = args.into_iter().map(argument).collect::<Result<_>>()?;
    match text {
        LuaValue::String(text) => Ok(Phrase::new(&text.to_string_lossy(), args)),
        LuaValue::Nil => Err(expected("text", text)),
        other => {
            args.insert(0, argument(other.clone())?);
            Ok(Phrase::new("{}", args))
        }
    }
}

/// Text, numbers, booleans and tables of them as JSON, with keys in order. An empty table is a list.
pub(super) fn to_json(value: &LuaValue) -> Result<Json> {
    json_with(value, &|object| Err(expected("text, a number, a boolean or a table", object)))
}

/// Writes an object or a function as JSON.
type Spelling<'a> = &'a dyn Fn(&LuaValue) -> Result<Json>;

/// [`to_json`], for a value that may hold objects.
pub(super) fn json_with(value: &LuaValue, spell: Spelling) -> Result<Json> {
    fn convert(value: &LuaValue, spell: Spelling, depth: usize, room: &mut usize) -> Result<Json> {
        *room = room
            .checked_sub(1)
            .filter(|_| depth <= MAX_DEPTH)
            .ok_or_else(|| Error::runtime("this table is too large, or holds itself"))?;
        let LuaValue::Table(table) = value else {
            return match value {
                LuaValue::Number(n) => Ok((*n).into()),
                LuaValue::UserData(_) | LuaValue::Function(_) => spell(value),
                _ => Ok(plain(value)?.to_scalar()),
            };
        };
        let table = contents(&table.weak_lua().upgrade(), table.clone())?;
        let mut entries = Vec::new();
        table.for_each(|name: LuaValue, item: LuaValue| {
            let spelt = name.is_userdata().then(|| spell(&name).ok()).flatten();
            let spelt = spelt.as_ref().and_then(Json::as_str).map(|text| Key::Text(text.into()));
            entries.push((
                spelt.map_or_else(|| key(&name), Ok)?,
                convert(&item, spell, depth + 1, room)?,
            ));
            Ok(())
        })?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        if entries.iter().zip(1..).all(|((key, _), n)| *key == Key::Int(n)) {
            return Ok(entries.into_iter().map(|(_, item)| item).collect());
        }
        let name = |key: Key| match key {
            Key::Text(text) => text.to_string(),
            other => Value::from(other).to_scalar().to_string(),
        };
        Ok(entries.into_iter().map(|(key, item)| (name(key), item)).collect())
    }
    convert(value, spell, 0, &mut 100_000)
}

impl Context<'_> {
    pub fn hex_object(self, hex: HexId) -> Result<LuaValue> {
        if let Some(object) = &self.world.hexes.borrow()[hex.index()] {
            return Ok(LuaValue::UserData(object.clone()));
        }
        let object = self.lua.create_userdata(HexObject(hex))?;
        self.world.kept.put(Shelf::Hexes, hex.index(), &object)?;
        self.world.kept.know(object.to_pointer(), Object::Hex(hex));
        self.world.hexes.borrow_mut()[hex.index()] = Some(object.clone());
        Ok(LuaValue::UserData(object))
    }

    /// Sees that each of some hexes has its object.
    pub fn make_hex_objects(self, hexes: &[HexId]) -> Result<()> {
        let is_new = |hex: &&HexId| self.world.hexes.borrow()[hex.index()].is_none();
        hexes.iter().filter(is_new).try_for_each(|hex| self.hex_object(*hex).map(drop))
    }

    pub fn hex_list(self, hexes: &[HexId]) -> Result<Table> {
        self.world.budget.charge(10.0 * hexes.len() as f64)?;
        self.make_hex_objects(hexes)?;
        let objects = self.world.hexes.borrow();
        self.lua.create_sequence_from(hexes.iter().map(|hex| objects[hex.index()].as_ref()))
    }

    pub fn lua_value(self, value: &Value) -> Result<LuaValue> {
        Ok(match value {
            Value::Nil => LuaValue::Nil,
            Value::Bool(flag) => LuaValue::Boolean(*flag),
            Value::Int(n) => LuaValue::Integer(*n),
            Value::Float(n) => LuaValue::Number(*n),
            Value::Text(text) => LuaValue::String(self.lua.create_string(&**text)?),
            Value::Unit(unit) => self.unit_object(*unit)?,
            Value::Hex(hex) => self.hex_object(*hex)?,
            Value::Table(id) => LuaValue::Table(self.proxy(*id)?),
            Value::List(items) => items
                .iter()
                .map(|item| self.lua_value(item))
                .collect::<Result<Vec<_>>>()?
                .into_lua(self.lua)?,
        })
    }

    /// A number as Lua prints it best: whole if it can be.
    pub fn number(n: f64) -> LuaValue {
        if n == (n as i64) as f64 { LuaValue::Integer(n as i64) } else { LuaValue::Number(n) }
    }

    /// A read-only list.
    pub fn frozen_list<T: IntoLua>(self, items: impl IntoIterator<Item = T>) -> Result<Table> {
        self.world.freeze.call(self.lua.create_sequence_from(items)?)
    }
}
