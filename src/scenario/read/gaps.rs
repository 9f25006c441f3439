//! A warning for a map that is legal but was probably not meant: a stream with a hexside missing.

use std::collections::{BTreeSet, HashSet};

use super::Reader;
use crate::catalog::{Catalog, HexsideStyle, Pattern};
use crate::hex::{Hex, Hexside};
use crate::problem::Spot;
use crate::scenario::Map;
use crate::scenario::yaml::Node;

impl Reader<'_> {
    pub(super) fn check_gaps(&mut self, map: &Node) {
        let Some(catalog) = self.catalog else { return };
        for (name, gap) in gaps(&self.map, catalog) {
            let entry = map.get("hexsides").and_then(|features| features.entry(name));
            let cause = format!("the {name} has a gap at {}", self.map.grid.hexside_label(gap));
            let at = entry.map_or(map, |entry| &entry.key);
            let help = "Add that hexside, unless units are meant to pass there.";
            self.about(Spot::Hexside(gap), |reader| reader.warn(at, cause, help));
        }
    }
}

/// Each hexside that would join the loose end of a stream to another, or to the map's edge.
fn gaps<'c>(map: &Map, catalog: &'c Catalog) -> Vec<(&'c str, Hexside)> {
    let drawn: HashSet<Hexside> =
        map.hexsides.values().flatten().map(|side| side.undirected()).collect();
    let sides_at = |[a, b, c]: [Hex; 3]| {
        [(a, b), (a, c), (b, c)].into_iter().filter_map(|(a, b)| Hexside::new(a, b))
    };
    let is_loose = |corner| sides_at(corner).filter(|side| drawn.contains(side)).count() == 1;
    let is_at_edge = |corner: [Hex; 3]| corner.iter().any(|hex| !map.grid.contains(*hex));
    let waters = catalog.terrain.iter().filter(|kind| kind.look.patterns.contains(&Pattern::Water));
    let waters: HashSet<&str> = waters.map(|kind| kind.name.as_str()).collect();
    // Two streams may run into a lake side by side, and its shore is no gap between them.
    let is_land = |hex: &Hex| map.in_play(*hex) && !waters.contains(map.terrain_at(*hex));
    let is_gap = |side: &Hexside| {
        !drawn.contains(side)
            && side.hexes().iter().all(is_land)
            && side.corners().into_iter().any(|corner| is_loose(corner) && !is_at_edge(corner))
            && side.corners().into_iter().all(|corner| is_loose(corner) || is_at_edge(corner))
    };
    let mut gaps = Vec::new();
    for kind in catalog.hexsides.iter().filter(|kind| kind.look.style == HexsideStyle::Stream) {
        let corners =
            map.hexsides.get(&kind.name).into_iter().flatten().flat_map(|side| side.corners());
        let found: BTreeSet<Hexside> = corners.flat_map(sides_at).filter(is_gap).collect();
        gaps.extend(found.into_iter().map(|gap| (kind.name.as_str(), gap)));
    }
    gaps
}
