//! Playing in the editor. Odds and results are those of the Blue & Gray combat table.

use std::fs;

use egui::Key;
use egui_kittest::kittest::Queryable;
use sandtable::internals::editor::App;
use tempfile::TempDir;

use crate::driver::Editor;
use crate::files::enter_path;

/// Adams can reach Polk, and then attacks at 6 to 2.
const SKIRMISH: &str = r#"
format: 1
title: Skirmish
rules: blue-and-gray
script: scenario.lua
sides: [union, confederate]
turns: 3
map:
  grid: {top: flat, shifted: even, columns: 9, rows: 6}
  terrain: {default: clear, river: ["0101"]}
units:
  - {id: adams, name: Adams, side: union, kind: infantry, strength: 6, at: "0303"}
  - {id: baker, name: Baker, side: union, kind: infantry, strength: 1, at: "0106"}
  - {id: clark, name: Clark, side: union, kind: infantry, strength: 1, at: "0106"}
  - {id: dunn, name: Dunn, side: union, kind: cavalry, arrives: {turn: 1, at: ["0103"]}}
  - {id: polk, name: Polk, side: confederate, kind: infantry, strength: 2, at: "0603"}
  - {id: reed, name: Reed, side: confederate, kind: infantry, strength: 1, at: "0906"}
objectives:
  - {at: ["0901"], points: 5, held_by: confederate}
exits:
  - {side: union, at: ["0206"], points: 2}
"#;

/// Makes every attack come to "Defender retreats".
const ALWAYS_RETREAT: &str = r#"
rules:wrap("resolve_attack", function(inner, g, assessment)
  inner(g, assessment)
  return "Dr"
end)"#;

pub fn open(script: &str) -> (Editor, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scenario.yaml"), SKIRMISH).unwrap();
    fs::write(folder.path().join("scenario.lua"), script).unwrap();
    (Editor::open(folder.path()), folder)
}

/// Starts a game, with a person playing the Union.
pub fn start(script: &str, opponent: &str) -> (Editor, TempDir) {
    let (mut editor, folder) = open(script);
    editor.click("▶ New game");
    editor.pick("Confederate player", opponent);
    editor.click("Instant");
    editor.fill("Seed", "7");
    editor.click("Start");
    (editor, folder)
}

impl Editor {
    /// The label of a unit's hex in the game, or nothing if it is off the map.
    pub fn place_of(&self, id: &str) -> String {
        let units = self.game().view(None).unwrap().units;
        let at = units.iter().find(|unit| unit.id == id).unwrap().at;
        at.map(|hex| self.scenario().map.grid.label(hex)).unwrap_or_default()
    }

    pub fn click_hexes(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click_hex(label));
    }

    fn close_with_polk(&mut self) {
        self.click_hexes(&["0303", "0503"]);
        self.click("End movement");
    }
}

#[test]
fn a_turn_is_played_with_a_battle_a_retreat_and_an_advance() {
    let (mut editor, _folder) = start(ALWAYS_RETREAT, "Human");
    assert!(editor.shows("Turn 1 of 3") && editor.shows("Union: Movement"));
    editor.close_with_polk();
    editor.click_hexes(&["0603", "0503"]);
    editor.click("Roll the attack");
    assert!(editor.shows("Last roll") && editor.shows("Result: Defender retreats"));
    editor.click_hex("0703");
    editor.click_hex("0603");
    assert_eq!([editor.place_of("adams"), editor.place_of("polk")], ["0603", "0703"]);
    assert_eq!(editor.game().decision().unwrap().side, "confederate");
    assert_eq!(editor.unit("adams").at, Some(editor.hex("0303")), "the design is untouched");
}

#[test]
fn an_attack_shows_its_chances_before_the_roll_and_can_be_lowered() {
    let (mut editor, _folder) = start("", "Human");
    editor.close_with_polk();
    editor.click_hexes(&["0503", "0603"]);
    for text in
        ["6 to 2: 3-1", "Defender eliminated: 17%", "Defender retreats: 67%", "Exchange: 17%"]
    {
        assert!(editor.shows(text), "{text}");
    }
    editor.click("1-1");
    assert!(editor.shows("Attacker retreats: 50%"));
    assert!(editor.game().log().iter().all(|line| line.roll.is_none()));
}

#[test]
fn a_refused_order_gives_its_rule_and_changes_nothing() {
    let (mut editor, _folder) = start("", "Human");
    editor.click_hex("0303");
    editor.harness.hover_at(editor.at("0101"));
    editor.settle();
    assert!(editor.shows("BG-8: 0101 is a river hex"));
    editor.click_hex("0603");
    assert!(editor.shows("BG-8: No unit may enter a hex that an enemy holds."));
    assert_eq!(editor.place_of("adams"), "0303");

    editor.key(Key::Escape);
    editor.close_with_polk();
    editor.click("End combat");
    assert!(editor.shows("BG-26: Adams in 0503 must still attack"));
    editor.click_hexes(&["0503", "0906"]);
    assert!(editor.shows("BG-21: Adams in 0503 is not next to 0906."));
    editor.click("Roll the attack");
    assert_eq!(editor.game().moves_and_battles(), (1, 0));
}

#[test]
fn a_reinforcement_enters_and_the_lower_unit_of_a_stack_leaves() {
    let (mut editor, _folder) = start("", "Human");
    editor.click("Dunn");
    editor.click_hex("0203");
    assert_eq!(editor.place_of("dunn"), "0203");
    editor.click_hexes(&["0106", "0106"]);
    editor.click("Leave the map from 0206 (cost 2)");
    assert_eq!([editor.place_of("baker"), editor.place_of("clark")], ["", "0106"]);
    assert!(editor.shows("Union: 2"));
}

#[test]
fn undo_goes_back_past_the_computers_turn_and_redo_returns() {
    let (mut editor, _folder) = start("", "Computer (random)");
    editor.click_hexes(&["0303", "0202"]);
    editor.click("End movement");
    assert!(editor.shows("Turn 2 of 3") || editor.game().decision().unwrap().kind != "move");
    let later = editor.game().view(None).unwrap();
    editor.command(Key::Z);
    assert_eq!((editor.game().turn(), editor.game().answers().count()), (1, 1));
    editor.command(Key::Z);
    assert_eq!(editor.place_of("adams"), "0303");
    editor.command(Key::Y);
    editor.command(Key::Y);
    assert_eq!(editor.game().view(None).unwrap(), later);
}

#[test]
fn a_saved_game_goes_on_in_another_window() {
    let (mut editor, folder) = start("", "Human");
    editor.click_hexes(&["0303", "0202"]);
    editor.command(Key::W);
    assert!(editor.shows("The game in play is not saved"));
    editor.click("Cancel");

    let [taken, path] =
        ["scenario.yaml", "game.json"].map(|name| folder.path().join(name).display().to_string());
    editor.click("Save…");
    editor.fill("Path", &taken);
    editor.click("Save");
    assert!(editor.shows("this file is not a saved game"));
    editor.fill("Path", &path);
    editor.click("Save");
    assert_eq!(fs::read_to_string(taken).unwrap(), SKIRMISH);

    let mut other = Editor::blank();
    other.key(Key::F4);
    other.click("Load a game…");
    other.fill("Path", &path);
    other.click("Load");
    assert_eq!(other.game().to_save(), editor.game().to_save());
    other.click_hexes(&["0106", "0105"]);
    assert_eq!([other.place_of("adams"), other.place_of("clark")], ["0202", "0105"]);
}

#[test]
fn a_save_seats_its_players_again() {
    let (mut editor, folder) = open("");
    editor.click("▶ New game");
    editor.pick("Union player", "Computer (random)");
    editor.pick("Confederate player", "Human");
    editor.click("Instant");
    editor.click("Start");
    let path = folder.path().join("game.json");
    editor.command(Key::S);
    enter_path(&mut editor, &path);

    let other = Editor::new(App::from_save(&path).unwrap());
    let players = ["Union player", "Confederate player"].map(|list| other.text_in(list));
    assert_eq!(players, ["Computer (random)", "Human"]);
    assert_eq!(other.game().to_save(), editor.game().to_save());
}

#[test]
fn a_script_that_decides_the_result_is_named() {
    const NAMED: &str = "A script decides the result: scenario.lua.";
    for (script, text) in [
        ("", "The higher score wins"),
        ("rules:wrap('verdict', function(inner, g) return inner(g) end)", NAMED),
        ("function rules.verdict() return { level = 'Draw' } end", NAMED),
    ] {
        let (mut editor, _folder) = start(script, "Human");
        editor.point_at(editor.harness.get_by_label("Victory points").rect().center());
        editor.wait_for(text, |editor| editor.shows(text));
        editor.tab("Rules");
        editor.click("Victory");
        assert!(editor.shows(text) && editor.shows("The higher score") == script.is_empty());
    }
}

#[test]
fn the_view_comes_back_from_the_computers_move() {
    let (mut editor, _folder) = open("rules:remove_phase('combat')");
    editor.click("▶ New game");
    editor.click("Steady");
    editor.fill("Seed", "7");
    editor.click("Start");
    // Close in on the Union's corner, so that every Confederate is out of sight.
    editor.point_at(editor.at("0106"));
    editor.harness.event(egui::Event::Zoom(4.0));
    editor.settle();
    let home = editor.at("0106");
    let is_home = |editor: &Editor| editor.at("0106").distance(home) < 2.0;
    editor.harness.key_press(Key::Space);
    let has_left = std::cell::Cell::new(false);
    editor.wait_for("the way back", |editor| {
        has_left.set(has_left.get() || !is_home(editor));
        has_left.get() && is_home(editor)
    });
    assert!(editor.shows("Turn 2 of 3") && editor.shows("Union: Movement"));
}

#[test]
fn a_game_starts_from_unsaved_edits_and_can_be_ended_early() {
    let (mut editor, _folder) = open("");
    editor.tab("Forces");
    editor.drag_hexes(&["0303", "0402"]);
    editor.key(Key::F5);
    assert_eq!(editor.place_of("adams"), "0402");
    editor.click("End here…");
    editor.click("End and score");
    assert!(editor.shows("Confederate wins") && editor.shows("Confederate: 5"));
    assert!(
        editor.shows("Confederate leads by 5 points to 0.")
            && editor.shows("Confederate points: 0901 5")
    );
}

#[test]
fn the_computer_plays_both_sides_to_the_end_and_can_be_paused() {
    let (mut editor, _folder) = open("");
    editor.click("▶ New game");
    editor.pick("Union player", "Computer");
    editor.click("Slow");
    editor.click("Start");
    editor.click("Pause");
    let given = editor.game().answers().count();
    editor.harness.run_steps(60);
    assert_eq!(editor.game().answers().count(), given);
    editor.click("Instant");
    editor.click("Go on");
    assert!(editor.shows("The game is over"));
}

#[test]
fn every_type_of_decision_is_answered_by_clicks() {
    let script = r#"
      rules:on("game_start", function(g)
        local adams, polk, a, b = g:unit("adams"), g:unit("polk"), g:hex("0404"), g:hex("0405")
        local label = g:choose("union", "truce", { "accept", "refuse" })
        local number = g:choose("union", "bid", { 10, 20 })
        local unit = g:choose("union", "spy", { adams, polk })
        local hex = g:choose("union", "camp", { a, b })
        local edge = g:choose("union", "dig", { { hexside = { a, b } }, { hexside = { a, g:hex("0403") } } })
        local set = g:choose("union", "guard", { g:sets({ adams, polk, g:unit("reed") }, { min = 2 }) })
        g:log("Chose {} {} {} {} {} {}.", label, number, unit, hex, edge.hexside[2], #set)
      end)"#;
    let (mut editor, _folder) = start(script, "Human");
    editor.click("refuse");
    editor.click("20");
    editor.click_hexes(&["0603", "0405"]);
    editor.drag(&[editor.between(&["0404", "0403"])]);
    editor.click_hex("0303");
    editor.click("Confirm");
    editor.click("Reed");
    editor.click("Confirm");
    assert!(editor.shows("Chose refuse 20 Polk 0405 0403 2."), "{:?}", editor.game().log());
}

#[test]
fn a_script_that_fails_in_play_is_shown_at_its_line_and_the_game_stands() {
    let script =
        "rules:on(\"enter\", function(g, unit)\n  assert(unit.id ~= \"adams\", \"boom\")\nend)";
    let (mut editor, _folder) = start(script, "Human");
    editor.click_hexes(&["0303", "0202"]);
    assert!(editor.shows("scenario.lua:2") && editor.shows("boom"));
    assert_eq!(editor.place_of("adams"), "0303");
    editor.key(Key::Escape);
    editor.click_hexes(&["0106", "0105"]);
    assert_eq!(editor.place_of("clark"), "0105");
}

#[test]
fn a_dragged_counter_moves_or_is_told_why_not() {
    let (mut editor, _folder) = start("", "Human");
    editor.drag_hexes(&["0303", "0403", "0603"]);
    assert!(editor.shows("BG-8: No unit may enter a hex that an enemy holds."));
    editor.drag_hexes(&["0603", "0403"]);
    editor.drag_hexes(&["0303", "0403", "0303"]);
    assert_eq!(editor.game().answers().count(), 0);
    editor.drag_hexes(&["0303", "0202"]);
    assert_eq!(editor.place_of("adams"), "0202");

    editor.click_hexes(&["0106", "0106"]);
    editor.drag_hexes(&["0106", "0105"]);
    assert_eq!([editor.place_of("baker"), editor.place_of("clark")], ["0105", "0106"]);
}

#[test]
fn the_keys_for_saving_save_the_game_on_show_and_it_opens_with_its_scenario() {
    let (mut editor, folder) = start("", "Human");
    let path = folder.path().join("game.json");
    editor.command(Key::S);
    enter_path(&mut editor, &path);
    editor.click_hexes(&["0303", "0202"]);
    assert!(!editor.shows("Saved as"));
    editor.command(Key::S);
    assert!(editor.shows("Saved as"));

    let mut opened = Editor::new(App::new(None));
    opened.click("Open a scenario…");
    enter_path(&mut opened, &path);
    for mut other in [opened, Editor::new(App::from_save(&path).unwrap())] {
        assert_eq!(other.scenario(), editor.scenario());
        other.click_hexes(&["0106", "0105"]);
        assert_eq!([other.place_of("adams"), other.place_of("clark")], ["0202", "0105"]);
    }

    fs::write(&path, "no longer a save").unwrap();
    editor.command(Key::S);
    assert!(editor.shows("this file is not a saved game"));
}

#[test]
fn the_last_roll_is_not_captioned_with_the_one_before() {
    let script =
        r#"rules:on("enter", function(g) g:roll("1d6", "omen") g:roll("1d6", "luck") end)"#;
    let (mut editor, _folder) = start(script, "Human");
    editor.click_hexes(&["0303", "0304"]);
    assert!(editor.shows("Last roll"));
    assert_eq!(editor.harness.query_all_by_label_contains("omen").count(), 1, "only in the log");
    assert!(editor.harness.query_by_label("luck").is_some());
}

#[test]
fn pointing_at_a_stack_shows_all_its_counters() {
    let (mut editor, _folder) = start("", "Human");
    assert!(!editor.shows("Baker"));
    editor.harness.hover_at(editor.at("0106"));
    editor.harness.run_steps(30);
    assert!(editor.shows("Baker") && editor.shows("Clark"));
    assert_eq!(editor.harness.query_all_by_label_contains("Strength 1").count(), 2);
}

#[test]
fn a_game_starts_with_the_view_on_the_units_and_objectives() {
    let mut editor = Editor::open("antietam");
    editor.click("▶ New game");
    editor.click("Start");
    let map = editor.harness.get_all_by_label("Map").last().unwrap().rect();
    let view = editor.game().view(None).unwrap();
    let held = view.objectives.iter().map(|objective| objective.hex);
    for hex in view.units.iter().filter_map(|unit| unit.at).chain(held) {
        assert!(map.shrink(10.0).contains(editor.harness.state().hex_center(hex).unwrap()));
    }
    let hex_size = |editor: &Editor| editor.at("0101").distance(editor.at("0102"));
    let fitted = hex_size(&editor);
    editor.pick("View", "Whole map");
    assert!(fitted > hex_size(&editor) * 1.05);
}

#[test]
fn units_are_set_up_in_their_zone_by_clicks_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let text = (SKIRMISH.replace("at: \"0106\"", "deploys: camp"))
        .replace("at: \"0303\"", "deploys: camp")
        .replace("units:", "  areas: {camp: [\"0202\", \"0203\", \"0204\"]}\nunits:");
    fs::write(folder.path().join("scenario.yaml"), text).unwrap();
    fs::write(folder.path().join("scenario.lua"), "").unwrap();
    let mut editor = Editor::open(folder.path());
    editor.key(Key::F5);
    assert!(editor.shows("Set up Adams in camp") && editor.shows("before turn 1 of 3"));
    assert!(editor.shows("Yet to arrive (1)"), "only Dunn is a reinforcement");
    editor.click("Clark");
    assert!(
        editor.position_of("Clark").y < editor.position_of("Adams").y,
        "the one in hand is first"
    );
    editor.click_hexes(&["0204", "0505"]);
    assert_eq!([editor.place_of("clark"), editor.place_of("adams")], ["0204", ""]);
    editor.click_hex("0202");
    editor.click("Set up the rest for me");
    assert_eq!(editor.place_of("adams"), "0202");
    assert!(editor.shows("Union: Movement") && editor.place_of("baker").starts_with("02"));
    assert!(editor.shows("Turn 1 of 3") && editor.shows("Set-up"), "the log has its heading");
    let game = editor.game();
    assert!(game.log().iter().all(|line| (line.turn == 0) == line.text.contains("sets up")));
    assert!(game.moments().iter().all(|moment| moment.turn == 0));
}
