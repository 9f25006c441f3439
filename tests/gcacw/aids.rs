//! The `gcacw` combat chart in the chart viewer. The figures are those of the printed aid.

use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::{Attack, Game, Reading, Setup};
use sandtable::internals::scenario::Document;
use serde_json::{Value, json};

/// A division of 20 next to one of 10, which is in a breastwork.
const SCENARIO: &str = r#"
format: 1
title: A case
rules: gcacw
script: case.lua
sides: [union, confederate]
turns: 1
map: {grid: {top: flat, shifted: even, columns: 8, rows: 8}, terrain: {default: clear}}
units:
  - {id: u, side: union, kind: infantry, manpower: 20, artillery: 4, at: "0303"}
  - {id: c, side: confederate, kind: infantry, manpower: 10, artillery: 3, entrenchment: breastwork, at: "0304"}
"#;

/// The net modifier, and the percentages under f, F, D, r, R and R*. The card leaves some cells of 0
/// and 100 blank, and misprints 58 for the 28 at -2 and D.
const PROBABILITIES: [&str; 20] = [
    "+10 100 100 100 100 100 83",
    "+9 100 100 100 100 100 72",
    "+8 100 100 100 100 97 58",
    "+7 100 100 100 100 92 42",
    "+6 100 100 100 97 83 28",
    "+5 100 100 100 92 72 17",
    "+4 100 100 97 83 58 8",
    "+3 100 97 92 72 42 3",
    "+2 97 92 83 58 28 0",
    "+1 92 83 72 42 17 0",
    "0 83 72 58 28 8 0",
    "-1 72 58 42 17 3 0",
    "-2 58 42 28 8 0 0",
    "-3 42 28 17 3 0 0",
    "-4 28 17 8 0 0 0",
    "-5 17 8 3 0 0 0",
    "-6 8 3 0 0 0 0",
    "-7 3 0 0 0 0 0",
    "-8 0 0 0 0 0 0",
    "-9 0 0 0 0 0 0",
];

fn game(script: &str) -> Game {
    let files = [("scenario.yaml", SCENARIO), ("case.lua", script)];
    let held = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    let document = Document::read(Folder { root: Root::Memory, held }, "scenario.yaml").unwrap();
    Game::at_set_up(&document, &Setup::default()).unwrap()
}

fn what_if(game: &Game, aid: &str, inputs: Value) -> Reading {
    game.what_if(aid, inputs.as_object().unwrap()).unwrap()
}

fn lines(reading: &Reading) -> Vec<String> {
    reading.chart.rows.iter().map(|row| row.cells.join(" ")).collect()
}

fn lit(Reading { chart, columns, .. }: &Reading) -> Vec<&str> {
    columns.iter().map(|column| chart.columns[*column].title.as_str()).collect()
}

/// A chance, or a mean, in 36ths.
fn ways(chance: f64) -> f64 {
    (chance * 36e6).round() / 1e6
}

/// Each row that can come up, with its ways: exactly, or better, or worse.
fn possible(reading: &Reading) -> Vec<String> {
    let rows = reading.chart.rows.iter().zip(&reading.rows);
    let each = rows.filter_map(|(row, chance)| {
        let [a, b, c] = chance.map(|it| [it.exactly, it.or_better, it.or_worse])?.map(ways);
        Some(format!("{} {a} {b} {c}", row.name))
    });
    each.collect()
}

#[test]
fn all_120_probabilities_are_those_of_the_printed_table() {
    assert_eq!(lines(&what_if(&game(""), "probabilities", json!({}))), PROBABILITIES);
}

#[test]
fn the_probabilities_follow_a_patch_of_the_chart() {
    let game = game(r#"rules:patch("combat", { [0] = { defender = "Dr" } })"#);
    // At no modifier, the 6 ways of rolling 0 join the 10 that made the defender retreat.
    assert_eq!(lines(&what_if(&game, "probabilities", json!({})))[10], "0 83 72 58 44 8 0");
}

#[test]
fn the_chart_is_laid_out_as_printed() {
    let chart = what_if(&game(""), "combat", json!({})).chart;
    let titles: Vec<&str> = chart.columns.iter().map(|column| column.title.as_str()).collect();
    assert_eq!(titles.join(" "), "50+ 49 37 26 18 11 6 3 Def MCR Att 3 6 11 18 26 37 49 59 69 70+");
    assert_eq!(chart.rows.len(), 19);
    assert_eq!(chart.rows[0].cells.join("|"), "11|9|8|6|5|5|4|3|DR*|+10|a|||||||||1|1");
    assert_eq!(chart.rows[18].cells.join("|"), "||||||||-|-8|D|3|4|5|5|6|8|10|12|14|16");
}

#[test]
fn eleven_rows_have_the_chances_of_the_overlay() {
    let reading = what_if(&game(""), "combat", json!({ "attack": 7, "defence": 2, "others": 2 }));
    assert_eq!(reading.modifiers[0], ("Ratio, 7 to 2".into(), 2));
    assert_eq!(lit(&reading), ["3", "Def", "Att", "11"]);
    assert_eq!(
        possible(&reading).join(", "),
        "+9 1 1 36, +8 2 3 35, +7 3 6 33, +6 4 10 30, +5 5 15 26, +4 6 21 21, \
         +3 5 26 15, +2 4 30 10, +1 3 33 6, 0 2 35 3, -1 1 36 1"
    );
    let at_least: Vec<f64> = reading.outcomes.iter().map(|it| ways(it.at_least)).collect();
    assert_eq!(at_least, [3.0, 21.0, 30.0, 35.0, 36.0, 36.0, 36.0]);
    // The defender loses 2 in 3 ways and 1 in 12. The attacker loses 1 in the 10 from +2 down.
    let expected: Vec<f64> = reading.expected.iter().map(|(_, mean)| ways(*mean)).collect();
    assert_eq!(expected, [18.0, 10.0]);
}

#[test]
fn rows_past_the_end_join_the_last_and_a_starred_value_adds_a_row() {
    let game = game("");
    let inputs = json!({ "attack": 70, "defence": 70, "others": 12 });
    assert_eq!(possible(&what_if(&game, "combat", inputs))[0], "+10 30 30 36");
    let rows = possible(&what_if(&game, "combat", json!({ "attack": 6, "chancy": -1 })));
    assert_eq!((rows.len(), &*rows[0], &*rows[11]), (12, "+5 0.5 0.5 36", "-6 0.5 36 0.5"));
}

#[test]
fn a_what_if_starts_as_the_attack_was_with_its_entrenchment() {
    let game = game("");
    let hex = game.scenario().map.grid.parse("0304").unwrap();
    let attack = Attack::new(vec![game.find_unit("u").unwrap()], vec![hex], Some("hasty".into()));
    let real = game.read_attack(&attack).unwrap().unwrap();
    assert_eq!(real.modifiers, [("Hasty attack".into(), -1), ("Artillery, 4 to 6".into(), -1)]);
    assert_eq!(lit(&real), ["11", "Def", "Att", "26"]);
    let inputs = Value::from(real.aid.inputs_from(&real.assessment));
    let supposed = what_if(&game, "combat", inputs);
    assert_eq!(supposed.modifiers[0], ("Ratio, 20 to 20".into(), 0));
    assert_eq!((supposed.rows, supposed.expected), (real.rows, real.expected));
}
