//! The `quick` player. It plans a side's moves once, attacks first, and weighs each battle by the
//! odds that the rules give for it.

mod assault;
mod battle;
mod combat;
mod field;
mod ground;
mod march;

use std::collections::{HashMap, VecDeque};

use super::chance::Chance;
use super::random;
use crate::board::Fallible;
use crate::game::{Answer, Decision, Game, UnitId};
use field::Field;
use march::Errand;

#[derive(Default)]
pub(super) struct Quick {
    plan: Plan,
    /// For each terrain met so far, how often a defender in it is beaten.
    exposure: HashMap<u16, f64>,
}

#[derive(Default)]
struct Plan {
    errands: VecDeque<Errand>,
    /// The rest of an assault that has begun.
    under_way: VecDeque<Answer>,
    /// The units that could move when it was made, sorted.
    movers: Vec<UnitId>,
    ground: Option<ground::Ground>,
    /// The turn, and the number of orders that the game will have had when it next applies. If
    /// anything else has happened, it is out of date.
    due: (u32, usize),
}

fn is_move(answer: &Answer) -> bool {
    matches!(answer, Answer::Move(_))
}

impl Quick {
    pub fn choose(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        let side =
            game.scenario().sides.iter().position(|side| *side == decision.side).unwrap_or(0);
        let on_the_map =
            decision.attacks || !decision.movers.is_empty() || decision.options.iter().any(is_move);
        if on_the_map && !game.runtime().defines("outlook") {
            return random::choose(game, decision, chance);
        }
        if !decision.movers.is_empty()
            && let Some(order) = self.next_move(game, decision, side, chance)?
        {
            return Ok(Some(order));
        }
        let listed = self.best_listed(game, decision, side, chance)?;
        let attack = match decision.attacks {
            true => combat::best_attack(game, &Field::survey(game.runtime(), side)?)?,
            false => None,
        };
        match (attack, listed) {
            (Some((attack, worth)), listed)
                if listed.as_ref().is_none_or(|(_, other)| worth > *other) =>
            {
                Ok(Some(attack))
            }
            (_, Some((answer, _))) => Ok(Some(answer)),
            (_, None) => random::choose(game, decision, chance),
        }
    }

    fn next_move(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        side: usize,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        let now = (game.turn(), game.orders_given());
        if self.plan.due != now
            || self.plan.ground.is_none()
            || decision.movers.iter().any(|unit| self.plan.movers.binary_search(unit).is_err())
        {
            let mut ground =
                ground::Ground::survey(Field::survey(game.runtime(), side)?, game.runtime())?;
            let errands = march::plan(
                game.runtime(),
                &mut ground,
                &mut self.exposure,
                &decision.movers,
                chance,
            )?;
            let mut movers = decision.movers.clone();
            movers.sort_unstable();
            self.plan = Plan {
                errands,
                under_way: VecDeque::new(),
                movers,
                ground: Some(ground),
                due: now,
            };
        }
        let Plan { errands, under_way, ground: Some(ground), due, .. } = &mut self.plan else {
            return Ok(None);
        };
        *due = (now.0, now.1 + 1);
        loop {
            let order = match under_way.pop_front() {
                Some(order) => Some(order),
                None => match errands.pop_front() {
                    // Half an assault is worse than none, and the rules may not allow every move.
                    Some(Errand::Assault(orders)) => {
                        if game.would_allow_moves(&orders)? {
                            under_way.extend(orders);
                        }
                        None
                    }
                    Some(Errand::March(unit)) => {
                        march::best_move(game.runtime(), ground, &mut self.exposure, unit, chance)?
                            .map(|(order, _)| order)
                    }
                    None => {
                        self.plan = Plan::default();
                        return Ok(None);
                    }
                },
            };
            if let Some(order) = order
                && game.allows(&order)?
            {
                return Ok(Some(order));
            }
        }
    }

    /// The best legal option or set, by the script's hint and by where it leaves a unit.
    fn best_listed(
        &mut self,
        game: &Game,
        decision: &Decision,
        side: usize,
        chance: &mut Chance,
    ) -> Fallible<Option<(Answer, f64)>> {
        /// Too small to outweigh anything, so chance only breaks ties.
        const TIE: f64 = 1e-6;
        let runtime = game.runtime();
        let mut ground = match decision.options.iter().any(is_move) {
            true => Some(ground::Ground::survey(Field::survey(runtime, side)?, runtime)?),
            false => None,
        };
        let mut best: Option<(Answer, f64)> = None;
        for answer in decision.options.iter().cloned().chain(runtime.legal_sets(random::SETS)?) {
            let mut worth = runtime.hint(&answer)?.unwrap_or(0.0) + TIE * chance.fraction();
            if let (Answer::Move(order), Some(ground)) = (&answer, &mut ground) {
                let from = runtime.state().unit(order.unit).at;
                let to = order.path.last().and_then(|hex| runtime.board().id(*hex));
                let mut appeal = |hex| ground.appeal(runtime, &mut self.exposure, order.unit, hex);
                if let (Some(from), Some(to)) = (from, to) {
                    worth += appeal(to)? - appeal(from)?;
                }
            }
            if best.as_ref().is_none_or(|(_, other)| worth > *other) && game.allows(&answer)? {
                best = Some((answer, worth));
            }
        }
        Ok(best)
    }
}
