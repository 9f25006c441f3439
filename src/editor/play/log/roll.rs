//! A roll in the log, which opens to its working.

use egui::collapsing_header::{CollapsingState, paint_default_icon};
use egui::text::LayoutJob;
use egui::{Button, Label, RichText, Ui, vec2};

use crate::editor::play::{prompt, record, why};
use crate::editor::theme;
use crate::game::Roll;

/// The most dice that are drawn. The line below them lists every face.
const MOST_DICE: usize = 5;

/// `index` is the roll's place in the log, and `text` its line there. Says whether its cell on the
/// chart was asked for.
pub fn show(ui: &mut Ui, index: usize, text: LayoutJob, roll: &Roll) -> bool {
    let id = egui::Id::unique(("roll", index, &text.text));
    let mut state = CollapsingState::load_with_default_open(ui, id, false);
    let header = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let icon = ui.allocate_response(vec2(12.0, 16.0), egui::Sense::click());
        let arrow = egui::Rect::from_center_size(icon.rect.center(), vec2(9.0, 9.0));
        paint_default_icon(ui, state.openness(ui), &icon.clone().with_new_rect(arrow));
        ui.spacing_mut().interact_size.y = 16.0;
        let button = ui.add(Button::new(text).frame(false).wrap());
        icon.clicked() || button.on_hover_text("Shows or hides what went into it.").clicked()
    };
    if ui.horizontal_top(header).inner {
        state.toggle(ui);
    }
    let card = |ui: &mut Ui| prompt::card(ui, theme::of(ui).sheet, |ui| body(ui, roll));
    state.show_body_unindented(ui, card).is_some_and(|body| body.inner)
}

fn body(ui: &mut Ui, roll: &Roll) -> bool {
    let line = |ui: &mut Ui, text: RichText| drop(ui.add(Label::new(text.size(12.5)).wrap()));
    ui.horizontal(|ui| roll.faces.iter().take(MOST_DICE).for_each(|face| record::die(ui, *face)));
    let faces: Vec<String> = roll.faces.iter().map(u32::to_string).collect();
    line(ui, format!("{} rolled {}", roll.dice, faces.join(" + ")).into());
    for (name, value) in &roll.modifiers {
        line(ui, format!("{value:+} {name}").into());
    }
    let none = if roll.modifiers.is_empty() { ", with no modifiers" } else { "" };
    line(ui, RichText::new(format!("Total {}{none}", roll.total)).strong());
    if !roll.details.is_empty() {
        ui.separator();
    }
    roll.details.iter().for_each(|detail| line(ui, detail.into()));
    roll.source.iter().for_each(|source| why::open(ui, source));
    roll.cell.is_some() && ui.button("Show it on the chart").clicked()
}
