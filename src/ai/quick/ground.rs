//! How good a hex is to stand in: nearer the goal, out of harm's way, and beside friends.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

use super::field::{Field, Force, Moment};
use crate::board::{EdgeTable, Fallible, Position, opposite};
use crate::script::Runtime;
use crate::state::{Attack, HexId, UnitId};

// Each weight is a share of the unit's own worth.

/// For each turn of marching saved.
const PROGRESS: f64 = 0.4;
/// For a defender, for each turn of marching from the enemy.
const SCREENING: f64 = 0.2;
/// What a turn of marching from home counts for beside that. Below 1, so that it stands forward.
const HOMING: f64 = 0.45;
/// What the threat of being beaten costs a unit that can fall back, and one that can be
/// surrounded. Both are well below the loss itself, as the enemy cannot attack everywhere.
const SETBACK: f64 = 0.06;
const DISASTER: f64 = 0.25;
/// For each friend, up to two, near enough to guard a flank.
const SUPPORT: f64 = 0.02;
/// For a unit with range, for having a target.
const FIRE: f64 = 0.25;

/// For one movement class, the cost from each hex to the nearest of three things.
struct Distances {
    costs: Rc<EdgeTable>,
    goal: Option<Vec<f64>>,
    home: Option<Vec<f64>>,
    enemy: Option<Vec<f64>>,
}

#[derive(Default)]
pub(super) struct Ground {
    pub field: Field,
    /// For each hex, the worth of the enemies that could attack from it next turn.
    menace: Vec<f64>,
    /// For each hex, the number of steps to the nearest enemy, up to 255.
    gap: Vec<u8>,
    /// The worth of the enemy's heaviest stack, or of its best unit with some help.
    heaviest: f64,
    distances: Vec<Distances>,
    surveyed: Option<Moment>,
    /// For each terrain met so far, how often a defender in it is beaten.
    exposure: BTreeMap<u16, f64>,
}

/// Lowers `best` to each hex's cost from the nearest source, and lists the hexes reached. `step`
/// gets a hex, its cost, a direction and the neighbour there, and gives the neighbour's cost.
fn spread(
    position: Position,
    sources: impl IntoIterator<Item = HexId>,
    best: &mut [f64],
    mut step: impl FnMut(HexId, f64, usize, HexId) -> Fallible<Option<f64>>,
) -> Fallible<Vec<HexId>> {
    let mut queue: BinaryHeap<_> = sources.into_iter().map(|hex| Reverse((0, hex))).collect();
    queue.iter().for_each(|Reverse((_, hex))| best[hex.index()] = 0.0);
    let mut reached = Vec::new();
    while let Some(Reverse((bits, hex))) = queue.pop() {
        let cost = f64::from_bits(bits);
        if cost > best[hex.index()] {
            continue;
        }
        reached.push(hex);
        for (direction, next) in position.board.around(hex) {
            if best[next.index()] > cost
                && let Some(total) =
                    step(hex, cost, direction, next)?.filter(|total| *total < best[next.index()])
            {
                best[next.index()] = total;
                queue.push(Reverse((total.to_bits(), next)));
            }
        }
    }
    Ok(reached)
}

impl Ground {
    pub fn new(side: usize) -> Ground {
        Ground { field: Field::new(side), ..Ground::default() }
    }

    /// Catches up with the position, and works out afresh where the enemy is and can go.
    pub fn survey(&mut self, runtime: &Runtime) -> Fallible<()> {
        self.field.survey(runtime)?;
        let field = &self.field;
        self.distances.clear();
        runtime.survey(|position| {
            let enemies = || field.on_map(position).filter(|(_, _, force)| !force.ours);
            let mut steps = vec![f64::INFINITY; position.board.hex_count()];
            let farthest =
                field.on_map(position).map(|(_, _, force)| force.outlook.range).max().unwrap_or(0)
                    + 1;
            spread(position, enemies().map(|(_, hex, _)| hex), &mut steps, |_, cost, _, _| {
                Ok((cost < f64::from(farthest)).then_some(cost + 1.0))
            })?;
            let stacks = enemies()
                .map(|(_, hex, force)| field.worth_in(position, hex, false).max(1.5 * force.worth));
            self.heaviest = stacks.fold(0.0, f64::max);
            self.gap = steps.iter().map(|steps| *steps as u8).collect();
            self.menace = Ground::menace(field, position)?;
            self.surveyed = Some(field.moment);
            Ok(())
        })
    }

    /// [`Ground::survey`] for a step of a hex or so, which can make do with the last of this phase.
    pub fn glance(&mut self, runtime: &Runtime) -> Fallible<()> {
        self.field.survey(runtime)?;
        if self.surveyed == Some(self.field.moment) { Ok(()) } else { self.survey(runtime) }
    }

    /// What a unit gains by being in a hex and not where it is.
    pub fn gain(&mut self, runtime: &Runtime, unit: UnitId, to: HexId) -> Fallible<f64> {
        let Some(from) = runtime.state().unit(unit).at else { return Ok(0.0) };
        Ok(self.appeal(runtime, unit, to)? - self.appeal(runtime, unit, from)?)
    }

    fn menace(field: &Field, position: Position) -> Fallible<Vec<f64>> {
        let count = position.board.hex_count();
        let (mut menace, mut best, mut halts) =
            (vec![0.0; count], vec![f64::INFINITY; count], vec![false; count]);
        for (_, hex, force) in field.on_map(position).filter(|(_, _, force)| force.ours) {
            for (direction, next) in position.board.around(hex) {
                let zone = force
                    .outlook
                    .zone
                    .as_ref()
                    .map(|zone| position.edge(zone, hex, direction, next));
                halts[next.index()] |= zone.transpose()?.flatten().is_some();
            }
        }
        for (_, start, force) in
            field.on_map(position).filter(|(_, _, force)| !force.ours && force.outlook.attacks)
        {
            let step = |hex: HexId, cost: f64, direction, next| {
                if halts[hex.index()] || field.stack(position, next, true).next().is_some() {
                    return Ok(None);
                }
                let total = position
                    .edge(&force.outlook.costs, hex, direction, next)?
                    .map(|step| cost + step);
                Ok(total.filter(|total| *total <= force.outlook.points))
            };
            for hex in spread(position, [start], &mut best, step)? {
                menace[hex.index()] += force.worth;
                best[hex.index()] = f64::INFINITY;
            }
        }
        Ok(menace)
    }

    pub fn is_beside_enemy(&self, hex: HexId) -> bool {
        self.gap[hex.index()] == 1
    }

    fn distances(&mut self, position: Position, costs: &Rc<EdgeTable>) -> Fallible<usize> {
        if let Some(index) = self.distances.iter().position(|known| Rc::ptr_eq(&known.costs, costs))
        {
            return Ok(index);
        }
        let field = &self.field;
        let to = |sources: Vec<HexId>| -> Fallible<Option<Vec<f64>>> {
            let mut best = vec![f64::INFINITY; position.board.hex_count()];
            let inward = |hex, cost: f64, direction, next| {
                Ok(position.edge(costs, next, opposite(direction), hex)?.map(|step| cost + step))
            };
            Ok((!spread(position, sources, &mut best, inward)?.is_empty()).then_some(best))
        };
        let stakes = |ours: bool| {
            let stakes = field
                .stakes
                .iter()
                .filter(|stake| stake.points > 0.0 && (stake.held_by == Some(field.side)) == ours);
            stakes.map(|stake| stake.hex).collect()
        };
        let enemies =
            field.on_map(position).filter(|(_, _, force)| !force.ours).map(|(_, hex, _)| hex);
        let distances = Distances {
            costs: costs.clone(),
            goal: to(stakes(false))?,
            home: to(stakes(true))?,
            enemy: to(enemies.collect())?,
        };
        self.distances.push(distances);
        Ok(self.distances.len() - 1)
    }

    /// What it is worth to have a unit in a hex, to be compared with its other hexes.
    pub fn appeal(&mut self, runtime: &Runtime, unit: UnitId, hex: HexId) -> Fallible<f64> {
        let Some(costs) = self.field.force(unit).map(|force| force.outlook.costs.clone()) else {
            return Ok(0.0);
        };
        let class = runtime.survey(|position| self.distances(position, &costs))?;
        let terrain = runtime.state().ground(hex).terrain;
        let exposure = match self.exposure.get(&terrain) {
            Some(known) => *known,
            None => self
                .try_terrain(runtime, hex)?
                .map_or(0.5, |found| *self.exposure.entry(terrain).or_insert(found)),
        };
        runtime.survey(|position| {
            let Some(force) = self.field.force(unit) else { return Ok(0.0) };
            let friends = self.field.stack(position, hex, true).filter(|(other, _)| *other != unit);
            let company: f64 = friends.map(|(_, friend)| friend.worth).sum();
            let (danger, menaced) = self.danger(position, force, hex, company, exposure)?;
            let in_range = (2..=force.outlook.range).contains(&self.gap[hex.index()].into());
            let share = self.bearing(force, &self.distances[class], hex) - danger
                + if menaced { self.support(position, unit, hex) } else { 0.0 }
                + if in_range && force.outlook.attacks { FIRE } else { 0.0 };
            let garrison = if company == 0.0 {
                self.garrison(force, &self.distances[class], hex)
            } else {
                0.0
            };
            Ok(force.worth * share + garrison + self.field.prize(hex))
        })
    }

    /// How well placed a unit is for what its side needs: to take, to hold, or to find the enemy.
    fn bearing(&self, force: &Force, distances: &Distances, hex: HexId) -> f64 {
        /// Stands for the distance to what cannot be reached, in turns.
        const FAR: f64 = 100.0;
        let turns = |costs: &Option<Vec<f64>>| {
            costs
                .as_ref()
                .map(|costs| (costs[hex.index()] / force.outlook.points.max(1.0)).min(FAR))
        };
        let (goal, home, enemy) =
            (turns(&distances.goal), turns(&distances.home), turns(&distances.enemy));
        let enemy = enemy.unwrap_or(0.0);
        match (goal, home) {
            // A unit that cannot attack is of use only on what we hold, or out of the way.
            (_, Some(home)) if !force.outlook.attacks => -SCREENING * home,
            (_, None) if !force.outlook.attacks => 0.0,
            (Some(goal), Some(home)) if self.field.winning => -PROGRESS * goal.min(home + 0.5),
            (Some(goal), _) => -PROGRESS * (0.75 * goal + 0.25 * enemy),
            (None, Some(home)) if self.field.winning => {
                -SCREENING * (HOMING * home + enemy.max(0.3))
            }
            (None, None) if self.field.winning => 0.0,
            (None, _) => -PROGRESS * enemy,
        }
    }

    /// What it is worth to be the one unit in an objective that we hold.
    fn garrison(&self, force: &Force, distances: &Distances, hex: HexId) -> f64 {
        let (Some(home), Some(enemy)) = (&distances.home, &distances.enemy) else { return 0.0 };
        if home[hex.index()] > 0.0 || enemy[hex.index()] > 1.5 * force.outlook.points {
            return 0.0;
        }
        self.field.stakes.iter().filter(|stake| stake.hex == hex).map(|stake| stake.points).sum()
    }

    /// The share of its worth that a unit may expect to lose in a hex, and whether it can be attacked.
    fn danger(
        &self,
        position: Position,
        force: &Force,
        hex: HexId,
        company: f64,
        exposure: f64,
    ) -> Fallible<(f64, bool)> {
        let (mut open, mut hostile, mut most, mut total) = ([false; 6], [false; 6], 0.0_f64, 0.0);
        for (direction, next) in position.board.around(hex) {
            let menace = self.menace[next.index()];
            if menace > 0.0 && Field::can_close(position, force, hex, direction, next)? {
                hostile[direction] = true;
                most = most.max(menace);
                total += menace.min(self.heaviest);
            }
        }
        if total == 0.0 {
            return Ok((0.0, false));
        }
        for (direction, next) in position.board.around(hex) {
            open[direction] = position.edge(&force.outlook.costs, hex, direction, next)?.is_some();
        }
        let has_way_back =
            (0..6).any(|way| open[way] && [5, 0, 1].iter().all(|turn| !hostile[(way + turn) % 6]));
        let odds = total.min(most) / (force.worth + company);
        let beaten = (2.0 * exposure * odds / (odds + 1.0)).min(1.0);
        Ok((beaten * if has_way_back { SETBACK } else { DISASTER }, true))
    }

    fn support(&self, position: Position, unit: UnitId, hex: HexId) -> f64 {
        let around = position.board.hex(hex).within(2).filter_map(|near| position.board.id(near));
        let held = around.filter(|near| {
            *near != hex && self.field.stack(position, *near, true).any(|(other, _)| other != unit)
        });
        SUPPORT * held.take(2).count() as f64
    }

    /// How often a defender in this hex's terrain is beaten, found by supposing a few even fights.
    fn try_terrain(&self, runtime: &Runtime, hex: HexId) -> Fallible<Option<f64>> {
        const TRIALS: usize = 6;
        if !runtime.defines("assess_attack") {
            return Ok(None);
        }
        let (ours, theirs, from, present) = runtime.survey(|position| {
            let units = |ours: bool| -> Vec<UnitId> {
                self.field
                    .on_map(position)
                    .filter(|(_, _, force)| force.ours == ours)
                    .map(|(unit, ..)| unit)
                    .take(TRIALS)
                    .collect()
            };
            let plain = position
                .board
                .around(hex)
                .find(|(direction, _)| position.state.ground(hex).edges[*direction] == 0);
            (
                units(true),
                units(false),
                plain.map(|(_, from)| from),
                position.state.stack(hex).to_vec(),
            )
        });
        let Some(from) = from.filter(|_| !ours.is_empty() && !theirs.is_empty()) else {
            return Ok(None);
        };
        let mut beaten = 0.0;
        for (defender, attacker) in ours.iter().cycle().zip(theirs.iter().cycle()).take(TRIALS) {
            let trial = runtime.suppose();
            present.iter().for_each(|unit| trial.place(*unit, None));
            trial.place(*defender, Some(hex));
            trial.place(*attacker, Some(from));
            let attack = Attack::new(vec![*attacker], vec![runtime.board().hex(hex)], None);
            let Ok(assessed) = runtime.assess(&attack)? else { return Ok(None) };
            let outcomes = runtime.board().catalog.results.iter().zip(assessed.chances.iter());
            beaten += outcomes
                .map(|(result, chance)| {
                    chance * result.defender.loss.max(result.defender.retreats.into())
                })
                .sum::<f64>();
        }
        Ok(Some(beaten / TRIALS as f64))
    }
}
