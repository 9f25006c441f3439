//! How a variant's units, events and other records differ from its base's.

use std::collections::{HashMap, HashSet};

use super::{Entries, Manner, get, items, kept, nothing, table, value};
use crate::scenario::variant::{ADD, CHANGE, REMOVE, REPLACE, Records, Shape};
use crate::scenario::write::diff::longest_rising;
use crate::scenario::write::emit::{Of, Out};

/// The keys in which one record differs from another.
pub(super) fn change(old: &Out, new: &Out, shape: &Shape) -> Out {
    let differs = |key: &str| get(old, key) != get(new, key);
    let moves = shape.rivals.iter().any(|key| differs(key) && get(new, key).is_some());
    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in [new, old].into_iter().flat_map(|it| it.entries().unwrap_or_default()) {
        keys.extend((!keys.contains(&&**key)).then_some(&**key));
    }
    let stated = |key: &str| match (get(old, key), get(new, key), shape.inner) {
        (Some(old), Some(new), Some((name, inner))) if name == key && old != new => {
            change(old, new, inner)
        }
        // To state one of the rivals takes away those that are not stated.
        (_, new, _) if moves && shape.rivals.contains(&key) => new.cloned().unwrap_or_else(nothing),
        (old, new, _) => value(old, new),
    };
    let entries = keys.into_iter().map(|key| (key.to_owned(), stated(key))).collect();
    if matches!(new, Out::Table(_)) { Out::Table(entries) } else { Out::Record(entries) }
}

fn name_of(record: &Out, kind: &Records) -> Option<String> {
    match (get(record, kind.named_by), items(get(record, "at"))) {
        (Some(Out::Text(name)), _) => Some(name.clone()),
        (_, [first, ..]) if kind.or_hex => Some(first.line().replace('"', "")),
        _ => None,
    }
}

pub(super) fn records(old: Option<&Out>, new: Option<&Out>, how: Manner, kind: &Records) -> Out {
    let (old, new) = (items(old), items(new));
    let replaced = || table([(REPLACE, kept(Out::List(Of::Records, new.into())))]);
    let changes = (!how.replaces()).then(|| record_changes(old, new, kind)).flatten();
    Out::Table(changes.unwrap_or_else(replaced))
}

/// `None` if a record that has to be changed or removed has no name of its own.
fn record_changes(old: &[Out], new: &[Out], kind: &Records) -> Option<Entries> {
    let mut by_name: HashMap<String, Option<usize>> = HashMap::new();
    let mut by_value: HashMap<&Out, Vec<usize>> = HashMap::new();
    for (index, record) in old.iter().enumerate().rev() {
        by_value.entry(record).or_default().push(index);
        if let Some(name) = name_of(record, kind) {
            by_name.entry(name).and_modify(|only| *only = None).or_insert(Some(index));
        }
    }
    let origin = |record: &Out| {
        let equal = by_value.get_mut(record).and_then(Vec::pop);
        equal.or_else(|| *by_name.get(&name_of(record, kind)?)?)
    };
    let origins = longest_rising(&new.iter().map(origin).collect::<Vec<_>>());
    let taken: HashSet<usize> = origins.iter().flatten().copied().collect();
    // New records go at the end, so one among the others can only be an old one renamed.
    let mut pairs: Vec<usize> = Vec::new();
    for origin in &origins[..origins.iter().rposition(Option::is_some).map_or(0, |last| last + 1)] {
        let next = pairs.last().map_or(0, |last| last + 1);
        let Some(index) = origin.or(Some(next).filter(|next| !taken.contains(next))) else { break };
        pairs.push(index);
    }
    let name = |index: usize| name_of(&old[index], kind).filter(|it| by_name[it] == Some(index));
    let gone = (0..old.len()).filter(|index| pairs.binary_search(index).is_err());
    let gone = gone.map(|index| name(index).map(Out::Text)).collect::<Option<_>>()?;
    let changes = pairs.iter().zip(new).filter(|(index, new)| old[**index] != **new);
    let changes = changes.map(|(index, new)| (*index, change(&old[*index], new, &kind.shape)));
    let changes = changes.filter(|(_, change)| !change.is_empty());
    let changes = changes.map(|(index, out)| Some((name(index)?, out))).collect::<Option<_>>()?;
    Some(table([
        (CHANGE, Out::Table(changes)),
        (REMOVE, Out::List(Of::Names, gone)),
        (ADD, Out::List(Of::Records, new[pairs.len()..].into())),
    ]))
}
