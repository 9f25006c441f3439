//! Smooth outlines round groups of hexes.

use std::collections::HashSet;
use std::ops::Range;

use super::Scatter;
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Area, Pen, Point};
use crate::hex::Hex;

/// The columns and rows that cover an area. They run on past the map's edge, where each hex has
/// the terrain of the nearest on the map, so that a river leaves the sheet at its full width.
pub struct Window<'a> {
    atlas: &'a Atlas,
    columns: Range<i32>,
    rows: Range<i32>,
}

impl<'a> Window<'a> {
    pub fn new(atlas: &'a Atlas, area: Area) -> Window<'a> {
        let grid = &atlas.grid;
        let [low, high] = [area.min, area.max].map(|at| grid.offset(grid.hex_at([at.x, at.y])));
        let span =
            |low: i32, high: i32, count: u32| (low - 1).max(-2)..(high + 2).min(count as i32 + 2);
        Window {
            atlas,
            columns: span(low.0, high.0, grid.columns),
            rows: span(low.1, high.1, grid.rows),
        }
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        let column =
            move |column| self.rows.clone().map(move |row| self.atlas.grid.hex(column, row));
        self.columns.clone().flat_map(column)
    }

    /// The hexes of the terrains that `wanted` accepts by their places in `grounds`. At a
    /// `rounding` of 0 its outline follows every hex, and at 0.5 a zigzag of hexsides is straight.
    pub fn region(&self, rounding: f32, wanted: impl Fn(usize) -> bool) -> Region {
        let wanted: Vec<bool> = (0..self.atlas.grounds.len()).map(wanted).collect();
        if !wanted.contains(&true) {
            return Region { shores: Vec::new(), rounding };
        }
        self.region_of(rounding, |index| wanted[self.atlas.terrain[index]])
    }

    /// The same for the hexes that `wanted` accepts by their places in the grid.
    pub fn region_of(&self, rounding: f32, wanted: impl Fn(usize) -> bool) -> Region {
        let grid = &self.atlas.grid;
        let inside = |hex: Hex| {
            let (column, row) = grid.offset(hex);
            self.columns.contains(&column)
                && self.rows.contains(&row)
                && grid.index(grid.nearest(hex)).is_some_and(&wanted)
        };
        let (mut walked, mut shores) = (HashSet::new(), Vec::new());
        for start in self.hexes().filter(|hex| inside(*hex)) {
            for side in (0..6).filter(|side| !inside(start.neighbors()[*side])) {
                // Walk clockwise, from one hexside of the shore to the next.
                let (mut hex, mut side, mut shore) = (start, side, Vec::new());
                while walked.insert((hex, side)) {
                    let (outside, ahead) = (hex.neighbors()[side], hex.neighbors()[(side + 1) % 6]);
                    let corner = self.atlas.grid.corner([hex, outside, ahead]).into();
                    shore.push((corner, hex, side as u64));
                    (hex, side) =
                        if inside(ahead) { (ahead, (side + 5) % 6) } else { (hex, (side + 1) % 6) };
                }
                shores.extend((!shore.is_empty()).then_some(shore));
            }
        }
        Region { shores, rounding }
    }
}

/// A group of hexes, as loops of corners, each with the hex and side that lead to it.
pub struct Region {
    shores: Vec<Vec<(Point, Hex, u64)>>,
    rounding: f32,
}

impl Region {
    /// The region's outline, moved outwards by `swell` and made uneven by up to `wobble`.
    pub fn outline(&self, swell: f32, wobble: f32) -> Pen {
        let mut pen = Pen::default();
        for shore in &self.shores {
            let count = shore.len();
            let corner = |i: usize| shore[i % count].0;
            let smooth = |i: usize| {
                corner(i + 1).toward(corner(i).toward(corner(i + 2), 0.5), self.rounding)
            };
            let moved = |i: usize| {
                let (_, hex, side) = shore[(i + 2) % count];
                let inward = (smooth(i + 2) - smooth(i)).unit().across();
                smooth(i + 1) - inward * (swell + Scatter::new(hex, side).between(-wobble, wobble))
            };
            pen.smooth_loop(&(0..count).map(moved).collect::<Vec<_>>());
        }
        pen
    }
}
