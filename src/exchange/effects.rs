//! What an import would do to the scenario as a whole, found by trying it on a copy.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::{Preview, Target, count};
use crate::game::errors;
use crate::problem::Problem;
use crate::scenario::{Document, Map, MapHome};

/// The most new errors that are told.
const MOST: usize = 5;

/// For each name whose items differ, how many come and go.
fn differences<T: Ord>(
    what: &str,
    noun: &str,
    [old, new]: [IndexMap<&String, BTreeSet<T>>; 2],
) -> Vec<(String, Vec<String>)> {
    let (names, none) =
        (indexmap::IndexSet::<_>::from_iter(old.keys().chain(new.keys())), BTreeSet::new());
    let each = names.into_iter().map(|name| {
        let [old, new] = [&old, &new].map(|all| all.get(name).unwrap_or(&none));
        let counts =
            [(new.difference(old).count(), "added"), (old.difference(new).count(), "removed")];
        let told = counts
            .into_iter()
            .filter(|it| it.0 > 0)
            .map(|(n, verb)| format!("{} {verb}", count(n, noun)));
        (format!("{what} {name}"), Vec::from_iter(told))
    });
    each.filter(|it| !it.1.is_empty()).collect()
}

/// Hexes are compared by column and row, as that is how units keep their places.
fn map_changes(maps: [&Map; 2]) -> Vec<(String, Vec<String>)> {
    fn sets<'a, T: 'a, U: Ord>(
        all: &'a IndexMap<String, Vec<T>>,
        each: impl Fn(&T) -> Vec<U>,
    ) -> IndexMap<&'a String, BTreeSet<U>> {
        all.iter().map(|(name, items)| (name, items.iter().flat_map(&each).collect())).collect()
    }
    let pair = |map: &Map, hexes: &[crate::hex::Hex]| {
        BTreeSet::from_iter(hexes.iter().map(|hex| map.grid.offset(*hex)))
    };
    let [old, new] = maps;
    let terrain = |map: &'_ Map, (x, y)| {
        Some(map.grid.hex(x, y))
            .filter(|hex| map.grid.contains(*hex) && !map.off_map.contains(hex))
            .map(|hex| map.terrain_at(hex).to_owned())
    };
    let repainted = new
        .grid
        .hexes()
        .map(|hex| new.grid.offset(hex))
        .filter(|at| terrain(old, *at) != terrain(new, *at))
        .count();
    let [before, after] = maps.map(|map| format!("{} by {}", map.grid.columns, map.grid.rows));
    let labels = [old.labels.len(), new.labels.len()];
    let whole = [
        (before != after)
            .then(|| ("grid", format!("{before} → {after}, with units in their columns and rows"))),
        (repainted > 0).then(|| ("terrain", count(repainted, "hex"))),
        (old.labels != new.labels).then(|| ("labels", format!("{} → {}", labels[0], labels[1]))),
    ];
    let mut changes: Vec<_> =
        whole.into_iter().flatten().map(|(what, how)| (what.into(), vec![how])).collect();
    changes.extend(differences(
        "hexsides",
        "hexside",
        maps.map(|map| sets(&map.hexsides, |side| vec![pair(map, &side.hexes())])),
    ));
    changes.extend(differences(
        "route",
        "step",
        maps.map(|map| {
            sets(&map.routes, |chain| chain.windows(2).map(|step| pair(map, step)).collect())
        }),
    ));
    changes.extend(differences(
        "place",
        "hex",
        maps.map(|map| sets(&map.places, |hex| vec![map.grid.offset(*hex)])),
    ));
    changes.extend(differences(
        "area",
        "hex",
        maps.map(|map| sets(&map.areas, |hex| vec![map.grid.offset(*hex)])),
    ));
    changes
}

/// Adds how the map changes and which errors are new, and refuses what would break other scenarios.
pub fn add(preview: &mut Preview, target: &Target) {
    let (before, mut after): (_, Document) = (target.document, target.document.clone());
    preview.apply(&mut after);
    let [old, new] = [before, &after].map(|it| &it.scenario().map);
    if old != new && !target.is_new() {
        preview.changed.extend(map_changes([old, new]));
    }
    if let (MapHome::Shared(file), true) = (before.map_home(), old != new) {
        let cause = format!("the scenario's map is {file}, which other scenarios may share");
        match old.grid != new.grid || preview.matches.iter().any(|it| it.is_new) {
            true => preview.problems.push(
                Problem::error(
                    target.file,
                    cause + ", and another grid or new terrain would break them",
                )
                .with_help("Import into a copy of the scenario, which has a map of its own."),
            ),
            false => preview
                .notes
                .push(format!("This changes {file}, and so every scenario that shares it.")),
        }
    }
    let mut fresh = errors(&after);
    if !fresh.is_empty() {
        let known = errors(before);
        fresh.retain(|error| known.iter().all(|it| it.message != error.message));
    }
    let told =
        fresh.iter().take(MOST).map(|it| format!("It leaves an error to mend: {}.", it.message));
    preview.notes.extend(told.chain(
        (fresh.len() > MOST).then(|| format!("And {}.", count(fresh.len() - MOST, "other"))),
    ));
}
