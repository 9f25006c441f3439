//! How good a hex is to stand in: nearer the goal, in line with friends, and out of harm's way.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::field::{Field, Force, Moment};
use super::lie::{self, Approaches, Distances};
use super::proof::Proof;
use super::threat::{Enemy, Flanks, Threat};
use crate::board::{EdgeTable, Fallible, Position};
use crate::script::{Runtime, StandingOrder};
use crate::state::{HexId, UnitId};

/// For a unit with a standing order, for each turn of marching from where it is sent, and for
/// being where it is not to go.
const OBEDIENCE: f64 = 1.5;

/// How near the enemy a screen stands, in turns of marching: near enough to strike back.
const STAND_OFF: f64 = 0.6;

/// Within this many turns of marching from the enemy, cover and flanks matter.
const NEAR: f64 = 2.5;

/// Stands for the distance to what cannot be reached, in turns.
const FAR: f64 = 100.0;

/// What a hex that a unit is to avoid adds to a way through it, in movement points.
const SHUNNED: f64 = 50.0;

/// A movement class, and the standing order whose avoided hexes it must go round.
#[derive(Clone)]
struct Class(Rc<EdgeTable>, Option<Rc<StandingOrder>>);

impl Class {
    fn avoided(&self) -> &[HexId] {
        self.1.as_ref().map_or(&[], |order| &order.avoid)
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Class) -> bool {
        self.0 == other.0 && self.avoided() == other.avoided()
    }
}

/// The distances to some hexes for one class.
struct Way {
    class: Class,
    to: Vec<HexId>,
    distances: Option<Distances>,
    /// Whether it depends on where the enemy stood, and so lasts only until the next survey.
    is_passing: bool,
}

#[derive(Default)]
pub(super) struct Ground {
    pub field: Field,
    enemy: Enemy,
    gaps: Vec<u32>,
    ways: Vec<Way>,
    approaches: Vec<(Rc<EdgeTable>, Approaches)>,
    /// The bearings worked out since the survey, by class.
    bearings: Vec<(Class, [Option<Distances>; 3])>,
    ground_version: u64,
    surveyed: Option<Moment>,
    /// That no unit may leave an enemy's zone.
    pub zones_pin: Proof,
    /// That a unit which stands clear of the enemy may move as it last could.
    pub terms_last: Proof,
}

/// What draws one unit across the map.
pub(super) struct Pull {
    unit: UnitId,
    /// Each thing that it would be near, with the weight of each movement point from it.
    lures: Vec<(Distances, f64)>,
    /// A goal that it would sooner be near than the first of those, if that is nearer.
    chance: Option<(Distances, f64)>,
    home: Option<Distances>,
    enemy: Option<Distances>,
    points: f64,
    /// Whether it is to keep ground, and so is content to be some way short of the enemy.
    holds: bool,
    /// The most that anything but distance and objectives can add to a hex's appeal.
    pub leeway: f64,
}

/// What draws each of some units, and the appeal of the hex that it stands in.
pub(super) type Stays = FxHashMap<UnitId, (Pull, f64)>;

impl Pull {
    /// How well placed the unit is in a hex for what its side needs.
    #[inline]
    pub fn bearing(&self, hex: HexId) -> f64 {
        let cost = |(distances, weight): &(Distances, f64)| {
            f64::from(distances[hex.index()]).min(FAR * self.points) * weight
        };
        let mut lured: f64 = self.lures.iter().map(cost).sum();
        if let (true, [_, (enemy, weight)]) = (self.holds, &self.lures[..]) {
            lured += (STAND_OFF * self.points - f64::from(enemy[hex.index()])).max(0.0) * weight;
        }
        -self.chance.as_ref().map_or(lured, |chance| lured.min(cost(chance)))
    }

    /// The most that a turn's march from a hex could add to its bearing.
    pub fn stride(&self, hex: HexId) -> f64 {
        let saved = |(distances, weight): &(Distances, f64)| {
            f64::from(distances[hex.index()]).min(self.points) * weight
        };
        self.lures.iter().map(saved).sum()
    }

    /// Whether an enemy may be near enough to come up to. Its own hex need not be paid for.
    pub fn could_engage(&self, hex: HexId) -> bool {
        self.is_near(hex, 1.4)
    }

    /// Whether a hex is one that we hold, and that the enemy could soon reach.
    #[inline]
    pub fn needs_guard(&self, hex: HexId) -> bool {
        self.home.as_ref().is_some_and(|home| home[hex.index()] == 0.0) && self.is_near(hex, 1.5)
    }

    fn is_near(&self, hex: HexId, turns: f64) -> bool {
        self.enemy.as_ref().is_some_and(|it| f64::from(it[hex.index()]) <= turns * self.points)
    }
}

impl Ground {
    pub fn new(side: usize) -> Ground {
        Ground { field: Field::new(side), ..Ground::default() }
    }

    /// Forgets the position, though not what has been learnt of the rules.
    pub fn forget(&mut self) {
        (self.surveyed, self.field.moment) = (None, None);
        self.bearings.clear();
        self.ways.retain(|way| !way.is_passing);
    }

    /// Catches up with the position, and works out afresh where the enemy is and can go.
    pub fn survey(&mut self, runtime: &Runtime) -> Fallible<()> {
        self.field.survey(runtime)?;
        self.bearings.clear();
        let version = runtime.state().ground_version();
        let has_changed = std::mem::replace(&mut self.ground_version, version) != version;
        self.approaches.retain(|_| !has_changed);
        let is_crowded = self.ways.len() > 16;
        self.ways.retain(|way| !way.is_passing && !has_changed && !is_crowded);
        self.look_at_enemy(runtime, true)
    }

    /// [`Ground::survey`] for a step of a hex or so, for which the old distances will do.
    pub fn glance(&mut self, runtime: &Runtime) -> Fallible<()> {
        self.field.glance(runtime)?;
        // The enemy has not marched if it is still the same side's part of the turn.
        let part =
            |moment: Option<Moment>| moment.map(|(turn, run, _)| (turn, run.map(|run| run.side)));
        if part(self.surveyed) == part(self.field.moment) {
            return Ok(());
        }
        // In the enemy's part of the turn, we shall move again before it does.
        self.look_at_enemy(runtime, self.surveyed.is_none() || !self.field.is_enemys_turn())
    }

    /// Notes where the enemy is and, if that `matters`, where it can go.
    fn look_at_enemy(&mut self, runtime: &Runtime, matters: bool) -> Fallible<()> {
        let field = &self.field;
        runtime.survey(|position| {
            let (mut range, mut heaviest) = (1, 0.0_f64);
            for (_, hex, force) in field.on_map(position) {
                if force.ours {
                    range = range.max(force.outlook.range);
                } else {
                    heaviest =
                        heaviest.max(field.worth_in(position, hex, false).max(1.5 * force.worth));
                }
            }
            let enemies = field.on_map(position).filter(|(_, _, force)| !force.ours);
            self.gaps = position.board.gaps(enemies.map(|(_, hex, _)| hex), range);
            if matters {
                self.enemy = Enemy { menaces: lie::menaces(field, position)?, heaviest };
            }
            self.surveyed = field.moment;
            Ok(())
        })
    }

    #[inline]
    pub fn is_beside_enemy(&self, hex: HexId) -> bool {
        self.gaps[hex.index()] == 1
    }

    /// The distances to some hexes. With a `toll`, each hex beside an enemy costs that much more.
    fn way(
        &mut self,
        position: Position,
        class: &Class,
        to: Vec<HexId>,
        toll: Option<f64>,
    ) -> Fallible<Option<Distances>> {
        let is_passing = toll.is_some();
        let is_it =
            |way: &&Way| way.class == *class && way.to == to && way.is_passing == is_passing;
        if let Some(way) = self.ways.iter().find(is_it) {
            return Ok(way.distances.clone());
        }
        let toll = |hex: HexId| match class.1.as_ref().is_some_and(|order| order.avoids(hex)) {
            true => SHUNNED,
            false => toll.filter(|_| self.gaps[hex.index()] <= 1).unwrap_or(0.0),
        };
        let known = self.approaches.iter().position(|(costs, _)| *costs == class.0);
        if known.is_none() {
            self.approaches.push((class.0.clone(), Approaches::new(position, &class.0)?));
        }
        let approaches = &self.approaches[known.unwrap_or(self.approaches.len() - 1)].1;
        let distances = approaches.distances_to(position.board, &to, toll);
        self.ways.push(Way { class: class.clone(), to, distances: distances.clone(), is_passing });
        Ok(distances)
    }

    /// The distances to the objectives that we lack, to those that we hold, and to the enemy.
    fn bearings(
        &mut self,
        position: Position,
        class: &Class,
        points: f64,
    ) -> Fallible<[Option<Distances>; 3]> {
        if let Some((_, known)) = self.bearings.iter().find(|it| it.0 == *class) {
            return Ok(known.clone());
        }
        let field = &self.field;
        let [goals, homes] = [false, true].map(|ours| -> Vec<HexId> {
            let stakes = field.stakes.iter().filter(|stake| stake.points > 0.0);
            stakes.filter(|it| (it.held_by == Some(field.side)) == ours).map(|it| it.hex).collect()
        });
        let enemies = field.on_map(position).filter(|it| !it.2.ours).map(|it| it.1).collect();
        let detour = (field.style.detour * points).round().max(0.0);
        // A side that only holds seeks no way round the enemy, so its old way still serves.
        let detour = Some(detour).filter(|_| field.is_pressing() || class.1.is_some());
        let found = [
            self.way(position, class, goals, detour)?,
            self.way(position, class, homes, None)?,
            self.way(position, class, enemies, Some(0.0))?,
        ];
        self.bearings.push((class.clone(), found.clone()));
        Ok(found)
    }

    /// What draws a unit: to take, to hold, to find the enemy, or to go where it is sent.
    pub fn pull(&mut self, runtime: &Runtime, unit: UnitId) -> Fallible<Option<Pull>> {
        let Some(force) = self.field.force(unit) else { return Ok(None) };
        let (style, presses, worth) = (self.field.style, self.field.presses(force), force.worth);
        let (costs, order) = (force.outlook.costs.clone(), force.order.clone());
        let (points, attacks) = (force.outlook.points.max(1.0), force.outlook.attacks);
        let fire = if force.outlook.range > 0 { style.fire } else { 0.0 };
        let ([goal, home, enemy], post) = runtime.survey(|position| -> Fallible<_> {
            let class = Class(costs, order.clone());
            let post = order.filter(|order| !order.hexes.is_empty());
            let post = post.map(|order| self.way(position, &class, order.hexes.clone(), None));
            // A unit that only holds must still watch the enemy in the hexes that it avoids.
            let class = Class(class.0, class.1.filter(|_| presses));
            Ok((self.bearings(position, &class, points)?, post.transpose()?.flatten()))
        })?;
        let haste = 1.0 + style.urgency * (1.0 - self.field.time_left);
        let (lures, chance) = match (&post, &goal, &home) {
            (Some(_), ..) => (vec![(&post, OBEDIENCE)], None),
            // A unit that cannot attack is of use only on what we hold, or out of the way.
            _ if !attacks => (vec![(&home, style.homing)], None),
            (_, Some(_), _) if presses => {
                (vec![(&goal, haste * style.progress), (&enemy, haste * style.pursuit)], None)
            }
            (_, None, _) if presses => {
                (vec![(&enemy, haste * (style.progress + style.pursuit))], None)
            }
            (.., Some(_)) => (vec![(&home, style.homing), (&enemy, style.screening)], goal.clone()),
            (.., None) => (Vec::new(), None),
        };
        let weighted = |distances: Distances, weight: f64| (distances, worth * weight / points);
        let lures =
            lures.into_iter().filter_map(|(to, weight)| Some(weighted(to.clone()?, weight)));
        Ok(Some(Pull {
            unit,
            lures: lures.collect(),
            chance: chance.map(|goal| weighted(goal, style.greed)),
            home,
            enemy,
            points,
            holds: !presses,
            leeway: worth
                * (2.0 * style.support
                    + fire
                    + style.cover[usize::from(presses)]
                    + style.stacking.max(0.0)
                    + style.whim),
        }))
    }

    /// What a unit gains by being in a hex and not where it is.
    pub fn gain(
        &mut self,
        runtime: &Runtime,
        stays: &mut Stays,
        unit: UnitId,
        to: HexId,
    ) -> Fallible<f64> {
        let (pull, staying) = match stays.entry(unit) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let from = runtime.state().unit(unit).at;
                let Some((from, pull)) = from.zip(self.pull(runtime, unit)?) else {
                    return Ok(0.0);
                };
                let staying = self.appeal(runtime, &pull, from)?;
                place.insert((pull, staying))
            }
        };
        Ok(self.appeal(runtime, pull, to)? - *staying)
    }

    /// The share of its worth that a unit gains by having a target from a hex.
    #[inline]
    fn fire(&self, force: &Force, hex: HexId) -> f64 {
        let is_in_range = (2..=force.outlook.range).contains(&self.gaps[hex.index()]);
        if force.outlook.attacks && is_in_range { self.field.style.fire } else { 0.0 }
    }

    /// The most that a hex's appeal can be above its bearing, if it is no objective.
    #[inline]
    pub fn leeway(&self, position: Position, pull: &Pull, force: &Force, hex: HexId) -> f64 {
        let (field, style) = (&self.field, &self.field.style);
        let mut share = self.fire(force, hex) + style.whim;
        if field.faces_reply && pull.is_near(hex, NEAR) {
            let cover = style.cover[usize::from(!pull.holds)];
            share += 2.0 * style.support
                + cover * (1.0 - field.least_exposure(position, hex))
                + style.stacking.max(0.0);
        }
        force.worth * share
    }

    /// What it is worth to have a unit in a hex, to be compared with its other hexes.
    pub fn appeal(&self, runtime: &Runtime, pull: &Pull, hex: HexId) -> Fallible<f64> {
        let (field, style) = (&self.field, &self.field.style);
        let Some(force) = field.force(pull.unit) else { return Ok(0.0) };
        let is_near = field.faces_reply && pull.is_near(hex, NEAR);
        let (company, threat, friends) = runtime.survey(|position| -> Fallible<_> {
            let stack = field.stack(position, hex, true).filter(|(other, _)| *other != pull.unit);
            let company: f64 = stack.map(|(_, friend)| friend.worth).sum();
            if !is_near {
                return Ok((company, Threat::default(), 0));
            }
            let flanks = Flanks::of(field, position, pull.unit, hex);
            Ok((company, self.enemy.threat(field, position, force, &flanks)?, flanks.guarded()))
        })?;
        let mut share = style.support * f64::from(friends);
        if is_near {
            // With no threat yet, the ground is judged from the side on which the enemy lies.
            let ring = runtime.board().ring(hex);
            let nearer = |way: &usize| {
                pull.enemy.as_ref().is_some_and(|it| it[ring[*way].index()] < it[hex.index()])
            };
            let directions = match threat.directions {
                0 => (0..6).filter(nearer).fold(0, |bits, way| bits | 1 << way),
                directions => directions,
            };
            let exposure = field.exposure(runtime, hex, directions)?;
            let odds = threat.worth / (force.worth + company);
            let beaten = (2.0 * exposure * odds / (odds + 1.0)).min(1.0);
            let setback = (style.setback * (1.0 + style.frailty * odds)).min(style.disaster);
            share += style.cover[usize::from(field.presses(force))] * (1.0 - exposure)
                + if company > 0.0 { style.stacking } else { 0.0 }
                - beaten * if threat.can_surround { style.disaster } else { setback };
        }
        share += self.fire(force, hex) - if force.avoids(hex) { OBEDIENCE } else { 0.0 };
        let mut points = field.prize(hex);
        if company == 0.0 && field.faces_reply && pull.needs_guard(hex) {
            let stakes = field.stakes.iter().filter(|stake| stake.hex == hex);
            points += field.lately(style.guarding) * stakes.map(|stake| stake.points).sum::<f64>();
        }
        Ok(pull.bearing(hex) + force.worth * share + points)
    }
}
