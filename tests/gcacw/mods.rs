//! The `passive-command` and `depots` mods, and a designer's own changes to the charts.

use crate::day::day;
use crate::position::position;

const CORPS: &str = "Ul@0504 U1@0504 U2@0504 U3@0504 U4@0504 C9@0505 mod:passive-command";
const UNITS: [&str; 4] = ["U1", "U1 U2", "U1 U2 U3", "U1 U2 U3 U4"];

#[test]
fn or_41_the_unions_own_die_limits_activations_and_assaults_even_after_a_pass() {
    for (die, most) in (1..).zip([1, 1, 1, 2, 2, 4]) {
        let expected = [1, 2, 3, 4].map(|count| if count <= most { "legal" } else { "OR-41" });
        let mut t = day(format!("{CORPS} dice:{die},6"));
        t.run("activate Ul");
        assert_eq!(UNITS.map(|units| t.verdict(&format!("with {units}"))), expected);
        t.afresh().run("assault Ul");
        assert_eq!(UNITS.map(|units| t.verdict(&format!("{units} v 0505"))), expected);
    }
}

#[test]
fn or_41_a_passive_army_makes_no_grand_assault_and_an_active_one_has_no_limits() {
    let words = format!("{CORPS} Ug@0504 U5@0604 dice:1,1");
    day(words.as_str()).run("assault Ul; U4 v 0505 [1,1,1]; ?retreat");
    day(format!("{words} $active_from=1")).run("assault Ul; U2 U3 U4 v 0505 [1]; ?grand_assault");

    let mut t = day(format!("{CORPS} $active_from=2 dice:1,1,1,1"));
    assert_eq!(t.next_day().run("activate Ul").verdict("with U1 U2 U3 U4"), "legal");
    let mut t = day("Cl@0504 C1@0504 C2@0504 C3@0504 mod:passive-command dice:1,1");
    assert_eq!(t.run("activate Cl").verdict("with C1 C2 C3"), "legal");
}

#[test]
fn or_71_a_depot_has_no_zone_and_falls_to_a_unit_that_marches_through() {
    let mut t = day("C5@0503 Ud@0505 road:0503-0504-0505-0506 mod:depots");
    t.run("march C5 [2]; C5 0504; C5 v 0505 !GC-48; C5 0505 0506").has_points(0);
    assert_eq!((t.at("Ud"), t.score()), ("eliminated".into(), "0-0".into()));
    let mut t = day("U5@0504 Ud@0505 mod:depots");
    assert_eq!(t.run("march Ud !GC-24; march U5 [3]; U5 0505").at("Ud"), "0505");
}

#[test]
fn or_71_a_depot_adds_nothing_to_a_defence_and_falls_to_an_advance() {
    let mut t = day("C3@0504 U3@0505 Ud@0505 mod:depots");
    assert_eq!(t.net("C3 v 0505"), "0");
    assert_eq!(t.run("march C3 [6]; C3 v 0505 =+3; to 0507").at("Ud"), "0505");
    assert_eq!(t.run("C3 0505").at("Ud"), "eliminated");
}

#[test]
fn or_71_a_retreat_leaves_a_depot_standing() {
    let mut t = day("U3@0504 C3@0505 Ud@0506 mod:depots");
    assert_eq!(t.run("march U3 [6]; U3 v 0505 =+3; C3 0506 0507").at("Ud C3"), "0506 0507");
}

#[test]
fn a_patch_of_a_recalled_or_house_chart_changes_play() {
    let patched = |words, patch| day(position(words).script(&format!("rules:patch({patch})")));

    let mut t = patched("U5@0504 woods:0505", "'terrain', { woods = { cost = 2 } }");
    t.run("march U5 [6]; U5 0505").has_points(4);

    let mut t = patched("U5@0504 C5@0505", "'attack_types', { prepared = { infantry = 6 } }");
    t.run("march U5 [5]; U5 v 0505 as prepared !GC-49");

    let t = patched("U5@0504 U2@0506 C5@0505", "'flanks', { covered = { [6] = { bonus = 3 } } }");
    assert_eq!(t.net("U5 v 0505"), "3");

    let mut t = patched("U9@0505+disorganized", "'disorganized', { keeps = 1, out_of = 2 }");
    assert_eq!(t.combat_value("U9"), 5.0);

    let mut t = patched("U5@0505+fatigue=4", "'recovery', { sheds = 2 }");
    t.next_day().shows("U5", "5@0505 F2 exhausted");

    let mut t = patched("U3@0504 C3@0505", "'flights', { retreat = { least = 1, most = 1 } }");
    t.run("march U3 [6]; U3 v 0505 =+3; C3 0506; ?advance");

    let later_edition = "'combat', { [6] = { defender_loss = { [7] = 5 } } }";
    let mut t = patched("U18@0504+tactical=7 C38@0505", later_edition);
    t.run("march U18 [6]; U18 v 0505 =+6").was_read(6, ("DR", 5), ("a", 0));
}
