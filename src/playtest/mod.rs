//! Batches of games between computer players.
//!
//! Invariant: a report depends on the scenario and the [`Batch`] alone, never on the number of
//! threads or on which game ends first. Its size doesn't grow with the number of games.

mod report;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub use report::Report;

use crate::ai::{Level, Player};
use crate::game::{Answer, Game, Rejection, Setup};
use crate::problem::Problem;
use crate::scenario::Document;

/// Which games to play.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    pub games: u64,
    /// The first game's. Each later game has the next seed.
    pub setup: Setup,
    /// In the order of the scenario's sides. Any left out have the default level.
    pub levels: Vec<Level>,
}

impl Batch {
    pub fn new(games: u64, seed: u64) -> Batch {
        Batch { games, setup: Setup::with_seed(seed), levels: Vec::new() }
    }

    /// Plays the games on up to `jobs` threads. As each ends, `progress` gets its seed and, if it
    /// failed, why. A game that fails stops no other; a scenario with errors plays none.
    pub fn run(
        &self,
        document: &Document,
        jobs: usize,
        progress: impl Fn(u64, Option<&Problem>) + Sync,
    ) -> Result<Report, Vec<Problem>> {
        let report = Mutex::new(Report::new(document.scenario().sides.len()));
        let next = AtomicU64::new(0);
        let work = |mut game: Game| {
            game.hurry();
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for number in numbers.take_while(|number| *number < self.games) {
                let seed = self.setup.seed.wrapping_add(number);
                let failure = self.play(&mut game, seed).err();
                progress(seed, failure.as_ref());
                report.lock().expect("no thread has panicked").add(seed, &game, failure);
            }
        };
        let compile = || Game::compile(document, &self.setup);
        let game = compile()?;
        thread::scope(|scope| {
            // A thread that the system refuses only leaves more games for the others.
            let others: Vec<_> = (1..self.games.min(jobs as u64))
                .flat_map(|_| crate::script::thread().spawn_scoped(scope, || compile().map(work)))
                .collect();
            work(game);
            others.into_iter().try_for_each(|other| other.join().expect("no thread has panicked"))
        })?;
        Ok(report.into_inner().expect("no thread has panicked"))
    }

    fn play(&self, game: &mut Game, seed: u64) -> Result<(), Problem> {
        let sides = game.scenario().sides.clone();
        let level = |side| self.levels.get(side).copied().unwrap_or_default();
        let mut players: Vec<Player> =
            (0..sides.len()).map(|side| Player::new(level(side), seed, side)).collect();
        game.restart(seed)?;
        while let Some(decision) = game.decision() {
            let side = sides.iter().position(|side| *side == decision.side);
            let answer = players[side.expect("a decision is a side's")].choose(game)?;
            give(game, answer)?;
        }
        Ok(())
    }
}

/// Gives an answer that the rules offered, so that even a refusal is a fault of theirs.
pub(crate) fn give(game: &mut Game, answer: Answer) -> Result<(), Problem> {
    game.answer(answer).map_err(|rejection| match rejection {
        Rejection::Failed(problem) => problem,
        Rejection::Refused(refusal) => {
            let (file, line) = refusal.source.unzip();
            let cause = format!("rule {} refused an order that had been allowed", refusal.rule);
            Problem::error(file.unwrap_or_else(|| game.main_file().into()), cause)
                .at_line(line)
                .with_help(refusal.reason)
        }
    })
}
