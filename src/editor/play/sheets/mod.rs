//! The record sheets, which take the place of the map and its panels while they are open.

mod fit;
mod grid;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Frame, Key, Layout, Panel, ScrollArea, Sides, TextEdit, Ui};

use super::table::{Asked, Table};
use super::tracks;
use super::umpire::Umpire;
use crate::editor::command::{box_with_own_undo, plain_key};
use crate::editor::dialogs::Reply;
use crate::editor::dialogs::path::PathDialog;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::editor::{problems, theme};
use crate::game::Sheet;
use crate::problem::Problem;
use fit::Fit;

const NOTING: &str = "Keeping your notes";
/// The most characters of notes on a sheet.
const MOST_NOTES: usize = 100_000;

type Found = Result<Arc<Sheet>, Problem>;

#[derive(Default)]
pub struct Viewer {
    pub is_open: bool,
    /// The index of the sheet that is picked.
    picked: usize,
    asked: Asked<(String, u64), Found>,
    /// While the rules are being asked again, what was on show stands in.
    shown: Option<Found>,
    fit: Option<Fit>,
    /// The sheet and the cell that were last brought into view.
    revealed: Option<(String, Option<(usize, usize)>)>,
    /// The notes as typed, which run ahead of the game's copy.
    typed: Option<String>,
    exported: Option<PathBuf>,
}

impl Viewer {
    pub fn toggle(&mut self) {
        *self = Viewer { is_open: !self.is_open, picked: self.picked, ..Viewer::default() };
    }
}

/// Gives a dialog, if the player wants the sheet exported.
pub fn show(ui: &mut Ui, table: &mut Table) -> Option<ExportDialog> {
    let mut viewer = std::mem::take(&mut table.viewer);
    viewer.picked = viewer.picked.min(table.sheets.len().saturating_sub(1));
    if let Some(name) = table.sheets.get(viewer.picked).map(|sheet| sheet.name.clone()) {
        let key = (name.clone(), table.edition);
        let found = viewer.asked.get(table, key, move |game| game.sheet(&name).map(Arc::new));
        viewer.shown = found.cloned().or(viewer.shown.take());
    }
    // A box gives up the keyboard as it takes Esc, so this is asked of the frame before.
    let was_typing = ui.memory(|memory| memory.had_focus_last_frame(box_with_own_undo()));
    let mut closes = !was_typing && plain_key(ui, Key::Escape) || table.sheets.is_empty();
    let mut export = None;
    CentralPanel::default().frame(theme::panel(ui)).show(ui, |ui| {
        let sheet = viewer.shown.clone().and_then(Result::ok);
        let (exports, is_done) = viewer.header(ui, table, sheet.is_some());
        closes |= is_done;
        if let Some(Err(problem)) = &viewer.shown {
            problems::link(ui, problem);
        }
        let Some(sheet) = sheet else { return };
        export = exports.then(|| ExportDialog::new(&sheet));
        viewer.sheet(ui, table, &sheet);
    });
    if closes {
        viewer.toggle();
        ui.request_repaint();
    }
    table.viewer = viewer;
    export
}

impl Viewer {
    /// Says whether Export was clicked, and whether Close was.
    fn header(&mut self, ui: &mut Ui, table: &Table, has_sheet: bool) -> (bool, bool) {
        let (view, before) = (&table.now.view, self.picked);
        let tabs = |ui: &mut Ui| {
            ScrollArea::horizontal().id_salt("sheet tabs").show(ui, |ui| {
                for (index, sheet) in table.sheets.iter().enumerate() {
                    let title = egui::RichText::new(&sheet.title).font(theme::serif(16.0));
                    ui.selectable_value(&mut self.picked, index, title);
                }
            });
        };
        let buttons = |ui: &mut Ui| {
            let closes = ui.add(theme::main_button(ui, "Back to the map")).on_hover_text("Esc");
            let exports = ui.add_enabled(has_sheet, egui::Button::new("Export CSV…"));
            let turn = if view.is_setting_up { 0 } else { view.turn };
            ui.weak(tracks::heading(turn, view.turn_title.as_deref()));
            (exports.clicked(), closes.clicked())
        };
        let clicked = Sides::new().height(28.0).shrink_left().show(ui, tabs, buttons).1;
        if self.picked != before {
            (self.shown, self.typed, self.exported) = (None, None, None);
            self.asked = Asked::default();
            ui.request_repaint();
        }
        clicked
    }

    fn sheet(&mut self, ui: &mut Ui, table: &mut Table, sheet: &Arc<Sheet>) {
        match &self.exported {
            Some(path) => theme::note(ui, &format!("Exported as {}.", path.display())),
            None if !sheet.info.help.is_empty() => theme::note(ui, &sheet.info.help),
            None => {}
        }
        if sheet.info.takes_notes {
            let margin = egui::Margin { top: 6, ..Default::default() };
            let panel = Panel::bottom("notes").frame(Frame::new().inner_margin(margin));
            let panel = panel.resizable(false).show_separator_line(false);
            let height = (ui.available_height() * 0.16).max(64.0);
            panel.exact_size(height).show(ui, |ui| self.notes(ui, table, sheet));
        }
        let room = ui.available_size();
        let fit = self.fit.take().filter(|fit| fit.is_for(sheet, room));
        let fit = self.fit.insert(fit.unwrap_or_else(|| Fit::new(ui, sheet.clone(), room)));
        let latest = Some((sheet.info.name.clone(), sheet.latest));
        let is_new = std::mem::replace(&mut self.revealed, latest) != self.revealed;
        grid::show(ui, fit, is_new);
    }

    fn notes(&mut self, ui: &mut Ui, table: &mut Table, sheet: &Sheet) {
        let text = self.typed.get_or_insert_with(|| sheet.notes.clone());
        let mut is_changed = false;
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
            ui.label(theme::title(ui, "Notes"));
            let size = ui.available_size();
            ScrollArea::vertical().id_salt("notes").min_scrolled_height(0.0).show(ui, |ui| {
                let hint =
                    "Your own notes. They are saved with the game, and exported with the sheet.";
                let input = TextEdit::multiline(text).id(box_with_own_undo()).hint_text(hint);
                let input = input.char_limit(MOST_NOTES).desired_rows(1).desired_width(size.x);
                let input = input.min_size(size - egui::vec2(12.0, 2.0));
                is_changed = ui.add(input).accessible_name("Notes").changed();
            });
        });
        if is_changed {
            let (name, text) = (sheet.info.name.clone(), text.clone());
            table.order(NOTING, move |umpire| umpire.write_notes(&name, &text));
        }
    }
}

impl Umpire {
    fn write_notes(&mut self, sheet: &str, notes: &str) {
        let fault = self.game.set_notes(sheet, notes).err();
        self.tell(fault.map(super::shown::Notice::Failed));
        (self.line.unsaved, self.line.has_new_notes) = (true, true);
        self.edition = super::shown::fresh_number();
    }
}

pub struct ExportDialog {
    sheet: String,
    form: PathDialog,
    writing: Option<Job<Result<PathBuf, Problem>>>,
}

impl ExportDialog {
    fn new(sheet: &Sheet) -> ExportDialog {
        let form = PathDialog::for_file(&sheet.info.title, "csv");
        ExportDialog { sheet: sheet.info.name.clone(), form, writing: None }
    }

    /// Gives a reply once the dialog has nothing more to do.
    pub fn show(&mut self, ui: &Ui, table: &mut Table, picker: &dyn FilePicker) -> Reply<()> {
        match Job::take(&mut self.writing) {
            None => {}
            Some(Err(problem)) => self.form.fail(vec![problem]),
            Some(Ok(path)) => {
                table.viewer.exported = Some(path);
                return Reply::Given(());
            }
        }
        match self.form.export_sheet(ui, picker) {
            Reply::Given(path) if self.writing.is_none() => {
                let name = self.sheet.clone();
                let export = move |game: &mut crate::game::Game| {
                    game.sheet(&name)?.export(&path).map(|()| path)
                };
                self.writing = Some(table.with_game(ui, export));
                Reply::Waiting
            }
            Reply::Cancelled => Reply::Cancelled,
            _ => Reply::Waiting,
        }
    }
}
