//! The sums of a batch, and the figures that follow from them.
//!
//! Invariant: games may be added in any order. Every sum is of integers, and a list that is cut
//! short keeps its lowest keys.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::margins::Margins;
use super::pool::Played;
use super::sums::{PARTS, Sum, Sums, moments, pairs};
use crate::hex::Hex;
use crate::problem::Problem;
use crate::scenario::Scenario;

/// The most failures, and the most victory levels, that are kept.
const KEPT: usize = 100;

/// The share of games that "usually" stands for.
pub(super) const USUALLY: f64 = 0.75;

/// What a batch came to. A side is given by its place in the scenario's list, and a game that
/// failed counts only in `games`, `errors`, `stopped` and `failures`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub games: u64,
    /// For each side.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// Games that did not reach their end.
    pub errors: u64,
    /// Those of `errors` that were stopped at a limit, such as the scripts' budget.
    pub stopped: u64,
    /// Unit moves, in all the games.
    pub moves: u64,
    pub battles: u64,
    /// How many games ended with each winner and victory level.
    pub levels: BTreeMap<(Option<usize>, String), u64>,
    /// Why games failed, for the lowest hundred of their seeds.
    pub failures: BTreeMap<u64, Problem>,
    first_turn: u32,
    turns: u32,
    units: usize,
    pub(super) margins: Margins,
    pub(super) sums: Sums,
}

/// A report as a shard holds it, which is no part of the library's interface.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Report")]
pub(super) struct StoredReport {
    games: u64,
    wins: Vec<u64>,
    draws: u64,
    errors: u64,
    stopped: u64,
    moves: u64,
    battles: u64,
    #[serde(with = "pairs")]
    levels: BTreeMap<(Option<usize>, String), u64>,
    #[serde(with = "pairs")]
    failures: BTreeMap<u64, Problem>,
    first_turn: u32,
    turns: u32,
    units: usize,
    margins: Margins,
    sums: Sums,
}

/// What is counted hex by hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    /// Attacks on the hex.
    Battles,
    /// The worth that units lost there.
    Losses,
    /// Units that entered it from a neighbour.
    Movement,
}

impl Heat {
    pub const ALL: &[Heat] = &[Heat::Battles, Heat::Losses, Heat::Movement];

    pub fn name(self) -> &'static str {
        match self {
            Heat::Battles => "battles",
            Heat::Losses => "losses",
            Heat::Movement => "movement",
        }
    }
}

/// A game that is worth watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notable {
    /// It has the median margin.
    Typical,
    Closest,
    Lopsided,
    Failed,
}

impl Notable {
    pub const ALL: &[Notable] =
        &[Notable::Typical, Notable::Closest, Notable::Lopsided, Notable::Failed];

    pub fn name(self) -> &'static str {
        match self {
            Notable::Typical => "typical",
            Notable::Closest => "closest",
            Notable::Lopsided => "lopsided",
            Notable::Failed => "failed",
        }
    }
}

/// The first side's score less the best of the others', over the finished games.
pub(crate) struct Margin {
    pub mean: f64,
    /// Of the mean. It takes two games.
    pub interval: Option<Estimate>,
    pub deviation: f64,
    /// The least, the three quartiles and the greatest.
    pub quartiles: [f64; 5],
}

/// How the games stood after one turn. One that has ended stands as it ended.
pub(crate) struct Turn {
    pub turn: u32,
    /// Each side's mean and standard deviation.
    pub scores: Vec<(f64, f64)>,
    /// For each side, the share of games that it would have won had they ended here.
    pub ahead: Vec<f64>,
    /// The share of games whose result no longer changed.
    pub decided: f64,
}

impl Report {
    pub(super) fn new(scenario: &Scenario) -> Report {
        let first_turn = scenario.start.as_ref().map_or(1, |start| start.turn);
        Report {
            wins: vec![0; scenario.sides.len()],
            first_turn,
            turns: scenario.turns.saturating_sub(first_turn) + 1,
            units: scenario.units.len(),
            ..Report::default()
        }
    }

    /// Counts a game that has ended or failed.
    pub(super) fn add(&mut self, Played { seed, end }: &Played) {
        self.games += 1;
        match end {
            Err(problem) => {
                self.errors += 1;
                self.stopped += u64::from(problem.is_limit);
                self.failures.insert(*seed, problem.clone());
            }
            Ok(game) => {
                *game.winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
                *self.levels.entry((game.winner, game.level.clone())).or_default() += 1;
                self.moves += game.moves;
                self.battles += game.battles;
                self.margins.add(*seed, game.margin(), game.winner);
                self.sums.add_game(game, self.turns, self.units);
            }
        }
        self.cut_short();
    }

    /// Adds other games of the same batch.
    pub(super) fn merge(&mut self, other: &Report) {
        self.games += other.games;
        self.wins.iter_mut().zip(&other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        self.errors += other.errors;
        self.stopped += other.stopped;
        self.moves += other.moves;
        self.battles += other.battles;
        for (level, games) in &other.levels {
            *self.levels.entry(level.clone()).or_default() += games;
        }
        self.failures.extend(other.failures.clone());
        self.margins.merge(&other.margins);
        self.sums.merge(&other.sums);
        self.cut_short();
    }

    fn cut_short(&mut self) {
        while self.levels.len() > KEPT {
            self.levels.pop_last();
        }
        while self.failures.len() > KEPT {
            self.failures.pop_last();
        }
    }

    /// How many games were played to their end.
    pub fn finished(&self) -> u64 {
        self.games - self.errors
    }

    /// So many games as a share of those finished, if any were.
    pub fn rate(&self, games: u64) -> Option<Estimate> {
        Estimate::rate(games, self.finished())
    }

    pub fn win_rate(&self, side: usize) -> Option<Estimate> {
        self.rate(*self.wins.get(side)?)
    }

    /// The side that wins more often than any other, by more than chance would explain.
    pub fn favoured(&self) -> Option<usize> {
        let (side, wins) = self.wins.iter().enumerate().max_by_key(|(_, wins)| **wins)?;
        let rival = self.best_but(side)?;
        // Each game counts for the one, for the other or for neither, just as a pair does.
        (Estimate::paired(*wins, rival, self.finished())?.low > 0.0).then_some(side)
    }

    /// The first side's win rate less the best of the others'.
    pub(super) fn lead(&self) -> Option<Estimate> {
        Estimate::paired(*self.wins.first()?, self.best_but(0)?, self.finished())
    }

    fn best_but(&self, side: usize) -> Option<u64> {
        (0..).zip(&self.wins).filter(|(other, _)| *other != side).map(|(_, wins)| *wins).max()
    }

    /// A side's mean score, if any game was finished.
    pub fn mean_score(&self, side: usize) -> Option<f64> {
        (self.finished() > 0).then(|| self.score(self.turns - 1, side).0)
    }

    fn score(&self, turn: u32, side: usize) -> (f64, f64) {
        let sums = [Sum::Score, Sum::ScoreSquared].map(|sum| self.sums.get(sum(turn, side as u8)));
        moments(sums[0], sums[1], self.finished())
    }

    pub(crate) fn margin(&self) -> Option<Margin> {
        let [least, most] = self.margins.range()?;
        let (mean, deviation) = self.sums.margin(self.finished());
        let [lower, median, upper] = [0.25, 0.5, 0.75].map(|share| self.margins.quantile(share));
        let interval = Estimate::mean(mean, deviation, self.finished());
        Some(Margin {
            mean,
            interval,
            deviation,
            quartiles: [least, lower?, median?, upper?, most],
        })
    }

    /// Every turn of the scenario, if any game was finished.
    pub(crate) fn turns(&self) -> Vec<Turn> {
        let share = |games: u64| games as f64 / self.finished() as f64;
        let (sides, mut decided) = (0..self.wins.len(), 0);
        let turn = |turn: u32| {
            decided += self.sums.count(Sum::Decided(turn));
            let ahead = |side: usize| share(self.sums.count(Sum::Ahead(turn, Some(side as u8))));
            Turn {
                turn: self.first_turn + turn,
                scores: sides.clone().map(|side| self.score(turn, side)).collect(),
                ahead: sides.clone().map(ahead).collect(),
                decided: share(decided),
            }
        };
        (0..self.turns).filter(|_| self.finished() > 0).map(turn).collect()
    }

    /// The first turn after which, in three games of four, the result no longer changed.
    pub fn decided_by(&self) -> Option<u32> {
        self.turns().into_iter().find(|turn| turn.decided >= USUALLY).map(|turn| turn.turn)
    }

    /// The mean for a game in each hex that has any. `side` picks one side's losses or movement.
    pub fn heat(&self, heat: Heat, side: Option<usize>) -> BTreeMap<Hex, f64> {
        let mut totals = BTreeMap::<Hex, i128>::new();
        for (sum, total) in self.sums.iter() {
            let (q, r) = match (heat, sum) {
                (Heat::Battles, Sum::Battles(at)) => at,
                (Heat::Losses, Sum::Losses(whose, at))
                | (Heat::Movement, Sum::Steps(whose, at))
                    if side.is_none_or(|side| side == usize::from(whose)) =>
                {
                    at
                }
                _ => continue,
            };
            *totals.entry(Hex { q, r }).or_default() += total;
        }
        let whole = self.finished() as f64 * if heat == Heat::Losses { PARTS } else { 1.0 };
        totals.into_iter().map(|(hex, total)| (hex, total as f64 / whole)).collect()
    }

    /// The margin of [`Report::notable`], unless that game failed.
    #[cfg(feature = "editor")]
    pub(crate) fn notable_margin(&self, which: Notable) -> Option<f64> {
        self.margins.notable(which).map(|(_, margin)| margin)
    }

    /// The seed of a game that stands out, if there is one. Of several alike, it is the lowest.
    pub fn notable(&self, which: Notable) -> Option<u64> {
        match which {
            Notable::Failed => self.failures.keys().next().copied(),
            _ => self.margins.notable(which).map(|(seed, _)| seed),
        }
    }
}
