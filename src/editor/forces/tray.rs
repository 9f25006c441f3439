//! The tray of units that have no way on to the map yet.

use egui::{Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::carry::{COUNTER, Target};
use super::column::Start;
use super::{Click, Forces};
use crate::editor::theme;
use crate::editor::tool::Subject;

/// From one counter to the next.
const PITCH: f32 = COUNTER + 2.0;

impl Forces {
    pub(super) fn tray(&mut self, ui: &mut Ui, subject: Subject) {
        ui.take_available_space();
        let count = self.census.unplaced.len();
        ui.label(theme::title(ui, &format!("Unplaced ({count})")));
        let rect = ui.available_rect_before_wrap();
        let tray = ui.interact(rect, ui.make_persistent_id("tray"), Sense::CLICK);
        tray.widget_info(|| WidgetInfo::labeled(Role::List, true, "Tray"));
        if count == 0 {
            theme::note(ui, "Drag units here to take them off the map or the track.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let across = (((rect.width() - 6.0) / PITCH) as usize).max(1);
        let area =
            ScrollArea::vertical().id_salt("tray").auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, PITCH, count.div_ceil(across), |ui, rows| {
            for row in rows {
                let (_, line) = ui.allocate_space(vec2(ui.available_width(), PITCH));
                for place in row * across..count.min((row + 1) * across) {
                    let corner = line.min + vec2((place % across) as f32 * PITCH + 1.0, 1.0);
                    self.tray_counter(
                        ui,
                        subject,
                        place,
                        Rect::from_min_size(corner, Vec2::splat(COUNTER)),
                    );
                }
            }
        });
        self.offer(ui, rect.expand(4.0), || Target::Start(Start::Unplaced));
    }

    fn tray_counter(&mut self, ui: &Ui, subject: Subject, place: usize, rect: Rect) {
        let (index, scenario) = (self.census.unplaced[place], subject.scenario);
        let response = self.counter(ui, subject, index, rect, "in the tray");
        if response.on_hover_text(scenario.units[index].title()).clicked() {
            let keys = ui.input(|input| input.modifiers);
            self.pick_in(scenario, &self.census.unplaced.clone(), index, keys);
            if keys.is_none() {
                self.click = Click::Places;
            }
        }
    }
}
