//! How the margins of a batch are spread, and which games stand out among them.
//!
//! Invariant: it is exact while there are few different margins. Past that, neighbours are pooled
//! into the narrowest bins that keep it small, which are the same in whatever order games came.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Notable;
use super::sums::{PARTS, pairs};

const MOST_BINS: usize = 2048;

/// Margins are in millionths of a point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Margins {
    /// How many low bits of a margin its bin's key leaves out.
    shift: u32,
    /// By key and winner.
    #[serde(with = "pairs")]
    bins: BTreeMap<(i64, Option<usize>), Bin>,
    /// The least and the greatest, each with the lowest seed that gave it.
    ends: Option<[(i64, u64); 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Bin {
    games: u64,
    /// The lowest seed among them, and that game's margin.
    seed: u64,
    margin: i64,
}

impl Margins {
    pub fn add(&mut self, seed: u64, margin: i64, winner: Option<usize>) {
        self.widen([(margin, seed); 2]);
        self.put(winner, Bin { games: 1, seed, margin });
        self.settle(0);
    }

    pub fn merge(&mut self, other: &Margins) {
        self.settle(other.shift);
        other.ends.into_iter().for_each(|ends| self.widen(ends));
        other.bins.iter().for_each(|((_, winner), bin)| self.put(*winner, *bin));
        self.settle(0);
    }

    fn widen(&mut self, [low, high]: [(i64, u64); 2]) {
        let [least, most] = self.ends.unwrap_or([low, high]);
        let most = std::cmp::max_by_key(most, high, |(margin, seed)| (*margin, Reverse(*seed)));
        self.ends = Some([least.min(low), most]);
    }

    fn put(&mut self, winner: Option<usize>, bin: Bin) {
        let join = |old: &mut Bin| {
            *old =
                Bin { games: old.games + bin.games, ..if bin.seed < old.seed { bin } else { *old } }
        };
        self.bins.entry((bin.margin >> self.shift, winner)).and_modify(join).or_insert(bin);
    }

    fn settle(&mut self, least_shift: u32) {
        while self.bins.len() > MOST_BINS || self.shift < least_shift {
            self.shift += 1;
            std::mem::take(&mut self.bins).into_iter().for_each(|(key, bin)| self.put(key.1, bin));
        }
    }

    /// Each margin in points, from the least, with a winner and how many games ended so.
    pub fn counts(&self) -> impl Iterator<Item = (f64, Option<usize>, u64)> {
        self.bins.iter().map(|((_, winner), bin)| (bin.margin as f64 / PARTS, *winner, bin.games))
    }

    /// The least and the greatest, in points.
    pub fn range(&self) -> Option<[f64; 2]> {
        self.ends.map(|ends| ends.map(|(margin, _)| margin as f64 / PARTS))
    }

    /// The least margin, in points, that this share of the games did not pass.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        self.at_share(share).map(|(_, bin)| bin.margin as f64 / PARTS)
    }

    fn at_share(&self, share: f64) -> Option<(i64, &Bin)> {
        let wanted = share * self.bins.values().map(|bin| bin.games).sum::<u64>() as f64;
        let mut seen = 0;
        self.bins.iter().map(|((key, _), bin)| (*key, bin)).find(|(_, bin)| {
            seen += bin.games;
            seen as f64 >= wanted
        })
    }

    /// The margin that best parts the first side's wins from the others'. It is 0 unless the rules
    /// ask more of one side.
    fn balance_point(&self) -> i64 {
        let misplaced = |point: i64| -> u64 {
            let is_wrong = |winner: Option<usize>, margin: i64| match winner {
                Some(0) => margin < point,
                Some(_) => margin > point,
                None => false,
            };
            let wrong = self.bins.iter().filter(|((_, winner), bin)| is_wrong(*winner, bin.margin));
            wrong.map(|(_, bin)| bin.games).sum()
        };
        let points: Vec<_> =
            self.bins.values().map(|it| (misplaced(it.margin), it.margin)).collect();
        let Some((fewest, low)) = points.iter().copied().min() else { return 0 };
        let best = points.iter().filter(|(wrong, _)| *wrong == fewest);
        let high = best.map(|(_, margin)| *margin).max().unwrap_or(low);
        if misplaced(0) <= fewest { 0 } else { low.midpoint(high) }
    }

    /// The game's seed and margin in points.
    pub fn notable(&self, which: Notable) -> Option<(u64, f64)> {
        let (margin, seed) = match which {
            Notable::Typical => {
                let (median, _) = self.at_share(0.5)?;
                let alike = self.bins.iter().filter(|((key, _), _)| *key == median);
                let (_, bin) = alike.max_by_key(|(_, bin)| (bin.games, Reverse(bin.seed)))?;
                (bin.margin, bin.seed)
            }
            Notable::Closest => {
                let point = self.balance_point();
                let games = self.bins.values().map(|bin| (bin.margin, bin.seed));
                games.min_by_key(|(margin, seed)| (margin.abs_diff(point), *seed))?
            }
            Notable::Lopsided => {
                let (point, ends) = (self.balance_point(), self.ends?.into_iter());
                ends.max_by_key(|(margin, seed)| (margin.abs_diff(point), Reverse(*seed)))?
            }
            Notable::Failed => return None,
        };
        Some((seed, margin as f64 / PARTS))
    }
}
