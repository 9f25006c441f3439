//! Numbers and smooth fields that depend only on a seed.
//!
//! Invariant: there is no state, so changing one amount leaves the rest of a map much as it was.
//! Floats are only added, multiplied and divided, which every platform does alike.

use crate::hex::Hex;

#[derive(Clone, Copy)]
pub(super) struct Chance(u64);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(0).at(seed)
    }

    /// Another, which has nothing to do with this one (SplitMix64).
    pub fn at(self, key: u64) -> Chance {
        let mut bits = (self.0 ^ key).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Chance(bits ^ bits >> 31)
    }

    pub fn of(self, purpose: &str) -> Chance {
        purpose.bytes().fold(self, |chance, byte| chance.at(byte.into()))
    }

    pub fn in_hex(self, Hex { q, r }: Hex) -> Chance {
        self.at(u64::from(q as u32) << 32 | u64::from(r as u32))
    }

    /// From 0 up to 1.
    pub fn share(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(self, count: usize) -> usize {
        (self.0 % count as u64) as usize
    }

    /// Gradient noise, mostly within a half of 0. Each octave is a length in hex radii and a weight.
    pub fn field(self, [x, y]: [f32; 2], octaves: &[(f32, f32)]) -> f32 {
        let octave = |(index, (length, weight)): (usize, &(f32, f32))| {
            let chance = self.at(index as u64);
            // Turned and moved, so that the lattice lines up with neither the hexes nor the edges.
            let [x, y] = [0.8 * x + 0.6 * y, 0.8 * y - 0.6 * x].map(|along| along / length);
            weight * chance.noise(x + chance.at(0).share(), y + chance.at(1).share())
        };
        octaves.iter().enumerate().map(octave).sum()
    }

    fn noise(self, x: f32, y: f32) -> f32 {
        let (left, top) = (x.floor(), y.floor());
        let (x, y) = (x - left, y - top);
        let slope = |across: i32, down: i32| {
            let chance = self.in_hex(Hex { q: left as i32 + across, r: top as i32 + down });
            let [dx, dy] = [chance, chance.at(0)].map(|chance| 2.0 * chance.share() - 1.0);
            dx * (x - across as f32) + dy * (y - down as f32)
        };
        let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
        blend(blend(slope(0, 0), slope(1, 0), x), blend(slope(0, 1), slope(1, 1), x), y)
    }
}
