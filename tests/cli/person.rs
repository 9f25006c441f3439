//! `play` without `--json`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::{Desk, OAK_MOVES_AND_ELM_ATTACKS, unit};

/// The save after some input.
fn saved(desk: &Desk, flags: &str, input: &str) -> String {
    desk.answer(0, &format!("play stony --seed 4 --save game {flags}"), input);
    desk.read("game")
}

#[test]
fn a_game_that_is_killed_is_not_lost() {
    let desk = Desk::new();
    let mut command = desk.command("play stony --seed 1 --save game");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "move oak 0502").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("[attack 0806]")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(unit(&desk.run(0, "show game --json").json(), "oak")["at"], "0502");
}

#[test]
fn the_briefing_help_and_position_are_shown_and_quit_stops() {
    let desk = Desk::new();
    desk.change("mods: []", "briefing: Take the town.");
    let ran = desk.answer(0, "play stony --save game", "help\nShow\nquit\nmove oak 0502\n");
    ran.prints(&["Take the town.", "or quit.", "Drop the picks", "due turn 3"]);
    assert_eq!(unit(&desk.run(0, "show game --json").json(), "oak")["at"], "0202");
}

#[test]
fn an_option_comes_before_a_command() {
    let desk = Desk::with_script(
        "rules:on('turn_start', function(g)\n\
           g:log('Chosen: ' .. g:choose('union', 'parley', { 'quit', 'stay' }))\nend)",
    );
    desk.answer(0, "play stony", "quit\n").prints(&["Chosen: quit"]);
}

#[test]
fn the_picks_of_an_order_may_share_a_line() {
    let desk = Desk::new();
    let one_by_one = saved(&desk, "", OAK_MOVES_AND_ELM_ATTACKS);
    for input in [
        "move oak 0502\nattack 0806 with elm roll\n",
        "Move Oak  0502\nattack 0806, with elm\nroll\n",
        "move oak\nback\nmove oak 0502\nattack 0806 with elm\nback\nattack 0806 with elm roll\n",
        "move oak 0604\nmove oak 0303 end\nmove oak 0502\nattack 0806 with elm roll\n",
    ] {
        assert_eq!(saved(&desk, "", input), one_by_one, "{input}");
    }
}

#[test]
fn undo_goes_back_to_the_players_own_decision() {
    let desk = Desk::new();
    // With Elm out of contact, the Union's turn is its moves alone, and the computer's follows.
    desk.change("at: \"0706\"", "at: \"0101\"");
    // Both are too strong to attack, so no roll is taken back.
    desk.change("strength: 5, at", "strength: 50, at");
    desk.change("strength: 6, at", "strength: 60, at");
    let flags = "--ai confederate";
    let first = "move oak 0201\n";
    assert_eq!(saved(&desk, flags, &format!("{first}end\nundo\n")), saved(&desk, flags, first));
    assert_eq!(
        saved(&desk, flags, &format!("{first}end\nundo\nundo\nundo\nend\n")),
        saved(&desk, flags, "end\n")
    );
}

#[test]
fn undo_leaves_the_game_alone_before_a_players_first_decision() {
    let desk = Desk::new();
    let untouched = saved(&desk, "--ai union", "");
    let ran = desk.answer(0, "play stony --seed 4 --save game --ai union", "undo\n");
    ran.prints(&["no earlier decision"]);
    assert_eq!(desk.read("game"), untouched);
}

#[test]
fn a_move_that_is_not_allowed_gets_its_rule() {
    for (input, reason) in [
        ("move oak\n0604\n", "(BG-8): No unit may enter"),
        ("move oak 0604\n", "(BG-8)"),
        ("move elm 0705\n", "(BG-18)"),
        ("move elm\n", "(BG-18)"),
        ("move oak 0902\n", "off the map"),
    ] {
        let ran = Desk::new().answer(0, "play stony", input);
        assert!(!ran.prints(&[reason]).out.contains("Did you mean"), "{input}");
    }
}

#[test]
fn only_a_slip_of_the_fingers_gets_a_suggestion() {
    let desk = Desk::new();
    desk.answer(0, "play stony", "mvoe oak\n").prints(&["Did you mean \"move oak\"?"]);
    let ran = desk.answer(0, "play stony", "send\nand\nredo\nexit\n");
    assert!(!ran.prints(&["\"exit\" is not one"]).out.contains("\"end\""));
}
