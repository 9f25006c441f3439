//! The bar that says why the open scenario is not the one on disk.

use egui::Ui;

use super::command::Command;
use super::{notice, problems};
use crate::problem::Problem;

/// Why another program's changes have not been taken up.
pub(super) enum Stale {
    /// These files have changed, but there is unsaved work.
    Conflict(Vec<String>),
    /// The files as they are now don't open.
    Broken(Vec<Problem>),
}

/// Shows the bar while there is a reason, and gives the command whose button was clicked.
pub(super) fn show(ui: &mut Ui, stale: &mut Option<Stale>) -> Option<Command> {
    let reason = stale.as_ref()?;
    let text = match reason {
        Stale::Conflict(files) => {
            format!("Another program changed {}, and you have unsaved work here.", files.join(", "))
        }
        Stale::Broken(_) => "The files on disk don't open, so what was open is kept.".into(),
    };
    let causes = |ui: &mut Ui| {
        if let Stale::Broken(causes) = reason {
            causes.iter().take(3).for_each(|problem| drop(problems::line(ui, problem)));
        }
    };
    let ways = [Command::Reload, Command::SaveAs, Command::Overwrite];
    let answer = notice::bar(ui, "stale", &text, &ways, "Hide", causes);
    stale.take_if(|_| answer.dismissed);
    answer.command
}
