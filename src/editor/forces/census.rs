//! The units sorted by how they start, and what is wrong with them.

use std::collections::{BTreeMap, HashMap};

use crate::hex::Hex;
use crate::problem::{Problem, Spot};
use crate::scenario::{Effect, Scenario};

/// A counter on the turn track.
#[derive(Clone, Copy)]
pub(super) struct Due {
    pub unit: usize,
    /// The event that brings it in, if that is why it is there.
    pub event: Option<usize>,
}

/// The turn under which the track shows what an event may bring in at any time.
pub(super) const ANY_TURN: u32 = 0;

/// Units are given by their places in the scenario's list.
#[derive(Default)]
pub(super) struct Census {
    version: Option<u64>,
    /// Those that have no way on to the map.
    pub unplaced: Vec<usize>,
    /// By turn, and by the place of their side.
    pub due: BTreeMap<(u32, usize), Vec<Due>>,
    /// The first turn on which each entry hex is used.
    pub entries: BTreeMap<Hex, u32>,
    /// By the name of their set-up zone.
    pub zones: BTreeMap<String, Vec<usize>>,
    /// By the name of a box, those that start in it and those that arrive in it.
    pub boxes: BTreeMap<String, [Vec<usize>; 2]>,
    /// The first problem of each unit that has one.
    pub faults: BTreeMap<usize, String>,
    problems: Vec<Problem>,
}

impl Census {
    pub fn follow(&mut self, scenario: &Scenario, version: u64, problems: &[Problem]) {
        if self.version == Some(version) && self.problems == problems {
            return;
        }
        *self = Census { version: Some(version), problems: problems.into(), ..Census::default() };
        let units = scenario.units.iter().enumerate();
        let by_id: HashMap<&str, usize> = units.clone().map(|(i, unit)| (&*unit.id, i)).collect();
        let mut is_called = vec![false; scenario.units.len()];
        for (index, unit) in units.clone() {
            if let Some(arrival) = &unit.arrives {
                self.schedule(
                    scenario,
                    Due { unit: index, event: None },
                    arrival.turn,
                    &arrival.at,
                );
            }
            let later = unit.arrives.as_ref().and_then(|due| due.in_box.as_ref());
            for (half, name) in [unit.in_box.as_ref(), later].into_iter().enumerate() {
                let Some(name) = name else { continue };
                self.boxes.entry(name.clone()).or_default()[half].push(index);
            }
            if let Some(zone) = &unit.deploys {
                self.zones.entry(zone.clone()).or_default().push(index);
            }
        }
        for (index, event) in scenario.events.iter().enumerate() {
            for effect in &event.then {
                let Effect::BringIn { units: ids, at } = effect else { continue };
                for &unit in ids.iter().filter_map(|id| by_id.get(&**id)) {
                    let turn = event.when.turn.unwrap_or(ANY_TURN);
                    self.schedule(scenario, Due { unit, event: Some(index) }, turn, at);
                    is_called[unit] = true;
                }
            }
        }
        self.unplaced.extend(units.filter_map(|(index, unit)| {
            let has_start = unit.at.is_some() || unit.arrives.is_some() || unit.deploys.is_some();
            (!has_start && unit.in_box.is_none() && !is_called[index]).then_some(index)
        }));
        for problem in problems {
            if let Some(Spot::Unit(id)) = &problem.spot
                && let Some(index) = by_id.get(&**id)
            {
                self.faults.entry(*index).or_insert_with(|| problem.message.clone());
            }
        }
    }

    fn schedule(&mut self, scenario: &Scenario, due: Due, turn: u32, entries: &[Hex]) {
        let side = scenario.side_index(&scenario.units[due.unit].side);
        self.due.entry((turn, side.unwrap_or_default())).or_default().push(due);
        for hex in entries {
            let first = self.entries.entry(*hex).or_insert(turn);
            *first = turn.min(*first);
        }
    }
}
