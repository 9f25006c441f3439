//! What the latest edits touched, so that a view can follow them without comparing whole maps.
//!
//! Invariant: the entries lead, with no gap, from some revision to the present one, and between
//! them the grid has not changed, nor the terrain or fields of any hex that they don't list.

use std::collections::{VecDeque, vec_deque};
use std::sync::Arc;

use super::history::Change;
use crate::hex::Hex;

const MOST_ENTRIES: usize = 128;

#[derive(Clone)]
struct Entry {
    /// The revision that it follows.
    from: u64,
    painted: Arc<[Hex]>,
    is_only_paint: bool,
}

#[derive(Clone, Default)]
pub(super) struct Journal(VecDeque<Entry>);

impl Journal {
    /// Notes the changes that follow a revision.
    pub fn note(&mut self, from: u64, changes: &[Change]) {
        let (mut painted, mut is_only_paint) = (Vec::new(), true);
        for change in changes {
            match change {
                Change::Terrain(hexes) | Change::Field(_, hexes) => {
                    painted.extend(hexes.iter().map(|(hex, _)| *hex));
                }
                Change::Grid(..) => return self.0.clear(),
                _ => is_only_paint = false,
            }
        }
        if self.0.len() == MOST_ENTRIES {
            self.0.pop_front();
        }
        self.0.push_back(Entry { from, painted: painted.into(), is_only_paint });
    }

    /// What has followed an earlier revision, if that is still known.
    pub fn since(&self, revision: u64) -> Option<Since<'_>> {
        let first = self.0.iter().rposition(|entry| entry.from == revision)?;
        Some(Since(self.0.range(first..)))
    }
}

/// The edits since some revision.
#[derive(Default)]
pub(crate) struct Since<'a>(vec_deque::Iter<'a, Entry>);

impl Since<'_> {
    /// The hexes whose terrain or fields may have changed.
    pub fn painted(&self) -> impl Iterator<Item = Hex> {
        self.0.clone().flat_map(|entry| entry.painted.iter().copied())
    }

    /// Whether nothing else has changed.
    pub fn is_only_paint(&self) -> bool {
        self.0.clone().all(|entry| entry.is_only_paint)
    }
}
