//! Paints a record sheet. Its titles stay in view as it scrolls, and only what shows is painted.

use std::ops::Range;

use egui::style::ScrollAnimation;
use egui::{
    Align, Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Role, ScrollArea, Sense,
    StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::fit::{Fit, PAD, number_parts, same_group, wrapped};
use crate::editor::theme::{self, Colors};
use crate::game::SheetCell;

struct Grid<'a> {
    ui: &'a Ui,
    fit: &'a Fit,
    colors: Colors,
    /// Where the sheet's corner is, which may be out of view.
    origin: Pos2,
    /// What shows of the sheet, and of its cells.
    view: Rect,
    body: Rect,
    /// The rows and the columns that show.
    rows: Range<usize>,
    columns: Range<usize>,
    /// The row and the column under the pointer.
    pointed: Option<(usize, usize)>,
}

/// The spans that reach into `view`.
fn within(spans: &[Rangef], view: Rangef) -> Range<usize> {
    spans.partition_point(|span| span.max <= view.min)
        ..spans.partition_point(|span| span.min <= view.max)
}

/// With `reveals`, it scrolls to the latest entry.
pub fn show(ui: &mut Ui, fit: &Fit, reveals: bool) {
    let area = ScrollArea::both().id_salt(("sheet", &fit.sheet.info.name)).content_margin(0);
    area.show_viewport(ui, |ui, viewport| {
        let (rect, response) = ui.allocate_exact_size(fit.size, Sense::hover());
        let (origin, frozen) = (rect.min, vec2(fit.margin, fit.head[0] + fit.head[1]));
        let view = viewport.translate(origin.to_vec2()).intersect(rect);
        let body = Rect::from_min_max(view.min + frozen, view.max);
        let showing = |part: Rect| {
            let part = part.translate(-origin.to_vec2());
            (within(&fit.rows, part.y_range()), within(&fit.columns, part.x_range()))
        };
        let pointer =
            ui.pointer_hover_pos().filter(|at| response.contains_pointer() && body.contains(*at));
        let pointed = pointer.map(|at| showing(Rect::from_pos(at)));
        let pointed = pointed.and_then(|(mut rows, mut columns)| rows.next().zip(columns.next()));
        let ((rows, columns), colors) = (showing(body), theme::of(ui));
        let grid = Grid { ui, fit, colors, origin, view, body, rows, columns, pointed };
        grid.cells();
        grid.row_titles();
        grid.column_titles();
        grid.frame();
        if let Some((row, column)) = fit.sheet.latest.filter(|_| reveals) {
            let cell = grid.at(fit.columns[column], fit.rows[row]).expand(40.0).intersect(rect);
            let clear_of_titles = Rect::from_min_max(cell.min - frozen, cell.max);
            ui.scroll_to_rect_animation(clear_of_titles, None, ScrollAnimation::none());
            ui.request_repaint();
        }
    });
}

impl Grid<'_> {
    fn at(&self, x: Rangef, y: Rangef) -> Rect {
        Rect::from_x_y_ranges(x, y).translate(self.origin.to_vec2())
    }

    fn across(&self, y: Rangef) -> Rect {
        self.at(Rangef::new(0.0, self.fit.size.x), y)
    }

    fn down(&self, x: Rangef) -> Rect {
        self.at(x, Rangef::new(0.0, self.fit.size.y))
    }

    /// Paints text in a cell, to its left or in its middle.
    fn text(
        &self,
        on: &Painter,
        cell: Rect,
        text: &str,
        font: &FontId,
        align: Align,
        ink: Color32,
    ) {
        let text = wrapped(self.ui, text, font, cell.width() - 2.0 * PAD, align);
        let x = if align == Align::Min { cell.left() + PAD } else { cell.center().x };
        on.galley(pos2(x, cell.center().y - text.size().y / 2.0), text, ink);
    }

    /// Gives what is painted in `rect` a text, for screen readers.
    fn describe(&self, rect: Rect, salt: [usize; 2], text: impl Fn() -> String) {
        let response = self.ui.interact(rect, self.ui.make_persistent_id(salt), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text()));
    }

    /// The rule at the left of a column, which is heavier where a group begins.
    fn rule_before(&self, column: usize) -> (f32, Color32) {
        let columns = &self.fit.sheet.columns;
        match column > 0 && !same_group(&columns[column - 1], &columns[column]) {
            true => (1.0, self.colors.faded_ink),
            false => (1.0, self.colors.rule.gamma_multiply(0.7)),
        }
    }

    fn cells(&self) {
        let (fit, colors, painter) = (self.fit, self.colors, self.ui.painter_at(self.body));
        let sheet = &fit.sheet;
        painter.rect_filled(self.body, 0, colors.sheet);
        if let Some((row, column)) = sheet.latest {
            painter.rect_filled(
                self.down(fit.columns[column]),
                0,
                theme::BRASS.gamma_multiply(0.1),
            );
            let cell = self.at(fit.columns[column], fit.rows[row]);
            painter.rect_filled(cell, 0, theme::BRASS.gamma_multiply(0.4));
        }
        if let Some((row, _)) = self.pointed {
            painter.rect_filled(self.across(fit.rows[row]), 0, colors.chosen.gamma_multiply(0.5));
        }
        for column in self.columns.clone() {
            let x = self.origin.x + fit.columns[column].min;
            painter.vline(x, self.body.y_range(), self.rule_before(column));
        }
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                let Some(value) = &sheet.cells[row][column] else { continue };
                let cell = self.at(fit.columns[column], fit.rows[row]);
                if let SheetCell::Text(text) = value {
                    self.text(&painter, cell, text, &fit.font, Align::Center, colors.ink);
                } else {
                    let point = cell.center() + vec2(fit.points[column], 0.0);
                    let aligns = [Align2::RIGHT_CENTER, Align2::LEFT_CENTER];
                    for (part, align) in number_parts(value).into_iter().zip(aligns) {
                        painter.text(point, align, part, fit.font.clone(), colors.ink);
                    }
                }
                self.describe(cell.intersect(self.body), [row, column], || {
                    let (row, column) = (&sheet.rows[row], &sheet.columns[column]);
                    let group = column.group.iter().flat_map(|group| [group, " "]);
                    format!("{}, {}{}: {value}", row.title, String::from_iter(group), column.title)
                });
            }
        }
    }

    /// The titles, and the rules and bands that run across from them.
    fn row_titles(&self) {
        let (fit, colors) = (self.fit, self.colors);
        let painter = self.ui.painter_at(self.view.with_min_y(self.body.top()));
        let margin = self.view.with_max_x(self.body.left());
        let beside = |row: Rect| Rect::from_x_y_ranges(margin.x_range(), row.y_range());
        painter.rect_filled(margin, 0, colors.paper);
        for index in self.rows.clone() {
            let (row, title) = (self.across(fit.rows[index]), &fit.sheet.rows[index].title);
            if self.pointed.is_some_and(|(row, _)| row == index) {
                painter.rect_filled(beside(row), 0, colors.chosen);
            }
            let cell = beside(row).shrink2(vec2(PAD, 0.0));
            self.text(&painter, cell, title, &fit.font, Align::Min, colors.ink);
            self.describe(cell, [index, usize::MAX], || format!("Row {title}"));
            painter.hline(row.x_range(), row.top(), (1.0, colors.rule.gamma_multiply(0.7)));
        }
        for (span, first) in &fit.bands {
            let band = self.across(*span);
            painter.rect_filled(band, 0, colors.card);
            painter.hline(band.x_range(), band.top(), (1.0, colors.faded_ink));
            if let Some(group) = &fit.sheet.rows[*first].group {
                let at = beside(band).left_center() + vec2(PAD, 0.0);
                painter.text(at, Align2::LEFT_CENTER, group, fit.bold.clone(), colors.accent);
            }
        }
    }

    fn column_titles(&self) {
        let (fit, colors) = (self.fit, self.colors);
        let head = self.view.with_max_y(self.body.top());
        self.ui.painter().rect_filled(head, 0, colors.card);
        let head = head.with_min_x(self.body.left());
        let (painter, (upper, lower)) =
            (self.ui.painter_at(head), head.split_top_bottom_at_y(head.top() + fit.head[0]));
        let part = |line: Rect, x| Rect::from_x_y_ranges(self.down(x).x_range(), line.y_range());
        for index in self.columns.clone() {
            let cell = part(lower, fit.columns[index]);
            if self.pointed.is_some_and(|(_, column)| column == index) {
                painter.rect_filled(cell, 0, colors.chosen);
            } else if fit.sheet.latest.is_some_and(|(_, column)| column == index) {
                painter.rect_filled(cell, 0, theme::BRASS.gamma_multiply(0.4));
            }
            let title = &fit.sheet.columns[index].title;
            self.text(&painter, cell, title, &fit.bold, Align::Center, colors.ink);
            painter.vline(cell.left(), cell.y_range(), self.rule_before(index));
        }
        let mut first = 0;
        for run in fit.sheet.columns.chunk_by(same_group) {
            let span = Rangef::new(fit.columns[first].min, fit.columns[first + run.len() - 1].max);
            let cell = part(upper, span);
            painter.vline(cell.left(), cell.y_range(), self.rule_before(first));
            // A group's title stays over whatever shows of the group.
            let cell = cell.intersect(head);
            if let Some(group) = run[0].group.as_ref().filter(|_| cell.is_positive()) {
                let (at, font) = (cell.center(), fit.bold.clone());
                painter.with_clip_rect(cell).text(
                    at,
                    Align2::CENTER_CENTER,
                    group,
                    font,
                    colors.accent,
                );
                painter.hline(cell.x_range(), cell.bottom(), (1.0, colors.rule));
            }
            first += run.len();
        }
    }

    fn frame(&self) {
        let (painter, stroke) = (self.ui.painter(), (1.0, self.colors.faded_ink));
        painter.vline(self.body.left(), self.view.y_range(), stroke);
        painter.hline(self.view.x_range(), self.body.top(), stroke);
        painter.rect_stroke(self.view, 0, (1.5, self.colors.ink), StrokeKind::Inside);
    }
}
