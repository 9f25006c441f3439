//! Playtest mode, on a game of pure chance in which no player has a say.

use std::fs;
use std::path::Path;

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::driver::Editor;
use crate::files::enter_path;

const SCENARIO: &str = r#"format: 1
title: Coin
rules: rules.lua
script: scenario.lua
sides: [red, blue]
turns: 3
params: {chance: 100}
map:
  grid: {columns: 4, rows: 4}
  terrain: {default: grass}
units:
  - {id: ant, name: Ant, side: red, kind: bug, at: "0101"}
  - {id: bee, name: Bee, side: blue, kind: bug, at: "0404"}
objectives:
  - {at: ["0202"], points: 0, held_by: blue}
events:
  - {name: Rain, when: {flag: never}, then: [{message: Rain.}]}
"#;

/// Each turn Red calls, to no effect. On the last it scores if 1d100 is no more than `chance`.
const RULES: &str = r#"
rules:declare("terrain", { { name = "grass" }, { name = "mud" } })
rules:declare("sides", { { name = "red", title = "Red" }, { name = "blue", title = "Blue" } })
rules:declare("kinds", { { name = "bug" } })
rules:declare("params", { { name = "chance", title = "Chance", default = 50, min = 0, max = 100 } })
rules:sequence({ { name = "toss", step = "toss" } })
function rules.toss(g)
  g:choose("red", "call", { "heads", "tails" })
  if g.turn == 3 then
    g:add_score(g:roll("1d100", "toss") <= g.params.chance and "red" or "blue", 1, "Toss")
  end
end
"#;

/// Writes the game, which Red always wins, with this as its script.
pub fn coin(folder: &Path, script: &str) {
    fs::create_dir_all(folder).unwrap();
    for (name, text) in
        [("scenario.yaml", SCENARIO), ("rules.lua", RULES), ("scenario.lua", script)]
    {
        fs::write(folder.join(name), text).unwrap();
    }
}

pub fn set_chance(editor: &mut Editor, chance: &str) {
    editor.tab("Rules");
    editor.click("Scenario");
    editor.fill("Chance", chance);
    editor.key(Key::Enter);
}

/// Playtest mode, set for 20 games.
fn lab(source: &Path) -> Editor {
    let mut editor = Editor::open(source);
    editor.key(Key::F6);
    editor.fill("Games", "20");
    editor
}

fn new_lab(script: &str) -> (tempfile::TempDir, Editor) {
    let temp = tempfile::tempdir().unwrap();
    coin(temp.path(), script);
    let editor = lab(temp.path());
    (temp, editor)
}

const RUN: &str = "Run the playtest";
const EDITED: &str = "has been edited since";

#[test]
fn the_unsaved_scenario_is_played_and_results_say_when_it_has_changed() {
    let (_temp, mut editor) = new_lab("");
    editor.pick("Blue", "random");
    editor.click(RUN);
    assert!(editor.shows("Red is favoured") && editor.shows("84% to 100% · 20 games"));
    assert!(editor.shows("20 games from seed 1, with quick for Red and random for Blue"));
    assert!(editor.shows("1 event never fired") && editor.shows("Plot: Final margins"));
    assert!(!editor.shows(EDITED) && !editor.shows("--"));

    set_chance(&mut editor, "0");
    editor.key(Key::F6);
    assert!(editor.shows(EDITED) && editor.shows("Red is favoured"));
    editor.click(RUN);
    assert!(editor.shows("Blue is favoured") && !editor.shows(EDITED));
    editor.command(Key::Z);
    assert!(editor.shows(EDITED));
    editor.command(Key::Y);
    assert!(!editor.shows(EDITED), "it is again the scenario that was played");

    editor.click("Units and events");
    assert!(editor.shows("never fired") && editor.shows("never mattered"));
    editor.click("On the map");
    assert!(editor.shows("None in any game"));
    editor.click("Objectives");
    editor.harness.hover_at(editor.at("0202"));
    editor.wait_for("the hex's figures", |editor| editor.shows("Changes hands in 0%"));
}

#[test]
fn a_run_stops_at_a_precision_or_when_told_and_keeps_its_games() {
    let (_temp, mut editor) = new_lab("");
    editor.click("To a precision");
    editor.fill("± points", "10");
    editor.click(RUN);
    assert!(editor.shows("30 games from seed 1"));

    editor.click("So many");
    editor.fill("Games", "1000000");
    editor.harness.get_by_label(RUN).click();
    let until = |editor: &mut Editor, text: &str| {
        while !editor.shows(text) {
            assert!(editor.is_busy() || editor.harness.ctx.has_requested_repaint(), "no {text:?}");
            editor.harness.step();
        }
    };
    editor.harness.step();
    until(&mut editor, "so far from seed 1");
    assert!(editor.shows("of 1,000,000 games") && editor.shows("Time left"));
    editor.harness.key_press(Key::F1);
    until(&mut editor, "% done");
    editor.harness.key_press(Key::F6);
    until(&mut editor, "Time left");
    editor.harness.get_by_label("Stop").click();
    editor.settle();
    assert!(editor.shows("The playtest was cancelled") && editor.shows("Red wins 100%"));
}

#[test]
fn a_change_is_compared_with_the_saved_version_the_base_or_another_scenario() {
    let (temp, mut editor) = new_lab("");
    set_chance(&mut editor, "0");
    editor.key(Key::F6);
    editor.click("What did my change do?");
    editor.click(RUN);
    assert!(editor.shows("Blue wins more often with Coin than with Coin (as saved)"));
    assert!(editor.shows("Plot: The difference"));
    editor.pick("Games shown", "Coin (as saved)");
    assert!(editor.shows("Who wins with Coin (as saved)"));

    editor.pick("File", "Save as variant…");
    editor.type_text("Unlucky");
    editor.click("Save");
    editor.click(RUN);
    assert!(editor.shows("Blue wins more often with Unlucky than with Coin."));

    editor.pick("Against", "Another scenario");
    editor.fill("Scenario", temp.path().join("unlucky.yml").to_str().unwrap());
    editor.click(RUN);
    assert!(
        editor.shows("No game could be played") && editor.shows("Did you mean \"unlucky.yaml\"")
    );
    editor.fill("Scenario", temp.path().join("unlucky.yaml").to_str().unwrap());
    editor.click(RUN);
    assert!(editor.shows("differ by exactly 0") && !editor.shows("No game could be played"));
}

#[test]
fn a_param_is_swept_and_tuned_and_its_value_is_one_edit() {
    let (_temp, mut editor) = new_lab("");
    editor.click("What does a param do?");
    editor.fill("Values", "5..");
    assert!(editor.shows("Mend the values to try"));
    editor.fill("Values", "0,100");
    editor.click(RUN);
    assert!(editor.shows("chance matters") && editor.shows("Plot: Win rate against chance"));
    editor.click("Use chance = 0");
    assert_eq!(editor.scenario().params["chance"], 0);

    editor.click("Which value evens it?");
    editor.fill("Values", "0,50,100");
    editor.click(RUN);
    editor.click("Set chance = 50");
    assert!(
        editor.scenario().params["chance"] == 50 && editor.shows("The scenario has chance = 50")
    );
    editor.command(Key::Z);
    assert_eq!(editor.scenario().params["chance"], 0);
}

#[test]
fn any_game_opens_as_a_replay_and_a_failed_one_shows_its_fault() {
    let script = "rules:on('turn_end', function(g)
      if g.turn == 2 and g:roll('1d2', 'slip') == 1 then error('slipped') end
    end)";
    let (_temp, mut editor) = new_lab(script);
    editor.click(RUN);
    assert!(editor.shows("left out of every rate"));
    editor.click("Replays");
    assert!(editor.shows("did not finish") && editor.shows("scenario.lua:2"));
    editor.click("Watch the typical game");
    assert!(editor.shows("Before the first order"));
    editor.key(Key::End);
    assert_eq!(editor.game().result().unwrap().winner.as_deref(), Some("red"));

    editor.key(Key::F6);
    editor.click("Watch the failed game");
    assert!(editor.shows("slipped") && editor.game().turn() == 2);

    // The next game is a person's again, and a replay asks before it takes that game's place.
    editor.key(Key::F5);
    editor.click("heads");
    editor.key(Key::F6);
    editor.click("Watch the closest game");
    assert!(editor.shows("The game in play is not saved"));
    editor.click("Leave the game");
    assert!(editor.shows("Before the first order"));
}

#[test]
fn results_are_exported_and_never_over_another_kind_of_file() {
    let (temp, mut editor) = new_lab("");
    editor.click(RUN);
    let read = |name: &str| fs::read_to_string(temp.path().join(name)).unwrap();
    editor.pick("Export", "Report, as HTML…");
    enter_path(&mut editor, &temp.path().join("scenario.yaml"));
    assert!(editor.shows("must end in .html") && read("scenario.yaml") == SCENARIO);
    enter_path(&mut editor, &temp.path().join("out"));
    assert!(read("out.html").contains("Red is favoured") && editor.shows("Wrote"));
    for is_there in [false, true] {
        editor.pick("Export", "Every game, as CSV…");
        enter_path(&mut editor, &temp.path().join("out.csv"));
        if is_there {
            assert!(editor.shows("there is a file of that name"));
            editor.key(Key::Enter);
        }
        assert_eq!(read("out.csv").lines().count(), 21);
    }
    editor.pick("Export", "Figures, as JSON…");
    enter_path(&mut editor, &temp.path().join("out.json"));
    let figures: serde_json::Value = serde_json::from_str(&read("out.json")).unwrap();
    assert_eq!(figures["wins"]["red"], 20);
}

#[test]
fn a_scenario_with_errors_plays_no_game_and_says_why() {
    let (_temp, mut editor) = new_lab("this is no Lua");
    editor.key(Key::F8);
    editor.click(RUN);
    assert!(editor.shows("No game could be played") && editor.shows("scenario.lua:1"));
}
