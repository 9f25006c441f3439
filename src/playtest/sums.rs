//! The many small sums of a batch, in one table.
//!
//! Invariant: each is a sum of integers, so games and shards may be added in any order. The keys
//! are bounded by the scenario's turns, hexes, units and events.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pool::Ending;
use crate::game::Standing;
use crate::hex::Hex;

/// Points are added up in millionths.
pub(super) const PARTS: f64 = 1e6;

/// Points as millionths, held to a range whose squares can be added up for any batch.
pub(super) fn parts(points: f64) -> i64 {
    (points.clamp(-1e9, 1e9) * PARTS).round() as i64
}

/// A hex's axial coordinates.
pub(super) type At = (i32, i32);

pub(super) fn at(hex: Hex) -> At {
    (hex.q, hex.r)
}

/// Sides, units and events are given by their places in their lists, and turns counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Sum {
    /// A side's score after a turn, and its square.
    Score(u32, u8),
    ScoreSquared(u32, u8),
    /// Games in which this side, or none, would have won after a turn.
    Ahead(u32, Option<u8>),
    /// Games whose winner stayed the same from this turn on.
    Decided(u32),
    Margin,
    MarginSquared,
    Battles(At),
    Losses(u8, At),
    Steps(u8, At),
    /// Games in which an objective began or ended with this side, or changed hands.
    FirstHeld(At, Option<u8>),
    LastHeld(At, Option<u8>),
    Fell(At),
    Event(u32),
    /// Games in which a unit did this.
    Unit(u32, Deed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Deed {
    OnMap,
    OffMap,
    Moved,
    Fought,
    Lost,
    Mattered,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sums(FxHashMap<Sum, i128>);

impl Sums {
    pub fn get(&self, sum: Sum) -> i128 {
        self.0.get(&sum).copied().unwrap_or(0)
    }

    pub fn count(&self, sum: Sum) -> u64 {
        self.get(sum) as u64
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = (Sum, i128)> {
        self.0.iter().map(|(sum, total)| (*sum, *total))
    }

    fn add(&mut self, sum: Sum, amount: impl Into<i128>) {
        let amount = amount.into();
        if amount != 0 {
            *self.0.entry(sum).or_default() += amount;
        }
    }

    pub fn merge(&mut self, other: &Sums) {
        other.0.iter().for_each(|(sum, total)| *self.0.entry(*sum).or_default() += total);
    }

    pub fn add_margin(&mut self, margin: i64) {
        self.add(Sum::Margin, margin);
        self.add(Sum::MarginSquared, i128::from(margin).pow(2));
    }

    /// The mean and the standard deviation of so many margins.
    pub fn margin(&self, count: u64) -> (f64, f64) {
        moments(self.get(Sum::Margin), self.get(Sum::MarginSquared), count)
    }

    /// A game that ended early stands as it ended for the rest of the `turns`. Only the first
    /// `units` are counted, as those created in play differ from game to game.
    pub fn add_game(&mut self, game: &Ending, turns: u32, units: usize) {
        let (facts, small) = (&game.facts, |side: Option<usize>| side.map(|side| side as u8));
        let last = std::iter::repeat(facts.standings.last()).flatten();
        for (turn, Standing { scores, ahead }) in (0..turns).zip(facts.standings.iter().chain(last))
        {
            for (side, score) in (0..).zip(scores) {
                self.add(Sum::Score(turn, side), parts(*score));
                self.add(Sum::ScoreSquared(turn, side), i128::from(parts(*score)).pow(2));
            }
            self.add(Sum::Ahead(turn, small(*ahead)), 1);
        }
        self.add(Sum::Decided(game.turns_in_doubt()), 1);
        self.add_margin(game.margin());
        facts.battles.iter().for_each(|hex| self.add(Sum::Battles(at(*hex)), 1));
        facts.steps.iter().for_each(|(side, hex)| self.add(Sum::Steps(*side as u8, at(*hex)), 1));
        for (side, hex, worth) in &facts.losses {
            self.add(Sum::Losses(*side as u8, at(*hex)), parts(*worth));
        }
        for held in &facts.objectives {
            self.add(Sum::FirstHeld(at(held.hex), small(held.first)), 1);
            self.add(Sum::LastHeld(at(held.hex), small(held.last)), 1);
            self.add(Sum::Fell(at(held.hex)), held.fell);
        }
        (0..).zip(&game.events).for_each(|(event, fired)| self.add(Sum::Event(event), *fired));
        for (unit, deeds) in (0..).zip(&facts.units).take(units) {
            self.add(Sum::Unit(unit, Deed::OnMap), deeds.on_map);
            self.add(Sum::Unit(unit, Deed::OffMap), deeds.off_map);
            self.add(Sum::Unit(unit, Deed::Moved), deeds.moved);
            self.add(Sum::Unit(unit, Deed::Fought), deeds.fought);
            self.add(Sum::Unit(unit, Deed::Lost), deeds.lost);
            self.add(Sum::Unit(unit, Deed::Mattered), deeds.fought || deeds.lost || deeds.scored);
        }
    }
}

impl Ending {
    /// How many turns passed before the one from which the result stood.
    pub fn turns_in_doubt(&self) -> u32 {
        let mut standings = self.facts.standings.iter();
        standings.rposition(|standing| standing.ahead != self.winner).map_or(0, |at| at as u32 + 1)
    }

    pub fn margin(&self) -> i64 {
        margin(self.scores.iter().copied())
    }
}

/// The first score less the best of the others, in millionths.
pub(super) fn margin(scores: impl Iterator<Item = f64>) -> i64 {
    let mut scores = scores.map(parts);
    scores.next().unwrap_or(0) - scores.max().unwrap_or(0)
}

impl Serialize for Sums {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // As text, a large sum survives any program that reads numbers as floats.
        let mut sums: Vec<_> = self.iter().map(|(sum, total)| (sum, total.to_string())).collect();
        sums.sort_unstable();
        sums.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sums {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sums, D::Error> {
        let sums = Vec::<(Sum, String)>::deserialize(deserializer)?.into_iter();
        let read = sums.map(|(sum, total)| total.parse().map(|total| (sum, total)));
        read.collect::<Result<_, _>>().map(Sums).map_err(serde::de::Error::custom)
    }
}

/// The mean and the sample's standard deviation in points, from sums of millionths.
pub(super) fn moments(sum: i128, squares: i128, count: u64) -> (f64, f64) {
    let n = i128::from(count.max(1));
    // Taking out the whole part of the mean first keeps a small spread round a large mean exact.
    let (whole, rest) = (sum / n, sum % n);
    let about = (squares - whole * (sum + rest)) as f64 - (rest * rest) as f64 / n as f64;
    (sum as f64 / (n as f64 * PARTS), (about.max(0.0) / (n - 1).max(1) as f64).sqrt() / PARTS)
}

/// For `#[serde(with)]`: a map whose keys JSON cannot hold, as a list of pairs.
pub(super) mod pairs {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<K: Serialize, V: Serialize, S: Serializer>(
        map: &BTreeMap<K, V>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
        D: Deserializer<'de>,
    >(
        deserializer: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Vec::<(K, V)>::deserialize(deserializer).map(BTreeMap::from_iter)
    }
}
