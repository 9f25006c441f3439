//! Finds attacks worth moving up for: who goes where, against which hex.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use super::ground::Ground;
use super::march::Mover;
use crate::board::{Fallible, Position, opposite};
use crate::script::Runtime;
use crate::state::{Answer, Attack, HexId, UnitId};

/// The most units that are brought up against one hex.
const MOST: usize = 7;

/// What it costs to tie a unit down, as a share of its worth, for a side ahead and one behind.
const RELUCTANCE: [f64; 2] = [0.12, 0.01];

/// How much of the change in a unit's own position counts for or against an assault.
const PRUDENCE: f64 = 0.35;

/// One unit's part in an assault: an index into the movers, and its path.
type Step = (usize, Vec<HexId>);

struct Assault {
    target: HexId,
    gain: f64,
    steps: Vec<Step>,
    /// The hexes that it must attack, and the units that will fire in support.
    hexes: Vec<HexId>,
    support: Vec<UnitId>,
}

struct Planner<'a> {
    runtime: &'a Runtime,
    ground: &'a mut Ground,
    movers: &'a [Mover],
    /// For each hex next to an enemy, the movers that could end there, strongest first.
    arrivals: BTreeMap<HexId, Vec<usize>>,
    /// For each enemy hex, our units that could fire on it from where they are.
    fire: BTreeMap<HexId, Vec<UnitId>>,
    busy: BTreeSet<UnitId>,
    /// The enemy hexes that a planned assault will attack.
    covered: BTreeSet<HexId>,
}

/// The assaults to make, best first, each as its moves.
pub(super) fn plan(
    runtime: &Runtime,
    ground: &mut Ground,
    movers: &[Mover],
) -> Fallible<Vec<Vec<Answer>>> {
    if !runtime.defines("assess_attack") {
        return Ok(Vec::new());
    }
    let (arrivals, fire, busy, covered) = Default::default();
    let mut planner = Planner { runtime, ground, movers, arrivals, fire, busy, covered };
    let mut waiting = Vec::new();
    for target in planner.find_targets()? {
        waiting.extend(planner.against(target)?);
    }
    // Each assault that is settled takes units and hexes from the rest, so the next best is
    // worked out afresh, and settled only if it is still the best.
    let settled = runtime.suppose();
    let (mut assaults, mut fresh) =
        (Vec::new(), BTreeSet::from_iter(waiting.iter().map(|assault| assault.target)));
    loop {
        waiting.sort_by(|a, b| a.gain.total_cmp(&b.gain));
        let Some(best) = waiting.pop() else { return Ok(assaults) };
        if fresh.insert(best.target) {
            waiting.extend(planner.against(best.target)?);
            continue;
        }
        fresh.clear();
        planner.covered.extend(&best.hexes);
        planner.busy.extend(
            best.support.iter().chain(best.steps.iter().map(|(mover, _)| &movers[*mover].unit)),
        );
        assaults.push(
            best.steps
                .iter()
                .map(|(mover, path)| movers[*mover].order(runtime, path, false))
                .collect(),
        );
        for (mover, path) in &best.steps {
            settled.place(movers[*mover].unit, path.last().copied());
        }
    }
}

impl Planner<'_> {
    /// The enemy hexes that some mover could come up to. Notes who could, and who could fire on each.
    fn find_targets(&mut self) -> Fallible<BTreeSet<HexId>> {
        let (field, mut targets) = (&self.ground.field, BTreeSet::new());
        let mut order: Vec<_> = (self.movers.iter().enumerate())
            .filter_map(|(index, mover)| Some((index, field.force(mover.unit)?)))
            .collect();
        order.retain(|(_, force)| force.outlook.attacks && force.outlook.range == 0);
        order.sort_by(|a, b| b.1.worth.total_cmp(&a.1.worth));
        let gunners = self.runtime.survey(|position| -> Fallible<Vec<_>> {
            for (index, force) in order {
                for stop in self.movers[index]
                    .search
                    .stops()
                    .filter(|stop| stop.can_end && self.ground.is_beside_enemy(stop.hex))
                {
                    self.arrivals.entry(stop.hex).or_default().push(index);
                    for (direction, next) in position.board.around(stop.hex) {
                        if field.worth_in(position, next, false) > 0.0
                            && Field::can_close(position, force, stop.hex, direction, next)?
                        {
                            targets.insert(next);
                        }
                    }
                }
            }
            let gunners = field.on_map(position).filter(|(_, _, force)| {
                force.ours && force.outlook.attacks && force.outlook.range > 0
            });
            Ok(gunners.map(|(unit, hex, force)| (unit, hex, force.outlook.range)).collect())
        })?;
        let board = self.runtime.board();
        for (unit, hex, range) in gunners {
            for target in
                targets.iter().filter(|target| (2..=range).contains(&board.distance(hex, **target)))
            {
                if self
                    .runtime
                    .check_attack(&Attack::new(vec![unit], vec![board.hex(*target)], None))?
                    .is_ok()
                {
                    self.fire.entry(*target).or_default().push(unit);
                }
            }
        }
        Ok(targets)
    }

    /// The best assault on a hex with the units that are still free, if any is worth making.
    fn against(&mut self, target: HexId) -> Fallible<Option<Assault>> {
        if self.covered.contains(&target) {
            return Ok(None);
        }
        let support: Vec<UnitId> = self
            .fire
            .get(&target)
            .into_iter()
            .flatten()
            .copied()
            .filter(|unit| !self.busy.contains(unit))
            .collect();
        let trial = self.runtime.suppose();
        let (before, _) = self.weigh(target, &support)?;
        let reluctance = RELUCTANCE[usize::from(!self.ground.field.winning)];
        let (mut steps, mut side_gains, mut best) = (Vec::new(), 0.0, None::<Assault>);
        while steps.len() < MOST
            && let Some((mover, path)) = self.next_step(target, &steps)?
        {
            let (unit, to) = (self.movers[mover].unit, path[path.len() - 1]);
            let shift = self.ground.gain(self.runtime, unit, to)?;
            let worth = self.ground.field.force(unit).map_or(0.0, |force| force.worth);
            let prize = self.ground.field.prize(to);
            let first_there = self.runtime.state().stack(to).is_empty();
            side_gains += PRUDENCE * (shift - prize) + if first_there { prize } else { 0.0 }
                - reluctance * worth;
            trial.place(unit, Some(to));
            steps.push((mover, path));
            let (after, hexes) = self.weigh(target, &support)?;
            let gain = after - before + side_gains;
            // Getting nearer the goal is no reason to make an attack that loses more than it must.
            if gain > best.as_ref().map_or(0.0, |best| best.gain)
                && after + prize >= before.min(0.0)
            {
                best = Some(Assault {
                    target,
                    gain,
                    steps: steps.clone(),
                    hexes,
                    support: support.clone(),
                });
            }
        }
        Ok(best)
    }

    /// What the battle for a hex is worth as units now stand, and all the hexes that it draws in.
    fn weigh(&self, target: HexId, support: &[UnitId]) -> Fallible<(f64, Vec<HexId>)> {
        let field = &self.ground.field;
        let (mut units, mut hexes) = (Vec::new(), vec![target]);
        self.runtime.survey(|position| -> Fallible<()> {
            for (direction, from) in position.board.around(target) {
                for (unit, force) in field.stack(position, from, true) {
                    if force.outlook.attacks
                        && !self.busy.contains(&unit)
                        && Field::can_close(position, force, from, opposite(direction), target)?
                    {
                        units.push(unit);
                        let owed = if force.outlook.must_attack {
                            field.zones_on(position, from, false)?
                        } else {
                            Vec::new()
                        };
                        for hex in owed {
                            if !hexes.contains(&hex)
                                && !self.is_engaged_elsewhere(position, hex, target)?
                            {
                                hexes.push(hex);
                            }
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
        Ok((field.weigh(self.runtime, &units, &hexes, None)?, hexes))
    }

    /// Whether an enemy hex will be attacked by units that are not next to `target`.
    fn is_engaged_elsewhere(
        &self,
        position: Position,
        hex: HexId,
        target: HexId,
    ) -> Fallible<bool> {
        let field = &self.ground.field;
        let attacks_from = |from: &HexId| {
            position.board.distance(*from, target) > 1
                && field.stack(position, *from, true).any(|(_, force)| force.outlook.attacks)
        };
        Ok(self.covered.contains(&hex)
            || field.zones_on(position, hex, true)?.iter().any(attacks_from))
    }

    /// The next unit to bring up: a strong one, to a hex that cuts off a retreat and draws in no
    /// other enemy.
    fn next_step(&self, target: HexId, taken: &[Step]) -> Fallible<Option<Step>> {
        let field = &self.ground.field;
        self.runtime.survey(|position| {
            let ring: Vec<(usize, HexId)> = position.board.around(target).collect();
            let held = |direction: usize| {
                ring.iter().any(|(way, hex)| {
                    *way == direction % 6 && field.worth_in(position, *hex, true) > 0.0
                })
            };
            let watched = |direction: usize| [5, 0, 1].iter().any(|turn| held(direction + turn));
            let defence = field.worth_in(position, target, false);
            let mut best: Option<(f64, Step)> = None;
            for &(direction, to) in &ring {
                let is_free = |mover: &&usize| {
                    !self.busy.contains(&self.movers[**mover].unit)
                        && taken.iter().all(|(other, _)| other != *mover)
                };
                let Some(&index) =
                    self.arrivals.get(&to).and_then(|movers| movers.iter().find(is_free))
                else {
                    continue;
                };
                let mover = &self.movers[index];
                let (Some(force), Some(stop)) = (field.force(mover.unit), mover.search.stop(to))
                else {
                    continue;
                };
                let path = mover.search.path(stop);
                if !Field::can_close(position, force, to, opposite(direction), target)?
                    || position.tread(&mover.terms, &path, false)?.is_err()
                {
                    continue;
                }
                let mut drawn_in = 0.0;
                for hex in field.zones_on(position, to, false)? {
                    if force.outlook.must_attack
                        && hex != target
                        && field.zones_on(position, hex, true)?.is_empty()
                    {
                        drawn_in += field.worth_in(position, hex, false);
                    }
                }
                let cut_off =
                    [5, 0, 1].iter().filter(|turn| !watched(direction + **turn)).count() as f64;
                let merit =
                    force.worth + 0.4 * defence * cut_off - 2.0 * drawn_in + field.prize(to);
                if best.as_ref().is_none_or(|(other, _)| merit > *other) {
                    best = Some((merit, (index, path)));
                }
            }
            Ok(best.map(|(_, step)| step))
        })
    }
}
