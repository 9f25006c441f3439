//! Typed values that a script declares and a designer sets: the fields of units and hexes, and params.

use serde::Deserialize;
use serde_json::Value;

use super::{CounterSlot, FieldLook};
use crate::problem::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PropertyType {
    Boolean,
    Integer,
    Number,
    Text,
    /// A list of whole numbers. For params only.
    Integers,
    /// One of a hex's six sides, from 1 and clockwise, as in [`crate::hex::Hex::neighbors`].
    Direction,
}

/// A field of a unit or of a hex, or a param.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Property {
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub help: String,
    #[serde(rename = "type")]
    pub kind: PropertyType,
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// For text, the only values allowed. Empty allows any.
    #[serde(default)]
    pub choices: Vec<String>,
    /// The rules keep this field during play, so forms leave it out.
    #[serde(default)]
    pub internal: bool,
    /// Where a counter shows this field.
    pub counter: Option<CounterSlot>,
    #[serde(default)]
    pub look: FieldLook,
    /// The only kinds of unit that have this field. With `None`, all do.
    pub kinds: Option<Vec<String>>,
    /// The field that a counter shows in this one's place while it is turned over.
    pub back: Option<String>,
}

impl Property {
    /// Whether a kind of unit has this field.
    pub fn is_for(&self, kind: &str) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|name| name == kind))
    }

    /// Whether a counter shows this field even at its default.
    pub fn is_printed(&self) -> bool {
        matches!(self.counter, Some(CounterSlot::Factor | CounterSlot::Figure))
    }

    pub(crate) fn is_picture(&self) -> bool {
        matches!(self.counter, Some(CounterSlot::Picture | CounterSlot::Card))
    }

    /// [`Property::accept`] for a value that is written as text, as a hex's is.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        let typed = match self.kind {
            PropertyType::Text => None,
            PropertyType::Boolean => text.to_lowercase().parse::<bool>().ok().map(Value::from),
            _ => text.trim().parse::<f64>().ok().filter(|it| it.is_finite()).map(|number| {
                let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
                if is_whole { Value::from(number as i64) } else { number.into() }
            }),
        };
        self.accept(&typed.unwrap_or_else(|| text.into()))
    }

    /// The reverse of [`Property::read`]. There is no text for the default.
    pub fn write(&self, value: &Value) -> Option<String> {
        let is_default = *value == self.default
            || value.as_f64().is_some_and(|number| Some(number) == self.default.as_f64());
        (!is_default).then(|| value.as_str().map_or_else(|| value.to_string(), String::from))
    }

    /// The value as this property holds it, or the cause of its being wrong: a phrase that
    /// starts with the property's name.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        let wrong = |wanted: &str| format!("{} must be {wanted}, not {value}", self.name);
        let in_range = |number: f64| match (self.min, self.max) {
            (Some(min), _) if number < min => Err(wrong(&format!("at least {min}"))),
            (_, Some(max)) if number > max => Err(wrong(&format!("at most {max}"))),
            _ => Ok(number),
        };
        let integer = |value: &Value| match value.as_f64() {
            Some(n) if n.fract() == 0.0 && n.abs() < 1e15 => Ok(Value::from(in_range(n)? as i64)),
            _ => Err(wrong("a whole number")),
        };
        let listed = |item: &Value| match item {
            Value::Number(_) => integer(item),
            _ => Err(format!(
                "{} must be whole numbers, not {item}. List each one, with commas between: \
                 5, 6 in a form, or [5, 6] in YAML",
                self.name
            )),
        };
        match (self.kind, value) {
            (PropertyType::Boolean, Value::Bool(_)) => Ok(value.clone()),
            (PropertyType::Boolean, _) => Err(wrong("true or false")),
            (PropertyType::Integer, _) => integer(value),
            (PropertyType::Direction, _) => {
                let direction = integer(value).ok().filter(|it| (1..=6).any(|n| *it == n));
                let wanted = "a direction from 1 to 6, clockwise from north (from north-west, if \
                              the hexes have pointy tops)";
                direction.ok_or_else(|| wrong(wanted))
            }
            (PropertyType::Number, _) => {
                in_range(value.as_f64().ok_or_else(|| wrong("a number"))?).map(|_| value.clone())
            }
            (PropertyType::Integers, Value::Array(items)) => items.iter().map(listed).collect(),
            (PropertyType::Integers, _) => Ok(Value::Array(vec![listed(value)?])),
            (PropertyType::Text, Value::String(text)) => self.choice(text),
            (PropertyType::Text, Value::Number(_) | Value::Bool(_)) => {
                self.choice(&value.to_string())
            }
            (PropertyType::Text, _) => Err(wrong("text")),
        }
    }

    fn choice(&self, text: &str) -> Result<Value, String> {
        if self.choices.is_empty() {
            return Ok(text.into());
        }
        match self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)) {
            Some(choice) => Ok(choice.as_str().into()),
            None => {
                let mend = suggest(text, self.choices.iter().map(String::as_str));
                Err(format!("{} cannot be \"{text}\". {}", self.name, mend.trim_end_matches('.')))
            }
        }
    }
}
