//! The forces and the stakes, as one side sees them at one moment.

use std::collections::BTreeMap;

use crate::board::{Fallible, Position, opposite};
use crate::script::{Outlook, Runtime, Stake};
use crate::state::{HexId, PhaseRun, UnitId, UnitStatus, Value};

/// A turn, and a phase of it.
pub(super) type Moment = (u32, Option<PhaseRun>);

/// What the rules say of one unit.
pub(super) struct Force {
    pub worth: f64,
    pub outlook: Outlook,
    pub ours: bool,
    /// The unit's fields when the rules said so.
    fields: Vec<Value>,
}

#[derive(Default)]
pub(super) struct Field {
    pub side: usize,
    /// When it was last surveyed.
    pub moment: Moment,
    /// For each unit that is in play or yet to come.
    forces: Vec<Option<Force>>,
    pub stakes: Vec<Stake>,
    /// What taking each hex that we don't hold would do for our lead.
    prizes: BTreeMap<HexId, f64>,
    /// The share of the game that is left after this turn.
    pub time_left: f64,
    /// Whether we would win if the game ended now.
    pub winning: bool,
}

impl Field {
    /// An empty field, to be surveyed.
    pub fn new(side: usize) -> Field {
        Field { side, ..Field::default() }
    }

    /// Catches up with the position. Within a turn, the rules are asked again only about units
    /// whose fields have changed.
    pub fn survey(&mut self, runtime: &Runtime) -> Fallible<()> {
        let state = runtime.state();
        let (turn, turns) = (state.clock.turn, runtime.board().scenario.turns);
        if std::mem::replace(&mut self.moment, (turn, state.clock.phase())).0 != turn {
            self.forces.clear();
        }
        self.forces.resize_with(state.units().len(), || None);
        for ((id, unit), known) in state.units().zip(&mut self.forces) {
            if !matches!(unit.status, UnitStatus::OnMap | UnitStatus::Waiting) {
                *known = None;
            } else if known.as_ref().is_none_or(|force| force.fields != unit.fields) {
                let (worth, outlook) = (runtime.worth(id)?.max(0.01), runtime.outlook(id)?);
                *known = Some(Force {
                    worth,
                    outlook,
                    ours: unit.side == self.side,
                    fields: unit.fields.clone(),
                });
            }
        }
        self.stakes = runtime.stakes()?;
        self.prizes.clear();
        for stake in self.stakes.iter().filter(|stake| stake.held_by != Some(self.side)) {
            *self.prizes.entry(stake.hex).or_default() +=
                stake.points * if stake.held_by.is_some() { 2.0 } else { 1.0 };
        }
        self.time_left = f64::from(turns.saturating_sub(turn)) / f64::from(turns.max(1));
        self.winning = runtime.verdict()?.winner == Some(self.side);
        Ok(())
    }

    pub fn force(&self, unit: UnitId) -> Option<&Force> {
        self.forces.get(unit.index())?.as_ref()
    }

    /// Each unit on the map, with its hex.
    pub fn on_map<'a>(
        &'a self,
        position: Position<'a>,
    ) -> impl Iterator<Item = (UnitId, HexId, &'a Force)> {
        position.state.units().filter_map(|(id, unit)| Some((id, unit.at?, self.force(id)?)))
    }

    /// Our units in a hex, or the enemy's.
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

    pub fn prize(&self, hex: HexId) -> f64 {
        self.prizes.get(&hex).copied().unwrap_or(0.0)
    }

    /// Notes that a hex will be ours, so that no second unit goes for it.
    pub fn claim(&mut self, hex: HexId) {
        self.prizes.remove(&hex);
    }

    /// The neighbours of a hex that hold a unit of ours, or of the enemy's, whose zone reaches it.
    pub fn zones_on(&self, position: Position, hex: HexId, ours: bool) -> Fallible<Vec<HexId>> {
        let mut sources = Vec::new();
        for (direction, from) in position.board.around(hex) {
            let zone =
                self.stack(position, from, ours).find_map(|(_, force)| force.outlook.zone.as_ref());
            if let Some(zone) = zone
                && position.edge(zone, from, opposite(direction), hex)?.is_some()
            {
                sources.push(from);
            }
        }
        Ok(sources)
    }

    /// Whether a unit in `from` could come to grips with one in the neighbouring hex.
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
        for (direction, to) in position.board.around(hex).filter(|_| force.outlook.points > 0.0) {
            if self.stack(position, to, !force.ours).next().is_none()
                && position.edge(&force.outlook.costs, hex, direction, to)?.is_some()
                && self.zones_on(position, to, !force.ours)?.is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
