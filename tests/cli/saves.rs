//! `replay`, and saves as the GAME of other commands.

use serde_json::{Value, json};

use crate::{Desk, ELM_ATTACKS, OAK_MOVES_AND_ELM_ATTACKS, has, unit};

#[test]
fn a_save_replays_whatever_becomes_of_its_scenario() {
    let desk = Desk::with_script(
        "rules:wrap(\"turn_title\", function(_, _, turn) return turn .. \" o'clock\" end)",
    );
    let arguments = "play stony --seed 5 --ai union --ai confederate --save game.yaml";
    let played = desk.run(0, arguments).out;
    let replayed = desk.run(0, "replay game.yaml");
    replayed.prints(&[
        "Turn 2 of 5 (2 o'clock)",
        "  Union: Combat",
        " attacks with ",
        "Result: ",
        &played,
    ]);

    desk.write("stony/scenario.lua", "error(\"changed\")");
    desk.change("strength: 6", "strength: 1");
    assert_eq!(desk.run(0, "replay game.yaml").out, replayed.out);
    std::fs::remove_dir_all(desk.path("stony")).unwrap();
    assert_eq!(desk.run(0, "replay game.yaml").out, replayed.out);
}

#[test]
fn a_game_goes_on_from_a_save_as_if_unbroken() {
    let desk = Desk::new();
    desk.answer(0, "play stony --seed 9 --save whole", OAK_MOVES_AND_ELM_ATTACKS);
    desk.answer(0, "play stony --seed 9 --save parts", "move oak\n0502\n");
    desk.run(0, "replay parts").prints(&["Oak Brigade", "not over"]);
    let told = desk.run(0, "explain parts attack oak 0604 --json").json();
    assert!(told["reason"].as_str().unwrap().contains("0502"));

    desk.answer(0, "play parts --seed 1234 --save parts", "attack 0806\nwith elm\nroll\n");
    assert_eq!(desk.read("parts"), desk.read("whole"));
}

#[test]
fn dice_given_with_a_save_are_the_next_to_be_rolled() {
    let desk =
        Desk::with_script("rules:on(\"game_start\", function(g) g:roll(\"3d6\", \"omens\") end)");
    desk.run(0, "play stony --seed 2 --save start");
    // At 3-1, a 6 is an exchange, which costs the attacker too, and a 1 is not.
    for (die, status) in [(6, "eliminated"), (1, "on_map")] {
        desk.answer(0, &format!("play start --dice {die} --save game"), ELM_ATTACKS);
        has(unit(&desk.run(0, "show game --json").json(), "elm"), json!({ "status": status }));
        desk.run(0, "replay game").prints(&["omens", &format!("): {die}\n")]);
    }
}

#[test]
fn a_finished_save_gives_its_result_again() {
    let desk = Desk::new();
    let end = desk.run(0, "play stony --json --ai union --ai confederate --save game").json();
    assert_eq!(desk.run(0, "play game --json").json(), end);
    assert_eq!(desk.run(0, "show game --json").json()["result"], end["result"]);
}

#[test]
fn a_save_that_does_not_reproduce_fails_replay_but_still_opens() {
    let desk = Desk::new();
    desk.answer(0, "play stony --dice 1 --save game", ELM_ATTACKS);
    desk.run(0, "play game --ai union --ai confederate --save game");
    let mut save: Value = serde_json::from_str(&desk.read("game")).unwrap();
    save["setup"]["dice"] = json!([2]);
    desk.write("game", save.to_string());

    desk.run(1, "replay game").tells(&["does not reproduce"]);
    let shown = desk.run(0, "show game --json").tells(&["warning", "does not replay"]).json();
    has(unit(&shown, "ash"), json!({ "status": "eliminated" }));
}

#[test]
fn a_damaged_save_is_named_as_such() {
    let desk = Desk::new();
    desk.run(0, "play stony --save game");
    desk.write("half", &desk.read("game").as_bytes()[..500]);
    for arguments in ["replay half", "show half", "play half", "replay stony/scenario.lua"] {
        desk.run(1, arguments).only_tells(&["not a whole Sandtable save"]);
    }
    desk.run(1, "replay missing").only_tells(&["missing", "cannot read"]);
    desk.run(1, "playtest game").only_tells(&["a saved game, not a scenario"]);
}

#[test]
fn a_scenario_is_not_replayed() {
    let desk = Desk::new();
    for source in ["mill-creek", "stony", "stony/scenario.yaml"] {
        let mend = format!("play {source} --save");
        desk.run(1, &format!("replay {source}")).only_tells(&["a scenario, not a saved", &mend]);
    }
}

#[test]
fn only_a_save_or_an_empty_file_is_written_over() {
    let desk = Desk::new();
    desk.write("notes.txt", "Buy flour.");
    for flags in ["", "--json"] {
        let ran = desk.run(1, &format!("play stony --save notes.txt {flags}"));
        ran.only_tells(&["notes.txt", "not a saved game"]);
    }
    assert_eq!(desk.read("notes.txt"), "Buy flour.");

    desk.write("game", "");
    for seed in [1, 2] {
        desk.run(0, &format!("play stony --seed {seed} --save game"));
        desk.run(0, "replay game").prints(&[&format!("(seed {seed})")]);
    }
}
