//! A map that several scenarios use: a shipped one, or a file beside their folders.

use std::fs::{create_dir_all, read_to_string, write};
use std::path::Path;

use sandtable::internals::game::{Answer, Game, Setup};
use sandtable::internals::scenario::{Bounds, Document, Edit, MapHome};

use crate::{hex, paint};

const SMALL: &str = "grid: {columns: 4, rows: 3}\nterrain: {default: clear}\n";

fn scenario(folder: &Path, rules: &str, map: &str) -> Document {
    let text = format!(
        "format: 1\ntitle: T\nrules: {rules}\nsides: [union, confederate]\nturns: 2\nmap: {map}\n"
    );
    create_dir_all(folder).unwrap();
    write(folder.join("scenario.yaml"), text).unwrap();
    Document::open(folder).unwrap()
}

fn files(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

fn terrain(folder: &Path, label: &str) -> String {
    let document = Document::open(folder).unwrap();
    document.scenario().map.terrain_at(hex(&document, label)).into()
}

#[test]
fn a_shipped_map_is_copied_only_while_it_is_changed() {
    let temp = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| temp.path().join(name));
    let mut document = scenario(&first, "gcacw", "peninsula");
    let [from, to] = ["N0112", "S2806"].map(|label| hex(&document, label));
    document.apply(Edit::Bounds(Some(Bounds { from, to })));
    document.save().unwrap();
    document.clone().save_as(&second).unwrap();
    assert_eq!([files(&first), files(&second)], [["scenario.yaml"]; 2]);
    assert_eq!(document.map_home(), MapHome::Shipped { name: "peninsula", copy: "map.yaml" });

    paint(&mut document, "N0101", "swamp");
    document.save().unwrap();
    assert_eq!(document.map_home(), MapHome::Copied("map.yaml"));
    assert_eq!([terrain(&first, "N0101"), terrain(&second, "N0101")], ["swamp", "clear"]);
    let copy = read_to_string(first.join("map.yaml")).unwrap();
    assert!(copy.contains("GeoNames") && !copy.contains("bounds:"));

    document.undo();
    document.save().unwrap();
    assert!(read_to_string(first.join("scenario.yaml")).unwrap().contains("map: peninsula"));
}

#[test]
fn the_copy_takes_the_place_of_no_other_file() {
    let temp = tempfile::tempdir().unwrap();
    let [folder, other] = ["first", "second"].map(|name| temp.path().join(name));
    create_dir_all(&folder).unwrap();
    write(folder.join("map.yaml"), SMALL).unwrap();
    let mut document = scenario(&folder, "gcacw", "peninsula");
    paint(&mut document, "N0101", "swamp");
    document.clone().save().unwrap();
    assert_eq!(files(&folder), ["map-2.yaml", "map.yaml", "scenario.yaml"]);
    assert_eq!(read_to_string(folder.join("map.yaml")).unwrap(), SMALL);
    document.save_as(&other).unwrap();
    assert_eq!([terrain(&folder, "N0101"), terrain(&other, "N0101")], ["swamp"; 2]);
}

#[test]
fn a_designers_own_file_comes_before_a_shipped_map() {
    let temp = tempfile::tempdir().unwrap();
    write(temp.path().join("peninsula.yaml"), SMALL).unwrap();
    let document = scenario(temp.path(), "blue-and-gray", "peninsula");
    assert_eq!((document.scenario().map.grid.columns, document.map_home()), (4, MapHome::Own));

    let text = read_to_string(temp.path().join("scenario.yaml")).unwrap();
    write(temp.path().join("peninsula.yaml"), &text).unwrap();
    let named_alike = Document::open(&temp.path().join("peninsula.yaml")).unwrap();
    assert_eq!(named_alike.scenario().map.grid.columns, 58);

    write(temp.path().join("scenario.yaml"), text.replace("peninsula", "peninsla")).unwrap();
    let problems = Document::open(temp.path()).err().unwrap();
    assert!(format!("{problems:?}").contains("shipped map: peninsula"), "{problems:?}");
}

#[test]
fn a_map_beside_the_folders_is_changed_for_all_and_carried_by_saves_and_copies() {
    let temp = tempfile::tempdir().unwrap();
    let [first, second, copy, sequel] = ["a", "b", "c", "d"].map(|name| temp.path().join(name));
    write(temp.path().join("field.yaml"), SMALL).unwrap();
    scenario(&second, "blue-and-gray", "../field.yaml");
    let mut document = scenario(&first, "blue-and-gray", "../field.yaml");
    let [warning] = &document.problems(None)[..] else { panic!("one warning is due") };
    assert!(!warning.is_error() && warning.message.contains("outside the scenario's folder"));
    assert_eq!(document.map_home(), MapHome::Shared("../field.yaml"));
    paint(&mut document, "0202", "forest");
    document.save().unwrap();
    assert_eq!(terrain(&second, "0202"), "forest");

    let save = temp.path().join("game.json");
    Game::at_set_up(&document, &Setup::default()).unwrap().save(&save).unwrap();
    document.save_as(&copy).unwrap();
    std::fs::remove_file(temp.path().join("field.yaml")).unwrap();
    Game::scenario_of_save(&save).unwrap().save_as(&sequel).unwrap();
    assert_eq!([terrain(&copy, "0202"), terrain(&sequel, "0202")], ["forest"; 2]);
}

#[test]
fn a_position_names_a_shipped_map_unless_play_has_changed_it() {
    let temp = tempfile::tempdir().unwrap();
    let [folder, same, changed] = ["a", "b", "c"].map(|name| temp.path().join(name));
    let mut document = scenario(&folder, "own.lua", "peninsula");
    let text = r#"
        for what, names in pairs({
          terrain = "clear rolling rough woods provisional-swamp city water",
          hexsides = "creek minor-river major-river bridge dam ferry ford",
          routes = "road pike railway",
        }) do
          for name in names:gmatch("%S+") do rules:declare(what, { { name = name } }) end
        end
        rules:sequence({
          { name = "wait", step = function(g) g:choose("union", "go", { "on", "off" }) end },
          { name = "flood", step = function(g) g:set_terrain("N0101", "water") end },
        })"#;
    document.apply(Edit::ScriptText { name: "own.lua".into(), text: text.into() });
    let mut game = Game::start(&document, &Setup::default()).unwrap();
    game.to_scenario().unwrap().document.save_as(&same).unwrap();
    assert_eq!(files(&same), ["own.lua", "scenario.yaml"]);

    game.answer(Answer::Label("on".into())).unwrap();
    let saved = game.to_save();
    assert!(saved.contains("Hanover County"), "a save carries the map");
    let game = Game::from_save(&saved, "game.json").unwrap().game;
    game.to_scenario().unwrap().document.save_as(&changed).unwrap();
    assert_eq!(files(&changed), ["map.yaml", "own.lua", "scenario.yaml"]);
    assert_eq!([terrain(&same, "N0101"), terrain(&changed, "N0101")], ["clear", "water"]);
}

#[test]
fn a_save_keeps_the_shipped_map_that_it_was_played_on() {
    let temp = tempfile::tempdir().unwrap();
    let [folder, later] = ["first", "later"].map(|name| temp.path().join(name));
    let mut held = scenario(&folder, "blue-and-gray", "peninsula").folder().unwrap();
    *held.held.get_mut("<shipped>/maps/peninsula.yaml").unwrap() = SMALL.into();
    Document::read(held, "scenario.yaml").unwrap().save_as(&later).unwrap();
    assert_eq!(read_to_string(later.join("map.yaml")).unwrap(), SMALL);
    assert_eq!(Document::open(&later).unwrap().scenario().map.grid.columns, 4);
}
