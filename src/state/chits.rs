//! What a game keeps by chits and not by units: its tracks, its markers and who owns what.

use std::collections::BTreeMap;
use std::mem::replace;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::HexId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chits {
    /// In the catalog's order.
    pub tracks: Vec<i64>,
    /// In the catalog's order, the hexes that have each, with its number if it has one.
    pub markers: Vec<BTreeMap<HexId, Option<i64>>>,
    /// The side that owns each place, area or box that has an owner.
    pub owners: BTreeMap<Rc<str>, usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum ChitChange {
    Track(usize, i64),
    /// With `None`, takes the marker away.
    Marker(usize, HexId, Option<Option<i64>>),
    Owner(Rc<str>, Option<usize>),
    All(Box<Chits>),
}

impl Chits {
    /// Makes a change, and gives its inverse.
    pub(super) fn apply(&mut self, change: ChitChange) -> ChitChange {
        match change {
            ChitChange::Track(track, value) => {
                ChitChange::Track(track, replace(&mut self.tracks[track], value))
            }
            ChitChange::Marker(kind, hex, marker) => {
                ChitChange::Marker(kind, hex, set(&mut self.markers[kind], hex, marker))
            }
            ChitChange::Owner(name, side) => {
                ChitChange::Owner(name.clone(), set(&mut self.owners, name, side))
            }
            ChitChange::All(all) => ChitChange::All(replace(self, *all).into()),
        }
    }
}

fn set<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) -> Option<V> {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    }
}
