//! Changing a list of the base's: `replace`, `remove`, `change` and `add`.
//!
//! Invariant: a bare list is refused, as there is no telling whether it is meant to join the base's
//! or to take its place.

use std::collections::HashMap;

use super::merge::Merger;
use super::{ADD, CHANGE, REMOVE, REPLACE, Records};
use crate::problem::{Severity, suggest};
use crate::scenario::read::parse_run;
use crate::scenario::yaml::{Entry, Node};

/// What a variant does to one list.
pub(super) struct Verbs<'a> {
    /// The base's list, or the one that replaces it.
    pub start: Option<&'a Node>,
    pub remove: Option<&'a Node>,
    pub change: Option<&'a Node>,
    pub add: Option<&'a Node>,
}

pub(super) fn items(list: Option<&Node>) -> &[Node] {
    list.map_or(&[], Node::items)
}

impl Merger<'_> {
    /// `example` is a change of one item, for a list that allows that.
    pub fn verbs<'n>(
        &mut self,
        old: Option<&'n Node>,
        node: &'n Node,
        what: &str,
        example: Option<&str>,
    ) -> Verbs<'n> {
        let help = || {
            let change = example.map(|one| format!("change: {{{one}}}, ")).unwrap_or_default();
            format!(
                "Under {what}, write {change}add: [...] or remove: [...]. \
                 To drop all that the base has, write replace: [...]."
            )
        };
        if !node.is_map() && !node.is_null() {
            let cause = format!("a variant must say what it does to the base's list under {what}");
            self.report(Severity::Error, || node.error(cause).with_help(help()));
        }
        for entry in node.entries() {
            let verb = entry.name();
            let is_known = [ADD, REMOVE, REPLACE].contains(&verb)
                || verb == CHANGE && example.is_some()
                || verb.starts_with("x-");
            if !is_known {
                let cause = format!("\"{verb}\" is not something that a variant can do to {what}");
                self.report(Severity::Error, || entry.key.error(cause).with_help(help()));
            }
        }
        Verbs {
            start: node.entry(REPLACE).map(|entry| &entry.value).or(old),
            remove: node.get(REMOVE),
            change: node.get(CHANGE),
            add: node.get(ADD),
        }
    }

    /// Warns of something to be removed that is not there. The base may have dropped it since.
    pub fn not_there(&mut self, at: &Node, name: &str, what: &str, help: impl FnOnce() -> String) {
        self.report(Severity::Warning, || {
            let cause = format!("the base has no \"{name}\" under {what} to remove");
            at.error(cause).with_help(help())
        });
    }

    /// A list of names. One that is added again goes to the end.
    pub fn names(
        &mut self,
        old: Option<&Node>,
        node: &Node,
        what: &str,
        is_meant: impl Fn(&str, &str) -> bool,
    ) -> Option<Node> {
        let Verbs { start, remove, add, .. } = self.verbs(old, node, what, None);
        let mut list: Vec<&Node> = items(start).iter().collect();
        for item in items(remove) {
            let (name, count) = (item.text().unwrap_or_default(), list.len());
            list.retain(|listed| listed.text().is_none_or(|listed| !is_meant(listed, name)));
            if list.len() == count {
                let known = items(start).iter().filter_map(Node::text);
                self.not_there(item, name, what, || suggest(name, known));
            }
        }
        list.retain(|listed| items(add).iter().all(|added| added.text() != listed.text()));
        Some(node.with_items(list.into_iter().chain(items(add)).cloned()))
    }

    fn name_of(&self, record: &Node, kind: &Records) -> Option<String> {
        let first_hex = || {
            let run = record.get("at").filter(|_| kind.or_hex)?.items().first()?.text()?;
            Some(self.grid.label(*parse_run(self.grid, run).ok()?.first()?))
        };
        record.get(kind.named_by).and_then(Node::text).map(str::to_owned).or_else(first_hex)
    }

    pub fn records(
        &mut self,
        old: Option<&Node>,
        node: &Node,
        what: &str,
        kind: &Records,
    ) -> Option<Node> {
        let called = if kind.named_by == "id" { "ID" } else { "NAME" };
        let example = format!("{called}: {{KEY: VALUE}}");
        let Verbs { start, remove, change, add } = self.verbs(old, node, what, Some(&example));
        let mut list: Vec<Option<Node>> = items(start).iter().cloned().map(Some).collect();
        let names: Vec<_> = items(start).iter().map(|item| self.name_of(item, kind)).collect();
        let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            name.iter().for_each(|name| places.entry(name).or_default().push(index));
        }
        let noun = kind.noun;
        let find = |this: &mut Self, at: &Node| {
            let found = at.text().and_then(|name| places.get(name));
            if let Some([only]) = found.map(Vec::as_slice) {
                return Some(*only);
            }
            this.report(Severity::Error, || match (at.text(), found) {
                (None, _) => (at.error(format!("this must name one {noun} of the base")))
                    .with_help(format!("Write it like remove: [{called}].")),
                (Some(name), None) => (at.error(format!("the base has no {noun} \"{name}\"")))
                    .with_help(suggest(name, names.iter().flatten().map(String::as_str))),
                (Some(name), _) => (at
                    .error(format!("the base has more than one {noun} \"{name}\"")))
                .with_help("Tell them apart in the base, or list them all under replace."),
            });
            None
        };
        for item in items(remove) {
            find(self, item).into_iter().for_each(|index| list[index] = None);
        }
        if let Some(change) = change.filter(|change| !change.is_map()) {
            let cause = format!("change must give each {noun} that it changes as a key");
            let help = format!("Write it like change: {{{example}}}.");
            self.report(Severity::Error, || change.error(cause).with_help(help));
        }
        for Entry { key, value, .. } in change.map(Node::entries).unwrap_or_default() {
            let Some(index) = find(self, key) else { continue };
            let what = format!("the change to {noun} \"{}\"", key.text().unwrap_or_default());
            let Some(old) = list[index].take() else {
                let (cause, help) = (format!("{what} is lost, as it is removed"), "Keep only one.");
                self.report(Severity::Warning, || key.error(cause).with_help(help));
                continue;
            };
            // What is wrong with it as a whole is most likely the variant's doing.
            let here = |entry: &Entry| match entry.name() == kind.named_by {
                true => Entry::new(&entry.key, key.with(entry.value.body.clone())),
                false => entry.clone(),
            };
            let old = key.with_entries(old.entries().into_iter().map(here));
            list[index] = self.record(Some(&old), value, &what, &kind.shape);
        }
        Some(node.with_items(list.into_iter().flatten().chain(items(add).iter().cloned())))
    }
}
