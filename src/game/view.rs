//! The position and the log, in the scenario's own terms, for showing to people.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::{Game, Layer, Overlay, UnitId, UnitStatus};
use crate::catalog::Veil;
use crate::hex::Hex;
use crate::problem::{Problem, suggest};
use crate::scenario::{Date, Map, Markers, Objective, Unit};
use crate::state::{Entry, Happening, PhaseRun};

/// The position as one side sees it, or as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub turn: u32,
    /// Whether the game is still being set up, so that `turn` has yet to begin.
    pub is_setting_up: bool,
    /// The rules' name for the turn, such as its hour.
    pub turn_title: Option<String>,
    /// The phase as people say it, with its side.
    pub phase: Option<String>,
    /// Every unit as it stands now, with all its fields. A [`super::UnitId`] is an index into this.
    pub units: Vec<Unit>,
    /// Where each of `units` is.
    pub statuses: Vec<UnitStatus>,
    /// When the turn begins, if the scenario has a calendar.
    pub date: Option<Date>,
    /// The value of every track, in the order declared.
    pub tracks: IndexMap<String, i64>,
    pub markers: Markers,
    /// The side that owns each place, area or box that has an owner.
    pub owners: IndexMap<String, String>,
    /// `g.vars`, with units as their ids and hexes as their labels.
    pub vars: serde_json::Value,
    /// In the order of the scenario's sides.
    pub scores: Vec<Score>,
    pub objectives: Vec<HeldHex>,
    /// What the rules have to tell the players: allowances, weather and the like.
    pub status: Vec<String>,
    /// What the rules lay over the whole map.
    pub veil: Option<Veil>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub side: String,
    pub total: f64,
    /// What the points are for.
    pub parts: Vec<(String, f64)>,
}

/// One hex of an objective.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldHex {
    pub hex: Hex,
    pub points: f64,
    pub held_by: Option<String>,
}

impl HeldHex {
    /// The hex as an objective of its own, for drawing.
    pub(crate) fn objective(&self) -> Objective {
        let (at, held_by) = (vec![self.hex], self.held_by.clone());
        Objective { place: None, at, points: self.points, held_by }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<String>,
    pub level: String,
    pub reason: Option<String>,
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    /// 0 for the set-up, before the first turn.
    pub turn: u32,
    /// The phase as people say it, with its side.
    pub phase: Option<String>,
    pub text: String,
    pub roll: Option<Roll>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub label: String,
    /// Such as `2d6+1`.
    pub dice: String,
    pub faces: Vec<u32>,
    /// What was added, by name.
    pub modifiers: Vec<(String, i64)>,
    /// With the modifiers.
    pub total: i64,
    /// Whatever else bears on it, such as the odds of a battle, a line for each.
    pub details: Vec<String>,
    /// The script and line that rolled.
    pub source: Option<(String, u32)>,
    /// Where it landed on an aid: see [`Game::read_roll`].
    pub cell: Option<std::sync::Arc<super::MarkedCell>>,
}

impl Game {
    pub fn turn(&self) -> u32 {
        self.runtime.state().clock.turn
    }

    pub(crate) fn turn_of_record(&self) -> u32 {
        self.runtime.state().clock.turn_of_record()
    }

    /// The name of the innermost phase that is being played.
    pub fn phase(&self) -> Option<&str> {
        self.runtime.state().clock.phase().map(|run| self.runtime.phases[run.phase].name.as_str())
    }

    /// The rules' name for a turn, such as its hour.
    pub fn turn_title(&self, turn: u32) -> Result<Option<String>, Problem> {
        self.runtime.turn_title(turn).map_err(|problem| *problem)
    }

    /// What people call a side of the scenario.
    pub fn side_title<'a>(&'a self, side: &'a str) -> &'a str {
        self.board().find_side(side).map_or(side, |side| self.board().side_title(side))
    }

    /// The map, with the changes made in play.
    pub fn map(&self) -> Cow<'_, Map> {
        self.board().map_now(&self.runtime.state())
    }

    /// The position as a side sees it or, with `None`, as [`Game::viewer`] does. A field that the
    /// side does not know is null.
    pub fn view(&self, side: Option<&str>) -> Result<View, Problem> {
        let Some(side) = side.map(|side| self.side_named(side)).transpose()? else {
            return self.view_now();
        };
        let view = self.wear(Some(side)).map_err(|problem| *problem).and_then(|()| self.view_now());
        self.wear(self.viewer).map_err(|problem| *problem).and(view)
    }

    fn view_now(&self) -> Result<View, Problem> {
        let (board, runtime) = (self.board(), &self.runtime);
        let objectives =
            runtime.stakes().map_err(|problem| *problem)?.into_iter().map(|stake| HeldHex {
                hex: board.hex(stake.hex),
                points: stake.points,
                held_by: stake.held_by.map(|side| board.scenario.sides[side].clone()),
            });
        let (turn_title, status) =
            (self.turn_title(self.turn())?, runtime.status_lines().map_err(|problem| *problem)?);
        let veil = runtime.veil().map_err(|problem| *problem)?;
        let state = runtime.state();
        let mut view = View {
            veil,
            turn: state.clock.turn,
            is_setting_up: state.clock.is_setting_up(),
            turn_title,
            phase: state.clock.phase().map(|run| self.phase_title(run)),
            units: state.units().map(|(id, _)| board.unit_now(&state, id)).collect(),
            statuses: state.units().map(|(_, unit)| unit.status).collect(),
            date: board.scenario.calendar.and_then(|dates| dates.date(state.clock.turn.into())),
            tracks: board.tracks_now(&state),
            markers: board.markers_now(&state),
            owners: board.owners_now(&state),
            vars: board.vars_json(&state),
            scores: self.scores(),
            objectives: objectives.collect(),
            status,
        };
        self.mark_unknowns(&mut view);
        Ok(view)
    }

    /// What the rules can show on the map now.
    pub fn overlays(&self) -> Vec<Overlay> {
        let all = self.runtime.overlays().enumerate();
        all.filter(|(at, _)| self.runtime.offers_overlay(*at)).map(|(_, o)| o.clone()).collect()
    }

    /// What an overlay shows now. `hex` and `unit` are those pointed at, for one that is `pointed`.
    pub fn overlay(
        &self,
        name: &str,
        hex: Option<Hex>,
        unit: Option<UnitId>,
    ) -> Result<Vec<Layer>, Problem> {
        let names = || self.runtime.overlays().map(|overlay| overlay.name.as_str());
        let index = names().position(|known| known == name).ok_or_else(|| {
            Problem::error(&self.main_file, format!("the rules declare no overlay \"{name}\""))
                .with_help(suggest(name, names()))
        })?;
        let hex = hex.and_then(|hex| self.board().id(hex));
        self.runtime.layers(index, hex, unit).map_err(|problem| *problem)
    }

    pub(super) fn phase_title(&self, run: PhaseRun) -> String {
        let title = &self.runtime.phases[run.phase].title;
        run.side.map_or_else(
            || title.clone(),
            |side| format!("{}: {title}", self.board().side_title(side)),
        )
    }

    fn scores(&self) -> Vec<Score> {
        let clock = &self.runtime.state().clock;
        let score = |(side, name): (usize, &String)| {
            let parts = clock.score.iter().filter(|part| part.side == side && part.points != 0.0);
            Score {
                side: name.clone(),
                total: clock.score_of(side),
                parts: parts.map(|part| (part.part.to_string(), part.points)).collect(),
            }
        };
        self.scenario().sides.iter().enumerate().map(score).collect()
    }

    /// How the game ended, once it has.
    pub fn result(&self) -> Option<GameResult> {
        let state = self.runtime.state();
        let verdict = state.clock.verdict.as_ref().filter(|_| state.clock.agenda.is_empty())?;
        let plain = if verdict.winner.is_some() { "Victory" } else { "Draw" };
        Some(GameResult {
            winner: verdict.winner.map(|side| self.scenario().sides[side].clone()),
            level: verdict.level.as_deref().unwrap_or(plain).into(),
            reason: verdict.reason.as_deref().map(String::from),
            scores: self.scores(),
        })
    }

    /// All that has happened, in order, less what is kept from the side that is looking.
    pub fn log(&self) -> Vec<LogLine> {
        self.log_from(0)
    }

    /// How many lines [`Game::log`] has.
    pub fn log_len(&self) -> usize {
        let entries = self.runtime.state().log().len();
        self.lines_before(entries)
    }

    /// How many lines come of the log's first entries.
    pub(super) fn lines_before(&self, entries: usize) -> usize {
        let unread = self.unread_entries().partition_point(|at| *at < entries);
        entries - unread + self.history.undone_rolls.partition_point(|at| *at <= entries)
    }

    /// The lines of [`Game::log`] from the one at this index on. Those before it cost nothing.
    pub fn log_from(&self, first: usize) -> Vec<LogLine> {
        let state = self.runtime.state();
        // Each roll that was taken back has a note, at this line.
        let notes = self.history.undone_rolls.iter().take_while(|at| **at <= state.log().len());
        let unread = self.unread_entries();
        let notes =
            notes.zip(0..).map(|(at, before)| at - unread.partition_point(|it| it < at) + before);
        // For each entry that is left out, how many come before it that are not.
        let gaps: Vec<usize> = unread.iter().zip(0..).map(|(at, before)| at - before).collect();
        let entry = |read: usize| read + gaps.partition_point(|gap| *gap <= read);
        let notes: Vec<usize> = notes.collect();
        let line = |line: usize| match notes.binary_search(&line) {
            Err(before) => self.log_line(&state.log()[entry(line - before)], entry(line - before)),
            Ok(before) => {
                let now = (state.clock.turn_of_record(), state.clock.phase());
                let next = state.log().get(entry(line - before));
                let (turn, phase) = next.map_or(now, |next| (next.turn, next.phase));
                let text = "A roll was seen here, and then taken back.".into();
                LogLine { turn, phase: phase.map(|run| self.phase_title(run)), text, roll: None }
            }
        };
        (first..self.log_len()).map(line).collect()
    }

    /// `index` is the entry's place in the log.
    pub(super) fn log_line(&self, entry: &Entry, index: usize) -> LogLine {
        let say = |phrase| self.board().say_at(&self.runtime.state(), phrase, index);
        let (text, roll) = match &entry.what {
            Happening::Note(phrase) => (say(phrase), None),
            Happening::Roll { label, dice, faces, total, working } => {
                let modifiers = working.modifiers.iter();
                let roll = Roll {
                    label: label.to_string(),
                    dice: dice.to_string(),
                    faces: faces.clone(),
                    modifiers: modifiers.map(|(name, n)| (name.to_string(), (*n).into())).collect(),
                    total: *total,
                    details: working.details.iter().map(say).collect(),
                    source: working.source.as_ref().map(super::why::owned),
                    cell: working.cell.clone(),
                };
                let is_plain = faces.len() == 1 && roll.modifiers.is_empty();
                let each = if is_plain { String::new() } else { format!(" {faces:?}") };
                let needs = working.needs.as_ref().map(|needs| format!(", needing {needs}"));
                let needs = needs.unwrap_or_default();
                (format!("Roll {dice} ({label}): {total}{each}{needs}"), Some(roll))
            }
        };
        LogLine {
            turn: entry.turn,
            phase: entry.phase.map(|run| self.phase_title(run)),
            text,
            roll,
        }
    }
}
