//! A player's own random numbers.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(super) struct Chance(ChaCha8Rng);

impl Chance {
    /// The dice use stream 0 of the same seed.
    pub fn new(seed: u64, side: usize) -> Chance {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(side as u64 + 1);
        Chance(generator)
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A seed for a rehearsal.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Takes any one item out of a list.
    pub fn draw<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        let index = (self.fraction() * items.len() as f64) as usize;
        (index < items.len()).then(|| items.swap_remove(index))
    }
}
