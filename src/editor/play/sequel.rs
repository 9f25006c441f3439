//! Saves the position on show as a scenario of its own.

use std::path::PathBuf;

use egui::Ui;

use super::table::Table;
use crate::editor::dialogs::Reply;
use crate::editor::dialogs::path::PathDialog;
use crate::editor::dialogs::picker::FilePicker;
use crate::editor::job::Job;
use crate::game::Sequel;
use crate::problem::Problem;

#[derive(Default)]
pub struct SequelDialog {
    making: Option<Job<Result<Sequel, Problem>>>,
    made: Option<(Sequel, PathDialog)>,
    saving: Option<Job<Result<PathBuf, Problem>>>,
}

impl SequelDialog {
    /// Gives a reply once the dialog has nothing more to do.
    pub fn show(&mut self, ui: &Ui, table: &mut Table, picker: &dyn FilePicker) -> Reply<()> {
        let Some((sequel, form)) = &mut self.made else {
            self.making.get_or_insert_with(|| table.with_game(ui, |game| game.to_scenario()));
            match Job::take(&mut self.making) {
                None => {}
                Some(Err(problem)) => {
                    return done(table, format!("Not saved: {}.", problem.message));
                }
                Some(Ok(sequel)) => {
                    let form = PathDialog::for_saving(&sequel.document, None);
                    self.made = Some((sequel, form));
                    ui.request_repaint();
                }
            }
            return Reply::Waiting;
        };
        match Job::take(&mut self.saving) {
            None => {}
            Some(Err(problem)) => form.fail(vec![problem]),
            Some(Ok(path)) => {
                let path = path.display();
                return done(
                    table,
                    format!("The position is now a scenario. File > Open opens {path}."),
                );
            }
        }
        match form.save_position(ui, picker, &about(sequel)) {
            Reply::Given(path) if self.saving.is_none() => {
                let mut document = sequel.document.clone();
                self.saving = Some(Job::spawn(ui, move || document.save_as(&path).map(|()| path)));
                Reply::Waiting
            }
            Reply::Cancelled => Reply::Cancelled,
            _ => Reply::Waiting,
        }
    }
}

fn done(table: &mut Table, text: String) -> Reply<()> {
    table.order("Saving the position", |umpire| umpire.note(text));
    Reply::Given(())
}

/// What the scenario keeps, and what it doesn't.
fn about(sequel: &Sequel) -> String {
    let mut text = format!(
        "\"{}\" starts from this position, with its scores, variables and scripts. The log and the dice stay behind.",
        sequel.document.scenario().title
    );
    text += &match sequel.orders_left_out {
        0 => String::new(),
        1 => {
            " An action is under way, so it starts from before that, without the last order.".into()
        }
        n => format!(
            " An action is under way, so it starts from before that, without the last {n} orders."
        ),
    };
    if sequel.tables_copied {
        text += " A table that two variables share becomes two tables.";
    }
    text
}
