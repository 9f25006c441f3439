//! Lines of play: looking back, branching, and going on under a changed scenario.
//!
//! Invariant: orders are lost only by an undo, or with a line that the user deletes. Whatever else
//! would drop some keeps them first, as a line of their own.

use std::ops::Range;
use std::path::PathBuf;

use super::shown::{Shown, fresh_number};
use super::umpire::Umpire;
use crate::game::{Game, Rejection, Replayed, Stop};
use crate::problem::Problem;
use crate::scenario::Document;

/// Before looking back by more orders than this, the line is copied. An autosave or a branch would
/// otherwise have to play them all again.
const FAR: usize = 200;

/// One way that the game went, as it stands after its last order.
#[derive(Clone, Default)]
pub struct Line {
    /// From 1, in the order in which the lines began.
    pub number: usize,
    pub turn: u32,
    pub orders: usize,
    pub is_over: bool,
    pub unsaved: bool,
    /// Whether notes have been typed since it was saved.
    pub has_new_notes: bool,
    /// Where it was loaded from or last saved.
    pub path: Option<PathBuf>,
    /// The version of the open scenario that it was last offered. With none, it keeps its own rules.
    pub version: Option<u64>,
}

impl Line {
    pub fn name(&self) -> String {
        format!("Line {}", self.number)
    }

    /// Whether it has notes that no save holds, or such orders and is not over.
    pub fn is_at_risk(&self) -> bool {
        self.has_new_notes || self.unsaved && !self.is_over
    }

    /// The same line, with the game's position as its last.
    pub fn ending_at(self, game: &Game) -> Line {
        let (turn, orders) = (game.turn(), game.orders_given());
        Line { turn, orders, is_over: game.decision().is_none(), ..self }
    }
}

/// What came of the last change to the scenario, or what a game that was loaded holds that is new.
#[derive(Clone)]
pub enum News {
    /// With the number of moves that took another path.
    Replayed(usize),
    /// With the line that keeps the old game.
    Stopped(Box<Stop>, usize),
    Broken(Problem),
    /// The orders that others have given since the last of the side to decide, and their lines of the log.
    Unseen {
        orders: Range<usize>,
        lines: Range<usize>,
    },
}

/// The game as it was last played. Each change is replayed from it until another order is given,
/// so that taking back a change that cut the game short brings all of it back.
pub struct Source {
    game: Game,
    line: Line,
}

impl Umpire {
    /// Shows the position after `count` orders.
    pub fn seek(&mut self, count: usize) {
        if self.line.orders.saturating_sub(count) > FAR {
            // If this fails, it is tried again and told when the save is needed.
            self.whole_line().ok();
        }
        let mut outcome = self.game.go_to(count);
        self.unread = None;
        let (count, last) = (self.game.orders_given(), self.game.answers().next_back().cloned());
        self.traces.clear();
        // The last order's arrows start from where its units were before it.
        if let Some(last) = last.filter(|_| outcome.is_ok() && count > self.game.earliest()) {
            outcome = self.game.go_to(count - 1).and_then(|()| {
                self.traces = self.traces_of(&last);
                self.game.go_to(count)
            });
        }
        self.traces = self.traces.iter().filter(|trace| self.is_in_sight(trace)).cloned().collect();
        self.reveal = self.traces.last().and_then(|trace| trace.path.last().copied());
        self.looks_back = self.game.can_redo();
        self.hold_computer();
        self.refresh(outcome);
    }

    /// Does something with the game at the end of its line, and then goes back to where it was.
    pub fn at_end<T>(&mut self, work: impl FnOnce(&Game) -> T) -> Result<T, Rejection> {
        let at = self.game.orders_given();
        if self.looks_back {
            self.game.go_to(usize::MAX)?;
        }
        let result = work(&self.game);
        self.game.go_to(at).map(|()| result)
    }

    /// The line in play as a save, to its last order.
    pub fn whole_line(&mut self) -> Result<&str, Rejection> {
        let key = (self.edition, self.seats.clone());
        let save = match self.whole_line.take().filter(|(old, _)| *old == key) {
            Some((_, save)) => save,
            None => {
                let players = self.seats.players(&self.scenario.sides);
                self.at_end(|game| game.to_save_with(players))?
            }
        };
        Ok(&self.whole_line.insert((key, save)).1)
    }

    /// Gives a new order. In the past, that starts a new line.
    pub fn play(
        &mut self,
        order: impl FnOnce(&mut Game) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let old = self.looks_back.then(|| self.whole_line().map(String::from)).transpose()?;
        order(&mut self.game)?;
        if let Some(save) = old {
            self.keep(self.line.clone(), save);
            self.begin_line();
        }
        self.looks_back = false;
        self.settle();
        Ok(())
    }

    /// Makes the game as it stands the one that later changes are replayed from.
    pub fn settle(&mut self) {
        self.edition = fresh_number();
        self.source = None;
        self.news.take_if(|news| !matches!(news, News::Broken(_)));
    }

    pub(super) fn keep(&mut self, line: Line, save: String) {
        self.saves.insert(line.number, save);
        self.others.push(line);
    }

    fn take_kept(&mut self, number: usize) -> Option<Line> {
        self.saves.remove(&number);
        let place = self.others.iter().position(|line| line.number == number)?;
        Some(self.others.remove(place))
    }

    /// Forgets one of the other lines.
    pub fn delete_line(&mut self, number: usize) {
        self.take_kept(number);
        if self.source.as_ref().is_some_and(|source| source.line.number == number) {
            self.settle();
        }
    }

    fn begin_line(&mut self) {
        let last = self.others.iter().map(|line| line.number).max().unwrap_or(0);
        self.line = Line { number: last + 1, version: self.line.version, ..Line::default() };
    }

    /// Puts another game on the table, and gives the one that was there.
    fn swap(&mut self, mut game: Game) -> Result<Game, Problem> {
        game.copy_notes(&self.game);
        game.view_as(
            self.game.viewer().filter(|side| game.scenario().sides.iter().any(|it| it == side)),
        )?;
        let Shown { line, others, sight, .. } = self.shown.clone();
        self.shown =
            Shown { line, others, sight, looks_back: game.can_redo(), ..Shown::of(&game)? };
        self.chronicle = self.now.chronicle.clone();
        self.players.clear();
        Ok(std::mem::replace(&mut self.game, game))
    }

    /// Goes over to the end of another line.
    pub fn switch(&mut self, number: usize) {
        if let Err(trouble) = self.try_to_switch(number) {
            self.tell(Some(trouble));
        }
    }

    fn try_to_switch(&mut self, number: usize) -> Result<(), Rejection> {
        let Some(save) = self.saves.get(&number) else { return Ok(()) };
        // A replay that stopped short of this line, and was not played on, holds nothing new.
        let is_new = self.source.take().is_none_or(|source| source.line.number != number);
        let loaded = Game::from_save(save, "the line of play");
        let loaded = loaded.map_err(|mut problems| Rejection::Failed(problems.remove(0)))?;
        let left = is_new.then(|| self.whole_line().map(String::from)).transpose()?;
        self.swap(loaded.game).map_err(Rejection::Failed)?;
        left.into_iter().for_each(|save| self.keep(self.line.clone(), save));
        self.line = self.take_kept(number).unwrap_or_default().ending_at(&self.game);
        self.hold_computer();
        self.start_draft();
        Ok(())
    }

    /// Leaves the game under its last good rules, since this version of the scenario has an error.
    pub fn refuse(&mut self, problem: Problem, version: u64) {
        self.line.version = self.line.version.and(Some(version));
        self.news = Some(News::Broken(problem));
    }

    /// Plays the game again, to the same point, under this version of the scenario.
    pub fn replay(&mut self, document: &Document, version: u64) {
        if let Err(problem) = self.try_to_replay(document, version) {
            self.refuse(problem, version);
        }
    }

    fn try_to_replay(&mut self, document: &Document, version: u64) -> Result<(), Problem> {
        let chosen = self.draft.unit.map(|unit| self.unit(unit).id.clone());
        let at = if self.looks_back { self.game.orders_given() } else { usize::MAX };
        let failed = |why| problem_of(why, document.main_file());
        let replayed = match &self.source {
            Some(source) => source.game.replay_under(document),
            None => self.at_end(|game| game.replay_under(document)).map_err(failed)?,
        };
        let Replayed { mut game, stop, rerouted, .. } =
            replayed.map_err(|mut problems| problems.remove(0))?;
        let end = Line::default().ending_at(&game);
        game.go_to(at).map_err(failed)?;
        let looked_back = self.looks_back;
        let mut old = self.swap(game)?;
        if looked_back {
            old.go_to(usize::MAX).map_err(failed)?;
        }
        // The old game is kept as it stood, with every change that it took before this one.
        let is_whole = self.source.as_ref().is_none_or(|it| it.line.number == self.line.number);
        let kept = (stop.is_some() && is_whole).then(|| old.to_save());
        let source = self.source.take().unwrap_or(Source { game: old, line: self.line.clone() });
        let number = source.line.number;
        if stop.is_none() {
            self.take_kept(number);
            let unsaved = source.line.unsaved || source.line.path.is_some();
            let has_new_notes = self.line.has_new_notes;
            self.line = Line { unsaved, has_new_notes, ..source.line.clone() };
        } else if let Some(save) = kept {
            self.keep(Line { version: None, ..self.line.clone() }, save);
            self.begin_line();
        }
        let Line { turn, orders, is_over, .. } = end;
        self.line = Line { turn, orders, is_over, version: Some(version), ..self.line.clone() };
        if stop.is_some() {
            self.hold_computer();
        }
        self.news =
            Some(stop.map_or(News::Replayed(rerouted), |at| News::Stopped(at.into(), number)));
        self.source = Some(source);
        self.start_draft();
        let chosen = chosen.and_then(|id| self.game.find_unit(&id).ok());
        if let Some(unit) = chosen.filter(|unit| self.draft.decision.movers.contains(unit)) {
            self.choose_unit(unit);
        }
        Ok(())
    }
}

/// An order that was taken once can be refused later only if a script is at fault.
pub fn problem_of(rejection: Rejection, file: &str) -> Problem {
    match rejection {
        Rejection::Failed(problem) => problem,
        refused => Problem::error(file, refused.to_string()),
    }
}
