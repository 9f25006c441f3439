//! Heat maps: a figure for each hex, as a tint over a faded map.

use std::collections::{BTreeMap, HashSet};

use super::atlas::Atlas;
use super::font::Font;
use super::layers::{Layer, Layers};
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use super::svg::Svg;
use super::{Scene, counter, map};
use crate::catalog::Pattern;
use crate::hex::Hex;

/// How many tints a scale has.
pub const TINTS: usize = 6;

/// The pixels along a map's longer side.
const PIXELS: f32 = 900.0;

/// The most text that a map with all its detail may take.
const MOST_BYTES: usize = 1 << 20;

/// A map of more hexes than this is cut down to where anything happens.
const MOST_HEXES: u32 = 8000;

/// Tints from 0 to `most`, in steps that are even in the square root, so that small figures show.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The palest, the middle and the darkest.
    pub inks: [Ink; 3],
    pub most: f64,
}

impl Scale {
    pub const FIRE: [Ink; 3] = [Ink::rgb(0xfde28a), Ink::rgb(0xf0762b), Ink::rgb(0x8c0d20)];
    pub const BLOOD: [Ink; 3] = [Ink::rgb(0xf9cfd6), Ink::rgb(0xd9488f), Ink::rgb(0x4d0a63)];

    /// Tints of one colour.
    pub fn shades(ink: Ink) -> [Ink; 3] {
        [ink.mix(Ink::WHITE, 0.75), ink.mix(Ink::WHITE, 0.1), ink.mix(Ink::BLACK, 0.6)]
    }

    /// Which tint a figure has, from 0.
    pub fn step(&self, figure: f64) -> usize {
        (((figure / self.most).sqrt() * TINTS as f64) as usize).min(TINTS - 1)
    }

    /// The figure at which a tint ends.
    pub fn top(&self, step: usize) -> f64 {
        self.most * ((step + 1) as f64 / TINTS as f64).powi(2)
    }

    pub fn tint(&self, step: usize) -> Ink {
        let along = 2.0 * step as f32 / (TINTS - 1) as f32;
        let [pale, middle, dark] = self.inks;
        let ink = if along < 1.0 { pale.mix(middle, along) } else { middle.mix(dark, along - 1.0) };
        ink.alpha(0.6 + 0.15 * along)
    }
}

/// The layers of heat maps of one scene, as SVG documents of one size. Several maps can then share
/// the ground beneath their tints and the names above.
pub struct HeatMap<'a> {
    scene: Scene<'a>,
    atlas: Atlas,
    names: Vec<(Area, Text)>,
    area: Area,
    scale: f32,
}

impl<'a> HeatMap<'a> {
    /// `busy` has every hex that any of the maps will tint.
    pub fn new(scene: Scene<'a>, busy: impl Iterator<Item = Hex>) -> HeatMap<'a> {
        let mut layers = Layers::default();
        layers.set(Layer::Numbers, false);
        let mut atlas = Atlas::with(&scene, layers, &HashSet::new());
        let (grid, frame) = (&scene.map.grid, map::frame(&scene));
        let hexes = busy.chain(scene.units.iter().filter_map(|unit| unit.at));
        let used = hexes.map(|hex| Area::around(atlas.center(hex), 8.0, 8.0)).reduce(Area::union);
        let used = used.unwrap_or(Area::around(frame.middle(), 40.0, 40.0)).within(frame);
        let area = if grid.columns * grid.rows > MOST_HEXES { used } else { frame };
        let scale = (PIXELS / area.size().x.max(area.size().y)).min(64.0);
        HeatMap { scene, names: std::mem::take(&mut atlas.names), atlas, area, scale }
    }

    /// In pixels.
    pub fn size(&self) -> [f32; 2] {
        [self.area.size().x, self.area.size().y].map(|length| (length * self.scale).ceil())
    }

    fn svg(&self, draw: impl FnOnce(&mut Picture)) -> String {
        let mut picture = Picture::default();
        draw(&mut picture);
        Svg { picture: &picture, area: self.area, scale: self.scale }.to_string()
    }

    /// A layer of whatever `draw` adds, given the pixels to a hex radius.
    pub fn layer(&self, draw: impl FnOnce(&mut Picture, f32)) -> String {
        self.svg(|picture| draw(picture, self.scale))
    }

    /// The left, top, width and height in pixels of a part of the map, or of all of it.
    pub fn window(&self, part: Option<Area>) -> [f32; 4] {
        let Area { min, max } = self.area;
        let part = part.map_or(self.area, |part| {
            // One that hangs over an edge is moved in.
            let shift = |low: f32, high: f32| low.max(0.0) + high.min(0.0);
            let by = point(
                shift(min.x - part.min.x, max.x - part.max.x),
                shift(min.y - part.min.y, max.y - part.max.y),
            );
            Area { min: part.min + by, max: part.max + by }.within(self.area)
        });
        let (corner, size) = ((part.min - min) * self.scale, part.size() * self.scale);
        [corner.x, corner.y, size.x, size.y].map(f32::round)
    }

    /// The map without its names. Where trees and hills would make it a large file, they are left
    /// to their colours.
    pub fn ground(&mut self) -> String {
        let draw = |it: &Self| it.svg(|picture| map::draw(picture, &it.atlas, it.area, it.scale));
        let detailed = draw(self);
        if detailed.len() <= MOST_BYTES {
            return detailed;
        }
        for ground in &mut self.atlas.grounds {
            ground.patterns.retain(|it| matches!(it, Pattern::Water | Pattern::Buildings));
        }
        draw(self)
    }

    pub fn counters(&self) -> String {
        self.svg(|picture| counter::draw_all(picture, &self.scene, self.scale))
    }

    pub fn names(&self) -> String {
        let shows = |(covers, name): &&(Area, Text)| {
            covers.overlaps(self.area) && name.size * self.scale >= 3.0
        };
        let names = self.names.iter().filter(shows);
        self.svg(|picture| names.for_each(|(_, name)| picture.text(name.clone())))
    }

    /// A wash that fades the ground, and the tints.
    pub fn tints(&self, figures: &BTreeMap<Hex, f64>, scale: &Scale) -> String {
        self.svg(|picture| {
            let whole = self.area.grow(1.0).corners();
            picture.fill(Pen::default().polygon(&whole), Ink::WHITE.alpha(0.5));
            let mut pens: [Pen; TINTS] = Default::default();
            for (hex, figure) in figures {
                pens[scale.step(*figure)].polygon(&self.atlas.grid.outline(*hex).map(Point::from));
            }
            pens.iter().enumerate().for_each(|(step, pen)| picture.fill(pen, scale.tint(step)));
        })
    }

    /// A caption on a disc at each hex, as large as its neighbours leave room for.
    pub fn badges(&self, badges: &[(Hex, String, Ink)]) -> String {
        self.svg(|picture| {
            for (hex, caption, ink) in badges {
                let others = badges.iter().filter(|(other, ..)| other != hex);
                let gap = others.map(|(other, ..)| hex.distance(*other)).min().unwrap_or(u32::MAX);
                let radius = (26.0 / self.scale).min(0.84 * gap as f32);
                let (at, ink) = (self.atlas.center(*hex), ink.alpha(1.0));
                picture.fill(Pen::default().circle(at, radius), Ink::SEPIA);
                picture.fill(Pen::default().circle(at, radius * 0.92), ink);
                let mut text = Text::new(caption, at, Font::Bold, radius * 0.8, ink.contrast())
                    .fit(radius * 1.65, radius * 0.3);
                text.at = at + point(0.0, text.size * 0.36);
                picture.text(text);
            }
        })
    }
}
