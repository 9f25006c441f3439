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
mod shown;
mod table;
mod tracks;
mod umpire;

use std::path::{Path, PathBuf};

use egui::{Align2, Area, CentralPanel, Context, Frame, Id, Key, Panel, PointerButton, Ui};

pub(super) use seat::Seats;

use super::canvas::{Canvas, Source, View};
use super::command::{Command, plain_key};
use super::desk::Desk;
use super::dialogs::game::{StartDialog, any_seed};
use super::dialogs::path::PathDialog;
use super::dialogs::picker::FilePicker;
use super::dialogs::{self, Reply};
use super::job::Job;
use super::jump::Jump;
use super::{problems, status, theme};
use crate::catalog::Catalog;
use crate::game::{Game, Setup};
use crate::problem::Problem;
use crate::scenario::Document;
use table::{Opening, Table};
use umpire::Umpire;

enum Dialog {
    Start(StartDialog),
    Load(PathDialog),
    Save(PathDialog),
    End,
    Leave,
}

/// A game to open in the next frame, with no dialog.
enum Wish {
    Start,
    Load(PathBuf),
}

#[derive(Default)]
pub(super) struct Play {
    pub canvas: Canvas,
    table: Option<Table>,
    seats: Seats,
    dialog: Option<Dialog>,
    wish: Option<Wish>,
    opening: Option<Opening>,
    /// Why a game that no dialog asked for did not open.
    failure: Vec<Problem>,
    saving: Option<Job<Result<(), Problem>>>,
    /// What the status bar says of the hex under the pointer.
    pointed: (String, String),
}

impl Play {
    /// The scenario that a save carries, and play that will load the game once there is a window.
    pub fn from_save(path: &Path) -> Result<(Play, Document), Vec<Problem>> {
        let document = Game::scenario_of_save(path)?;
        Ok((Play { wish: Some(Wish::Load(path.into())), ..Play::default() }, document))
    }

    pub fn has_game(&self) -> bool {
        self.table.is_some()
    }

    /// Runs `work` on the thread of the game in play, if there is one: see [`Table::with_game`].
    pub fn with_game<T: Send + 'static>(
        &self,
        ctx: &Context,
        work: impl FnOnce(&mut Game) -> T + Send + 'static,
    ) -> Option<Job<T>> {
        self.table.as_ref().map(|table| table.with_game(ctx, work))
    }

    /// A number that changes with the position, and is never the same in two games.
    #[allow(dead_code)]
    pub fn position(&self) -> Option<u64> {
        self.table.as_ref().map(Table::position)
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether a person has given orders that no save holds, in a game that is not over.
    pub fn is_unsaved(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.unsaved && !table.is_over())
    }

    pub fn can(&self, command: Command) -> bool {
        match (command, &self.table) {
            (Command::Play | Command::NewGame | Command::LoadGame, _) => true,
            (_, None) => false,
            (Command::Undo, Some(table)) => table.now.can_undo,
            (Command::Redo, Some(table)) => table.now.can_redo,
            (Command::EndGame, Some(table)) => !table.is_over(),
            _ => true,
        }
    }

    pub fn run(&mut self, command: Command) {
        let is_unsaved = self.is_unsaved();
        match (command, &mut self.table) {
            (Command::Play, _) if !is_unsaved => self.wish = Some(Wish::Start),
            (Command::Play | Command::NewGame, _) => {
                self.dialog = Some(Dialog::Start(StartDialog::default()))
            }
            (Command::LoadGame, table) => {
                let last = table.as_ref().and_then(|table| table.path.as_deref());
                self.dialog = Some(Dialog::Load(last.map(PathDialog::at).unwrap_or_default()));
            }
            (Command::SaveGame, Some(table)) => match table.path.clone() {
                Some(path) => self.saving = Some(save(table, path)),
                None => self.run(Command::SaveGameAs),
            },
            (Command::SaveGameAs, Some(table)) => {
                let fresh = || PathDialog::for_game(&table.scenario.title);
                let dialog = table.path.as_deref().map_or_else(fresh, PathDialog::at);
                self.dialog = Some(Dialog::Save(dialog));
            }
            (Command::EndGame, _) => self.dialog = Some(Dialog::End),
            (Command::Undo, Some(table)) => table.order("Taking the order back", Umpire::undo),
            (Command::Redo, Some(table)) => table.order("Giving the order again", Umpire::redo),
            _ => {}
        }
    }

    fn start(&self, ctx: &Context, document: &Document, seed: u64) -> Opening {
        let (document, seats) = (document.clone(), self.seats.clone());
        Table::open(ctx, move || {
            Umpire::new(Game::start(&document, &Setup::with_seed(seed))?, seats)
        })
    }

    fn load(ctx: &Context, path: &Path, seats: &Seats) -> Opening {
        let (path, seats) = (path.to_owned(), seats.clone());
        Table::open(ctx, move || Umpire::load(&path, seats))
    }

    /// Takes up what the game's thread has done, in whichever mode. Says whether to show Play mode.
    pub fn follow(&mut self, ctx: &Context, desk: &Desk) -> bool {
        match self.wish.take() {
            Some(Wish::Start) => self.opening = Some(self.start(ctx, &desk.document, any_seed())),
            Some(Wish::Load(path)) => self.opening = Some(Play::load(ctx, &path, &self.seats)),
            None => {}
        }
        self.table.iter_mut().for_each(|table| table.catch_up(&self.seats));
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
                self.canvas.fit_forces(&table.scene());
                (self.table, self.dialog, self.failure) = (Some(table), None, Vec::new());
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
    pub fn show_dialog(
        &mut self,
        ui: &Ui,
        document: &Document,
        catalog: &Catalog,
        picker: &dyn FilePicker,
    ) {
        let (replaces, is_opening) = (self.is_unsaved(), self.opening.is_some());
        let is_done = match (&mut self.dialog, &mut self.table) {
            (None, _) => return,
            (Some(Dialog::Start(form)), _) => {
                let scenario = document.scenario();
                form.show(ui, scenario, catalog, &mut self.seats, replaces, is_opening).map(
                    |seed| {
                        self.opening = Some(self.start(ui, document, seed));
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
            (Some(Dialog::End), Some(table)) => {
                let text = "The position is scored as it stands. Undo takes this back.";
                dialogs::confirm(ui, "End the game here?", text, "End and score").map(|()| {
                    table.order("Scoring the game", Umpire::end);
                    true
                })
            }
            (Some(Dialog::Leave), table) => {
                let text = "The game in play is not saved, and will be lost.";
                dialogs::confirm(ui, "Leave the game?", text, "Leave the game").map(|()| {
                    *table = None;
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

    pub fn status_bar(&self, ui: &mut Ui) {
        let seed = self.table.as_ref().map(|table| format!("Seed {}", table.seed));
        status::bar(ui, &self.pointed.0, &self.pointed.1, |ui| ui.weak(seed.unwrap_or_default()));
    }

    /// Fills the window with the game.
    pub fn show(&mut self, ui: &mut Ui, _desk: &mut Desk) {
        let Some(table) = &mut self.table else {
            let empty = |ui: &mut Ui| no_game(ui, self.opening.is_some(), &self.failure);
            let command = CentralPanel::default().show(ui, empty).inner;
            command.into_iter().for_each(|command| self.run(command));
            return;
        };
        if self.dialog.is_none() && ui.memory(|memory| memory.top_modal_layer().is_none()) {
            table.let_computer_play();
        }
        if let Some(hex) = table.take_reveal() {
            self.canvas.reveal(hex);
        }
        let before = self.pointed.clone();

        let mut clicked = None;
        theme::side_panel(ui, Panel::left("orders"), 284.0).show(ui, |ui| {
            tracks::turns(ui, table);
            theme::scrolling(ui, |ui| clicked = prompt::show(ui, table, &mut self.seats));
        });
        let record = |ui: &mut Ui| record::show(ui, table, &mut self.seats);
        let command = theme::side_panel(ui, Panel::right("record"), 264.0).show(ui, record).inner;

        let source = Source::Numbered(table.now.number);
        let map = |ui: &mut Ui| self.canvas.show(ui, &table.scene(), source);
        let view = CentralPanel::no_frame().show(ui, map).inner;
        let in_hand = table.awaits_person(&self.seats);
        self.pointed = overlay::show(&view, table, in_hand);
        if in_hand && (view.response.secondary_clicked() || plain_key(ui, Key::Escape)) {
            table.input(Umpire::let_go);
        }
        if let Some(at) = view.pointer().filter(|_| in_hand && view.response.clicked()) {
            let spot = overlay::spot(&view, table, at);
            table.input(move |umpire| umpire.click(spot));
        }
        if in_hand {
            drag(ui, &view, table);
        }
        if table.slow_work().is_some_and(|doing| at_work(ui, &view, doing)) {
            match self.is_unsaved() {
                true => self.dialog = Some(Dialog::Leave),
                false => self.table = None,
            }
            ui.request_repaint();
        }
        if before != self.pointed.clone() {
            ui.request_repaint();
        }
        command.into_iter().for_each(|command| self.run(command));
        if let Some(problem) = clicked {
            Jump::Script(problem.file, problem.line).go(ui);
        }
    }
}

fn save(table: &mut Table, path: PathBuf) -> Job<Result<(), Problem>> {
    table.ask("Saving the game", move |umpire| umpire.save(&path))
}

/// Says over the map what is taking so long, and whether the user chose to leave the game.
fn at_work(ui: &Ui, view: &View, doing: &str) -> bool {
    let top = view.response.rect.center_top() + egui::vec2(0.0, 10.0);
    let row = |ui: &mut Ui| {
        ui.label(format!("{doing}…"));
        let help = "Gives the game up without waiting. A script that never ends is stopped in a few seconds.";
        ui.button("Leave the game").on_hover_text(help).clicked()
    };
    let area = Area::new(Id::unique("at work")).pivot(Align2::CENTER_TOP).fixed_pos(top);
    area.show(ui, |ui| Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(row).inner).inner).inner
}

/// Dragging a counter chooses its unit, and letting go moves it.
fn drag(ui: &Ui, view: &View, table: &mut Table) {
    let response = &view.response;
    if response.drag_started_by(PointerButton::Primary)
        && let Some(at) = ui.input(|input| input.pointer.press_origin())
        && let Some(unit) = overlay::spot(view, table, at).unit
    {
        table.input(move |umpire| umpire.lift(unit));
    }
    if response.drag_stopped_by(PointerButton::Primary) {
        let at = view.pointer().filter(|at| response.rect.contains(*at));
        let hex = at.and_then(|at| overlay::spot(view, table, at).hex);
        table.input(move |umpire| umpire.put_down(hex));
    }
}

fn no_game(ui: &mut Ui, is_opening: bool, failure: &[Problem]) -> Option<Command> {
    let column = |ui: &mut Ui| {
        ui.add_space(ui.available_height() * 0.35);
        if is_opening {
            ui.heading("Opening the game…");
            return None;
        }
        ui.heading("No game is in play");
        failure.iter().take(5).for_each(|problem| drop(problems::line(ui, problem)));
        theme::note(ui, "A game starts from the set-up as it is now, saved or not.");
        let start = ui.add(theme::main_button(ui, Command::Play.title())).clicked();
        let others = [Command::NewGame, Command::LoadGame];
        let clicked = others.map(|command| ui.button(command.title()).clicked().then_some(command));
        start.then_some(Command::Play).or(clicked[0]).or(clicked[1])
    };
    ui.vertical_centered(column).inner
}
