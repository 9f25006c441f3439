//! The Problems panel follows the edits, and a click goes to the spot.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use sandtable::internals::editor::App;
use sandtable::internals::files::{Folder, Root};
use sandtable::internals::scenario::Document;

use crate::driver::Editor;

const SCENARIO: &str = r#"format: 1
title: Faults
rules: blue-and-gray
sides: [union, confederate]
turns: 6
map:
  grid: {columns: 40, rows: 30}
  terrain: {default: clear, river: ["3828"]}
  hexsides: {creek: ["3705/3706"]}
  routes: {road: [["3705", "3706"]]}
units:
  - {id: a, side: union, kind: infantry, at: "0101"}
  - {id: swimmer, side: confederate, kind: infantry, at: "3828"}
"#;

fn with_panel(more: &str) -> Editor {
    let held = [("scenario.yaml".into(), format!("{SCENARIO}{more}"))].into();
    let document = Document::read(Folder { root: Root::Memory, held }, "scenario.yaml").unwrap();
    let mut editor = Editor::new(App::new(Some(document)));
    if !editor.shows("✖") {
        editor.key(Key::F8);
    }
    editor
}

fn follow(editor: &mut Editor, problem: &str) {
    editor.harness.get_all_by_label_contains(problem).next().unwrap().click();
    editor.settle();
}

fn is_in(editor: &Editor, mode: &str) -> bool {
    let tab = editor.harness.get_by_role_and_label(Role::Tab, mode);
    let tab = tab.accesskit_node();
    tab.is_selected() == Some(true) || tab.toggled() == Some(egui::accesskit::Toggled::True)
}

#[test]
fn a_click_brings_a_bad_crossing_into_view_and_a_bridge_mends_it() {
    let mut editor = with_panel("");
    (0..6).for_each(|_| editor.command(Key::Plus));
    let window = editor.harness.ctx.content_rect();
    assert!(!window.contains(editor.at("3705")));
    editor.tab("Rules");
    follow(&mut editor, "the road has no crossing at 3705/3706");
    assert!(is_in(&editor, "Map") && window.contains(editor.at("3705")));

    editor.click("Hexsides");
    editor.click("Bridge");
    editor.drag(&[editor.between(&["3705", "3706"])]);
    assert!(!editor.shows("has no crossing"));
    editor.command(Key::Z);
    assert!(editor.shows("has no crossing"));
}

#[test]
fn a_click_selects_a_unit_on_closed_terrain() {
    let mut editor = with_panel("");
    follow(&mut editor, "where no unit may stand");
    assert!(is_in(&editor, "Forces"));
    editor.key(Key::Delete);
    assert_eq!(editor.scenario().units.iter().map(|unit| &*unit.id).collect::<Vec<_>>(), ["a"]);
}

#[test]
fn a_click_opens_an_event_that_names_nobody() {
    let mut editor = with_panel("events: [{when: {turn: 2}, then: [{release: [swimer]}]}]\n");
    follow(&mut editor, "Did you mean \"swimmer\"?");
    assert!(is_in(&editor, "Rules") && !is_in(&editor, "Map"));
}
