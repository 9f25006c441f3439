//! The questions that stop the window: new, open, save as, import, export and the like.
//!
//! Invariant: a dialog whose action fails stays open and shows the cause.

pub(super) mod export;
pub(super) mod game;
pub(super) mod import;
pub(super) mod modding;
pub(super) mod new;
pub(super) mod path;
pub(super) mod picker;
pub(super) mod unsaved;
pub(super) mod variant;

use egui::text::CCursorRange;
use egui::{Align, Frame, Id, Key, Layout, Modal, Ui};

use super::{form, theme};

/// Warns that a new game loses what this sentence says is not saved.
fn warn_of_loss(ui: &mut Ui, unsaved: Option<&str>) {
    if let Some(unsaved) = unsaved {
        ui.colored_label(theme::of(ui).warning, format!("{unsaved} This takes its place."));
    }
}

/// How a dialog stands after a frame.
pub(super) enum Reply<T> {
    Waiting,
    Cancelled,
    Given(T),
}

impl<T> Reply<T> {
    pub fn map<U>(self, use_answer: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Reply::Waiting => Reply::Waiting,
            Reply::Cancelled => Reply::Cancelled,
            Reply::Given(answer) => Reply::Given(use_answer(answer)),
        }
    }
}

/// Shows a dialog. `body` gives the answer, once there is one. Escape cancels.
pub(super) fn modal<T>(ui: &Ui, title: &str, body: impl FnOnce(&mut Ui) -> Option<T>) -> Reply<T> {
    let frame = Frame::popup(ui.style()).inner_margin(20).corner_radius(6);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(480.0);
        ui.heading(title);
        ui.add_space(6.0);
        body(ui)
    });
    let cancelled = shown.should_close();
    shown.inner.map_or(if cancelled { Reply::Cancelled } else { Reply::Waiting }, Reply::Given)
}

/// Asks whether to go ahead.
pub(super) fn confirm(ui: &Ui, title: &str, text: &str, verb: &str) -> Reply<()> {
    modal(ui, title, |ui| {
        ui.label(text);
        buttons(ui, verb, true, |_| {}).then_some(())
    })
}

/// The row of buttons: the main one, Cancel and any others. Says whether the main one, or
/// Enter, was pressed.
pub(super) fn buttons(
    ui: &mut Ui,
    main: &str,
    enabled: bool,
    others: impl FnOnce(&mut Ui),
) -> bool {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let clicked = ui.add_enabled(enabled, theme::main_button(ui, main)).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        others(ui);
        // With the keyboard on a button or list, Enter belongs to that.
        let free = ui.memory(|memory| memory.focused().is_none());
        clicked || (enabled && free && ui.input(|input| input.key_pressed(Key::Enter)))
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

/// A text box that takes the keyboard, with its text selected, unless `has_had_keyboard`.
fn first_box(ui: &mut Ui, text: &mut String, has_had_keyboard: &mut bool) {
    let mut output = form::text_box(text).show(ui);
    if !*has_had_keyboard && !ui.is_sizing_pass() {
        *has_had_keyboard = true;
        output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), output.response.id);
        output.response.request_focus();
    }
}
