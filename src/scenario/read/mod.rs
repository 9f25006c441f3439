//! From YAML to a [`Scenario`], with every problem met on the way.
//!
//! Invariant: a bad item never stops the reading. It is reported and left out of the model, or
//! given a harmless value. Each map in a list of records gives one record, however bad.

mod chits;
mod events;
mod gaps;
mod grid;
mod hexes;
mod labels;
mod map;
mod scan;
mod scoring;
mod start;
mod units;
mod values;

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::source::{FILE_KEYS, FORMAT, Source};
use super::yaml::Node;
use super::{Map, Scenario};
use crate::catalog::Catalog;
use crate::files::leaves_folder;
use crate::hex::Grid;
use crate::problem::{Problem, Severity, Spot};

pub(super) use events::effects_named;
pub(super) use hexes::parse_run;
pub(super) use map::chains;
pub(super) use units::UNIT_KEYS;

const KEYS: &[&str] = &[
    "format",
    "base",
    "title",
    "author",
    "version",
    "licence",
    "briefing",
    "briefings",
    "notes",
    "rules",
    "mods",
    "script",
    "sides",
    "turns",
    "calendar",
    "params",
    "map",
    "bounds",
    "units",
    "tracks",
    "markers",
    "owners",
    "objectives",
    "exits",
    "victory",
    "events",
    "start",
];

/// What only a script can declare, though a designer may look for a key.
const IN_LUA: &[&str] = &["boxes", "kinds", "fields", "results", "overlays", "aids", "sheets"];

pub(super) type UnitLines = IndexMap<String, (Arc<str>, u32)>;

pub(super) struct Reading {
    /// `None` if there is no usable grid.
    pub scenario: Option<Scenario>,
    pub problems: Vec<Problem>,
    /// The file and line of the first unit with each id.
    pub unit_lines: UnitLines,
    /// The addresses of the nodes that were read as a hex, a run or a hexside.
    pub labels: Vec<*const Node>,
    /// Those of them whose sheet only the bounds tell, each with its text in full.
    pub short_labels: Vec<(*const Node, String)>,
}

/// Reads a scenario. With a catalog, names and typed values are checked against it too.
pub(super) fn read(source: &Source, catalog: Option<&Catalog>) -> Reading {
    let mut reader = Reader {
        source,
        catalog,
        spot: None,
        problems: Vec::new(),
        unlisted: Vec::new(),
        map: Map::new(Grid::new(1, 1), ""),
        sides: Vec::new(),
        turns: Scenario::MAX_TURNS,
        hexes_read: 0,
        objective_hexes: 0,
        labels: Vec::new(),
        short_labels: Vec::new(),
        late: Vec::new(),
        unit_lines: IndexMap::new(),
        unplaced: HashSet::new(),
        brought_in: HashSet::new(),
    };
    for problem in source.problems() {
        reader.report(problem.severity, |_| problem.clone());
    }
    let scenario = reader.scenario();
    let Reader { mut problems, unlisted, unit_lines, labels, short_labels, .. } = reader;
    let files = source.all_files();
    problems.sort_by_key(|it| (files.iter().position(|file| file.name == it.file), it.line));
    if let Some(&severity) = unlisted.iter().min() {
        let message = format!("{} more problems are not listed", unlisted.len());
        problems.push(Problem { severity, ..Problem::error(&source.main().name, message) });
    }
    Reading { scenario, problems, unit_lines, labels, short_labels }
}

struct Reader<'a> {
    source: &'a Source,
    catalog: Option<&'a Catalog>,
    /// What is being read.
    spot: Option<Spot>,
    problems: Vec<Problem>,
    unlisted: Vec<Severity>,
    // What has been read so far, for the parts that refer to it.
    map: Map,
    sides: Vec<String>,
    turns: u32,
    hexes_read: usize,
    objective_hexes: usize,
    labels: Vec<*const Node>,
    short_labels: Vec<(*const Node, String)>,
    /// The id of each unit that is due after the last turn, with the warning that it gets alone.
    late: Vec<(String, Problem)>,
    unit_lines: UnitLines,
    /// The ids of the units with no `at`, `box`, `arrives` or `deploys`, and not held.
    unplaced: HashSet<String>,
    brought_in: HashSet<String>,
}

impl Reader<'_> {
    fn scenario(&mut self) -> Option<Scenario> {
        let root = self.source.root();
        self.check_top_keys(root);
        if let Some(format) = self.require(root, "the scenario", "format", "1") {
            self.whole(format, "format", FORMAT..=FORMAT);
        }
        self.spot = Some(Spot::Settings);
        let title = self.required_text(root, "the scenario", "title", "My Battle");
        let [author, version, licence, briefing, notes, script] =
            ["author", "version", "licence", "briefing", "notes", "script"]
                .map(|key| self.optional_text(root, key));
        let rules = self.required_text(root, "the scenario", "rules", "NAME");
        let mods = root.get("mods").map(|mods| self.names(mods, "a mod")).unwrap_or_default();
        self.check_file_names(root);
        self.read_sides(root);
        let briefings = self.briefings(root);
        let turns = self.require(root, "the scenario", "turns", "10");
        let turns = turns.and_then(|turns| self.whole(turns, "turns", 1..=Scenario::MAX_TURNS));
        self.turns = turns.unwrap_or(Scenario::MAX_TURNS);
        let params = self.params(root);
        self.spot = Some(Spot::Campaign);
        let (calendar, tracks) = (self.calendar(root), self.tracks(root));
        self.spot = None;

        self.read_map()?;
        let units = self.units()?;
        self.check_late_units(root);
        let markers = self.markers(root);
        let owners = self.about(Spot::Campaign, |reader| reader.owners(root));
        let objectives =
            self.numbered(root.get("objectives"), "an objective", Spot::Objective, Self::objective);
        let exits = self.numbered(root.get("exits"), "an exit", |_| Spot::Scoring, Self::exit);
        let victory_levels = self.about(Spot::Scoring, |reader| reader.victory_levels(root));
        let events = self.numbered(root.get("events"), "an event", Spot::Event, Self::event);
        let start = self.start(root).map(Box::new);
        self.check_unplaced_units();
        Some(Scenario {
            title,
            author,
            version,
            licence,
            briefing,
            briefings,
            notes,
            rules,
            mods,
            script,
            sides: std::mem::take(&mut self.sides),
            turns: turns.unwrap_or(1),
            calendar,
            tracks,
            markers,
            owners,
            params,
            map: self.map.clone(),
            units,
            objectives,
            exits,
            victory_levels,
            events,
            start,
        })
    }

    fn check_top_keys(&mut self, root: &Node) {
        for entry in values::meant_entries(root) {
            let name = entry.name();
            if IN_LUA.contains(&name) {
                let help = format!(
                    "The {name} are declared in Lua. In the scenario's script, write \
                     rules:declare(\"{name}\", {{ {{ name = \"NAME\" }} }})."
                );
                let cause = format!("unknown key \"{name}\" in the scenario");
                self.report(Severity::Warning, |it| {
                    it.problem(&entry.key, cause, help).of_stray_key()
                });
            } else {
                self.check_key(entry, "the scenario", KEYS);
            }
        }
    }

    fn read_sides(&mut self, root: &Node) {
        let Some(node) = self.require(root, "the scenario", "sides", "[blue, red]") else { return };
        self.sides = self.names(node, "a side");
        let count = self.sides.len();
        if !(2..=Scenario::MAX_SIDES).contains(&count) {
            let cause = format!("a scenario has 2 to {} sides, not {count}", Scenario::MAX_SIDES);
            let help = match node.text().filter(|text| text.contains(',')) {
                Some(text) => format!("Add brackets, like sides: [{text:.200}]."),
                None => "List them in order of play, like sides: [blue, red].".into(),
            };
            self.error(node, cause, help);
            self.sides.truncate(Scenario::MAX_SIDES);
        }
        for (index, side) in self.sides.clone().iter().enumerate() {
            if self.sides[..index].contains(side) {
                self.error(node, format!("side \"{side}\" is listed twice"), "Remove one.");
            }
        }
    }

    fn params(&mut self, root: &Node) -> IndexMap<String, serde_json::Value> {
        let declared = self.catalog.map(|catalog| &catalog.params[..]);
        (self.table(root, "params").into_iter())
            .filter_map(|entry| self.property(entry, "param", declared, &[]))
            .collect()
    }

    fn check_file_names(&mut self, root: &Node) {
        let nodes = |key| root.get(key).into_iter().flat_map(Node::items).map(move |n| (key, n));
        for (key, node) in FILE_KEYS.into_iter().flat_map(nodes) {
            let Some(name) = node.text() else { continue };
            // A variant is of no use without its base, wherever that lies.
            if leaves_folder(name) && self.source.base().is_none() {
                let cause = format!("\"{name}\" is outside the scenario's folder");
                let help = match key {
                    "map" => "A copy of the folder will lack it, so give others a pack.",
                    _ => "Move it inside, or a copy of the folder will lack it.",
                };
                self.warn(node, cause, help);
            } else if name.contains('\\') {
                let cause = format!("\"{name}\" can be found only on Windows");
                self.warn(node, cause, "Write / between the parts of a file's name.");
            }
        }
    }
}
