//! Reading labels, runs of labels and hexsides.

use std::collections::HashSet;

use super::Reader;
use crate::hex::{Grid, Hex, Hexside, LabelError};
use crate::scenario::yaml::Node;

/// The most hexes that a scenario may name, with its runs spelled out.
pub(super) const MAX_HEXES_NAMED: usize = 4_000_000;

/// The hexes of a label, or of a run up or down one column such as `0304-0306`.
pub(in crate::scenario) fn parse_run(grid: &Grid, text: &str) -> Result<Vec<Hex>, LabelError> {
    let Some((first, last)) = text.split_once('-').filter(|(a, b)| !a.is_empty() && !b.is_empty())
    else {
        return Ok(vec![grid.parse(text)?]);
    };
    let (column, from) = grid.offset(grid.parse(first)?);
    let (last_column, to) = grid.offset(grid.parse(last)?);
    if column != last_column {
        return Err(LabelError {
            cause: format!("the run \"{text}\" does not lie in one column"),
            help: "Write one run for each column.".into(),
        });
    }
    let step = (to - from).signum();
    Ok((0..=(to - from).abs()).map(|n| grid.hex(column, from + n * step)).collect())
}

impl Reader<'_> {
    fn label<T>(
        &mut self,
        node: &Node,
        what: &str,
        wanted: &str,
        parse: fn(&Grid, &str) -> Result<T, LabelError>,
    ) -> Option<T> {
        let Some(text) = node.text() else { return self.wrong(node, what, wanted) };
        let full = self.map.in_full(text);
        let read = parse(&self.map.grid, full.as_deref().unwrap_or(text));
        let read = read.map_err(|e| self.error(node, e.cause, e.help)).ok()?;
        self.labels.push(node);
        self.short_labels.extend(full.map(|full| (std::ptr::from_ref(node), full)));
        Some(read)
    }

    /// As [`Reader::run`], for an item whose faults are told elsewhere.
    pub(super) fn run_again(&self, node: &Node) -> Vec<Hex> {
        let text = node.text().unwrap_or_default();
        let full = self.map.in_full(text);
        parse_run(&self.map.grid, full.as_deref().unwrap_or(text)).unwrap_or_default()
    }

    pub(super) fn hex(&mut self, node: &Node) -> Option<Hex> {
        self.label(node, "a hex", "one label", Grid::parse)
    }

    /// One item of a list of hexes. It is empty if the item is bad.
    pub(super) fn run(&mut self, node: &Node) -> Vec<Hex> {
        if self.hexes_read > MAX_HEXES_NAMED {
            return Vec::new();
        }
        let hexes = self.label(node, "a hex", "a label or a run", parse_run).unwrap_or_default();
        self.hexes_read += hexes.len();
        if self.hexes_read > MAX_HEXES_NAMED {
            let cause =
                format!("the scenario names more than the limit of {MAX_HEXES_NAMED} hexes");
            self.error(node, cause, "Use fewer or smaller areas.");
        }
        hexes
    }

    /// A list of hexes, each once.
    pub(super) fn hexes(&mut self, list: &Node) -> Vec<Hex> {
        let mut seen = HashSet::new();
        let mut hexes = Vec::new();
        for item in list.items() {
            let (new, again): (Vec<_>, Vec<_>) =
                self.run(item).into_iter().partition(|hex| seen.insert(*hex));
            if let Some(hex) = again.first() {
                let cause = format!("hex {} is listed twice", self.map.grid.label(*hex));
                self.warn(item, cause, "It counts once. Remove the second.");
            }
            hexes.extend(new);
        }
        hexes
    }

    /// The hexes under `at`, of which there must be some.
    pub(super) fn required_hexes(&mut self, node: &Node, what: &str) -> Vec<Hex> {
        let example = format!("[\"{}\"]", self.map.grid.label(self.map.grid.hex(0, 0)));
        let words = || {
            let help = format!("Pick them on the map, or list them like at: {example}.");
            (format!("{what} has no hexes"), help)
        };
        let Some(list) = self.require_or(node, "at", words) else { return Vec::new() };
        if list.items().is_empty() {
            let (cause, help) = words();
            self.error(list, cause, help);
        }
        self.hexes(list)
    }

    /// Reports each item under a record's `at` that names a hex that is no part of the game.
    pub(super) fn check_in_play(&mut self, record: &Node, what: &str) {
        if self.is_all_in_play() || self.hexes_read > MAX_HEXES_NAMED {
            return;
        }
        for item in record.get("at").into_iter().flat_map(Node::items) {
            self.check_hexes_in_play(item, &self.run_again(item), what);
        }
    }

    pub(super) fn is_all_in_play(&self) -> bool {
        self.map.off_map.is_empty() && self.map.bounds.is_none()
    }

    pub(super) fn check_hexes_in_play(&mut self, at: &Node, hexes: &[Hex], what: &str) {
        let Some(hex) = hexes.iter().find(|hex| !self.map.in_play(**hex)) else { return };
        let label = self.map.grid.label(*hex);
        if let Some(bounds) = self.map.bounds.filter(|_| !self.map.in_bounds(*hex)) {
            let bounds = bounds.label(&self.map.grid);
            let cause = format!("{what} is on hex {label}, outside the bounds {bounds}");
            let help = "Choose a hex within them, or widen them: drag out new ones with the map's \
                        Grid tool, or change the scenario's bounds key.";
            self.error(at, cause, help);
        } else {
            let cause = format!("{what} is on hex {label}, which is marked off-map");
            let help = "Choose another hex, or put this one back in play: erase it with the map's \
                        Off-map brush, or take it out of the off_map list.";
            self.error(at, cause, help);
        }
    }

    /// A list of hexsides, each once.
    pub(super) fn hexsides(&mut self, list: &Node) -> Vec<Hexside> {
        let mut seen = HashSet::new();
        let mut hexsides = Vec::new();
        for item in list.items() {
            match self.label(item, "a hexside", "two labels and a slash", Grid::parse_hexside) {
                Some(hexside) if seen.insert(hexside.undirected()) => hexsides.push(hexside),
                Some(hexside) => {
                    let label = self.map.grid.hexside_label(hexside);
                    let cause = format!("hexside {label} is listed twice");
                    self.warn(item, cause, "It counts once. Remove the second.");
                }
                None => {}
            }
        }
        hexsides
    }
}
