//! The pane for the scenario's own Lua files: its script, rule set and mods.
//!
//! Invariant: every keystroke is an edit of the document, and the file keeps its own line ends
//! and byte order mark.

use std::io;

use egui::{CentralPanel, Frame, Panel, Ui};

use super::library::Library;
use super::{code, files};
use crate::editor::{problems, theme};
use crate::files::SHIPPED;
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

pub(super) const USUAL_NAME: &str = "scenario.lua";
const EXAMPLE: &str = include_str!("example.lua");
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub(in crate::editor) struct ScriptPane {
    library: Library,
    /// The line that was last jumped to.
    marked: Option<u32>,
    chosen: Option<String>,
    /// The file on show, as it was at a revision.
    loaded: Option<((u64, String), io::Result<Script>)>,
    /// A line to put the cursor on.
    line: Option<u32>,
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
    /// The scripts that the scenario runs, its own and shipped.
    pub fn files(&mut self, document: &Document) -> Vec<String> {
        self.library.refresh(document);
        self.library.sources.iter().map(|source| source.name.clone()).collect()
    }

    /// Shows a file, with the cursor on a line.
    pub fn go_to(&mut self, file: String, line: Option<u32>) {
        (self.chosen, self.line, self.marked) = (Some(file), line, line);
    }

    /// Adds Lua at the end of the scenario's script, starting one if need be, and shows it.
    pub fn add(&mut self, document: &Document, lua: &str) -> Vec<Edit> {
        let name = document.scenario().script.clone().unwrap_or_else(|| USUAL_NAME.into());
        let mut script = match document.text(&name) {
            Ok(stored) => Script::new(stored),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Script::new(String::new()),
            // The pane says why it can't be read.
            Err(_) => return Vec::new(),
        };
        while !script.text.is_empty() && !script.text.ends_with("\n\n") {
            script.text.push('\n');
        }
        self.go_to(name.clone(), Some(script.text.lines().count() as u32 + 1));
        script.text += lua;
        vec![Edit::Script(Some(name.clone())), Edit::ScriptText { name, text: script.stored() }]
    }

    pub fn hint(&self) -> &'static str {
        "Scripts are checked as you type. F5 plays them, saved or not."
    }

    /// Forgets the texts, which may have changed on disk.
    pub fn read_again(&mut self) {
        self.library.forget();
        self.loaded = None;
    }

    /// The list of files. Gives the chosen one, or nothing for a script that is yet to be made.
    fn choose(&mut self, ui: &mut Ui, document: &Document, problems: &[Problem]) -> Option<String> {
        self.library.refresh(document);
        let shown = self.library.shown(document, self.chosen.as_deref());
        let list = |ui: &mut Ui| files::list(ui, &self.library, shown.as_deref(), problems);
        let panel = theme::side_panel(ui, Panel::left("script files"), 200.0);
        if let Some(name) = panel.show(ui, list).inner {
            self.go_to(name, None);
            ui.request_repaint();
        }
        shown
    }

    /// With `list_problems`, the file's own problems are listed under it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        problems: &[Problem],
        list_problems: bool,
    ) -> Vec<Edit> {
        let Some(file) = self.choose(ui, document, problems) else {
            let text = "A script adds special rules in Lua: events, changed charts, new limits.";
            return offer(ui, document, USUAL_NAME, text);
        };
        let (name, version) = (file.as_str(), (document.revision(), file.clone()));
        self.loaded.take_if(|(loaded, _)| *loaded != version);
        let load = || (version, document.text(name).map(Script::new));
        let script = match &mut self.loaded.get_or_insert_with(load).1 {
            Ok(script) => script,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return offer(ui, document, name, &format!("There is no file named {name}."));
            }
            Err(error) => {
                let problem = Problem::error(name, format!("this can't be read: {error}"));
                theme::panel(ui).show(ui, |ui| problems::line(ui, &problem));
                return Vec::new();
            }
        };

        let own: Vec<&Problem> = problems.iter().filter(|problem| problem.file == name).collect();
        if list_problems && !own.is_empty() {
            Panel::bottom("script problems").frame(theme::panel(ui)).show(ui, |ui| {
                ui.set_max_height(120.0);
                let clicked = problems::list(ui, own.iter().copied(), std::slice::from_ref(&file));
                self.line = clicked.and_then(|problem| problem.line).or(self.line);
            });
        }
        let mut marks: Vec<_> =
            own.iter().filter_map(|p| Some((p.line?, problems::color(ui, p)))).collect();
        marks.extend(self.marked.map(|line| (line, theme::BRASS)));
        let sheet = CentralPanel::default().frame(Frame::new().fill(theme::of(ui).sheet));
        let text = |ui: &mut Ui| match name.starts_with(SHIPPED) {
            true => code::show(ui, &mut script.text.as_str(), &marks, self.line.take()),
            false => code::show(ui, &mut script.text, &marks, self.line.take()),
        };
        // Each file keeps its own scroll position.
        let typed = sheet.show(ui, |ui| ui.push_id(name, text).inner);
        let edit = || Edit::ScriptText { name: name.into(), text: script.stored() };
        (typed.inner.changed() && !name.starts_with(SHIPPED)).then(edit).into_iter().collect()
    }
}

/// Stands in for a script that doesn't exist, with a button that starts one.
fn offer(ui: &mut Ui, document: &Document, name: &str, text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    CentralPanel::default().frame(Frame::new().fill(theme::of(ui).sheet)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.35);
            ui.heading("This scenario has no script");
            ui.weak(text);
            ui.add_space(8.0);
            if ui.add(theme::main_button(ui, &format!("Create {name}"))).clicked() {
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
