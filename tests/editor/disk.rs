//! Changes that another program makes to the open scenario's files.

use std::fs;
use std::path::Path;

use egui::{Event, Key};

use crate::driver::Editor;
use crate::files::{copy_of, enter_path};

/// Changes the title, as a text editor would.
fn retitle(folder: &Path, title: &str) {
    let path = folder.join("scenario.yaml");
    let text = fs::read_to_string(&path).unwrap();
    let old = text.lines().find(|line| line.starts_with("title:")).unwrap();
    fs::write(path, text.replacen(old, &format!("title: {title}"), 1)).unwrap();
}

fn come_back(editor: &mut Editor) {
    editor.harness.event(Event::WindowFocused(true));
    editor.settle();
}

#[test]
fn an_outside_edit_is_taken_up_on_coming_back_in_the_same_mode_and_view() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    editor.tab("Forces");
    editor.pick("View", "Zoom in");
    let at = editor.at("0304");
    retitle(temp.path(), "Outside");
    come_back(&mut editor);
    assert_eq!((&*editor.scenario().title, editor.at("0304")), ("Outside", at));

    editor.drag_hexes(&["0304", "0404"]);
    editor.pick("File", "Save");
    come_back(&mut editor);
    assert!(editor.document().can_undo(), "its own save is no outside edit");
    let saved = Editor::open(temp.path());
    assert_eq!(saved.scenario().title, "Outside");
    assert_eq!(saved.unit("adams").at, Some(saved.hex("0404")));
}

#[test]
fn a_game_starts_from_the_files_as_they_are_now() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    retitle(temp.path(), "Outside");
    editor.click("▶ New game");
    editor.click("Start");
    assert_eq!(editor.game().scenario().title, "Outside");
}

#[test]
fn a_script_edited_outside_is_shown_and_checked() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("antietam", temp.path());
    editor.tab("Rules");
    editor.click("Lua");
    fs::write(temp.path().join("scenario.lua"), "\n= 2").unwrap();
    come_back(&mut editor);
    assert_eq!(editor.text_in("Lua script"), "\n= 2");
    assert!(editor.shows("scenario.lua:2"));
}

#[test]
fn unsaved_work_is_kept_until_a_reload_is_confirmed() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    editor.click_hex("0101");
    retitle(temp.path(), "Outside");
    come_back(&mut editor);
    assert!(editor.shows("Another program changed scenario.yaml"));
    editor.click("Reload");
    editor.click("Cancel");
    assert_eq!((&*editor.scenario().title, editor.terrain("0101")), ("Mill Creek", "forest"));
    editor.click("Hide");
    editor.pick("File", "Reload");
    editor.click("Drop my changes");
    assert_eq!((&*editor.scenario().title, editor.terrain("0101")), ("Outside", "clear"));
}

#[test]
fn another_program_s_changes_are_overwritten_only_once_that_is_confirmed() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    editor.click_hex("0101");
    retitle(temp.path(), "Outside");
    come_back(&mut editor);
    editor.click("Overwrite…");
    editor.click("Cancel");
    assert_eq!(Editor::open(temp.path()).scenario().title, "Outside");
    editor.click("Overwrite…");
    editor.click("Keep mine");
    assert!(!editor.shows("Another program") && !editor.document().is_modified());
    let saved = Editor::open(temp.path());
    assert_eq!((&*saved.scenario().title, saved.terrain("0101")), ("Mill Creek", "forest"));
}

#[test]
fn saving_elsewhere_keeps_both_versions() {
    let temp = tempfile::tempdir().unwrap();
    let [theirs, mine] = ["theirs", "mine"].map(|name| temp.path().join(name));
    let mut editor = copy_of("mill-creek", &theirs);
    editor.click_hex("0101");
    retitle(&theirs, "Outside");
    come_back(&mut editor);
    editor.click("Save as…");
    enter_path(&mut editor, &mine);
    assert!(!editor.shows("Another program"));
    assert_eq!(Editor::open(mine).terrain("0101"), "forest");
    assert_eq!(Editor::open(theirs).scenario().title, "Outside");
}

#[test]
fn a_changed_file_that_does_not_open_leaves_the_scenario_and_shows_why() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    retitle(temp.path(), "a: b");
    come_back(&mut editor);
    assert!(editor.shows("✖ scenario.yaml:") && editor.scenario().title == "Mill Creek");
    retitle(temp.path(), "Mended");
    come_back(&mut editor);
    assert!(!editor.shows("✖") && editor.scenario().title == "Mended");
    editor.key(Key::F8);
    assert!(editor.shows("Nothing is wrong"));
}

#[test]
fn a_script_saved_outside_is_taken_up_at_once_and_unsaved_work_stays() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("antietam", temp.path());
    editor.click("Town");
    editor.click_hex("0303");
    let beside = temp.path().join("scenario.tmp");
    fs::write(&beside, "\n= 2").unwrap();
    fs::rename(beside, temp.path().join("scenario.lua")).unwrap();
    editor.wait_for("the error", |editor| editor.shows("1 error"));
    assert!(!editor.shows("Another program"));
    editor.command(Key::Z);
    assert_eq!(editor.terrain("0303"), "clear");
}
