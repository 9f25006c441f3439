//! Dice: the only source of chance in a game.
//!
//! Invariant: the nth die of a game depends on the set-up and n alone, on every platform. Only
//! ChaCha's raw stream is used, as `rand` changes its ranges between versions.

use std::str::FromStr;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Loan;

/// A roll such as `2d6+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice {
    pub count: u32,
    pub sides: u32,
    pub bonus: i64,
}

impl Dice {
    const MAX_COUNT: u32 = 100;
    const MAX_SIDES: u32 = 1000;

    /// The lowest total.
    pub fn lowest(self) -> i64 {
        i64::from(self.count) + self.bonus
    }

    /// The chance of each total, from the lowest up.
    pub fn chances(self) -> Vec<f64> {
        let sides = self.sides as usize;
        (0..self.count).fold(vec![1.0], |before, _| {
            let one_more = |total: usize| {
                let reaching =
                    &before[(total + 1).saturating_sub(sides)..before.len().min(total + 1)];
                reaching.iter().sum::<f64>() / sides as f64
            };
            (0..before.len() + sides - 1).map(one_more).collect()
        })
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Dice, String> {
        let read = || {
            let (count, rest) = text.split_once(['d', 'D'])?;
            let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            let count = if count.trim().is_empty() { 1 } else { count.trim().parse().ok()? };
            let bonus: i32 =
                if bonus.is_empty() { 0 } else { bonus.replace(' ', "").parse().ok()? };
            Some(Dice { count, sides: sides.trim().parse().ok()?, bonus: bonus.into() })
        };
        let in_range = |dice: &Dice| {
            (1..=Dice::MAX_COUNT).contains(&dice.count)
                && (1..=Dice::MAX_SIDES).contains(&dice.sides)
        };
        read().filter(in_range).ok_or_else(|| {
            format!(
                "\"{text}\" is not a roll of dice. Write it like \"1d6\" or \"2d6+1\", with at most \
                 {} dice of at most {} sides",
                Dice::MAX_COUNT,
                Dice::MAX_SIDES
            )
        })
    }
}

/// The dice of one game.
#[derive(Clone, Debug)]
pub(crate) struct DiceBag {
    generator: ChaCha8Rng,
    /// The faces of the first dice, where they are given.
    fixed: Vec<u32>,
    /// From each of these dice on, the draws go on from this place in the stream.
    jumps: Vec<(u64, u64)>,
    loan: Option<Loan>,
    /// For each rehearsal under way, its first die and the generator for its dice.
    imagined: Vec<(u64, ChaCha8Rng)>,
}

impl DiceBag {
    pub fn new(seed: u64, fixed: Vec<u32>) -> DiceBag {
        let generator = ChaCha8Rng::seed_from_u64(seed);
        DiceBag { generator, fixed, jumps: Vec::new(), loan: None, imagined: Vec::new() }
    }

    pub fn with_jumps(self, jumps: Vec<(u64, u64)>) -> DiceBag {
        DiceBag { jumps, ..self }
    }

    pub fn jumps(&self) -> &[(u64, u64)] {
        &self.jumps
    }

    /// The place in the stream of the game's `nth` die. It is `nth`, except after a replay.
    pub fn draw(&self, nth: u64) -> u64 {
        let last = self.jumps[..self.jumps.partition_point(|jump| jump.0 <= nth)].last();
        last.map_or(nth, |(from, draw)| draw.wrapping_add(nth.wrapping_sub(*from)))
    }

    /// The start of a long stretch of the stream that this game has no use for.
    pub fn unused_draw(&self) -> u64 {
        let stretch = self.jumps.iter().map(|jump| jump.1 >> 32).max().unwrap_or(0);
        ((stretch + 1) % (1 << 31)) << 32
    }

    /// Has the dice from the `nth` on come from this place in the stream.
    pub fn jump(&mut self, nth: u64, draw: u64) {
        self.jumps.truncate(self.jumps.partition_point(|jump| jump.0 < nth));
        if self.draw(nth) != draw {
            self.jumps.push((nth, draw));
        }
    }

    /// Has rolls take their dice from a loan, until it is paid back.
    pub fn take_loan(&mut self, loan: Loan) {
        self.loan = Some(loan);
    }

    pub fn pay_back(&mut self) -> Option<Loan> {
        self.loan.take()
    }

    /// Says that the next `count` dice, from the `nth` on, are one roll.
    pub fn begin_roll(&mut self, label: &str, nth: u64, count: u32) {
        let draws = self.loan.as_mut().and_then(|loan| loan.draws(label, nth, count));
        (nth..).zip(draws.unwrap_or_default()).for_each(|(nth, draw)| self.jump(nth, draw));
    }

    /// Has the dice from the `nth` on come from another seed, whatever is fixed.
    pub fn imagine(&mut self, nth: u64, seed: u64) {
        self.imagined.push((nth, ChaCha8Rng::seed_from_u64(seed)));
    }

    /// Ends the latest [`DiceBag::imagine`].
    pub fn stop_imagining(&mut self) {
        self.imagined.pop();
    }

    /// The face of the game's `nth` die, counted from 0.
    pub fn face(&mut self, nth: u64, sides: u32) -> Result<u32, String> {
        if let Some((_, generator)) = self.imagined.iter_mut().rfind(|(first, _)| *first <= nth) {
            return Ok(face_at(generator, nth, sides));
        }
        let nth = self.draw(nth);
        match usize::try_from(nth).ok().and_then(|nth| self.fixed.get(nth)) {
            Some(face) if (1..=sides).contains(face) => Ok(*face),
            Some(face) => Err(format!("the fixed die {face} is not a face of a d{sides}")),
            None => Ok(face_at(&mut self.generator, nth, sides)),
        }
    }
}

fn face_at(generator: &mut ChaCha8Rng, draw: u64, sides: u32) -> u32 {
    let position = u128::from(draw) * 2;
    if generator.get_word_pos() != position {
        generator.set_word_pos(position);
    }
    1 + ((u128::from(generator.next_u64()) * u128::from(sides)) >> 64) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_keeps_its_rolls() {
        // ChaCha8's first word for seed 42 is 12578764544318200737, which is 0.6819 of 2^64.
        let mut bag = DiceBag::new(42, Vec::new());
        assert_eq!([6, 100, 1000].map(|sides| bag.face(0, sides).unwrap()), [5, 69, 682]);
    }

    #[test]
    fn fixed_dice_come_first_and_shift_no_later_roll() {
        let (mut plain, mut fixed) = (DiceBag::new(7, Vec::new()), DiceBag::new(7, vec![3, 7]));
        assert_eq!(fixed.face(0, 6), Ok(3));
        assert!(fixed.face(1, 6).is_err());
        assert_eq!(fixed.face(2, 1000), plain.face(2, 1000));
    }

    #[test]
    fn two_dice_make_a_triangle() {
        let dice: Dice = "2D6 - 1".parse().unwrap();
        assert_eq!(dice.lowest(), 1);
        let ways: Vec<f64> = dice.chances().iter().map(|chance| (chance * 36.0).round()).collect();
        assert_eq!(ways, [1., 2., 3., 4., 5., 6., 5., 4., 3., 2., 1.]);
    }

    #[test]
    fn nonsense_is_not_dice() {
        for text in ["", "6", "d", "0d6", "1d0", "101d6", "1d6+", "1d6x", "-1d6"] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }
}
