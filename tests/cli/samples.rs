//! Other projects' real files, against the facts that were counted in them by other means. They are
//! not part of this project: `SANDTABLE_SAMPLES` names their folder, and `--ignored` runs these.

use std::collections::BTreeSet;
use std::path::PathBuf;

use sandtable::internals::hex::Hex;
use sandtable::internals::scenario::{Document, Map, Unit};
use serde_json::json;

use crate::Desk;
use crate::tiled::map_of;

fn sample(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SANDTABLE_SAMPLES").expect("SANDTABLE_SAMPLES is not set"))
        .join(name)
}

/// Imports a sample into a new scenario with no errors, and gives what was printed.
fn import(desk: &Desk, name: &str, into: &str, flags: &[&str]) -> String {
    let output = desk
        .command(&format!("import --into {into}"))
        .arg(sample(name))
        .args(flags)
        .output()
        .unwrap();
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    desk.run(0, &format!("check {into}"));
    String::from_utf8(output.stdout).unwrap()
}

struct Facts {
    file: &'static str,
    size: [u32; 2],
    /// The cell that is the top left hex.
    origin: [i32; 2],
    /// In the first layer, and in all.
    hexes: [usize; 2],
    /// The topmost terrain of a cell in the first layer or, if it says so, in all.
    spots: [([i32; 2], &'static str, bool); 3],
    /// Touching hexes with the same tile, in the first layer.
    pairs: usize,
    objects: usize,
}

const BEVY: &str = "bevy/maps/hexagonal/";

#[rustfmt::skip]
const MAPS: [Facts; 10] = [
    Facts { file: "finite_flat_top_even.tmx", size: [20, 22], origin: [0, 0], hexes: [64, 64], pairs: 85, objects: 4,
        spots: [([8, 5], "plain", false), ([10, 7], "moutain", false), ([11, 13], "plain", false)] },
    Facts { file: "finite_pointy_top_even.tmx", size: [10, 10], origin: [0, 0], hexes: [52, 52], pairs: 82, objects: 3,
        spots: [([4, 1], "16x16-2", false), ([8, 5], "16x16-3", false), ([5, 5], "16x16-10", true)] },
    Facts { file: "infinite_flat_top_odd.tmx", size: [19, 14], origin: [-9, -9], hexes: [169, 175], pairs: 292, objects: 3,
        spots: [([-5, -9], "ocean", false), ([-3, -2], "cave", false), ([8, -2], "plain", true)] },
    Facts { file: "infinite_pointy_top_odd.tmx", size: [15, 14], origin: [-6, -5], hexes: [148, 148], pairs: 256, objects: 3,
        spots: [([-2, -5], "16x16-7", false), ([-2, -3], "16x16-2", false), ([2, 3], "16x16-18", true)] },
    Facts { file: "flame/flat_hex_even.tmx", size: [5, 5], origin: [0, 0], hexes: [25, 25], pairs: 11, objects: 0,
        spots: [([0, 0], "hex-0", false), ([4, 0], "hex-8", false), ([3, 4], "hex-1", false)] },
    Facts { file: "libtiled-java/hexagonal-mini.tmx", size: [20, 20], origin: [0, 0], hexes: [400, 400], pairs: 638, objects: 0,
        spots: [([0, 0], "mini-14", false), ([15, 11], "mini-11", false), ([18, 19], "mini-2", false)] },
    Facts { file: "libtiled-java/test_hexagonal_tile_60x60x30.tmx", size: [20, 20], origin: [0, 0], hexes: [14, 14], pairs: 12, objects: 0,
        spots: [([2, 0], "x30-0", false), ([4, 0], "x30-0", false), ([6, 3], "x30-0", false)] },
    Facts { file: "pytiled/map.tmj", size: [10, 10], origin: [0, 0], hexes: [100, 100], pairs: 170, objects: 0,
        spots: [([0, 0], "tileset-2", false), ([2, 4], "tileset-11", false), ([8, 9], "tileset-13", false)] },
    Facts { file: "pytiled/map.tmx", size: [10, 10], origin: [0, 0], hexes: [100, 100], pairs: 170, objects: 0,
        spots: [([0, 0], "tileset-2", false), ([2, 4], "tileset-11", false), ([8, 9], "tileset-13", false)] },
    Facts { file: "sti/hex.tmx", size: [32, 20], origin: [0, 0], hexes: [640, 640], pairs: 608, objects: 2,
        spots: [([0, 0], "hex1-0", false), ([2, 0], "hex1-2", false), ([31, 19], "hex1-1", false)] },
];

fn painted(map: &Map) -> Vec<Hex> {
    map.grid.hexes().filter(|hex| !map.off_map.contains(hex)).collect()
}

#[test]
#[ignore = "it needs other projects' files"]
fn each_tiled_map_has_its_stated_facts() {
    for Facts { file, size, origin, hexes, spots, pairs, objects } in MAPS {
        let (desk, name) =
            (Desk::new(), format!("tiled/{}{file}", if file.contains('/') { "" } else { BEVY }));
        let told = import(&desk, &name, "all", &[]);
        assert_eq!(told.contains(&format!("Left out: {objects} object")), objects > 0, "{file}");
        let incoming = sandtable::internals::exchange::Incoming::read(&sample(&name)).unwrap();
        import(&desk, &name, "first", &["--layer", incoming.parts()[0]]);
        let maps = [map_of(&desk, "first"), map_of(&desk, "all")];
        assert_eq!([maps[1].grid.columns, maps[1].grid.rows], size, "{file}");
        assert_eq!(maps.each_ref().map(|map| painted(map).len()), hexes, "{file}");
        for ([x, y], terrain, is_of_all) in spots {
            let map = &maps[usize::from(is_of_all)];
            let hex = map.grid.hex(x - origin[0], y - origin[1]);
            assert!(
                map.in_play(hex) && map.terrain_at(hex).ends_with(terrain),
                "{file} at {x},{y}"
            );
        }
        let (first, all) = (&maps[0], painted(&maps[0]));
        let is_pair =
            |a: &Hex, b: &Hex| a.distance(*b) == 1 && first.terrain_at(*a) == first.terrain_at(*b);
        let found: usize = all.iter().map(|a| all.iter().filter(|b| is_pair(a, b)).count()).sum();
        assert_eq!(found, 2 * pairs, "{file}");

        desk.run(0, "export all -o again.tmx");
        desk.run(0, "import again.tmx --into again");
        assert_eq!(map_of(&desk, "again"), maps[1], "{file}");
    }
}

fn units(name: &str, flags: &[&str]) -> Vec<Unit> {
    let desk = Desk::new();
    import(&desk, name, "made", flags);
    Document::open(&desk.path("made")).unwrap().scenario().units.clone()
}

#[test]
#[ignore = "it needs other projects' files"]
fn the_wargames_rosters_have_their_stated_facts() {
    for (folder, totals, spots) in [
        (
            "assaye",
            [(13, 72), (32, 103)],
            [
                ("1", "Wellesley", "hq", 6, 6),
                ("23", "Elite", "infantry", 4, 4),
                ("45", "cavalry", "cavalry", 3, 6),
            ],
        ),
        (
            "p_3_inner",
            [(30, 119), (39, 172)],
            [
                ("1", "Princess", "hq", 6, 6),
                ("35", "Cossack", "cavalry", 3, 6),
                ("69", "line", "infantry", 4, 3),
            ],
        ),
    ] {
        let units = units(
            &format!("rosters/hex-wargame/{folder}/unit.csv"),
            &["--mapping", "pad=kind", "--mapping", "combat=strength"],
        );
        let total = |side| {
            let own = units.iter().filter(|unit| unit.side == side);
            (
                own.clone().count(),
                own.map(|unit| unit.fields["strength"].as_i64().unwrap()).sum::<i64>(),
            )
        };
        assert_eq!(["0", "1"].map(total), totals);
        for (id, name, kind, strength, movement) in spots {
            let unit = units.iter().find(|unit| unit.id == id).unwrap();
            assert_eq!((unit.title(), &*unit.kind), (name, kind));
            assert_eq!([&unit.fields["strength"], &unit.fields["movement"]], [strength, movement]);
        }
        let late = units.iter().filter(|unit| unit.fields["enter_time"] == 1).count();
        assert!(folder == "assaye" || late == 12);
    }
}

#[test]
#[ignore = "it needs other projects' files"]
fn a_messy_list_is_imported_as_it_is_written() {
    let units = units("rosters/aoe2/units.csv", &[]);
    assert_eq!((units.len(), BTreeSet::from_iter(units.iter().map(Unit::title)).len()), (106, 104));
    for (name, field, value) in [
        ("Archer", "range", json!("30")),
        ("Archer", "armor", json!("0/0")),
        ("Archer", "hit_points", json!(4)),
        ("Archer", "cost", json!("{\"Wood\": 25;\"Gold\": 45}")),
        ("Battering Ram", "hit_points", json!(175)),
        ("Battering Ram", "armor", json!("0/180")),
        ("Elite Karambit Warrior", "attack", json!(8)),
        ("Elite Karambit Warrior", "movement_rate", json!(1.2)),
    ] {
        let found = &units.iter().find(|unit| unit.title() == name).unwrap().fields[field];
        let text = |value: &serde_json::Value| value.to_string().trim_matches('"').to_owned();
        assert_eq!(text(found), text(&value), "{name}'s {field}");
    }
}
