//! Draws a map, or any part of one, layer by layer.

use super::atlas::{Atlas, hexes_in};
use super::picture::{Area, Ink, Pen, Picture, Point};
use crate::hex::Grid;

/// The edge of the paper.
pub fn frame(grid: &Grid) -> Area {
    let [min, max] = grid.bounds().map(Point::from);
    Area { min, max }.grow(0.6)
}

/// Draws all that shows in `area`, in the detail that suits `scale` pixels to a hex radius.
pub fn draw(picture: &mut Picture, atlas: &Atlas, area: Area, _scale: f32) {
    for hex in hexes_in(&atlas.grid, area.grow(1.0)) {
        let mut pen = Pen::default();
        pen.polygon(&atlas.grid.outline(hex).map(Point::from));
        picture.fill(&pen, atlas.ground(hex).map_or(Ink::PAPER, |ground| ground.ink));
        picture.stroke(&pen, Ink::SEPIA.alpha(0.2), 0.02);
    }
    for hex in hexes_in(&atlas.grid, area.grow(1.0)) {
        for hexside in atlas.hexsides.iter().flat_map(|layer| layer.hexsides(hex)) {
            let ends = hexside.corners().map(|corner| atlas.grid.corner(corner).into());
            picture.stroke(Pen::default().lines(&ends), Ink::rgb(0x4f8fbf), 0.15);
        }
        for to in atlas.routes.iter().flat_map(|layer| layer.from(hex)) {
            let ends = [hex, to].map(|hex| atlas.center(hex));
            picture.stroke(Pen::default().lines(&ends), Ink::rgb(0x9c6b3c), 0.1);
        }
    }
}

/// A scale whose detail suits a swatch: every texture, and no hex numbers.
pub const SAMPLE: f32 = 15.0;
