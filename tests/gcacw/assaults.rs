//! GC-50 to GC-53: assaults and grand assaults.

use crate::day::day;
use crate::table::Table;

/// An assault by `U4` that has passed its leader's roll, with an army leader in its hex.
fn grand(words: &str) -> Table {
    let mut t = day(format!("U4@0504 Ul@0504 Ug@0504+command=5+tactical=3 {words}"));
    t.run("assault Ul; U4 v 0505 [1]");
    t
}

#[test]
fn gc_50_the_leader_jumps_to_one_hex_and_its_chosen_units_tire() {
    let mut t = day("Ul@0502+tactical=3 U1@0502 U4@0504 U5@0504 U6@0504 C9@0505");
    t.run("assault Ul; U4 U5 v 0505 [6]; ?action");
    assert_eq!(t.at("Ul"), "0504");
    t.shows("U4", "4@0504 F1").shows("U5", "5@0504 F1").shows("U6", "6@0504 F0");
    assert!(t.rolls("movement").is_empty());

    let mut t = day("Ul@0502+tactical=3 U1@0502 U4@0504 U5@0504 C9@0505");
    t.run("assault Ul; U4 U5 v 0505 [1,1,1]");
    assert_eq!(t.added_to("attacker"), Some(3), "an assault, and his tactical value");
}

#[test]
fn gc_50_the_units_must_be_his_fresh_able_and_in_one_hex_of_his_radius() {
    let mut t = day(
        "Ul@0502 U1@0502 U2@0504 U3@0504+formation=II U4@0504+fatigue=4 U5@0504+demoralized=1 \
         U6@0604 U7@0506 Ua3@0504 U8@0504+fatigue=3 C9@0505",
    );
    t.run("assault Ul; U2 U3 v 0505 !GC-27; U2 U4 v 0505 !GC-6; U2 U5 v 0505 !GC-87");
    t.run("U2 U6 v 0505 !GC-50; U7 v 0505 !GC-9; U1 v 0505 !GC-48; U2 v 0505 as normal !GC-50");
    t.run("Ua3 v 0505 !GC-48");
    assert_eq!(t.verdict("U2 U8 Ua3 v 0505"), "legal");
    day("Ul@0502 U1@0502 C9@0505").run("assault Ul !GC-50");
}

#[test]
fn gc_51_an_assault_fails_on_a_6_or_above_the_command_value() {
    for (command, die, goes_in) in [(3, 3, true), (3, 4, false), (7, 5, true), (7, 6, false)] {
        let mut t = day(format!("Ul@0504+command={command} U5@0504 C5@0505"));
        t.run(&format!("assault Ul; U5 v 0505 [{die},1,1]"));
        assert_eq!(t.added_to("attacker").is_some(), goes_in, "{command} {die}");
    }
}

#[test]
fn gc_52_the_army_leader_must_be_in_the_hex_of_an_assault_that_goes_in() {
    let mut t = day("U4@0504 Ul@0504 U2@0604 Ug@0604+command=5 C4@0505");
    t.run("assault Ul; U4 v 0505 [1,1,2]; ?retreat");
    let mut t = day("U4@0504 Ul@0504 U2@0604 Ug@0504+command=5 C4@0505");
    t.run("assault Ul; U4 v 0505 [6]; ?action");
}

#[test]
fn gc_53_any_fresh_unit_that_could_attack_may_join_whatever_its_command() {
    let mut t = grand(
        "U2@0604+formation=II U3@0604+fatigue=4 U5@0604+demoralized=1 U6@0404 river:0404/0505 \
         U7@0503 C9@0505",
    );
    t.run("try [1]; with U3 !GC-53; with U5 !GC-53; with U6 !GC-53; with U7 !GC-53");
    assert_eq!(t.verdict("with U2"), "legal");
}

#[test]
fn gc_53_all_form_one_total_and_share_the_result() {
    let mut t = grand("U8@0604+formation=II C6@0505");
    t.run("try [1]; with U8 [1,2]").was_read(3, ("Dr", 0), ("Fa", 1));
    assert_eq!(t.added_to("attacker"), Some(4), "assault +1, 2 to 1, the army leader's +2 (GC-57)");
    t.run("pick U8; C6 0405");
    assert_eq!(t.steps(), "0306 0406", "farther from the hex that began it (GC-80)");
    t.run("C6 0406; stop; with U4 U8").shows("U4", "4@0505 F3").shows("U8", "7@0505 F3");
    assert_eq!(t.at("Ul Ug"), "0505 0505");
}

#[test]
fn gc_57_an_army_leader_counts_only_with_an_extra_hex() {
    for orders in ["decline [1,1]", "try [1]; with [1,1]"] {
        assert_eq!(grand("U1@0604 C4@0505").run(orders).added_to("attacker"), Some(1), "{orders}");
    }
}

#[test]
fn gc_68_a_grand_assault_takes_its_terrain_from_the_hex_that_began_it() {
    for (hexside, expected) in [("0504/0505", 2), ("0604/0505", 3)] {
        let mut t = grand(&format!("U1@0604 C5@0505 creek:{hexside}"));
        assert_eq!(t.run("try [1]; with U1 [1,1]").added_to("attacker"), Some(expected));
    }
}
