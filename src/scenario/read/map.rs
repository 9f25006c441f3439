//! Reading a map: terrain, fields, hexsides, routes, places, areas and labels.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::Reader;
use crate::hex::Hex;
use crate::problem::Spot;
use crate::scenario::yaml::{Body, Entry, Node};
use crate::scenario::{Bounds, DEFAULT, Map};

/// The chains of a route. A plain list of labels is one chain.
pub(in crate::scenario) fn chains(route: &Node) -> &[Node] {
    let nested = route.items().iter().any(|item| matches!(item.body, Body::List(_)));
    if nested || route.items().is_empty() { route.items() } else { std::slice::from_ref(route) }
}

impl Reader<'_> {
    /// Fills `self.map`, unless there is no usable grid.
    pub(super) fn read_map(&mut self) -> Option<()> {
        let source = self.source;
        self.require_or(source.root(), "map", || {
            let help =
                "Add it, like map: map.yaml. A variant names its base instead: base: antietam.";
            ("the scenario has no map".into(), help.into())
        })?;
        let node = self.as_map(source.part("map")?, "the map")?;
        let keys = [
            "grid", "terrain", "fields", "hexsides", "routes", "places", "areas", "off_map",
            "labels", "scan",
        ];
        self.check_keys(node, "the map", &keys);
        self.map = Map::new(self.grid(node)?, "");
        self.read_terrain(node);
        self.table(node, "fields").into_iter().for_each(|entry| self.read_field(entry));
        for entry in self.table(node, "hexsides") {
            self.declared(&entry.key, "hexside feature", |catalog| &catalog.hexsides);
            let hexsides = self.hexsides(&entry.value);
            if !hexsides.is_empty() {
                self.map.hexsides.insert(entry.name().into(), hexsides);
            }
        }
        for entry in self.table(node, "routes") {
            self.declared(&entry.key, "route", |catalog| &catalog.routes);
            let chains: Vec<_> = chains(&entry.value).iter().flat_map(|c| self.chain(c)).collect();
            if !chains.is_empty() {
                self.map.routes.insert(entry.name().into(), chains);
            }
        }
        self.map.places = self.groups(node, "places");
        self.map.areas = self.groups(node, "areas");
        self.map.off_map = node.get("off_map").into_iter().flat_map(|n| self.hexes(n)).collect();
        self.map.labels = self.records(node.get("labels"), "a label", Self::text_label);
        self.check_lettering(node);
        self.map.scan = node.get("scan").and_then(|scan| self.scan(scan));
        self.map.bounds = source.root().get("bounds").and_then(|node| self.bounds(node));
        self.check_gaps(node);
        Some(())
    }

    fn bounds(&mut self, node: &Node) -> Option<Bounds> {
        let grid = &self.map.grid;
        let last = grid.hex(grid.columns as i32 - 1, grid.rows as i32 - 1);
        let [first, last] = [grid.hex(0, 0), last].map(|hex| grid.label(hex));
        let help = format!(
            "Give two opposite corners, like bounds: {{from: \"{first}\", to: \"{last}\"}}."
        );
        if !node.is_map() {
            self.error(node, "bounds must be keys and values", help);
            return None;
        }
        self.check_keys(node, "the bounds", &["from", "to"]);
        let [from, to] = ["from", "to"].map(|key| {
            let words = || (format!("the bounds have no \"{key}\""), help.clone());
            self.require_or(node, key, words).and_then(|corner| self.hex(corner))
        });
        Some(Bounds { from: from?, to: to? })
    }

    fn read_terrain(&mut self, map: &Node) {
        let Some(node) = self.require(map, "the map", "terrain", "{default: NAME}") else { return };
        let default = (self.as_map(node, "terrain"))
            .and_then(|node| self.require(node, "the terrain", "default", "NAME"))
            .and_then(|name| self.declared(name, "terrain", |catalog| &catalog.terrain));
        let default = default.unwrap_or_default();
        for entry in super::values::meant_entries(node).iter().filter(|e| e.name() != "default") {
            let first = entry.value.items().first().and_then(Node::text);
            let first = first.and_then(|run| super::parse_run(&self.map.grid, run).ok());
            self.spot = first.map(|hexes| Spot::Hex(hexes[0]));
            self.declared(&entry.key, "terrain", |catalog| &catalog.terrain);
            self.spot = None;
            for item in entry.value.items() {
                let mut clash = None;
                for hex in self.run(item) {
                    let earlier = self.map.terrain.insert(hex, entry.name().into());
                    clash = clash.or(earlier.map(|earlier| (hex, earlier)));
                }
                let Some((hex, earlier)) = clash else { continue };
                let (label, later) = (self.map.grid.label(hex), entry.name());
                let cause = if earlier == later {
                    format!("hex {label} is listed twice as {later}")
                } else {
                    format!("hex {label} is given two terrains, {earlier} and {later}")
                };
                self.warn(item, cause, "The last one counts. Remove the other.");
            }
        }
        self.map.terrain.retain(|_, terrain| *terrain != default);
        self.map.default_terrain = default;
    }

    /// One field of the hexes: those that have each value.
    fn read_field(&mut self, field: &Entry) {
        let (name, all) = (field.name(), self.catalog.map(|catalog| &catalog.hex_fields));
        let declared = all.into_iter().flatten().find(|declared| declared.name == name);
        if all.is_some() && declared.is_none() {
            self.unknown(&field.key, "hex field", |reader| {
                let all = reader.catalog.into_iter().flat_map(|catalog| &catalog.hex_fields);
                all.map(|declared| &*declared.name).collect()
            });
        }
        if !field.value.is_map() && !field.value.is_null() {
            let like =
                if declared.is_some_and(|it| it.default.is_boolean()) { "true" } else { "1" };
            let help =
                format!("List the hexes under each value, like {name}: {{{like}: [\"0101\"]}}.");
            self.error(&field.value, format!("{name} must be keys and values"), help);
        }
        let mut listed = HashSet::new();
        for entry in super::values::meant_entries(&field.value) {
            let value = Some(entry.name()).filter(|value| *value != DEFAULT);
            if let Some((declared, value)) = declared.zip(value)
                && let Err(cause) = declared.read(value)
            {
                let help = "Give a value that the field can have, and list its hexes after it.";
                self.error(&entry.key, cause, help);
            }
            for item in entry.value.items() {
                let run = self.run(item);
                if let Some(hex) = run.iter().filter(|hex| !listed.insert(**hex)).last() {
                    let cause = format!("hex {} has its {name} twice", self.map.grid.label(*hex));
                    self.warn(item, cause, "The last one counts. Remove the other.");
                }
                run.into_iter()
                    .for_each(|hex| _ = self.map.set_field(name, hex, value.map(Into::into)));
            }
        }
    }

    /// The unbroken stretches of a chain.
    fn chain(&mut self, node: &Node) -> Vec<Vec<Hex>> {
        let mut hexes: Vec<Hex> = Vec::new();
        let mut previous: Option<Hex> = None;
        let mut sound = true;
        for item in node.items() {
            let run = self.run(item);
            if let (Some(from), Some(&to)) = (previous, run.first())
                && from.distance(to) != 1
            {
                let error = self.map.grid.not_touching(from, to);
                self.error(item, format!("the route is broken: {}", error.cause), error.help);
            }
            sound &= !run.is_empty();
            previous = run.last().copied();
            hexes.extend(run);
        }
        if sound && hexes.len() < 2 {
            let help = "List the hexes that it runs through, in one pair of brackets.";
            self.warn(node, "a route needs at least two hexes", help);
        }
        crate::scenario::routes::stretches(&hexes)
    }

    fn groups(&mut self, map: &Node, key: &str) -> IndexMap<String, Vec<Hex>> {
        let mut groups = IndexMap::new();
        for entry in self.table(map, key) {
            let name = entry.name();
            if self.map.places.contains_key(name) {
                let cause = format!("\"{name}\" is both a place and an area");
                self.error(&entry.key, cause, "Rename one of them.");
            }
            if entry.value.items().is_empty() {
                self.warn(
                    &entry.key,
                    format!("\"{name}\" has no hexes"),
                    "List some, or remove it.",
                );
            }
            groups.insert(name.to_owned(), self.hexes(&entry.value));
        }
        groups
    }
}
