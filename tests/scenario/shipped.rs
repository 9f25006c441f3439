//! The shipped scenarios, against what is known of their ground and armies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use sandtable::internals::files::shipped_scenarios;
use sandtable::internals::hex::{Hex, Hexside};
use sandtable::internals::scenario::{Document, Map, Scenario, Unit};

fn shipped(name: &str) -> Scenario {
    Document::open(Path::new(name)).unwrap().scenario().clone()
}

fn carries(map: &Map, features: &[&str], a: Hex, b: Hex) -> bool {
    let side = Hexside::new(a, b).unwrap().undirected();
    features.iter().flat_map(|name| &map.hexsides[*name]).any(|s| s.undirected() == side)
}

fn is_water(map: &Map, hex: Hex) -> bool {
    matches!(map.terrain_at(hex), "river" | "ferry")
}

/// The land that can be walked to from a hex, with every crossing closed.
fn bank(map: &Map, label: &str) -> BTreeSet<Hex> {
    let mut open = vec![map.grid.parse(label).unwrap()];
    let mut land = BTreeSet::from([open[0]]);
    while let Some(from) = open.pop() {
        for to in from.neighbors() {
            let dry = map.grid.contains(to) && !is_water(map, to);
            if dry && !carries(map, &["creek"], from, to) && land.insert(to) {
                open.push(to);
            }
        }
    }
    land
}

#[test]
fn no_shipped_scenario_has_a_problem() {
    for name in shipped_scenarios() {
        let document = Document::open(Path::new(name)).unwrap();
        assert_eq!(sandtable::internals::game::check(&document).problems, [], "{name}");
    }
}

#[test]
fn each_creek_is_one_line_from_edge_to_edge_that_routes_cross_only_at_crossings() {
    for (name, crossings) in [("antietam", 5), ("mill-creek", 2)] {
        let map = &shipped(name).map;
        let creek = &map.hexsides["creek"];
        let mut meetings = BTreeMap::new();
        for corner in creek.iter().flat_map(|side| side.corners()) {
            *meetings.entry(corner).or_insert(0) += 1;
        }
        for (corner, count) in &meetings {
            let at_edge = corner.iter().any(|hex| !map.grid.contains(*hex));
            assert_eq!(*count, if at_edge { 1 } else { 2 }, "{name}: {corner:?}");
        }
        assert_eq!(meetings.len(), creek.len() + 1, "{name}");
        for pair in creek.windows(2) {
            assert!(pair[0].corners().iter().any(|corner| pair[1].corners().contains(corner)));
        }
        let all = map.hexsides["bridge"].iter().chain(&map.hexsides["ford"]);
        assert_eq!(all.filter(|side| creek.contains(side)).count(), crossings, "{name}");
        for step in map.routes.values().flatten().flat_map(|chain| chain.windows(2)) {
            let on = |features| carries(map, features, step[0], step[1]);
            assert_eq!(on(&["creek"]), on(&["bridge", "ford"]), "{name}: {step:?}");
            assert!(step.iter().all(|hex| map.terrain_at(*hex) != "river"));
        }
    }
}

#[test]
fn antietam_falls_into_virginia_the_sharpsburg_side_and_the_east_bank() {
    let map = &shipped("antietam").map;
    assert_eq!((map.hexsides["creek"].len(), map.routes["road"].len()), (63, 11));
    let [virginia, west, east] = ["0121", "1513", "2705"].map(|label| bank(map, label));
    assert!(virginia.is_disjoint(&west) && west.is_disjoint(&east) && east.is_disjoint(&virginia));
    let water = map.grid.hexes().filter(|hex| is_water(map, *hex)).count();
    assert_eq!((water, virginia.len() + west.len() + east.len()), (42, 616 - 42));
    assert_eq!(east.len(), 168);
    assert_eq!(east, map.areas["East Bank"].iter().copied().collect());
}

#[test]
fn antietams_armies_start_apart_on_their_own_banks() {
    let Scenario { map, units, .. } = &shipped("antietam");
    let [west, east] = ["1513", "2705"].map(|label| bank(map, label));
    let placed: Vec<_> = units.iter().filter_map(|unit| Some((unit, unit.at?))).collect();
    for (unit, at) in &placed {
        let corps = unit.formation.as_ref().unwrap().split(" / ").next().unwrap();
        let across = unit.side == "confederate" || ["I Corps", "XII Corps"].contains(&corps);
        assert!(if across { &west } else { &east }.contains(at), "{}", unit.id);
        assert!(placed.iter().filter(|(_, other)| other == at).count() <= 2, "{}", unit.id);
        for (enemy, near) in placed.iter().filter(|(other, _)| other.side != unit.side) {
            let apart = match at.distance(*near) {
                0 => false,
                1 => {
                    carries(map, &["creek"], *at, *near)
                        && !carries(map, &["bridge", "ford"], *at, *near)
                }
                _ => true,
            };
            assert!(apart, "{} and {}", unit.id, enemy.id);
        }
    }
}

#[test]
fn antietams_order_of_battle_adds_up() {
    let units = shipped("antietam").units;
    let total = |side: &str, pick: fn(&Unit) -> bool| {
        let picked = units.iter().filter(|unit| unit.side == side && pick(unit));
        picked
            .fold((0, 0), |(n, sum), unit| (n + 1, sum + unit.fields["strength"].as_i64().unwrap()))
    };
    assert_eq!(units.len(), 102);
    assert_eq!(total("union", |unit| unit.at.is_some()), (49, 172));
    assert_eq!(total("union", |unit| unit.arrives.is_some()), (6, 36));
    assert_eq!(total("confederate", |unit| unit.at.is_some()), (41, 128));
    assert_eq!(total("confederate", |unit| unit.arrives.is_some()), (6, 16));
    assert_eq!(total("confederate", |unit| unit.kind == "artillery").0, 6);
    assert_eq!(total("confederate", |unit| unit.fields.contains_key("frozen_turn_1")).0, 10);
    assert_eq!(total("union", |u| u.kind == "artillery" && u.fields["immobile"] == true).0, 6);
}
