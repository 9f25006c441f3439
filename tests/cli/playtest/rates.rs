use serde_json::json;

use super::coin::{coin, covers, each_turn, finding, number};
use crate::{has, holds};

#[test]
fn a_planted_advantage_is_found_and_a_fair_coin_is_not_accused() {
    let desk = coin("");
    let tilted = desk.toss("--games 600");
    assert!(covers(&tilted["win_rates"]["red"], 0.3) && !covers(&tilted["win_rates"]["red"], 0.4));
    has(&tilted, json!({ "favoured": "blue", "players": { "red": "quick", "blue": "quick" } }));
    holds(&finding(&tilted, "balance"), &["blue is favoured"]);
    holds(&finding(&tilted, "players"), &["quick on both sides", "not proof"]);
    holds(&finding(&tilted, "levels"), &["not tried", "--compare-levels"]);
    has(&desk.toss("--games 600 --set fair=true"), json!({ "favoured": null }));
}

#[test]
fn figures_that_never_vary_have_their_known_values() {
    let report = coin("").toss("--games 10 --set chance=0");
    // statsmodels gives 0.27753 for none in ten.
    assert!((number(&report["win_rates"]["red"]["high"]) - 0.27753).abs() < 1e-5);
    assert!((number(&report["victory_levels"][0]["rate"]["low"]) - 0.72247).abs() < 1e-5);
    has(&report["margin"], json!({ "estimate": -1, "deviation": 0, "quartiles": [-1, -1, -1] }));
}

#[test]
fn margins_and_notable_games_agree_with_the_rows() {
    let desk = coin(&each_turn("g:add_score('red', g:roll('1d20', 'luck') - 9, 'Luck')"));
    let report = desk.toss("--games 101 --csv games.csv");
    let rows = desk.rows("games.csv");
    let mut margins: Vec<f64> = rows.iter().map(|row| number(&row["margin"])).collect();
    let margin_of = |game: &str| margins[number(&report["notable"][game]) as usize - 1];
    let [typical, closest, lopsided] = ["typical", "closest", "lopsided"].map(margin_of);
    margins.sort_by(f64::total_cmp);
    assert_eq!(typical, margins[50]);
    assert!(margins.iter().all(|it| (closest.abs()..=lopsided.abs()).contains(&it.abs())));
    let mean = margins.iter().sum::<f64>() / 101.0;
    let spread = (margins.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 100.0).sqrt();
    let found = ["estimate", "deviation", "min", "max"].map(|key| number(&report["margin"][key]));
    for (found, expected) in found.iter().zip([mean, spread, margins[0], margins[100]]) {
        assert!((found - expected).abs() < 1e-9);
    }
}

#[test]
fn the_closest_game_is_nearest_to_what_the_rules_ask() {
    let script = each_turn("g:add_score('red', g:roll('1d20', 'luck'), 'Luck')")
        + "rules:wrap('verdict', function(_, g)\n\
           return { winner = g:score('red') - g:score('blue') > 42 and 'red' or 'blue' } end)";
    let desk = coin(&script);
    let seed = number(&desk.toss("--games 300 --csv games.csv")["notable"]["closest"]);
    let margin = number(&desk.rows("games.csv")[seed as usize - 1]["margin"]);
    assert!([42.0, 43.0].contains(&margin), "{margin}");
}

#[test]
fn until_stops_at_the_first_game_that_is_precise_enough_on_any_threads() {
    let desk = coin("");
    let report = desk.toss("--until 4% --jobs 1");
    assert_eq!(report, desk.toss("--until 0.04 --jobs 5"));
    let games = number(&report["games"]);
    let half = |games: f64| {
        let rate = &desk.toss(&format!("--games {games}"))["win_rates"]["red"];
        (number(&rate["high"]) - number(&rate["low"])) / 2.0
    };
    assert!(half(games) <= 0.04 && half(games - 1.0) > 0.04);
    assert_eq!(report, desk.toss(&format!("--games {games}")));

    let capped = desk.toss("--until 1 --games 50");
    assert_eq!(capped["games"], 50);
    holds(&finding(&capped, "incomplete"), &["±1% was not reached"]);
}

#[test]
fn until_gives_up_on_games_that_always_fail() {
    let report = coin(&each_turn("error('no')")).run(1, "playtest coin --until 1% --json").json();
    has(
        &report,
        json!({ "games": 100, "errors": 100, "win_rates": { "red": null, "blue": null } }),
    );
}

#[test]
fn games_stopped_at_a_limit_are_counted_apart_from_those_that_fail() {
    let hog = "local all = {} while true do all[#all + 1] = string.rep('x', 1 << 20) .. #all end";
    for (body, stopped) in [
        ("error('oops')", 0),
        ("error('the script ran past its budget of cake')", 0),
        ("while true do end", 1),
        ("g:push('again')", 1),
        ("while true do g:choose('red', 'again', { 'yes', 'aye' }) end", 1),
        (hog, 1),
    ] {
        let desk = coin(&(each_turn(body) + "function rules.again(g) return true end"));
        let flags = "--games 1 --seed 9 --ai red=random --json --csv games.csv";
        let report = desk.run(1, &format!("playtest coin {flags}")).json();
        has(&report, json!({ "errors": 1, "stopped": stopped }));
        has(&report["failures"][0], json!({ "seed": 9, "stopped": stopped == 1 }));
        assert_eq!(desk.rows("games.csv")[0]["result"], ["failed", "stopped"][stopped]);
    }
}

#[test]
fn a_batch_goes_on_after_a_game_that_meets_a_limit() {
    for body in ["while true do end", "local s = 'x' while true do s = s .. s end"] {
        let desk = coin(&each_turn(&format!(
            "if g.turn == 1 and g:roll('1d2', 'fate') == 1 then {body} end"
        )));
        desk.run(1, "playtest coin --games 8 --jobs 1 --csv games.csv");
        let results =
            Vec::from_iter(desk.rows("games.csv").into_iter().map(|row| row["result"].clone()));
        assert!(results.windows(2).any(|two| two == ["stopped", "win"]), "{results:?}");
    }
}

#[test]
fn a_verdict_that_hangs_on_the_players_level_is_told() {
    // Blue wins unless Red finds the one good answer, for which there is a hint.
    let script = each_turn(
        "if g.turn == 1 then\n\
           local hint = function(answer) return answer == 'e' and 1 or 0 end\n\
           local answer = g:choose('red', 'door', { 'a', 'b', 'c', 'd', 'e' }, { hint = hint })\n\
           g:finish({ winner = answer == 'e' and 'red' or 'blue' })\n\
         end",
    );
    let report = coin(&script).toss("--games 20 --compare-levels=60");
    holds(&finding(&report, "levels"), &["only with random play", "random on both sides, blue is"]);
    assert!(report["other_players"].as_array().unwrap().iter().all(|run| run["games"] == 60));

    let report = coin("").toss("--compare-levels");
    holds(&finding(&report, "levels"), &["the same at every level"]);
}
