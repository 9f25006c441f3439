//! Steps back and forth through a game's orders.
//!
//! Invariant: looking loses nothing. The orders ahead are kept until a new one is given.

use super::history::{Given, Order};
use super::{Answer, Game, Rejection, UnitId};
use crate::hex::Hex;

/// When an order was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// 0 for the set-up, before the first turn.
    pub turn: u32,
    /// The phase as people say it, with its side.
    pub phase: Option<String>,
    /// How many lines of [`Game::log`] came before it.
    pub lines: usize,
}

impl Game {
    /// When each order was given: first those so far, and then those that were taken back.
    #[cfg(any(test, feature = "internals"))]
    pub fn moments(&self) -> Vec<Moment> {
        (0..).map_while(|index| self.moment_at(index)).collect()
    }

    /// How many [`Game::moments`] there are.
    pub(crate) fn moment_count(&self) -> usize {
        self.history.orders.len() + self.history.undone.len()
    }

    /// One of [`Game::moments`].
    pub(crate) fn moment_at(&self, index: usize) -> Option<Moment> {
        let mut all = self.history.orders.iter().chain(self.history.undone.iter().rev());
        all.nth(index).map(|given| self.moment(given))
    }

    pub(super) fn moment(&self, given: &Given) -> Moment {
        let Given { turn, phase, log, .. } = *given;
        Moment {
            turn,
            phase: phase.map(|run| self.phase_title(run)),
            lines: self.lines_before(log),
        }
    }

    /// The fewest orders that [`Game::go_to`] can go back to. It is 0, unless the game is a save
    /// that was opened from its snapshot.
    pub(crate) fn earliest(&self) -> usize {
        self.history.steps.first().map_or(self.orders_given(), |(_, before)| *before)
    }

    /// Goes back or on to the position after `count` of the orders in [`Game::moments`], or as
    /// near as there is. Unlike [`Game::undo`], it leaves no mark in the log.
    pub fn go_to(&mut self, count: usize) -> Result<(), Rejection> {
        let count = count.max(self.earliest());
        // These orders have all been given and checked before.
        let watchful = std::mem::replace(&mut self.watchful, false);
        let mut outcome = Ok(());
        if count < self.orders_given() {
            self.history.latest = self.history.latest.max(self.orders_given());
            let ahead = self.history.orders[count..].to_vec();
            outcome = self.rewind(count);
            self.history.undone.extend(ahead.into_iter().rev());
        }
        while outcome.is_ok() && self.orders_given() < count && self.can_redo() {
            outcome = self.redo().map(drop);
        }
        self.watchful = watchful;
        outcome
    }

    /// The first of the orders that others have given since the last of the side that must now
    /// decide. Once the game is over, that is any side but the last to give one.
    pub fn first_unseen_order(&self) -> Option<usize> {
        let sides = self.history.orders.iter().map(|given| given.asked.as_ref().map(|it| &it.side));
        let last = sides.clone().next_back()??;
        let is_other =
            |side: &String| self.decision().map_or(side == last, |now| now.side != *side);
        let unseen = sides.rev().take_while(|side| side.is_some_and(is_other)).count();
        (unseen > 0).then(|| self.orders_given() - unseen)
    }

    /// The lines of the log that came of those orders. A side that has given none has seen no line.
    pub(crate) fn unseen_lines(&self) -> Option<std::ops::Range<usize>> {
        let order = self.first_unseen_order()?;
        Some(if order == 0 { 0 } else { self.moment_at(order)?.lines }..self.log_len())
    }

    /// The last order, in words. Where the rules hide anything, another side's is not told.
    pub fn last_order(&self) -> Option<String> {
        let given = self.history.orders.last()?;
        let is_veiled =
            |side: &&str| self.has_secrets() && self.viewer().is_some_and(|it| it != *side);
        Some(match given.asked.as_ref().map(|it| &*it.side).filter(is_veiled) {
            Some(side) if self.decision.is_some() => {
                format!("An order of {}", self.side_title(side))
            }
            _ => self.in_words(given),
        })
    }

    pub(super) fn in_words(&self, given: &Given) -> String {
        match (&given.order, given.asked.as_ref().and_then(|asked| asked.caption.clone())) {
            (Order::Answer(Answer::Action(action)), caption) => {
                let caption = caption.as_ref().unwrap_or(&action.name);
                format!("{}: {caption}", self.identity(action.unit).title())
            }
            (_, Some(caption)) => caption,
            (Order::Answer(answer), _) => self.words(answer),
            (Order::Concede(side), _) => format!("{} concedes", self.side_title(side)),
            (Order::Stop, _) => "End the game".into(),
        }
    }

    fn words(&self, answer: &Answer) -> String {
        let name = |unit: &UnitId| self.identity(*unit).title().to_string();
        let label = |hex: &Hex| self.scenario().map.grid.label(*hex);
        let listed = |words: Vec<String>| words.join(", ");
        match answer {
            Answer::Unit(unit) => name(unit),
            Answer::Move(order) => match order.path.last() {
                _ if order.exit => format!("{} leaves the map", name(&order.unit)),
                Some(hex) => format!("{} to {}", name(&order.unit), label(hex)),
                None => format!("{} stays", name(&order.unit)),
            },
            Answer::Attack(attack) => format!(
                "Attack on {} with {}",
                listed(attack.hexes.iter().map(label).collect()),
                listed(attack.units.iter().map(name).collect())
            ),
            Answer::Set(items) if items.is_empty() => "None".into(),
            Answer::Set(items) => listed(items.iter().map(|item| self.words(item)).collect()),
            _ => self.describe(answer),
        }
    }
}
