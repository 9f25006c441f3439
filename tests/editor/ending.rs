//! Briefings, notes, reports, matches and giving up.

use egui::Key;

use crate::files::enter_path;
use crate::play::{open, start};

#[test]
fn notes_on_a_turn_are_saved_and_go_into_the_report() {
    let (mut editor, folder) = start("", "Human");
    editor.click_hexes(&["0303", "0403"]);
    editor.click("Your notes");
    editor.fill("Notes on this turn", "Adams goes <first>");
    assert_eq!(editor.game().turn_note(1), "Adams goes <first>");
    editor.click("End here…");
    editor.click("Confederate concedes");
    assert!(editor.shows("Union wins") && editor.shows("Confederate concedes."));
    editor.pick("Game", "After-action report…");
    enter_path(&mut editor, &folder.path().join("story"));
    let page = std::fs::read_to_string(folder.path().join("story.html")).unwrap();
    assert!(page.contains("Adams goes &lt;first&gt;") && page.contains("Union wins: Concession"));
}

#[test]
fn an_offer_to_stop_waits_for_the_other_player() {
    let (mut editor, _folder) = start("", "Human");
    editor.click("End here…");
    editor.click("Offer to stop");
    assert!(editor.shows("Union would stop here") && !editor.shows("Agree to stop"));
    editor.click("End movement");
    editor.click("Agree to stop");
    assert!(editor.shows("Confederate leads by 5 points to 0."));
}

#[test]
fn a_match_shows_no_seed_and_takes_back_no_roll() {
    let (mut editor, _folder) = open("");
    editor.click("▶ New game");
    editor.pick("Confederate player", "Human");
    editor.click("Match: secret dice, no console, no branching, no undo past a roll");
    editor.click("Start");
    assert!(!editor.shows("Seed"));
    editor.click_hexes(&["0303", "0403"]);
    editor.command(Key::Z);
    editor.click_hexes(&["0303", "0503"]);
    editor.click("End movement");
    editor.click_hexes(&["0603", "0503"]);
    editor.click("Roll the attack");
    let orders = editor.game().orders_given();
    editor.command(Key::Z);
    assert_eq!(editor.game().orders_given(), orders);

    editor.key(Key::Home);
    editor.click_hexes(&["0303", "0403"]);
    assert!(editor.shows("A match has one line of play"));
    editor.key(Key::F7);
    editor.fill("Lua to try", "g.turn");
    editor.key(Key::Enter);
    assert!(editor.shows("the console is off in a match"));
}

#[test]
fn a_sides_briefing_is_typed_in_a_form_and_shown_to_its_player() {
    let (mut editor, _folder) = open("");
    editor.tab("Rules");
    for (side, text) in [("For Union", "Press on."), ("For Confederate", "Stand fast.")] {
        editor.click(side);
        editor.fill("Briefing", text);
    }
    assert_eq!(editor.scenario().briefing, None);
    assert_eq!(editor.scenario().briefings["confederate"], "Stand fast.");
    editor.click("▶ New game");
    assert!(editor.shows("Press on.") && !editor.shows("Stand fast."));
}

#[test]
fn two_players_see_only_their_own_strengths_with_a_cover_between() {
    let (mut editor, _folder) = start("rules:include('hidden-strength')", "Human");
    let strength = |editor: &crate::driver::Editor, unit: usize| {
        let asked = move |game: &mut sandtable::internals::game::Game| {
            game.view(None).unwrap().units[unit].fields["strength"].clone()
        };
        editor.harness.state().ask_game(asked).unwrap().recv().unwrap()
    };
    let (adams, polk) = (0, 4);
    editor.click("Show what Union sees");
    assert!(strength(&editor, adams) == 6 && strength(&editor, polk).is_null());
    editor.pick("Seen by", "Everything");
    assert_eq!(strength(&editor, polk), 2);
    editor.pick("Seen by", "The player");
    editor.click("Show what Union sees");

    editor.click_hexes(&["0303", "0403"]);
    editor.click("End movement");
    assert!(editor.shows("Confederate is to decide") && !editor.shows("Victory points"));
    editor.click("Show what Confederate sees");
    assert!(strength(&editor, adams).is_null() && strength(&editor, polk) == 2);
    editor.click_hexes(&["0603", "0503"]);
    editor.click("End movement");
    editor.click_hexes(&["0403", "0503"]);
    assert!(editor.shows("2 to 3: 1-2 (if each unknown is 3)"));
}
