//! Map mode.

use egui::{Event, Key, Modifiers, PointerButton, vec2};

use crate::driver::Editor;

/// The labels of the hexes that are not of the default terrain.
fn painted(editor: &Editor) -> Vec<String> {
    let map = &editor.scenario().map;
    map.terrain.keys().map(|hex| map.grid.label(*hex)).collect()
}

/// A feature's hexsides, sorted, each with its lower label first.
fn hexsides(editor: &Editor, feature: &str) -> Vec<String> {
    let map = &editor.scenario().map;
    let sides = map.hexsides.get(feature).into_iter().flatten();
    let mut labels: Vec<_> = sides.map(|side| map.grid.hexside_label(side.undirected())).collect();
    labels.sort();
    labels
}

fn chains(editor: &Editor, route: &str) -> Vec<String> {
    let map = &editor.scenario().map;
    let written = |chain: &Vec<_>| chain.iter().map(|hex| map.grid.label(*hex)).collect::<Vec<_>>();
    map.routes.get(route).into_iter().flatten().map(|chain| written(chain).join(" ")).collect()
}

#[test]
fn a_fast_drag_paints_every_hex_from_the_press_and_is_one_undo() {
    let mut editor = Editor::blank();
    editor.click("Town");
    editor.click_hex("0101");
    editor.click("Forest");
    editor.drag_hexes(&["0302", "0306"]);
    let all = ["0101", "0302", "0303", "0304", "0305", "0306"];
    assert_eq!(painted(&editor), all);
    assert_eq!([editor.terrain("0101"), editor.terrain("0304")], ["town", "forest"]);
    assert!(editor.shows("0306 · Forest"));

    editor.command(Key::Z);
    assert_eq!(painted(&editor), ["0101"]);
    editor.pick("Edit", "Redo");
    assert_eq!(painted(&editor), all);
}

#[test]
fn a_drag_that_falls_within_one_frame_is_painted_whole() {
    let mut editor = Editor::blank();
    let (from, to) = (editor.at("0502"), editor.at("0504"));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let events = [Event::PointerMoved(from), event(from, true), Event::PointerMoved(to)];
    editor.harness.input_mut().events.extend(events.into_iter().chain([event(to, false)]));
    editor.settle();
    assert_eq!(painted(&editor), ["0502", "0503", "0504"]);
}

#[test]
fn keys_pick_the_terrain_and_the_brush_and_there_are_three_ways_to_erase() {
    let mut editor = Editor::blank();
    editor.key(Key::Num3);
    editor.key(Key::CloseBracket);
    editor.click_hex("0504");
    assert_eq!(painted(&editor), ["0403", "0404", "0503", "0504", "0505", "0603", "0604"]);
    assert_eq!(editor.terrain("0403"), "rough");

    editor.key(Key::OpenBracket);
    editor.right_click(editor.at("0403"));
    editor.drag_with(
        PointerButton::Primary,
        Modifiers::SHIFT,
        &[editor.at("0503"), editor.at("0505")],
    );
    editor.click("Erase");
    editor.click_hex("0604");
    assert_eq!(painted(&editor), ["0404", "0603"]);
}

#[test]
fn panning_closing_a_menu_and_an_empty_stroke_change_nothing() {
    let mut editor = Editor::blank();
    let start = editor.at("0504");
    editor.drag_with(PointerButton::Secondary, Modifiers::NONE, &[start, start + vec2(60.0, 0.0)]);
    assert!(editor.at("0504").x > start.x + 30.0);
    editor.click("File");
    editor.click_hex("0806");
    editor.click("Layers");
    // A tap on a touchpad is over within one frame.
    let (pos, button, modifiers) = (editor.at("0207"), PointerButton::Primary, Modifiers::NONE);
    let event = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
    editor.harness.event(Event::PointerMoved(pos));
    editor.settle();
    editor.harness.input_mut().events.extend([event(true), event(false)]);
    editor.settle();
    editor.click("Clear");
    editor.drag_hexes(&["0302", "0306"]);
    editor.key(Key::R);
    editor.drag_hexes(&["0302", "0304", "0302"]);
    assert!(!editor.document().can_undo() && !editor.document().is_modified());
}

#[test]
fn a_creek_follows_the_hexsides_dragged_along_and_a_click_bridges_it() {
    let mut editor = Editor::blank();
    editor.click("Hexsides");
    editor.click("Creek");
    // One straight pull down the zigzag between two columns.
    let [top, bottom] = [["0401", "0402", "0502"], ["0403", "0404", "0504"]];
    editor.drag(&[editor.between(&top), editor.between(&bottom)]);
    let creek = ["0402/0502", "0402/0503", "0403/0503", "0403/0504"];
    assert_eq!(hexsides(&editor, "creek"), creek);

    editor.click("Bridge");
    editor.drag(&[editor.between(&["0403", "0503"])]);
    assert_eq!(hexsides(&editor, "bridge"), ["0403/0503"]);
    editor.right_click(editor.between(&["0403", "0503"]));
    assert!(hexsides(&editor, "bridge").is_empty());
    assert_eq!(hexsides(&editor, "creek"), creek);
}

#[test]
fn a_creek_starts_at_the_hexside_pressed_and_going_back_leaves_no_spur() {
    let mut editor = Editor::blank();
    editor.key(Key::H);
    let fork = editor.between(&["0402", "0403", "0503"]);
    editor.drag(&[
        editor.between(&["0402", "0503"]),
        fork,
        editor.between(&["0402", "0403", "0303"]),
        fork,
        editor.between(&["0403", "0503", "0504"]),
    ]);
    assert_eq!(hexsides(&editor, "creek"), ["0402/0503", "0403/0503"]);
    editor.command(Key::Z);
    assert!(hexsides(&editor, "creek").is_empty());
}

#[test]
fn a_road_runs_through_the_centres_dragged_over_and_can_be_cut() {
    let mut editor = Editor::blank();
    editor.click("Routes");
    editor.click("Road");
    editor.drag_hexes(&["0202", "0205", "0206", "0205", "0305"]);
    assert_eq!(chains(&editor, "road"), ["0202 0203 0204 0205 0305"]);
    editor.right_click(editor.between(&["0203", "0204"]));
    assert_eq!(chains(&editor, "road"), ["0202 0203", "0204 0205 0305"]);
}

#[test]
fn a_drag_paints_a_named_place() {
    let mut editor = Editor::blank();
    editor.click("Places");
    editor.fill("Name", "Round Top");
    editor.drag_hexes(&["0603", "0604"]);
    assert_eq!(editor.scenario().map.places["Round Top"], [editor.hex("0603"), editor.hex("0604")]);
}

#[test]
fn objectives_and_events_follow_a_renamed_place() {
    let mut editor = Editor::open("mill-creek");
    editor.click("Places");
    editor.click("Mill Town");
    editor.fill("Name", "Millville");
    let scenario = editor.scenario();
    assert_eq!(scenario.map.places["Millville"], [editor.hex("0805"), editor.hex("0905")]);
    assert_eq!(scenario.map.places.len(), 3);
    assert_eq!(scenario.objectives[0].place.as_deref(), Some("Millville"));
    assert_eq!(scenario.events[0].when.entered.as_deref(), Some("Millville"));
    editor.command(Key::Z);
    assert!(!editor.document().is_modified());
}

#[test]
fn choosing_places_takes_a_name_at_once_and_renames_nothing() {
    let mut editor = Editor::blank();
    editor.click("Places");
    editor.harness.key_press(Key::T);
    editor.type_text("The Top");
    editor.drag_hexes(&["0603", "0604"]);
    editor.key(Key::T);
    editor.click_hex("0101");
    assert_eq!(editor.terrain("0101"), "forest", "after a drag the keys choose tools again");

    editor.key(Key::P);
    editor.type_text("Ford");
    editor.click_hex("0202");
    editor.click("New place");
    editor.type_text("Mill");
    editor.click_hex("0303");
    let names: Vec<_> = editor.scenario().map.places.keys().collect();
    assert_eq!(names, ["The Top", "Ford", "Mill"]);
}
