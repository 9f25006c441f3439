//! At the keyboard: names for hexes, orders with a follow-up question, and resuming.

use crate::{Desk, unit};

/// `sail oak` leads to a question of where, and so does `drift oak`, after a roll.
const VOYAGE: &str = "rules:on('turn_start', function(g)
  local oak = g:unit('oak')
  local orders = { { unit = oak, action = 'sail' }, { unit = oak, action = 'drift' } }
  if g:choose('union', 'departure', orders).action == 'drift' then g:roll('1d6', 'wind') end
  local hexes = { g:hex('0101'), g:hex('0102'), g:hex('0103'), g:hex('0104'), g:hex('0604') }
  local labels = { ['0101'] = 'Port Royal: 1 turn', ['0102'] = 'Bay: 1 turn', ['0103'] = 'Bay: 2 turns' }
  g:log('Bound for {}.', g:choose('union', 'destination', hexes, { labels = labels }))
end)";

#[test]
fn a_hex_is_shown_with_its_caption_and_taken_by_its_name() {
    let desk = Desk::with_script(VOYAGE);
    let ran = desk.answer(0, "play stony", "sail oak\nbay\nport royal\n");
    ran.prints(&["[0101]  Port Royal: 1 turn", "Type 0102 or 0103.", "Bound for 0101."]);
    desk.answer(0, "play stony", "sail oak\nStony Town\n").prints(&["Bound for 0604."]);
}

#[test]
fn a_move_may_name_a_place() {
    let desk = Desk::new();
    desk.change("  places:", "  places:\n    Far Bank: [\"0502\"]");
    let ran = desk.answer(0, "play stony --save game", "move oak stony town\nmove oak Far Bank\n");
    ran.prints(&["Stony Town is 0604. Illegal (BG-8)"]);
    assert_eq!(unit(&desk.run(0, "show game --json").json(), "oak")["at"], "0502");
}

#[test]
fn words_that_are_left_over_answer_the_next_question() {
    let desk = Desk::with_script(VOYAGE);
    let play = |input: &str| {
        let ran = desk.answer(0, "play stony --seed 1 --save game", input);
        (desk.read("game"), ran)
    };
    let (apart, untouched) = (play("sail oak\n0101\n").0, play("").0);
    assert_eq!(play("sail oak 0101\n").0, apart);
    assert_eq!(play("sail oak 0505\nsail oak Port Royal\n").0, apart);
    for (line, why) in [
        ("sail oak 0505\n", "is no answer to the next question"),
        ("drift oak 0101\n", "the next question will ask"),
    ] {
        let (save, ran) = play(line);
        assert!(!ran.prints(&[why]).out.contains("wind"));
        assert_eq!(save, untouched, "{line}");
    }
}

#[test]
fn back_in_a_follow_up_question_points_to_undo() {
    let ran = Desk::with_script(VOYAGE).answer(0, "play stony", "sail oak\nback\n");
    ran.prints(&["Type undo to take back the order that led here."]);
}

#[test]
fn a_resumed_game_shows_only_its_latest_events() {
    let desk = Desk::with_script(
        "rules:on('turn_start', function(g)
           g:log('Dawn {}.', g.turn)
           if g.turn == 4 then g:choose('union', 'parley', { 'talk', 'fight' }) end
         end)
         rules:sequence({ { name = 'rest', step = function() end } })",
    );
    desk.change("mods: []", "briefing: Take the town.");
    let ran = desk.run(0, "play stony --save game --ai confederate");
    ran.prints(&["Dawn 1.", "You are asked for Union. The computer plays Confederate."]);
    let ran = desk.run(0, "play game");
    ran.prints(&["Turn 3 of 5", "Dawn 3.", "Dawn 4.", "sandtable replay game"]);
    ran.prints(&["You are asked for Union and Confederate."]);
    assert!(!ran.out.contains("Dawn 2.") && !ran.out.contains("Take the town."), "{}", ran.out);
    desk.answer(0, "play game", "briefing\n").prints(&["Take the town."]);
}
