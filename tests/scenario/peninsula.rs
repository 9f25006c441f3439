//! The shipped Peninsula map, against what is known of its ground.

use std::collections::BTreeSet;

use sandtable::internals::hex::{Hex, Hexside};
use sandtable::internals::scenario::{Document, Map};

fn document(more: &str) -> Document {
    let head = "format: 1\ntitle: T\nrules: gcacw\nsides: [union, confederate]\nturns: 1\n";
    crate::read(&format!("{head}map: peninsula\n{more}")).unwrap()
}

fn peninsula() -> Map {
    document("").scenario().map.clone()
}

fn labels(map: &Map, hexes: &[Hex]) -> String {
    hexes.iter().map(|hex| map.grid.label(*hex)).collect::<Vec<_>>().join(" ")
}

fn sides(map: &Map, features: &[&str]) -> BTreeSet<Hexside> {
    features.iter().flat_map(|name| &map.hexsides[*name]).map(|side| side.undirected()).collect()
}

#[test]
fn the_sheets_join_into_one_grid() {
    let map = peninsula();
    let hex = |label| map.grid.parse(label).unwrap();
    assert_eq!(labels(&map, &hex("N0634").neighbors()), "N0633 N0734 S0701 S0601 S0501 N0534");
    assert_eq!(["N2726", "S3409", "S5310"].map(|to| hex("N0627").distance(hex(to))), [21, 30, 47]);
}

#[test]
fn every_hex_is_water_or_in_one_county() {
    let map = peninsula();
    let is_water = |label: &str| map.terrain_at(map.grid.parse(label).unwrap()) == "water";
    assert!(["S5822", "S5809", "S5805", "S5801", "N5823", "N5819"].into_iter().all(is_water));
    let mut land = Vec::from(["S5610", "S5710", "S5808"].map(String::from));
    land.extend((10..=21).map(|row| format!("S58{row}")));
    land.extend((25..=49).map(|column| format!("S{column}24")));
    land.extend((1..=26).map(|row| format!("N01{row:02}")));
    assert!(!land.iter().any(|label| is_water(label)));

    let counties = map.areas.iter().filter(|(name, _)| name.ends_with(" County"));
    let mut in_counties: Vec<Hex> = counties.flat_map(|(_, hexes)| hexes.clone()).collect();
    let (water, mut land): (Vec<Hex>, Vec<Hex>) =
        map.grid.hexes().partition(|hex| map.terrain_at(*hex) == "water");
    assert_eq!((land.len(), water.len()), (3168, 196));
    in_counties.sort();
    land.sort();
    assert!(in_counties == land);
}

#[test]
fn the_landmarks_are_in_their_hexes() {
    let map = peninsula();
    for (name, hexes) in [
        ("Richmond", "N0627 N0527 N0728"),
        ("Petersburg", "S0810"),
        ("Drewry's Bluff", "N0734"),
        ("Hanover Junction", "N0409"),
        ("Mechanicsville", "N0924"),
        ("Gaines's Mill", "N1325"),
        ("Turkey Hill", "N1425"),
        ("Savage's Station", "N1528"),
        ("Seven Pines", "N1329"),
        ("Malvern Hill", "S1501"),
        ("Harrison's Landing", "S1906"),
        ("White House", "N2726"),
        ("Williamsburg", "S4308"),
        ("Mulberry Point", "S4815"),
        ("Newport News", "S5821"),
        ("West Point", "N3927"),
        ("Urbanna", "N5119"),
        ("confederate-fort", "S5310 S5408"),
        ("confederate-redoubt", "S4509 S5311 S5212 S5113"),
    ] {
        assert_eq!(labels(&map, map.named(name).unwrap()), hexes, "{name}");
    }
    assert!(map.places["Richmond"].iter().all(|hex| map.terrain_at(*hex) == "city"));
    assert!(map.areas["Hanover County"].contains(&map.places["Turkey Hill"][0]));
}

#[test]
fn routes_meet_rivers_only_at_the_thirty_crossings() {
    let map = peninsula();
    let rivers = sides(&map, &["major-river", "minor-river"]);
    let crossings = sides(&map, &["bridge", "ferry", "ford", "dam"]);
    assert_eq!((crossings.len(), crossings.difference(&rivers).count()), (30, 0));
    for step in map.routes.values().flatten().flat_map(|chain| chain.windows(2)) {
        let side = Hexside::new(step[0], step[1]).unwrap().undirected();
        assert!(!rivers.contains(&side) || crossings.contains(&side), "{}", labels(&map, step));
        assert!(step.iter().all(|hex| map.terrain_at(*hex) != "water"), "{}", labels(&map, step));
    }
}

#[test]
fn neither_the_whole_nor_a_part_gets_a_warning() {
    for bounds in ["", "bounds: {from: N0112, to: S2806}"] {
        assert_eq!(sandtable::internals::game::check(&document(bounds)).problems, [], "{bounds}");
    }
}
