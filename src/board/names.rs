//! From names to ids and back. An unknown name gets a cause and the nearest known name.

use std::rc::Rc;

use super::Board;
use crate::problem::unknown;
use crate::state::{HexId, Key, Phrase, State, TableId, UnitId, Value, number_text};

/// The place of `name` among `known`, or else what to tell the user.
fn find<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    known.clone().position(|other| other == name).ok_or_else(|| unknown(what, name, known))
}

impl Board {
    pub fn find_hex(&self, label: &str) -> Result<HexId, String> {
        let hex = self.scenario.map.find_hex(label)?;
        Ok(self.id(hex).expect("a hex in play has an id"))
    }

    pub fn known_unit(&self, state: &State, id: &str) -> Option<UnitId> {
        let mut created = (self.scenario.units.len()..state.units().len()).map(UnitId::new);
        let listed = self.unit_ids.get(id).copied();
        listed.or_else(|| created.find(|unit| state.unit(*unit).identity.id == id))
    }

    pub fn find_unit(&self, state: &State, id: &str) -> Result<UnitId, String> {
        let ids = state.units().map(|(_, unit)| unit.identity.id.as_str());
        self.known_unit(state, id).ok_or_else(|| unknown("unit", id, ids))
    }

    pub fn find_place(&self, name: &str) -> Result<&Rc<[HexId]>, String> {
        let map = &self.scenario.map;
        let unlisted = self.catalog.areas.iter().map(|area| &area.name);
        let unlisted = unlisted.filter(|name| map.named(name).is_none());
        let names = map.places.keys().chain(map.areas.keys()).chain(unlisted).map(String::as_str);
        self.places.get(name).ok_or_else(|| unknown("place or area", name, names))
    }

    pub fn find_side(&self, name: &str) -> Result<usize, String> {
        self.scenario.find_side(name)
    }

    pub fn find_terrain(&self, name: &str) -> Result<u16, String> {
        find("terrain", name, self.catalog.terrain.iter().map(|kind| &*kind.name)).map(|i| i as u16)
    }

    pub fn find_kind(&self, name: &str) -> Result<usize, String> {
        find("kind of unit", name, self.catalog.kinds.iter().map(|kind| &*kind.name))
    }

    pub fn find_box(&self, name: &str) -> Result<u16, String> {
        find("box", name, self.catalog.boxes.iter().map(|each| &*each.name)).map(|i| i as u16)
    }

    pub fn box_name(&self, index: u16) -> &str {
        &self.catalog.boxes[usize::from(index)].name
    }

    pub fn find_track(&self, name: &str) -> Result<usize, String> {
        find("track", name, self.catalog.tracks.iter().map(|track| &*track.name))
    }

    pub fn find_marker(&self, name: &str) -> Result<usize, String> {
        find("marker", name, self.catalog.markers.iter().map(|kind| &*kind.name))
    }

    /// Fails unless the name is that of a place, an area or a box.
    pub fn check_ownable(&self, name: &str) -> Result<(), String> {
        let mut boxes = self.catalog.boxes.iter().map(|each| &*each.name);
        if self.places.contains_key(name) || boxes.clone().any(|known| known == name) {
            return Ok(());
        }
        let mut known: Vec<&str> = self.places.keys().map(|name| &**name).collect();
        known.sort_unstable();
        known.extend(&mut boxes);
        Err(unknown("place, area or box", name, known.into_iter()))
    }

    pub fn find_result(&self, name: &str) -> Result<usize, String> {
        find("declared result", name, self.catalog.results.iter().map(|result| &*result.name))
    }

    /// The kinds of hexside and then of route, in the order of their bits.
    pub fn edge_names(&self) -> impl Iterator<Item = &str> + Clone {
        let hexsides = self.catalog.hexsides.iter().map(|kind| kind.name.as_str());
        hexsides.chain(self.catalog.routes.iter().map(|kind| kind.name.as_str()))
    }

    /// The bit for a kind of hexside or route.
    pub fn find_edge(&self, name: &str) -> Result<u32, String> {
        find("kind of hexside or route", name, self.edge_names()).map(|index| 1 << index)
    }

    pub fn label(&self, hex: HexId) -> String {
        self.label_of(hex).into()
    }

    pub fn label_of(&self, hex: HexId) -> &str {
        self.labels[hex.index()].get_or_init(|| self.grid().label(self.hex(hex)).into())
    }

    /// What people call a side.
    pub fn side_title(&self, side: usize) -> &str {
        let name = &self.scenario.sides[side];
        self.catalog.sides.iter().find(|kind| kind.name == *name).map_or(name, |kind| &kind.title)
    }

    pub fn say(&self, state: &State, phrase: &Phrase) -> String {
        self.say_at(state, phrase, usize::MAX)
    }

    /// The same, with units called what they were at this entry of the log.
    pub fn say_at(&self, state: &State, phrase: &Phrase, entry: usize) -> String {
        phrase.fill(|value| self.spell(state, value, entry))
    }

    /// A value as a player reads it.
    fn spell(&self, state: &State, value: &Value, entry: usize) -> String {
        match value {
            Value::Nil => "nothing".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(n) => n.to_string(),
            Value::Float(n) => number_text(*n),
            Value::Text(text) => text.to_string(),
            Value::Unit(unit) if state.has_unit(*unit) => {
                state.unit(*unit).identity.title_at(entry).into()
            }
            Value::Unit(_) => "a unit that is not in the game".into(),
            Value::Hex(hex) => self.label(*hex),
            Value::Table(_) => "a table".into(),
            Value::List(items) => {
                let words: Vec<String> =
                    items.iter().map(|item| self.spell(state, item, entry)).collect();
                if words.is_empty() { "none".into() } else { crate::words::list(words) }
            }
        }
    }

    /// `g.vars` as JSON. Units are their ids and hexes their labels.
    pub fn vars_json(&self, state: &State) -> serde_json::Value {
        let mut writer = VarsWriter { board: self, state, open: Vec::new(), room: 1_000_000 };
        writer.write(&Value::Table(TableId::VARS))
    }
}

struct VarsWriter<'a> {
    board: &'a Board,
    state: &'a State,
    /// The tables being written, so that one which holds itself, in a damaged save, is cut short.
    open: Vec<TableId>,
    /// How many more values to write: tables that share tables could spell out without end.
    room: usize,
}

impl VarsWriter<'_> {
    const MAX_DEPTH: usize = 64;

    fn write(&mut self, value: &Value) -> serde_json::Value {
        self.room = self.room.saturating_sub(1);
        match value {
            Value::Unit(unit) => self.state.unit(*unit).identity.id.as_str().into(),
            Value::Hex(hex) => self.board.label(*hex).into(),
            Value::Table(id)
                if self.room == 0
                    || self.open.len() > Self::MAX_DEPTH
                    || self.open.contains(id) =>
            {
                "...".into()
            }
            Value::Table(id) => {
                self.open.push(*id);
                let table = self.state.table(*id);
                let is_list = *id != TableId::VARS
                    && !table.is_empty()
                    && table.keys().zip(1..).all(|(key, n)| *key == Key::Int(n));
                let json = if is_list {
                    table.values().map(|item| self.write(item)).collect()
                } else {
                    table.iter().map(|(key, item)| (self.key(key), self.write(item))).collect()
                };
                self.open.pop();
                json
            }
            scalar => scalar.to_scalar(),
        }
    }

    fn key(&mut self, key: &Key) -> String {
        match self.write(&key.clone().into()) {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        }
    }
}
