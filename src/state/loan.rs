//! The rolls of an old game, lent to its replay.
//!
//! Invariant: an old roll is used at most once, and a roll that the old game didn't make takes
//! dice that no other roll has.

use std::collections::{HashMap, VecDeque};

/// The most rolls of one order whose changed labels are looked for.
const MOST_RELABELLED: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct OldRoll {
    pub label: String,
    /// Where in the seed's stream each of its dice came from.
    pub draws: Vec<u64>,
}

/// The rolls that one order set off. Each goes to the next roll with the same label.
#[derive(Clone, Debug)]
pub(crate) struct Loan {
    /// The rolls still to be used, each with its place among all of them.
    waiting: HashMap<String, VecDeque<(usize, Vec<u64>)>>,
    /// The first die that the loan is for. Those before it are settled.
    first: u64,
    /// The draw for that die, if it is a new one.
    fresh: u64,
    /// The labels of the rolls that found no old one.
    new: Vec<String>,
}

impl Loan {
    pub fn new(rolls: Vec<OldRoll>, first: u64, fresh: u64) -> Loan {
        let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
        for (place, roll) in rolls.into_iter().enumerate() {
            waiting.entry(roll.label).or_default().push_back((place, roll.draws));
        }
        Loan { waiting, first, fresh, new: Vec::new() }
    }

    /// The draws for a roll of `count` dice, from the game's `nth` on, unless they are settled.
    pub(super) fn draws(&mut self, label: &str, nth: u64, count: u32) -> Option<Vec<u64>> {
        let fresh = self.fresh + nth.checked_sub(self.first)?;
        let old = self.waiting.get_mut(label).and_then(VecDeque::pop_front);
        self.new.extend(old.is_none().then(|| label.into()));
        let old = old.unwrap_or_default().1;
        Some(
            (0..count)
                .map(|die| *old.get(die as usize).unwrap_or(&(fresh + u64::from(die))))
                .collect(),
        )
    }

    /// The lent `rolls`, with each that went unused under the label of the new roll that starts
    /// most like it. There is nothing if no such pair is left.
    pub fn relabel(self, mut rolls: Vec<OldRoll>) -> Option<Vec<OldRoll>> {
        let mut unused: Vec<usize> =
            self.waiting.into_values().flatten().map(|old| old.0).collect();
        unused.sort_unstable();
        let mut pairs = Vec::new();
        for &old in unused.iter().take(MOST_RELABELLED) {
            for (new, label) in self.new.iter().enumerate().take(MOST_RELABELLED) {
                let alike = rolls[old].label.chars().zip(label.chars()).take_while(|(a, b)| a == b);
                pairs.push((std::cmp::Reverse(alike.count()), old, new));
            }
        }
        pairs.sort_unstable();
        let mut made: Vec<(usize, usize)> = Vec::new();
        for (_, old, new) in pairs {
            if made.iter().all(|pair| pair.0 != old && pair.1 != new) {
                rolls[old].label.clone_from(&self.new[new]);
                made.push((old, new));
            }
        }
        (!made.is_empty()).then_some(rolls)
    }
}
