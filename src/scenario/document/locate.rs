//! Where in a scenario's files, as they would be saved now, each of its parts is written.

use super::Document;
use crate::hex::Hex;
use crate::scenario::read::{chains, effects_named, parse_run};
use crate::scenario::source::Source;
use crate::scenario::variant::BASE;
use crate::scenario::yaml::Node;

/// A file, and a line of it.
type Place = (String, Option<u32>);

impl Document {
    fn source(&self) -> &Source {
        &self.revised().unwrap_or(&self.original).source
    }

    /// Where a node is or, if there is none, the file of a top-level key.
    fn place(&self, node: Option<&Node>, part: &str) -> Place {
        let file = || (self.source().file_of(part).name.clone(), None);
        node.map_or_else(file, |node| (node.file.to_string(), Some(node.line)))
    }

    /// The line of a top-level key in the main file. What a variant leaves out comes from its base.
    pub(crate) fn line_of_key(&self, key: &str) -> Option<u32> {
        let root = &self.revised().ok()?.source.main().root;
        Some(root.entry(key).or_else(|| root.entry(BASE))?.key.line)
    }

    /// Where a top-level key is, even if that is in a variant's base.
    pub(crate) fn locate_key(&self, key: &str) -> Place {
        self.place(self.source().root().entry(key).map(|entry| &entry.key), key)
    }

    fn event(&self, index: usize) -> Option<&Node> {
        let events = self.revised().ok()?.source.root().get("events")?.items();
        events.iter().filter(|item| item.is_map()).nth(index)
    }

    /// Where the event at this index has its `roll`.
    pub(crate) fn locate_roll(&self, event: usize) -> Place {
        self.place(self.event(event).and_then(|event| event.get("when")?.get("roll")), "events")
    }

    /// Where an event has one of its effects.
    pub(crate) fn locate_effect(&self, event: usize, effect: usize) -> Place {
        let then = self.event(event).and_then(|event| event.get("then")).map(Node::items);
        let mut effects = then.into_iter().flatten().filter(|item| effects_named(item).len() == 1);
        self.place(effects.nth(effect), "events")
    }

    /// The file and line of what lies under a top-level key and then these `keys`: that entry, or
    /// the record at `index` in it.
    pub(crate) fn locate_item(&self, part: &str, keys: &[&str], index: Option<usize>) -> Place {
        let source = self.source();
        let node =
            source.part(part).and_then(|top| keys.iter().try_fold(top, |at, key| at.get(key)));
        let node = match index {
            Some(index) => {
                node.and_then(|list| list.items().iter().filter(|n| n.is_map()).nth(index))
            }
            None => node,
        };
        self.place(node, part)
    }

    /// The file and line where a route takes a step.
    pub(crate) fn locate_step(&self, route: &str, step: [Hex; 2]) -> Place {
        let source = self.source();
        let node = source.part("map").and_then(|map| map.get("routes")?.get(route));
        let grid = &self.scenario().map.grid;
        let item = node.into_iter().flat_map(chains).find_map(|chain| {
            let hexes = chain.items().iter().flat_map(|item| {
                let run = item.text().and_then(|run| parse_run(grid, run).ok());
                run.into_iter().flatten().map(move |hex| (hex, item))
            });
            let hexes: Vec<(Hex, &Node)> = hexes.collect();
            hexes.windows(2).find(|pair| [pair[0].0, pair[1].0] == step).map(|pair| pair[0].1)
        });
        self.place(item.or(node), "map")
    }

    /// The file and line of a unit.
    pub(crate) fn unit_location(&self, id: &str) -> Place {
        let parsed = self.revised().unwrap_or(&self.original);
        let found = parsed.unit_lines.get(id).map(|(file, line)| (file.to_string(), Some(*line)));
        found.unwrap_or_else(|| self.place(None, "units"))
    }
}
