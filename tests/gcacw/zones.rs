//! GC-11 to GC-14: zones of control.

use crate::day::day;
use crate::table::table;

/// The zone of a unit in 0505, as it is in 0504: `full`, `restricted` or `none`.
fn zone(words: &str) -> &'static str {
    let layers = table(format!("C5@0505 {words}")).overlay("zones", None);
    let has = |title| layers.iter().any(|layer| layer.starts_with(title) && layer.contains("0504"));
    match (has("Confederate"), has("Restricted")) {
        (true, _) => "full",
        (_, true) => "restricted",
        _ => "none",
    }
}

#[test]
fn gc_11_every_unit_controls_the_six_hexes_round_it() {
    for unit in ["C1@0505", "Cc1@0505", "Ca1@0505", "C1@0505+fatigue=4+demoralized=2"] {
        let layers = day(unit).overlay("zones", None);
        assert_eq!(
            layers[1], "Confederate: 0404 0405 0504 0506 0604 0605 0811 0812 0911",
            "{unit}"
        );
    }
}

#[test]
fn gc_11_a_zone_crosses_a_river_only_at_a_usable_crossing() {
    for (hexside, dry, wet) in [
        ("minor-river", "none", "none"),
        ("major-river", "none", "none"),
        ("minor-river+bridge", "full", "full"),
        ("minor-river+dam", "full", "full"),
        ("major-river+ferry", "full", "full"),
        ("minor-river+ford", "full", "none"),
        ("creek", "full", "none"),
        ("ridge", "full", "full"),
    ] {
        let zones = ["", "rain"].map(|weather| zone(&format!("{hexside}:0504/0505 {weather}")));
        assert_eq!(zones, [dry, wet], "{hexside}");
    }
}

#[test]
fn gc_12_a_zone_enters_or_leaves_swamp_and_mountain_only_along_a_route() {
    for ground in ["swamp", "mountain", "rain provisional-swamp"] {
        for hex in ["0504", "0505"] {
            assert_eq!(zone(&format!("{ground}:{hex}")), "none", "{ground} {hex}");
            assert_eq!(zone(&format!("{ground}:{hex} trail:0504-0505")), "full", "{ground} {hex}");
        }
    }
    assert_eq!(zone("provisional-swamp:0504,0505"), "full");
}

#[test]
fn gc_13_a_zone_is_restricted_from_woods_to_woods_off_a_route() {
    assert_eq!(zone("woods:0504,0505"), "restricted");
    assert_eq!(zone("woods:0504,0505 railway:0504-0505"), "full");
    assert_eq!(zone("woods:0504"), "full");
    assert_eq!(zone("woods:0505"), "full");
}

#[test]
fn gc_14_a_restricted_zone_stops_a_march_and_allows_an_attack() {
    let mut t = day("U5@0503 C5@0505 default:woods road:0503-0504-0603");
    t.run("march U5 [6]; U5 0504 0603 !GC-41; U5 0504; U5 0603 !GC-41");
    assert_eq!(t.verdict("U5 v 0505"), "legal");
}
