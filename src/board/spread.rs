//! Paths traced out from some hexes, for no unit in particular.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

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
pub(crate) struct Paths(FxHashMap<HexId, (f64, Option<HexId>)>);

/// The latest traces that depended on the map alone, each with the version of the ground.
pub(super) type Remembered = Vec<(Spread, u64, Rc<Paths>)>;

/// The most traces that are remembered, and the most hexes among them all.
const MOST_REMEMBERED: (usize, usize) = (32, 200_000);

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
    pub fn spread(&self, terms: Spread) -> Fallible<Rc<Paths>> {
        if terms.closed.is_some() || terms.stop.is_some() {
            return self.search_paths(&terms).map(Rc::new);
        }
        let version = self.state.ground_version();
        let is_same = |(old, made, _): &(Spread, u64, _)| {
            Rc::ptr_eq(&old.costs, &terms.costs)
                && (old.points, old.inward, *made) == (terms.points, terms.inward, version)
                && old.from == terms.from
        };
        let mut known = self.board.traces.take();
        let paths = match known.iter().position(is_same) {
            Some(index) => known.remove(index).2,
            None => self.search_paths(&terms)?.into(),
        };
        known.insert(0, (terms, version, paths.clone()));
        let mut hexes = 0;
        known.truncate(MOST_REMEMBERED.0);
        known.retain(|(_, _, paths)| {
            hexes += paths.count();
            hexes <= MOST_REMEMBERED.1
        });
        self.board.traces.set(known);
        Ok(paths)
    }

    fn search_paths(&self, terms: &Spread) -> Fallible<Paths> {
        let within =
            |area: &Option<Rc<Area>>, hex| area.as_ref().map_or(Ok(false), |it| self.has(it, hex));
        let mut best: FxHashMap<_, _> = terms.from.iter().map(|hex| (*hex, (0.0, None))).collect();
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
