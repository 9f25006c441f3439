//! A small scenario to start from, made of whatever a rule set declares.

use serde_json::json;

use crate::catalog::{Catalog, CounterSlot, Pattern, Property};
use crate::files::{Folder, Root};
use crate::game::check;
use crate::hex::Grid;
use crate::problem::Problem;
use crate::scenario::Document;

pub const MAIN_FILE: &str = "scenario.yaml";

/// For rules that name no sides of their own.
const SIDES: [&str; 2] = ["blue", "red"];

/// For each side, its units' hexes and the figure on their counters.
const FORCES: [[(&str, u32); 3]; 2] =
    [[("0203", 5), ("0204", 4), ("0205", 3)], [("0903", 5), ("0904", 4), ("0905", 3)]];

pub fn make(title: &str, rules: &str) -> Result<Document, Vec<Problem>> {
    let trial = Document::blank(title, rules, &SIDES.map(String::from), Grid::new(1, 1), "none");
    let checked = check(&trial);
    let catalog = checked.catalog.ok_or(checked.problems)?;
    let held = [
        (MAIN_FILE.into(), yaml(title, rules, &catalog)),
        ("scenario.lua".into(), include_str!("scenario.lua").into()),
    ];
    Document::read(Folder { root: Root::Memory, held: held.into() }, MAIN_FILE)
}

fn yaml(title: &str, rules: &str, catalog: &Catalog) -> String {
    let sides = match &catalog.sides[..] {
        [first, second, ..] => [first.name.as_str(), second.name.as_str()],
        _ => SIDES,
    };
    let (title, [first, second]) = (json!(title), sides);
    let (map, units) = (map(catalog), units(catalog, sides));
    let kinds = names(catalog.kinds.iter().map(|kind| &kind.name));
    format!(
        r#"# Change this here or with `sandtable edit`, and try it with `sandtable check` and
# `sandtable playtest`. docs/scenario-format.md describes every key.
format: 1
title: {title}
rules: {rules}
script: scenario.lua
sides: [{first}, {second}]   # in order of play
turns: 6
briefing: Two small forces race for a village. Hold it when the last turn ends.

map:
  # A hex's label is its column and then its row. "0401-0402" is a run down one column.
  grid: {{top: flat, shifted: even, columns: 10, rows: 8}}
{map}  places:
    Village: ["0604"]   # scenario.lua uses this name

# Kinds: {kinds}.
# A reinforcement has `arrives: {{turn: 3, at: ["1004"]}}` in place of `at`.
units:
{units}
objectives:
  - {{place: Village, points: 5}}
"#
    )
}

fn names<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(String::as_str).collect::<Vec<_>>().join(", ")
}

/// Woods, a village and a road, as far as the rules have terrain that looks like them.
fn map(catalog: &Catalog) -> String {
    let (plain, others) = catalog.terrain.split_first().expect("rules declare some terrain");
    let all = names(catalog.terrain.iter().map(|kind| &kind.name));
    let mut text = format!("  # Terrain: {all}.\n  terrain:\n    default: {}\n", plain.name);
    for (pattern, hexes) in [
        (Pattern::Trees, r#""0401-0402", "0502", "0707-0708", "0807""#),
        (Pattern::Buildings, r#""0604""#),
    ] {
        if let Some(kind) = others.iter().find(|kind| kind.look.patterns == [pattern]) {
            text += &format!("    {}: [{hexes}]\n", kind.name);
        }
    }
    if let Some(feature) = catalog.hexsides.first() {
        let all = names(catalog.hexsides.iter().map(|kind| &kind.name));
        text += &format!("  # Hexsides, each written as the two hexes that share it: {all}.\n");
        text += &format!("  hexsides:\n    {}: {CREEK}\n", feature.name);
    }
    if let Some(route) = catalog.routes.first() {
        let all = names(catalog.routes.iter().map(|kind| &kind.name));
        let chain: Vec<String> = (1..=10).map(|column| format!("\"{column:02}04\"")).collect();
        text += &format!("  # Routes, each a list of chains of hexes: {all}.\n");
        text += &format!("  routes:\n    {}:\n      - [{}]\n", route.name, chain.join(", "));
    }
    text
}

/// Hexsides that run up from the bottom edge, clear of the road.
const CREEK: &str = r#"["0408/0508", "0407/0508", "0407/0507", "0406/0507", "0406/0506"]"#;

fn units(catalog: &Catalog, sides: [&str; 2]) -> String {
    let Some(kind) = catalog.kinds.first() else { return String::new() };
    let is_figure = |field: &&Property| field.counter == Some(CounterSlot::Factor);
    let figure = catalog.fields.iter().find(is_figure);
    let mut text = String::new();
    for (side, force) in sides.into_iter().zip(FORCES) {
        for ((at, value), number) in force.into_iter().zip(1..) {
            let given = |field: &Property| {
                Some(format!("{}: {}, ", field.name, field.accept(&value.into()).ok()?))
            };
            let (kind, figure) = (&kind.name, figure.and_then(given).unwrap_or_default());
            text += &format!(
                "  - {{id: {side}-{number}, side: {side}, kind: {kind}, {figure}at: \"{at}\"}}\n"
            );
        }
    }
    text
}
