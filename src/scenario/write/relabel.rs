//! The patch that puts a scenario's files on another grid.
//!
//! Invariant: each label is changed where it stands, so its comment stays with its hex. The labels
//! are those that the reader met, and so no key that holds hexes can be missed.

use std::collections::HashMap;

use super::emit::Out;
use super::patch::Patch;
use super::{diff, layout};
use crate::hex::{Hex, Regrid};
use crate::scenario::read::{parse_run, read};
use crate::scenario::source::{Parsed, Source};
use crate::scenario::yaml::{Body, Node};

/// A patch for each file of the source.
pub(super) fn files(source: &Source, regrid: &Regrid) -> Vec<Patch> {
    let labels = read(source, None).labels.into_iter();
    let mut leaves: Leaves = labels.map(|node| (node, None)).collect();
    if let Some(node) = source.part("map").and_then(|map| map.get("grid")) {
        leaves.insert(node, Some(diff::grid(node, &regrid.from, &regrid.to)));
    }
    source.files.iter().map(|file| walk(&file.root, &leaves, regrid)).collect()
}

/// A patch for each file, which gives a prefix to each label whose sheet only the bounds tell.
pub(super) fn in_full(Parsed { source, scenario, .. }: &Parsed) -> Vec<Patch> {
    let short = read(source, None).short_labels.into_iter();
    let leaves = short.map(|(node, full)| (node, Some(Patch::Set(layout::quoted(full))))).collect();
    let grid = &scenario.map.grid;
    let same = Regrid { from: grid.clone(), to: grid.clone(), shift: [0, 0] };
    source.files.iter().map(|file| walk(&file.root, &leaves, &same)).collect()
}

/// The nodes to change, each with its patch unless it is a label.
type Leaves = HashMap<*const Node, Option<Patch>>;

fn walk(node: &Node, leaves: &Leaves, regrid: &Regrid) -> Patch {
    match (leaves.get(&std::ptr::from_ref(node)), &node.body) {
        (Some(Some(patch)), _) => patch.clone(),
        (Some(None), Body::Scalar { text, .. }) => match relabelled(text, regrid) {
            Some(new) if new.eq_ignore_ascii_case(text) => Patch::Keep,
            Some(new) => Patch::Set(layout::quoted(new)),
            None => Patch::Remove,
        },
        (_, Body::Scalar { .. }) => Patch::Keep,
        (_, Body::List(items)) => Patch::items(items.iter().map(|item| walk(item, leaves, regrid))),
        (_, Body::Map(_)) => {
            let entries = node.entries().into_iter();
            let keys: Vec<_> =
                entries.map(|e| (e.name().into(), walk(&e.value, leaves, regrid))).collect();
            match keys.iter().all(|(_, patch)| *patch == Patch::Remove) && !keys.is_empty() {
                true => Patch::Set(Out::Raw("{}".into())),
                false => Patch::keys(keys),
            }
        }
    }
}

/// The new text of a label, run or hexside, unless all of it is cut off.
fn relabelled(text: &str, regrid: &Regrid) -> Option<String> {
    let (old, new) = (&regrid.from, &regrid.to);
    if let Ok(hexside) = old.parse_hexside(text) {
        return Some(new.hexside_label(regrid.hexside(hexside)?));
    }
    let run: Vec<Hex> =
        parse_run(old, text).ok()?.iter().filter_map(|at| regrid.hex(*at)).collect();
    match run[..] {
        [] => None,
        [only] => Some(new.label(only)),
        [first, .., last] => Some(format!("{}-{}", new.label(first), new.label(last))),
    }
}
