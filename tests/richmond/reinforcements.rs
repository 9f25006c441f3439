//! OR-16, OR-52 and OR-53: scheduled units, and the three pools.

use crate::trial::{begin, case, scripted, trial};

#[test]
fn or_16_scheduled_units_arrive_in_off_map_movement_on_their_turn() {
    let mut t = trial("off_map_movement", 4, "Cl>5:S4511 C5>5:S4511 U5>5:fort-monroe");
    t.skip_to("5 union before").has("Cl C5 U5", "waiting, waiting, waiting");
    t.go(&[]).has("Cl C5 U5", "S4511, S4511, fort-monroe");
}

#[test]
fn or_16_a_blocked_confederate_comes_in_at_richmond_or_petersburg_or_waits() {
    for (enemies, expected) in [
        ("U1@S4511", "N0627"),
        ("U1@S4410", "N0627"),
        ("U1@S4511 U2@N0527", "S0810"),
        ("U1@S4511 U2@N0627 U3@S0810", "waiting"),
    ] {
        let mut t = trial("off_map_movement", 4, &format!("C5>4:S4511 {enemies}"));
        t.has("C5", expected);
    }
    trial("off_map_movement", 4, "U5>4:S5815 C5@S5816").has("U5", "waiting");
}

#[test]
fn or_16_without_that_phase_units_arrive_as_the_turn_starts_with_their_leaders() {
    let mut t = trial("recovery", 1, "Cl>2:S4511 C5>2:S4511 C6@N0627");
    t.on_turn(2, &[]).has("Cl C5", "S4511, S4511");
}

#[test]
fn a_scenario_may_start_with_a_unit_on_its_way() {
    let mut position = case("off_map_movement", 10, "U5>11:S5810");
    position.scenario["units"][0]["arrives"]["in_transit"] = true.into();
    begin(position).has("U5", "S5810 on 11").on_turn(11, &[]).shows("U5", "5@S5810 F0");
}

#[test]
fn or_52_or_53_each_source_in_order_sends_its_first_unit_on_1_to_4() {
    let words = "U5>7:fort-monroe+pool=baltimore C6>7:N0627+pool=richmond
        C7>7:S0810+pool=south-carolina C8>7:S0810+pool=south-carolina";
    let mut t = trial("reinforcement", 7, words);
    for (dice, expected) in [
        ([4, 5, 5], "S0810, waiting, waiting, waiting"),
        ([5, 4, 6], "waiting, waiting, N0627, waiting"),
        ([6, 6, 4], "waiting, waiting, waiting, fort-monroe"),
        ([1, 1, 1], "S0810, waiting, N0627, fort-monroe"),
    ] {
        t.again(&dice).has("C7 C8 C6 U5", expected).says("a stand-in");
    }
    t.on_turn(14, &[1]).has("C8", "S0810");
}

#[test]
fn or_53_there_is_no_roll_before_the_first_units_turn_and_no_other_way_in() {
    let words = "C5>8:S0810+pool=south-carolina C6>7:S0810+pool=south-carolina
        $phases=reinforcement,off_map_movement";
    let mut t = trial("reinforcement", 7, words);
    assert_eq!(t.rolls(""), []);
    t.skip_to("14 union before").has("C5 C6", "waiting, waiting");
    t.go(&[1]).has("C5 C6", "S0810, waiting");
}

#[test]
fn or_16_or_53_a_unit_that_had_to_wait_comes_in_once_its_place_is_clear() {
    let words = "U5>7:S5815+pool=baltimore U6@N2001 C5@S5816 dice:1
        $phases=reinforcement,off_map_movement";
    let leaves = "rules:on('turn_end', function(g) if g.turn == 8 then g:exit('C5') end end)";
    let mut t = scripted("reinforcement", 7, words, leaves);
    t.skip_to("8 union action").has("U5", "waiting").skip_to("9 union action").has("U5", "S5815");
}

#[test]
fn or_53_a_blocked_place_is_as_in_or_16() {
    trial("reinforcement", 7, "C5>7:S0810+pool=south-carolina U5@S0810 dice:1").has("C5", "N0627");
}
