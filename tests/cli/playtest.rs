mod coin;
mod compare;
mod facts;
mod files;
mod library;
mod params;
mod rates;
mod shards;

use serde_json::{Value, json};

use crate::{Desk, has};

/// A script whose first step is `body`, from line 2 on.
fn at_the_start(body: &str) -> String {
    format!("rules:on(\"game_start\", function(g)\n{body}\nend)\n")
}

fn sum(counts: impl IntoIterator<Item = Value>) -> u64 {
    counts.into_iter().map(|count| count.as_u64().unwrap()).sum()
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    for flags in ["--json", "--ai union=random"] {
        let [one, two] = [1, 2].map(|jobs| {
            desk.run(0, &format!("playtest mill-creek --games 8 --jobs {jobs} {flags}"))
        });
        assert_eq!(one.out, two.tells(&["Played 8 games"]).out);
    }
}

#[test]
fn play_gives_each_game_of_a_batch_from_its_seed() {
    let desk = Desk::new();
    let seats = "--ai union=quick --ai confederate=random --json";
    let report = desk.run(0, &format!("playtest mill-creek --games 4 --seed 20 {seats}")).json();
    let results = [20, 21, 22, 23].map(|seed| {
        desk.run(0, &format!("play mill-creek --seed {seed} {seats}")).json()["result"].take()
    });
    let wins = |winner: Value| results.iter().filter(|result| result["winner"] == winner).count();
    has(&report, json!({ "games": 4, "errors": 0, "draws": wins(Value::Null) }));
    for side in ["union", "confederate"] {
        assert_eq!(report["wins"][side], wins(side.into()));
        let total = sum(results.iter().map(|result| result["score"][side].clone()));
        assert_eq!(report["scores"][side].as_f64(), Some(total as f64 / 4.0));
    }
}

#[test]
fn moves_and_battles_are_totals_over_the_batch() {
    // Only Elm and Ash are left, and they are in contact. So the first roll is the only battle.
    let script = at_the_start("for _, id in ipairs({ 'oak', 'yew' }) do g:exit(id) end")
        + "rules:on('phase_end', function(g, phase) if phase == 'combat' then g:finish() end end)";
    let report = Desk::with_script(&script).run(0, "playtest stony --games 3 --json").json();
    has(&report, json!({ "moves": 0, "battles": 3 }));

    // The game ends after its one decision, at which Oak has to move.
    let script = at_the_start("g:choose('union', 'move', { g:moves({ 'oak' }) })\ng:finish()");
    let script = &script;
    let report = Desk::with_script(script).run(0, "playtest stony --games 3 --json").json();
    has(&report, json!({ "moves": 3, "battles": 0 }));
}

#[test]
fn set_gives_a_param_its_value_as_yaml() {
    let script = at_the_start("g:add_score('union', g.params.gifts[2], 'Gifts')\ng:finish()")
        + "rules:declare('params', { { name = 'gifts', type = 'integers', default = { 0, 5 } } })";
    let desk = Desk::with_script(&script);
    let even = desk.run(0, "playtest stony --json").json();
    has(&even, json!({ "games": 100, "draws": 100, "wins": { "union": 0, "confederate": 0 } }));

    let ahead = desk.run(0, "playtest stony --games 2 --set gifts=[0,7] --json").json();
    has(&ahead, json!({ "wins": { "union": 2, "confederate": 0 } }));
    has(&ahead, json!({ "scores": { "union": 7, "confederate": 5 } }));
    has(&ahead["victory_levels"][0], json!({ "winner": "union", "games": 2 }));

    for (setting, mend) in [("gift=1", "\"gifts\""), ("gifts=many", "whole number")] {
        let ran = desk.run(1, &format!("playtest stony --set {setting}"));
        ran.only_tells(&["--set gift", mend]);
        assert!(!ran.err.contains("scenario.yaml"));
    }
}

#[test]
fn a_game_that_fails_is_reported_and_the_rest_go_on() {
    let body = "if g:roll('1d2', 'luck') == 1 then\n  error('unlucky')\nend\ng:finish()";
    let desk = Desk::with_script(&at_the_start(body));
    let ran = desk.run(1, "playtest stony --games 12 --jobs 2 --json");
    let report = ran.json();
    let failures = report["failures"].as_array().unwrap();
    assert!((1..12).contains(&failures.len()));
    has(&report, json!({ "games": 12, "errors": failures.len() }));
    assert_eq!(report["wins"]["confederate"], 12 - failures.len());

    for seed in 1..=12 {
        let failure = failures.iter().find(|failure| failure["seed"] == seed);
        desk.run(failure.is_some().into(), &format!("play stony --seed {seed}"));
        if let Some(failure) = failure {
            let file = failure["file"].as_str().unwrap();
            assert!(file.ends_with("scenario.lua") && failure["line"] == 3);
            ran.tells(&[&format!("seed {seed} failed: {file}:3: unlucky")]);
        }
    }
    assert_eq!(desk.run(1, "playtest stony --games 12 --jobs 1 --json").out, ran.out);
}

#[test]
fn a_game_that_hides_state_spoils_no_other() {
    let script = "local seen = false\nrules:on('turn_start', function(g)\n\
        assert(not seen, 'carried over')\n\
        if g.turn == 2 then seen = g:roll('1d2', 'luck') == 1 g:finish() end\nend)";
    let desk = Desk::with_script(script);
    let [one, two] =
        [1, 2].map(|jobs| desk.run(1, &format!("playtest stony --games 10 --jobs {jobs} --json")));
    assert_eq!(one.out, two.out);
    assert!(!one.prints(&["seen"]).out.contains("carried over"));
    assert!(one.json()["errors"].as_u64() < Some(10));
}

#[test]
fn an_endless_loop_costs_one_game() {
    let desk = Desk::with_script("rules:on('turn_end', function()\n  while true do end\nend)");
    let ran = desk.run(1, "playtest stony --games 1 --seed 77");
    ran.tells(&["seed 77", "scenario.lua:2", "endless loop"]).prints(&["Errors: 1"]);
}

#[test]
fn only_the_first_hundred_failures_are_kept() {
    let desk = Desk::with_script(&at_the_start("error('always')"));
    let report = desk.run(1, "playtest stony --games 130 --jobs 2 --json").json();
    has(&report, json!({ "errors": 130, "scores": { "union": null, "confederate": null } }));
    let seeds = report["failures"].as_array().unwrap().iter().map(|failure| &failure["seed"]);
    assert!(seeds.map(|seed| seed.as_u64().unwrap()).eq(1..=100));
}

#[test]
fn victory_levels_are_listed_by_their_lead() {
    // Against the town's 5 points, the Union leads by 5, 15 or 25.
    let body = "g:add_score('union', 10 * g:roll('1d3', 'luck'), 'Luck')\ng:finish()";
    let desk = Desk::with_script(&at_the_start(body));
    let levels = "[{name: Bare, lead: 1}, {name: Clear, lead: 10}, {name: Ample, lead: 20}]";
    desk.change("mods: []", &format!("victory: {{levels: {levels}}}"));
    for flags in ["", "--json"] {
        let out = desk.run(0, &format!("playtest stony --games 40 {flags}")).out;
        assert!(
            ["Ample", "Clear", "Bare"].map(|name| out.find(name).unwrap()).is_sorted(),
            "{out}"
        );
    }
}
