//! The keys of a variant that make its base into some scenario.
//!
//! Invariant: every key is laid out, even one with nothing to say, so that a patch between two of
//! these leaves alone whatever else the file has there.

mod map;
mod records;

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexMap;

use super::diff::value_of;
use super::emit::{Of, Out};
use super::layout;
use crate::scenario::Scenario;
use crate::scenario::variant::base::Base;
use crate::scenario::variant::{
    ADD, BASE, EVENTS, EXITS, LEVELS, OBJECTIVES, REMOVE, REPLACE, UNITS,
};
use crate::scenario::yaml::{Entry, Node};
pub(super) use map::steps;
use records::records;

type Entries = Vec<(String, Out)>;

/// The keys of a variant, in their usual order.
#[rustfmt::skip]
pub(super) const KEYS: [&str; 27] = [
    "format", BASE, "title", "author", "version", "licence", "rules", "mods", "script", "sides",
    "turns", "calendar", "params", "briefing", "briefings", "notes", "map", "bounds", "units",
    "tracks", "markers", "owners", "objectives", "exits", "victory", "events", "start",
];

/// How a part of a variant is stated.
#[derive(Clone, Copy)]
pub(super) enum Manner<'a> {
    /// Only what differs, unless this node of the variant's file replaces the whole.
    Like(Option<&'a Node>),
    /// So that nothing of the base's is left, even what was not read.
    InFull,
}

impl<'a> Manner<'a> {
    fn within(self, key: &str) -> Manner<'a> {
        match self {
            Manner::Like(node) => Manner::Like(node.and_then(|node| node.get(key))),
            Manner::InFull => Manner::InFull,
        }
    }

    fn replaces(self) -> bool {
        match self {
            Manner::Like(node) => node.is_some_and(|node| node.entry(REPLACE).is_some()),
            Manner::InFull => true,
        }
    }
}

pub(super) fn null() -> Out {
    Out::Raw("null".into())
}

fn nothing() -> Out {
    Out::Table(Vec::new())
}

fn table<const N: usize>(entries: [(&str, Out); N]) -> Entries {
    entries.into_iter().map(|(key, out)| (key.to_owned(), out)).collect()
}

/// A list that is written even if it is empty.
fn kept(list: Out) -> Out {
    if list.is_empty() { Out::Raw("[]".into()) } else { list }
}

fn get<'a>(out: &'a Out, key: &str) -> Option<&'a Out> {
    value_of(out, key).filter(|value| !value.is_empty())
}

fn items(list: Option<&Out>) -> &[Out] {
    if let Some(Out::List(_, items)) = list { items } else { &[] }
}

/// A value that is stated whole, if it differs.
fn value(old: Option<&Out>, new: Option<&Out>) -> Out {
    if old == new { nothing() } else { new.cloned().unwrap_or_else(null) }
}

/// The names of `new`, and then those that only `old` has.
fn names<'a, T>(old: &'a IndexMap<String, T>, new: &'a IndexMap<String, T>) -> Vec<&'a String> {
    new.keys().chain(old.keys().filter(|name| !new.contains_key(*name))).collect()
}

/// What to remove from a list and then add to its end, to make it another.
fn ordered<T: Clone + Eq + Hash>(old: &[T], new: &[T]) -> [Vec<T>; 2] {
    let mut rest = old.iter();
    let count = new.iter().take_while(|item| rest.any(|old| old == *item)).count();
    let wanted: HashSet<&T> = new.iter().collect();
    [old.iter().filter(|item| !wanted.contains(item)).cloned().collect(), new[count..].to_vec()]
}

/// As [`ordered`], where the order means nothing.
fn unordered<T: Clone + Eq + Hash>(old: &[T], new: &[T]) -> [Vec<T>; 2] {
    [[old, new], [new, old]].map(|[these, those]| {
        let those: HashSet<&T> = those.iter().collect();
        these.iter().filter(|item| !those.contains(item)).cloned().collect()
    })
}

/// `list` lays out some items.
fn verbs<T>(change: [Vec<T>; 2], all: &[T], how: Manner, list: impl Fn(&[T]) -> Out) -> Entries {
    let [remove, add] = change;
    match how.replaces() {
        true => table([(REPLACE, kept(list(all)))]),
        false => table([(REMOVE, list(&remove)), (ADD, list(&add))]),
    }
}

pub(super) struct Difference<'a> {
    base: &'a Base,
    target: &'a Scenario,
    /// The base and the target, laid out.
    old: Out,
    new: Out,
}

impl<'a> Difference<'a> {
    pub fn new(base: &'a Base, target: &'a Scenario) -> Difference<'a> {
        let [old, new] = [base.scenario(), target].map(layout::scenario);
        Difference { base, target, old, new }
    }

    /// Every key, in the manner of a variant's file.
    pub fn like(&self, file: &Node) -> Out {
        let key = |key: &str| (key.to_owned(), self.key(key, Manner::Like(file.get(key))));
        Out::Table(KEYS.map(key).into())
    }

    pub fn key(&self, key: &str, how: Manner) -> Out {
        let (old, new) = (get(&self.old, key), get(&self.new, key));
        let (base, target) = (self.base.scenario(), self.target);
        let follows = target.script.is_some() && target.mods.last() == base.script.as_ref();
        match key {
            "format" | BASE => nothing(),
            "mods" => {
                let own = usize::from(follows && base.script.is_some());
                let mods = &target.mods[..target.mods.len() - own];
                Out::Record(verbs(ordered(&base.mods, mods), mods, how, layout::names))
            }
            "script" => match new.cloned() {
                Some(name) if follows && old.is_some() => name,
                _ if old == new => nothing(),
                Some(name) if old.is_some() => Out::Record(table([(REPLACE, name)])),
                name => name.unwrap_or_else(null),
            },
            "params" | "briefings" | "tracks" | "markers" => {
                self.named(key, how, |_, old, new| match how {
                    Manner::InFull => new.clone(),
                    Manner::Like(_) => value(old, Some(new)),
                })
            }
            "owners" => self.named(key, how, |side, old, new| {
                let (old, new) = (items(old), items(Some(new)));
                let list = |names: &[Out]| Out::List(Of::Names, names.into());
                Out::Table(verbs(unordered(old, new), new, how.within(side), list))
            }),
            "map" => self.map(how),
            "units" => records(old, new, how, &UNITS),
            "objectives" => records(old, new, how, &OBJECTIVES),
            "exits" => records(old, new, how, &EXITS),
            "events" => records(old, new, how, &EVENTS),
            "victory" => {
                let [old, new] = [old, new].map(|victory| get(victory?, "levels"));
                Out::Table(table([("levels", records(old, new, how.within("levels"), &LEVELS))]))
            }
            _ if matches!(how, Manner::InFull) => new.cloned().unwrap_or_else(null),
            _ => value(old, new),
        }
    }

    /// A top-level table whose keys are the designer's names.
    fn named(&self, key: &str, how: Manner, each: impl Fn(&str, Option<&Out>, &Out) -> Out) -> Out {
        let [old, new] = [&self.old, &self.new].map(|all| {
            let entries = get(all, key).and_then(Out::entries).unwrap_or_default();
            entries.iter().map(|(name, out)| (&**name, out)).collect::<IndexMap<_, _>>()
        });
        let mut gone: Vec<&str> = old.keys().copied().collect();
        if let (Manner::InFull, Some(written)) = (how, self.base.tree.get(key)) {
            gone = written.entries().into_iter().map(Entry::name).collect();
        }
        let gone = gone.into_iter().filter(|name| !new.contains_key(name));
        let changed =
            new.iter().map(|(name, out)| (*name, each(name, old.get(name).copied(), out)));
        let entries = changed.chain(gone.map(|name| (name, null())));
        Out::Table(entries.map(|(name, out)| (name.to_owned(), out)).collect())
    }
}
