//! What other Rust programs may use.
//!
//! Invariant: no inner type shows through, so the rest of the crate may change freely.

mod error;
mod game;
mod playtest;

use std::fmt;
use std::path::Path;

use serde_json::{Map, Value as Json};

pub use error::{Error, Problem};
pub use game::{Decision, Game, LogLine, Outcome};
pub use playtest::{Playtest, Results};

use crate::ai;
use crate::scenario::Document;

/// A scenario, as it was when it was opened.
#[derive(Clone)]
pub struct Scenario(Document);

impl Scenario {
    /// Opens a folder, a YAML file, a pack or, if there is no such path, a shipped scenario by its name.
    ///
    /// This fails only if there is no usable scenario. One with bad items opens, and
    /// [`Scenario::check`] lists them.
    pub fn open(source: impl AsRef<Path>) -> Result<Scenario, Error> {
        Document::open(source.as_ref()).map(Scenario).map_err(Error::of_all)
    }

    pub fn title(&self) -> &str {
        &self.0.scenario().title
    }

    /// In the order of play.
    pub fn sides(&self) -> &[String] {
        &self.0.scenario().sides
    }

    /// What `sandtable check` finds: errors first, and then by file and line.
    pub fn check(&self) -> Vec<Problem> {
        crate::game::check(&self.0).problems.into_iter().map(Problem::of).collect()
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("title", &self.title()).finish_non_exhaustive()
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Gives any legal answer.
    Random,
    /// Weighs the position as it stands.
    #[default]
    Quick,
    /// Plays several plans out through the rules, and takes the best.
    Deep,
}

impl Level {
    fn inner(self) -> ai::Level {
        match self {
            Level::Random => ai::Level::Random,
            Level::Quick => ai::Level::Quick,
            Level::Deep => ai::Level::Deep,
        }
    }
}

/// What makes one game of a scenario differ from another.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    pub seed: u64,
    /// The faces of the first dice, one for each die. The seed gives the rest.
    pub dice: Vec<u32>,
    /// Values that take the place of the scenario's.
    pub params: Map<String, Json>,
}

impl Setup {
    pub fn with_seed(seed: u64) -> Setup {
        Setup { seed, ..Setup::default() }
    }

    fn inner(&self) -> crate::game::Setup {
        let (dice, params) = (self.dice.clone(), self.params.clone().into_iter().collect());
        crate::game::Setup { seed: self.seed, dice, params, ..Default::default() }
    }
}
