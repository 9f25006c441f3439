//! Finds the best of some candidates from noisy samples, by dropping the worse half in each round.
//!
//! Invariant: the nth sample of every candidate has the same seed, so that they meet the same dice.

use super::chance::Chance;
use crate::board::Fallible;

/// The winner of a race, and how far it beat candidate 0.
pub(super) struct Winner {
    pub index: usize,
    /// The mean difference, and its standard error.
    pub margin: f64,
    pub error: f64,
    /// How many samples it did better in, and how many worse.
    pub score: [usize; 2],
}

/// Takes about `total` samples in all, and at least one of each candidate in each round. Candidate
/// 0 runs to the end, and wins ties. There is no winner if `sample` gives up.
pub(super) fn race(
    count: usize,
    total: usize,
    chance: &mut Chance,
    mut sample: impl FnMut(usize, &[u64]) -> Fallible<Option<Vec<f64>>>,
) -> Fallible<Option<Winner>> {
    let rounds = (count.max(2) - 1).ilog2() as usize + 1;
    let (mut samples, mut running) = (vec![Vec::new(); count], Vec::from_iter(0..count));
    let sum = |samples: &[f64]| samples.iter().sum::<f64>();
    for round in 1..=rounds {
        let each = (total / rounds / running.len()).max(1);
        let seeds: Vec<u64> = (0..each).map(|_| chance.seed()).collect();
        for index in &running {
            let Some(values) = sample(*index, &seeds)? else { return Ok(None) };
            samples[*index].extend(values);
        }
        running.sort_by(|a, b| sum(&samples[*b]).total_cmp(&sum(&samples[*a])).then(a.cmp(b)));
        running.truncate(running.len().div_ceil(2));
        if round < rounds && !running.contains(&0) {
            running.push(0);
        }
    }
    let index = running[0];
    let gaps: Vec<f64> = samples[index].iter().zip(&samples[0]).map(|(a, b)| a - b).collect();
    let (count, margin) = (gaps.len() as f64, sum(&gaps) / gaps.len() as f64);
    let squares: f64 = gaps.iter().map(|gap| (gap - margin) * (gap - margin)).sum();
    let error = (squares / (count - 1.0).max(1.0) / count).sqrt();
    let score = [1.0, -1.0].map(|sign| gaps.iter().filter(|gap| **gap * sign > 0.0).count());
    Ok(Some(Winner { index, margin, error, score }))
}
