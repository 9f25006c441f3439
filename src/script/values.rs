//! Lua values written for people to read. Plain data comes out as Lua that would make it again.

use mlua::{AnyUserData, Lua, ObjectLike, Result, Table, Value as LuaValue};
use serde_json::{Value as Json, json};

use super::convert::{contents, expected, json_with, ordered_keys};
use super::memory::unit_of;
use super::movement::{AreaObject, ReachObject, RefusalObject};
use super::objects::{HexObject, UNIT_KEYS};
use super::sandbox::defined_at;
use super::source::lexer::{is_name, quote};
use super::world::{Context, with_context};

/// A table that fits in this many columns takes one line.
const WIDTH: usize = 88;

/// How a table's key is written before its `=`.
pub(crate) fn key_text(key: &str) -> String {
    if is_name(key) { key.into() } else { format!("[{}]", quote(key)) }
}

/// Writes values, and cuts them short with `...` once its room is used up.
pub(super) struct Writer<'a> {
    lua: &'a Lua,
    /// How many more bytes of keys and values to write.
    room: usize,
    /// The tables being written, so that one which holds itself is cut short.
    open: Vec<Table>,
}

impl<'a> Writer<'a> {
    const DEPTH: usize = 12;

    pub fn new(lua: &'a Lua, room: usize) -> Writer<'a> {
        Writer { lua, room, open: Vec::new() }
    }

    /// A value on its own: a unit or a hex comes with its fields.
    pub fn in_full(&mut self, value: &LuaValue) -> Result<String> {
        let brief = self.brief(value)?;
        let LuaValue::UserData(object) = value else { return Ok(brief) };
        let keys: Vec<String> = if unit_of(object).is_some() {
            let declared = |c: Context| {
                Ok(c.board()
                    .catalog
                    .fields
                    .iter()
                    .map(|field| field.name.clone())
                    .collect::<Vec<_>>())
            };
            UNIT_KEYS
                .map(String::from)
                .into_iter()
                .chain(with_context(self.lua, declared)?)
                .collect()
        } else if object.is::<HexObject>() {
            ["terrain", "units", "neighbors"].map(String::from).into()
        } else {
            return Ok(brief);
        };
        let mut fields = Vec::new();
        for key in keys {
            let field: LuaValue = object.get(&*key)?;
            if !field.is_nil() {
                fields.push(format!("{} = {}", key_text(&key), self.brief(&field)?));
            }
        }
        Ok(format!("{brief} {}", braced(&fields)))
    }

    pub fn brief(&mut self, value: &LuaValue) -> Result<String> {
        let text = match value {
            LuaValue::Table(table) => return self.table(table),
            LuaValue::UserData(object) => self.object(object)?,
            LuaValue::Function(function) => match defined_at(function) {
                Some((file, line)) => format!("function at {file}:{line}"),
                None => "function of the core".into(),
            },
            LuaValue::String(text) => {
                let (text, room) = (text.to_string_lossy(), self.room.max(WIDTH));
                let kept = &text[..text.floor_char_boundary(room)];
                quote(kept) + if kept.len() < text.len() { "..." } else { "" }
            }
            LuaValue::Number(n) if n.is_infinite() => {
                if *n > 0.0 { "math.huge" } else { "-math.huge" }.into()
            }
            LuaValue::Number(n) => format!("{n:?}"),
            other => other.to_string()?,
        };
        self.room = self.room.saturating_sub(text.len() + 2);
        Ok(text)
    }

    fn object(&mut self, object: &AnyUserData) -> Result<String> {
        Ok(if unit_of(object).is_some() {
            format!("unit {}", object.get::<String>("id")?)
        } else if object.is::<HexObject>() {
            format!("hex {}", object.get::<String>("label")?)
        } else if let Ok(refusal) = object.borrow::<RefusalObject>() {
            let reason = with_context(self.lua, |c| Ok(c.say(&refusal.0.reason)))?;
            format!("refusal {}: {reason}", refusal.0.rule)
        } else if object.is::<AreaObject>() || object.is::<ReachObject>() {
            format!("{} {}", object.to_string()?, self.table(&object.call_method("hexes", ())?)?)
        } else {
            object.to_string()?
        })
    }

    fn table(&mut self, table: &Table) -> Result<String> {
        self.room = self.room.saturating_sub(8);
        if self.open.len() >= Self::DEPTH || self.open.contains(table) {
            return Ok("{ ... }".into());
        }
        let held = contents(self.lua, table.clone())?;
        let keys = ordered_keys(self.lua, (LuaValue::Table(held.clone()), LuaValue::Nil))?;
        let (mut items, mut listed) = (Vec::new(), 0);
        self.open.push(table.clone());
        for key in &keys {
            if self.room == 0 {
                items.push(format!("... {} more", keys.len() - items.len()));
                break;
            }
            let start = match key {
                LuaValue::Integer(n) if *n == listed + 1 => {
                    listed += 1;
                    String::new()
                }
                LuaValue::String(name) if name.as_bytes().len() < WIDTH => {
                    format!("{} = ", key_text(&name.to_string_lossy()))
                }
                other => format!("[{}] = ", self.brief(other)?),
            };
            items.push(start + &self.brief(&held.raw_get(key)?)?);
        }
        self.open.pop();
        Ok(braced(&items))
    }
}

/// A value as plain data: a unit as its id, a hex as its label, and an area as a list of those.
pub(super) fn as_data(value: &LuaValue) -> Result<Json> {
    json_with(value, &|value| {
        let LuaValue::UserData(object) = value else { return Err(expected("plain data", value)) };
        let text = |key: &str| object.get::<String>(key);
        Ok(if unit_of(object).is_some() {
            text("id")?.into()
        } else if object.is::<HexObject>() {
            text("label")?.into()
        } else if object.is::<RefusalObject>() {
            json!({ "rule": text("rule")?, "reason": text("reason")? })
        } else {
            as_data(&object.call_method("hexes", ())?)?
        })
    })
}

/// Items in braces: on one line if they fit, or else a line each, or for short ones several.
pub(crate) fn braced(items: &[String]) -> String {
    let line = items.join(", ");
    if items.is_empty() {
        return "{}".into();
    } else if line.len() <= WIDTH - 20 && !line.contains('\n') {
        return format!("{{ {line} }}");
    }
    let are_short = items.iter().all(|item| item.len() <= 40 && !item.contains(['\n', '{']));
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|last| are_short && last.len() + item.len() < WIDTH) {
            Some(last) => *last += &format!(" {item},"),
            None => lines.push(format!("  {},", item.replace('\n', "\n  "))),
        }
    }
    format!("{{\n{}\n}}", lines.join("\n"))
}
