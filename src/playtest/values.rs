//! The values that a sweep or a search gives a param.

use std::str::FromStr;

use serde_json::Value as Json;

use crate::catalog::{Property, PropertyType};
use crate::state::json_number;

/// The most values in one sweep.
const MOST: usize = 50;

/// Which values of a param to try. As text it is `1,2,5`, `1..9` or `0..1:0.25`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Values {
    /// What its declaration allows: both truths, its `choices`, or from its `min` to its `max`.
    #[default]
    Declared,
    List(Vec<Json>),
    /// Both ends are included. With no step, a sweep picks a round one.
    Range {
        low: f64,
        high: f64,
        step: Option<f64>,
    },
}

impl FromStr for Values {
    type Err = String;

    fn from_str(text: &str) -> Result<Values, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.abs() < 1e15);
        let text = text.trim();
        if let Some((Some(low), rest)) = text.split_once("..").map(|(a, b)| (number(a), b)) {
            let (high, step) = rest.split_once(':').map_or((rest, None), |(a, b)| (a, Some(b)));
            let wrong = || "write a range as LOW..HIGH or LOW..HIGH:STEP, such as 2..10:2";
            let high = number(high).ok_or_else(wrong)?;
            let step = step.map(|step| number(step).ok_or_else(wrong)).transpose()?;
            return range(low, high, step).map(|()| Values::Range { low, high, step });
        }
        if let Some((low, high)) =
            text.split_once(['-', '–']).filter(|(a, b)| number(a).and(number(b)).is_some())
        {
            return Err(format!("write a range with two dots: {}..{}", low.trim(), high.trim()));
        }
        let listed = serde_yaml::from_str(text).or(serde_yaml::from_str(&format!("[{text}]")));
        match listed.map(Values::List) {
            Ok(values) if values != Values::List(Vec::new()) => Ok(values),
            _ => {
                Err("give values with commas between, such as 1,2,5, or a range, such as 1..9"
                    .into())
            }
        }
    }
}

/// Refuses a range that leads nowhere.
pub(super) fn range(low: f64, high: f64, step: Option<f64>) -> Result<(), String> {
    if !(low <= high && (high - low).is_finite()) {
        return Err(format!("the range from {low} to {high} is empty. Put the lower end first"));
    }
    match step {
        Some(step) if step.is_nan() || step <= 0.0 => {
            Err("a range's step must be more than 0".into())
        }
        _ => Ok(()),
    }
}

/// A whole number with no decimal point, so that equal values compare equal.
pub(super) fn plain(value: Json) -> Json {
    value.as_f64().map_or(value, json_number)
}

/// A number without the dust that sums of decimals leave.
pub(super) fn tidy(number: f64) -> f64 {
    format!("{number:.12e}").parse().unwrap_or(number)
}

pub(super) fn is_numeric(param: &Property) -> bool {
    matches!(param.kind, PropertyType::Integer | PropertyType::Number)
}

impl Values {
    /// Each value once, as the param holds it. The error is written as "cause. Mend."
    pub(super) fn list(&self, param: &Property) -> Result<Vec<Json>, String> {
        let name = &param.name;
        let given = match (self, param.min.zip(param.max)) {
            (Values::List(values), _) => values.clone(),
            (Values::Range { low, high, step }, _) => steps(param, *low, *high, *step)?,
            _ if param.kind == PropertyType::Boolean => vec![false.into(), true.into()],
            _ if !param.choices.is_empty() => {
                param.choices.iter().map(|it| it.as_str().into()).collect()
            }
            (_, Some((min, max))) if is_numeric(param) => steps(param, min, max, None)?,
            _ => {
                return Err(format!(
                    "{name} declares no choices, nor both a min and a max. Give the values to try, \
                     as in {name}=1,2,5 or {name}=1..9."
                ));
            }
        };
        if !(1..=MOST).contains(&given.len()) {
            return Err(too_many(name));
        }
        let mut values = Vec::new();
        for value in given {
            let value = plain(param.accept(&value)?);
            values.extend((!values.contains(&value)).then_some(value));
        }
        if is_numeric(param) {
            values.sort_by(|a, b| a.as_f64().unwrap_or(0.0).total_cmp(&b.as_f64().unwrap_or(0.0)));
        }
        Ok(values)
    }
}

fn too_many(name: &str) -> String {
    format!("from 1 to {MOST} values of {name} can be tried at once. Give fewer, or a longer step.")
}

fn steps(param: &Property, low: f64, high: f64, step: Option<f64>) -> Result<Vec<Json>, String> {
    range(low, high, step)?;
    let least = if param.kind == PropertyType::Number { f64::MIN_POSITIVE } else { 1.0 };
    let by = step.unwrap_or_else(|| crate::draw::plot::round_step((high - low) / 12.0).max(least));
    let count = ((high - low) / by + 1e-9).floor();
    if count >= MOST as f64 {
        return Err(too_many(&param.name));
    }
    let at = |index: u32| Some(low + f64::from(index) * by).filter(|n| n.abs() > by * 1e-9);
    let numbers = (0..=count as u32).map(|index| at(index).map_or(0.0, tidy));
    Ok(numbers.chain(step.is_none().then_some(high)).map(json_number).collect())
}
