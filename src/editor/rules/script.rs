//! The Lua page: the scenario's own scripts, and the shipped ones that it runs.
//!
//! Invariant: every keystroke is an edit of the document, and the file keeps its own line ends
//! and byte order mark. A shipped script is never changed.

use std::io::ErrorKind;
use std::sync::Arc;

use egui::{
    Align, CentralPanel, Frame, Key, Label, Layout, Margin, Modifiers, Panel, RichText, Ui,
};

use super::code::{Code, Goal};
use super::console::Console;
use super::help::{self, Help};
use super::library::{self, Library};
use super::reference::Reference;
use super::search::Search;
use super::sheet::Marks;
use super::starters::{self, Addition, Change, Starter};
use super::{examples, files};
use crate::editor::desk::Desk;
use crate::editor::job::Job;
use crate::editor::play::Play;
use crate::editor::{problems, theme};
use crate::problem::Problem;
use crate::scenario::{Document, Edit};
use crate::script::source::Source;

pub(super) const USUAL_NAME: &str = "scenario.lua";
const FIRST_SCRIPT: &str = include_str!("example.lua");
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default)]
pub(in crate::editor) struct ScriptPane {
    library: Library,
    chosen: Option<String>,
    /// A line to put the cursor on, once its file is read.
    wanted: Option<u32>,
    /// The line that was last jumped to, until the text is changed.
    marked: Option<u32>,
    code: Code,
    search: Search,
    reference: Reference,
    console: Console,
    /// Those of the shipped script on show, and the edition of the library that they came from.
    starters: Option<((u64, String), Vec<Starter>)>,
    patching: Option<Job<Result<Addition, Problem>>>,
    /// Why the last wrap or patch could not be started.
    obstacle: Option<Problem>,
}

/// The problems that the check and the game in play have found.
struct Listed<'a> {
    problems: &'a [Problem],
    /// Whether a file's own are listed under it, besides being marked.
    under_file: bool,
}

/// The edit that gives a file this text, with the line ends and byte order mark that it has.
fn rewrite(name: &str, stored: &str, text: &str) -> Edit {
    let prefix = if stored.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let line_end = if stored.contains("\r\n") { "\r\n" } else { "\n" };
    let text = prefix.to_owned() + &text.replace("\r\n", "\n").replace('\n', line_end);
    Edit::ScriptText { name: name.into(), text }
}

impl ScriptPane {
    /// Shows a file, with a line marked and in view.
    pub fn go_to(&mut self, file: String, line: Option<u32>) {
        (self.chosen, self.wanted, self.marked, self.obstacle) = (Some(file), line, line, None);
    }

    /// Adds Lua at the end of the scenario's script, starting one if need be, and shows it.
    pub fn add(&mut self, document: &Document, lua: &str) -> Vec<Edit> {
        self.append(document, Addition { lua: lua.into(), selected: 0..0 })
    }

    fn append(&mut self, document: &Document, Addition { lua, selected }: Addition) -> Vec<Edit> {
        let named = library::script_of(document);
        let name = named.clone().unwrap_or_else(|| library::free_name(document));
        self.go_to(name.clone(), None);
        let stored = match document.text(&name) {
            Ok(stored) => stored,
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            // The pane says why it can't be read.
            Err(_) => return Vec::new(),
        };
        let mut text = Source::lines_of(&name, &stored).text;
        while !text.is_empty() && !text.ends_with("\n\n") {
            text.push('\n');
        }
        self.marked = Some(text.lines().count() as u32 + 1);
        let bytes = text.len() + selected.start..text.len() + selected.end;
        self.code.goal = Some(Goal { bytes, takes_keyboard: true });
        let naming = named.is_none().then(|| document.script_edits(&name));
        naming.into_iter().flatten().chain([rewrite(&name, &stored, &(text + &lua))]).collect()
    }

    pub fn open_console(&mut self) {
        (self.console.is_open, self.console.takes_keyboard) = (true, true);
    }

    pub fn open_reference(&mut self) {
        (self.reference.is_open, self.reference.takes_keyboard) = (true, true);
    }

    pub fn hint(&self) -> &'static str {
        "Scripts are checked as you type. Ctrl+Space completes, Ctrl+F finds, and F5 plays."
    }

    /// Forgets the texts, which may have changed on disk. The cursor and the view stay.
    pub fn read_again(&mut self) {
        self.library.forget();
        self.code.stays = true;
    }

    /// With `list_problems`, the file's own problems are listed under it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        play: &Play,
        list_problems: bool,
    ) -> Vec<Edit> {
        let document = &desk.document;
        self.library.refresh(document);
        let api = self.library.api.clone();
        let help = Help { api: &api, subject: desk.subject() };
        let shown = self.library.shown(document, self.chosen.as_deref());
        let problems = play.problems(&desk.checker.problems);
        let mut addition = match Job::take(&mut self.patching) {
            Some(Err(problem)) => self.obstacle.replace(problem).and(None),
            written => written.and_then(Result::ok),
        };

        let frame = theme::panel(ui).inner_margin(Margin::symmetric(12, 5));
        let side = match self.search.lists_all() {
            true => theme::side_panel(ui, Panel::left("script matches"), 280.0),
            false => theme::side_panel(ui, Panel::left("script files"), 200.0),
        };
        let listed = side.show(ui, |ui| self.side(ui, shown.as_deref(), &problems)).inner;
        let bar = Panel::top("script tools").frame(frame);
        let example = bar.show(ui, |ui| self.tools(ui, shown.as_deref(), help)).inner;
        addition = addition.or(example.map(|lua| Addition { lua, selected: 0..0 }));
        if self.reference.is_open {
            let panel = theme::side_panel(ui, Panel::right("reference"), 290.0);
            let rule =
                panel.show(ui, |ui| self.reference.show(ui, help, self.library.edition)).inner;
            addition = addition.or(rule.map(|rule| starters::wrap(&rule)));
        }
        if self.console.is_open {
            let most = (ui.available_height() - 120.0).max(110.0);
            let panel = Panel::bottom("console").resizable(true).default_size(220.0);
            panel.size_range(110.0..=most).frame(frame).show(ui, |ui| {
                ui.take_available_space();
                self.console.show(ui, help, document, play);
            });
        }

        let mut edits = match shown {
            Some(name) => {
                let listed = Listed { problems: &problems, under_file: list_problems };
                self.file(ui, &name, desk, help, listed, &mut addition)
            }
            None => {
                let text = match document.base_name() {
                    Some(_) => "It runs after the base's scripts, and can wrap their rules too.",
                    None => {
                        "A script adds special rules in Lua: events, changed charts, new limits."
                    }
                };
                offer(ui, document, &self.library.free_name, text)
            }
        };
        // Another file is shown from the next frame on.
        if let Some((name, byte)) = listed {
            self.go_to(name, None);
            self.code.goal = byte.map(|at| Goal { bytes: at..at, takes_keyboard: false });
            ui.request_repaint();
        }
        if let Some(addition) = addition {
            edits = self.append(document, addition);
            ui.request_repaint();
        }
        edits
    }

    /// The files, or the matches in them. Gives the one that is clicked.
    fn side(
        &mut self,
        ui: &mut Ui,
        shown: Option<&str>,
        problems: &[Problem],
    ) -> Option<(String, Option<usize>)> {
        ui.take_available_space();
        match self.search.lists_all() {
            true => self.search.results(ui, &self.library).map(|(name, at)| (name, Some(at))),
            false => files::list(ui, &self.library, shown, problems).map(|name| (name, None)),
        }
    }

    /// The bar above the text. Gives an example that is to be inserted.
    fn tools(&mut self, ui: &mut Ui, shown: Option<&str>, help: Help) -> Option<String> {
        let pressed = |ui: &Ui, modifiers, key| {
            ui.memory(|memory| memory.top_modal_layer().is_none())
                && ui.input_mut(|input| input.consume_key(modifiers, key))
        };
        let everywhere = pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
        let mut finds = everywhere || pressed(ui, Modifiers::COMMAND, Key::F);
        let row = |ui: &mut Ui| {
            let mut toggle = |is_on: &mut bool, text, help| {
                let is_clicked =
                    ui.add(egui::Button::new(text).selected(*is_on)).on_hover_text(help).clicked();
                *is_on ^= is_clicked;
                is_clicked && *is_on
            };
            let (console, reference) = (&mut self.console, &mut self.reference);
            reference.takes_keyboard |=
                toggle(&mut reference.is_open, "Reference", "The API and the loaded rules");
            console.takes_keyboard |=
                toggle(&mut console.is_open, "Console", "Try Lua on the position (F7)");
            finds |=
                toggle(&mut self.search.is_open, "Find", "Ctrl+F, or Ctrl+Shift+F in all files");
            let menu = ui.menu_button("Insert an example", |ui| examples::menu(ui, help.subject));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let Some(name) = shown else { return };
                ui.add(Label::new(theme::title(ui, files::title(name))).truncate());
                if self.library.is_read_only(name) {
                    let note =
                        RichText::new("Read-only. Wrap and Patch change it from your script.");
                    ui.add(Label::new(note.size(12.5).weak()).truncate());
                }
            });
            menu.inner.flatten()
        };
        let example = ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
        if finds {
            let source = shown.and_then(|name| self.library.find(name));
            self.search.open(source.map_or("", |source| &source.text[self.code.selection(source)]));
            self.search.in_all_files = everywhere;
            // With no script on show there is only the shipped rules to look through.
            if shown.is_none() {
                self.chosen = self.library.shipped().next().map(|source| source.name.clone());
                self.search.in_all_files = true;
            }
            ui.request_repaint();
        }
        example.inner.inner
    }

    fn file(
        &mut self,
        ui: &mut Ui,
        name: &str,
        desk: &Desk,
        help: Help,
        listed: Listed,
        addition: &mut Option<Addition>,
    ) -> Vec<Edit> {
        let file = self.library.open(&desk.document, name);
        let (source, stored) = match &file.stored {
            Ok(stored) => (&file.source, stored),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return offer(ui, &desk.document, name, &format!("There is no file named {name}."));
            }
            Err(error) => {
                let problem = Problem::error(name, format!("this can't be read: {error}"));
                CentralPanel::default().show(ui, |ui| problems::line(ui, &problem));
                return Vec::new();
            }
        };
        let frame = theme::panel(ui).inner_margin(Margin::symmetric(12, 5));
        let (mut replaced, is_fixed) = (None, self.library.is_read_only(name));
        if self.search.is_open {
            let cursor = self.code.selection(source).start;
            let bar = Panel::top("script search").frame(frame);
            let wish = bar.show(ui, |ui| self.search.bar(ui, source, cursor, is_fixed)).inner;
            match wish.text {
                Some(text) => replaced = Some((text, wish.goal)),
                None => self.code.goal = wish.goal.or(self.code.goal.take()),
            }
        }
        if let Some(problem) = &self.obstacle {
            Panel::top("script obstacle").frame(frame).show(ui, |ui| {
                ui.label("The present values can't be read until this is mended:");
                problems::list(ui, std::slice::from_ref(problem), true);
            });
        }
        let own: Vec<&Problem> = listed.problems.iter().filter(|p| p.file == name).collect();
        if listed.under_file && !own.is_empty() {
            Panel::bottom("script problems").frame(frame).show(ui, |ui| {
                ui.set_max_height(90.0);
                problems::list(ui, &own.iter().copied().cloned().collect::<Vec<_>>(), true);
            });
        }
        let footer =
            Panel::bottom("script footer").frame(frame.inner_margin(Margin::symmetric(12, 2)));
        footer.show(ui, |ui| help::footer(ui, source, self.code.selection(source).end, help));

        if let Some(line) = self.wanted.take() {
            let start = source.line(line).start;
            self.code.goal = Some(Goal { bytes: start..start, takes_keyboard: true });
        }
        let found = self.search.found(source);
        let marks = Marks {
            problems: &own,
            line: self.marked,
            found: &found,
            starters: starters_of(&mut self.starters, source, &self.library),
        };
        let sheet = CentralPanel::default().frame(Frame::new().fill(theme::of(ui).sheet));
        let outcome = sheet.show(ui, |ui| self.code.show(ui, source, &marks, help, is_fixed)).inner;
        match outcome.starter.map(|starter| starter.change) {
            Some(Change::Wrap(rule)) => *addition = Some(starters::wrap(&rule)),
            Some(Change::Patch(patch)) => {
                let document = desk.document.clone();
                self.patching = Some(Job::spawn(ui, move || patch.write(&document)));
            }
            None => {}
        }
        let replaced = replaced.map(|(text, goal)| {
            self.code.goal = goal;
            text
        });
        let text = replaced.or(outcome.text).inspect(|_| self.marked = None);
        Vec::from_iter(text.map(|text| rewrite(name, stored, &text)))
    }
}

fn starters_of<'a>(
    kept: &'a mut Option<((u64, String), Vec<Starter>)>,
    source: &Arc<Source>,
    library: &Library,
) -> &'a [Starter] {
    if !library.is_read_only(&source.name) {
        return &[];
    }
    let key = (library.edition, source.name.clone());
    kept.take_if(|(old, _)| *old != key);
    &kept.get_or_insert_with(|| (key, starters::of(source, &library.api))).1
}

/// Stands in for a script that doesn't exist, with a button that starts one.
fn offer(ui: &mut Ui, document: &Document, name: &str, text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    CentralPanel::default().frame(Frame::new().fill(theme::of(ui).sheet)).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.35);
            ui.heading(match document.base_name() {
                Some(_) => "This variant has no script of its own",
                None => "This scenario has no script",
            });
            ui.weak(text);
            ui.add_space(8.0);
            if ui.add(theme::main_button(ui, &format!("Create {name}"))).clicked() {
                edits.extend(document.script_edits(name));
                // A file of that name which the scenario didn't use is taken as it is.
                if document.text(name).is_err_and(|e| e.kind() == ErrorKind::NotFound) {
                    edits.push(Edit::ScriptText { name: name.into(), text: FIRST_SCRIPT.into() });
                }
            }
            ui.add_space(8.0);
            ui.weak("Or open a shipped file on the left, and click Wrap or Patch beside what you would change.");
        });
    });
    edits
}
