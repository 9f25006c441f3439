//! Playing a game, by hand or against the computer.
//!
//! Invariant: this knows no rule. It shows the pending decision by the types of its options, and
//! whatever is clicked goes to the [`Game`], which takes it or says why not. A game has its own
//! copy of the scenario, so play never changes the design, nor design a game in progress.

mod battle;
mod draft;
mod overlay;
mod prompt;
mod record;
mod seat;
mod table;
mod tracks;

use std::path::Path;

use egui::{CentralPanel, Key, Panel, PointerButton, Ui};

pub(super) use seat::Seats;

use super::canvas::{Canvas, View};
use super::command::{Command, plain_key};
use super::desk::Desk;
use super::dialogs::game::StartDialog;
use super::dialogs::path::PathDialog;
use super::dialogs::picker::FilePicker;
use super::dialogs::{self, Reply};
use super::jump::Jump;
use super::{status, theme};
use crate::catalog::Catalog;
use crate::game::{Game, Setup};
use crate::problem::Problem;
use crate::scenario::Document;
use table::{Notice, Table};

enum Dialog {
    Start(StartDialog),
    Load(PathDialog),
    Save(PathDialog),
    End,
}

#[derive(Default)]
pub(super) struct Play {
    pub canvas: Canvas,
    table: Option<Table>,
    seats: Seats,
    dialog: Option<Dialog>,
    /// What the status bar says of the hex under the pointer.
    pointed: (String, String),
}

impl Play {
    /// A saved game in play, and the scenario that it carries.
    pub fn from_save(path: &Path) -> Result<(Play, Document), Vec<Problem>> {
        let (mut play, table) = (Play::default(), Table::load(path)?);
        let document = Document::read(table.game.files().clone(), table.game.main_file())?;
        play.begin(table);
        Ok((play, document))
    }

    fn begin(&mut self, mut table: Table) {
        // A save doesn't say who played which side, so the computer waits to be told to go on.
        table.paused = table.path.is_some() && !table.awaits_person(&self.seats);
        self.canvas.fit_forces(&table.scene());
        self.table = Some(table);
    }

    pub fn game(&self) -> Option<&Game> {
        self.table.as_ref().map(|table| &table.game)
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether a person has given orders that no save holds, in a game that is not over.
    pub fn is_unsaved(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.unsaved && table.game.decision().is_some())
    }

    pub fn can(&self, command: Command) -> bool {
        match (command, self.game()) {
            (Command::Play | Command::LoadGame, _) => true,
            (_, None) => false,
            (Command::Undo, Some(game)) => game.can_undo(),
            (Command::Redo, Some(game)) => game.can_redo(),
            (Command::EndGame, Some(game)) => game.decision().is_some(),
            _ => true,
        }
    }

    pub fn run(&mut self, command: Command) {
        match (command, &mut self.table) {
            (Command::Play, _) => self.dialog = Some(Dialog::Start(StartDialog::default())),
            (Command::LoadGame, table) => {
                let last = table.as_ref().and_then(|table| table.path.as_deref());
                self.dialog = Some(Dialog::Load(last.map(PathDialog::at).unwrap_or_default()));
            }
            (Command::SaveGame, Some(table)) => {
                let Some(path) = table.path.clone() else { return self.run(Command::SaveGameAs) };
                if let Err(problem) = table.save(&path) {
                    let mut dialog = PathDialog::at(&path);
                    dialog.fail(vec![problem]);
                    self.dialog = Some(Dialog::Save(dialog));
                }
            }
            (Command::SaveGameAs, Some(table)) => {
                let fresh = || PathDialog::for_game(&table.game.scenario().title);
                let dialog = table.path.as_deref().map_or_else(fresh, PathDialog::at);
                self.dialog = Some(Dialog::Save(dialog));
            }
            (Command::EndGame, _) => self.dialog = Some(Dialog::End),
            (Command::Undo, Some(table)) => table.undo(&self.seats),
            (Command::Redo, Some(table)) => table.redo(&self.seats),
            _ => {}
        }
    }

    /// Shows the open dialog, if any, and says whether it began a game.
    pub fn show_dialog(
        &mut self,
        ui: &Ui,
        document: &Document,
        catalog: &Catalog,
        picker: &dyn FilePicker,
    ) -> bool {
        let replaces = self.is_unsaved();
        let reply = match (&mut self.dialog, &mut self.table) {
            (None, _) => return false,
            (Some(Dialog::Start(form)), _) => {
                let start = |seed| Table::new(Game::start(document, &Setup::with_seed(seed))?);
                form.show(ui, document.scenario(), catalog, &mut self.seats, replaces, start)
                    .map(Some)
            }
            (Some(Dialog::Load(form)), _) => {
                form.load_game(ui, picker, replaces, Table::load).map(Some)
            }
            (Some(Dialog::Save(form)), Some(table)) => {
                form.save_game(ui, picker, |path| table.save(path)).map(|()| None)
            }
            (Some(Dialog::End), Some(table)) => {
                let text = "The position is scored as it stands. Undo takes this back.";
                let reply = dialogs::confirm(ui, "End the game here?", text, "End and score");
                reply.map(|()| table.end()).map(|()| None)
            }
            (Some(_), None) => Reply::Cancelled,
        };
        if !matches!(reply, Reply::Waiting) {
            self.dialog = None;
            ui.request_repaint();
        }
        let Reply::Given(Some(table)) = reply else { return false };
        self.begin(table);
        true
    }

    pub fn status_bar(&self, ui: &mut Ui) {
        let seed = self.game().map(|game| format!("Seed {}", game.setup().seed));
        status::bar(ui, &self.pointed.0, &self.pointed.1, |ui| ui.weak(seed.unwrap_or_default()));
    }

    /// Fills the window with the game.
    pub fn show(&mut self, ui: &mut Ui, _desk: &mut Desk) {
        let Some(table) = &mut self.table else {
            let command = CentralPanel::default().show(ui, no_game).inner;
            command.into_iter().for_each(|command| self.run(command));
            return;
        };
        if self.dialog.is_none() && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            table.let_computer_play(ui, &self.seats);
        }
        if let Some(hex) = table.reveal.take() {
            self.canvas.reveal(hex);
        }
        let before = (table.changes, self.pointed.clone());

        let mut clicked = None;
        theme::side_panel(ui, Panel::left("orders"), 284.0).show(ui, |ui| {
            tracks::turns(ui, table);
            theme::scrolling(ui, |ui| clicked = prompt::show(ui, table, &mut self.seats));
        });
        let record = |ui: &mut Ui| record::show(ui, table, &mut self.seats);
        let command = theme::side_panel(ui, Panel::right("record"), 264.0).show(ui, record).inner;

        let map = |ui: &mut Ui| self.canvas.show(ui, &table.scene());
        let view = CentralPanel::no_frame().show(ui, map).inner;
        let in_hand = table.awaits_person(&self.seats);
        self.pointed = overlay::show(&view, table, in_hand);
        if in_hand && (view.response.secondary_clicked() || plain_key(ui, Key::Escape)) {
            table.start_draft();
            table.tell(None::<Notice>);
        }
        if let Some(at) = view.pointer().filter(|_| in_hand && view.response.clicked()) {
            table.click(overlay::spot(&view, table, at));
        }
        if in_hand {
            drag(ui, &view, table);
        }
        if before != (table.changes, self.pointed.clone()) {
            ui.request_repaint();
        }
        command.into_iter().for_each(|command| self.run(command));
        if let Some(problem) = clicked {
            Jump::Script(problem.file, problem.line).go(ui);
        }
    }
}

/// Dragging a counter chooses its unit, and letting go moves it.
fn drag(ui: &Ui, view: &View, table: &mut Table) {
    let response = &view.response;
    if response.drag_started_by(PointerButton::Primary)
        && let Some(at) = ui.input(|input| input.pointer.press_origin())
        && let Some(unit) = overlay::spot(view, table, at).unit
    {
        table.lift(unit);
    }
    if response.drag_stopped() {
        let at = view.pointer().filter(|at| response.rect.contains(*at));
        table.put_down(at.and_then(|at| overlay::spot(view, table, at).hex));
    }
}

fn no_game(ui: &mut Ui) -> Option<Command> {
    let column = |ui: &mut Ui| {
        ui.add_space(ui.available_height() * 0.35);
        ui.heading("No game is in play");
        theme::note(ui, "A game starts from the set-up as it is now, saved or not.");
        let start = ui.add(theme::main_button(ui, Command::Play.title())).clicked();
        let load = ui.button(Command::LoadGame.title()).clicked();
        start.then_some(Command::Play).or(load.then_some(Command::LoadGame))
    };
    ui.vertical_centered(column).inner
}
