//! Computer players.
//!
//! Invariant: a player knows no game. It reads only what any rule set declares (objectives, worth,
//! reach, the odds of an attack), never sees the dice to come, and draws its chances from a stream
//! of its own, so thinking never shifts a roll. Its work is counted, not timed, so games repeat.

mod chance;
mod deep;
mod playout;
mod quick;
mod race;
mod random;
mod trial;

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use crate::board::Fallible;
use crate::game::{Answer, Decision, Game};
use crate::problem::{Problem, unknown};
use chance::Chance;
use playout::Understudies;

/// How many orders a player may rehearse at first, and at most at once.
const SAVINGS: usize = 5000;

/// The most that `deep` may spend on planning one phase's moves.
const PLANNING: usize = 3 * SAVINGS;

/// How many more it may for each order that it gives: `quick`, `deep` where it follows a script's
/// advice, and `deep` otherwise.
const EARNINGS: [usize; 3] = [8, 30, 900];

/// How well a computer player plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Gives any legal answer.
    Random,
    /// Goes for objectives, keeps a line, attacks at good odds and avoids bad ones.
    #[default]
    Quick,
    /// Plays several of `quick`'s plans out through the rules, and takes the best.
    Deep,
}

impl Level {
    pub(crate) const ALL: &[Level] = &[Level::Quick, Level::Deep, Level::Random];

    pub fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Quick => "quick",
            Level::Deep => "deep",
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
            unknown("computer player", name, Level::ALL.iter().map(|level| level.name()))
        })
    }
}

/// A computer player for one side of one game.
pub struct Player {
    level: Level,
    chance: Chance,
    side: usize,
    quick: quick::Quick,
    understudies: Understudies,
    /// How many orders it has been allowed to rehearse, since the game began.
    allowance: usize,
    /// The moves that `deep` has settled on, and how many orders the game will have had at the next.
    moves: (VecDeque<Answer>, usize),
}

impl Player {
    /// `seed` is the game's, and `side` the place of its side in the scenario's list.
    pub fn new(level: Level, seed: u64, side: usize) -> Player {
        Player {
            level,
            chance: Chance::new(seed, side),
            side,
            quick: quick::Quick::new(side),
            understudies: Understudies::new(side),
            allowance: SAVINGS,
            moves: Default::default(),
        }
    }

    /// A legal answer to the game's pending decision. The player may try orders out and take them
    /// back, but leaves the game as it was. It sees only what its side does.
    pub fn choose(&mut self, game: &mut Game) -> Result<Answer, Problem> {
        game.as_decider(|game| self.decide(game)).map_err(|problem| *problem)?
    }

    fn decide(&mut self, game: &mut Game) -> Result<Answer, Problem> {
        let answer = match (game.shared_decision(), self.level) {
            (None, _) => Ok(None),
            (Some(decision), Level::Random) => random::choose(game, &decision, &mut self.chance),
            (Some(decision), _) => self.think(game, &decision),
        };
        if let Some(answer) = answer.map_err(|problem| *problem)? {
            return Ok(answer);
        }
        game.check_answerable().map_err(|problem| *problem)?;
        Err(game.runtime().problem_at_question("the computer found nothing to decide"))
    }

    fn think(&mut self, game: &mut Game, decision: &Decision) -> Fallible<Option<Answer>> {
        /// Within a step that has had more answers, each rehearsal would cost too much to take back.
        const LONG_STEP: usize = 50;
        let (advised, is_deep) = (game.runtime().advice()?, self.level == Level::Deep);
        let earned = EARNINGS[if is_deep { 1 + usize::from(advised.is_none()) } else { 0 }];
        let most = if is_deep && advised.is_none() { PLANNING } else { SAVINGS };
        self.allowance = (self.allowance + earned).min(self.understudies.work + 2 * most);
        let saved = self.allowance.saturating_sub(self.understudies.work);
        let work = saved.min(SAVINGS);
        let is_open = decision.attacks || !decision.movers.is_empty();
        if let Some(advised) = advised {
            if !is_deep || work < deep::SECOND_OPINION {
                return Ok(Some(advised));
            }
            let (others, chance) = (self.legal_options(game, decision)?, &mut self.chance);
            return deep::second_opinion(game, &mut self.understudies, advised, others, chance)
                .map(Some);
        } else if quick::can_judge(game.runtime(), decision) {
            if is_deep
                && !decision.movers.is_empty()
                && let Some(order) = self.next_move(game, saved.min(PLANNING))?
            {
                return Ok(Some(order));
            }
        } else if !is_open && !game.runtime().has_hint() && game.answers_in_step() < LONG_STEP {
            let mut answers = self.legal_options(game, decision)?;
            if answers.len() < 2 {
                return Ok(answers.pop());
            }
            return self.understudies.try_each(game, answers, work / 2, &mut self.chance).map(Some);
        }
        self.quick.judge(game, decision, &mut self.chance)
    }

    /// The next of the moves that `deep` has settled on, settling on others if those have run out.
    fn next_move(&mut self, game: &mut Game, work: usize) -> Fallible<Option<Answer>> {
        let (moves, due) = &mut self.moves;
        if moves.is_empty() || *due != game.orders_given() {
            *moves = deep::plan(game, &mut self.understudies, (self.side, work), &mut self.chance)?;
        }
        *due = game.orders_given() + 1;
        match moves.pop_front() {
            Some(order) if game.allows(&order)? => Ok(Some(order)),
            _ => Ok(None),
        }
    }

    /// The decision's legal options and sets, in an order left to chance, and no more than are tried.
    fn legal_options(&mut self, game: &Game, decision: &Decision) -> Fallible<Vec<Answer>> {
        let (mut listed, mut legal) = (quick::listed(game, decision)?, Vec::new());
        while let Some(answer) =
            self.chance.draw(&mut listed).filter(|_| legal.len() < trial::TRIED)
        {
            legal.extend(game.allows(&answer)?.then_some(answer));
        }
        Ok(legal)
    }
}
