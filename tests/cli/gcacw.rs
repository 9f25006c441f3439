//! The commands on a `gcacw` scenario.

use serde_json::{Value, json};

use crate::{Desk, has, unit};

/// Elm and Ash are evenly matched in the open. Oak faces Fir's guns in rough ground.
const TWO_FIGHTS: &str = r#"
format: 1
title: Two Fights
rules: gcacw
sides: [union, confederate]
turns: 1
map:
  grid: {top: flat, shifted: even, columns: 9, rows: 9}
  terrain: {default: clear, rough: ["0805"], woods: ["0503"], swamp: ["0601"]}
  routes: {road: [["0501", "0502"]]}
units:
  - {id: elm, side: union, kind: infantry, manpower: 6, at: "0204"}
  - {id: yew, side: union, kind: infantry, manpower: 6, at: "0204"}
  - {id: oak, side: union, kind: infantry, manpower: 6, artillery: 1, at: "0804"}
  - {id: box, side: union, kind: infantry, manpower: 6, at: "0501"}
  - {id: ash, side: confederate, kind: infantry, manpower: 6, at: "0205"}
  - {id: fir, side: confederate, kind: infantry, manpower: 6, artillery: 1, at: "0805"}
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("two.yaml", TWO_FIGHTS);
    desk
}

fn explain(desk: &Desk, order: &str) -> Value {
    desk.run(0, &format!("explain two.yaml {order} --json")).json()
}

#[test]
fn an_attack_has_its_net_modifier_and_the_chances_of_the_defenders_letters() {
    let desk = desk();
    for (attack, modifier, in_36) in [
        ("elm 0205 --as column", -3, [0., 0., 1., 5., 4., 5., 21.]),
        ("elm 0205 --as hasty", -1, [0., 1., 5., 9., 6., 5., 10.]),
        ("elm 0205 --as normal", 0, [0., 3., 7., 11., 5., 4., 6.]),
        ("elm 0205", 0, [0., 3., 7., 11., 5., 4., 6.]),
        ("elm 0205 --as prepared", 1, [0., 6., 9., 11., 4., 3., 3.]),
        ("elm 0205 --as assault", 1, [0., 6., 9., 11., 4., 3., 3.]),
        ("elm,yew 0205 --as assault", 2, [0., 10., 11., 9., 3., 2., 1.]),
        // The artillery's -1 needs an even die, so this is the mean of hasty and normal.
        ("oak 0805 --as normal", 0, [0., 2., 6., 10., 5.5, 4.5, 8.]),
    ] {
        let told = explain(&desk, &format!("attack {attack}"));
        has(&told, json!({ "legal": true, "modifier": modifier }));
        let outcomes = told["outcomes"].as_object().unwrap();
        let letters = ["DR*", "DR", "Dr", "D", "F", "f", "-"];
        assert!(outcomes.keys().all(|key| letters.contains(&key.as_str())), "{told}");
        for (letters, expected) in letters.into_iter().zip(in_36) {
            let chance = outcomes.get(letters).map_or(0.0, |chance| chance.as_f64().unwrap());
            assert!((36.0 * chance - expected).abs() < 1e-9, "{letters} of {attack}: {told}");
        }
    }
}

#[test]
fn overwhelming_odds_bring_the_starred_rout() {
    let desk = desk();
    desk.write("two.yaml", TWO_FIGHTS.replace("id: elm,", "id: elm, tactical: 9,"));
    let told = explain(&desk, "attack elm 0205 --as normal");
    assert!((told["outcomes"]["DR*"].as_f64().unwrap() - 21.0 / 36.0).abs() < 1e-9, "{told}");
}

#[test]
fn a_move_has_its_cost_and_path() {
    let expected = json!({ "legal": true, "cost": 6, "path": ["0502", "0503"] });
    has(&explain(&desk(), "move box 0503"), expected);
}

#[test]
fn an_illegal_order_gets_its_rule_and_is_no_error() {
    let desk = desk();
    for (order, rule) in [
        ("attack elm 0805 --as normal", "GC-48"),
        ("attack elm,yew 0205 --as hasty", "GC-48"),
        ("attack elm 0205 --as ambush", "GC-49"),
        ("move elm 0205", "GC-10"),
        ("move box 0601", "GC-37"),
        ("move box 0509", "GC-37"),
    ] {
        let told = explain(&desk, order);
        has(&told, json!({ "legal": false, "rule": rule }));
        assert!(told["reason"].is_string(), "{told}");
    }
}

#[test]
fn a_program_plays_a_march_and_an_attack_with_fixed_dice() {
    let desk = desk();
    // The Union has the initiative and 4 MP. Its normal attack is read at +1.
    let answers = "end\nend\nmarch elm\nattack 0205\nwith elm\nroll as normal\nstay\n";
    let lines =
        desk.answer(0, "play two.yaml --json --dice 5,2,4,4,3,1,6 --save game", answers).lines();
    assert!(lines.iter().all(|line| line.get("error").is_none()), "{lines:?}");
    has(&lines[2], json!({ "turn": 1, "side": "union", "kind": "action" }));
    has(&lines[3], json!({ "side": "union", "kind": "march" }));
    has(lines.last().unwrap(), json!({ "side": "confederate", "kind": "action" }));

    let shown = desk.run(0, "show game --json").json();
    has(unit(&shown, "elm"), json!({ "manpower": 5, "fatigue": 4, "disorganized": true }));
    has(unit(&shown, "ash"), json!({ "manpower": 6, "fatigue": 3, "at": "0205" }));
    desk.run(0, "replay game").prints(&["Normal attack", "Result +1"]);
}

#[test]
fn a_new_scenario_checks_clean_and_plays_to_its_end() {
    for rules in ["gcacw", "on-to-richmond"] {
        let desk = Desk::new();
        desk.run(0, &format!("new x --rules {rules}"));
        assert_eq!(desk.run(0, "check x --json").json(), json!({ "problems": [] }));
        let played = desk.run(0, "play x --json --seed 1 --ai union=quick --ai confederate=quick");
        assert!(played.lines().last().unwrap()["result"]["score"]["union"].is_number());
    }
}
