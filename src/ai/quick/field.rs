//! The forces and the stakes, as one side sees them at one moment.

use std::cell::RefCell;
use std::rc::Rc;

use super::Style;
use super::cover::Cover;
use crate::board::{Fallible, Position, Terms, directions_where, opposite};
use crate::script::{Outlook, Runtime, Stake, Stance, StandingOrder};
use crate::state::{HexId, PhaseRun, ScorePart, State, UnitId, UnitStatus, Value};

/// A turn, a phase of it, and a count that tells one playing of that phase from the next.
pub(super) type Moment = (u32, Option<PhaseRun>, usize);

fn moment(state: &State) -> Moment {
    (state.clock.turn, state.clock.phase(), state.openings())
}

/// What the rules say of one unit.
pub(super) struct Force {
    pub worth: f64,
    pub outlook: Outlook,
    pub ours: bool,
    /// The standing order that it follows.
    pub order: Option<Rc<StandingOrder>>,
    /// The terms on which the rules last let it move.
    pub terms: Option<Rc<Terms>>,
    /// The hex that it last found no better than to stay in, with that hex's appeal then.
    pub rest: Option<(HexId, f64)>,
    /// The unit's fields when the rules said so.
    fields: Vec<Value>,
}

impl Force {
    /// Whether it may be sent up to an enemy.
    pub fn assaults(&self) -> bool {
        let Outlook { attacks, range, points, .. } = self.outlook;
        attacks && range == 0 && points > 0.0 && self.stance().is_none_or(|it| it == Stance::Attack)
    }

    /// Whether it has been told to keep out of a hex.
    #[inline]
    pub fn avoids(&self, hex: HexId) -> bool {
        self.order.as_ref().is_some_and(|order| order.avoids(hex))
    }

    /// Whether a step would go against its standing order.
    pub fn disobeys(&self, from: Option<HexId>, to: HexId) -> bool {
        let enters = self.avoids(to) && !from.is_some_and(|from| self.avoids(from));
        enters || from.is_some() && self.stance() == Some(Stance::Wait)
    }

    pub fn stance(&self) -> Option<Stance> {
        self.order.as_ref().and_then(|order| order.stance)
    }
}

#[derive(Default)]
pub(super) struct Field {
    pub side: usize,
    pub style: Style,
    /// When it was last surveyed.
    pub moment: Option<Moment>,
    /// For each unit that is in play or yet to come.
    forces: Vec<Option<Force>>,
    /// The objectives, and the score when the rules last listed them.
    pub stakes: Vec<Stake>,
    staked: Rc<Vec<ScorePart>>,
    orders: Vec<Option<Rc<StandingOrder>>>,
    /// For each hex, what taking it would do for our lead.
    prizes: Vec<f64>,
    cover: RefCell<Cover>,
    /// The share of the game that is left after this turn.
    pub time_left: f64,
    /// 1 on the last turn, and half as much for each before it.
    lateness: f64,
    /// Whether the enemy has yet to move again.
    pub faces_reply: bool,
    /// Whether we would win if the game ended now, and the turn and score when the rules last said.
    is_winning: bool,
    judged: Option<(u32, Rc<Vec<ScorePart>>)>,
    /// Whether we need more than we have, or are strong enough to go and get it anyway.
    presses: bool,
}

impl Field {
    /// An empty field, to be surveyed.
    pub fn new(side: usize) -> Field {
        Field { side, ..Field::default() }
    }

    /// Catches up with the position.
    pub fn survey(&mut self, runtime: &Runtime) -> Fallible<()> {
        self.catch_up(runtime, true)
    }

    /// Unless it `is_thorough` or a turn has begun, the verdict and the standing orders are taken
    /// to stand, and the stakes too if the score has.
    pub fn catch_up(&mut self, runtime: &Runtime, is_thorough: bool) -> Fallible<()> {
        let (state, scenario) = (runtime.state(), &runtime.board().scenario);
        let (turn, turns) = (state.clock.turn, scenario.turns);
        let before = self.moment.replace(moment(&state));
        let is_new_turn = before.is_none_or(|before| before.0 != turn);
        self.muster(runtime, is_new_turn)?;
        self.prizes.resize(runtime.board().hex_count(), 0.0);
        self.stakes.iter().for_each(|old| self.prizes[old.hex.index()] = 0.0);
        let (is_thorough, score) = (is_thorough || is_new_turn, &state.clock.score);
        if std::mem::replace(&mut self.staked, score.clone()) != *score || is_thorough {
            self.stakes = runtime.stakes()?;
        }
        let mut has_goal = false;
        for stake in self.stakes.iter().filter(|stake| stake.held_by != Some(self.side)) {
            has_goal = true;
            self.prizes[stake.hex.index()] +=
                stake.points * if stake.held_by.is_some() { 2.0 } else { 1.0 };
        }
        self.time_left = f64::from(turns.saturating_sub(turn)) / f64::from(turns.max(1));
        self.lateness = 1.0 / f64::from(1 << turns.saturating_sub(turn).min(30));
        self.faces_reply = turn < turns || self.side + 1 < scenario.sides.len();
        let [theirs, ours] = self.worths();
        let is_stale = |(then, scored): &(u32, _)| *then != turn || is_thorough && scored != score;
        if before.is_none() || !self.is_enemys_turn() && self.judged.as_ref().is_none_or(is_stale) {
            self.judged = Some((turn, score.clone()));
            self.is_winning = runtime.verdict()?.winner == Some(self.side);
        }
        self.presses = !self.is_winning || ours > self.style.mastery * theirs && has_goal;
        if is_thorough {
            self.orders = runtime.standing_orders(self.side)?;
        }
        for (index, force) in self.forces.iter_mut().enumerate() {
            let order = self.orders.get(index).cloned().flatten();
            force.iter_mut().for_each(|force| force.order = order.clone());
        }
        Ok(())
    }

    /// Whether it was another side's part of the turn when it was last surveyed.
    pub fn is_enemys_turn(&self) -> bool {
        self.moment.and_then(|(_, run, _)| run?.side).is_some_and(|side| side != self.side)
    }

    /// Catches up roughly, unless that has been done in this phase and still covers every unit.
    pub fn glance(&mut self, runtime: &Runtime) -> Fallible<()> {
        let state = runtime.state();
        let is_current =
            self.moment == Some(moment(&state)) && self.forces.len() == state.units().len();
        if is_current { Ok(()) } else { self.catch_up(runtime, false) }
    }

    /// Asks the rules about each unit that is new, or whose fields have changed. As a turn starts,
    /// it asks about one more of each side and kind, and if that one has changed, about the rest.
    fn muster(&mut self, runtime: &Runtime, is_new_turn: bool) -> Fallible<()> {
        let (state, declared) = (runtime.state(), &runtime.board().catalog.fields);
        let shown: Vec<usize> = (0..declared.len()).filter(|at| !declared[*at].internal).collect();
        let mut sampled: Vec<(usize, &str, bool)> = Vec::new();
        self.forces.resize_with(state.units().len(), || None);
        let start = state.clock.turn as usize * 7 % self.forces.len().max(1);
        for index in (start..self.forces.len()).chain(0..start) {
            let (id, known) = (UnitId::new(index), &mut self.forces[index]);
            let unit = state.unit(id);
            if matches!(unit.status, UnitStatus::Eliminated | UnitStatus::Exited) {
                *known = None;
                continue;
            }
            let ask = || -> Fallible<Force> {
                let (worth, outlook) = (runtime.worth(id)?.max(0.01), runtime.outlook(id)?);
                let (ours, fields) = (unit.side == self.side, unit.fields.clone());
                Ok(Force { worth, outlook, ours, order: None, terms: None, rest: None, fields })
            };
            let is_same = |force: &&mut Force| {
                force.ours == (unit.side == self.side)
                    && shown.iter().all(|at| force.fields[*at] == unit.fields[*at])
            };
            let Some(force) = known.as_mut().filter(is_same) else {
                *known = Some(ask()?);
                continue;
            };
            if !is_new_turn {
                continue;
            }
            let group = (unit.side, &*unit.identity.kind);
            let sample = sampled.iter().find(|(side, kind, _)| (*side, *kind) == group);
            if sample.is_none_or(|(.., has_changed)| *has_changed) {
                let old = std::mem::replace(force, ask()?);
                if sample.is_none() {
                    let has_changed = old.worth != force.worth || old.outlook != force.outlook;
                    sampled.push((group.0, group.1, has_changed));
                }
            }
        }
        Ok(())
    }

    /// The worth of the enemy's units and of ours.
    fn worths(&self) -> [f64; 2] {
        let mut sums = [0.0; 2];
        self.forces.iter().flatten().for_each(|force| sums[usize::from(force.ours)] += force.worth);
        sums
    }

    /// Our worth less the enemy's, and the same for the units that cannot attack.
    pub fn material(&mut self, runtime: &Runtime) -> Fallible<[f64; 2]> {
        self.muster(runtime, false)?;
        let [theirs, ours] = self.worths();
        let idle = self.forces.iter().flatten().filter(|force| !force.outlook.attacks);
        let idle = idle.map(|force| if force.ours { force.worth } else { -force.worth });
        Ok([ours - theirs, idle.sum()])
    }

    pub fn is_pressing(&self) -> bool {
        self.presses
    }

    /// Whether a unit is out to take ground, and not to keep it.
    pub fn presses(&self, force: &Force) -> bool {
        force.stance().map_or(self.presses, |stance| stance == Stance::Attack)
    }

    #[inline]
    pub fn force(&self, unit: UnitId) -> Option<&Force> {
        self.forces.get(unit.index())?.as_ref()
    }

    pub fn note_terms(&mut self, unit: UnitId, terms: Option<Rc<Terms>>) {
        if let Some(Some(force)) = self.forces.get_mut(unit.index()) {
            force.terms = terms;
        }
    }

    pub fn note_rest(&mut self, unit: UnitId, rest: Option<(HexId, f64)>) {
        if let Some(Some(force)) = self.forces.get_mut(unit.index()) {
            force.rest = rest;
        }
    }

    /// Each unit on the map, with its hex.
    pub fn on_map<'a>(
        &'a self,
        position: Position<'a>,
    ) -> impl Iterator<Item = (UnitId, HexId, &'a Force)> {
        position.state.units().filter_map(|(id, unit)| Some((id, unit.at?, self.force(id)?)))
    }

    /// The bits of our side, or of all the others.
    #[inline]
    pub fn sides(&self, ours: bool) -> u64 {
        if ours { 1 << self.side } else { !(1 << self.side) }
    }

    /// Whether a hex has units of ours, or of the enemy's.
    #[inline]
    pub fn is_held(&self, position: Position, hex: HexId, ours: bool) -> bool {
        position.state.sides_in(hex) & self.sides(ours) != 0
    }

    /// Our units in a hex, or the enemy's.
    #[inline]
    pub fn stack<'a>(
        &'a self,
        position: Position<'a>,
        hex: HexId,
        ours: bool,
    ) -> impl Iterator<Item = (UnitId, &'a Force)> {
        let forces =
            position.state.stack(hex).iter().filter_map(|unit| Some((*unit, self.force(*unit)?)));
        forces.filter(move |(_, force)| force.ours == ours)
    }

    pub fn worth_in(&self, position: Position, hex: HexId, ours: bool) -> f64 {
        self.stack(position, hex, ours).map(|(_, force)| force.worth).sum()
    }

    /// A share that grows to the whole by the last turn, when what is held is kept.
    #[inline]
    pub fn lately(&self, share: f64) -> f64 {
        share + (1.0 - share) * self.lateness
    }

    #[inline]
    pub fn prize(&self, hex: HexId) -> f64 {
        self.lately(self.style.taking) * self.prizes[hex.index()]
    }

    /// How often a defender in a hex is beaten by its equal, from the worst of some directions, with
    /// a bit for each, or with none from afar.
    #[inline]
    pub fn exposure(&self, runtime: &Runtime, hex: HexId, directions: u8) -> Fallible<f64> {
        self.cover.borrow_mut().exposure(runtime, self, hex, directions)
    }

    /// What its exposure is at least, as far as is known.
    #[inline]
    pub fn least_exposure(&self, position: Position, hex: HexId) -> f64 {
        self.cover.borrow().plain(position.board, position.state, hex).unwrap_or(0.0)
    }

    /// Notes that a hex will be ours, so that no second unit goes for it.
    pub fn claim(&mut self, hex: HexId) {
        self.prizes[hex.index()] = 0.0;
    }

    /// The neighbours of a hex that hold a unit of ours, or of the enemy's, whose zone reaches it.
    #[inline]
    pub fn zones_on(&self, position: Position, hex: HexId, ours: bool) -> Fallible<Around> {
        let ring = position.board.ring(hex);
        let mut sources = Around { ring, directions: 0 };
        for direction in directions_where(|way| self.is_held(position, ring[way], ours)) {
            let from = ring[direction];
            if from != hex
                && let Some(zone) =
                    self.stack(position, from, ours).find_map(|it| it.1.outlook.zone.as_ref())
                && position.edge(zone, from, opposite(direction), hex)?.is_some()
            {
                sources.directions |= 1 << direction;
            }
        }
        Ok(sources)
    }

    /// Whether a unit in `from` could come to grips with one in the neighbouring hex.
    #[inline]
    pub fn can_close(
        position: Position,
        force: &Force,
        from: HexId,
        direction: usize,
        to: HexId,
    ) -> Fallible<bool> {
        let table = force.outlook.zone.as_ref().unwrap_or(&force.outlook.costs);
        Ok(position.edge(table, from, direction, to)?.is_some())
    }

    /// Whether a unit has no hex to fall back to, clear of its foes and their zones.
    pub fn is_trapped(&self, position: Position, force: &Force, hex: HexId) -> Fallible<bool> {
        if force.outlook.points <= 0.0 {
            return Ok(true);
        }
        let (ring, steps) = (position.board.ring(hex), position.edges(&force.outlook.costs, hex)?);
        let foes = self.sides(!force.ours);
        let is_open = |way: &usize| {
            steps[*way].is_finite() && position.state.sides_in(ring[*way]) & foes == 0
        };
        let mut open = (0..6).filter(is_open).map(|way| ring[way]);
        // A hex with no foe beside it is much the quicker to judge.
        if open.clone().any(|to| position.sides_around(to) & foes == 0) {
            return Ok(false);
        }
        open.try_fold(true, |is_trapped, to| {
            Ok(is_trapped && !self.zones_on(position, to, !force.ours)?.is_empty())
        })
    }
}

/// Some of a hex's neighbours.
#[derive(Clone, Copy)]
pub(super) struct Around {
    ring: [HexId; 6],
    directions: u8,
}

impl Around {
    pub fn is_empty(self) -> bool {
        self.directions == 0
    }

    pub fn hexes(self) -> impl Iterator<Item = HexId> {
        (0..6).filter(move |way| self.directions >> way & 1 == 1).map(move |way| self.ring[way])
    }
}
