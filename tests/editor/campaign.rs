//! The orders of Great Campaigns, each in a few clicks. The dice are real, so the rules that
//! decide what comes next are pinned.

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::driver::Editor;

/// Hill's two brigades face Meade. Gregg is in Hill's radius, and out of contact.
const SCENARIO: &str = r#"
format: 1
title: Crossroads
rules: gcacw
script: scenario.lua
sides: [union, confederate]
turns: 1
map:
  grid: {top: flat, shifted: even, columns: 12, rows: 9}
  terrain: {default: clear}
  routes:
    road: [["0303", "0304", "0305", "0306", "0307"]]
units:
  - {id: hill, name: Hill, side: confederate, kind: corps-leader, formation: H, command: 5, at: "0505"}
  - {id: field, name: Field, side: confederate, kind: infantry, formation: H, manpower: 6, at: "0505"}
  - {id: archer, name: Archer, side: confederate, kind: infantry, formation: H, manpower: 6, at: "0505"}
  - {id: gregg, name: Gregg, side: confederate, kind: infantry, formation: H, manpower: 6, at: "0305"}
  - {id: meade, name: Meade, side: union, kind: infantry, manpower: 14, at: "0605"}
"#;

const SCRIPT: &str = r#"
rules:remove_phase("leader_transfer")
rules:remove_phase("attachment")
function rules.opening(g) rules.offer_action(g, "confederate", "Act.") end
rules:insert_phase({ before = "action_cycle" }, { name = "opening", step = "opening" })
rules:wrap("assault_size", function() return 2 end)
"#;

fn crossroads() -> (Editor, TempDir) {
    crossroads_with("")
}

fn crossroads_with(script: &str) -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scenario.yaml"), SCENARIO).unwrap();
    fs::write(folder.path().join("scenario.lua"), [SCRIPT, script].concat()).unwrap();
    let mut editor = Editor::open(folder.path());
    editor.click("▶ New game");
    editor.pick("Confederate player", "Human");
    editor.fill("Seed", "7");
    editor.click("Start");
    (editor, folder)
}

fn fatigue(editor: &Editor) -> Vec<i64> {
    let units = editor.game().view(None).unwrap().units;
    units[1..4].iter().map(|unit| unit.fields["fatigue"].as_i64().unwrap()).collect()
}

#[test]
fn a_march_takes_three_clicks() {
    let (mut editor, _folder) = crossroads();
    editor.click_hex("0305");
    editor.click("March");
    editor.click_hex("0306");
    assert_eq!((editor.place_of("gregg"), fatigue(&editor)), ("0306".into(), vec![0, 0, 1]));
}

#[test]
fn a_corps_is_activated_in_four_clicks() {
    let (mut editor, _folder) = crossroads();
    editor.click_round("0505");
    editor.click("Activate his units");
    editor.click("All");
    editor.click("Confirm");
    assert!(editor.has_logged("Hill activates Field, Archer and Gregg."));
    editor.key(Key::Space);
    editor.click_hexes(&["0305", "0304"]);
    assert_eq!((editor.place_of("gregg"), fatigue(&editor)), ("0304".into(), vec![1, 1, 1]));
}

#[test]
fn an_assault_takes_four_clicks_and_a_retreat_one() {
    let (mut editor, _folder) = crossroads();
    editor.click_round("0505");
    editor.click("Assault");
    editor.click_hexes(&["0605", "0605"]);
    assert!(editor.has_logged("Hill orders Field and Archer to assault 0605."));
    if editor.game().decision().unwrap().kind == "loss" {
        editor.key(Key::Space);
    }
    // Four hexes straight away from the attackers will do for a retreat or a rout (GC-78).
    editor.click_hex("1007");
    assert_eq!(editor.place_of("meade"), "1007");
}

#[test]
fn a_unit_is_left_out_of_an_assault_by_a_click() {
    let (mut editor, _folder) = crossroads();
    editor.click_round("0505");
    editor.click("Assault");
    editor.click_hexes(&["0605", "0505", "0605"]);
    assert!(editor.has_logged("Hill orders Field to assault 0605."));
}

#[test]
fn pointing_at_a_target_lays_the_overlay_on_the_chart() {
    let (mut editor, _folder) = crossroads();
    editor.click_round("0505");
    editor.click("Assault");
    editor.point_at(editor.at("0605"));
    // 12 against 14 is a ratio of 1 to 2, and the assault makes up for it.
    for text in [
        "Modifiers: +1 Assault",
        "Modifiers: -1 Ratio, 12 to 14",
        "Lit: ← Defender's value 18",
        "Lit: Attacker's value → 18",
        "Row +5 (exact 3%, or better 3%, or worse 100%)",
        "Row 0 (exact 17%, or better 58%, or worse 58%)",
        "At least: Dr 28%",
        // 3 in 1 way, 2 in 2 and 1 in 12, of 36.
        "Expected: defender's loss 0.53",
    ] {
        assert!(editor.shows(text), "{text}");
    }
    assert!(!editor.chart_hides(&["0505", "0605"]));
    editor.click_hexes(&["0605", "0605"]);
    assert!(editor.shows("Rolled: attacker's loss") && !editor.chart_hides(&["0505", "0605"]));
}

#[test]
fn the_tooltip_of_a_target_keeps_off_the_chart() {
    let (mut editor, _folder) = crossroads();
    editor.click_round("0505");
    editor.click("Assault");
    editor.point_at(editor.at("0605"));
    editor.wait_for("the tooltip", |editor| editor.shows("Manpower 14"));
    let tooltip = editor.harness.get_by_label_contains("Manpower 14").rect();
    let mut rows = editor.harness.get_all_by_label_contains("Row ");
    assert!(rows.all(|row| !row.rect().intersects(tooltip)));
}

#[test]
fn a_roll_that_comes_a_decision_after_its_attack_leaves_the_battle_in_sight() {
    let ask = r#"rules:wrap("widen_assault", function(inner, g, ...)
      g:choose("confederate", "nerve", { "Press on", "Press harder" })
      return inner(g, ...)
    end)"#;
    let (mut editor, _folder) = crossroads_with(ask);
    editor.click_round("0505");
    editor.click("Assault");
    editor.click_hex("0605");
    editor.click("Roll the attack");
    // Brings the battle to where the card will lie.
    let from = editor.at("0605");
    let to = egui::pos2(900.0, from.y);
    editor.drag_with(egui::PointerButton::Middle, egui::Modifiers::NONE, &[from, to]);
    editor.click("Press on");
    assert!(editor.shows("Rolled: attacker's loss") && !editor.chart_hides(&["0505", "0605"]));
}
