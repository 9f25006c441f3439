//! The console.

use egui::{Key, Modifiers};

use super::*;

fn with_console() -> Editor {
    let mut editor = on_lua_page(Editor::open("mill-creek"));
    editor.click("Console");
    editor
}

fn enter(editor: &mut Editor, lua: &str) {
    editor.type_text(lua);
    editor.key(Key::Enter);
}

#[test]
fn an_entry_runs_on_the_set_up_and_is_rolled_back() {
    let mut editor = with_console();
    assert!(editor.shows("Console: the set-up") && editor.shows("rolled back, dice included"));
    enter(&mut editor, "g:move('adams', '0905') print(6 * 7) return g:unit('adams').at");
    for words in ["42", "Log: Union troops seize the flour in the mill.", "hex 0905"] {
        assert!(editor.shows(words), "{words}");
    }
    enter(&mut editor, "g:unit('adams').at");
    assert!(editor.shows("hex 0304") && !editor.document().is_modified());
    enter(&mut editor, "g:place('Signal Hil' .. '')");
    assert!(
        editor.shows("there is no place or area \"Signal Hil\". Did you mean \"Signal Hill\"?")
    );
    editor.click("Clear");
    assert!(!editor.shows("hex 0304"));
}

#[test]
fn the_line_has_history_completion_and_further_lines() {
    let mut editor = with_console();
    enter(&mut editor, "g:unit('bak");
    enter(&mut editor, ").strength * 111");
    assert!(editor.shows("555"));
    editor.type_text("local n = 8");
    press(&mut editor, Modifiers::SHIFT, Key::Enter);
    enter(&mut editor, "return n * 111");
    assert!(editor.shows("888"));
    editor.type_text("1 +");
    (0..3).for_each(|_| editor.key(Key::ArrowUp));
    assert_eq!(editor.text_in("Lua to try"), "g:unit('baker').strength * 111");
    (0..2).for_each(|_| editor.key(Key::ArrowDown));
    assert_eq!(editor.text_in("Lua to try"), "1 +");
}

#[test]
fn an_entry_runs_on_the_game_in_play_and_leaves_it_as_it_was() {
    let mut editor = with_console();
    editor.key(Key::F5);
    editor.click_hex("0304");
    editor.click_hex("0404");
    let before = (editor.game().log(), editor.game().view(None));
    editor.key(Key::F7);
    assert!(editor.shows("Console: the game in play"));
    enter(&mut editor, "g:roll('1d6', 'luck') g:eliminate('polk') return g:unit('adams').at");
    assert!(editor.shows("hex 0404") && editor.shows("Log: Roll 1d6 (luck)"));
    assert_eq!((editor.game().log(), editor.game().view(None)), before);
}

#[test]
fn an_endless_entry_leaves_the_window_free() {
    let mut editor = with_console();
    editor.type_text("while true do end");
    editor.harness.key_press(Key::Enter);
    editor.harness.step();
    assert!(editor.shows("Running…"));
    editor.settle();
    assert!(editor.shows("Look for an endless loop"));
}
