//! Playtest mode: how to have the computer play the open scenario many times.

use egui::{CentralPanel, RichText, Ui};

use super::command::Command;
use super::theme;
use crate::files::Root;
use crate::scenario::Document;

/// Gives the command whose button was clicked.
pub(super) fn show(ui: &mut Ui, document: &Document) -> Option<Command> {
    let page = |ui: &mut Ui| {
        ui.set_max_width(560.0);
        ui.add_space(ui.available_height() * 0.3);
        ui.heading("Is the scenario fair?");
        ui.label("The computer can play both sides many times, and count who wins.");
        ui.add_space(8.0);
        let Some(line) = command_line(document) else {
            theme::note(ui, "Playtests run on the saved files, so save the scenario first.");
            let save = ui.add(theme::main_button(ui, "Save the scenario"));
            return save.clicked().then_some(Command::Save);
        };
        theme::note(ui, "Playtests run from a terminal:");
        let sheet = theme::panel(ui).fill(theme::of(ui).sheet).corner_radius(4);
        sheet.show(ui, |ui| ui.label(RichText::new(&line).monospace()));
        if ui.button("Copy the command").clicked() {
            ui.copy_text(line);
        }
        None
    };
    CentralPanel::default().show(ui, |ui| ui.vertical_centered(page).inner).inner
}

/// The command that playtests the scenario, if it is stored as it is now.
fn command_line(document: &Document) -> Option<String> {
    let source = match document.root() {
        _ if document.is_modified() => return None,
        Root::Memory => return None,
        Root::Shipped(name) => name.clone(),
        Root::Disk(folder) => {
            std::path::absolute(folder.join(document.main_file())).ok()?.display().to_string()
        }
    };
    Some(format!("sandtable playtest {} --games 100", shlex::try_quote(&source).ok()?))
}
