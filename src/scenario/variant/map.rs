//! Changing the base's map, hex by hex and hexside by hexside.
//!
//! Invariant: what a variant adds is first taken out of the base's lists, so nothing is listed
//! twice when the base comes to have it too.

use std::collections::HashSet;

use super::lists::{Verbs, items};
use super::merge::{Merger, stated};
use super::{LABELS, PLAIN, REPLACE};
use crate::hex::{Hex, Hexside, LabelError};
use crate::problem::Severity;
use crate::scenario::DEFAULT;
use crate::scenario::read::{chains, parse_run};
use crate::scenario::yaml::{Entry, Node};

fn text(item: &Node) -> &str {
    item.text().unwrap_or_default()
}

fn check_it() -> String {
    "Check the labels, or take this out of the variant.".into()
}

impl Merger<'_> {
    pub fn map(&mut self, old: Option<&Node>, change: &Node) -> Option<Node> {
        if let Some(whole) = change.get(REPLACE) {
            if let Some(other) = change.entries().iter().find(|entry| entry.name() != REPLACE) {
                let cause = format!("\"{}\" changes a map that is replaced", other.name());
                let help = "Move it under replace.";
                self.report(Severity::Error, || other.key.error(cause).with_help(help));
            }
            return Some(whole.clone());
        }
        self.keys(old, change, "map", |this, entry, old| {
            let (key, new) = (entry.name(), &entry.value);
            match key {
                "grid" => this.record(old, new, key, &PLAIN),
                "scan" if !new.is_null() => this.record(old, new, key, &PLAIN),
                "terrain" => this.painted(old, new, key, |key| key != DEFAULT),
                "fields" => this.named(old, new, key, |this, entry, old| {
                    this.painted(old, &entry.value, entry.name(), |_| true)
                }),
                "hexsides" => this.named(old, new, key, Self::hexsides),
                "routes" => this.named(old, new, key, Self::route),
                "places" | "areas" => this.named(old, new, key, |this, entry, old| {
                    if entry.value.is_map() { this.hexes(entry, old) } else { stated(entry) }
                }),
                "off_map" => this.hexes(entry, old),
                "labels" => this.records(old, new, key, &LABELS),
                _ => stated(entry),
            }
        })
    }

    /// The hexes of a label or run. One that is bad has none, and is left for the reader.
    fn run(&self, item: &Node) -> Vec<Hex> {
        parse_run(self.grid, text(item)).unwrap_or_default()
    }

    /// Something to be removed, which the reader will never see.
    fn checked<T>(&mut self, item: &Node, read: Result<T, LabelError>) -> Option<T> {
        let report = |error: LabelError| {
            self.report(Severity::Error, || item.error(error.cause).with_help(error.help));
        };
        read.map_err(report).ok()
    }

    /// A list of labels and runs, less some hexes.
    fn without(&self, list: &[Node], gone: &HashSet<Hex>) -> Vec<Node> {
        let left = |item: &Node| match self.run(item) {
            run if run.iter().any(|hex| gone.contains(hex)) => {
                let kept = run.into_iter().filter(|hex| !gone.contains(hex));
                kept.map(|hex| item.with_text(&self.grid.label(hex))).collect()
            }
            _ => vec![item.clone()],
        };
        list.iter().flat_map(left).collect()
    }

    /// Paints the hexes that are listed, over whatever the base has there.
    fn painted(
        &mut self,
        old: Option<&Node>,
        change: &Node,
        what: &str,
        has_hexes: fn(&str) -> bool,
    ) -> Option<Node> {
        let is_list = |entry: &Entry| has_hexes(entry.name()) && !entry.name().starts_with("x-");
        let lists = change.entries().into_iter().filter(|entry| is_list(entry));
        let painted = lists.flat_map(|entry| entry.value.items()).flat_map(|item| self.run(item));
        let painted: HashSet<Hex> = painted.collect();
        let cleared = |entry @ Entry { key, value, .. }: &Entry| match is_list(entry) {
            true => Entry::new(key, value.with_items(self.without(value.items(), &painted))),
            false => entry.clone(),
        };
        let old = old.map(|old| old.with_entries(old.entries().into_iter().map(cleared)));
        self.keys(old.as_ref(), change, what, |this, entry, old| match &entry.value {
            _ if !is_list(entry) => stated(entry),
            new if new.is_map() => {
                let cause = format!("\"{}\" must list the hexes to paint", entry.name());
                let help = format!("To take a {what} off a hex, list the hex under another.");
                this.report(Severity::Error, || entry.key.error(cause).with_help(help));
                old.cloned()
            }
            new => Some(new.with_items(items(old).iter().chain(new.items()).cloned())),
        })
    }

    fn hexes(&mut self, entry: &Entry, old: Option<&Node>) -> Option<Node> {
        let Verbs { start, remove, add, .. } = self.verbs(old, &entry.value, entry.name(), None);
        let there: HashSet<Hex> = items(start).iter().flat_map(|item| self.run(item)).collect();
        let mut gone: HashSet<Hex> = items(add).iter().flat_map(|item| self.run(item)).collect();
        for item in items(remove) {
            let Some(run) = self.checked(item, parse_run(self.grid, text(item))) else { continue };
            if !run.iter().any(|hex| there.contains(hex)) {
                self.not_there(item, text(item), entry.name(), check_it);
            }
            gone.extend(run);
        }
        let kept = self.without(items(start), &gone);
        Some(entry.value.with_items(kept.into_iter().chain(items(add).iter().cloned())))
    }

    fn hexsides(&mut self, entry: &Entry, old: Option<&Node>) -> Option<Node> {
        let Verbs { start, remove, add, .. } = self.verbs(old, &entry.value, entry.name(), None);
        let grid = self.grid;
        let side = |item: &Node| grid.parse_hexside(text(item)).map(Hexside::undirected);
        let there: HashSet<Hexside> = items(start).iter().flat_map(side).collect();
        let mut gone: HashSet<Hexside> = items(add).iter().flat_map(side).collect();
        for item in items(remove) {
            let Some(side) = self.checked(item, side(item)) else { continue };
            if !there.contains(&side) {
                self.not_there(item, text(item), entry.name(), check_it);
            }
            gone.insert(side);
        }
        let kept = items(start).iter().filter(|item| !side(item).is_ok_and(|s| gone.contains(&s)));
        Some(entry.value.with_items(kept.chain(items(add)).cloned()))
    }

    /// Cuts the base's chains at each step of those that are removed.
    fn route(&mut self, entry: &Entry, old: Option<&Node>) -> Option<Node> {
        let Verbs { start, remove, add, .. } = self.verbs(old, &entry.value, entry.name(), None);
        let [start, remove, add] = [start, remove, add].map(|list| list.map_or(&[][..], chains));
        let step = |a: Hex, b: Hex| Hexside::new(a, b).map(Hexside::undirected);
        let hexes = |this: &Self, chain: &Node| -> Vec<Hex> {
            chain.items().iter().flat_map(|item| this.run(item)).collect()
        };
        let steps = |hexes: &[Hex]| -> Vec<Hexside> {
            hexes.windows(2).filter_map(|pair| step(pair[0], pair[1])).collect()
        };
        let there: HashSet<_> = start.iter().flat_map(|it| steps(&hexes(self, it))).collect();
        let mut gone: HashSet<_> = add.iter().flat_map(|it| steps(&hexes(self, it))).collect();
        for chain in remove {
            let check = |item| self.checked(item, parse_run(self.grid, text(item)));
            let Some(runs) = chain.items().iter().map(check).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let line = runs.concat();
            if line.len() < 2 {
                let help = "List the hexes that it runs through, in one pair of brackets.";
                let cause = "a stretch of a route needs at least two hexes";
                self.report(Severity::Error, || chain.error(cause).with_help(help));
            }
            let lacks = |pair: &&[Hex]| step(pair[0], pair[1]).is_none_or(|s| !there.contains(&s));
            if let Some(pair) = line.windows(2).find(lacks) {
                let [from, to] = [pair[0], pair[1]].map(|hex| self.grid.label(hex));
                self.not_there(chain, &format!("{from} to {to}"), entry.name(), check_it);
            }
            gone.extend(steps(&line));
        }
        let is_cut = |a: &Hex, b: &Hex| step(*a, *b).is_some_and(|step| gone.contains(&step));
        let pieces = |chain: &Node| {
            let line = hexes(self, chain);
            if !line.windows(2).any(|pair| is_cut(&pair[0], &pair[1])) {
                return vec![chain.clone()];
            }
            let label = |hex: &Hex| chain.with_text(&self.grid.label(*hex));
            let pieces = line.chunk_by(|a, b| !is_cut(a, b)).filter(|piece| piece.len() > 1);
            pieces.map(|piece| chain.with_items(piece.iter().map(label))).collect()
        };
        let added = add.iter().map(|chain| chain.with_items(chain.items().iter().cloned()));
        Some(entry.value.with_items(start.iter().flat_map(pieces).chain(added)))
    }
}
