//! Hex geometry: coordinates, printed labels, hexsides and lines.
//!
//! Invariant: this is pure geometry. It knows no terrain, unit or rule, and whatever
//! decides a game (neighbours, distances, lines) is worked out in integers.

mod grid;
mod label;
mod line;
mod regrid;

pub use grid::{Grid, Shifted, Top};
pub use label::{LabelError, Numbering, Order, Sheet};
pub use line::Crossing;
pub use regrid::{Margins, Regrid};

/// A hex in axial coordinates. Only a [`Grid`] knows its label and its place on paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    pub q: i32,
    pub r: i32,
}

/// The steps to a hex's neighbours, clockwise. The first is north on a flat-topped grid and
/// north-west on a pointy-topped one.
const STEPS: [(i32, i32); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

impl Hex {
    /// The six neighbours, clockwise, whether or not they are on a map.
    pub fn neighbors(self) -> [Hex; 6] {
        STEPS.map(|(q, r)| Hex { q: self.q + q, r: self.r + r })
    }

    /// Where `other` stands in [`Hex::neighbors`], if it is a neighbour.
    pub fn direction_to(self, other: Hex) -> Option<usize> {
        let step = (other.q - self.q, other.r - self.r);
        STEPS.iter().position(|s| *s == step)
    }

    /// The place in [`Hex::neighbors`] of the direction in which `other` lies and, if it lies exactly
    /// between two, the next one clockwise. The hex itself lies in none.
    pub fn directions_to(self, other: Hex) -> [Option<usize>; 2] {
        let (q, r) = (i64::from(other.q - self.q), i64::from(other.r - self.r));
        // The dot product, in cube coordinates.
        let along = STEPS.map(|(a, b)| q * i64::from(2 * a + b) + r * i64::from(2 * b + a));
        let first =
            (0..6).find(|at| along[*at] > along[(at + 5) % 6] && along[*at] >= along[(at + 1) % 6]);
        [first, first.map(|at| (at + 1) % 6).filter(|next| along[*next] == along[(next + 5) % 6])]
    }

    /// The number of steps to `other`.
    pub fn distance(self, other: Hex) -> u32 {
        let (q, r) = (other.q - self.q, other.r - self.r);
        (q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2
    }

    /// Every hex at most `radius` steps away, this one included.
    pub fn within(self, radius: u32) -> impl Iterator<Item = Hex> {
        let n = radius as i32;
        (-n..=n).flat_map(move |q| {
            ((-n).max(-q - n)..=n.min(n - q)).map(move |r| Hex { q: self.q + q, r: self.r + r })
        })
    }

    /// The hex that holds a point given in fractional axial coordinates.
    fn round(q: f64, r: f64) -> Hex {
        let s = -q - r;
        let (mut near_q, mut near_r, near_s) = (q.round(), r.round(), s.round());
        let (off_q, off_r, off_s) = ((near_q - q).abs(), (near_r - r).abs(), (near_s - s).abs());
        if off_q > off_r && off_q > off_s {
            near_q = -near_r - near_s;
        } else if off_r > off_s {
            near_r = -near_q - near_s;
        }
        Hex { q: near_q as i32, r: near_r as i32 }
    }
}

/// The edge between two neighbouring hexes. It remembers which was named first, because a
/// feature such as a ridge has a high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hexside {
    first: Hex,
    second: Hex,
}

impl Hexside {
    /// The edge between two hexes, if they touch.
    pub fn new(first: Hex, second: Hex) -> Option<Hexside> {
        (first.distance(second) == 1).then_some(Hexside { first, second })
    }

    /// Both hexes, in the order given.
    pub fn hexes(self) -> [Hex; 2] {
        [self.first, self.second]
    }

    /// The same edge with its direction forgotten: equal whichever hex was named first.
    pub fn undirected(self) -> Hexside {
        Hexside { first: self.first.min(self.second), second: self.first.max(self.second) }
    }

    /// The edge's two ends, each as the three hexes that meet there, sorted. Edges that join
    /// have an equal corner.
    pub fn corners(self) -> [[Hex; 3]; 2] {
        let direction = self.first.direction_to(self.second).expect("the hexes touch");
        let around = self.first.neighbors();
        [5, 1].map(|turn| {
            let mut corner = [self.first, self.second, around[(direction + turn) % 6]];
            corner.sort();
            corner
        })
    }
}

#[cfg(test)]
mod tests;
