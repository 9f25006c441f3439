//! Asks who plays each side of a new game, and with which dice.

use egui::Ui;

use super::{Reply, buttons, modal, warn_of_loss};
use crate::catalog::Catalog;
use crate::editor::play::Seats;
use crate::editor::tool::title_of;
use crate::editor::{form, problems, theme};
use crate::game::Setup;
use crate::problem::Problem;
use crate::scenario::Scenario;

pub(in crate::editor) struct StartDialog {
    seed: String,
    is_match: bool,
    /// Why the last try failed.
    pub problems: Vec<Problem>,
}

/// A seed that is short enough to note down.
pub(in crate::editor) fn any_seed() -> u64 {
    rand::random_range(1..100_000)
}

impl Default for StartDialog {
    fn default() -> StartDialog {
        StartDialog { seed: any_seed().to_string(), is_match: false, problems: Vec::new() }
    }
}

impl StartDialog {
    /// `replaces` says what unsaved play would be lost.
    pub fn show(
        &mut self,
        ui: &Ui,
        scenario: &Scenario,
        catalog: &Catalog,
        seats: &mut Seats,
        replaces: Option<&str>,
        is_starting: bool,
    ) -> Reply<Setup> {
        modal(ui, "Start a game", |ui| {
            let people = seats.people(&scenario.sides);
            // With several at the screen, each reads theirs in the game.
            let reader = if let [only] = people[..] { Some(only.as_str()) } else { None };
            let texts = scenario.credits().into_iter().chain(scenario.briefing_for(reader));
            if let Some(text) = texts.reduce(|all, more| all + "\n\n" + &more) {
                egui::ScrollArea::vertical()
                    .max_height(220.0)
                    .show(ui, |ui| theme::note(ui, &text));
                ui.separator();
            }
            for side in &scenario.sides {
                let title = title_of(&catalog.sides, side);
                form::row(ui, title, "Who plays this side.", |ui| {
                    seats.choose(ui, &scenario.sides, side, title)
                });
            }
            form::row(ui, "Speed", "How long each of the computer's orders stays on show.", |ui| {
                seats.choose_speed(ui)
            });
            form::row(ui, "Seed", "The same seed gives the same dice.", |ui| {
                ui.add_enabled(!self.is_match, form::text_box(&mut self.seed))
            });
            ui.checkbox(
                &mut self.is_match,
                "Match: secret dice, no console, no branching, no undo past a roll",
            );
            let seed = if self.is_match {
                Some(rand::random())
            } else {
                self.seed.trim().parse::<u64>().ok()
            };
            if seed.is_none() {
                ui.colored_label(
                    theme::of(ui).error,
                    "The seed must be a whole number, 0 or more.",
                );
            }
            warn_of_loss(ui, replaces);
            self.problems.iter().take(5).for_each(|problem| drop(problems::line(ui, problem)));
            let verb = if is_starting { "Starting…" } else { "Start" };
            buttons(ui, verb, seed.is_some() && !is_starting, |_| {})
                .then_some(Setup { is_match: self.is_match, ..Setup::with_seed(seed?) })
        })
    }
}
