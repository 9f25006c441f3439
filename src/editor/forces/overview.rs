//! A long game's turn track in small, to see where its arrivals fall and to go there.

use egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::Forces;
use crate::editor::canvas::side_color;
use crate::editor::theme;
use crate::editor::tool::Subject;
use crate::scenario::Scenario;

const BAR: f32 = 14.0;

/// The room that it takes, which is none in a short game.
pub(super) fn height(scenario: &Scenario) -> f32 {
    if scenario.turns > 24 { BAR + 4.0 } else { 0.0 }
}

impl Forces {
    /// `indent` is the room at its left. Units that are held over it bring that turn into view.
    pub(super) fn overview(&mut self, ui: &mut Ui, subject: Subject, indent: f32) {
        let (scenario, colors) = (subject.scenario, theme::of(ui));
        if height(scenario) == 0.0 {
            return;
        }
        let line = ui.allocate_space(vec2(ui.available_width(), BAR)).1;
        let (rect, font) = (line.with_min_x(line.left() + indent), FontId::proportional(10.5));
        let (painter, width) = (ui.painter_at(line), rect.width() / scenario.turns as f32);
        let x = |turn: u32| rect.left() + width * turn.saturating_sub(1) as f32;
        let all = format!("All {} turns", scenario.turns);
        painter.text(line.left_center(), Align2::LEFT_CENTER, &all, font, colors.faded_ink);
        painter.rect(rect, 2, colors.sheet, (1.0, colors.rule), StrokeKind::Inside);
        let lane = (BAR - 4.0) / scenario.sides.len().max(1) as f32;
        for (turn, side) in self.census.due.keys() {
            let Some(name) = scenario.sides.get(*side) else { continue };
            let corner = pos2(x(*turn), rect.top() + 2.0 + lane * *side as f32);
            let mark = Rect::from_min_size(corner, vec2(width.max(2.0), lane));
            painter.rect_filled(mark, 0, side_color(ui, &subject.scene(), name));
        }
        let [first, last] = self.turns_in_view;
        let window = Rect::from_x_y_ranges(x(first)..=x(last + 1), rect.y_range());
        painter.rect_stroke(window, 2, (1.5, colors.accent), StrokeKind::Inside);

        let response =
            ui.interact(rect, ui.make_persistent_id("overview"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &all));
        let Some(at) = ui.pointer_interact_pos() else { return };
        let turn = (((at.x - rect.left()) / width) as u32 + 1).min(scenario.turns);
        let is_held_over = self.carried.is_some() && rect.contains(at);
        if response.is_pointer_button_down_on() || response.clicked() || is_held_over {
            self.center_turn = Some(turn);
        }
        response.on_hover_text_at_pointer(format!("Go to turn {turn}"));
    }
}
