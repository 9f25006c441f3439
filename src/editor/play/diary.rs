//! The players' notes on each turn, and the report that tells the game with them.

use std::path::PathBuf;

use egui::{TextEdit, Ui};

use super::lines::problem_of;
use super::shown::fresh_number;
use super::table::Table;
use crate::editor::command::box_with_own_undo;
use crate::editor::dialogs::Reply;
use crate::editor::dialogs::path::PathDialog;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::editor::theme;
use crate::problem::Problem;

const NOTING: &str = "Keeping your notes";

/// The most characters of notes on a turn.
const MOST: usize = 20_000;

/// A box for notes on the turn on show.
pub fn show(ui: &mut Ui, table: &mut Table) {
    let view = &table.now.view;
    let turn = if view.is_setting_up { 0 } else { view.turn };
    // What is typed runs ahead of the game's copy.
    let (id, is_ahead) = (egui::Id::unique("turn note"), table.is_doing(NOTING));
    let typed =
        ui.data(|data| data.get_temp::<(u32, String)>(id)).filter(|it| is_ahead && it.0 == turn);
    let mut text = typed.map_or_else(|| table.turn_note.clone(), |it| it.1);
    ui.collapsing(theme::title(ui, "Your notes"), |ui| {
        let hint =
            "What you plan, and what came of it. It goes under this turn's map in the report.";
        let input =
            TextEdit::multiline(&mut text).id(box_with_own_undo()).hint_text(hint).char_limit(MOST);
        if ui
            .add(input.desired_width(f32::INFINITY))
            .accessible_name("Notes on this turn")
            .changed()
        {
            ui.data_mut(|data| data.insert_temp(id, (turn, text.clone())));
            table.order(NOTING, move |umpire| {
                umpire.game.set_turn_note(turn, &text);
                umpire.turn_note = super::shown::turn_note(&umpire.game);
                (umpire.line.unsaved, umpire.line.has_new_notes) = (true, true);
                umpire.edition = fresh_number();
            });
        }
    });
}

pub struct ReportDialog {
    form: PathDialog,
    writing: Option<Job<Result<(), Problem>>>,
}

impl ReportDialog {
    pub fn new(table: &Table) -> ReportDialog {
        let name = format!("{} report", table.scenario.title);
        ReportDialog { form: PathDialog::for_export(&name, "html"), writing: None }
    }

    pub fn show(&mut self, ui: &Ui, table: &mut Table, picker: &dyn FilePicker) -> Reply<()> {
        match Job::take(&mut self.writing) {
            Some(Ok(())) => return Reply::Given(()),
            Some(Err(problem)) => self.form.fail(vec![problem]),
            None => {}
        }
        match self.form.write_report(ui, picker, self.writing.is_some()) {
            Reply::Given(path) => {
                self.writing = self.writing.take().or_else(|| Some(write(table, path)))
            }
            Reply::Cancelled => return Reply::Cancelled,
            Reply::Waiting => {}
        }
        Reply::Waiting
    }
}

fn write(table: &mut Table, mut path: PathBuf) -> Job<Result<(), Problem>> {
    if path.extension().is_none() && !path.is_dir() {
        path.set_extension("html");
    }
    table.ask("Writing the report", move |umpire| {
        let written = umpire.at_end(|game| crate::report::write(game, &path));
        written.map_err(|why| problem_of(why, &path.to_string_lossy()))??;
        umpire.note(format!("The report is {}.", path.display()));
        Ok(())
    })
}
