//! Pan and zoom.
//!
//! Invariant: the middle of the view stays over the map, so the map can't be lost.

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use crate::draw::picture::{Area, Point, point};

/// The most points to a hex radius.
const CLOSEST: f32 = 160.0;
/// The most that fitting a part of the map zooms in: enough to read every counter.
const CLOSEST_FIT: f32 = 36.0;

/// Where the paper lies on the screen.
#[derive(Clone, Copy)]
pub struct Camera {
    /// Where the paper's origin is.
    pub origin: Pos2,
    /// Points to a hex radius.
    pub zoom: f32,
}

impl Camera {
    pub fn screen(self, at: impl Into<Point>) -> Pos2 {
        let at = at.into();
        self.origin + vec2(at.x, at.y) * self.zoom
    }

    pub fn paper(self, pos: Pos2) -> Point {
        let at = (pos - self.origin) / self.zoom;
        point(at.x, at.y)
    }

    pub fn area(self, rect: Rect) -> Area {
        Area { min: self.paper(rect.min), max: self.paper(rect.max) }
    }

    pub fn rect(self, area: Area) -> Rect {
        Rect::from_min_max(self.screen(area.min), self.screen(area.max))
    }
}

/// A camera, and what steers it. It starts fitted to the map.
pub struct Lens {
    pub camera: Camera,
    /// The part of the screen that the map is fitted to.
    pub rect: Rect,
    /// The edge of the paper.
    pub frame: Area,
    /// The map, or this `part` of it, is kept in view until the user pans or zooms.
    fitted: bool,
    part: Option<Area>,
    /// A middle of the view to go back to, until the user pans or the map is fitted.
    pub place: Option<Point>,
    /// The camera, `fitted` and `part` as they were before [`Lens::widen`].
    narrow: Option<(Camera, bool, Option<Area>)>,
}

impl Default for Lens {
    fn default() -> Lens {
        Lens {
            camera: Camera { origin: Pos2::ZERO, zoom: 30.0 },
            rect: Rect::ZERO,
            frame: Area::around(Point::default(), 1.0, 1.0),
            fitted: true,
            part: None,
            place: None,
            narrow: None,
        }
    }
}

impl Lens {
    /// Keeps a part of the map in view, or all of it.
    pub fn fit(&mut self, part: Option<Area>) {
        (self.fitted, self.part, self.place, self.narrow) = (true, part, None, None);
    }

    /// Zooms out to hold an area, until [`Lens::narrow`].
    pub fn widen(&mut self, area: Area) {
        let earlier = self.narrow.filter(|_| self.fitted);
        self.narrow = earlier.or(Some((self.camera, self.fitted, self.part)));
        (self.fitted, self.part) = (true, Some(area));
        let middle;
        (self.camera.zoom, middle) = self.fitting();
        self.camera.origin += self.rect.center() - self.camera.screen(middle);
    }

    /// Goes back to the view before [`Lens::widen`], unless the user has panned or zoomed since.
    pub fn narrow(&mut self) {
        if let Some(earlier) = self.narrow.take().filter(|_| self.fitted) {
            (self.camera, self.fitted, self.part) = earlier;
        }
    }

    /// Notes the middle of the view, unless one is noted already.
    pub fn keep_place(&mut self) {
        // A view that is still to be fitted has no middle yet.
        let middle =
            if self.fitted { self.fitting().1 } else { self.camera.paper(self.rect.center()) };
        self.place = self.place.or(self.rect.is_positive().then_some(middle));
    }

    pub fn return_to_place(&mut self) {
        if let Some(place) = self.place.take().filter(|_| !self.fitted) {
            self.center_on(place);
        }
    }

    pub fn center_on(&mut self, at: Point) {
        self.camera.origin += self.rect.center() - self.camera.screen(at);
        self.fitted = false;
    }

    /// As [`Lens::center_on`], and stops at the map's edge.
    pub fn turn_to(&mut self, at: Point) {
        self.center_on(self.within_map(at, self.camera.zoom));
    }

    /// Pans no further than it must to show an area, and says whether that fits the view.
    pub fn take_in(&mut self, area: Area) -> bool {
        let (wanted, room) = (self.camera.rect(area), self.rect);
        let pan = (room.min - wanted.min).max(Vec2::ZERO) + (room.max - wanted.max).min(Vec2::ZERO);
        let fits = wanted.width() <= room.width() && wanted.height() <= room.height();
        if fits && pan != Vec2::ZERO {
            (self.camera.origin, self.fitted) = (self.camera.origin + pan, false);
        }
        fits
    }

    pub fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let farthest = self.fitting_zoom(self.frame) * 0.7;
        let zoom = (self.camera.zoom * factor).clamp(farthest, CLOSEST);
        let origin = pivot + (self.camera.origin - pivot) * (zoom / self.camera.zoom);
        (self.camera, self.fitted) = (Camera { origin, zoom }, false);
    }

    fn fitting_zoom(&self, area: Area) -> f32 {
        let size = area.size();
        ((self.rect.size() - Vec2::splat(8.0)) / vec2(size.x, size.y)).min_elem().clamp(0.2, 64.0)
    }

    /// The zoom and the middle of a fitted view.
    fn fitting(&self) -> (f32, Point) {
        let (frame, part) = (self.frame, self.part.unwrap_or(self.frame));
        let zoom = self.fitting_zoom(part).min(CLOSEST_FIT).max(self.fitting_zoom(frame));
        (zoom, self.within_map(part.middle(), zoom))
    }

    /// The nearest middle of a view that shows no more beyond the map's edge than it must.
    fn within_map(&self, wanted: Point, zoom: f32) -> Point {
        let (frame, center) = (self.frame, self.frame.middle());
        let spare = vec2(frame.size().x, frame.size().y) - self.rect.size() / zoom;
        let slack = spare.max(Vec2::ZERO) / 2.0;
        let shift = vec2(wanted.x - center.x, wanted.y - center.y).clamp(-slack, slack);
        point(center.x + shift.x, center.y + shift.y)
    }

    /// Takes this frame's drags, wheel and arrow keys.
    pub fn steer(&mut self, ui: &Ui, response: &Response) {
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
        self.place.take_if(|_| pan != Vec2::ZERO);
        self.camera.origin += pan;

        let (Area { min, max }, middle) = (self.frame, self.camera.paper(self.rect.center()));
        let mut middle = point(middle.x.clamp(min.x, max.x), middle.y.clamp(min.y, max.y));
        if self.fitted {
            (self.camera.zoom, middle) = self.fitting();
        }
        self.camera.origin += self.rect.center() - self.camera.screen(middle);
    }
}
