//! Finds attacks worth moving up for: who goes where, against which hex.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::field::Field;
use super::ground::{Ground, Stays};
use super::march::Mover;
use super::odds::Odds;
use crate::board::{Fallible, Position, opposite};
use crate::script::Runtime;
use crate::state::{Answer, HexId, UnitId};

/// The most units that are brought up against one hex.
const MOST: usize = 6;

/// One unit's part in an assault: an index into the movers, and its hex.
type Step = (usize, HexId);

struct Assault {
    target: HexId,
    gain: f64,
    /// The part of that which the battle itself promises.
    spoils: f64,
    steps: Vec<Step>,
    /// The hexes that it must attack, and the units that will fire in support.
    hexes: Vec<HexId>,
    support: Vec<UnitId>,
    /// How many assaults had been settled when it was worked out.
    settled: usize,
}

struct Planner<'a> {
    runtime: &'a Runtime,
    ground: &'a mut Ground,
    odds: &'a mut Odds,
    movers: &'a [Mover],
    /// The most units in the next assault.
    most: usize,
    /// For each hex next to an enemy, the movers that could end there, strongest first.
    arrivals: FxHashMap<HexId, Vec<usize>>,
    /// For each enemy hex, our units that are in range of it and not known to lack a shot.
    fire: BTreeMap<HexId, Vec<UnitId>>,
    busy: FxHashSet<UnitId>,
    /// The enemy hexes that a planned assault will attack.
    covered: FxHashSet<HexId>,
    /// The targets of those that are settled, in order.
    settled: Vec<HexId>,
    stays: Stays,
    /// What each step gained its unit when it was first thought of.
    shifts: FxHashMap<Step, f64>,
}

/// The assaults to make, best first, each as its moves, and what their battles promise.
pub(super) fn plan(
    runtime: &Runtime,
    ground: &mut Ground,
    odds: &mut Odds,
    movers: &[Mover],
    mut moves_left: usize,
) -> Fallible<(Vec<Vec<Answer>>, f64)> {
    if !runtime.defines("assess_attack") {
        return Ok(Default::default());
    }
    let (arrivals, fire, busy, covered, settled, stays, shifts) = Default::default();
    let most = MOST.min(moves_left);
    let mut planner = Planner {
        runtime,
        ground,
        odds,
        movers,
        most,
        arrivals,
        fire,
        busy,
        covered,
        settled,
        stays,
        shifts,
    };
    let mut waiting = Vec::new();
    for target in planner.find_targets()? {
        waiting.extend(planner.against(target)?);
    }
    waiting.sort_by(|a, b| a.gain.total_cmp(&b.gain));
    // Each assault that is settled takes units and hexes from those near it, so such a one is
    // worked out afresh, and settled only if it is still the best.
    let (supposed, mut assaults, mut spoils) = (runtime.suppose(), Vec::new(), 0.0);
    while let Some(best) = waiting.pop().filter(|_| moves_left > 0) {
        planner.most = MOST.min(moves_left);
        if best.steps.len() > moves_left || planner.is_upset(&best) || !planner.can_go(&best)? {
            if let Some(again) = planner.against(best.target)? {
                waiting.insert(waiting.partition_point(|other| other.gain <= again.gain), again);
            }
            continue;
        }
        moves_left -= best.steps.len();
        planner.settled.push(best.target);
        planner.covered.extend(&best.hexes);
        planner.busy.extend(&best.support);
        let mut orders = Vec::new();
        for (mover, to) in best.steps.iter().map(|(mover, to)| (&movers[*mover], *to)) {
            let path = mover.search.stop(to).map(|stop| mover.search.path(stop));
            orders.extend(
                path.map(|path| mover.order(runtime, &path, Some(best.target))).transpose()?,
            );
            planner.busy.insert(mover.unit);
            supposed.place(mover.unit, Some(to));
        }
        assaults.push(orders);
        spoils += best.spoils;
    }
    Ok((assaults, spoils))
}

impl Planner<'_> {
    /// Whether an assault settled since this one was worked out has taken its units, or lies near.
    fn is_upset(&self, assault: &Assault) -> bool {
        let movers = assault.steps.iter().map(|(mover, _)| &self.movers[*mover].unit);
        let is_near = |other: &HexId| self.runtime.board().distance(*other, assault.target) <= 2;
        movers.chain(&assault.support).any(|unit| self.busy.contains(unit))
            || self.settled[assault.settled..].iter().any(is_near)
    }

    /// Whether the rules let each of an assault's units move or fire. One that they don't is passed
    /// over.
    fn can_go(&mut self, assault: &Assault) -> Fallible<bool> {
        let mut has_support = true;
        for gun in &assault.support {
            if !self.odds.has_shot(self.runtime, *gun, assault.target)? {
                self.fire.entry(assault.target).or_default().retain(|other| other != gun);
                has_support = false;
            }
        }
        if !has_support || self.ground.terms_last.stands() {
            return Ok(has_support);
        }
        for (mover, _) in &assault.steps {
            let Mover { unit, terms, .. } = &self.movers[*mover];
            let now = self.runtime.reach(*unit)?.ok();
            if !now.as_ref().is_some_and(|now| now.points >= terms.points) {
                self.ground.field.note_terms(*unit, now);
                self.ground.terms_last.note(false);
                self.busy.insert(*unit);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The enemy hexes that some mover could come up to. Notes who could, and who could fire on each.
    fn find_targets(&mut self) -> Fallible<BTreeSet<HexId>> {
        let (field, mut targets) = (&self.ground.field, BTreeSet::new());
        let mut order: Vec<_> = (self.movers.iter().enumerate())
            .filter_map(|(index, mover)| Some((index, field.force(mover.unit)?)))
            .collect();
        order.sort_by(|a, b| b.1.worth.total_cmp(&a.1.worth));
        self.runtime.survey(|position| -> Fallible<()> {
            for (index, force) in order {
                let from = position.state.unit(self.movers[index].unit).at;
                let ends = self.movers[index].search.stops().filter(|stop| Some(stop.hex) != from);
                for stop in ends.filter(|stop| self.ground.is_beside_enemy(stop.hex)) {
                    if self.movers[index].trespasses(self.runtime, field, stop) {
                        continue;
                    }
                    let arrivals = self.arrivals.entry(stop.hex).or_default();
                    arrivals.push(index);
                    for (direction, next) in position.board.around(stop.hex) {
                        if arrivals.len() == 1
                            && field.is_held(position, next, false)
                            && Field::can_close(position, force, stop.hex, direction, next)?
                        {
                            targets.insert(next);
                        }
                    }
                }
            }
            let guns = field.on_map(position).filter(|(_, _, force)| {
                force.ours && force.outlook.attacks && force.outlook.range > 0
            });
            for (unit, hex, force) in guns {
                for target in &targets {
                    if (2..=force.outlook.range).contains(&position.board.distance(hex, *target)) {
                        self.fire.entry(*target).or_default().push(unit);
                    }
                }
            }
            Ok(())
        })?;
        Ok(targets)
    }

    /// The best assault on a hex with the units that are still free, if any is worth making.
    fn against(&mut self, target: HexId) -> Fallible<Option<Assault>> {
        if self.covered.contains(&target) {
            return Ok(None);
        }
        let guns = self.fire.get(&target).into_iter().flatten().copied();
        let support: Vec<UnitId> = guns.filter(|unit| !self.busy.contains(unit)).collect();
        let (trial, style) = (self.runtime.suppose(), self.ground.field.style);
        let (before, _) = self.weigh(target, &support)?;
        let (mut steps, mut side_gains, mut best) = (Vec::new(), 0.0, None::<Assault>);
        while steps.len() < self.most
            && let Some((mover, to)) = self.next_step(target, &steps)?
        {
            let unit = self.movers[mover].unit;
            let shift = match self.shifts.entry((mover, to)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(place) => {
                    *place.insert(self.ground.gain(self.runtime, &mut self.stays, unit, to)?)
                }
            };
            let field = &self.ground.field;
            let Some(force) = field.force(unit) else { break };
            let posture = usize::from(field.presses(force));
            let tied = force.worth * style.reluctance[posture];
            let (prize, is_first) = (field.prize(to), self.runtime.state().stack(to).is_empty());
            side_gains += style.prudence[posture] * (shift - prize)
                + if is_first { prize } else { 0.0 }
                - tied;
            trial.place(unit, Some(to));
            steps.push((mover, to));
            let (after, hexes) = self.weigh(target, &support)?;
            let gain = after - before + side_gains;
            // Getting nearer the goal is no reason to make an attack that loses more than it must.
            if gain > best.as_ref().map_or(0.0, |best| best.gain)
                && after + prize >= before.min(0.0)
            {
                let (steps, support, settled) =
                    (steps.clone(), support.clone(), self.settled.len());
                best = Some(Assault {
                    target,
                    gain,
                    spoils: after - before,
                    steps,
                    hexes,
                    support,
                    settled,
                });
            } else if best.as_ref().is_some_and(|best| steps.len() > best.steps.len() + 1) {
                break;
            }
        }
        Ok(best)
    }

    /// What the battle for a hex is worth as units now stand, and all the hexes that it draws in.
    fn weigh(&mut self, target: HexId, support: &[UnitId]) -> Fallible<(f64, Vec<HexId>)> {
        let field = &self.ground.field;
        let (mut units, mut hexes) = (Vec::new(), vec![target]);
        self.runtime.survey(|position| -> Fallible<()> {
            for (direction, from) in position.board.around(target) {
                let mut is_bound = false;
                for (unit, force) in field.stack(position, from, true) {
                    if force.outlook.attacks
                        && !self.busy.contains(&unit)
                        && Field::can_close(position, force, from, opposite(direction), target)?
                    {
                        units.push(unit);
                        is_bound |= force.outlook.must_attack;
                    }
                }
                if is_bound {
                    for hex in field.zones_on(position, from, false)?.hexes() {
                        if !hexes.contains(&hex)
                            && !self.is_engaged_elsewhere(position, hex, target)?
                        {
                            hexes.push(hex);
                        }
                    }
                }
            }
            Ok(())
        })?;
        if units.is_empty() {
            return Ok((0.0, hexes));
        }
        units.extend(support);
        Ok((field.weigh(self.runtime, self.odds, &units, &hexes)?, hexes))
    }

    /// Whether an enemy hex will be attacked by units that are not next to `target`.
    fn is_engaged_elsewhere(
        &self,
        position: Position,
        hex: HexId,
        target: HexId,
    ) -> Fallible<bool> {
        let field = &self.ground.field;
        let attacks_from = |from: HexId| {
            position.board.distance(from, target) > 1
                && field.stack(position, from, true).any(|(_, force)| force.outlook.attacks)
        };
        Ok(self.covered.contains(&hex)
            || field.zones_on(position, hex, true)?.hexes().any(attacks_from))
    }

    /// The next unit to bring up: a strong one, to a hex that cuts off a retreat and draws in no
    /// other enemy.
    fn next_step(&self, target: HexId, taken: &[Step]) -> Fallible<Option<Step>> {
        let (field, style) = (&self.ground.field, &self.ground.field.style);
        self.runtime.survey(|position| {
            let ring = position.board.ring(target);
            let held = |way: usize| field.is_held(position, ring[way % 6], true);
            let watched = |way: usize| [5, 0, 1].iter().any(|turn| held(way + turn));
            let defence = field.worth_in(position, target, false);
            let mut best: Option<(f64, Step)> = None;
            for (direction, to) in position.board.around(target) {
                let is_free = |mover: &&usize| {
                    taken.iter().all(|(other, _)| other != *mover)
                        && !self.busy.contains(&self.movers[**mover].unit)
                };
                let free = self.arrivals.get(&to).and_then(|movers| movers.iter().find(is_free));
                let Some(&index) = free else { continue };
                let mover = &self.movers[index];
                let Some(force) = field.force(mover.unit) else { continue };
                let cut_off = [5, 0, 1].iter().filter(|turn| !watched(direction + **turn)).count();
                let mut merit =
                    force.worth + style.encircling * defence * cut_off as f64 + field.prize(to);
                if best.as_ref().is_some_and(|(other, _)| merit <= *other)
                    || !Field::can_close(position, force, to, opposite(direction), target)?
                    || position.limit(&mover.terms.no_end, to)?.is_some()
                {
                    continue;
                }
                for hex in field.zones_on(position, to, false)?.hexes() {
                    if force.outlook.must_attack
                        && hex != target
                        && field.zones_on(position, hex, true)?.is_empty()
                    {
                        merit -= style.entangling * field.worth_in(position, hex, false);
                    }
                }
                if best.as_ref().is_none_or(|(other, _)| merit > *other) {
                    best = Some((merit, (index, to)));
                }
            }
            Ok(best.map(|(_, step)| step))
        })
    }
}
