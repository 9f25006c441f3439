//! Generated maps.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use sandtable::internals::catalog::Catalog;
use sandtable::internals::game::check;
use sandtable::internals::hex::{Grid, Hex, Hexside, Shifted, Top};
use sandtable::internals::scenario::{Document, Edit, Landscape, Map, Recipe};

fn blank(grid: Grid) -> Document {
    let sides = ["union".into(), "confederate".into()];
    Document::blank("New", "blue-and-gray", &sides, grid, "clear")
}

pub fn catalog() -> Catalog {
    check(&blank(Grid::new(1, 1))).catalog.unwrap()
}

fn generate(document: &mut Document, catalog: &Catalog, recipe: Recipe) -> Map {
    let landscape = Landscape::generate(document.scenario(), catalog, recipe);
    document.apply(Edit::Landscape(Box::new(landscape)));
    document.scenario().map.clone()
}

fn grid(columns: u32, rows: u32, seed: u64) -> Grid {
    let top = [Top::Flat, Top::Pointy][seed as usize % 2];
    let shifted = [Shifted::Even, Shifted::Odd][seed as usize / 2 % 2];
    Grid { top, shifted, ..Grid::new(columns, rows) }
}

fn steps(map: &Map) -> Vec<[Hex; 2]> {
    map.routes.values().flatten().flat_map(|chain| chain.array_windows().copied()).collect()
}

fn hexsides(map: &Map, features: &[&str]) -> BTreeSet<Hexside> {
    let lists = features.iter().filter_map(|feature| map.hexsides.get(*feature));
    lists.flatten().map(|side| side.undirected()).collect()
}

/// All that the links join to `start`.
fn joined<T: Copy + Ord>(start: T, links: &[[T; 2]]) -> BTreeSet<T> {
    let (mut found, mut open) = (BTreeSet::from([start]), vec![start]);
    while let Some(next) = open.pop() {
        let ends = links.iter().filter(|link| link.contains(&next)).flatten();
        open.extend(ends.filter(|end| found.insert(**end)));
    }
    found
}

#[test]
fn with_two_kinds_of_stream_the_main_one_is_the_second_and_has_all_the_fords() {
    let mut used = BTreeSet::new();
    for seed in 0..crate::seeds() {
        let mut document = blank(grid(24, 18, seed));
        document.apply(Edit::Rules("gcacw".into()));
        let catalog = check(&document).catalog.unwrap();
        let map = generate(&mut document, &catalog, Recipe::new(seed));
        assert_eq!(check(&document).problems, [], "seed {seed}");
        assert!(
            hexsides(&map, &["ford"]).is_subset(&hexsides(&map, &["minor-river"])),
            "seed {seed}"
        );
        let [water, crossings] =
            [["creek", "minor-river"], ["bridge", "ford"]].map(|names| hexsides(&map, &names));
        let crossed =
            steps(&map).into_iter().map(|[a, b]| Hexside::new(a, b).unwrap().undirected());
        assert!(crossed.filter(|side| water.contains(side)).all(|side| crossings.contains(&side)));
        used.extend(map.hexsides.into_keys().chain(map.terrain.into_values()));
    }
    assert_eq!(
        Vec::from_iter(used).join(" "),
        "bridge city creek ford hill minor-river rolling woods"
    );
}

#[test]
fn check_is_clean_on_any_shape_with_any_amounts() {
    let catalog = catalog();
    let sizes =
        [(1, 1), (1, 9), (2, 2), (3, 2), (3, 3), (5, 4), (40, 3), (4, 30), (12, 9), (20, 15)];
    for seed in 0..crate::seeds() * 20 {
        let (columns, rows) = sizes[seed as usize / 4 % sizes.len()];
        let mut document = blank(grid(columns, rows, seed));
        let mut recipe = Recipe::new(seed);
        if seed % 3 > 0 {
            let amounts = [2, 3, 5, 7, 9].map(|stride| (seed * stride % 13) as u32);
            [recipe.woods, recipe.hills, recipe.streams, recipe.villages, recipe.roads] = amounts;
        }
        generate(&mut document, &catalog, recipe);
        assert_eq!(check(&document).problems, [], "{columns} by {rows}, {recipe:?}");
    }
}

#[test]
fn streams_run_from_edge_to_edge_and_roads_join_everything_by_crossings() {
    let catalog = catalog();
    for seed in 0..crate::seeds() * 4 {
        let map = generate(&mut blank(grid(24, 18, seed)), &catalog, Recipe::new(seed));
        let water = hexsides(&map, &["creek"]);
        let reaches: Vec<_> = water.iter().map(|side| side.corners()).collect();
        let corners = joined(reaches[0][0], &reaches);
        assert_eq!(corners.len(), water.len() + 1, "one tree, for seed {seed}");
        let at_edge = corners.iter().filter(|corner| !corner.iter().all(|hex| map.in_play(*hex)));
        assert_eq!(at_edge.count(), 2, "seed {seed}");

        let (steps, crossings) = (steps(&map), hexsides(&map, &["bridge", "ford"]));
        assert!(crossings.is_subset(&water) && !crossings.is_empty());
        for side in steps.iter().map(|[a, b]| Hexside::new(*a, *b).unwrap().undirected()) {
            assert_eq!(water.contains(&side), crossings.contains(&side), "seed {seed}");
        }
        let served = joined(steps[0][0], &steps);
        assert!(map.places.len() >= 4);
        for hexes in map.places.values() {
            assert!(
                served.contains(&hexes[0]) && map.terrain_at(hexes[0]) == "town",
                "seed {seed}"
            );
        }
        let (columns, rows): (HashSet<_>, HashSet<_>) =
            served.iter().map(|h| map.grid.offset(*h)).unzip();
        assert!(
            [0, 23].iter().all(|c| columns.contains(c)) && [0, 17].iter().all(|r| rows.contains(r))
        );
    }
}

#[test]
fn a_seed_gives_one_map_and_amounts_give_more_or_less() {
    let catalog = catalog();
    let with = |recipe| generate(&mut blank(Grid::new(30, 24)), &catalog, recipe);
    assert_eq!(with(Recipe::new(7)), with(Recipe::new(7)));
    assert_ne!(with(Recipe::new(7)).terrain, with(Recipe::new(8)).terrain);
    let [none, few, many] = [0, 2, 9].map(|amount| {
        let mut it = Recipe::new(7);
        [it.woods, it.hills, it.streams, it.villages, it.roads] = [amount; 5];
        let map = with(it);
        let count = |name| map.terrain.values().filter(|terrain| terrain.contains(name)).count();
        let water = hexsides(&map, &["creek"]).len();
        [count("forest"), count("rough"), water, map.places.len(), steps(&map).len()]
    });
    assert_eq!(none, [0; 5]);
    assert!(few.iter().zip(many).all(|(few, many)| (1..many).contains(few)), "{few:?} {many:?}");
}

/// Playtests name their maps by seed, so this pins one map for every platform. Change it only with
/// a change to the generator that is meant.
#[test]
fn a_seeds_map_never_changes_by_accident() {
    let map = generate(&mut blank(Grid::new(10, 8)), &catalog(), Recipe::new(1));
    let bridges = map.hexsides["bridge"].iter().map(|side| map.grid.hexside_label(*side));
    assert_eq!(bridges.collect::<Vec<_>>(), ["0804/0905", "0504/0505"]);
    assert_eq!(map.grid.label(map.places["Calborough"][0]), "0504");
    assert_eq!((map.terrain.len(), &*map.labels[0].text), (23, "Sand Run"));
}

#[test]
fn kinds_are_picked_by_their_looks_and_missing_ones_are_done_without() {
    let mut catalog = catalog();
    catalog.terrain.retain(|kind| ["clear", "forest"].contains(&&*kind.name));
    catalog.terrain[1].name = "jungle".into();
    catalog.hexsides.truncate(1);
    catalog.routes.remove(0);
    let map = generate(&mut blank(Grid::new(20, 15)), &catalog, Recipe::new(1));
    assert_eq!(map.terrain.values().map(|t| &**t).collect::<HashSet<_>>(), ["jungle"].into());
    assert!(
        map.places.is_empty()
            && map.routes.keys().eq(["trail"])
            && map.hexsides.keys().eq(["creek"])
    );
    let water = hexsides(&map, &["creek"]);
    assert!(
        steps(&map)
            .iter()
            .all(|[a, b]| !water.contains(&Hexside::new(*a, *b).unwrap().undirected()))
    );

    let bare = generate(&mut blank(Grid::new(20, 15)), &Catalog::default(), Recipe::new(1));
    assert_eq!(bare, Map::new(Grid::new(20, 15), "clear"));
}

#[test]
fn off_map_hexes_stay_empty() {
    let catalog = catalog();
    for seed in 0..crate::seeds() {
        let grid = grid(19, 19, seed);
        let hexes =
            grid.hexes().filter(|hex| !(2..9).contains(&hex.distance(grid.hex(9, 9)))).collect();
        let mut document = blank(grid);
        document.apply(Edit::OffMap { hexes, off: true });
        let map = generate(&mut document, &catalog, Recipe::new(seed));
        let sides = map.hexsides.values().flatten().map(|side| side.hexes());
        let mut used = sides.chain(steps(&map)).flatten().chain(map.terrain.keys().copied());
        assert!(used.all(|hex| map.in_play(hex)) && map.hexsides.contains_key("creek"));
        assert_eq!(check(&document).problems, []);
    }
}

#[test]
fn an_open_scenario_keeps_what_it_refers_to_and_one_undo_restores_the_rest() {
    let original = Document::open(Path::new("mill-creek")).unwrap();
    let mut document = original.clone();
    let map = generate(&mut document, &catalog(), Recipe::new(3));
    assert_eq!(map.terrain_at(map.places["Mill Town"][0]), "town");
    assert_eq!(document.scenario().units, original.scenario().units);
    assert_eq!(document.problems(None), []);
    assert!(document.undo() && !document.can_undo());
    assert_eq!(document.folder(), original.folder());
}

#[test]
fn villages_have_names_of_their_own() {
    let mut recipe = Recipe::new(2);
    (recipe.villages, recipe.roads, recipe.streams) = (Recipe::MOST, 0, 0);
    let map = generate(&mut blank(Grid::new(170, 170)), &catalog(), recipe);
    let owners: BTreeMap<_, _> =
        map.places.iter().flat_map(|(name, all)| all.iter().map(move |hex| (hex, name))).collect();
    assert!(map.places.len() > 800);
    assert_eq!(owners.len(), map.terrain.values().filter(|terrain| *terrain == "town").count());
}
