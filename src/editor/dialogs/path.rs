//! Asks where to open a scenario or a game from, or where to save one.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::picker::FilePicker;
use super::{Reply, buttons, first_box, modal, warn_of_loss};
use crate::editor::{form, problems, theme};
use crate::files::{Root, extension, slug};
use crate::game::Game;
use crate::problem::Problem;
use crate::scenario::Document;
use crate::words;

#[derive(Default)]
pub(in crate::editor) struct PathDialog {
    text: String,
    /// Why the last try failed.
    problems: Vec<Problem>,
    has_had_keyboard: bool,
    browsed_in_vain: bool,
    /// A folder that the user has been told holds other files.
    crowded: Option<PathBuf>,
    /// A file that the user knows will be replaced.
    replaced: Option<PathBuf>,
}

impl PathDialog {
    /// Proposes a folder named after the scenario. `failure` is why a plain save didn't work.
    pub fn for_saving(document: &Document, failure: Option<Problem>) -> PathDialog {
        let here = std::env::current_dir().unwrap_or_default();
        let parent = match document.root() {
            Root::Disk(folder) => here.join(folder).parent().map_or(here, Path::to_owned),
            _ => here,
        };
        let name = slug(&document.scenario().title);
        let name = if name.is_empty() { "scenario" } else { &name };
        let numbered = (2..1000).map(|number| parent.join(format!("{name}-{number}")));
        let free = std::iter::once(parent.join(name)).chain(numbered).find(|path| !path.exists());
        let text = free.unwrap_or(parent).display().to_string();
        PathDialog { text, problems: failure.into_iter().collect(), ..PathDialog::default() }
    }

    pub fn at(path: &Path) -> PathDialog {
        let (text, replaced) = (path.display().to_string(), Some(path.into()));
        PathDialog { text, replaced, ..PathDialog::default() }
    }

    /// For a dialog in which another box comes first.
    pub(super) fn without_keyboard(self) -> PathDialog {
        PathDialog { has_had_keyboard: true, ..self }
    }

    pub(super) fn path(&self) -> PathBuf {
        typed_path(&self.text)
    }

    /// Proposes a new file named after a title.
    pub fn for_file(title: &str, extension: &str) -> PathDialog {
        let here = std::env::current_dir().unwrap_or_default();
        let file = |name: &str| here.join(format!("{name}.{extension}"));
        PathDialog::at(&file(&form::unused(&slug(title), |name| file(name).exists())))
    }

    /// As [`PathDialog::for_file`], but with a number only if the name is taken.
    pub fn for_export(title: &str, extension: &str) -> PathDialog {
        let here = std::env::current_dir().unwrap_or_default();
        let file = |name: &str| here.join(format!("{name}.{extension}"));
        let name = Some(slug(title)).filter(|name| !name.is_empty()).unwrap_or("scenario".into());
        PathDialog::at(&file(&words::free_name(&name, |name| file(name).exists())))
    }

    /// `replaces` says what unsaved play would be lost.
    pub fn load_game(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        replaces: Option<&str>,
        is_loading: bool,
    ) -> Reply<PathBuf> {
        let title = "Load a game";
        modal(ui, title, |ui| {
            theme::note(ui, "A saved game brings its own scenario and rules.");
            warn_of_loss(ui, replaces);
            let verb = if is_loading { "Loading…" } else { "Load" };
            self.ask(ui, verb, |start| picker.pick(title, start)).filter(|_| !is_loading)
        })
    }

    pub fn save_game(&mut self, ui: &Ui, picker: &dyn FilePicker) -> Reply<PathBuf> {
        let title = "Save the game";
        modal(ui, title, |ui| {
            theme::note(ui, "One file holds the game, with its scenario and rules.");
            self.ask_for_file(ui, "Save", &[], |start| picker.pick_new(title, start))
        })
    }

    pub fn export_sheet(&mut self, ui: &Ui, picker: &dyn FilePicker) -> Reply<PathBuf> {
        let title = "Export the sheet";
        modal(ui, title, |ui| {
            theme::note(ui, "A CSV file opens in any spreadsheet.");
            self.ask_for_file(ui, "Export", &["csv"], |start| picker.pick_new(title, start))
        })
    }

    pub fn write_report(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        is_writing: bool,
    ) -> Reply<PathBuf> {
        let title = "After-action report";
        modal(ui, title, |ui| {
            theme::note(
                ui,
                "One page for any browser: a map of each turn, with the score and your notes.",
            );
            self.ask_for_file(
                ui,
                if is_writing { "Writing…" } else { "Write" },
                &["html"],
                |start| picker.pick_new(title, start),
            )
        })
    }

    /// `about` says what the file is for.
    pub fn export_results(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        extension: &str,
        about: &str,
    ) -> Reply<PathBuf> {
        let title = "Export the results";
        modal(ui, title, |ui| {
            theme::note(ui, about);
            self.ask_for_file(ui, "Export", &[extension], |start| picker.pick_new(title, start))
        })
    }

    /// `about` says what the new scenario keeps of the game.
    pub fn save_position(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        about: &str,
    ) -> Reply<PathBuf> {
        let title = "Save the position as a scenario";
        modal(ui, title, |ui| {
            ui.label(about);
            theme::note(ui, "Name a new or empty folder.");
            self.ask_for_folder(ui, "Save", |start| picker.pick_new(title, start))
        })
    }

    pub fn open<T>(
        &mut self,
        ui: &Ui,
        picker: &dyn FilePicker,
        open: impl FnOnce(&Path) -> Result<T, Vec<Problem>>,
    ) -> Reply<T> {
        let title = "Open a scenario";
        modal(ui, title, |ui| {
            theme::note(
                ui,
                "A scenario's folder or YAML file, a pack, a shipped name, or a saved game.",
            );
            let path = self.ask(ui, "Open", |start| picker.pick(title, start))?;
            open(&path).map_err(|problems| self.fail(problems)).ok()
        })
    }

    pub fn save(&mut self, ui: &Ui, picker: &dyn FilePicker, document: &mut Document) -> Reply<()> {
        let title = "Save the scenario";
        modal(ui, title, |ui| {
            theme::note(ui, "A scenario is a folder of text files. Name a new or empty folder.");
            if document.base_name().is_some() {
                theme::note(ui, "The copy will be a whole scenario, which needs no base.");
            }
            let path = self.ask_for_folder(ui, "Save", |start| picker.pick_new(title, start))?;
            document.save_as(&path).map_err(|problem| self.fail(vec![problem])).ok()
        })
    }

    pub fn fail(&mut self, problems: Vec<Problem>) {
        self.problems = problems;
        self.has_had_keyboard = false;
    }

    /// A typed file that exists must be confirmed twice: the system's chooser asks for itself.
    /// Only a file with one of these `ends`, of which a bare name gets the first, is ever replaced.
    /// With none, only a saved game is.
    pub(super) fn ask_for_file(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        ends: &[&str],
        browse: impl FnOnce(&Path) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let mut picked = None;
        let path =
            self.ask(ui, verb, |start| browse(start).inspect(|it| picked = Some(it.clone())))?;
        let end = ends.first().filter(|_| path.extension().is_none());
        let file = end.map_or_else(|| path.clone(), |end| path.with_extension(end));
        let is_at_risk = match ends {
            [] => Game::is_save(&file),
            _ => file.is_file() && ends.contains(&&*extension(&file)),
        };
        if !is_at_risk || [&self.replaced, &picked].contains(&&Some(file.clone())) {
            return Some(path);
        }
        let problem = Problem::warning(file.display().to_string(), "there is a file of that name");
        let help = format!("Choose another name, or press {verb} again to replace it.");
        self.fail(vec![problem.with_help(help)]);
        self.replaced = Some(file);
        None
    }

    /// A folder with other files in it must be confirmed twice. Saving itself guards a scenario's.
    pub(super) fn ask_for_folder(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        browse: impl FnOnce(&Path) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        let path = self.ask(ui, verb, browse)?;
        let has_files = path.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        if !has_files || Document::locate(&path).is_ok() || self.crowded.as_ref() == Some(&path) {
            return Some(path);
        }
        let problem = Problem::warning(path.display().to_string(), "this folder has other files");
        let help = "Add a new folder's name to the path, or save again to go among them.";
        self.fail(vec![problem.with_help(help)]);
        self.crowded = Some(path);
        None
    }

    /// The path, once it is confirmed or picked.
    pub(super) fn ask(
        &mut self,
        ui: &mut Ui,
        verb: &str,
        browse: impl FnOnce(&Path) -> Option<PathBuf>,
    ) -> Option<PathBuf> {
        ui.name_inputs("Path", |ui| first_box(ui, &mut self.text, &mut self.has_had_keyboard));
        if self.browsed_in_vain {
            theme::note(ui, "If no file chooser opens on this system, type the path.");
        }
        if !self.problems.is_empty() {
            ui.scope(|ui| {
                ui.set_max_height(180.0);
                problems::list(ui, &self.problems, false);
            });
        }
        let path = self.path();
        let mut browsing = false;
        let confirmed = buttons(ui, verb, path != Path::new(""), |ui| {
            browsing = ui.button("Browse…").clicked();
        });
        if !browsing {
            return confirmed.then_some(path);
        }
        let picked = browse(&path);
        self.browsed_in_vain = picked.is_none();
        picked.inspect(|path| self.text = path.display().to_string())
    }
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`.
pub(in crate::editor) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
