//! Ending a game before its time, and what a match forbids.
//!
//! Invariant: in a match, no order is taken back once it has rolled a die, revealed anything or ended
//! the game, and none is given in an earlier position. Looking back stays free.

use super::history::{Given, Order};
use super::{Game, Refusal, Rejection};
use crate::problem::Problem;

/// The sides that are willing to stop, since this many orders had been given.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Offer {
    sides: Vec<String>,
    after: usize,
}

fn refusal(rule: &str, reason: String) -> Rejection {
    Rejection::Refused(Refusal { rule: rule.into(), reason, source: None, changes: Vec::new() })
}

impl Game {
    /// Ends the game now, by agreement, and scores the position as it stands.
    pub fn stop_early(&mut self) -> Result<(), Rejection> {
        self.give_new(Order::Stop)
    }

    /// Ends the game with a side giving up, whoever's decision it is. `rules.concede` says who wins.
    pub fn concede(&mut self, side: &str) -> Result<(), Rejection> {
        self.board().find_side(side).map_err(|cause| refusal("order", cause))?;
        self.give_new(Order::Concede(side.into()))
    }

    /// [`Game::offer_to_stop`] for each of some sides, for as long as the game goes on.
    pub(crate) fn offer_for_all(&mut self, sides: &[String]) -> Result<(), Rejection> {
        sides
            .iter()
            .try_for_each(|side| self.decision.clone().map_or(Ok(()), |_| self.offer_to_stop(side)))
    }

    /// Notes that a side is willing to stop and score the position. Once all are, the game ends.
    pub fn offer_to_stop(&mut self, side: &str) -> Result<(), Rejection> {
        self.board().find_side(side).map_err(|cause| refusal("order", cause))?;
        let mut sides = self.offers_to_stop().to_vec();
        sides.extend((!sides.iter().any(|it| it == side)).then(|| side.into()));
        if sides.len() == self.scenario().sides.len() || self.decision.is_none() {
            return self.stop_early();
        }
        self.check_latest()?;
        self.history.offer = Some(Offer { sides, after: self.orders_given() });
        Ok(())
    }

    /// The sides that have offered to stop. An order by any other side declines the offer.
    pub fn offers_to_stop(&self) -> &[String] {
        let stands = |Offer { sides, after }: &&Offer| {
            let since = self.history.orders.get(*after..).filter(|_| self.decision.is_some());
            since.is_some_and(|all| {
                all.iter().flat_map(|it| &it.asked).all(|it| sides.contains(&it.side))
            })
        };
        self.history.offer.as_ref().filter(stands).map_or(&[], |offer| &offer.sides)
    }

    /// In a match, refuses to go on from a position that is only being looked at.
    pub(super) fn check_latest(&self) -> Result<(), Rejection> {
        match self.setup.is_match && self.orders_given() < self.history.latest {
            true => Err(refusal(
                "match",
                "A match has one line of play. Go on to its last order.".into(),
            )),
            false => Ok(()),
        }
    }

    /// Whether a match forbids taking the last order back.
    pub(super) fn is_binding(&self) -> bool {
        let dice = self.runtime.state().clock.dice_used;
        let binds = |last: &Given| last.dice < dice || last.has_revealed || self.decision.is_none();
        self.setup.is_match
            && (self.check_latest().is_err() || self.history.orders.last().is_some_and(binds))
    }

    /// In a match, refuses `what`.
    pub(crate) fn check_casual(&self, what: &str) -> Result<(), Problem> {
        match self.setup.is_match {
            true => Err(Problem::error(&self.main_file, format!("{what} is off in a match"))
                .with_help("Start a game that is no match.")),
            false => Ok(()),
        }
    }
}
