//! Scenario files: loading, checking, editing and saving.

mod bounds;
mod campaign;
mod editing;
mod generate;
mod peninsula;
mod problems;
mod random_edits;
mod regrid;
mod saving;
mod scan;
mod sharing;
mod sheets;
mod shipped;
mod variant_files;
mod variants;

use sandtable::internals::files::{Folder, Root};
use sandtable::internals::hex::{Hex, Hexside};
use sandtable::internals::problem::Problem;
use sandtable::internals::scenario::{Document, Edit, Unit};

const MAIN: &str = "scenario.yaml";

/// A small scenario with nothing wrong in it.
const SAMPLE: &str = r#"format: 1
title: Sample   # for tests
rules: blue-and-gray
sides: [union, confederate]
turns: 6
map:
  grid: {top: flat, shifted: even, columns: 12, rows: 10}
  terrain:
    default: clear
    forest: ["0302", "0304-0308"]   # the woods
    town: ["1010"]
  hexsides:
    creek: ["0401/0501", "0401/0502", "0402/0502"]
  routes:
    road: [["0202", "0303", "0402", "0502"]]
  places:
    Mill Town: ["1010"]
units:
  # The attackers.
  - {id: iron, name: Iron Brigade, side: union, kind: infantry, strength: 5, at: "0202"}
  - {id: lawton, side: confederate, kind: infantry, strength: 4, at: "0809", x-men: 1150}
  - {id: gregg, side: confederate, kind: infantry, arrives: {turn: 3, at: ["0806"]}}  # late
objectives:
  - {place: Mill Town, points: 5, held_by: confederate}
"#;

/// How many seeds a property test tries. `SANDTABLE_SEEDS` asks for more.
fn seeds() -> u64 {
    std::env::var("SANDTABLE_SEEDS").map_or(6, |seeds| seeds.parse().unwrap())
}

fn read(text: &str) -> Result<Document, Vec<Problem>> {
    Document::read(Folder { root: Root::Memory, held: [(MAIN.into(), text.into())].into() }, MAIN)
}

/// The main file as it would be saved.
fn text_of(document: &Document) -> String {
    document.folder().unwrap().read(document.main_file()).unwrap()
}

fn hex(document: &Document, label: &str) -> Hex {
    document.scenario().map.grid.parse(label).unwrap()
}

fn hexside(document: &Document, label: &str) -> Hexside {
    document.scenario().map.grid.parse_hexside(label).unwrap()
}

fn paint(document: &mut Document, label: &str, terrain: &str) {
    document.apply(Edit::Paint { hexes: vec![hex(document, label)], terrain: terrain.into() });
}

fn road(document: &mut Document, label: &str, present: bool) {
    document.apply(Edit::Route {
        hexside: hexside(document, label),
        route: "road".into(),
        present,
    });
}

fn change_unit(document: &mut Document, id: &str, change: impl FnOnce(&mut Unit)) {
    let mut unit = document.scenario().units.iter().find(|unit| unit.id == id).unwrap().clone();
    change(&mut unit);
    document.apply(Edit::ReplaceUnit { id: id.into(), unit });
}

fn move_unit(document: &mut Document, id: &str, label: &str) {
    let at = Some(hex(document, label));
    change_unit(document, id, |unit| unit.at = at);
}

fn remove_unit(document: &mut Document, id: &str) {
    let place = document.scenario().units.iter().position(|unit| unit.id == id).unwrap();
    document.apply(Edit::RemoveUnits(vec![place]));
}
