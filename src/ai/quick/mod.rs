//! The `quick` player. It plans a side's moves once, attacks first, and weighs each battle by the
//! odds that the rules give for it.

mod assault;
mod battle;
mod combat;
mod field;
mod ground;
mod march;

use std::collections::VecDeque;

use super::chance::Chance;
use super::random;
use crate::board::Fallible;
use crate::game::{Answer, Attack, Decision, Game, Move, Proposal, UnitId};
use combat::Combat;
use ground::Ground;
use march::Errand;

pub(super) struct Quick {
    ground: Ground,
    plan: Option<Plan>,
    combat: Combat,
}

struct Plan {
    errands: VecDeque<Errand>,
    /// The rest of an assault that has begun.
    under_way: VecDeque<Answer>,
    /// The units that could move when it was made, sorted.
    movers: Vec<UnitId>,
    /// The turn, and the number of orders that the game will have had when it next applies. If
    /// anything else has happened, it is out of date.
    due: (u32, usize),
}

fn is_move(answer: &Answer) -> bool {
    matches!(answer, Answer::Move(_))
}

impl Quick {
    pub fn new(side: usize) -> Quick {
        Quick { ground: Ground::new(side), plan: None, combat: Combat::default() }
    }

    pub fn choose(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        if let Some(answer) = game.runtime().advice()? {
            return Ok(Some(answer));
        }
        let steps = decision.options.iter().any(is_move);
        if (steps || decision.attacks || !decision.movers.is_empty())
            && !game.runtime().defines("outlook")
        {
            return by_hint(game, decision, chance);
        }
        if !decision.movers.is_empty()
            && let Some(order) = self.next_move(game, decision, chance)?
        {
            return Ok(Some(order));
        }
        if steps {
            self.ground.glance(game.runtime())?;
        } else if decision.attacks {
            self.ground.field.survey(game.runtime())?;
        }
        let runtime = game.runtime();
        let gain = |order: &Move| match order.path.last().and_then(|hex| runtime.board().id(*hex)) {
            Some(to) => self.ground.gain(runtime, order.unit, to),
            None => Ok(0.0),
        };
        let listed = best_of(game, listed(game, decision)?, chance, gain)?;
        let attack = if decision.attacks {
            self.combat.best_attack(game, &self.ground.field)?
        } else {
            None
        };
        match attack.into_iter().chain(listed).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((answer, _)) => Ok(Some(answer)),
            None => random::choose(game, decision, chance),
        }
    }

    fn next_move(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        let now = (game.turn(), game.orders_given());
        let holds = |plan: &Plan| {
            plan.due == now
                && decision.movers.iter().all(|unit| plan.movers.binary_search(unit).is_ok())
        };
        let mut plan = match self.plan.take().filter(holds) {
            Some(plan) => plan,
            None => {
                self.ground.survey(game.runtime())?;
                let errands =
                    march::plan(game.runtime(), &mut self.ground, &decision.movers, chance)?;
                let mut movers = decision.movers.clone();
                movers.sort_unstable();
                Plan { errands, under_way: VecDeque::new(), movers, due: now }
            }
        };
        loop {
            let order = match plan.under_way.pop_front() {
                Some(order) => Some(order),
                None => match plan.errands.pop_front() {
                    // Half an assault is worse than none, and the rules may not allow every move.
                    Some(Errand::Assault(orders)) => {
                        if game.would_allow_moves(&orders)? {
                            plan.under_way.extend(orders);
                        }
                        None
                    }
                    Some(Errand::March(unit)) => {
                        march::best_move(game.runtime(), &mut self.ground, unit, chance)?
                    }
                    None => return Ok(None),
                },
            };
            if let Some(order) = order
                && game.allows(&order)?
            {
                self.plan = Some(Plan { due: (now.0, now.1 + 1), ..plan });
                return Ok(Some(order));
            }
        }
    }
}

/// The decision's options and sets.
fn listed(game: &Game, decision: &Decision) -> Fallible<Vec<Answer>> {
    Ok(decision.options.iter().cloned().chain(game.runtime().legal_sets(random::SETS)?).collect())
}

/// The choice under rules that give no outlook to plan by. Only a hint can better chance.
fn by_hint(game: &Game, decision: &Decision, chance: &mut Chance) -> Fallible<Option<Answer>> {
    if !game.runtime().has_hint() {
        return random::choose(game, decision, chance);
    }
    let mut answers = listed(game, decision)?;
    for unit in &decision.movers {
        answers
            .extend(game.runtime().legal_moves(*unit, usize::MAX)?.into_iter().map(Answer::Move));
    }
    for Proposal { attack, optional } in game.proposals()? {
        let all = [&attack.units[..], &optional].concat();
        let fullest = Attack::new(all, attack.hexes.clone(), attack.kind.clone());
        answers.extend((fullest != attack).then_some(Answer::Attack(fullest)));
        answers.push(Answer::Attack(attack));
    }
    Ok(best_of(game, answers, chance, |_| Ok(0.0))?.map(|(answer, _)| answer))
}

/// The best legal answer, by the script's hint and by what a move would `gain`.
fn best_of(
    game: &Game,
    answers: Vec<Answer>,
    chance: &mut Chance,
    mut gain: impl FnMut(&Move) -> Fallible<f64>,
) -> Fallible<Option<(Answer, f64)>> {
    /// Too small to outweigh anything, so chance only breaks ties.
    const TIE: f64 = 1e-6;
    let mut best: Option<(Answer, f64)> = None;
    for answer in answers {
        let mut worth = game.runtime().hint(&answer)?.unwrap_or(0.0) + TIE * chance.fraction();
        if let Answer::Move(order) = &answer {
            worth += gain(order)?;
        }
        if best.as_ref().is_none_or(|(_, other)| worth > *other) && game.allows(&answer)? {
            best = Some((answer, worth));
        }
    }
    Ok(best)
}
