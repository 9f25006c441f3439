//! A map to start from: woods, hills, streams, villages and roads, made from a seed.
//!
//! Invariant: the same seed, amounts, grid and rule set give the same map on every platform, in
//! time that grows with the number of hexes. It knows no game: kinds are picked by their looks,
//! and what a rule set lacks is left out.

mod chance;
mod land;
mod roads;
mod search;
mod streams;
mod villages;

use std::collections::{BTreeMap, HashSet};

use super::history::Change;
use super::{Map, Scenario};
use crate::catalog::{Catalog, HexsideStyle, Pattern, RouteStyle};
use crate::hex::{Hex, Hexside};
use land::{Cover, Land};

/// What a [`Landscape`] is made from. Each amount runs from 0, for none, to [`Recipe::MOST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub seed: u64,
    pub woods: u32,
    pub hills: u32,
    pub streams: u32,
    pub villages: u32,
    pub roads: u32,
}

impl Recipe {
    pub const MOST: u32 = 10;

    /// Middling amounts of everything.
    pub fn new(seed: u64) -> Recipe {
        Recipe { seed, woods: 5, hills: 5, streams: 5, villages: 5, roads: 5 }
    }

    /// The recipe with its amounts in range, and none of what the rules can't show.
    fn limited(self, kinds: &Kinds) -> Recipe {
        let limit = |amount: u32, kind: Option<&str>| kind.map_or(0, |_| amount.min(Recipe::MOST));
        Recipe {
            seed: self.seed,
            woods: limit(self.woods, kinds.trees),
            hills: limit(self.hills, kinds.hills),
            streams: limit(self.streams, kinds.stream),
            villages: limit(self.villages, kinds.buildings),
            roads: limit(self.roads, kinds.road),
        }
    }
}

/// The rule set's name for each thing, or for what may stand in for it.
struct Kinds<'a> {
    trees: Option<&'a str>,
    hills: Option<&'a str>,
    wooded_hills: Option<&'a str>,
    /// What lies round the hills.
    swells: Option<&'a str>,
    buildings: Option<&'a str>,
    stream: Option<&'a str>,
    /// A second kind of stream, for the main one.
    river: Option<&'a str>,
    bridge: Option<&'a str>,
    ford: Option<&'a str>,
    road: Option<&'a str>,
    trail: Option<&'a str>,
}

impl Kinds<'_> {
    fn of(catalog: &Catalog) -> Kinds<'_> {
        let terrain = |wanted: &[Pattern]| {
            let kind = catalog.terrain.iter().find(|kind| {
                let patterns = &kind.look.patterns;
                patterns.len() == wanted.len() && wanted.iter().all(|it| patterns.contains(it))
            });
            kind.map(|kind| &*kind.name)
        };
        let hexside = |style| catalog.hexsides.iter().find(|kind| kind.look.style == style);
        let route = |style| catalog.routes.iter().find(|kind| kind.look.style == style);
        let [stream, bridge, ford] =
            [HexsideStyle::Stream, HexsideStyle::Bridge, HexsideStyle::Ford]
                .map(|style| hexside(style).map(|kind| &*kind.name));
        let [road, trail] =
            [RouteStyle::Road, RouteStyle::Trail].map(|style| route(style).map(|kind| &*kind.name));
        let hills = terrain(&[Pattern::Hills]);
        let mut streams =
            catalog.hexsides.iter().filter(|it| it.look.style == HexsideStyle::Stream);
        Kinds {
            swells: terrain(&[Pattern::Swells]),
            river: streams.nth(1).map(|kind| &*kind.name),
            trees: terrain(&[Pattern::Trees]),
            hills,
            wooded_hills: terrain(&[Pattern::Hills, Pattern::Trees]).or(hills),
            buildings: terrain(&[Pattern::Buildings]),
            stream,
            bridge: bridge.or(ford),
            ford: ford.or(bridge),
            road: road.or(trail),
            trail: trail.or(road),
        }
    }

    fn terrain(&self, land: &Land, hex: Hex) -> Option<&str> {
        let is_high = |near: Hex| matches!(land.cover[near], Cover::Hills | Cover::WoodedHills);
        match land.cover[hex] {
            Cover::Open => self.swells.filter(|_| land.around(hex).any(is_high)),
            Cover::Trees => self.trees,
            Cover::Hills => self.hills,
            Cover::WoodedHills => self.wooded_hills,
            Cover::Buildings => self.buildings,
        }
    }
}

/// New terrain, hexsides, routes, places and labels for a scenario, for [`super::Edit::Landscape`].
#[derive(Clone, Debug, PartialEq)]
pub struct Landscape(Map);

impl Landscape {
    /// Fills all but the off-map hexes, whatever the bounds. The map keeps its areas, and the
    /// places that the scenario's objectives, events and set-up zones name.
    pub fn generate(scenario: &Scenario, catalog: &Catalog, recipe: Recipe) -> Landscape {
        let (old, kinds) = (&Map { bounds: None, ..scenario.map.clone() }, Kinds::of(catalog));
        let recipe = recipe.limited(&kinds);
        let mut map = Map {
            terrain: BTreeMap::new(),
            hexsides: Default::default(),
            routes: Default::default(),
            labels: Vec::new(),
            ..old.clone()
        };
        let needed = places_named(scenario);
        map.places.retain(|name, _| needed.contains(name));
        let is_built =
            |hex: &Hex| old.in_play(*hex) && Some(old.terrain_at(*hex)) == kinds.buildings;
        let standing = map.places.values().map(|hexes| hexes.iter().copied().filter(is_built));
        let standing: Vec<Vec<Hex>> = standing.map(Iterator::collect).collect();

        let mut land = Land::new(old, recipe);
        let streams = streams::run(&land);
        land.shape(&streams);
        let sites = villages::settle(&mut land, &standing, &mut map);
        let network = roads::build(&land, &streams, &sites, kinds.bridge.is_some());

        for hex in &land.hexes {
            let terrain = kinds.terrain(&land, *hex).filter(|it| *it != map.default_terrain);
            map.terrain.extend(terrain.map(|terrain| (*hex, terrain.into())));
        }
        map.labels.extend(streams.label(&land, &network));
        let roads::Network { roads, trails, mut bridges, mut fords, .. } = network;
        let mut courses = streams.courses.into_iter();
        let main = courses.next().unwrap_or_default();
        if kinds.river.is_some() {
            // Fords are then for the river, and a trail crosses a lesser stream by a bridge.
            let river: HashSet<Hexside> = main.iter().map(|side| side.undirected()).collect();
            let steps = trails.iter().flat_map(|chain| chain.array_windows());
            let steps: HashSet<Hexside> =
                steps.filter_map(|[a, b]| Hexside::new(*a, *b)).map(Hexside::undirected).collect();
            let lesser = fords.extract_if(.., |side| !river.contains(&side.undirected()));
            bridges.extend(lesser.filter(|side| steps.contains(&side.undirected())));
        }
        for (kind, hexsides) in [
            (kinds.river.or(kinds.stream), main),
            (kinds.stream, courses.flatten().collect()),
            (kinds.bridge, bridges),
            (kinds.ford, fords),
        ] {
            if let Some(kind) = kind.filter(|_| !hexsides.is_empty()) {
                map.hexsides.entry(kind.into()).or_default().extend(hexsides);
            }
        }
        for (kind, chains) in [(kinds.road, roads), (kinds.trail, trails)] {
            if let Some(kind) = kind.filter(|_| !chains.is_empty()) {
                map.routes.entry(kind.into()).or_default().extend(chains);
            }
        }
        Landscape(map)
    }

    /// The scenario's map as it would be.
    pub fn map(&self) -> &Map {
        &self.0
    }

    /// None, if it was made for another grid.
    pub(super) fn changes(self, scenario: &Scenario) -> Vec<Change> {
        let (old, new) = (&scenario.map, self.0);
        if (&old.grid, &old.default_terrain) != (&new.grid, &new.default_terrain) {
            return Vec::new();
        }
        let repainted = old.grid.hexes().filter(|hex| old.terrain.get(hex) != new.terrain.get(hex));
        let terrain: Vec<_> = repainted.map(|hex| (hex, new.terrain.get(&hex).cloned())).collect();
        let mut changes = vec![
            Change::Hexsides(new.hexsides),
            Change::Routes(new.routes),
            Change::Places(new.places),
            Change::Labels(new.labels),
        ];
        changes.retain(|change| change.is_made(scenario) != Some(true));
        changes.extend((!terrain.is_empty()).then_some(Change::Terrain(terrain)));
        changes
    }
}

fn places_named(scenario: &Scenario) -> HashSet<&String> {
    let objectives = scenario.objectives.iter().map(|objective| &objective.place);
    let events = scenario.events.iter().flat_map(|event| [&event.when.entered, &event.when.taken]);
    let zones = scenario.units.iter().map(|unit| &unit.deploys);
    objectives.chain(events).chain(zones).flatten().collect()
}
