//! A scenario's units as CSV, which imports again as it was.

use serde_json::Value;

use crate::catalog::Catalog;
use crate::files::csv::{self, inert};
use crate::scenario::{Scenario, Unit};
use crate::state::json_number;

/// A field's value as a cell has it.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |n| json_number(n).to_string()),
    }
}

fn cell(unit: &Unit, key: &str, scenario: &Scenario) -> Option<String> {
    let (grid, arrives) = (&scenario.map.grid, unit.arrives.as_ref());
    Some(inert(&match key {
        "id" => unit.id.clone(),
        "name" => unit.name.clone()?,
        "side" => unit.side.clone(),
        "kind" => unit.kind.clone(),
        "formation" => unit.formation.clone()?,
        "at" => grid.label(unit.at?),
        "box" => unit.in_box.clone()?,
        "deploys" => unit.deploys.clone()?,
        "arrives" => arrives?.turn.to_string(),
        "arrives_at" => Vec::from_iter(arrives?.at.iter().map(|hex| grid.label(*hex))).join(" "),
        "arrives_box" => arrives?.in_box.clone()?,
        "in_transit" => arrives?.in_transit.then(|| "true".into())?,
        "via" => arrives?.via.clone()?,
        field => match unit.fields.get(field)? {
            number @ Value::Number(_) => return Some(text(number)),
            other => text(other),
        },
    }))
}

/// A column that no unit uses is left out, unless most rosters have it.
pub fn write(scenario: &Scenario, catalog: &Catalog) -> Vec<u8> {
    let given = scenario.units.iter().flat_map(|unit| unit.fields.keys().cloned());
    let mut keys: indexmap::IndexSet<String> =
        super::keys(catalog).into_iter().chain(given).collect();
    keys.retain(|key| {
        ["id", "name", "side", "kind", "at"].contains(&&**key)
            || catalog.fields.iter().any(|field| field.name == *key && field.is_printed())
            || scenario.units.iter().any(|unit| cell(unit, key, scenario).is_some())
    });
    let row = |unit| keys.iter().map(|key| cell(unit, key, scenario).unwrap_or_default()).collect();
    let rows = scenario.units.iter().map(row);
    csv::file([keys.iter().map(|key| inert(key)).collect()].into_iter().chain(rows))
}
