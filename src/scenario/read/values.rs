//! Reading single values and keys, and saying what is wrong with them.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::Reader;
use crate::catalog::{Catalog, Kind, Property};
use crate::problem::{Problem, Severity, Spot, suggest};
use crate::scenario::yaml::{Body, Entry, Node};

/// The most errors that are spelled out, and the most warnings.
const MAX_LISTED: usize = 200;

/// The entries of a map, less the `x-` keys, which are the designer's own.
pub(super) fn meant_entries(node: &Node) -> Vec<&Entry> {
    node.entries().into_iter().filter(|entry| !entry.name().starts_with("x-")).collect()
}

/// The mend for a key and its value that are run together, as in `turn:3`.
fn missing_space(text: &str) -> Option<String> {
    let (key, value) = text.split_once(':')?;
    let is_key = key.starts_with(char::is_alphabetic) && !key.contains(char::is_whitespace);
    (is_key && !value.starts_with(' '))
        .then(|| format!("Add a space after the colon, like {key:.60}: {value:.60}."))
}

/// The mend for an unknown key, which may be no key at all but a slip in the punctuation.
pub(super) fn key_help<'a>(entry: &Entry, known: impl IntoIterator<Item = &'a str>) -> String {
    const COMMA: &str =
        "Between braces, a comma ends a value. Put quotes round text that holds one.";
    (missing_space(entry.name()).filter(|_| entry.value.is_null()))
        .or_else(|| entry.bare.then(|| COMMA.into()))
        .unwrap_or_else(|| suggest(entry.name(), known))
}

impl Reader<'_> {
    /// Records a problem. Finding the nearest name is dear, so one past the limit is only counted.
    pub(super) fn report(&mut self, severity: Severity, make: impl FnOnce(&Self) -> Problem) {
        if self.problems.iter().filter(|problem| problem.severity == severity).count() < MAX_LISTED
        {
            self.problems.push(Problem { severity, ..make(self).about(self.spot.clone()) });
        } else {
            self.unlisted.push(severity);
        }
    }

    /// Reads something whose problems are all about one spot.
    pub(super) fn about<T>(&mut self, spot: Spot, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.spot.replace(spot);
        let value = read(self);
        self.spot = outer;
        value
    }

    pub(super) fn problem(&self, at: &Node, cause: String, help: impl Into<String>) -> Problem {
        at.error(cause).with_help(help)
    }

    pub(super) fn error(&mut self, at: &Node, cause: impl Into<String>, help: impl Into<String>) {
        self.report(Severity::Error, |reader| reader.problem(at, cause.into(), help));
    }

    pub(super) fn warn(&mut self, at: &Node, cause: impl Into<String>, help: impl Into<String>) {
        self.report(Severity::Warning, |reader| reader.problem(at, cause.into(), help));
    }

    /// Reports a value of the wrong type.
    pub(super) fn wrong<T>(&mut self, node: &Node, what: &str, wanted: &str) -> Option<T> {
        let found = match &node.body {
            _ if node.is_null() => "empty".into(),
            Body::Scalar { text, .. } => format!("\"{text:.60}\""),
            Body::List(_) => "a list".into(),
            Body::Map(_) => "keys and values".into(),
        };
        let cause = format!("{what} must be {wanted}, not {found}");
        self.report(Severity::Error, |_| node.error(cause));
        None
    }

    pub(super) fn as_map<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n Node> {
        if node.is_map() {
            return Some(node);
        }
        let Some(help) = node.text().and_then(missing_space) else {
            return self.wrong(node, what, "keys and values");
        };
        self.error(node, format!("{what} must be keys and values, not text"), help);
        None
    }

    /// The entries under a key whose own keys the designer chooses.
    pub(super) fn table<'n>(&mut self, parent: &'n Node, key: &str) -> Vec<&'n Entry> {
        parent
            .get(key)
            .and_then(|node| self.as_map(node, key))
            .map(meant_entries)
            .unwrap_or_default()
    }

    pub(super) fn records<T>(
        &mut self,
        list: Option<&Node>,
        what: &str,
        read: impl Fn(&mut Self, &Node) -> T,
    ) -> Vec<T> {
        (list.into_iter().flat_map(Node::items))
            .filter_map(|item| self.as_map(item, what).map(|item| read(self, item)))
            .collect()
    }

    /// As [`Reader::records`], for those whose spots go by their places in the list.
    pub(super) fn numbered<T>(
        &mut self,
        list: Option<&Node>,
        what: &str,
        spot: fn(usize) -> Spot,
        read: impl Fn(&mut Self, &Node) -> T,
    ) -> Vec<T> {
        let count = Cell::new(0);
        self.records(list, what, |reader, node| {
            reader.about(spot(count.replace(count.get() + 1)), |reader| read(reader, node))
        })
    }

    pub(super) fn check_keys(&mut self, node: &Node, what: &str, known: &[&str]) {
        meant_entries(node).into_iter().for_each(|entry| self.check_key(entry, what, known));
    }

    pub(super) fn check_key(&mut self, entry: &Entry, what: &str, known: &[&str]) {
        if !known.contains(&entry.name()) {
            self.report(Severity::Warning, |reader| {
                let cause = format!("unknown key \"{}\" in {what}", entry.name());
                reader
                    .problem(&entry.key, cause, key_help(entry, known.iter().copied()))
                    .of_stray_key()
            });
        }
    }

    pub(super) fn require<'n>(
        &mut self,
        node: &'n Node,
        what: &str,
        key: &str,
        example: &str,
    ) -> Option<&'n Node> {
        self.require_or(node, key, || {
            (format!("{what} has no {key}"), format!("Add it, like {key}: {example}."))
        })
    }

    /// As [`Reader::require`], with a cause and a mend of its own.
    pub(super) fn require_or<'n>(
        &mut self,
        node: &'n Node,
        key: &str,
        words: impl FnOnce() -> (String, String),
    ) -> Option<&'n Node> {
        let value = node.get(key);
        if value.is_none() {
            let at = node.entry(key).map_or(node, |entry| &entry.key);
            let run_together = (node.entries().into_iter().map(Entry::name))
                .find(|name| name.split_once(':').is_some_and(|(start, _)| start == key));
            let (cause, help) = words();
            self.error(at, cause, run_together.and_then(missing_space).unwrap_or(help));
        }
        value
    }

    pub(super) fn text(&mut self, node: &Node, what: &str) -> Option<String> {
        node.text().map(str::to_owned).or_else(|| self.wrong(node, what, "text"))
    }

    pub(super) fn optional_text(&mut self, node: &Node, key: &str) -> Option<String> {
        self.text(node.get(key)?, key)
    }

    pub(super) fn required_text(
        &mut self,
        node: &Node,
        what: &str,
        key: &str,
        like: &str,
    ) -> String {
        self.require(node, what, key, like).and_then(|v| self.text(v, key)).unwrap_or_default()
    }

    pub(super) fn names(&mut self, list: &Node, what: &str) -> Vec<String> {
        list.items().iter().filter_map(|item| self.text(item, what)).collect()
    }

    pub(super) fn whole<T>(
        &mut self,
        node: &Node,
        what: &str,
        range: RangeInclusive<T>,
    ) -> Option<T>
    where
        T: std::str::FromStr + PartialOrd + Display,
    {
        let number = node.text().and_then(|text| text.trim().parse().ok());
        number.filter(|number| range.contains(number)).or_else(|| {
            let (low, high) = range.into_inner();
            let wanted = if low == high {
                low.to_string()
            } else {
                format!("a whole number from {low} to {high}")
            };
            self.wrong(node, what, &wanted)
        })
    }

    pub(super) fn number(&mut self, node: &Node, what: &str) -> Option<f64> {
        let number = node.text().and_then(|text| text.trim().parse::<f64>().ok());
        number.filter(|number| number.is_finite()).or_else(|| self.wrong(node, what, "a number"))
    }

    /// The truth under a key, which is false if it is left out.
    pub(super) fn flag(&mut self, parent: &Node, key: &str) -> bool {
        let read =
            |node: &Node| node.value().as_bool().or_else(|| self.wrong(node, key, "true or false"));
        parent.get(key).and_then(read).unwrap_or(false)
    }

    /// A turn's number, which may be past the last.
    pub(super) fn any_turn(&mut self, node: &Node) -> Option<u32> {
        let turn = self.whole(node, "turn", 0..=u32::MAX)?;
        if turn == 0 {
            self.error(node, "there is no turn 0", "Turns are counted from 1.");
        }
        Some(turn)
    }

    /// What is wrong with a turn, if the game ends before it.
    pub(super) fn never_comes(&self, turn: u32) -> Option<String> {
        let last = self.turns;
        (turn > last).then(|| format!("turn {turn} never comes: the last turn is {last}"))
    }

    /// A turn's number, with a warning if the game ends before it.
    pub(super) fn turn(&mut self, node: &Node) -> Option<u32> {
        let turn = self.any_turn(node)?;
        if let Some(cause) = self.never_comes(turn) {
            self.warn(node, cause, "Choose an earlier turn, or add turns.");
        }
        Some(turn)
    }

    /// Reports a name that is not among those known.
    pub(super) fn unknown(&mut self, at: &Node, what: &str, known: impl Fn(&Self) -> Vec<&str>) {
        let name = at.text().unwrap_or_default();
        self.report(Severity::Error, |reader| {
            reader.problem(at, format!("unknown {what} \"{name}\""), suggest(name, known(reader)))
        });
    }

    pub(super) fn side(&mut self, node: &Node) -> Option<String> {
        let side = self.text(node, "a side")?;
        // Too short a list has its own error, and is no measure of a name.
        if self.sides.len() >= 2 && !self.sides.contains(&side) {
            self.unknown(node, "side", |reader| reader.sides.iter().map(String::as_str).collect());
        }
        Some(side)
    }

    /// The name of a place or area.
    pub(super) fn place(&mut self, node: &Node) -> Option<String> {
        let name = self.text(node, "a place")?;
        if self.map.named(&name).is_none() {
            self.unknown(node, "place", |Reader { map, .. }| {
                map.places.keys().chain(map.areas.keys()).map(String::as_str).collect()
            });
        }
        Some(name)
    }

    /// As [`Reader::place`], for one that is of no use unless some of it is within the bounds.
    pub(super) fn place_in_bounds(&mut self, node: &Node, severity: Severity) -> Option<String> {
        let name = self.place(node)?;
        let hexes = self.map.named(&name).unwrap_or_default();
        let is_cut_off = !hexes.is_empty() && !hexes.iter().any(|hex| self.map.in_bounds(*hex));
        if let Some(bounds) = self.map.bounds.filter(|_| is_cut_off) {
            let cause =
                format!("all of \"{name}\" is outside the bounds {}", bounds.label(&self.map.grid));
            let help = "Name another place or area, or widen the bounds.";
            self.report(severity, |reader| reader.problem(node, cause, help));
        }
        Some(name)
    }

    /// A name that the rules must declare.
    pub(super) fn declared<Look: 'static>(
        &mut self,
        node: &Node,
        what: &str,
        kinds: fn(&Catalog) -> &Vec<Kind<Look>>,
    ) -> Option<String> {
        let name = self.text(node, what)?;
        if self.catalog.is_some_and(|catalog| kinds(catalog).iter().all(|kind| kind.name != name)) {
            self.unknown(node, what, |reader| {
                reader.catalog.into_iter().flat_map(kinds).map(|kind| &*kind.name).collect()
            });
        }
        Some(name)
    }

    /// A unit's field or a param. `others` are the other keys that may stand beside it.
    pub(super) fn property(
        &mut self,
        entry: &Entry,
        what: &str,
        declared: Option<&[Property]>,
        others: &[&str],
    ) -> Option<(String, Value)> {
        let (name, value) = (entry.name(), entry.value.value());
        let found = declared.map(|all| all.iter().find(|property| property.name == name));
        match found {
            Some(Some(property)) => {
                if let Err(cause) = property.accept(&value) {
                    self.report(Severity::Error, |reader| Problem {
                        help: Some(property.help.clone()).filter(|help| !help.is_empty()),
                        ..reader.problem(&entry.value, cause, "")
                    });
                }
                let picture = self.catalog.zip(value.as_str()).filter(|_| property.is_picture());
                if let Some((cause, help)) =
                    picture.and_then(|(it, file)| it.gallery.counter_fault(file))
                {
                    self.warn(&entry.value, cause, help);
                }
            }
            Some(None) => self.report(Severity::Warning, |reader| {
                let known = declared.into_iter().flatten().map(|property| &*property.name);
                let help = key_help(entry, known.chain(others.iter().copied()));
                reader
                    .problem(&entry.key, format!("unknown {what} \"{name}\""), help)
                    .of_stray_key()
            }),
            None => {}
        }
        (!value.is_null()).then(|| (name.to_owned(), value))
    }
}
