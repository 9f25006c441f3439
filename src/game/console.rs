//! Lua tried on the position, for a console.

use super::Game;
use crate::problem::Problem;
use crate::script::{CONSOLE, Said};

/// What came of [`Game::try_lua`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    /// What it printed and logged, in order, and then its values.
    pub replies: Vec<Reply>,
    /// Why it failed. The file is [`Trial::FILE`] if the fault is in the Lua that was tried.
    pub failure: Option<Problem>,
}

impl Trial {
    pub const FILE: &str = CONSOLE;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A call of `print`, by the Lua that was tried or by a rule that it called.
    Printed(String),
    /// A line that the game's log would have gained.
    Logged(String),
    /// One of the values that it gave.
    Value(String),
    /// Why it stopped early, or how much was left out.
    Note(String),
}

impl Game {
    /// Runs an expression or statements with `g` and `rules`, as a step and under a step's limits,
    /// and then takes back all that they did, dice included. The steps that they push run too, as
    /// far as the first decision.
    pub fn try_lua(&mut self, lua: &str) -> Trial {
        if let Err(problem) = self.check_casual("the console") {
            return Trial { replies: Vec::new(), failure: Some(problem) };
        }
        let (said, outcome) = self.runtime.try_lua(lua);
        let reply = |said| match said {
            Said::Printed(text) => Reply::Printed(text),
            Said::Logged(entry) => Reply::Logged(self.log_line(&entry, usize::MAX).text),
            Said::Value(text) => Reply::Value(text),
            Said::Note(text) => Reply::Note(text),
        };
        Trial {
            replies: said.into_iter().map(reply).collect(),
            failure: outcome.err().map(|problem| *problem),
        }
    }
}
