//! Where in a scenario's files, as they would be saved now, each of its parts is written.

use super::Document;
use crate::hex::Hex;
use crate::scenario::read::{chains, effects_named, parse_run};
use crate::scenario::yaml::Node;

impl Document {
    /// The line of a top-level key in the main file.
    pub(crate) fn line_of_key(&self, key: &str) -> Option<u32> {
        Some(self.revised().ok()?.source.main().root.entry(key)?.key.line)
    }

    /// The line of the main file on which the event at this index has its `roll`.
    pub(crate) fn line_of_roll(&self, event: usize) -> Option<u32> {
        let events = self.revised().ok()?.source.main().root.get("events")?.items();
        Some(events.iter().filter(|item| item.is_map()).nth(event)?.get("when")?.get("roll")?.line)
    }

    /// The line of the main file that has one of an event's effects.
    pub(crate) fn line_of_effect(&self, event: usize, effect: usize) -> Option<u32> {
        let events = self.revised().ok()?.source.main().root.get("events")?.items();
        let then = events.iter().filter(|item| item.is_map()).nth(event)?.get("then")?.items();
        Some(then.iter().filter(|item| effects_named(item).len() == 1).nth(effect)?.line)
    }

    /// The file and line of what lies under a top-level key and then these `keys`: that entry, or
    /// the record at `index` in it.
    pub(crate) fn locate_item(
        &self,
        part: &str,
        keys: &[&str],
        index: Option<usize>,
    ) -> (String, Option<u32>) {
        let source = &self.revised().unwrap_or(&self.original).source;
        let node =
            source.part(part).and_then(|top| keys.iter().try_fold(top, |at, key| at.get(key)));
        let node = match index {
            Some(index) => {
                node.and_then(|list| list.items().iter().filter(|n| n.is_map()).nth(index))
            }
            None => node,
        };
        (source.file_of(part).name.clone(), node.map(|node| node.line))
    }

    /// The file and line where a route takes a step.
    pub(crate) fn locate_step(&self, route: &str, step: [Hex; 2]) -> (String, Option<u32>) {
        let source = &self.revised().unwrap_or(&self.original).source;
        let node = source.part("map").and_then(|map| map.get("routes")?.get(route));
        let line_in = |chain: &Node| {
            let hexes = chain.items().iter().flat_map(|item| {
                let run =
                    item.text().and_then(|run| parse_run(&self.scenario().map.grid, run).ok());
                run.into_iter().flatten().map(|hex| (hex, item.line))
            });
            let hexes: Vec<(Hex, u32)> = hexes.collect();
            hexes.windows(2).find(|pair| [pair[0].0, pair[1].0] == step).map(|pair| pair[0].1)
        };
        let line = node.map(|node| chains(node).iter().find_map(line_in).unwrap_or(node.line));
        (source.file_of("map").name.clone(), line)
    }

    /// The file and line of a unit.
    pub(crate) fn unit_location(&self, id: &str) -> (String, Option<u32>) {
        let parsed = self.revised().unwrap_or(&self.original);
        (parsed.source.file_of("units").name.clone(), parsed.unit_lines.get(id).copied())
    }
}
