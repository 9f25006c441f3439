//! What a study has found so far.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::pool::Played;
use super::stats::trials_to_tell;
use super::sums::Sums;
use super::{Estimate, Run, Tuning};

/// The runs of a study, and how they compare.
#[derive(Clone)]
pub struct Results {
    /// The first is the scenario as it stands.
    pub(super) runs: Vec<Run>,
    /// With these, the second run is the other scenario.
    pub(super) pairs: Option<Pairs>,
    pub(super) series: Option<Series>,
    /// The runs with players of another level.
    pub(super) levels: Vec<usize>,
    pub(super) until: Option<f64>,
    pub(super) was_cancelled: bool,
}

/// The seeds on which two runs both finished a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pairs {
    pub games: u64,
    /// For each side of the first run, the games that it won only there, and only in the second.
    pub only: Vec<[u64; 2]>,
    /// Of the first run's margin less the second's.
    pub margins: Sums,
    /// For each side of the first run, its place in the second.
    pub places: Vec<usize>,
    /// The two have the same content, params and players, so they can't differ.
    pub are_same: bool,
}

/// The runs in which one param takes several values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Series {
    pub param: String,
    /// Its value in the scenario as it stands.
    pub present: Json,
    /// Each value with its run. Numbers are in order.
    pub points: Vec<(Json, usize)>,
    /// The value that a search has chosen, with its run on fresh seeds.
    pub chosen: Option<(Json, usize)>,
}

/// One scenario against another, on the same seeds.
#[derive(Clone)]
pub struct Comparison<'a> {
    pub other: &'a Run,
    /// The seeds on which both finished a game.
    pub pairs: u64,
    /// For each side, its win rate less its rate in the other. It is empty with no pairs.
    pub difference: Vec<Estimate>,
    /// The mean margin less the other's, which may show a change that the wins don't yet.
    pub margin: Option<Estimate>,
    /// If it is too close to tell, about how many games would show a difference of the size seen.
    pub games_needed: Option<u64>,
    /// The size that `games_needed` is for.
    pub(crate) size: f64,
    /// For each side, its place in the other scenario.
    pub(crate) places: &'a [usize],
    pub(crate) are_same: bool,
}

impl Comparison<'_> {
    /// Whether some side's interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.difference.iter().any(|difference| difference.excludes(0.0))
    }
}

impl Pairs {
    pub fn add(&mut self, first: &Played, second: &Played) {
        let (Ok(first), Ok(second)) = (&first.end, &second.end) else { return };
        self.games += 1;
        let theirs = self.places.iter().map(|place| second.scores[*place]);
        self.margins.add_margin(first.margin() - super::sums::margin(theirs));
        for (side, (only, place)) in self.only.iter_mut().zip(&self.places).enumerate() {
            let (here, there) = (first.winner == Some(side), second.winner == Some(*place));
            only[0] += u64::from(here && !there);
            only[1] += u64::from(there && !here);
        }
    }

    /// Adds other seeds of the same two runs.
    pub fn merge(&mut self, other: &Pairs) {
        self.games += other.games;
        self.margins.merge(&other.margins);
        let counts = self.only.iter_mut().flatten().zip(other.only.iter().flatten());
        counts.for_each(|(count, more)| *count += more);
    }

    pub fn difference(&self) -> Vec<Estimate> {
        let of_side = |[more, fewer]: &[u64; 2]| {
            let is_exact = self.are_same && more + fewer == 0;
            let paired = Estimate::paired(*more, *fewer, self.games)?;
            Some(if is_exact { Estimate::ZERO } else { paired })
        };
        self.only.iter().filter_map(of_side).collect()
    }
}

impl Results {
    /// The scenario as it stands.
    pub fn main(&self) -> &Run {
        &self.runs[0]
    }

    /// Every run, in the order of play. One that was not reached has no games.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Whether the study was stopped before its end.
    pub fn was_cancelled(&self) -> bool {
        self.was_cancelled
    }

    /// For [`super::Question::Against`].
    pub(crate) fn comparison(&self) -> Option<Comparison<'_>> {
        let pairs = self.pairs.as_ref()?;
        let (mean, deviation) = pairs.margins.margin(pairs.games);
        let mut comparison = Comparison {
            other: &self.runs[1],
            pairs: pairs.games,
            difference: pairs.difference(),
            margin: Estimate::mean(mean, deviation, pairs.games),
            games_needed: None,
            size: 0.0,
            places: &pairs.places,
            are_same: pairs.are_same,
        };
        if !comparison.is_clear() && !pairs.are_same {
            let sides = comparison.difference.iter().zip(&pairs.only);
            let widest =
                sides.max_by_key(|(_, [more, fewer])| (more.abs_diff(*fewer), more + fewer));
            if let Some((seen, [more, fewer])) = widest {
                // With no difference seen, it is for one half as large as may still be hidden.
                comparison.size = if more == fewer { seen.high / 2.0 } else { seen.estimate.abs() };
                comparison.games_needed =
                    Some(trials_to_tell(*more, *fewer, pairs.games, comparison.size));
            }
        }
        Some(comparison)
    }

    /// The param that is swept or tuned.
    pub(crate) fn param(&self) -> Option<&str> {
        self.series.as_ref().map(|series| series.param.as_str())
    }

    /// Each value of [`Results::param`] that has been tried, with its run. Numbers are in order.
    pub fn sweep(&self) -> Vec<(&Json, &Run)> {
        let points = self.series.iter().flat_map(|series| &series.points);
        let points = points.map(|(value, run)| (value, &self.runs[*run]));
        points.filter(|(_, run)| run.report.games > 0).collect()
    }

    /// For [`super::Question::Tune`], once the search has ended.
    pub(crate) fn tuning(&self) -> Option<Tuning<'_>> {
        let (value, run) = self.series.as_ref()?.chosen.as_ref()?;
        Some(Tuning::new(value, &self.runs[*run], &self.sweep()))
    }

    /// The runs with players of another level that have begun.
    pub(crate) fn other_levels(&self) -> Vec<&Run> {
        self.levels.iter().map(|run| &self.runs[*run]).filter(|run| run.report.games > 0).collect()
    }

    /// The side whose win rate varies most among some runs of the first scenario. The first side
    /// stands for any other that varies about as much.
    pub(crate) fn most_affected<'a>(&self, runs: impl Iterator<Item = &'a Run> + Clone) -> usize {
        let swing = |side: usize| {
            let rates = runs.clone().filter_map(|run| Some(run.report.win_rate(side)?.estimate));
            rates.clone().fold(0.0, f64::max) - rates.fold(1.0, f64::min)
        };
        let sides = 0..self.main().report.wins.len();
        let most = sides.max_by(|a, b| swing(*a).total_cmp(&swing(*b)));
        most.filter(|side| swing(*side) > 1.25 * swing(0).max(0.0)).unwrap_or(0)
    }

    /// The widest half-interval of a run's win rates or, for the first of a pair, of the
    /// differences, with the games that it rests on.
    pub(super) fn precision(&self, run: usize) -> (f64, u64) {
        let report = &self.runs[run].report;
        let (estimates, games) = match &self.pairs {
            Some(pairs) if run == 0 => (pairs.difference(), pairs.games),
            _ => (
                report.wins.iter().filter_map(|won| report.rate(*won)).collect(),
                report.finished(),
            ),
        };
        (estimates.iter().map(Estimate::precision).reduce(f64::max).unwrap_or(0.5), games)
    }
}
