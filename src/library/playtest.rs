//! A batch of games between computer players.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::{Error, Scenario, Setup};
use crate::ai::Level;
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

    /// Plays on up to `jobs` threads, whose number changes no result, and waits for the end. A game
    /// that fails is counted, and stops no other.
    pub fn run(&self, scenario: &Scenario, jobs: usize) -> Result<Results, Error> {
        let (document, scenario) = (&scenario.0, scenario.0.scenario());
        let mut levels = vec![Level::default(); scenario.sides.len()];
        for (side, level) in &self.levels {
            let side = scenario.find_side(side);
            levels[side.map_err(|cause| Error::of(worded(document.main_file(), &cause)))?] = *level;
        }
        let batch = Batch { games: self.games, setup: self.setup.inner(), levels };
        Study::new(document.clone(), batch).run(jobs).map(Results).map_err(Error::of_all)
    }
}

/// What a playtest found.
#[derive(Clone)]
pub struct Results(playtest::Results);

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
