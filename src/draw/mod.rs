//! One description of map and counters, for the screen, SVG and PNG.
//!
//! Invariant: this knows no game and no window. How a thing looks comes from the [`Catalog`], with
//! a fallback for any name that it lacks, and the same [`Scene`] always gives the same picture.

pub(crate) mod atlas;
pub(crate) mod counter;
pub(crate) mod font;
pub(crate) mod heat;
pub(crate) mod layers;
pub(crate) mod map;
pub(crate) mod marker;
pub(crate) mod marks;
mod palette;
pub(crate) mod pdf;
pub(crate) mod picture;
pub(crate) mod plot;
pub(crate) mod raster;
mod relief;
pub(crate) mod sample;
mod sheet;
mod svg;
pub(crate) mod veil;

use crate::catalog::{Catalog, Color, Kind, Veil};
use crate::scenario::{Map, Markers, Objective, Scenario, Unit};

/// All that is drawn: a scenario's set-up, or a position in a game.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    /// Printed above the map in SVG and PNG.
    pub title: &'a str,
    pub map: &'a Map,
    /// Of the units in one hex, the last is on top. Those off the map are not drawn.
    pub units: &'a [Unit],
    pub markers: &'a Markers,
    pub sides: &'a [String],
    /// Each is marked in the colour of its `held_by`.
    pub objectives: &'a [Objective],
    pub catalog: &'a Catalog,
    /// It lies over the map, and under the counters.
    pub veil: Option<Veil>,
    /// Whether to use only colours that can be told apart without seeing red against green.
    pub color_blind: bool,
    /// Whether the map outside the scenario's bounds is shown, dimmed, and not cut off.
    pub uncropped: bool,
}

impl<'a> Scene<'a> {
    /// A scenario's set-up.
    pub fn new(scenario: &'a Scenario, catalog: &'a Catalog) -> Scene<'a> {
        let Scenario { title, map, units, markers, sides, objectives, .. } = scenario;
        Scene {
            title,
            map,
            units,
            markers,
            sides,
            objectives,
            catalog,
            veil: None,
            color_blind: false,
            uncropped: false,
        }
    }

    /// The rectangle round as much of the map as is drawn.
    fn paper(&self) -> picture::Area {
        map::paper(&self.map.grid, self.map.bounds.filter(|_| !self.uncropped))
    }

    /// The colour of a side's counters: its look's, or else one by its place in the order of play.
    pub fn side_color(&self, side: &str) -> Color {
        palette::side(self, side).color()
    }

    /// The whole sheet as an SVG document, in which text stays text.
    pub fn to_svg(self) -> String {
        sheet::svg(&self)
    }

    /// The whole sheet as a PNG file. A huge map is drawn smaller, with less detail.
    pub fn to_png(self) -> std::io::Result<Vec<u8>> {
        sheet::png(&self)
    }
}

fn look<'a, Look>(kinds: &'a [Kind<Look>], name: &str) -> Option<&'a Look> {
    kinds.iter().find(|kind| kind.name == name).map(|kind| &kind.look)
}

/// A number that depends only on a name, on every platform (FNV-1a).
fn name_hash(name: &str) -> usize {
    name.bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
        as usize
}

#[cfg(test)]
mod tests;
