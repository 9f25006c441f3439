//! OR-70 and OR-72 to OR-75: supply and ammunition.

use crate::day::first_id;
use crate::trial::trial;

/// Checks whether the first unit of each position is in supply.
#[track_caller]
fn supplied(cases: &[(&str, bool)]) {
    for (words, expected) in cases {
        let is_cut_off = trial("supply_status", 7, words).is(first_id(words), "unsupplied");
        assert_eq!(!is_cut_off, *expected, "{words}");
    }
}

#[test]
fn or_72_a_line_is_at_most_12_hexes_and_the_enemy_blocks_it() {
    supplied(&[
        ("U5@S4609", true),
        ("U5@S4509", false),
        ("U5@N4528 Ud@N5119", true),
        ("U5@N4529 Ud@N5119", false),
        ("U5@N5020 Ud@N5119 C5@N5019", false),
        ("U5@N5020 Ud@N5119 C5@N5019 U6@N5119 U7@N5120", true),
        ("U5@rappahannock+unsupplied", true),
    ]);
}

#[test]
fn or_70_or_73_a_depot_must_be_complete_and_on_an_open_waterway() {
    supplied(&[
        ("U5@N2726 Ud@N2726", true),
        ("U5@N2726 Ud@N2726+unfinished", false),
        ("U5@N2726 Ud@N2726 C1@S5310", false),
        ("U5@S1906 Ud@S1906 Cv@norfolk", false),
    ]);
    trial("depot", 7, "Ud@N2726 C1@S5310").until("after").has("Ud", "N2726");
}

#[test]
fn or_73_a_railway_carries_supply_until_an_enemy_or_a_broken_bridge_cuts_it() {
    supplied(&[
        ("U5@N0401 Ud@N2726", true),
        ("U5@N0401 Ud@N2726 Cc1@N2127", false),
        ("U5@N0401 Ud@N2726 broken-bridge:N1628/N1728", false),
        ("C5@N0401", true),
        ("C5@N0401 captured:N0627,N0527,N0728", true),
        ("C5@N0401 captured:N0627,N0527,N0728,S0810", false),
    ]);
}

#[test]
fn or_73_the_confederates_have_three_cities_their_forts_and_their_batteries() {
    supplied(&[
        ("C5@N0627 captured:S0810,S4308", true),
        ("C5@S4509", true),
        ("C5@S4509 captured:S4308", false),
        ("C5@S5310 captured:S4308", true),
        ("C5@S5311 C6@S5310 captured:S4308", false),
        ("C5@S4815 battery:S4815 captured:S4308", true),
        ("Cc5@S4815 battery:S4815 captured:S4308", false),
    ]);
}

#[test]
fn or_73_a_city_is_lost_while_union_infantry_was_the_last_to_enter() {
    let mut t = trial("action_cycle", 2, "Uc5@S4408 U5@S4408 C5@S4008");
    assert_eq!(t.run("march Uc5 [3,3]; Uc5 S4308 S4408 S4509").marked("captured"), "");
    t.until("action").run("march U5 [6]; U5 S4308 S4408 S4509");
    assert_eq!(t.marked("captured"), "S4308");
    t.until("action").run("march C5 [6]; C5 S4108 S4208 S4308");
    assert_eq!(t.marked("captured"), "");
}

#[test]
fn or_74_a_unit_is_marked_and_disorganized_then_loses_1_a_week_and_cannot_reorganize() {
    let words = "U2@N2001 U6@S5815+unsupplied+disorganized $phases=supply_status,recovery";
    let mut t = trial("supply_status", 7, words);
    t.shows("U2", "2@N2001 F0 disorganized").reads("U2 U6", "unsupplied", "true false");
    t.says("(stand-in)").skip_to("14 union before").reads("U2 U6", "disorganized", "true false");
    t.go(&[]).reads("U2", "manpower", "1").on_turn(21, &[]).has("U2", "eliminated").scores(-2);
}

#[test]
fn or_74_or_75_both_states_pass_to_a_detachment_and_through_a_merge() {
    let mut t = trial("attachment", 2, "U9@S5815+unsupplied+combats=2 U5@S5815");
    t.run("detach U9; pick 2; merge U9; pick U5").reads("U9-det1 U5", "unsupplied", "true true");
    t.reads("U9-det1 U5", "combats", "2 2");
}

#[test]
fn or_75_each_unit_counts_its_combats_and_is_low_after_its_third() {
    let mut t = trial("action_cycle", 2, "U5@S5811+combats=2 C5@S5812 C6@S5812+combats=1");
    t.run("march U5 [6]; U5 v S5812 =+0").until("action").reads("U5 C5 C6", "combats", "3 1 2");
    t.says("U5 is low on ammunition (stand-in).");
}

#[test]
fn or_75_a_low_unit_has_no_artillery_and_an_attack_that_it_joins_takes_1_off_once() {
    let net = |words: &str, attack: &str| -> i32 {
        trial("action_cycle", 2, words).net(attack).parse().unwrap()
    };
    let assault = |marks: [&str; 3]| {
        let [first, second, defender] = marks;
        net(&format!("U5@S5712{first} U6@S5712{second} C11@S5711{defender}"), "U5 U6 v S5711")
    };
    let plain = assault(["", "", ""]);
    for (marks, change) in [
        (["+combats=2+artillery=8", "", ""], 2),
        (["+combats=3+artillery=8", "", ""], -1),
        (["+combats=3", "+combats=3", ""], -1),
        (["", "", "+combats=2+artillery=8"], -2),
        (["", "", "+combats=3+artillery=8"], 0),
    ] {
        assert_eq!(assault(marks) - plain, change, "{marks:?}");
    }
}

#[test]
fn or_75_the_segment_resets_each_unit_that_has_no_mark() {
    let words = "U5@S5815+combats=3 U6@S5815+combats=3+unsupplied C5@valley+combats=1";
    trial("ammunition", 7, words).reads("U5 U6 C5", "combats", "0 3 0");
}
