//! GC-44 to GC-47: rivers and rain.

use crate::day::{day, net};
use crate::movement::dry_and_wet;

#[test]
fn gc_44_gc_45_gc_46_what_each_hexside_costs_dry_and_in_rain() {
    for (hexside, route, expected) in [
        ("minor-river", "", ["GC-44", "GC-44"]),
        ("major-river", "road", ["GC-44", "GC-44"]),
        ("minor-river+bridge", "", ["3", "5"]),
        ("major-river+bridge", "road", ["1", "2"]),
        ("minor-river+dam", "road", ["1", "2"]),
        ("minor-river+ferry", "road", ["2", "3"]),
        ("major-river+ferry", "road", ["4", "5"]),
        ("major-river+ferry", "", ["6", "8"]),
        ("major-river+ferry+bridge", "road", ["1", "2"]),
        ("minor-river+ford", "", ["3", "GC-46"]),
        ("minor-river+ford", "road", ["1", "GC-46"]),
        ("creek", "", ["3", "GC-46"]),
        ("creek", "trail", ["1", "GC-46"]),
        ("creek", "road", ["1", "2"]),
        ("creek", "pike", ["1", "1"]),
        ("creek", "railway", ["1", "2"]),
    ] {
        let route = if route.is_empty() { String::new() } else { format!("{route}:0504-0505") };
        let words = format!("{hexside}:0504/0505 {route}");
        assert_eq!(dry_and_wet(&words), expected, "{words}");
    }
}

#[test]
fn gc_44_gc_46_what_bars_a_march_bars_an_attack() {
    for (words, rule) in [
        ("river:0504/0505", "GC-44"),
        ("minor-river+ford:0504/0505 rain", "GC-46"),
        ("creek:0504/0505 rain", "GC-46"),
        ("provisional-swamp:0505 rain", "GC-48"),
    ] {
        assert_eq!(net(&format!("U5@0504 C5@0505 {words}")), rule, "{words}");
    }
}

#[test]
fn gc_47_fords_stay_closed_on_the_turn_after_rain_and_creeks_do_not() {
    let mut t = day("U5@0504 minor-river+ford:0504/0505 creek:0504/0503 rain");
    t.run("march U5; U5 0505 !GC-46; U5 0503 !GC-46").next_day();
    t.run("march U5 [6]; U5 0505 !GC-47; U5 0503 0504").has_points(0).next_day();
    t.run("march U5 [6]; U5 0505").has_points(3);
}

#[test]
fn a_random_event_may_bring_the_rain() {
    for (die, modifier) in [(2, "-1"), (3, "0")] {
        assert_eq!(net(&format!("U5@0504 C5@0505 $rain_chance=2 dice:{die}")), modifier);
    }
}
