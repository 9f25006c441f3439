//! The part of a map on which a scenario is played.
//!
//! Invariant: bounds belong to the scenario's main file, so a map that is shared never holds them.

use std::ops::RangeInclusive;

use crate::hex::{Grid, Hex, Regrid};

/// A block of columns and rows, given by two opposite corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub from: Hex,
    pub to: Hex,
}

impl Bounds {
    /// Its columns and its rows, counted from 0.
    pub fn lines(self, grid: &Grid) -> [RangeInclusive<i32>; 2] {
        let (a, b) = (grid.offset(self.from), grid.offset(self.to));
        [a.0.min(b.0)..=a.0.max(b.0), a.1.min(b.1)..=a.1.max(b.1)]
    }

    pub fn contains(self, grid: &Grid, hex: Hex) -> bool {
        let ([columns, rows], (column, row)) = (self.lines(grid), grid.offset(hex));
        columns.contains(&column) && rows.contains(&row)
    }

    /// "0203 to 0806".
    pub(crate) fn label(self, grid: &Grid) -> String {
        format!("{} to {}", grid.label(self.from), grid.label(self.to))
    }

    /// As much of it as lies on the grid, if any does.
    pub(crate) fn within(self, grid: &Grid) -> Option<Bounds> {
        let [from, to] = [self.from, self.to].map(|hex| grid.nearest(hex));
        self.contains(grid, from).then_some(Bounds { from, to })
    }

    /// As much of it as another grid keeps.
    pub(super) fn regridded(self, Regrid { from: old, to: new, shift }: &Regrid) -> Option<Bounds> {
        let [from, to] = [self.from, self.to].map(|hex| {
            let (column, row) = old.offset(hex);
            new.hex(column + shift[0], row + shift[1])
        });
        Bounds { from, to }.within(new)
    }
}
