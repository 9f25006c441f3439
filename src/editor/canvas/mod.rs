//! The map view that design and play share.
//!
//! Invariant: it shows the [`Scene`] of this frame, whatever changed, and never changes it. It
//! takes the middle and right buttons' drags, the wheel and the arrow keys; the rest of the input
//! is the caller's. It asks for no frame while nothing moves.

mod sprites;
mod tiles;
mod view;

use egui::{Color32, Context, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};

pub use sprites::Swatch;
pub(super) use sprites::upload;
pub use view::View;

use super::theme;
use crate::draw::counter::{self, Face};
use crate::draw::picture::{Area, Point, point};
use crate::draw::{Scene, map};
use crate::hex::{Grid, Hex};

/// What lies round the map.
const TABLE: Color32 = Color32::from_rgb(0x4a, 0x47, 0x40);
/// The most points to a hex radius.
const CLOSEST: f32 = 160.0;
/// The most that fitting a part of the map zooms in: enough to read every counter.
const CLOSEST_FIT: f32 = 36.0;

/// The colour of a side's counters.
pub fn side_color(ctx: &Context, scene: &Scene, side: &str) -> Color32 {
    let [r, g, b] = as_seen(ctx, scene).side_color(side).0;
    Color32::from_rgb(r, g, b)
}

/// The scene in the palette that the designer has chosen.
fn as_seen<'a>(ctx: &Context, scene: &Scene<'a>) -> Scene<'a> {
    Scene { color_blind: theme::is_color_blind(ctx), ..*scene }
}

/// Where the paper lies on the screen.
#[derive(Clone, Copy)]
struct Camera {
    /// Where the paper's origin is.
    origin: Pos2,
    /// Points to a hex radius.
    zoom: f32,
}

impl Camera {
    fn screen(self, at: impl Into<Point>) -> Pos2 {
        let at = at.into();
        self.origin + vec2(at.x, at.y) * self.zoom
    }

    fn paper(self, pos: Pos2) -> Point {
        let at = (pos - self.origin) / self.zoom;
        point(at.x, at.y)
    }

    fn area(self, rect: Rect) -> Area {
        Area { min: self.paper(rect.min), max: self.paper(rect.max) }
    }
}

/// A view's pan, zoom and cached drawing. It starts fitted to the map.
pub struct Canvas {
    camera: Camera,
    rect: Rect,
    grid: Grid,
    /// The map, or this `part` of it, is kept in view until the user pans or zooms.
    fitted: bool,
    part: Option<Area>,
    /// A hex to bring into view in the next frame.
    sought: Option<Hex>,
    tiles: tiles::Tiles,
}

impl Default for Canvas {
    fn default() -> Canvas {
        Canvas {
            camera: Camera { origin: Pos2::ZERO, zoom: 30.0 },
            rect: Rect::ZERO,
            grid: Grid::new(1, 1),
            fitted: true,
            part: None,
            sought: None,
            tiles: tiles::Tiles::default(),
        }
    }
}

impl Canvas {
    /// Fills the rest of `ui` with the scene. The [`View`] says what is under the pointer and
    /// draws overlays.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) -> View {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("Map");
        self.rect = response.rect;
        self.grid.clone_from(&scene.map.grid);
        self.steer(ui, &response);
        // Whole pixels keep the cached drawing sharp.
        let pixel = ui.pixels_per_point();
        let camera = Camera { origin: (self.camera.origin * pixel).round() / pixel, ..self.camera };

        painter.rect_filled(self.rect, 0.0, TABLE);
        let scale = self.tiles.paint(&painter, scene, camera);
        let under_counters = painter.add(egui::Shape::Noop);
        let visible = camera.area(self.rect).grow(1.0);
        let mut counters = Vec::new();
        let stacks = counter::stacks(scene.units);
        let piles = stacks.iter().flat_map(|(hex, stack)| {
            let center = Point::from(scene.map.grid.center(*hex));
            counter::pile(stack).map(move |(index, step)| (index, center + step))
        });
        for (index, center) in piles.filter(|(_, at)| visible.overlaps(Area::around(*at, 0.0, 0.0)))
        {
            let (unit, center) = (&scene.units[index], camera.screen(center));
            let rect =
                Rect::from_center_size(center, Vec2::splat(2.0 * counter::HALF * camera.zoom));
            if camera.zoom < 7.0 {
                painter.rect_filled(rect, 0.0, side_color(ui, scene, &unit.side));
            } else {
                sprites::counter(&painter, &Face::new(scene, unit), rect, scale, Color32::WHITE);
            }
            counters.push((index, rect));
        }
        View::new(response, painter, camera, self.grid.clone(), counters, under_counters)
    }

    /// Brings the whole map into view, and keeps it there until the user pans or zooms.
    pub fn fit(&mut self) {
        (self.fitted, self.part) = (true, None);
    }

    /// As [`Canvas::fit`], for the part of the map that has the scene's units and objectives.
    pub(super) fn fit_forces(&mut self, scene: &Scene) {
        let objectives = scene.objectives.iter().flat_map(|objective| objective.hexes(scene.map));
        let hexes = scene.units.iter().filter_map(|unit| unit.at).chain(objectives.copied());
        let areas = hexes.map(|hex| Area::around(scene.map.grid.center(hex).into(), 1.3, 1.3));
        (self.fitted, self.part) = (true, areas.reduce(Area::union));
    }

    /// Zooms about the middle of the view. Above 1 is closer.
    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom_about(self.rect.center(), factor);
    }

    /// Pans to a hex, unless it is well in view already.
    pub fn reveal(&mut self, hex: Hex) {
        self.sought = Some(hex);
    }

    /// Where a hex was on the screen in the last frame.
    pub fn hex_center(&self, hex: Hex) -> Pos2 {
        self.camera.screen(self.grid.center(hex))
    }

    fn fitting_zoom(&self, area: Area) -> f32 {
        let size = area.size();
        ((self.rect.size() - Vec2::splat(8.0)) / vec2(size.x, size.y)).min_elem().clamp(0.2, 64.0)
    }

    /// The zoom and the middle of a fitted view. It shows no more beyond the map's edge than it must.
    fn fitting(&self) -> (f32, Point) {
        let frame = map::frame(&self.grid);
        let part = self.part.unwrap_or(frame);
        let zoom = self.fitting_zoom(part).min(CLOSEST_FIT).max(self.fitting_zoom(frame));
        let (wanted, center) = (part.min.toward(part.max, 0.5), frame.min.toward(frame.max, 0.5));
        let spare = vec2(frame.size().x, frame.size().y) - self.rect.size() / zoom;
        let slack = spare.max(Vec2::ZERO) / 2.0;
        let shift = vec2(wanted.x - center.x, wanted.y - center.y).clamp(-slack, slack);
        (zoom, point(center.x + shift.x, center.y + shift.y))
    }

    fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let farthest = self.fitting_zoom(map::frame(&self.grid)) * 0.7;
        let zoom = (self.camera.zoom * factor).clamp(farthest, CLOSEST);
        let origin = pivot + (self.camera.origin - pivot) * (zoom / self.camera.zoom);
        (self.camera, self.fitted) = (Camera { origin, zoom }, false);
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let mut pan = Vec2::ZERO;
        if response.dragged_by(PointerButton::Middle)
            || response.dragged_by(PointerButton::Secondary)
        {
            pan += response.drag_delta();
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, factor) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            pan += scroll;
            if factor != 1.0 {
                self.zoom_about(pointer, factor);
            }
        }
        if ui.memory(|memory| memory.focused().is_none_or(|id| id == response.id)) {
            let keys = ui.input(|input| {
                let held = |key| f32::from(input.key_down(key) || input.key_pressed(key));
                let way = |back, on| held(back) - held(on);
                vec2(way(Key::ArrowLeft, Key::ArrowRight), way(Key::ArrowUp, Key::ArrowDown))
                    * (900.0 * input.stable_dt.min(0.05))
            });
            if keys != Vec2::ZERO {
                pan += keys;
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                ui.request_repaint();
            }
        }
        self.fitted &= pan == Vec2::ZERO;
        self.camera.origin += pan;

        // The middle of the view stays over the map, so the map can't be lost.
        let frame = map::frame(&self.grid);
        let middle = self.camera.paper(self.rect.center());
        let mut middle = point(
            middle.x.clamp(frame.min.x, frame.max.x),
            middle.y.clamp(frame.min.y, frame.max.y),
        );
        if self.fitted {
            (self.camera.zoom, middle) = self.fitting();
        }
        self.camera.origin += self.rect.center() - self.camera.screen(middle);
        if let Some(at) = self.sought.take().map(|hex| self.hex_center(hex))
            && !self.rect.shrink(self.camera.zoom).contains(at)
        {
            self.camera.origin += self.rect.center() - at;
            self.fitted = false;
        }
    }
}

#[cfg(test)]
mod tests;
