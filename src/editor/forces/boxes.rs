//! The Boxes page: the units that start in each box, and those that arrive in it.

use egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::Forces;
use super::carry::{COUNTER, Target};
use super::column::Start;
use crate::catalog::OffMapBox;
use crate::editor::theme;
use crate::editor::tool::Subject;

/// From one counter to the next.
const PITCH: f32 = COUNTER + 1.0;
const MARGIN: f32 = 3.0;
const TITLES: f32 = 96.0;

impl Forces {
    pub(super) fn boxes(&mut self, ui: &mut Ui, subject: Subject) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let (head, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
        for (title, half) in ["Start in it", "Arrive in it"].into_iter().zip(halves(head)) {
            let (font, ink) = (FontId::proportional(12.0), theme::of(ui).faded_ink);
            ui.painter().text(half.left_center(), Align2::LEFT_CENTER, title, font, ink);
        }
        theme::scrolling(ui, |ui| {
            let mut group = &None;
            for each in &subject.catalog.boxes {
                if std::mem::replace(&mut group, &each.group) != group {
                    theme::section(ui, each.group.as_deref().unwrap_or("Other boxes"));
                }
                self.box_row(ui, subject, each);
            }
            theme::note(
                ui,
                "Drag units here. Drag one from a box to a turn, and it arrives there.",
            );
        });
    }

    fn box_row(&mut self, ui: &mut Ui, subject: Subject, each: &OffMapBox) {
        let lists = self.census.boxes.get(&each.name).cloned().unwrap_or_default();
        let line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 0.0));
        let across = (((halves(line)[0].width() - MARGIN) / PITCH) as usize).max(1);
        let rows = lists.iter().map(|units| units.len().div_ceil(across)).fold(1, usize::max);
        let (_, rect) = ui.allocate_space(vec2(line.width(), rows as f32 * PITCH + MARGIN));
        if !ui.is_rect_visible(rect) {
            return;
        }
        let colors = theme::of(ui);
        let font = FontId::proportional(13.0);
        let title = ui.painter().layout(each.title.clone(), font, colors.ink, TITLES - 6.0);
        let down = ((PITCH + MARGIN - title.size().y) / 2.0).max(0.0);
        ui.painter_at(rect).galley(rect.min + Vec2::Y * down, title, colors.ink);
        for ((half, units), is_later) in halves(rect).into_iter().zip(lists).zip([false, true]) {
            let place = format!("{} {}", if is_later { "bound for" } else { "in" }, each.title);
            let fill = if is_later { colors.paper } else { colors.sheet };
            ui.painter().rect(half, 3, fill, (1.0, colors.rule), StrokeKind::Inside);
            let tray =
                ui.interact(half, ui.make_persistent_id((&each.name, is_later)), Sense::CLICK);
            tray.widget_info(|| WidgetInfo::labeled(Role::List, true, format!("Units {place}")));
            let help = format!("Click to select the units {place}. {}", each.help);
            if tray.on_hover_text(help.trim()).clicked() {
                self.select(subject.scenario, units.iter().copied());
            }
            for (slot, index) in units.iter().enumerate() {
                let step = vec2((slot % across) as f32, (slot / across) as f32) * PITCH;
                let rect =
                    Rect::from_min_size(half.min + step + Vec2::splat(2.5), Vec2::splat(COUNTER));
                let unit = &subject.scenario.units[*index];
                let turn = unit.arrives.as_ref().map(|due| due.turn);
                let when = turn.map(|turn| format!(", on turn {turn}")).unwrap_or_default();
                let counter = self.counter(ui, subject, *index, rect, &place);
                if counter.on_hover_text(format!("{}{when}", unit.title())).clicked() {
                    self.pick_in(
                        subject.scenario,
                        &units,
                        *index,
                        ui.input(|input| input.modifiers),
                    );
                    self.reveal_turn = turn;
                }
            }
            self.offer(ui, half, || match is_later {
                true => Target::Bound(each.name.clone()),
                false => Target::Start(Start::Box(each.name.clone())),
            });
        }
    }
}

/// The two trays of a row, after its title.
fn halves(row: Rect) -> [Rect; 2] {
    let (first, second) = row.with_min_x(row.left() + TITLES).split_left_right_at_fraction(0.5);
    [first.with_max_x(first.right() - 4.0), second.with_max_x(second.right() - 4.0)]
}
