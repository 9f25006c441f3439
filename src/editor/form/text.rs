//! Values as a designer types them. An error is a sentence to show under the box.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::catalog::{Property, PropertyType};
use crate::hex::{Grid, Hex};
use crate::scenario::Map;

pub(crate) fn parse_required(text: &str) -> Result<String, String> {
    if text.is_empty() { Err("This can't be empty.".into()) } else { Ok(text.into()) }
}

pub(crate) fn parse_whole_number(text: &str, range: &RangeInclusive<u32>) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("Give a whole number from {} to {}.", range.start(), range.end()))
}

/// The hex that a typed label names.
pub(crate) fn parse_hex(grid: &Grid, label: &str) -> Result<Hex, String> {
    grid.parse(label).map_err(|error| format!("{}. {}", error.cause, error.help))
}

pub(crate) fn parse_hexes(grid: &Grid, text: &str) -> Result<Vec<Hex>, String> {
    let mut hexes = Vec::new();
    for label in items(text) {
        let hex = parse_hex(grid, label)?;
        if !hexes.contains(&hex) {
            hexes.push(hex);
        }
    }
    if hexes.is_empty() { Err("Give at least one hex.".into()) } else { Ok(hexes) }
}

/// A new name for the place or area that is now called `old`.
pub(crate) fn parse_place_name(map: &Map, old: &str, name: &str) -> Result<String, String> {
    if name != old && map.named(name).is_some() {
        Err("Another place or area has this name.".into())
    } else if name.starts_with("x-") {
        Err("A name can't start with x-.".into())
    } else {
        parse_required(name)
    }
}

pub(crate) fn labels(grid: &Grid, hexes: &[Hex]) -> String {
    hexes.iter().map(|hex| grid.label(*hex)).collect::<Vec<_>>().join(" ")
}

pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty())
}

/// A value as a designer would type it.
pub(crate) fn written(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(written).collect::<Vec<_>>().join(", "),
        _ => value.to_string(),
    }
}

pub(crate) fn read(property: &Property, text: &str) -> Result<Option<Value>, String> {
    let number = |text: &str| text.parse().map_or_else(|_| text.into(), Value::Number);
    let value = match property.kind {
        _ if text.is_empty() => return Ok(None),
        PropertyType::Text => text.into(),
        PropertyType::Integers => items(text).map(number).collect(),
        _ => number(text),
    };
    property.accept(&value).map(Some)
}

/// The first of `stem` followed by 1, 2, 3 and so on that is not taken.
pub(crate) fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = (1_u64..).map(|number| format!("{stem}{number}"));
    names.find(|name| !is_taken(name)).expect("there are more numbers than names")
}
