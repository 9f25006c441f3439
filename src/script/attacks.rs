//! What the core asks the rules about attacks. None of it changes the game.

use std::rc::Rc;

use mlua::{FromLua, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{List, expected, list_at};
use super::movement::consent;
use super::shortcut::{Entry, Shelf};
use super::world::{Context, Mode};
use crate::board::{Fallible, Objection, Ruling};
use crate::state::{Attack, Phrase, UnitId};

/// An attack that any of the `optional` units may join.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub attack: Attack,
    pub optional: Vec<UnitId>,
}

/// An attack before the roll.
pub(crate) struct Assessed {
    /// What `rules.assess_attack` gave.
    pub terms: serde_json::Map<String, serde_json::Value>,
    /// The chance of each declared result.
    pub chances: Rc<[f64]>,
}

fn terms_of(assessment: &LuaValue) -> Result<serde_json::Map<String, serde_json::Value>> {
    match super::values::as_data(assessment)? {
        serde_json::Value::Object(terms) => Ok(terms),
        _ => Err(expected("a table with named keys", assessment)),
    }
}

impl Context<'_> {
    pub fn attack_value(self, attack: &Attack) -> Fallible<Ruling<Table>> {
        let Attack { units, hexes, kind } =
            Attack::new(attack.units.clone(), attack.hexes.clone(), attack.kind.clone());
        let known = !units.is_empty() && units.iter().all(|unit| unit.index() < self.unit_count());
        let Some(hexes) = self.on_map(&hexes).filter(|hexes| known && !hexes.is_empty()) else {
            return Ok(Err(Objection::of_core(Phrase::new(
                "An attack needs at least one unit and one hex of the map.",
                [],
            ))));
        };
        let build = || {
            units.last().map_or(Ok(()), |last| self.mirror_units(*last))?;
            self.make_hex_objects(&hexes)?;
            let units: Vec<usize> = units.iter().map(|unit| unit.index()).collect();
            let hexes: Vec<usize> = hexes.iter().map(|hex| hex.index()).collect();
            let entries = [
                (c"units", Entry::List(Shelf::Units, &units)),
                (c"hexes", Entry::List(Shelf::Hexes, &hexes)),
                (c"type", Entry::Text(kind.as_deref())),
            ];
            self.world.kept.desk.table(self.lua, &entries).map(Ok)
        };
        self.checked(build())
    }

    /// The attack as a script gets it, if the rules allow it.
    pub fn check_attack(self, attack: &Attack) -> Fallible<Ruling<Table>> {
        Ok(match self.attack_value(attack)? {
            Ok(table) => self
                .ask_rule(Mode::Read, "check_attack", (&self.world.g, &table), consent)?
                .map(|()| table),
            refused => refused,
        })
    }

    pub fn proposals(self, side: usize) -> Fallible<Vec<Proposal>> {
        if !self.world.named.contains_key("propose_attacks") {
            return Ok(Vec::new());
        }
        let proposal = |row: Table| {
            let hexes = list_at(&row, "hexes")?.into_iter().map(|hex| self.board().hex(hex));
            let attack = Attack::new(list_at(&row, "units")?, hexes.collect(), row.get("type")?);
            Ok(Proposal { attack, optional: list_at(&row, "optional")? })
        };
        let args = (&self.world.g, self.side_name(Some(side)));
        self.ask_rule(Mode::Read, "propose_attacks", args, |rows| {
            match self.quick_proposals(&rows) {
                Some(proposals) => Ok(proposals),
                None => List::from_lua(rows, self.lua)?.0.into_iter().map(proposal).collect(),
            }
        })
    }
}

impl Runtime {
    pub fn check_attack(&self, attack: &Attack) -> Fallible<Ruling<()>> {
        Ok(self.context().check_attack(attack)?.map(drop))
    }

    pub fn proposals(&self, side: usize) -> Fallible<Vec<Proposal>> {
        self.context().proposals(side)
    }

    /// What an attack would come to, whether or not it is legal.
    pub fn assess(&self, attack: &Attack) -> Fallible<Ruling<Assessed>> {
        Ok(self
            .assessed(attack, false, terms_of)?
            .map(|(terms, chances)| Assessed { terms, chances }))
    }

    /// The chance of each declared result of an attack.
    pub fn chances(&self, attack: &Attack) -> Fallible<Ruling<Rc<[f64]>>> {
        Ok(self.assessed(attack, true, |_| Ok(()))?.map(|((), chances)| chances))
    }

    /// The types that an attack may be given.
    pub fn attack_types(&self, attack: &Attack) -> Fallible<Vec<String>> {
        let types = |value: &LuaValue| match value.as_table() {
            Some(table) => Ok(list_at(table, "types").unwrap_or_default()),
            None => Ok(Vec::new()),
        };
        Ok(self.assessed(attack, false, types)?.map(|(types, _)| types).unwrap_or_default())
    }

    fn assessed<T>(
        &self,
        attack: &Attack,
        is_brief: bool,
        read: impl FnOnce(&LuaValue) -> Result<T>,
    ) -> Fallible<Ruling<(T, Rc<[f64]>)>> {
        /// Keys that are for the player, and have no bearing on the odds.
        const WORDS: [&str; 5] = ["summary", "details", "types", "aid", "what_if"];
        let context = self.context();
        let attack = match context.attack_value(attack)? {
            Ok(attack) => attack,
            Err(objection) => return Ok(Err(objection)),
        };
        let bearing = |value: &LuaValue| {
            let mut terms = terms_of(value)?;
            terms.retain(|key, _| !WORDS.contains(&key.as_str()));
            Ok(serde_json::to_vec(&terms).unwrap_or_default())
        };
        self.world.budget.run(|| {
            let args = (&self.world.g, attack, is_brief);
            let (read, key, table) =
                context.ask_rule(Mode::Read, "assess_attack", args, |value| {
                    let key: Result<_> =
                        context.quick_key(&value, &WORDS).map_or_else(|| bearing(&value), Ok);
                    Ok((read(&value)?, key?, Table::from_lua(value, context.lua)?))
                })?;
            Ok(Ok((read, context.forecast(&table, key)?)))
        })
    }
}
