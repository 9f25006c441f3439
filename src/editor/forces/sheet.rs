//! The table's keyboard: moving from cell to cell, and typing in one.
//!
//! Invariant: what is typed goes into every selected unit at once, and while it is wrong they are
//! as they were before. No key is lost or taken out of order, however many come in one frame.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Event, EventFilter, Id, Key, Modifiers, Rect, Sense, StrokeKind, TextEdit, Tooltip, Ui,
    UiBuilder,
};

use super::column::Column;
use super::roster::Ids;
use super::table::{Cell, Table};
use super::{Forces, whereabouts};
use crate::editor::desk::Desk;
use crate::editor::{form, theme};
use crate::scenario::{Edit, Unit};

/// How many rows Page Up and Page Down pass.
const PAGE: usize = 10;

/// The cell that is being typed in.
pub(super) struct Typing {
    text: String,
    before: Vec<(usize, Unit)>,
    /// The unit was added for this typing, so it takes its id from its name, and Esc removes it.
    is_new: bool,
    error: Option<String>,
    /// The designer has tried to leave the cell, so the error is due.
    is_refused: bool,
}

/// The table has the keyboard under one id, whether or not a cell is open.
fn id() -> Id {
    Id::unique("roster cell")
}

impl Table {
    /// Whether the table has the keyboard, with no cell open.
    pub(super) fn awaits_keys(&self, ui: &Ui) -> bool {
        self.typing.is_none() && ui.memory(|memory| memory.has_focus(id()))
    }

    pub(super) fn take_keyboard(&self, ui: &Ui) {
        ui.memory_mut(|memory| memory.request_focus(id()));
        self.lock_keys(ui);
        ui.request_repaint();
    }

    fn lock_keys(&self, ui: &Ui) {
        let keys =
            EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), keys));
    }

    /// The key of an event that moves the cursor or closes the cell.
    fn step(&self, event: &Event) -> Option<(Key, Modifiers)> {
        use Key::*;
        let Event::Key { key, pressed: true, modifiers, .. } = *event else { return None };
        let always = matches!(key, Enter | Tab | ArrowUp | ArrowDown | PageUp | PageDown);
        let is_step = match self.typing {
            Some(_) => key == Escape,
            None => matches!(key, ArrowLeft | ArrowRight | Home | End | Backspace),
        };
        (always || is_step).then_some((key, modifiers))
    }
}

impl Forces {
    /// Acts on this frame's keys, and leaves in the input those that are for the open cell.
    pub(super) fn take_keys(&mut self, ui: &Ui, desk: &mut Desk) {
        let mut events = std::mem::take(&mut self.table.waiting);
        if !ui.memory(|memory| memory.has_focus(id())) {
            return self.table.typing = None;
        }
        let is_keyboard = |event: &mut Event| {
            matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_))
        };
        ui.input_mut(|input| events.extend(input.events.extract_if(.., is_keyboard)));
        let (mut events, mut passed, mut has_text) = (events.into_iter(), Vec::new(), false);
        while let Some(event) = events.next() {
            match self.table.step(&event) {
                Some(_) if has_text => {
                    self.table.waiting = std::iter::once(event).chain(events).collect();
                    ui.request_repaint();
                    break;
                }
                Some((key, modifiers)) => self.step(ui, desk, key, modifiers),
                None => {
                    let is_tick = self.table.columns[self.table.cursor.column].is_tick();
                    let opens = match &event {
                        Event::Text(text) => !is_tick || text == " ",
                        other => !is_tick && matches!(other, Event::Paste(_)),
                    };
                    if opens && self.table.typing.is_none() {
                        self.open_cell(ui, desk, false);
                    }
                    has_text |= self.table.typing.is_some();
                    passed.push(event);
                }
            }
        }
        ui.input_mut(|input| input.events.extend(passed));
    }

    fn step(&mut self, ui: &Ui, desk: &mut Desk, key: Key, keys: Modifiers) {
        if key == Key::Escape {
            return self.abandon_cell(desk);
        } else if key == Key::Backspace {
            self.open_cell(ui, desk, false);
            return self.write_cell(desk);
        } else if let Some(typing) = self.table.typing.as_mut().filter(|it| it.error.is_some()) {
            return typing.is_refused = true;
        }
        let table = &mut self.table;
        let was_for_many = table.typing.take().is_some_and(|typing| typing.before.len() > 1);
        let (Cell { row, column }, last) = (table.cursor, table.columns.len() - 1);
        let home = table.home_column.take();
        let (to_row, to_column) = match key {
            Key::Enter if was_for_many => (row, column),
            Key::Enter if keys.shift => (row.saturating_sub(1), column),
            Key::Enter => (row + 1, home.unwrap_or(column)),
            Key::Tab if keys.shift => (row, column.saturating_sub(1)),
            Key::Tab if column == last => (row + 1, 0),
            Key::ArrowUp => (row.saturating_sub(1), column),
            Key::ArrowDown => (row + 1, column),
            Key::PageUp => (row.saturating_sub(PAGE), column),
            Key::PageDown => (row + PAGE, column),
            Key::ArrowLeft => (row, column.saturating_sub(1)),
            Key::Home => (if keys.command { 0 } else { row }, 0),
            Key::End => (if keys.command { usize::MAX } else { row }, last),
            _ => (row, column + 1),
        };
        if key == Key::Tab && to_row == row {
            table.home_column = home.or(Some(column));
        }
        table.cursor = Cell { row: to_row.min(table.rows.len()), column: to_column.min(last) };
        table.seeks_cursor = true;
        if table.cursor.row != row {
            let (scenario, rows) = (desk.document.scenario(), table.rows.clone());
            let extends = keys.shift && key != Key::Enter;
            match rows.get(table.cursor.row) {
                Some(&index) => {
                    let keys = if extends { Modifiers::SHIFT } else { Modifiers::NONE };
                    self.pick_in(scenario, &rows, index, keys);
                    self.reveal = whereabouts(scenario, &scenario.units[index]);
                }
                None if extends => table.cursor.row = row,
                None => self.select(scenario, None),
            }
            self.table.followed = self.selection.stamp;
        }
    }

    /// Makes the edits that came from a cell, which leave the rows where they are.
    fn flush_in_place(&mut self, desk: &mut Desk) {
        self.flush(desk);
        self.table.listed = Some((desk.document.revision(), self.table.search.clone()));
    }

    /// Adds a unit at the foot of the table, and opens its name.
    pub(super) fn add_row(&mut self, ui: &Ui, desk: &mut Desk) {
        self.table.cursor = Cell { row: self.table.rows.len(), column: 0 };
        self.table.take_keyboard(ui);
        self.open_cell(ui, desk, false);
    }

    /// Begins typing in the cursor's cell, after its text or over it. A tick box just turns over.
    pub(super) fn open_cell(&mut self, ui: &Ui, desk: &mut Desk, keeps_text: bool) {
        desk.document.begin_stroke();
        let Cell { row, column } = self.table.cursor;
        let is_new = row == self.table.rows.len();
        if is_new {
            let count = desk.document.scenario().units.len();
            self.add(desk.document.scenario(), self.sample());
            self.flush_in_place(desk);
            self.table.rows.extend(count..desk.document.scenario().units.len());
        }
        let Some(&index) = self.table.rows.get(row) else { return };
        let (subject, column) = (desk.subject(), self.table.columns[column].clone());
        if !self.selection.has(index) || column == Column::Id {
            self.select(subject.scenario, [index]);
        }
        let before = self.selection.copies(subject.scenario);
        let text = column.text(subject, &subject.scenario.units[index]);
        self.table.seeks_cursor = true;
        if column.is_tick() {
            let ticked = column.write(subject, &(text != "true").to_string(), &before);
            self.edits.extend(ticked.map(Edit::ReplaceUnits));
            return self.flush_in_place(desk);
        }
        let text = if keeps_text { text } else { String::new() };
        let mut state = TextEdit::load_state(ui, id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
        state.store(ui.ctx(), id());
        self.table.typing = Some(Typing { text, before, is_new, error: None, is_refused: false });
    }

    fn write_cell(&mut self, desk: &mut Desk) {
        let Some(typing) = &mut self.table.typing else { return };
        let (subject, column) = (desk.subject(), &self.table.columns[self.table.cursor.column]);
        let written = column.write(subject, &typing.text, &typing.before);
        (typing.error, typing.is_refused) = (written.as_ref().err().cloned(), false);
        let mut units = written.unwrap_or_else(|_| typing.before.clone());
        if let (true, Column::Name, [(index, unit)]) = (typing.is_new, column, &mut units[..]) {
            let others = subject.scenario.units.iter().take(*index);
            unit.id = Ids::new(others).for_name(&typing.text).unwrap_or(unit.id.clone());
        }
        if let (Column::Side, [(index, unit)]) = (column, &units[..])
            && index + 1 == subject.scenario.units.len()
        {
            // A roster is typed a side at a time.
            self.side.clone_from(&unit.side);
        }
        if *column == Column::Start {
            self.reveal = units.first().and_then(|(_, unit)| unit.at);
        }
        self.edits.push(Edit::ReplaceUnits(units));
        self.flush_in_place(desk);
    }

    fn abandon_cell(&mut self, desk: &mut Desk) {
        let Some(typing) = self.table.typing.take() else { return };
        if typing.is_new {
            self.table.rows.pop();
            self.delete();
        } else {
            self.edits.push(Edit::ReplaceUnits(typing.before));
        }
        self.flush_in_place(desk);
    }

    /// Draws the cursor, or the box for typing, over a cell. It holds the keyboard even while the
    /// cell is scrolled out of view.
    pub(super) fn cell_input(&mut self, ui: &mut Ui, desk: &mut Desk, cell: Option<(Rect, Rect)>) {
        let hidden = Rect::from_min_size(ui.max_rect().min, egui::vec2(80.0, 24.0));
        let (rect, clip) = cell.unwrap_or((hidden, Rect::ZERO));
        let (mut ui, colors) = (ui.new_child(UiBuilder::new().max_rect(rect)), theme::of(ui));
        ui.shrink_clip_rect(clip);
        let Some(typing) = &mut self.table.typing else {
            let response = ui.interact(rect, id(), Sense::focusable_noninteractive());
            if response.accessible_name("Roster cursor").has_focus() {
                ui.painter().rect_stroke(rect, 2, (2.0, colors.accent), StrokeKind::Inside);
            }
            return self.table.lock_keys(&ui);
        };
        let input = form::text_box(&mut typing.text).id(id()).margin(egui::vec2(4.0, 3.0));
        let response = ui.add(input).accessible_name("Cell");
        let color = if typing.is_refused { colors.error } else { colors.accent };
        ui.painter().rect_stroke(rect, 2, (2.0, color), StrokeKind::Inside);
        if let Some(error) = typing.error.as_ref().filter(|_| typing.is_refused) {
            Tooltip::for_widget(&response).show(|ui| ui.colored_label(colors.error, error));
        }
        self.table.lock_keys(&ui);
        if response.changed() {
            self.write_cell(desk);
        }
    }
}
