//! Tracks, markers and owners: from a scenario's terms to a state's, and back.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::Board;
use crate::scenario::Markers;
use crate::state::{Chits, State};

impl Board {
    pub(super) fn first_chits(&self) -> Result<Chits, String> {
        let mut chits = Chits {
            tracks: self.catalog.tracks.iter().map(|track| track.default).collect(),
            markers: vec![BTreeMap::new(); self.catalog.markers.len()],
            owners: BTreeMap::new(),
        };
        for (name, value) in &self.scenario.tracks {
            let index = self.find_track(name)?;
            let track = &self.catalog.tracks[index];
            let wrong = || format!("track \"{name}\" must be {}", track.wanted());
            chits.tracks[index] = track.number(value).ok_or_else(wrong)?;
        }
        for (name, placed) in &self.scenario.markers {
            let hexes = &mut chits.markers[self.find_marker(name)?];
            for (hex, number) in placed {
                hexes.insert(self.on_map(*hex)?, *number);
            }
        }
        for (name, side) in &self.scenario.owners {
            chits.owners.insert(name.as_str().into(), self.find_side(side)?);
        }
        Ok(chits)
    }

    /// Every track, in the order declared.
    pub fn tracks_now(&self, state: &State) -> IndexMap<String, i64> {
        let names = self.catalog.tracks.iter().map(|track| track.name.clone());
        names.zip(state.chits().tracks.iter().copied()).collect()
    }

    pub fn markers_now(&self, state: &State) -> Markers {
        let all = self.catalog.markers.iter().zip(&state.chits().markers);
        let used = all.filter(|(_, placed)| !placed.is_empty());
        used.map(|(kind, placed)| {
            (kind.name.clone(), placed.iter().map(|(hex, n)| (self.hex(*hex), *n)).collect())
        })
        .collect()
    }

    pub fn owners_now(&self, state: &State) -> IndexMap<String, String> {
        let owners = state.chits().owners.iter();
        owners.map(|(name, side)| (name.to_string(), self.scenario.sides[*side].clone())).collect()
    }
}
