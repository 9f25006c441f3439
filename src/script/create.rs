//! `g:create`: units that the scenario does not list.

use mlua::{BorrowedStr, Error, Result, Table, Value as LuaValue};

use super::convert::{charge, contents, expected, needed, plain};
use super::objects::UNIT_KEYS;
use super::world::Context;
use crate::problem::suggest;
use crate::scenario::{Scenario, Unit};
use crate::state::{Change, UnitId};

pub(super) fn optional_text(value: LuaValue) -> Result<Option<String>> {
    match value {
        LuaValue::Nil => Ok(None),
        LuaValue::String(text) => Ok(Some(text.to_str()?.to_owned())),
        other => Err(expected("text", &other)),
    }
}

impl Context<'_> {
    pub fn create_unit(self, table: &Table) -> Result<UnitId> {
        drop(self.write("create a unit")?);
        let (board, count) = (self.board(), self.unit_count());
        if count >= Scenario::MAX_UNITS {
            return Err(Error::runtime(format!(
                "the game is at its limit of {} units. Bring back one that is out of play.",
                Scenario::MAX_UNITS
            )));
        }
        charge(self.lua, 1000 + count)?;
        let table = &self.with_template(table)?;
        let mut unit = Unit {
            id: self.free_id(&needed::<BorrowedStr>(table, "id")?)?,
            name: optional_text(table.get("name")?)?,
            side: needed(table, "side")?,
            kind: needed(table, "kind")?,
            formation: optional_text(table.get("formation")?)?,
            ..Unit::default()
        };
        board.find_kind(&unit.kind).map_err(Error::runtime)?;
        let mut given = Vec::new();
        table.for_each(|key: String, value: LuaValue| {
            given.push((key, value));
            Ok(())
        })?;
        given.sort_by(|a, b| a.0.cmp(&b.0));
        for (key, value) in given {
            match key.as_str() {
                "id" | "name" | "side" | "kind" | "formation" => {}
                key if UNIT_KEYS.contains(&key) => {
                    return Err(Error::runtime(format!(
                        "a new unit cannot be given \"{key}\". It waits off the map until g:move puts it there."
                    )));
                }
                _ => {
                    self.find_field(&key)?;
                    unit.fields.insert(key, plain(&value)?.to_scalar());
                }
            }
        }
        let unit = board.unit_state(&unit).map_err(Error::runtime)?;
        self.write("create a unit")?.change(Change::Last(Some(unit.into())));
        Ok(UnitId::new(count))
    }

    /// A new unit's keys, over those of the template that it names.
    fn with_template(self, given: &Table) -> Result<Table> {
        let keys = self.lua.create_table()?;
        if let Some(name) = optional_text(given.get("template")?)? {
            let charts: Table = self.world.engine.get::<Table>("rules")?.get("charts")?;
            let templates = contents(self.lua, charts.get("templates")?)?;
            let Some(row) = templates.get(name.as_str())? else {
                let names = templates.pairs::<String, LuaValue>().map(|pair| Ok(pair?.0));
                let mut names = names.collect::<Result<Vec<_>>>()?;
                names.sort();
                let mend = suggest(&name, names.iter().map(String::as_str));
                return Err(Error::runtime(format!("there is no template \"{name}\". {mend}")));
            };
            keys.set("id", name)?;
            contents(self.lua, row)?.for_each(|key: String, value: LuaValue| {
                match key.as_str() {
                    "name" | "help" => Ok(()),
                    "title" => keys.set("name", value),
                    _ => keys.set(key, value),
                }
            })?;
        }
        contents(self.lua, given.clone())?
            .for_each(|key: String, value: LuaValue| keys.set(key, value))?;
        keys.set("template", LuaValue::Nil)?;
        Ok(keys)
    }

    /// The id that is wanted or, if a unit has it, that with the first free number from 2.
    fn free_id(self, wanted: &str) -> Result<String> {
        if wanted.trim().is_empty() || wanted.contains(',') {
            let cause = format!("\"{wanted}\" cannot be a unit's id. Give a name with no comma.");
            return Err(Error::runtime(cause));
        }
        let state = self.read()?;
        let ids = state.units().map(|(_, unit)| unit.identity.id.as_str());
        let taken: std::collections::HashSet<_> = ids.filter(|id| id.starts_with(wanted)).collect();
        Ok(crate::words::free_name(wanted, |id| taken.contains(id)))
    }
}
