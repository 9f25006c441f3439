//! The list of the scripts that a scenario runs.

use egui::{Atom, Button, RichText, Ui, vec2};

use super::library::Library;
use crate::editor::{problems, theme};
use crate::files::SHIPPED;
use crate::problem::Problem;

/// A file's name as the pane gives it: `std/events.lua` for a shipped one.
pub(super) fn title(name: &str) -> &str {
    let Some(shipped) = name.strip_prefix(SHIPPED) else { return name };
    shipped.strip_prefix("rules/").unwrap_or(shipped)
}

/// Sets the rows of a list close together.
pub(super) fn close_rows(ui: &mut Ui) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.button_padding.y, spacing.interact_size.y) = (0.0, 1.0, 20.0);
}

/// Gives the file that was clicked.
pub(super) fn list(
    ui: &mut Ui,
    library: &Library,
    shown: Option<&str>,
    problems: &[Problem],
) -> Option<String> {
    let mut clicked = None;
    let mut row = |ui: &mut Ui, name: &str, text: &str, is_shown: bool| {
        let worst = problems.iter().filter(|p| p.file == name).min_by_key(|p| p.severity);
        let mark = worst.map_or(RichText::new(""), |problem| {
            RichText::new(if problem.is_error() { "✖" } else { "⚠" })
                .color(problems::color(ui, problem))
        });
        let button = Button::selectable(is_shown, (text, Atom::grow(), mark)).truncate();
        let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
        if response
            .accessible_name(if text.ends_with(".lua") { title(name) } else { text })
            .clicked()
        {
            clicked = Some(name.to_owned());
        }
    };
    theme::scrolling(ui, |ui| {
        close_rows(ui);
        ui.label(theme::title(ui, "This scenario"));
        for source in library.own() {
            row(ui, &source.name, &source.name, shown == Some(&source.name));
        }
        if library.may_add_script() {
            row(ui, &library.free_name, "Add a script", shown.is_none());
        }
        for (index, source) in library.inherited().enumerate() {
            if index == 0 {
                ui.add_space(4.0);
                theme::section(ui, "Its base, read-only");
            }
            row(ui, &source.name, title(&source.name), shown == Some(&source.name));
        }
        ui.add_space(4.0);
        theme::section(ui, "Shipped, read-only");
        let mut last_folder = "";
        for source in library.shipped() {
            let title = title(&source.name);
            let (folder, file) = title.rsplit_once('/').unwrap_or(("", title));
            if std::mem::replace(&mut last_folder, folder) != folder {
                ui.add_space(4.0);
                theme::note(ui, folder);
            }
            row(ui, &source.name, file, shown == Some(&source.name));
        }
    });
    clicked
}
