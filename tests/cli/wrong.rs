//! A line that `play` does not take gets the rule that forbids it, and changes nothing.

use crate::Desk;

/// The Union wins the initiative, and its march gets 3 MP. `foot` stands next to `foe`.
const FIELD: &str = r#"
format: 1
title: Field
rules: gcacw
sides: [union, confederate]
turns: 1
map: {grid: {columns: 9, rows: 9}, terrain: {default: clear}}
units:
  - {id: foot, side: union, kind: infantry, manpower: 1, at: "0504"}
  - {id: horse, side: union, kind: cavalry, at: "0101"}
  - {id: foe, side: confederate, kind: infantry, manpower: 1, at: "0505"}
"#;

#[test]
fn a_line_of_several_picks_gets_the_rule_too() {
    let desk = Desk::new();
    desk.write("field.yaml", FIELD);
    let input = "march foot\nattack 0101 with foot roll as hasty\n";
    desk.answer(0, "play field.yaml --dice 6,1,3", input).prints(&["Illegal (GC-48)"]);
}

#[test]
fn an_order_that_is_not_offered_gets_the_cause() {
    let desk = Desk::with_script("rules:declare('boxes', { { name = 'port' } })");
    let more = "  - {id: guard, side: union, kind: infantry, manpower: 1, box: port}
  - {id: boss, side: union, kind: infantry, manpower: 1, arrives: {turn: 2, at: ['0101']}}
script: stony/scenario.lua";
    desk.write("field.yaml", format!("{FIELD}{more}").replace("turns: 1", "turns: 2"));
    for (line, why) in [
        ("march guard", "guard is not on the map (in Port)."),
        ("march boss", "boss is not on the map (due turn 2)."),
        ("march foe", "foe belongs to another side, Confederate."),
        ("sail foot", "This decision has no \"sail\", only: march, "),
        ("entrench horse 0102", "Illegal (GC-89)"),
    ] {
        desk.answer(0, "play field.yaml --dice 6,1,3", format!("{line}\n")).prints(&[why]);
    }
}

#[test]
fn starting_again_over_a_saved_game_keeps_it() {
    let desk = Desk::new();
    desk.write("field.yaml", FIELD);
    desk.answer(0, "play field.yaml --dice 6,1,3 --save game", "march foot\n");
    let first = desk.read("game");
    desk.answer(0, "play game --save game", "");
    assert!(!desk.path("game.1").exists());
    desk.answer(0, "play field.yaml --save game", "").tells(&["kept as game.1"]);
    assert_eq!(desk.read("game.1"), first);
}

#[test]
fn each_sort_of_order_is_refused_by_its_rule() {
    let lines = [
        ("entrench horse", Some("GC-89")),
        ("march foot", None),
        ("force_march", Some("GC-34")),
        ("move foot 0509", Some("GC-")),
        ("attack 0101", Some("GC-48")),
        ("attack 0505", None),
        ("with horse", Some("GC-48")),
        ("with foot", None),
        ("roll as prepared", Some("GC-49")),
        ("roll as normal", None),
        ("foe 0506 0505", Some("GC-79")),
    ];
    let desk = Desk::new();
    desk.write("field.yaml", FIELD);
    let play = |all: bool| {
        let given = lines.iter().filter(|(_, rule)| all || rule.is_none());
        let input: String = given.map(|(line, _)| format!("{line}\n")).collect();
        let command = format!("play field.yaml --json --seed 1 --dice 6,1,3,5,2 --save {all}.json");
        desk.answer(0, &command, input).lines()
    };
    let said = play(true);
    let errors = Vec::from_iter(said.iter().filter_map(|line| line["error"].as_str()));
    let rules = Vec::from_iter(lines.iter().filter_map(|(_, rule)| *rule));
    assert_eq!(errors.len(), rules.len(), "{errors:#?}");
    for (error, rule) in errors.iter().zip(rules) {
        assert!(error.starts_with(&format!("Illegal ({rule}")), "{error}");
    }
    play(false);
    assert_eq!(desk.read("true.json"), desk.read("false.json"));
}
