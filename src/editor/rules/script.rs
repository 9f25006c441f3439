//! The pane for the scenario's own script.
//!
//! Invariant: every keystroke is an edit of the document, and the file keeps its own line ends
//! and byte order mark.

use std::io;

use egui::{CentralPanel, Frame, Panel, Ui};

use super::code;
use crate::editor::{problems, theme};
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

const USUAL_NAME: &str = "scenario.lua";
const EXAMPLE: &str = include_str!("example.lua");
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub(in crate::editor) struct ScriptPane {
    /// The script as it was at a revision of the document.
    loaded: Option<(u64, io::Result<Script>)>,
    /// A line to put the cursor on.
    pub go_to: Option<u32>,
}

/// A file's text as the box shows it, and what it takes to write it back.
struct Script {
    text: String,
    prefix: &'static str,
    line_end: &'static str,
}

impl Script {
    fn new(stored: String) -> Script {
        Script {
            text: stored.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n"),
            prefix: if stored.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" },
            line_end: if stored.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    fn stored(&self) -> String {
        self.prefix.to_owned() + &self.text.replace('\n', self.line_end)
    }
}

impl ScriptPane {
    /// With `list_problems`, the script's own problems are listed under it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        problems: &[Problem],
        list_problems: bool,
    ) -> Vec<Edit> {
        let Some(name) = document.scenario().script.as_deref() else {
            let text = "A script adds special rules in Lua: events, changed charts, new limits.";
            return offer(ui, document, USUAL_NAME, text);
        };
        self.loaded.take_if(|(revision, _)| *revision != document.revision());
        let load = || (document.revision(), document.text(name).map(Script::new));
        let script = match &mut self.loaded.get_or_insert_with(load).1 {
            Ok(script) => script,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return offer(ui, document, name, &format!("There is no file named {name}."));
            }
            Err(error) => {
                let problem = Problem::error(name, format!("this can't be read: {error}"));
                theme::panel().show(ui, |ui| problems::line(ui, &problem));
                return Vec::new();
            }
        };

        Panel::top("script name").frame(theme::panel()).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(theme::title(name));
                ui.weak("Checked as you type. F5 plays it, saved or not.");
            });
        });
        let own: Vec<&Problem> = problems.iter().filter(|problem| problem.file == name).collect();
        if list_problems && !own.is_empty() {
            Panel::bottom("script problems").frame(theme::panel()).show(ui, |ui| {
                ui.set_max_height(120.0);
                self.go_to = problems::list(ui, own.iter().copied(), Some(name)).or(self.go_to);
            });
        }
        let marks: Vec<_> =
            own.iter().filter_map(|p| Some((p.line?, problems::color(p)))).collect();
        let sheet = CentralPanel::default().frame(Frame::new().fill(theme::SHEET));
        let typed =
            sheet.show(ui, |ui| code::show(ui, &mut script.text, &marks, self.go_to.take()));
        let edit = || Edit::ScriptText { name: name.into(), text: script.stored() };
        typed.inner.changed().then(edit).into_iter().collect()
    }
}

/// Stands in for a script that doesn't exist, with a button that starts one.
fn offer(ui: &mut Ui, document: &Document, name: &str, text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    CentralPanel::default().frame(Frame::new().fill(theme::SHEET)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.35);
            ui.heading("This scenario has no script");
            ui.weak(text);
            ui.add_space(8.0);
            if ui.add(theme::main_button(&format!("Create {name}"))).clicked() {
                edits.push(Edit::Script(Some(name.into())));
                // A file of that name which the scenario didn't use is taken as it is.
                if document.text(name).is_err_and(|e| e.kind() == io::ErrorKind::NotFound) {
                    edits.push(Edit::ScriptText { name: name.into(), text: EXAMPLE.into() });
                }
            }
        });
    });
    edits
}
