//! GC-1 to GC-10: units and leaders.

use crate::day::{day, net};
use crate::table::warnings;

#[test]
fn gc_1_a_unit_of_any_arm_defends_with_its_manpower_tactical_value_and_guns() {
    for id in ["C4", "Cc4", "Ca4"] {
        // 2 to 1, tactical 1 to 3, and four guns fewer in clear terrain.
        assert_eq!(net(&format!("U8@0504 {id}@0505+tactical=3+artillery=4")), "-3", "{id}");
    }
}

#[test]
fn gc_2_manpower_has_a_cap_that_the_game_sets() {
    assert_eq!(warnings("U18@0505 C1@0101"), "");
    assert!(warnings("U19@0505 C1@0101").contains("the cap is 18"));
    assert_eq!(warnings("U21@0505 C1@0101 $manpower_cap=21"), "");
}

#[test]
fn gc_2_a_unit_is_eliminated_at_no_manpower() {
    let mut t = day("U3@0504 C3@0505");
    t.run("march U3 [6]; U3 v 0505 =-5; stay").shows("U3", "2@0504 F4 disorganized");
    day("U1@0504 C1@0505").run("march U1 [6]; U1 v 0505 =-5").shows("U1", "eliminated");
}

#[test]
fn gc_5_exhaustion_touches_neither_combat_nor_the_allowance() {
    let mut t = day("U6@0504+exhausted C3@0505+exhausted");
    assert_eq!(t.net("U6 v 0505"), "1");
    t.run("march U6 [4]").has_points(4);
}

#[test]
fn gc_6_a_unit_at_fatigue_4_cannot_act_but_defends_in_full() {
    let mut t = day("U5@0504 C5@0505+fatigue=4");
    assert_eq!(t.net("U5 v 0505"), "0");
    day("C5@0505+fatigue=4").run("march C5 !GC-6; entrench C5 !GC-6");
    t.run("march U5 [6]; U5 v 0505 =0; stay").shows("C5", "5@0505 F4 disorganized");
}

#[test]
fn gc_7_a_leader_has_no_manpower_or_fatigue() {
    let mut t = day("U4@0504 Ul@0504 C2@0505 Cl@0505 Cg@0505");
    assert_eq!(t.net("U4 v 0505"), "1");
    assert_eq!(t.net("Ul v 0505"), "GC-48");
    t.run("march Ul !GC-24; activate Ul [6]; U4 v 0505 =0; stay");
    for leader in ["Ul", "Cl"] {
        assert!(t.unit(leader).fields.get("fatigue").is_none_or(|fatigue| fatigue == 0));
    }
}

#[test]
fn gc_8_a_leader_whose_last_unit_falls_goes_to_the_nearest_other() {
    let overrun = |words: &str| {
        let mut t = day(format!("U9@0504 C1@0505 {words}"));
        t.run("march U9 [6]; U9 v 0505 =+8");
        t
    };
    let others = "C4@0507+formation=II C5@0509 C6@0511";
    assert_eq!(overrun(&format!("Cl@0505 {others}")).at("Cl"), "0509");
    assert_eq!(overrun(&format!("Cg@0505 {others}")).at("Cg"), "0507", "all answer to the army");
    assert_eq!(overrun("Cl@0505 C4@0507+formation=II").at("Cl"), "exited");

    let mut t = overrun("Cl@0505 C4@0508 C5@0205 C6@0511");
    assert_eq!(t.asked(), "1 confederate rejoin");
    assert_eq!(t.run("pick 0511 !GC-8; pick 0205").at("Cl"), "0205");
}

#[test]
fn gc_8_a_leader_set_up_alone_gets_a_warning() {
    assert!(
        warnings("Ul@0505 U5@0505+formation=II U1@0909 C1@0101").contains("none of his own units")
    );
}

#[test]
fn gc_9_command_reaches_three_hexes_by_an_open_path() {
    for (words, expected) in [
        ("U5@0505", "legal"),
        ("U5@0506", "GC-9"),
        ("U5@0505 default:hill", "legal"),
        ("U5@0505 C1@0603", "GC-9"),
        ("U5@0505 C1@0603 U2@0503 U3@0504", "legal"),
        ("U5@0505 C1@0506", "legal"),
        ("U5@0505 C1@0603 default:woods", "legal"),
        ("U5@0505 C1@0503 default:woods", "GC-9"),
        ("U5@0505 river:0503/0504", "GC-9"),
        ("U5@0505 minor-river+bridge:0503/0504", "legal"),
        ("U5@0505 swamp:0504", "GC-9"),
        ("U5@0505 creek:0503/0504 rain", "GC-9"),
    ] {
        let mut t = day(format!("Ul@0502 U1@0502 U1b@0502 {words}"));
        assert_eq!(t.run("activate Ul").verdict("with U5"), expected, "{words}");
    }
}

#[test]
fn gc_10_friends_stack_without_limit_and_enemies_never() {
    let mut t = day("U5@0504 U18@0503 U18b@0503 U18c@0503 U18d@0503 C1@0505");
    t.run("march U5 [6]; U5 0505 !GC-10; U5 0503").shows("U5", "5@0503 F1");
}
