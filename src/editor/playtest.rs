//! Playtest mode.

use egui::{CentralPanel, Ui};

use super::theme;

pub(super) fn show(ui: &mut Ui) {
    CentralPanel::default().show(ui, |ui| {
        theme::note(ui, "Run sandtable playtest on the scenario's folder.");
    });
}
