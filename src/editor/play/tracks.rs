//! The turn track and the victory point track.

use egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::table::Table;
use crate::editor::canvas::side_color;
use crate::editor::theme;

/// A longer game's track shows the turns round the present one.
const MOST_BOXES: u32 = 14;
const MOST_WIDE_BOXES: u32 = 9;

/// The turn and phase, over a box for each turn.
pub fn turns(ui: &mut Ui, table: &mut Table) {
    let now = table.now.clone();
    let (view, last) = (&now.view, table.scenario.turns.max(now.view.turn));
    ui.horizontal_wrapped(|ui| {
        if view.is_setting_up {
            ui.heading("Set-up");
            ui.weak(format!("before turn {} of {last}", view.turn));
            return;
        }
        ui.heading(format!("Turn {} of {last}", view.turn));
        let Some(title) = &view.turn_title else { return };
        // A date that won't fit beside the turn goes under it whole.
        let font = egui::TextStyle::Body.resolve(ui.style());
        let width = ui.painter().layout_no_wrap(title.clone(), font, theme::BRASS).size().x;
        if width > ui.available_size_before_wrap().x {
            ui.end_row();
        }
        ui.weak(title);
    });
    let count = last.clamp(1, if last < 100 { MOST_BOXES } else { MOST_WIDE_BOXES });
    let first = view.turn.saturating_sub(count / 2).min(last.saturating_sub(count) + 1).max(1);
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let width = track.width() / count as f32;
    for (place, turn) in (first..first + count).enumerate() {
        let rect = Rect::from_min_size(
            track.min + vec2(width * place as f32, 0.0),
            vec2(width - 2.0, 20.0),
        );
        let (fill, ink) = match (turn, view.is_setting_up).cmp(&(view.turn, false)) {
            std::cmp::Ordering::Less => (theme::of(ui).rule, theme::of(ui).faded_ink),
            std::cmp::Ordering::Equal => (theme::of(ui).accent, theme::of(ui).sheet),
            std::cmp::Ordering::Greater => (theme::of(ui).sheet, theme::of(ui).faded_ink),
        };
        ui.painter().rect(rect, 2, fill, (1.0, theme::of(ui).rule), StrokeKind::Inside);
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            turn,
            FontId::proportional(11.0),
            ink,
        );
        let response = ui.interact(rect, ui.make_persistent_id(turn), Sense::hover());
        if response.hovered()
            && let Some(title) = table.turn_title(turn)
        {
            response.on_hover_text(title);
        }
    }
    super::phases::show(ui, table);
}

/// A scale of points, with a row and a marker for each side.
pub fn victory_points(ui: &mut Ui, table: &Table) {
    const ROW: f32 = 12.0;
    let scores = &table.now.view.scores;
    let totals = || scores.iter().map(|score| score.total);
    let (least, most) = (totals().fold(0.0, f64::min), totals().fold(20.0, f64::max));
    let steps = (0..300).flat_map(|power| [5.0, 10.0, 20.0].map(|step| step * 10_f64.powi(power)));
    let Some(step) = steps.into_iter().find(|step| (most - least) / step <= 6.0) else { return };
    let (low, high) = ((least / step).floor() as i32, (most / step).ceil() as i32);

    let size = vec2(ui.available_width(), ROW * scores.len() as f32 + 14.0);
    let track = ui.allocate_exact_size(size, Sense::hover()).0.shrink2(vec2(8.0, 0.0));
    let x = |points: f64| {
        track.left() + track.width() * (points / step - f64::from(low)) as f32 / (high - low) as f32
    };
    let painter = ui.painter();
    for points in (low..=high).map(|mark| f64::from(mark) * step) {
        painter.vline(x(points), track.top()..=track.bottom() - 13.0, (1.0, theme::of(ui).rule));
        painter.text(
            pos2(x(points), track.bottom()),
            Align2::CENTER_BOTTOM,
            points,
            FontId::proportional(10.0),
            theme::of(ui).faded_ink,
        );
    }
    for (row, score) in scores.iter().enumerate() {
        let (color, y) =
            (side_color(ui, &table.scene(), &score.side), track.top() + ROW * (row as f32 + 0.5));
        painter.line_segment([pos2(x(0.0), y), pos2(x(score.total), y)], (4.0, color));
        let marker = Rect::from_center_size(pos2(x(score.total), y), Vec2::splat(10.0));
        painter.rect(marker, 2, color, (1.0, theme::of(ui).ink), StrokeKind::Inside);
    }
}

/// The heading for a turn of the log or the timeline, and a phase in it.
pub fn heading(turn: u32, phase: Option<&str>) -> String {
    match (turn, phase) {
        (0, _) => "Set-up".into(),
        (_, None) => format!("Turn {turn}"),
        (_, Some(phase)) => format!("Turn {turn} · {phase}"),
    }
}
