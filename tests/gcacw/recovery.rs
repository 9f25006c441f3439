//! GC-87 to GC-94: demoralization, entrenchment and recovery.

use crate::day::{day, net};
use crate::modifiers::check;

#[test]
fn gc_87_a_demoralized_unit_cannot_attack_entrench_or_force_march() {
    assert_eq!(net("U5@0504+demoralized=1 C5@0505"), "GC-87");
    let mut t = day("U5@0505+demoralized=1");
    t.run("entrench U5 !GC-87; march U5; force_march !GC-87");
    day("U5@0505+demoralized=1").next_day().shows("U5", "5@0505 F0");
}

#[test]
fn gc_87_it_enters_an_enemy_zone_only_where_a_friend_stands() {
    let mut t = day("U5@0603+demoralized=1 U1@0604 C5@0505");
    t.run("march U5 [6]; U5 0504 !GC-87; U5 0604").shows("U5", "5@0604 F1 demoralized-1");
}

#[test]
fn gc_87_a_second_rout_gives_level_2_and_none_lowers_it() {
    for level in [1, 2] {
        let mut t = day(format!("U3@0504 C3@0505+demoralized={level}"));
        t.run("march U3 [6]; U3 v 0505 =+4; to 0509");
        t.shows("C3", "3@0509 F3 disorganized demoralized-2");
    }
}

#[test]
fn gc_88_entrenchment_multiplies_a_units_own_defence_and_keeps_fractions() {
    // Against 1, the modifier is 1 less the defence, rounded up.
    check(
        "U1@0504 C3@0505+entrenchment=",
        &[
            ("none", -2),
            ("abatis", -4),
            ("breastwork", -5),
            ("unfinished-fort", -5),
            ("fort", -8),
            ("fort C1@0505", -9),
        ],
    );
    check(
        "",
        &[("U9@0504 C3@0505+entrenchment=abatis", 1), ("U4@0504+entrenchment=fort C4@0505", 0)],
    );
}

#[test]
fn gc_88_it_is_lost_only_when_the_unit_leaves_the_hex() {
    let mut t = day("U3@0504+entrenchment=fort C3@0505");
    t.run("march U3 [6]; U3 v 0505 =+4; to 0509").shows("U3", "3@0504 F2 fort");
    t.run("U3 0505").shows("U3", "3@0505 F2");
    day("U3@0504+entrenchment=fort").run("march U3 [6]; U3 0505 0504").shows("U3", "3@0504 F1");
}

#[test]
fn gc_89_the_entrench_action_gives_an_abatis_for_a_level_of_fatigue() {
    let mut t =
        day("U5@0505+fatigue=3 Ua2@0505 Uc2@0505 U4@0101 swamp:0101 U3@0303+entrenchment=abatis");
    t.run("entrench Uc2 !GC-89; entrench U4 !GC-89; entrench U3 !GC-89; entrench U5; entrench Ua2");
    t.shows("U5", "5@0505 F4 abatis").shows("Ua2", "2@0505 F1 abatis");
    day("U5@0505 $entrench_action=false").run("entrench U5 !GC-89");
    day("U5@0505 provisional-swamp:0505 rain").run("entrench U5 !GC-89");
    day("U5@0505 provisional-swamp:0505").run("entrench U5").shows("U5", "5@0505 F1 abatis");
}

#[test]
fn gc_90_a_sides_own_fort_or_redoubt_counts_if_it_is_better_than_the_units_works() {
    check(
        "U1@0504 ",
        &[
            ("C2@0505 confederate-redoubt=0505", -3),
            ("C2@0505 confederate-fort=0505", -5),
            ("Ca2@0505 confederate-fort=0505", -5),
            ("Cc2@0505 confederate-fort=0505", -1),
            ("C2@0505 union-fort=0505", -1),
            ("C2@0505 confederate-fort=0506", -1),
            ("C2@0505+entrenchment=abatis confederate-redoubt=0505", -3),
            ("C2@0505+entrenchment=fort confederate-redoubt=0505", -5),
            ("C2@0505+artillery=2 confederate-redoubt=0505", -3 - 2),
        ],
    );
    check("C1@0504 U2@0505 ", &[("union-redoubt=0505", -3), ("union-fort=0505", -5)]);
}

#[test]
fn gc_91_a_unit_at_fatigue_0_climbs_a_rung_of_entrenchment() {
    for (words, expected) in [
        ("", " breastwork"),
        ("+kind=artillery", " breastwork"),
        ("+entrenchment=abatis", " breastwork"),
        ("+entrenchment=breastwork", " unfinished-fort"),
        ("+entrenchment=unfinished-fort", " fort"),
        ("+entrenchment=fort", " fort"),
        ("+entrenchment=abatis+fatigue=1", " abatis"),
        ("+kind=cavalry", ""),
        (" swamp:0505", ""),
    ] {
        day(format!("C5@0505{words}")).next_day().shows("C5", &format!("5@0505 F0{expected}"));
    }
}

#[test]
fn gc_92_gc_93_gc_94_recovery_goes_by_fatigue() {
    // Cavalry, which does not dig. Each is fresh, shaken or routed.
    for (fatigue, fresh, shaken, routed) in [
        (0, "F0", "F0", "F0"),
        (1, "F0", "F0", "F0"),
        (2, "F0", "F0 disorganized exhausted demoralized-1", "F0"),
        (3, "F0 exhausted", "F0 disorganized exhausted demoralized-1", "F0 exhausted"),
        (4, "F1 exhausted", "F1 disorganized exhausted demoralized-1", "F1 exhausted"),
    ] {
        let unit = format!("0505+fatigue={fatigue}");
        let mut t = day(format!(
            "Uc1@{unit} Uc2@{unit}+disorganized+exhausted+demoralized=1 Uc3@{unit}+demoralized=2"
        ));
        t.next_day().shows("Uc1", &format!("1@0505 {fresh}"));
        t.shows("Uc2", &format!("2@0505 {shaken}"));
        t.shows("Uc3", &format!("3@0505 {routed} demoralized-1"));
    }
}
