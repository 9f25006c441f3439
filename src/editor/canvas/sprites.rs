//! Small pictures kept as textures: counters, and the swatches of palettes.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Context, Id, Painter, Pos2, Rect, Shape, TextureHandle, TextureId, Ui,
    Vec2, pos2,
};
use resvg::tiny_skia::Pixmap;

use super::as_seen;
use crate::draw::counter::{EXTENT, Face, HALF};
use crate::draw::marker::{self, Chit};
use crate::draw::picture::{Picture, point};
use crate::draw::sample::Sample;
use crate::draw::{Scene, map, raster};
use crate::scenario::Unit;

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn image(pixels: &Pixmap) -> ColorImage {
    let size = [pixels.width() as usize, pixels.height() as usize];
    ColorImage::from_rgba_premultiplied(size, pixels.data())
}

pub fn texture(ctx: &Context, image: ColorImage) -> TextureHandle {
    ctx.load_texture("map", image, egui::TextureOptions::LINEAR)
}

pub fn upload(ctx: &Context, pixels: &Pixmap) -> TextureHandle {
    texture(ctx, image(pixels))
}

/// The textures of this frame and the last one that used any.
#[derive(Clone, Default)]
struct Sprites {
    frame: u64,
    fresh: HashMap<Id, TextureHandle>,
    stale: HashMap<Id, TextureHandle>,
}

pub fn sprite(ctx: &Context, key: Id, paint: impl FnOnce() -> Pixmap) -> TextureId {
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

/// A counter and its shadow, at `scale` pixels to a hex radius.
pub fn face(face: &Face, scale: f32) -> Pixmap {
    let half = (EXTENT * scale).ceil();
    let corner = point(half, half) * (-1.0 / scale);
    raster::paint(&face.picture(scale), corner, scale, [2 * half as u32; 2])
}

/// A texture that [`face`] made at `scale`, with the counter itself in `rect`.
pub fn placed(
    painter: &Painter,
    texture: TextureId,
    scale: f32,
    rect: Rect,
    tint: Color32,
) -> Shape {
    let pixel = painter.pixels_per_point();
    let size = Vec2::splat(rect.width() * (EXTENT * scale).ceil() / (HALF * scale));
    let rect = Rect::from_center_size((rect.center() * pixel).round() / pixel, size);
    Shape::image(texture, rect, WHOLE, tint)
}

/// A unit's counter in `rect`, drawn sharp at once.
pub fn counter(painter: &Painter, scene: &Scene, unit: &Unit, rect: Rect, tint: Color32) -> Shape {
    drawn(painter, Face::new(&as_seen(painter.ctx(), scene), unit), rect, tint)
}

fn drawn(painter: &Painter, look: Face, rect: Rect, tint: Color32) -> Shape {
    let scale = (rect.width() * painter.pixels_per_point()).round().max(1.0) / (2.0 * HALF);
    let look = look.seen_at(scale);
    let texture =
        sprite(painter.ctx(), Id::unique((&look, scale.to_bits())), || face(&look, scale));
    placed(painter, texture, scale, rect, tint)
}

/// A sample of one thing, as the map would show it.
#[derive(Clone, Copy, Debug)]
pub enum Swatch<'a> {
    Map(Sample<'a>),
    Counter(&'a Unit),
    /// A kind of marker, and its number.
    Marker(&'a str, Option<i64>),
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
        if let Swatch::Counter(unit) = self {
            // The card makes room for whatever stands out from it.
            let face = Face::new(&as_seen(painter.ctx(), scene), unit).upright();
            let bounds = face.bounds(pixels / (2.0 * HALF));
            let (scale, middle) = (rect.width() / bounds.size().y, bounds.middle());
            let center = rect.center() - Vec2::new(middle.x, middle.y) * scale;
            let card = Rect::from_center_size(center, Vec2::splat(2.0 * HALF * scale));
            return painter.extend([drawn(painter, face, card, Color32::WHITE)]);
        }
        if let Swatch::Marker(name, number) = self {
            let (chit, scale) =
                (Chit::new(scene.catalog, name, number), pixels / (2.0 * marker::HALF));
            return painter.extend([super::markers::shape(painter, &chit, rect, scale)]);
        }
        let shape = egui::epaint::RectShape::filled(rect, 3.0, Color32::WHITE);
        painter.add(shape.with_texture(self.texture(painter.ctx(), scene, pixels), WHOLE));
    }

    /// A square of the map that has this on it, `pixels` wide.
    pub(in crate::editor) fn texture(self, ctx: &Context, scene: &Scene, pixels: f32) -> TextureId {
        let sample = match self {
            Swatch::Map(sample) => sample,
            Swatch::Counter(_) | Swatch::Marker(..) => Sample::Terrain(&scene.map.default_terrain),
        };
        let (atlas, area) = sample.atlas(&as_seen(ctx, scene));
        let hexsides: Vec<_> = atlas.hexsides.iter().map(|layer| &layer.look).collect();
        let route = atlas.routes.first().map(|layer| &layer.look);
        let looks = (&atlas.grounds, atlas.fields_key(), hexsides, route, &atlas.sites, pixels);
        let key = Id::unique(format!("{looks:?}"));
        sprite(ctx, key, || {
            let (mut picture, scale) = (Picture::default(), pixels / area.size().x);
            map::draw(&mut picture, &atlas, area, map::SAMPLE);
            raster::paint(&picture, area.min, scale, [pixels as u32; 2])
        })
    }
}
