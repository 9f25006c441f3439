//! Completion, help on a name, and the reference.

use egui::{Key, Modifiers};

use super::*;
use crate::rules::paste_script;

fn offered(editor: &Editor) -> Vec<String> {
    let rows = editor.harness.query_all_by_label_contains("Complete ");
    rows.filter_map(|row| Some(row.accesskit_node().label()?.strip_prefix("Complete ")?.into()))
        .collect()
}

#[test]
fn what_is_offered_fits_what_has_been_typed() {
    let head = "rules:on('enter', function(g, who, there)\n";
    let mut editor = with_script("");
    for (typed, first) in [
        ("g:ro", &["roll"][..]),
        ("g.tur", &["turn", "turns"]),
        ("rules:wr", &["wrap"]),
        ("rules.check_pin", &["check_pinned"]),
        ("who.stre", &["strength"]),
        ("who.at:is", &["is_above", "is_in"]),
        ("g:hex('0101').terr", &["terrain"]),
        ("for _, u in ipairs(g:units()) do u.at.lab", &["label"]),
        ("g.params.stack", &["stacking"]),
        ("g.vars.fog_lifted = true print(g.vars.f", &["fog_lifted"]),
        ("rules.charts.cr", &["crt"]),
        ("g:unit(\"a", &["adams"]),
        ("there:is_in(\"Mill ", &["Mill Town"]),
        ("g:units({ side = '", &["confederate", "union"]),
        ("g:units({ status = 'e", &["eliminated", "exited"]),
        ("if there.terrain == 'rou", &["rough", "rough-forest"]),
        ("if g.phase == 'mov", &["movement"]),
        ("g:move(who, '08", &["0802", "0803", "0805"]),
        ("end) rules:on('mov", &["moved"]),
        ("end) rules:on('turn_", &["turn_end", "turn_start"]),
        ("end) rules:wrap('step_c", &["step_cost"]),
        ("end) rules:patch('hex", &["hexsides"]),
        ("-- g:ro", &[]),
        ("g:log('a", &[]),
        ("g:roll", &[]),
    ] {
        let (pasted, last) = typed.split_at(typed.len() - 1);
        paste_script(&mut editor, &format!("{head}{pasted}"));
        editor.type_text(last);
        let offered = offered(&editor);
        assert_eq!(offered.iter().take(first.len().max(1)).collect::<Vec<_>>(), first, "{typed}");
        editor.key(Key::Escape);
    }
}

#[test]
fn a_completion_is_taken_with_keys_or_a_click_and_shows_its_help() {
    let mut editor = with_script("rules:on('turn_end', function(g)\n");
    editor.type_text("g:elim");
    assert!(editor.shows("g:eliminate(unit: UnitRef)") && editor.shows("Takes a unit out of play"));
    editor.key(Key::Enter);
    editor.type_text("(\"");
    editor.key(Key::ArrowDown);
    editor.key(Key::Tab);
    editor.type_text(") g:place('");
    editor.click("Complete Miller's Ford");
    editor.type_text(") g.");
    editor.key(Key::Escape);
    assert_eq!(offered(&editor), [""; 0]);
    editor.type_text("vars.x = 1 end)");
    let line = r#"g:eliminate("baker") g:place("Miller's Ford") g.vars.x = 1 end)"#;
    assert_eq!(script(&editor).lines().last(), Some(line));
    assert!(editor.shows("No problems"));
}

#[test]
fn ctrl_space_offers_variables_and_the_keys_of_a_filter() {
    let mut editor = with_script("rules:on('turn_end', function(g)\nlocal reserve\n");
    editor.type_text("rese");
    assert_eq!(offered(&editor), [""; 0]);
    press(&mut editor, Modifiers::CTRL, Key::Space);
    editor.key(Key::Enter);
    editor.type_text(" = g:units({ ene");
    press(&mut editor, Modifiers::CTRL, Key::Space);
    editor.key(Key::Enter);
    assert!(script(&editor).ends_with("\nreserve = g:units({ enemy_of"), "{}", script(&editor));
}

#[test]
fn pointing_at_a_name_explains_it_and_f12_opens_its_definition() {
    let mut editor = with_script(
        "rules:on('moved', function(g, unit)\n  rules.check_pinned(g, g:unit('polk'))\nend)",
    );
    for (name, words) in [
        ("check_pinned", "A unit in an enemy zone cannot move."),
        ("polk", "Polk: confederate infantry"),
        ("moved", "follows each move of a movement phase"),
    ] {
        assert!(!editor.shows(words));
        let place = place_of(&editor, name);
        point_at(&mut editor, place);
        assert!(editor.shows(words), "{name}");
    }
    editor.drag(&[place_of(&editor, "polk")]);
    assert!(editor.shows("g:unit(id: UnitRef): Unit"), "the call's signature is under the text");
    editor.drag(&[place_of(&editor, "check_pinned")]);
    editor.key(Key::F12);
    let line = editor
        .text_in("Lua script")
        .lines()
        .position(|line| line.starts_with("function rules.check_pinned"));
    assert!(editor.shows(&format!("Marked line {}", line.unwrap() + 1)));
}

#[test]
fn the_reference_is_searched_by_name_and_by_help_and_knows_the_scenarios_own_rules() {
    let own = "---Whether the mist has lifted.\n---@param g Game\n---@return boolean\nfunction rules.is_clear(g) return true end\n";
    let mut editor = with_script(own);
    editor.click("Reference");
    editor.type_text("mist lifted");
    assert!(editor.shows("rules.is_clear(g: Game): boolean"));
    editor.fill("Search the reference", "score");
    editor.click("g:add_score");
    assert!(editor.shows("Points for the same part add up."));
    editor.click("Show the source");
    assert!(editor.text_in("Lua script").starts_with("---@meta") && editor.shows("Marked line"));
    editor.fill("Search the reference", "rules.worth");
    editor.click("Wrap it");
    assert!(script(&editor).contains("rules:wrap(\"worth\", function(inner, g, unit)"));
}
