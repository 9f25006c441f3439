//! The markers on the map. They lie over the counters, and are hidden with them.

use egui::{Color32, Id, Painter, Rect, Shape, Vec2};

use super::counters::Stacks;
use super::{Shot, color, sprites};
use crate::draw::layers::Layer;
use crate::draw::marker::{self, Chit, EXTENT, HALF};
use crate::draw::picture::{Area, point};
use crate::draw::raster;

/// Below this zoom, a marker is a dot of its colour.
const SMALLEST: f32 = 9.0;

/// Paints the markers in view, from pictures of `scale` pixels to a hex radius.
pub fn paint(
    painter: &Painter,
    Shot { scene, style, camera, .. }: Shot,
    stacks: &Stacks,
    scale: f32,
) {
    if !style.layers.shows(Layer::Counters) {
        return;
    }
    let view = camera.area(painter.clip_rect()).grow(1.3);
    let is_in_view = |at| view.overlaps(Area::around(at, 0.0, 0.0));
    for (at, chit) in marker::laid(scene, is_in_view, |hex| !stacks.at(hex).is_empty()) {
        let card = Rect::from_center_size(camera.screen(at), Vec2::splat(2.0 * HALF * camera.zoom));
        if camera.zoom < SMALLEST {
            painter.circle_filled(card.center(), (card.width() / 2.0).max(1.5), color(chit.ink));
        } else {
            painter.add(shape(painter, &chit, card, scale));
        }
    }
}

/// A chit in `card`, from a picture of `scale` pixels to a hex radius.
pub fn shape(painter: &Painter, chit: &Chit, card: Rect, scale: f32) -> Shape {
    let half = (EXTENT * scale).ceil();
    let texture = sprites::sprite(painter.ctx(), Id::unique((chit, scale.to_bits())), || {
        let corner = point(half, half) * (-1.0 / scale);
        raster::paint(&chit.picture(), corner, scale, [2 * half as u32; 2])
    });
    let (pixel, size) = (painter.pixels_per_point(), card.size() * half / (HALF * scale));
    let rect = Rect::from_center_size((card.center() * pixel).round() / pixel, size);
    Shape::image(texture, rect, sprites::WHOLE, Color32::WHITE)
}
