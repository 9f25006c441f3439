//! The changes that edits of the order of battle come to.
//!
//! Invariant: an edit of many units passes over the list once, however many it changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::Value;

use super::edit::tidy_hexes;
use super::history::{Change, Draft};
use super::read::UNIT_KEYS;
use super::{Effect, Scenario, Start, Unit};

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

/// What becomes of each id: a new one or, for `None`, nothing.
type Fates<'a> = HashMap<&'a str, Option<String>>;

/// The events and the start, with these ids renamed or left out. Where two units have one id,
/// before or after, there is no telling which is meant, and it stays as it is.
fn follow(draft: &Draft, mut fates: Fates) -> Vec<Change> {
    let Scenario { units, events, start, .. } = &draft.scenario;
    if fates.is_empty() || events.is_empty() && start.is_none() {
        return Vec::new();
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    units.iter().for_each(|unit| *counts.entry(&unit.id).or_default() += 1);
    fates.retain(|old, new| {
        counts[old] == 1 && new.as_deref().is_none_or(|new| !counts.contains_key(new))
    });
    let mut followed = events.clone();
    for effect in followed.iter_mut().flat_map(|event| &mut event.then) {
        if let Effect::BringIn { units: ids, .. } | Effect::Release(ids) = effect {
            follow_ids(ids, &fates);
        }
    }
    let mut changes = Vec::from_iter((followed != *events).then_some(Change::Events(followed)));
    let mut followed = start.clone();
    if let Some(Start { eliminated, exited, vars, stores, steps, .. }) = followed.as_deref_mut() {
        follow_ids(eliminated, &fates);
        follow_ids(exited, &fates);
        let args = steps.iter_mut().flat_map(|step| &mut step.args);
        for value in vars.values_mut().chain(stores.values_mut()).chain(args) {
            follow_variable(value, &fates);
        }
    }
    changes.extend((followed != *start).then_some(Change::Start(followed)));
    changes
}

fn follow_ids(ids: &mut Vec<String>, fates: &Fates) {
    *ids = ids.drain(..).filter_map(|id| fates.get(&*id).cloned().unwrap_or(Some(id))).collect();
}

/// Renames each `{unit: ID}` in a script's variable. One that names a removed unit is left for the
/// check to report, since the script may count on it.
fn follow_variable(value: &mut Value, fates: &Fates) {
    match value {
        Value::Object(table) => {
            let id = table.get("unit").and_then(Value::as_str).filter(|_| table.len() == 1);
            match id.and_then(|id| fates.get(id)?.clone()) {
                Some(new) => table["unit"] = new.into(),
                None => table.values_mut().for_each(|value| follow_variable(value, fates)),
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| follow_variable(item, fates)),
        _ => {}
    }
}
