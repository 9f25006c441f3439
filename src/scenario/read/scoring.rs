//! Reading objectives, exits and victory levels.

use std::collections::HashSet;

use super::Reader;
use crate::scenario::yaml::Node;
use crate::scenario::{Exit, Objective, VictoryLevel};

/// The most hexes in all the objectives, where a place counts as often as it is named.
const MAX_HEXES: usize = 100_000;

impl Reader<'_> {
    pub(super) fn objective(&mut self, node: &Node) -> Objective {
        self.check_keys(node, "an objective", &["place", "at", "points", "held_by"]);
        let (place, at) = (node.get("place"), node.get("at"));
        if place.is_some() == at.is_some() {
            let fault = if at.is_some() { "both place and at" } else { "neither place nor at" };
            let help = "Name a place, or list hexes under at.";
            self.error(node, format!("the objective has {fault}"), help);
        }
        self.check_in_play(node, "the objective");
        if let Some(place) =
            place.filter(|_| !self.is_all_in_play() && self.objective_hexes <= MAX_HEXES)
        {
            let hexes = place.text().and_then(|name| self.map.named(name)).unwrap_or_default();
            let off = hexes.iter().copied().find(|hex| !self.map.in_play(*hex));
            self.check_hexes_in_play(place, off.as_slice(), "the objective");
        }
        let points = self.require(node, "the objective", "points", "5");
        let objective = Objective {
            place: place.and_then(|place| self.place(place)),
            at: at.map(|_| self.required_hexes(node, "the objective")).unwrap_or_default(),
            points: points.and_then(|points| self.number(points, "points")).unwrap_or(0.0),
            held_by: node.get("held_by").and_then(|side| self.side(side)),
        };
        let before = self.objective_hexes;
        self.objective_hexes += objective.hexes(&self.map).len();
        if before <= MAX_HEXES && self.objective_hexes > MAX_HEXES {
            let cause = format!("the objectives are over the limit of {MAX_HEXES} hexes");
            self.error(node, cause, "Use fewer or smaller places.");
        }
        objective
    }

    pub(super) fn exit(&mut self, node: &Node) -> Exit {
        self.check_keys(node, "an exit", &["side", "at", "points"]);
        let side = self.require(node, "the exit", "side", "NAME").and_then(|side| self.side(side));
        self.check_in_play(node, "the exit");
        Exit {
            side: side.unwrap_or_default(),
            at: self.required_hexes(node, "the exit"),
            points: node.get("points").and_then(|n| self.number(n, "points")).unwrap_or(0.0),
        }
    }

    pub(super) fn victory_levels(&mut self, root: &Node) -> Vec<VictoryLevel> {
        let Some(node) = root.get("victory").and_then(|node| self.as_map(node, "victory")) else {
            return Vec::new();
        };
        self.check_keys(node, "victory", &["levels"]);
        let levels = self.records(node.get("levels"), "a victory level", Self::victory_level);
        let mut leads = HashSet::new();
        let items = node.get("levels").into_iter().flat_map(Node::items).filter(|n| n.is_map());
        for (level, item) in levels.iter().zip(items) {
            if !leads.insert(level.lead.to_bits()) {
                let cause = format!("two victory levels have a lead of {}", level.lead);
                self.warn(item, cause, "Only one can be won. Give each its own lead.");
            }
        }
        levels
    }

    fn victory_level(&mut self, node: &Node) -> VictoryLevel {
        self.check_keys(node, "a victory level", &["name", "lead"]);
        let name = self.required_text(node, "the victory level", "name", "Decisive");
        let lead = self.require(node, "the victory level", "lead", "10");
        let lead = lead.and_then(|lead| self.number(lead, "lead")).unwrap_or(0.0);
        if lead < 0.0 {
            self.error(node, "a lead cannot be negative", "Give the winner's margin in points.");
        }
        VictoryLevel { name, lead }
    }
}
