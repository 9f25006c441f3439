//! The scripts' variables as a scenario's `start` spells them.
//!
//! Invariant: what is spelled reads back as the same value. A unit is `{unit: ID}`, a hex is
//! `{hex: LABEL}`, and a table that is neither a list nor keyed by text is `{pairs: [[K, V]]}`.

use std::collections::HashSet;

use serde_json::{Map, Value as Json, json};

use super::Board;
use crate::state::{Change, Key, State, TableId, Value};

const TAGS: [&str; 3] = ["unit", "hex", "pairs"];

/// The key and value of a map that stands for something else.
fn tag(map: &Map<String, Json>) -> Option<(&str, &Json)> {
    let (key, value) = map.iter().next().filter(|_| map.len() == 1)?;
    TAGS.contains(&key.as_str()).then_some((key, value))
}

pub(crate) struct Speller<'a> {
    board: &'a Board,
    state: &'a State,
    seen: HashSet<TableId>,
    /// Whether some table was met twice, and so is spelled as two.
    pub shared: bool,
    /// How many more values to spell: tables that share tables could go on without end.
    room: usize,
}

impl<'a> Speller<'a> {
    /// A table takes up to three levels of YAML, whose reader allows 64.
    const MAX_DEPTH: usize = 16;
    const MAX_VALUES: usize = 100_000;

    pub fn new(board: &'a Board, state: &'a State) -> Speller<'a> {
        Speller { board, state, seen: HashSet::new(), shared: false, room: Self::MAX_VALUES }
    }

    pub fn value(&mut self, value: &Value) -> Result<Json, String> {
        self.within(value, 0)
    }

    fn within(&mut self, value: &Value, depth: usize) -> Result<Json, String> {
        self.room = self.room.checked_sub(1).ok_or_else(|| {
            format!("the variables hold more than the limit of {} values", Self::MAX_VALUES)
        })?;
        Ok(match value {
            Value::Unit(unit) => json!({ "unit": self.state.unit(*unit).identity.id }),
            Value::Hex(hex) => json!({ "hex": self.board.label(*hex) }),
            Value::Float(n) => (*n).into(),
            Value::Table(id) => {
                let table = self.state.table(*id);
                if !table.is_empty() && table.keys().zip(1..).all(|(key, n)| *key == Key::Int(n)) {
                    self.entries(*id, depth)?.into_iter().map(|(_, item)| item).collect()
                } else {
                    self.table(*id, depth)?.into()
                }
            }
            scalar => scalar.to_scalar(),
        })
    }

    /// A table as a map, which a list can be too.
    pub fn table(&mut self, id: TableId, depth: usize) -> Result<Map<String, Json>, String> {
        let entries = self.entries(id, depth)?;
        let named = entries.iter().map(|(key, item)| Some((key.as_str()?.into(), item.clone())));
        let named = named.collect::<Option<Map<String, Json>>>();
        Ok(named.filter(|map| tag(map).is_none()).unwrap_or_else(|| {
            let pairs = entries.into_iter().map(|(key, item)| json!([key, item]));
            Map::from_iter([("pairs".into(), pairs.collect())])
        }))
    }

    fn entries(&mut self, id: TableId, depth: usize) -> Result<Vec<(Json, Json)>, String> {
        if depth > Self::MAX_DEPTH {
            return Err(format!(
                "a table among the variables lies more than {} deep",
                Self::MAX_DEPTH
            ));
        }
        self.shared |= !self.seen.insert(id);
        let entries = self.state.table(id).iter().map(|(key, item)| {
            Ok((self.within(&key.clone().into(), depth + 1)?, self.within(item, depth + 1)?))
        });
        entries.collect()
    }
}

impl Board {
    /// Takes a value into the state.
    pub fn read_value(&self, state: &mut State, json: &Json) -> Result<Value, String> {
        let table = match json {
            Json::Object(map) => match tag(map) {
                Some(("unit", Json::String(id))) => {
                    return self.find_unit(state, id).map(Value::Unit);
                }
                Some(("hex", Json::String(label))) => return self.find_hex(label).map(Value::Hex),
                Some((tag @ ("unit" | "hex"), other)) => {
                    return Err(format!("{other} is no {tag}. Put it in quotes."));
                }
                _ => {
                    let table = state.new_table();
                    self.read_table(state, table, map)?;
                    table
                }
            },
            Json::Array(items) => {
                let table = state.new_table();
                for (item, n) in items.iter().zip(1..) {
                    let item = self.read_value(state, item)?;
                    state.change(Change::Entry(table, Key::Int(n), item));
                }
                table
            }
            scalar => return Ok(Value::from_scalar(scalar)),
        };
        Ok(Value::Table(table))
    }

    /// Puts a map's entries in one of the state's tables.
    pub fn read_table(
        &self,
        state: &mut State,
        table: TableId,
        map: &Map<String, Json>,
    ) -> Result<(), String> {
        let entries: Vec<(Json, Json)> = match tag(map) {
            Some(("pairs", pairs)) => serde_json::from_value(pairs.clone()).map_err(
                |_| "pairs must be a list of keys and values. Write it like {pairs: [[1, true]]}.",
            )?,
            _ => map.iter().map(|(key, item)| (key.as_str().into(), item.clone())).collect(),
        };
        for (key, item) in entries {
            let key = match self.read_value(state, &key)? {
                Value::Int(n) => Key::Int(n),
                Value::Text(text) => Key::Text(text),
                Value::Bool(flag) => Key::Bool(flag),
                Value::Unit(unit) => Key::Unit(unit),
                Value::Hex(hex) => Key::Hex(hex),
                _ => {
                    return Err(format!(
                        "{key} cannot be a key. Use a whole number, text, true, false, a unit or a hex."
                    ));
                }
            };
            let item = self.read_value(state, &item)?;
            state.change(Change::Entry(table, key, item));
        }
        Ok(())
    }
}
