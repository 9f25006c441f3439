//! Map mode's shapes and eyedropper, and the tools that share them.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use sandtable::internals::editor::App;
use sandtable::internals::hex::{Grid, Hex, Hexside};
use sandtable::internals::scenario::{Document, Edit, LabelStyle};

use crate::driver::Editor;

pub fn labels<'a>(editor: &Editor, hexes: impl IntoIterator<Item = &'a Hex>) -> String {
    let grid = &editor.scenario().map.grid;
    let mut labels: Vec<_> = hexes.into_iter().map(|hex| grid.label(*hex)).collect();
    labels.sort();
    labels.join(" ")
}

pub fn hexes_of(editor: &Editor, terrain: &str) -> String {
    let all = editor.scenario().map.terrain.iter();
    labels(editor, all.filter(|(_, name)| *name == terrain).map(|(hex, _)| hex))
}

pub fn button(editor: &mut Editor, label: &str, pressed: bool) {
    let (pos, modifiers) = (editor.at(label), Modifiers::NONE);
    editor.harness.hover_at(pos);
    editor.harness.event(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers,
    });
    editor.settle();
}

/// Runs a creek from top to bottom between columns 1 and 2.
fn draw_creek(editor: &mut Editor) {
    editor.key(Key::H);
    editor.click("Creek");
    let step = editor.at("0102") - editor.at("0101");
    editor.drag(&[
        editor.between(&["0101", "0201"]) - step,
        editor.between(&["0108", "0208"]) + step,
    ]);
}

#[test]
fn a_line_runs_from_the_press_to_the_release_however_the_pointer_strays() {
    let mut editor = Editor::blank();
    editor.click("Line");
    editor.drag_hexes(&["0302", "0907", "0305"]);
    assert_eq!(hexes_of(&editor, "forest"), "0302 0303 0304 0305");

    button(&mut editor, "0601", true);
    editor.key(Key::Escape);
    button(&mut editor, "0604", false);
    editor.command(Key::Z);
    assert!(!editor.document().can_undo(), "a line that was given up is not drawn");
}

#[test]
fn a_fill_stops_at_other_terrain_at_off_map_hexes_and_by_choice_at_hexsides() {
    let mut editor = Editor::blank();
    editor.drag_hexes(&["0301", "0308"]);
    editor.click("Off-map");
    editor.click("Box");
    editor.drag_hexes(&["0103", "0204"]);
    assert_eq!(labels(&editor, &editor.scenario().map.off_map), "0103 0104 0203 0204");
    draw_creek(&mut editor);

    editor.key(Key::T);
    editor.click("Fill");
    editor.click("Town");
    editor.click_hex("0101");
    assert_eq!(hexes_of(&editor, "town"), "0101 0102 0201 0202");
    editor.click("Stop at hexsides");
    editor.click("Rough");
    editor.click_hex("0106");
    assert_eq!(hexes_of(&editor, "rough"), "0105 0106 0107 0108");
    editor.command(Key::Z);
    assert_eq!(hexes_of(&editor, "rough"), "");

    editor.key(Key::O);
    editor.right_click(editor.at("0203"));
    assert_eq!(labels(&editor, &editor.scenario().map.off_map), "0103 0104 0204");
}

#[test]
fn the_eyedropper_picks_terrain_hexsides_routes_and_places_and_changes_nothing() {
    let mut editor = Editor::blank();
    let alt_click = |editor: &mut Editor, at: &[&str]| {
        let revision = editor.document().revision();
        editor.drag_with(PointerButton::Primary, Modifiers::ALT, &[editor.between(at)]);
        assert_eq!(editor.document().revision(), revision);
    };
    editor.click_hex("0101");
    editor.click("Town");
    editor.click_hex("0102");
    alt_click(&mut editor, &["0101"]);
    editor.click_hex("0501");
    editor.click("Pick");
    editor.click_hex("0102");
    editor.click_hex("0502");
    assert_eq!(
        [hexes_of(&editor, "forest"), hexes_of(&editor, "town")],
        ["0101 0501", "0102 0502"]
    );

    editor.key(Key::H);
    editor.click("Ford");
    editor.drag(&[editor.between(&["0303", "0304"])]);
    editor.click("Creek");
    alt_click(&mut editor, &["0303", "0304"]);
    editor.drag(&[editor.between(&["0305", "0306"])]);
    assert_eq!(editor.scenario().map.hexsides["ford"].len(), 2);

    editor.key(Key::R);
    editor.click("Trail");
    editor.drag_hexes(&["0701", "0702"]);
    editor.click("Road");
    alt_click(&mut editor, &["0702"]);
    editor.drag_hexes(&["0901", "0902"]);
    assert_eq!(editor.scenario().map.routes["trail"].len(), 2);

    editor.key(Key::P);
    editor.click_hex("0808");
    editor.click("New place");
    alt_click(&mut editor, &["0808"]);
    editor.click_hex("0807");
    assert_eq!(labels(&editor, &editor.scenario().map.places["Place 1"]), "0807 0808");
}

#[test]
fn an_area_is_filled_up_to_a_creek_across_any_terrain_and_can_become_a_place() {
    let mut editor = Editor::blank();
    editor.click_hex("0104");
    draw_creek(&mut editor);
    editor.click("Places");
    editor.click("New area");
    editor.type_text("West Bank");
    for name in ["Fill", "Stop at other terrain", "Stop at hexsides"] {
        editor.click(name);
    }
    editor.click_hex("0102");
    let bank = "0101 0102 0103 0104 0105 0106 0107 0108";
    assert_eq!(labels(&editor, &editor.scenario().map.areas["West Bank"]), bank);

    editor.click("Print the name on the map");
    assert!(editor.scenario().map.areas.is_empty());
    assert_eq!(labels(&editor, &editor.scenario().map.places["West Bank"]), bank);
}

#[test]
fn a_label_is_added_typed_dragged_styled_and_removed() {
    let mut editor = Editor::blank();
    editor.click("Labels");
    editor.click_hex("0303");
    editor.type_text("To Harpers Ferry");
    editor.pick("Style", "Water");
    let grip = vec2(20.0, 0.0);
    editor.drag(&[editor.at("0303") + grip, editor.at("0806") + grip]);
    let [label] = &editor.scenario().map.labels[..] else { panic!("there is one label") };
    assert_eq!((&*label.text, label.style), ("To Harpers Ferry", LabelStyle::Water));
    assert_eq!(label.at, editor.hex("0806"));
    assert!(label.offset.iter().all(|part| part.abs() < 0.05), "it keeps the pointer's grip");

    editor.key(Key::Delete);
    assert!(editor.scenario().map.labels.is_empty());
    editor.command(Key::Z);
    editor.click_hex("0806");
    editor.type_text("Ford");
    assert_eq!(editor.scenario().map.labels[0].text, "Ford");
    editor.right_click(editor.at("0806"));
    assert!(editor.scenario().map.labels.is_empty());
}

#[test]
fn a_click_on_the_low_side_of_a_ridge_turns_it_round() {
    let sides = ["union".into(), "confederate".into()];
    let mut document = Document::blank("Hill", "blue-and-gray", &sides, Grid::new(12, 8), "clear");
    let text = r#"rules:declare("hexsides", { { name = "crest", title = "Crest", look = { style = "ridge" } } })"#.into();
    document.apply(Edit::Script(Some("scenario.lua".into())));
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text });
    let mut editor = Editor::new(App::new(Some(document)));
    editor.key(Key::H);
    editor.click("Crest");
    for [high, low] in [["0303", "0304"], ["0304", "0303"]] {
        editor.drag(&[editor.between(&[high, high, low])]);
        let crest = Hexside::new(editor.hex(high), editor.hex(low));
        assert_eq!(editor.scenario().map.hexsides["crest"], Vec::from_iter(crest));
    }
}
