//! The whole window: the start screen or an open scenario, and the dialogs between them.
//!
//! Invariant: an open scenario is replaced or closed only once it is saved, or the designer has
//! said not to save it.

#[cfg(feature = "internals")]
mod probes;

use std::path::{Path, PathBuf};

use egui::{Ui, ViewportCommand};

use super::autosave::Autosave;
use super::band::Menus;
use super::command::{Command, Mode};
use super::desk::Desk;
use super::dialogs::export::ExportDialog;
use super::dialogs::import::{Agreed, ImportDialog};
use super::dialogs::modding::ModdingDialog;
use super::dialogs::new::NewDialog;
use super::dialogs::path::PathDialog;
use super::dialogs::picker::{FilePicker, SystemPicker};
use super::dialogs::variant::VariantDialog;
use super::dialogs::{self, Reply, unsaved};
use super::jump::Jump;
use super::launcher::{Action, Launcher};
use super::preferences::Preferences;
use super::start::{Choice, StartScreen};
use super::workspace::Workspace;
use super::{band, theme};
use crate::exchange::Incoming;
use crate::files::{INIT, Root, extension};
use crate::game::Game;
use crate::problem::Problem;
use crate::scenario::Document;

/// The editor, apart from its window, so that a test can drive it with no display.
pub struct App {
    workspace: Option<Workspace>,
    start: StartScreen,
    preferences: Preferences,
    autosave: Autosave,
    dialog: Option<Dialog>,
    picker: Box<dyn FilePicker>,
    /// The window's title. It is empty before the first frame.
    title: String,
    /// The file that was dropped, or the recent one that was picked. A save on the way to that may
    /// reorder the list.
    wanted: PathBuf,
    may_close: bool,
    /// Whether the balance meter may play, if the preferences have it on.
    allows_meter: bool,
}

/// A command held by a dialog waits for the work to be saved or given up.
enum Dialog {
    New(Box<NewDialog>),
    NewMod(ModdingDialog),
    Open(PathDialog),
    Import(Box<ImportDialog>),
    Export(ExportDialog),
    SaveAs(PathDialog, Option<Command>),
    SaveAsVariant(Box<VariantDialog>),
    Unsaved(Command),
    UnsavedGame(Command),
    Reload,
    Overwrite,
    DiscardLost,
    Palette(Launcher),
}

impl App {
    /// An editor that shows a scenario, or else the start screen.
    pub fn new(document: Option<Document>) -> App {
        App {
            workspace: document.map(Workspace::new),
            start: StartScreen::default(),
            preferences: Preferences::default(),
            autosave: Autosave::default(),
            dialog: None,
            picker: Box::new(SystemPicker),
            title: String::new(),
            wanted: PathBuf::new(),
            may_close: false,
            allows_meter: false,
        }
    }

    /// An editor that shows a saved game, with the scenario that it carries.
    pub fn from_save(path: &Path) -> Result<App, Vec<Problem>> {
        Ok(App { workspace: Some(Workspace::from_save(path)?), ..App::new(None) })
    }

    /// Keeps the preferences, the recent files and the autosaves in this folder. Without one,
    /// nothing outlasts the window.
    pub fn with_home(self, folder: &Path) -> App {
        let mut preferences = Preferences::load(folder);
        self.document().inspect(|document| preferences.note(document));
        App { preferences, autosave: Autosave::new(folder), ..self }
    }

    /// Lets the balance meter play games in the background, unless the designer switches it off.
    pub fn with_meter(self) -> App {
        App { allows_meter: true, ..self }
    }

    /// The open scenario.
    pub fn document(&self) -> Option<&Document> {
        self.workspace.as_ref().map(|workspace| &workspace.desk.document)
    }

    /// What the window is called.
    pub fn title(&self) -> String {
        let Some(document) = self.document() else { return "Sandtable".into() };
        let mark = if document.is_modified() { " *" } else { "" };
        format!("Sandtable - {}{mark}", document.scenario().title.replace(char::is_control, " "))
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.title.is_empty() {
            theme::install(ui);
            self.preferences.apply(ui);
            self.retitle(ui);
            return ui.request_repaint();
        }
        super::pointer::note_menus(ui);
        let is_asking =
            self.dialog.is_some() || self.workspace.as_ref().is_some_and(Workspace::has_dialog);
        let mut commands = if is_asking { vec![] } else { Command::take_pressed(ui) };
        if let Some(workspace) = &self.workspace {
            commands.iter_mut().for_each(|command| *command = workspace.meaning_of_keys(*command));
        }
        if ui.input(|input| input.viewport().close_requested())
            && !self.may_close
            && (self.is_modified() || self.has_unsaved_game())
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            commands.push(Command::Quit);
        }
        commands.extend((!is_asking).then(|| self.take_dropped_file(ui)).flatten());
        commands.extend(band::show(ui, &self.menus()));
        commands.extend(self.autosave.show(ui));
        let has_meter = self.allows_meter && !self.preferences.hides_meter;
        match &mut self.workspace {
            Some(workspace) => commands.extend(workspace.show(ui, &*self.picker, has_meter)),
            None => match self.start.show(ui, &self.preferences.recent) {
                Some(Choice::Shipped(document)) => self.open(ui, Workspace::new(*document)),
                Some(Choice::Command(command)) => commands.push(command),
                None => {}
            },
        }
        self.show_dialog(ui);
        for command in commands {
            self.run(ui, command);
            ui.request_repaint();
        }
        // A window that is closing has had its work saved or given up.
        self.autosave.poll(ui, self.workspace.as_mut().filter(|_| !self.may_close));
        self.retitle(ui);
    }

    /// Opens or imports a file that was dropped on the window. Any other is left for the scan.
    fn take_dropped_file(&mut self, ui: &Ui) -> Option<Command> {
        let path = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))?;
        let end = extension(&path);
        let opens = ["yaml", "yml", "sandtable"].contains(&&*end)
            || path.is_dir()
            || Document::is_pack(&path)
            || Game::is_save(&path);
        if !opens && Incoming::EXTENSIONS.contains(&&*end) {
            self.dialog = Some(Dialog::Import(ImportDialog::of(&path).into()));
        } else if !opens && self.workspace.is_some() {
            return None;
        }
        ui.input_mut(|input| input.raw.dropped_files.clear());
        self.wanted = path;
        self.dialog.is_none().then_some(Command::OpenDropped)
    }

    fn import(&mut self, ui: &Ui, Agreed { preview, new, is_map }: Agreed) {
        new.into_iter().for_each(|document| self.open(ui, Workspace::new(document)));
        let Some(workspace) = &mut self.workspace else { return };
        preview.apply(&mut workspace.desk.document);
        workspace.desk.checker.hurry(&workspace.desk.document);
        workspace.mode = if is_map { Mode::Map } else { Mode::Forces };
        if is_map {
            workspace.desk.canvas.fit();
        }
    }

    fn menus(&self) -> Menus<'_> {
        Menus { workspace: self.workspace.as_ref(), preferences: &self.preferences }
    }

    fn retitle(&mut self, ui: &Ui) {
        let title = self.title();
        if title != self.title {
            ui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn is_modified(&self) -> bool {
        self.document().is_some_and(Document::is_modified)
    }

    fn has_unsaved_game(&self) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.play.is_unsaved())
    }

    fn open(&mut self, ui: &Ui, workspace: Workspace) {
        self.preferences.note(&workspace.desk.document);
        self.workspace = Some(workspace);
        ui.request_repaint();
    }

    fn run(&mut self, ui: &Ui, command: Command) {
        use Command::{Close, New, Open, OpenRecent, Quit, Recover, Reload, Save, SaveAs};
        if let OpenRecent(index) = command {
            self.wanted.clone_from(&self.preferences.recent[index].path);
        }
        let leaves = matches!(command, New | Open | OpenRecent(_) | Recover | Close | Quit)
            || matches!(command, Command::NewMod | Command::OpenDropped);
        match (command, &mut self.workspace) {
            (_, Some(workspace)) if leaves && workspace.desk.document.is_modified() => {
                self.dialog = Some(Dialog::Unsaved(command));
            }
            _ if leaves => self.leave(ui, command),
            (Command::DiscardLost, _) => self.dialog = Some(Dialog::DiscardLost),
            (Command::Palette, _) => {
                self.dialog = Some(Dialog::Palette(Launcher::new(ui, &self.menus())));
            }
            (Command::Theme(theme), _) => self.prefer(ui, |wish| wish.theme = theme),
            (Command::ColorBlind, _) => self.prefer(ui, |wish| wish.color_blind ^= true),
            (Command::Meter, _) => self.prefer(ui, |wish| wish.hides_meter ^= true),
            (Reload, Some(workspace)) if workspace.desk.document.is_modified() => {
                self.dialog = Some(Dialog::Reload);
            }
            (Command::Overwrite, _) => self.dialog = Some(Dialog::Overwrite),
            (Command::Import, _) => self.dialog = Some(Dialog::Import(Box::default())),
            (Command::Export(format), Some(workspace)) => {
                self.dialog =
                    Some(Dialog::Export(ExportDialog::new(format, &workspace.desk.document)));
            }
            (Save, _) => self.save(ui, Document::save, None),
            (SaveAs, Some(workspace)) => {
                let dialog = PathDialog::for_saving(&workspace.desk.document, None);
                self.dialog = Some(Dialog::SaveAs(dialog, None));
            }
            (Command::SaveAsVariant, Some(workspace)) if workspace.can(command) => {
                let dialog = VariantDialog::new(&workspace.desk.document);
                self.dialog = Some(Dialog::SaveAsVariant(dialog.into()));
            }
            (_, Some(workspace)) => workspace.run(ui, command),
            (_, None) => {}
        }
    }

    fn prefer(&mut self, ui: &Ui, change: impl FnOnce(&mut Preferences)) {
        self.preferences.change(change);
        self.preferences.apply(ui);
    }

    fn open_recent(&mut self, ui: &Ui, path: &Path) {
        match Workspace::open(path) {
            Ok(workspace) => self.open(ui, workspace),
            Err(problems) => {
                let mut dialog = PathDialog::at(path);
                dialog.fail(problems);
                self.dialog = Some(Dialog::Open(dialog));
                if !path.exists() {
                    self.prefer(ui, |wish| wish.recent.retain(|recent| recent.path != path));
                }
            }
        }
    }

    /// Runs a command that may put an end to the open scenario.
    fn leave(&mut self, ui: &Ui, command: Command) {
        match self.has_unsaved_game() {
            true => self.dialog = Some(Dialog::UnsavedGame(command)),
            false => self.leave_game(ui, command),
        }
    }

    fn leave_game(&mut self, ui: &Ui, command: Command) {
        match command {
            Command::New => self.dialog = Some(Dialog::New(Box::default())),
            Command::Open => self.dialog = Some(Dialog::Open(PathDialog::default())),
            Command::NewMod => self.dialog = Some(Dialog::NewMod(ModdingDialog::default())),
            Command::OpenRecent(_) | Command::OpenDropped => {
                self.open_recent(ui, &self.wanted.clone())
            }
            Command::Recover => {
                if let Some(workspace) = self.autosave.recover() {
                    self.open(ui, workspace);
                }
            }
            Command::Close => self.workspace = None,
            _ => {
                self.may_close = true;
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Saves in place or, where that can't be done, asks for a folder.
    fn save(
        &mut self,
        ui: &Ui,
        how: fn(&mut Document) -> Result<(), Problem>,
        then: Option<Command>,
    ) {
        let Some(Workspace { desk: Desk { document, .. }, .. }) = &mut self.workspace else {
            return;
        };
        let on_disk = matches!(document.root(), Root::Disk(_));
        match on_disk.then(|| how(document)) {
            Some(Ok(())) => self.after_saving(ui, then),
            outcome => {
                let dialog = PathDialog::for_saving(document, outcome.and_then(Result::err));
                self.dialog = Some(Dialog::SaveAs(dialog, then));
            }
        }
    }

    fn after_saving(&mut self, ui: &Ui, then: Option<Command>) {
        // With no unsaved work left, changes to the other files can be taken up.
        self.workspace.iter_mut().for_each(|workspace| workspace.look_at_disk(ui));
        self.workspace.iter().for_each(|open| self.preferences.note(&open.desk.document));
        then.into_iter().for_each(|command| self.leave(ui, command));
    }

    fn show_dialog(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let document = self.workspace.as_mut().map(|workspace| &mut workspace.desk.document);
        let reply = match (&mut dialog, document) {
            (Dialog::New(form), _) => {
                form.show(ui).map(|document| self.open(ui, Workspace::new(document)))
            }
            (Dialog::NewMod(form), _) => form.show(ui, &*self.picker).map(|document| {
                self.open(ui, Workspace::new(document));
                Jump::Script(INIT.into(), None).go(ui);
            }),
            (Dialog::Import(form), document) => form
                .show(ui, &*self.picker, document.as_deref())
                .map(|agreed| self.import(ui, agreed)),
            (Dialog::Export(form), Some(document)) => form.show(ui, &*self.picker, document),
            (Dialog::Open(form), _) => {
                form.open(ui, &*self.picker, Workspace::open).map(|opened| self.open(ui, opened))
            }
            (Dialog::SaveAs(form, then), Some(document)) => {
                (form.save(ui, &*self.picker, document)).map(|()| self.after_saving(ui, *then))
            }
            (Dialog::SaveAsVariant(form), Some(document)) => {
                form.show(ui, &*self.picker, document).map(|()| self.after_saving(ui, None))
            }
            (Dialog::Unsaved(then), Some(document)) => {
                unsaved::show(ui, &document.scenario().title).map(|answer| match answer {
                    unsaved::Answer::Save => self.save(ui, Document::save, Some(*then)),
                    unsaved::Answer::Discard => self.leave(ui, *then),
                })
            }
            (Dialog::UnsavedGame(then), _) => {
                let play = self.workspace.as_ref().map(|open| &open.play);
                let text = play.and_then(|it| Some(it.unsaved()? + " " + it.how_to_save()));
                let text = text.unwrap_or_default();
                dialogs::confirm(ui, "Leave the game?", &text, "Leave the game")
                    .map(|()| self.leave_game(ui, *then))
            }
            (Dialog::Reload, Some(_)) => {
                let text = "Your unsaved changes will be lost. To keep both versions, cancel and use Save as.";
                dialogs::confirm(ui, "Reload from disk?", text, "Drop my changes").map(|()| {
                    self.workspace
                        .iter_mut()
                        .for_each(|workspace| workspace.run(ui, Command::Reload))
                })
            }
            (Dialog::Overwrite, Some(_)) => {
                let text = "The other program's changes will be lost. To keep both versions, cancel and use Save as.";
                dialogs::confirm(ui, "Overwrite the files?", text, "Keep mine")
                    .map(|()| self.save(ui, Document::overwrite, None))
            }
            (Dialog::DiscardLost, _) => {
                let text = "This is the only copy of it.";
                dialogs::confirm(ui, "Discard the unsaved work?", text, "Discard it")
                    .map(|()| self.autosave.discard_lost())
            }
            (Dialog::Palette(launcher), _) => launcher.show(ui).map(|action| match action {
                Action::Run(command) => self.run(ui, command),
                Action::Go(jump) => jump.go(ui),
            }),
            (_, None) => Reply::Cancelled,
        };
        match reply {
            Reply::Waiting => self.dialog = Some(dialog),
            _ => ui.request_repaint(),
        }
    }
}
