//! Reading where a game starts.

use indexmap::IndexMap;
use serde_json::Value;

use super::Reader;
use crate::scenario::yaml::Node;
use crate::scenario::{PushedStep, Stage, Start};

const KEYS: &[&str] = &[
    "turn",
    "phase",
    "side",
    "stage",
    "underway",
    "scores",
    "eliminated",
    "exited",
    "vars",
    "stores",
    "steps",
];

impl Reader<'_> {
    pub(super) fn start(&mut self, root: &Node) -> Option<Start> {
        let node = self.as_map(root.get("start")?, "start")?;
        self.check_keys(node, "start", KEYS);
        let turn = node.get("turn").and_then(|turn| self.turn(turn));
        let sides = node.get("side").into_iter().flat_map(Node::items);
        let [eliminated, exited] = ["eliminated", "exited"].map(|key| self.gone(node, key));
        let [vars, stores] = ["vars", "stores"].map(|key| {
            match node.get(key).and_then(|table| self.as_map(table, key)).map(Node::value) {
                Some(Value::Object(entries)) => entries,
                _ => Default::default(),
            }
        });
        Some(Start {
            turn: turn.unwrap_or(1),
            phase: self.optional_text(node, "phase"),
            sides: sides.filter_map(|side| self.side(side)).collect(),
            stage: node.get("stage").and_then(|stage| self.stage(stage)).unwrap_or_default(),
            underway: self.flag(node, "underway"),
            scores: self.scores(node),
            eliminated,
            exited,
            vars,
            stores,
            steps: self.records(node.get("steps"), "a step", Self::pushed_step),
        })
    }

    fn stage(&mut self, node: &Node) -> Option<Stage> {
        let found = Stage::ALL.into_iter().find(|stage| node.text() == Some(stage.name()));
        found.or_else(|| self.wrong(node, "stage", "start, play, repeat or end"))
    }

    fn scores(&mut self, start: &Node) -> IndexMap<String, IndexMap<String, f64>> {
        let mut scores = IndexMap::new();
        for entry in self.table(start, "scores") {
            let (Some(side), Some(parts)) =
                (self.side(&entry.key), self.as_map(&entry.value, "a side's score"))
            else {
                continue;
            };
            let parts: IndexMap<String, f64> = (parts.entries().into_iter())
                .filter_map(|part| Some((part.name().into(), self.number(&part.value, "points")?)))
                .collect();
            scores.extend((!parts.is_empty()).then_some((side, parts)));
        }
        scores
    }

    /// The ids of units that are out of the game from the start.
    fn gone(&mut self, start: &Node, key: &str) -> Vec<String> {
        let mut ids = Vec::new();
        for node in start.get(key).into_iter().flat_map(Node::items) {
            let Some(id) = self.text(node, "a unit's id") else { continue };
            if !self.unit_lines.contains_key(&id) {
                let cause = format!("there is no unit \"{id}\" to be {key}");
                self.warn(node, cause, "Take it off this list.");
            }
            self.unplaced.remove(&id);
            ids.push(id);
        }
        ids
    }

    fn pushed_step(&mut self, node: &Node) -> PushedStep {
        self.check_keys(node, "a step", &["rule", "args"]);
        PushedStep {
            rule: self.required_text(node, "the step", "rule", "NAME"),
            args: node.get("args").into_iter().flat_map(Node::items).map(Node::value).collect(),
        }
    }
}
