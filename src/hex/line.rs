//! Straight lines from one hex's centre to another's.

use super::Hex;

/// One stretch of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// The line passes through this hex.
    Through(Hex),
    /// The line runs exactly along the hexside between these two.
    Along(Hex, Hex),
}

impl Hex {
    /// All that the line to `other` passes, in order, without its two ends. A hex that it
    /// touches only at a corner is left out.
    pub fn crossings(self, other: Hex) -> Vec<Crossing> {
        // The borders between hexes lie where a difference of two cube coordinates is a whole
        // number. Each stretch between such points lies in one hex, or on one hexside.
        let differences = |q: i64, r: i64| [q - r, q + 2 * r, 2 * q + r];
        let (q, r) = (i64::from(other.q - self.q), i64::from(other.r - self.r));
        let rates = differences(q, r).map(i64::abs);
        let scale = 2 * rates.iter().map(|rate| (*rate).max(1)).product::<i64>();
        let mut cuts: Vec<i64> = (rates.into_iter().filter(|rate| *rate > 0))
            .flat_map(|rate| (0..=rate).map(move |k| k * (scale / rate)))
            .collect();
        cuts.sort_unstable();
        cuts.dedup();

        let mut crossings: Vec<Crossing> = Vec::new();
        for stretch in cuts.windows(2) {
            let middle = (stretch[0] + stretch[1]) / 2;
            let (point_q, point_r) = (q * middle, r * middle);
            let (low_q, low_r) = (point_q.div_euclid(scale), point_r.div_euclid(scale));
            let mut holders = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .into_iter()
                .map(|(q, r)| (low_q + q, low_r + r))
                .filter(|(q, r)| {
                    let from_center = differences(point_q - q * scale, point_r - r * scale);
                    from_center.iter().all(|d| d.abs() <= scale)
                })
                .map(|(q, r)| Hex { q: self.q + q as i32, r: self.r + r as i32 });
            let crossing = match (holders.next(), holders.next()) {
                (Some(a), Some(b)) => Crossing::Along(a, b),
                (Some(hex), None) if hex != self && hex != other => Crossing::Through(hex),
                _ => continue,
            };
            if crossings.last() != Some(&crossing) {
                crossings.push(crossing);
            }
        }
        crossings
    }

    /// A shortest chain of neighbours that keeps close to the line, both ends included.
    pub fn line_to(self, other: Hex) -> Vec<Hex> {
        let steps = self.distance(other);
        let at = |step: u32| {
            let t = f64::from(step) / f64::from(steps.max(1));
            let between = |a: i32, b: i32| f64::from(a) + f64::from(b - a) * t;
            // The nudge breaks every tie the same way.
            Hex::round(between(self.q, other.q) + 1e-6, between(self.r, other.r) + 2e-6)
        };
        (0..=steps).map(at).collect()
    }
}
