//! The roster as a table. Its last row is blank, and typing there adds a unit.
//!
//! Invariant: sorting and searching change only `rows`, never the scenario. As in a spreadsheet,
//! typing in a cell moves no row.

use egui::{
    Align, Align2, Color32, Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense,
    StrokeKind, TextStyle, Ui, Vec2, WidgetInfo,
};
use egui_extras::{TableBuilder, TableRow};

use super::column::Column;
use super::sheet::Typing;
use super::{Forces, Page, whereabouts};
use crate::editor::canvas::Swatch;
use crate::editor::desk::Desk;
use crate::editor::theme;
use crate::editor::tool::Subject;
use crate::scenario::Unit;

const ROW_HEIGHT: f32 = 22.0;
const CELL_MARGIN: Vec2 = Vec2::new(4.0, 1.0);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Default)]
pub(super) struct Table {
    pub search: String,
    /// The column to sort by, and whether from the largest down.
    sort: Option<(Column, bool)>,
    pub columns: Vec<Column>,
    /// The units listed, by their places in the scenario's list.
    pub rows: Vec<usize>,
    /// The version and the search that `rows` was made for.
    pub listed: Option<(u64, String)>,
    pub cursor: Cell,
    /// The selection's stamp when the cursor was last put in it.
    pub followed: u64,
    /// Where a run of Tabs began, for Enter to go back to.
    pub home_column: Option<usize>,
    /// The cursor is to be scrolled into view.
    pub seeks_cursor: bool,
    /// A unit that must be listed, even if that ends the search.
    sought: Option<usize>,
    pub typing: Option<Typing>,
    /// Keys that must wait until the text typed before them has been taken in.
    pub waiting: Vec<egui::Event>,
}

impl Table {
    fn list(&mut self, subject: Subject, version: u64) {
        self.columns = Column::of_roster(subject.catalog);
        self.cursor.column = self.cursor.column.min(self.columns.len() - 1);
        if self.listed.as_ref().is_some_and(|old| old.0 == version && old.1 == self.search) {
            return;
        }
        let (units, search) = (&subject.scenario.units, self.search.to_lowercase());
        let at_cursor = self.rows.get(self.cursor.row).copied();
        self.rows = (0..units.len()).filter(|i| matches(subject, &units[*i], &search)).collect();
        if let Some((column, is_down)) = &self.sort {
            let keys: Vec<_> = units.iter().map(|unit| column.sort_key(subject, unit)).collect();
            self.rows.sort_by(|a, b| {
                let order =
                    keys[*a].0.total_cmp(&keys[*b].0).then_with(|| keys[*a].1.cmp(&keys[*b].1));
                if *is_down { order.reverse() } else { order }
            });
        }
        let row = self.rows.iter().position(|index| Some(*index) == at_cursor);
        self.cursor.row = row.unwrap_or(self.cursor.row).min(self.rows.len());
        (self.listed, self.typing) = (Some((version, self.search.clone())), None);
    }

    /// Up, then down, then the file's own order.
    fn sort_by(&mut self, column: Column) {
        self.sort = match self.sort.take() {
            Some((old, is_down)) if old == column => (!is_down).then_some((column, true)),
            _ => Some((column, false)),
        };
        self.listed = None;
    }
}

/// Whether each word of a lower-case search is in something that the unit shows.
fn matches(subject: Subject, unit: &Unit, search: &str) -> bool {
    use Column::*;
    let has =
        |word: &str, column: &Column| column.shown(subject, unit).to_lowercase().contains(word);
    let is_its_turn = || Start.text(subject, unit).to_lowercase() == search.trim();
    match search.strip_prefix("turn ").map(|number| number.trim().parse::<u32>()) {
        Some(Ok(_)) => is_its_turn(),
        _ => (search.split_whitespace())
            .all(|word| [Name, Id, Side, Kind, Formation, Start].iter().any(|c| has(word, c))),
    }
}

fn width(ui: &Ui, subject: Subject, column: &Column) -> f32 {
    let font = TextStyle::Body.resolve(ui.style());
    let measure = |text: &str| {
        ui.painter().layout_no_wrap(text.into(), font.clone(), Color32::PLACEHOLDER).size().x
    };
    let choices = || column.choices(subject).into_iter().map(|(_, title)| measure(title) + 2.0);
    let widest = |least: f32| choices().take(40).fold(0.0, f32::max).min(110.0).max(least);
    match column {
        Column::Name => 96.0,
        Column::Formation => 150.0,
        Column::Side | Column::Id => 78.0,
        Column::Start => 72.0,
        Column::Kind => widest(58.0),
        _ => widest(measure(column.title()) + 12.0),
    }
}

/// The columns' first widths. Name takes up the slack, so that `room` ends where a column does.
fn widths(ui: &Ui, subject: Subject, columns: &[Column], room: f32) -> Vec<f32> {
    let mut widths: Vec<f32> = columns.iter().map(|column| width(ui, subject, column)).collect();
    let scroll_bar = ui.spacing().scroll.allocated_width();
    let mut slack = room - scroll_bar - ROW_HEIGHT - 2.0 * CELL_MARGIN.x;
    let mut last = 0;
    // A column that can be resized has a line after it, one point wide.
    for (place, width) in widths.iter().map(|width| width + 2.0 * CELL_MARGIN.x + 1.0).enumerate() {
        if width > slack {
            break;
        }
        (slack, last) = (slack - width, place);
    }
    widths[0] += slack.max(0.0);
    widths[last] += scroll_bar;
    widths
}

/// What the pointer did to the table in one frame.
#[derive(Default)]
struct Touched {
    /// A cell that was clicked or dragged.
    cell: Option<(Cell, Response)>,
    /// The same cell's tick box was hit.
    ticks: bool,
    heading: Option<Column>,
    /// Where the cursor's cell is, and the part of the screen in which it can show.
    cursor: Option<(Rect, Rect)>,
}

impl Forces {
    pub(super) fn show_in_table(&mut self, index: usize) {
        (self.page, self.table.sought) = (Page::Roster, Some(index));
    }

    /// Brings the cursor to a selection that was made somewhere else.
    fn follow_selection(&mut self, subject: Subject, version: u64) {
        let table = &mut self.table;
        if let Some(index) = table.sought.take() {
            if !table.rows.contains(&index) {
                table.search.clear();
                table.list(subject, version);
            }
            table.seeks_cursor = true;
        }
        let is_selected = |index: &usize| self.selection.has(*index);
        if std::mem::replace(&mut table.followed, self.selection.stamp) != self.selection.stamp
            && !table.rows.get(table.cursor.row).is_some_and(is_selected)
            && let Some(row) = table.rows.iter().position(is_selected)
        {
            (table.cursor.row, table.seeks_cursor) = (row, true);
        }
    }

    /// So that Delete and typing touch no unit that a search has hidden.
    pub(super) fn deselect_unlisted(&mut self, desk: &Desk) {
        self.table.list(desk.subject(), desk.document.revision());
        let rows = self.table.rows.iter().copied();
        let kept: Vec<usize> = rows.filter(|index| self.selection.has(*index)).collect();
        if kept.len() < self.selection.len() {
            self.select(desk.document.scenario(), kept);
        }
    }

    pub(super) fn table(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.table.list(desk.subject(), desk.document.revision());
        self.follow_selection(desk.subject(), desk.document.revision());
        self.take_keys(ui, desk);
        let (mut touched, room) = (Touched::default(), ui.available_width());
        let area = ScrollArea::horizontal().id_salt("roster").auto_shrink(false).animated(false);
        area.show(ui, |ui| {
            self.grid(ui, desk.subject(), room, &mut touched);
            if let Some((cell, _)) = touched.cursor.filter(|_| self.table.seeks_cursor) {
                // The first column brings the counters beside it into view too.
                let left = if self.table.cursor.column == 0 { 2.0 * ROW_HEIGHT } else { 0.0 };
                ui.scroll_to_rect(cell.with_min_x(cell.min.x - left), None);
                self.table.seeks_cursor = false;
            }
        });
        self.cell_input(ui, desk, touched.cursor);
        if let Some(column) = touched.heading {
            self.table.sort_by(column);
            ui.request_repaint();
        }
        if let Some((cell, response)) = touched.cell {
            self.touch(ui, desk, cell, &response, touched.ticks);
        }
    }

    fn grid(&self, ui: &mut Ui, subject: Subject, room: f32, touched: &mut Touched) {
        let (table, colors) = (&self.table, theme::of(ui));
        let style = &mut ui.visuals_mut().table;
        style.stripe_fill = Some(colors.paper.lerp_to_gamma(colors.sheet, 0.7));
        (style.header_fill, style.selected_row_fill) = (colors.card, Some(colors.chosen));
        let widths = widths(ui, subject, &table.columns, room);
        let titles: Vec<&str> = table.columns.iter().map(Column::title).collect();
        let height = ui.available_height();
        let mut builder = (TableBuilder::new(ui).id_salt(titles).striped(true).resizable(true))
            .sense(Sense::CLICK | Sense::DRAG)
            .cell_margin(CELL_MARGIN)
            .cell_layout(Layout::left_to_right(Align::Center))
            .auto_shrink(false)
            .animate_scrolling(false)
            .min_scrolled_height(0.0)
            .max_scroll_height(height)
            .column(egui_extras::Column::exact(ROW_HEIGHT));
        for width in widths {
            builder = builder.column(egui_extras::Column::initial(width).at_least(24.0).clip(true));
        }
        if table.seeks_cursor {
            builder = builder.scroll_to_row(table.cursor.row, None);
        }
        let with_header = builder.header(ROW_HEIGHT, |mut row| {
            row.col(|_| {});
            for column in &table.columns {
                let sorted = table.sort.as_ref().filter(|(sorted, _)| sorted == column);
                let arrow = sorted.map_or("", |(_, is_down)| if *is_down { " ▾" } else { " ▴" });
                let title =
                    RichText::new(format!("{}{arrow}", column.title())).color(colors.accent);
                let (_, response) = row.col(|ui| drop(ui.add(plain_label(title))));
                let name = format!("Sort by {}", column.title());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
                if response
                    .on_hover_text(format!("{} Click to sort.", column.help()).trim())
                    .clicked()
                {
                    touched.heading = Some(column.clone());
                }
            }
        });
        with_header.body(|body| {
            body.rows(ROW_HEIGHT, table.rows.len() + 1, |row| self.row(row, subject, touched));
        });
    }

    fn row(&self, mut row: TableRow, subject: Subject, touched: &mut Touched) {
        let (table, number, sample) = (&self.table, row.index(), self.sample());
        let index = table.rows.get(number).copied();
        let unit = index.map_or(&sample, |index| &subject.scenario.units[index]);
        let fault = index.and_then(|index| self.census.faults.get(&index));
        row.set_selected(index.is_some_and(|index| self.selection.has(index)));
        let (_, counter) = row.col(|ui| match index {
            Some(_) => drop(Swatch::Counter(unit).show(ui, &subject.scene(), ROW_HEIGHT)),
            None => drop(ui.add(plain_label(RichText::new("  +").weak()))),
        });
        let mut note = |cell, response: Response| {
            if response.clicked() || response.drag_started() {
                touched.cell = Some((cell, response));
            }
        };
        let title = if index.is_some() { unit.title() } else { "a new unit" };
        counter
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Counter of {title}")));
        note(Cell { row: number, column: 0 }, counter);
        for (place, column) in table.columns.iter().enumerate() {
            let cell = Cell { row: number, column: place };
            let fault = fault.filter(|_| *column == Column::Start);
            let (inner, mut response) = row.col(|ui| {
                if cell == table.cursor {
                    touched.cursor = Some((ui.max_rect().expand2(CELL_MARGIN), ui.clip_rect()));
                }
                match (index, column) {
                    (None, Column::Name) => {
                        drop(ui.add(plain_label(RichText::new("New unit…").weak())))
                    }
                    (None, Column::Side | Column::Kind) => {
                        ui.add(plain_label(RichText::new(column.text(subject, unit)).weak()));
                    }
                    (None, _) => {}
                    _ if !column.is_for(unit) => {}
                    _ if !ui.is_sizing_pass() && !ui.is_rect_visible(ui.max_rect()) => {}
                    _ => value(ui, subject, column, unit, fault.is_some()),
                }
            });
            response.widget_info(|| WidgetInfo {
                current_text_value: index.map(|_| column.shown(subject, unit)),
                ..WidgetInfo::labeled(Role::Button, true, format!("{} of {title}", column.title()))
            });
            if let Some(fault) = fault {
                response = response.on_hover_text(fault);
            }
            let pointer = response.interact_pointer_pos().filter(|_| response.clicked());
            touched.ticks |= column.is_tick() && pointer.is_some_and(|at| inner.contains(at));
            note(cell, response);
        }
    }

    fn touch(&mut self, ui: &Ui, desk: &mut Desk, cell: Cell, response: &Response, ticks: bool) {
        let (scenario, keys) = (desk.document.scenario(), ui.input(|input| input.modifiers));
        let is_again = self.table.cursor == cell;
        (self.table.cursor, self.table.home_column, self.table.typing) = (cell, None, None);
        match self.table.rows.get(cell.row).copied() {
            Some(index) if response.drag_started() => return self.lift(scenario, index),
            Some(index) if ticks && self.selection.has(index) => {}
            Some(index) => {
                self.pick_in(scenario, &self.table.rows.clone(), index, keys);
                self.reveal = whereabouts(scenario, &scenario.units[index]);
                self.reveal_turn = scenario.units[index].arrives.as_ref().map(|due| due.turn);
            }
            None => self.select(scenario, None),
        }
        self.table.followed = self.selection.stamp;
        self.table.take_keyboard(ui);
        if ticks || (is_again && keys.is_none() && response.double_clicked()) {
            self.open_cell(ui, desk, true);
        }
    }
}

fn plain_label(text: RichText) -> Label {
    Label::new(text).truncate().sense(Sense::empty())
}

/// A unit's value in its cell.
fn value(ui: &mut Ui, subject: Subject, column: &Column, unit: &Unit, is_faulty: bool) {
    let (text, colors) = (column.text(subject, unit), theme::of(ui));
    if column.is_tick() {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(15.0), Sense::empty());
        ui.painter().rect(rect, 3, colors.sheet, (1.0, colors.rule), StrokeKind::Inside);
        if text == "true" {
            let font = TextStyle::Body.resolve(ui.style());
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, "✓", font, colors.ink);
        }
        return;
    }
    let (shown, color) = match (text.is_empty(), is_faulty) {
        (true, _) => (column.shown(subject, unit), ui.visuals().weak_text_color()),
        (false, true) => (format!("⚠ {text}"), colors.error),
        (false, false) => (column.shown(subject, unit), ui.visuals().text_color()),
    };
    // A widget in each cell would take much of the frame, so only text that is cut short gets one.
    let galley = ui.painter().layout_no_wrap(shown, TextStyle::Body.resolve(ui.style()), color);
    let rect = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), ui.max_rect());
    if rect.width() <= ui.available_width() {
        ui.expand_to_include_rect(rect);
        ui.painter().galley(rect.min, galley, color);
    } else {
        ui.add(plain_label(RichText::new(galley.text()).color(color)));
    }
}
