//! What else a person may call an option: the rules' caption for it, or the place where it lies.

use std::collections::HashMap;

use super::lines::Progress;
use crate::game::Game;

/// The options that go by each name, in lower case.
pub struct Names(HashMap<String, Vec<String>>);

impl Names {
    pub fn of(game: &Game, progress: &Progress) -> Names {
        let map = &game.scenario().map;
        let hexes =
            progress.picks.iter().filter_map(|(text, _)| Some((map.grid.parse(text).ok()?, text)));
        let hexes: HashMap<_, _> = hexes.collect();
        let mut names = HashMap::new();
        for (name, place) in &map.places {
            let offered =
                place.iter().filter_map(|hex| hexes.get(hex)).map(|text| text.to_string());
            names.insert(name.to_lowercase(), offered.collect());
        }
        for (hex, text) in &hexes {
            let numbers = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            if numbers != *text && map.find_hex(numbers) == Ok(*hex) {
                names.insert(numbers.into(), vec![text.to_string()]);
            }
        }
        // A caption is on show, so it comes before a place of the same name.
        let mut captions: HashMap<String, Vec<String>> = HashMap::new();
        for option in progress.options() {
            let caption = game.decision().and_then(|decision| decision.labels.get(option));
            if let Some(name) = caption.and_then(|caption| caption.split(':').next()) {
                captions.entry(name.trim().to_lowercase()).or_default().push(option.into());
            }
        }
        names.extend(captions);
        names.retain(|name, options| !name.is_empty() && !options.is_empty());
        Names(names)
    }

    pub fn find(&self, typed: &str) -> &[String] {
        self.0.get(&typed.trim().to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The length of the longest name.
    pub fn longest(&self) -> usize {
        self.0.keys().map(String::len).max().unwrap_or(0)
    }
}
