//! What a rule set declares beside the map: boxes and tracks.

use serde::Deserialize;

/// A place off the map that holds units.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct OffMapBox {
    pub name: String,
    pub title: String,
    pub help: String,
    /// A heading that it shares with its neighbours.
    pub group: Option<String>,
}

/// A whole number that the players can see, held within a range.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "TrackRow")]
pub struct Track {
    pub name: String,
    pub title: String,
    pub help: String,
    pub min: i64,
    pub max: i64,
    pub default: i64,
    /// The names of the values from `min` up, if they have names.
    pub steps: Vec<String>,
}

/// A place on a track, as a scenario gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TrackValue {
    Number(i64),
    /// A step's name, in any letter case.
    Step(String),
}

impl From<&str> for TrackValue {
    fn from(text: &str) -> TrackValue {
        text.trim().parse().map_or_else(|_| TrackValue::Step(text.into()), TrackValue::Number)
    }
}

impl Track {
    /// The number that a value stands for, if it is on the track.
    pub fn number(&self, value: &TrackValue) -> Option<i64> {
        match value {
            TrackValue::Number(n) => (self.held(*n) == *n).then_some(*n),
            TrackValue::Step(name) => {
                let (steps, loose) = (|| self.steps.iter(), name.trim().to_lowercase());
                let exact = steps().position(|step| step == name);
                let index = exact.or_else(|| steps().position(|step| step.to_lowercase() == loose));
                Some(self.min + index? as i64)
            }
        }
    }

    /// What [`Track::number`] takes, in words.
    pub(crate) fn wanted(&self) -> String {
        let numbers = format!("a whole number from {} to {}", self.min, self.max);
        match &self.steps[..] {
            [] => numbers,
            steps => format!("{} or {numbers}", steps.join(", ")),
        }
    }

    /// The nearest value that is on the track.
    pub fn held(&self, value: i64) -> i64 {
        value.clamp(self.min, self.max)
    }

    /// The name of a value, or else its number.
    pub fn step(&self, value: i64) -> String {
        let index = value.checked_sub(self.min).and_then(|index| usize::try_from(index).ok());
        index.and_then(|index| self.steps.get(index)).cloned().unwrap_or_else(|| value.to_string())
    }
}

/// A track as it is declared.
#[derive(Default, Deserialize)]
#[serde(default)]
struct TrackRow {
    name: String,
    title: String,
    help: String,
    min: i32,
    max: Option<i32>,
    default: Option<i32>,
    steps: Vec<String>,
}

impl TryFrom<TrackRow> for Track {
    type Error = String;

    fn try_from(row: TrackRow) -> Result<Track, String> {
        let TrackRow { name, title, help, steps, .. } = row;
        let min = i64::from(row.min);
        let last_step = (!steps.is_empty()).then(|| min + steps.len() as i64 - 1);
        let max = (row.max.map(i64::from).or(last_step))
            .ok_or("it has no max. Give its highest value, or name its steps.")?;
        let default = row.default.map_or(min, i64::from);
        if max < min {
            Err(format!("its max, {max}, is below its min, {min}"))
        } else if last_step.is_some_and(|last| last > max) {
            Err(format!("it names {} steps, too many for {min} to {max}", steps.len()))
        } else if !(min..=max).contains(&default) {
            Err(format!("its default, {default}, is not from {min} to {max}"))
        } else {
            Ok(Track { name, title, help, min, max, default, steps })
        }
    }
}
