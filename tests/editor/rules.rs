//! Rules mode.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use sandtable::internals::scenario::{Document, Edit};

use crate::driver::Editor;

/// Pastes a text over the whole script.
pub fn paste_script(editor: &mut Editor, text: &str) {
    editor.click("Lua script");
    editor.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    editor.harness.event(Event::Paste(text.into()));
    editor.settle();
}

fn script(editor: &Editor) -> String {
    editor.document().text("scenario.lua").unwrap()
}

fn with_new_script() -> Editor {
    let mut editor = Editor::open("mill-creek");
    editor.tab("Rules");
    editor.click("Lua");
    editor.click("Create scenario.lua");
    editor
}

#[test]
fn the_form_sets_title_turns_and_params() {
    let mut editor = Editor::open("mill-creek");
    editor.tab("Rules");
    editor.fill("Title", "Mill Creek by Night");
    editor.fill("Turns", "14");
    editor.fill("Night turns", "9, 10");
    editor.fill("Stacking limit", "3");
    editor.fill("Stacking limit", "");
    let scenario = editor.scenario();
    assert_eq!(scenario.turns, 14);
    assert_eq!(serde_json::json!(scenario.params), serde_json::json!({"night_turns": [9, 10]}));
    assert_eq!(editor.harness.state().title(), "Sandtable - Mill Creek by Night *");
}

#[test]
fn a_new_script_works_as_it_is_and_undoes_in_one_step() {
    let mut editor = with_new_script();
    assert!(script(&editor).contains("rules:on(") && editor.shows("No problems"));
    // The examples in its comments work too.
    let all = script(&editor).replace("--   ", "");
    paste_script(&mut editor, &all);
    assert!(editor.shows("No problems"));
    editor.command(Key::Z);
    editor.command(Key::Z);
    assert_eq!(editor.scenario().script, None);
    assert!(!editor.document().is_modified());
}

#[test]
fn a_run_of_typing_is_one_undo() {
    let mut editor = with_new_script();
    paste_script(&mut editor, "");
    editor.fill("Lua script", "local a = 1");
    editor.key(Key::Enter);
    editor.type_text("local b = 2");
    assert_eq!(script(&editor), "local a = 1\nlocal b = 2");
    editor.command(Key::Z);
    assert_eq!(editor.text_in("Lua script"), "local a = 1");
    editor.command(Key::Y);
    assert_eq!(script(&editor), "local a = 1\nlocal b = 2");
}

#[test]
fn a_scenario_that_opens_with_a_broken_script_has_palettes_and_a_way_to_the_line() {
    let mut document = Document::open("antietam".as_ref()).unwrap();
    let text = "local a = 1\n= 2\nlocal c = 3\n".into();
    document.apply(Edit::ScriptText { name: "scenario.lua".into(), text });
    let mut editor = Editor::new(App::new(Some(document)));
    editor.click("Town");
    editor.click_hex("0303");
    assert_eq!(editor.terrain("0303"), "town");

    editor.harness.get_by_label_contains("scenario.lua:2").click();
    editor.settle();
    editor.type_text("local b ");
    assert_eq!(script(&editor), "local a = 1\nlocal b = 2\nlocal c = 3\n");
    assert!(!editor.shows("scenario.lua:2"));
}

#[test]
fn what_a_script_declares_appears_in_palettes_and_forms() {
    let mut editor = with_new_script();
    paste_script(
        &mut editor,
        r#"rules:declare("terrain", { { name = "orchard", title = "Orchard", cost = 2 } })
           rules:declare("fields", { { name = "morale", title = "Morale", default = 3 } })"#,
    );
    editor.tab("Map");
    editor.click("Orchard");
    editor.click_hex("0101");
    assert_eq!(editor.terrain("0101"), "orchard");
    editor.tab("Forces");
    editor.click_hex("0304");
    editor.fill("Morale", "5");
    assert_eq!(editor.unit("adams").fields["morale"], 5);
}

#[test]
fn a_broken_script_shows_its_line_and_keeps_the_palettes_and_the_work() {
    for broken in ["local a = 1\nlocal b = = 2\n", "local a = 1\nwhile true do end\n"] {
        let mut editor = Editor::open("antietam");
        editor.click("Town");
        editor.click_hex("0303");
        editor.tab("Rules");
        editor.click("Lua");
        paste_script(&mut editor, broken);
        assert!(editor.shows("scenario.lua:2") && editor.shows("1 error"), "{broken}");

        editor.tab("Map");
        editor.click("Forest");
        editor.click_hex("0304");
        assert_eq!([editor.terrain("0303"), editor.terrain("0304")], ["town", "forest"]);
        assert_eq!(script(&editor), broken);
        editor.key(Key::F5);
        assert!(editor.shows("scenario.lua:2"), "a game is refused with the error");

        editor.command(Key::Z);
        editor.command(Key::Z);
        assert!(editor.shows("No problems"));
        assert_eq!(editor.terrain("0303"), "town");
    }
}

#[test]
fn a_move_limit_changed_in_the_script_is_played_without_saving() {
    let mut editor = Editor::open("antietam");
    editor.tab("Rules");
    editor.click("Lua");
    let changed = script(&editor).replace("FIRST_TURN_MOVES = 15", "FIRST_TURN_MOVES = 3");
    paste_script(&mut editor, &changed);
    editor.key(Key::F5);
    assert!(editor.shows("Union moves left: 3") && editor.document().is_modified());
}

#[test]
fn a_scenarios_own_rules_and_mods_can_be_edited() {
    let temp = tempfile::tempdir().unwrap();
    let mut document = Document::open("mill-creek".as_ref()).unwrap();
    document.apply(Edit::Rules("own.lua".into()));
    document.apply(Edit::Mods(vec!["extra".into()]));
    document.save_as(temp.path()).unwrap();
    std::fs::write(temp.path().join("own.lua"), "-- rules").unwrap();
    std::fs::write(temp.path().join("extra.lua"), "-- mod\n= 2").unwrap();
    let mut editor = Editor::open(temp.path());
    editor.tab("Rules");
    editor.click("Lua");
    assert_eq!(editor.text_in("Lua script"), "-- rules");
    editor.harness.get_by_label_contains("extra.lua:2").click();
    editor.settle();
    editor.type_text("local b ");
    editor.click("own.lua");
    assert_eq!(editor.text_in("Lua script"), "-- rules");
    editor.click("Add a script");
    editor.click("Create scenario.lua");
    assert!(editor.text_in("Lua script").contains("rules:on("));
    editor.pick("File", "Save");
    let saved = std::fs::read_to_string(temp.path().join("extra.lua")).unwrap();
    assert_eq!(saved, "-- mod\nlocal b = 2");
}
