//! Moving round the map: layers, the minimap, going to a hex, and stacks that fan out.

use egui::{Key, Pos2, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use sandtable::internals::editor::App;
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::Editor;

/// Where the map view is.
fn view(editor: &Editor) -> Rect {
    let named = editor.harness.query_all_by_label("Map").map(|node| node.rect());
    named.max_by(|a, b| a.area().total_cmp(&b.area())).unwrap()
}

/// The distance between two neighbouring hexes on the screen.
fn pitch(editor: &Editor) -> f32 {
    editor.at("0101").distance(editor.at("0102"))
}

/// An empty map of 12 by 8 with a mill, and `ids` stacked from the bottom up in 0604.
fn with_stack(ids: &[&str]) -> Editor {
    let mut document = Editor::blank().document().clone();
    let grid = document.scenario().map.grid.clone();
    let sample = Document::open("antietam".as_ref()).unwrap().scenario().units[0].clone();
    for id in ids {
        let mut unit = sample.clone();
        (unit.id, unit.name, unit.side) = (id.to_string(), None, "union".into());
        (unit.at, unit.arrives) = (grid.parse("0604").ok(), None);
        document.apply(Edit::AddUnit(unit));
    }
    document
        .apply(Edit::Place { name: "Old Mill".into(), hexes: vec![grid.parse("1107").unwrap()] });
    Editor::new(App::new(Some(document)))
}

fn zoomed_in() -> Editor {
    let mut editor = with_stack(&[]);
    (0..4).for_each(|_| editor.click("Zoom in"));
    editor
}

fn rest_on(editor: &mut Editor, at: Pos2) {
    editor.harness.hover_at(at);
    editor.harness.run_steps(10);
}

/// Where the counter under the top one lies once its stack is spread out.
fn beside(editor: &Editor, label: &str) -> Pos2 {
    editor.at(label) - vec2(pitch(editor) * 0.85, 0.0)
}

#[test]
fn the_buttons_zoom_and_fit_and_paint_nothing() {
    let mut editor = with_stack(&[]);
    let (fitted, before) = (pitch(&editor), editor.scenario().clone());
    (0..3).for_each(|_| editor.click("Zoom in"));
    let close = pitch(&editor);
    assert!(close > 2.0 * fitted);
    editor.click("Zoom out");
    assert!((fitted..close).contains(&pitch(&editor)));
    editor.drag(&[editor.position_of("Zoom in"), view(&editor).center()]);
    editor.click("Whole map");
    assert!((pitch(&editor) - fitted).abs() < 0.01);
    assert_eq!(*editor.scenario(), before);
}

#[test]
fn hidden_counters_cannot_be_dragged_and_the_button_says_that_something_is_hidden() {
    let mut editor = with_stack(&["guard"]);
    editor.tab("Forces");
    editor.click("Layers");
    let is_ticked = |editor: &Editor, name| {
        let node = editor.harness.get_by_role_and_label(Role::CheckBox, name);
        node.accesskit_node().toggled() == Some(true.into())
    };
    assert!(is_ticked(&editor, "Show terrain") && !is_ticked(&editor, "Show areas"));
    editor.click("Show counters");
    editor.click("Show the grid");
    editor.click("Layers (2 hidden)");
    editor.drag_hexes(&["0604", "0806"]);
    assert_eq!(editor.unit("guard").at, Some(editor.hex("0604")));

    editor.command(Key::T);
    editor.drag_hexes(&["0604", "0806"]);
    assert_eq!(editor.unit("guard").at, Some(editor.hex("0806")));

    editor.tab("Map");
    editor.command(Key::T);
    assert!(editor.shows("Layers (2 hidden)"));
    editor.tab("Forces");
    assert!(editor.shows("Layers (1 hidden)"), "counters come back where they are worked on");
}

#[test]
fn the_click_that_closes_the_layers_paints_nothing() {
    let mut editor = Editor::blank();
    editor.click("Layers");
    editor.click_hex("0305");
    assert!(!editor.shows("Show terrain") && !editor.document().is_modified());
}

#[test]
fn the_minimap_goes_where_it_is_clicked_or_dragged_and_can_be_hidden() {
    assert!(!with_stack(&[]).shows("Minimap"), "the whole map is in view");
    let mut editor = zoomed_in();
    let (minimap, before) =
        (editor.harness.get_by_label("Minimap").rect(), editor.scenario().clone());
    let is_central =
        |editor: &Editor, label| editor.at(label).distance(view(editor).center()) < pitch(editor);
    editor.drag(&[minimap.lerp_inside([0.08, 0.1])]);
    assert!(is_central(&editor, "0101"));
    editor.drag(&[
        minimap.center(),
        minimap.lerp_inside([0.7, 0.7]),
        minimap.lerp_inside([0.92, 0.9]),
    ]);
    assert!(is_central(&editor, "1208"));
    assert_eq!(*editor.scenario(), before);

    editor.pick("View", "Show the minimap");
    assert!(!editor.shows("Minimap"));
}

#[test]
fn a_stroke_goes_on_under_the_minimap() {
    let mut editor = zoomed_in();
    let (minimap, start) = (editor.harness.get_by_label("Minimap").rect(), editor.at("0604"));
    let gap =
        |hex| editor.harness.state().hex_center(hex).unwrap().distance(minimap.center()) as u32;
    let under = editor.scenario().map.grid.hexes().min_by_key(|hex| gap(*hex)).unwrap();
    editor.drag(&[start, minimap.center()]);
    assert_ne!(editor.scenario().map.terrain_at(under), "clear");
    assert_eq!(editor.at("0604"), start);
}

#[test]
fn go_to_takes_a_label_or_a_name_and_says_what_is_wrong_with_any_other() {
    let mut editor = zoomed_in();
    let go = |editor: &mut Editor, typed: &str| {
        editor.command(Key::G);
        editor.type_text(typed);
        editor.key(Key::Enter);
    };
    for (typed, label) in
        [(" 0101", "0101"), ("old MILL", "1107"), ("0208", "0208"), ("mil", "1107")]
    {
        assert!(!view(&editor).contains(editor.at(label)));
        go(&mut editor, typed);
        assert!(view(&editor).contains(editor.at(label)), "{typed}");
        assert!(!editor.shows("Hex or place"));
    }
    let before = editor.at("0101");
    for (typed, cause) in [
        ("1308", "off the map, which ends at column 12"),
        ("13", "is not a hex label"),
        ("Old Mull", "Did you mean \"Old Mill\"?"),
    ] {
        go(&mut editor, typed);
        assert!(editor.shows(cause), "{typed}");
    }
    editor.key(Key::Escape);
    assert!(!editor.shows("Hex or place") && editor.at("0101") == before);

    go(&mut editor, "0101");
    editor.click("Go to a hex or place…");
    editor.type_text("old");
    editor.click("Old Mill");
    assert!(view(&editor).contains(editor.at("1107")));
}

#[test]
fn in_forces_a_counter_is_dragged_out_from_under_its_stack() {
    let mut editor = with_stack(&["bottom", "middle", "top"]);
    editor.tab("Forces");
    (0..2).for_each(|_| editor.click("Zoom in"));
    let places = |editor: &Editor| {
        ["bottom", "middle", "top"]
            .map(|id| editor.scenario().map.grid.label(editor.unit(id).at.unwrap()))
    };
    let (stack, left) = (editor.at("0604"), beside(&editor, "0604"));
    rest_on(&mut editor, stack);
    editor.drag(&[left, editor.at("0606")]);
    assert_eq!(places(&editor), ["0606", "0604", "0604"]);

    rest_on(&mut editor, stack);
    editor.drag(&[stack, editor.at("0603")]);
    assert_eq!(
        places(&editor),
        ["0606", "0604", "0603"],
        "the top counter stays under the pointer"
    );
}

#[test]
fn in_play_a_counter_is_moved_from_under_its_stack() {
    let mut editor = with_stack(&["bottom", "top"]);
    editor.key(Key::F5);
    let (stack, left) = (editor.at("0604"), beside(&editor, "0604"));
    rest_on(&mut editor, stack);
    editor.drag(&[left]);
    editor.click_hex("0504");
    let units = editor.game().view(None).unwrap().units;
    let at = |id| units.iter().find(|unit| unit.id == id).unwrap().at;
    assert_eq!([at("bottom"), at("top")], ["0504", "0604"].map(|label| Some(editor.hex(label))));
}

#[test]
fn the_minimap_keeps_off_an_army_in_the_corner_of_the_opening_view() {
    let mut editor = Editor::open("peninsula");
    editor.click("▶ New game");
    editor.click("Start");
    let minimap = editor.harness.get_by_label("Minimap").rect().expand(4.0);
    for unit in &editor.scenario().units {
        let at = unit.at.and_then(|hex| editor.harness.state().hex_center(hex));
        let is_seen = |at| view(&editor).contains(at) && !minimap.contains(at);
        assert!(at.is_none_or(is_seen), "{}", unit.id);
    }
}
