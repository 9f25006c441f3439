//! A game, with all that the window shows of it.
//!
//! Invariant: the rules are asked only when something changes, never just to draw a frame. A
//! script that fails leaves the game as it was, stops the computer and shows its problem.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use super::Seats;
use super::draft::Draft;
use crate::ai::{Level, Player};
use crate::draw::Scene;
use crate::game::{Answer, Game, GameResult, HeldHex, LogLine, Refusal, Rejection, UnitId, View};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::{Map, Objective, Unit};

/// How long the computer may go on deciding in one frame.
const FRAME_SHARE: Duration = Duration::from_millis(25);
/// The most of the computer's orders that stay marked on the map.
const MOST_TRACES: usize = 40;

/// Something to tell the player, until the next click.
pub enum Notice {
    Refused(Refusal),
    Failed(Problem),
    Note(String),
}

impl From<Rejection> for Notice {
    fn from(rejection: Rejection) -> Notice {
        match rejection {
            Rejection::Refused(refusal) => Notice::Refused(refusal),
            Rejection::Failed(problem) => Notice::Failed(problem),
        }
    }
}

/// An arrow that shows an order that was given.
pub struct Trace {
    pub path: Vec<Hex>,
    pub side: String,
    pub is_attack: bool,
    /// The same for all the arrows of one order.
    pub order: u64,
}

/// The game as it stands.
pub struct Position {
    pub view: View,
    pub map: Map,
    objectives: Vec<Objective>,
    pub log: Vec<LogLine>,
    pub result: Option<GameResult>,
}

impl Position {
    fn of(game: &Game) -> Result<Position, Problem> {
        let view = game.view(None)?;
        let objectives = view.objectives.iter().map(HeldHex::objective).collect();
        let map = game.map().into_owned();
        Ok(Position { view, map, objectives, log: game.log(), result: game.result() })
    }
}

pub struct Table {
    pub game: Game,
    pub now: Position,
    /// Each of the position's units.
    pub ids: Vec<UnitId>,
    pub draft: Draft,
    pub notice: Option<Notice>,
    /// What was done since a person last gave an order.
    pub traces: Vec<Trace>,
    /// A hex to bring into view.
    pub reveal: Option<Hex>,
    /// It counts whatever needs a new frame.
    pub changes: u64,
    pub paused: bool,
    pub unsaved: bool,
    /// Where the game was loaded from or last saved.
    pub path: Option<PathBuf>,
    /// How many of the log's latest lines are shown.
    pub log_shown: usize,
    players: HashMap<String, (Level, Player)>,
    /// When the last order began to show, and for how many of the speed's delays it stays.
    shown: (Option<f64>, f64),
}

impl Table {
    pub fn new(game: Game) -> Result<Table, Vec<Problem>> {
        let now = Position::of(&game).map_err(|problem| vec![problem])?;
        let mut table = Table {
            ids: now.view.units.iter().filter_map(|unit| game.find_unit(&unit.id).ok()).collect(),
            game,
            now,
            draft: Draft::default(),
            notice: None,
            traces: Vec::new(),
            reveal: None,
            changes: 0,
            paused: false,
            unsaved: false,
            path: None,
            log_shown: 200,
            players: HashMap::new(),
            shown: (None, 1.0),
        };
        table.start_draft();
        Ok(table)
    }

    pub fn load(path: &Path) -> Result<Table, Vec<Problem>> {
        let loaded = Game::load(path)?;
        let mut table = Table { path: Some(path.into()), ..Table::new(loaded.game)? };
        if let Some(mismatch) = loaded.mismatch {
            let note =
                format!("The game goes on as saved, but its orders do not replay: {mismatch}");
            table.tell(Some(Notice::Note(note)));
        }
        Ok(table)
    }

    pub fn save(&mut self, path: &Path) -> Result<(), Problem> {
        self.game.save(path)?;
        (self.path, self.unsaved) = (Some(path.into()), false);
        self.tell(Some(Notice::Note(format!("Saved as {}.", path.display()))));
        Ok(())
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            map: &self.now.map,
            units: &self.now.view.units,
            objectives: &self.now.objectives,
            ..Scene::new(self.game.scenario(), self.game.catalog())
        }
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.now.view.units[id.index()]
    }

    pub fn label(&self, hex: Hex) -> String {
        self.now.map.grid.label(hex)
    }

    /// The level of the computer, if the pending decision is its to make.
    fn computer(&self, seats: &Seats) -> Option<Level> {
        seats.level(&self.game.scenario().sides, &self.game.decision()?.side)
    }

    pub fn awaits_person(&self, seats: &Seats) -> bool {
        self.game.decision().is_some() && self.computer(seats).is_none()
    }

    pub fn tell(&mut self, notice: Option<impl Into<Notice>>) {
        self.notice = notice.map(Into::into);
        self.changes += 1;
    }

    /// Catches up with the game, after trying to change it.
    fn refresh(&mut self, outcome: Result<(), Rejection>) {
        let position = Position::of(&self.game).map(|now| self.now = now);
        let trouble = outcome.and(position.map_err(Rejection::Failed)).err();
        self.paused |= trouble.is_some();
        self.tell(trouble);
        self.start_draft();
    }

    /// The arrows for an answer that is about to be given.
    fn traces_of(&self, answer: &Answer) -> Vec<Trace> {
        let trace = |unit: UnitId, to: &[Hex], is_attack| {
            let Unit { at, side, .. } = self.unit(unit);
            Trace {
                path: at.iter().chain(to).copied().collect(),
                side: side.clone(),
                is_attack,
                order: self.changes,
            }
        };
        match answer {
            Answer::Move(order) => vec![trace(order.unit, &order.path, false)],
            Answer::Attack(attack) => (attack.units.iter())
                .flat_map(|unit| attack.hexes.iter().map(|hex| trace(*unit, &[*hex], true)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Gives a person's answer. One that is refused leaves the draft as it is, to be mended.
    pub fn give(&mut self, answer: Answer) {
        let (traces, is_attack) = (self.traces_of(&answer), matches!(answer, Answer::Attack(_)));
        if let Err(rejection) = self.game.answer(answer) {
            return self.tell(Some(rejection));
        }
        (self.traces, self.unsaved, self.paused) = (traces, true, false);
        self.shown = (None, if is_attack { 3.0 } else { 1.0 });
        self.refresh(Ok(()));
    }

    pub fn end(&mut self) {
        let outcome = self.game.stop_early();
        self.refresh(outcome);
    }

    /// Goes back to a person's previous decision.
    pub fn undo(&mut self, seats: &Seats) {
        self.wind(seats, Game::undo);
    }

    pub fn redo(&mut self, seats: &Seats) {
        self.wind(seats, Game::redo);
    }

    fn wind(&mut self, seats: &Seats, step: fn(&mut Game) -> Result<bool, Rejection>) {
        let sides = &self.game.scenario().sides;
        let has_person = sides.iter().any(|side| seats.level(sides, side).is_none());
        let mut outcome = step(&mut self.game);
        while outcome == Ok(true) && has_person && self.computer(seats).is_some() {
            outcome = step(&mut self.game);
        }
        // The computer would at once play over what was taken back, and its plans are out of date.
        self.paused = self.computer(seats).is_some();
        self.players.clear();
        self.traces.clear();
        self.unsaved |= has_person;
        self.refresh(outcome.map(drop));
    }

    /// Makes the computer's decisions that are due in this frame, and asks for the next frame.
    pub fn let_computer_play(&mut self, ui: &Ui, seats: &Seats) {
        let (began, now) = (Instant::now(), ui.input(|input| input.time));
        while let Some(level) = self.computer(seats).filter(|_| !self.paused) {
            let wait = *self.shown.0.get_or_insert(now) + self.shown.1 * seats.delay() - now;
            if wait > 0.0 || began.elapsed() > FRAME_SHARE {
                return ui.request_repaint_after(Duration::from_secs_f64(wait.max(0.0)));
            }
            let outcome = self.computer_decides(level, seats.delay() > 0.0);
            self.refresh(outcome);
        }
    }

    fn computer_decides(&mut self, level: Level, is_watched: bool) -> Result<(), Rejection> {
        let Some(side) = self.game.decision().map(|decision| decision.side.clone()) else {
            return Ok(());
        };
        if self.players.get(&side).is_none_or(|(kept, _)| *kept != level) {
            let place = self.game.scenario().sides.iter().take_while(|name| **name != side).count();
            self.players
                .insert(side.clone(), (level, Player::new(level, self.game.setup().seed, place)));
        }
        let (_, player) = self.players.get_mut(&side).expect("it was just seated");
        let answer = player.choose(&mut self.game).map_err(Rejection::Failed)?;
        let traces = self.traces_of(&answer);
        // A battle stays on show longest, and an order with nothing to see hardly at all.
        let stay = traces.first().map_or(0.3, |trace| if trace.is_attack { 4.0 } else { 1.0 });
        self.game.answer(answer)?;
        self.shown = (None, stay);
        self.reveal =
            traces.last().and_then(|trace| trace.path.last().copied()).filter(|_| is_watched);
        self.traces.retain(|trace| trace.side == side);
        self.traces.extend(traces);
        self.traces.drain(..self.traces.len().saturating_sub(MOST_TRACES));
        Ok(())
    }
}
