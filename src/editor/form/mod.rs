//! Labelled inputs, and those made from a rule set's [`Property`].
//!
//! Invariant: an input gives its new value as soon as it is typed, so a save or a game never
//! misses it, and gives only values that passed its check. While the text is wrong, the value
//! is what it was before the typing began.

mod text;

use std::ops::RangeInclusive;

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, ComboBox, Context, Id, Key, Label, Layout, Response, RichText, TextEdit,
    TextStyle, Ui, vec2,
};
use serde_json::Value;

pub(crate) use text::*;

use super::theme;
use crate::catalog::{Property, PropertyType};
use crate::hex::{Grid, Hex};

/// One line of a form: a label on the left, which names the inputs on its right.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, help: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let font = TextStyle::Body.resolve(ui.style());
    let width = |word: &str| {
        ui.painter().layout_no_wrap(word.into(), font.clone(), egui::Color32::PLACEHOLDER).size().x
    };
    // A long word takes room from the input rather than break.
    let (room, word) = (ui.available_width(), label.split(' ').map(width).fold(0.0, f32::max));
    let width = (room * 0.36).min(170.0).max((word + 1.0).min(room * 0.5));
    let size = vec2(width, ui.spacing().interact_size.y);
    let line = |ui: &mut Ui| {
        let name = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(label).wrap())
        });
        if !help.is_empty() {
            name.inner.on_hover_text(help);
        }
        ui.vertical(|ui| ui.name_inputs(label, add)).inner
    };
    ui.push_id(label, |ui| ui.horizontal_top(line).inner).inner
}

/// A text box as wide as there is room for.
pub(crate) fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))
}

/// The text of the input that has the keyboard.
#[derive(Clone)]
struct Draft {
    text: String,
    before: String,
}

/// A box that shows `value` and reads what is typed with `parse`, whose error is shown under it.
pub(crate) fn parsed<T>(
    ui: &mut Ui,
    value: &str,
    hint: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Option<T> {
    let id = ui.make_persistent_id("input");
    let kept = ui.data(|data| data.get_temp::<Draft>(id));
    let kept = kept.filter(|_| ui.memory(|memory| memory.had_focus_last_frame(id)));
    let mut draft = kept.unwrap_or_else(|| Draft { text: value.into(), before: value.into() });
    let response = ui.add(text_box(&mut draft.text).id(id));
    select_on_tab(&response, &draft.text);
    // egui's own hint would become the box's name, in place of its row's label.
    if draft.text.is_empty() {
        let (at, font) = (response.rect.left_center(), TextStyle::Body.resolve(ui.style()));
        let (painter, color) =
            (ui.painter_at(response.rect), theme::of(ui).faded_ink.gamma_multiply(0.8));
        painter.text(at + vec2(7.0, 0.0), Align2::LEFT_CENTER, hint, font, color);
    }
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
        return parse(&draft.before).ok().filter(|_| draft.before != value);
    }
    if !response.has_focus() && !response.changed() {
        ui.data_mut(|data| data.remove::<Draft>(id));
        return None;
    }
    let typed = parse(draft.text.trim()).or_else(|cause| {
        ui.label(RichText::new(cause).small().color(theme::of(ui).error));
        parse(&draft.before)
    });
    ui.data_mut(|data| data.insert_temp(id, draft));
    typed.ok().filter(|_| response.changed())
}

/// Gives the keyboard to the [`parsed`] box just shown, with its `value` selected, and says whether
/// it could. It can't in the frame of a click, which would take the keyboard away again.
pub(crate) fn select_parsed(ui: &Ui, value: &str) -> bool {
    ui.request_repaint();
    if ui.input(|input| input.pointer.any_click()) {
        return false;
    }
    let id = ui.make_persistent_id("input");
    select_all(ui, id, value);
    ui.memory_mut(|memory| memory.request_focus(id));
    true
}

/// Selects the text of a box that Tab has just reached, so that typing replaces it.
pub(crate) fn select_on_tab(response: &Response, text: &str) {
    if response.gained_focus() && !response.is_pointer_button_down_on() && !response.clicked() {
        select_all(&response.ctx, response.id, text);
    }
}

fn select_all(ctx: &Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::default(), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ctx, id);
}

pub(crate) fn required(ui: &mut Ui, value: &str) -> Option<String> {
    parsed(ui, value, "", parse_required)
}

/// Text that may be left out.
pub(crate) fn optional(ui: &mut Ui, value: Option<&str>, hint: &str) -> Option<Option<String>> {
    parsed(ui, value.unwrap_or_default(), hint, |text| Ok((!text.is_empty()).then(|| text.into())))
}

pub(crate) fn whole_number(ui: &mut Ui, value: u32, range: RangeInclusive<u32>) -> Option<u32> {
    parsed(ui, &value.to_string(), "", |text| parse_whole_number(text, &range))
}

/// Hexes, typed as labels with spaces or commas between.
pub(crate) fn hexes(ui: &mut Ui, grid: &Grid, hexes: &[Hex]) -> Option<Vec<Hex>> {
    parsed(ui, &labels(grid, hexes), "", |text| parse_hexes(grid, text))
}

/// A drop-down list of names with their titles. Gives the name picked, if it is a new one.
pub(crate) fn choice<'a>(
    ui: &mut Ui,
    chosen: &str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Option<String> {
    let options: Vec<_> = options.into_iter().collect();
    let title = options.iter().find(|(name, _)| *name == chosen).map_or(chosen, |option| option.1);
    let list = ComboBox::from_id_salt("choice").width(ui.available_width()).truncate();
    let mut picked = None;
    list.selected_text(title).show_ui(ui, |ui| {
        for (name, title) in options {
            if ui.selectable_label(name == chosen, title).clicked() && name != chosen {
                picked = Some(name.to_owned());
            }
        }
    });
    picked
}

/// The properties that a form shows, with the tick boxes together at the end.
pub(crate) fn listed(properties: &[Property]) -> Vec<&Property> {
    let mut listed: Vec<_> = properties.iter().filter(|property| !property.internal).collect();
    listed.sort_by_key(|property| property.kind == PropertyType::Boolean);
    listed
}

/// The row for a unit field or a param. `given` is `None` while the default holds, and so is
/// the new value when the designer empties the box.
pub(crate) fn property(
    ui: &mut Ui,
    property: &Property,
    given: Option<&Value>,
) -> Option<Option<Value>> {
    let value = given.unwrap_or(&property.default);
    let input = |ui: &mut Ui| match property.kind {
        PropertyType::Boolean => {
            let mut on = value.as_bool().unwrap_or_default();
            ui.checkbox(&mut on, "").changed().then(|| Some(on.into()))
        }
        PropertyType::Text if !property.choices.is_empty() => {
            let options = property.choices.iter().map(|name| (name.as_str(), name.as_str()));
            choice(ui, &written(value), options).map(|name| Some(name.into()))
        }
        PropertyType::Direction => {
            let now = value.as_i64().unwrap_or(1);
            let turn = |ui: &mut Ui, sign: &str, way: &str| {
                let name = format!("Turn {} {way}", property.title.to_lowercase());
                i64::from(ui.button(sign).accessible_name(&name).on_hover_text(name).clicked())
            };
            let row = |ui: &mut Ui| {
                let left = turn(ui, "↺", "anticlockwise");
                ui.label(now.to_string());
                turn(ui, "↻", "clockwise") - left
            };
            let turn = ui.horizontal(row).inner;
            (turn != 0).then(|| Some(((now - 1 + turn).rem_euclid(6) + 1).into()))
        }
        _ => {
            let text = given.map(written).unwrap_or_default();
            parsed(ui, &text, &written(&property.default), |text| read(property, text))
        }
    };
    ui.push_id(&property.name, |ui| row(ui, &property.title, &property.help, input)).inner
}
