//! Map mode on a map that is shared, played in part, or marked with the rules' own areas.

use std::fs::{read_to_string, write};

use egui::Key;

use crate::driver::Editor;
use crate::map_shapes::labels;

const HEAD: &str = "format: 1\ntitle: T\nsides: [union, confederate]\nturns: 2\n";
const FIELD: &str = "grid: {columns: 12, rows: 9}\nterrain: {default: clear}\n";

/// A scenario in the folder `battle`, whose map lies beside that folder.
fn shared(temp: &tempfile::TempDir, script: &str) -> Editor {
    let folder = temp.path().join("battle");
    std::fs::create_dir(&folder).unwrap();
    write(temp.path().join("field.yaml"), FIELD).unwrap();
    write(folder.join("own.lua"), script).unwrap();
    let text = format!("{HEAD}rules: blue-and-gray\nscript: own.lua\nmap: ../field.yaml\n");
    write(folder.join("scenario.yaml"), text).unwrap();
    Editor::open(folder)
}

#[test]
fn a_drag_sets_the_bounds_in_one_step_and_leaves_a_shared_map_alone() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = shared(&temp, "");
    assert!(editor.shows("Other scenarios may use this map"));
    editor.key(Key::G);
    editor.click("Bounds");
    editor.click_hex("0505");
    assert!(!editor.document().can_undo(), "a click sets no bounds");
    editor.drag_hexes(&["0302", "1108", "0605"]);
    assert!(editor.shows("0302 to 0605: 4 × 4 hexes"));
    editor.command(Key::S);
    let saved = read_to_string(temp.path().join("battle/scenario.yaml")).unwrap();
    assert!(saved.ends_with("bounds: {from: \"0302\", to: \"0605\"}\n"), "{saved}");
    assert_eq!(read_to_string(temp.path().join("field.yaml")).unwrap(), FIELD);

    let pitch = |editor: &Editor| editor.at("0403").distance(editor.at("0404"));
    let whole = pitch(&editor);
    editor.tab("Forces");
    assert!(pitch(&editor) > 1.2 * whole, "the view is fitted to the part");
    editor.command(Key::G);
    editor.type_text("0909");
    editor.key(Key::Enter);
    assert!(editor.shows("0909 is outside the scenario's bounds"));
    editor.key(Key::Escape);
    editor.tab("Map");

    editor.click("Use the whole map");
    assert_eq!(editor.scenario().map.bounds, None);
    editor.command(Key::Z);
    assert!(editor.scenario().map.bounds.is_some());
    editor.command(Key::Z);
    assert!(editor.scenario().map.bounds.is_none() && !editor.document().can_undo());
}

#[test]
fn a_declared_area_is_offered_before_it_has_a_hex() {
    let temp = tempfile::tempdir().unwrap();
    let script =
        r#"rules:declare("areas", { { name = "old-keep", look = { symbol = "bastion" } } })"#;
    let mut editor = shared(&temp, script);
    editor.key(Key::P);
    editor.click("Old keep");
    editor.drag_hexes(&["0302", "0303"]);
    assert_eq!(labels(&editor, &editor.scenario().map.areas["old-keep"]), "0302 0303");
    editor.click("Remove");
    assert!(editor.scenario().map.areas.is_empty() && editor.shows("Old keep"));
}

#[test]
fn saving_a_change_to_a_shipped_map_says_that_it_is_copied() {
    let temp = tempfile::tempdir().unwrap();
    write(temp.path().join("scenario.yaml"), format!("{HEAD}rules: gcacw\nmap: peninsula\n"))
        .unwrap();
    let mut editor = Editor::open(temp.path());
    assert!(editor.shows("This is the shipped map \"peninsula\""));
    editor.click("Hill");
    editor.click_hex("N2020");
    editor.command(Key::S);
    assert!(editor.shows("Saved, with its own copy of the map"));
    assert!(read_to_string(temp.path().join("map.yaml")).unwrap().contains("hill: [\"N2020\"]"));
}
