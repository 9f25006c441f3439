use serde_json::json;

use super::coin::{coin, covers, each_turn, finding, number};
use crate::{Desk, has, holds};

#[test]
fn a_scenario_against_itself_differs_by_exactly_nothing() {
    let none = json!({ "estimate": 0, "low": 0, "high": 0 });
    let report = coin("").toss("--against coin");
    has(&report, json!({ "difference": { "red": none, "blue": none }, "games_needed": null }));
    holds(&finding(&report, "difference"), &["exactly 0"]);

    let report = Desk::new().run(0, "playtest stony --against stony --games 6 --json").json();
    assert_eq!(report["difference"]["union"], none);
    assert_eq!(report["moves"], report["against"]["moves"]);
}

#[test]
fn a_change_that_no_game_showed_may_still_be_there() {
    let report = coin("").toss("--against-set gifts=[1]");
    let red = &report["difference"]["red"];
    assert!(red["estimate"] == 0 && covers(red, 0.02) && !covers(red, 0.04));
}

#[test]
fn a_planted_difference_is_found_with_far_fewer_games_than_apart() {
    let desk = coin("");
    desk.add_coin("base", "");
    desk.replace("coin/scenario.yaml", "params: {}", "params: {chance: 36}");
    let report = desk.toss("--against base --games 300 --csv games.csv");
    let [red, blue] = ["red", "blue"].map(|side| &report["difference"][side]);
    assert!(covers(red, 0.06) && !covers(red, 0.0) && covers(blue, -0.06));
    assert_eq!(number(&report["margin_difference"]["estimate"]), 2.0 * number(&red["estimate"]));
    assert!(covers(&report["margin_difference"], 0.12));
    let wins = [&report, &report["against"]].map(|run| number(&run["wins"]["red"]));
    assert_eq!(number(&red["estimate"]), (wins[0] - wins[1]) / 300.0);
    has(&report, json!({ "games": 300, "pairs": 300, "too_close": false }));
    holds(
        &finding(&report, "difference"),
        &["red wins more often with Coin (coin) than with Coin (base)"],
    );
    let rows = desk.rows("games.csv");
    assert!(rows.iter().map(|row| number(&row["seed"]) as u64).eq((2..602).map(|it| it / 2)));

    let by_param = desk.toss("--against-set chance=30 --games 300");
    assert_eq!(by_param["difference"], report["difference"]);
    holds(&finding(&by_param, "difference"), &["with chance = 36 than with chance = 30"]);
}

#[test]
fn a_slip_in_a_variant_is_told_with_the_answer() {
    let desk = coin("");
    desk.write("slip.yaml", "base: coin\nunits: {change: {ant: {sise: 4}}}\n");
    for (line, whose) in [
        ("slip.yaml --against coin", "Coin has 1 warning"),
        ("coin --against slip.yaml", "The scenario to compare with has 1 warning"),
    ] {
        let ran = desk.run(0, &format!("playtest {line} --games 5 --json"));
        holds(&ran.err, &["sise", "slip.yaml:2"]);
        holds(&finding(&ran.json(), "warnings"), &[whose, "slip.yaml:2", "Did you mean \"size\"?"]);
    }
    assert_eq!(finding(&desk.toss("--games 5"), "warnings"), "");
}

#[test]
fn a_small_difference_is_too_close_to_tell() {
    let desk = coin("");
    let report = desk.toss("--against-set chance=28 --games 60");
    assert!(report["too_close"] == true && number(&report["games_needed"]) > 60.0);
    holds(&finding(&report, "difference"), &["too close to tell", "would take about"]);
    desk.run(0, "playtest coin --against-set chance=28 --games 60").prints(&["too close to tell"]);
}

#[test]
fn until_goes_by_the_difference() {
    let report = coin("").toss("--against-set chance=28 --until 2% --jobs 3");
    let red = &report["difference"]["red"];
    assert!(number(&red["high"]) - number(&red["low"]) <= 0.04 && number(&report["games"]) < 800.0);
}

#[test]
fn sides_are_matched_by_name_and_a_failed_game_takes_its_pair_out() {
    let desk = coin("");
    desk.add_coin("other", "rules:on('game_end', function(g) assert(g:roll('1d4', 'x') > 1) end)");
    desk.replace("other/scenario.yaml", "[red, blue]", "[blue, red]");
    let flags = "--against other --ai red=random --json --csv games.csv";
    let report =
        desk.run(1, &format!("playtest coin {flags}")).tells(&["other/scenario.lua"]).json();
    assert_eq!(report["difference"]["red"]["estimate"], 0);
    assert_eq!(report["margin_difference"]["high"], 0);
    assert_eq!(report["against"]["players"]["red"], "random");
    assert_eq!(number(&report["pairs"]), 100.0 - number(&report["against"]["errors"]));
    for pair in desk.rows("games.csv").chunks(2).filter(|pair| pair[1]["result"] != "failed") {
        assert!(["winner", "score_red", "margin"].iter().all(|key| pair[0][key] == pair[1][key]));
    }
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let desk = coin("");
    desk.add_coin("broken", &each_turn("if then"));
    for (flags, told) in [
        ("--against stony", &["--against stony", "same sides"][..]),
        ("--against broken", &["broken/scenario.lua"]),
        ("--against nowhere", &["nowhere", "no such file"]),
        ("--against-set chanse=1", &["--against-set chanse", "\"chance\""]),
        ("--against-set chance=101", &["at most 100"]),
    ] {
        desk.run(1, &format!("playtest coin {flags}")).only_tells(told);
    }
}

#[test]
fn a_variant_is_compared_with_its_base_and_keeps_its_scripted_events() {
    let desk = coin("-- Nothing special.");
    desk.write("same.yaml", "format: 1\nbase: coin\ntitle: Same\n");
    desk.write("kind.yaml", "format: 1\nbase: coin\ntitle: Kind\nparams: {chance: 60}\n");
    let same = desk.run(0, "playtest same.yaml --against coin --json").json();
    assert_eq!(same["difference"]["red"], json!({ "estimate": 0, "low": 0, "high": 0 }));
    desk.write("shard", desk.run(0, "playtest kind.yaml --against coin --shard 1/1").out);
    let kind = desk.run(0, "merge shard --json --save typical=game").json();
    holds(&finding(&kind, "difference"), &["red wins more often with Kind than with Coin"]);
    desk.run(0, "replay game");

    desk.write("mill.yaml", "format: 1\nbase: gaines-mill\nscript: end.lua\n");
    desk.write("end.lua", each_turn("g:finish()"));
    let events = &desk.run(0, "playtest mill.yaml --games 1 --json").json()["events"];
    assert_eq!(events[0]["name"], "first initiative");
}
