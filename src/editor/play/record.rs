//! The panel that keeps the record: the score, the last roll and the log.

use egui::{Align2, Label, Panel, RichText, Sense, Sides, StrokeKind, Ui, Vec2, vec2};

use super::chronicle::Chronicle;
use super::prompt::card;
use super::table::Table;
use super::{Seats, log, tracks};
use crate::editor::canvas::side_color;
use crate::editor::command::Command;
use crate::editor::theme;
use crate::game::{LogLine, Score};
use crate::state::number_text;

/// The most lines under a side's score, so that the log keeps its room.
const MOST_PARTS: usize = 4;

/// Gives the command whose button was clicked.
pub fn show(
    ui: &mut Ui,
    table: &mut Table,
    seats: &mut Seats,
    follows: &mut bool,
) -> Option<Command> {
    let mut picked = None;
    Panel::bottom("game").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        ui.add_enabled(!table.is_match, egui::Checkbox::new(follows, "Follow changes to the scenario")).on_hover_text(
            "After each change to a script, the map or the units, replay the game to the same point with the same dice.",
        );
        ui.horizontal(|ui| {
            let in_play = !table.is_over();
            for (text, command, enabled) in [
                ("Save…", Command::SaveGameAs, true),
                ("Load…", Command::LoadGame, true),
                ("End here…", Command::EndGame, in_play),
            ] {
                if ui
                    .add_enabled(enabled, egui::Button::new(text))
                    .on_hover_text(command.title())
                    .clicked()
                {
                    picked = Some(command);
                }
            }
        });
    });
    picked = picked.or(scores(ui, table, seats));
    last_roll(ui, &table.now.chronicle);
    log::show(ui, table);
    picked
}

fn scores(ui: &mut Ui, table: &Table, seats: &mut Seats) -> Option<Command> {
    let scenario = &table.scenario;
    let levels = scenario
        .victory_levels
        .iter()
        .map(|level| format!("{}: a lead of {}", level.name, number_text(level.lead)));
    let levels = table.catalog.who_judges().into_iter().chain(levels);
    let levels = levels.reduce(|lines, line| lines + "\n" + &line);
    let title = |ui: &mut Ui| {
        ui.label(theme::title(ui, "Victory points"))
            .on_hover_text(levels.as_deref().unwrap_or("The higher score wins."));
    };
    let sheets = |ui: &mut Ui| {
        let help = Command::Sheets.keys(ui);
        !table.sheets.is_empty()
            && ui.small_button(Command::Sheets.title()).on_hover_text(help).clicked()
    };
    let opens_sheets = Sides::new().height(18.0).show(ui, title, sheets).1;
    tracks::victory_points(ui, table);
    for score in &table.now.view.scores {
        let title = table.side_title(&score.side);
        let total = |ui: &mut Ui| {
            let chip = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover()).0;
            ui.painter().rect(
                chip,
                2,
                side_color(ui, &table.scene(), &score.side),
                (1.0, theme::of(ui).ink),
                StrokeKind::Inside,
            );
            ui.label(format!("{title}: {}", number_text(score.total)));
        };
        Sides::new()
            .shrink_left()
            .truncate()
            .show(ui, total, |ui| seats.choose(ui, &scenario.sides, &score.side, title));
        parts(ui, score);
    }
    opens_sheets.then_some(Command::Sheets)
}

/// "Mill 5, Enemy losses 12".
pub fn listed(parts: &[(String, f64)]) -> String {
    let parts = parts.iter().map(|(part, points)| format!("{part} {}", number_text(*points)));
    parts.collect::<Vec<_>>().join(", ")
}

/// What a side's points are for, a line for each of the largest parts.
fn parts(ui: &mut Ui, score: &Score) {
    if score.parts.is_empty() {
        return;
    }
    let mut parts = score.parts.clone();
    parts.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let rest = if parts.len() > MOST_PARTS { parts.split_off(MOST_PARTS - 1) } else { Vec::new() };
    ui.indent(&score.side, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 0.0;
        let small = |text: &str| RichText::new(text).size(12.5).weak();
        let row = |ui: &mut Ui, part: &str, points: f64| {
            Sides::new()
                .shrink_left()
                .truncate()
                .show(ui, |ui| ui.label(small(part)), |ui| ui.label(small(&number_text(points))))
                .0
        };
        parts.iter().for_each(|(part, points)| drop(row(ui, part, *points)));
        if !rest.is_empty() {
            let sum = rest.iter().map(|part| part.1).sum();
            row(ui, &format!("{} more", rest.len()), sum).on_hover_text(listed(&rest));
        }
    });
}

/// The dice, between what led to them and what came of them.
fn last_roll(ui: &mut Ui, chronicle: &Chronicle) {
    let log = &chronicle.lines;
    let Some(at) = chronicle.last_roll() else { return };
    let Some(roll) = &log[at].roll else { return };
    let beside = |place: usize| {
        let told = log.get(place).filter(|line| line.roll.is_none());
        told.filter(|line| (line.turn, &line.phase) == (log[at].turn, &log[at].phase))
    };
    theme::section(ui, "Last roll");
    card(ui, theme::of(ui).sheet, |ui| {
        theme::note(ui, beside(at.wrapping_sub(1)).map_or(&roll.label, |line| &line.text));
        ui.horizontal(|ui| {
            roll.faces.iter().take(4).for_each(|face| die(ui, *face));
            // A line that a later order wrote did not come of the dice.
            let is_its_own =
                |_: &&LogLine| chronicle.orders_before(at) == chronicle.orders_before(at + 1);
            let told = beside(at + 1).filter(is_its_own).unwrap_or(&log[at]);
            ui.add(Label::new(RichText::new(&told.text).font(theme::serif(13.5))).wrap());
        });
    });
}

pub fn die(ui: &mut Ui, face: u32) {
    let rect = ui.allocate_exact_size(Vec2::splat(30.0), Sense::hover()).0;
    let painter = ui.painter();
    painter.rect_filled(rect, 5, theme::LIGHT.error);
    if face > 6 {
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            face,
            theme::serif(15.0),
            theme::LIGHT.sheet,
        );
        return;
    }
    let pairs =
        [vec2(8.0, -8.0), vec2(8.0, 8.0), vec2(8.0, 0.0)].into_iter().take(face as usize / 2);
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        painter.circle_filled(rect.center() + pip, 2.7, theme::LIGHT.sheet);
    }
}
