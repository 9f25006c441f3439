//! A chart's cells, with the columns that are read lit and the chances of each possible row.
//!
//! Invariant: only the rows in view are painted.

use egui::{Align2, Color32, FontId, Rangef, Rect, Role, ScrollArea, Sense, StrokeKind, Ui};
use egui::{Vec2, WidgetInfo, pos2, vec2};

use super::percent;
use crate::editor::theme;
use crate::game::{Chart, Reading, RowChance};

/// The sizes of text to try, each with the height of a row and the padding of a cell.
const SCALES: [(f32, f32, f32); 6] = [
    (14.0, 24.0, 16.0),
    (13.5, 20.0, 12.0),
    (13.0, 17.0, 14.0),
    (12.5, 17.0, 8.0),
    (12.5, 15.0, 14.0),
    (12.0, 15.0, 5.0),
];

/// A cell with more characters than this is prose, and its column is set to the left.
const SHORT: usize = 8;

/// The two lines of each heading of the chances.
const CHANCES: [[&str; 2]; 3] = [["", "exact"], ["or", "better"], ["or", "worse"]];

/// A chart, measured.
pub struct Grid<'a> {
    chart: &'a Chart,
    reading: Option<&'a Reading>,
    font: FontId,
    row_height: f32,
    /// Where each column starts, with those of the chances, and where the last one ends.
    edges: Vec<f32>,
    is_prose: Vec<bool>,
    /// How many lines the headings take.
    headings: usize,
}

impl<'a> Grid<'a> {
    /// With the largest text that fits in `room`, or else the smallest.
    pub fn new(ui: &Ui, chart: &'a Chart, reading: Option<&'a Reading>, room: Vec2) -> Grid<'a> {
        let [larger @ .., smallest] = SCALES;
        let mut grids = larger.into_iter().map(|scale| Grid::at(ui, chart, reading, scale));
        let fits = |grid: &Grid| grid.size().x <= room.x && grid.size().y <= room.y;
        grids.find(fits).unwrap_or_else(|| Grid::at(ui, chart, reading, smallest))
    }

    fn at(
        ui: &Ui,
        chart: &'a Chart,
        reading: Option<&'a Reading>,
        (size, row_height, padding): (f32, f32, f32),
    ) -> Grid<'a> {
        let font = FontId::proportional(size);
        let width = |text: &str| {
            let galley = ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::WHITE);
            (galley.size().x + padding).ceil()
        };
        let (mut widths, mut is_prose) = (Vec::new(), Vec::new());
        for (index, column) in chart.columns.iter().enumerate() {
            let cells = chart.rows.iter().map(|row| row.cells[index].as_str());
            let longest = cells.max_by_key(|cell| cell.chars().count()).unwrap_or_default();
            widths.push(width(longest).max(width(&column.title)).max(width("00")));
            is_prose.push(longest.chars().count() > SHORT);
        }
        let mut first = 0;
        for run in chart.columns.chunk_by(|a, b| a.group == b.group) {
            let spanned = &mut widths[first..first + run.len()];
            let lack = run[0].group.as_deref().map_or(0.0, width) - spanned.iter().sum::<f32>();
            spanned
                .iter_mut()
                .for_each(|width| *width += (lack / run.len() as f32).max(0.0).ceil());
            first += run.len();
        }
        // With one row to land on, no dice are rolled.
        let rolled = reading.filter(|reading| reading.rows.iter().flatten().nth(1).is_some());
        let chances = rolled.map_or(0, |_| if chart.best.is_some() { CHANCES.len() } else { 1 });
        widths.extend(CHANCES[..chances].iter().map(|[_, word]| width(word).max(width("100%"))));
        let ends = widths.iter().scan(0.0, |x, width| {
            *x += width;
            Some(*x)
        });
        let has_groups = chances > 1 || chart.columns.iter().any(|column| column.group.is_some());
        let (edges, headings) =
            ([0.0].into_iter().chain(ends).collect(), 1 + usize::from(has_groups));
        Grid { chart, reading, font, row_height, edges, is_prose, headings }
    }

    pub fn size(&self) -> Vec2 {
        let lines = self.headings + self.chart.rows.len();
        vec2(self.edges[self.edges.len() - 1], self.row_height * lines as f32)
    }

    pub fn show(&self, ui: &mut Ui, room: Vec2) {
        let area = ScrollArea::both().id_salt("chart").max_width(room.x).max_height(room.y);
        area.min_scrolled_height(room.y).show(ui, |ui| {
            let rect = ui.allocate_exact_size(self.size(), Sense::hover()).0;
            ui.painter().rect_filled(rect, 0, theme::of(ui).sheet);
            let line = |line: usize, top: f32| {
                let top = top + self.row_height * line as f32;
                rect.with_min_y(top).with_max_y(top + self.row_height)
            };
            for index in 0..self.chart.rows.len() {
                let band = line(self.headings + index, rect.top());
                if ui.is_rect_visible(band) {
                    self.row(ui, index, band);
                }
            }
            // The headings stay in view.
            let top = rect.top().max(ui.clip_rect().top());
            self.headings(ui, line(0, top), line(self.headings - 1, top));
            self.rules(ui, rect);
        });
    }

    /// The part of a line that these columns take.
    fn span(&self, line: Rect, first: usize, count: usize) -> Rect {
        let [left, right] = [first, first + count].map(|edge| line.left() + self.edges[edge]);
        Rect::from_x_y_ranges(Rangef::new(left, right), line.y_range())
    }

    fn is_lit(&self, column: usize) -> bool {
        self.reading.is_some_and(|reading| reading.columns.contains(&column))
    }

    /// How many columns of chances there are.
    fn chances(&self) -> usize {
        self.edges.len() - 1 - self.chart.columns.len()
    }

    fn text(&self, ui: &Ui, line: Rect, column: usize, text: &str, color: Color32) {
        let cell = self.span(line, column, 1);
        let (at, align) = match self.is_prose.get(column) {
            Some(true) => (cell.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER),
            Some(false) => (cell.center(), Align2::CENTER_CENTER),
            None => (cell.right_center() - vec2(3.0, 0.0), Align2::RIGHT_CENTER),
        };
        if !text.is_empty() && ui.is_rect_visible(cell) {
            ui.painter_at(cell).text(at, align, text, self.font.clone(), color);
        }
    }

    fn headings(&self, ui: &Ui, upper: Rect, lower: Rect) {
        let (colors, painter, columns) = (theme::of(ui), ui.painter(), &self.chart.columns);
        painter.rect_filled(upper.union(lower), 0, colors.card);
        let mut first = 0;
        for run in columns.chunk_by(|a, b| a.group == b.group) {
            if let Some(group) = &run[0].group {
                let middle = self.span(upper, first, run.len()).center();
                painter.text(
                    middle,
                    Align2::CENTER_CENTER,
                    group,
                    self.font.clone(),
                    colors.accent,
                );
            }
            first += run.len();
        }
        for (index, column) in columns.iter().enumerate() {
            let (cell, mut ink) = (self.span(lower, index, 1), colors.ink);
            if self.is_lit(index) {
                painter.rect_filled(cell, 0, colors.accent);
                ink = colors.sheet;
                let group =
                    column.group.as_ref().map_or(String::new(), |group| group.clone() + " ");
                describe(ui, cell, ("column", index), || format!("Lit: {group}{}", column.title));
            }
            self.text(ui, lower, index, &column.title, ink);
        }
        for (index, words) in CHANCES[..self.chances()].iter().enumerate() {
            self.text(ui, upper, columns.len() + index, words[0], colors.warning);
            self.text(ui, lower, columns.len() + index, words[1], colors.warning);
        }
    }

    fn row(&self, ui: &Ui, index: usize, band: Rect) {
        let (colors, painter, row) = (theme::of(ui), ui.painter(), &self.chart.rows[index]);
        let chance = self.reading.and_then(|reading| reading.rows[index]);
        let landed = self.reading.and_then(|reading| reading.landed.as_ref());
        let landed = landed.filter(|landed| landed.row == index);
        let is_ruled_out = chance.is_none() && self.chances() > 0;
        if chance.is_some() {
            painter.rect_filled(band, 0, theme::BRASS.gamma_multiply(0.16));
        } else if index % 2 == 1 && self.chances() == 0 {
            painter.rect_filled(band, 0, colors.card.gamma_multiply(0.45));
        }
        for (column, text) in row.cells.iter().enumerate() {
            let cell = self.span(band, column, 1);
            let mut ink = if is_ruled_out { colors.faded_ink } else { colors.ink };
            if landed.is_some_and(|landed| landed.columns.contains(&column)) {
                painter.rect_filled(cell, 0, colors.error);
                ink = colors.sheet;
            } else if self.is_lit(column) {
                let share = if chance.is_some() { 0.3 } else { 0.1 };
                painter.rect_filled(cell, 0, colors.accent.gamma_multiply(share));
            }
            self.text(ui, band, column, text, ink);
        }
        let mut told = Vec::new();
        if let Some(RowChance { exactly, or_better, or_worse }) = chance {
            let each = [exactly, or_better, or_worse].into_iter().zip(CHANCES).take(self.chances());
            for (column, (chance, words)) in (row.cells.len()..).zip(each) {
                let cell = self.span(band, column, 1).shrink(1.0);
                let bar = cell.with_min_x(cell.right() - cell.width() * chance as f32);
                painter.rect_filled(bar, 0, theme::BRASS.gamma_multiply(0.3));
                self.text(ui, band, column, &percent(chance), colors.ink);
                told.push(format!("{} {}", words.join(" ").trim(), percent(chance)));
            }
        }
        painter.hline(band.x_range(), band.top(), (0.5, colors.rule));
        if landed.is_some() {
            painter.rect_stroke(band, 0, (1.5, colors.error), StrokeKind::Inside);
        }
        describe(ui, band, ("row", index), || {
            let cells = row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty());
            let chances =
                if told.is_empty() { String::new() } else { format!(" ({})", told.join(", ")) };
            format!("Row {}{chances}: {}", row.name, cells.collect::<Vec<_>>().join(" "))
        });
    }

    /// The frame, and a line between each two groups of columns.
    fn rules(&self, ui: &Ui, rect: Rect) {
        let (stroke, columns) = ((1.0, theme::of(ui).rule), &self.chart.columns);
        let group = |column: usize| columns.get(column).map(|column| &column.group);
        for edge in (1..=columns.len()).filter(|edge| group(edge - 1) != group(*edge)) {
            let x = rect.left() + self.edges[edge];
            ui.painter().line_segment([pos2(x, rect.top()), pos2(x, rect.bottom())], stroke);
        }
        ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
    }
}

/// Gives what is painted in `rect` a text, for screen readers.
fn describe(ui: &Ui, rect: Rect, salt: (&str, usize), text: impl Fn() -> String) {
    let response = ui.interact(rect, ui.make_persistent_id(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text()));
}
