//! The game's own thread: it keeps the [`Game`], rules on clicks and plays the computer's sides.
//!
//! Invariant: all of a game's Lua runs here. A script that fails leaves the game as it was, stops
//! the computer and shows its problem.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Seats;
use super::chronicle::Chronicle;
use super::lines::{Source, problem_of};
use super::shown::{Notice, Position, Shown, Trace};
use crate::ai::{Level, Player};
use crate::game::{Answer, Game, Loaded, Rejection, UnitId};
use crate::hex::Hex;
use crate::problem::Problem;

/// How long the computer, at full speed, goes on deciding before the window is shown the position.
const SPURT: Duration = Duration::from_millis(80);
/// The most of the computer's orders that stay marked on the map.
const MOST_TRACES: usize = 40;

/// Whether the computer is paused. Both threads set it, and neither waits for the other.
#[derive(Clone, Default)]
pub struct Pause(Arc<AtomicBool>);

impl Pause {
    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set(&self, on: bool) {
        self.0.store(on, Ordering::Relaxed);
    }
}

pub struct Umpire {
    pub game: Game,
    pub shown: Shown,
    pub seats: Seats,
    pub pause: Pause,
    pub players: HashMap<String, (Level, Player)>,
    /// Each of the other lines as a save, by its number.
    pub saves: HashMap<usize, String>,
    pub source: Option<Source>,
    /// It runs ahead of the position's copy while a script keeps the position from being shown.
    pub chronicle: Chronicle,
    /// The line in play as a save, with the edition and the seats that it is of.
    pub whole_line: Option<((u64, Seats), String)>,
}

impl Deref for Umpire {
    type Target = Shown;

    fn deref(&self) -> &Shown {
        &self.shown
    }
}

impl DerefMut for Umpire {
    fn deref_mut(&mut self) -> &mut Shown {
        &mut self.shown
    }
}

impl Umpire {
    pub fn new(game: Game, seats: Seats) -> Result<Umpire, Vec<Problem>> {
        let shown = Shown::of(&game).map_err(|problem| vec![problem])?;
        let (pause, players, saves, source, whole_line) = Default::default();
        let chronicle = shown.now.chronicle.clone();
        let mut umpire =
            Umpire { game, shown, seats, pause, players, saves, source, chronicle, whole_line };
        umpire.choose_viewer().map_err(|problem| vec![problem])?;
        umpire.catch_up_with_viewer();
        Ok(umpire)
    }

    pub fn load(path: &Path, seats: Seats) -> Result<Umpire, Vec<Problem>> {
        let mut umpire = Umpire::resume(Game::load(path)?, seats)?;
        umpire.line.path = Some(path.into());
        Ok(umpire)
    }

    pub fn resume(loaded: Loaded, mut seats: Seats) -> Result<Umpire, Vec<Problem>> {
        seats.restore(&loaded.players);
        // A save that names no players was sent to whoever must now decide.
        let waiting = loaded
            .game
            .decision()
            .filter(|_| loaded.players.is_empty() && loaded.game.first_unseen_order().is_some());
        waiting.into_iter().for_each(|decision| seats.give_to_person(&decision.side));
        let mut umpire = Umpire::new(loaded.game, seats)?;
        // The position is there to be looked at, so the computer waits to be told to go on.
        umpire.hold_computer();
        let game = &umpire.game;
        umpire.shown.news = game.first_unseen_order().and_then(|first| {
            let lines = game.unseen_lines()?;
            Some(super::lines::News::Unseen { orders: first..game.orders_given(), lines })
        });
        if let Some(mismatch) = loaded.mismatch {
            umpire.note(format!(
                "The game goes on as saved, but its orders do not replay: {mismatch}"
            ));
        }
        Ok(umpire)
    }

    /// Saves the whole line, even while an earlier position is on show.
    pub fn save(&mut self, path: &Path) -> Result<(), Problem> {
        let players = self.seats.players(&self.scenario.sides);
        let saved = self.at_end(|game| game.save_with(players, path));
        saved.map_err(|why| problem_of(why, &path.display().to_string()))??;
        (self.line.path, self.line.unsaved) = (Some(path.into()), false);
        self.line.has_new_notes = false;
        self.settle();
        self.note(format!("Saved as {}.", path.display()));
        Ok(())
    }

    pub fn tell(&mut self, notice: Option<impl Into<Notice>>) {
        self.notice = notice.map(Into::into);
    }

    pub fn note(&mut self, text: String) {
        self.notice = Some(Notice::Note(text));
    }

    pub fn seat(&mut self, seats: Seats) {
        let was_in_hand = self.awaits_person(&self.seats);
        self.seats = seats;
        if self.has_secrets {
            self.refresh(Ok(()));
        } else if self.awaits_person(&self.seats) != was_in_hand {
            self.start_draft();
        }
    }

    /// Starts the draft for a game that has just been put on the table, as its viewer sees it.
    pub fn catch_up_with_viewer(&mut self) {
        match self.has_secrets || self.chronicle.lines.len() != self.game.log_len() {
            true => self.refresh(Ok(())),
            false => self.start_draft(),
        }
    }

    /// Catches up with the game, after trying to change it.
    pub fn refresh(&mut self, outcome: Result<(), Rejection>) {
        let position =
            self.choose_viewer().and_then(|()| Position::of(&self.game, &mut self.chronicle));
        let position = position.map(|now| self.now = now.into());
        (self.ids, self.turn_note) = (self.now.ids(), super::shown::turn_note(&self.game));
        let trouble = outcome.and(position.map_err(Rejection::Failed)).err();
        if trouble.is_some() {
            self.pause.set(true);
        }
        if !self.looks_back {
            self.shown.line = std::mem::take(&mut self.shown.line).ending_at(&self.game);
        }
        self.question = self.now.number;
        self.tell(trouble);
        self.start_draft();
    }

    /// The arrows for an answer that is about to be given.
    pub fn traces_of(&self, answer: &Answer) -> Vec<Trace> {
        let trace = |unit: UnitId, to: &[Hex], is_attack| {
            let (board, state) = (self.game.runtime().board(), self.game.runtime().state());
            let (at, side) = (state.unit(unit).at.map(|hex| board.hex(hex)), state.unit(unit).side);
            Trace {
                path: at.iter().chain(to).copied().collect(),
                side: self.scenario.sides[side].clone(),
                is_attack,
                order: self.game.orders_given(),
            }
        };
        let is_unseen = |unit: &UnitId| {
            self.has_secrets && self.game.runtime().state().unit(*unit).at.is_none()
        };
        match answer {
            Answer::Move(order) if is_unseen(&order.unit) => Vec::new(),
            Answer::Move(order) => vec![trace(order.unit, &order.path, false)],
            Answer::Attack(attack) => (attack.units.iter())
                .filter(|unit| !is_unseen(unit))
                .flat_map(|unit| attack.hexes.iter().map(|hex| trace(*unit, &[*hex], true)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Whether the viewer sees a unit where a move's arrow ends, now that it has been made.
    pub fn is_in_sight(&self, trace: &Trace) -> bool {
        let (board, state) = (self.game.runtime().board(), self.game.runtime().state());
        let end = trace.path.last().and_then(|hex| board.id(*hex));
        trace.is_attack || !self.has_secrets || end.is_some_and(|hex| !state.stack(hex).is_empty())
    }

    /// Notes where an order was given, if these are the arrows of an attack.
    fn note_attack(&mut self, traces: &[Trace]) {
        if traces.iter().any(|trace| trace.is_attack) {
            self.last_attack = traces.iter().flat_map(|trace| &trace.path).copied().collect();
        }
    }

    /// What stays the same while a side goes on making moves or attacks of its own choosing.
    fn open_question(&self) -> Option<(u32, Option<String>, String, String)> {
        let (view, decision) = (&self.now.view, &self.draft.decision);
        (decision.attacks || !decision.movers.is_empty())
            .then(|| (view.turn, view.phase.clone(), decision.side.clone(), decision.kind.clone()))
    }

    /// Gives a person's answer. One that is refused leaves the draft as it is, to be mended.
    pub fn give(&mut self, answer: Answer) {
        let (traces, is_attack) = (self.traces_of(&answer), matches!(answer, Answer::Attack(_)));
        let (question, asked, lines) = (self.question, self.open_question(), self.game.log_len());
        if let Err(rejection) = self.play(|game| game.answer(answer.clone())) {
            // Only a check says which mods had a say.
            return self.tell(self.game.check(&answer).err().or(Some(rejection)));
        }
        self.note_attack(&traces);
        (self.traces, self.line.unsaved, self.unread) = (traces, true, Some(lines));
        self.stay = if is_attack { 3.0 } else { 1.0 };
        self.pause.set(false);
        self.refresh(Ok(()));
        if !self.traces.is_empty() && asked.is_some() && asked == self.open_question() {
            self.question = question;
        }
    }

    /// Goes back to a person's previous decision.
    pub fn undo(&mut self) {
        match self.looks_back {
            true => self.wind(|game| {
                let could = game.orders_given() > game.earliest();
                game.go_to(game.orders_given().saturating_sub(1)).map(|()| could)
            }),
            false => self.wind(Game::undo),
        }
    }

    pub fn redo(&mut self) {
        self.wind(Game::redo);
    }

    /// The level of the computer, if the game now waits for it.
    fn due(&self) -> Option<Level> {
        self.seats.level(&self.scenario.sides, &self.game.decision()?.side)
    }

    fn wind(&mut self, step: fn(&mut Game) -> Result<bool, Rejection>) {
        let sides = &self.scenario.sides;
        let has_person = !self.seats.people(sides).is_empty();
        let mut outcome = step(&mut self.game);
        while outcome == Ok(true) && has_person && self.due().is_some() {
            outcome = step(&mut self.game);
        }
        if !self.looks_back {
            self.line.unsaved |= has_person;
            self.settle();
        }
        self.looks_back &= self.game.can_redo();
        self.hold_computer();
        self.traces.clear();
        self.unread = None;
        self.refresh(outcome.map(drop));
    }

    /// Keeps the computer from playing at once over a position that it didn't play up to.
    pub fn hold_computer(&mut self) {
        self.pause.set(self.due().is_some());
        self.players.clear();
    }

    /// Makes one of the computer's decisions or, at full speed, a run of them.
    pub fn let_computer_play(&mut self) {
        let (began, is_watched) = (Instant::now(), self.seats.delay() > 0.0);
        if self.due().is_none() {
            // The window is behind, as it is when the position can't be shown, and would ask again.
            return self.pause.set(true);
        }
        let mut outcome = None;
        while let Some(level) = self.due().filter(|_| !self.pause.is_on()) {
            let failed = outcome.insert(self.computer_decides(level, is_watched)).is_err();
            if failed || is_watched || began.elapsed() > SPURT {
                break;
            }
        }
        outcome.into_iter().for_each(|outcome| self.refresh(outcome));
    }

    fn computer_decides(&mut self, level: Level, is_watched: bool) -> Result<(), Rejection> {
        let side = self.game.decision().map(|decision| decision.side.clone()).unwrap_or_default();
        if self.players.get(&side).is_none_or(|(kept, _)| *kept != level) {
            let place = self.scenario.sides.iter().take_while(|name| **name != side).count();
            self.players.insert(side.clone(), (level, Player::new(level, self.seed, place)));
        }
        let (_, player) = self.players.get_mut(&side).expect("it was just seated");
        let answer = player.choose(&mut self.game).map_err(Rejection::Failed)?;
        let mut new = self.traces_of(&answer);
        self.play(|game| game.answer(answer))?;
        new.retain(|trace| self.is_in_sight(trace));
        self.note_attack(&new);
        // A battle stays on show longest, and an order with nothing to see hardly at all.
        self.stay = new.first().map_or(0.3, |trace| if trace.is_attack { 4.0 } else { 1.0 });
        self.reveal =
            new.last().and_then(|trace| trace.path.last().copied()).filter(|_| is_watched);
        let traces = &mut self.traces;
        traces.retain(|trace| trace.side == side);
        traces.extend(new);
        traces.drain(..traces.len().saturating_sub(MOST_TRACES));
        Ok(())
    }
}
