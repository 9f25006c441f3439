//! Groups of hexes whose edges follow the grid: the margin, what is out of bounds, and areas.

use super::{MARGIN, Part};
use crate::draw::picture::{Ink, Pen, Picture, Point};
use crate::hex::Hex;

/// Covers the hexes that are no part of the game with bare paper, and rules a line round the rest.
pub fn margin(picture: &mut Picture, part: &Part) {
    cover(picture, part, MARGIN, |hex| part.atlas.is_margin(hex));
}

/// Dims what lies outside the scenario's bounds.
pub fn outside(picture: &mut Picture, part: &Part) {
    if part.atlas.bounds.is_some() {
        cover(picture, part, MARGIN.alpha(0.66), |hex| part.atlas.is_outside(hex));
    }
}

fn cover(picture: &mut Picture, part: &Part, ink: Ink, is_covered: impl Fn(Hex) -> bool) {
    let (mut paper, mut edge): (Pen, Pen) = Default::default();
    for hex in part.window.hexes().filter(|hex| is_covered(*hex)) {
        let corners = part.atlas.grid.outline(hex).map(Point::from);
        paper.polygon(&corners);
        for i in (0..6).filter(|i| !is_covered(hex.neighbors()[*i])) {
            edge.lines(&[corners[i], corners[(i + 1) % 6]]);
        }
    }
    picture.fill(&paper, ink);
    picture.stroke(&edge, Ink::SEPIA, part.at_least(0.06, 1.0));
}

pub fn areas(picture: &mut Picture, part: &Part) {
    for area in &part.atlas.areas {
        let (mut wash, mut edge): (Pen, Pen) = Default::default();
        for hex in part.hexes.iter().filter(|hex| area.touches(**hex)) {
            let corners = part.atlas.grid.outline(*hex).map(Point::from);
            wash.polygon(&corners);
            for i in area.from(*hex).filter_map(|outside| hex.direction_to(outside)) {
                edge.lines(&[corners[i], corners[(i + 1) % 6]]);
            }
        }
        picture.fill(&wash, area.look.alpha(0.18));
        picture.dashed(&edge, area.look, part.at_least(0.08, 1.2), [0.24, 0.14]);
    }
}
