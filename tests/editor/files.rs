//! The start screen, new, open and save.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use sandtable::internals::editor::{App, FilePicker};
use sandtable::internals::scenario::Document;

use crate::driver::Editor;
use crate::rules::paste_script;

/// A file chooser whose user always picks this.
struct Picks(Option<PathBuf>);

impl FilePicker for Picks {
    fn pick(&self, _: &str, _: &Path) -> Option<PathBuf> {
        self.0.clone()
    }

    fn pick_new(&self, _: &str, _: &Path) -> Option<PathBuf> {
        self.0.clone()
    }
}

pub fn enter_path(editor: &mut Editor, path: &Path) {
    editor.fill("Path", path.to_str().unwrap());
    editor.key(Key::Enter);
}

/// A shipped scenario, copied to a folder and opened from there.
pub fn copy_of(name: &str, folder: &Path) -> Editor {
    Document::open(Path::new(name)).unwrap().save_as(folder).unwrap();
    Editor::open(folder)
}

/// What the last frame asked of the window.
fn asked(editor: &Editor, command: ViewportCommand) -> bool {
    editor.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&command)
}

fn press_close_box(editor: &mut Editor) {
    let viewport = editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    editor.harness.step();
}

#[test]
fn antietam_is_one_click_away_and_its_changes_survive_saving_and_reopening() {
    let temp = tempfile::tempdir().unwrap();
    let folder = temp.path().join("my battle");
    let mut editor = Editor::new(App::new(None));
    editor.click("Antietam");
    assert_eq!(editor.harness.state().title(), "Sandtable - Antietam");
    editor.click("Forest");
    editor.click_hex("0303");
    editor.tab("Rules");
    editor.click("Lua");
    let script = editor.text_in("Lua script").replace("LATER_MOVES = 10", "LATER_MOVES = 25");
    paste_script(&mut editor, &script);
    assert_eq!(editor.harness.state().title(), "Sandtable - Antietam *");

    editor.command(Key::S);
    enter_path(&mut editor, &folder);
    assert_eq!(editor.harness.state().title(), "Sandtable - Antietam");
    editor.tab("Map");
    editor.click_hex("0304");
    editor.command(Key::S);
    let saved = editor.scenario().clone();

    let mut editor = Editor::new(App::new(None).with_picker(Picks(Some(folder))));
    editor.click("Open a scenario…");
    editor.click("Browse…");
    assert_eq!(*editor.scenario(), saved);
    assert_eq!([editor.terrain("0303"), editor.terrain("0304")], ["forest", "forest"]);
    assert!(editor.document().text("scenario.lua").unwrap().contains("LATER_MOVES = 25"));
}

#[test]
fn a_new_scenario_has_the_title_and_size_given_and_the_sides_of_its_rules() {
    let mut editor = Editor::new(App::new(None));
    editor.click("New scenario…");
    editor.type_text("Shiloh");
    editor.fill("Columns", "1000");
    editor.click("Create");
    assert!(editor.shows("from 1 to 999") && editor.harness.state().document().is_none());
    editor.fill("Columns", "9");
    editor.key(Key::Tab);
    editor.type_text("7");
    editor.click("Create");
    let scenario = editor.scenario();
    let grid = &scenario.map.grid;
    assert_eq!((&*scenario.title, grid.columns, grid.rows), ("Shiloh", 9, 7));
    assert_eq!(scenario.sides, ["union", "confederate"]);
    assert_eq!(editor.terrain("0907"), "clear");
}

#[test]
fn unsaved_work_is_asked_about_before_new_open_close_and_quit() {
    let mut editor = Editor::blank();
    editor.click_hex("0303");
    for entry in ["New…", "Open…", "Close scenario", "Quit"] {
        editor.pick("File", entry);
        assert!(editor.shows("Save your changes?"), "{entry}");
        editor.click("Cancel");
        assert!(!editor.shows("Save your changes?") && editor.document().is_modified());
    }
    press_close_box(&mut editor);
    assert!(asked(&editor, ViewportCommand::CancelClose));
    editor.settle();
    editor.click("Save");
    editor.key(Key::Escape);
    assert_eq!(editor.terrain("0303"), "forest");

    editor.command(Key::W);
    editor.click("Don't save");
    assert!(editor.harness.state().document().is_none());
    press_close_box(&mut editor);
    assert!(!asked(&editor, ViewportCommand::CancelClose));
}

#[test]
fn saving_from_the_prompt_writes_the_work_and_goes_on() {
    let temp = tempfile::tempdir().unwrap();
    let mut editor = copy_of("mill-creek", temp.path());
    editor.click_hex("0101");
    editor.command(Key::W);
    editor.click("Save");
    assert!(editor.harness.state().document().is_none());
    assert_eq!(Editor::open(temp.path()).terrain("0101"), "forest");
}

#[test]
fn a_failed_save_shows_its_cause_keeps_the_work_and_takes_another_place() {
    let temp = tempfile::tempdir().unwrap();
    let (first, second) = (temp.path().join("first"), temp.path().join("second"));
    let mut editor = copy_of("mill-creek", &first);
    editor.click_hex("0101");
    fs::remove_dir_all(&first).unwrap();
    fs::write(&first, "a file where the folder was").unwrap();

    editor.command(Key::S);
    assert!(editor.shows("✖") && editor.document().is_modified());
    enter_path(&mut editor, &second);
    assert!(!editor.shows("✖") && !editor.document().is_modified());
    assert_eq!(Editor::open(&second).terrain("0101"), "forest");
}

#[test]
fn saving_among_other_files_is_asked_about_once() {
    let temp = tempfile::tempdir().unwrap();
    fs::write(temp.path().join("letter.txt"), "Dear General").unwrap();
    let mut editor = Editor::blank();
    editor.command(Key::S);
    enter_path(&mut editor, temp.path());
    assert!(editor.shows("has other files") && fs::read_dir(&temp).unwrap().count() == 1);
    editor.click("Save");
    assert_eq!(Editor::open(temp.path()).scenario().title, "Blank");
}

#[test]
fn a_failed_open_shows_its_cause_and_keeps_the_work() {
    let temp = tempfile::tempdir().unwrap();
    let broken = temp.path().join("broken.yaml");
    fs::write(&broken, "format: 1\ntitle: a: b\n").unwrap();
    let document = Document::open(Path::new("mill-creek")).unwrap();
    let mut editor = Editor::new(App::new(Some(document)).with_picker(Picks(None)));
    editor.click_hex("0101");
    editor.command(Key::O);
    editor.click("Don't save");
    editor.click("Browse…");
    assert!(editor.shows("type the path"));
    enter_path(&mut editor, &broken);
    assert!(editor.shows("broken.yaml:2"));
    editor.click("Cancel");
    assert_eq!(editor.terrain("0101"), "forest");
}

#[test]
fn a_script_keeps_its_byte_order_mark_and_line_ends() {
    let temp = tempfile::tempdir().unwrap();
    copy_of("antietam", temp.path());
    let path = temp.path().join("scenario.lua");
    fs::write(&path, "\u{feff}-- one\r\n-- two\r\n").unwrap();
    let mut editor = Editor::open(temp.path());
    editor.tab("Rules");
    editor.click("Lua");
    editor.click("Lua script");
    editor.type_text("-- three");
    editor.key(Key::Enter);
    editor.command(Key::S);
    assert_eq!(fs::read_to_string(path).unwrap(), "\u{feff}-- one\r\n-- two\r\n-- three\r\n");
}
