//! Plays games on several threads.
//!
//! Invariant: games are handed on in the order of their seeds, with no gap. So whenever play stops,
//! what has been handed on is just what a shorter batch would have given.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::Batch;
use crate::ai::Player;
use crate::game::{EventName, Facts, Game};
use crate::problem::Problem;
use crate::scenario::Document;

/// One game of a batch.
pub(crate) struct Played {
    pub seed: u64,
    pub end: Result<Ending, Problem>,
}

/// A game that was played to its end.
pub(crate) struct Ending {
    pub winner: Option<usize>,
    pub level: String,
    pub scores: Vec<f64>,
    pub turn: u32,
    pub moves: u64,
    pub battles: u64,
    /// For each of [`Game::event_names`], whether it happened.
    pub events: Vec<bool>,
    pub facts: Box<Facts>,
}

struct Queue<F> {
    /// The numbers of the rounds that nobody has taken.
    untaken: Range<u64>,
    /// The number of the next round to hand on.
    due: u64,
    /// Rounds that have ended before their turn.
    early: BTreeMap<u64, Vec<Played>>,
    take: F,
}

struct Pool<F> {
    queue: Mutex<Queue<F>>,
    has_room: Condvar,
    /// How far play may run ahead of a slow game.
    window: u64,
    is_closed: AtomicBool,
}

/// Plays a round for each number, which is one game of each entrant on that seed of its batch.
/// It ends early when `take` breaks or `cancel` is set.
pub(super) fn play(
    entrants: &[(&Document, &Batch)],
    numbers: Range<u64>,
    jobs: usize,
    cancel: &Arc<AtomicBool>,
    take: impl FnMut(&[Played]) -> ControlFlow<()> + Send,
) -> Result<(), Vec<Problem>> {
    let threads = (numbers.end - numbers.start).min(jobs as u64);
    let queue = Queue { due: numbers.start, untaken: numbers, early: BTreeMap::new(), take };
    let pool = Pool {
        queue: Mutex::new(queue),
        has_room: Condvar::new(),
        window: 64 + 4 * threads,
        is_closed: AtomicBool::new(false),
    };
    let work = || {
        let tables = entrants.iter().map(|(document, batch)| Table::new(document, batch, cancel));
        tables.collect::<Result<Vec<_>, _>>().map(|tables| pool.work(tables, cancel))
    };
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more games for the others.
        let others: Vec<_> =
            (1..threads).flat_map(|_| crate::script::thread().spawn_scoped(scope, work)).collect();
        let own = work();
        others
            .into_iter()
            .map(|other| other.join().expect("no thread has panicked"))
            .fold(own, Result::and)
    })
}

impl<F> Pool<F> {
    fn lock(&self) -> MutexGuard<'_, Queue<F>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self, _held: MutexGuard<Queue<F>>) {
        self.is_closed.store(true, Relaxed);
        self.has_room.notify_all();
    }
}

impl<F: FnMut(&[Played]) -> ControlFlow<()>> Pool<F> {
    fn work(&self, mut tables: Vec<Table>, cancel: &AtomicBool) {
        let _guard = CloseOnPanic(self);
        let is_over = || cancel.load(Relaxed) || self.is_closed.load(Relaxed);
        while let Some(number) = self.next() {
            let round = tables.iter_mut().map(|table| table.play(number, &is_over)).collect();
            let mut queue = self.lock();
            let (Some(round), false) = (round, self.is_closed.load(Relaxed)) else {
                return self.close(queue);
            };
            let Queue { due, early, take, .. } = &mut *queue;
            early.insert(number, round);
            while let Some(round) = early.remove(due) {
                *due += 1;
                if take(&round).is_break() {
                    return self.close(queue);
                }
            }
            self.has_room.notify_all();
        }
    }

    fn next(&self) -> Option<u64> {
        let is_open = || !self.is_closed.load(Relaxed);
        let is_full =
            |queue: &mut Queue<F>| is_open() && queue.untaken.start - queue.due >= self.window;
        let waited = self.has_room.wait_while(self.lock(), is_full);
        waited.unwrap_or_else(PoisonError::into_inner).untaken.next().filter(|_| is_open())
    }
}

/// Keeps the other threads from waiting for ever for a game that a bug has ended.
struct CloseOnPanic<'a, F>(&'a Pool<F>);

impl<F> Drop for CloseOnPanic<'_, F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close(self.0.lock());
        }
    }
}

/// One thread's copy of an entrant's game.
struct Table<'a> {
    game: Game,
    batch: &'a Batch,
    events: Vec<EventName>,
}

impl<'a> Table<'a> {
    fn new(
        document: &Document,
        batch: &'a Batch,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Table<'a>, Vec<Problem>> {
        let mut game = Game::compile(document, &batch.setup)?;
        game.hurry();
        game.runtime().heed(cancel);
        Ok(Table { events: game.event_names(), game, batch })
    }

    /// `None` if the game was given up.
    fn play(&mut self, number: u64, is_over: &dyn Fn() -> bool) -> Option<Played> {
        let (game, seed) = (&mut self.game, self.batch.setup.seed.wrapping_add(number));
        let end = play_out(game, self.batch, seed, is_over)
            .transpose()
            .filter(|_| !is_over())?
            .map(|mut facts| {
                let result = game.result().expect("a game with nothing to decide is over");
                let winner = result.winner.and_then(|side| game.scenario().side_index(&side));
                facts.end(game, winner);
                let (moves, battles) = game.moves_and_battles();
                Ending {
                    winner,
                    level: result.level,
                    scores: result.scores.iter().map(|score| score.total).collect(),
                    turn: game.turn(),
                    moves: moves as u64,
                    battles: battles as u64,
                    events: self.events.iter().map(|event| game.has_happened(event)).collect(),
                    facts,
                }
            });
        Some(Played { seed, end })
    }
}

/// Plays one game from its set-up to its end, unless `is_over` says to give it up.
pub(super) fn play_out(
    game: &mut Game,
    batch: &Batch,
    seed: u64,
    is_over: &dyn Fn() -> bool,
) -> Result<Option<Box<Facts>>, Problem> {
    if is_over() {
        return Ok(None);
    }
    let sides = 0..game.scenario().sides.len();
    let mut players: Vec<Player> =
        sides.map(|side| Player::new(batch.level(side), seed, side)).collect();
    let (mut facts, mut done) = game.noting(Box::default(), |game| game.restart(seed));
    while let (Ok(()), Some(side)) = (&done, game.deciding_side()) {
        if is_over() {
            return Ok(None);
        }
        let answer = players[side].choose(game)?;
        facts.before_answer(game, &answer);
        (facts, done) = game.noting(facts, |game| game.answer_as_offered(answer));
    }
    done.map(|()| Some(facts))
}
