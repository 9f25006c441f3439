//! The changes that edits of the order of battle come to.
//!
//! Invariant: an edit of many units passes over the list once, however many it changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::edit::tidy_hexes;
use super::history::{Change, Draft};
use super::read::UNIT_KEYS;
use super::{Effect, Scenario, Unit};

pub(super) fn find(draft: &Draft, id: &str) -> Option<usize> {
    draft.scenario.units.iter().position(|unit| unit.id == id)
}

fn tidied(draft: &Draft, mut unit: Unit) -> Unit {
    let grid = &draft.scenario.map.grid;
    unit.at = unit.at.filter(|hex| grid.contains(*hex));
    unit.arrives.iter_mut().for_each(|arrival| tidy_hexes(grid, &mut arrival.at));
    unit.fields.retain(|key, value| {
        !(value.is_null() || key.starts_with("x-") || UNIT_KEYS.contains(&key.as_str()))
    });
    unit
}

pub(super) fn add(draft: &Draft, unit: Unit) -> Vec<Change> {
    let (index, units) = (draft.scenario.units.len(), vec![tidied(draft, unit)]);
    let change = Change::Units { index, count: 0, units, origins: vec![None] };
    Vec::from_iter((index < Scenario::MAX_UNITS).then_some(change))
}

pub(super) fn replace(
    draft: &Draft,
    changed: impl IntoIterator<Item = (usize, Unit)>,
) -> Vec<Change> {
    let (mut changes, mut fates) = (Vec::new(), HashMap::new());
    for (index, unit) in BTreeMap::from_iter(changed) {
        let unit = tidied(draft, unit);
        let Some(old) = draft.scenario.units.get(index).filter(|old| **old != unit) else {
            continue;
        };
        if old.id != unit.id {
            fates.insert(old.id.as_str(), Some(unit.id.clone()));
        }
        let origins = vec![draft.origins[index]];
        changes.push(Change::Units { index, count: 1, units: vec![unit], origins });
    }
    changes.extend(follow(draft, fates));
    changes
}

pub(super) fn remove(draft: &Draft, indexes: impl IntoIterator<Item = usize>) -> Vec<Change> {
    let all = &draft.scenario.units;
    let gone: BTreeSet<usize> = indexes.into_iter().filter(|index| *index < all.len()).collect();
    let (Some(&index), Some(&last)) = (gone.first(), gone.last()) else { return Vec::new() };
    let kept = (index..last).filter(|index| !gone.contains(index));
    let (units, origins) = kept.map(|index| (all[index].clone(), draft.origins[index])).unzip();
    let mut changes = vec![Change::Units { index, count: last + 1 - index, units, origins }];
    changes.extend(follow(draft, gone.iter().map(|index| (&*all[*index].id, None)).collect()));
    changes
}

/// The events with each of these ids renamed or, for `None`, left out. Where two units have one
/// id, before or after, there is no telling which an event means, and it stays as it is.
fn follow(draft: &Draft, mut fates: HashMap<&str, Option<String>>) -> Option<Change> {
    let Scenario { units, events, .. } = &draft.scenario;
    if fates.is_empty() || events.is_empty() {
        return None;
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    units.iter().for_each(|unit| *counts.entry(&unit.id).or_default() += 1);
    fates.retain(|old, new| {
        counts[old] == 1 && new.as_deref().is_none_or(|new| !counts.contains_key(new))
    });
    let mut followed = events.clone();
    for effect in followed.iter_mut().flat_map(|event| &mut event.then) {
        if let Effect::BringIn { units: ids, .. } | Effect::Release(ids) = effect {
            let fate = |id: String| fates.get(&*id).cloned().unwrap_or(Some(id));
            *ids = ids.drain(..).filter_map(fate).collect();
        }
    }
    (followed != *events).then_some(Change::Events(followed))
}
