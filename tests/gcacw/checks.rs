//! Slips in a scenario or a mod, told before play, and what becomes of a leader off the map.

use crate::day::day;
use crate::position::position;
use crate::table::warnings;

#[test]
fn a_slip_in_a_scenario_gets_a_warning() {
    for (words, expected) in [
        ("Ul>2:0101+formation=3rd U5>2:0101+formation=III", "he leads nobody"),
        ("Ul@0505+formation=IV U5@0505+formation=IV U4@0303+formation=iv", "Ul does not lead it"),
        ("Uc2@0505+entrenchment=fort", "cavalry never"),
        ("U5@0505 $rain_turns=[9]", "the last is 4"),
        ("U5@0505 mod:crossings $bridging_base=Richmond", "is not a hex of this game"),
        ("U5@0505 mod:crossings $wide_crossings=0101/0505", "is not a hexside"),
    ] {
        let told = warnings(format!("{words} C1@0909"));
        assert!(told.contains(expected), "{words}: {told}");
    }
    assert_eq!(warnings("Ul@0505 U5@0505 U4@0303+formation=Reserve C1@0909"), "");
}

#[test]
fn a_broken_row_of_actions_is_an_error_that_names_it() {
    for (row, expected) in [
        (r#"by = "troops", check = "check_x", take = "entrench""#, r#"check = "check_x""#),
        (r#"by = "troops", check = "check_fresh", take = "recruut""#, r#"take = "recruut""#),
        (r#"by = "infantry", check = "check_fresh", take = "entrench""#, r#"needs by = "troops""#),
    ] {
        let lua = format!("table.insert(rules.charts.actions, {{ name = 'rally', {row} }})");
        let told = warnings(position("U5@0505 C1@0909").script(&lua));
        assert!(told.contains("the row \"rally\"") && told.contains(expected), "{told}");
    }
}

#[test]
fn a_leader_who_comes_before_his_units_waits_for_them() {
    let mut t = day("Ul>2:0101 U5>3:0301");
    assert_eq!(t.next_day().at("Ul"), "exited");
    assert_eq!(t.next_day().at("Ul U5"), "0301 0301");
}

#[test]
fn a_leader_leaves_the_map_with_the_unit_that_he_rides_with() {
    let exits = r#"exits: [{side: union, at: ["0501"]}]"#;
    let mut t = day(position("Ul@0502 U5@0502 U4@0808").with(exits));
    assert_eq!(t.run("march U5 [6]; U5 0501 off").at("Ul U5"), "exited exited");
}

#[test]
fn a_retreat_says_what_it_will_cost() {
    let mut t = day("U9@0504 C6@0505 U1@0605 default:water clear:0504,0505,0506,0507,0605");
    t.run("march U9 [6]; U9 v 0505 =+2; ?retreat");
    let prompt = t.seen().decision().unwrap().prompt.clone().unwrap();
    assert!(prompt.ends_with("Any way costs 1 manpower."), "{prompt}");
}
