//! A game, played by the same options as `sandtable play` offers.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde_json::Value as Json;

use super::{Error, Level, Scenario, Setup};
use crate::ai::Player;
use crate::game::{self, Answer, Pick, Picking};
use crate::problem::{Problem, suggest};

/// One game. It owns a Lua state, so it stays on the thread that made it. A call that fails leaves
/// it as it was.
pub struct Game {
    inner: game::Game,
    picking: Picking,
    /// The computer's player for each side and level that it has played.
    players: HashMap<(usize, Level), Player>,
    mismatch: Option<String>,
}

/// A question that the rules put to a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    pub side: String,
    /// The rules' short name for this sort of decision.
    pub kind: String,
    pub prompt: Option<String>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<String>,
    pub level: String,
    pub reason: Option<String>,
    /// Each side with its points, in the order of play.
    pub scores: Vec<(String, f64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// 0 for the set-up, before the first turn.
    pub turn: u32,
    /// The phase as people say it, with its side.
    pub phase: Option<String>,
    pub text: String,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turn, decision) = (self.turn(), self.decision());
        f.debug_struct("Game")
            .field("turn", &turn)
            .field("decision", &decision)
            .finish_non_exhaustive()
    }
}

impl Game {
    fn of(inner: game::Game, mismatch: Option<String>) -> Game {
        Game { inner, picking: Picking::default(), players: HashMap::new(), mismatch }
    }

    /// Starts a game, and plays up to its first decision.
    pub fn start(scenario: &Scenario, setup: &Setup) -> Result<Game, Error> {
        let inner = game::Game::start(&scenario.0, &setup.inner()).map_err(Error::of_all)?;
        Ok(Game::of(inner, None))
    }

    /// Opens a save.
    pub fn load(path: impl AsRef<Path>) -> Result<Game, Error> {
        let loaded = game::Game::load(path.as_ref()).map_err(Error::of_all)?;
        Ok(Game::of(loaded.game, loaded.mismatch))
    }

    /// Why the orders of a save did not lead to its position, if they didn't. The game then goes on
    /// from the position as saved, and what came before cannot be undone.
    pub fn mismatch(&self) -> Option<&str> {
        self.mismatch.as_deref()
    }

    /// Writes the game to a file, whole or not at all, without any half-made answer. Only a saved
    /// game or an empty file is ever written over.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.inner.save(path.as_ref()).map_err(Error::of)
    }

    /// What a side must decide now. There is nothing once the game is over.
    pub fn decision(&self) -> Option<Decision> {
        let game::Decision { side, kind, prompt, .. } = self.inner.decision()?;
        Some(Decision { side: side.clone(), kind: kind.clone(), prompt: prompt.clone() })
    }

    /// What the side that must decide may pick next, as far as it can see. None leads to a dead end.
    ///
    /// A move is `move UNIT` and then a hex or `exit HEX`, and under rules with facing `face N`.
    /// An attack is `attack HEX` and `with UNIT` for each of its hexes and units, and then `roll`
    /// or `roll as TYPE`. A set is its items and then `done`.
    pub fn options(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.picks()?.into_iter().map(|(text, _)| text).collect())
    }

    fn picks(&mut self) -> Result<Vec<(String, Pick)>, Error> {
        let picks = self.inner.as_decider(|game| game.picks(&self.picking));
        picks.map_err(|problem| *problem).flatten().map_err(Error::of)
    }

    /// Takes one of the [options](Game::options). If that completes an answer, the game plays on to
    /// the next decision.
    pub fn pick(&mut self, option: &str) -> Result<(), Error> {
        let picks = self.picks()?;
        match picks.iter().find(|(text, _)| text == option) {
            Some((_, Pick::Complete(answer))) => self.answer(answer.clone()),
            Some((_, Pick::Partial(further))) => {
                self.picking = further.clone();
                Ok(())
            }
            None => {
                let cause = format!("\"{option}\" is not one of the options");
                let help = suggest(option, picks.iter().map(|(text, _)| text.as_str()));
                Err(Error::of(Problem::error(self.inner.main_file(), cause).with_help(help)))
            }
        }
    }

    /// Has the computer answer the pending decision, in place of any half-made answer.
    pub fn let_computer_decide(&mut self, level: Level) -> Result<(), Error> {
        let over = || Error::of(Problem::error(self.inner.main_file(), "the game is over"));
        let (side, seed) = (self.inner.deciding_side().ok_or_else(over)?, self.inner.setup().seed);
        let player = self.players.entry((side, level));
        let player = player.or_insert_with(|| Player::new(level.inner(), seed, side));
        let answer = player.choose(&mut self.inner).map_err(Error::of)?;
        self.answer(answer)
    }

    fn answer(&mut self, answer: Answer) -> Result<(), Error> {
        self.inner.answer_as_offered(answer).map_err(Error::of)?;
        self.picking = Picking::default();
        Ok(())
    }

    /// Drops a half-made answer or, with none, takes back the last answer and all that it set off.
    /// Says whether it did either. The dice to come stay the same, and the log marks an undone roll.
    pub fn undo(&mut self) -> Result<bool, Error> {
        if std::mem::take(&mut self.picking) != Picking::default() {
            return Ok(true);
        }
        // Their plans were made for a position that is gone.
        self.players.clear();
        let undone = self.inner.undo();
        undone.map_err(|rejection| Error::of_rejection(self.inner.main_file(), rejection))
    }

    /// From now on, the log and the position show only what this side can see or, with `None`, all.
    pub fn view_as(&mut self, side: Option<&str>) -> Result<(), Error> {
        self.inner.view_as(side).map_err(Error::of)
    }

    pub fn turn(&self) -> u32 {
        self.inner.turn()
    }

    /// The position, as `show --json` prints it.
    pub fn to_json(&self) -> Result<Json, Error> {
        self.inner.to_json().map_err(Error::of)
    }

    /// All that has happened, in order.
    pub fn log(&self) -> Vec<LogLine> {
        let line = |game::LogLine { turn, phase, text, .. }| LogLine { turn, phase, text };
        self.inner.log().into_iter().map(line).collect()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let game::GameResult { winner, level, reason, scores } = self.inner.result()?;
        let scores = scores.into_iter().map(|score| (score.side, score.total)).collect();
        Some(Outcome { winner, level, reason, scores })
    }
}
