//! Selecting, moving and pasting in Map mode.

use egui::{Event, Key, Modifiers, PointerButton};

use crate::driver::Editor;
use crate::map_shapes::{button, hexes_of, labels};

fn send(editor: &mut Editor, event: Event) {
    editor.harness.event(event);
    editor.settle();
}

/// A wood in 0303 and a town below it, with a road between them.
fn hamlet() -> Editor {
    let mut editor = Editor::blank();
    editor.click_hex("0303");
    editor.click("Town");
    editor.click_hex("0304");
    editor.key(Key::R);
    editor.click("Road");
    editor.drag_hexes(&["0303", "0304"]);
    editor.key(Key::P);
    editor.type_text("Mill");
    editor.click_hex("0304");
    editor.click("Select");
    editor
}

fn roads(editor: &Editor) -> Vec<String> {
    editor.scenario().map.routes["road"].iter().map(|chain| labels(editor, chain)).collect()
}

#[test]
fn a_box_a_brush_and_a_wand_add_to_a_selection_and_take_from_it() {
    let mut editor = hamlet();
    editor.drag_hexes(&["0202", "0405"]);
    assert!(editor.shows("12 hexes selected"));
    editor.click("Brush");
    editor.drag_with(
        PointerButton::Primary,
        Modifiers::SHIFT,
        &[editor.at("0701"), editor.at("0703")],
    );
    assert!(editor.shows("15 hexes selected"));
    editor.drag_with(PointerButton::Primary, Modifiers::COMMAND, &[editor.at("0303")]);
    assert!(editor.shows("14 hexes selected"));
    editor.key(Key::Delete);
    assert_eq!([hexes_of(&editor, "forest"), hexes_of(&editor, "town")], ["0303", ""]);

    editor.click("Wand");
    editor.click_hex("0101");
    assert!(editor.shows("95 hexes selected"));
    editor.key(Key::T);
    // So quick a tap that Ctrl is up again by the end of the frame.
    let (key, modifiers) = (Key::A, Modifiers::COMMAND);
    send(
        &mut editor,
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers },
    );
    assert!(editor.shows("96 hexes selected"));
    editor.key(Key::Escape);
    assert!(editor.shows("Nothing is selected"));
}

#[test]
fn a_selection_dragged_an_odd_number_of_columns_keeps_its_shape_and_is_one_undo() {
    let mut editor = hamlet();
    editor.key(Key::T);
    editor.click_hex("0403");
    editor.key(Key::S);
    let before = editor.scenario().clone();
    editor.drag_hexes(&["0303", "0404"]);
    editor.drag_hexes(&["0303", "0803"]);
    // 0403 touches both 0303 and 0304, as 0904 does 0803 and 0804.
    assert_eq!([hexes_of(&editor, "forest"), hexes_of(&editor, "town")], ["0803", "0804 0904"]);
    assert_eq!(roads(&editor), ["0803 0804"]);
    assert_eq!(labels(&editor, &editor.scenario().map.places["Mill"]), "0804");
    editor.command(Key::Z);
    assert_eq!(*editor.scenario(), before);
}

#[test]
fn a_copy_is_turned_mirrored_and_pasted_and_changes_nothing_while_in_the_air() {
    let mut editor = hamlet();
    editor.drag_hexes(&["0303", "0304"]);
    send(&mut editor, Event::Copy);
    editor.key(Key::T);
    let revision = editor.document().revision();
    send(&mut editor, Event::Paste("0303 0304".into()));
    editor.key(Key::Z);
    assert_eq!(editor.document().revision(), revision);
    editor.harness.hover_at(editor.at("1203"));
    editor.settle();
    assert!(editor.shows("1 hex would fall off the map"));
    // It is held by the town. The wood was north of that, and is now north-east.
    editor.drag_with(PointerButton::Primary, Modifiers::SHIFT, &[editor.at("0703")]);
    editor.click("Mirror");
    editor.click_hex("0707");
    assert_eq!(hexes_of(&editor, "town"), "0304 0703 0707");
    assert_eq!(hexes_of(&editor, "forest"), "0303 0606 0802");
    assert_eq!(roads(&editor), ["0303 0304", "0703 0802", "0606 0707"]);
    assert_eq!(Vec::from_iter(editor.scenario().map.places.keys()), ["Mill", "Mill 2", "Mill 3"]);
}

#[test]
fn a_cut_carries_only_what_is_ticked_and_escape_gives_up_a_move() {
    let mut editor = hamlet();
    editor.drag_hexes(&["0303", "0304"]);
    let revision = editor.document().revision();
    button(&mut editor, "0303", true);
    editor.harness.hover_at(editor.at("0606"));
    editor.key(Key::Escape);
    button(&mut editor, "0606", false);
    assert_eq!(editor.document().revision(), revision);

    editor.click("Carry terrain");
    editor.click("Cut");
    assert!(editor.scenario().map.routes.is_empty());
    editor.click("Paste");
    editor.click_hex("0906");
    assert_eq!(roads(&editor), ["0905 0906"]);
    assert_eq!(labels(&editor, &editor.scenario().map.places["Mill"]), "0906");
    assert_eq!(hexes_of(&editor, "town"), "0304");
}

#[test]
fn a_move_takes_units_and_entry_hexes_only_by_choice() {
    let mut editor = Editor::open("mill-creek");
    let before = editor.scenario().clone();
    editor.command(Key::A);
    editor.drag_hexes(&["0503", "0504"]);
    assert_eq!(editor.scenario().units, before.units);
    editor.command(Key::Z);

    editor.command(Key::A);
    editor.click("Carry forces");
    editor.drag_hexes(&["0503", "0504"]);
    let grid = &before.map.grid;
    let hexes = |units: &[sandtable::internals::scenario::Unit]| -> Vec<_> {
        let entries = units.iter().flat_map(|unit| &unit.arrives).flat_map(|arrival| &arrival.at);
        units.iter().flat_map(|unit| &unit.at).chain(entries).map(|hex| grid.offset(*hex)).collect()
    };
    let lower = |(column, row): (i32, i32)| (column, (row + 1).min(grid.rows as i32 - 1));
    let expected: Vec<_> = hexes(&before.units).into_iter().map(lower).collect();
    assert_eq!(hexes(&editor.scenario().units), expected);
}

#[test]
fn an_area_moves_only_if_all_of_it_is_selected() {
    let mut editor = hamlet();
    editor.key(Key::P);
    editor.click("New area");
    editor.type_text("Bank");
    editor.drag_hexes(&["0302", "0305"]);
    editor.click("Select");
    let bank = |editor: &Editor| labels(editor, &editor.scenario().map.areas["Bank"]);
    editor.drag_hexes(&["0303", "0304"]);
    editor.drag_hexes(&["0303", "0703"]);
    assert_eq!([hexes_of(&editor, "town"), bank(&editor)], ["0704", "0302 0303 0304 0305"]);
    editor.drag_hexes(&["0302", "0305"]);
    editor.drag_hexes(&["0303", "0903"]);
    assert_eq!(bank(&editor), "0902 0903 0904 0905");
}
