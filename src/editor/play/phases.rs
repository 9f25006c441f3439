//! The sequence of play: a breadcrumb to the present phase, which opens to the whole turn.

use egui::collapsing_header::paint_default_icon;
use egui::{
    Align2, Button, Color32, CursorIcon, FontId, Label, Popup, PopupCloseBehavior, Rect, RichText,
    Role, ScrollArea, Sense, StrokeKind, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, pos2,
    vec2,
};

use super::table::Table;
use crate::editor::canvas::side_color;
use crate::editor::theme;
use crate::game::{PhaseStatus, TurnPhase};

const WIDTH: f32 = 320.0;
const ROW: f32 = 19.0;

/// The playings of a phase that share a row: those of each side, unless it has phases within it.
fn rows(phases: &[TurnPhase]) -> impl Iterator<Item = &[TurnPhase]> {
    phases.chunk_by(|a, b| a.name == b.name && a.phases.is_empty())
}

fn status_of(row: &[TurnPhase]) -> PhaseStatus {
    let any = |status: &PhaseStatus| row.iter().any(|phase| phase.status == *status);
    let first = [PhaseStatus::Current, PhaseStatus::Ahead, PhaseStatus::Done].into_iter().find(any);
    first.unwrap_or(PhaseStatus::Skipped)
}

fn current(phases: &[TurnPhase]) -> Option<&TurnPhase> {
    phases.iter().find(|phase| phase.status == PhaseStatus::Current)
}

pub fn show(ui: &mut Ui, table: &Table) {
    let (now, colors) = (&table.now, theme::of(ui));
    let place = |text: &str| RichText::new(text).font(theme::serif(15.0)).color(colors.accent);
    if table.is_over() {
        ui.label(place("The game is over"));
        return;
    }
    let path: Vec<&TurnPhase> =
        std::iter::successors(current(&now.sequence), |outer| current(&outer.phases)).collect();
    let crumb = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        // A phase that has the title of the one within it would only say it twice.
        let outer = path.windows(2).filter(|pair| pair[0].title != pair[1].title);
        let titles: String = outer.map(|pair| format!("{} › ", pair[0].title)).collect();
        if !titles.is_empty() {
            ui.add(Label::new(RichText::new(titles.trim_end()).size(12.0).weak()).truncate());
        }
        let title = now.view.phase.as_deref().unwrap_or("Sequence of play");
        let button = Button::new(place(title)).right_text("⏷ ").frame(false).wrap();
        let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
        progress(ui, &now.sequence);
        let button = button.accessible_name(format!("Now: {title}"));
        button
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text("Shows the sequence of play.")
    };
    let button = ui.scope(crumb).inner;
    let popup = Popup::from_toggle_button_response(&button).gap(8.0);
    popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(WIDTH);
        let room = (ui.content_rect().bottom() - button.rect.bottom() - 36.0).max(120.0);
        ui.set_max_height(room);
        ScrollArea::vertical().max_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list(ui, table, &now.sequence, None, 0);
        });
    });
}

/// A thin bar with a length for each of the turn's phases.
fn progress(ui: &mut Ui, phases: &[TurnPhase]) {
    let (statuses, colors) = (rows(phases).map(status_of).collect::<Vec<_>>(), theme::of(ui));
    let bar = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover()).0;
    let width = bar.width() / statuses.len().max(1) as f32;
    for (place, status) in statuses.into_iter().enumerate() {
        let (height, color) = match status {
            PhaseStatus::Current => (4.0, colors.accent),
            PhaseStatus::Done => (4.0, colors.accent.lerp_to_gamma(colors.paper, 0.55)),
            PhaseStatus::Ahead => (4.0, colors.rule),
            PhaseStatus::Skipped => (1.0, colors.rule),
        };
        let center = bar.left_center() + vec2(width * (place as f32 + 0.5) - 1.0, 0.0);
        ui.painter().rect_filled(
            Rect::from_center_size(center, vec2(width - 2.0, height)),
            1,
            color,
        );
    }
}

/// `side` is that of the phase that these lie in, which is not named again.
fn list(ui: &mut Ui, table: &Table, phases: &[TurnPhase], side: Option<&String>, depth: usize) {
    for playings in rows(phases) {
        let (first, status) = (&playings[0], status_of(playings));
        // A phase opens when play comes to it, and shuts when play leaves it.
        let id = ui.make_persistent_id((&first.name, &first.side, status == PhaseStatus::Current));
        let chosen = ui.data(|data| data.get_temp(id));
        let is_open = chosen.unwrap_or(status == PhaseStatus::Current);
        let fold = (!first.phases.is_empty()).then_some(is_open);
        if row(ui, table, playings, side, depth, fold) {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
            ui.request_repaint();
        }
        if fold == Some(true) {
            list(ui, table, &first.phases, first.side.as_ref(), depth + 1);
        }
    }
}

/// `fold` says whether it is open, if it has phases within it. Says whether it was clicked.
fn row(
    ui: &mut Ui,
    table: &Table,
    playings: &[TurnPhase],
    outer_side: Option<&String>,
    depth: usize,
    fold: Option<bool>,
) -> bool {
    let (colors, status) = (theme::of(ui), status_of(playings));
    let dim = colors.faded_ink.lerp_to_gamma(colors.paper, 0.45);
    let (mark, word, ink) = match status {
        PhaseStatus::Done => ("✓", "done", colors.faded_ink),
        PhaseStatus::Current => ("▶", "now", colors.accent),
        PhaseStatus::Ahead => ("○", "to come", colors.ink),
        PhaseStatus::Skipped => ("–", "skipped", dim),
    };
    let named = current(playings).or(playings.first().filter(|_| playings.len() == 1));
    let side = named.and_then(|phase| phase.side.as_ref());
    let side = side.filter(|side| Some(*side) != outer_side).map(|side| table.side_title(side));
    let title = &playings[0].title;
    let name = format!("{title}{}, {word}", side.map(|it| format!(" ({it})")).unwrap_or_default());

    let sense = if fold.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), sense);
    let role = if fold.is_some() { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, &name));
    let fill = match (status, fold) {
        (PhaseStatus::Current, None) => colors.chosen,
        (_, Some(_)) if response.hovered() || response.has_focus() => colors.card,
        _ => Color32::TRANSPARENT,
    };
    let (painter, left) = (ui.painter().clone(), rect.left() + 16.0 * depth as f32);
    let (y, small) = (rect.center().y, FontId::proportional(11.5));
    painter.rect_filled(rect, 3, fill);
    painter.text(pos2(left + 10.0, y), Align2::CENTER_CENTER, mark, small.clone(), ink);

    let mut right = rect.right() - 6.0;
    for phase in playings.iter().rev().filter(|phase| phase.side.as_ref() != outer_side) {
        let color = side_color(ui, &table.scene(), phase.side.as_deref().unwrap_or_default());
        let is_spent = matches!(phase.status, PhaseStatus::Done | PhaseStatus::Skipped);
        let color = color.gamma_multiply(if is_spent { 0.3 } else { 1.0 });
        let edge = if phase.status == PhaseStatus::Current { colors.ink } else { colors.rule };
        let chip = Rect::from_center_size(pos2(right - 4.0, y), Vec2::splat(8.0));
        painter.rect(chip, 2, color, (1.0, edge), StrokeKind::Outside);
        right -= 13.0;
    }
    if let Some(side) = side {
        right = painter.text(pos2(right, y), Align2::RIGHT_CENTER, side, small, ink).left();
    }
    let is_current = status == PhaseStatus::Current;
    let font = if is_current { theme::serif(12.5) } else { FontId::proportional(13.0) };
    let (room, wrap) = (right - left - 40.0, Some(TextWrapMode::Truncate));
    let text = WidgetText::from(title).into_galley(ui, wrap, room, font);
    let icon = Rect::from_center_size(pos2(left + 32.0 + text.size().x, y), Vec2::splat(9.0));
    painter.galley(pos2(left + 22.0, y - text.size().y / 2.0), text, ink);
    if let Some(is_open) = fold {
        paint_default_icon(ui, f32::from(is_open), &response.clone().with_new_rect(icon));
    }
    response.on_hover_text(name).clicked()
}
