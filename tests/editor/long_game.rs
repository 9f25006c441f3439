//! What keeps a long game pleasant: the record sheets, the sequence of play and the log.

use std::fs;

use egui::{Key, Rect};
use egui_kittest::kittest::Queryable;
use sandtable::internals::game::Game;
use tempfile::TempDir;

use crate::driver::Editor;
use crate::files::enter_path;
use crate::play::start;

/// Each side is asked once a turn. Dusk asks nothing, and the muster comes on turn 2 only.
const DAYS: &str = r#"
local columns = {}
for day = 1, 60 do
  columns[day] = { name = day, title = "Day " .. day, group = day <= 30 and "June" or "July" }
end
rules:declare("sheets", {
  { name = "diary", columns = columns, rows = { "Sky", { title = "Net", group = "Points" } } },
  { name = "tally", columns = { "All" }, rows = { "Days" }, notes = true },
})
rules:sequence({
  { name = "dawn", step = function(g)
    g:set_cell("diary", "Sky", 20 * g.turn, "Downpour")
    g:set_cell("diary", "Net", 20 * g.turn, -15 * g.turn)
    g:set_cell("tally", "Days", "All", g.turn)
    g:log("The sun rises on day {}.", g.turn)
  end },
  { name = "muster", when = function(g) return g.turn == 2 end, step = function() end },
  { name = "day", phases = {
    { name = "orders", each_side = true, step = function(g, side)
      g:choose(side, "orders", { "March" })
    end },
    { name = "rest", step = function() end },
  } },
  { name = "dusk", step = function(g) g:log("The sun sets on day {}.", g.turn) end },
})
rules:wrap("turn_title", function(_, _, turn) return turn .. " June" end)
"#;

fn on_turn(turn: u32, script: &str) -> (Editor, TempDir) {
    let (mut editor, folder) = start(&format!("{DAYS}{script}"), "Computer");
    (1..turn).for_each(|_| editor.click("March"));
    (editor, folder)
}

fn rect_of(editor: &Editor, label: &str) -> Rect {
    editor.harness.get_by_label(label).rect()
}

#[test]
fn a_sheet_opens_at_its_latest_entry_and_keeps_its_titles_in_view() {
    let (mut editor, _folder) = on_turn(3, "");
    editor.click("Record sheets");
    assert!(editor.shows("Net, July Day 60: -45") && !editor.shows("June Day 20"));
    let window = editor.harness.ctx.content_rect();
    assert!(window.contains_rect(rect_of(&editor, "Row Net")));
    editor.command(Key::Z);
    assert!(editor.shows("Sky, July Day 40: Downpour") && !editor.shows("Day 60: -45"));
    editor.click("Tally");
    assert!(editor.shows("Days, All: 2"));
    editor.click("Back to the map");
    editor.tab("Map");
    editor.key(Key::F10);
    assert!(editor.shows("Days, All: 2"));
    editor.key(Key::Escape);
    assert!(editor.shows("Turn 2 of 3"));
}

#[test]
fn rules_with_no_sheet_offer_none() {
    let (mut editor, _folder) = start("", "Human");
    editor.key(Key::F10);
    assert!(!editor.shows("Record sheets") && editor.shows("Turn 1 of 3"));
}

#[test]
fn notes_outlast_a_replay_and_are_saved_and_exported() {
    let (mut editor, folder) = on_turn(2, "");
    editor.click("Record sheets");
    editor.click("Tally");
    editor.fill("Notes", "=Hold");
    editor.command(Key::Z);
    assert_eq!(editor.game().turn(), 2, "undo in the box takes back no order");
    editor.fill("Notes", "=Hold the mill");
    editor.tab("Map");
    editor.click("Forest");
    editor.click_hex("0102");
    editor.tab("Play");

    editor.click("Export CSV…");
    enter_path(&mut editor, &folder.path().join("scenario.yaml"));
    assert!(editor.shows("a sheet is written as CSV"));
    let [csv, save] = ["tally.csv", "game.json"].map(|name| folder.path().join(name));
    enter_path(&mut editor, &csv);
    assert!(editor.shows("Exported as"));
    let text = "\u{feff}Tally,All\nDays,2\n,\nNotes,\n'=Hold the mill,\n";
    assert_eq!(fs::read_to_string(csv).unwrap(), text);
    editor.command(Key::S);
    enter_path(&mut editor, &save);
    assert_eq!(Game::load(&save).unwrap().game.sheet("tally").unwrap().notes, "=Hold the mill");
}

#[test]
fn notes_on_a_finished_game_are_not_dropped_unasked() {
    let (mut editor, _folder) = on_turn(4, "");
    assert!(editor.shows("The game is over"));
    editor.click("Record sheets");
    editor.click("Tally");
    editor.fill("Notes", "Well fought");
    editor.command(Key::W);
    assert!(editor.shows("The game in play is not saved."));
}

#[test]
fn the_phase_opens_to_the_sequence_of_play() {
    let (mut editor, _folder) = on_turn(1, "");
    assert!(editor.shows("Day ›") && !editor.shows("Dusk, to come"));
    editor.click("Now: Union: Orders");
    for row in ["Dawn, done", "Muster, skipped", "Orders (Union), now", "Dusk, to come"] {
        assert!(editor.shows(row), "{row}");
    }
    editor.click("Day, now");
    assert!(!editor.shows("Rest, to come"));
    editor.key(Key::Escape);
    editor.click("March");
    editor.click("Now: Union: Orders");
    assert!(editor.shows("Muster, done"));
}

#[test]
fn old_turns_fold_once_the_player_has_had_them_in_view() {
    let (mut editor, _folder) = on_turn(3, "");
    assert!(!editor.shows("on day 1."));
    assert!(editor.shows("sets on day 2.") && editor.shows("rises on day 3."), "both are news");
    editor.click("Turn 2 · 2 June");
    editor.click("Turn 3 · 3 June");
    editor.click("Turn 1 · 1 June");
    assert!(editor.shows("sets on day 1.") && !editor.shows("day 2.") && !editor.shows("day 3."));
    editor.click("Dusk");
    assert!(editor.shows("rises on day 1.") && !editor.shows("sets on day 1."));
}

#[test]
fn a_search_counts_its_matches_steps_through_them_and_follows_an_undo() {
    let (mut editor, _folder) = on_turn(3, "");
    editor.fill("Search the log", "SUN RISES");
    assert!(editor.shows("3 of 3 · Turn 3") && !editor.shows("on day 1."));
    editor.key(Key::Enter);
    editor.click("Earlier match");
    assert!(editor.shows("1 of 3 · Turn 1") && editor.shows("rises on day 1."));
    editor.command(Key::Z);
    assert!(editor.shows("1 of 2 · Turn 1"));
    editor.fill("Search the log", "moon");
    assert!(editor.shows("No line matches"));
    editor.click("End the search");
    assert!(!editor.shows("No line matches"));
}

#[test]
fn only_what_is_near_the_view_of_a_long_log_is_laid_out() {
    let script = r#"rules:on("turn_end", function(g)
      for line = 1, 10000 do g:log("Entry {} of turn {}.", line, g.turn) end
    end)"#;
    let (mut editor, _folder) = on_turn(3, script);
    let laid_out = |editor: &Editor| editor.harness.query_all_by_label_contains("Entry ").count();
    assert!(editor.shows("Entry 10000 of turn 2.") && laid_out(&editor) < 200);

    let is_in_view = |editor: &Editor, label| {
        let top = rect_of(editor, "Search the log").bottom();
        (top..editor.position_of("Save…").y).contains(&rect_of(editor, label).top())
    };
    // Each side's order, the sunset and the sunrise are new as well.
    editor.click("10004 new");
    assert!(is_in_view(&editor, "The sun sets on day 2."));
    editor.fill("Search the log", "entry 777 of turn 1");
    assert!(editor.shows("1 of 1 · Turn 1") && is_in_view(&editor, "Entry 777 of turn 1."));
    assert!(laid_out(&editor) < 200);
}
