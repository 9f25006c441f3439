//! The list of files, and typing and searching in one.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use sandtable::internals::scenario::{Document, Edit};

use super::*;

fn long_script() -> String {
    (1..=400).map(|n| format!("rules.v{n} = {n}\n")).collect()
}

#[test]
fn the_shipped_scripts_are_listed_and_cannot_be_changed() {
    let mut editor = on_lua_page(Editor::open("antietam"));
    editor.click("blue-and-gray/zones.lua");
    editor.fill("Lua script", "x");
    editor.command(Key::Slash);
    let shipped = include_str!("../../../scripts/rules/blue-and-gray/zones.lua");
    assert_eq!(editor.text_in("Lua script"), shipped);
    assert!(!editor.document().is_modified() && editor.shows("std/events.lua"));
}

#[test]
fn a_required_file_is_listed_while_the_script_is_broken() {
    let mut document = Document::open("antietam".as_ref()).unwrap();
    for (name, text) in [("scenario.lua", "require('parts.fog')\n= 2"), ("parts/fog.lua", "-- fog")]
    {
        document.apply(Edit::ScriptText { name: name.into(), text: text.into() });
    }
    let mut editor = on_lua_page(Editor::new(App::new(Some(document))));
    editor.click("parts/fog.lua");
    editor.fill("Lua script", "-- mist");
    assert_eq!(editor.document().text("parts/fog.lua").unwrap(), "-- mist");
}

#[test]
fn a_problem_leads_to_its_line_and_is_told_there() {
    let body = "rules:on('enter', function(g) g:unit('adms') end)\n";
    let mut editor = with_script(&format!("{0}{body}{0}", long_script()));
    assert!(!editor.shows("at line 401"), "the line is out of view");
    editor.harness.get_by_label_contains("scenario.lua:401").click();
    editor.settle();
    assert!(editor.shows("Marked line 401") && editor.shows("Line 401, column 1"));
    let told = |editor: &Editor| {
        editor.harness.query_all_by_label_contains("Did you mean \"adams\"?").count()
    };
    let before = told(&editor);
    let message = editor.harness.get_by_label("Warning message at line 401").rect().center();
    point_at(&mut editor, message);
    assert_eq!(told(&editor), before + 1);
}

#[test]
fn blocks_indent_themselves_as_they_are_typed() {
    let mut editor = with_script("");
    for line in [
        "rules:on('turn_end', function(g)",
        "if g.turn == 2 then",
        "-- é do",
        "else",
        "",
        "end",
        "end)",
    ] {
        editor.type_text(line);
        editor.key(Key::Enter);
    }
    let expected = "rules:on('turn_end', function(g)\n  if g.turn == 2 then\n    -- é do\n  else\n\n  end\nend)\n";
    assert_eq!(script(&editor), expected);
}

#[test]
fn keys_that_come_in_one_frame_act_in_order() {
    let mut editor = with_script("");
    let (key, modifiers) = (Key::Enter, Modifiers::NONE);
    let enter = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let text = |text: &str| Event::Text(text.into());
    let lines = ["pcall(function()", "do", "print(1)", "end", "end)"];
    let events = lines.into_iter().flat_map(|line| [text(line), enter.clone()]);
    editor.harness.input_mut().events.extend(events);
    editor.settle();
    assert_eq!(script(&editor), "pcall(function()\n  do\n    print(1)\n  end\nend)\n");
}

#[test]
fn keys_indent_and_comment_lines_and_keep_the_files_line_ends() {
    let stored = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = "local é = 1\n\n  local b = 2\n";
    let mut editor = with_script(&stored(plain));
    editor.command(Key::A);
    editor.key(Key::Tab);
    assert_eq!(script(&editor), stored("  local é = 1\n\n    local b = 2\n"));
    editor.command(Key::Slash);
    assert_eq!(script(&editor), stored("  -- local é = 1\n\n  --   local b = 2\n"));
    editor.command(Key::Slash);
    press(&mut editor, Modifiers::SHIFT, Key::Tab);
    assert_eq!(script(&editor), stored(plain));
    editor.key(Key::ArrowRight);
    editor.key(Key::Home);
    editor.key(Key::Tab);
    assert_eq!(script(&editor), stored("local é = 1\n\n    local b = 2\n"));
    assert!(editor.shows("Line 3, column 5"));
}

#[test]
fn search_counts_steps_and_replaces() {
    let mut editor = with_script("-- Fog\n-- é fog\n-- fog fog\n");
    editor.command(Key::F);
    editor.type_text("fog");
    assert!(editor.shows("1 of 4"));
    editor.key(Key::Enter);
    assert!(editor.shows("2 of 4") && editor.shows("Line 2, column 6"));
    press(&mut editor, Modifiers::SHIFT, Key::Enter);
    editor.click("Previous");
    assert!(editor.shows("4 of 4"));
    editor.click("Match case");
    editor.click("Next");
    assert!(editor.shows("1 of 3"));
    editor.fill("Replace with", "thick fog");
    editor.click("Replace");
    assert_eq!(script(&editor), "-- Fog\n-- é thick fog\n-- fog fog\n");
    assert!(editor.shows("2 of 3"));
    editor.fill("Replace with", "mist");
    editor.click("Replace all");
    assert_eq!(script(&editor), "-- Fog\n-- é thick mist\n-- mist mist\n");
    assert!(editor.shows("No match"));
    editor.command(Key::Z);
    assert_eq!(script(&editor), "-- Fog\n-- é thick fog\n-- fog fog\n");
}

#[test]
fn search_in_all_files_leads_into_a_shipped_one() {
    let mut editor = with_script("-- See rules.zone_stop.\n");
    press(&mut editor, Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    editor.type_text("rules.zone_stop");
    let zones = include_str!("../../../scripts/rules/blue-and-gray/zones.lua");
    let line = zones.lines().position(|line| line.contains("rules.zone_stop")).unwrap() + 1;
    assert!(editor.shows("scenario.lua, line 1"));
    editor.click(&format!("blue-and-gray/zones.lua, line {line}"));
    assert_eq!(editor.text_in("Lua script"), zones);
    assert!(editor.shows(&format!("Line {line}, column 10")) && !editor.shows("Replace all"));
}

#[test]
fn a_reload_keeps_the_cursor_and_the_view() {
    let folder = tempfile::tempdir().unwrap();
    Document::open("antietam".as_ref()).unwrap().save_as(folder.path()).unwrap();
    let write = |text: &str| std::fs::write(folder.path().join("scenario.lua"), text).unwrap();
    write(&long_script());
    let mut editor = on_lua_page(Editor::open(folder.path()));
    find(&mut editor, "v300");
    let place = place_of(&editor, "v300");
    assert!(editor.harness.ctx.content_rect().contains(place));
    write(&long_script().replace("v1 = 1", "v1 = 1000").replace("v400 = 400", "v400 = 0"));
    editor.harness.event(Event::WindowFocused(true));
    editor.wait_for("the new text", |editor| editor.text_in("Lua script").contains("v400 = 0"));
    assert_eq!(place_of(&editor, "v300"), place);
    editor.type_text("here");
    assert!(script(&editor).contains("\nrules.here = 300\n"));
}

#[test]
fn each_file_keeps_its_cursor_and_an_undo_goes_to_its_change() {
    let mut editor = with_script(&long_script());
    editor.type_text("-- end");
    editor.key(Key::PageUp);
    assert!(!editor.shows("Line 401,"));
    press(&mut editor, Modifiers::CTRL, Key::Home);
    editor.command(Key::Z);
    assert_eq!(script(&editor), long_script());
    assert!(editor.shows("Line 401, column 1"));
    editor.click("blue-and-gray/zones.lua");
    assert!(editor.shows("Line 1, column 1"));
    editor.click("scenario.lua");
    assert!(editor.shows("Line 401, column 1"));
}
