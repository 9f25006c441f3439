//! Judges answers to a question, and gives them to the script that asked.

use std::rc::Rc;

use mlua::{IntoLua, Result, Value as LuaValue};

use super::Question;
use crate::board::{Ending, Fallible, Objection, Ruling};
use crate::hex::Hex;
use crate::script::convert::contents;
use crate::script::movement::consent;
use crate::script::shortcut::{Entry, Shelf};
use crate::script::world::{Context, Mode};
use crate::state::{Answer, Decision, Happening, HexId, Move, Phrase, SetOffer, UnitId, Value};

fn object<T>(text: &str, args: impl Into<Vec<Value>>) -> Fallible<Ruling<T>> {
    Ok(Err(Objection::of_core(Phrase::new(text, args))))
}

impl Context<'_> {
    /// Whether any of some units has a move. The look starts where the last one succeeded.
    pub(super) fn any_can_move(self, units: &[UnitId]) -> Fallible<bool> {
        let last = self.world.last_mover.get();
        let (before, after) = units.split_at(units.partition_point(|unit| Some(*unit) < last));
        for unit in after.iter().chain(before) {
            if let Ok(terms) = self.reach(*unit)?
                && self.survey(|position| position.can_move(&terms))?
            {
                self.world.last_mover.set(Some(*unit));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether any answer is legal.
    pub fn has_answer(self, question: &Question) -> Fallible<bool> {
        let decision = &question.decision;
        for option in &decision.options {
            if self.judge(question, option)?.is_ok() {
                return Ok(true);
            }
        }
        for unit in &decision.movers {
            if !self.legal_moves(question, (*unit, &[]), 1)?.is_empty() {
                return Ok(true);
            }
        }
        if decision.attacks {
            for proposal in self.proposals(question.side)? {
                if self.judge(question, &Answer::Attack(proposal.attack))?.is_ok() {
                    return Ok(true);
                }
            }
        }
        Ok(self.complete_set(question, &[])?.is_some())
    }

    pub fn question(self) -> Option<Rc<Question>> {
        self.world.question.borrow().clone()
    }

    /// Up to `most` moves of a unit that the question allows: the cheapest to each end, facing
    /// and exit, of those that begin with a path.
    pub fn legal_moves(
        self,
        question: &Question,
        (unit, begun): (UnitId, &[HexId]),
        most: usize,
    ) -> Fallible<Vec<Move>> {
        let Ok(terms) = self.reach(unit)? else { return Ok(Vec::new()) };
        let search = self.survey(|position| position.search_after(&terms, begun))?;
        let Ok(search) = search else { return Ok(Vec::new()) };
        let mut moves = Vec::new();
        for (stop, ending, _) in search.ends(&terms) {
            let order = ending.order(self.board(), unit, &search.path(stop));
            if question.check.is_none()
                || self.judge(question, &Answer::Move(order.clone()))?.is_ok()
            {
                moves.push(order);
            }
            if moves.len() == most {
                break;
            }
        }
        Ok(moves)
    }

    fn simple_value(self, answer: &Answer) -> Result<LuaValue> {
        match answer {
            Answer::Label(label) => label.as_str().into_lua(self.lua),
            Answer::Number(n) => Ok(LuaValue::Integer(*n)),
            Answer::Unit(unit) => self.unit_object(*unit),
            Answer::Hex(hex) => self.board().id(*hex).into_lua(self.lua),
            _ => Ok(LuaValue::Nil),
        }
    }

    /// A set as the script gets it: in the order offered, however it was picked.
    pub fn set_value(self, offer: &SetOffer, set: &[Answer]) -> Result<LuaValue> {
        let items = offer.items.iter().filter(|item| set.contains(item));
        items.map(|item| self.simple_value(item)).collect::<Result<Vec<_>>>()?.into_lua(self.lua)
    }

    fn move_value(
        self,
        unit: UnitId,
        path: &[HexId],
        ending: Ending,
        cost: f64,
    ) -> Result<LuaValue> {
        self.mirror_units(unit).and_then(|()| self.make_hex_objects(path))?;
        let path: Vec<usize> = path.iter().map(|hex| hex.index()).collect();
        let entries = [
            (c"unit", Entry::One(Shelf::Units, Some(unit.index()))),
            (c"path", Entry::List(Shelf::Hexes, &path)),
            (c"to", Entry::One(Shelf::Hexes, path.last().copied())),
            (c"cost", Entry::Number(cost)),
            (c"exit", Entry::Bool(ending.exit)),
            (
                c"facing",
                ending.facing.map_or(Entry::Text(None), |way| Entry::Number((way + 1).into())),
            ),
        ];
        self.world.kept.desk.table(self.lua, &entries).map(LuaValue::Table)
    }

    /// A listed option as the script gets it back: a copy, since the script may keep it.
    fn listed_value(self, original: &LuaValue, answer: &Answer) -> Result<LuaValue> {
        let LuaValue::Table(table) = original else { return Ok(original.clone()) };
        let (is_move, last) = match answer {
            Answer::Move(order) => (true, order.path.last()),
            _ => (false, None),
        };
        let to = last.and_then(|hex| self.board().id(*hex));
        self.world.copy_option.call((contents(self.lua, table.clone())?, is_move, to))
    }

    /// An answer as the script would get it, if it is among those offered.
    pub fn offered(self, question: &Question, answer: &Answer) -> Fallible<Ruling<LuaValue>> {
        let decision = &question.decision;
        if let Some(original) = question.original(answer) {
            return self.checked(self.listed_value(original, answer)).map(Ok);
        }
        let is_ours = |unit: &UnitId| {
            self.world
                .state
                .borrow()
                .units()
                .nth(unit.index())
                .is_some_and(|(_, unit)| unit.side == question.side)
        };
        let value = match (answer, &decision.set) {
            // The rules are asked first, as they can say better why a unit may not move.
            (Answer::Move(order), _)
                if decision.movers.contains(&order.unit)
                    || !decision.movers.is_empty() && is_ours(&order.unit) =>
            {
                let Some(path) = self.on_map(&order.path) else {
                    return object("That path leaves the map.", []);
                };
                let Some(mut ending) = Ending::of(order) else {
                    return object("A facing is a direction from 1 to 6.", []);
                };
                let cost = match self.reach(order.unit)? {
                    Ok(terms) => self.survey(|position| {
                        let cost = position.walk(&terms, &path, ending, self.world.is_seen.get());
                        ending.facing = position.last_facing(&terms, &path, ending);
                        cost
                    })?,
                    Err(objection) => Err(objection),
                };
                match cost {
                    Ok(_) if !decision.movers.contains(&order.unit) => {
                        return object("{} may not move now.", [Value::Unit(order.unit)]);
                    }
                    Ok(cost) => self.move_value(order.unit, &path, ending, cost),
                    Err(objection) => return Ok(Err(objection)),
                }
            }
            (Answer::Attack(attack), _) if decision.attacks => {
                if !attack.units.iter().all(is_ours) {
                    return object("Only your own units can attack.", []);
                }
                return Ok(self.check_attack(attack)?.map(LuaValue::Table));
            }
            (Answer::Set(set), Some(offer)) => {
                if offer.items.iter().filter(|item| set.contains(item)).count() != set.len() {
                    return object("Pick only from those offered, and each only once.", []);
                } else if !(offer.min..=offer.max).contains(&set.len()) {
                    return object(
                        "Pick from {} to {} of them.",
                        [offer.min, offer.max].map(|n| Value::Int(n as i64)),
                    );
                }
                self.set_value(offer, set)
            }
            _ => return self.not_offered(question, answer),
        };
        self.checked(value).map(Ok)
    }

    /// Refuses an answer that is not on offer. For a move, the question may say why.
    fn not_offered(self, question: &Question, answer: &Answer) -> Fallible<Ruling<LuaValue>> {
        if let (Some(why_not), Answer::Move(order)) = (&question.why_not, answer)
            && order.unit.index() < self.unit_count()
            && let Some(path) = self.on_map(&order.path).filter(|path| !path.is_empty())
        {
            let ending = Ending::of(order).unwrap_or_default();
            let order = self.checked(self.move_value(order.unit, &path, ending, 0.0))?;
            let said = self.checked(consent(self.call(Mode::Read, why_not, order)?));
            if let Err(objection) = said.map_err(|bad| self.world.scripts.placed(bad, why_not))? {
                return Ok(Err(objection));
            }
        }
        let unit = |unit: UnitId| (unit.index() < self.unit_count()).then_some(Value::Unit(unit));
        let hex = |hex: &Hex| self.board().id(*hex).map(Value::Hex);
        let named = match answer {
            Answer::Unit(id) => unit(*id),
            Answer::Action(action) => {
                if let Some(unit) = unit(action.unit) {
                    let name = Value::Text(action.name.as_str().into());
                    return object("\"{}\" is not one of the options for {}.", [name, unit]);
                }
                None
            }
            Answer::Hex(at) => hex(at),
            Answer::Move(order) if !order.exit => {
                if let (Some(unit), Some(to)) = (unit(order.unit), order.path.last().and_then(hex))
                {
                    return object("Moving {} to {} is not one of the options.", [unit, to]);
                }
                None
            }
            _ => None,
        };
        match named {
            Some(named) => object("{} is not one of the options.", [named]),
            None => object("That is not one of the options.", []),
        }
    }

    pub fn on_map(self, hexes: &[Hex]) -> Option<Vec<HexId>> {
        hexes.iter().map(|hex| self.board().id(*hex)).collect()
    }

    /// What the question's `check` says, and whether it adds that no larger set will do.
    pub fn run_check(self, question: &Question, value: &LuaValue) -> Fallible<(Ruling<()>, bool)> {
        let Some(check) = &question.check else { return Ok((Ok(()), false)) };
        let (said, no_larger): (LuaValue, bool) = self.call(Mode::Read, check, value)?;
        let ruling = self
            .checked(consent(said))
            .map_err(|problem| self.world.scripts.placed(problem, check))?;
        Ok((ruling, no_larger))
    }

    /// An answer as the script would get it, if it is legal.
    pub fn judge(self, question: &Question, answer: &Answer) -> Fallible<Ruling<LuaValue>> {
        Ok(match self.offered(question, answer)? {
            Ok(value) => self.run_check(question, &value)?.0.map(|()| value),
            Err(objection) => Err(match &question.rule {
                Some(rule) if objection.is_of_core() => {
                    Rc::new(Objection { rule: rule.clone(), ..(*objection).clone() })
                }
                _ => objection,
            }),
        })
    }

    /// [`Context::judge`] for the pending question.
    pub fn admit(self, answer: &Answer) -> Fallible<Ruling<LuaValue>> {
        let Some(question) = self.question() else {
            return object("There is nothing to decide.", []);
        };
        self.checked(self.world.refresh())?;
        let admitted = &self.world.memory.admitted;
        if let Some((_, value)) = admitted.borrow().as_ref().filter(|(known, _)| known == answer) {
            return Ok(Ok(value.clone()));
        }
        let ruling = self.judge(&question, answer)?;
        admitted.replace(ruling.as_ref().ok().map(|value| (answer.clone(), value.clone())));
        Ok(ruling)
    }

    /// Logs a choice among words or numbers, which leaves no trace on the map.
    pub fn note_choice(self, answer: &Answer) {
        let Some(question) = self.question() else { return };
        let Decision { kind, options, labels, movers, attacks, set, .. } = &*question.decision;
        let is_word = |option: &Answer| matches!(option, Answer::Label(_) | Answer::Number(_));
        let said = match answer {
            _ if *attacks
                || !movers.is_empty()
                || set.is_some()
                || !options.iter().all(is_word) =>
            {
                return;
            }
            Answer::Label(label) => Value::Text(labels.get(label).unwrap_or(label).as_str().into()),
            Answer::Number(n) => Value::Int(*n),
            _ => return,
        };
        let args = [
            Value::Text(self.board().side_title(question.side).into()),
            Value::Text(kind.replace('_', " ").into()),
            said,
        ];
        self.world.state.borrow_mut().record_for(
            question.is_secret.then(|| crate::state::Audience::of([question.side])),
            Happening::Note(Phrase::new("{} decides on {}: {}.", args)),
        );
    }
}
