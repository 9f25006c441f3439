//! The sums of a batch.
//!
//! Invariant: games may be added in any order. Every sum is of integers, and a list that is cut
//! short keeps its lowest keys.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::problem::Problem;

/// The most failures, and the most victory levels, that are kept.
const KEPT: usize = 100;

/// Scores are added up in millionths of a point.
const PARTS: f64 = 1e6;

/// What a batch came to. A side is given by its place in the scenario's list, and a game that
/// failed counts only in `games`, `errors` and `failures`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub games: u64,
    /// For each side.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub errors: u64,
    /// Unit moves, in all the games.
    pub moves: u64,
    pub battles: u64,
    /// How many games ended with each winner and victory level.
    pub levels: BTreeMap<(Option<usize>, String), u64>,
    /// Why games failed, for the lowest hundred of their seeds.
    pub failures: BTreeMap<u64, Problem>,
    scores: Vec<i128>,
}

impl Report {
    pub(super) fn new(sides: usize) -> Report {
        Report { wins: vec![0; sides], scores: vec![0; sides], ..Report::default() }
    }

    /// Counts a game that has ended or failed.
    pub(super) fn add(&mut self, seed: u64, game: &Game, failure: Option<Problem>) {
        self.games += 1;
        if let Some(problem) = failure {
            self.errors += 1;
            self.failures.insert(seed, problem);
            return cut_short(&mut self.failures);
        }
        let result = game.result().expect("a game with nothing to decide is over");
        let sides = &game.scenario().sides;
        let winner = sides.iter().position(|side| Some(side) == result.winner.as_ref());
        *winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
        *self.levels.entry((winner, result.level)).or_default() += 1;
        cut_short(&mut self.levels);
        for (sum, score) in self.scores.iter_mut().zip(&result.scores) {
            *sum += i128::from((score.total * PARTS).round() as i64);
        }
        let (moves, battles) = game.moves_and_battles();
        self.moves += moves as u64;
        self.battles += battles as u64;
    }

    /// How many games were played to their end.
    pub fn finished(&self) -> u64 {
        self.games - self.errors
    }

    /// A side's mean score, if any game was finished.
    pub fn mean_score(&self, side: usize) -> Option<f64> {
        (self.finished() > 0).then(|| self.scores[side] as f64 / (self.finished() as f64 * PARTS))
    }
}

fn cut_short<K: Ord, V>(list: &mut BTreeMap<K, V>) {
    if list.len() > KEPT {
        list.pop_last();
    }
}
