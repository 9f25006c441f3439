use serde_json::{Value, json};

use super::coin::{coin, each_turn, finding, number};
use crate::{Desk, has, holds};

fn column(report: &Value, list: &str, pointer: &str) -> Value {
    report[list].as_array().unwrap().iter().map(|it| it.pointer(pointer).unwrap().clone()).collect()
}

/// Ant walks through the Well on turn 2. Bee shrinks on turn 3, and is lost on turn 4.
fn drill() -> Desk {
    let desk = coin(&each_turn(
        "if g.turn == 2 then g:move('ant', { '0102', '0103', '0104' })\n\
         elseif g.turn == 3 then g:unit('bee').size = 4 g:move('bee', '0403')\n\
         elseif g.turn == 4 then g:eliminate('bee') end\n\
         if g.turn == 2 and rules.once(g, \"Ant's walk\") then g:log('Off.') end\n\
         if g.turn == 9 and rules.once(g, 'Nightfall') then g:log('Dark.') end\n\
         -- rules.once(g, 'Comment')",
    ));
    desk.extend(
        "  - {id: moth, side: red, kind: bug, held: true, arrives: {turn: 2, at: [\"0201\"]}}
objectives:
  - {place: Well, points: 5, held_by: blue}
  - {at: [\"0301\"], points: 1}
events:
  - {name: Thirst, when: {entered: Well}, then: [{message: Drink.}]}
  - {name: Tick, when: {turn: 3}, repeats: true, then: [{message: Tick.}]}
  - {when: {flag: rain}, then: [{message: Wet.}]}
",
    );
    desk
}

#[test]
fn movement_and_losses_are_counted_where_they_happen() {
    let hexes = json!({
        "battles": {},
        "losses": { "0403": 4, "0404": 1 },
        "movement": { "0102": 1, "0103": 1, "0104": 1, "0403": 1 },
    });
    assert_eq!(drill().toss("--games 3")["hexes"], hexes);
}

#[test]
fn worth_that_passes_to_another_unit_is_no_loss() {
    let desk =
        coin(&each_turn("if g.turn == 2 then g:unit('bee').size = 1 g:unit('fly').size = 5 end"));
    assert_eq!(desk.toss("--games 1")["hexes"]["losses"], json!({ "0404": 1 }));
}

#[test]
fn the_score_is_taken_as_each_turn_ends() {
    let report = drill().toss("--games 3 --set chance=0");
    assert_eq!(column(&report, "by_turn", "/scores/red"), json!([0, 5, 5, 5]));
    assert_eq!(column(&report, "by_turn", "/scores/blue"), json!([5, 0, 0, 1]));
    assert_eq!(column(&report, "by_turn", "/ahead/red"), json!([0, 1, 1, 1]));
    assert_eq!(report["decided_by_turn"], 2);
    holds(&finding(&report, "decided"), &["by turn 2 of 4"]);
    holds(&finding(&coin("").toss(""), "decided"), &["open to the end", "100%"]);
}

#[test]
fn a_game_that_starts_late_or_ends_early_keeps_its_turns() {
    let desk = coin(&each_turn("g:add_score('red', 1, 'Time') if g.turn == 3 then g:finish() end"));
    desk.extend("start: {turn: 2}\n");
    let report = desk.toss("--games 2");
    assert_eq!(column(&report, "by_turn", "/turn"), json!([2, 3, 4]));
    assert_eq!(column(&report, "by_turn", "/scores/red"), json!([1, 2, 2]));
}

#[test]
fn objectives_events_and_units_are_accounted_for() {
    let report = drill().toss("--games 3");
    assert_eq!(column(&report, "objectives", "/fell/estimate"), json!([0, 1]));
    let well = json!({ "at": "0103", "held_by": "blue", "held_at_end": { "red": 1, "blue": 0 } });
    has(&report["objectives"][1], well);
    let names = json!(["Thirst", "Tick", "Event 3", "Ant's walk", "Nightfall"]);
    assert_eq!(column(&report, "events", "/name"), names);
    assert_eq!(column(&report, "events", "/games"), json!([3, 3, 0, 3, 0]));
    holds(&finding(&report, "events"), &["2 events never fired: \"Event 3\" and \"Nightfall\""]);
    assert_eq!(column(&report, "units", "/mattered"), json!([3, 3, 0, 0]));
    holds(&finding(&report, "units"), &["1 unit never mattered", ": fly.", "into play: moth."]);
}

#[test]
fn a_battle_counts_at_the_hex_attacked_and_for_both_sides_units() {
    // Elm and Ash are in contact, so neither may move and Elm must attack.
    let script = "rules:on('game_start', function(g) g:exit('oak') end)\n\
        rules:on('phase_end', function(g, phase) if phase == 'combat' then g:finish() end end)";
    let report = Desk::with_script(script).run(0, "playtest stony --games 4 --json").json();
    assert_eq!(report["hexes"]["battles"], json!({ "0806": 1 }));
    assert_eq!(column(&report, "units", "/fought"), json!([0, 4, 4, 0, 0]));
}

#[test]
fn losses_on_the_map_add_up_to_the_points_for_them() {
    let desk = Desk::new();
    desk.change("points: 5", "points: 0");
    let report = desk.run(0, "playtest stony --games 12 --json").json();
    let total = |of: &Value| of.as_object().unwrap().values().map(number).sum::<f64>();
    assert!((total(&report["hexes"]["losses"]) - total(&report["scores"])).abs() < 1e-9);
}

#[test]
fn a_verdict_that_cannot_be_given_early_fails_no_game() {
    let script = "rules:on('game_end', function(g) g.vars.over = 1 end)\n\
        rules:wrap('verdict', function(inner, g) local _ = g.vars.over + 1 return inner(g) end)";
    has(&coin(script).toss("--games 5"), json!({ "errors": 0, "decided_by_turn": 4 }));
}

#[test]
fn a_unit_that_seldom_matters_is_named() {
    let desk = coin(&each_turn("if g:roll('1d200', 'swat') == 1 then g:eliminate('fly') end"));
    holds(&finding(&desk.toss("--games 600"), "units"), &["under 5% of games: fly."]);
}
