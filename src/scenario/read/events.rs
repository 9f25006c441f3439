//! Reading the everyday events: what each waits for, and what it does.

use super::Reader;
use super::values::{key_help, meant_entries};
use crate::problem::{Severity, suggest};
use crate::scenario::yaml::Node;
use crate::scenario::{Effect, Event, Trigger};

/// The key that names each effect, and the other keys that it takes.
const EFFECTS: &[(&str, &[&str])] = &[
    ("message", &[]),
    ("bring_in", &["at"]),
    ("release", &[]),
    ("terrain", &["at"]),
    ("add_hexside", &["at"]),
    ("remove_hexside", &["at"]),
    ("score", &["side"]),
    ("set_flag", &[]),
    ("finish", &["winner"]),
];

/// The effects that an item of `then` names. It gives an [`Effect`] if there is just one.
pub(in crate::scenario) fn effects_named(
    item: &Node,
) -> Vec<(&'static str, &'static [&'static str])> {
    EFFECTS.iter().copied().filter(|(key, _)| item.entry(key).is_some()).collect()
}

impl Reader<'_> {
    pub(super) fn event(&mut self, node: &Node) -> Event {
        self.check_keys(node, "an event", &["name", "repeats", "when", "then"]);
        let when = node.get("when").and_then(|when| self.as_map(when, "when"));
        let then = node.get("then").map(Node::items).unwrap_or_default();
        if then.is_empty() {
            self.warn(node, "the event does nothing", "List its effects under then.");
        }
        Event {
            name: self.optional_text(node, "name"),
            repeats: self.flag(node, "repeats"),
            when: when.map(|when| self.trigger(when)).unwrap_or_default(),
            then: then.iter().filter_map(|item| self.effect(item)).collect(),
        }
    }

    fn trigger(&mut self, node: &Node) -> Trigger {
        let keys = [
            "turn",
            "before_turn",
            "entered",
            "taken",
            "losses",
            "side",
            "flag",
            "roll",
            "at_most",
        ];
        self.check_keys(node, "when", &keys);
        for (key, needed, example) in [("roll", "at_most", "3"), ("at_most", "roll", "1d6")] {
            if node.get(key).is_some() {
                self.require(node, &format!("this use of {key}"), needed, example);
            }
        }
        let when = Trigger {
            turn: node.get("turn").and_then(|turn| self.turn(turn)),
            before_turn: (node.get("before_turn"))
                .and_then(|turn| self.whole(turn, "before_turn", 0..=u32::MAX)),
            entered: node.get("entered").and_then(|at| self.place_in_bounds(at, Severity::Warning)),
            taken: node.get("taken").and_then(|at| self.place_in_bounds(at, Severity::Warning)),
            losses: node.get("losses").and_then(|losses| self.number(losses, "losses")),
            side: node.get("side").and_then(|side| self.side(side)),
            flag: self.optional_text(node, "flag"),
            roll: self.optional_text(node, "roll"),
            at_most: node
                .get("at_most")
                .and_then(|n| self.whole(n, "at_most", i64::MIN..=i64::MAX)),
        };
        let takes_side = ["entered", "taken", "losses"].iter().any(|key| node.get(key).is_some());
        if let Some(side) = node.get("side").filter(|_| !takes_side) {
            let help =
                "It says who has entered, taken or lost something. Add one of those, or remove it.";
            self.warn(side, "side does nothing here", help);
        }
        if when.before_turn.is_some_and(|end| end <= when.turn.unwrap_or(1)) {
            self.warn(node, "the event can never happen", "Make before_turn later than turn.");
        }
        when
    }

    fn effect(&mut self, node: &Node) -> Option<Effect> {
        self.as_map(node, "an effect")?;
        let (key, others) = match effects_named(node)[..] {
            [effect] => effect,
            [] => {
                let known = EFFECTS.iter().map(|(key, _)| *key);
                let (name, help) = match meant_entries(node).first() {
                    Some(entry) if !entry.bare || entry.name().contains(':') => {
                        (entry.name(), key_help(entry, known))
                    }
                    // No comma comes before the first key.
                    first => {
                        let name = first.map_or("", |entry| entry.name());
                        (name, suggest(name, known))
                    }
                };
                self.error(node, format!("unknown effect \"{name}\""), help);
                return None;
            }
            [(first, _), (second, _), ..] => {
                let cause = format!("one effect has both {first} and {second}");
                self.error(node, cause, "Make each an item of its own under then.");
                return None;
            }
        };
        let what = format!("the {key} effect");
        self.check_keys(node, &what, &[&[key], others].concat());
        let value = &node.entry(key)?.value;
        Some(match key {
            "message" => Effect::Message(self.text(value, key).unwrap_or_default()),
            "bring_in" => {
                let units = self.unit_ids(value);
                self.check_in_play(node, "the entry of the units brought in");
                self.brought_in.extend(units.iter().cloned());
                let at = node.get("at").map(|at| self.hexes(at)).unwrap_or_default();
                if node.get("at").is_none_or(|at| at.items().is_empty())
                    && let Some(id) = units.iter().find(|id| self.unplaced.contains(*id))
                {
                    let help = "Pick entry hexes for this effect (at), or give the unit a turn and \
                                a hex to arrive at (arrives).";
                    self.warn(node, format!("unit \"{id}\" has no hex to enter at"), help);
                }
                Effect::BringIn { units, at }
            }
            "release" => Effect::Release(self.unit_ids(value)),
            "terrain" => Effect::Terrain {
                terrain: self.declared(value, key, |catalog| &catalog.terrain).unwrap_or_default(),
                at: self.required_hexes(node, &what),
            },
            "add_hexside" | "remove_hexside" => {
                let feature = self.declared(value, "hexside feature", |catalog| &catalog.hexsides);
                let at = self.require_or(node, "at", || {
                    let verb = key.trim_end_matches("_hexside");
                    let feature = feature.as_deref().unwrap_or("feature");
                    let help = format!(
                        "Pick the hexsides on the map, or list them beside {key}, \
                         like at: [\"0101/0102\"]."
                    );
                    (format!("the event does not say where to {verb} the {feature}"), help)
                });
                Effect::Hexside {
                    feature: feature.unwrap_or_default(),
                    present: key == "add_hexside",
                    at: at.map(|at| self.hexsides(at)).unwrap_or_default(),
                }
            }
            "score" => Effect::Score {
                points: self.number(value, key).unwrap_or(0.0),
                side: (self.require(node, &what, "side", "NAME"))
                    .and_then(|side| self.side(side))
                    .unwrap_or_default(),
            },
            "set_flag" => Effect::SetFlag(self.text(value, key).unwrap_or_default()),
            _ => Effect::Finish {
                level: self.text(value, key).unwrap_or_default(),
                winner: node.get("winner").and_then(|side| self.side(side)),
            },
        })
    }

    fn unit_ids(&mut self, list: &Node) -> Vec<String> {
        for item in list.items() {
            if item.text().is_some_and(|id| !self.unit_lines.contains_key(id)) {
                self.unknown(item, "unit", |r| r.unit_lines.keys().map(String::as_str).collect());
            }
        }
        self.names(list, "a unit's id")
    }
}
