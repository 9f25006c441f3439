//! Batches of games between computer players, and what can be learnt from them.
//!
//! Invariant: a result depends on the scenario and the [`Study`] alone, never on the number of
//! threads or shards, or on which game ends first. Its size doesn't grow with the number of games.

mod findings;
pub(crate) mod html;
mod json;
mod margins;
mod plots;
mod pool;
mod report;
mod results;
mod rows;
mod run;
mod running;
pub(crate) mod shard;
mod stats;
mod study;
mod subject;
mod sums;
mod tune;
mod values;
pub(crate) mod words;

pub use findings::{Finding, Topic};
pub(crate) use pool::Played;
pub use report::{Heat, Notable, Report};
pub use results::{Comparison, Results};
pub use run::Run;
pub(crate) use running::Lab;
pub use running::Progress;
pub use stats::Estimate;
pub use study::{Question, Study};
pub use tune::Tuning;
pub use values::Values;

use crate::ai::Level;
use crate::game::Setup;

/// The most threads that may play.
pub(crate) const MAX_JOBS: u16 = 256;

/// Which games to play.
#[derive(Clone, Debug, Default)]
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

    fn level(&self, side: usize) -> Level {
        self.levels.get(side).copied().unwrap_or_default()
    }
}
