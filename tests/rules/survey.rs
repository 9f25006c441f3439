//! `check`'s warnings about closed routes, and hexes that nobody can reach.

use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::check;
use sandtable::internals::problem::{Problem, Spot};
use sandtable::internals::scenario::Document;

/// A river fills column 3, and parts the Union on its left from the rest.
const SCENARIO: &str = r#"format: 1
title: Two banks
rules: blue-and-gray
sides: [union, confederate]
turns: 6
map:
  grid: {columns: 8, rows: 4}
  terrain: {default: clear, river: ["0301-0304"]}
  hexsides: {}
  routes: {}
units:
  - {id: left, side: union, kind: infantry, at: "0101"}
  - {id: right, side: confederate, kind: infantry, at: "0601"}
"#;

fn problems(changes: &[(&str, &str)], more: &str) -> Vec<Problem> {
    let text = changes.iter().fold(SCENARIO.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    let held = [("scenario.yaml".into(), text + more)].into();
    let document = Document::read(Folder { root: Root::Memory, held }, "scenario.yaml").unwrap();
    check(&document).problems
}

fn warnings(changes: &[(&str, &str)], more: &str) -> Vec<Problem> {
    let problems = problems(changes, more);
    assert!(!problems.iter().any(Problem::is_error), "{problems:?}");
    problems
}

fn said(changes: &[(&str, &str)], more: &str) -> Vec<String> {
    let brief = |problem: Problem| format!("{}: {}", problem.line.unwrap(), problem.message);
    warnings(changes, more).into_iter().map(brief).collect()
}

const NOTHING: [&str; 0] = [];
const FERRY: (&str, &str) = (r#"["0301-0304"]"#, r#"["0301-0303"], ferry: ["0304"]"#);

#[test]
fn a_road_over_water_wants_a_crossing() {
    let road = ("routes: {}", r#"routes: {road: [["0502", "0503"]]}"#);
    let creek = ("hexsides: {}", r#"hexsides: {creek: ["0502/0503"]}"#);
    let ford = ("hexsides: {}", r#"hexsides: {creek: ["0502/0503"], ford: ["0503/0502"]}"#);
    assert_eq!(said(&[road, creek], ""), ["10: the road has no crossing at 0502/0503 (BG-8)"]);
    assert!(matches!(warnings(&[road, creek], "")[0].spot, Some(Spot::Hexside(_))));
    assert_eq!(said(&[road, ford], ""), NOTHING);

    let no_units = &SCENARIO[SCENARIO.find("units:").unwrap()..];
    assert_eq!(said(&[road, creek, (no_units, "")], "").len(), 1, "a map comes before its units");

    let over_river = ("routes: {}", r#"routes: {road: [["0204", "0304", "0404"]]}"#);
    assert_eq!(said(&[over_river], ""), ["10: the road has no crossing at 0204/0304 (BG-8)"]);
    assert_eq!(said(&[over_river, FERRY], ""), NOTHING);
}

#[test]
fn an_objective_must_be_open_to_somebody_who_does_not_hold_it() {
    let held = "objectives:\n  - {at: [\"0503\"], points: 1, held_by: confederate}\n";
    assert_eq!(said(&[], held), ["15: no unit of another side can reach the objective at 0503"]);
    assert_eq!(said(&[FERRY], held), NOTHING);
    assert_eq!(said(&[], &held.replace(", held_by: confederate", "")), NOTHING);

    let in_river = "objectives: [{at: [\"0203\", \"0303\"], points: 1}]\n";
    assert_eq!(said(&[], in_river), ["14: no unit can reach the objective at 0303"]);

    let landing =
        "  - {id: late, side: union, kind: infantry, arrives: {turn: 2, at: [\"0604\"]}}\n";
    assert_eq!(said(&[], &format!("{landing}{held}")), NOTHING);
    let built = "events: [{when: {turn: 2}, then: [{terrain: ferry, at: [\"0302\"]}]}]\n";
    assert_eq!(said(&[], &format!("{held}{built}")), NOTHING);
}

#[test]
fn an_entry_or_exit_must_not_be_cut_off() {
    let late = "  - {id: late, side: union, kind: infantry, arrives: {turn: 2, at: [\"0104\"]}}\n";
    let moat = ("hexsides: {}", r#"hexsides: {creek: ["0104/0103", "0104/0203", "0104/0204"]}"#);
    assert_eq!(said(&[], late), NOTHING);
    assert_eq!(said(&[moat], late), ["14: no unit on the map can reach 0104, where late enters"]);
    assert_eq!(said(&[], &late.replace("0104", "0302")).len(), 1, "one fault, one warning");

    let exit = "exits: [{side: union, at: [\"0604\"]}]\n";
    assert_eq!(said(&[], exit), ["14: no union unit can reach the exit at 0604"]);
    assert_eq!(said(&[FERRY], exit), NOTHING);
}

const ROAD: (&str, &str) = ("routes: {}", r#"routes: {road: [["0502", "0503"]]}"#);
const CREEK: (&str, &str) = ("hexsides: {}", r#"hexsides: {creek: ["0502/0503"]}"#);
const NO_CROSSING: &str = "10: the road has no crossing at 0502/0503 (BG-8)";

fn event(effect: &str) -> String {
    format!("events: [{{when: {{turn: 2}}, then: [{{{effect}}}]}}]\n")
}

#[test]
fn only_an_event_that_changes_its_hexside_excuses_a_road() {
    let is_warned =
        |effect| said(&[ROAD, CREEK], &event(effect)).iter().any(|said| said == NO_CROSSING);
    assert!(is_warned("remove_hexside: bridge, at: ['0502/0503']"));
    assert!(is_warned("add_hexside: bridge, at: ['0502/0501']"));
    assert!(!is_warned("add_hexside: bridge, at: ['0503/0502']"));
    assert!(!is_warned("remove_hexside: creek, at: ['0502/0503']"));
}

#[test]
fn a_closed_step_has_the_line_that_it_is_written_on() {
    let roads = "routes:\n    road:\n      - [0701, 0702]\n      - [0401,\n         0501-0503]";
    let expected = NO_CROSSING.replace("10:", "14:");
    assert_eq!(said(&[("routes: {}", roads), CREEK], ""), [expected]);
}

#[test]
fn an_error_in_a_unit_or_an_event_hides_no_warning_about_the_rest() {
    let (swimmer, same) = (("0101", "0301"), ("", ""));
    let off_map = ("rows: 4}", "rows: 4}\n  off_map: ['0601']");
    for (change, more) in [
        (off_map, String::new()),
        (("0601", "0909"), String::new()),
        (same, event("remove_hexside: bridge")),
        (same, event("release: nobody")),
    ] {
        let found = problems(&[ROAD, CREEK, swimmer, change], &more);
        let [error, road, unit] = &found[..] else { panic!("{found:#?}") };
        assert!(error.is_error() && road.message.contains("no crossing"), "{found:#?}");
        assert!(unit.message.contains("left starts in 0301, a river hex"), "{unit}");
    }
}

#[test]
fn a_night_must_fall_within_the_game() {
    let night = |turns| said(&[], &format!("params: {{night_turns: {turns}}}"));
    assert_eq!(night("[5, 6]"), NOTHING);
    assert_eq!(night("[6, 7]"), ["14: Night turn 7 never comes: the last turn is 6 (BG-57)"]);
}

#[test]
fn a_bad_cost_is_found_before_any_unit_comes_to_it() {
    let text =
        SCENARIO.replace("default: clear,", "default: clear, forest: ['0804'],") + "script: s.lua";
    let script = "rules:patch('terrain', { forest = { cost = -1 } })";
    let held = [("scenario.yaml".into(), text), ("s.lua".into(), script.into())].into();
    let document = Document::read(Folder { root: Root::Memory, held }, "scenario.yaml").unwrap();
    let told = check(&document).problems[0].to_string();
    assert!(told.contains("cost") && told.contains("the patch of terrain at s.lua:1"), "{told}");
}
