//! An open scenario, laid out in the chosen mode.
//!
//! Invariant: one undo takes back one gesture: a click, a drag, or a run of typing in one spot.
//! What the designer does decides where a gesture ends; no timer does.

use std::path::Path;

use egui::{CentralPanel, Event, Id, Key, Panel, Pos2, ScrollArea, Ui};

use super::canvas::Canvas;
use super::checker::Checker;
use super::command::{Command, Mode};
use super::dialogs::picker::FilePicker;
use super::disk::Stale;
use super::forces::Forces;
use super::map::MapTools;
use super::play::Play;
use super::pointer::Pointer;
use super::rules::script::ScriptPane;
use super::rules::{code, settings};
use super::tool::{Subject, Tool};
use super::{problems, status, theme};
use crate::files::{Folder, Root};
use crate::game::Game;
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Document, Edit};

const ZOOM_STEP: f32 = 1.3;

pub(super) struct Workspace {
    pub document: Document,
    pub mode: Mode,
    pub play: Play,
    pub stale: Option<Stale>,
    canvas: Canvas,
    checker: Checker,
    pointer: Pointer,
    map: MapTools,
    forces: Forces,
    script: ScriptPane,
    shows_problems: bool,
    /// Whether Map mode shows the units, which hide the terrain under them.
    shows_counters: bool,
    /// The hex under the pointer, and the widget with the keyboard, in the last frame.
    hovered: Option<Hex>,
    focused: Option<Id>,
}

impl Workspace {
    pub fn new(mut document: Document) -> Workspace {
        // The first look notes what the scripts hold.
        document.changed_on_disk();
        let checker = Checker::new(&document);
        Workspace {
            shows_problems: checker.has_errors(),
            shows_counters: true,
            document,
            mode: Mode::Map,
            play: Play::default(),
            stale: None,
            canvas: Canvas::default(),
            checker,
            pointer: Pointer::default(),
            map: MapTools::default(),
            forces: Forces::default(),
            script: ScriptPane::default(),
            hovered: None,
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
        Ok(Workspace { play, mode: Mode::Game, ..Workspace::new(document) })
    }

    /// Takes up what another program has changed, or says why it can't.
    pub fn look_at_disk(&mut self, ui: &Ui) {
        let changed = self.document.changed_on_disk();
        self.script.read_again();
        if changed.is_empty() {
            self.stale = None;
        } else if self.document.is_modified() {
            self.stale = Some(Stale::Conflict(changed));
        } else {
            self.reload(ui);
        }
    }

    /// Reads the files again. The mode, the view and the game in play stay as they are.
    fn reload(&mut self, ui: &Ui) {
        let folder = Folder::new(self.document.root().clone());
        let fresh = match Document::read(folder, self.document.main_file()) {
            Ok(document) => Workspace::new(document),
            Err(problems) => return self.stale = Some(Stale::Broken(problems)),
        };
        (self.document, self.checker, self.forces) = (fresh.document, fresh.checker, fresh.forces);
        self.shows_problems |= fresh.shows_problems;
        self.stale = None;
        self.script.read_again();
        self.drop_input(ui);
    }

    /// What a shortcut for `command` does here: over a game, that for saving saves the game.
    pub fn meaning_of_keys(&self, command: Command) -> Command {
        let shows_game = self.mode == Mode::Game && self.play.game().is_some();
        if command == Command::Save && shows_game { Command::SaveGame } else { command }
    }

    pub fn is_busy(&self) -> bool {
        !self.checker.is_current(&self.document)
    }

    /// Where a hex was on the screen in the last frame.
    pub fn hex_center(&self, hex: Hex) -> Pos2 {
        if self.mode == Mode::Game { &self.play.canvas } else { &self.canvas }.hex_center(hex)
    }

    fn is_for_play(&self, command: Command) -> bool {
        match command {
            Command::LoadGame | Command::SaveGame | Command::SaveGameAs | Command::EndGame => true,
            Command::Undo | Command::Redo => self.mode == Mode::Game,
            _ => false,
        }
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            _ if self.is_for_play(command) => self.play.can(command),
            Command::Reload => matches!(self.document.root(), Root::Disk(_)),
            Command::Undo => self.document.can_undo(),
            Command::Redo => self.document.can_redo(),
            Command::ZoomIn | Command::ZoomOut | Command::FitMap => self.mode != Mode::Rules,
            _ => true,
        }
    }

    /// Whether a command that shows or hides something has it showing.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Counters => self.shows_counters,
            Command::Problems => self.shows_problems,
            _ => false,
        }
    }

    /// Ends any drag or typing, before the scenario changes under it.
    fn drop_input(&mut self, ui: &Ui) {
        self.pointer.cancel();
        // A form's box would go on showing what was typed in it.
        if self.focused != Some(code::id()) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    pub fn run(&mut self, ui: &Ui, command: Command) {
        self.drop_input(ui);
        let (is_possible, is_for_play) = (self.can(command), self.is_for_play(command));
        let canvas = if self.mode == Mode::Game { &mut self.play.canvas } else { &mut self.canvas };
        match command {
            _ if !is_possible => {}
            _ if is_for_play => self.play.run(command),
            Command::Undo => drop(self.document.undo()),
            Command::Redo => drop(self.document.redo()),
            Command::ZoomIn => canvas.zoom_by(ZOOM_STEP),
            Command::ZoomOut => canvas.zoom_by(1.0 / ZOOM_STEP),
            Command::FitMap => canvas.fit(),
            Command::Counters => self.shows_counters ^= true,
            Command::Problems => self.shows_problems ^= true,
            Command::Reload => self.reload(ui),
            Command::Play => self.start_game(ui),
            Command::Show(mode) => self.mode = mode,
            _ => {}
        }
    }

    /// Starts a game from the set-up as it is now, or lists the errors that prevent one.
    fn start_game(&mut self, ui: &Ui) {
        self.look_at_disk(ui);
        self.checker.check_now(&self.document);
        self.shows_problems = self.checker.has_errors();
        if !self.shows_problems {
            self.play.run(Command::Play);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, picker: &dyn FilePicker) {
        if self.gesture_ended(ui) {
            self.document.begin_stroke();
        }
        let before = (self.document.revision(), self.hovered);
        self.status_bar(ui);
        self.problems_panel(ui);
        match self.mode {
            Mode::Map => self.tool_mode(ui),
            Mode::Forces => {
                let subject = subject(&self.document, &self.checker);
                let form = |ui: &mut Ui| scrolling(ui, |ui| self.forces.unit_form(ui, subject));
                let edit = side_panel(Panel::right("unit"), 280.0).show(ui, form).inner;
                self.apply(edit);
                self.tool_mode(ui);
            }
            Mode::Rules => self.rules_mode(ui),
            Mode::Game => self.game_mode(ui),
        }
        if self.play.show_dialog(ui, &self.document, &self.checker.catalog, picker) {
            self.mode = Mode::Game;
        }
        self.checker.poll(ui, &self.document);
        if before != (self.document.revision(), self.hovered) {
            ui.request_repaint();
        }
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
        !self.pointer.is_held() && (refocused || ui.input(|input| input.events.iter().any(is_new)))
    }

    fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) {
        edits.into_iter().for_each(|edit| self.document.apply(edit));
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        let hint = match self.mode {
            Mode::Map => self.map.hint(),
            Mode::Forces => self.forces.hint(),
            Mode::Rules => "Point at a param's name to see what it does.",
            Mode::Game => return self.play.status_bar(ui),
        };
        let (map, catalog) = (&self.document.scenario().map, &self.checker.catalog);
        let under = self.hovered.take().map(|hex| status::describe(map, catalog, hex));
        let (under, problems) = (under.unwrap_or_default(), &self.checker.problems);
        self.shows_problems ^= status::show(ui, &self.document, &under, hint, problems);
    }

    fn problems_panel(&mut self, ui: &mut Ui) {
        if !self.shows_problems {
            return;
        }
        let panel = Panel::bottom("problems").resizable(true).default_size(150.0);
        panel.size_range(80.0..=320.0).frame(theme::panel()).show(ui, |ui| {
            ui.take_available_space();
            egui::Sides::new().show(
                ui,
                |ui| ui.label(theme::title("Problems")),
                |ui| self.shows_problems ^= ui.button("Hide").clicked(),
            );
            if self.checker.problems.is_empty() {
                theme::note(ui, "Nothing is wrong with this scenario.");
            }
            let scripts = self.script.files(&self.document);
            if let Some(problem) = problems::list(ui, &self.checker.problems, &scripts) {
                self.mode = Mode::Rules;
                self.script.go_to(problem);
            }
        });
    }

    /// The mode's tool beside the map.
    fn tool_mode(&mut self, ui: &mut Ui) {
        let Workspace { document, checker, canvas, pointer, .. } = self;
        let tool: &mut dyn Tool =
            if self.mode == Mode::Map { &mut self.map } else { &mut self.forces };
        let panel = |ui: &mut Ui| {
            ui.take_available_space();
            tool.panel(ui, subject(document, checker))
        };
        let edits = side_panel(Panel::left("tools"), 252.0).show(ui, panel).inner;
        edits.into_iter().for_each(|edit| document.apply(edit));
        if let Some(hex) = tool.take_reveal() {
            canvas.reveal(hex);
        }

        let mut scene = subject(document, checker).scene();
        if self.mode == Mode::Map && !self.shows_counters {
            scene.units = &[];
        }
        let view = CentralPanel::no_frame().show(ui, |ui| canvas.show(ui, &scene)).inner;
        tool.overlay(subject(document, checker), &view);
        for drag in pointer.drags(ui, &view) {
            if drag.began {
                // The tools' keys work again, as they do after a click.
                ui.memory_mut(|memory| memory.stop_text_input());
                document.begin_stroke();
            }
            let edits = tool.drag(subject(document, checker), &view, &drag);
            edits.into_iter().for_each(|edit| document.apply(edit));
            ui.request_repaint();
        }
        self.hovered = view.pointer().and_then(|at| view.hex_at(at));
        self.apply(self.forces.take_drop(self.document.scenario(), &view));
    }

    fn game_mode(&mut self, ui: &mut Ui) {
        if let Some(problem) = self.play.show(ui)
            && self.script.files(&self.document).contains(&problem.file)
        {
            self.mode = Mode::Rules;
            self.script.go_to(&problem);
        }
    }

    fn rules_mode(&mut self, ui: &mut Ui) {
        let (scenario, catalog) = (self.document.scenario(), &self.checker.catalog);
        let form = |ui: &mut Ui| scrolling(ui, |ui| settings::show(ui, scenario, catalog));
        let edits = side_panel(Panel::left("settings"), 380.0).show(ui, form).inner;
        self.apply(edits);
        let problems = &self.checker.problems;
        let edits = self.script.show(ui, &self.document, problems, !self.shows_problems);
        self.apply(edits);
    }
}

fn subject<'a>(document: &'a Document, checker: &'a Checker) -> Subject<'a> {
    Subject { scenario: document.scenario(), catalog: &checker.catalog }
}

pub(super) fn side_panel(panel: Panel, width: f32) -> Panel {
    panel.frame(theme::panel()).default_size(width).size_range(width * 0.9..=width * 1.6)
}

pub(super) fn scrolling<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().auto_shrink(false).show(ui, add).inner
}
