//! A batch of games between computer players.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value as Json;

use super::{Error, Level, Scenario, Setup};
use crate::playtest::{self, Batch, Study};
use crate::script::worded;

/// Which games to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playtest {
    pub games: u64,
    /// The first game's. Each later game has the next seed.
    pub setup: Setup,
    /// By side. Any left out play at the default level.
    pub levels: BTreeMap<String, Level>,
}

impl Playtest {
    pub fn new(games: u64, setup: Setup) -> Playtest {
        Playtest { games, setup, levels: BTreeMap::new() }
    }

    /// Plays on `jobs` threads, from 1 to 256, and waits for the end. Their number changes no result.
    /// A game that fails is counted, and stops no other.
    pub fn run(&self, scenario: &Scenario, jobs: usize) -> Result<Results, Error> {
        let (document, scenario) = (&scenario.0, scenario.0.scenario());
        let mut levels = vec![Level::default().inner(); scenario.sides.len()];
        for (side, level) in &self.levels {
            let side = scenario.find_side(side);
            levels[side.map_err(|cause| Error::of(worded(document.main_file(), &cause)))?] =
                level.inner();
        }
        let batch = Batch { games: self.games, setup: self.setup.inner(), levels };
        Study::new(document.clone(), batch)
            .run(jobs.clamp(1, playtest::MAX_JOBS.into()))
            .map(Results)
            .map_err(Error::of_all)
    }
}

/// What a playtest found.
#[derive(Clone)]
pub struct Results(playtest::Results);

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results")
            .field("games", &self.0.main().report.games)
            .finish_non_exhaustive()
    }
}

impl Results {
    /// What `playtest --json` prints.
    pub fn to_json(&self) -> Json {
        self.0.to_json()
    }

    /// The report, as a page that needs no other file.
    pub fn to_html(&self) -> String {
        self.0.to_html()
    }
}
