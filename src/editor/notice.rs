//! A bar under the band, for something that wants an answer but can wait for it.

use egui::{Panel, Sides, Ui};

use super::command::Command;
use super::theme;

#[derive(Default)]
pub(super) struct Answer {
    pub command: Option<Command>,
    pub dismissed: bool,
}

/// Shows `text`, a button for each command and one named `dismiss`, with `more` below them.
pub(super) fn bar(
    ui: &mut Ui,
    id: &'static str,
    text: &str,
    commands: &[Command],
    dismiss: &str,
    more: impl FnOnce(&mut Ui),
) -> Answer {
    let mut answer = Answer::default();
    let frame = theme::panel(ui).fill(theme::of(ui).sheet.lerp_to_gamma(theme::BRASS, 0.3));
    Panel::top(id).frame(frame).show(ui, |ui| {
        let buttons = |ui: &mut Ui| {
            answer.dismissed = ui.button(dismiss).clicked();
            for command in commands.iter().rev() {
                if ui.button(command.title()).clicked() {
                    answer.command = Some(*command);
                }
            }
        };
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), buttons);
        more(ui);
    });
    if answer.dismissed {
        ui.request_repaint();
    }
    answer
}
