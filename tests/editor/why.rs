//! Asking why in play. Costs and odds are those of the Blue & Gray charts.

use std::fs;

use egui::text_edit::TextEditState;
use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use sandtable::internals::game::check;
use tempfile::TempDir;

use crate::driver::Editor;
use crate::files::enter_path;

/// Column 3 is the only way south. Adams can reach Polk, and then attacks at 6 to 2.
const LANE: &str = r#"
format: 1
title: Lane
rules: blue-and-gray
script: scenario.lua
sides: [union, confederate]
turns: 3
map:
  grid: {top: flat, shifted: even, columns: 9, rows: 6}
  terrain: {default: clear, forest: ["0302", "0303"], river: ["0202-0206", "0402-0406"]}
units:
  - {id: adams, name: Adams, side: union, kind: infantry, strength: 6, at: "0301"}
  - {id: ellis, name: Ellis, side: union, kind: artillery, strength: 1, at: "0306"}
  - {id: polk, name: Polk, side: confederate, kind: infantry, strength: 2, at: "0703"}
  - {id: reed, name: Reed, side: confederate, kind: infantry, strength: 1, at: "0906"}
objectives:
  - {at: ["0702", "0901"], points: 5, held_by: confederate}
"#;

fn start(script: &str) -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scenario.yaml"), LANE).unwrap();
    fs::write(folder.path().join("scenario.lua"), script).unwrap();
    let mut editor = Editor::open(folder.path());
    editor.pick("Game", "Start a game with other players or dice…");
    editor.pick("Confederate player", "Human");
    editor.click("Start");
    (editor, folder)
}

impl Editor {
    /// The line of Lua that has the cursor.
    fn code_line(&self) -> String {
        let ctx = &self.harness.ctx;
        let pane = ctx.memory(|memory| memory.focused()).expect("the pane has the keyboard");
        let cursor = TextEditState::load(ctx, pane).unwrap().cursor.char_range().unwrap().primary;
        let text = self.harness.get_by_role(Role::MultilineTextInput).value().unwrap();
        let above = text.chars().take(cursor.index.0).filter(|c| *c == '\n').count();
        text.lines().nth(above).unwrap().trim().into()
    }
}

fn point_at(editor: &mut Editor, label: &str) {
    editor.harness.hover_at(editor.at(label));
    editor.settle();
}

/// Moves Adams into 0702 and ends the movement.
fn close_with_polk(editor: &mut Editor) {
    editor.drag_hexes(&["0301", "0501", "0702"]);
    editor.click("End movement");
}

#[test]
fn pointing_gives_the_cost_or_the_reason_and_a_click_pins_it_with_its_links() {
    let (mut editor, _folder) = start("");
    editor.click_hex("0301");
    point_at(&mut editor, "0303");
    assert!(editor.shows("Costs 6 of 6: forest 6."));
    point_at(&mut editor, "0304");
    let reason = "BG-7: Adams needs 7 movement points and has 6: forest 6, clear 1.";
    assert!(editor.shows(reason));
    editor.click_hex("0304");
    point_at(&mut editor, "0501");
    assert!(editor.shows("Adams to 0304") && editor.shows(reason) && editor.shows("7 ✖"));
    assert!(editor.shows("Open movement.lua:"));
    let link = editor.harness.get_all_by_label("forest 3").next().unwrap().rect().center();
    editor.drag(&[link]);
    assert_eq!(editor.code_line(), r#"name = "forest","#);
    editor.tab("Play");
    assert!(editor.shows("Adams to 0304"), "it stays pinned");
}

#[test]
fn a_link_opens_the_mods_own_line() {
    let patch = "rules:patch('terrain', {\n  forest = { cost = 7 },\n})\n";
    let wrap = "rules:wrap('check_attack', function(inner, g, attack)
  return #attack.hexes > 1 and refuse('H-1', 'One at a time.') or inner(g, attack)
end)";
    let (mut editor, _folder) = start(&format!("{patch}{wrap}"));
    editor.click_hex("0301");
    editor.click_hex("0302");
    editor.click_link("Changed by the patch of terrain.forest.cost at scenario.lua:2");
    assert_eq!(editor.code_line(), "forest = { cost = 7 },");
    editor.tab("Play");
    close_with_polk(&mut editor);
    ["0702", "0703", "0906"].iter().for_each(|label| editor.click_hex(label));
    assert!(editor.shows("H-1: One at a time."));
    editor.click_link("Open scenario.lua:5");
    assert!(editor.code_line().contains("refuse('H-1'"));
}

#[test]
fn an_attack_shows_its_shifts_and_its_roll_opens_to_its_working() {
    let (mut editor, _folder) = start(
        "rules:wrap('column_shifts', function() return { { name = 'flank', value = 1 } } end)
rules:wrap('resolve_attack', function(_, g, assessment)
  local rain = { { name = 'rain', value = -1 } }
  g:roll('2d1', 'battle', { modifiers = rain, details = assessment.roll and assessment.roll.details })
  return 'De'
end)",
    );
    close_with_polk(&mut editor);
    ["0702", "0703"].iter().for_each(|label| editor.click_hex(label));
    for text in ["6 to 2: 4-1", "Odds of 3-1 before shifts", "Modifiers: +1 flank", ": 100%"] {
        assert!(editor.shows(text), "{text}");
    }
    editor.click("Roll the attack");
    assert!(!editor.shows("-1 rain"));
    editor.click("Roll 2d1 (battle): 1 [1, 1]");
    for text in ["2d1 rolled 1 + 1", "-1 rain", "Total 1", "Adams attacks with 6", "+1 for flank"] {
        assert!(editor.shows(text), "{text}");
    }
    editor.click_link("Open scenario.lua:4");
    assert!(editor.code_line().starts_with("g:roll('2d1'"));
}

#[test]
fn overlays_switch_on_with_legends_and_follow_the_position() {
    let (mut editor, _folder) = start(
        "rules:declare('overlays', { { name = 'supply', show = function(g) return g.vars.a.b end } })",
    );
    editor.click("Who holds what");
    assert!(editor.shows("Union: 0 hexes") && editor.shows("Confederate: 2 hexes"));
    editor.drag_hexes(&["0301", "0501", "0702"]);
    assert!(editor.shows("Union: 1 hex") && editor.shows("Confederate: 1 hex"));
    editor.click("Who holds what");
    // Six round Polk, and three round Reed in the corner.
    editor.click("Zones of control");
    assert!(editor.shows("Confederate: 9 hexes") && !editor.shows("Nobody"));
    editor.click("Line of sight");
    point_at(&mut editor, "0306");
    assert!(editor.shows("Line of sight from 0306") && editor.shows("Seen and in range"));
    point_at(&mut editor, "0505");
    assert!(editor.shows("Line of sight from 0505") && !editor.shows("Seen and in range"));
    editor.click("Supply");
    assert!(editor.shows("scenario.lua:1: attempt to index a nil value"));
}

#[test]
fn a_position_now_or_in_the_past_is_saved_as_a_scenario_that_opens() {
    let (mut editor, folder) = start("");
    let save = |editor: &mut Editor, name: &str| {
        editor.pick("Game", "Save the position as a scenario…");
        assert!(editor.shows("\"Lane, from turn 1\" starts from this position"));
        enter_path(editor, folder.path());
        assert!(editor.shows("there is a scenario there already"));
        enter_path(editor, &folder.path().join(name));
        assert!(editor.shows("The position is now a scenario."));
        let sequel = Editor::open(folder.path().join(name));
        assert_eq!(check(sequel.document()).problems, []);
        sequel
    };
    close_with_polk(&mut editor);
    let mut sequel = save(&mut editor, "now");
    assert_eq!(sequel.unit("adams").at, Some(sequel.hex("0702")));
    sequel.key(Key::F5);
    assert!(sequel.shows("Union: Combat") && sequel.shows("Union: 5"));

    editor.command(Key::Z);
    editor.command(Key::Z);
    let earlier = save(&mut editor, "earlier");
    assert_eq!(earlier.unit("adams").at, Some(earlier.hex("0301")));
    assert_eq!(editor.unit("adams").at, Some(editor.hex("0301")), "the design is untouched");
}
