//! The balance meter.

use std::path::Path;

use egui::Key;
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use sandtable::internals::scenario::Document;

use crate::driver::Editor;
use crate::playtest::{coin, set_chance};

fn window(folder: &Path) -> Editor {
    let app = App::new(Some(Document::open(&folder.join("coin")).unwrap()));
    Editor::new(app.with_home(&folder.join("home")).with_meter())
}

fn with_script(script: &str) -> (tempfile::TempDir, Editor) {
    let temp = tempfile::tempdir().unwrap();
    coin(&temp.path().join("coin"), script);
    let editor = window(temp.path());
    (temp, editor)
}

#[test]
fn it_follows_edits_stops_by_itself_and_leads_to_the_playtest() {
    let (_temp, mut editor) = with_script("");
    assert!(editor.shows("Balance: Red wins 100% ±5"));
    set_chance(&mut editor, "0");
    editor.harness.get_by_label("Balance: Blue wins 100% ±5").hover();
    editor.wait_for("the tooltip", |editor| editor.shows("Before the last edits, Red won 100%"));
    assert!(editor.shows("games, with quick on both sides"));
    editor.click("Balance: Blue wins 100% ±5");
    assert!(editor.shows("Is it fair?") && !editor.shows("Balance:"));
}

#[test]
fn no_game_is_played_during_a_stroke() {
    let (_temp, mut editor) = with_script("");
    editor.click("Mud");
    let at = editor.at("0303");
    editor.harness.hover_at(at);
    editor.harness.drag_at(at);
    editor.settle();
    assert!(editor.terrain("0303") == "mud" && editor.shows("Balance: Measuring"));
    editor.harness.drop_at(at);
    editor.settle();
    assert!(editor.shows("Balance: Red wins 100%"));
}

#[test]
fn it_stays_off_once_it_is_switched_off() {
    let (temp, mut editor) = with_script("");
    editor.pick("View", "Balance meter");
    assert!(!editor.shows("Balance:"));
    let mut editor = window(temp.path());
    assert!(!editor.shows("Balance:"));
    editor.pick("View", "Balance meter");
    editor.key(Key::F2);
    assert!(editor.shows("Balance: Red wins 100%"));
}

#[test]
fn it_says_when_no_game_starts_or_none_finishes() {
    assert!(with_script("this is no Lua").1.shows("Balance: Can't be played"));
    let (_temp, editor) = with_script("rules:on('turn_end', function() error('slipped') end)");
    assert!(editor.shows("Balance: Games fail"));
}
