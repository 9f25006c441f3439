//! The Scenario and Victory pages of Rules mode.

use egui::Key;
use sandtable::internals::editor::App;
use sandtable::internals::game::{Game, Setup};
use sandtable::internals::scenario::{Document, Edit, Effect, Start};

use crate::driver::Editor;

pub fn on_page(mut editor: Editor, page: &str) -> Editor {
    editor.tab("Rules");
    editor.click(page);
    editor
}

pub fn mill_creek(page: &str) -> Editor {
    on_page(Editor::open("mill-creek"), page)
}

/// Checks that the scenario would be the same if it were saved and opened.
pub fn assert_saves(editor: &Editor) {
    let read = Document::read(editor.document().folder().unwrap(), "scenario.yaml").unwrap();
    assert_eq!(read.scenario(), editor.scenario());
}

#[test]
fn the_credits_and_texts_are_typed_in() {
    let mut editor = mill_creek("Scenario");
    for (name, text) in [
        ("Author", "A. Lee"),
        ("Version", "1.10"),
        ("Licence", ""),
        ("Briefing", "Go: now"),
        ("Notes", "# 1"),
    ] {
        editor.fill(name, text);
    }
    let s = editor.scenario();
    assert_eq!(
        [&s.author, &s.version, &s.licence, &s.briefing, &s.notes].map(Option::as_deref),
        [Some("A. Lee"), Some("1.10"), None, Some("Go: now"), Some("# 1")]
    );
    assert_saves(&editor);
}

#[test]
fn a_param_goes_back_to_its_default() {
    let mut editor = mill_creek("Scenario");
    assert!(!editor.shows("Reset Stacking limit"));
    editor.fill("Stacking limit", "3");
    assert_eq!(editor.scenario().params["stacking"], 3);
    editor.click("Reset Stacking limit");
    assert!(editor.scenario().params.is_empty());
}

#[test]
fn everything_follows_a_renamed_side_in_one_undo() {
    let mut editor = mill_creek("Victory");
    editor.click("Add an exit");
    editor.click_hex("1001");
    editor.pick("Holder of Mill Town", "Union");
    editor.click("Scenario");
    let before = editor.scenario().clone();
    editor.fill("Side 1", "confederate");
    assert!(editor.shows("Another side has this name") && *editor.scenario() == before);
    editor.key(Key::Escape);

    editor.fill("Side 1", "North");
    let scenario = editor.scenario();
    assert_eq!(scenario.sides, ["North", "confederate"]);
    assert_eq!(scenario.units.iter().filter(|unit| unit.side == "North").count(), 5);
    assert_eq!(scenario.objectives[0].held_by.as_deref(), Some("North"));
    assert_eq!(scenario.exits[0].side, "North");
    assert_eq!(scenario.events[0].when.side.as_deref(), Some("North"));
    assert_eq!(scenario.events[0].then[1], Effect::Score { side: "North".into(), points: 2.0 });
    assert!(editor.shows("No problems"));
    editor.command(Key::Z);
    assert_eq!(*editor.scenario(), before);
}

#[test]
fn a_start_follows_a_renamed_side_and_can_be_forgotten() {
    let mut document = Document::open("mill-creek".as_ref()).unwrap();
    let mut start = Start::default();
    start.sides.push("union".into());
    start.scores.entry("union".into()).or_default().insert("Raid".into(), 3.0);
    start.stores.insert("std/holders".into(), serde_json::json!({"0805": "union"}));
    document.apply(Edit::Start(Some(Box::new(start))));
    let mut editor = on_page(Editor::new(App::new(Some(document))), "Scenario");
    editor.fill("Side 1", "North");
    editor.fill("First turn", "3");
    let start = editor.scenario().start.as_ref().unwrap();
    assert_eq!((start.turn, &*start.sides[0], start.scores["North"]["Raid"]), (3, "North", 3.0));
    assert_eq!(start.stores["std/holders"]["0805"], "North");
    editor.click("Start afresh");
    assert_eq!(editor.scenario().start, None);
}

#[test]
fn sides_are_added_reordered_and_removed() {
    let mut editor = mill_creek("Scenario");
    editor.click("Remove Union");
    assert_eq!(editor.scenario().sides.len(), 2);
    editor.click("Add a side");
    editor.click("Add a side");
    editor.click("Move Side 1 up");
    editor.click("Remove Side 2");
    assert_eq!(editor.scenario().sides, ["union", "Side 1", "confederate"]);
    editor.pick("Remove Union", "Give them to Side 1");
    assert_eq!(editor.scenario().sides, ["Side 1", "confederate"]);
    assert!(editor.unit("adams").side == "Side 1" && editor.shows("No problems"));
}

#[test]
fn mods_are_started_added_reordered_opened_and_removed() {
    let temp = tempfile::tempdir().unwrap();
    Document::open("mill-creek".as_ref()).unwrap().save_as(temp.path()).unwrap();
    std::fs::create_dir(temp.path().join("mods")).unwrap();
    std::fs::write(temp.path().join("mods/fog.lua"), "-- fog").unwrap();
    std::fs::write(temp.path().join("own.lua"), "rules:extends('blue-and-gray')").unwrap();
    let mut editor = on_page(Editor::open(temp.path()), "Scenario");
    editor.click("Start a new mod");
    assert!(editor.text_in("Lua script").contains("rules:wrap("));
    editor.click("Scenario");
    editor.pick("Add a mod", "mods/fog.lua");
    editor.pick("Rule set", "own.lua");
    editor.click("Move mods/fog.lua up");
    assert_eq!(editor.scenario().mods, ["mods/fog.lua", "mod-1.lua"]);
    assert!(editor.scenario().rules == "own.lua" && editor.shows("No problems"));
    let game = Game::start(editor.document(), &Setup::default()).unwrap();
    assert!(game.view(None).unwrap().status.contains(&"Turns still to come: 4".into()));

    editor.click("Open mods/fog.lua");
    assert_eq!(editor.text_in("Lua script"), "-- fog");
    editor.click("Scenario");
    editor.click("Remove mods/fog.lua");
    editor.click("Use a file");
    editor.type_text("mods/fog");
    editor.key(Key::Enter);
    assert_eq!(editor.scenario().script.as_deref(), Some("mods/fog.lua"));
    editor.click("Stop using the script, and keep its file");
    assert_eq!(editor.scenario().script, None);
    editor.command(Key::S);
    assert_eq!(Document::open(temp.path()).unwrap().scenario().mods, ["mod-1.lua"]);
    assert!(temp.path().join("mod-1.lua").exists());
}

#[test]
fn objectives_are_clicked_on_the_map_and_valued_in_the_table() {
    let mut editor = mill_creek("Victory");
    editor.drag_hexes(&["0202", "0204"]);
    editor.fill("Points for 0202 0203 0204", "2");
    editor.pick("Holder of 0202 0203 0204", "Union");
    editor.click_hex("0803");
    assert_eq!(editor.scenario().objectives[2].place.as_deref(), Some("Signal Hill"));
    // Two hexes at 5, three at 2 and two more at 2.
    assert!(editor.shows("Points in play: 20, in 7 hexes. Union holds 6. Confederate holds 10."));

    editor.right_click(editor.at("0802"));
    assert_eq!(editor.scenario().objectives[2].at, [editor.hex("0803")]);
    assert_eq!(editor.scenario().map.places["Signal Hill"].len(), 2);
    editor.pick("Place of 0803", "Miller's Ford");
    editor.click("Remove Mill Town");
    let places = Vec::from_iter(editor.scenario().objectives.iter().map(|o| o.place.as_deref()));
    assert_eq!(places, [None, Some("Miller's Ford")]);
    assert_saves(&editor);
}

#[test]
fn an_exit_is_made_by_its_first_hex_and_goes_with_its_last() {
    let mut editor = mill_creek("Victory");
    editor.click("Add an exit");
    assert!(!editor.document().is_modified());
    editor.drag_hexes(&["0101", "0102"]);
    editor.pick("Side of exit 1", "Confederate");
    editor.fill("Points for exit 1", "0.5");
    let [exit] = &editor.scenario().exits[..] else { panic!("there is one exit") };
    assert_eq!((&*exit.side, exit.points), ("confederate", 0.5));
    assert_eq!(exit.at, [editor.hex("0101"), editor.hex("0102")]);
    editor.right_click(editor.at("0101"));
    editor.right_click(editor.at("0102"));
    assert!(editor.scenario().exits.is_empty() && editor.scenario().objectives.len() == 1);
}

#[test]
fn victory_levels_say_what_a_smaller_lead_comes_to() {
    let mut editor = on_page(Editor::blank(), "Victory");
    assert!(editor.shows("The higher score wins"));
    editor.click("Add a level");
    editor.click("Add a level");
    editor.fill("Lead of level 1", "4");
    editor.fill("Name of level 2", "Triumph");
    let levels = editor.scenario().victory_levels.iter().map(|level| (&*level.name, level.lead));
    assert_eq!(Vec::from_iter(levels), [("Marginal", 4.0), ("Triumph", 10.0)]);
    assert!(editor.shows("A lead of less than 4 is a draw."));
    editor.fill("Lead of level 2", "4");
    assert!(editor.shows("Two victory levels have a lead of 4"));
    editor.click("Remove level 1");
    assert_eq!(editor.scenario().victory_levels[0].name, "Triumph");
}

#[test]
fn the_example_of_an_odd_case_works() {
    let mut editor = mill_creek("Victory");
    editor.click("Add the example to the script");
    let verdict = |editor: &Editor| {
        let mut game = Game::start(editor.document(), &Setup::default()).unwrap();
        game.stop_early().unwrap();
        game.result().unwrap().level
    };
    assert_eq!(verdict(&editor), "Marginal");
    let strict = editor.text_in("Lua script").replace("20", "0");
    crate::rules::paste_script(&mut editor, &strict);
    assert_eq!(verdict(&editor), "Draw");
}
