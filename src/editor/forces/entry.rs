//! The entry hexes that a new reinforcement starts with.
//!
//! Invariant: a unit that is given a turn has an entry hex or a box at once, so stopping there is no error.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::column::Start;
use super::whereabouts;
use crate::hex::Hex;
use crate::scenario::{Arrival, Scenario, Unit};

/// Makes a unit arrive in a box: on its own turn or, if it has none, on the game's second.
pub(super) fn bind_for_box(scenario: &Scenario, unit: &mut Unit, name: &str) {
    let second = scenario.start.as_ref().map_or(1, |start| start.turn).saturating_add(1);
    let own = unit.arrives.take().unwrap_or(Arrival::new(second.min(scenario.turns), Vec::new()));
    Start::Unplaced.give(unit);
    unit.arrives = Some(Arrival { at: Vec::new(), in_box: Some(name.into()), ..own });
}

/// Makes reinforcements for one turn.
pub(super) struct Scheduler<'a> {
    scenario: &'a Scenario,
    turn: u32,
    /// For each side, its arrival that is nearest in time.
    usual: HashMap<&'a str, &'a Arrival>,
    /// For each side, where the first of its units is.
    homes: HashMap<&'a str, Hex>,
    rim: OnceCell<Vec<Hex>>,
}

impl<'a> Scheduler<'a> {
    pub fn new(scenario: &'a Scenario, turn: u32) -> Scheduler<'a> {
        let (mut usual, mut homes) = (HashMap::new(), HashMap::new());
        for unit in &scenario.units {
            if let Some(arrival) = unit.arrives.as_ref().filter(|due| !due.at.is_empty()) {
                let best: &mut &Arrival = usual.entry(&*unit.side).or_insert(arrival);
                if arrival.turn.abs_diff(turn) < best.turn.abs_diff(turn) {
                    *best = arrival;
                }
            } else if let Some(hex) = whereabouts(scenario, unit) {
                homes.entry(&*unit.side).or_insert(hex);
            }
        }
        Scheduler { scenario, turn, usual, homes, rim: OnceCell::new() }
    }

    /// Makes a unit arrive on the turn, and says whether its entry hexes are a guess: its side's
    /// usual ones, or else the hex at the map's edge that is nearest to where it was.
    pub fn schedule(&self, unit: &mut Unit) -> bool {
        let stood = whereabouts(self.scenario, unit).or(self.homes.get(&*unit.side).copied());
        let first = Arrival { in_box: unit.in_box.take(), ..Arrival::new(self.turn, Vec::new()) };
        let mut arrival = Arrival { turn: self.turn, ..unit.arrives.take().unwrap_or(first) };
        let is_guess = arrival.at.is_empty() && arrival.in_box.is_none();
        if is_guess {
            let usual = self.usual.get(&*unit.side).map(|usual| usual.at.clone());
            arrival.at = usual.unwrap_or_else(|| Vec::from_iter(self.edge_near(stood)));
        }
        Start::Unplaced.give(unit);
        unit.arrives = Some(arrival);
        is_guess
    }

    fn edge_near(&self, hex: Option<Hex>) -> Option<Hex> {
        let map = &self.scenario.map;
        let is_rim =
            |hex: &Hex| map.in_play(*hex) && hex.neighbors().iter().any(|n| !map.in_play(*n));
        let rim = self.rim.get_or_init(|| map.grid.hexes().filter(is_rim).collect());
        // The default terrain is the likeliest to be open, and the rules flag a hex that is not.
        let cost = |edge: &Hex| {
            let is_plain = map.terrain_at(*edge) == map.default_terrain;
            (hex.map(|hex| hex.distance(*edge)), !is_plain)
        };
        rim.iter().copied().min_by_key(cost)
    }
}
