//! Kinds of unit that differ in their fields and in the shape of their counters.

use std::fs;

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::driver::Editor;

const SCRIPT: &str = r#"
rules:declare("kinds", { { name = "scout", look = { symbol = "star", shape = "round" } } })
rules:declare("fields", { { name = "wits", default = 2, kinds = { "scout" }, counter = "factor" } })
rules:patch("fields", { strength = { kinds = { "infantry", "cavalry", "artillery" } } })
"#;

/// The scout comes first in the file, so a square counter of his would be covered.
const SCENARIO: &str = r#"
format: 1
title: Picket
rules: blue-and-gray
script: scenario.lua
sides: [union, confederate]
turns: 1
map:
  grid: {top: flat, shifted: even, columns: 6, rows: 5}
  terrain: {default: clear}
units:
  - {id: kit, name: Kit, side: union, kind: scout, wits: 5, at: "0303"}
  - {id: adams, name: Adams, side: union, kind: infantry, strength: 6, at: "0303"}
  - {id: polk, name: Polk, side: confederate, kind: infantry, at: "0605"}
"#;

fn picket() -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scenario.yaml"), SCENARIO).unwrap();
    fs::write(folder.path().join("scenario.lua"), SCRIPT).unwrap();
    let mut editor = Editor::open(folder.path());
    editor.tab("Forces");
    (editor, folder)
}

impl Editor {
    /// Clicks where the round counter of a hex lies beside its square ones.
    pub fn click_round(&mut self, label: &str) {
        let hex = self.hex(label);
        let next = self.harness.state().hex_center(hex.neighbors()[0]).unwrap();
        let radius = self.at(label).distance(next) / 3_f32.sqrt();
        self.drag(&[self.at(label) + vec2(0.75 * radius, 0.0)]);
    }

    fn has_box(&self, name: &str) -> bool {
        self.harness.query_all_by_role_and_label(egui::Role::TextInput, name).next().is_some()
    }
}

#[test]
fn a_round_counter_is_clicked_beside_its_stack_and_the_form_has_its_kinds_fields() {
    let (mut editor, _folder) = picket();
    editor.click_hex("0303");
    assert!(editor.text_in("Strength") == "6" && !editor.has_box("Wits"));
    editor.click_round("0303");
    assert!(editor.text_in("Wits") == "5" && !editor.has_box("Strength"));
}

#[test]
fn a_value_goes_only_to_the_kinds_that_have_it_and_goes_with_a_change_of_kind() {
    let (mut editor, _folder) = picket();
    editor.click("Union, In all");
    assert_eq!(editor.text_in("Strength"), "6", "the scout has none to differ");
    editor.fill("Strength", "9");
    assert_eq!(editor.unit("adams").fields["strength"], 9);
    assert!(!editor.unit("kit").fields.contains_key("strength"));

    editor.click("Kind of Kit");
    editor.rattle("cav\n");
    assert!(editor.unit("kit").kind == "cavalry" && editor.unit("kit").fields.is_empty());
    editor.command(Key::Z);
    assert_eq!(editor.unit("kit").fields["wits"], 5);
}

#[test]
fn the_roster_takes_the_kind_first_and_refuses_a_field_that_it_lacks() {
    let (mut editor, _folder) = picket();
    editor.click("Name of a new unit");
    editor.rattle("Bridger\tsc\t\t4\t0101\n");
    let unit = editor.unit("bridger");
    assert_eq!((&*unit.kind, &unit.fields["wits"]), ("scout", &4.into()));
    editor.click("Strength of Kit");
    editor.rattle("3\n");
    assert!(editor.shows("Scout has no strength."));
    assert!(!editor.unit("kit").fields.contains_key("strength"));
}
