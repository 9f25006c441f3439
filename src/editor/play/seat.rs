//! Who plays each side, and how fast the computer does.

use std::collections::BTreeMap;

use egui::{ComboBox, Ui};

use crate::ai::Level;

const PLAYERS: [(Option<Level>, &str); 4] = [
    (None, "Human"),
    (Some(Level::Quick), "Computer"),
    (Some(Level::Deep), "Computer (deep)"),
    (Some(Level::Random), "Computer (random)"),
];

/// What a save calls a player who is not the computer.
const HUMAN: &str = "human";

/// Each speed's name, and the seconds for which a move of the computer's stays on show.
const SPEEDS: [(&str, f64); 4] = [("Slow", 1.0), ("Steady", 0.4), ("Fast", 0.1), ("Instant", 0.0)];

/// The choices are kept from one game to the next.
#[derive(Clone, PartialEq)]
pub(in crate::editor) struct Seats {
    chosen: BTreeMap<String, Option<Level>>,
    /// An index into `SPEEDS`.
    speed: usize,
}

impl Default for Seats {
    fn default() -> Seats {
        Seats { chosen: BTreeMap::new(), speed: 1 }
    }
}

impl Seats {
    /// The computer's level, or `None` for a person. A person has the first side unless told otherwise.
    pub fn level(&self, sides: &[String], side: &str) -> Option<Level> {
        let usual = || sides.first().is_none_or(|first| first != side).then_some(Level::Quick);
        self.chosen.get(side).copied().unwrap_or_else(usual)
    }

    /// The sides that people play.
    pub fn people<'a>(&self, sides: &'a [String]) -> Vec<&'a String> {
        sides.iter().filter(|side| self.level(sides, side).is_none()).collect()
    }

    /// Each side's player, as a save holds them.
    pub fn players(&self, sides: &[String]) -> BTreeMap<String, String> {
        let name = |side: &str| self.level(sides, side).map_or(HUMAN, Level::name);
        sides.iter().map(|side| (side.clone(), name(side).into())).collect()
    }

    /// Seats the players of a save. A side keeps its seat if the save's player is not known.
    pub fn restore(&mut self, players: &BTreeMap<String, String>) {
        for (side, name) in players {
            let level = name.parse().ok();
            if level.is_some() || name == HUMAN {
                self.chosen.insert(side.clone(), level);
            }
        }
    }

    pub fn give_to_person(&mut self, side: &str) {
        self.chosen.insert(side.into(), None);
    }

    pub fn delay(&self) -> f64 {
        SPEEDS[self.speed].1
    }

    /// A list from which to choose a side's player.
    pub fn choose(&mut self, ui: &mut Ui, sides: &[String], side: &str, title: &str) {
        let mut level = self.level(sides, side);
        let shown = PLAYERS.iter().find(|player| player.0 == level).map_or("", |player| player.1);
        let list = ComboBox::from_id_salt(("seat", side)).selected_text(shown).show_ui(ui, |ui| {
            for (player, name) in PLAYERS {
                ui.selectable_value(&mut level, player, name);
            }
        });
        list.response.accessible_name(format!("{title} player"));
        if level != self.level(sides, side) {
            self.chosen.insert(side.into(), level);
        }
    }

    pub fn choose_speed(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (speed, (name, _)) in SPEEDS.into_iter().enumerate() {
                ui.selectable_value(&mut self.speed, speed, name);
            }
        });
    }
}
