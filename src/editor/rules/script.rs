//! The pane for the scenario's own Lua files: its script, rule set and mods.
//!
//! Invariant: every keystroke is an edit of the document, and the file keeps its own line ends
//! and byte order mark.

use std::io;

use egui::{CentralPanel, Frame, Panel, Ui};

use super::code;
use crate::editor::{problems, theme};
use crate::files::script_files;
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

const USUAL_NAME: &str = "scenario.lua";
const EXAMPLE: &str = include_str!("example.lua");
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub(in crate::editor) struct ScriptPane {
    /// The scenario's own files at a revision of the document.
    listed: Option<(u64, Vec<String>)>,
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
    /// The files that can be shown: the script, then the rule set and mods that are not shipped.
    pub fn files(&mut self, document: &Document) -> Vec<String> {
        self.listed.take_if(|(revision, _)| *revision != document.revision());
        self.listed.get_or_insert_with(|| (document.revision(), own_files(document))).1.clone()
    }

    /// Shows a file, with the cursor on a line.
    pub fn go_to(&mut self, file: String, line: Option<u32>) {
        (self.chosen, self.line) = (Some(file), line);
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
        (self.listed, self.loaded) = (None, None);
    }

    /// The row of files. Gives the chosen one, or nothing for a script that is yet to be made.
    fn choose(&mut self, ui: &mut Ui, document: &Document) -> Option<String> {
        let files = self.files(document);
        let may_add =
            document.scenario().script.is_none() && !files.iter().any(|file| file == USUAL_NAME);
        let first = files.first()?;
        let is_offered = |name: &String| files.contains(name) || (may_add && name == USUAL_NAME);
        let shown = self.chosen.clone().filter(is_offered).unwrap_or_else(|| first.clone());
        let row = |ui: &mut Ui| {
            let tabs = files.iter().map(|name| (name.as_str(), name.as_str()));
            for (name, title) in tabs.chain(may_add.then_some((USUAL_NAME, "Add a script"))) {
                if ui.selectable_label(name == shown, title).clicked() {
                    self.chosen = Some(name.into());
                    ui.request_repaint();
                }
            }
            ui.weak("Checked as you type. F5 plays it, saved or not.");
        };
        Panel::top("script name").frame(theme::panel(ui)).show(ui, |ui| ui.horizontal_wrapped(row));
        files.contains(&shown).then_some(shown)
    }

    /// With `list_problems`, the file's own problems are listed under it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        problems: &[Problem],
        list_problems: bool,
    ) -> Vec<Edit> {
        let Some(file) = self.choose(ui, document) else {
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
        let marks: Vec<_> =
            own.iter().filter_map(|p| Some((p.line?, problems::color(ui, p)))).collect();
        let sheet = CentralPanel::default().frame(Frame::new().fill(theme::of(ui).sheet));
        let text = |ui: &mut Ui| code::show(ui, &mut script.text, &marks, self.line.take());
        // Each file keeps its own scroll position.
        let typed = sheet.show(ui, |ui| ui.push_id(name, text).inner);
        let edit = || Edit::ScriptText { name: name.into(), text: script.stored() };
        typed.inner.changed().then(edit).into_iter().collect()
    }
}

fn own_files(document: &Document) -> Vec<String> {
    let scenario = document.scenario();
    let file_of =
        |name: &String| script_files(name).into_iter().find(|file| document.text(file).is_ok());
    let others = std::iter::once(&scenario.rules).chain(&scenario.mods).filter_map(file_of);
    scenario.script.iter().cloned().chain(others).collect()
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
