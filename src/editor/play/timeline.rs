//! The strip under the map that steps through the game, and lists its lines of play.

use egui::{
    Align2, Button, ComboBox, CursorIcon, FontId, Key, Label, Rect, Response, Sense, Sides,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use rpds::VectorSync;

use super::chronicle::first_not;
use super::lines::Line;
use super::table::Table;
use super::tracks::heading;
use crate::editor::command::plain_key;
use crate::editor::theme;
use crate::game::Moment;

#[derive(Clone, Copy)]
enum Stride {
    Order,
    Phase,
    Turn,
}

/// Each button's face, name and key, how far it goes, and whether that is forward.
const STEPS: [(&str, &str, Key, Stride, bool); 6] = [
    ("⏮", "Back a turn", Key::PageUp, Stride::Turn, false),
    ("⏪", "Back a phase", Key::OpenBracket, Stride::Phase, false),
    ("⏴", "Back an order", Key::Comma, Stride::Order, false),
    ("⏵", "Forward an order", Key::Period, Stride::Order, true),
    ("⏩", "Forward a phase", Key::CloseBracket, Stride::Phase, true),
    ("⏭", "Forward a turn", Key::PageDown, Stride::Turn, true),
];

/// Where a stride from `at` ends. It goes no further back than `first`.
fn stride_end(
    moments: &VectorSync<Moment>,
    [first, at]: [usize; 2],
    stride: Stride,
    forward: bool,
) -> Option<usize> {
    let range = if forward { at..moments.len() } else { first..at };
    let own = &moments[if forward { range.clone().next()? } else { range.clone().next_back()? }];
    let leaves =
        |order: &usize| (moments[*order].turn, &moments[*order].phase) != (own.turn, &own.phase);
    Some(match (stride, forward) {
        (Stride::Order, true) => at + 1,
        (Stride::Order, false) => at - 1,
        (Stride::Phase, true) => range.clone().find(leaves).unwrap_or(range.end),
        (Stride::Phase, false) => range.clone().rfind(leaves).map_or(first, |order| order + 1),
        (Stride::Turn, true) => first_not(range, |order| moments[order].turn <= own.turn),
        (Stride::Turn, false) => first_not(range, |order| moments[order].turn < own.turn),
    })
}

/// Gives the number of a line that the user wants deleted.
pub fn show(ui: &mut Ui, table: &mut Table) -> Option<usize> {
    let (now, at) = (table.now.clone(), table.aim());
    let (moments, first, last) =
        (&now.chronicle.moments, now.earliest, now.chronicle.moments.len());
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut wanted = slider(ui, moments, first, at);
    let (mut other, mut unwanted) = (None, None);
    let steps = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for (face, name, key, stride, forward) in STEPS {
            let can_go = if forward { at < last } else { at > first };
            let button = ui.add_enabled(can_go, Button::new(face).min_size(vec2(26.0, 0.0)));
            let help = format!("{name} (key {})", key.symbol_or_name());
            if button.accessible_name(name).on_hover_text(help).clicked() || plain_key(ui, key) {
                wanted = stride_end(moments, [first, at], stride, forward);
            }
        }
        ui.add_space(6.0);
        let order = &now.last_order;
        let place = match order {
            Some(words) => format!("Order {} of {last}: {words}", now.orders),
            None => "Before the first order".into(),
        };
        ui.add(Label::new(place).truncate());
    };
    let mut to_end = plain_key(ui, Key::End);
    Sides::new().shrink_left().truncate().show(ui, steps, |ui| {
        other = lines(ui, table, &mut unwanted);
        if table.looks_back {
            let latest = ui.add(theme::main_button(ui, "Latest"));
            to_end |= latest.on_hover_text("Go on to the last order (key End)").clicked();
        }
    });
    let wanted = wanted.or(to_end.then_some(last)).or(plain_key(ui, Key::Home).then_some(first));
    wanted.filter(|count| *count != at).into_iter().for_each(|count| table.seek(count));
    other.into_iter().for_each(|number| table.switch(number));
    unwanted
}

/// Makes a click on the log's line at this index show the position just after it.
pub fn link(line: &Response, table: &mut Table, index: usize) {
    let line = line.clone().on_hover_cursor(CursorIcon::PointingHand);
    if line.on_hover_text("Show the position then").clicked() {
        table.seek(table.now.chronicle.orders_before(index));
    }
}

/// A bar with a box for each turn, as wide as its orders are many. Gives the place picked on it.
fn slider(ui: &mut Ui, moments: &VectorSync<Moment>, first: usize, at: usize) -> Option<usize> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, at as f64, "Timeline"));
    let (colors, bar, last) = (theme::of(ui), rect.shrink2(vec2(4.0, 3.0)), moments.len());
    let span = (last - first).max(1) as f32;
    let x = |count: usize| bar.left() + bar.width() * count.saturating_sub(first) as f32 / span;
    let painter = ui.painter();
    painter.rect(bar, 2, colors.sheet, (1.0, colors.rule), StrokeKind::Outside);
    painter.rect_filled(bar.with_max_x(x(at)), 2, colors.chosen);
    // A turn that is too crowded for its number gets a tick.
    let (mut start, mut clear) = (first, f32::MIN);
    while let Some(Moment { turn, .. }) = moments.get(start) {
        let end = first_not(start..last, |order| moments[order].turn <= *turn).max(start + 1);
        let (left, right) = (x(start), x(end));
        if left >= clear {
            if start > first {
                painter.vline(left, bar.y_range(), (1.0, colors.faded_ink));
            }
            let is_wide = right - left > 60.0;
            let text = if is_wide { heading(*turn, None) } else { turn.to_string() };
            if (is_wide || *turn > 0) && left + 26.0 < bar.right() {
                let (place, font) = (pos2(left + 5.0, bar.center().y), FontId::proportional(11.0));
                clear =
                    painter.text(place, Align2::LEFT_CENTER, text, font, colors.ink).right() + 6.0;
            }
        } else {
            painter.vline(left, bar.bottom() - 2.0..=bar.bottom(), (1.0, colors.faded_ink));
        }
        start = end;
    }
    let handle = Rect::from_center_size(pos2(x(at), bar.center().y), vec2(7.0, rect.height()));
    painter.rect(handle, 2, colors.accent, (1.0, colors.sheet), StrokeKind::Outside);

    let count_at = |x: f32| {
        (first + (((x - bar.left()) / bar.width()).max(0.0) * span).round() as usize).min(last)
    };
    let picked = response.interact_pointer_pos().map(|pointer| count_at(pointer.x));
    if let Some(pointer) = response.hover_pos() {
        let text = match moments.get(count_at(pointer.x)) {
            Some(Moment { turn, phase, .. }) => heading(*turn, phase.as_deref()),
            None => "The latest position. Drag to look back through the game.".into(),
        };
        response.on_hover_text_at_pointer(text);
    }
    picked
}

/// The list of lines, once there are several. Gives the number of another that was picked.
fn lines(ui: &mut Ui, table: &Table, unwanted: &mut Option<usize>) -> Option<usize> {
    let mut all: Vec<&Line> = table.others.iter().chain([&table.line]).collect();
    if all.len() == 1 {
        return None;
    }
    all.sort_by_key(|line| line.number);
    let mut chosen = table.line.number;
    let list = ComboBox::from_id_salt("lines").width(80.0).selected_text(table.line.name());
    let list = list.wrap_mode(egui::TextWrapMode::Extend).show_ui(ui, |ui| {
        for line in all {
            let end = if line.is_over { "finished".into() } else { format!("turn {}", line.turn) };
            let orders = crate::words::count(line.orders, "order");
            let marks =
                [(line.version.is_none(), ", its own rules"), (line.unsaved, ", not saved")];
            let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
            let text = format!("{}: {end}, {orders}{marks}", line.name());
            ui.horizontal(|ui| {
                let name = format!("Delete line {}", line.number);
                let delete = ui.add_enabled(line.number != table.line.number, Button::new("🗑"));
                if delete.accessible_name(&name).on_hover_text(&name).clicked() {
                    *unwanted = Some(line.number);
                }
                ui.selectable_value(&mut chosen, line.number, text);
            });
        }
    });
    let help =
        "Each order given in the past starts a new line of play. The old ones are kept here.";
    list.response.accessible_name("Line of play").on_hover_text(help);
    (chosen != table.line.number).then_some(chosen)
}
