//! A change to one node of a YAML file, which leaves alone all that it doesn't name.

use std::collections::HashMap;

use super::emit::{Of, Out};
use crate::scenario::yaml::Node;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Patch {
    Keep,
    Remove,
    Set(Out),
    /// Changes to a map's entries. A new key goes after the key before it in this list.
    Keys(Vec<(String, Patch)>),
    /// What becomes of a list: items for its front, and then a fate for each of its own.
    Items(Vec<Out>, Vec<Fate>),
}

/// What becomes of one item of a list.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fate {
    pub patch: Patch,
    /// Items that take a share of its place, as when a run is split.
    pub beside: Vec<Out>,
    /// New items that follow it and its comment.
    pub after: Vec<Out>,
}

impl From<Patch> for Fate {
    fn from(patch: Patch) -> Fate {
        Fate { patch, beside: Vec::new(), after: Vec::new() }
    }
}

impl Patch {
    pub fn keys(keys: Vec<(String, Patch)>) -> Patch {
        if keys.iter().all(|(_, patch)| *patch == Patch::Keep) {
            Patch::Keep
        } else {
            Patch::Keys(keys)
        }
    }

    pub fn items(patches: impl Iterator<Item = Patch>) -> Patch {
        Patch::list(Vec::new(), patches.map(Fate::from).collect())
    }

    pub fn list(front: Vec<Out>, fates: Vec<Fate>) -> Patch {
        let all = |patch: Patch| {
            front.is_empty()
                && fates.iter().all(|fate| fate.patch == patch && fate.after.is_empty())
        };
        [Patch::Keep, Patch::Remove]
            .into_iter()
            .find(|patch| all(patch.clone()))
            .unwrap_or(Patch::Items(front, fates))
    }

    /// The patched node as a new value, for where its text cannot be changed in place.
    pub fn apply(&self, node: &Node) -> Option<Out> {
        Some(match self {
            Patch::Keep => node.into(),
            Patch::Remove => return None,
            Patch::Set(out) => out.clone(),
            Patch::Keys(keys) => {
                let mut patches: HashMap<&str, &Patch> =
                    keys.iter().map(|(k, p)| (&**k, p)).collect();
                let mut entries = Vec::new();
                for entry in node.entries() {
                    let patch = patches.remove(entry.name()).unwrap_or(&Patch::Keep);
                    entries.extend(patch.apply(&entry.value).map(|out| (entry.name().into(), out)));
                }
                for (key, _) in keys {
                    if let Some(Patch::Set(out)) = patches.get(&**key) {
                        entries.push((key.clone(), out.clone()));
                    }
                }
                Out::Table(entries)
            }
            Patch::Items(front, fates) => Patch::apply_to_items(front, fates, node.items()),
        })
    }

    pub fn apply_to_items(front: &[Out], fates: &[Fate], items: &[Node]) -> Out {
        let mut all = front.to_vec();
        for (fate, item) in fates.iter().zip(items) {
            all.extend(fate.patch.apply(item));
            all.extend(fate.beside.iter().chain(&fate.after).cloned());
        }
        Out::List(Of::Names, all)
    }
}
