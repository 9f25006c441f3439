//! An open scenario, laid out in the chosen mode.
//!
//! Invariant: one undo takes back one gesture: a click, a drag, or a run of typing in one spot.
//! What the designer does decides where a gesture ends; no timer does.

use std::path::Path;

use egui::{Event, Id, Key, Panel, Ui};

use super::canvas::{Canvas, ZOOM_STEP};
use super::command::{Command, Mode};
use super::desk::Desk;
use super::dialogs::picker::FilePicker;
use super::disk::Stale;
use super::forces::Forces;
use super::jump::Jump;
use super::map::MapTools;
use super::play::Play;
use super::playtest::Playtest;
use super::rules::{Page, Rules, code};
use super::tool::Tool;
use super::watch::Watch;
use super::{disk, problems, status, theme};
use crate::files::{Folder, Root};
use crate::game::Game;
use crate::problem::Problem;
use crate::scenario::Document;

/// What waits for the check of the scenario as it is now.
#[derive(Clone, Copy, PartialEq)]
enum AfterCheck {
    ListErrors,
    StartGame(Command),
}

pub(super) struct Workspace {
    pub desk: Desk,
    pub mode: Mode,
    pub play: Play,
    pub playtest: Playtest,
    stale: Option<Stale>,
    watch: Watch,
    map: MapTools,
    pub forces: Forces,
    pub rules: Rules,
    shows_problems: bool,
    after_check: Option<AfterCheck>,
    /// Whether the last frame had a map view.
    shows_map: bool,
    /// The widget with the keyboard in the last frame.
    focused: Option<Id>,
}

impl Workspace {
    pub fn new(mut document: Document) -> Workspace {
        // The first look notes what the scripts hold.
        document.look_at_disk();
        let desk = Desk::new(document);
        Workspace {
            shows_problems: false,
            after_check: Some(AfterCheck::ListErrors),
            desk,
            mode: Mode::Map,
            play: Play::default(),
            playtest: Playtest::default(),
            stale: None,
            watch: Watch::default(),
            map: MapTools::default(),
            forces: Forces::default(),
            rules: Rules::default(),
            shows_map: true,
            focused: None,
        }
    }

    /// Opens a scenario or a saved game.
    pub fn open(path: &Path) -> Result<Workspace, Vec<Problem>> {
        match Game::is_save(path) {
            true => Workspace::from_save(path),
            false => Document::open(path).map(Workspace::new),
        }
    }

    pub fn from_save(path: &Path) -> Result<Workspace, Vec<Problem>> {
        let (play, document) = Play::from_save(path)?;
        Ok(Workspace { play, mode: Mode::Play, ..Workspace::new(document) })
    }

    /// Takes up what another program has changed, or says why it can't.
    pub fn look_at_disk(&mut self, ui: &Ui) {
        let before = self.desk.document.revision();
        let changed = self.desk.document.look_at_disk();
        if self.desk.document.revision() != before {
            self.desk.checker.hurry(&self.desk.document);
        }
        self.rules.script.read_again();
        if changed.is_empty() {
            self.stale = None;
        } else if self.desk.document.is_modified() {
            self.stale = Some(Stale::Conflict(changed));
        } else {
            self.reload(ui);
        }
    }

    /// Reads the files again. The mode, the view and the game in play stay as they are.
    fn reload(&mut self, ui: &Ui) {
        let folder = Folder::new(self.desk.document.root().clone());
        self.desk.document = match Document::read(folder, self.desk.document.main_file()) {
            Ok(document) => document,
            Err(problems) => return self.stale = Some(Stale::Broken(problems)),
        };
        self.desk.document.look_at_disk();
        self.desk.checker.hurry(&self.desk.document);
        self.after_check.get_or_insert(AfterCheck::ListErrors);
        self.stale = None;
        self.rules.script.read_again();
        self.drop_input(ui);
    }

    /// What a shortcut for `command` does here: over a game, that for saving saves the game.
    pub fn meaning_of_keys(&self, command: Command) -> Command {
        let shows_game = self.mode == Mode::Play && self.play.has_game();
        if command == Command::Save && shows_game { Command::SaveGame } else { command }
    }

    pub fn has_dialog(&self) -> bool {
        self.play.has_dialog() || self.playtest.has_dialog()
    }

    pub fn canvas(&self) -> &Canvas {
        match self.mode {
            Mode::Play => &self.play.canvas,
            Mode::Playtest => self.playtest.canvas(),
            _ => &self.desk.canvas,
        }
    }

    fn is_for_play(&self, command: Command) -> bool {
        match command {
            Command::LoadGame | Command::SaveGame | Command::SaveGameAs | Command::EndGame => true,
            Command::SavePosition | Command::Report => true,
            Command::Undo | Command::Redo => self.mode == Mode::Play,
            _ => false,
        }
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            _ if self.is_for_play(command) => self.play.can(command),
            Command::Sheets => self.play.can(command),
            Command::Reload => matches!(self.desk.document.root(), Root::Disk(_)),
            Command::SaveAsVariant => {
                matches!(self.desk.document.root(), Root::Disk(_) | Root::Shipped(_))
            }
            Command::Undo => self.desk.document.can_undo(),
            Command::Redo => self.desk.document.can_redo(),
            Command::ZoomIn
            | Command::ZoomOut
            | Command::FitMap
            | Command::GoToHex
            | Command::Layer(_)
            | Command::Minimap => self.shows_map,
            _ => true,
        }
    }

    /// Whether a command that shows or hides something has it showing.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Layer(layer) => self.canvas().shows(layer),
            Command::Minimap => self.canvas().shows_minimap,
            Command::Problems => self.shows_problems,
            _ => false,
        }
    }

    /// Ends any drag or typing, before the scenario changes under it.
    fn drop_input(&mut self, ui: &Ui) {
        self.desk.pointer.cancel();
        // A form's box would go on showing what was typed in it.
        if self.focused != Some(code::id()) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    pub fn run(&mut self, ui: &Ui, command: Command) {
        self.drop_input(ui);
        let (is_possible, is_for_play) = (self.can(command), self.is_for_play(command));
        let canvas = match self.mode {
            Mode::Play => &mut self.play.canvas,
            Mode::Playtest => self.playtest.canvas_mut(),
            _ => &mut self.desk.canvas,
        };
        match command {
            _ if !is_possible => {}
            _ if is_for_play => self.play.run(command),
            Command::Undo => drop(self.desk.document.undo()),
            Command::Redo => drop(self.desk.document.redo()),
            Command::ZoomIn => canvas.zoom_by(ZOOM_STEP),
            Command::ZoomOut => canvas.zoom_by(1.0 / ZOOM_STEP),
            Command::FitMap => canvas.fit(),
            Command::GoToHex => canvas.ask_where_to_go(),
            Command::Layer(layer) => canvas.set_shown(layer, !canvas.shows(layer)),
            Command::Minimap => canvas.shows_minimap ^= true,
            Command::Problems => self.shows_problems ^= true,
            Command::Console => {
                self.rules.script.open_console();
                (self.mode, self.rules.page) = (Mode::Rules, Page::Lua);
            }
            Command::Reference => {
                self.rules.script.open_reference();
                (self.mode, self.rules.page) = (Mode::Rules, Page::Lua);
            }
            Command::Charts if self.mode == Mode::Play && self.play.has_game() => {
                self.play.browse_charts();
            }
            Command::Charts => (self.mode, self.rules.page) = (Mode::Rules, Page::Charts),
            Command::Sheets if self.mode != Mode::Play && self.play.shows_sheets() => {
                self.mode = Mode::Play;
            }
            Command::Sheets => {
                self.mode = Mode::Play;
                self.play.run(command);
            }
            Command::Reload => self.reload(ui),
            Command::Play | Command::NewGame => self.start_game(ui, command),
            Command::Show(mode) => self.mode = mode,
            _ => {}
        }
    }

    /// Starts a game from the set-up as it is now, or lists the errors that prevent one.
    fn start_game(&mut self, ui: &Ui, command: Command) {
        self.look_at_disk(ui);
        self.desk.checker.hurry(&self.desk.document);
        self.after_check = Some(AfterCheck::StartGame(command));
    }

    fn follow_checks(&mut self, ui: &Ui) {
        let Desk { checker, document, .. } = &mut self.desk;
        checker.poll(ui, document);
        match self.after_check.take_if(|_| checker.is_current(document)) {
            Some(_) if checker.has_errors() => self.shows_problems = true,
            Some(AfterCheck::StartGame(command)) => self.play.run(command),
            _ => {}
        }
    }

    /// Gives a command whose button was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        picker: &dyn FilePicker,
        has_meter: bool,
    ) -> Option<Command> {
        let refocused = ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
        if self.watch.poll(ui, &self.desk.document) || refocused {
            self.look_at_disk(ui);
        }
        let command = disk::show(ui, &mut self.stale);
        if self.gesture_ended(ui) {
            self.desk.document.begin_stroke();
        }
        self.follow_checks(ui);
        let before = (self.desk.document.revision(), self.desk.hovered);
        if self.play.follow(ui, &self.desk) {
            self.mode = Mode::Play;
        }
        if self.map.takes_dropped_file(ui, self.mode == Mode::Map) {
            self.mode = Mode::Map;
        }
        self.playtest.follow(ui, &self.desk, self.mode, has_meter);
        self.status_bar(ui);
        self.problems_panel(ui);
        match self.mode {
            Mode::Map => self.map.show(ui, &mut self.desk, picker),
            Mode::Forces => self.forces.show(ui, &mut self.desk),
            Mode::Rules => {
                self.rules.show(ui, &mut self.desk, &mut self.play, !self.shows_problems)
            }
            Mode::Play => self.play.show(ui, &mut self.desk),
            Mode::Playtest => self.playtest.show(ui, &mut self.desk, &mut self.play, picker),
        }
        self.shows_map = self.canvas().is_on_show(ui);
        if let Some(jump) = Jump::take(ui) {
            self.jump(jump);
        }
        self.play.show_dialog(ui, &self.desk, picker);
        if before != (self.desk.document.revision(), self.desk.hovered) {
            ui.request_repaint();
        }
        command
    }

    /// Whether this frame's input is the start of something new.
    fn gesture_ended(&mut self, ui: &Ui) -> bool {
        let focused = ui.memory(|memory| memory.focused());
        let refocused = std::mem::replace(&mut self.focused, focused) != focused;
        let typing = ui.text_edit_focused();
        let is_new = |event: &Event| match event {
            Event::Key { key, pressed: true, .. } => {
                use Key::*;
                let moves =
                    matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Home | End);
                !typing || moves || matches!(key, Enter | PageUp | PageDown)
            }
            Event::PointerButton { pressed, .. } => *pressed,
            Event::Cut | Event::Paste(_) | Event::AccessKitActionRequest(_) => true,
            _ => false,
        };
        !self.desk.pointer.is_held()
            && (refocused || ui.input(|input| input.events.iter().any(is_new)))
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        let hint = match self.mode {
            Mode::Map => self.map.hint(),
            Mode::Forces => self.forces.hint(),
            Mode::Rules => self.rules.hint(),
            Mode::Playtest => "",
            Mode::Play => return self.play.status_bar(ui),
        };
        let hovered = self.desk.hovered.take();
        let owners = &self.desk.document.scenario().owners;
        let under = hovered.map(|hex| status::describe(&self.desk.subject().scene(), owners, hex));
        let under = under.unwrap_or_default();
        let problems = &self.play.problems(&self.desk.checker.problems);
        let news = |ui: &mut Ui| {
            if self.play.news(ui) {
                self.mode = Mode::Play;
            }
            if self.mode != Mode::Playtest && self.playtest.status(ui) {
                self.mode = Mode::Playtest;
                ui.request_repaint();
            }
        };
        self.shows_problems ^= status::show(ui, &self.desk.document, &under, hint, problems, news);
    }

    fn problems_panel(&mut self, ui: &mut Ui) {
        if !self.shows_problems {
            return;
        }
        let panel = Panel::bottom("problems").resizable(true).default_size(150.0);
        panel.size_range(80.0..=320.0).frame(theme::panel(ui)).show(ui, |ui| {
            ui.take_available_space();
            egui::Sides::new().show(
                ui,
                |ui| {
                    ui.label(theme::title(ui, "Problems"));
                    if self.desk.checker.has_errors() {
                        ui.weak("Further checks wait until the errors are mended.");
                    }
                },
                |ui| self.shows_problems ^= ui.button("Hide").clicked(),
            );
            let listed = self.play.problems(&self.desk.checker.problems);
            if listed.is_empty() {
                theme::note(ui, "Nothing is wrong with this scenario.");
            }
            problems::list(ui, &listed, true);
        });
    }
}
