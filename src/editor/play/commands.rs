//! Starting, loading, saving and ending games, and the dialogs that ask about them.
//!
//! Invariant: the game in play is replaced only once the new one has opened, and never unasked
//! while one of its lines is not saved.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::table::{Opening, Table};
use super::umpire::Umpire;
use super::watch::Sample;
use super::{Play, Seats};
use crate::editor::command::Command;
use crate::editor::desk::Desk;
use crate::editor::dialogs::game::{StartDialog, any_seed};
use crate::editor::dialogs::path::PathDialog;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::dialogs::{self, Reply};
use crate::editor::job::Job;
use crate::game::{Game, Setup};
use crate::problem::Problem;

pub enum Dialog {
    Start(StartDialog),
    Load(PathDialog),
    Save(PathDialog),
    Sequel(Box<super::sequel::SequelDialog>),
    Export(super::sheets::ExportDialog),
    Report(super::diary::ReportDialog),
    End,
    Leave,
    DeleteLine(usize),
    Watch(Sample),
}

/// A game to open in the next frame, with no dialog.
pub enum Wish {
    Start,
    Load(PathBuf),
    /// The saves that a crash left, one for each line.
    Recover(Vec<String>),
    Watch(Sample),
}

impl Play {
    pub fn can(&self, command: Command) -> bool {
        match (command, &self.table) {
            (Command::Play | Command::NewGame | Command::LoadGame, _) => true,
            (_, None) => false,
            (Command::Undo, Some(table)) => {
                table.now.can_undo || table.looks_back && table.now.orders > table.now.earliest
            }
            (Command::SavePosition, Some(table)) if table.is_match => false,
            (Command::Redo, Some(table)) => table.now.orders < table.now.chronicle.moments.len(),
            (Command::Sheets, Some(table)) => !table.sheets.is_empty(),
            (Command::EndGame | Command::SavePosition, Some(table)) => !table.is_over(),
            _ => true,
        }
    }

    pub fn run(&mut self, command: Command) {
        let is_unsaved = self.is_unsaved();
        let starts = matches!(command, Command::Play | Command::NewGame | Command::LoadGame);
        if let Some(seats) = self.own_seats.take_if(|_| starts) {
            self.seats = seats;
        }
        match (command, &mut self.table) {
            (Command::Play, _) if !is_unsaved => self.wish = Some(Wish::Start),
            (Command::Play | Command::NewGame, _) => {
                self.dialog = Some(Dialog::Start(StartDialog::default()))
            }
            (Command::LoadGame, table) => {
                let last = table.as_ref().and_then(|table| table.line.path.as_deref());
                self.dialog = Some(Dialog::Load(last.map(PathDialog::at).unwrap_or_default()));
            }
            (Command::SaveGame, Some(table)) => match table.line.path.clone() {
                Some(path) => self.saving = Some(save(table, path)),
                None => self.run(Command::SaveGameAs),
            },
            (Command::SaveGameAs, Some(table)) => {
                let fresh =
                    || PathDialog::for_file(&format!("{} game", table.scenario.title), "json");
                let dialog = table.line.path.as_deref().map_or_else(fresh, PathDialog::at);
                self.dialog = Some(Dialog::Save(dialog));
            }
            (Command::SavePosition, _) => self.dialog = Some(Dialog::Sequel(Box::default())),
            (Command::Sheets, Some(table)) => table.viewer.toggle(),
            (Command::Report, Some(table)) => {
                self.dialog = Some(Dialog::Report(super::diary::ReportDialog::new(table)))
            }
            (Command::EndGame, _) => self.dialog = Some(Dialog::End),
            (Command::Undo, Some(table)) => table.order("Taking the order back", Umpire::undo),
            (Command::Redo, Some(table)) => table.order("Giving the order again", Umpire::redo),
            _ => {}
        }
    }

    fn start(&self, ctx: &Context, desk: &Desk, setup: Setup) -> Opening {
        let (document, version, seats) =
            (desk.document.clone(), desk.document.revision(), self.seats.clone());
        Table::open(ctx, move || {
            let mut umpire = Umpire::new(Game::start(&document, &setup)?, seats)?;
            umpire.line.version = Some(version).filter(|_| !setup.is_match);
            Ok(umpire)
        })
    }

    fn load(ctx: &Context, path: &Path, seats: &Seats) -> Opening {
        let (path, seats) = (path.to_owned(), seats.clone());
        Table::open(ctx, move || Umpire::load(&path, seats))
    }

    /// Opens the game that is wished for, and takes up the outcome of opening or saving one. Says
    /// whether to show Play mode.
    pub(super) fn finish_commands(&mut self, ctx: &Context, desk: &Desk) -> bool {
        match self.wish.take() {
            Some(Wish::Start) => {
                self.opening = Some(self.start(ctx, desk, Setup::with_seed(any_seed())))
            }
            Some(Wish::Load(path)) => self.opening = Some(Play::load(ctx, &path, &self.seats)),
            Some(Wish::Recover(saves)) => {
                let seats = self.seats.clone();
                self.opening = Some(Table::open(ctx, move || Umpire::recover(saves, seats)));
            }
            Some(Wish::Watch(sample)) => {
                let seats = self.own_seats.get_or_insert_with(|| self.seats.clone()).clone();
                self.opening = Some(Table::open(ctx, move || sample.open(seats)));
            }
            None => {}
        }
        match (Job::take(&mut self.saving), &mut self.dialog) {
            (Some(Ok(())), Some(Dialog::Save(_))) => self.dialog = None,
            (Some(Err(problem)), Some(Dialog::Save(form))) => form.fail(vec![problem]),
            (Some(Err(problem)), dialog) => {
                let mut form = PathDialog::at(Path::new(&problem.file));
                form.fail(vec![problem]);
                *dialog = Some(Dialog::Save(form));
            }
            _ => {}
        }
        match (Job::take(&mut self.opening), &mut self.dialog) {
            (None, _) => {}
            (Some(Ok(table)), _) => {
                table.fit(&mut self.canvas);
                self.seats = table.seats.clone();
                (self.table, self.dialog, self.failure) = (Some(table), None, Vec::new());
                self.recovered = None;
                return true;
            }
            (Some(Err(problems)), Some(Dialog::Start(form))) => form.problems = problems,
            (Some(Err(problems)), Some(Dialog::Load(form))) => form.fail(problems),
            (Some(Err(problems)), _) => {
                (self.table, self.failure) = (None, problems);
                return true;
            }
        }
        false
    }

    /// Shows the open dialog, if any. One that starts work stays open until that has succeeded.
    pub fn show_dialog(&mut self, ui: &Ui, desk: &Desk, picker: &dyn FilePicker) {
        let (unsaved, is_opening) = (self.unsaved(), self.opening.is_some());
        let replaces = unsaved.as_deref();
        let is_done = match (&mut self.dialog, &mut self.table) {
            (None, _) => return,
            (Some(Dialog::Start(form)), _) => {
                let (scenario, catalog) = (desk.document.scenario(), &desk.checker.catalog);
                form.show(ui, scenario, catalog, &mut self.seats, replaces, is_opening).map(
                    |setup| {
                        self.opening = Some(self.start(ui, desk, setup));
                        false
                    },
                )
            }
            (Some(Dialog::Load(form)), _) => {
                form.load_game(ui, picker, replaces, is_opening).map(|path| {
                    self.opening = Some(Play::load(ui, &path, &self.seats));
                    false
                })
            }
            (Some(Dialog::Save(form)), Some(table)) => form.save_game(ui, picker).map(|path| {
                self.saving = Some(save(table, path));
                false
            }),
            (Some(Dialog::Sequel(form)), Some(table)) => {
                form.show(ui, table, picker).map(|()| true)
            }
            (Some(Dialog::Export(form)), Some(table)) => {
                form.show(ui, table, picker).map(|()| true)
            }
            (Some(Dialog::Report(form)), Some(table)) => {
                form.show(ui, table, picker).map(|()| true)
            }
            (Some(Dialog::End), Some(table)) => {
                super::ending::dialog(ui, table, &self.seats).map(|()| true)
            }
            (Some(Dialog::Leave), table) => {
                let text = replaces.unwrap_or_default();
                dialogs::confirm(ui, "Leave the game?", text, "Leave the game").map(|()| {
                    *table = None;
                    true
                })
            }
            (Some(Dialog::Watch(sample)), _) => {
                let text = format!("{} The replay takes its place.", replaces.unwrap_or_default());
                dialogs::confirm(ui, "Leave the game?", &text, "Leave the game").map(|()| {
                    self.wish = Some(Wish::Watch(sample.clone()));
                    true
                })
            }
            (Some(Dialog::DeleteLine(number)), Some(table)) => {
                let (number, text) = (*number, "Undo does not bring it back. No file is deleted.");
                let title = format!("Delete line {number}?");
                dialogs::confirm(ui, &title, text, "Delete the line").map(|()| {
                    table.order("Deleting the line", move |umpire| umpire.delete_line(number));
                    true
                })
            }
            (Some(_), None) => Reply::Cancelled,
        };
        if matches!(is_done, Reply::Cancelled | Reply::Given(true)) {
            (self.dialog, self.opening) = (None, None);
            ui.request_repaint();
        }
    }
}

fn save(table: &mut Table, path: PathBuf) -> Job<Result<(), Problem>> {
    table.ask("Saving the game", move |umpire| umpire.save(&path))
}
