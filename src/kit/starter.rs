//! A small scenario to start from, made of whatever a rule set declares.

use std::collections::BTreeMap;

use serde_json::json;

use super::{FOLDER, schema};
use crate::catalog::{Catalog, CounterSlot, Pattern, Property};
use crate::files::{Folder, INIT, MAIN_FILE, Root, TESTS};
use crate::game::check;
use crate::hex::{Grid, Hex};
use crate::problem::Problem;
use crate::scenario::{Document, Edit, Landscape, Map, Recipe};

/// What is started. Each comes as a small scenario that can be played at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// A scenario with a script of its own.
    Scenario,
    /// A mod with its tests.
    Mod,
    /// A whole rule set with its tests. It uses no shipped one.
    RuleSet,
}

/// The figures on each side's counters.
const FIGURES: [u32; 3] = [5, 4, 3];

/// The ground that the two sides race over.
struct Field {
    grid: Grid,
    /// The YAML of the map's terrain, hexsides and routes.
    map: String,
    village: (String, Hex),
    /// For each side, its units' hexes.
    starts: [Vec<Hex>; 2],
}

/// A new scenario that has no folder yet. With a grid and a seed, its map is generated.
pub fn start(
    template: Template,
    title: &str,
    rules: &str,
    generated: Option<(Grid, u64)>,
) -> Result<Document, Vec<Problem>> {
    let name = crate::files::slug(title);
    let named = |text: &str| {
        text.replace("\"NAME\"", &json!(name).to_string())
            .replace("\"RULES\"", &json!(rules).to_string())
    };
    let (scripts, files) = match template {
        Template::Scenario => (format!("rules: {rules}\nscript: scenario.lua"), vec![]),
        Template::Mod => (
            format!("rules: {rules}\nmods: [{INIT}]"),
            vec![
                (INIT.into(), named(include_str!("templates/mod/init.lua"))),
                (format!("{TESTS}/fog.lua"), include_str!("templates/mod/tests/fog.lua").into()),
            ],
        ),
        Template::RuleSet => (
            format!("rules: {INIT}"),
            vec![
                (INIT.into(), named(include_str!("templates/rules/init.lua"))),
                (
                    format!("{TESTS}/rules.lua"),
                    include_str!("templates/rules/tests/rules.lua").into(),
                ),
            ],
        ),
    };
    let blank = |grid, terrain| {
        let sides = Catalog::default().usual_sides().map(String::from);
        let mut blank = Document::blank(title, rules, &sides, grid, terrain);
        if template == Template::RuleSet {
            blank.apply(Edit::ScriptText { name: INIT.into(), text: files[0].1.clone() });
            blank.apply(Edit::Rules(INIT.into()));
        }
        blank
    };
    let checked = check(&blank(Grid::new(1, 1), "none"));
    let catalog = checked.catalog.ok_or(checked.problems)?;
    let plain = &catalog.terrain.first().expect("rules declare some terrain").name;
    let generated = generated.map(|(grid, seed)| {
        (Landscape::generate(blank(grid, plain).scenario(), &catalog, Recipe::new(seed)), seed)
    });
    let field = match &generated {
        Some((landscape, seed)) => generated_field(landscape.map(), *seed),
        None => small_field(&catalog),
    };
    let mut held = BTreeMap::from_iter(files.iter().cloned());
    held.insert(MAIN_FILE.into(), yaml(title, &scripts, &catalog, &field));
    if template == Template::Scenario {
        let (script, place) = (include_str!("templates/scenario.lua"), json!(field.village.0));
        held.insert("scenario.lua".into(), script.replace("\"Village\"", &place.to_string()));
    }
    let mut document = Document::read(Folder { root: Root::Memory, held }, MAIN_FILE)?;
    if let Some((landscape, _)) = generated {
        // A rule set with no buildings gets no villages, but the script still needs its place.
        let (name, at) = field.village;
        let hexes = landscape.map().named(&name).map_or(vec![at], Vec::from);
        document.apply(Edit::Landscape(Box::new(landscape)));
        document.apply(Edit::Place { name, hexes });
    }
    Ok(document)
}

fn small_field(catalog: &Catalog) -> Field {
    let grid = Grid::new(10, 8);
    let starts = [1, 8].map(|column| (2..5).map(|row| grid.hex(column, row)).collect());
    Field { map: map(catalog), village: ("Village".into(), grid.hex(5, 3)), starts, grid }
}

/// The village nearest the middle, and open ground a few hexes to either side of it.
fn generated_field(map: &Map, seed: u64) -> Field {
    let grid = map.grid.clone();
    let middle = grid.hex(grid.columns as i32 / 2, grid.rows as i32 / 2);
    let villages = map.places.iter().map(|(name, hexes)| (name.clone(), hexes[0]));
    let village = villages.min_by_key(|(_, at)| at.distance(middle));
    let village = village.unwrap_or(("Village".into(), middle));
    let (column, row) = grid.offset(village.1);
    let mut open: Vec<Hex> = village.1.within(8).filter(|hex| grid.contains(*hex)).collect();
    open.retain(|hex| *hex != village.1);
    let count = FIGURES.len().min(open.len() / 2);
    let starts = [-5, 5].map(|aside| {
        let camp = grid.hex(column + aside, row);
        open.sort_by_key(|hex| hex.distance(camp) + 2 * u32::from(map.terrain.contains_key(hex)));
        open.drain(..count).collect()
    });
    let plain = &map.default_terrain;
    let map = format!("  # Generated from seed {seed}.\n  terrain:\n    default: {plain}\n");
    Field { grid, map, village, starts }
}

/// `scripts` are the lines that name them.
fn yaml(title: &str, scripts: &str, catalog: &Catalog, field: &Field) -> String {
    let (sides, schema) = (catalog.usual_sides(), schema::FILE);
    let (title, [first, second]) = (json!(title), sides);
    let Field { grid: grid @ Grid { columns, rows, .. }, map, village: (village, at), .. } = field;
    let (at, units) = (grid.label(*at), units(catalog, sides, field));
    let kinds = names(catalog.kinds.iter().map(|kind| &kind.name));
    format!(
        r#"# yaml-language-server: $schema={FOLDER}/{schema}
# Change this here or with `sandtable edit`, and try it with `sandtable check` and
# `sandtable playtest`. docs/scenario-format.md describes every key.
format: 1
title: {title}
{scripts}
sides: [{first}, {second}]   # in order of play
turns: 6
briefing: Two small forces race for a village. Hold it when the last turn ends.

map:
  # A hex's label is its column and then its row. "0401-0402" is a run down one column.
  grid: {{top: flat, shifted: even, columns: {columns}, rows: {rows}}}
{map}  places:
    {village}: ["{at}"]   # objectives and scripts use this name

# Kinds: {kinds}.
# A reinforcement has `arrives: {{turn: 3, at: ["1004"]}}` in place of `at`.
units:
{units}
objectives:
  - {{place: {village}, points: 5}}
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

fn units(catalog: &Catalog, sides: [&str; 2], field: &Field) -> String {
    let Some(kind) = catalog.kinds.first() else { return String::new() };
    let is_figure = |field: &&Property| field.counter == Some(CounterSlot::Factor);
    let figure = catalog.fields_of(&kind.name).find(is_figure);
    let mut text = String::new();
    for (side, hexes) in sides.into_iter().zip(&field.starts) {
        for ((at, value), number) in hexes.iter().zip(FIGURES).zip(1..) {
            let at = field.grid.label(*at);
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

/// A folder's name as a title: `bull-run` gives `Bull Run`.
pub(crate) fn title(dir: &std::path::Path) -> String {
    let dir = std::path::absolute(dir).unwrap_or_default();
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let capitalize = |word: &str| {
        let mut letters = word.chars();
        Some(letters.next()?.to_uppercase().chain(letters).collect::<String>())
    };
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || "-_".contains(c);
    let words: Vec<String> = name.split(is_gap).filter_map(capitalize).collect();
    if words.is_empty() { "Untitled".into() } else { words.join(" ") }
}
