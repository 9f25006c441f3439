//! Playing on from a position, with other dice, and coming back to it.
//!
//! Invariant: a rehearsal rolls none of the dice that the game will, and leaves no trace in it.

use super::history::Order;
use super::{Answer, Game, Rejection};
use crate::problem::Problem;

/// What the rules would say to some moves in a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allowed {
    All,
    /// The side's moving would be over after this many.
    Only(usize),
    Not,
}

impl Game {
    /// Lets `play` give orders through [`Game::try_out`], with dice from `seed`, and takes them back.
    pub(crate) fn rehearse<T>(
        &mut self,
        seed: u64,
        play: impl FnOnce(&mut Game) -> T,
    ) -> Result<T, Problem> {
        let (before, rolled) = (self.orders_given(), self.runtime.state().clock.dice_used);
        let watchful = std::mem::replace(&mut self.watchful, false);
        let aside = self.runtime.begin_rehearsal();
        self.runtime.dice().imagine(rolled, seed);
        let outer = self.believed_after;
        self.believed_after = outer.or(self.mask.borrow().is_some().then_some(before));
        let outcome = play(self);
        self.runtime.dice().stop_imagining();
        self.watchful = watchful;
        self.runtime.set_seen(aside.was_seen);
        let back = self.rewind(before);
        self.believed_after = outer;
        self.runtime.end_rehearsal(aside);
        match back {
            Err(Rejection::Failed(problem)) => Err(problem),
            _ => Ok(outcome),
        }
    }

    /// Whether the side that is moving could make all these moves in a row, found by making them
    /// and taking them back. It stops short, and says yes, once a die is rolled: what the dice
    /// will do is not for a player to know.
    pub(crate) fn would_allow_moves(&mut self, moves: &[Answer]) -> Result<Allowed, Problem> {
        let dice = self.runtime.state().clock.dice_used;
        let moment = |game: &Game| {
            let decision = game.decision().filter(|decision| !decision.movers.is_empty());
            decision.map(|decision| (game.turn(), decision.side.clone()))
        };
        let start = moment(self);
        let rehearse = |game: &mut Game| {
            for (made, order) in moves.iter().enumerate() {
                if game.runtime.state().clock.dice_used != dice {
                    break;
                } else if moment(game) != start {
                    return Allowed::Only(made);
                } else if !game.allows(order).unwrap_or(false) {
                    return Allowed::Not;
                }
                // A script that fails on a move will fail again, and be told, when it is really made.
                if made + 1 < moves.len() && !game.try_out(Some(order.clone())) {
                    break;
                }
            }
            Allowed::All
        };
        if moves.len() < 2 { Ok(rehearse(self)) } else { self.rehearse(0, rehearse) }
    }

    /// Gives an answer in a rehearsal or, with `None`, ends the game and scores it as it stands.
    /// Says whether that worked. If not, the rehearsal is of no further use.
    pub(crate) fn try_out(&mut self, answer: Option<Answer>) -> bool {
        let outcome = self.carry_out(answer.map_or(Order::Stop, Order::Answer));
        if let Err(Rejection::Failed(_)) = outcome {
            self.forget_hidden_state();
        }
        outcome.is_ok()
    }
}
