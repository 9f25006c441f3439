//! Works the editor as a designer does. Hexes are given by their printed labels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use sandtable::internals::editor::App;
use sandtable::internals::game::Game;
use sandtable::internals::hex::{Grid, Hex};
use sandtable::internals::scenario::{Document, Scenario, Unit};

pub struct Editor {
    pub harness: Harness<'static, App>,
    /// Set when any thread asks for a frame at once.
    woken: Arc<AtomicBool>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Editor {
    pub fn new(app: App) -> Editor {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
        let show = |ui: &mut egui::Ui, app: &mut App| app.show(ui);
        let harness = builder.with_max_steps(60).build_ui_state(show, app);
        let woken = Arc::new(AtomicBool::new(false));
        let mut editor = Editor { harness, woken: woken.clone() };
        editor.harness.ctx.set_request_repaint_callback(move |request| {
            woken.fetch_or(request.delay.is_zero(), Ordering::SeqCst);
        });
        editor.settle();
        editor
    }

    /// Opens a path or a shipped scenario.
    pub fn open(source: impl AsRef<Path>) -> Editor {
        Editor::new(App::new(Some(Document::open(source.as_ref()).unwrap())))
    }

    /// Opens an empty map of 12 by 8 clear hexes.
    pub fn blank() -> Editor {
        let sides = ["union".into(), "confederate".into()];
        let document = Document::blank("Blank", "blue-and-gray", &sides, Grid::new(12, 8), "clear");
        Editor::new(App::new(Some(document)))
    }

    /// Runs frames until the editor asks for no more. It fails if that never happens.
    pub fn settle(&mut self) {
        self.harness.step();
        loop {
            while self.is_busy() {
                std::thread::sleep(std::time::Duration::from_millis(1));
                self.harness.step();
            }
            self.harness.run();
            // A job may have ended since the last frame, with its result still to be taken.
            self.woken.store(false, Ordering::SeqCst);
            self.harness.step();
            if !self.is_busy() && !self.woken.load(Ordering::SeqCst) {
                return;
            }
        }
    }

    /// Runs frames until something that another thread or a timer brings about is so.
    pub fn wait_for(&mut self, what: &str, is_so: impl Fn(&Editor) -> bool) {
        for _ in 0..5000 {
            if is_so(self) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.harness.step();
        }
        panic!("{what} never came");
    }

    pub fn is_busy(&self) -> bool {
        self.harness.state().is_busy(&self.harness.ctx)
    }

    pub fn document(&self) -> &Document {
        self.harness.state().document().expect("a scenario is open")
    }

    pub fn scenario(&self) -> &Scenario {
        self.document().scenario()
    }

    /// A copy of the game in play.
    pub fn game(&self) -> Game {
        let save = self.harness.state().ask_game(|game| game.to_save()).expect("a game is in play");
        let loaded = Game::from_save(&save.recv().unwrap(), "the game").unwrap();
        assert_eq!(loaded.mismatch, None);
        loaded.game
    }

    pub fn hex(&self, label: &str) -> Hex {
        self.scenario().map.grid.parse(label).unwrap()
    }

    pub fn terrain(&self, label: &str) -> &str {
        self.scenario().map.terrain_at(self.hex(label))
    }

    pub fn unit(&self, id: &str) -> &Unit {
        self.scenario().units.iter().find(|unit| unit.id == id).expect("the unit exists")
    }

    /// A hex's centre on the screen.
    pub fn at(&self, label: &str) -> Pos2 {
        self.harness.state().hex_center(self.hex(label)).unwrap()
    }

    /// The mean of some hexes' centres: the middle of a hexside for two, a corner for three.
    pub fn between(&self, labels: &[&str]) -> Pos2 {
        let sum = labels.iter().fold(Pos2::ZERO, |sum, label| sum + self.at(label).to_vec2());
        sum / labels.len() as f32
    }

    /// Whether some widget's text holds this.
    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The last widget of this name that takes input, which is the topmost.
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let takes_input = |node: &Node| {
            !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun | Role::Unknown)
        };
        let found = self.harness.query_all(By::new().label(name)).rfind(takes_input);
        found.unwrap_or_else(|| panic!("nothing is named {name:?} in {:#?}", self.harness.root()))
    }

    /// Where a button, list entry or box is.
    pub fn position_of(&self, name: &str) -> Pos2 {
        self.control(name).rect().intersect(self.harness.ctx.content_rect()).center()
    }

    /// Clicks a button, list entry or box.
    pub fn click(&mut self, name: &str) {
        self.drag(&[self.position_of(name)]);
    }

    pub fn tab(&mut self, name: &str) {
        self.harness.get_by_role_and_label(Role::Tab, name).click();
        self.settle();
    }

    /// Picks from a menu or a drop-down list.
    pub fn pick(&mut self, list: &str, entry: &str) {
        self.click(list);
        self.click(entry);
    }

    /// Types over the text of a box, a character at a time.
    pub fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.key_press(Key::Backspace);
        self.type_text(text);
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|c| self.harness.event(Event::Text(c.into())));
        self.settle();
    }

    pub fn text_in(&self, name: &str) -> String {
        self.control(name).value().unwrap_or_default()
    }

    pub fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Presses a key with Ctrl.
    pub fn command(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.settle();
    }

    pub fn click_hex(&mut self, label: &str) {
        self.drag(&[self.at(label)]);
    }

    /// Presses at the first point, jumps to each of the others and lets go at the last.
    pub fn drag(&mut self, points: &[Pos2]) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, points);
    }

    pub fn drag_hexes(&mut self, labels: &[&str]) {
        self.drag(&labels.iter().map(|label| self.at(label)).collect::<Vec<_>>());
    }

    pub fn right_click(&mut self, at: Pos2) {
        self.drag_with(PointerButton::Secondary, Modifiers::NONE, &[at]);
    }

    pub fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(points[0]);
        self.harness.event(event(points[0], true));
        points[1..].iter().for_each(|point| self.harness.hover_at(*point));
        self.harness.event(event(points[points.len() - 1], false));
        self.settle();
    }
}
