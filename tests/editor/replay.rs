//! The game in play follows changes to the scenario, and slow scripts hold nothing up.

use std::fs;
use std::sync::mpsc::{Sender, channel};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use tempfile::TempDir;

use crate::driver::Editor;
use crate::files::enter_path;
use crate::play::{open, start};

/// Refuses Adams any move, at line 2.
const GROUNDED: &str = r#"rules:wrap("reach", function(inner, g, unit)
  if unit.id == "adams" then return refuse("H-1", "Adams waits for orders.") end
  return inner(g, unit)
end)"#;

/// Gives the Union points for each hex that it enters.
fn bounty(points: u32) -> String {
    format!("rules:on('enter', function(g) g:add_score('union', {points}, 'Marching') end)")
}

/// Saves the script in another program, and comes back to the window.
fn rewrite(editor: &mut Editor, folder: &TempDir, script: &str) {
    fs::write(folder.path().join("scenario.lua"), script).unwrap();
    editor.harness.event(Event::WindowFocused(true));
    editor.settle();
}

#[test]
fn a_saved_script_takes_effect_in_mid_game_with_the_same_dice() {
    let luck = "\nrules:on('enter', function(g) g:roll('1d1000', 'luck') end)";
    let (mut editor, folder) = start(&(bounty(1) + luck), "Human");
    editor.click_hexes(&["0303", "0304"]);
    let roll = editor.game().log().into_iter().find(|line| line.roll.is_some()).unwrap();
    assert!(editor.shows("Union: 1") && editor.shows("Marching"));

    let omen = "\nrules:on('enter', function(g) g:roll('1d1000', 'omen') end)";
    rewrite(&mut editor, &folder, &(bounty(30) + omen + luck));
    assert!(editor.shows("Game replayed to turn 1") && editor.shows("Union: 30"));
    assert!(editor.shows("omen") && editor.shows(&roll.text));
    editor.command(Key::Z);
    assert!(editor.shows("Union: 0") && editor.place_of("adams") == "0303");
}

#[test]
fn an_order_that_is_no_longer_legal_stops_the_replay_and_the_old_game_is_kept() {
    let (mut editor, folder) = start("", "Human");
    editor.click_hexes(&["0106", "0105", "0303", "0202"]);
    rewrite(&mut editor, &folder, GROUNDED);
    for text in ["Replay stopped in turn 1", "Union can no longer", "Adams to 0202", "H-1: Adams"] {
        assert!(editor.shows(text), "{text}");
    }
    assert_eq!([editor.place_of("clark"), editor.place_of("adams")], ["0105", "0303"]);
    editor.click_link("Open scenario.lua:2");
    editor.click("Replay stopped in turn 1");

    editor.click("Return to the old game");
    assert_eq!(editor.place_of("adams"), "0202");
    rewrite(&mut editor, &folder, &bounty(1));
    assert!(editor.shows("Union: 0"), "the old game keeps its rules");
    editor.click("Replay under the open scenario");
    assert!(editor.shows("Union: 2"));
}

#[test]
fn the_old_game_has_the_changes_that_it_took_before_the_one_that_stopped_it() {
    let (mut editor, folder) = start("", "Human");
    editor.click_hexes(&["0303", "0202"]);
    rewrite(&mut editor, &folder, &bounty(7));
    rewrite(&mut editor, &folder, GROUNDED);
    editor.click("Return to the old game");
    assert!(editor.shows("Union: 7") && editor.place_of("adams") == "0202");
}

#[test]
fn an_error_that_only_the_replay_meets_is_shown_beside_its_line() {
    let (mut editor, folder) = start("", "Human");
    editor.click_hexes(&["0303", "0304"]);
    rewrite(&mut editor, &folder, "\nrules:on('enter', function(g) error('Mud!') end)");
    editor.tab("Rules");
    editor.click("Lua");
    assert!(editor.shows("Mud!") && editor.shows("scenario.lua:2") && editor.shows("1 error"));
    rewrite(&mut editor, &folder, &bounty(1));
    assert!(!editor.shows("Mud!"));
}

#[test]
fn painting_replays_the_game_and_undoing_that_brings_all_of_it_back() {
    let (mut editor, _folder) = start("", "Human");
    editor.click_hexes(&["0303", "0304", "0106", "0105"]);
    editor.tab("Map");
    editor.click("River");
    editor.click_hex("0304");
    assert!(editor.shows("Replay stopped in turn 1"));
    assert_eq!(editor.game().orders_given(), 0);
    editor.command(Key::Z);
    editor.click("Game replayed to turn 1");
    assert_eq!([editor.place_of("adams"), editor.place_of("clark")], ["0304", "0105"]);
    assert!(editor.shows("Order 2 of 2") && !editor.shows("Line of play"));
}

#[test]
fn a_script_with_an_error_leaves_the_last_good_rules_running() {
    let (mut editor, folder) = start(&bounty(1), "Human");
    editor.click_hexes(&["0303", "0304"]);
    let fails_in_play = "\nrules:on('enter', function(g) while true do end end)";
    for broken in ["\nlocal = 1", fails_in_play] {
        rewrite(&mut editor, &folder, broken);
        assert!(editor.shows("Game keeps its last good rules") && editor.shows("scenario.lua:2"));
    }
    editor.click_hexes(&["0106", "0105"]);
    assert!(editor.shows("Union: 2"));
    rewrite(&mut editor, &folder, &bounty(4));
    assert!(editor.shows("Union: 8") && !editor.shows("scenario.lua:2"));
}

#[test]
fn following_can_be_turned_off_and_a_loaded_game_keeps_its_own_rules() {
    let (mut editor, folder) = start(&bounty(1), "Human");
    editor.click_hexes(&["0303", "0304"]);
    let elsewhere = tempfile::tempdir().unwrap();
    editor.command(Key::S);
    enter_path(&mut editor, &elsewhere.path().join("game.json"));
    editor.click("Follow changes to the scenario");
    rewrite(&mut editor, &folder, &bounty(2));
    assert!(editor.shows("Union: 1") && editor.shows("The scenario has changed."));
    editor.click("Follow changes to the scenario");
    assert!(editor.shows("Union: 2"));

    editor.click("Load…");
    editor.click("Load");
    rewrite(&mut editor, &folder, &bounty(3));
    assert!(editor.shows("Union: 1"));
    editor.click("Replay under the open scenario");
    assert!(editor.shows("Union: 3"));
}

impl Editor {
    pub fn click_link(&mut self, text: &str) {
        use egui_kittest::kittest::Queryable;
        self.drag(&[self.harness.get_by_label(text).rect().center()]);
    }

    /// Keeps the game's thread busy until the sender is dropped.
    fn hold_game(&mut self) -> Sender<()> {
        let (release, released) = channel::<()>();
        self.harness.state().ask_game(move |_| released.recv().ok()).unwrap();
        release
    }

    /// Clicks, without waiting for what that starts.
    fn tap(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.harness.run_steps(2);
    }

    fn run_until_it_shows(&mut self, text: &str) {
        while !self.shows(text) {
            assert!(self.is_busy() || self.harness.ctx.has_requested_repaint(), "no {text:?}");
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.harness.step();
        }
        self.harness.step();
    }
}

#[test]
fn clicks_made_while_the_game_works_count_for_their_own_decision() {
    let (mut editor, _folder) = start("", "Human");
    let held = editor.hold_game();
    for label in ["0303", "0202", "0106", "0105"] {
        editor.tap(editor.at(label));
    }
    let end = editor.position_of("End movement");
    editor.tap(end);
    editor.tap(end);
    drop(held);
    editor.settle();
    assert_eq!([editor.place_of("adams"), editor.place_of("clark")], ["0202", "0105"]);
    assert_eq!(editor.game().orders_given(), 3, "the second click ended nothing");
    assert!(editor.shows("your last click was not used"));
}

#[test]
fn slow_work_is_named_and_the_computer_can_be_paused_or_the_game_left() {
    let (mut editor, _folder) = start("", "Human");
    let held = editor.hold_game();
    editor.tap(editor.position_of("Union player"));
    editor.tap(editor.position_of("Computer"));
    editor.run_until_it_shows("The rules are working");
    editor.tap(editor.position_of("Pause"));
    drop(held);
    editor.settle();
    assert!(editor.shows("the computer is paused") && editor.game().orders_given() == 0);

    let held = editor.hold_game();
    editor.tap(editor.position_of("Go on"));
    editor.run_until_it_shows("The computer is thinking");
    editor.tap(editor.position_of("Leave the game"));
    assert!(editor.shows("No game is in play"));
    drop(held);
    editor.settle();
}

#[test]
fn an_endless_loop_ends_in_its_error_while_the_window_is_used() {
    let (mut editor, _folder) =
        start("rules:on('enter', function() while true do end end)", "Human");
    editor.click_hex("0303");
    editor.tap(editor.at("0304"));
    editor.harness.key_press(Key::F1);
    editor.harness.run_steps(2);
    editor.tap(editor.position_of("River"));
    editor.settle();
    editor.tab("Play");
    assert!(editor.shows("scenario.lua:1") && editor.shows("endless loop"));
    assert_eq!(editor.place_of("adams"), "0303");
}

#[test]
fn play_goes_on_after_a_script_has_run_out_of_memory_or_of_stack() {
    for (body, words) in [
        ("local s = 'x' while true do s = s .. s end", "MiB of memory"),
        ("local function f() return 1 + f() end f()", "calls itself"),
    ] {
        let (mut editor, _folder) =
            start(&format!("rules:on('enter', function() {body} end)"), "Human");
        editor.click_hex("0303");
        editor.click_hex("0304");
        assert!(editor.shows("scenario.lua:1") && editor.shows(words));
        assert_eq!(editor.place_of("adams"), "0303");
        editor.click("End movement");
        assert_eq!(editor.game().orders_given(), 1);
    }
}

#[test]
fn one_key_starts_a_game_unless_it_would_lose_one() {
    let (mut editor, _folder) = open("");
    editor.key(Key::F5);
    editor.pick("Confederate player", "Human");
    editor.key(Key::F5);
    editor.click("End movement");
    assert!(editor.shows("Confederate: Movement") && editor.shows("End movement"));
    editor.key(Key::F5);
    assert!(editor.shows("The game in play is not saved."));
    editor.click("Start");
    assert_eq!(editor.game().orders_given(), 0);
}
