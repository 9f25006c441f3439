//! Cheapest ways, for water between corners and for roads between hexes.
//!
//! Invariant: costs are whole numbers and ties go to the lowest node, so no hash order shows.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// Each node reached, with its cost and the node before it.
pub(super) struct Ways<N>(HashMap<N, (u32, Option<N>)>);

impl<N: Copy + Ord + Hash> Ways<N> {
    /// Spreads from `starts`, each with its cost so far, until it reaches `goal` or all there is.
    pub fn search<Steps: Iterator<Item = (N, u32)>>(
        starts: impl IntoIterator<Item = (N, u32)>,
        goal: Option<N>,
        steps: impl Fn(N) -> Steps,
    ) -> Ways<N> {
        let mut open: BinaryHeap<_> =
            starts.into_iter().map(|(n, cost)| Reverse((cost, n))).collect();
        let mut best: HashMap<_, _> =
            open.iter().map(|Reverse((cost, n))| (*n, (*cost, None))).collect();
        while let Some(Reverse((cost, node))) = open.pop().filter(|next| Some(next.0.1) != goal) {
            if best[&node].0 < cost {
                continue;
            }
            for (next, step) in steps(node) {
                let known = best.entry(next).or_insert((u32::MAX, None));
                if cost + step < known.0 {
                    *known = (cost + step, Some(node));
                    open.push(Reverse((cost + step, next)));
                }
            }
        }
        Ways(best)
    }

    pub fn cost(&self, node: N) -> Option<u32> {
        self.0.get(&node).map(|(cost, _)| *cost)
    }

    /// From a node back to its start. It is empty if the node was not reached.
    pub fn back_from(&self, node: N) -> impl Iterator<Item = N> {
        std::iter::successors(self.cost(node).map(|_| node), |node| self.0[node].1)
    }
}
