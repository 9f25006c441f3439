//! GC-37 to GC-43: movement.

use crate::day::{day, first_id};
use crate::position::position;

const LONG_LEGS: &str = "rules:patch('allowance', { infantry = { union = 30 } })";

/// What the position's first unit pays for a path, or the rule against it.
pub fn price(words: &str, path: &str) -> String {
    let (mut t, id) = (day(position(words).script(LONG_LEGS)), first_id(words));
    let (before, order) = (t.run(&format!("march {id} [6,6]")).points(), format!("{id} {path}"));
    match t.verdict(&order).as_str() {
        "legal" => (before - t.run(&order).points()).to_string(),
        rule => rule.into(),
    }
}

/// The price of a step from 0504 to 0505 for infantry, dry and in rain.
pub fn dry_and_wet(words: &str) -> [String; 2] {
    ["", "rain"].map(|weather| price(&format!("U5@0504 {words} {weather}"), "0505"))
}

#[test]
fn gc_37_every_cell_of_the_movement_table() {
    for (words, expected) in [
        ("hill:0505 pike:0504-0505", ["1", "1"]),
        ("hill:0505 road:0504-0505", ["1", "2"]),
        ("hill:0505 railway:0504-0505", ["1", "2"]),
        ("hill:0505 trail:0504-0505", ["1", "3"]),
        ("city:0505", ["1", "1"]),
        ("", ["3", "5"]),
        ("rolling:0505", ["3", "5"]),
        ("rough:0505", ["4", "6"]),
        ("woods:0505", ["5", "7"]),
        ("provisional-swamp:0505", ["5", "GC-46"]),
        ("hill:0505", ["6", "8"]),
        ("swamp:0505", ["GC-37", "GC-37"]),
        ("mountain:0505", ["GC-37", "GC-37"]),
    ] {
        assert_eq!(dry_and_wet(words), expected, "{words}");
    }
}

#[test]
fn gc_37_a_route_counts_only_where_it_crosses_the_hexside_used() {
    assert_eq!(dry_and_wet("woods:0505 road:0504-0604-0505"), ["5", "7"]);
    for ground in ["swamp", "mountain", "provisional-swamp"] {
        assert_eq!(dry_and_wet(&format!("{ground}:0505 road:0504-0505")), ["1", "2"], "{ground}");
    }
    assert_eq!(dry_and_wet("swamp:0504"), ["3", "5"], "only the hex entered counts");
    assert_eq!(price("Uc5@0504 woods:0505", "0505"), "5");
}

#[test]
fn gc_38_the_cheapest_cost_applies_and_guns_and_ridges_add_off_a_route() {
    for (words, expected) in [
        ("U5@0504 city:0505 trail:0504-0505 rain", "1"),
        ("U5@0504 trail:0504-0505 pike:0504-0505 rain", "1"),
        ("Ua5@0504", "4"),
        ("Ua5@0504 woods:0505 rain", "8"),
        ("Ua5@0504 trail:0504-0505", "1"),
        ("Ua5@0504 city:0505", "1"),
        ("U5@0504 ridge:0505/0504", "5"),
        ("U5@0504 ridge:0504/0505", "3"),
        ("U5@0504 ridge:0505/0504 road:0504-0505", "1"),
        ("Ua5@0504 ridge:0505/0504", "6"),
        ("U5@0504 water:0505", "GC-38"),
        ("U5@0504 water:0505 road:0504-0505", "GC-38"),
    ] {
        assert_eq!(price(words, "0505"), expected, "{words}");
    }
}

#[test]
fn gc_39_friends_in_a_hex_are_in_the_way() {
    for (words, added) in [
        ("U3@0505", 1),
        ("U2@0505", 0),
        ("U2@0505 U1@0505", 1),
        ("U3@0505+disorganized", 0),
        ("U2@0505 Ul@0505", 0),
        ("U3@0505 hill:0505", 1),
        ("U3@0505 woods:0505", 2),
        ("U2@0505 woods:0505", 0),
        ("U3@0505 swamp:0505", 3),
        ("U3@0505 mountain:0505", 3),
        ("U3@0505 provisional-swamp:0505", 1),
        ("U3@0505 provisional-swamp:0505 rain", 3),
        ("U3@0505 city:0505", 0),
    ] {
        let price = price(&format!("U5@0504 pike:0504-0505 {words}"), "0505");
        assert_eq!(price, (1 + added).to_string(), "{words}");
    }
}

#[test]
fn gc_40_only_a_unit_that_has_neither_moved_nor_attacked_may_overspend() {
    let mut t = day("U5@0503 road:0503-0504 woods:0505 swamp:0502");
    t.run("march U5 [5]; U5 0502 !GC-37; U5 0504 0505 !GC-37; U5 0504; U5 0505 !GC-37");
    let mut t = day("U9@0504 C1@0505");
    t.run("march U9 [4]; U9 v 0505 =+8; stay").has_points(2).run("U9 0503 !GC-37");
}

#[test]
fn gc_41_friends_do_not_cancel_a_zone() {
    assert_eq!(price("U5@0503 U1@0504 C5@0505", "0504 0603"), "GC-41");
}

#[test]
fn gc_42_leaving_a_zone_costs_a_point() {
    assert_eq!(price("U5@0504 C5@0505", "0503"), "4");
    assert_eq!(price("U5@0504 C5@0505 road:0504-0503-0502", "0503 0502"), "3");
    assert_eq!(price("U5@0504 C5@0505", "0603 0604"), "7");
}

#[test]
fn gc_42_a_step_from_zone_to_zone_must_be_the_first_and_ends_the_march() {
    let words = "U5@0504 C5@0505 road:0504-0604-0704,0604-0605";
    let mut t = day(words);
    t.run("march U5 [6]; U5 0604 0704 !GC-41; U5 0604 0605 !GC-41; U5 0604; ?action");
    day("U5@0503 C5@0505 road:0503-0504-0604").run("march U5 [6]; U5 0504; U5 0604 !GC-41");
}

#[test]
fn gc_43_that_step_disorganizes_unless_it_follows_a_route_or_joins_a_friend() {
    for (words, expected) in [
        ("", "5@0604 F1 disorganized"),
        (" trail:0504-0604", "5@0604 F1"),
        (" U1@0604", "5@0604 F1"),
        ("+disorganized", "4@0604 F1 disorganized"),
        ("+disorganized road:0504-0604", "5@0604 F1 disorganized"),
    ] {
        day(format!("C5@0505 U5@0504{words}")).run("march U5 [6]; U5 0604").shows("U5", expected);
    }
}
