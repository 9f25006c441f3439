//! The page that says what became of each objective, event and unit.

use egui::{Link, RichText, Ui};

use super::digest::Digest;
use super::inks::Inks;
use super::parts;
use crate::editor::jump::Jump;
use crate::editor::theme;
use crate::playtest::words;

fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(theme::of(ui).warning));
}

pub fn show(ui: &mut Ui, digest: &Digest) {
    let (run, inks) = (digest.run(), Inks::of(ui, digest.run()));
    if run.report.finished() == 0 {
        return theme::note(ui, "No game has been finished.");
    }
    if !digest.objectives.is_empty() {
        ui.label(theme::title(ui, "Objectives"));
        let ends = run.subject.sides.iter().map(|side| format!("Ends with {side}"));
        let ends: Vec<String> = ends.collect();
        let mut columns = vec![("Hex", 2.0), ("Changes hands", 1.0)];
        columns.extend(ends.iter().map(|heading| (&**heading, 1.0)));
        parts::table(ui, &columns, digest.objectives.len(), |ui, row, column| {
            let objective = &digest.objectives[row];
            match column {
                0 => drop(ui.label(&objective.title)),
                1 => parts::rate(ui, Some(objective.fell)),
                _ => parts::share(ui, objective.held[column - 2], inks.side(Some(column - 2))),
            }
        });
        ui.add_space(12.0);
    }
    if !digest.events.is_empty() {
        ui.label(theme::title(ui, "Events"));
        let columns = [("Event", 2.0), ("Games", 1.0), ("Fires in", 2.0)];
        parts::table(ui, &columns, digest.events.len(), |ui, row, column| {
            let (name, games) = &digest.events[row];
            match column {
                0 => {
                    ui.label(name);
                    remark(ui, if *games == 0 { "never fired" } else { "" });
                }
                1 => drop(ui.label(words::number(*games))),
                _ => parts::rate(ui, run.report.rate(*games)),
            }
        });
        ui.add_space(12.0);
    }
    ui.label(theme::title(ui, "Units"));
    theme::note(
        ui,
        "The share of games in which each does each thing. Those that least often fight or score come first.",
    );
    let columns = [("Unit", 2.0), ("Moves", 1.0), ("Fights", 1.0), ("Is lost", 1.0)];
    parts::table(ui, &columns, digest.units.len(), |ui, row, column| {
        let unit = &digest.units[row];
        if column > 0 {
            return parts::share(ui, unit.shares[column - 1], inks.side(unit.side));
        }
        if ui.add(Link::new(&unit.title)).on_hover_text("Show it in Forces").clicked() {
            Jump::Unit(unit.id.clone()).go(ui);
        }
        ui.label(RichText::new(run.outcome_title(unit.side)).small().weak());
        remark(ui, unit.remark);
    });
}
