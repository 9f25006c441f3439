//! Making a variant in the editor, and working on one.

use std::fs;

use egui::{Event, Key};

use crate::driver::Editor;
use crate::files::copy_of;

#[test]
fn unsaved_work_becomes_a_variant_that_is_edited_and_saved_like_a_scenario() {
    let temp = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(temp.path().join(name)).unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    let stored = read("scenario.yaml");
    editor.tab("Forces");
    editor.drag_hexes(&["0304", "0404"]);
    editor.pick("File", "Save as variant…");
    editor.type_text("Adams forward");
    editor.click("Save");
    let head = "format: 1\nbase: scenario.yaml\ntitle: Adams forward\nunits:\n  change:\n";
    assert_eq!(read("adams-forward.yaml"), format!("{head}    adams: {{at: \"0404\"}}\n"));
    assert!(editor.shows("Variant of scenario.yaml") && !editor.document().is_modified());

    editor.drag_hexes(&["0404", "0405"]);
    editor.command(Key::S);
    assert_eq!(read("adams-forward.yaml"), format!("{head}    adams: {{at: \"0405\"}}\n"));
    assert_eq!(read("scenario.yaml"), stored);

    let turns = format!("turns: {}", editor.scenario().turns);
    fs::write(temp.path().join("scenario.yaml"), stored.replace(&turns, "turns: 20")).unwrap();
    editor.harness.event(Event::WindowFocused(true));
    editor.settle();
    assert_eq!((editor.scenario().turns, editor.unit("adams").at), (20, Some(editor.hex("0405"))));
}

#[test]
fn a_variants_script_is_its_own_and_runs_after_the_bases() {
    let temp = tempfile::tempdir().unwrap();
    let path = temp.path().join("free.yaml");
    fs::write(&path, "base: antietam\n").unwrap();
    let mut editor = Editor::open(&path);
    editor.key(Key::F7);
    editor.click("antietam/scenario.lua");
    assert!(editor.shows("Read-only"));
    editor.click("Add a script");
    editor.click("Create free.lua");
    editor.command(Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), "base: antietam\nscript: free.lua\n");
    assert!(temp.path().join("free.lua").exists() && editor.shows("No problems"));
}
