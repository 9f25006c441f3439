//! What the core asks the rules outside a step. None of it changes the game.

use std::ops::ControlFlow;
use std::rc::Rc;

use mlua::{BorrowedStr, FromLua, Result, Table, Value as LuaValue};

use super::Runtime;
use super::convert::{Finite, List, Side, fields, needed};
use super::movement::{ReachObject, RefusalObject, ruling};
use super::world::{Context, Mode};
use crate::board::{EdgeRule, EdgeTable, Fallible, Objection, Position, Ruling, Terms};
use crate::hex::Hex;
use crate::state::{Answer, HexId, Mark, Move, UnitId, UnitStatus, Verdict};

/// One warning from `rules.check_setup`, with the unit or the param that it is about.
pub(crate) struct SetUpFault {
    pub objection: Rc<Objection>,
    pub unit: Option<UnitId>,
    pub param: Option<String>,
    pub help: Option<String>,
}

/// How a unit fights. `Outlook` in the Lua API describes each field.
#[derive(Clone, Debug, PartialEq)]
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

impl Context<'_> {
    pub fn reach(self, unit: UnitId) -> Fallible<Ruling<Rc<Terms>>> {
        self.checked(self.world.refresh())?;
        let last = &self.world.memory.last_reach;
        if let Some((_, reach)) = last.borrow().as_ref().filter(|(known, _)| *known == unit) {
            return Ok(reach.clone());
        }
        let terms = |value| Ok(ReachObject::from_lua(value, self.lua)?.0);
        let args = (&self.world.g, self.checked(self.unit_object(unit))?);
        let reach = self.ask_rule(Mode::Read, "reach", args, |value| ruling(value, terms))?;
        last.replace(Some((unit, reach.clone())));
        Ok(reach)
    }

    /// Calls a rule that returns a list, and reads each item. A rule that isn't defined gives none.
    pub fn ask_rows<R: FromLua, T>(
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

    /// Has the next look for a unit that can move start with this one, whose terms will be wanted.
    pub fn expect_mover(&self, unit: UnitId) {
        self.world.last_mover.set(Some(unit));
    }

    /// Whether the pending decision would take this answer.
    pub fn check(&self, answer: &Answer) -> Fallible<Ruling<()>> {
        let context = self.context();
        match context.question().is_some_and(|question| question.takes_as_it_is(answer)) {
            true => Ok(Ok(())),
            false => Ok(context.admit(answer)?.map(drop)),
        }
    }

    pub fn has_hint(&self) -> bool {
        self.context().has_hint()
    }

    /// How many more moves in a row the pending decision says that its side may make.
    pub fn moves_left(&self) -> Option<usize> {
        self.context().question()?.moves_left
    }

    pub fn has_advice(&self) -> bool {
        self.context().question().is_some_and(|question| question.advice.is_some())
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
        self.legal_moves_after(unit, &[], most)
    }

    /// The same, of those that begin with a path.
    pub fn legal_moves_after(
        &self,
        unit: UnitId,
        begun: &[Hex],
        most: usize,
    ) -> Fallible<Vec<Move>> {
        let context = self.context();
        match context.question().zip(context.on_map(begun)) {
            Some((question, begun)) => context.legal_moves(&question, (unit, &begun), most),
            None => Ok(Vec::new()),
        }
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
        let read = |worth| Ok(Finite::from_lua(worth, context.lua)?.0);
        let ask = || context.ask_rule(Mode::Read, "worth", (&self.world.g, unit), read);
        context.by_habit(&self.world.habits.worth, unit, ask)
    }

    pub fn outlook(&self, unit: UnitId) -> Fallible<Outlook> {
        let context = self.context();
        let edges = |rule, class: BorrowedStr| {
            self.board().edge_table(rule, &class).map_err(mlua::Error::runtime)
        };
        let read = |value| {
            const KEYS: [&str; 7] =
                ["class", "points", "zone", "attacks", "range", "must_attack", "steady"];
            let (lua, table) = (context.lua, Table::from_lua(value, context.lua)?);
            let [class, points, zone, attacks, range, must_attack, steady] =
                fields(lua, &table, "an outlook", &KEYS)?;
            let class = FromLua::from_lua(class, lua).or_else(|_| needed(&table, "class"))?;
            let zone =
                Option::from_lua(zone, lua)?.map(|class| edges(EdgeRule::ZoneReaches, class));
            Ok(Outlook {
                costs: edges(EdgeRule::StepCost, class)?,
                points: Finite::from_lua(points, lua).or_else(|_| needed(&table, "points"))?.0,
                zone: zone.transpose()?,
                attacks: bool::from_lua(attacks, lua)?,
                range: Option::<u32>::from_lua(range, lua)?.unwrap_or(0),
                must_attack: bool::from_lua(must_attack, lua)?,
                steady: bool::from_lua(steady, lua)?,
            })
        };
        let ask = || context.ask_rule(Mode::Read, "outlook", (&self.world.g, unit), read);
        context.by_habit(&self.world.habits.outlook, unit, ask)
    }

    pub fn stakes(&self) -> Fallible<Vec<Stake>> {
        let context = self.context();
        let stake = |row: Table| {
            let held_by = row.get::<Option<Side>>("held_by")?.map(|side| side.0);
            Ok(Stake { hex: row.get("hex")?, points: row.get::<Finite>("points")?.0, held_by })
        };
        context.ask_rule(Mode::Read, "objectives", &self.world.g, |rows| {
            let ordinary =
                || List::from_lua(rows.clone(), context.lua)?.0.into_iter().map(stake).collect();
            context.quick_stakes(&rows).map_or_else(ordinary, Ok)
        })
    }

    pub fn verdict(&self) -> Fallible<Verdict> {
        let context = self.context();
        context.ask_rule(Mode::Read, "verdict", &self.world.g, |verdict| {
            Verdict::from_lua(verdict, context.lua)
        })
    }

    pub fn turn_title(&self, turn: u32) -> Fallible<Option<String>> {
        const LONGEST: usize = 200;
        let context = self.context();
        context.ask_rule(Mode::Read, "turn_title", (&self.world.g, turn), |title| {
            match Option::<String>::from_lua(title, context.lua)? {
                Some(title) if title.chars().nth(LONGEST).is_some() => Err(mlua::Error::runtime(
                    format!("a turn's title is over the limit of {LONGEST} letters. Shorten it."),
                )),
                title => Ok(title),
            }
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
