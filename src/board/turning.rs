//! Facing: what it costs to turn in a move, and the arcs that a unit's zone covers.
//!
//! Invariant: a direction here is a place in a hex's ring, from 0. Scripts and orders count from 1.

use super::reach::SLACK;
use super::{Board, Fallible, Position, Search, Stop, Terms};
use crate::state::{HexId, Move, State, UnitId, Value};

/// The terms on which a unit turns. It steps only into the hex that it faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turning {
    /// The unit's field that holds its facing.
    pub field: usize,
    /// For each hexside turned through in one hex, after the first `free`.
    pub cost: f64,
    pub free: u8,
}

/// How many hexsides lie between two directions, the short way round.
fn sixths(from: u8, to: u8) -> u8 {
    let clockwise = (to + 6 - from) % 6;
    clockwise.min(6 - clockwise)
}

impl Turning {
    /// A unit that has just come on to the map has no facing, and takes any for nothing.
    #[inline]
    pub fn price(&self, from: Option<u8>, to: u8) -> f64 {
        from.map_or(0.0, |from| self.cost * f64::from(sixths(from, to).saturating_sub(self.free)))
    }
}

fn facing(state: &State, unit: UnitId, field: usize) -> Option<u8> {
    match state.unit(unit).fields[field] {
        Value::Int(direction @ 1..=6) => Some(direction as u8 - 1),
        _ => None,
    }
}

/// Some of the six directions, as they lie from a unit's facing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arc {
    pub field: usize,
    /// A bit for each, clockwise from straight ahead.
    pub bits: u8,
}

impl Arc {
    pub fn covers(self, state: &State, unit: UnitId, direction: usize) -> bool {
        let turn = |facing: u8| (direction as u8 + 6 - facing) % 6;
        facing(state, unit, self.field).is_some_and(|facing| self.bits >> turn(facing) & 1 == 1)
    }
}

/// What a move does after its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ending {
    pub exit: bool,
    /// The direction that it turns to.
    pub facing: Option<u8>,
}

impl Position<'_> {
    /// How a unit faces as its move starts, if it is on the map and its terms care.
    pub fn first_facing(&self, terms: &Terms) -> Option<u8> {
        self.state.unit(terms.unit).at.and(facing(self.state, terms.unit, terms.turning?.field))
    }

    /// How it faces when an order is done, if its terms care.
    pub fn last_facing(&self, terms: &Terms, path: &[HexId], ending: Ending) -> Option<u8> {
        let own = facing(self.state, terms.unit, terms.turning?.field);
        let from = self.state.unit(terms.unit).at.into_iter();
        let hexes: Vec<HexId> = from.chain(path.iter().copied()).collect();
        let step = hexes.last_chunk().and_then(|[from, to]| self.board.direction(*from, *to));
        ending.facing.or(step.map(|way| way as u8)).or(own)
    }

    /// Whether a unit has the points to turn where it stands.
    pub(super) fn can_turn(&self, terms: &Terms) -> bool {
        (terms.turning.zip(self.first_facing(terms))).is_some_and(|(it, facing)| {
            it.price(Some(facing), (facing + 1) % 6) <= terms.points + SLACK
        })
    }

    /// The facing nearest to the direction of a hex that a unit can take at the end of a path. There
    /// is none if it cannot turn at all.
    pub fn facing_toward(&self, terms: &Terms, path: &[HexId], to: HexId) -> Fallible<Option<u8>> {
        let end = path.last().copied().or(self.state.unit(terms.unit).at);
        let wanted = end.map(|end| self.board.hex(end).directions_to(self.board.hex(to)));
        let (Some([Some(one), other]), Some(now)) =
            (wanted, self.last_facing(terms, path, Ending::default()))
        else {
            return Ok(None);
        };
        let miss =
            |way: u8| [one, other.unwrap_or(one)].map(|it| sixths(it as u8, way)).into_iter().min();
        let mut better: Vec<u8> = (0..6).filter(|way| miss(*way) < miss(now)).collect();
        better.sort_by_key(|way| (miss(*way), sixths(now, *way)));
        for facing in better.into_iter().map(Some) {
            if self.tread(terms, path, Ending { exit: false, facing })?.is_ok() {
                return Ok(facing);
            }
        }
        Ok(None)
    }
}

impl Search {
    /// Each facing that a move can end with in the hex of these stops, cheapest first: the stop by
    /// which to come, and the whole cost.
    pub(super) fn facings<'a>(
        &self,
        terms: &Terms,
        turning: Turning,
        stops: &[&'a Stop],
    ) -> Vec<(&'a Stop, Ending, f64)> {
        let cheapest = |facing: u8| {
            let ways = stops.iter().map(|stop| (*stop, turning.price(stop.facing(), facing)));
            // A minimum move may cost more than the unit has, but then it pays for no turn.
            let paid = ways
                .filter(|(stop, turn)| *turn == 0.0 || stop.cost + turn <= terms.points + SLACK);
            let moves = paid.filter(|(stop, _)| {
                stop.can_end || self.is_unmoved(stop) && stop.facing() != Some(facing)
            });
            let ending = Ending { exit: false, facing: Some(facing) };
            moves
                .map(|(stop, turn)| (stop, ending, stop.cost + turn))
                .min_by(|a, b| a.2.total_cmp(&b.2))
        };
        let mut all: Vec<_> = (0..6).filter_map(cheapest).collect();
        let turned = |(stop, ending, _): &(&Stop, Ending, f64)| stop.facing() != ending.facing;
        all.sort_by(|a, b| a.2.total_cmp(&b.2).then(turned(a).cmp(&turned(b))));
        all
    }
}

impl Ending {
    /// There is none for a facing that is no direction.
    pub fn of(order: &Move) -> Option<Ending> {
        let facing = order.facing.map(|direction| direction.wrapping_sub(1));
        facing.is_none_or(|way| way < 6).then_some(Ending { exit: order.exit, facing })
    }

    pub fn order(self, board: &Board, unit: UnitId, path: &[HexId]) -> Move {
        let path = path.iter().map(|hex| board.hex(*hex)).collect();
        Move { unit, path, exit: self.exit, facing: self.facing.map(|way| way + 1) }
    }
}
