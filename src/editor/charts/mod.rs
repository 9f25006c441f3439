//! The chart viewer, which Play mode lays over the map and Rules mode has a page for.
//!
//! Invariant: every cell, name and chance on show is the rules' own, from a [`Reading`].

mod grid;
mod page;
mod what_if;

use egui::{Frame, Label, Margin, RichText, Ui, Vec2};

pub(super) use grid::Grid;
pub(super) use page::ChartsPage;
pub(super) use what_if::{Found, Query};

use super::theme;
use crate::game::Reading;
use crate::state::number_text;

/// A chance as a whole percentage, which is 0 or 100 only for what is certain.
pub(super) fn percent(chance: f64) -> String {
    const ROUNDING: f64 = 1e-9;
    match (chance * 100.0 + ROUNDING).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 - ROUNDING => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// A heading, and short facts that wrap after it. Each is a text and its tooltip.
fn facts(ui: &mut Ui, heading: &str, facts: impl IntoIterator<Item = (String, String)>) {
    let mut facts = facts.into_iter().peekable();
    if facts.peek().is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        ui.label(RichText::new(heading).font(theme::serif(12.5)).color(theme::of(ui).accent));
        for (text, help) in facts {
            let text = RichText::new(text).size(12.5).color(theme::of(ui).ink);
            let chip = Frame::new().fill(theme::of(ui).card).corner_radius(3);
            let chip = chip.inner_margin(Margin::symmetric(5, 1));
            let response = ui.add(
                egui::WidgetAtom::new(text.clone())
                    .frame(chip)
                    .wrap_mode(egui::TextWrapMode::Extend),
            );
            response.widget_info(|| {
                let name = format!("{heading}: {}", text.text());
                egui::WidgetInfo::labeled(egui::Role::Label, true, name)
            });
            if !help.is_empty() {
                response.on_hover_text(help);
            }
        }
    });
}

/// Each modifier by name, and what they come to.
pub(super) fn modifiers(ui: &mut Ui, modifiers: &[(String, i64)]) {
    let net: i64 = modifiers.iter().map(|(_, value)| value).sum();
    let each = modifiers.iter().map(|(name, value)| format!("{value:+} {name}"));
    let all = each.chain((modifiers.len() > 1).then(|| format!("= {net:+}")));
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        facts(ui, "Modifiers", all.map(|text| (text, String::new())));
    });
}

/// The modifiers, the chart and what to expect of it. The chart scrolls if it is larger than `room`.
pub(super) fn reading(ui: &mut Ui, reading: &Reading, grid: &Grid, room: Vec2) {
    ui.spacing_mut().interact_size.y = 17.0;
    ui.spacing_mut().item_spacing.y = 4.0;
    if !reading.modifiers.is_empty() {
        modifiers(ui, &reading.modifiers);
    }
    if !reading.details.is_empty() {
        theme::note(ui, &reading.details.join(" · "));
    }
    grid.show(ui, room);
    let is_ranked = reading.chart.best.is_some();
    // At least the worst result is certain.
    let told = reading.outcomes.len().saturating_sub(usize::from(is_ranked));
    let outcomes = reading.outcomes[..told].iter().map(|outcome| {
        let chance = if is_ranked { outcome.at_least } else { outcome.chance };
        let help = format!("{}: exactly {}", outcome.title, percent(outcome.chance));
        (format!("{} {}", outcome.name, percent(chance)), help)
    });
    facts(ui, if is_ranked { "At least" } else { "Chances" }, outcomes);
    let number = |(name, n): &(String, f64)| (format!("{name} {}", number_text(*n)), String::new());
    facts(ui, "Expected", reading.expected.iter().map(number));
    if let Some(landed) = &reading.landed {
        let row = &reading.chart.rows[landed.row];
        // A cell that is a number, or empty, means little without its column.
        let words = landed.columns.iter().map(|column| &row.cells[*column]);
        let words = words.filter(|cell| !cell.is_empty() && cell.parse::<f64>().is_err());
        let words = words.map(String::as_str).collect::<Vec<_>>().join(" / ");
        let place = format!("row {}{}{words}", row.name, if words.is_empty() { "" } else { ": " });
        let numbers = landed.numbers.iter().map(number);
        facts(ui, "Rolled", [(place, String::new())].into_iter().chain(numbers));
    }
    note(ui, reading.chart.note.as_deref());
}

/// A chart's key or remark.
fn note(ui: &mut Ui, note: Option<&str>) {
    if let Some(note) = note {
        ui.add(Label::new(RichText::new(note).small().weak()).wrap());
    }
}
