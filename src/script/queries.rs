//! What the core asks the rules outside a step. None of it changes the game.

use std::ops::ControlFlow;
use std::rc::Rc;

use mlua::{BorrowedStr, FromLua, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{Finite, List, Side, expected, list_at, needed, to_json};
use super::movement::{ReachObject, RefusalObject, consent, ruling};
use super::world::{Context, Mode};
use crate::board::{EdgeRule, EdgeTable, Fallible, Objection, Position, Ruling, Terms};
use crate::state::{Answer, Attack, HexId, Mark, Move, Phrase, UnitId, UnitStatus, Verdict};

/// One warning from `rules.check_setup`, with the unit or the param that it is about.
pub(crate) struct SetUpFault {
    pub objection: Rc<Objection>,
    pub unit: Option<UnitId>,
    pub param: Option<String>,
    pub help: Option<String>,
}

/// A legal attack that any of the `optional` units may join.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proposal {
    pub attack: Attack,
    pub optional: Vec<UnitId>,
}

/// How a unit fights. `Outlook` in the Lua API describes each field.
#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    pub costs: Rc<EdgeTable>,
    pub points: f64,
    pub zone: Option<Rc<EdgeTable>>,
    pub attacks: bool,
    pub range: u32,
    pub must_attack: bool,
    pub steady: bool,
}

/// A hex that scores for whoever holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stake {
    pub hex: HexId,
    pub points: f64,
    pub held_by: Option<usize>,
}

/// An attack before the roll.
pub(crate) struct Assessed {
    /// What `rules.assess_attack` gave.
    pub terms: serde_json::Map<String, serde_json::Value>,
    /// The chance of each declared result.
    pub chances: Rc<[f64]>,
}

impl Context<'_> {
    pub fn reach(self, unit: UnitId) -> Fallible<Ruling<Rc<Terms>>> {
        let terms = |value| Ok(ReachObject::from_lua(value, self.lua)?.0);
        self.ask_rule(Mode::Read, "reach", (&self.world.g, unit), |value| ruling(value, terms))
    }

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
            let table = self.lua.create_table_with_capacity(0, 3)?;
            table.raw_set("units", self.unit_list(units)?)?;
            table.raw_set("hexes", hexes)?;
            table.raw_set("type", kind)?;
            Ok(Ok(table))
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
        self.ask_rows("propose_attacks", self.side_name(Some(side)), |row| {
            let hexes = list_at(&row, "hexes")?.into_iter().map(|hex| self.board().hex(hex));
            let attack = Attack::new(list_at(&row, "units")?, hexes.collect(), row.get("type")?);
            Ok(Proposal { attack, optional: list_at(&row, "optional")? })
        })
    }

    /// Calls a rule that returns a list, and reads each item. A rule that isn't defined gives none.
    fn ask_rows<R: FromLua, T>(
        self,
        name: &str,
        arg: impl mlua::IntoLua,
        read: impl Fn(R) -> Result<T>,
    ) -> Fallible<Vec<T>> {
        if !self.world.named.contains_key(name) {
            return Ok(Vec::new());
        }
        self.ask_rule(Mode::Read, name, (&self.world.g, arg), |rows| {
            List::from_lua(rows, self.lua)?.0.into_iter().map(read).collect()
        })
    }
}

/// Changes to the position that last only as long as this does.
pub(crate) struct Supposition<'a> {
    runtime: &'a Runtime,
    before: Mark,
}

impl Supposition<'_> {
    /// Puts a unit in a hex, or off the map, with no event.
    pub fn place(&self, unit: UnitId, hex: Option<HexId>) {
        let status = if hex.is_some() { UnitStatus::OnMap } else { UnitStatus::Waiting };
        self.runtime.state_mut().place(unit, hex, status);
    }
}

impl Drop for Supposition<'_> {
    fn drop(&mut self) {
        self.runtime.state_mut().rewind(&self.before);
    }
}

impl Runtime {
    /// Lets a player ask the rules about a position that is not yet so.
    pub fn suppose(&self) -> Supposition<'_> {
        Supposition { runtime: self, before: self.state().mark() }
    }

    /// Supposes that no attack has been made yet in this phase, where the rules can say how.
    pub fn suppose_no_attacks(&self) -> Fallible<Supposition<'_>> {
        let supposition = self.suppose();
        if let Some(forget) = self.world.named.get("forget_attacks") {
            self.context().call::<()>(Mode::Act, forget, &self.world.g)?;
        }
        Ok(supposition)
    }

    pub fn defines(&self, rule: &str) -> bool {
        self.world.named.contains_key(rule)
    }

    /// Asks the board something about the position.
    pub fn survey<T>(&self, ask: impl FnOnce(Position) -> T) -> T {
        self.context().survey(ask)
    }

    /// The terms on which a unit could move now.
    pub fn reach(&self, unit: UnitId) -> Fallible<Ruling<Rc<Terms>>> {
        self.context().reach(unit)
    }

    pub fn check_attack(&self, attack: &Attack) -> Fallible<Ruling<()>> {
        Ok(self.context().check_attack(attack)?.map(drop))
    }

    pub fn proposals(&self, side: usize) -> Fallible<Vec<Proposal>> {
        self.context().proposals(side)
    }

    /// What an attack would come to, whether or not it is legal.
    pub fn assess(&self, attack: &Attack) -> Fallible<Ruling<Assessed>> {
        /// Keys that are for the player, and have no bearing on the odds.
        const WORDS: [&str; 5] = ["summary", "details", "types", "aid", "what_if"];
        let context = self.context();
        let attack = match context.attack_value(attack)? {
            Ok(attack) => attack,
            Err(objection) => return Ok(Err(objection)),
        };
        self.world.budget.run(|| {
            let (table, terms) = context.ask_rule(
                Mode::Read,
                "assess_attack",
                (&self.world.g, attack),
                |value| match (to_json(&value)?, &value) {
                    (serde_json::Value::Object(terms), LuaValue::Table(table)) => {
                        Ok((table.clone(), terms))
                    }
                    _ => Err(expected("a table with named keys", &value)),
                },
            )?;
            let bearing: Vec<_> =
                terms.iter().filter(|(key, _)| !WORDS.contains(&key.as_str())).collect();
            let chances =
                context.forecast(&table, serde_json::to_string(&bearing).unwrap_or_default())?;
            Ok(Ok(Assessed { terms, chances }))
        })
    }

    /// Whether the pending decision would take this answer.
    pub fn check(&self, answer: &Answer) -> Fallible<Ruling<()>> {
        Ok(self.context().admit(answer)?.map(drop))
    }

    pub fn has_hint(&self) -> bool {
        self.context().has_hint()
    }

    pub fn hint(&self, answer: &Answer) -> Fallible<Option<f64>> {
        self.context().hint(answer)
    }

    /// The first legal answer of those that the script advises, if it advises any.
    pub fn advice(&self) -> Fallible<Option<Answer>> {
        self.context().advice()
    }

    /// Up to `most` of the moves that the pending decision allows a unit.
    pub fn legal_moves(&self, unit: UnitId, most: usize) -> Fallible<Vec<Move>> {
        let context = self.context();
        context
            .question()
            .map_or(Ok(Vec::new()), |question| context.legal_moves(&question, unit, most))
    }

    /// A set that the pending decision allows and that holds these items, if there is one.
    pub fn complete_set(&self, picked: &[Answer]) -> Fallible<Option<Vec<Answer>>> {
        let context = self.context();
        context.question().map_or(Ok(None), |question| context.complete_set(&question, picked))
    }

    /// Up to `most` of the sets that the pending decision allows.
    pub fn legal_sets(&self, most: usize) -> Fallible<Vec<Answer>> {
        let (context, mut sets) = (self.context(), Vec::new());
        if let Some(question) = context.question() {
            context.visit_sets(&question, &[], |set| {
                sets.push(Answer::Set(set.to_vec()));
                if sets.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok(sets)
    }

    pub fn worth(&self, unit: UnitId) -> Fallible<f64> {
        let context = self.context();
        context.ask_rule(Mode::Read, "worth", (&self.world.g, unit), |worth| {
            Ok(Finite::from_lua(worth, context.lua)?.0)
        })
    }

    pub fn outlook(&self, unit: UnitId) -> Fallible<Outlook> {
        let context = self.context();
        let edges = |rule, class: BorrowedStr| {
            self.board().edge_table(rule, &class).map_err(mlua::Error::runtime)
        };
        context.ask_rule(Mode::Read, "outlook", (&self.world.g, unit), |value| {
            let table = Table::from_lua(value, context.lua)?;
            Ok(Outlook {
                costs: edges(EdgeRule::StepCost, needed(&table, "class")?)?,
                points: needed::<Finite>(&table, "points")?.0,
                zone: table
                    .get::<Option<BorrowedStr>>("zone")?
                    .map(|class| edges(EdgeRule::ZoneReaches, class))
                    .transpose()?,
                attacks: table.get("attacks")?,
                range: table.get::<Option<u32>>("range")?.unwrap_or(0),
                must_attack: table.get("must_attack")?,
                steady: table.get("steady")?,
            })
        })
    }

    pub fn stakes(&self) -> Fallible<Vec<Stake>> {
        self.context().ask_rows("objectives", LuaValue::Nil, |row: Table| {
            let held_by = row.get::<Option<Side>>("held_by")?.map(|side| side.0);
            Ok(Stake { hex: row.get("hex")?, points: row.get::<Finite>("points")?.0, held_by })
        })
    }

    pub fn verdict(&self) -> Fallible<Verdict> {
        let context = self.context();
        context.ask_rule(Mode::Read, "verdict", &self.world.g, |verdict| {
            Verdict::from_lua(verdict, context.lua)
        })
    }

    pub fn turn_title(&self, turn: u32) -> Fallible<Option<String>> {
        let context = self.context();
        context.ask_rule(Mode::Read, "turn_title", (&self.world.g, turn), |title| {
            Option::from_lua(title, context.lua)
        })
    }

    /// The movement class that should be able to follow a kind of route.
    pub fn route_class(&self, route: &str) -> Fallible<Option<String>> {
        let context = self.context();
        context.ask_rule(Mode::Read, "route_class", (&self.world.g, route), |class| {
            Option::from_lua(class, context.lua)
        })
    }

    pub fn status_lines(&self) -> Fallible<Vec<String>> {
        self.context().ask_rows("status", LuaValue::Nil, Ok)
    }

    /// What the rules find odd about the set-up.
    pub fn set_up_warnings(&self) -> Fallible<Vec<SetUpFault>> {
        self.context().ask_rows("check_setup", LuaValue::Nil, |row: Table| {
            Ok(SetUpFault {
                objection: row.get::<RefusalObject>("refusal")?.0,
                unit: row.get("unit")?,
                param: row.get("param")?,
                help: row.get("help")?,
            })
        })
    }
}
