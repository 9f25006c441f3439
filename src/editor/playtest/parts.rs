//! The small pieces that the pages of results are made of.

use egui::{Align, Color32, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use crate::editor::theme;
use crate::playtest::{Estimate, words};

pub const ROW: f32 = 22.0;

/// A name after a dab of its colour.
pub fn keyed(ui: &mut Ui, color: Color32, name: &str) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, color);
    ui.add_space(-3.0);
    ui.add(Label::new(RichText::new(name).size(12.5)).truncate());
    ui.add_space(4.0);
}

/// A rate, and then its interval more faintly.
pub fn rate(ui: &mut Ui, rate: Option<Estimate>) {
    if let Some(rate) = rate {
        ui.label(words::percent(rate.estimate));
        ui.label(RichText::new(words::interval(rate)).small().weak());
    }
}

/// A share, after a bar of its length.
pub fn share(ui: &mut Ui, share: f64, color: Color32) {
    let size = vec2((ui.available_width() - 52.0).clamp(10.0, 90.0), 7.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, 2, theme::of(ui).card);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + size.x * share as f32), 2, color);
    ui.label(words::percent(share));
}

/// Two things side by side or, in a narrow window, one over the other.
pub fn pair(ui: &mut Ui, mut add: impl FnMut(&mut Ui, usize)) {
    ui.add_space(10.0);
    if ui.available_width() < 720.0 {
        return (0..2).for_each(|index| add(ui, index));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.columns(2, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.vertical(|ui| add(ui, index));
            }
        });
    });
}

/// Ruled rows under some headings, each with its share of the width. `cell` is given the row and
/// the column, and only for the rows in view.
pub fn table(
    ui: &mut Ui,
    columns: &[(&str, f32)],
    rows: usize,
    mut cell: impl FnMut(&mut Ui, usize, usize),
) {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), (rows + 1) as f32 * (ROW + 4.0)));
    let whole: f32 = columns.iter().map(|(_, share)| share).sum();
    for line in 0..=rows {
        let top = rect.top() + line as f32 * (ROW + 4.0);
        let row = rect.with_min_y(top).with_max_y(top + ROW + 4.0);
        if !ui.is_rect_visible(row) {
            continue;
        }
        let rule = if line == 0 { theme::of(ui).rule } else { theme::of(ui).card };
        ui.painter().hline(row.x_range(), row.bottom(), (1.0, rule));
        let mut left = row.left();
        for (column, (heading, share)) in columns.iter().enumerate() {
            let width = row.width() * share / whole;
            let spot = Rect::from_x_y_ranges(left..=left + width - 6.0, row.y_range());
            let within = UiBuilder::new().id_salt((id, line, column)).max_rect(spot);
            let ui = &mut ui.new_child(within.layout(Layout::left_to_right(Align::Center)));
            ui.shrink_clip_rect(spot.expand(1.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (6.0, ROW);
            ui.spacing_mut().button_padding.y = 2.0;
            match line.checked_sub(1) {
                None => drop(ui.label(RichText::new(*heading).size(12.5).weak())),
                Some(row) => cell(ui, row, column),
            }
            left += width;
        }
    }
}

/// `about 3 minutes`.
pub fn duration(time: std::time::Duration) -> String {
    match time.as_secs() {
        0..5 => "a moment".into(),
        seconds @ 5..58 => format!("about {} seconds", (seconds + 2) / 5 * 5),
        seconds @ 58..5400 => format!("about {}", words::count((seconds + 30) / 60, "minute")),
        seconds => format!("about {}", words::count((seconds + 1800) / 3600, "hour")),
    }
}
