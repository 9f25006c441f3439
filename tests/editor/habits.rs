//! The palette, the themes, recent files and autosave.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Theme};
use sandtable::internals::editor::App;
use sandtable::internals::scenario::Document;

use crate::driver::Editor;
use crate::files::{copy_of, enter_path};

/// A window that keeps its preferences and autosaves in `home`.
fn window(home: &Path, source: Option<&Path>) -> Editor {
    let document = source.map(|source| Document::open(source).unwrap());
    Editor::new(App::new(document).with_home(home))
}

fn autosaves(home: &Path) -> Vec<PathBuf> {
    let slots = fs::read_dir(home.join("autosave")).into_iter().flatten().flatten();
    slots.map(|slot| slot.path().join("work.json")).filter(|work| work.exists()).collect()
}

/// Paints 0101 as town, and waits for the autosave.
fn work_in(home: &Path, source: &Path) -> Editor {
    let mut editor = window(home, Some(source));
    editor.click("Town");
    editor.click_hex("0101");
    editor.wait_for("the autosave", |_| autosaves(home).len() == 1);
    editor
}

fn folders() -> (tempfile::TempDir, PathBuf, PathBuf) {
    let temp = tempfile::tempdir().unwrap();
    let [home, mill] = ["home", "mill"].map(|name| temp.path().join(name));
    copy_of("mill-creek", &mill);
    (temp, home, mill)
}

#[test]
fn the_palette_runs_a_command_from_a_few_of_its_letters() {
    let mut editor = Editor::open("mill-creek");
    editor.click_hex("0101");
    editor.command(Key::K);
    editor.type_text("drk thm");
    editor.key(Key::Enter);
    assert_eq!(editor.harness.ctx.theme(), Theme::Dark);

    editor.command(Key::K);
    editor.type_text("und");
    editor.click("Undo");
    assert!(!editor.document().is_modified());

    editor.command(Key::K);
    editor.type_text("qqq");
    editor.key(Key::Enter);
    assert!(editor.shows("Nothing has that name"));
    editor.key(Key::Escape);
    assert!(!editor.shows("Nothing has that name"));
}

#[test]
fn the_palette_goes_to_a_unit() {
    let mut editor = Editor::open("antietam");
    editor.command(Key::K);
    editor.type_text("toombs");
    editor.key(Key::Enter);
    editor.key(Key::Delete);
    assert!(editor.scenario().units.iter().all(|unit| unit.title() != "Toombs"));
}

#[test]
fn the_theme_is_remembered_and_a_damaged_file_of_preferences_is_no_error() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("preferences.json"), "{\"theme\": ").unwrap();
    let mut editor = window(home.path(), None);
    assert_eq!(editor.harness.ctx.theme(), Theme::Light);
    editor.pick("View", "Dark theme");
    assert_eq!(window(home.path(), None).harness.ctx.theme(), Theme::Dark);
}

#[test]
fn a_saved_scenario_is_one_click_away_until_it_is_gone() {
    let temp = tempfile::tempdir().unwrap();
    let [home, mine] = ["home", "mine"].map(|name| temp.path().join(name));
    let mut editor = window(&home, Some("mill-creek".as_ref()));
    editor.tab("Rules");
    editor.fill("Title", "Mine");
    editor.command(Key::S);
    enter_path(&mut editor, &mine);

    let mut editor = window(&home, None);
    editor.click("Mine");
    assert_eq!(editor.scenario().title, "Mine");
    editor.command(Key::O);
    enter_path(&mut editor, "antietam".as_ref());
    editor.pick("File", "Open recent");
    editor.click("Mine");
    assert_eq!(editor.scenario().title, "Mine");
    editor.pick("File", "Close scenario");
    fs::remove_dir_all(&mine).unwrap();
    editor.click("Mine");
    assert!(editor.shows("there is no such file"));
    assert!(!window(&home, None).shows("Mine"));
}

#[test]
fn work_is_recovered_after_a_crash_and_saved_where_it_came_from() {
    let (_temp, home, mill) = folders();
    let before = fs::read_to_string(mill.join("scenario.yaml")).unwrap();
    let editor = work_in(&home, &mill);
    assert!(!window(&home, None).shows("Recover"), "a window that lives keeps its own work");
    drop(editor);
    assert_eq!(fs::read_to_string(mill.join("scenario.yaml")).unwrap(), before);

    let mut editor = window(&home, None);
    assert!(editor.shows("unsaved changes to “Mill Creek”"));
    editor.click("Recover");
    assert_eq!(editor.harness.state().title(), "Sandtable - Mill Creek *");
    assert_eq!(autosaves(&home).len(), 1, "the copy stays until the work is saved");
    editor.command(Key::S);
    assert_eq!(Editor::open(&mill).terrain("0101"), "town");
    assert!(autosaves(&home).is_empty());
}

#[test]
fn a_variants_work_is_recovered_as_its_difference() {
    let (_temp, home, mill) = folders();
    let variant = mill.with_file_name("variant.yaml");
    fs::write(&variant, "base: mill  # mine\n").unwrap();
    drop(work_in(&home, &variant));
    let mut editor = window(&home, None);
    editor.click("Recover");
    editor.command(Key::S);
    let expected = "base: mill  # mine\nmap:\n  terrain:\n    town: [\"0101\"]\n";
    assert_eq!(fs::read_to_string(&variant).unwrap(), expected);
    assert_eq!(Editor::open(&mill).terrain("0101"), "clear");
}

#[test]
fn a_change_to_a_shipped_map_is_recovered_as_the_scenarios_own_copy() {
    let (_temp, home, folder) = folders();
    let text =
        "format: 1\ntitle: T\nrules: gcacw\nsides: [union, confederate]\nturns: 1\nmap: peninsula";
    fs::write(folder.join("scenario.yaml"), text).unwrap();
    let mut editor = window(&home, Some(&folder));
    editor.click("Hill");
    editor.click_hex("N2020");
    editor.wait_for("the autosave", |_| autosaves(&home).len() == 1);
    drop(editor);
    let mut editor = window(&home, None);
    editor.click("Recover");
    editor.command(Key::S);
    assert!(folder.join("map.yaml").exists());
    assert_eq!(Editor::open(&folder).terrain("N2020"), "hill");
}

#[test]
fn recovered_work_does_not_overwrite_a_file_changed_since() {
    let (_temp, home, mill) = folders();
    drop(work_in(&home, &mill));
    let theirs = fs::read_to_string(mill.join("scenario.yaml")).unwrap() + "# theirs\n";
    fs::write(mill.join("scenario.yaml"), &theirs).unwrap();
    let mut editor = window(&home, None);
    editor.click("Recover");
    editor.command(Key::S);
    assert!(editor.shows("another program has changed it"));
    assert_eq!(fs::read_to_string(mill.join("scenario.yaml")).unwrap(), theirs);
}

#[test]
fn work_on_a_shipped_scenario_is_recovered_with_its_script() {
    let home = tempfile::tempdir().unwrap();
    let mut document = Document::open("antietam".as_ref()).unwrap();
    let (name, text) = ("scenario.lua".to_owned(), "-- mine\n".to_owned());
    document.apply(sandtable::internals::scenario::Edit::ScriptText { name, text });
    let mut editor = Editor::new(App::new(Some(document)).with_home(home.path()));
    editor.wait_for("the autosave", |_| autosaves(home.path()).len() == 1);
    drop(editor);
    let mut editor = window(home.path(), None);
    editor.click("Recover");
    assert_eq!(editor.document().text("scenario.lua").unwrap(), "-- mine\n");
}

/// Moves Adams in a new game, and waits for the autosave.
fn play_in(home: &Path, source: &Path) -> Editor {
    let mut editor = window(home, Some(source));
    editor.key(Key::F5);
    editor.click_hexes(&["0304", "0303"]);
    editor.wait_for("the autosave", |_| autosaves(home).len() == 1);
    editor
}

#[test]
fn a_game_is_recovered_after_a_crash_beside_its_scenario_as_it_is_now() {
    let (temp, home, mill) = folders();
    let game = play_in(&home, &mill).game().to_save();
    let main = mill.join("scenario.yaml");
    let retitled = fs::read_to_string(&main).unwrap().replace("title: Mill Creek", "title: Mine");
    fs::write(&main, retitled).unwrap();

    let mut editor = window(&home, None);
    assert!(editor.shows("an unsaved game of “Mill Creek”"));
    editor.click("Recover");
    assert_eq!(editor.harness.state().title(), "Sandtable - Mine");
    assert_eq!(editor.game().to_save(), game);
    assert_eq!(autosaves(&home).len(), 1, "the copy stays until the game is saved");
    editor.command(Key::S);
    enter_path(&mut editor, &temp.path().join("game.json"));
    assert!(autosaves(&home).is_empty());
}

#[test]
fn a_recovered_game_that_does_not_open_keeps_its_copy() {
    let (_temp, home, mill) = folders();
    drop(play_in(&home, &mill));
    let copy = &autosaves(&home)[0];
    fs::write(copy, fs::read_to_string(copy).unwrap().replace("sandtable_save", "spoilt")).unwrap();
    let mut editor = window(&home, None);
    editor.click("Recover");
    assert!(editor.shows("not a whole Sandtable save") && autosaves(&home).len() == 1);
    editor.command(Key::W);
    editor.click("Leave the game");
    assert!(autosaves(&home).is_empty());
}

#[test]
fn a_copy_goes_only_when_the_designer_says_so() {
    let (_temp, home, mill) = folders();
    let mut editor = work_in(&home, &mill);
    editor.command(Key::Q);
    editor.click("Don't save");
    assert!(autosaves(&home).is_empty());

    drop(work_in(&home, &mill));
    window(&home, None).click("Later");
    let mut editor = window(&home, None);
    editor.click("Discard…");
    editor.click("Cancel");
    assert_eq!(autosaves(&home).len(), 1);
    editor.click("Discard…");
    editor.click("Discard it");
    assert!(autosaves(&home).is_empty() && !editor.shows("Recover"));
}

#[test]
fn a_damaged_copy_is_named_and_kept() {
    let (_temp, home, mill) = folders();
    drop(work_in(&home, &mill));
    fs::write(&autosaves(&home)[0], "{").unwrap();
    let mut editor = window(&home, None);
    editor.click("Recover");
    assert!(editor.shows("work.json does not open") && autosaves(&home).len() == 1);
}

#[test]
fn an_autosave_that_fails_says_so() {
    let (_temp, home, mill) = folders();
    fs::write(&home, "a file, where the folder should be").unwrap();
    let mut editor = window(&home, Some(&mill));
    editor.click_hex("0101");
    editor.wait_for("the warning", |editor| editor.shows("Autosave has failed"));
}

#[test]
fn the_game_that_a_stopped_replay_kept_is_recovered_with_the_line_played_since() {
    let (_temp, home, mill) = folders();
    let mut editor = play_in(&home, &mill);
    let old = editor.game().to_save();
    editor.tab("Map");
    editor.click("River");
    editor.click_hex("0303");
    editor.click("Replay stopped in turn 1");
    let saves = |_: &Editor| {
        let text = autosaves(&home).first().and_then(|copy| fs::read_to_string(copy).ok());
        text.unwrap_or_default().matches("sandtable_save").count()
    };
    editor.wait_for("the map's autosave", |_| {
        autosaves(&home).iter().any(|copy| fs::read_to_string(copy).unwrap().contains("river"))
    });
    assert_eq!(saves(&editor), 1);
    editor.click_hexes(&["0304", "0305"]);
    editor.wait_for("a copy of both lines", |editor| saves(editor) == 2);
    drop(editor);

    let mut editor = window(&home, None);
    editor.click("Recover");
    assert_eq!(editor.place_of("adams"), "0305");
    editor.pick("Line of play", "Line 1: turn 1, 1 order, its own rules, not saved");
    assert_eq!(editor.game().to_save(), old);
}

#[test]
fn recovered_work_is_told_of_files_that_changed_meanwhile() {
    let (_temp, home, mill) = folders();
    drop(work_in(&home, &mill));
    let main = mill.join("scenario.yaml");
    fs::write(&main, fs::read_to_string(&main).unwrap() + "# mine\n").unwrap();
    let mut editor = window(&home, None);
    editor.click("Recover");
    editor.wait_for("the bar", |editor| editor.shows("Another program changed scenario.yaml"));
}
