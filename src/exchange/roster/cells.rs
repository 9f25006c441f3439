//! What one cell of a roster means. Each error is written as "cause. Mend."

use serde_json::Value;

use super::table::Cell;
use crate::catalog::{Property, PropertyType};
use crate::hex::Hex;
use crate::scenario::{Map, Scenario};

/// A label, with the zeros that a spreadsheet has taken from its start.
pub fn whole_label(text: &str) -> String {
    let text = text.strip_suffix(".0").unwrap_or(text);
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    let width = if is_number { text.len().next_multiple_of(2).max(4) } else { 0 };
    format!("{text:0>width$}")
}

pub fn hex(map: &Map, text: &str) -> Result<Hex, String> {
    let label = whole_label(text).to_uppercase();
    // A map of over 99 columns or rows has labels of six figures.
    let other = |label: &str| map.find_hex(label).ok();
    map.find_hex(&label)
        .or_else(|cause| other(text).or_else(|| other(&format!("{label:0>6}"))).ok_or(cause))
}

pub fn labels(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';']).filter(|word| !word.is_empty())
}

/// Labels and runs, with spaces, commas or semicolons between.
pub fn hexes(map: &Map, text: &str) -> Result<Vec<Hex>, String> {
    let mut hexes = Vec::new();
    for word in labels(text) {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let [(column, top), (other, bottom)] =
            [hex(map, first)?, hex(map, last)?].map(|it| map.grid.offset(it));
        if column != other {
            return Err(format!("the run {word} is not in one column. List each hex."));
        }
        hexes.extend((top.min(bottom)..=top.max(bottom)).map(|row| map.grid.hex(column, row)));
    }
    Ok(hexes)
}

pub fn flag(text: &str) -> Result<bool, String> {
    match &*text.to_lowercase() {
        "true" | "yes" | "y" | "x" | "1" => Ok(true),
        "false" | "no" | "n" | "0" => Ok(false),
        _ => Err(format!("\"{text}\" is neither yes nor no. Write true or false.")),
    }
}

fn number(cell: &Cell, is_whole: bool) -> Result<Value, String> {
    let text = cell.text.replace('−', "-");
    if let Some((before, after)) = text.split_once([',', '.'])
        && (1..=3).contains(&before.trim_start_matches('-').len())
        && after.len() == 3
        && text.bytes().any(|byte| byte.is_ascii_digit())
        && !(cell.is_number || before.trim_start_matches('-').starts_with('0'))
        && (is_whole || text.contains(','))
    {
        return Err(format!(
            "\"{text}\" could be {before}{after} or {before}.{after}. Write the one that is meant."
        ));
    }
    let number = text.replacen(',', ".", 1).parse::<f64>().ok().filter(|n| n.is_finite());
    let wanted = if is_whole { "a whole number" } else { "a number" };
    number.map(crate::state::json_number).ok_or_else(|| format!("\"{text}\" is not {wanted}"))
}

pub fn turn(cell: &Cell) -> Result<u32, String> {
    let turn =
        number(cell, true)?.as_u64().filter(|turn| (1..=Scenario::MAX_TURNS.into()).contains(turn));
    turn.map(|turn| turn as u32).ok_or_else(|| {
        format!(
            "{} is no turn. Give one from 1 up, or leave it empty for a unit that starts in play.",
            cell.text
        )
    })
}

pub fn value(field: &Property, cell: &Cell) -> Result<Value, String> {
    field.accept(&match field.kind {
        PropertyType::Boolean => flag(&cell.text)?.into(),
        PropertyType::Text => cell.text.as_str().into(),
        kind => number(cell, kind != PropertyType::Number)?,
    })
}
