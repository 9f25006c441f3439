//! A piece of a map, and the edits that remove, paste or move one.
//!
//! Invariant: a clip pasted where it was cut gives the map back, and each of these takes time in
//! proportion to the map.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use super::pose::Pose;
use crate::catalog::{Catalog, PropertyType};
use crate::editor::map::label::hundredths;
use crate::hex::{Hex, Hexside};
use crate::scenario::{Edit, Effect, Map, Painted, Scenario};

/// What a selection takes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    /// With the hexes' fields.
    pub terrain: bool,
    pub hexsides: bool,
    pub routes: bool,
    pub places: bool,
    pub labels: bool,
    /// Units, objectives, exits, entry hexes and the hexes of events. Only a move takes them.
    pub forces: bool,
}

impl Default for Carried {
    fn default() -> Carried {
        Carried {
            terrain: true,
            hexsides: true,
            routes: true,
            places: true,
            labels: true,
            forces: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Clip {
    pub hexes: HashSet<Hex>,
    /// What is in those hexes, with the default terrain spelled out. It has the hexsides on their
    /// rim, but no route that leaves them.
    pub map: Map,
    carried: Carried,
    /// The places and areas that lie wholly within it.
    whole: HashSet<String>,
}

/// Named lists with each list changed, less those left empty.
fn each<T>(
    lists: &IndexMap<String, Vec<T>>,
    change: impl Fn(&[T]) -> Vec<T>,
) -> IndexMap<String, Vec<T>> {
    let changed = lists.iter().map(|(name, list)| (name.clone(), change(list)));
    changed.filter(|(_, list)| !list.is_empty()).collect()
}

/// The stretches of some chains whose every step passes a test.
fn stretches(chains: &[Vec<Hex>], keeps: impl Fn([Hex; 2]) -> bool) -> Vec<Vec<Hex>> {
    let pieces = chains.iter().flat_map(|chain| chain.chunk_by(|a, b| keeps([*a, *b])));
    pieces.filter(|piece| piece.len() > 1).map(<[Hex]>::to_vec).collect()
}

impl Clip {
    pub fn copy(source: &Map, hexes: impl Iterator<Item = Hex>, carried: Carried) -> Clip {
        let map = Map::new(source.grid.clone(), &source.default_terrain);
        let mut clip = Clip { hexes: hexes.collect(), map, carried, whole: HashSet::new() };
        let has = |hex: &Hex| clip.hexes.contains(hex);
        if carried.terrain {
            let terrain = |hex: &Hex| (*hex, source.terrain_at(*hex).to_owned());
            clip.map.terrain = clip.hexes.iter().map(terrain).collect();
            clip.map.fields = source.fields.clone();
            clip.map.fields.values_mut().for_each(|painted| painted.retain(|hex, _| has(hex)));
        }
        if carried.hexsides {
            let touches = |side: &Hexside| side.hexes().iter().any(has);
            clip.map.hexsides =
                each(&source.hexsides, |all| all.iter().copied().filter(touches).collect());
        }
        if carried.routes {
            clip.map.routes =
                each(&source.routes, |all| stretches(all, |step| step.iter().all(has)));
        }
        if carried.places {
            let within = |hexes: &[Hex]| hexes.iter().copied().filter(has).collect();
            // An area is seldom on show, so a piece that went with the ground would go unseen.
            let wholly =
                |hexes: &[Hex]| if hexes.iter().all(has) { hexes.to_vec() } else { vec![] };
            (clip.map.places, clip.map.areas) =
                (each(&source.places, within), each(&source.areas, wholly));
            let groups = source.places.iter().chain(&source.areas);
            let whole = groups.filter(|(_, hexes)| hexes.iter().all(has));
            clip.whole = whole.map(|(name, _)| name.clone()).collect();
        }
        if carried.labels {
            clip.map.labels =
                source.labels.iter().filter(|label| has(&label.at)).cloned().collect();
        }
        clip
    }

    /// Its hex nearest the middle, which the pointer holds it by.
    pub fn middle(&self) -> Hex {
        let count = self.hexes.len().max(1) as i64;
        let mean = |part: fn(&Hex) -> i32| {
            let sum: i64 = self.hexes.iter().map(|hex| i64::from(part(hex))).sum();
            (2 * sum + count).div_euclid(2 * count) as i32
        };
        let mean = Hex { q: mean(|hex| hex.q), r: mean(|hex| hex.r) };
        self.hexes.iter().copied().min_by_key(|hex| (hex.distance(mean), *hex)).unwrap_or(mean)
    }

    pub fn posed(&self, pose: Pose) -> Clip {
        let hexes = |hexes: &[Hex]| hexes.iter().map(|hex| pose.hex(*hex)).collect::<Vec<_>>();
        let (old, mut map) =
            (&self.map, Map::new(self.map.grid.clone(), &self.map.default_terrain));
        let painted =
            |old: &Painted| old.iter().map(|(hex, name)| (pose.hex(*hex), name.clone())).collect();
        map.terrain = painted(&old.terrain);
        map.fields = old.fields.iter().map(|(field, old)| (field.clone(), painted(old))).collect();
        map.hexsides =
            each(&old.hexsides, |all| all.iter().map(|side| pose.hexside(*side)).collect());
        map.routes = each(&old.routes, |chains| chains.iter().map(|chain| hexes(chain)).collect());
        (map.places, map.areas) = (each(&old.places, hexes), each(&old.areas, hexes));
        map.labels = old.labels.clone();
        for label in &mut map.labels {
            (label.at, label.angle) = (pose.hex(label.at), pose.angle(label.angle));
            label.offset = pose.offset(label.offset).map(hundredths);
        }
        let hexes = self.hexes.iter().map(|hex| pose.hex(*hex)).collect();
        Clip { hexes, map, carried: self.carried, whole: self.whole.clone() }
    }

    /// Takes out of the map what the clip was copied from.
    pub fn removal(&self, map: &Map) -> Vec<Edit> {
        edits(map, |map| self.lift(map))
    }

    /// Puts the clip on the map. What falls off the grid is dropped.
    pub fn paste(&self, map: &Map) -> Vec<Edit> {
        edits(map, |map| self.stamp(map))
    }

    /// Takes what the clip was copied from to a new pose.
    pub fn move_to(&self, scenario: &Scenario, catalog: &Catalog, pose: Pose) -> Vec<Edit> {
        if pose.changes_nothing() {
            return Vec::new();
        }
        let mut edits = edits(&scenario.map, |map| {
            self.lift(map);
            self.posed(pose).stamp(map);
        });
        if self.carried.forces {
            edits.extend(self.move_forces(scenario, catalog, pose));
        }
        edits
    }

    /// Clears the terrain, and the hexsides and routes between its hexes.
    fn clear(&self, map: &mut Map) {
        let has = |hex: &Hex| self.hexes.contains(hex);
        if self.carried.terrain {
            let all = map.fields.values_mut().chain([&mut map.terrain]);
            all.for_each(|painted| painted.retain(|hex, _| !has(hex)));
        }
        for hexsides in map.hexsides.values_mut().filter(|_| self.carried.hexsides) {
            hexsides.retain(|side| !side.hexes().iter().all(has));
        }
        for chains in map.routes.values_mut().filter(|_| self.carried.routes) {
            *chains = stretches(chains, |step| !step.iter().all(has));
        }
    }

    fn lift(&self, map: &mut Map) {
        let has = |hex: &Hex| self.hexes.contains(hex);
        self.clear(map);
        for hexsides in map.hexsides.values_mut().filter(|_| self.carried.hexsides) {
            hexsides.retain(|side| !side.hexes().iter().any(has));
        }
        let areas = map.areas.values_mut().filter(|hexes| hexes.iter().all(has));
        for hexes in map.places.values_mut().chain(areas) {
            hexes.retain(|hex| !(self.carried.places && has(hex)));
        }
        map.labels.retain(|label| !(self.carried.labels && has(&label.at)));
    }

    fn stamp(&self, map: &mut Map) {
        self.clear(map);
        map.terrain.extend(self.map.terrain.clone());
        for (field, painted) in &self.map.fields {
            map.fields.entry(field.clone()).or_default().extend(painted.clone());
        }
        for (name, hexsides) in &self.map.hexsides {
            let new: HashSet<Hexside> = hexsides.iter().map(|side| side.undirected()).collect();
            let list = map.hexsides.entry(name.clone()).or_default();
            list.retain(|side| !new.contains(&side.undirected()));
            list.extend(hexsides);
        }
        for (name, chains) in &self.map.routes {
            map.routes.entry(name.clone()).or_default().extend_from_slice(chains);
        }
        for (groups, is_area) in [(&self.map.places, false), (&self.map.areas, true)] {
            for (name, hexes) in groups {
                let name = self.name_on(map, name);
                let is_area =
                    (is_area && !map.places.contains_key(&name)) || map.areas.contains_key(&name);
                let groups = if is_area { &mut map.areas } else { &mut map.places };
                groups.entry(name).or_default().extend(hexes);
            }
        }
        map.labels.extend_from_slice(&self.map.labels);
    }

    /// A part of a place joins the rest of it. A copy of a whole one gets a name of its own.
    fn name_on(&self, map: &Map, name: &str) -> String {
        let numbered = (2_u64..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let will_do = |new: &String| {
            !self.whole.contains(name) || map.named(new).is_none_or(<[Hex]>::is_empty)
        };
        names.find(will_do).expect("there are more numbers than names")
    }

    /// Whatever would leave the grid stays where it is.
    fn move_forces(&self, scenario: &Scenario, catalog: &Catalog, pose: Pose) -> Vec<Edit> {
        let has = |hex: &Hex| self.hexes.contains(hex);
        let fits = |hex: &Hex| scenario.map.grid.contains(pose.hex(*hex));
        let Scenario { mut units, mut objectives, mut exits, mut events, .. } = scenario.clone();
        let mut hexes: Vec<&mut Hex> = Vec::new();
        for unit in &mut units {
            let goes = unit.at.is_some_and(|hex| has(&hex) && fits(&hex));
            let fields = catalog.fields_of(&unit.kind).filter(|_| goes);
            for field in fields.filter(|field| field.kind == PropertyType::Direction) {
                let old = unit.fields.get(&field.name).unwrap_or(&field.default).as_u64();
                let new = old
                    .filter(|it| (1..=6).contains(it))
                    .map(|it| pose.direction(it as usize - 1) as u64 + 1);
                unit.fields
                    .extend(new.filter(|_| new != old).map(|new| (field.name.clone(), new.into())));
            }
            hexes.extend(&mut unit.at);
            hexes.extend(unit.arrives.iter_mut().flat_map(|arrival| &mut arrival.at));
        }
        hexes.extend(objectives.iter_mut().flat_map(|objective| &mut objective.at));
        hexes.extend(exits.iter_mut().flat_map(|exit| &mut exit.at));
        for effect in events.iter_mut().flat_map(|event| &mut event.then) {
            match effect {
                Effect::BringIn { at, .. } | Effect::Terrain { at, .. } => hexes.extend(at),
                Effect::Hexside { at, .. } => {
                    let goes = |side: &&mut Hexside| {
                        side.hexes().iter().any(has) && side.hexes().iter().all(fits)
                    };
                    at.iter_mut().filter(goes).for_each(|side| *side = pose.hexside(*side));
                }
                _ => {}
            }
        }
        hexes.into_iter().filter(|hex| has(hex) && fits(hex)).for_each(|hex| *hex = pose.hex(*hex));
        let mut markers = scenario.markers.clone();
        for placed in markers.values_mut() {
            // One that moves takes the place of any of its kind that stays.
            let going: Vec<_> = placed.extract_if(.., |hex, _| has(hex) && fits(hex)).collect();
            placed.extend(going.into_iter().map(|(hex, number)| (pose.hex(hex), number)));
        }
        let moved =
            units.into_iter().enumerate().filter(|(index, unit)| *unit != scenario.units[*index]);
        vec![
            Edit::ReplaceUnits(moved.collect()),
            Edit::Objectives(objectives),
            Edit::Markers(markers),
            Edit::Exits(exits),
            Edit::Events(events),
        ]
    }
}

/// The edits that do to a scenario's map what `change` does to a copy of it.
fn edits(old: &Map, change: impl FnOnce(&mut Map)) -> Vec<Edit> {
    let mut new = old.clone();
    change(&mut new);
    let mut painted: BTreeMap<&str, Vec<Hex>> = BTreeMap::new();
    for hex in old.terrain.keys().chain(new.terrain.keys()) {
        painted.entry(new.terrain_at(*hex)).or_default().push(*hex);
    }
    let paint = |(terrain, hexes): (&str, _)| Edit::Paint { hexes, terrain: terrain.into() };
    let mut edits: Vec<Edit> = painted.into_iter().map(paint).collect();
    edits.extend(Edit::fields_between(old, &new));
    edits.extend([
        Edit::Hexsides(new.hexsides),
        Edit::Routes(new.routes),
        Edit::Places(new.places),
        Edit::Areas(new.areas),
        Edit::Labels(new.labels),
    ]);
    edits
}
