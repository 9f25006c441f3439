//! The scene's veil on the screen: one period of it, as a texture that repeats.

use egui::{Color32, Painter, Pos2, Rect, TextureHandle, TextureOptions};

use super::{Shot, sprites};
use crate::catalog::Veil;
use crate::draw::picture::{Area, Picture, point};
use crate::draw::veil::{self, PERIOD};
use crate::draw::{map, raster};

/// The last veil shown, with its pixels to a point.
#[derive(Default)]
pub struct Cloth(Option<((Veil, f32), TextureHandle)>);

impl Cloth {
    pub fn paint(&mut self, painter: &Painter, Shot { scene, camera, .. }: Shot) {
        let Some(veil) = scene.veil else { return };
        let key = (veil, painter.pixels_per_point());
        let kept = self.0.take().filter(|(old, _)| *old == key);
        let (_, texture) = self.0.insert(kept.unwrap_or_else(|| {
            let (corner, side) = (point(0.0, 0.0), (PERIOD * key.1).round());
            let mut picture = Picture::default();
            veil::draw(&mut picture, &veil, Area { min: corner, max: point(1.0, 1.0) }, PERIOD);
            let image = sprites::image(&raster::paint(&picture, corner, side, [side as u32; 2]));
            (key, painter.ctx().load_texture("veil", image, TextureOptions::LINEAR_REPEAT))
        }));
        let rect = camera.rect(map::frame(scene)).intersect(painter.clip_rect());
        let on_cloth = |at: Pos2| ((at - camera.origin) / PERIOD).to_pos2();
        let part = Rect::from_min_max(on_cloth(rect.min), on_cloth(rect.max));
        painter.image(texture.id(), rect, part, Color32::WHITE);
    }
}
