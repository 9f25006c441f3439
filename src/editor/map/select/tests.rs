//! Seeded random clips of random maps, on every kind of grid.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::clip::{Carried, Clip};
use super::pose::Pose;
use crate::catalog::Catalog;
use crate::hex::{Grid, Hex, Hexside, Shifted, Top};
use crate::scenario::{Document, Edit, Label, Map, Unit};

/// Something on a map, and the hexes that it is in, in an order that matters.
type Fact = (String, Vec<Hex>);

fn facts(map: &Map) -> BTreeSet<Fact> {
    let mut facts: BTreeSet<Fact> =
        map.terrain.iter().map(|(hex, name)| (name.clone(), vec![*hex])).collect();
    for (field, painted) in &map.fields {
        facts.extend(painted.iter().map(|(hex, value)| (format!("{field} {value}"), vec![*hex])));
    }
    for (name, hexsides) in &map.hexsides {
        facts.extend(hexsides.iter().map(|side| (name.clone(), side.hexes().into())));
    }
    for (name, chains) in &map.routes {
        let steps = chains.iter().flat_map(|chain| chain.array_windows());
        facts.extend(
            steps.flat_map(|&[a, b]| [(name.clone(), vec![a, b]), (name.clone(), vec![b, a])]),
        );
    }
    for (name, hexes) in map.places.iter().chain(&map.areas) {
        facts.extend(hexes.iter().map(|hex| (name.clone(), vec![*hex])));
    }
    facts.extend(map.labels.iter().map(|label| (label.text.clone(), vec![label.at])));
    facts
}

fn apply(document: &mut Document, edits: Vec<Edit>) {
    edits.into_iter().for_each(|edit| document.apply(edit));
}

/// A map that is empty but for a clutter within two hexes of `middle`.
fn cluttered(rng: &mut ChaCha8Rng) -> (Document, Hex) {
    let top = if rng.random() { Top::Flat } else { Top::Pointy };
    let shifted = if rng.random() { Shifted::Even } else { Shifted::Odd };
    let grid = Grid { top, shifted, ..Grid::new(20, 20) };
    let middle = grid.hex(rng.random_range(4..6), rng.random_range(4..6));
    let mut document = Document::blank("Clip", "none", &["a".into(), "b".into()], grid, "bare");
    for hex in middle.within(2) {
        let hexside = Hexside::new(hex, hex.neighbors()[rng.random_range(0..6)]).unwrap();
        let (name, present) = (format!("n{}", rng.random_range(0..2)), true);
        let map = &document.scenario().map;
        let with = |name: &str| [map.named(name).unwrap_or_default(), &[hex]].concat();
        let label = Label::new("label", hex);
        let edit = match rng.random_range(0..8) {
            0 => Edit::PaintField { hexes: vec![hex], field: "depth".into(), value: Some(name) },
            1 => Edit::Paint { hexes: vec![hex], terrain: format!("terrain {name}") },
            2 | 3 => Edit::Hexside { hexside, feature: format!("side {name}"), present },
            4 | 5 => Edit::Route { hexside, route: format!("route {name}"), present },
            6 if rng.random() => Edit::Place { name: "place".into(), hexes: with("place") },
            6 => Edit::Area { name: "area".into(), hexes: with("area") },
            _ => Edit::Labels([map.labels.clone(), vec![label]].concat()),
        };
        document.apply(edit);
    }
    (document, middle)
}

/// A pose after some turns and mirrorings, and where on paper those take a step from its pivot.
fn tumbled(rng: &mut ChaCha8Rng, mut pose: Pose) -> (Pose, impl Fn([f32; 2]) -> [f32; 2] + use<>) {
    let acts: Vec<usize> = (0..rng.random_range(0..5)).map(|_| rng.random_range(0..3)).collect();
    acts.iter().for_each(|act| pose = [pose.turned(1), pose.mirrored(), pose.flipped()][*act]);
    let (sin, cos) = 60_f32.to_radians().sin_cos();
    let act = move |[x, y]: [f32; 2], act: &usize| {
        [[x * cos - y * sin, x * sin + y * cos], [-x, y], [x, -y]][*act]
    };
    (pose, move |step| acts.iter().fold(step, act))
}

#[test]
fn a_move_is_a_rigid_motion_on_paper_of_all_that_is_selected() {
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut document, middle) = cluttered(rng);
        let (at, way) = (middle.neighbors()[0], rng.random_range(0..6));
        let fields = [("bow".to_owned(), (way + 1).into())].into();
        document.apply(Edit::AddUnit(Unit { at: Some(at), fields, ..Unit::default() }));
        let bow = json!([{ "name": "bow", "title": "", "type": "direction", "default": 1 }]);
        let catalog =
            Catalog { fields: serde_json::from_value(bow).unwrap(), ..Catalog::default() };
        let before = document.scenario().clone();
        let grid = &before.map.grid;
        let (mut pose, on_paper) = tumbled(rng, Pose::at(middle, grid.top));
        pose.to = grid.hex(rng.random_range(4..16), rng.random_range(4..16));
        let expected = |hex: &Hex| {
            let [at, from, to] = [*hex, middle, pose.to].map(|hex| grid.center(hex));
            let [x, y] = on_paper([at[0] - from[0], at[1] - from[1]]);
            grid.hex_at([to[0] + x, to[1] + y])
        };
        let carried = Carried { forces: rng.random(), ..Carried::default() };
        let clip = Clip::copy(&before.map, middle.within(3), carried);
        apply(&mut document, clip.move_to(&before, &catalog, pose));

        let after = document.scenario();
        let moved = |(name, hexes): Fact| (name, hexes.iter().map(expected).collect());
        assert_eq!(
            facts(&after.map),
            facts(&before.map).into_iter().map(moved).collect(),
            "seed {seed}"
        );
        let unit = before.units[0].at.map(|at| if carried.forces { expected(&at) } else { at });
        assert_eq!(after.units[0].at, unit, "seed {seed}");
        let ahead = at.neighbors()[way];
        let way = after.units[0].fields["bow"].as_u64().unwrap() as usize - 1;
        let faced = if carried.forces { expected(&ahead) } else { ahead };
        assert_eq!(unit.map(|at| at.neighbors()[way]), Some(faced), "seed {seed}");
        let (turned, wanted) = (pose.offset([0.5, 0.25]), on_paper([0.5, 0.25]));
        assert!(
            (0..2).all(|axis| (turned[axis] as f32 - wanted[axis]).abs() < 1e-4),
            "seed {seed}"
        );
    }
}

#[test]
fn any_hexes_cut_and_pasted_back_give_the_same_map() {
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut document, middle) = cluttered(rng);
        let before = document.scenario().map.clone();
        let clip =
            Clip::copy(&before, middle.within(3).filter(|_| rng.random()), Carried::default());
        apply(&mut document, clip.removal(&before));
        let cut = document.scenario().map.clone();
        let is_inside = |(_, hexes): &Fact| hexes.iter().all(|hex| clip.hexes.contains(hex));
        let goes_beyond = |hexes: &Vec<Hex>| hexes.iter().any(|hex| !clip.hexes.contains(hex));
        let stays = |(name, _): &&Fact| before.areas.get(name).is_some_and(goes_beyond);
        assert!(!facts(&cut).iter().filter(|fact| !stays(fact)).any(is_inside), "seed {seed}");
        apply(&mut document, clip.paste(&cut));
        assert_eq!(facts(&document.scenario().map), facts(&before), "seed {seed}");
    }
}

#[test]
fn a_paste_over_the_edge_or_over_its_source_can_be_saved() {
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut document, middle) = cluttered(rng);
        let before = document.scenario().map.clone();
        let (mut pose, _) = tumbled(rng, Pose::at(middle, before.grid.top));
        pose.to = before.grid.hex(rng.random_range(-1..6), rng.random_range(-1..6));
        let clip = Clip::copy(&before, middle.within(2), Carried::default()).posed(pose);
        apply(&mut document, clip.paste(&before));
        let saved = Document::read(document.folder().unwrap(), document.main_file()).unwrap();
        for (hex, terrain) in clip.map.terrain.iter().filter(|(hex, _)| before.grid.contains(**hex))
        {
            assert_eq!(saved.scenario().map.terrain_at(*hex), terrain, "seed {seed}");
        }
    }
}
