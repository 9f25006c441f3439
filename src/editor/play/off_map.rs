//! The strip under the map: the boxes, the units in transit and the tracks.
//!
//! Invariant: a counter here is marked, and takes a click, as it would on the map.

use egui::{
    Button, Color32, FontId, Id, Panel, Pos2, Rect, Response, Role, ScrollArea, Sense, Shape,
    StrokeKind, Ui, Vec2, WidgetInfo, pos2, text::LayoutJob, vec2,
};

use super::overlay::{PICKED, facts};
use super::prompt;
use super::shelves::{self, COUNTER, GAP, HEADING, PADDING, Shelf, Tray};
use super::table::Table;
use crate::editor::canvas::{Swatch, side_color};
use crate::editor::{scale, theme};
use crate::game::{Answer, UnitId};

const TITLE: f32 = 14.0;
const LINE: f32 = TITLE + COUNTER + 3.0 + GAP;
const TRACK: egui::Vec2 = vec2(272.0, 20.0);
/// The room for the button that folds the strip away.
const FOLD: f32 = 22.0;

#[derive(Default)]
pub struct Strip {
    is_folded: bool,
    /// Where the counter whose menu is open lies, if it is here.
    pub menu_at: Option<Rect>,
}

fn small() -> FontId {
    FontId::proportional(11.5)
}

/// Paints text of at most so many rows, cut short to a width, with its left middle at `at`.
fn words(ui: &Ui, at: Pos2, text: &str, color: Color32, width: f32, rows: usize) {
    let mut job = LayoutJob::simple(text.into(), small(), color, width);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (rows, rows == 1);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(at - Vec2::Y * galley.size().y / 2.0, galley, color);
}

impl Strip {
    /// Takes no room in a game that has nothing for it.
    pub fn show(&mut self, ui: &mut Ui, table: &mut Table, in_hand: bool) {
        self.menu_at = None;
        let (room, tracks) = (ui.available_width() - 34.0 - FOLD, table.catalog.tracks.len());
        let beside = if tracks == 0 { 0.0 } else { TRACK.x.min(room / 2.0) };
        let measure =
            |text: &str| ui.painter().layout_no_wrap(text.into(), small(), PICKED).size().x + 1.0;
        let lines = shelves::lines(table, room - beside, measure);
        if lines.is_empty() && tracks == 0 {
            return;
        }
        let columns = if lines.is_empty() { ((room / TRACK.x) as usize).max(1) } else { 1 };
        let whole = (lines.len() as f32 * LINE).max(tracks.div_ceil(columns) as f32 * TRACK.y);
        let height = if self.is_folded { TRACK.y } else { whole.min(ui.available_height() * 0.3) };
        let frame = theme::panel(ui).inner_margin(egui::Margin::symmetric(12, 4));
        let panel = Panel::bottom("off the map").frame(frame).resizable(false);
        panel.exact_size(height + 10.0).show(ui, |ui| {
            if self.fold(ui) {
                return;
            }
            let area = ScrollArea::both().id_salt("shelves").min_scrolled_height(0.0);
            let inner = egui::UiBuilder::new()
                .max_rect(ui.max_rect().with_min_x(ui.max_rect().left() + FOLD));
            area.auto_shrink(false).show(&mut ui.new_child(inner), |ui| {
                let width = |line: &Vec<Shelf>| line.iter().map(Shelf::width).sum::<f32>();
                let widest = lines.iter().map(width).fold(room - beside, f32::max);
                let rect = ui.allocate_space(vec2(widest + beside, whole)).1;
                for (row, line) in lines.iter().enumerate() {
                    let mut corner = rect.min + Vec2::Y * (row as f32 * LINE + GAP / 2.0);
                    for shelf in line {
                        self.shelf(ui, table, shelf, corner, in_hand);
                        corner.x += shelf.width();
                    }
                }
                let left = if lines.is_empty() { rect.left() } else { rect.right() - beside };
                for index in 0..tracks {
                    let step = vec2((index % columns) as f32, (index / columns) as f32) * TRACK;
                    let cell =
                        Rect::from_min_size(pos2(left, rect.top()) + step, vec2(beside, TRACK.y));
                    track(ui, table, index, cell);
                }
            });
        });
    }

    /// Shows the button that folds the strip, and says whether it is folded.
    fn fold(&mut self, ui: &mut Ui) -> bool {
        let (was_folded, name) = (self.is_folded, "Boxes and tracks");
        let text = if was_folded { format!("⏵ {name}") } else { "⏷".into() };
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size.y) =
            (vec2(2.0, 0.0), 18.0);
        let button = ui.add(Button::new(text).frame_when_inactive(false)).accessible_name(name);
        let help =
            if was_folded { "Show them." } else { "Fold these away, to see more of the map." };
        if button.on_hover_text(help).clicked() {
            self.is_folded = !was_folded;
            ui.request_repaint();
        }
        was_folded
    }

    fn shelf(&mut self, ui: &Ui, table: &mut Table, shelf: &Shelf, corner: Pos2, in_hand: bool) {
        let middle = corner + Vec2::Y * (LINE - GAP) / 2.0;
        words(ui, middle, &shelf.heading, theme::of(ui).accent, HEADING - 4.0, 3);
        let mut corner = corner + Vec2::X * HEADING;
        for tray in &shelf.trays {
            let rect = Rect::from_min_size(corner, vec2(tray.width, LINE - GAP));
            corner.x += tray.width + GAP;
            if !ui.is_rect_visible(rect) {
                continue;
            }
            card(ui, table, tray, rect, in_hand);
            let mut pointed = None;
            for (place, id) in tray.units.iter().enumerate() {
                let corner = rect.min + vec2(PADDING + place as f32 * tray.pitch(), TITLE + 1.0);
                let rect = Rect::from_min_size(corner, Vec2::splat(COUNTER));
                paint_counter(ui, table, *id, rect, in_hand);
                if self.counter(ui, table, (*id, &tray.title), rect, in_hand).hovered() {
                    pointed = Some((*id, rect));
                }
            }
            // One that lies partly under the next comes to the top.
            pointed.into_iter().for_each(|(id, rect)| paint_counter(ui, table, id, rect, in_hand));
        }
    }

    fn counter(
        &mut self,
        ui: &Ui,
        table: &mut Table,
        (id, place): (UnitId, &str),
        rect: Rect,
        in_hand: bool,
    ) -> Response {
        let response = ui.interact(rect, Id::unique(("off the map", id.index())), Sense::CLICK);
        let name = || format!("{} ({place})", table.unit(id).title());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        if in_hand && response.clicked() {
            table.input(move |umpire| umpire.click_off_map(id));
        }
        if table.draft.menu.as_ref().is_some_and(|menu| menu.unit == id) {
            self.menu_at = Some(rect);
            return response;
        }
        response.on_hover_ui(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            prompt::unit_card(ui, table, id, &format!("{}\n{place}", facts(table, id)));
        })
    }
}

fn paint_counter(ui: &Ui, table: &Table, id: UnitId, rect: Rect, in_hand: bool) {
    Swatch::Counter(table.unit(id)).paint(ui.painter(), &table.scene(), rect.shrink(1.0));
    let (draft, choice, colors) = (&table.draft, Answer::Unit(id), theme::of(ui));
    let is_own = |item: &Answer| match item {
        Answer::Action(action) => action.unit == id,
        other => *other == choice,
    };
    let is_picked = draft.unit == Some(id)
        || draft.menu.as_ref().is_some_and(|menu| menu.unit == id)
        || draft.set.iter().any(is_own);
    let is_open = draft.ready.contains(&id)
        || draft.listed.contains(&id)
        || draft.offers(&choice) && draft.is_open(&choice);
    let color = match () {
        _ if !in_hand => return,
        _ if is_picked => PICKED,
        _ if is_open => colors.open,
        _ if draft.decision.about.contains(&id) => colors.hostile,
        _ => return,
    };
    ui.painter().rect_stroke(rect, 3, (2.5, color), StrokeKind::Inside);
}

/// A tray without its counters. A box whose name is one of the options answers the decision.
fn card(ui: &Ui, table: &mut Table, tray: &Tray, rect: Rect, in_hand: bool) {
    let (colors, painter) = (theme::of(ui), ui.painter());
    let declared = tray.index.map(|index| &table.catalog.boxes[index]);
    let owner = declared.and_then(|each| table.now.view.owners.get(&each.name));
    let option = declared.map(|each| Answer::Label(each.name.as_str().into()));
    let option = option.filter(|option| in_hand && table.draft.offers(option));
    let mut ink = colors.ink;
    if declared.is_some() {
        painter.rect(rect, 3, colors.sheet, (1.0, colors.rule), StrokeKind::Inside);
    } else {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        let ring = [&corners[..], &corners[..1]].concat();
        painter.extend(Shape::dashed_line(&ring, (1.0, colors.faded_ink), 3.0, 3.0));
    }
    if let Some(owner) = owner {
        let fill = side_color(ui, &table.scene(), owner);
        painter.rect_filled(rect.with_max_y(rect.top() + TITLE), 3, fill);
        ink = if fill.intensity() > 0.55 { theme::LIGHT.ink } else { Color32::WHITE };
    }
    let at = rect.min + vec2(PADDING, TITLE / 2.0 + 0.5);
    words(ui, at, &tray.title, ink, rect.width() - 2.0 * PADDING + 2.0, 1);
    if let Some(option) = option.as_ref().filter(|option| table.draft.is_open(option)) {
        let color = if table.draft.set.contains(option) { PICKED } else { colors.open };
        painter.rect_stroke(rect, 3, (2.0, color), StrokeKind::Middle);
    }
    let owned = owner.map(|side| format!(", owned by {}", table.side_title(side)));
    let name = format!("{}{}", tray.title, owned.unwrap_or_default());
    let sense = if option.is_some() { Sense::CLICK } else { Sense::hover() };
    let response = ui.interact(rect, Id::unique(("tray", tray.index, &tray.title)), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::List, true, &name));
    let help = declared.map_or("", |each| &each.help);
    let is_clicked = response.on_hover_text(format!("{name}\n{help}").trim()).clicked();
    if let Some(option) = option.filter(|_| is_clicked) {
        table.input(move |umpire| umpire.pick(option));
    }
}

fn track(ui: &Ui, table: &Table, index: usize, rect: Rect) {
    let (track, value) = (&table.catalog.tracks[index], table.now.view.tracks[index]);
    let (names, cells) = rect.shrink2(vec2(0.0, 1.5)).split_left_right_at_fraction(0.52);
    let at = names.left_center() + Vec2::X * 8.0;
    words(ui, at, &track.title, theme::of(ui).ink, names.width() - 10.0, 1);
    scale::paint(ui.painter(), cells, track, value);
    let name = format!("{}: {}", track.title, track.step(value));
    let response = ui.interact(rect, Id::unique(("track", index)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    response.on_hover_text(format!("{name}\n{}", scale::help(track)));
}
