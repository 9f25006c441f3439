//! The search for the value of a param that is nearest to an even game.
//!
//! Invariant: every value is tried on the same seeds, and the one chosen is then played on fresh
//! seeds. The best of many tries looks better than it is, so only that last run is quoted.

use serde_json::Value as Json;

use super::values::{is_numeric, range, tidy};
use super::{Estimate, Results, Run, Values};
use crate::catalog::{Property, PropertyType};
use crate::draw::plot::round_step;
use crate::state::json_number;

/// How often a range with no declared end is doubled, and a gap between whole numbers or between
/// others is halved, at the most.
const DOUBLINGS: u32 = 5;
const HALVINGS: [u32; 2] = [12, 5];

/// What a search for an even game came to.
#[derive(Clone)]
pub struct Tuning<'a> {
    /// Of those tried, the value at which the sides' wins were nearest to equal.
    pub value: &'a Json,
    /// Its games on seeds that the search did not use.
    pub check: &'a Run,
    /// In those games, the first side's win rate less the best of the others'.
    pub lead: Option<Estimate>,
    /// The values tried at which no side was clearly favoured.
    pub plausible: Vec<&'a Json>,
}

impl<'a> Tuning<'a> {
    pub(super) fn new(value: &'a Json, check: &'a Run, tried: &[(&'a Json, &Run)]) -> Tuning<'a> {
        let even = tried.iter().filter(|(_, run)| run.is_even());
        let plausible = even.map(|(value, _)| *value).collect();
        Tuning { value, check, lead: check.report.lead(), plausible }
    }

    /// Whether the fresh games bear out that no side is clearly favoured.
    pub fn is_even(&self) -> bool {
        self.check.is_even()
    }
}

impl Run {
    fn is_even(&self) -> bool {
        self.report.finished() > 0 && self.report.favoured().is_none()
    }
}

pub(super) struct Search {
    first: Vec<Json>,
    /// `None` if only the first values are tried.
    line: Option<Line>,
    is_over: bool,
}

/// The numbers that a param may take.
struct Line {
    is_whole: bool,
    limits: [f64; 2],
    doublings: u32,
    halvings: u32,
}

impl Line {
    /// A round number that the param may take, within a small part of `span` of this one.
    fn near(&self, number: f64, span: f64) -> f64 {
        let step = if self.is_whole { 1.0 } else { round_step(span / 50.0) };
        tidy((number / step).round() * step).clamp(self.limits[0], self.limits[1])
    }

    /// The next value to try. `tried` has each value and its lead, in order.
    fn next(&mut self, tried: &[(f64, f64)], present: f64) -> Option<f64> {
        let (&(low, at_low), &(high, at_high)) = tried.first().zip(tried.last())?;
        if tried.iter().any(|(_, lead)| *lead == 0.0) {
            return None;
        }
        let crossings = tried.windows(2).filter(|pair| pair[0].1 * pair[1].1 < 0.0);
        let gaps = crossings.map(|pair| (pair[0].0, pair[1].0));
        let far = |(a, b): &(f64, f64)| (a.midpoint(*b) - present).abs();
        if let Some((a, b)) = gaps.min_by(|one, other| far(one).total_cmp(&far(other))) {
            self.halvings = self.halvings.checked_sub(1)?;
            return Some(self.near(a.midpoint(b), b - a));
        }
        self.doublings = self.doublings.checked_sub(1)?;
        let span = high - low;
        let (down, up) = (self.near(low - span, span), self.near(high + span, span));
        let goes_up = match at_high.abs().total_cmp(&at_low.abs()) {
            // With no slope to follow, the two ends take turns.
            std::cmp::Ordering::Equal => {
                down >= low || (up > high && self.doublings.is_multiple_of(2))
            }
            order => order.is_lt(),
        };
        Some(if goes_up { up } else { down })
    }
}

impl Search {
    /// The error is written as "cause. Mend."
    pub fn new(
        param: &Property,
        values: &Values,
        present: &Json,
        sides: usize,
    ) -> Result<Search, String> {
        if sides < 2 {
            return Err("a game with one side cannot be even. Sweep the param instead.".into());
        }
        let (now, reach) = (present.as_f64().unwrap_or(0.0), 1e12);
        let (ends, limits) = match *values {
            Values::Range { low, high, step: None } if is_numeric(param) => {
                range(low, high, None)?;
                [low, high]
                    .iter()
                    .try_for_each(|end| param.accept(&json_number(*end)).map(drop))?;
                ([low, high], [low, high])
            }
            Values::Declared if is_numeric(param) => {
                let spread = if now == 0.0 { 4.0 } else { now.abs() };
                let ends = [param.min.unwrap_or(now - spread), param.max.unwrap_or(now + spread)];
                (ends, [param.min.unwrap_or(now - reach), param.max.unwrap_or(now + reach)])
            }
            _ => return Ok(Search { first: values.list(param)?, line: None, is_over: false }),
        };
        let is_whole = param.kind == PropertyType::Integer;
        let limits = if is_whole { [limits[0].ceil(), limits[1].floor()] } else { limits };
        let limits = limits.map(|limit| limit.clamp(-9e14, 9e14));
        range(limits[0], limits[1], None)?;
        let [low, high] = ends.map(|end| end.clamp(limits[0], limits[1]));
        let halvings = HALVINGS[usize::from(!is_whole)];
        let line = Line { is_whole, limits, doublings: DOUBLINGS, halvings };
        let inner =
            (1..4).map(|at| line.near(low + (high - low) * f64::from(at) / 4.0, high - low));
        let own = Some(now).filter(|now| (low..=high).contains(now));
        let first = Values::List(
            [low, high].into_iter().chain(inner).chain(own).map(json_number).collect(),
        );
        Ok(Search { first: first.list(param)?, line: Some(line), is_over: false })
    }

    pub fn first(&self) -> Vec<Json> {
        self.first.clone()
    }

    /// About how many runs it has yet to add.
    pub fn runs_left(&self) -> u64 {
        match &self.line {
            _ if self.is_over => 0,
            Some(line) => 1 + u64::from(line.halvings.min(2)),
            None => 1,
        }
    }

    /// Adds the next run, once those so far have been played. At its end it adds none.
    pub fn go_on(&mut self, results: &mut Results) {
        let Some(series) = results.series.as_ref().filter(|_| !self.is_over) else { return };
        let lead = |run: &Run| run.report.lead().map(|lead| lead.estimate);
        let tried: Vec<(&Json, f64)> = results
            .sweep()
            .into_iter()
            .filter_map(|(value, run)| Some((value, lead(run)?)))
            .collect();
        let number = |value: &Json| value.as_f64().unwrap_or(0.0);
        let numbers: Vec<_> = tried.iter().map(|(value, lead)| (number(value), *lead)).collect();
        let present = number(&series.present);
        let next =
            self.line.as_mut().and_then(|line| line.next(&numbers, present)).map(json_number);
        if let Some(next) = next.filter(|next| series.points.iter().all(|(old, _)| old != next)) {
            return results.plan_value(next);
        }
        self.is_over = true;
        // Of values that are as good as each other, the smallest change is chosen.
        let fault = |(value, lead): &(&Json, f64)| {
            (lead.abs(), **value != series.present, (number(value) - present).abs())
        };
        let best = tried.iter().min_by(|a, b| fault(a).partial_cmp(&fault(b)).expect("no NaN"));
        let Some(value) = best.map(|(value, _)| (*value).clone()) else { return };
        let mut check = results.run_with(&value);
        let used = results.runs.iter().map(|run| run.report.games).max().unwrap_or(0);
        check.batch.setup.seed = check.batch.setup.seed.wrapping_add(used);
        check.name += ", fresh seeds";
        let chosen = Some((value, results.runs.len()));
        results.series.iter_mut().for_each(|series| series.chosen.clone_from(&chosen));
        results.runs.push(check);
    }
}
