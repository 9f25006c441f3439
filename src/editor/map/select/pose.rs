//! Moving, turning and mirroring hexes.
//!
//! Invariant: a pose works in axial coordinates, so it keeps every neighbour and distance.

use crate::hex::{Hex, Hexside, Top};

/// Mirrors about `from` if asked, then turns about it, and then takes it to `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub from: Hex,
    pub to: Hex,
    /// Sixths of a circle, clockwise: 0 to 5.
    turns: u8,
    /// Left and right are swapped.
    mirrored: bool,
    top: Top,
}

impl Pose {
    /// The pose that changes nothing.
    pub fn at(hex: Hex, top: Top) -> Pose {
        Pose { from: hex, to: hex, turns: 0, mirrored: false, top }
    }

    pub fn changes_nothing(self) -> bool {
        self == Pose::at(self.from, self.top)
    }

    /// This pose, and then so many sixths of a circle clockwise.
    pub fn turned(self, turns: u8) -> Pose {
        Pose { turns: (self.turns + turns) % 6, ..self }
    }

    /// This pose, and then left for right.
    pub fn mirrored(self) -> Pose {
        Pose { turns: (6 - self.turns) % 6, mirrored: !self.mirrored, ..self }
    }

    /// This pose, and then top for bottom.
    pub fn flipped(self) -> Pose {
        self.mirrored().turned(3)
    }

    pub fn hex(self, hex: Hex) -> Hex {
        let (q, r) = (hex.q - self.from.q, hex.r - self.from.r);
        let step = match (self.mirrored, self.top) {
            (false, _) => (q, r),
            (true, Top::Flat) => (-q, q + r),
            (true, Top::Pointy) => (-q - r, r),
        };
        let (q, r) = (0..self.turns).fold(step, |(q, r), _| (-r, q + r));
        Hex { q: self.to.q + q, r: self.to.r + r }
    }

    /// The first hex stays first, so a slope keeps its high side.
    pub fn hexside(self, hexside: Hexside) -> Hexside {
        let [first, second] = hexside.hexes().map(|hex| self.hex(hex));
        Hexside::new(first, second).expect("a pose keeps neighbours")
    }

    /// A place in [`Hex::neighbors`].
    pub fn direction(self, way: usize) -> usize {
        self.to.direction_to(self.hex(self.from.neighbors()[way])).expect("a pose keeps neighbours")
    }

    /// A step on paper.
    pub fn offset(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let x = if self.mirrored { -x } else { x };
        let (sin, cos) = (f64::from(self.turns) * 60.0).to_radians().sin_cos();
        [x * cos - y * sin, x * sin + y * cos]
    }

    /// The angle of some text. Level text stays level, and slanted text follows what it names
    /// without going upside down.
    pub fn angle(self, degrees: f64) -> f64 {
        if degrees == 0.0 || (self.turns, self.mirrored) == (0, false) {
            return degrees;
        }
        let turned = if self.mirrored { -degrees } else { degrees } + f64::from(self.turns) * 60.0;
        (turned + 90.0).rem_euclid(180.0) - 90.0
    }
}
