//! The `quick` player. It plans a side's moves once, attacks first, and weighs each battle by the
//! odds that the rules give for it.

mod assault;
mod battle;
mod combat;
mod cover;
mod field;
mod ground;
mod lie;
mod march;
mod odds;
mod proof;
mod quota;
mod share;
mod style;
mod threat;

use std::collections::VecDeque;

pub(super) use style::{Style, Temper};

use super::chance::Chance;
use super::random;
use crate::board::Fallible;
use crate::game::{Allowed, Answer, Attack, Decision, Game, Move, Proposal, UnitId};
use crate::script::Runtime;
use combat::Combat;
use ground::{Ground, Stays};
use march::{Errand, Mover};
use odds::Odds;
use quota::Quota;

/// More than any move gains, so that one against orders is made only if all the others are too.
const LAST_RESORT: f64 = 1e6;

pub(super) struct Quick {
    ground: Ground,
    odds: Odds,
    plan: Option<Plan>,
    quota: Quota,
    combat: Combat,
}

struct Plan {
    errands: VecDeque<Errand>,
    /// The rest of an assault that has begun.
    under_way: VecDeque<Answer>,
    /// For each unit, whether it could move when the plan was made.
    may_move: Vec<bool>,
    /// How many moves it has made, and the most that it may, as far as is known.
    made: usize,
    most: usize,
    /// The turn, and the number of orders that the game will have had when it next applies. If
    /// anything else has happened, it is out of date.
    due: (u32, usize),
}

fn is_move(answer: &Answer) -> bool {
    matches!(answer, Answer::Move(_))
}

/// Whether a decision is about the map, in a way that `quick` can judge for itself.
pub(super) fn can_judge(runtime: &Runtime, decision: &Decision) -> bool {
    (decision.attacks || !decision.movers.is_empty() || decision.options.iter().any(is_move))
        && runtime.defines("outlook")
}

impl Quick {
    pub fn new(side: usize) -> Quick {
        let (odds, quota, combat) = Default::default();
        Quick { ground: Ground::new(side), odds, plan: None, quota, combat }
    }

    /// Forgets the position and its plans, though not what it has learnt of the rules.
    pub fn forget(&mut self) {
        self.plan = None;
        self.quota.close();
        self.ground.forget();
        self.combat.forget();
    }

    pub fn set_style(&mut self, style: Style) {
        self.ground.field.style = style;
    }

    pub fn choose(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        match game.runtime().advice()? {
            None => self.judge(game, decision, chance),
            advised => Ok(advised),
        }
    }

    /// Its own choice, where the script advises nothing.
    pub fn judge(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        if !can_judge(game.runtime(), decision) {
            return by_hint(game, decision, chance);
        } else if !decision.movers.is_empty()
            && let Some(order) = self.next_move(game, decision, chance)?
        {
            return Ok(Some(order));
        }
        let runtime = game.runtime();
        let attack = match decision.attacks {
            true => self.combat.best_attack(game, &mut self.ground.field, &mut self.odds)?,
            false => None,
        };
        let answers = listed(game, decision)?;
        if attack.is_some() && !runtime.has_hint() && !answers.iter().any(is_move) {
            return Ok(attack.map(|(answer, _)| answer));
        }
        let mut stays = Stays::default();
        let gain = |order: &Move| {
            let to = order.path.last().and_then(|hex| runtime.board().id(*hex));
            let Some(to) = to else { return Ok(0.0) };
            self.ground.glance(runtime)?;
            let from = runtime.state().unit(order.unit).at;
            let disobeys =
                self.ground.field.force(order.unit).is_some_and(|it| it.disobeys(from, to));
            let views = (&self.ground.field, &mut self.odds);
            let effect = self.combat.effect_of(runtime, views, order.unit, to)?;
            let blame = if disobeys { LAST_RESORT } else { 0.0 };
            Ok(effect + self.ground.gain(runtime, &mut stays, order.unit, to)? - blame)
        };
        let listed = best_of(game, answers, chance, gain)?;
        match attack.into_iter().chain(listed).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((answer, _)) => Ok(Some(answer)),
            None => random::choose(game, decision, chance),
        }
    }

    /// Whether its plan for moving still applies to a decision.
    fn has_plan(&self, game: &Game, decision: &Decision) -> bool {
        self.plan.as_ref().is_some_and(|plan| {
            plan.due == (game.turn(), game.orders_given())
                && decision.movers.iter().all(|unit| plan.may_move.get(unit.index()) == Some(&true))
        })
    }

    fn next_move(
        &mut self,
        game: &mut Game,
        decision: &Decision,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        let now = (game.turn(), game.orders_given());
        let holds = self.has_plan(game, decision);
        let mut plan = match self.plan.take().filter(|_| holds) {
            Some(plan) => plan,
            None => {
                let (runtime, units) = (game.runtime(), &decision.movers);
                self.ground.survey(runtime)?;
                self.quota.open(runtime.moves_left());
                let (views, most) = ((&mut self.ground, &mut self.odds), self.quota.limit());
                let (errands, _) = march::plan(runtime, views, units, most)?;
                let mut may_move = vec![false; runtime.state().units().len()];
                units.iter().for_each(|unit| may_move[unit.index()] = true);
                Plan {
                    errands,
                    under_way: VecDeque::new(),
                    may_move,
                    made: 0,
                    most: usize::MAX,
                    due: now,
                }
            }
        };
        loop {
            let order = match plan.under_way.pop_front() {
                Some(order) => {
                    let is_allowed = game.allows(&order)?;
                    self.ground.terms_last.note(is_allowed);
                    is_allowed.then_some(order)
                }
                None => match plan.errands.pop_front() {
                    // Half an assault is worse than none, and the rules may not allow every move.
                    Some(Errand::Assault(orders)) => {
                        if self.has_time_for(game, &mut plan, &orders)? {
                            let units: Vec<_> = orders.iter().filter_map(march::unit_of).collect();
                            let is_in =
                                |it: &Errand| it.unit().is_some_and(|it| units.contains(&it));
                            plan.errands.retain(|errand| !is_in(errand));
                            plan.under_way.extend(orders);
                        }
                        None
                    }
                    Some(Errand::March(unit, known)) if decision.movers.contains(&unit) => {
                        self.march(game, unit, known, chance)?
                    }
                    Some(Errand::March(..)) => None,
                    Some(Errand::Ready(order)) if game.allows(&order)? => Some(order),
                    Some(Errand::Ready(order)) => match march::unit_of(&order) {
                        Some(unit) => self.march(game, unit, None, chance)?,
                        None => None,
                    },
                    None => {
                        self.quota.close();
                        return Ok(None);
                    }
                },
            };
            if let Some(Answer::Move(order)) = order {
                let path = order.path.iter().filter_map(|hex| game.runtime().board().id(*hex));
                path.for_each(|hex| self.ground.field.claim(hex));
                self.prepare(game.runtime(), &mut plan, &order, chance)?;
                self.quota.note_moves(plan.made + 1);
                self.plan = Some(Plan { due: (now.0, now.1 + 1), made: plan.made + 1, ..plan });
                return Ok(Some(Answer::Move(order)));
            }
        }
    }

    /// Whether the side may still make this many moves.
    fn has_time_for(&self, game: &mut Game, plan: &mut Plan, orders: &[Answer]) -> Fallible<bool> {
        let total = plan.made + orders.len();
        if total > plan.most {
            return Ok(false);
        } else if let Some(is_allowed) = self.quota.allows(plan.made, total) {
            return Ok(is_allowed);
        }
        let allowed = game.would_allow_moves(orders)?;
        if let Allowed::Only(count) = allowed {
            plan.most = plan.made + count;
        }
        Ok(allowed == Allowed::All)
    }

    /// Works out which unit will move after `order`. Rules often look for one that can before they
    /// ask, and if that is the one, its terms serve twice.
    fn prepare(
        &mut self,
        runtime: &Runtime,
        plan: &mut Plan,
        order: &Move,
        chance: &mut Chance,
    ) -> Fallible<()> {
        let trial = runtime.suppose();
        let to = order.path.last().and_then(|hex| runtime.board().id(*hex));
        let to = to.or(runtime.state().unit(order.unit).at);
        trial.place(order.unit, to.filter(|_| !order.exit));
        while plan.under_way.is_empty()
            && let Some(Errand::March(_, Some(mover))) = plan.errands.front()
        {
            match march::best_end(runtime, &mut self.ground, mover, chance)? {
                Some(order) => plan.errands[0] = Errand::Ready(order),
                None => drop(plan.errands.pop_front()),
            }
        }
        drop(trial);
        let next = plan.under_way.front().and_then(march::unit_of);
        if let Some(unit) = next.or_else(|| plan.errands.front()?.unit()) {
            runtime.expect_mover(unit);
        }
        Ok(())
    }

    /// A unit's best legal move: by the ways found when the plan was made, or else by new ones.
    fn march(
        &mut self,
        game: &Game,
        unit: UnitId,
        mut known: Option<Mover>,
        chance: &mut Chance,
    ) -> Fallible<Option<Answer>> {
        loop {
            let is_fresh = known.is_none();
            let mover = match known.take() {
                Some(mover) => mover,
                None => match game.runtime().reach(unit)? {
                    Ok(terms) => Mover::new(game.runtime(), unit, terms, None)?,
                    Err(_) => return Ok(None),
                },
            };
            match march::best_end(game.runtime(), &mut self.ground, &mover, chance)? {
                Some(order) if game.allows(&order)? => return Ok(Some(order)),
                Some(_) if !is_fresh => {}
                _ => return Ok(None),
            }
        }
    }

    /// Our worth less the enemy's, and the same for the units that cannot attack.
    pub fn material(&mut self, runtime: &Runtime) -> Fallible<[f64; 2]> {
        self.ground.field.material(runtime)
    }

    /// [`Quick::material`], and how well our units are placed.
    pub fn standing(&mut self, runtime: &Runtime) -> Fallible<[f64; 3]> {
        self.ground.forget();
        self.ground.survey(runtime)?;
        let [material, idle] = self.material(runtime)?;
        let ours: Vec<_> = runtime.survey(|position| {
            let ours = self.ground.field.on_map(position).filter(|it| it.2.ours);
            ours.map(|(unit, hex, _)| (unit, hex)).collect()
        });
        let mut placing = 0.0;
        for (unit, hex) in ours {
            placing += self.ground.pull(runtime, unit)?.map_or(0.0, |pull| pull.bearing(hex));
        }
        Ok([material, idle, placing])
    }

    /// What the battles that these units could bring on promise, just after [`Quick::standing`].
    pub fn prospects(&mut self, runtime: &Runtime, units: &[UnitId]) -> Fallible<f64> {
        Ok(march::plan(runtime, (&mut self.ground, &mut self.odds), units, self.quota.limit())?.1)
    }

    /// The enemy's worth that an attack may be expected to destroy, less our own.
    pub fn expected_losses(&mut self, runtime: &Runtime, attack: &Attack) -> Fallible<f64> {
        let Ok(chances) = runtime.chances(attack)? else { return Ok(0.0) };
        self.ground.field.glance(runtime)?;
        let hexes: Vec<_> =
            attack.hexes.iter().filter_map(|hex| runtime.board().id(*hex)).collect();
        let clash =
            runtime.survey(|position| self.ground.field.clash(position, &attack.units, &hexes))?;
        Ok(clash.losses_only().gain(runtime, &chances))
    }
}

/// The decision's options and sets.
pub(super) fn listed(game: &Game, decision: &Decision) -> Fallible<Vec<Answer>> {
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
