//! GC-27 to GC-30: activating a corps leader, and how leaders travel.

use crate::day::day;

#[test]
fn gc_27_one_roll_serves_all_and_each_march_ends_before_the_next() {
    let mut t = day("Ul@0505 U5@0505 U6@0507 U7@0506 U8@0505+formation=II");
    t.run("activate Ul; with U5 U8 !GC-27; with U5 U6; stay [3]; pick U7 !GC-27; pick U6");
    t.has_points(4).run("U6 0508").has_points(1);
    assert_ne!(t.verdict("U5 0504"), "legal");
    t.run("end").has_points(4).run("U5 0504; end; ?action");
    t.shows("U5", "5@0504 F1").shows("U6", "6@0508 F1").shows("U7", "7@0506 F0");
    assert_eq!(t.rolls("movement").len(), 1);
}

#[test]
fn an_activation_survives_a_save_in_the_middle_of_a_fight() {
    let mut t = day("Ul@0504 U3@0504 U2@0504 C3@0505");
    t.run("activate Ul; with U3 U2 [5]; pick U3; U3 v 0505 =+3; C3 0506").saved_and_loaded();
    t.run("to 0508; U3 0505; ride").saved_and_loaded().has_points(6).run("U2 0505");
    assert_eq!(t.at("Ul U3 U2 C3"), "0505 0505 0505 0508");
}

#[test]
fn gc_28_the_radius_is_measured_once() {
    let mut t = day("Ul@0505 U5@0505 U6@0508 road:0505-0504-0503-0502");
    t.run("activate Ul; with U5 U6; stay [3]; pick U5; U5 0504 0503 0502; end; U6 0509");
    assert_eq!(t.at("Ul U6"), "0502 0509");
}

#[test]
fn gc_28_each_unit_must_be_fresh_and_checks_as_its_own_march_begins() {
    let mut t = day("Ul@0505 U5@0505+fatigue=2 U6@0505+fatigue=3 U7@0505+fatigue=4");
    t.run("activate Ul; with U5 U7 !GC-6; with U5 U6 [3]; pick U5 [5]");
    t.shows("U5", "5@0505 F3 disorganized").shows("U6", "6@0505 F4");
    t.run("end [6]").shows("U6", "5@0505 F4 disorganized");
    day("Ul@0505 U7@0505+fatigue=4").run("activate Ul !GC-28");
}

#[test]
fn gc_29_the_leader_may_first_jump_to_a_chosen_unit() {
    let mut t = day("Ul@0502+tactical=3 U1@0502 U2@0503 U5@0504 C5@0505");
    t.run("activate Ul; with U1 U5; pick U2 !GC-29; pick U5 [3]; pick U5");
    assert_eq!(t.at("Ul"), "0504");
    assert_eq!(t.net("U5 v 0505"), "2");
}

#[test]
fn gc_29_he_travels_with_one_unit_but_lends_his_value_to_any_attack_from_his_hex() {
    let mut t = day("Ul@0503+tactical=3 U1@0503 U5@0504 C5@0505 road:0503-0504");
    t.run("activate Ul; with U1 U5; stay [6]; pick U1; U1 0504; end");
    assert_eq!(t.net("U5 v 0505"), "2");
    t.run("U5 0503; ?march");
    assert_eq!(t.at("Ul U5"), "0504 0503");
}

#[test]
fn gc_30_an_army_leader_activates_nobody() {
    day("Ug@0504 U5@0504 C5@0505").run("activate Ug !GC-30; assault Ug !GC-30");
}

#[test]
fn gc_30_a_leader_may_ride_with_a_subordinate_and_must_if_he_would_be_alone() {
    for (words, orders, expected) in [
        ("Ul@0505", "?march", "0506"),
        ("Ul@0505 U4@0505+formation=II", "?march", "0506"),
        ("Ul@0505 U4@0505", "ride", "0506"),
        ("Ul@0505 U4@0505", "stay", "0505"),
        ("Ul@0505+formation=II U4@0505+formation=II", "?march", "0505"),
        ("Ul@0505+kind=army-leader U4@0505+formation=II", "ride", "0506"),
        ("Ul@0505 Ug@0505 U4@0505", "with Ul", "0506"),
        ("Ul@0505 Ug@0505 U4@0505", "with Ug", "0505"),
    ] {
        let mut t = day(format!("U5@0505 {words}"));
        t.run("march U5 [6]; U5 0506").run(orders);
        assert_eq!(t.at("Ul"), expected, "{words}: {orders}");
    }
}
