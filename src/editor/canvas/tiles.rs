//! The map, painted in square tiles that are kept until what they show changes.
//!
//! Invariant: every tile in view is up to date by the end of the frame.

use std::collections::HashMap;

use egui::{Color32, Painter, Rect, TextureHandle};
use rayon::prelude::*;

use super::{Camera, sprites};
use crate::catalog::Catalog;
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Area, Picture, point};
use crate::draw::{Scene, map, raster};
use crate::hex::Hex;
use crate::scenario::Map;

/// A tile's side, in pixels. Its texture has one more all round, so that tiles meet without seams.
const SIDE: u32 = 254;
/// Tiles out of view are dropped once there are this many.
const MOST: usize = 300;
/// Seconds after a change of zoom until the map is painted sharp again.
const SETTLE: f64 = 0.12;

#[derive(Default)]
pub struct Tiles {
    source: Option<(Map, Catalog, Atlas)>,
    /// The tiles' pixels to a hex radius. While the user zooms, it lags behind the screen's.
    scale: f32,
    /// The screen's scale, and the time when it last changed.
    zoomed: (f32, f64),
    textures: HashMap<[i32; 2], TextureHandle>,
}

fn tile_area([x, y]: [i32; 2], scale: f32) -> Area {
    let corner = |x: i32, y: i32| point(x as f32, y as f32) * (SIDE as f32 / scale);
    Area { min: corner(x, y), max: corner(x + 1, y + 1) }
}

impl Tiles {
    /// Paints the map, and returns the scale at which it is drawn.
    pub fn paint(&mut self, painter: &Painter, scene: &Scene, camera: Camera) -> f32 {
        self.choose_scale(painter.ctx(), camera.zoom * painter.pixels_per_point());
        let (scale, frame) = (self.scale, map::frame(&scene.map.grid));
        let view = camera.area(painter.clip_rect());
        let span = |low: f32, high: f32| {
            let [low, high] = [low, high].map(|at| (at * scale / SIDE as f32).floor() as i32);
            low..=high
        };
        let rows = span(view.min.y.max(frame.min.y), view.max.y.min(frame.max.y));
        let columns = span(view.min.x.max(frame.min.x), view.max.x.min(frame.max.x));
        let visible: Vec<_> = columns.flat_map(|x| rows.clone().map(move |y| [x, y])).collect();
        self.follow(scene, view.grow(SIDE as f32 / scale + Atlas::REACH));
        let Some((_, _, atlas)) = &self.source else { return scale };

        let missing: Vec<_> =
            visible.iter().filter(|key| !self.textures.contains_key(*key)).collect();
        let render = |key: &[i32; 2]| {
            let (area, mut picture) =
                (tile_area(*key, scale).grow(1.0 / scale), Picture::default());
            map::draw(&mut picture, atlas, area, scale);
            (*key, raster::paint(&picture, area.min, scale, [SIDE + 2; 2]))
        };
        for (key, pixels) in missing.into_par_iter().map(render).collect::<Vec<_>>() {
            self.textures.insert(key, sprites::upload(painter.ctx(), &pixels));
        }
        let paper = Rect::from_min_max(camera.screen(frame.min), camera.screen(frame.max));
        let painter = painter.with_clip_rect(paper);
        let inside = sprites::WHOLE.shrink(1.0 / (SIDE + 2) as f32);
        for key in &visible {
            let area = tile_area(*key, scale);
            let rect = Rect::from_min_max(camera.screen(area.min), camera.screen(area.max));
            painter.image(self.textures[key].id(), rect, inside, Color32::WHITE);
        }
        if self.textures.len() > MOST.max(2 * visible.len()) {
            self.textures.retain(|key, _| visible.contains(key));
        }
        scale
    }

    /// While the zoom is changing, the old tiles are stretched or coarse ones are made.
    fn choose_scale(&mut self, ctx: &egui::Context, wanted: f32) {
        let now = ctx.input(|input| input.time);
        if wanted != self.zoomed.0 {
            self.zoomed = (wanted, now);
        }
        let mut scale = wanted;
        if wanted != self.scale && !self.textures.is_empty() && now < self.zoomed.1 + SETTLE {
            let near = (0.7..3.0).contains(&(wanted / self.scale));
            scale = if near { self.scale } else { wanted * 0.6 };
            ctx.request_repaint_after_secs(SETTLE as f32);
        }
        if scale != self.scale {
            self.scale = scale;
            self.textures.clear();
        }
    }

    /// Drops the tiles that the scene has outdated. Terrain is compared only near `view`: a change
    /// elsewhere is found when it comes into view.
    fn follow(&mut self, scene: &Scene, view: Area) {
        let new = scene.map;
        if let Some((old, catalog, atlas)) = &self.source {
            let q = view.corners().map(|at| new.grid.hex_at([at.x, at.y]).q);
            let near =
                Hex { q: q[0].min(q[3]), r: i32::MIN }..Hex { q: q[1].max(q[2]), r: i32::MAX };
            if (&old.grid, &old.default_terrain) == (&new.grid, &new.default_terrain)
                && (&old.hexsides, &old.routes, &old.places)
                    == (&new.hexsides, &new.routes, &new.places)
                && (&old.labels, &old.off_map) == (&new.labels, &new.off_map)
                && old.terrain.range(near.clone()).eq(new.terrain.range(near))
                && catalog == scene.catalog
                && atlas.marks == Atlas::marks(scene)
            {
                return;
            }
        }
        let atlas = Atlas::new(scene);
        if let Some((_, _, old)) = &self.source {
            let (changes, scale) = (old.changes(&atlas), self.scale);
            let stale = |tile: Area| changes.iter().any(|change| change.overlaps(tile));
            self.textures.retain(|key, _| !stale(tile_area(*key, scale)));
        }
        self.source = Some((new.clone(), scene.catalog.clone(), atlas));
    }
}
