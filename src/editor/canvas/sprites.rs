//! Small pictures kept as textures: counters, and the swatches of palettes.

use std::collections::HashMap;

use egui::{Color32, Context, Id, Painter, Pos2, Rect, TextureHandle, TextureId, Ui, Vec2, pos2};
use resvg::tiny_skia::Pixmap;

use crate::draw::atlas::Atlas;
use crate::draw::counter::{EXTENT, Face, HALF};
use crate::draw::picture::{Area, Picture, point};
use crate::draw::{Scene, map, raster};
use crate::hex::{Grid, Hexside};
use crate::scenario::{Map, Unit};

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn upload(ctx: &Context, pixels: &Pixmap) -> TextureHandle {
    let size = [pixels.width() as usize, pixels.height() as usize];
    let image = egui::ColorImage::from_rgba_premultiplied(size, pixels.data());
    ctx.load_texture("map", image, egui::TextureOptions::LINEAR)
}

/// The textures of this frame and the last one that used any.
#[derive(Clone, Default)]
struct Sprites {
    frame: u64,
    fresh: HashMap<Id, TextureHandle>,
    stale: HashMap<Id, TextureHandle>,
}

fn sprite(ctx: &Context, key: Id, paint: impl FnOnce() -> Pixmap) -> TextureId {
    let frame = ctx.cumulative_frame_nr();
    let kept = ctx.data_mut(|data| {
        let sprites: &mut Sprites = data.get_temp_mut_or_default(Id::NULL);
        if sprites.frame != frame {
            (sprites.frame, sprites.stale) = (frame, std::mem::take(&mut sprites.fresh));
        }
        sprites.fresh.remove(&key).or_else(|| sprites.stale.remove(&key))
    });
    let texture = kept.unwrap_or_else(|| upload(ctx, &paint()));
    let id = texture.id();
    ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Sprites>(Id::NULL).fresh.insert(key, texture)
    });
    id
}

/// Paints a counter in `rect`, from a texture of `scale` pixels to a hex radius.
pub fn counter(painter: &Painter, face: &Face, rect: Rect, scale: f32, tint: Color32) {
    let half = (EXTENT * scale).ceil();
    let texture = sprite(painter.ctx(), Id::unique((face, scale.to_bits())), || {
        let mut picture = Picture::default();
        face.draw(&mut picture, point(half, half) * (1.0 / scale), scale);
        raster::paint(&picture, point(0.0, 0.0), scale, [2 * half as u32; 2])
    });
    let pixel = painter.pixels_per_point();
    let size = Vec2::splat(rect.width() * half / (HALF * scale));
    let rect = Rect::from_center_size((rect.center() * pixel).round() / pixel, size);
    painter.image(texture, rect, WHOLE, tint);
}

/// A sample of one thing, as the map would show it.
#[derive(Clone, Copy, Debug)]
pub enum Swatch<'a> {
    Terrain(&'a str),
    Hexside(&'a str),
    Route(&'a str),
    Counter(&'a Unit),
}

impl Swatch<'_> {
    /// Adds the swatch to `ui` as a square of `size` points.
    pub fn show(self, ui: &mut Ui, scene: &Scene, size: f32) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), egui::Sense::hover());
        if ui.is_rect_visible(rect) {
            self.paint(ui.painter(), scene, rect);
        }
        response
    }

    /// Paints the swatch in a square.
    pub fn paint(self, painter: &Painter, scene: &Scene, rect: Rect) {
        let pixels = (rect.width() * painter.pixels_per_point()).round().max(1.0);
        let mut sample = Map::new(Grid::new(5, 5), &scene.map.default_terrain);
        let hex = sample.grid.hex(2, 2);
        let around = hex.neighbors();
        let mut area = Area::around(sample.grid.center(hex).into(), 0.8, 0.8);
        match self {
            Swatch::Counter(unit) => {
                let (face, scale) = (Face::new(scene, unit), pixels / (2.0 * HALF));
                return counter(painter, &face, rect, scale, Color32::WHITE);
            }
            Swatch::Terrain(name) => drop(sample.terrain.insert(hex, name.into())),
            Swatch::Hexside(name) => {
                sample
                    .hexsides
                    .insert(name.into(), Hexside::new(around[0], hex).into_iter().collect());
                area = Area::around(area.min + point(0.8, -0.066), 0.6, 0.6);
            }
            Swatch::Route(name) => {
                sample.routes.insert(name.into(), vec![vec![around[4], hex, around[2]]]);
            }
        }
        let atlas = Atlas::new(&Scene { map: &sample, units: &[], objectives: &[], ..*scene });
        let hexside = atlas.hexsides.first().map(|layer| &layer.look);
        let route = atlas.routes.first().map(|layer| &layer.look);
        let key = Id::unique(format!("{:?}", (&atlas.grounds, hexside, route, pixels)));
        let texture = sprite(painter.ctx(), key, || {
            let (mut picture, scale) = (Picture::default(), pixels / area.size().x);
            map::draw(&mut picture, &atlas, area, map::SAMPLE);
            raster::paint(&picture, area.min, scale, [pixels as u32; 2])
        });
        let shape = egui::epaint::RectShape::filled(rect, 3.0, Color32::WHITE);
        painter.add(shape.with_texture(texture, WHOLE));
    }
}
