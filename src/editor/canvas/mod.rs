//! The map view that design and play share.
//!
//! Invariant: it shows the [`Scene`] that it is given, and never changes it. A frame costs by what
//! is in view, not by the size of the scene. It takes the middle and right buttons' drags, the
//! wheel, the arrow keys and presses on its own controls; the rest of the input is the caller's.
//! It asks for no frame while nothing moves.

mod camera;
mod controls;
mod counters;
mod fan;
mod go_to;
mod markers;
mod minimap;
mod plate;
mod sprites;
mod tiles;
mod veil;
mod view;

use egui::{Align2, Color32, Context, Pos2, Sense, Shadow, Shape, Theme, Ui};

pub use sprites::Swatch;
pub(super) use sprites::upload;
pub use view::View;

use super::theme;
use super::tool::PREVIEW;
use crate::catalog::Catalog;
use crate::draw::layers::{Layer, Layers};
use crate::draw::picture::{Area, Ink};
use crate::draw::{Scene, map};
use crate::hex::{Grid, Hex};
use crate::scenario::{Document, Since};
use camera::{Camera, Lens};

/// By how much one step zooms.
pub const ZOOM_STEP: f32 = 1.3;
/// The least zoom at which a hex that is pointed out can be told from its neighbours.
const POINTING_ZOOM: f32 = 10.0;
/// Under whatever lies on the map.
const SHADOW: Shadow =
    Shadow { offset: [0, 2], blur: 8, spread: 0, color: Color32::from_black_alpha(90) };

/// The colour of a side's counters.
pub fn side_color(ctx: &Context, scene: &Scene, side: &str) -> Color32 {
    color(as_seen(ctx, scene).side_color(side).into())
}

/// The scene in the palette that the designer has chosen.
fn as_seen<'a>(ctx: &Context, scene: &Scene<'a>) -> Scene<'a> {
    Scene { color_blind: theme::is_color_blind(ctx), ..*scene }
}

fn color(Ink([r, g, b, a]): Ink) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// Where a scene comes from, which tells the canvas when it has changed.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The document's set-up.
    Document(&'a Document),
    /// A scene that never changes, by a number that no other has.
    Numbered(u64),
}

impl Source<'_> {
    fn revision(self) -> u64 {
        match self {
            Source::Document(document) => document.revision(),
            Source::Numbered(revision) => revision,
        }
    }

    /// What has changed since a revision, if that is known.
    fn since(&self, revision: u64) -> Option<Since<'_>> {
        match self {
            Source::Document(document) => document.since(revision),
            Source::Numbered(now) => (*now == revision).then(Since::default),
        }
    }
}

/// All that decides how a scene looks, apart from what its [`Source`] keeps track of.
#[derive(Clone, Default, PartialEq)]
struct Style {
    catalog: std::sync::Arc<Catalog>,
    color_blind: bool,
    uncropped: bool,
    layers: Layers,
}

/// What one frame shows.
#[derive(Clone, Copy)]
struct Shot<'a> {
    scene: &'a Scene<'a>,
    source: Source<'a>,
    style: &'a Style,
    camera: Camera,
}

/// A view's pan, zoom, layers and cached drawing. It starts fitted to the map.
pub struct Canvas {
    pub shows_minimap: bool,
    /// Paper beyond the map to take in, in the next frame only.
    pub(super) room: Option<Area>,
    lens: Lens,
    grid: Grid,
    style: Style,
    /// Whether counters are there to be handled, so that stacks fan out.
    handles_counters: bool,
    /// A hex to bring into view in the next frame.
    sought: Option<Hex>,
    /// Others to bring with it, if there is room.
    company: Vec<Hex>,
    /// Whether to make that room by zooming out.
    widens: bool,
    /// What was brought into view since the last click.
    revealed: Vec<Hex>,
    /// The hex that is pointed out.
    marked: Option<Hex>,
    /// The last frame in which it was shown.
    frame: u64,
    /// The corner that the minimap is in.
    minimap: Align2,
    tiles: tiles::Tiles,
    veil: veil::Cloth,
    counters: counters::Counters,
    fan: fan::Fan,
    go_to: go_to::GoTo,
}

impl Default for Canvas {
    fn default() -> Canvas {
        Canvas {
            shows_minimap: true,
            room: None,
            lens: Lens::default(),
            grid: Grid::new(1, 1),
            style: Style::default(),
            handles_counters: true,
            sought: None,
            company: Vec::new(),
            widens: false,
            revealed: Vec::new(),
            marked: None,
            frame: 0,
            minimap: controls::MINIMAP_CORNERS[0],
            tiles: Default::default(),
            veil: Default::default(),
            counters: Default::default(),
            fan: Default::default(),
            go_to: Default::default(),
        }
    }
}

impl Canvas {
    /// Fills the rest of `ui` with the scene. The [`View`] says what is under the pointer and
    /// draws overlays.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, source: Source) -> View {
        let scene = &as_seen(ui, scene);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (rect, response) = (response.rect, response.accessible_name("Map"));
        self.frame = ui.cumulative_frame_nr();
        self.grid.clone_from(&scene.map.grid);
        (self.style.color_blind, self.style.uncropped) = (scene.color_blind, scene.uncropped);
        if *self.style.catalog != *scene.catalog {
            self.style.catalog = scene.catalog.clone().into();
        }
        // A map that is fitted to the view lies clear of the controls.
        self.lens.rect = rect.with_min_y((rect.top() + controls::HEIGHT).min(rect.bottom()));
        self.lens.frame = self.room.take().into_iter().fold(map::frame(scene), Area::union);
        self.lens.steer(ui, &response);
        if let Some(hex) = self.sought.take() {
            self.seek(hex);
        } else if ui.input(|input| input.pointer.primary_pressed()) {
            (self.marked, self.revealed) = (None, Vec::new());
        }
        // Whole pixels keep the cached drawing sharp.
        let (pixel, Camera { origin, zoom }) = (ui.pixels_per_point(), self.lens.camera);
        let camera = Camera { origin: (origin * pixel).round() / pixel, zoom };
        let shot = Shot { scene, source, style: &self.style, camera };

        let table = if ui.theme() == Theme::Dark { [0x19, 0x1c, 0x1b] } else { [0x4a, 0x47, 0x40] };
        painter.rect_filled(rect, 0.0, Color32::from_rgb(table[0], table[1], table[2]));
        let stacks = self.counters.follow(shot);
        let scale = self.tiles.paint(&painter, shot, &stacks);
        self.veil.paint(&painter, shot);
        let under_counters = painter.add(Shape::Noop);
        let counters = self.counters.paint(&painter, shot, scale);
        markers::paint(&painter, shot, &stacks, scale);
        let mut view = View::new(response, painter, shot, counters, under_counters);
        if let Some(spread) =
            self.handles_counters.then(|| self.fan.follow(&view, scene, &stacks)).flatten()
        {
            view.lay_over(spread);
        }
        if let Some(hex) = self.marked {
            view.ring(hex, PREVIEW);
        }
        self.controls(ui, scene, &view);
        view
    }

    fn seek(&mut self, hex: Hex) {
        let around = |hex: &Hex| Area::around(self.grid.center(*hex).into(), 1.05, 1.05);
        let area = self.company.iter().map(around).fold(around(&hex), Area::union);
        let is_held = self.company.is_empty() || self.lens.take_in(area);
        self.revealed = self.company.drain(..).chain([hex]).collect();
        if std::mem::take(&mut self.widens) && !is_held {
            return self.lens.widen(area.grow(1.0));
        }
        let (at, zoom) = (self.hex_center(hex), self.lens.camera.zoom);
        let is_too_small = self.marked == Some(hex) && zoom < POINTING_ZOOM;
        if is_too_small {
            self.lens.zoom_about(at, 2.0 * POINTING_ZOOM / zoom);
        }
        if is_too_small || !self.lens.rect.shrink(zoom).contains(at) {
            let center = self.grid.center(hex).into();
            match self.marked == Some(hex) {
                true => self.lens.center_on(center),
                false => self.lens.turn_to(center),
            }
        }
    }

    /// Brings the whole map into view, and keeps it there until the user pans or zooms.
    pub fn fit(&mut self) {
        self.lens.fit(None);
    }

    /// As [`Canvas::fit`], for the part of the map that has the scene's units and objectives.
    pub(super) fn fit_forces(&mut self, scene: &Scene) {
        let objectives = scene.objectives.iter().flat_map(|objective| objective.hexes(scene.map));
        let hexes = scene.units.iter().filter_map(|unit| unit.at).chain(objectives.copied());
        let areas = hexes.map(|hex| Area::around(scene.map.grid.center(hex).into(), 1.3, 1.3));
        self.lens.fit(areas.reduce(Area::union));
    }

    /// Zooms about the middle of the view. Above 1 is closer.
    pub fn zoom_by(&mut self, factor: f32) {
        self.lens.zoom_about(self.lens.rect.center(), factor);
    }

    /// Slides the map by this much on the screen.
    pub(super) fn pan_by(&mut self, shift: egui::Vec2) {
        self.lens.center_on(self.lens.camera.paper(self.lens.rect.center() - shift));
    }

    /// Notes where the view is, unless a place is kept already. The user's own panning drops it.
    pub(super) fn keep_place(&mut self) {
        self.lens.keep_place();
    }

    pub(super) fn keeps_place(&self) -> bool {
        self.lens.place.is_some()
    }

    pub(super) fn forget_place(&mut self) {
        self.lens.place = None;
    }

    /// Pans back to the place that is kept, and drops it.
    pub(super) fn return_to_place(&mut self) {
        self.lens.return_to_place();
    }

    /// Pans to a hex, unless it is well in view already.
    pub fn reveal(&mut self, hex: Hex) {
        self.sought = Some(hex);
    }

    /// Reveals a hex, and some others too if they all fit the view.
    pub fn reveal_among(&mut self, hex: Hex, others: Vec<Hex>) {
        (self.sought, self.company) = (Some(hex), others);
    }

    /// Reveals a hex and some others, and zooms out for them if it must.
    pub(super) fn reveal_all(&mut self, hex: Hex, others: Vec<Hex>) {
        (self.sought, self.company, self.widens) = (Some(hex), others, true);
    }

    /// Takes back the zoom of [`Canvas::reveal_all`], unless the user has panned or zoomed since.
    pub(super) fn narrow(&mut self) {
        self.lens.narrow();
    }

    /// Reveals a hex, and rings it until the next click.
    pub fn point_out(&mut self, hex: Hex) {
        (self.sought, self.marked) = (Some(hex), Some(hex));
    }

    /// Opens the box that asks which hex or place to go to.
    pub fn ask_where_to_go(&mut self) {
        self.go_to.open();
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.style.layers.shows(layer)
    }

    pub fn set_shown(&mut self, layer: Layer, shown: bool) {
        self.style.layers.set(layer, shown);
    }

    /// Says whether the mode on show works with counters. Taking one up brings hidden ones back.
    pub fn handle_counters(&mut self, handles: bool) {
        if handles && !self.handles_counters {
            self.set_shown(Layer::Counters, true);
        }
        self.handles_counters = handles;
    }

    /// Whether it has been shown in this frame.
    pub fn is_on_show(&self, ctx: &Context) -> bool {
        self.frame == ctx.cumulative_frame_nr()
    }

    /// Where a hex was on the screen in the last frame.
    pub fn hex_center(&self, hex: Hex) -> Pos2 {
        self.lens.camera.screen(self.grid.center(hex))
    }
}

#[cfg(test)]
mod tests;
