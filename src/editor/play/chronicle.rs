//! The window's copy of a game's log and orders.
//!
//! Invariant: following the game costs in proportion to what changed, and a copy costs nothing, as
//! copies share what they have in common. That holds because the log of a line of play only grows
//! and shrinks at its end, and this is told of every step back before any new order is given.

use std::ops::Range;

use rpds::VectorSync;

use crate::game::{Game, LogLine, Moment};

/// The most lines in a passage. A longer phase goes on in another.
pub const PASSAGE: usize = 200;

/// The lines of one turn.
#[derive(Clone)]
pub struct Chapter {
    pub turn: u32,
    /// The rules' name for the turn.
    pub title: Option<String>,
    /// Its first passage.
    first: usize,
}

#[derive(Clone, Default)]
pub struct Chronicle {
    pub lines: VectorSync<LogLine>,
    /// When each order of the line was given, with those ahead of this position.
    pub moments: VectorSync<Moment>,
    pub chapters: VectorSync<Chapter>,
    /// The first line of each run of lines from one phase.
    passages: VectorSync<usize>,
    /// The lines that are rolls.
    rolls: VectorSync<usize>,
    /// How many orders lead to the position.
    orders: usize,
}

/// The first of `range` that `is_before` fails for. It must hold for none after that.
pub fn first_not(mut range: Range<usize>, is_before: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if is_before(middle) { middle + 1..range.end } else { range.start..middle };
    }
    range.start
}

fn truncate<T>(list: &mut VectorSync<T>, length: usize) {
    while list.len() > length {
        list.drop_last_mut();
    }
}

fn drop_while<T>(list: &mut VectorSync<T>, is_gone: impl Fn(&T) -> bool) {
    while list.last().is_some_and(&is_gone) {
        list.drop_last_mut();
    }
}

impl Chronicle {
    /// Catches up with the game.
    pub fn follow(&mut self, game: &Game) {
        // The last line may be the note of a roll that was taken back, which comes and goes.
        let kept = self.lines.len().min(game.log_len()).saturating_sub(1);
        truncate(&mut self.lines, kept);
        drop_while(&mut self.rolls, |line| *line >= kept);
        drop_while(&mut self.passages, |line| *line >= kept);
        drop_while(&mut self.chapters, |chapter| chapter.first >= self.passages.len());
        game.log_from(kept).into_iter().for_each(|line| self.push(line, game));

        let orders = game.orders_given();
        let before = std::mem::replace(&mut self.orders, orders);
        truncate(&mut self.moments, game.moment_count());
        for order in (before..orders.min(self.moments.len())).chain(self.moments.len()..) {
            let Some(moment) = game.moment_at(order) else { break };
            if order < self.moments.len() {
                self.moments.set_mut(order, moment);
            } else {
                self.moments.push_back_mut(moment);
            }
        }
    }

    fn push(&mut self, line: LogLine, game: &Game) {
        let (place, turn) = (self.lines.len(), line.turn);
        let same_turn = self.lines.last().filter(|last| last.turn == turn);
        if same_turn.is_none() {
            // A rule that fails for the present turn is reported with the position.
            let title = (turn > 0).then(|| game.turn_title(turn).ok()?).flatten();
            self.chapters.push_back_mut(Chapter { turn, title, first: self.passages.len() });
        }
        let is_full = self.passages.last().is_some_and(|first| place - first >= PASSAGE);
        if is_full || same_turn.is_none_or(|last| last.phase != line.phase) {
            self.passages.push_back_mut(place);
        }
        if line.roll.is_some() {
            self.rolls.push_back_mut(place);
        }
        self.lines.push_back_mut(line);
    }

    fn start_of(&self, passage: usize) -> usize {
        self.passages.get(passage).copied().unwrap_or(self.lines.len())
    }

    fn passages_in(&self, chapter: usize) -> Range<usize> {
        let first = |chapter| self.chapters.get(chapter).map_or(self.passages.len(), |it| it.first);
        first(chapter)..first(chapter + 1)
    }

    pub fn lines_in(&self, chapter: usize) -> Range<usize> {
        let passages = self.passages_in(chapter);
        self.start_of(passages.start)..self.start_of(passages.end)
    }

    /// The lines of each of a chapter's passages.
    pub fn passages(&self, chapter: usize) -> impl Iterator<Item = Range<usize>> {
        self.passages_in(chapter).map(|passage| self.start_of(passage)..self.start_of(passage + 1))
    }

    pub fn last_roll(&self) -> Option<usize> {
        self.rolls.last().copied()
    }

    /// How many of the orders so far came before this line was written.
    pub fn orders_before(&self, line: usize) -> usize {
        first_not(0..self.orders, |order| self.moments[order].lines <= line)
    }

    /// How many of its first lines it shares with an earlier copy.
    pub fn shared_with(&self, other: &Chronicle) -> usize {
        let both = self.lines.len().min(other.lines.len());
        first_not(0..both, |line| std::ptr::eq(&self.lines[line], &other.lines[line]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Level, Player};
    use crate::game::Setup;
    use crate::scenario::Document;

    #[test]
    fn it_follows_orders_undos_and_jumps_and_writes_only_what_changed() {
        let document = Document::open("mill-creek".as_ref()).unwrap();
        let mut game = Game::start(&document, &Setup::with_seed(3)).unwrap();
        let (mut chronicle, mut player) = (Chronicle::default(), Player::new(Level::Quick, 3, 0));
        let is_note = |line: &LogLine| line.text.contains("taken back");
        let mut has_note = false;
        for step in 0..150 {
            let (old, orders) = (chronicle.clone(), game.orders_given());
            match step % 15 {
                _ if game.decision().is_none() => game.go_to(orders / 2).unwrap(),
                5 | 6 | 9 => drop(game.undo().unwrap()),
                7 => drop(game.redo().unwrap()),
                12 => game.go_to(orders - 3).unwrap(),
                13 => game.go_to(orders + 2).unwrap(),
                _ => player.choose(&mut game).map(|order| game.answer(order).unwrap()).unwrap(),
            }
            chronicle.follow(&game);
            let (log, moments, orders) = (game.log(), game.moments(), game.orders_given());
            assert!(chronicle.lines.iter().eq(&log), "step {step}");
            for (kept, moment) in chronicle.moments.iter().zip(&moments[..orders]) {
                assert_eq!((kept.turn, &kept.phase), (moment.turn, &moment.phase), "step {step}");
                // An order that wrote nothing may count a later note as before it, or not.
                assert!(log[kept.lines..moment.lines].iter().all(is_note), "step {step}");
            }
            assert_eq!(chronicle.moments.len(), moments.len());
            assert_eq!(chronicle.last_roll(), log.iter().rposition(|line| line.roll.is_some()));
            let chapters = 0..chronicle.chapters.len();
            let passages = chapters.flat_map(|chapter| chronicle.passages(chapter));
            let phases = log.chunk_by(|a, b| (a.turn, &a.phase) == (b.turn, &b.phase));
            assert!(passages.map(|lines| &log[lines]).eq(phases), "step {step}");
            assert!(chronicle.shared_with(&old) + 1 >= log.len().min(old.lines.len()));
            has_note |= log.iter().any(is_note);
        }
        assert!(has_note, "some roll was undone");
    }
}
