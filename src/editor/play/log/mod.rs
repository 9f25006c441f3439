//! The log, which folds by turn and by phase.
//!
//! Invariant: a frame lays out only what is near the view, or has never been measured. All else
//! takes the room that it took before.

mod roll;
mod search;

use std::collections::HashMap;
use std::ops::Range;

use egui::collapsing_header::paint_default_icon;
use egui::style::ScrollAnimation;
use egui::{
    Align, Align2, FontId, Label, Rect, Role, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder,
    WidgetInfo, WidgetText, vec2,
};

use super::chronicle::{Chronicle, PASSAGE};
use super::table::Table;
use super::{timeline, tracks};
use crate::editor::theme;
use search::Search;

/// How far beyond the view things are laid out, so that the keyboard can reach them.
const MARGIN: f32 = 300.0;
/// The most turns that stay open for what the player has yet to read in them.
const UNREAD_TURNS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    Turn,
    Phase,
    Line,
}

/// A part of the log, by its first line.
type Part = (Level, usize);

#[derive(Default)]
pub struct Log {
    search: Search,
    /// Whether each part that the player has clicked is open.
    chosen: HashMap<Part, bool>,
    /// The height of each part, with where it ended and whether it was open.
    heights: HashMap<Part, ((usize, bool), f32)>,
    /// The width that those were measured at.
    width: f32,
    /// A line to bring into view.
    goal: Option<usize>,
    /// Whether the view lets go of the log's end, as a part has just been opened.
    lets_go: bool,
}

pub fn show(ui: &mut Ui, table: &mut Table) {
    let (mut log, chronicle) = (std::mem::take(&mut table.log), table.now.chronicle.clone());
    log.header(ui, &chronicle, table.unread);
    if std::mem::replace(&mut log.width, ui.available_width()) != log.width {
        log.heights.clear();
    }
    let sticks = !std::mem::take(&mut log.lets_go) && log.goal.is_none();
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(sticks);
    let mut drawn_from = 0.0;
    let scrolled = area.show_viewport(ui, |ui, viewport| {
        drawn_from = viewport.top();
        ui.spacing_mut().item_spacing.y = 3.0;
        (0..chronicle.chapters.len()).for_each(|chapter| log.turn(ui, table, &chronicle, chapter));
    });
    // The area sticks to new lines only after it has drawn them, and asks for no further frame.
    if (scrolled.state.clamped_offset().y - drawn_from).abs() > 1.0 {
        ui.request_repaint();
    }
    table.log = Log { goal: None, ..log };
}

impl Log {
    fn header(&mut self, ui: &mut Ui, chronicle: &Chronicle, unread: Option<usize>) {
        ui.add_space(6.0);
        let new = unread.map_or(0, |first| chronicle.lines.len().saturating_sub(first));
        let row = |ui: &mut Ui| {
            ui.label(theme::title(ui, "Log"));
            // A few lines are in view as it is.
            if new > 5 {
                let help = "Goes to the first line since your last order.";
                if ui.small_button(format!("{new} new")).on_hover_text(help).clicked() {
                    self.goal = unread;
                }
            }
            self.search.input(ui)
        };
        let step = ui.horizontal(row).inner;
        if let Some(line) = self.search.results(ui, chronicle, step) {
            self.goal = Some(line);
        }
    }

    /// Adds a part, or only the room for it if it is known to lie far from the view.
    fn lazily(
        &mut self,
        ui: &mut Ui,
        (level, lines, is_open): (Level, &Range<usize>, bool),
        add: impl FnOnce(&mut Log, &mut Ui),
    ) {
        let (part, shape, top) = ((level, lines.start), (lines.end, is_open), ui.cursor().top());
        let view = ui.clip_rect().y_range().expand(MARGIN);
        let is_goal = self.goal.is_some_and(|line| lines.contains(&line));
        match self.heights.get(&part).filter(|known| known.0 == shape && !is_goal) {
            Some(&(_, height)) if top > view.max || top + height < view.min => ui.add_space(height),
            _ => {
                // Its ids must not depend on how many parts before it were laid out.
                let id = egui::Id::unique(("log", level as u8, lines.start));
                ui.scope_builder(UiBuilder::new().scope_id(id), |ui| add(self, ui));
                self.heights.insert(part, (shape, ui.cursor().top() - top));
            }
        }
    }

    /// A part opens for the present match until the search goes on, and for any other goal for good.
    fn is_open(&mut self, level: Level, lines: &Range<usize>, by_default: bool) -> bool {
        if self.goal.is_some_and(|line| lines.contains(&line)) {
            self.chosen.remove(&(level, lines.start));
            if !by_default && self.goal != self.search.current {
                self.chosen.insert((level, lines.start), true);
            }
        }
        let by_default = by_default || self.search.current.is_some_and(|it| lines.contains(&it));
        self.chosen.get(&(level, lines.start)).copied().unwrap_or(by_default)
    }

    fn turn(&mut self, ui: &mut Ui, table: &mut Table, chronicle: &Chronicle, chapter: usize) {
        let (lines, later) = (chronicle.lines_in(chapter), chronicle.chapters.len() - 1 - chapter);
        let is_unread = later < UNREAD_TURNS && table.unread.is_some_and(|line| line < lines.end);
        let is_open = self.is_open(Level::Turn, &lines, later == 0 || is_unread);
        self.lazily(ui, (Level::Turn, &lines, is_open), |log, ui| {
            let about = &chronicle.chapters[chapter];
            let title = tracks::heading(about.turn, about.title.as_deref());
            log.fold(ui, Level::Turn, &lines, &title, is_open);
            for passage in chronicle.passages(chapter).filter(|_| is_open) {
                log.passage(ui, table, chronicle, passage);
            }
        });
    }

    fn passage(&mut self, ui: &mut Ui, table: &mut Table, all: &Chronicle, lines: Range<usize>) {
        let is_long_past = lines.len() == PASSAGE && lines.end + PASSAGE < all.lines.len();
        let is_open = self.is_open(Level::Phase, &lines, !is_long_past);
        self.lazily(ui, (Level::Phase, &lines, is_open), |log, ui| {
            match &all.lines[lines.start].phase {
                Some(phase) => log.fold(ui, Level::Phase, &lines, phase, is_open),
                None if lines.len() == PASSAGE || !is_open => {
                    log.fold(ui, Level::Phase, &lines, "Between phases", is_open);
                }
                None => {}
            }
            for place in lines.clone().filter(|_| is_open) {
                let shape = (Level::Line, &(place..place + 1), true);
                log.lazily(ui, shape, |log, ui| log.line(ui, table, all, place));
            }
        });
    }

    /// The heading of a turn or a phase, which a click opens or shuts.
    fn fold(
        &mut self,
        ui: &mut Ui,
        level: Level,
        lines: &Range<usize>,
        title: &str,
        is_open: bool,
    ) {
        let colors = theme::of(ui);
        let (height, size, ink) = match level {
            Level::Turn => (20.0, 12.5, colors.ink),
            _ => (17.0, 12.0, colors.faded_ink),
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, title));
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 3, colors.rule);
        } else if level == Level::Turn {
            ui.painter().rect_filled(rect, 3, colors.card);
        }
        let icon = Rect::from_center_size(rect.left_center() + vec2(7.0, 0.0), vec2(9.0, 9.0));
        paint_default_icon(ui, f32::from(is_open), &response.clone().with_new_rect(icon));

        let (matches, painter) = (self.search.count_in(lines), ui.painter());
        let (count, count_ink) = match matches {
            0 if is_open || self.search.is_on() => (String::new(), ink),
            0 => (lines.len().to_string(), colors.faded_ink),
            _ => (matches.to_string(), theme::LIGHT.ink),
        };
        let count = painter.layout_no_wrap(count, FontId::proportional(11.0), count_ink);
        let aside =
            Align2::RIGHT_CENTER.anchor_size(rect.right_center() - vec2(6.0, 0.0), count.size());
        if matches > 0 {
            painter.rect_filled(aside.expand2(vec2(4.0, 1.0)), 6, theme::BRASS);
        }
        painter.galley(aside.min, count, count_ink);
        let (room, wrap) = (aside.left() - rect.left() - 22.0, Some(TextWrapMode::Truncate));
        let text = WidgetText::from(title).into_galley(ui, wrap, room, theme::serif(size));
        let response = if text.elided { response.on_hover_text(title) } else { response };
        painter.galley(rect.left_center() + vec2(16.0, -text.size().y / 2.0), text, ink);
        if response.clicked() {
            self.chosen.insert((level, lines.start), !is_open);
            self.lets_go = !is_open;
            ui.request_repaint();
        }
    }

    fn line(&self, ui: &mut Ui, table: &mut Table, chronicle: &Chronicle, place: usize) {
        let (line, colors) = (&chronicle.lines[place], theme::of(ui));
        let gutter =
            egui::Frame::new().inner_margin(egui::Margin { left: 7, ..Default::default() });
        let rect = gutter.show(ui, |ui| match &line.roll {
            Some(dice) => {
                let text = self.search.marked(place, &line.text, colors.warning);
                if roll::show(ui, place, text, dice) {
                    table.card.recall(place);
                }
            }
            None => {
                let text = self.search.marked(place, &line.text, colors.ink);
                let label = ui.add(Label::new(text).wrap().sense(Sense::click()));
                timeline::link(&label, table, place);
            }
        });
        let rect = rect.response.rect;
        if table.unread.is_some_and(|first| place >= first) {
            ui.painter().vline(rect.left() + 1.0, rect.y_range().expand(1.5), (2.0, theme::BRASS));
        }
        if self.goal == Some(place) {
            // There is room above it for its headings.
            let rect = rect.with_min_y(rect.top() - 46.0);
            ui.scroll_to_rect_animation(rect, Some(Align::Min), ScrollAnimation::none());
            ui.request_repaint();
        }
    }
}
