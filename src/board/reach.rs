//! Where a unit can go, on terms that Lua sets.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::directions_where;
use super::{Area, EdgeTable, Ending, Fallible, Line, Objection, Position, Queue, Ruling, Turning};
use crate::state::{HexId, UnitId};

/// Lets three steps of a third come to one point.
pub(super) const SLACK: f64 = 1e-9;

#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub area: Rc<Area>,
    pub objection: Rc<Objection>,
}

#[derive(Clone, Debug)]
pub(crate) struct Toll {
    pub area: Rc<Area>,
    pub cost: f64,
    /// What an explanation calls it.
    pub name: Option<Rc<str>>,
    pub source: Option<Line>,
}

/// The terms of one move. `MoveTerms` in the Lua API describes each.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub unit: UnitId,
    pub points: f64,
    pub minimum_move: bool,
    pub costs: Rc<EdgeTable>,
    pub rule: Rc<str>,
    /// The script and line that set these terms.
    pub source: Option<Line>,
    pub closed: Vec<Limit>,
    pub stop: Vec<Limit>,
    pub no_end: Vec<Limit>,
    pub entering: Vec<Toll>,
    pub leaving: Vec<Toll>,
    pub entries: Vec<(HexId, f64)>,
    pub exits: Vec<Toll>,
    pub turning: Option<Turning>,
}

impl Terms {
    /// Whether a search from the same hex would pass through the same hexes at the same costs, as far
    /// as can be told at a glance.
    pub fn passes_like(&self, other: &Terms) -> bool {
        let alike = |a: &[Limit], b: &[Limit]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.area == b.area)
        };
        let has_no_tolls = |it: &Terms| {
            it.entering.is_empty()
                && it.leaving.is_empty()
                && it.exits.is_empty()
                && it.turning.is_none()
        };
        (self.points, self.minimum_move, &self.costs)
            == (other.points, other.minimum_move, &other.costs)
            && alike(&self.closed, &other.closed)
            && alike(&self.stop, &other.stop)
            && has_no_tolls(self)
            && has_no_tolls(other)
    }
}

/// One hex that a search reached. Where turning counts, a hex has a stop for each way into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub hex: HexId,
    pub cost: f64,
    /// Whether the move may end here.
    pub can_end: bool,
    /// The whole cost of leaving the map from here, if the move may.
    pub exit_cost: Option<f64>,
    /// The stop before, unless this is where the move starts or enters the map.
    previous: Option<u32>,
    /// The direction of the step into it, or [`NO_FACING`].
    facing: u8,
    settled: bool,
    /// Whether a cheaper stop has the same hex.
    is_spare: bool,
}

const NO_FACING: u8 = 6;

impl Stop {
    pub(super) fn facing(&self) -> Option<u8> {
        Some(self.facing).filter(|facing| *facing != NO_FACING)
    }
}

/// The cheapest way to each hex within reach.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    from: Option<HexId>,
    /// The hexes entered before the search's first, and that one.
    begun: Vec<HexId>,
    stops: Vec<Stop>,
}

impl Search {
    /// Every hex that the unit can at least pass through, its own included.
    pub fn stops(&self) -> impl Iterator<Item = &Stop> {
        self.stops.iter().filter(|stop| stop.settled && !stop.is_spare)
    }

    /// Each way to end the move, with its whole cost. Of those in one hex, the cheapest is first.
    pub fn ends(&self, terms: &Terms) -> impl Iterator<Item = (&Stop, Ending, f64)> {
        let mut by_hex = FxHashMap::<HexId, Vec<&Stop>>::default();
        for stop in self.stops.iter().filter(|stop| terms.turning.is_some() && stop.settled) {
            by_hex.entry(stop.hex).or_default().push(stop);
        }
        self.stops().flat_map(move |stop| {
            let plain = (stop.can_end && terms.turning.is_none()).then_some((
                stop,
                Ending::default(),
                stop.cost,
            ));
            let turned =
                terms.turning.map(|turning| self.facings(terms, turning, &by_hex[&stop.hex]));
            let exit = stop.exit_cost.map(|cost| (stop, Ending { exit: true, facing: None }, cost));
            plain.into_iter().chain(turned.into_iter().flatten()).chain(exit)
        })
    }

    /// Whether a stop is where the unit stands, with no step taken.
    pub(super) fn is_unmoved(&self, stop: &Stop) -> bool {
        Some(stop.hex) == self.from && self.begun.is_empty()
    }

    pub fn stop(&self, hex: HexId) -> Option<&Stop> {
        self.stops().find(|stop| stop.hex == hex)
    }

    /// The hexes entered on the way to a stop, last first.
    pub fn back_from<'a>(&'a self, stop: &'a Stop) -> impl Iterator<Item = HexId> {
        let back =
            std::iter::successors(Some(stop), |stop| Some(&self.stops[stop.previous? as usize]));
        back.map(|stop| stop.hex).filter(|hex| Some(*hex) != self.from)
    }

    /// The hexes entered on the way to a stop.
    pub fn path(&self, stop: &Stop) -> Vec<HexId> {
        let mut path: Vec<HexId> =
            self.back_from(stop).chain(self.begun.iter().rev().copied()).collect();
        path.reverse();
        path
    }
}

impl Position<'_> {
    /// The first of these limits that covers a hex.
    #[inline(always)]
    pub fn limit<'l>(&self, limits: &'l [Limit], hex: HexId) -> Fallible<Option<&'l Limit>> {
        for limit in limits {
            if self.has(&limit.area, hex)? {
                return Ok(Some(limit));
            }
        }
        Ok(None)
    }

    /// The sum of the tolls that cover a hex, if any does.
    #[inline(always)]
    pub(super) fn toll(&self, tolls: &[Toll], hex: HexId) -> Fallible<Option<f64>> {
        let mut sum = None;
        for toll in tolls {
            if self.has(&toll.area, hex)? {
                sum = Some(sum.unwrap_or(0.0) + toll.cost);
            }
        }
        Ok(sum)
    }

    pub fn search(&self, terms: &Terms) -> Fallible<Search> {
        self.search_until(terms, |_| false)
    }

    /// [`Position::search`], for a caller that asks for itself where a move can end.
    pub fn search_ways(&self, terms: &Terms) -> Fallible<Search> {
        self.explore(terms, &[], (&[], 0.0), |_| false)
    }

    /// [`Position::search`] for the rest of a move that has begun with a path, or why it cannot so
    /// begin.
    pub fn search_after(&self, terms: &Terms, begun: &[HexId]) -> Fallible<Ruling<Search>> {
        if begun.is_empty() {
            return self.search(terms).map(Ok);
        }
        let passing = Terms { no_end: Vec::new(), ..terms.clone() };
        match self.walk(&passing, begun, Ending::default(), true)? {
            Ok(cost) => self.explore(terms, &terms.no_end, (begun, cost), |_| false).map(Ok),
            Err(objection) => Ok(Err(objection)),
        }
    }

    /// Whether the unit has any move at all.
    pub fn can_move(&self, terms: &Terms) -> Fallible<bool> {
        let is_move = |stop: &Stop| stop.can_end || stop.exit_cost.is_some();
        Ok(self.can_turn(terms) || self.search_until(terms, is_move)?.stops().any(is_move))
    }

    /// Dijkstra's search, cut short at the first stop that is `wanted`.
    pub(super) fn search_until(
        &self,
        terms: &Terms,
        wanted: impl Fn(&Stop) -> bool,
    ) -> Fallible<Search> {
        self.explore(terms, &terms.no_end, (&[], 0.0), wanted)
    }

    /// `begun` is the path so far, with its cost.
    #[inline(always)]
    fn explore(
        &self,
        terms: &Terms,
        no_end: &[Limit],
        begun: (&[HexId], f64),
        wanted: impl Fn(&Stop) -> bool,
    ) -> Fallible<Search> {
        match terms.turning {
            None => self.explore_with::<1>(terms, no_end, begun, wanted),
            Some(_) => {
                self.explore_with::<{ NO_FACING as usize + 1 }>(terms, no_end, begun, wanted)
            }
        }
    }

    #[inline(always)]
    fn explore_with<const FACINGS: usize>(
        &self,
        terms: &Terms,
        no_end: &[Limit],
        (begun, spent): (&[HexId], f64),
        wanted: impl Fn(&Stop) -> bool,
    ) -> Fallible<Search> {
        let mut slots = self.board.search_slots.take();
        slots.resize(slots.len().max(FACINGS * self.board.hex_count()), Slot::UNREACHED);
        let from = begun.last().copied().or(self.state.unit(terms.unit).at);
        let mut frontier =
            Frontier::<FACINGS> { slots, stops: Vec::with_capacity(128), queue: Queue::default() };
        match from {
            Some(hex) => {
                let has_stepped =
                    begun.len() > usize::from(self.state.unit(terms.unit).at.is_none());
                let facing = match has_stepped {
                    true => self.last_facing(terms, begun, Ending::default()),
                    false => self.first_facing(terms),
                };
                frontier.offer((hex, facing.unwrap_or(NO_FACING)), spent, None, || Ok(false))?;
            }
            None => {
                let is_paid = |cost: f64| terms.minimum_move || cost <= terms.points + SLACK;
                for (hex, cost) in terms.entries.iter().filter(|(_, cost)| is_paid(*cost)) {
                    frontier.offer((*hex, NO_FACING), *cost, None, || {
                        Ok(self.limit(&terms.closed, *hex)?.is_some())
                    })?;
                }
            }
        }
        // Not infinity, which is what a closed step costs.
        let points = (terms.points + SLACK).min(f64::MAX);
        while let Some(index) = frontier.settle_next() {
            let here @ Stop { hex, cost, .. } = frontier.stops[index];
            let moved = Some(hex) != from || !begun.is_empty();
            let stopped = moved && self.limit(&terms.stop, hex)?.is_some();
            let leaving = cost + self.toll(&terms.leaving, hex)?.unwrap_or(0.0);
            let exit = self.toll(&terms.exits, hex)?.map(|price| leaving + price);
            let stop = &mut frontier.stops[index];
            stop.can_end = moved && self.limit(no_end, hex)?.is_none();
            stop.exit_cost = exit.filter(|total| !stopped && *total <= terms.points + SLACK);
            if wanted(stop) {
                break;
            }
            if stopped {
                continue;
            }
            let most = if terms.minimum_move && !moved { f64::MAX } else { points };
            let ring = self.board.ring(hex);
            let mut totals = self.edges(&terms.costs, hex)?.map(|step| leaving + step);
            for way in (0..6).filter(|_| FACINGS > 1) {
                // Coming back to its first hex is never the cheapest way to turn there.
                let turning = terms.turning.filter(|_| Some(ring[way]) != from);
                totals[way] +=
                    turning.map_or(f64::INFINITY, |it| it.price(here.facing(), way as u8));
            }
            let bars: [f64; 6] =
                std::array::from_fn(|way| frontier.slot((ring[way], way as u8)).bar);
            for way in directions_where(|way| (totals[way] <= most) & (totals[way] < bars[way])) {
                let (next, mut total, way) = (ring[way], totals[way], way as u8);
                total += self.toll(&terms.entering, next)?.unwrap_or(0.0);
                if total <= most {
                    let closed = || Ok(self.limit(&terms.closed, next)?.is_some());
                    frontier.offer((next, way), total, Some(index as u32), closed)?;
                }
            }
        }
        let stops = std::mem::take(&mut frontier.stops);
        stops.iter().for_each(|stop| *frontier.slot((stop.hex, stop.facing)) = Slot::UNREACHED);
        self.board.search_slots.set(frontier.slots);
        Ok(Search { from, begun: begun.to_vec(), stops })
    }
}

/// What a search knows of a hex. Each search leaves them all as it found them.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The cost that a way to it must beat.
    bar: f64,
    /// Its place among the stops.
    stop: u32,
}

impl Slot {
    const UNREACHED: Slot = Slot { bar: f64::INFINITY, stop: u32::MAX };
}

/// Each hex has `FACINGS` slots.
struct Frontier<const FACINGS: usize> {
    slots: Vec<Slot>,
    stops: Vec<Stop>,
    queue: Queue,
}

impl<const FACINGS: usize> Frontier<FACINGS> {
    #[inline(always)]
    fn place((hex, facing): (HexId, u8)) -> usize {
        FACINGS * hex.index() + usize::from(facing) % FACINGS
    }

    #[inline(always)]
    fn slot(&mut self, way: (HexId, u8)) -> &mut Slot {
        &mut self.slots[Self::place(way)]
    }

    #[inline(always)]
    fn offer(
        &mut self,
        (hex, facing): (HexId, u8),
        cost: f64,
        previous: Option<u32>,
        closed: impl FnOnce() -> Fallible<bool>,
    ) -> Fallible<()> {
        let slot = &mut self.slots[Self::place((hex, facing))];
        if cost >= slot.bar {
            return Ok(());
        }
        slot.bar = cost - SLACK;
        if let Some(stop) = self.stops.get_mut(slot.stop as usize) {
            (stop.cost, stop.previous) = (cost, previous);
        } else {
            slot.stop = self.stops.len() as u32;
            let (can_end, exit_cost, settled, is_spare) = Default::default();
            self.stops.push(Stop {
                hex,
                cost,
                can_end,
                exit_cost,
                previous,
                facing,
                settled,
                is_spare,
            });
            if closed()? {
                slot.bar = f64::NEG_INFINITY;
                return Ok(());
            }
        }
        self.queue.push(cost, slot.stop);
        Ok(())
    }

    #[inline]
    fn settle_next(&mut self) -> Option<usize> {
        loop {
            let (_, index) = self.queue.pop()?;
            let Stop { hex, settled, .. } = self.stops[index as usize];
            if settled {
                continue;
            }
            let is_settled =
                |slot: &Slot| self.stops.get(slot.stop as usize).is_some_and(|it| it.settled);
            let is_spare = FACINGS > 1
                && self.slots[Self::place((hex, 0))..][..FACINGS].iter().any(is_settled);
            let stop = &mut self.stops[index as usize];
            (stop.settled, stop.is_spare) = (true, is_spare);
            return Some(index as usize);
        }
    }
}
