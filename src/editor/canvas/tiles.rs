//! The map, shown as square tiles that another thread prints.
//!
//! Invariant: the window never waits for a tile. Until one comes, an older or coarser picture
//! stands in for it, with the hexes that have been painted since in their plain colours.

use std::collections::HashMap;
use std::sync::Arc;
use std::task::Poll;

use egui::{Color32, Context, Painter, Shape, Stroke, TextureHandle, TextureOptions};

use super::counters::Stacks;
use super::minimap::Overview;
use super::plate::{Patch, Plate, Print, SIDE, Tile, tile_area};
use super::sprites::{WHOLE, texture};
use super::{Shot, color};
use crate::draw::atlas::Ground;
use crate::draw::layers::Layer;
use crate::draw::map;
use crate::draw::picture::Area;
use crate::editor::job::Job;

/// Tiles out of view are dropped once there are this many.
const MOST: usize = 300;
/// The most new tiles in one job, so that a stroke or a new zoom never waits long.
const BATCH: usize = 6;
/// The most hexes that are shown in plain colours. A larger change waits for its tiles.
const MOST_WET: usize = 1500;
/// Seconds after a change of zoom until the map is printed sharp again.
const SETTLE: f64 = 0.12;

/// The tiles of one scale.
#[derive(Default)]
struct Level {
    /// Pixels to a hex radius. While the user zooms, it lags behind the screen's.
    scale: f32,
    textures: HashMap<Tile, TextureHandle>,
}

#[derive(Default)]
pub struct Tiles {
    /// It is with the job while there is one.
    plate: Option<Plate>,
    job: Option<Job<(Plate, Print)>>,
    /// The revision that the tiles in view show.
    shown: u64,
    level: Level,
    /// Those of the last few zooms, until `level` fills the view.
    earlier: Vec<Level>,
    /// The screen's scale, and the time when it last changed.
    zoomed: (f32, f64),
    /// The whole map, coarsely: bare, and with its units.
    pub overview: Option<[TextureHandle; 2]>,
}

/// The tiles that cover an area, those nearest its middle first.
fn covering(area: Area, scale: f32) -> Vec<Tile> {
    let span = |low: f32, high: f32| {
        let [low, high] = [low, high].map(|at| (at * scale / SIDE as f32).floor() as i32);
        low..=high
    };
    let column = |x| span(area.min.y, area.max.y).map(move |y| [x, y]);
    let mut tiles: Vec<Tile> = span(area.min.x, area.max.x).flat_map(column).collect();
    tiles.sort_by_cached_key(|tile| {
        (tile_area(*tile, scale).middle() - area.middle()).length() as u32
    });
    tiles
}

impl Tiles {
    /// Paints the map, and returns the scale at which it is drawn.
    pub fn paint(&mut self, painter: &Painter, shot: Shot, stacks: &Arc<Stacks>) -> f32 {
        let (ctx, camera, frame) = (painter.ctx(), shot.camera, map::frame(shot.scene));
        let painter = painter.with_clip_rect(camera.rect(frame));
        let view = camera.area(painter.clip_rect());
        self.take_print(ctx, shot);
        // If printing has failed, it is tried again only for another scene.
        if self.job.is_none() && (self.plate.is_some() || self.shown != shot.source.revision()) {
            let mut plate = self.plate.take().unwrap_or_else(|| Plate::new(shot, stacks));
            plate.follow(shot, stacks);
            self.choose_scale(ctx, camera.zoom * painter.pixels_per_point(), &mut plate);
            self.order(ctx, plate, view, frame);
        }

        let visible = covering(view, self.level.scale);
        if visible.iter().all(|tile| self.level.textures.contains_key(tile)) {
            self.earlier.clear();
        } else if let Some([bare, _]) = &self.overview {
            painter.image(bare.id(), camera.rect(frame), WHOLE, Color32::WHITE);
        } else {
            painter.rect_filled(camera.rect(frame), 0.0, color(map::MARGIN));
        }
        let inside = WHOLE.shrink(1.0 / (SIDE + 2) as f32);
        for Level { scale, textures } in self.earlier.iter().chain([&self.level]) {
            for (tile, texture) in textures {
                let area = tile_area(*tile, *scale);
                if area.overlaps(view) {
                    painter.image(texture.id(), camera.rect(area), inside, Color32::WHITE);
                }
            }
        }
        self.wet_paint(&painter, shot, view);
        self.level.scale
    }

    /// Shows the hexes that have been painted since the tiles were printed.
    fn wet_paint(
        &self,
        painter: &Painter,
        Shot { scene, source, style, camera }: Shot,
        view: Area,
    ) {
        let since = source.since(self.shown).filter(|_| style.layers.shows(Layer::Terrain));
        let Some(since) = since.filter(|since| since.painted().nth(MOST_WET).is_none()) else {
            return;
        };
        let (map, view) = (scene.map, view.grow(1.0));
        for hex in since.painted().filter(|hex| !map.off_map.contains(hex)) {
            if view.overlaps(Area::around(map.grid.center(hex).into(), 0.0, 0.0)) {
                let corners = map.grid.outline(hex).map(|corner| camera.screen(corner));
                let ink = Ground::new(scene, map.terrain_at(hex)).ink;
                painter.add(Shape::convex_polygon(corners.into(), color(ink), Stroke::NONE));
            }
        }
    }

    fn take_print(&mut self, ctx: &Context, shot: Shot) {
        let Some(Poll::Ready(print)) = self.job.as_ref().map(Job::poll) else { return };
        self.job = None;
        let Some((plate, Print { patches, overview })) = print else {
            self.level.textures.clear();
            return self.shown = shot.source.revision();
        };
        for Patch { tile, corner, pixels } in patches {
            match self.level.textures.get_mut(&tile) {
                Some(texture) => texture.set_partial(corner, pixels, TextureOptions::LINEAR),
                None => drop(self.level.textures.insert(tile, texture(ctx, pixels))),
            }
        }
        if let Some(Overview { bare, with_units }) = overview {
            self.overview = Some([bare, with_units].map(|pixels| texture(ctx, pixels)));
        }
        (self.shown, self.plate) = (plate.revision, Some(plate));
    }

    /// Sends the plate off to print what the view lacks, and then what a pan would bring into it.
    fn order(&mut self, ctx: &Context, mut plate: Plate, view: Area, frame: Area) {
        let Level { scale, textures } = &mut self.level;
        let (scale, mut tiles) = (*scale, covering(view, *scale));
        let near = view.grow(0.6 * SIDE as f32 / scale).within(frame);
        if textures.len() > MOST.max(3 * tiles.len()) {
            textures.retain(|tile, _| tile_area(*tile, scale).overlaps(near));
            plate.printed.retain(|tile, _| textures.contains_key(tile));
        }
        // The overview can wait for the end of a stroke.
        let with_overview = !ctx.input(|input| input.pointer.primary_down());
        if !plate.has_work(&tiles, with_overview) && scale == self.zoomed.0 {
            tiles = covering(near, scale);
        }
        if !plate.has_work(&tiles, with_overview) {
            return (self.shown, self.plate) = (plate.revision, Some(plate));
        }
        let (old, new): (Vec<Tile>, Vec<Tile>) =
            tiles.iter().partition(|tile| textures.contains_key(*tile));
        let tiles: Vec<Tile> = old.into_iter().chain(new.into_iter().take(BATCH)).collect();
        self.job = Some(Job::spawn(ctx, move || {
            let print = plate.print(&tiles, scale, with_overview);
            (plate, print)
        }));
    }

    /// While the zoom is changing, the old tiles are stretched or coarse ones are made.
    fn choose_scale(&mut self, ctx: &Context, wanted: f32, plate: &mut Plate) {
        let now = ctx.input(|input| input.time);
        if wanted != self.zoomed.0 {
            self.zoomed = (wanted, now);
        }
        let (old, mut scale) = (self.level.scale, wanted);
        if wanted != old && old > 0.0 && now < self.zoomed.1 + SETTLE {
            scale = if (0.7..3.0).contains(&(wanted / old)) { old } else { wanted * 0.6 };
            ctx.request_repaint_after_secs(SETTLE as f32);
        }
        if scale != old {
            let level = std::mem::replace(&mut self.level, Level { scale, ..Level::default() });
            self.earlier.extend((!level.textures.is_empty()).then_some(level));
            self.earlier.drain(..self.earlier.len().saturating_sub(2));
            plate.printed.clear();
        }
    }
}
