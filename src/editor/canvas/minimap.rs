//! The whole map in small, with its units and the frame of the view.

use std::collections::HashMap;

use egui::{
    Color32, ColorImage, Rect, Role, Sense, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};

use super::camera::{Camera, Lens};
use super::counters::Stacks;
use super::{color, sprites};
use crate::catalog::HexsideStyle;
use crate::draw::atlas::Atlas;
use crate::draw::counter::HALF;
use crate::draw::layers::Layer;
use crate::draw::picture::{Area, Ink, Point, point};
use crate::draw::{Scene, map};
use crate::editor::tool::PREVIEW;

/// The longer side of the picture, in pixels, and the most that it takes on the screen, in points.
const PIXELS: f32 = 280.0;
const SIDE: f32 = 140.0;

/// A picture of the whole sheet that takes a few milliseconds, however large the map is.
pub struct Overview {
    pub bare: ColorImage,
    pub with_units: ColorImage,
}

impl Overview {
    pub fn new(scene: &Scene, atlas: &Atlas, stacks: &Stacks) -> Overview {
        let (grid, frame) = (&atlas.grid, map::frame(scene));
        let scale = PIXELS / frame.size().x.max(frame.size().y);
        let size = [frame.size().x, frame.size().y].map(|side| (side * scale).ceil() as usize);
        let shows = |layer| atlas.layers.shows(layer);
        let hex_at = |index: usize| {
            let (x, y) = ((index % size[0]) as f32 + 0.5, (index / size[0]) as f32 + 0.5);
            let at = frame.min + point(x, y) * (1.0 / scale);
            grid.hex_at([at.x, at.y])
        };
        let ground = |index: usize| {
            let hex = hex_at(index);
            color(match atlas.ground(hex).filter(|_| !atlas.is_margin(hex)) {
                Some(ground) if shows(Layer::Terrain) => ground.ink,
                Some(_) => Ink::PAPER,
                None => map::MARGIN,
            })
        };
        let mut bare = ColorImage::new(size, (0..size[0] * size[1]).map(ground).collect());

        let dot = |image: &mut ColorImage, at: Point, half: f32, ink: Ink| {
            let Area { min, max } = Area::around((at - frame.min) * scale, half, half);
            let span =
                |low: f32, high: f32, end| low.round() as usize..(high.round() as usize).min(end);
            for y in span(min.y, max.y, size[1]) {
                span(min.x, max.x, size[0]).for_each(|x| image[(x, y)] = color(ink));
            }
        };
        let mut line = |from: Point, to: Point, ink: Ink| {
            let steps = ((to - from).length() * scale).ceil();
            (0..steps as u32)
                .for_each(|i| dot(&mut bare, from.toward(to, i as f32 / steps), 0.6, ink));
        };
        for route in atlas.routes.iter().filter(|_| shows(Layer::Routes)) {
            for (from, to) in route.steps() {
                line(atlas.center(from), atlas.center(to), Ink::rgb(0xc2a070));
            }
        }
        let streams = atlas.hexsides.iter().filter(|it| it.look.style == HexsideStyle::Stream);
        for (a, b) in streams.filter(|_| shows(Layer::Hexsides)).flat_map(|it| it.steps()) {
            let (a, b) = (atlas.center(a), atlas.center(b));
            let (middle, half) = (a.toward(b, 0.5), (b - a).unit().across() * 0.5);
            line(middle - half, middle + half, Ink::rgb(0x4f8fc0));
        }

        for index in 0..size[0] * size[1] {
            let (hex, pixel) = (hex_at(index), &mut bare[(index % size[0], index / size[0])]);
            if atlas.is_outside(hex) {
                let share = if atlas.is_cropped(hex) { 1.0 } else { 0.66 };
                *pixel = pixel.lerp_to_gamma(color(map::MARGIN), share);
            }
        }

        let (mut with_units, mut cards) = (bare.clone(), HashMap::new());
        // Between them, the units leave most of the map to be seen.
        let share = (0.1 * (size[0] * size[1]) as f32 / stacks.hexes().count() as f32).sqrt();
        let half = (HALF * scale).max((share / 2.0).clamp(0.7, 2.0));
        // All edges go under all cards, so that a crowd keeps its colour.
        for (half, shade) in [(half + (half / 2.0).min(1.0), 0.55), (half, 0.0)] {
            for (hex, side) in stacks.tops() {
                let card = *cards.entry(side).or_insert_with(|| Ink::from(scene.side_color(side)));
                dot(&mut with_units, atlas.center(hex), half, card.mix(Ink::BLACK, shade));
            }
        }
        Overview { bare, with_units }
    }
}

/// The minimap's size in a view, and its zoom.
pub fn measure(lens: &Lens, view: Rect) -> (Vec2, f32) {
    let paper = vec2(lens.frame.size().x, lens.frame.size().y);
    let zoom = SIDE.min(view.size().min_elem() / 4.0) / paper.max_elem();
    ((paper * zoom).max(Vec2::splat(16.0)), zoom)
}

/// Shows the minimap of a view that fills `view`. A press on it goes there.
pub fn show(ui: &mut Ui, picture: &TextureHandle, lens: &mut Lens, view: Rect) {
    let (corner, paper) = (lens.frame.min, vec2(lens.frame.size().x, lens.frame.size().y));
    let (size, zoom) = measure(lens, view);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Minimap"));
    let camera =
        Camera { origin: rect.center() - (paper / 2.0 + vec2(corner.x, corner.y)) * zoom, zoom };
    if let Some(at) = response.interact_pointer_pos() {
        lens.center_on(camera.paper(rect.clamp(at)));
        ui.request_repaint();
    }
    let painter = ui.painter_at(rect);
    painter.image(picture.id(), camera.rect(lens.frame), sprites::WHOLE, Color32::WHITE);
    let seen = camera.rect(lens.camera.area(view)).intersect(rect.shrink(1.5));
    painter.rect_stroke(seen, 0.0, (3.5, Color32::from_white_alpha(200)), StrokeKind::Middle);
    painter.rect_stroke(seen, 0.0, (1.5, PREVIEW), StrokeKind::Middle);
    response.on_hover_text("Click or drag to go there");
}
