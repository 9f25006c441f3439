//! Painting hex fields, and moves that have a facing and a chosen path.

use egui::{Key, Modifiers, PointerButton};
use tempfile::TempDir;

use crate::driver::Editor;

/// Ash faces north-east, and can see Crow. Only Blue has a chit that matters.
const FIELD: &str = r#"
format: 1
title: Field
rules: skirmish
script: scenario.lua
sides: [blue, red]
turns: 2
map:
  grid: {top: flat, shifted: even, columns: 9, rows: 6}
  terrain: {default: open}
units:
  - {id: ash, name: Ash, side: blue, kind: squad, facing: 2, at: "0303"}
  - {id: elm, name: Elm, side: blue, kind: squad, facing: 2, at: "0106"}
  - {id: crow, name: Crow, side: red, kind: squad, facing: 1, speed: 0, at: "0906"}
"#;

const BLUE_ALONE: &str = r#"
rules:wrap("fill_the_cup", function(_, g)
  rules.fill_cup(g, "formations", { { side = "blue", name = rules.side_title("blue") } })
end)"#;

fn open() -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scenario.yaml"), FIELD).unwrap();
    std::fs::write(folder.path().join("scenario.lua"), BLUE_ALONE).unwrap();
    (Editor::open(folder.path()), folder)
}

fn start() -> (Editor, TempDir) {
    let (mut editor, folder) = open();
    editor.click("▶ New game");
    editor.click("Instant");
    editor.click("Start");
    (editor, folder)
}

/// The path and facing of the last order.
fn last_move(editor: &Editor) -> (serde_json::Value, serde_json::Value) {
    let save: serde_json::Value = serde_json::from_str(&editor.game().to_save()).unwrap();
    let order = &save["orders"].as_array().unwrap().last().unwrap()["move"];
    (order["path"].clone(), order["facing"].clone())
}

#[test]
fn heights_are_painted_erased_and_undone_and_leave_the_terrain() {
    let (mut editor, _folder) = open();
    let heights = |editor: &Editor| {
        let map = &editor.scenario().map;
        let height = |label| map.field_at("height", editor.hex(label)).unwrap_or("-").to_owned();
        ["0501", "0502", "0503", "0504"].map(height).concat()
    };
    editor.key(Key::D);
    editor.click("Height 3");
    editor.drag_hexes(&["0501", "0503"]);
    assert_eq!(heights(&editor), "333-");
    editor.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[editor.at("0502")]);
    editor.click("Height 0");
    editor.click_hex("0503");
    assert_eq!(heights(&editor), "3---");
    editor.command(Key::Z);
    assert_eq!((heights(&editor).as_str(), editor.terrain("0501")), ("3-3-", "open"));
}

#[test]
fn a_unit_ends_facing_the_side_of_the_hex_that_was_clicked() {
    let (mut editor, _folder) = start();
    editor.click_hex("0303");
    let near_south = editor.at("0402").lerp(editor.at("0403"), 0.4);
    editor.drag(&[near_south]);
    assert_eq!(last_move(&editor), (["0402"].into(), 4.into()));
}

#[test]
fn a_unit_turns_where_it_stands() {
    let (mut editor, _folder) = start();
    editor.click_hex("0303");
    editor.click("Face SW");
    assert_eq!(last_move(&editor), (serde_json::json!([]), 5.into()));
    assert!(editor.has_logged("Ash turns in 0303."));
}

#[test]
fn shift_and_a_click_send_a_move_by_way_of_a_hex() {
    for by in ["0402", "0403"] {
        let (mut editor, _folder) = start();
        editor.click_hex("0303");
        editor.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[editor.at(by)]);
        assert_eq!(editor.game().orders_given(), 0);
        editor.click_hex("0503");
        assert_eq!(last_move(&editor).0, serde_json::json!([by, "0503"]));
    }
}
