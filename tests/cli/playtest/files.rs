use serde_json::{Value, json};

use super::coin::{coin, each_turn, number};
use crate::{Desk, has, holds};

#[test]
fn the_rows_come_in_order_of_seed_and_add_up_to_the_result() {
    let desk = coin("");
    desk.write("games.csv", "old");
    let report = desk.toss("--games 500 --seed 7 --jobs 6 --csv games.csv");
    let rows = desk.rows("games.csv");
    assert!(rows.iter().map(|row| number(&row["seed"]) as u64).eq(7..507));
    assert_eq!(report["wins"]["red"], rows.iter().filter(|row| row["winner"] == "red").count());
    let lost = rows.iter().find(|row| row["winner"] == "blue").unwrap();
    has(lost, json!({ "result": "win", "score_blue": "1", "margin": "-1", "turn": "4" }));
}

#[test]
fn names_stay_text_in_every_output() {
    const EVIL: &str =
        r#"</title></svg><script>alert(1)</script><img src=x onerror=\"y\"> \e[31m&amp;"#;
    let desk = coin(&each_turn(&format!(
        "g:move(g:units()[1], '0103')\nif g:roll('1d9', 'x') == 1 then error([[{EVIL}]]) end"
    )));
    for (old, start) in [("Coin", "="), ("Well", "w"), ("blue", "@")] {
        desk.replace("coin/scenario.yaml", old, &format!("\"{start}{EVIL}\""));
    }
    desk.replace("coin/scenario.yaml", "id: fly,", &format!("id: fly, name: \"{EVIL}\","));
    desk.replace("coin/rules.lua", "\"blue\"", "g.sides[2]");
    desk.extend(&format!(
        "author: \"{EVIL}\"\nobjectives: [{{place: \"w{EVIL}\", points: 0}}]\n\
         victory: {{levels: [{{name: \"-{EVIL}\", lead: 1}}]}}\n\
         events: [{{name: \"{EVIL}\", when: {{flag: x}}, then: [{{message: x}}]}}]\n"
    ));
    desk.write(
        "coin/rules.lua",
        desk.read("coin/rules.lua")
            + "rules:declare('params', { { name = 'word', default = '' } })",
    );
    for flags in ["", "--against coin", "--sweep word=<img>,<script>"] {
        let ran = desk.run(1, &format!("playtest coin --report r.html --csv r.csv {flags}"));
        assert!(ran.out.contains("<script>") && !ran.out.contains('\x1b'));
        let page = desk.read("r.html");
        holds(&page, &["&lt;script&gt;alert(1)", "&amp;amp;", "<svg"]);
        assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("=\"y\">"));
        assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
        let cells = desk.rows("r.csv").into_iter().flat_map(|row| row.as_object().unwrap().clone());
        for (name, cell) in cells.map(|(name, cell)| (name, cell.as_str().unwrap().to_owned())) {
            let is_formula = |text: &str| text.starts_with(['=', '+', '-', '@']) && text != "-1";
            assert!(!is_formula(&name) && !is_formula(&cell), "{name}: {cell}");
        }
    }
    let title = desk.run(1, "playtest coin --json").json()["title"].take();
    holds(title.as_str().unwrap(), &["=</title></svg><script>"]);
}

#[test]
fn the_report_needs_no_other_file_however_little_there_is_to_show() {
    let never = coin(&each_turn("error('no')"));
    for (desk, status, flags) in [
        (&Desk::new(), 0, "stony --games 3"),
        (&coin(""), 0, "coin --games 1 --sweep chance=5"),
        (&coin(""), 0, "coin --games 9 --tune fair --compare-levels"),
        (&never, 1, "coin --games 2 --against coin"),
        (&never, 1, "coin --games 2 --tune chance"),
    ] {
        desk.run(status, &format!("playtest {flags} --report r.html"));
        let page = desk.read("r.html").replace("xmlns=\"http://www.w3.org/2000/svg\"", "");
        holds(&page, &["<!DOCTYPE html>", "quick on both sides"]);
        for part in ["http:", "https:", "src=", "url(", "@import", "NaN", "inf%"] {
            assert!(!page.contains(part), "{part} with {flags}");
        }
        assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
    }
}

#[test]
fn a_saved_game_is_the_batchs_own_with_its_params_and_players() {
    let desk = Desk::new();
    let flags = "--games 5 --set movement_points=3 --ai union=random --json --csv games.csv";
    let saves = "--save typical=typical --save lopsided=lopsided --save 2=2 --save failed=none";
    let ran = desk.run(0, &format!("playtest stony {flags} {saves}"));
    let (report, rows) = (ran.tells(&["no failed game"]).json(), desk.rows("games.csv"));
    for file in ["typical", "lopsided", "2"] {
        let seed = report["notable"][file].as_u64().unwrap_or(2);
        let save: Value = serde_json::from_str(&desk.read(file)).unwrap();
        has(&save["setup"], json!({ "seed": seed, "params": { "movement_points": 3 } }));
        assert_eq!(save["players"], json!({ "union": "random", "confederate": "quick" }));
        desk.run(0, &format!("replay {file}")).prints(&["Result:"]);
        let score = &desk.run(0, &format!("show {file} --json")).json()["score"];
        for side in ["union", "confederate"] {
            assert_eq!(
                number(&score[side]),
                number(&rows[seed as usize - 1][format!("score_{side}")])
            );
        }
    }
    assert!(!desk.path("none").exists());
}

#[test]
fn a_failed_game_is_saved_just_before_it_fails() {
    let desk =
        coin(&each_turn("g:choose('red', 'go', { 'on', 'up' })\nassert(g.turn < 3, 'late')"));
    let ran = desk.run(1, "playtest coin --games 2 --seed 5 --save failed=game");
    desk.run(0, "replay game").prints(&["seed 5", "not over: Turn 3"]);
    desk.answer(1, "play game", "on\n").tells(&["late"]);
    desk.run(1, ran.err.lines().last().unwrap().trim().strip_prefix("sandtable").unwrap());
    assert_eq!(desk.read("game"), desk.read("game.json"));

    let desk = coin(&each_turn("error('early')"));
    desk.run(1, "playtest coin --games 1 --save failed=game").tells(&["before its first decision"]);
    assert!(!desk.path("game").exists());
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_play() {
    let desk = coin("");
    for (status, flags, told) in [
        (1, "--report nowhere/r.html", "no such folder"),
        (1, "--csv nowhere/r.csv", "no such folder"),
        (1, "--report coin/scenario.yaml", "end in .html"),
        (1, "--csv coin/rules.lua", "end in .csv"),
        (1, "--save typical=coin/rules.lua", "not a saved game"),
        (1, "--save 1=a --save 2=./a", "named twice"),
        (2, "--save best=a", "typical"),
    ] {
        let ran = desk.run(status, &format!("playtest coin {flags}"));
        ran.only_tells(&[told]);
        assert!(!ran.err.contains("Played"));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_games_already_played() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    // A game that fails is told at once, which shows that play has begun.
    let desk = coin(&each_turn("assert(g:roll('1d50', 'luck') > 1)"));
    let mut command = desk.command("playtest coin --games 10000000 --json --csv cut.csv");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut told = BufReader::new(child.stderr.take().unwrap()).lines();
    holds(&told.next().unwrap().unwrap(), &["failed"]);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let told = std::thread::spawn(move || told.map(Result::unwrap).collect::<String>());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    holds(&told.join().unwrap(), &["Cancelled, and kept"]);
    let cut: Value = serde_json::from_slice(&output.stdout).unwrap();
    holds(&super::coin::finding(&cut, "incomplete"), &["cancelled"]);
    let flags = format!("--games {} --json --csv whole.csv", cut["games"]);
    let whole = desk.run(1, &format!("playtest coin {flags}")).json();
    has(&cut, json!({ "cancelled": true, "wins": whole["wins"], "by_turn": whole["by_turn"] }));
    assert_eq!(desk.read("cut.csv"), desk.read("whole.csv"));
}
