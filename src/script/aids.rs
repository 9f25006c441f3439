//! Play aids: a chart that the rules lay out, and the cells of it that their rolls land on.
//!
//! Invariant: what an aid foretells comes from running the rule that rolls in play, over every way
//! that its dice can fall.

use std::sync::Arc;

use mlua::{Error, FromLua, Function, IntoLua, Lua, Result, Table, Value as LuaValue};
use serde_json::{Map, Value as Json};

use super::chart::{Chart, Text};
use super::convert::{Finite, charge, check_keys, expected, list_at, needed, to_json};
use super::world::{Context, Mode};
use super::{Runtime, roll};
use crate::board::{Fallible, Ruling};
use crate::catalog::Property;
use crate::problem::suggest;
use crate::state::{Attack, MarkedCell};

/// A chart that the rules lay out for players.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub struct Aid {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub help: String,
    /// What a player may try other values of.
    #[serde(skip)]
    pub inputs: Vec<Property>,
}

/// An aid with its functions.
#[derive(Clone)]
pub(super) struct Declared {
    pub aid: Aid,
    pub layout: Function,
    pub assess: Option<Function>,
    pub roll: Option<Function>,
}

/// One way that an aid's dice can fall.
pub(crate) struct Fall {
    pub chance: f64,
    /// The row and the columns that it lands on, as indexes.
    pub place: Option<(usize, Vec<usize>)>,
    pub numbers: Vec<(String, f64)>,
    pub result: Option<String>,
}

/// All that the rules say of an aid and an assessment.
pub(crate) struct Consulted {
    pub aid: Aid,
    pub chart: Chart,
    pub assessment: Map<String, Json>,
    pub modifiers: Vec<(String, i64)>,
    pub falls: Vec<Fall>,
}

impl Chart {
    /// Where a cell is, or a sentence that says what the chart lacks.
    pub(crate) fn find(
        &self,
        cell: &MarkedCell,
    ) -> std::result::Result<(usize, Vec<usize>), String> {
        let index = |what: &str, name: &String, names: &[&str]| {
            names.iter().position(|known| known == name).ok_or_else(|| {
                let mend = suggest(name, names.iter().copied());
                format!("the layout of aid \"{}\" has no {what} \"{name}\". {mend}", cell.aid)
            })
        };
        let rows: Vec<&str> = self.rows.iter().map(|row| row.name.as_str()).collect();
        let names: Vec<&str> = self.columns.iter().map(|column| column.name.as_str()).collect();
        let columns = cell.columns.iter().map(|name| index("column", name, &names));
        Ok((index("row", &cell.row, &rows)?, columns.collect::<std::result::Result<_, _>>()?))
    }
}

/// The keys of a table that hold plain data. Whatever else a step has put there is left out.
fn plain_part(lua: &Lua, table: &Table) -> Result<Map<String, Json>> {
    let mut plain = Map::new();
    super::convert::contents(lua, table.clone())?.for_each(|key: LuaValue, value: LuaValue| {
        if let (LuaValue::String(key), Ok(json)) = (key, to_json(&value)) {
            plain.insert(key.to_string_lossy(), json);
        }
        Ok(())
    })?;
    plain.sort_keys();
    Ok(plain)
}

/// Data that [`to_json`] made, as tables again.
fn table_of(lua: &Lua, entries: &Map<String, Json>) -> Result<Table> {
    fn value(lua: &Lua, json: &Json) -> Result<LuaValue> {
        match json {
            Json::Null => Ok(LuaValue::Nil),
            Json::Bool(flag) => flag.into_lua(lua),
            Json::Number(n) => {
                n.as_i64().map_or_else(|| n.as_f64().into_lua(lua), |n| n.into_lua(lua))
            }
            Json::String(text) => text.as_str().into_lua(lua),
            Json::Array(items) => {
                items.iter().map(|item| value(lua, item)).collect::<Result<Vec<_>>>()?.into_lua(lua)
            }
            Json::Object(entries) => table_of(lua, entries).map(LuaValue::Table),
        }
    }
    let table = lua.create_table()?;
    for (key, item) in entries {
        match key.parse::<i64>() {
            Ok(number) if number.to_string() == *key => table.raw_set(number, value(lua, item)?)?,
            _ => table.raw_set(key.as_str(), value(lua, item)?)?,
        }
    }
    Ok(table)
}

impl<'a> Context<'a> {
    fn aid(self, name: &str) -> Result<&'a Declared> {
        let aids = &self.world.aids;
        aids.iter().find(|declared| declared.aid.name == name).ok_or_else(|| {
            let mend = match aids.is_empty() {
                true => "Add it with rules:declare(\"aids\", ...).".into(),
                false => suggest(name, aids.iter().map(|declared| declared.aid.name.as_str())),
            };
            Error::runtime(format!("there is no aid \"{name}\". {mend}"))
        })
    }

    /// `g:mark_cell`.
    pub(super) fn mark_cell(self, aid: &str, assessment: &Table, cell: &Table) -> Result<()> {
        let forecaster = &self.world.forecaster;
        let is_forecast = self.world.mode.get() == Mode::Forecast;
        self.aid(aid)?;
        if is_forecast && forecaster.watched.borrow().as_deref() != Some(aid) {
            return Ok(());
        } else if !is_forecast && !self.world.is_seen.get() {
            return self.write("mark a cell").map(drop);
        }
        charge(self.lua, 500)?;
        check_keys(self.lua, cell, "a cell", &["row", "columns", "numbers"])?;
        let number = |row: LuaValue| match &row {
            LuaValue::Table(row) => Ok((needed(row, "name")?, needed::<Finite>(row, "value")?.0)),
            _ => Err(expected("a named number such as { name = \"loss\", value = 2 }", &row)),
        };
        let mut marked = MarkedCell {
            aid: aid.into(),
            assessment: Map::new(),
            row: needed::<Text>(cell, "row")?.0,
            columns: list_at::<Text>(cell, "columns")?.into_iter().map(|text| text.0).collect(),
            numbers: list_at(cell, "numbers")?.into_iter().map(number).collect::<Result<_>>()?,
        };
        if is_forecast {
            forecaster.marked.replace(Some(marked));
            return Ok(());
        }
        drop(self.write("mark a cell")?);
        if let Some(roll) = self.world.last_roll.get() {
            marked.assessment = plain_part(self.lua, assessment)?;
            self.world.state_mut().mark_roll(roll, Arc::new(marked));
        }
        Ok(())
    }

    /// `g:chances`.
    pub(super) fn chances(self, assessment: &Table) -> Result<Table> {
        drop(self.read()?);
        if self.world.mode.get() == Mode::Forecast {
            return Err(Error::runtime(
                "a rule whose chances are being worked out cannot ask for chances. Roll with g:roll.",
            ));
        }
        let value = LuaValue::Table(assessment.clone());
        let spelt_out = || to_json(&value).map(|json| json.to_string().into_bytes());
        let key = self.quick_key(&value, &[]).map_or_else(spelt_out, Ok)?;
        let chances = self.forecast(assessment, key).map_err(|fault| Error::external(*fault))?;
        let (table, mut at_least) = (self.lua.create_table()?, 0.0);
        for (result, chance) in self.board().catalog.results.iter().zip(chances.iter()) {
            at_least += chance;
            let row = self.lua.create_table_from([("exactly", *chance), ("at_least", at_least)])?;
            table.raw_set(result.name.as_str(), row)?;
        }
        Ok(table)
    }

    /// Runs `work`, and lays a fault that has no line at the start of `function`.
    fn blaming<T>(self, function: &Function, work: impl FnOnce() -> Result<T>) -> Fallible<T> {
        let placed = |problem| self.world.scripts.placed(problem, function);
        self.in_mode(Mode::Read, work).map_err(placed)
    }

    fn consult(self, declared: &Declared, assessment: &Table) -> Fallible<Consulted> {
        let (Declared { aid, layout, roll, .. }, g) = (declared, &self.world.g);
        let (chart, plain, modifiers): (Chart, _, _) = self.blaming(layout, || {
            let chart = Chart::from_lua(layout.call(g)?, self.lua)?;
            Ok((chart, plain_part(self.lua, assessment)?, roll::modifiers(assessment)?))
        })?;
        let (forecaster, mut falls) = (&self.world.forecaster, Vec::new());
        if let Some(roll) = roll {
            forecaster.watched.replace(Some(aid.name.clone()));
            let ran = forecaster.each_branch(|| {
                forecaster.marked.take();
                let result: LuaValue = self.call(Mode::Forecast, roll, (g, assessment))?;
                let (marked, chance) = (forecaster.marked.take(), forecaster.chance());
                falls.push(self.blaming(roll, || {
                    forecaster.check_count()?;
                    let place = marked.as_ref().map(|cell| chart.find(cell)).transpose();
                    Ok(Fall {
                        chance,
                        place: place.map_err(Error::runtime)?,
                        numbers: marked.map_or(Vec::new(), |cell| cell.numbers),
                        result: Option::<Text>::from_lua(result, self.lua)?.map(|text| text.0),
                    })
                })?);
                Ok(())
            });
            forecaster.watched.take();
            ran?;
        }
        let modifiers = modifiers.iter().map(|(name, n)| (name.to_string(), i64::from(*n)));
        let modifiers = modifiers.collect();
        Ok(Consulted { aid: aid.clone(), chart, assessment: plain, modifiers, falls })
    }
}

impl Runtime {
    pub fn aids(&self) -> impl Iterator<Item = &Aid> {
        self.world.aids.iter().map(|declared| &declared.aid)
    }

    /// An aid, for the assessment that a roll in the log was made on.
    pub fn consult_again(&self, cell: &MarkedCell) -> Fallible<Consulted> {
        let context = self.context();
        let declared = context.checked(context.aid(&cell.aid))?;
        let assessment = context.checked(table_of(context.lua, &cell.assessment))?;
        self.on_one_budget(|| context.consult(declared, &assessment))
    }

    /// An aid, for a value of each of its inputs.
    pub fn consult_what_if(&self, aid: &str, inputs: &Map<String, Json>) -> Fallible<Consulted> {
        let context = self.context();
        let declared = context.checked(context.aid(aid))?;
        let mut assessment = context.checked(table_of(context.lua, inputs))?;
        self.on_one_budget(|| {
            if let Some(assess) = &declared.assess {
                assessment = context.blaming(assess, || {
                    match assess.call((&self.world.g, &assessment))? {
                        LuaValue::Table(table) => Ok(table),
                        other => Err(expected("an assessment, as a table,", &other)),
                    }
                })?;
            }
            context.consult(declared, &assessment)
        })
    }

    /// The aid that an attack's assessment names, if it names one.
    pub fn consult_attack(&self, attack: &Attack) -> Fallible<Ruling<Option<Consulted>>> {
        let context = self.context();
        let attack = match context.attack_value(attack)? {
            Ok(attack) => attack,
            Err(objection) => return Ok(Err(objection)),
        };
        self.on_one_budget(|| {
            let read = |value| {
                let table = Table::from_lua(value, context.lua)?;
                let name = table.get::<Option<Text>>("aid")?;
                Ok((name.map(|name| context.aid(&name.0)).transpose()?, table))
            };
            let (declared, table) =
                context.ask_rule(Mode::Read, "assess_attack", (&self.world.g, attack), read)?;
            declared.map(|declared| context.consult(declared, &table)).transpose().map(Ok)
        })
    }
}
