//! Forces mode.

use egui::{Key, vec2};

use crate::driver::Editor;

fn mill_creek() -> Editor {
    let mut editor = Editor::open("mill-creek");
    editor.tab("Forces");
    editor
}

#[test]
fn a_unit_is_placed_edited_dragged_and_deleted_and_each_step_undoes() {
    let mut editor = Editor::blank();
    editor.tab("Forces");
    editor.click("Confederate");
    editor.click("Cavalry");
    editor.click_hex("0403");
    editor.fill("Id", "stuart");
    editor.fill("Name", "Jeb Stuart");
    editor.fill("Strength", "12");
    editor.click("Held");
    let unit = editor.unit("stuart");
    assert_eq!((&*unit.side, &*unit.kind, unit.title()), ("confederate", "cavalry", "Jeb Stuart"));
    assert_eq!((&unit.fields["strength"], &unit.fields["held"]), (&12.into(), &true.into()));
    assert!(!editor.shows("Has moved"), "internal fields are left out");

    editor.drag_hexes(&["0403", "0604", "0806"]);
    assert_eq!(editor.scenario().units.len(), 1);
    assert_eq!(editor.unit("stuart").at, Some(editor.hex("0806")));
    editor.key(Key::Delete);
    assert!(editor.scenario().units.is_empty());

    editor.command(Key::Z);
    assert_eq!(editor.unit("stuart").at, Some(editor.hex("0806")));
    editor.command(Key::Z);
    assert_eq!(editor.unit("stuart").at, Some(editor.hex("0403")));
    for _held_strength_name_id_and_placing in 0..5 {
        assert_eq!(editor.scenario().units.len(), 1);
        editor.command(Key::Z);
    }
    assert!(editor.scenario().units.is_empty() && !editor.document().is_modified());
}

#[test]
fn either_counter_of_a_stack_can_be_picked() {
    let mut editor = mill_creek();
    editor.drag_hexes(&["0203", "0304"]);
    assert_eq!(editor.unit("baker").at, editor.unit("adams").at);
    let radius = (editor.at("0404").x - editor.at("0304").x) / 1.5;
    let corner = vec2(0.58, 0.58) * radius;
    for (at, id) in [(editor.at("0304") - corner, "adams"), (editor.at("0304"), "baker")] {
        editor.drag(&[at]);
        assert_eq!(editor.text_in("Id"), id);
    }
}

#[test]
fn a_wrong_value_shows_its_cause_and_leaves_the_old_one() {
    let mut editor = mill_creek();
    let before = editor.unit("adams").clone();
    editor.click_hex("0304");
    for (field, text, cause) in [
        ("Id", "baker", "Another unit has this id"),
        ("Strength", "0", "at least 1"),
        ("Strength", "7x", "whole number"),
        ("Hex", "1904", "1904"),
    ] {
        editor.fill(field, text);
        assert!(editor.shows(cause), "{field}: {text}");
        assert_eq!(*editor.unit("adams"), before, "{field}: {text}");
    }
    editor.fill("Hex", "0508");
    assert_eq!(editor.unit("adams").at, Some(editor.hex("0508")));
    editor.key(Key::Escape);
    assert_eq!(*editor.unit("adams"), before);
}

#[test]
fn a_unit_becomes_a_reinforcement_with_entry_hexes_clicked_on_the_map() {
    let mut editor = mill_creek();
    editor.click_hex("0304");
    editor.click("Arrives later, as a reinforcement");
    editor.fill("Turn", "4");
    editor.click("Pick on the map");
    for hex in ["0104", "0105", "0304"] {
        editor.click_hex(hex);
    }
    let unit = editor.unit("adams");
    let arrival = unit.arrives.as_ref().unwrap();
    assert_eq!((unit.at, arrival.turn), (None, 4));
    assert_eq!(arrival.at, [editor.hex("0104"), editor.hex("0105")]);
}

#[test]
fn the_roster_finds_units_off_the_map_and_places_them_by_dragging() {
    let mut editor = mill_creek();
    editor.click("Adams");
    editor.fill("Hex", "");
    assert!(editor.shows("1 warning"));
    editor.fill("Search the roster", "TURN 3");
    assert!(editor.shows("Vance") && !editor.shows("Baker"));
    editor.click("Vance");
    assert_eq!(editor.text_in("Entry hexes"), "1004");
    let row = editor.position_of("Vance");
    editor.drag(&[row, row + vec2(20.0, 0.0), editor.at("1006"), editor.at("1007")]);
    assert_eq!([editor.text_in("Turn"), editor.text_in("Entry hexes")], ["3", "1007"]);

    editor.fill("Search the roster", "unplaced");
    let row = editor.position_of("Adams");
    editor.drag(&[row, row + vec2(20.0, 0.0), editor.at("0405"), editor.at("0406")]);
    assert_eq!(editor.unit("adams").at, Some(editor.hex("0406")));
    assert!(editor.shows("No problems"));
}
