//! The small parts that the pages are built of.

use std::collections::HashSet;

use egui::{
    Align, Button, CentralPanel, Label, Layout, Margin, Rect, Response, RichText, Ui, vec2,
};

use crate::editor::tool::Subject;
use crate::editor::{form, problems, theme};
use crate::hex::{Grid, Hex};
use crate::problem::{Problem, Spot};
use crate::scenario::Edit;

/// The width and height of a button with one sign on it.
pub const ICON: f32 = 24.0;
/// The space between the cells of a table.
pub const GAP: f32 = 4.0;

/// A button that shows a sign, and its name when pointed at.
pub fn icon(ui: &mut Ui, sign: &str, name: &str, enabled: bool) -> Response {
    let button = Button::new(sign).frame_when_inactive(false).min_size(vec2(ICON, ICON));
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.add_enabled(enabled, button)
    };
    ui.scope(add).inner.accessible_name(name).on_hover_text(name)
}

pub fn remove(ui: &mut Ui, what: &str) -> bool {
    icon(ui, "✕", &format!("Remove {what}"), true).clicked()
}

/// Buttons that move an item of a list. Gives the index that it is to change places with.
pub fn reorder(ui: &mut Ui, what: &str, index: usize, count: usize) -> Option<usize> {
    let up = icon(ui, "↑", &format!("Move {what} up"), index > 0).clicked();
    let down = icon(ui, "↓", &format!("Move {what} down"), index + 1 < count).clicked();
    if up { Some(index - 1) } else { down.then_some(index + 1) }
}

/// A copy of a list with one change made.
pub fn changed<T: Clone, R>(list: &[T], change: impl FnOnce(&mut Vec<T>) -> R) -> Vec<T> {
    let mut list = list.to_vec();
    change(&mut list);
    list
}

/// The width that is left in a line for one cell, beside others of these widths.
pub fn rest(ui: &Ui, others: &[f32]) -> f32 {
    (ui.available_width() - others.iter().map(|width| width + GAP).sum::<f32>()).floor().max(40.0)
}

/// What fills one column of a page, and asks for edits.
pub type Filler<'a> = &'a dyn Fn(&mut Ui, &mut Vec<Edit>);

/// Fills a page with three named columns that scroll, and gives the edits that they ask for.
pub fn columns(ui: &mut Ui, fillers: [(&str, Filler); 3]) -> Vec<Edit> {
    let (frame, mut edits) = (theme::panel(ui).inner_margin(Margin::symmetric(16, 8)), Vec::new());
    CentralPanel::default().frame(frame).show(ui, |ui| {
        let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 24.0);
        ui.columns(fillers.len(), |columns| {
            for (ui, (name, fill)) in columns.iter_mut().zip(fillers) {
                ui.spacing_mut().item_spacing.x = gap;
                let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false);
                // A column stretches what is put straight into it.
                ui.vertical(|ui| area.show(ui, |ui| fill(ui, &mut edits)));
            }
        });
    });
    edits
}

/// One line of a table.
pub fn line<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let spaced = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        add(ui)
    };
    ui.horizontal_top(spaced).inner
}

/// A cell of a [`line`], which gives its name to the input in it.
pub fn cell<R>(ui: &mut Ui, name: &str, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    let sized = |ui: &mut Ui| {
        ui.set_width(width);
        ui.push_id(name, |ui| ui.name_inputs(name, add)).inner
    };
    ui.allocate_ui_with_layout(vec2(width, ICON), Layout::top_down(Align::Min), sized).inner
}

/// Words in a [`line`], level with its inputs.
pub fn words(ui: &mut Ui, text: impl Into<RichText>, width: f32) -> Response {
    let size = vec2(width, ICON);
    let label = |ui: &mut Ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text.into()).truncate())
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), label).inner
}

/// The head of a table: each column's title, help and width.
pub fn head(ui: &mut Ui, columns: &[(&str, &str, f32)]) {
    line(ui, |ui| {
        for (title, help, width) in columns {
            words(ui, RichText::new(*title).size(12.0).weak(), *width).on_hover_text(*help);
        }
    });
    ui.add_space(-8.0);
}

/// Fills a panel with a list that goes straight to an [`item`] that is sought.
pub fn scrolling(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, add);
}

/// An item of a long list. Out of sight it only takes up its room, unless it is `sought`, which
/// scrolls to it.
pub fn item(ui: &mut Ui, index: usize, sought: bool, add: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(("item", index));
    // The items round it get their true heights as they come into sight, and push it along.
    const TRIES: u8 = 20;
    let (height, tries) = ui.data(|data| data.get_temp(id)).unwrap_or((ICON, 0));
    let (size, tries) = (vec2(ui.available_width(), height), if sought { TRIES } else { tries });
    if tries > 0 || ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
        let rect = ui.push_id(index, add).response.rect;
        let sight = ui.clip_rect().expand(1.0);
        let is_in_sight = sight.top() <= rect.top() && rect.bottom() <= sight.bottom();
        let tries = if is_in_sight { 0 } else { tries.saturating_sub(1) };
        ui.data_mut(|data| data.insert_temp(id, (rect.height(), tries)));
        if tries > 0 {
            ui.scroll_to_rect(rect, None);
            ui.request_repaint();
        }
    } else {
        ui.allocate_space(size);
    }
}

/// A box for a number that is no less than `least`.
pub fn number(ui: &mut Ui, value: f64, least: f64) -> Option<f64> {
    form::parsed(ui, &value.to_string(), "", |text| match text.parse::<f64>() {
        Ok(number) if number < least => Err(format!("Give {least} or more.")),
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err("Give a number.".into()),
    })
}

/// A list of the sides, and before them a choice of none, which is called `none`.
pub fn side_or(ui: &mut Ui, subject: Subject, none: &str, side: &mut Option<String>) {
    let options = [("", none)].into_iter().chain(subject.sides());
    if let Some(name) = form::choice(ui, side.as_deref().unwrap_or(""), options) {
        *side = Some(name).filter(|name| !name.is_empty());
    }
}

/// The switch that sends clicks on the map to one part of a form. Says whether it was pressed.
pub fn map_switch(ui: &mut Ui, name: &str, on: bool) -> bool {
    let button = Button::new("Map").selected(on).min_size(vec2(MAP_SWITCH, ICON));
    ui.add(button).accessible_name(name).on_hover_text(name).clicked()
}

pub const MAP_SWITCH: f32 = 48.0;

/// A box for hexes, which may be left empty.
pub fn hexes(ui: &mut Ui, grid: &Grid, at: &[Hex], hint: &str) -> Option<Vec<Hex>> {
    form::parsed(ui, &form::labels(grid, at), hint, |text| {
        form::items(text).map(|label| form::parse_hex(grid, label)).collect()
    })
}

/// Adds the items that a drag crossed to a list, or takes them out.
pub fn paint(list: &mut Vec<Hex>, crossed: Vec<Hex>, erasing: bool) {
    if erasing {
        let crossed: HashSet<Hex> = crossed.into_iter().collect();
        list.retain(|hex| !crossed.contains(hex));
    } else {
        list.extend(crossed);
    }
}

pub fn at_spot(all: &[Problem], spot: Spot) -> impl Iterator<Item = &Problem> {
    all.iter().filter(move |problem| problem.spot.as_ref() == Some(&spot))
}

/// Says what is wrong at a spot, with no file or line, as the form is the spot.
pub fn problems(ui: &mut Ui, all: &[Problem], spot: Spot) {
    for problem in at_spot(all, spot) {
        let text = RichText::new(cause(problem)).size(12.5).color(problems::color(ui, problem));
        let response = ui.add(Label::new(text).wrap());
        if let Some(help) = &problem.help {
            response.on_hover_text(help);
        }
    }
}

/// A problem's cause as a sentence, after a sign for how bad it is.
pub fn cause(problem: &Problem) -> String {
    let mut letters = problem.message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let sign = if problem.is_error() { "✖" } else { "⚠" };
    format!("{sign} {}.", String::from_iter(first.chain(letters)))
}

/// A frame round one part of a form.
pub fn card(ui: &Ui, chosen: bool) -> egui::Frame {
    let colors = theme::of(ui);
    let (fill, edge) = match chosen {
        true => (colors.chosen, colors.accent),
        false => (colors.paper.lerp_to_gamma(colors.sheet, 0.5), colors.rule),
    };
    egui::Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(4).inner_margin(6)
}
