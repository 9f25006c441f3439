//! A JSON Schema for a scenario's YAML, with the names and fields that its scripts declare.
//!
//! Invariant: it refuses nothing that `check` accepts without a word. Declared names are offered but
//! not insisted on, as a script may add to them at any time.

use serde_json::{Map, Value as Json, json};

use crate::catalog::{Catalog, Kind, Property, PropertyType};

pub const FILE: &str = "scenario.schema.json";

fn property(property: &Property) -> (String, Json) {
    let mut schema = json!({ "description": property.help, "default": property.default });
    schema["type"] = match property.kind {
        PropertyType::Boolean => json!("boolean"),
        PropertyType::Integer | PropertyType::Direction => json!("integer"),
        PropertyType::Number => json!("number"),
        PropertyType::Text => json!(["string", "number", "boolean"]),
        PropertyType::Integers => json!(["array", "integer"]),
    };
    for (key, bound) in [("minimum", property.min), ("maximum", property.max)] {
        bound.into_iter().for_each(|bound| schema[key] = json!(bound));
    }
    if !property.choices.is_empty() {
        schema["examples"] = json!(property.choices);
    }
    (property.name.clone(), schema)
}

/// A key for each kind, whose value is what the definition of this name says.
fn keys<Look>(kinds: &[Kind<Look>], value: &str) -> Map<String, Json> {
    let value = json!([{ "$ref": format!("#/definitions/{value}") }]);
    let key = |kind: &Kind<Look>| {
        (kind.name.clone(), json!({ "description": kind.help, "allOf": value }))
    };
    kinds.iter().map(key).collect()
}

fn hex_field(field: &Property) -> (String, Json) {
    (field.name.clone(), json!({ "description": field.help, "type": ["object", "null"] }))
}

fn names<Look>(kinds: &[Kind<Look>]) -> Json {
    kinds.iter().map(|kind| kind.name.as_str()).collect()
}

pub fn of(catalog: &Catalog) -> Json {
    let read = || {
        let mut yaml: serde_yaml::Value = serde_yaml::from_str(include_str!("schema.yaml"))?;
        yaml.apply_merge().and_then(|()| serde_yaml::from_value::<Json>(yaml))
    };
    let mut schema = read().expect("it is YAML");
    let parts = &mut schema["definitions"];
    let fields = catalog.fields.iter().filter(|field| !field.internal).map(property).collect();
    for (part, declared) in [
        ("unit", fields),
        ("params", catalog.params.iter().map(property).collect()),
        ("fields", catalog.hex_fields.iter().map(hex_field).collect()),
        ("terrain", keys(&catalog.terrain, "hexes")),
        ("features", keys(&catalog.hexsides, "hexes")),
        ("routes", keys(&catalog.routes, "chains")),
    ] {
        parts[part]["properties"].as_object_mut().expect("it has properties").extend(declared);
    }
    parts["terrainName"]["examples"] = names(&catalog.terrain);
    parts["kind"]["examples"] = names(&catalog.kinds);
    parts["side"]["examples"] = names(&catalog.sides);
    schema
}
