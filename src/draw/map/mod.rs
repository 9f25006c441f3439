//! Draws a map, or any part of one, layer by layer.
//!
//! Invariant: what is drawn at a point depends only on the hexes within [`Atlas::REACH`] of it and
//! on the lettering, never on the part asked for, so parts drawn separately join exactly.

mod crossings;
mod fields;
mod ground;
mod hexsides;
pub mod label;
pub(super) mod names;
mod region;
mod routes;
mod sites;
mod texture;
mod zones;

use std::f32::consts::TAU;

use super::Scene;
use super::atlas::Atlas;
use super::font::Font;
use super::layers::Layer;
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use crate::hex::{Grid, Hex, Top};
use crate::scenario::Bounds;
use region::Window;

/// A scale whose detail suits a swatch: every texture, and no hex numbers.
pub const SAMPLE: f32 = 15.0;
/// The paper outside the map's border.
pub const MARGIN: Ink = Ink::rgb(0xf8f3e3);
/// From the map's hexes to the edge of the sheet.
const BORDER: f32 = 0.5;
/// In pixels. Smaller lettering is left out.
const SMALLEST_LETTERS: f32 = 3.4;

/// The rectangle round a part of a grid, or round all of it.
pub fn paper(grid: &Grid, part: Option<Bounds>) -> Area {
    let corners = part.map_or_else(|| grid.bounds(), |part| grid.bounds_of(part.lines(grid)));
    let [min, max] = corners.map(Point::from);
    Area { min, max }
}

/// The edge of the sheet. What [`draw`] puts outside it is to be cut off.
pub fn frame(scene: &Scene) -> Area {
    scene.paper().grow(BORDER)
}

/// As [`frame`], for the whole of a grid.
pub fn whole_frame(grid: &Grid) -> Area {
    paper(grid, None).grow(BORDER)
}

/// Draws all that shows in `area`, in the detail that suits `scale` pixels to a hex radius.
pub fn draw(picture: &mut Picture, atlas: &Atlas, area: Area, scale: f32) {
    let on_map = |hex: &Hex| atlas.grid.contains(*hex);
    let near = |by: f32| -> Vec<Hex> {
        let area = area.grow(by);
        let inside = |hex: &Hex| area.overlaps(Area::around(atlas.center(*hex), 0.0, 0.0));
        Window::new(atlas, area).hexes().filter(on_map).filter(inside).collect()
    };
    let (hexes, around) = (near(1.3), near(2.6));
    let window = Window::new(atlas, area.grow(2.0));
    let part = Part { atlas, window, hexes: &hexes, around: &around, scale };

    let paper = match atlas.layers.shows(Layer::Terrain) {
        true => atlas.grounds[0].ink,
        false => Ink::PAPER,
    };
    picture.fill(Pen::default().polygon(&area.grow(0.1).corners()), paper);
    match atlas.board.as_ref().filter(|_| atlas.layers.shows(Layer::Terrain)) {
        Some((art, corners)) => {
            picture.image(Pen::default().polygon(&atlas.paper.corners()), art, *corners);
            part.layer(picture, Layer::Grid, grid_lines);
            part.layer(picture, Layer::Terrain, fields::washes);
        }
        None => landscape(picture, &part),
    }
    zones::outside(picture, &part);
    border(picture, atlas.paper, area);
    let shown: Vec<Hex> = hexes.iter().copied().filter(|hex| !atlas.is_cropped(*hex)).collect();
    let part = Part { hexes: &shown, ..part };
    part.layer(picture, Layer::Areas, zones::areas);
    part.layer(picture, Layer::Objectives, objectives);
    if atlas.board.is_none() {
        part.layer(picture, Layer::Numbers, numbers);
    }
    part.layer(picture, Layer::Numbers, fields::figures);
    for (covers, name) in &atlas.names {
        if covers.overlaps(area) && name.size * scale >= SMALLEST_LETTERS {
            picture.text(name.clone());
        }
    }
}

fn landscape(picture: &mut Picture, part: &Part) {
    part.layer(picture, Layer::Terrain, ground::land);
    part.layer(picture, Layer::Terrain, fields::terraces);
    part.layer(picture, Layer::Terrain, texture::on_land);
    part.layer(picture, Layer::Hexsides, hexsides::streams);
    part.layer(picture, Layer::Terrain, ground::water);
    part.layer(picture, Layer::Terrain, texture::on_water);
    part.layer(picture, Layer::Grid, grid_lines);
    part.layer(picture, Layer::Hexsides, hexsides::barriers);
    part.layer(picture, Layer::Routes, routes::draw);
    part.layer(picture, Layer::Hexsides, crossings::draw);
    part.layer(picture, Layer::Terrain, texture::over_routes);
    part.layer(picture, Layer::Terrain, sites::draw);
    part.layer(picture, Layer::Terrain, fields::washes);
    zones::margin(picture, part);
}

/// The part of a map that is being drawn.
struct Part<'a> {
    atlas: &'a Atlas,
    window: Window<'a>,
    /// The hexes whose own drawing can show.
    hexes: &'a [Hex],
    /// Those, and the hexes whose hexsides and routes can show.
    around: &'a [Hex],
    scale: f32,
}

impl Part<'_> {
    fn layer(&self, picture: &mut Picture, layer: Layer, draw: fn(&mut Picture, &Part)) {
        if self.atlas.layers.shows(layer) {
            draw(picture, self);
        }
    }

    /// A line's width, or as much more as keeps it visible.
    fn at_least(&self, width: f32, pixels: f32) -> f32 {
        width.max(pixels / self.scale)
    }
}

/// Numbers that look random and depend only on a hex and a purpose.
struct Scatter(u64);

impl Scatter {
    fn new(hex: Hex, purpose: u64) -> Scatter {
        Scatter(((hex.q as u64) << 40) ^ (u64::from(hex.r as u32) << 8) ^ purpose)
    }

    /// From 0 to 1 (SplitMix64).
    fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.next()
    }

    /// A step of at most `radius`, in any direction.
    fn step(&mut self, radius: f32) -> Point {
        Point::polar(self.next() * TAU, radius * self.next().sqrt())
    }
}

fn grid_lines(picture: &mut Picture, part: &Part) {
    if part.scale < 5.0 {
        return;
    }
    let (grid, mut pen) = (&part.atlas.grid, Pen::default());
    for hex in part.hexes {
        let corners = grid.outline(*hex).map(Point::from);
        pen.lines(&corners[..4]);
        for i in (3..6).filter(|i| !grid.contains(hex.neighbors()[*i])) {
            pen.lines(&[corners[i], corners[(i + 1) % 6]]);
        }
    }
    let opacity = (part.scale * 0.02).min(0.34);
    picture.stroke(&pen, Ink::rgb(0x5c4a30).alpha(opacity), part.at_least(0.018, 0.8));
}

fn numbers(picture: &mut Picture, part: &Part) {
    if part.scale < 17.0 {
        return;
    }
    let grid = &part.atlas.grid;
    let size = part.at_least(0.19, 6.0).min(0.28);
    let top = if grid.top == Top::Flat { -0.83 } else { -0.78 };
    let ink = Ink::rgb(0x5c4a30).alpha((part.scale * 0.028).min(0.8));
    for hex in part.hexes.iter().filter(|hex| !part.atlas.is_margin(**hex)) {
        // It steps aside from a crossing above it.
        let aside = grid.top == Top::Flat && part.atlas.spans(*hex, hex.neighbors()[0]);
        let step = if aside { point(0.46, 0.24) } else { Point::default() };
        let at = part.atlas.center(*hex) + point(0.0, top + size * 0.9) + step;
        let mut number = Text::new(&grid.label(*hex), at, Font::Plain, size, ink);
        let Some(ground) = part.atlas.ground(*hex) else { continue };
        if part.atlas.routes.iter().any(|course| course.joins(*hex, hex.neighbors()[0])) {
            number.halo = Some(ground.ink.alpha(0.9));
        }
        let is_busy = ground.is_busy() || part.atlas.sites.contains_key(hex);
        if is_busy && part.atlas.layers.shows(Layer::Terrain) {
            (number.ink, number.halo) =
                (Ink::SEPIA, Some(ground.ink.mix(Ink::WHITE, 0.4).alpha(0.8)));
        }
        picture.text(number);
    }
}

/// A ring inside each objective hex, and a star in a corner that counters leave free.
fn objectives(picture: &mut Picture, part: &Part) {
    for (hex, mark) in part.hexes.iter().filter_map(|hex| part.atlas.marks.get_key_value(hex)) {
        let (center, ink) = (part.atlas.center(*hex), mark.holder.unwrap_or(Ink::WHITE));
        let corners = part.atlas.grid.outline(*hex).map(Point::from);
        let mut ring = Pen::default();
        ring.polygon(&corners.map(|corner| center.toward(corner, 0.95)));
        picture.stroke(&ring, ink.mix(Ink::BLACK, 0.55), part.at_least(0.085, 2.4));
        picture.stroke(&ring, ink, part.at_least(0.05, 1.2));

        let at = center.toward(corners[2], 0.8);
        let ray = |i: usize| at + Point::polar(TAU * (i as f32 / 10.0 - 0.25), [0.3, 0.16][i % 2]);
        let mut star = Pen::default();
        star.polygon(&std::array::from_fn::<_, 10, _>(ray));
        picture.stroke(&star, Ink::rgb(0x5a4310), 0.09);
        picture.stroke(&star, Ink::rgb(0xf2c744), 0.055);
        picture.fill(&star, ink);
        if part.scale >= 26.0 {
            let (points, at) = (mark.points.to_string(), at + point(0.0, 0.075));
            picture.text(Text::new(&points, at, Font::Bold, 0.2, ink.contrast()).fit(0.26, 0.1));
        }
    }
}

/// Covers what runs off the map, and rules a double line round it.
fn border(picture: &mut Picture, bounds: Area, area: Area) {
    let mut hole = bounds.corners();
    hole.reverse();
    picture.fill(
        Pen::default().polygon(&area.union(bounds).grow(6.0).corners()).polygon(&hole),
        MARGIN,
    );
    picture.stroke(Pen::default().polygon(&hole), Ink::SEPIA, 0.03);
    picture.stroke(Pen::default().polygon(&bounds.grow(0.16).corners()), Ink::SEPIA, 0.09);
}
