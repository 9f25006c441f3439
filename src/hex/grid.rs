//! A rectangular sheet of hexes, and where each lies on paper.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Hex, Hexside, Numbering, Sheet};

const ROOT_3: f32 = 1.732_050_8;

/// What a hex has at its top: an edge or a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Top {
    #[default]
    Flat,
    Pointy,
}

/// Which columns sit half a hex lower (flat tops) or which rows half a hex to the right
/// (pointy tops), counted from 1 at the top left whatever numbers are printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shifted {
    #[default]
    Even,
    Odd,
}

/// The shape and numbering of a map.
///
/// Points on paper are measured in hex radii (centre to corner), with y downwards and the
/// centre of the top left hex at the origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub top: Top,
    pub shifted: Shifted,
    pub columns: u32,
    pub rows: u32,
    pub numbering: Numbering,
    /// Parts of the grid that are numbered on their own. Empty for a map of one sheet.
    pub sheets: Vec<Sheet>,
}

impl Grid {
    /// The most columns, and the most rows, that a map may have.
    pub const MAX_SIDE: u32 = 999;

    /// A flat-topped grid with even columns lower, labelled column then row from `0101`.
    pub fn new(columns: u32, rows: u32) -> Grid {
        Grid {
            top: Top::Flat,
            shifted: Shifted::Even,
            columns,
            rows,
            numbering: Numbering::default(),
            sheets: Vec::new(),
        }
    }

    fn stagger(&self, line: i32) -> i32 {
        (line + i32::from(self.shifted == Shifted::Odd)).div_euclid(2)
    }

    /// The hex at a column and row counted from 0. It may lie off the map.
    pub fn hex(&self, column: i32, row: i32) -> Hex {
        match self.top {
            Top::Flat => Hex { q: column, r: row - self.stagger(column) },
            Top::Pointy => Hex { q: column - self.stagger(row), r: row },
        }
    }

    /// A hex's column and row, counted from 0.
    pub fn offset(&self, hex: Hex) -> (i32, i32) {
        match self.top {
            Top::Flat => (hex.q, hex.r + self.stagger(hex.q)),
            Top::Pointy => (hex.q + self.stagger(hex.r), hex.r),
        }
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.index(hex).is_some()
    }

    /// The hex of the map that is nearest, by column and row, to one which may lie past its edge.
    pub fn nearest(&self, hex: Hex) -> Hex {
        let (column, row) = self.offset(hex);
        let nearest = |line: i32, count: u32| line.min(count as i32 - 1).max(0);
        self.hex(nearest(column, self.columns), nearest(row, self.rows))
    }

    /// A hex's position in [`Grid::hexes`], if it is on the map.
    pub fn index(&self, hex: Hex) -> Option<usize> {
        let (column, row) = self.offset(hex);
        let (column, row) = (u32::try_from(column).ok()?, u32::try_from(row).ok()?);
        (column < self.columns && row < self.rows).then(|| (column * self.rows + row) as usize)
    }

    /// Every hex, column by column.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + '_ {
        let rows = self.rows as i32;
        (0..self.columns as i32).flat_map(move |c| (0..rows).map(move |r| self.hex(c, r)))
    }

    pub fn center(&self, hex: Hex) -> [f32; 2] {
        let (q, r) = (hex.q as f32, hex.r as f32);
        match self.top {
            Top::Flat => [1.5 * q, ROOT_3 * (r + q / 2.0)],
            Top::Pointy => [ROOT_3 * (q + r / 2.0), 1.5 * r],
        }
    }

    /// The point where three hexes meet, as given by [`Hexside::corners`].
    pub fn corner(&self, hexes: [Hex; 3]) -> [f32; 2] {
        let [a, b, c] = hexes.map(|hex| self.center(hex));
        [(a[0] + b[0] + c[0]) / 3.0, (a[1] + b[1] + c[1]) / 3.0]
    }

    /// A hex's corners, clockwise. Corners `i` and `i + 1` bound the edge to neighbour `i`.
    pub fn outline(&self, hex: Hex) -> [[f32; 2]; 6] {
        let around = hex.neighbors();
        std::array::from_fn(|i| self.corner([hex, around[(i + 5) % 6], around[i]]))
    }

    /// The hex under a point. It may lie off the map.
    pub fn hex_at(&self, [x, y]: [f32; 2]) -> Hex {
        let (q, r) = match self.top {
            Top::Flat => (x / 1.5, y / ROOT_3 - x / 3.0),
            Top::Pointy => (x / ROOT_3 - y / 3.0, y / 1.5),
        };
        Hex::round(q.into(), r.into())
    }

    /// The hexside nearest a point, the hex under the point first. It may lie off the map.
    pub fn hexside_at(&self, point: [f32; 2]) -> Hexside {
        let first = self.hex_at(point);
        let gap = |hex: &Hex| {
            let [x, y] = self.center(*hex);
            (x - point[0]).hypot(y - point[1])
        };
        let nearest = first.neighbors().into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        Hexside { first, second: nearest.expect("a hex has neighbours") }
    }

    /// The top left and bottom right corners of the smallest rectangle round the map.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        self.bounds_of([self.columns, self.rows].map(|count| 0..=(count as i32 - 1).max(0)))
    }

    /// As [`Grid::bounds`], for some of the columns and rows.
    pub(crate) fn bounds_of(&self, [columns, rows]: [RangeInclusive<i32>; 2]) -> [[f32; 2]; 2] {
        let ends = |lines: &RangeInclusive<i32>| {
            let (first, last) = (*lines.start(), *lines.end());
            [first, last.min(first + 1), (last - 1).max(first), last]
        };
        let mut bounds = [[f32::MAX; 2], [f32::MIN; 2]];
        for column in ends(&columns) {
            for row in ends(&rows) {
                for point in self.outline(self.hex(column, row)) {
                    for axis in 0..2 {
                        bounds[0][axis] = bounds[0][axis].min(point[axis]);
                        bounds[1][axis] = bounds[1][axis].max(point[axis]);
                    }
                }
            }
        }
        bounds
    }
}

impl Top {
    /// The points of the compass of [`Hex::neighbors`], with north at the top of the map.
    pub fn compass(self) -> [&'static str; 6] {
        match self {
            Top::Flat => ["N", "NE", "SE", "S", "SW", "NW"],
            Top::Pointy => ["NW", "NE", "E", "SE", "SW", "W"],
        }
    }
}
