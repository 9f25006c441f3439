//! Follows hexes through a resize or a renumbering of the map.

use std::collections::{BTreeMap, HashMap};

use crate::hex::Hex;
use crate::scenario::Scenario;

/// How the hexes of one version of a map are found in the next.
#[derive(Clone, Copy)]
pub(super) enum Shift {
    /// By this much in `q` and `r`.
    By(i32, i32),
    SameLabel,
}

impl Shift {
    /// The shift that takes most of the things that both have to where they now are.
    pub fn between(old: &Scenario, new: &Scenario) -> Shift {
        let (was, is) = (&old.map, &new.map);
        let mut pairs = Vec::new();
        if (&was.grid, &was.terrain) != (&is.grid, &is.terrain) {
            let now: HashMap<_, _> = landmarks(new).collect();
            pairs.extend(landmarks(old).filter_map(|(name, hex)| Some((hex, *now.get(&name)?))));
        }
        let mut votes = BTreeMap::new();
        for (from, to) in &pairs {
            *votes.entry((to.q - from.q, to.r - from.r)).or_insert(0) += 1;
        }
        // On the same grid, a few things that moved alike are no sign that the map did.
        let needed = if was.grid == is.grid { pairs.len().max(3) } else { 1 };
        let likeliest = votes.into_iter().filter(|vote| vote.1 >= needed).max_by_key(|vote| vote.1);
        let fits = |shift: &Shift| {
            pairs.iter().filter(|(from, to)| shift.apply(*from, old, new) == Some(*to)).count()
        };
        let shifts = likeliest.map(|((q, r), _)| Shift::By(q, r)).into_iter();
        // Of those that fit alike, the last is taken.
        let shifts = [Shift::SameLabel].into_iter().chain(shifts).chain([Shift::By(0, 0)]);
        shifts.max_by_key(fits).unwrap_or(Shift::By(0, 0))
    }

    pub fn apply(self, hex: Hex, old: &Scenario, new: &Scenario) -> Option<Hex> {
        match self {
            Shift::By(q, r) => Some(Hex { q: hex.q + q, r: hex.r + r }),
            Shift::SameLabel => new.map.grid.parse(&old.map.grid.label(hex)).ok(),
        }
    }
}

/// Where each unit and each named place is, by whether it is a unit and its name.
fn landmarks(scenario: &Scenario) -> impl Iterator<Item = ((bool, &String), Hex)> {
    let units = scenario.units.iter().filter_map(|unit| {
        let entry = || unit.arrives.as_ref()?.at.first().copied();
        Some(((true, &unit.id), unit.at.or_else(entry)?))
    });
    let places = scenario.map.places.iter().chain(&scenario.map.areas);
    units.chain(places.filter_map(|(name, hexes)| Some(((false, name), *hexes.first()?))))
}
