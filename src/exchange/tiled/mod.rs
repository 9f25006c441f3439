//! Tiled's hexagonal maps.
//!
//! Invariant: hexes that touch in Tiled touch here, and the other way about.

mod drawings;
mod files;
mod frame;
mod read;
mod write;
mod xml;

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

pub(super) use read::{Map, read};
pub(super) use write::write;

use super::names::kind_named;
use super::{Match, Preview, Sort, Target, count, declare, some_of};
use crate::files::slug;
use crate::hex::{Grid, Hex, Regrid};
use crate::problem::Problem;
use crate::scenario::{Document, Edit};
use crate::script::source::lexer::quote;

/// The properties of an exported map.
const RULES: &str = "rules";
const DEFAULT: &str = "default terrain";
const NUMBERING: &str = "numbering";
const SHEETS: &str = "sheets";

/// The property by which a layer says which part of a map it holds.
const PART: &str = "sandtable";

/// The colours of new terrain, and the looks of that whose name holds a word.
const COLORS: [&str; 12] = [
    "#e3c9a0", "#c9d6a3", "#d9bfc4", "#d3cf9f", "#e6d98f", "#cbc3dc", "#d8a98a", "#a8c29a",
    "#f0e4d0", "#b8b4a8", "#c7b27c", "#c4a6a0",
];
const LOOKS: [(&[&str], &str, &str); 8] = [
    (&["plain", "plains", "grass", "open", "field"], "#dfe3b4", ""),
    (&["sand", "desert", "beach"], "#eedfa8", ""),
    (&["water", "sea", "ocean", "lake", "river"], "#8fbcd8", "water"),
    (&["forest", "wood", "woods", "jungle", "trees"], "#b4c690", "trees"),
    (&["mountain", "mountains", "peak"], "#cdb998", "peaks"),
    (&["hill", "hills"], "#dcc394", "hills"),
    (&["swamp", "marsh", "bog"], "#c2d1a8", "marsh"),
    (&["town", "city", "village"], "#e0d3b8", "buildings"),
];

/// Whether the import reads a layer: the one that was named, or else each that shows.
fn is_taken(layer: &read::Layer, target: &Target) -> bool {
    match &target.choices.part {
        Some(name) => layer.name == *name,
        None => layer.is_visible || layer.is_off_map,
    }
}

/// The tile of each painted hex, and whether the hex is off the map. The topmost layer counts.
fn painted(map: &Map, target: &Target) -> BTreeMap<Hex, (usize, bool)> {
    let mut layers: Vec<_> = map.layers.iter().filter(|it| is_taken(it, target)).collect();
    layers.sort_by_key(|layer| !layer.is_off_map);
    let cells = layers.into_iter().flat_map(|layer| {
        layer.cells.iter().map(|(cell, tile)| (map.hex(*cell), (*tile, layer.is_off_map)))
    });
    cells.filter(|(hex, _)| map.grid.contains(*hex)).collect()
}

fn terrain_of(tile: &str, target: &Target) -> Match {
    let mapped = target.mapped(Sort::Tile, tile).filter(|name| !name.is_empty());
    let known = kind_named(&target.catalog.terrain, mapped.unwrap_or(tile)).map(String::from);
    let own = match slug(tile) {
        name if name.is_empty() || name == "default" || name.starts_with("x-") => {
            format!("tile-{name}")
        }
        name => name,
    };
    let own = Some(own).filter(|_| mapped.is_none());
    let is_new = known.is_none()
        && own.as_ref().is_some_and(|own| kind_named(&target.catalog.terrain, own).is_none());
    Match { sort: Sort::Tile, from: tile.into(), to: known.or(own), is_new }
}

/// The sides, grid and default terrain of a new scenario for a map.
pub(super) fn outline(map: &Map, target: &Target) -> (Vec<String>, Grid, String) {
    let mut counts = vec![0; map.tiles.len()];
    painted(map, target).values().for_each(|(tile, _)| counts[*tile] += 1);
    let commonest = map.tiles.iter().zip(counts).max_by_key(|(_, count)| *count).map(|it| &**it.0);
    let stated = read::text(&map.properties, DEFAULT).filter(|it| map.tiles.contains(*it));
    let terrain = stated.or(commonest).and_then(|tile| terrain_of(tile, target).to);
    let terrain = terrain.unwrap_or_else(|| target.catalog.terrain[0].name.clone());
    (target.document.scenario().sides.clone(), map.grid.clone(), terrain)
}

fn declaration(name: &str, number: usize, target: &Target) -> String {
    let look = match LOOKS.iter().find(|look| name.split('-').any(|word| look.0.contains(&word))) {
        Some((_, color, "")) => format!("color = \"{color}\""),
        Some((_, color, pattern)) => format!("color = \"{color}\", patterns = {{ \"{pattern}\" }}"),
        None => format!(
            "color = \"{}\"",
            COLORS[(target.catalog.terrain.len() + number) % COLORS.len()]
        ),
    };
    let (name, like) = (quote(name), quote(&target.catalog.terrain[0].name));
    format!("name = {name}, like = {like}, look = {{ {look} }}")
}

pub(super) fn preview(map: &Map, target: &Target) -> Preview {
    let mut preview = Preview { notes: map.notes.clone(), ..Preview::default() };
    let (scenario, painted) = (target.document.scenario(), painted(map, target));
    let refuse = |cause: String, help: &str| Problem::error(target.file, cause).with_help(help);
    let mut hexes = IndexMap::<usize, Vec<Hex>>::new();
    painted.iter().for_each(|(hex, (tile, _))| hexes.entry(*tile).or_default().push(*hex));
    hexes.sort_keys();
    preview.matches.extend(hexes.keys().map(|tile| terrain_of(&map.tiles[*tile], target)));
    if painted.is_empty() {
        preview.problems.push(refuse(
            "no layer that is taken has a tile".into(),
            "Show one in Tiled, or name one.",
        ));
    }

    let (old, mut grid) = (&scenario.map.grid, map.grid.clone());
    if !map.is_numbered {
        grid.numbering = old.numbering.clone();
        grid.sheets.extend(
            old.sheets
                .iter()
                .filter(|_| [old.columns, old.rows] == [grid.columns, grid.rows])
                .cloned(),
        );
    }
    if let Err(problems) = Document::try_blank("Trial", "any", &scenario.sides, grid.clone(), "any")
    {
        let causes =
            problems.into_iter().map(|it| format!("its numbering is wrong: {}", it.message));
        preview
            .problems
            .extend(causes.map(|cause| refuse(cause, "Mend the map's properties in Tiled.")));
        return preview;
    }
    let is_off = |hex: &Hex| painted.get(hex).is_none_or(|(_, is_off)| *is_off);
    let (off, on): (Vec<Hex>, Vec<Hex>) = grid.hexes().partition(is_off);
    let regrid = Regrid { from: old.clone(), to: grid.clone(), shift: [0, 0] };
    let (carried, losses) = scenario.regridded(&regrid);
    let stranded = carried.units.iter().filter(|unit| unit.at.as_ref().is_some_and(is_off));
    let unplaced: Vec<&str> =
        losses.unplaced.iter().chain(stranded.map(|it| &it.id)).map(|it| &**it).collect();
    if !unplaced.is_empty() && !target.choices.move_units {
        let cause = format!("the map has no hex for the units {}", some_of(&unplaced));
        preview.problems.push(refuse(
            cause,
            "Move them first, or let the import take units from their places (--move-units).",
        ));
    }
    let mut lost: Vec<String> = losses
        .counts
        .iter()
        .map(|(noun, n)| format!("{n} {}", noun[usize::from(*n != 1)]))
        .collect();
    lost.extend(
        losses.places.iter().cloned().chain(unplaced.iter().map(|id| format!("the place of {id}"))),
    );
    preview
        .notes
        .extend((!lost.is_empty()).then(|| format!("Lost with the old map: {}.", some_of(&lost))));
    let lifted =
        carried.units.iter().enumerate().filter(|(_, unit)| unit.at.as_ref().is_some_and(is_off));
    let lifted =
        lifted.map(|(index, unit)| (index, crate::scenario::Unit { at: None, ..unit.clone() }));
    preview.edits.extend([Edit::Regrid(regrid.into()), Edit::ReplaceUnits(lifted.collect())]);

    let top = if grid.top == crate::hex::Top::Flat { "flat" } else { "pointy" };
    let terrains: IndexSet<&String> =
        preview.matches.iter().filter_map(|it| it.to.as_ref()).collect();
    let (size, terrains) =
        (format!("{} by {}", grid.columns, grid.rows), count(terrains.len(), "terrain"));
    preview.summary =
        format!("A {top}-topped map of {size}: {} in {terrains}.", count(on.len(), "hex"));
    let empty = off.iter().filter(|hex| !painted.contains_key(hex)).count();
    preview.notes.extend(
        (empty > 0).then(|| format!("With no tile, and so off the map: {}.", count(empty, "hex"))),
    );
    for (found, hexes) in preview.matches.iter().zip(hexes.into_values()) {
        preview.edits.extend(found.to.clone().map(|terrain| Edit::Paint { hexes, terrain }));
        if found.to.is_none()
            && !target.choices.names.keys().any(|it| super::names::is_alike(it, &found.from))
        {
            let cause =
                format!("the tile \"{}\" is mapped to a terrain that is not declared", found.from);
            preview.problems.push(refuse(cause, "Map it to another."));
        }
    }
    preview
        .edits
        .extend([Edit::OffMap { hexes: off, off: true }, Edit::OffMap { hexes: on, off: false }]);
    drawings::add_edits(map, &mut preview);
    note_layers(map, target, painted.len(), &mut preview);

    let new: IndexSet<&String> =
        preview.matches.iter().filter(|it| it.is_new).filter_map(|it| it.to.as_ref()).collect();
    let rows =
        new.iter().enumerate().map(|(number, name)| declaration(name, number, target)).collect();
    declare::add(&mut preview, target, &[("terrain", rows)]);
    preview
}

/// Tells of the tiles that no hex has taken.
fn note_layers(map: &Map, target: &Target, hexes: usize, preview: &mut Preview) {
    let (taken, others): (Vec<_>, Vec<_>) = map.layers.iter().partition(|it| is_taken(it, target));
    let others: Vec<&str> = others.iter().map(|layer| &*layer.name).collect();
    preview
        .notes
        .extend((!others.is_empty()).then(|| format!("Layers left out: {}.", some_of(&others))));
    let covered = taken.iter().map(|layer| layer.cells.len()).sum::<usize>() - hexes;
    let note = format!("Left out, as a higher layer covers them: {}.", count(covered, "tile"));
    preview.notes.extend((covered > 0).then_some(note));
}
