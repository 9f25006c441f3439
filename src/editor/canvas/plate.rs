//! A copy of the map from which another thread prints tiles.
//!
//! Invariant: a tile counts as printed only while no change to the copy could show in it, and of
//! a tile that was printed before, only the part that has changed is printed again.

use std::collections::HashMap;
use std::sync::Arc;

use egui::ColorImage;
use rayon::prelude::*;

use super::counters::Stacks;
use super::minimap::Overview;
use super::{Shot, Style, sprites};
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Area, Picture, point};
use crate::draw::{Scene, map, raster};
use crate::scenario::{Map, Objective};

/// A tile's side, in pixels. Its texture has one more all round, so that tiles meet without seams.
pub const SIDE: u32 = 254;

/// A tile's column and row.
pub type Tile = [i32; 2];

pub fn tile_area([x, y]: Tile, scale: f32) -> Area {
    let corner = |x: i32, y: i32| point(x as f32, y as f32) * (SIDE as f32 / scale);
    Area { min: corner(x, y), max: corner(x + 1, y + 1) }
}

/// Pixels for a tile's texture.
pub struct Patch {
    pub tile: Tile,
    pub corner: [usize; 2],
    pub pixels: ColorImage,
}

pub struct Print {
    pub patches: Vec<Patch>,
    pub overview: Option<Overview>,
}

pub struct Plate {
    /// Of the scene that was last copied.
    pub revision: u64,
    map: Map,
    objectives: Vec<Objective>,
    sides: Vec<String>,
    stacks: Arc<Stacks>,
    style: Style,
    atlas: Option<Atlas>,
    /// Whether the copy has changed since the atlas was made.
    is_changed: bool,
    is_overview_stale: bool,
    /// The tiles that have been printed, each with the part of it that has changed since.
    pub printed: HashMap<Tile, Option<Area>>,
}

/// Makes a copy the same as its original, and says whether it differed.
fn copy<T: Clone + PartialEq>(copy: &mut T, original: &T) -> bool {
    let differs = copy != original;
    if differs {
        copy.clone_from(original);
    }
    differs
}

impl Plate {
    pub fn new(Shot { scene, source, style, .. }: Shot, stacks: &Arc<Stacks>) -> Plate {
        Plate {
            revision: source.revision(),
            map: scene.map.clone(),
            objectives: scene.objectives.to_vec(),
            sides: scene.sides.to_vec(),
            stacks: stacks.clone(),
            style: style.clone(),
            atlas: None,
            is_changed: true,
            is_overview_stale: true,
            printed: HashMap::new(),
        }
    }

    /// Brings the copy up to date. It looks only at the parts that the source says may differ.
    pub fn follow(&mut self, Shot { scene, source, style, .. }: Shot, stacks: &Arc<Stacks>) {
        let (old, new, since) = (&mut self.map, scene.map, source.since(self.revision));
        let mut changed = copy(&mut self.style, style) || !Arc::ptr_eq(&self.stacks, stacks);
        match &since {
            None => changed |= copy(old, new),
            Some(since) => {
                for hex in since.painted() {
                    match new.terrain.get(&hex) {
                        Some(terrain) => old.terrain.insert(hex, terrain.clone()),
                        None => old.terrain.remove(&hex),
                    };
                    let fields = old.fields.keys().chain(new.fields.keys()).cloned();
                    for field in fields.collect::<Vec<_>>() {
                        old.set_field(&field, hex, new.field_at(&field, hex).map(String::from));
                    }
                    changed = true;
                }
            }
        }
        if since.is_none_or(|since| !since.is_only_paint()) {
            changed |= copy(&mut old.hexsides, &new.hexsides)
                | copy(&mut old.routes, &new.routes)
                | copy(&mut old.places, &new.places)
                | copy(&mut old.areas, &new.areas)
                | copy(&mut old.off_map, &new.off_map)
                | copy(&mut old.bounds, &new.bounds)
                | copy(&mut old.labels, &new.labels)
                | copy(&mut old.scan, &new.scan)
                | copy(&mut self.objectives, &scene.objectives.to_vec())
                | copy(&mut self.sides, &scene.sides.to_vec());
        }
        (self.revision, self.stacks) = (source.revision(), stacks.clone());
        self.is_changed |= changed;
    }

    /// Whether [`Plate::print`] would give anything.
    pub fn has_work(&self, tiles: &[Tile], with_overview: bool) -> bool {
        self.is_changed
            || (with_overview && self.is_overview_stale)
            || tiles.iter().any(|tile| self.printed.get(tile) != Some(&None))
    }

    /// Prints what is missing or outdated of some tiles, at the scale of those printed before.
    pub fn print(&mut self, tiles: &[Tile], scale: f32, with_overview: bool) -> Print {
        let Plate { map, objectives, sides, style, stacks, .. } = self;
        let (catalog, color_blind, uncropped) =
            (&*style.catalog, style.color_blind, style.uncropped);
        let markers = &Default::default();
        let scene = Scene {
            title: "",
            markers,
            map,
            units: &[],
            sides,
            objectives,
            catalog,
            veil: None,
            color_blind,
            uncropped,
        };
        let atlas = match self.atlas.take() {
            Some(atlas) if !self.is_changed => atlas,
            old => {
                let atlas = Atlas::with(&scene, style.layers, &stacks.hexes().collect());
                let changes = old.map(|old| old.changes(&atlas)).unwrap_or_default();
                for (tile, stale) in &mut self.printed {
                    let area = tile_area(*tile, scale).grow(1.0 / scale);
                    // Lines are never thinner than a pixel or two, however far the view is.
                    let changes = changes.iter().map(|change| change.grow(2.0 / scale));
                    let inside = changes.filter(|it| it.overlaps(area)).map(|it| it.within(area));
                    *stale = inside.chain(*stale).reduce(Area::union);
                }
                (self.is_changed, self.is_overview_stale) = (false, true);
                atlas
            }
        };
        let due = |tile: &Tile| match self.printed.insert(*tile, None) {
            Some(stale) => Some((*tile, stale?)),
            None => Some((*tile, tile_area(*tile, scale).grow(1.0 / scale))),
        };
        let due: Vec<_> = tiles.iter().filter_map(due).collect();
        let patches =
            due.par_iter().map(|(tile, part)| patch(&atlas, *tile, *part, scale)).collect();
        let is_due = with_overview && std::mem::take(&mut self.is_overview_stale);
        let overview = is_due.then(|| Overview::new(&scene, &atlas, stacks));
        self.atlas = Some(atlas);
        Print { patches, overview }
    }
}

/// Prints the whole pixels of a tile that a part of it touches.
fn patch(atlas: &Atlas, tile: Tile, part: Area, scale: f32) -> Patch {
    let (origin, side) = (tile_area(tile, scale).grow(1.0 / scale).min, (SIDE + 2) as f32);
    let [low, high] = [part.min, part.max].map(|at| (at - origin) * scale);
    let [x, y] = [low.x, low.y].map(|at| at.floor().clamp(0.0, side - 1.0));
    let [right, bottom] = [high.x, high.y].map(|at| at.ceil().min(side));
    let on_paper = |x, y| origin + point(x, y) * (1.0 / scale);
    let (area, mut picture) =
        (Area { min: on_paper(x, y), max: on_paper(right, bottom) }, Picture::default());
    map::draw(&mut picture, atlas, area.grow(1.0 / scale), scale);
    let pixels =
        raster::paint(&picture, area.min, scale, [right - x, bottom - y].map(|n| n as u32));
    Patch { tile, corner: [x as usize, y as usize], pixels: sprites::image(&pixels) }
}
