//! Figures as people read them.

use serde_json::Value as Json;

use super::{Estimate, Notable, Run};
use crate::ai::Level;
use crate::words::argument;
pub use crate::words::{count, number};

/// A share in hundredths, with a decimal only where a whole number would pass for none or all.
pub fn points(share: f64) -> String {
    let (points, size) = (share * 100.0, share.abs() * 100.0);
    let gap = size.min(100.0 - size);
    let decimals = if (1e-9..0.95).contains(&gap) { (-gap.log10()).ceil() as usize } else { 0 };
    format!("{:.decimals$}", points + 0.0)
}

pub fn percent(share: f64) -> String {
    points(share) + "%"
}

/// `+4`, `-0.3` or `0`.
pub fn signed(share: f64) -> String {
    format!("{}{}", if share > 0.0 { "+" } else { "" }, points(share))
}

/// `36% to 56%`.
pub fn interval(rate: Estimate) -> String {
    format!("{} to {}", percent(rate.low), percent(rate.high))
}

/// `46% (36% to 56%)`.
pub fn rate(rate: Estimate) -> String {
    format!("{} ({})", percent(rate.estimate), interval(rate))
}

/// `+12 points (+3 to +21)`.
pub fn difference(Estimate { estimate, low, high }: Estimate) -> String {
    let noun = if points(estimate.abs()) == "1" { "point" } else { "points" };
    format!("{} {noun} ({} to {})", signed(estimate), signed(low), signed(high))
}

/// A param's value, as it would be typed.
pub fn value(value: &Json) -> String {
    value.as_str().filter(|text| !text.is_empty()).map_or_else(|| value.to_string(), String::from)
}

pub fn setting(param: &str, given: &Json) -> String {
    format!("{param} = {}", value(given))
}

/// `a, b and c`. A long list is cut short.
pub fn list(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    crate::words::short_list(names, 9)
}

/// Two figures or so, for a mean of any size.
pub fn mean(figure: f64) -> String {
    let decimals = if figure > 0.0 { (1.0 - figure.log10().floor()).clamp(0.0, 5.0) } else { 0.0 };
    format!("{figure:.*}", decimals as usize)
}

impl Run {
    /// `quick on both sides`, or `quick for Union and random for Confederate`.
    pub(crate) fn who_played(&self) -> String {
        match &self.batch.levels[..] {
            [only] => only.to_string(),
            [one, other] if one == other => format!("{one} on both sides"),
            [first, rest @ ..] if rest.iter().all(|it| it == first) => {
                format!("{first} on every side")
            }
            levels => list(
                levels.iter().zip(&self.subject.sides).map(|(it, side)| format!("{it} for {side}")),
            ),
        }
    }

    /// The command that writes one of its games as a save. `scenario` is as it must be typed.
    pub(crate) fn command_to_save(&self, scenario: &str, seed: u64) -> String {
        let seats = self.scenario().sides.iter().zip(&self.batch.levels);
        let seats = seats.filter(|(_, level)| **level != Level::default());
        let seats = seats.map(|(side, level)| format!(" --ai {}={level}", argument(side)));
        let params = self.batch.setup.params.iter();
        let params = params.map(|(name, value)| {
            format!(" --set {}={}", argument(name), argument(&value.to_string()))
        });
        let flags: String = seats.chain(params).collect();
        format!(
            "sandtable playtest {scenario} --seed {seed} --games 1{flags} --save {seed}=game.json"
        )
    }

    /// What the margin is: `Union's score less Confederate's`.
    pub(crate) fn margin_title(&self) -> String {
        match &self.subject.sides[..] {
            [first, second] => format!("{first}'s score less {second}'s"),
            [first, _, ..] => format!("{first}'s score less the best of the others'"),
            sides => format!("{}'s score", sides.concat()),
        }
    }
}

impl Notable {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Notable::Typical => "Typical",
            Notable::Closest => "Closest",
            Notable::Lopsided => "Most lopsided",
            Notable::Failed => "First to fail",
        }
    }
}
