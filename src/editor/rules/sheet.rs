//! What is drawn with a script's text: line numbers, marks, messages, help and buttons.
//!
//! Invariant: it costs by the lines in view, not by the length of the file.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, CursorIcon, FontId, Galley, Key, Pos2, Rangef, Rect, Role, Sense, Shape,
    Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::code::id;
use super::draft;
use super::help::{self, Help};
use super::starters::Starter;
use crate::editor::jump::Jump;
use crate::editor::{problems, theme};
use crate::problem::Problem;
use crate::script::source::{Entry, Source};

pub(super) const GUTTER: f32 = 54.0;

/// What is shown with the text.
pub(super) struct Marks<'a> {
    pub problems: &'a [&'a Problem],
    /// The line that was jumped to.
    pub line: Option<u32>,
    /// What a search has found, in order.
    pub found: &'a [Range<usize>],
    pub starters: &'a [Starter],
}

/// Where the text lies on the screen.
pub(super) struct Sheet<'a> {
    pub source: &'a Source,
    pub galley: Arc<Galley>,
    pub origin: Pos2,
    pub view: Rect,
}

impl Sheet<'_> {
    fn y(&self, line: u32) -> Rangef {
        let rows = &self.galley.rows;
        let row = rows.get(line.saturating_sub(1) as usize).or(rows.last());
        row.map_or(Rect::ZERO, |row| row.rect()).translate(self.origin.to_vec2()).y_range()
    }

    fn band(&self, line: u32) -> Rect {
        Rect::from_x_y_ranges(self.view.x_range(), self.y(line))
    }

    fn lines_in_view(&self) -> Range<u32> {
        let above = |y: f32| self.galley.rows.partition_point(|row| row.pos.y < y - self.origin.y);
        above(self.view.top()).max(1) as u32..above(self.view.bottom()) as u32 + 1
    }

    /// The part of some bytes that lies on the first of their lines.
    pub fn rect(&self, bytes: Range<usize>) -> Rect {
        let line = self.source.line_at(bytes.start);
        let start = self.source.line(line).start;
        let x = |byte: usize| {
            let column = self.source.text.get(start..byte)?.chars().count();
            let row = self.galley.rows.get(line as usize - 1)?;
            Some(row.glyphs.get(column).map_or(row.size.x, |glyph| glyph.pos.x))
        };
        let [left, right] =
            [bytes.start, bytes.end].map(|byte| self.origin.x + x(byte).unwrap_or(0.0));
        Rect::from_x_y_ranges(left..=right, self.y(line))
    }

    fn end_of(&self, line: u32) -> f32 {
        self.rect(self.source.line(line)).right()
    }
}

fn worst<'a>(problems: &[&'a Problem], line: u32) -> Option<&'a Problem> {
    problems.iter().copied().filter(|problem| problem.line == Some(line)).min_by_key(|p| p.severity)
}

/// What lies behind the text: the cursor's line, the marked lines and what a search has found.
pub(super) fn tints(ui: &Ui, sheet: &Sheet, marks: &Marks, selection: &Range<usize>) -> Shape {
    let (colors, lines) = (theme::of(ui), sheet.lines_in_view());
    let band = |line, color: Color32, share| {
        Shape::rect_filled(sheet.band(line), 0, color.gamma_multiply(share))
    };
    let mut shapes = vec![band(sheet.source.line_at(selection.end), colors.ink, 0.05)];
    shapes.extend(marks.line.map(|line| band(line, theme::BRASS, 0.3)));
    for line in lines.clone() {
        shapes
            .extend(worst(marks.problems, line).map(|p| band(line, problems::color(ui, p), 0.13)));
    }
    let (first, last) = (sheet.source.line(lines.start).start, sheet.source.line(lines.end).end);
    let found = &marks.found[marks.found.partition_point(|bytes| bytes.start < first)..];
    for bytes in found.iter().take_while(|bytes| bytes.start <= last).take(1000) {
        let rect = sheet.rect(bytes.clone());
        shapes.push(Shape::rect_filled(rect, 2, theme::BRASS.gamma_multiply(0.4)));
        if bytes.start == selection.start {
            shapes.push(Shape::rect_stroke(
                rect,
                2,
                Stroke::new(1.5, colors.accent),
                StrokeKind::Outside,
            ));
        }
    }
    Shape::Vec(shapes)
}

pub(super) fn gutter(ui: &Ui, sheet: &Sheet, marks: &Marks, current: u32) {
    let (colors, left) = (theme::of(ui), sheet.view.left());
    ui.painter().rect_filled(
        sheet.view.with_max_x(left + GUTTER - 2.0),
        0,
        colors.sheet.lerp_to_gamma(colors.paper, 0.6),
    );
    for line in sheet.lines_in_view() {
        let y = sheet.y(line).center();
        let mut color =
            if line == current { colors.ink } else { colors.faded_ink.gamma_multiply(0.75) };
        if let Some(problem) = worst(marks.problems, line) {
            color = problems::color(ui, problem);
            let sign = if problem.is_error() { "✖" } else { "⚠" };
            ui.painter().text(
                pos2(left + 3.0, y),
                Align2::LEFT_CENTER,
                sign,
                FontId::proportional(11.0),
                color,
            );
        }
        let at = pos2(left + GUTTER - 8.0, y);
        ui.painter().text(at, Align2::RIGHT_CENTER, line, FontId::monospace(11.5), color);
        if marks.line == Some(line) {
            let rect = sheet.band(line).with_max_x(left + GUTTER);
            let name = || WidgetInfo::labeled(Role::Label, true, format!("Marked line {line}"));
            ui.interact(rect, id().with("marked"), Sense::hover()).widget_info(name);
        }
    }
}

/// Each problem after the end of its line. Pointing at it, or at its number, gives all of it.
pub(super) fn messages(ui: &Ui, sheet: &Sheet, problems: &[&Problem]) {
    for line in sheet.lines_in_view() {
        let Some(problem) = worst(problems, line) else { continue };
        let (band, color) = (sheet.band(line), problems::color(ui, problem));
        let text = format!("{}. {}", problem.message, problem.help.as_deref().unwrap_or_default());
        let after = band.with_min_x((sheet.end_of(line) + 20.0).min(band.right()));
        let mut job = LayoutJob::simple_singleline(text, FontId::proportional(12.5), color);
        job.wrap = TextWrapping::truncate_at_width(after.width() - 12.0);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(after.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
        let sort = if problem.is_error() { "Error" } else { "Warning" };
        for (part, rect) in [("mark", band.with_max_x(band.left() + GUTTER)), ("message", after)] {
            let response = ui.interact(rect, id().with((part, line)), Sense::hover());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Label, true, format!("{sort} {part} at line {line}"))
            });
            response.on_hover_ui(|ui| {
                for problem in problems.iter().filter(|problem| problem.line == Some(line)) {
                    problems::line(ui, problem);
                }
            });
        }
    }
}

/// Gives help on the name that is pointed at, and goes to its definition at Ctrl+click or F12.
pub(super) fn explain(
    ui: &Ui,
    sheet: &Sheet,
    help: Help,
    was_clicked: bool,
    cursor: Option<usize>,
) {
    let source = sheet.source;
    let go = |entry: &Entry| {
        if !entry.file.is_empty() {
            Jump::Script(entry.file.clone(), Some(entry.line)).go(ui);
        }
    };
    if let Some(cursor) = cursor.filter(|_| ui.input(|input| input.key_pressed(Key::F12))) {
        let touching = [cursor + 1, cursor].map(|byte| source.token_before(byte));
        touching.iter().find_map(|at| help.about(source, *at)).iter().for_each(go);
    }
    let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(sheet.view))
    else {
        return;
    };
    let byte = draft::byte_of(&source.text, sheet.galley.cursor_from_pos(pointer - sheet.origin));
    let placed = |at: usize| Some((at, sheet.rect(source.tokens.get(at).map(|t| t.start..t.end)?)));
    let mut near =
        [byte, byte + 1].into_iter().filter_map(|byte| placed(source.token_before(byte)));
    let Some((at, rect)) = near.find(|(_, rect)| rect.contains(pointer)) else { return };
    let Some(entry) = help.about(source, at) else { return };
    if ui.input(|input| input.modifiers.command) && !entry.file.is_empty() {
        ui.painter().hline(
            rect.x_range(),
            rect.bottom() - 1.0,
            Stroke::new(1.0, theme::of(ui).accent),
        );
        ui.set_cursor_icon(CursorIcon::PointingHand);
        was_clicked.then(|| go(&entry));
    }
    ui.interact(rect, id().with(("help", at)), Sense::hover()).on_hover_ui(|ui| {
        ui.set_max_width(420.0);
        help::card(ui, &entry);
    });
}

/// The buttons that start a wrap or a patch. Gives the one that was clicked.
pub(super) fn buttons(ui: &Ui, sheet: &Sheet, starters: &[Starter]) -> Option<Starter> {
    let (colors, lines) = (theme::of(ui), sheet.lines_in_view());
    let mut clicked = None;
    for starter in starters.iter().filter(|starter| lines.contains(&starter.line)) {
        let band = sheet.band(starter.line);
        let left = (sheet.end_of(starter.line) + 16.0).min(band.right() - 66.0);
        let rect = Rect::from_x_y_ranges(left..=left + 50.0, band.y_range().shrink(1.0));
        let response = ui.interact(rect, id().with(("starter", starter.line)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, starter.title()));
        if !starter.is_minor() || ui.rect_contains_pointer(band) || response.has_focus() {
            let is_lit = response.hovered() || response.has_focus();
            let (fill, ink) =
                if is_lit { (colors.accent, colors.sheet) } else { (colors.chosen, colors.ink) };
            ui.painter().rect_filled(rect, 8, fill);
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                starter.verb(),
                FontId::proportional(11.5),
                ink,
            );
        }
        if response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(starter.help())
            .clicked()
        {
            clicked = Some(starter.clone());
        }
    }
    clicked
}
