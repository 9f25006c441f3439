//! What can be done to a scenario.
//!
//! Invariant: an edit leaves a scenario that its files can hold. Hexes off the map or listed twice
//! are dropped from it, and numbers are brought into range.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use serde_json::Value;

use super::history::{Change, Draft};
use super::unit_edits as units;
use super::{
    DEFAULT, Effect, Event, Exit, Label, Landscape, Map, Objective, Scan, Scenario, Unit,
    VictoryLevel, set_route,
};
use crate::files::Folder;
use crate::hex::{Grid, Hex, Hexside, Regrid};

/// One change, for [`super::Document::apply`].
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Paint {
        hexes: Vec<Hex>,
        terrain: String,
    },
    /// Gives hexes a value for a field, written as [`crate::catalog::Property::write`] would. With
    /// `None`, they go back to its default.
    PaintField {
        hexes: Vec<Hex>,
        field: String,
        value: Option<String>,
    },
    /// Sets or clears a feature. One that is there already keeps its direction.
    Hexside {
        hexside: Hexside,
        feature: String,
        present: bool,
    },
    /// Takes a route across a hexside or cuts it there. Chains grow, join and split to suit.
    Route {
        hexside: Hexside,
        route: String,
        present: bool,
    },
    /// Sets all of the hexside features at once.
    Hexsides(IndexMap<String, Vec<Hexside>>),
    /// Sets all of the routes at once. A chain is cut wherever it jumps.
    Routes(IndexMap<String, Vec<Vec<Hex>>>),
    /// Sets all of the places at once.
    Places(IndexMap<String, Vec<Hex>>),
    /// Sets all of the areas at once.
    Areas(IndexMap<String, Vec<Hex>>),
    AddUnit(Unit),
    /// Replaces the unit with this id. If the id changes, events follow it.
    ReplaceUnit {
        id: String,
        unit: Unit,
    },
    /// Replaces the units at these places in the list, in time that grows with their number.
    /// Events follow an id that changes.
    ReplaceUnits(Vec<(usize, Unit)>),
    /// Removes the units at these places in the list, and takes them out of events.
    RemoveUnits(Vec<usize>),
    /// Sets a place's hexes. With none, removes the place.
    Place {
        name: String,
        hexes: Vec<Hex>,
    },
    /// Sets an area's hexes. With none, removes the area.
    Area {
        name: String,
        hexes: Vec<Hex>,
    },
    /// Renames a place or area, unless the new name is taken. All that names it follows.
    RenamePlace {
        from: String,
        to: String,
    },
    /// Takes hexes out of the game, or puts them back. What is in them stays.
    OffMap {
        hexes: Vec<Hex>,
        off: bool,
    },
    /// Confines play to a part of the map. With `None`, all of it is in play.
    Bounds(Option<super::Bounds>),
    Labels(Vec<Label>),
    /// A picture from outside the scenario's folder is copied into it by the next save.
    Scan(Option<Scan>),
    /// Moves everything to another grid. [`Scenario::regridded`] tells what would be lost.
    Regrid(Box<Regrid>),
    /// Replaces what is drawn on the map with a generated landscape.
    Landscape(Box<Landscape>),
    Objectives(Vec<Objective>),
    VictoryLevels(Vec<VictoryLevel>),
    Exits(Vec<Exit>),
    Events(Vec<Event>),
    Start(Option<Box<super::Start>>),
    Title(String),
    Author(Option<String>),
    Version(Option<String>),
    Licence(Option<String>),
    Briefing(Option<String>),
    /// Sets every side's own briefing at once.
    Briefings(IndexMap<String, String>),
    Notes(Option<String>),
    Rules(String),
    Mods(Vec<String>),
    Sides(Vec<String>),
    Turns(u32),
    Calendar(Option<super::Calendar>),
    /// Sets where all of the tracks start.
    Tracks(IndexMap<String, crate::catalog::TrackValue>),
    /// Sets all of the markers at once.
    Markers(super::Markers),
    /// Sets all of the owners at once: the side for each place, area or box.
    Owners(IndexMap<String, String>),
    /// Sets a param. With `None`, it goes back to its default.
    Param {
        name: String,
        value: Option<Value>,
    },
    /// The name of the scenario's own script.
    Script(Option<String>),
    /// The text of a script, which need not exist yet. Shipped scripts cannot be changed, nor those
    /// of a variant's base.
    ScriptText {
        name: String,
        text: String,
    },
}

impl Edit {
    /// The edits that give one map's hexes the fields of another's.
    pub(crate) fn fields_between<'a>(old: &'a Map, new: &'a Map) -> impl Iterator<Item = Edit> {
        old.fields_to(new).into_iter().flat_map(|(field, values)| {
            values.into_iter().map(move |(value, hexes)| Edit::PaintField {
                hexes: hexes.into_iter().collect(),
                field: field.into(),
                value: value.map(String::from),
            })
        })
    }

    /// The changes that the edit comes to: none, if all is as it asks already.
    pub(super) fn changes(self, draft: &Draft, stored: &Folder) -> Vec<Change> {
        let scenario = &draft.scenario;
        let (map, grid) = (&scenario.map, &scenario.map.grid);
        let change = match self {
            // Keys that start with `x-` are the designer's own, and never read.
            Edit::Paint { terrain: name, .. }
            | Edit::PaintField { field: name, .. }
            | Edit::PaintField { value: Some(name), .. }
            | Edit::Hexside { feature: name, .. }
            | Edit::Route { route: name, .. }
            | Edit::Place { name, .. }
            | Edit::Area { name, .. }
            | Edit::RenamePlace { to: name, .. }
            | Edit::Param { name, .. }
                if name.starts_with("x-") =>
            {
                return Vec::new();
            }
            Edit::Hexside { hexside, .. } | Edit::Route { hexside, .. }
                if !on_map(grid, hexside) =>
            {
                return Vec::new();
            }
            Edit::Paint { terrain, .. } if terrain == DEFAULT => return Vec::new(),
            Edit::Paint { hexes, terrain } => {
                let differs = |hex: &Hex| grid.contains(*hex) && map.terrain_at(*hex) != terrain;
                let hexes: BTreeSet<Hex> = hexes.into_iter().filter(differs).collect();
                if hexes.is_empty() {
                    return Vec::new();
                }
                let terrain = Some(terrain).filter(|terrain| *terrain != map.default_terrain);
                Change::Terrain(hexes.into_iter().map(|hex| (hex, terrain.clone())).collect())
            }
            Edit::PaintField { hexes, field, value } => {
                let value = value.filter(|value| value != DEFAULT && !value.is_empty());
                let differs = |hex: &Hex| {
                    grid.contains(*hex) && map.field_at(&field, *hex) != value.as_deref()
                };
                let hexes: BTreeSet<Hex> = hexes.into_iter().filter(differs).collect();
                if hexes.is_empty() {
                    return Vec::new();
                }
                Change::Field(field, hexes.into_iter().map(|hex| (hex, value.clone())).collect())
            }
            Edit::Hexside { hexside, feature, present } => {
                Change::Hexsides(with_list(&map.hexsides, feature, |list| {
                    set_feature(list, hexside, present);
                }))
            }
            Edit::Route { hexside, route, present } => {
                Change::Routes(with_list(&map.routes, route, |chains| {
                    set_route(chains, hexside, present)
                }))
            }
            Edit::Hexsides(lists) => {
                Change::Hexsides(tidy_lists(lists, |list| tidy_hexsides(grid, list)))
            }
            Edit::Routes(lists) => Change::Routes(tidy_lists(lists, |chains| {
                let parts = chains.iter().flat_map(|chain| chain.split(|hex| !grid.contains(*hex)));
                *chains = parts.flat_map(super::routes::stretches).collect();
            })),
            Edit::Places(lists) => Change::Places(tidy_lists(lists, |list| tidy_hexes(grid, list))),
            Edit::Areas(lists) => Change::Areas(tidy_lists(lists, |list| tidy_hexes(grid, list))),
            Edit::AddUnit(unit) => return units::add(draft, unit),
            Edit::ReplaceUnit { id, unit } => {
                return units::replace(draft, units::find(draft, &id).map(|index| (index, unit)));
            }
            Edit::ReplaceUnits(changed) => return units::replace(draft, changed),
            Edit::RemoveUnits(indexes) => return units::remove(draft, indexes),
            Edit::Place { name, mut hexes } => {
                tidy_hexes(grid, &mut hexes);
                Change::Places(with_list(&map.places, name, |list| *list = hexes))
            }
            Edit::Area { name, mut hexes } => {
                tidy_hexes(grid, &mut hexes);
                Change::Areas(with_list(&map.areas, name, |list| *list = hexes))
            }
            Edit::RenamePlace { from, to } => return rename_place(draft, &from, &to),
            Edit::OffMap { hexes, off } => {
                let mut off_map = map.off_map.clone();
                for hex in hexes.into_iter().filter(|hex| grid.contains(*hex)) {
                    let _ = if off { off_map.insert(hex) } else { off_map.remove(&hex) };
                }
                Change::OffMap(off_map)
            }
            Edit::Bounds(bounds) => Change::Bounds(bounds.and_then(|bounds| bounds.within(grid))),
            Edit::Regrid(regrid) => {
                if regrid.from != *grid || regrid.to == *grid && regrid.shift == [0, 0] {
                    return Vec::new();
                }
                let shift = [0, 1].map(|axis| draft.shift[axis] + regrid.shift[axis]);
                Change::Grid(Box::new(scenario.regridded(&regrid).0), shift)
            }
            Edit::Landscape(landscape) => return landscape.changes(scenario),
            Edit::Labels(mut labels) => {
                labels.retain(|label| grid.contains(label.at));
                for Label { offset: [x, y], size, angle, .. } in &mut labels {
                    [x, y, angle, &mut *size].into_iter().for_each(tidy_number);
                    *size = size.clamp(*Label::SIZES.start(), *Label::SIZES.end());
                }
                Change::Labels(labels)
            }
            Edit::Scan(mut scan) => {
                if let Some(Scan { opacity, .. }) = &mut scan {
                    tidy_number(opacity);
                    *opacity = opacity.clamp(0.0, 1.0);
                }
                Change::Scan(scan)
            }
            Edit::Objectives(mut objectives) => {
                for objective in &mut objectives {
                    tidy_hexes(grid, &mut objective.at);
                    tidy_number(&mut objective.points);
                }
                Change::Objectives(objectives)
            }
            Edit::VictoryLevels(mut levels) => {
                levels.iter_mut().for_each(|level| tidy_number(&mut level.lead));
                Change::VictoryLevels(levels)
            }
            Edit::Exits(mut exits) => {
                for exit in &mut exits {
                    tidy_hexes(grid, &mut exit.at);
                    tidy_number(&mut exit.points);
                }
                Change::Exits(exits)
            }
            Edit::Events(mut events) => {
                events.iter_mut().for_each(|event| tidy_event(grid, event));
                Change::Events(events)
            }
            Edit::Start(mut start) => {
                if let Some(start) = &mut start {
                    start.turn = start.turn.max(1);
                    start.scores.retain(|_, parts| !parts.is_empty());
                    start.scores.values_mut().flat_map(IndexMap::values_mut).for_each(tidy_number);
                }
                Change::Start(start)
            }
            Edit::Title(title) => Change::Title(title),
            Edit::Author(text) => Change::Author(text),
            Edit::Version(text) => Change::Version(text),
            Edit::Licence(text) => Change::Licence(text),
            Edit::Briefing(text) => Change::Briefing(text),
            Edit::Briefings(mut texts) => {
                texts.retain(|side, text| !side.starts_with("x-") && !text.is_empty());
                Change::Briefings(texts)
            }
            Edit::Notes(text) => Change::Notes(text),
            Edit::Rules(rules) => Change::Rules(rules),
            Edit::Mods(mods) => Change::Mods(mods),
            Edit::Sides(mut sides) => {
                sides.truncate(Scenario::MAX_SIDES);
                Change::Sides(sides)
            }
            Edit::Turns(turns) => Change::Turns(turns.clamp(1, Scenario::MAX_TURNS)),
            Edit::Calendar(mut calendar) => {
                if let Some(calendar) = &mut calendar {
                    let counts = super::TurnLength::COUNTS;
                    calendar.turn.count = calendar.turn.count.clamp(*counts.start(), *counts.end());
                }
                Change::Calendar(calendar)
            }
            Edit::Tracks(mut tracks) => {
                tracks.retain(|name, _| !name.starts_with("x-"));
                Change::Tracks(tracks)
            }
            Edit::Markers(mut markers) => {
                markers.retain(|name, placed| {
                    placed.retain(|hex, _| grid.contains(*hex));
                    !placed.is_empty() && !name.starts_with("x-")
                });
                Change::Markers(markers)
            }
            Edit::Owners(mut owners) => {
                owners.retain(|_, side| !side.starts_with("x-"));
                Change::Owners(owners)
            }
            Edit::Param { name, value } => {
                let mut params = scenario.params.clone();
                match value.filter(|value| !value.is_null()) {
                    Some(value) => params.insert(name, value),
                    None => params.shift_remove(&name),
                };
                Change::Params(params)
            }
            Edit::Script(name) => Change::Script(name),
            Edit::ScriptText { name, text } => {
                let text = Some(text).filter(|text| stored.read(&name).ok().as_ref() != Some(text));
                if draft.scripts.get(&name) == text.as_ref() {
                    return Vec::new();
                }
                Change::ScriptText(name, text)
            }
        };
        if change.is_made(scenario) == Some(true) { Vec::new() } else { vec![change] }
    }
}

/// A copy of some named lists with one of them changed, and left out if that empties it.
fn with_list<T: Clone>(
    lists: &IndexMap<String, Vec<T>>,
    name: String,
    change: impl FnOnce(&mut Vec<T>),
) -> IndexMap<String, Vec<T>> {
    let mut lists = lists.clone();
    let list = lists.entry(name.clone()).or_default();
    change(list);
    if list.is_empty() {
        lists.shift_remove(&name);
    }
    lists
}

fn rename_place(draft: &Draft, from: &str, to: &str) -> Vec<Change> {
    let Scenario { map, units, objectives, events, owners, .. } = &draft.scenario;
    // One with no good hex could not be written under its new name.
    if map.named(from).is_none_or(<[Hex]>::is_empty) || map.named(to).is_some() {
        return Vec::new();
    }
    let name = |name: &str| String::from(if name == from { to } else { name });
    let renamed = |groups: &IndexMap<String, Vec<Hex>>| {
        groups.iter().map(|(old, hexes)| (name(old), hexes.clone())).collect()
    };
    let (mut objectives, mut events) = (objectives.clone(), events.clone());
    let triggers = events.iter_mut().flat_map(|e| [&mut e.when.entered, &mut e.when.taken]);
    let uses = objectives.iter_mut().map(|objective| &mut objective.place).chain(triggers);
    uses.flatten().filter(|used| *used == from).for_each(|used| *used = to.into());
    let deployed = units.iter().enumerate().filter(|(_, u)| u.deploys.as_deref() == Some(from));
    let moved =
        |(index, unit): (usize, &Unit)| (index, Unit { deploys: Some(to.into()), ..unit.clone() });
    let mut changes = units::replace(draft, deployed.map(moved));
    changes.extend([Change::Places(renamed(&map.places)), Change::Areas(renamed(&map.areas))]);
    changes.extend([Change::Objectives(objectives), Change::Events(events)]);
    changes
        .push(Change::Owners(owners.iter().map(|(old, side)| (name(old), side.clone())).collect()));
    changes
}

fn on_map(grid: &Grid, hexside: Hexside) -> bool {
    hexside.hexes().iter().all(|hex| grid.contains(*hex))
}

pub(super) fn tidy_hexes(grid: &Grid, hexes: &mut Vec<Hex>) {
    let mut seen = HashSet::new();
    hexes.retain(|hex| grid.contains(*hex) && seen.insert(*hex));
}

fn tidy_hexsides(grid: &Grid, hexsides: &mut Vec<Hexside>) {
    let mut seen = HashSet::new();
    hexsides.retain(|side| on_map(grid, *side) && seen.insert(side.undirected()));
}

/// Tidies each of some named lists, and leaves out those that a file would not give back.
fn tidy_lists<T>(
    mut lists: IndexMap<String, Vec<T>>,
    tidy: impl Fn(&mut Vec<T>),
) -> IndexMap<String, Vec<T>> {
    lists.retain(|name, list| {
        tidy(list);
        !list.is_empty() && !name.starts_with("x-")
    });
    lists
}

fn tidy_number(number: &mut f64) {
    if !number.is_finite() {
        *number = 0.0;
    }
}

fn tidy_event(grid: &Grid, event: &mut Event) {
    event.when.losses.iter_mut().for_each(tidy_number);
    for effect in &mut event.then {
        match effect {
            Effect::BringIn { at, .. } | Effect::Terrain { at, .. } => tidy_hexes(grid, at),
            Effect::Hexside { at, .. } => tidy_hexsides(grid, at),
            Effect::Score { points, .. } => tidy_number(points),
            _ => {}
        }
    }
}

/// Adds a hexside to a feature's list, or takes it out, whichever way round it is written.
pub(crate) fn set_feature(list: &mut Vec<Hexside>, hexside: Hexside, present: bool) {
    match list.iter().position(|side| side.undirected() == hexside.undirected()) {
        None if present => list.push(hexside),
        Some(index) if !present => drop(list.remove(index)),
        _ => {}
    }
}
