//! Asks before unsaved work is lost.

use egui::Ui;

use super::{Reply, buttons, modal};

pub(in crate::editor) enum Answer {
    Save,
    Discard,
}

pub(in crate::editor) fn show(ui: &Ui, title: &str) -> Reply<Answer> {
    modal(ui, "Save your changes?", |ui| {
        ui.label(format!("“{title}” has changes that are not saved."));
        let mut discard = false;
        let save = buttons(ui, "Save", true, |ui| discard = ui.button("Don't save").clicked());
        save.then_some(Answer::Save).or(discard.then_some(Answer::Discard))
    })
}
