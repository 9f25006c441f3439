//! Intervals. Each is at 95%.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal distribution's 97.5th and 80th percentiles.
const Z: f64 = 1.959_963_984_540_054;
const Z_POWER: f64 = 0.841_621_233_572_914_3;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(super) const ZERO: Estimate = Estimate { estimate: 0.0, low: 0.0, high: 0.0 };

    /// The rate of something seen in `count` of `games`, with Wilson's score interval.
    pub(crate) fn rate(count: u64, games: u64) -> Option<Estimate> {
        let (n, p) = (games as f64, count as f64 / games as f64);
        let middle = (p + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let half = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        let low = if count == 0 { 0.0 } else { middle - half };
        let high = if count == games { 1.0 } else { middle + half };
        (games > 0).then_some(Estimate { estimate: p, low, high })
    }

    /// The difference of two rates over the same trials, of which `more` counted only for the first
    /// and `fewer` only for the second. The interval is Bonett and Price's adjusted Wald, which
    /// keeps its coverage when there are few of either.
    pub(super) fn paired(more: u64, fewer: u64, trials: u64) -> Option<Estimate> {
        let estimate = (more as f64 - fewer as f64) / trials as f64;
        let (middle, variance) = adjusted(more, fewer, trials);
        let half = Z * (variance / (trials as f64 + 2.0)).sqrt();
        let (low, high) = ((middle - half).max(-1.0), (middle + half).min(1.0));
        (trials > 0).then_some(Estimate { estimate, low, high })
    }

    /// A mean with Student's interval, given the standard deviation of a sample of at least two.
    pub(super) fn mean(mean: f64, deviation: f64, count: u64) -> Option<Estimate> {
        // With more than this, the percentile no longer changes in any digit that is shown.
        let freedom = count.checked_sub(1)?.min(100_000) as f64;
        let t = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975);
        let half = t * deviation / (count as f64).sqrt();
        Some(Estimate { estimate: mean, low: mean - half, high: mean + half })
    }

    /// Half the interval's width.
    pub fn precision(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub(crate) fn excludes(&self, value: f64) -> bool {
        value < self.low || self.high < value
    }
}

/// The mean and variance of one trial's difference, with a trial added each way.
fn adjusted(more: u64, fewer: u64, trials: u64) -> (f64, f64) {
    let [more, fewer] = [more, fewer].map(|count| (count as f64 + 1.0) / (trials as f64 + 2.0));
    (more - fewer, more + fewer - (more - fewer).powi(2))
}

/// How many trials would show a true difference of `size` four times in five, if they disagree as
/// often as these did. It is rounded up to two figures.
pub(super) fn trials_to_tell(more: u64, fewer: u64, trials: u64, size: f64) -> u64 {
    let needed = (Z + Z_POWER).powi(2) * adjusted(more, fewer, trials).1 / (size * size);
    let needed = (needed.ceil().min(1e18) as u64).max(trials + 1);
    needed.next_multiple_of(10_u64.pow(needed.ilog10().saturating_sub(1)))
}

#[cfg(test)]
mod tests;
