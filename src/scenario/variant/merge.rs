//! Making a variant's changes in its base's tree.
//!
//! Invariant: a change that can't be made is reported and leaves the base's value as it is. What
//! is merely a bad value goes into the tree, for the reader to report.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::base::Base;
use super::{BASE, EVENTS, EXITS, LEVELS, OBJECTIVES, REPLACE, Shape, UNITS};
use crate::files::{folder_of, join};
use crate::hex::Grid;
use crate::problem::{Problem, Severity, suggest};
use crate::scenario::yaml::{Entry, Node};

/// The most problems that one variant's changes are given.
const MAX_LISTED: usize = 200;

/// The tree of the scenario that a variant stands for, and what is wrong with its changes.
pub(in crate::scenario) fn merge(base: &Base, variant: &Node) -> (Node, Vec<Problem>) {
    let mut merger = Merger { base, grid: &base.scenario().map.grid, problems: Vec::new() };
    let tree = merger.scenario(variant);
    (tree, merger.problems)
}

pub(super) struct Merger<'a> {
    base: &'a Base,
    /// The base's grid, by which its labels are read.
    pub grid: &'a Grid,
    problems: Vec<Problem>,
}

/// A value as the variant states it. `null` takes the key away.
pub(super) fn stated(entry: &Entry) -> Option<Node> {
    (!entry.value.is_null()).then(|| entry.value.clone())
}

impl Merger<'_> {
    /// Finding the nearest name is dear, so a problem past the limit is never made.
    pub fn report(&mut self, severity: Severity, make: impl FnOnce() -> Problem) {
        if self.problems.len() < MAX_LISTED {
            self.problems.push(Problem { severity, ..make() });
        }
    }

    fn scenario(&mut self, variant: &Node) -> Node {
        let tree = &self.base.tree;
        let merged = self.keys(Some(tree), variant, "a variant", |this, entry, old| {
            let (key, new) = (entry.name(), &entry.value);
            match key {
                BASE => None,
                "script" => this.script(new, old),
                "params" | "briefings" | "tracks" | "markers" => {
                    this.named(old, new, key, |_, it, _| stated(it))
                }
                "mods" => this.mods(old, new),
                "map" => this.map(old, new),
                "units" => this.records(old, new, key, &UNITS),
                "owners" => this.owners(old, new),
                "objectives" => this.records(old, new, key, &OBJECTIVES),
                "exits" => this.records(old, new, key, &EXITS),
                "events" => this.records(old, new, key, &EVENTS),
                "victory" => this.keys(old, new, key, |this, entry, old| match entry.name() {
                    "levels" => this.records(old, &entry.value, "levels", &LEVELS),
                    _ => stated(entry),
                }),
                _ => stated(entry),
            }
        });
        let merged = merged.as_ref().unwrap_or(tree);
        let mut entries: Vec<Entry> = merged.entries().into_iter().cloned().collect();
        // The variant's own script runs after its base's, which becomes the last of the mods.
        let has_own = variant.get("script").and_then(Node::text).is_some();
        if let Some(script) = tree.entry("script").filter(|it| has_own && !it.value.is_null()) {
            let mods = merged.get("mods").map_or(&[][..], Node::items);
            let all = script.value.with_items(mods.iter().chain([&script.value]).cloned());
            entries.retain(|entry| entry.name() != "mods");
            entries.push(Entry::new(&script.key.with_text("mods"), all));
        }
        variant.with_entries(entries)
    }

    /// The base's keys and values, where `each` gives the new value of every key in `change`.
    pub fn keys(
        &mut self,
        old: Option<&Node>,
        change: &Node,
        what: &str,
        mut each: impl FnMut(&mut Self, &Entry, Option<&Node>) -> Option<Node>,
    ) -> Option<Node> {
        if !change.is_map() {
            if !change.is_null() {
                let help = "Give only the keys that differ from the base's.";
                let cause = format!("in a variant, {what} must be keys and values");
                self.report(Severity::Error, || change.error(cause).with_help(help));
            }
            return old.cloned();
        }
        let before = old.map(Node::entries).unwrap_or_default();
        let mut entries: IndexMap<&str, Option<Entry>> =
            before.into_iter().map(|entry| (entry.name(), Some(entry.clone()))).collect();
        for entry in change.entries() {
            let slot = entries.entry(entry.name()).or_default();
            let old = slot.as_ref().map(|old| &old.value).filter(|old| !old.is_null());
            *slot = each(self, entry, old).map(|value| Entry::new(&entry.key, value));
        }
        Some(old.unwrap_or(change).with_entries(entries.into_values().flatten()))
    }

    /// As [`Merger::keys`], where the keys are names of the designer's choice.
    pub fn named(
        &mut self,
        table: Option<&Node>,
        change: &Node,
        what: &str,
        mut each: impl FnMut(&mut Self, &Entry, Option<&Node>) -> Option<Node>,
    ) -> Option<Node> {
        let before = table.map(Node::entries).unwrap_or_default();
        let known: Vec<&str> = before.into_iter().map(Entry::name).collect();
        self.keys(table, change, what, |this, entry, old| match entry.name() {
            name if name.starts_with("x-") => None,
            name if entry.value.is_null() => {
                if old.is_none() && !known.contains(&name) {
                    this.report(Severity::Warning, || {
                        let cause = format!("the base has no \"{name}\" under {what} to take away");
                        entry.key.error(cause).with_help(suggest(name, known.iter().copied()))
                    });
                }
                None
            }
            _ => each(this, entry, old),
        })
    }

    /// One record with some of its keys changed.
    pub fn record(
        &mut self,
        old: Option<&Node>,
        change: &Node,
        what: &str,
        shape: &Shape,
    ) -> Option<Node> {
        let moves = shape.rivals.iter().any(|key| change.get(key).is_some());
        let stays = |entry: &&Entry| {
            !moves || !shape.rivals.contains(&entry.name()) || change.entry(entry.name()).is_some()
        };
        let old = old.map(|old| old.with_entries(old.entries().into_iter().filter(stays).cloned()));
        self.keys(old.as_ref(), change, what, |this, entry, old| match shape.inner {
            Some((key, inner)) if key == entry.name() && entry.value.is_map() => {
                let merged = this.record(old, &entry.value, key, inner)?;
                Some(entry.value.with(merged.body))
            }
            _ => stated(entry),
        })
    }

    fn script(&mut self, change: &Node, old: Option<&Node>) -> Option<Node> {
        if !change.is_map() {
            return Some(change.clone()).filter(|name| !name.is_null());
        }
        if let [only] = change.entries()[..]
            && only.name() == REPLACE
        {
            return stated(only);
        }
        let help = "Write script: FILE for one that runs after the base's, or \
                    script: {replace: FILE} for one that takes its place.";
        self.report(Severity::Error, || change.error("script must name a file").with_help(help));
        old.cloned()
    }

    /// A mod is removed by the name that either the variant or its base would give it.
    fn mods(&mut self, old: Option<&Node>, change: &Node) -> Option<Node> {
        let folders = [folder_of(&change.file), folder_of(self.base.main_file())];
        self.names(old, change, "mods", |listed, name| {
            listed == name || folders.iter().any(|within| listed == join(within, name))
        })
    }

    /// What is given to one side is taken from any other.
    fn owners(&mut self, old: Option<&Node>, change: &Node) -> Option<Node> {
        let merged = self.named(old, change, "owners", |this, entry, old| {
            this.names(old, &entry.value, entry.name(), |listed, name| listed == name)
        })?;
        let is_new = |item: &&Node| item.file == change.file;
        let all = merged.entries().into_iter().flat_map(|entry| entry.value.items());
        let given: HashSet<&str> = all.filter(is_new).filter_map(Node::text).collect();
        let stays = |item: &&Node| is_new(item) || item.text().is_none_or(|it| !given.contains(it));
        let side = |Entry { key, value, .. }: &Entry| {
            Entry::new(key, value.with_items(value.items().iter().filter(stays).cloned()))
        };
        Some(merged.with_entries(merged.entries().into_iter().map(side)))
    }
}
