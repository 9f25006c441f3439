//! Computer players.
//!
//! Invariant: a player knows no game. It reads only what any rule set declares (objectives, worth,
//! reach, the odds of an attack), never sees the dice to come, and draws its chances from a stream
//! of its own, so thinking never shifts a roll. Its work is counted, not timed, so games repeat.

mod chance;
mod quick;
mod random;

use std::fmt;
use std::str::FromStr;

use crate::game::{Answer, Game};
use crate::problem::{Problem, suggest};
use chance::Chance;

/// How well a computer player plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Gives any legal answer.
    Random,
    /// Goes for objectives, attacks at good odds and avoids bad ones.
    #[default]
    Quick,
}

impl Level {
    pub const ALL: &[Level] = &[Level::Quick, Level::Random];

    pub fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Quick => "quick",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Level, String> {
        let found = Level::ALL.iter().find(|level| level.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            format!(
                "there is no computer player \"{name}\". {}",
                suggest(name, Level::ALL.iter().map(|level| level.name()))
            )
        })
    }
}

/// A computer player for one side of one game.
pub struct Player {
    level: Level,
    chance: Chance,
    quick: quick::Quick,
}

impl Player {
    /// `seed` is the game's, and `side` the place of its side in the scenario's list.
    pub fn new(level: Level, seed: u64, side: usize) -> Player {
        Player { level, chance: Chance::new(seed, side), quick: quick::Quick::new(side) }
    }

    /// A legal answer to the game's pending decision. The player may try orders out and take them
    /// back, but leaves the game as it was.
    pub fn choose(&mut self, game: &mut Game) -> Result<Answer, Problem> {
        let answer = match (game.decision().cloned(), self.level) {
            (None, _) => Ok(None),
            (Some(decision), Level::Random) => random::choose(game, &decision, &mut self.chance),
            (Some(decision), Level::Quick) => self.quick.choose(game, &decision, &mut self.chance),
        };
        if let Some(answer) = answer.map_err(|problem| *problem)? {
            return Ok(answer);
        }
        game.runtime().check_answerable().map_err(|problem| *problem)?;
        Err(game.runtime().problem_at_question("the computer found nothing to decide"))
    }
}
