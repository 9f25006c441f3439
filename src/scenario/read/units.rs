//! Reading the order of battle.

use super::Reader;
use super::values::meant_entries;
use crate::catalog::Catalog;
use crate::problem::{Severity, Spot};
use crate::scenario::yaml::Node;
use crate::scenario::{Arrival, Scenario, Unit};

/// A unit's own keys. Any other is a field that the rules declare.
pub(in crate::scenario) const UNIT_KEYS: &[&str] =
    &["id", "name", "side", "kind", "formation", "at", "box", "arrives", "deploys"];

impl Reader<'_> {
    /// The units, unless there are too many.
    pub(super) fn units(&mut self) -> Option<Vec<Unit>> {
        let list = self.source.part("units");
        if let Some(extra) = list.and_then(|list| list.items().get(Scenario::MAX_UNITS)) {
            let cause = format!("there are more than the limit of {} units", Scenario::MAX_UNITS);
            self.error(extra, cause, "Remove some.");
            return None;
        }
        Some(self.records(list, "a unit", |reader, node| {
            let id = node.get("id").and_then(Node::text).unwrap_or_default();
            reader.about(Spot::Unit(id.into()), |reader| reader.unit(node))
        }))
    }

    fn unit(&mut self, node: &Node) -> Unit {
        let id = self.required_text(node, "the unit", "id", "first-brigade");
        let what = if id.is_empty() { "the unit".into() } else { format!("unit \"{id}\"") };
        if let Some(at) = node.get("id").filter(|id| id.text().is_some()) {
            self.check_id(&id, at);
        }
        let side = self.sides.first().map_or("NAME", String::as_str).to_owned();
        let side = self.require(node, &what, "side", &side).and_then(|side| self.side(side));
        let kind = (self.require(node, &what, "kind", "NAME"))
            .and_then(|kind| self.declared(kind, "unit kind", |catalog| &catalog.kinds));
        if let (Some(at), Some(_)) = (node.get("at"), node.get("arrives")) {
            let help =
                "Keep at for a unit that starts on the map, or arrives for one that comes later.";
            self.error(at, format!("{what} has both at and arrives"), help);
        }
        let fixed = ["at", "arrives", "box"].into_iter().find(|key| node.get(key).is_some());
        if let (Some(key @ ("at" | "arrives")), Some(name)) = (fixed, node.get("box")) {
            let help = "A unit starts in one place. For one that comes to a box later, write \
                        arrives: {turn: 3, box: NAME}.";
            self.error(name, format!("{what} has both {key} and box"), help);
        }
        if let (Some(key), Some(zone)) = (fixed, node.get("deploys")) {
            let help = format!("Remove {key} if its player is to choose where it starts.");
            self.error(zone, format!("{what} has both {key} and deploys"), help);
        }
        let is_held = node.get("held").is_some_and(|held| held.value() == true);
        if fixed.is_none() && node.get("deploys").is_none() && !is_held {
            self.unplaced.insert(id.clone());
        }
        self.check_in_play(node, &what);
        if let Some(arrives) = node.get("arrives") {
            self.check_in_play(arrives, &format!("the entry of {what}"));
        }
        kind.iter().for_each(|kind| self.check_fields(node, &what, kind));
        let declared = self.catalog.map(|catalog| &catalog.fields[..]);
        let arrives = node.get("arrives").and_then(|arrives| self.arrival(arrives, &id, &what));
        Unit {
            id,
            name: self.optional_text(node, "name"),
            side: side.unwrap_or_default(),
            kind: kind.unwrap_or_default(),
            formation: self.optional_text(node, "formation"),
            at: node.get("at").and_then(|at| self.hex(at)),
            in_box: node.get("box").and_then(|name| self.box_name(name)),
            arrives,
            deploys: node
                .get("deploys")
                .and_then(|zone| self.place_in_bounds(zone, Severity::Error)),
            fields: (meant_entries(node).into_iter())
                .filter(|entry| !UNIT_KEYS.contains(&entry.name()))
                .filter_map(|entry| self.property(entry, "unit key", declared, UNIT_KEYS))
                .collect(),
        }
    }

    /// Warns of each value for a field that the unit's kind doesn't have.
    fn check_fields(&mut self, node: &Node, unit: &str, kind: &str) {
        let is_known = |catalog: &&Catalog| catalog.kinds.iter().any(|known| known.name == kind);
        let Some(catalog) = self.catalog.filter(is_known) else { return };
        for field in catalog.fields.iter().filter(|field| !field.is_for(kind)) {
            let Some(value) = node.get(&field.name) else { continue };
            let (name, kinds) = (&field.name, field.kinds.as_deref().unwrap_or_default());
            let cause = format!("{unit} is given {name}, which the kind {kind} doesn't have");
            let help = match kinds {
                [] => "Remove it.".into(),
                _ => format!("Remove it, or make the unit one of: {}.", kinds.join(", ")),
            };
            self.warn(value, cause, help);
        }
    }

    fn check_id(&mut self, id: &str, at: &Node) {
        // Commands take lists of ids with commas between.
        if id.is_empty() || id.trim() != id || id.contains(|c: char| c == ',' || c.is_control()) {
            let help = "Write a short name with no commas, and no space at either end.";
            self.error(at, format!("\"{id}\" cannot be a unit's id"), help);
        }
        if let Some((file, line)) = self.unit_lines.get(id) {
            let file = if *file == at.file { String::new() } else { format!(" of {file}") };
            let help = format!("The other is on line {line}{file}. Give each unit its own id.");
            self.error(at, format!("duplicate unit id \"{id}\""), help);
        } else {
            self.unit_lines.insert(id.into(), (at.file.clone(), at.line));
        }
    }

    fn box_name(&mut self, node: &Node) -> Option<String> {
        let name = self.text(node, "a box")?;
        if self.catalog.is_some_and(|catalog| catalog.boxes.iter().all(|each| each.name != name)) {
            self.unknown(node, "box", |reader| {
                let all = reader.catalog.into_iter().flat_map(|catalog| &catalog.boxes);
                all.map(|each| &*each.name).collect()
            });
        }
        Some(name)
    }

    fn arrival(&mut self, node: &Node, id: &str, unit: &str) -> Option<Arrival> {
        if !node.is_map() {
            return self.wrong(node, "arrives", "like {turn: 3, at: [\"0101\"]}");
        }
        self.check_keys(node, "the arrival", &["turn", "at", "box", "in_transit", "via"]);
        let due = self.require(node, "the arrival", "turn", "3");
        let turn = due.and_then(|due| self.any_turn(due));
        if let Some((due, cause)) = due.zip(turn.and_then(|turn| self.never_comes(turn))) {
            let help = "Choose an earlier turn, add turns, or remove the unit.";
            self.late.push((id.into(), self.problem(due, cause, help)));
        }
        let at = node.get("at").filter(|at| !at.items().is_empty());
        if let (Some(_), Some(name)) = (at, node.get("box")) {
            self.error(name, format!("{unit} arrives both at a hex and in a box"), "Remove one.");
        } else if at.is_none() && node.get("box").is_none() {
            let help = format!(
                "In Forces, click its counter on the turn track and then a hex of the map. \
                 Or write at: [\"{}\"].",
                self.map.grid.label(self.map.grid.hex(0, 0))
            );
            self.error(node, format!("{unit} has no entry hex"), help);
        }
        Some(Arrival {
            turn: turn.unwrap_or(1),
            at: at.map(|at| self.hexes(at)).unwrap_or_default(),
            in_box: node.get("box").and_then(|name| self.box_name(name)),
            in_transit: self.flag(node, "in_transit"),
            via: self.optional_text(node, "via"),
        })
    }

    /// Warns of the units that are due after the last turn. Where there are many, the cause is
    /// most likely the game's length, so they share one warning there.
    pub(super) fn check_late_units(&mut self, root: &Node) {
        const MANY: usize = 3;
        const NAMED: usize = 20;
        let late = std::mem::take(&mut self.late);
        let Some(turns) = root.get("turns").filter(|_| late.len() >= MANY) else {
            for (id, problem) in late {
                self.about(Spot::Unit(id), |reader| reader.report(Severity::Warning, |_| problem));
            }
            return;
        };
        let ids = late.iter().take(NAMED).map(|(id, _)| id.as_str());
        let ids: Vec<&str> = ids.chain((late.len() > NAMED).then_some("...")).collect();
        let cause = format!("{} units are due after the last turn, {}", late.len(), self.turns);
        let help = format!(
            "Add turns, or in {} give them earlier turns or remove them: {}.",
            late[0].1.file,
            ids.join(", ")
        );
        self.about(Spot::Settings, |reader| reader.warn(turns, cause, help));
    }

    pub(super) fn check_unplaced_units(&mut self) {
        for node in self.source.part("units").into_iter().flat_map(Node::items) {
            let Some(id) = node.get("id").and_then(Node::text) else { continue };
            if self.unplaced.contains(id) && !self.brought_in.contains(id) {
                let help = "Put it on the map (at), on the turn track (arrives) or in a set-up zone \
                            (deploys). If a script brings it in, give it held: true.";
                let cause = format!("unit \"{id}\" is not on the map and never arrives");
                self.about(Spot::Unit(id.into()), |reader| reader.warn(node, cause, help));
            }
        }
    }
}
