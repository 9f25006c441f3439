//! Plays a game again under a changed scenario.
//!
//! Invariant: the old game is not touched, and the new one is an ordinary game, which can be saved,
//! loaded and undone. No order is given to another decision than its own, and none is added or
//! left out but one that ends a side's moves.

use std::ops::RangeInclusive;

use super::history::{Asked, Given, Order};
use super::shift::Shift;
use super::{Action, Answer, Attack, Game, Moment, Move, Refusal, Rejection, Setup, UnitId};
use crate::hex::{Hex, Hexside};
use crate::problem::Problem;
use crate::scenario::Document;
use crate::state::{Happening, Loan, OldRoll};

/// A game that has been played again.
pub struct Replayed {
    pub game: Game,
    /// The first order that is no longer legal. The game stands just before it.
    pub stop: Option<Stop>,
    /// How many moves had to take another path to the same hex.
    pub rerouted: usize,
}

/// An order at which a replay stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// When the order was given in the old game.
    pub moment: Moment,
    /// Who gave it, unless that was before the snapshot from which a save was opened.
    pub side: Option<String>,
    /// The order, in words.
    pub order: String,
    pub refusal: Refusal,
}

/// A refusal that comes from no rule.
fn misfit(reason: String) -> Rejection {
    Rejection::Refused(Refusal { rule: "order".into(), reason, source: None, changes: Vec::new() })
}

impl Game {
    /// A game of `document` that has been given this game's orders, as far as they are legal.
    ///
    /// Units are known by their ids, and hexes are followed through a resize or a renumbering. A
    /// move whose path is no longer legal takes the cheapest one to the same hex. Each order keeps
    /// the dice that it set off, even if the rules now roll more, fewer or other ones, and the
    /// dice to come stay the same. It fails if a script does, whether on loading or in play.
    pub fn replay_under(&self, document: &Document) -> Result<Replayed, Vec<Problem>> {
        self.check_casual("changing the rules").map_err(|problem| vec![problem])?;
        let setup = Setup { dice_jumps: Vec::new(), ..self.setup.clone() };
        let mut game = Game::compile(document, &setup)?;
        game.copy_notes(self);
        let shift = Shift::between(self.scenario(), game.scenario());
        let mut replay = Replay { old: self, new: game, shift, rerouted: 0 };
        let stop = replay.run().map_err(|problem| vec![problem])?;
        Ok(Replayed { game: replay.new, stop, rerouted: replay.rerouted })
    }
}

struct Replay<'a> {
    old: &'a Game,
    new: Game,
    shift: Shift,
    rerouted: usize,
}

impl Replay<'_> {
    fn run(&mut self) -> Result<Option<Stop>, Problem> {
        let (old, mut stop) = (self.old, None);
        self.new.watchful = false;
        let start = |game: &mut Game| Ok(game.play_from_origin()?);
        let mut outcome = self.with_old_dice(0..=0, start, |_| Ok(()));
        // How many orders the new game had before each old one, and after the last.
        let mut counts = vec![0];
        for (index, given) in old.history.orders.iter().enumerate() {
            if outcome.is_err() {
                break;
            }
            outcome = self.give_again(index);
            counts.extend(outcome.is_ok().then(|| self.new.orders_given()));
            if let Err(Rejection::Refused(refusal)) = &outcome {
                let side = given.asked.as_ref().map(|asked| asked.side.clone());
                let (moment, order) = (old.moment(given), old.in_words(given));
                stop = Some(Stop { moment, side, order, refusal: refusal.clone() });
            }
        }
        if let Err(Rejection::Failed(problem)) = outcome {
            return Err(problem);
        }
        let new = &mut self.new;
        new.setup.dice_jumps = new.runtime.dice().jumps().to_vec();
        new.watchful = true;
        new.runtime.check_hidden_state().map_err(|problem| *problem)?;
        new.runtime.check_answerable().map_err(|problem| *problem)?;
        let order_at = |line| old.history.orders.partition_point(|given| given.log < line);
        let marks = old.history.undone_rolls.iter().map(|line| order_at(*line));
        let marks = marks.filter_map(|order| counts.get(order));
        new.history.undone_rolls = marks.map(|count| new.marks_before(*count).0).collect();
        Ok(stop)
    }

    fn give_again(&mut self, index: usize) -> Result<(), Rejection> {
        let given = &self.old.history.orders[index];
        if !self.new.asks_as_for(given) {
            if self.is_needless(index) {
                return self.pass_over(index);
            }
            self.end_new_moves(index)?;
        }
        let (order, before) = (self.carry_over(given)?, self.new.orders_given());
        let give = |game: &mut Game| game.give(order.clone());
        let outcome = self.with_old_dice(index + 1..=index + 1, give, |game| game.rewind(before));
        if let (Err(Rejection::Refused(_)), Order::Answer(answer)) = (&outcome, &order) {
            // This also finds the wraps and patches that had a say.
            self.new.watchful = true;
            self.new.check(answer)?;
        }
        outcome
    }

    /// Whether an old order only ended moves that have now ended by themselves.
    fn is_needless(&self, index: usize) -> bool {
        let (old, new, orders) = (self.old, &self.new, &self.old.history.orders);
        let is_next = || match orders.get(index + 1) {
            Some(next) => new.asks_as_for(next),
            None => new.question() == old.question(),
        };
        let given = &orders[index];
        given.among_moves && matches!(given.order, Order::Answer(Answer::Label(_))) && is_next()
    }

    /// Leaves out a needless order. The one before it now sets off its dice too.
    fn pass_over(&mut self, index: usize) -> Result<(), Rejection> {
        let Some(last) = self.new.history.orders.last().map(|given| given.order.clone()) else {
            self.go_on_with_old_dice(index + 1);
            return Ok(());
        };
        let before = self.new.orders_given() - 1;
        self.new.rewind(before)?;
        let give = |game: &mut Game| game.give(last.clone());
        self.with_old_dice(index..=index + 1, give, |game| game.rewind(before))
    }

    /// Ends moves that the old game had no need to end, if that leads to an old order's decision.
    fn end_new_moves(&mut self, index: usize) -> Result<(), Rejection> {
        let (given, before) = (&self.old.history.orders[index], self.new.orders_given());
        if !matches!(given.order, Order::Answer(_)) || self.new.end_of_moves().is_none() {
            return Ok(());
        }
        let end = |game: &mut Game| {
            for _ in 0..game.scenario().sides.len() {
                let Some(end) = game.end_of_moves().filter(|_| !game.asks_as_for(given)) else {
                    break;
                };
                game.give(end)?;
            }
            Ok(())
        };
        let outcome = self.with_old_dice(index..=index, end, |game| game.rewind(before));
        if matches!(outcome, Err(Rejection::Failed(_))) || self.new.asks_as_for(given) {
            return outcome;
        }
        self.new.rewind(before)?;
        self.go_on_with_old_dice(index);
        Ok(())
    }

    /// Does what led to the old positions after these counts of orders, on the dice that led there.
    fn with_old_dice(
        &mut self,
        counts: RangeInclusive<usize>,
        act: impl Fn(&mut Game) -> Result<(), Rejection>,
        take_back: impl Fn(&mut Game) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let (old, new) = (self.old, &mut self.new);
        // A save that was opened from its snapshot doesn't say which order rolled what.
        if old.history.orders.first().is_some_and(|given| given.asked.is_none()) {
            return act(new);
        }
        let first = new.runtime.state().clock.dice_used;
        let lend = |game: &mut Game, rolls| {
            let fresh = old.runtime.dice().unused_draw() + first;
            game.runtime.dice().take_loan(Loan::new(rolls, first, fresh));
            let outcome = act(game);
            (outcome, game.runtime.dice().pay_back())
        };
        let count = *counts.end();
        let rolls: Vec<_> = counts.flat_map(|count| old.rolls_leading_to(count)).collect();
        let (mut outcome, loan) = lend(new, rolls.clone());
        if outcome.is_ok()
            && let Some(renamed) = loan.and_then(|loan| loan.relabel(rolls))
        {
            take_back(new)?;
            outcome = lend(new, renamed).0;
        }
        self.go_on_with_old_dice(count - usize::from(outcome.is_err() && count > 0));
        outcome
    }

    /// Makes the dice to come those that the old game had to come after `count` orders.
    fn go_on_with_old_dice(&mut self, count: usize) {
        let (next, used) =
            (self.old.marks_before(count).1, self.new.runtime.state().clock.dice_used);
        self.new.runtime.dice().jump(used, self.old.runtime.dice().draw(next));
    }

    /// An old order as the new game would be given it.
    fn carry_over(&mut self, given: &Given) -> Result<Order, Rejection> {
        let new = &self.new;
        let Some(decision) = new.decision() else {
            return Err(misfit("The game is now over before this order.".into()));
        };
        let Order::Answer(answer) = &given.order else { return Ok(given.order.clone()) };
        if !new.asks_as_for(given) {
            let (side, turn) = (new.side_title(&decision.side), new.turn());
            let question = decision.prompt.as_ref().unwrap_or(&decision.kind);
            return Err(misfit(format!(
                "The game now comes to another decision first, for {side} in turn {turn}: {question}"
            )));
        }
        let answer = self.answer(answer)?;
        let detour = match &answer {
            Answer::Move(order) if !new.allows(&answer).map_err(Rejection::Failed)? => {
                self.detour(order)?
            }
            _ => None,
        };
        self.rerouted += usize::from(detour.is_some());
        Ok(Order::Answer(detour.unwrap_or(answer)))
    }

    /// Another way to where a move ended.
    fn detour(&self, order: &Move) -> Result<Option<Answer>, Rejection> {
        if !self.new.decision().is_some_and(|decision| decision.movers.contains(&order.unit)) {
            return Ok(None);
        }
        let moves = self.new.runtime.legal_moves(order.unit, usize::MAX)?;
        let ends_alike = |way: &Move| {
            (way.path.last(), way.exit) == (order.path.last(), order.exit)
                && order.facing.is_none_or(|facing| way.facing == Some(facing))
        };
        Ok(moves.into_iter().find(ends_alike).map(Answer::Move))
    }

    fn unit(&self, unit: &UnitId) -> Result<UnitId, Rejection> {
        let unit = self.old.identity(*unit);
        let gone = |_| misfit(format!("{} is no longer in the scenario.", unit.title()));
        self.new.find_unit(&unit.id).map_err(gone)
    }

    fn hex(&self, hex: &Hex) -> Result<Hex, Rejection> {
        let (old, new) = (self.old.scenario(), self.new.scenario());
        let moved = self.shift.apply(*hex, old, new);
        moved.filter(|hex| self.new.board().id(*hex).is_some()).ok_or_else(|| {
            misfit(format!(
                "The hex that was {} is no longer on the map.",
                old.map.grid.label(*hex)
            ))
        })
    }

    fn answer(&self, answer: &Answer) -> Result<Answer, Rejection> {
        let hexes = |hexes: &[Hex]| hexes.iter().map(|hex| self.hex(hex)).collect::<Result<_, _>>();
        Ok(match answer {
            Answer::Label(_) | Answer::Number(_) => answer.clone(),
            Answer::Unit(unit) => Answer::Unit(self.unit(unit)?),
            Answer::Action(Action { unit, name }) => {
                Answer::Action(Action::new(self.unit(unit)?, name))
            }
            Answer::Hex(hex) => Answer::Hex(self.hex(hex)?),
            Answer::Hexside(side) => {
                let [a, b] = side.hexes();
                let side = Hexside::new(self.hex(&a)?, self.hex(&b)?);
                Answer::Hexside(side.ok_or_else(|| misfit("Its hexes no longer touch.".into()))?)
            }
            Answer::Move(order @ Move { unit, path, .. }) => {
                Answer::Move(Move { unit: self.unit(unit)?, path: hexes(path)?, ..*order })
            }
            Answer::Attack(attack) => {
                let units = attack.units.iter().map(|unit| self.unit(unit));
                let units = units.collect::<Result<_, _>>()?;
                Answer::Attack(Attack::new(units, hexes(&attack.hexes)?, attack.kind.clone()))
            }
            Answer::Set(items) => {
                Answer::Set(items.iter().map(|item| self.answer(item)).collect::<Result<_, _>>()?)
            }
        })
    }
}

impl Game {
    /// The turn, side and kind of the pending decision.
    fn question(&self) -> Option<(u32, &str, &str)> {
        self.decision().map(|decision| (self.turn_of_record(), &*decision.side, &*decision.kind))
    }

    /// Whether the pending decision is the one that an old order answered, as far as that is known.
    fn asks_as_for(&self, given: &Given) -> bool {
        let is_it = |asked: &Asked| self.question() == Some((given.turn, &asked.side, &asked.kind));
        given.asked.as_ref().is_none_or(is_it)
    }

    /// In a decision of moving units, its one other answer.
    fn end_of_moves(&self) -> Option<Order> {
        let decision = self.decision().filter(|decision| !decision.movers.is_empty())?;
        let [end @ Answer::Label(_)] = &decision.options[..] else { return None };
        Some(Order::Answer(end.clone()))
    }

    /// The length of the log and the number of dice rolled, after `count` orders.
    fn marks_before(&self, count: usize) -> (usize, u64) {
        let state = self.runtime.state();
        let next = self.history.orders.get(count);
        next.map_or((state.log().len(), state.clock.dice_used), |given| (given.log, given.dice))
    }

    /// The rolls that the last of `count` orders set off or, for none, the start of the game.
    fn rolls_leading_to(&self, count: usize) -> Vec<OldRoll> {
        let (from, mut nth) = count.checked_sub(1).map_or((0, 0), |last| self.marks_before(last));
        let (state, bag) = (self.runtime.state(), self.runtime.dice());
        let mut rolls = Vec::new();
        for entry in &state.log()[from..self.marks_before(count).0] {
            if let Happening::Roll { label, faces, .. } = &entry.what {
                let dice = nth..nth + faces.len() as u64;
                nth = dice.end;
                let draws = dice.map(|nth| bag.draw(nth)).collect();
                rolls.push(OldRoll { label: label.to_string(), draws });
            }
        }
        rolls
    }
}
