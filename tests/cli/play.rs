use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Desk, ELM_ATTACKS, OAK_MOVES_AND_ELM_ATTACKS, STONY_RUN, has, unit};

/// Asks before anything else happens.
const PARLEY: &str = r#"
rules:on("turn_start", function(g)
  if g:roll("1d6", "mist lifts") <= 3 then
    g.vars.clear_sky = true
    g:log("The mist lifts.")
  end
  local answer = g:choose("union", "parley", { "yield", "Yield", "fight on" })
  if answer == "yield" then
    g:finish({ winner = "confederate", level = "Marginal" })
  elseif answer == "Yield" then
    g:finish({ level = "Truce" })
  end
end)
"#;

#[test]
fn a_script_rolls_asks_and_finishes() {
    let desk = Desk::with_script(PARLEY);
    for (die, vars) in [(3, json!({ "clear_sky": true })), (4, json!({}))] {
        let arguments = format!("play stony --json --dice {die} --save game");
        let [question, end] = &desk.answer(0, &arguments, "yield\n").lines()[..] else { panic!() };
        let options = ["yield", "Yield", "fight on"];
        has(question, json!({ "turn": 1, "phase": "", "side": "union" }));
        has(question, json!({ "kind": "parley", "options": options }));
        let score = json!({ "union": 0, "confederate": 5 });
        has(
            &end["result"],
            json!({ "winner": "confederate", "level": "Marginal", "score": score }),
        );
        assert_eq!(desk.run(0, "show game --json").json()["vars"], vars);
    }
}

#[test]
fn an_answer_is_matched_exactly_and_then_loosely() {
    let desk = Desk::with_script(PARLEY);
    for (typed, winner) in [
        ("Yield\n", Value::Null),
        ("\"Yield\"\n", Value::Null),
        ("YIELD\n", json!("confederate")),
        ("\u{feff}  yield \r\n", json!("confederate")),
        ("yield", json!("confederate")),
    ] {
        let lines = desk.answer(0, "play stony --json", typed).lines();
        has(&lines[1]["result"], json!({ "winner": winner }));
    }
}

#[test]
fn a_wrong_answer_gets_an_error_and_the_decision_again() {
    let input = [&b"yeild\n\n\xff\xfe\n"[..], &[b'y'; 200_000], b"\nyield\n"].concat();
    let lines = Desk::with_script(PARLEY).answer(0, "play stony --json", input).lines();
    assert_eq!(lines.len(), 10);
    for pair in lines[1..9].chunks(2) {
        assert!(pair[0]["error"].is_string());
        assert_eq!(pair[1], lines[0]);
    }
    assert_eq!(lines[9]["result"]["winner"], "confederate");
}

#[test]
fn a_move_and_a_battle_are_built_pick_by_pick() {
    let desk = Desk::new();
    let input = OAK_MOVES_AND_ELM_ATTACKS;
    let lines = desk.answer(0, "play stony --json --dice 1 --save game", input).lines();
    has(&lines[0], json!({ "phase": "movement", "options": ["move oak", "end"] }));
    has(&lines[1], json!({ "picked": ["move oak"] }));
    has(&lines[2], json!({ "phase": "combat", "options": ["attack 0806"] }));
    assert!(lines.iter().all(|line| line.get("options").is_some()));

    // A 1 at 3-1 eliminates the defender.
    let shown = desk.run(0, "show game --json").json();
    has(unit(&shown, "oak"), json!({ "at": "0502" }));
    has(unit(&shown, "ash"), json!({ "at": null, "status": "eliminated" }));
    assert_eq!(shown["score"]["union"], 2);
}

#[test]
fn a_client_can_wait_for_each_line_and_play_to_the_end() {
    let desk = Desk::new();
    let mut command = desk.command("play mill-creek --json --seed 3 --ai confederate --save game");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut result = None;
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        let line: Value = serde_json::from_str(&line.unwrap()).unwrap();
        assert_eq!(result, None, "the result is the last line");
        result = line.get("result").cloned();
        if result.is_none() {
            assert_eq!(line["side"], "union");
            writeln!(input, "{}", line["options"][0].as_str().unwrap()).unwrap();
        }
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(result.unwrap()["score"], desk.run(0, "show game --json").json()["score"]);
}

#[test]
fn a_person_sees_the_options_the_odds_and_the_log() {
    let ran = Desk::new().answer(0, "play stony --dice 1", format!("ned\n{ELM_ATTACKS}"));
    ran.prints(&["[move oak]", "\"ned\" is not one", "66.7%  Dr", "Union: Combat", "Roll 1d6"]);
}

#[test]
fn a_random_seed_is_told_so_that_the_game_can_be_had_again() {
    let desk = Desk::new();
    let arguments = "play stony --ai union --ai confederate=random";
    let first = desk.run(0, arguments);
    let seed = first.err.trim().strip_prefix("Seed: ").unwrap();
    let again = desk.run(0, &format!("{arguments} --seed {seed}"));
    assert_eq!(again.prints(&["Result: "]).out, first.out);
    assert_eq!(again.err, "");
}

#[test]
fn a_script_that_fails_leaves_a_save_of_the_last_good_position() {
    let desk = Desk::with_script("rules:on(\"eliminated\", function()\n  error(\"boom\")\nend)");
    let input = OAK_MOVES_AND_ELM_ATTACKS;
    desk.answer(1, "play stony --json --dice 1 --save game", input)
        .tells(&["scenario.lua:2", "boom"]);
    let shown = desk.run(0, "show game --json").json();
    assert_eq!([&unit(&shown, "oak")["at"], &unit(&shown, "ash")["at"]], ["0502", "0806"]);
    desk.run(0, "replay game");
}

#[test]
fn a_face_that_the_die_lacks_is_an_error() {
    Desk::new().answer(1, "play stony --dice 7", ELM_ATTACKS).tells(&["7", "d6"]);
}

#[test]
fn a_save_that_cannot_be_written_is_refused_before_play() {
    let desk = Desk::new();
    for path in ["nowhere/game", "stony", "stony/scenario.yaml", "stony/scenario.lua"] {
        desk.run(1, &format!("play stony --save {path}")).only_tells(&["cannot save", path]);
    }
    assert_eq!(desk.read("stony/scenario.yaml"), STONY_RUN);
}

#[test]
fn a_program_has_only_the_listed_options() {
    let input = "quit\nhelp\nback\nundo\nshow\nmove oak 0502\n";
    let lines = Desk::new().answer(0, "play stony --json", input).lines();
    assert_eq!(lines.len(), 13);
    for pair in lines[1..].chunks(2) {
        assert!(pair[0]["error"].is_string());
        assert_eq!(pair[1], lines[0]);
    }
}

#[test]
fn a_move_goes_by_way_of_a_hex_and_ends_with_a_facing() {
    let desk = Desk::new();
    desk.write(
        "field.yaml",
        r#"{format: 1, title: Field, rules: skirmish, sides: [blue, red], turns: 2,
        map: {grid: {top: flat, shifted: even, columns: 9, rows: 6}, terrain: {default: open}},
        units: [{id: ash, side: blue, kind: squad, facing: 2, at: "0303"}]}"#,
    );
    for by in ["0402", "0403"] {
        let orders = format!("move ash\nvia {by}\n0503\nface 3\n");
        desk.answer(0, "play field.yaml --json --save game.json", orders);
        let save: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
        has(&save["orders"][0]["move"], json!({ "path": [by, "0503"], "facing": 3 }));
    }
    for (typed, order) in [
        ("move ash face 4", json!({ "path": [], "facing": 4 })),
        ("move ash 0402 face se", json!({ "path": ["0402"], "facing": 3 })),
        ("move ash via 0402 face NE", json!({ "path": ["0402"], "facing": 2 })),
    ] {
        desk.answer(0, "play field.yaml --ai red --save game.json", format!("{typed}\n"));
        let save: Value = serde_json::from_str(&desk.read("game.json")).unwrap();
        has(&save["orders"][0]["move"], order);
    }
    for (typed, why) in [
        ("move ash via 0906 0402", "SK-4"),
        ("move ash via 0301 0604", "it can reach 0604, but not via 0301"),
        ("move ash 0703 face 9", "face 2 (NE), face 3 (SE)"),
    ] {
        desk.answer(0, "play field.yaml --ai red", format!("{typed}\n")).prints(&[why]);
    }
}
