//! Paths traced out from some hexes, for no unit in particular.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::reach::SLACK;
use super::{Area, EdgeTable, Fallible, Position, opposite};
use crate::state::HexId;

/// The terms of a trace. `TraceTerms` in the Lua API describes each.
pub(crate) struct Spread {
    pub from: Vec<HexId>,
    pub costs: Rc<EdgeTable>,
    pub points: f64,
    pub inward: bool,
    pub closed: Option<Rc<Area>>,
    pub stop: Option<Rc<Area>>,
}

/// For each hex reached, the least cost and the hex before it.
pub(crate) struct Paths(HashMap<HexId, (f64, Option<HexId>)>);

impl Paths {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn cost(&self, hex: HexId) -> Option<f64> {
        self.0.get(&hex).map(|(cost, _)| *cost)
    }

    /// From a hex back to the start that is nearest, with both ends.
    pub fn back_from(&self, hex: HexId) -> Vec<HexId> {
        let start = self.0.contains_key(&hex).then_some(hex);
        std::iter::successors(start, |hex| self.0[hex].1).collect()
    }

    /// Cheapest first.
    pub fn hexes(&self) -> Vec<HexId> {
        let mut hexes: Vec<_> =
            self.0.iter().map(|(hex, (cost, _))| (cost.to_bits(), *hex)).collect();
        hexes.sort_unstable();
        hexes.into_iter().map(|(_, hex)| hex).collect()
    }
}

impl Position<'_> {
    pub fn spread(&self, terms: &Spread) -> Fallible<Paths> {
        let within =
            |area: &Option<Rc<Area>>, hex| area.as_ref().map_or(Ok(false), |it| self.has(it, hex));
        let mut best: HashMap<_, _> = terms.from.iter().map(|hex| (*hex, (0.0, None))).collect();
        // Costs are never negative, so their bits sort as they do.
        let mut queue: BinaryHeap<_> = terms.from.iter().map(|hex| Reverse((0, *hex))).collect();
        while let Some(Reverse((bits, hex))) = queue.pop() {
            let (cost, before): (f64, Option<HexId>) = best[&hex];
            if bits != cost.to_bits() || (before.is_some() && within(&terms.stop, hex)?) {
                continue;
            }
            for (direction, next) in self.board.around(hex) {
                let step = match terms.inward {
                    true => self.edge(&terms.costs, next, opposite(direction), hex)?,
                    false => self.edge(&terms.costs, hex, direction, next)?,
                };
                if let Some(total) = step.map(|step| cost + step)
                    && total <= terms.points + SLACK
                    && best.get(&next).is_none_or(|(other, _)| total + SLACK < *other)
                    && !within(&terms.closed, next)?
                {
                    best.insert(next, (total, Some(hex)));
                    queue.push(Reverse((total.to_bits(), next)));
                }
            }
        }
        Ok(Paths(best))
    }
}
