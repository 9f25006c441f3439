//! The selected units.
//!
//! Invariant: a selection stays on its units when they are renamed, and when others come or go.

use std::collections::{BTreeSet, HashSet};

use egui::Modifiers;

use super::{Click, Forces};
use crate::scenario::{Edit, Scenario, Unit};

#[derive(Default)]
pub(super) struct Selection {
    /// Places in the scenario's list.
    indexes: BTreeSet<usize>,
    ids: HashSet<String>,
    /// The scenario's version, and how many units it had then.
    seen: Option<(u64, usize)>,
    /// Where a run picked with Shift begins.
    anchor: Option<usize>,
    /// Grows with every change.
    pub stamp: u64,
    shown: u64,
}

impl Selection {
    pub fn follow(&mut self, scenario: &Scenario, version: u64) {
        let count = scenario.units.len();
        match self.seen.replace((version, count)) {
            Some(seen) if seen == (version, count) => {}
            Some((_, before)) if before == count => self.note(scenario),
            _ => {
                let found =
                    (0..count).filter(|index| self.ids.contains(&scenario.units[*index].id));
                self.indexes = found.collect();
                (self.anchor, self.stamp) = (self.indexes.first().copied(), self.stamp + 1);
            }
        }
    }

    fn note(&mut self, scenario: &Scenario) {
        self.ids = self.units(scenario).map(|(_, unit)| unit.id.clone()).collect();
        self.stamp += 1;
    }

    /// Selects units that are about to be added.
    pub fn expect(&mut self, units: &[Unit]) {
        (self.ids, self.seen) = (units.iter().map(|unit| unit.id.clone()).collect(), None);
    }

    /// Whether it has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::replace(&mut self.shown, self.stamp) != self.stamp
    }

    pub fn has(&self, index: usize) -> bool {
        self.indexes.contains(&index)
    }

    pub fn len(&self) -> usize {
        self.indexes.len()
    }

    pub fn indexes(&self) -> Vec<usize> {
        self.indexes.iter().copied().collect()
    }

    /// In the scenario's order.
    pub fn units<'a>(&self, scenario: &'a Scenario) -> impl Iterator<Item = (usize, &'a Unit)> {
        self.indexes.iter().filter_map(|index| Some((*index, scenario.units.get(*index)?)))
    }

    pub fn copies(&self, scenario: &Scenario) -> Vec<(usize, Unit)> {
        self.units(scenario).map(|(index, unit)| (index, unit.clone())).collect()
    }
}

impl Forces {
    /// Selects just these. Whatever was being done to the last selection on the map is over.
    pub(super) fn select(&mut self, scenario: &Scenario, indexes: impl IntoIterator<Item = usize>) {
        self.selection.indexes = indexes.into_iter().collect();
        self.selection.anchor = self.selection.indexes.first().copied();
        self.selection.note(scenario);
        if self.click != Click::Adds {
            self.click = Click::Selects;
        }
    }

    /// A click on some units: with Ctrl or Shift, it adds them or takes them out.
    pub(super) fn pick(&mut self, scenario: &Scenario, picked: &[usize], keys: Modifiers) {
        let mut indexes = BTreeSet::new();
        if keys.command || keys.shift {
            indexes.clone_from(&self.selection.indexes);
        }
        if picked.iter().all(|index| indexes.contains(index)) {
            indexes.retain(|index| picked.binary_search(index).is_err());
        } else {
            indexes.extend(picked);
        }
        self.select(scenario, indexes);
        self.selection.anchor = picked.first().copied();
    }

    /// A click on one of a list's units: with Shift, it selects the run from the last click.
    pub(super) fn pick_in(
        &mut self,
        scenario: &Scenario,
        list: &[usize],
        index: usize,
        keys: Modifiers,
    ) {
        let anchor = self.selection.anchor;
        let place = |wanted: usize| list.iter().position(|index| *index == wanted);
        match (anchor.filter(|_| keys.shift).and_then(place), place(index)) {
            (Some(from), Some(to)) => {
                let kept = if keys.command { self.selection.indexes() } else { Vec::new() };
                let run = &list[from.min(to)..=from.max(to)];
                self.select(scenario, run.iter().copied().chain(kept));
                self.selection.anchor = anchor;
            }
            _ => self.pick(scenario, &[index], keys),
        }
    }

    /// Changes every selected unit, in one edit.
    pub(super) fn change(&mut self, scenario: &Scenario, mut change: impl FnMut(&mut Unit)) {
        let mut units = self.selection.copies(scenario);
        units.iter_mut().for_each(|(_, unit)| change(unit));
        self.edits.push(Edit::ReplaceUnits(units));
    }
}
