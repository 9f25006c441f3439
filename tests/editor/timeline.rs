//! Looking back through a game, and branching from it.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use sandtable::internals::game::Game;
use tempfile::TempDir;

use crate::driver::Editor;
use crate::files::enter_path;
use crate::play::start;

/// Five orders: two moves and the end of movement, the other side's end, and a move in turn 2.
fn played() -> (Editor, TempDir) {
    let (mut editor, folder) =
        start("rules:on('enter', function(g, u) g:log('{} marches.', u) end)", "Human");
    editor.click_hexes(&["0303", "0302", "0106", "0105"]);
    editor.click("End movement");
    editor.click("End movement");
    editor.click_hexes(&["0302", "0301"]);
    assert!(editor.shows("Order 5 of 5: Adams to 0301"));
    (editor, folder)
}

#[test]
fn buttons_and_keys_step_by_order_phase_and_turn_and_lose_nothing() {
    let (mut editor, _folder) = played();
    let before = editor.game().to_save();
    for (button, key, orders) in [
        ("Back a turn", Key::PageUp, 4),
        ("Back a turn", Key::PageUp, 0),
        ("Forward an order", Key::Period, 1),
        ("Forward a phase", Key::CloseBracket, 3),
        ("Back an order", Key::Comma, 2),
        ("Back a phase", Key::OpenBracket, 0),
        ("Forward a turn", Key::PageDown, 4),
        ("Latest", Key::End, 5),
    ] {
        let from = editor.game().orders_given();
        editor.click(button);
        assert_eq!(editor.game().orders_given(), orders, "{button}");
        editor.key(Key::Home);
        (0..from).for_each(|_| editor.key(Key::Period));
        editor.key(key);
        assert_eq!(editor.game().orders_given(), orders, "{key:?}");
    }
    assert_eq!(editor.game().to_save(), before);
}

#[test]
fn the_slider_and_the_log_lead_to_a_position() {
    let (mut editor, _folder) = played();
    let bar = editor.harness.get_by_label("Timeline").rect();
    let at = |orders: f32| bar.left_center() + vec2(bar.width() * orders / 5.0, 0.0);
    editor.drag(&[at(4.0), at(1.0), at(2.0)]);
    assert!(editor.shows("Order 2 of 5: Clark to 0105") && editor.shows("an earlier position"));
    editor.drag(&[editor.harness.get_by_label("Adams marches.").rect().center()]);
    assert_eq!([editor.place_of("adams"), editor.place_of("clark")], ["0302", "0106"]);
}

#[test]
fn an_order_in_the_past_starts_a_line_and_the_old_one_is_kept() {
    let (mut editor, folder) = played();
    let first = editor.game().to_save();
    editor.key(Key::Home);
    editor.click_hexes(&["0303", "0101"]);
    assert!(!editor.shows("Line of play"), "a refused order starts nothing");
    editor.click_hex("0304");
    assert!(editor.shows("Order 1 of 1: Adams to 0304"));
    editor.command(Key::W);
    assert!(editor.shows("Lines 1 and 2 of the game in play are not saved."));
    editor.click("Cancel");

    editor.pick("Line of play", "Line 1: turn 2, 5 orders, not saved");
    assert_eq!(editor.game().to_save(), first);
    let path = folder.path().join("game.json");
    editor.click("Back a phase");
    editor.command(Key::S);
    enter_path(&mut editor, &path);
    assert_eq!(Game::load(&path).unwrap().game.to_save(), first, "the whole line is saved");
    editor.key(Key::F5);
    assert!(editor.shows("Line 2 of the game in play is not saved."));
    editor.click("Cancel");
    editor.pick("Line of play", "Line 2: turn 1, 1 order, not saved");
    assert_eq!(editor.place_of("adams"), "0304");
}

#[test]
fn the_computer_waits_in_the_past_and_a_change_keeps_the_orders_ahead() {
    let (mut editor, _folder) = start("", "Computer");
    editor.click("End movement");
    let orders = editor.game().orders_given();
    editor.key(Key::Home);
    editor.key(Key::Period);
    assert!(editor.shows("the computer is paused"));
    editor.tab("Map");
    editor.click("Forest");
    editor.click_hex("0102");
    editor.tab("Play");
    assert!(editor.shows("Game replayed") && editor.shows(&format!("Order 1 of {orders}")));
    editor.click("Go on");
    assert!(editor.shows("Line of play"));
}

#[test]
fn another_line_is_deleted_after_asking() {
    let (mut editor, _folder) = played();
    editor.key(Key::Home);
    editor.click_hexes(&["0303", "0304"]);
    editor.pick("Line of play", "Delete line 1");
    editor.click("Cancel");
    editor.pick("Line of play", "Delete line 1");
    editor.click("Delete the line");
    assert!(!editor.shows("Line of play") && editor.shows("Order 1 of 1: Adams to 0304"));
}
