//! A study's figures as plots and heat scales, for the report and the editor alike.

use std::collections::BTreeMap;

use super::report::Turn;
use super::values::tidy;
use super::{Estimate, Heat, Results, Run, words};
use crate::draw::heat::Scale;
use crate::draw::picture::Ink;
use crate::draw::plot::{Axis, Mark, Plot, round_step};
use crate::hex::Hex;
use crate::state::json_number;

const DRAWN: Ink = Ink::rgb(0xdcc68c);

/// About the most bars in a histogram.
const BARS: f64 = 40.0;

fn plain(number: f64) -> String {
    json_number(tidy(number)).to_string()
}

fn percent(share: f64) -> String {
    plain(share * 100.0) + "%"
}

fn shares(title: &str) -> Axis {
    let ticks = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (share, percent(share)));
    Axis { title: title.into(), range: [0.0, 1.0], ticks: ticks.into() }
}

fn extent(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], n: f64| [low.min(n), high.max(n)];
    numbers.fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}

fn padded([low, high]: [f64; 2], share: f64) -> [f64; 2] {
    [low - (high - low) * share, high + (high - low) * share]
}

fn across(Estimate { estimate, low, high }: Estimate, y: f64, ink: Ink) -> Mark {
    Mark::Interval([[low, y], [estimate, y], [high, y]], ink)
}

impl Run {
    /// A side's colour, dark enough for a line on white. With `None`, that of a draw.
    pub(crate) fn ink(&self, side: Option<usize>) -> Ink {
        let Some(side) = side else { return DRAWN };
        let ink = Ink::from(self.subject.scene().side_color(&self.scenario().sides[side]));
        let [r, g, b, _] = ink.0.map(f32::from);
        ink.mix(Ink::BLACK, (1.0 - 122.0 / (0.3 * r + 0.59 * g + 0.11 * b)).max(0.0))
    }

    /// The first side, a draw, and the other sides.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        [Some(0), None].into_iter().chain((1..self.report.wins.len()).map(Some))
    }

    /// A side's title, or `Draw`.
    pub(crate) fn outcome_title(&self, side: Option<usize>) -> &str {
        side.map_or("Draw", |side| &self.subject.sides[side])
    }

    fn legend(&self, has_draws: bool) -> Vec<(String, Ink)> {
        let outcomes = self.outcomes().filter(|side| has_draws || side.is_some());
        outcomes.map(|side| (self.outcome_title(side).into(), self.ink(side))).collect()
    }

    /// A histogram of the margins, coloured by who won.
    pub(crate) fn margin_plot(&self) -> Option<Plot> {
        let (margins, games) = (&self.report.margins, self.report.finished() as f64);
        let [least, most] = margins.range()?;
        let is_whole = margins.counts().all(|(margin, ..)| margin.fract() == 0.0);
        let bars = (games.sqrt() * 2.5).clamp(8.0, BARS);
        let width = round_step((most - least) / bars).max(if is_whole { 1.0 } else { 1e-6 });
        // A whole number lies within its bar, not on the edge.
        let offset = if is_whole { 0.5 } else { 0.0 };
        let mut counts = BTreeMap::<i64, BTreeMap<Option<usize>, u64>>::new();
        for (margin, winner, games) in margins.counts() {
            let bar = counts.entry(((margin + offset) / width).floor() as i64).or_default();
            *bar.entry(winner).or_default() += games;
        }
        let (mut marks, mut tallest) = (Vec::new(), 0.0_f64);
        let edge = |bar: i64, share: f64| (bar as f64 + share) * width - offset;
        for (bar, winners) in &counts {
            let mut top = 0.0;
            for side in self.outcomes() {
                let Some(count) = winners.get(&side) else { continue };
                let bottom = top;
                top += *count as f64 / games;
                let corners = [[edge(*bar, 0.06), bottom], [edge(*bar, 0.94), top]];
                marks.push(Mark::Bar(corners, self.ink(side)));
            }
            tallest = tallest.max(top);
        }
        let median = margins.quantile(0.5)?;
        marks.push(Mark::Upright(median, format!("median {}", crate::state::number_text(median))));
        let range = [edge(*counts.keys().next()?, -0.5), edge(*counts.keys().last()?, 1.5)];
        Some(Plot {
            x: Axis::new(&self.margin_title(), range, offset * 2.0, plain),
            y: Axis::new("Games", [0.0, (tallest * 1.08).min(1.0)], tallest / 6.0, percent),
            marks,
            legend: self.legend(self.report.draws > 0),
        })
    }

    fn turn_axis(turns: &[Turn]) -> Option<Axis> {
        let range = [turns.first()?.turn, turns.last()?.turn].map(f64::from);
        (turns.len() > 1).then(|| Axis::new("End of turn", range, 1.0, plain))
    }

    /// Each side's mean score after each turn, in a band of one standard deviation.
    pub(crate) fn score_plot(&self) -> Option<Plot> {
        let turns = self.report.turns();
        let (x, mut marks, mut lines) = (Run::turn_axis(&turns)?, Vec::new(), Vec::new());
        for side in 0..self.report.wins.len() {
            let points = || turns.iter().map(|turn| (f64::from(turn.turn), turn.scores[side]));
            let band = points().map(|(x, (mean, spread))| [x, mean - spread, mean + spread]);
            let ink = self.ink(Some(side));
            marks.push(Mark::Band(band.collect(), ink.alpha(0.17)));
            lines.push(Mark::Line(points().map(|(x, (mean, _))| [x, mean]).collect(), ink));
        }
        marks.append(&mut lines);
        let scores = turns.iter().flat_map(|turn| &turn.scores);
        let range = extent(scores.flat_map(|(mean, by)| [mean - by, mean + by]).chain([0.0]));
        let y = Axis::new("Points", padded(range, 0.03), 0.0, plain);
        Some(Plot { x, y, marks, legend: self.legend(false) })
    }

    /// Who would win if the game ended after each turn, and how many games are decided by then.
    pub(crate) fn lead_plot(&self) -> Option<Plot> {
        let turns = self.report.turns();
        let (x, mut floors) = (Run::turn_axis(&turns)?, vec![0.0; turns.len()]);
        let mut marks = Vec::new();
        for side in self.outcomes() {
            let band = turns.iter().zip(&mut floors).map(|(turn, floor)| {
                let drawn = || 1.0 - turn.ahead.iter().sum::<f64>();
                let low = *floor;
                *floor += side.map_or_else(drawn, |side| turn.ahead[side]);
                [f64::from(turn.turn), low, *floor]
            });
            marks.push(Mark::Band(band.collect(), self.ink(side).alpha(0.62)));
        }
        let decided = turns.iter().map(|turn| [f64::from(turn.turn), turn.decided]);
        marks.push(Mark::Line(decided.collect(), Ink::SEPIA));
        let usually = |turn| Mark::Upright(f64::from(turn), "usually decided".into());
        marks.extend(self.report.decided_by().map(usually));
        let mut legend = self.legend(true);
        legend.push(("Decided for good".into(), Ink::SEPIA));
        Some(Plot { x, y: shares("Games"), marks, legend })
    }

    /// The mean for a game in each hex, with the tints for it.
    pub(crate) fn heat(&self, heat: Heat, side: Option<usize>) -> (BTreeMap<Hex, f64>, Scale) {
        let figures = self.report.heat(heat, side);
        let inks = match (heat, side) {
            (Heat::Battles, _) => Scale::FIRE,
            (Heat::Losses, _) => Scale::BLOOD,
            (Heat::Movement, None) => Scale::shades(Ink::rgb(0x1f8a80)),
            (Heat::Movement, side) => Scale::shades(self.ink(side)),
        };
        let most = figures.values().copied().fold(0.0, f64::max);
        (figures, Scale { inks, most })
    }
}

impl Results {
    /// Each side's win rate with its interval: a row for each of the first run and those that it is
    /// compared with.
    pub(crate) fn rate_plot(&self, others: &[&Run], name: fn(&Run) -> String) -> Plot {
        let (main, mut marks) = (self.main(), vec![Mark::Upright(0.5, String::new())]);
        let runs: Vec<&Run> = others.iter().rev().copied().chain([main]).collect();
        let sides = &main.scenario().sides;
        for (run, row) in runs.iter().zip(0..) {
            for (side, name) in sides.iter().enumerate() {
                let place = run.scenario().side_index(name);
                let Some(rate) = place.and_then(|side| run.report.win_rate(side)) else { continue };
                let lift = 0.7 * (0.5 - (side as f64 + 0.5) / sides.len() as f64);
                marks.push(across(rate, f64::from(row) + lift, main.ink(Some(side))));
            }
        }
        let y = Axis::of_names("", runs.iter().map(|run| name(run)));
        Plot { x: shares("Games won"), y, marks, legend: main.legend(false) }
    }

    /// Each side's paired difference, with its interval.
    pub(crate) fn difference_plot(&self) -> Option<Plot> {
        let (main, comparison) = (self.main(), self.comparison().filter(|it| it.pairs > 0)?);
        let mut marks = vec![Mark::Upright(0.0, "no difference".into())];
        let rows = comparison.difference.iter().enumerate().rev().zip(0..);
        marks.extend(
            rows.map(|((side, by), row)| across(*by, f64::from(row), main.ink(Some(side)))),
        );
        let reach =
            comparison.difference.iter().map(|by| by.high.max(-by.low)).fold(0.02, f64::max);
        let label =
            |share: f64| format!("{}{}", if share > 0.0 { "+" } else { "" }, plain(share * 100.0));
        let x =
            Axis::new("Change in win rate, in points", padded([-reach, reach], 0.06), 0.0, label);
        let y = Axis::of_names("", main.subject.sides.iter().rev().cloned());
        Some(Plot { x, y, marks, legend: Vec::new() })
    }

    /// Each side's win rate against the param that is swept or tuned.
    pub(crate) fn sweep_plot(&self) -> Option<Plot> {
        let (main, series, points) = (self.main(), self.series.as_ref()?, self.sweep());
        let numbers: Option<Vec<f64>> = points.iter().map(|(value, _)| value.as_f64()).collect();
        let (x, places) = match &numbers {
            _ if points.is_empty() => return None,
            Some(numbers) => {
                let least = f64::from(u8::from(numbers.iter().all(|n| n.fract() == 0.0)));
                let range = padded(extent(numbers.iter().copied()), 0.05);
                (Axis::new(&series.param, range, least, plain), numbers.clone())
            }
            None => {
                let names = points.iter().map(|(value, _)| words::value(value));
                (
                    Axis::of_names(&series.param, names),
                    (0..points.len()).map(|at| at as f64).collect(),
                )
            }
        };
        let mut marks = vec![Mark::Level(0.5)];
        let (marked, caption) = match &series.chosen {
            Some((value, _)) => (value, "nearest to even"),
            None => (&series.present, "as it stands"),
        };
        let listed = points.iter().position(|(value, _)| *value == marked).map(|at| places[at]);
        let between = marked.as_f64().filter(|n| (x.range[0]..=x.range[1]).contains(n));
        marks.extend(listed.or(between).map(|at| Mark::Upright(at, caption.into())));
        let (sides, mut dots) = (main.report.wins.len(), Vec::new());
        let has_draws = points.iter().any(|(_, run)| run.report.draws > 0);
        for side in main.outcomes().filter(|side| has_draws || side.is_some()) {
            let rate = |run: &Run| {
                run.report.rate(side.map_or(run.report.draws, |it| run.report.wins[it]))
            };
            let rates: Vec<_> = places
                .iter()
                .zip(&points)
                .filter_map(|(x, (_, run))| Some((*x, rate(run)?)))
                .collect();
            let ink = main.ink(side);
            if numbers.is_some() {
                let band = rates.iter().map(|(x, rate)| [*x, rate.low, rate.high]);
                marks.extend(side.map(|_| Mark::Band(band.collect(), ink.alpha(0.13))));
                marks
                    .push(Mark::Line(rates.iter().map(|(x, it)| [*x, it.estimate]).collect(), ink));
            }
            // Side by side, the intervals at one name don't hide each other.
            let order = side.unwrap_or(sides) as f64 + 0.5;
            let shift = 0.4 * (order / (sides + usize::from(has_draws)) as f64 - 0.5);
            let shift = if numbers.is_some() { 0.0 } else { shift };
            let dot = |(x, it): &(f64, Estimate)| {
                Mark::Interval([it.low, it.estimate, it.high].map(|y| [x + shift, y]), ink)
            };
            dots.extend(rates.iter().filter(|_| side.is_some() || numbers.is_none()).map(dot));
        }
        marks.append(&mut dots);
        Some(Plot { x, y: shares("Games won"), marks, legend: main.legend(has_draws) })
    }
}
