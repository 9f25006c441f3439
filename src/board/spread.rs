//! Paths traced out from some hexes, for no unit in particular.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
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

#[derive(Clone, Copy)]
struct Reached {
    hex: HexId,
    cost: f64,
    before: Option<HexId>,
}

/// For each hex reached, the least cost and the hex before it.
pub(crate) struct Paths {
    reached: Vec<Reached>,
    /// From the hex with the index `first` on, each one's place in `reached`.
    slots: Vec<u32>,
    first: usize,
}

/// The latest long traces, each with its areas as lists, and with the version of the ground.
pub(super) type Remembered = Vec<(Spread, u64, Rc<Paths>)>;

/// The most traces that are remembered, and the most hexes among them all.
const MOST_REMEMBERED: (usize, usize) = (96, 400_000);

/// A trace of no more points than this costs less to make again than to recognise.
const SHORT: f64 = 6.0;

/// A slot counts only if the entry there names its hex back, so none needs clearing.
fn entry(reached: &[Reached], slot: u32, hex: HexId) -> Option<&Reached> {
    reached.get(slot as usize).filter(|entry| entry.hex == hex)
}

impl Paths {
    fn get(&self, hex: HexId) -> Option<&Reached> {
        entry(&self.reached, *self.slots.get(hex.index().checked_sub(self.first)?)?, hex)
    }

    pub fn count(&self) -> usize {
        self.reached.len()
    }

    pub fn cost(&self, hex: HexId) -> Option<f64> {
        self.get(hex).map(|entry| entry.cost)
    }

    /// From a hex back to the start that is nearest, with both ends.
    pub fn back_from(&self, hex: HexId) -> Vec<HexId> {
        let way = std::iter::successors(self.get(hex), |entry| self.get(entry.before?));
        way.map(|entry| entry.hex).collect()
    }

    /// Cheapest first.
    pub fn hexes(&self) -> Vec<HexId> {
        let mut hexes: Vec<_> = self.reached.iter().map(|it| (it.cost.to_bits(), it.hex)).collect();
        hexes.sort_unstable();
        hexes.into_iter().map(|(_, hex)| hex).collect()
    }
}

/// The hexes of an area that is a list of them.
fn listed(area: &Option<Rc<Area>>) -> &[HexId] {
    match area.as_deref() {
        Some(Area::Hexes(hexes)) => hexes,
        _ => &[],
    }
}

impl Position<'_> {
    pub fn spread(&self, mut terms: Spread) -> Fallible<Rc<Paths>> {
        let is_wide = terms.closed.iter().chain(&terms.stop).any(|area| area.is_wide());
        if terms.points <= SHORT || is_wide {
            return self.search_paths(&terms).map(Rc::new);
        }
        for area in [&mut terms.closed, &mut terms.stop].into_iter().flatten() {
            *area = Rc::new(Area::Hexes(self.hexes_of(area)?.into()));
        }
        let version = self.state.ground_version();
        let is_same = |(old, made, _): &(Spread, u64, _)| {
            Rc::ptr_eq(&old.costs, &terms.costs)
                && (old.points, old.inward, *made) == (terms.points, terms.inward, version)
                && old.from == terms.from
                && listed(&old.closed) == listed(&terms.closed)
                && listed(&old.stop) == listed(&terms.stop)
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
            hexes += paths.slots.len();
            hexes <= MOST_REMEMBERED.1
        });
        self.board.traces.set(known);
        Ok(paths)
    }

    fn search_paths(&self, terms: &Spread) -> Fallible<Paths> {
        let within =
            |area: &Option<Rc<Area>>, hex| area.as_ref().map_or(Ok(false), |it| self.has(it, hex));
        let mut slots = self.board.slots.take();
        slots.resize(self.board.hex_count(), 0);
        let mut reached = Vec::new();
        // Costs are never negative, so their bits sort as they do.
        let mut queue = BinaryHeap::new();
        for &hex in &terms.from {
            if entry(&reached, slots[hex.index()], hex).is_none() {
                slots[hex.index()] = reached.len() as u32;
                reached.push(Reached { hex, cost: 0.0, before: None });
                queue.push(Reverse((0, hex)));
            }
        }
        while let Some(Reverse((bits, hex))) = queue.pop() {
            let Reached { cost, before, .. } = reached[slots[hex.index()] as usize];
            if bits != cost.to_bits() || (before.is_some() && within(&terms.stop, hex)?) {
                continue;
            }
            for (direction, next) in self.board.around(hex) {
                let slot = &mut slots[next.index()];
                let best = entry(&reached, *slot, next).map(|entry| entry.cost);
                if best.is_some_and(|best| best <= cost) {
                    continue;
                }
                let step = match terms.inward {
                    true => self.edge(&terms.costs, next, opposite(direction), hex)?,
                    false => self.edge(&terms.costs, hex, direction, next)?,
                };
                let total = step.map(|step| cost + step).filter(|it| *it <= terms.points + SLACK);
                let Some(total) = total else { continue };
                let better = Reached { hex: next, cost: total, before: Some(hex) };
                match best {
                    Some(best) if total + SLACK < best => reached[*slot as usize] = better,
                    None if !within(&terms.closed, next)? => {
                        *slot = reached.len() as u32;
                        reached.push(better);
                    }
                    _ => continue,
                }
                queue.push(Reverse((total.to_bits(), next)));
            }
        }
        let indexes = || reached.iter().map(|entry| entry.hex.index());
        let span = indexes().min().unwrap_or(0)..indexes().max().map_or(0, |last| last + 1);
        let paths = Paths { reached, first: span.start, slots: slots[span].to_vec() };
        self.board.slots.set(slots);
        Ok(paths)
    }
}
