//! The turn track: a column for each turn and a lane for each side, with the units that arrive.

use egui::{
    Align2, FontId, Id, Label, Pos2, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::carry::{COUNTER, Target};
use super::census::{ANY_TURN, Due};
use super::entry::Scheduler;
use super::on_map::warning_badge;
use super::{Click, Forces, whereabouts};
use crate::editor::canvas::side_color;
use crate::editor::desk::Desk;
use crate::editor::jump::Jump;
use crate::editor::tool::Subject;
use crate::editor::{form, theme};
use crate::scenario::Scenario;
use crate::words;

const HEADING: f32 = 28.0;
const LANE: f32 = COUNTER + 4.0;
const PITCH: f32 = COUNTER + 1.0;
const SIDES_WIDTH: f32 = 82.0;
const NARROWEST: f32 = 39.0;
/// The most counters that one side's turn shows. The rest are counted.
const MOST_SHOWN: usize = 8;

/// The height of the panel, to show this many lanes.
pub(super) fn height(lanes: usize) -> f32 {
    HEADING + lanes as f32 * LANE + 62.0
}

/// One turn's column.
struct Turn {
    number: u32,
    /// The rules' name for it, such as its hour.
    title: String,
    /// The same, or less of it if it is a date.
    heading: String,
    left: f32,
    width: f32,
}

/// The rules' own words for something, after their title.
pub(super) fn rule_in_words(subject: Subject, name: &str) -> Option<String> {
    let note = subject.catalog.notes.iter().find(|note| note.name == name)?;
    Some(format!("{}: {}", note.title, note.text))
}

impl Forces {
    /// Makes the selected units arrive on a turn, and asks for the entry hexes of any that had none.
    pub(super) fn schedule(&mut self, scenario: &Scenario, turn: u32) {
        let (scheduler, mut asks) = (Scheduler::new(scenario, turn), false);
        self.change(scenario, |unit| asks |= scheduler.schedule(unit));
        self.click = if asks { Click::SetsEntry { replaces: true } } else { Click::Selects };
    }

    fn turns(&self, scenario: &Scenario, titles: &[Option<String>], room: f32) -> Vec<Turn> {
        let due = &self.census.due;
        let first = due.keys().next().map_or(1, |key| key.0.min(1));
        let last = due.keys().next_back().map_or(0, |key| key.0).max(scenario.turns);
        let (mut left, least) =
            (0.0, (room / (last + 1) as f32).clamp(NARROWEST, 2.0 * PITCH + 8.0));
        let column = |number: u32| {
            let title =
                number.checked_sub(1).and_then(|place| titles.get(place as usize)?.as_ref());
            let title = title.cloned().unwrap_or_default();
            let date = scenario.calendar.and_then(|calendar| calendar.date(number.into()));
            let heading = date.map_or(title.clone(), |date| title.replace(&date.text, &date.brief));
            let lanes = due.range((number, 0)..(number + 1, 0));
            let most = lanes.map(|(_, units)| units.len().min(MOST_SHOWN + 1)).max().unwrap_or(0);
            let lettering = (heading.chars().count() as f32 * 5.6 + 8.0).clamp(least, 150.0);
            let width = (most as f32 * PITCH + 8.0).max(lettering).round();
            left += width;
            Turn { number, title, heading, left: left - width, width }
        };
        (first..=last).map(column).collect()
    }

    pub(super) fn track(&mut self, ui: &mut Ui, desk: &Desk) {
        let (subject, colors) = (desk.subject(), theme::of(ui));
        let line = vec2(ui.available_width(), 30.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.allocate_ui_with_layout(line, egui::Layout::left_to_right(egui::Align::Min), |ui| {
            ui.set_min_size(line);
            ui.label(theme::title(ui, "Reinforcements"));
            if let Some(words) = rule_in_words(subject, "blocked_entry") {
                let font = FontId::proportional(11.5);
                let mut job = egui::text::LayoutJob::simple(
                    words,
                    font,
                    colors.faded_ink,
                    ui.available_width(),
                );
                job.wrap.max_rows = 2;
                ui.add(Label::new(ui.painter().layout_job(job)));
            }
        });
        self.overview(ui, subject, SIDES_WIDTH);
        let room = ui.available_width() - SIDES_WIDTH;
        let turns = self.turns(subject.scenario, &desk.checker.turn_titles, room);
        let lanes = subject.scenario.sides.len();
        let width = turns.last().map_or(0.0, |turn| turn.left + turn.width);
        let size = vec2(SIDES_WIDTH + width, HEADING + lanes as f32 * LANE);
        // The wheel goes along the track, unless there are lanes out of view.
        ui.style_mut().always_scroll_the_only_direction = true;
        let area = ScrollArea::new([true, size.y > ui.available_height()]).id_salt("turns");
        area.auto_shrink(false).min_scrolled_height(0.0).show_viewport(ui, |ui, viewport| {
            let (_, whole) = ui.allocate_space(size);
            let shown = viewport.translate(whole.min.to_vec2());
            let column = |turn: &Turn| {
                Rect::from_min_size(
                    whole.min + Vec2::X * (SIDES_WIDTH + turn.left),
                    vec2(turn.width, size.y),
                )
            };
            let sought = self.reveal_turn.take();
            if let Some(turn) = turns.iter().find(|turn| Some(turn.number) == sought) {
                ui.scroll_to_rect(column(turn).with_min_x(column(turn).min.x - SIDES_WIDTH), None);
            }
            let sought = self.center_turn.take();
            if let Some(turn) = turns.iter().find(|turn| Some(turn.number) == sought) {
                let step = shown.center().x + SIDES_WIDTH / 2.0 - column(turn).center().x;
                ui.scroll_with_delta_animation(
                    Vec2::X * step,
                    egui::style::ScrollAnimation::none(),
                );
            }
            self.scroll_at_edges(ui, shown);
            side_names(ui, subject, pos2(shown.min.x, whole.min.y + HEADING));
            ui.shrink_clip_rect(shown.with_min_x(shown.min.x + SIDES_WIDTH));
            let (clip, mut span) = (ui.clip_rect(), [u32::MAX, 0]);
            for turn in turns.iter().filter(|turn| column(turn).intersects(clip)) {
                span = [span[0].min(turn.number), turn.number];
                self.turn(ui, subject, turn, column(turn));
            }
            if std::mem::replace(&mut self.turns_in_view, span) != span {
                ui.request_repaint();
            }
        });
    }

    /// Units held at either end of the track roll it on.
    fn scroll_at_edges(&self, ui: &Ui, shown: Rect) {
        let pointer = ui
            .pointer_interact_pos()
            .filter(|at| self.carried.is_some() && shown.expand2(Vec2::X * 20.0).contains(*at));
        let way = match pointer {
            Some(at) if at.x < shown.min.x + SIDES_WIDTH => 1.0,
            Some(at) if at.x > shown.max.x - 20.0 => -1.0,
            _ => return,
        };
        let step = Vec2::X * way * 900.0 * ui.input(|input| input.stable_dt.min(0.05));
        ui.scroll_with_delta_animation(step, egui::style::ScrollAnimation::none());
        ui.request_repaint();
    }

    fn turn(&mut self, ui: &Ui, subject: Subject, turn: &Turn, rect: Rect) {
        let (scenario, colors) = (subject.scenario, theme::of(ui));
        let heading = rect.with_max_y(rect.min.y + HEADING);
        let is_late = turn.number > scenario.turns;
        let (font, ink) =
            (FontId::proportional(12.0), if is_late { colors.error } else { colors.ink });
        ui.painter().rect_filled(heading.shrink2(vec2(0.5, 0.0)), 0, colors.card);
        let (name, short) = match turn.number {
            ANY_TURN => ("By event, on any turn".into(), "Event".into()),
            number => (format!("Turn {number}"), number.to_string()),
        };
        let (painter, left) = (ui.painter_at(heading), heading.left_center() + Vec2::X * 4.0);
        let rise = Vec2::Y * if turn.title.is_empty() { 0.0 } else { 6.0 };
        painter.text(left - rise, Align2::LEFT_CENTER, short, font, ink);
        let small = FontId::proportional(10.5);
        painter.text(
            left + rise * 1.2,
            Align2::LEFT_CENTER,
            &turn.heading,
            small,
            colors.faded_ink,
        );
        let response = ui.interact(heading, Id::unique(("turn", turn.number)), Sense::CLICK);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(turn.title.clone()),
            ..WidgetInfo::labeled(Role::Button, true, &name)
        });
        let title = if turn.title.is_empty() { String::new() } else { format!(": {}", turn.title) };
        let help = format!("{name}{title}. Click to select all that arrive.");
        if response.on_hover_text(help).clicked() {
            let lanes = self.census.due.range((turn.number, 0)..(turn.number + 1, 0));
            let units: Vec<usize> = lanes.flat_map(|(_, lane)| lane).map(|due| due.unit).collect();
            self.select(scenario, units);
        }
        for (lane, side) in scenario.sides.iter().enumerate() {
            let cell = Rect::from_min_size(
                heading.left_bottom() + Vec2::Y * lane as f32 * LANE,
                vec2(turn.width, LANE),
            );
            let fill = colors.sheet.lerp_to_gamma(side_color(ui, &subject.scene(), side), 0.22);
            ui.painter().rect_filled(cell.shrink(0.5), 0, fill);
            self.lane(ui, subject, (turn.number, lane), cell);
        }
        if turn.number != ANY_TURN {
            self.offer(ui, rect, || Target::Turn(turn.number));
        }
    }

    /// One side's counters for one turn.
    fn lane(&mut self, ui: &Ui, subject: Subject, key: (u32, usize), cell: Rect) {
        let count = self.census.due.get(&key).map_or(0, Vec::len);
        let slot = |place: usize| {
            Rect::from_min_size(
                cell.min + vec2(4.0 + place as f32 * PITCH, 2.0),
                Vec2::splat(COUNTER),
            )
        };
        for place in 0..count.min(MOST_SHOWN) {
            self.due_counter(ui, subject, self.census.due[&key][place], key.0, slot(place));
        }
        if count > MOST_SHOWN {
            let (rect, more) = (slot(MOST_SHOWN), count - MOST_SHOWN);
            let font = FontId::proportional(12.0);
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                format!("+{more}"),
                font,
                theme::of(ui).ink,
            );
            let name = format!("Select all {}", words::count(count, "unit"));
            let response = ui.interact(rect, Id::unique(("more", key)), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.on_hover_text(&name).clicked() {
                let units: Vec<usize> = self.census.due[&key].iter().map(|due| due.unit).collect();
                self.select(subject.scenario, units);
            }
        }
    }

    fn due_counter(&mut self, ui: &Ui, subject: Subject, due: Due, turn: u32, rect: Rect) {
        let (scenario, unit) = (subject.scenario, &subject.scenario.units[due.unit]);
        let event = due.event.map(|index| {
            let name = scenario.events[index].name.as_ref();
            format!(
                "by event {}",
                name.map_or((index + 1).to_string(), |name| format!("\"{name}\""))
            )
        });
        let place = event.unwrap_or_else(|| format!("on turn {turn}"));
        let response = self.counter(ui, subject, due.unit, rect, &place);
        let entries = unit.arrives.as_ref().map_or(&[][..], |arrival| &arrival.at);
        let in_box = unit.arrives.as_ref().and_then(|arrival| arrival.in_box.as_ref());
        let lacks_entry = entries.is_empty() && in_box.is_none();
        let (corner, fault) =
            (rect.right_top() + vec2(-5.0, 5.0), self.census.faults.get(&due.unit));
        let more = if due.event.is_some() {
            let colors = theme::of(ui);
            ui.painter().circle(corner, 7.0, colors.accent, (1.0, colors.sheet));
            ui.painter().text(
                corner,
                Align2::CENTER_CENTER,
                "⚑",
                FontId::proportional(10.0),
                colors.sheet,
            );
            "Double-click to open the event.".into()
        } else if lacks_entry || fault.is_some() {
            warning_badge(ui.painter(), corner, 7.0);
            let lacking = || "It has no entry hex. Click it, and then the map.".to_owned();
            fault.filter(|_| !lacks_entry).cloned().unwrap_or_else(lacking)
        } else if let Some(name) = in_box {
            format!("It goes to the box {}.", subject.catalog.box_title(name))
        } else {
            format!("It enters at {}.", form::labels(&scenario.map.grid, entries))
        };
        let response = response
            .on_hover_text(RichText::new(format!("{} arrives {place}.\n{more}", unit.title())));
        if let Some(event) = due.event.filter(|_| response.double_clicked()) {
            Jump::Event(event).go(ui);
        } else if response.clicked() {
            self.pick(scenario, &[due.unit], ui.input(|input| input.modifiers));
            self.reveal = whereabouts(scenario, unit);
            if due.event.is_none() && lacks_entry {
                self.click = Click::SetsEntry { replaces: false };
            }
        }
    }
}

/// The lanes' names, which stay at the left as the track scrolls.
fn side_names(ui: &Ui, subject: Subject, corner: Pos2) {
    let (font, ink) = (FontId::proportional(12.0), theme::of(ui).ink);
    ui.painter().text(
        corner - Vec2::Y * HEADING / 2.0,
        Align2::LEFT_CENTER,
        "Turn",
        font.clone(),
        theme::of(ui).faded_ink,
    );
    for (lane, (side, title)) in subject.sides().enumerate() {
        let rect = Rect::from_min_size(
            corner + Vec2::Y * lane as f32 * LANE,
            vec2(SIDES_WIDTH - 2.0, LANE),
        );
        let painter = ui.painter_at(rect);
        painter.rect_filled(
            rect.with_max_x(rect.min.x + 4.0).shrink2(Vec2::Y * 3.0),
            1,
            side_color(ui, &subject.scene(), side),
        );
        painter.text(
            rect.left_center() + Vec2::X * 9.0,
            Align2::LEFT_CENTER,
            title,
            font.clone(),
            ink,
        );
    }
}
