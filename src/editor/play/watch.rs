//! Opens one of a playtest's games, to be stepped through.

use super::commands::{Dialog, Wish};
use super::umpire::Umpire;
use super::{Play, Seats};
use crate::game::Loaded;
use crate::playtest::Run;
use crate::problem::Problem;

/// One game of a playtest.
#[derive(Clone)]
pub struct Sample {
    run: Box<Run>,
    seed: u64,
}

impl Play {
    /// Plays the game with this seed again and shows it, after asking if that would lose another.
    pub fn watch(&mut self, run: Run, seed: u64) {
        let sample = Sample { run: run.into(), seed };
        match self.is_unsaved() {
            true => self.dialog = Some(Dialog::Watch(sample)),
            false => self.wish = Some(Wish::Watch(sample)),
        }
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }
}

impl Sample {
    /// A whole game stands at its start, and one that failed at its last good position.
    pub fn open(self, seats: Seats) -> Result<Umpire, Vec<Problem>> {
        let Sample { run, seed } = self;
        let loaded = Loaded { game: run.game(seed)?, mismatch: None, players: run.players() };
        let mut umpire = Umpire::resume(loaded, seats)?;
        match run.report.failures.get(&seed) {
            Some(problem) => umpire.notice = Some(super::shown::Notice::Failed(problem.clone())),
            None if umpire.is_over() => {
                umpire.seek(0);
                umpire.note(format!(
                    "This is the playtest's game with seed {seed}. The timeline under the map steps \
                     through it."
                ));
            }
            None => {}
        }
        Ok(umpire)
    }
}
