use serde_json::{Value, json};

use super::coin::{coin, covers, each_turn, finding, number};
use crate::{has, holds};

fn values(report: &Value) -> Value {
    report["sweep"]["points"].as_array().unwrap().iter().map(|it| it["value"].clone()).collect()
}

#[test]
fn a_sweep_plays_each_value_as_set_would() {
    let desk = coin("");
    let report = desk.toss("--sweep chance=90,10,30 --games 200");
    assert_eq!(values(&report), json!([10, 30, 90]));
    for point in report["sweep"]["points"].as_array().unwrap() {
        let alone = desk.toss(&format!("--set chance={} --games 200", point["value"]));
        assert_eq!(point["wins"], alone["wins"]);
        assert!((number(&point["wins"]["red"]) / 2.0 - number(&point["value"])).abs() < 10.0);
    }
    holds(&finding(&report, "sweep"), &["chance matters", "at 10", "at 90"]);
    holds(&finding(&desk.toss("--sweep gifts=[1],[2]"), "sweep"), &["at every value"]);
    let plot = desk.run(0, "playtest coin --sweep chance=0,50,100").out;
    let dots: Vec<_> = plot.lines().filter_map(|it| it.chars().position(|c| c == '●')).collect();
    assert!(dots[0] < dots[1] && dots[1] < dots[2], "{plot}");
}

#[test]
fn values_come_from_a_list_a_range_or_the_declaration() {
    let desk = coin("");
    for (sweep, expected) in [
        ("chance=1..4", json!([1, 2, 3, 4])),
        ("bonus=-10..10:10", json!([-10, 0, 10])),
        ("tilt=-0.3..0.3:0.1", json!([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3])),
        ("chance", json!([0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100])),
        ("chance=[5,5.0,7]", json!([5, 7])),
        ("fair", json!([false, true])),
        ("gifts=[4],[4,5]", json!([[4], [4, 5]])),
    ] {
        assert_eq!(values(&desk.toss(&format!("--games 1 --sweep {sweep}"))), expected, "{sweep}");
    }
}

#[test]
fn values_that_make_no_sense_are_refused() {
    let desk = coin("");
    for (status, flags, told) in [
        (1, "--sweep chanse=1,2", "\"chance\""),
        (1, "--sweep chance=90..110", "at most 100"),
        (1, "--sweep chance=1..2:0.5", "whole number"),
        (1, "--sweep bonus", "bonus=1..9"),
        (1, "--sweep bonus=1..1000000:1", "longer step"),
        (1, "--tune gifts", "Give the values"),
        (1, "--tune chance=0..200", "at most 100"),
        (2, "--sweep chance=9..1", "lower end first"),
        (2, "--sweep chance=1..9:0", "more than 0"),
        (2, "--sweep chance=", "commas"),
        (2, "--sweep chance --tune chance", "cannot be used"),
        (2, "--until 0", "such as 2%"),
        (2, "--until nan", "such as 2%"),
    ] {
        desk.run(status, &format!("playtest coin {flags}")).only_tells(&[told]);
    }
}

#[test]
fn tune_finds_the_even_value_and_checks_it_on_fresh_seeds() {
    let desk = coin("");
    // The last two declare no range.
    for (param, even, within) in [("chance", 50.0, 4.0), ("bonus", 20.0, 4.0), ("tilt", 0.2, 0.04)]
    {
        let tune = &desk.toss(&format!("--tune {param} --games 600"))["tune"];
        assert!((number(&tune["value"]) - even).abs() <= within, "{tune}");
        assert!(tune["plausible"].as_array().unwrap().contains(&tune["value"]));
        has(&tune["check"], json!({ "seed": 601, "games": 600 }));
        assert_eq!(tune["even"], covers(&tune["lead"], 0.0));
    }
    assert_eq!(desk.toss("--tune fair")["tune"]["value"], true);
    assert_eq!(desk.toss("--tune chance --jobs 1"), desk.toss("--tune chance --jobs 4"));
}

#[test]
fn tune_says_when_no_value_is_even() {
    let report = coin("").toss("--tune chance=0..20");
    has(&report["tune"], json!({ "value": 20, "even": false, "plausible": [] }));
    holds(&finding(&report, "tuning"), &["No value tried gives an even game", "favours blue"]);
}

#[test]
fn a_curve_that_turns_and_a_best_value_at_its_end_are_pointed_out() {
    let script = each_turn("if g.params.bonus == 1 then g:finish({ winner = 'blue' }) end");
    let swept = |values| finding(&coin(&script).toss(&format!("--sweep bonus={values}")), "sweep");
    assert!(swept("0..2").contains("both rise and fall"));
    assert!(!swept("1..3").contains("both rise and fall"));
    let tuned = |values| finding(&coin("").toss(&format!("--tune chance={values}")), "tuning");
    assert!(tuned("0..20").contains("one beyond may be nearer"));
    assert!(!tuned("10,50,90").contains("one beyond"));
    holds(&coin("").run(2, "playtest coin --sweep chance=3-8").err, &["3..8"]);
    holds(&coin("").run(1, "playtest coin --ai deep").err, &["--ai red=deep"]);
}

#[test]
fn a_sweep_speaks_of_the_side_that_the_param_affects() {
    // The param only turns Blue's wins into draws.
    let desk = coin(
        "rules:wrap('verdict', function(inner, g)\n\
           return g.params.fair and g:score('blue') > 0 and {} or inner(g) end)",
    );
    let report = desk.toss("--sweep fair --set chance=50");
    holds(&finding(&report, "sweep"), &["fair matters: blue's wins go from 0% at true"]);
}
