//! Groups of hexes whose edges follow the grid: the margin, and the areas that the rules use.

use super::{MARGIN, Part};
use crate::draw::picture::{Ink, Pen, Picture, Point};

/// Covers the hexes that are no part of the game with bare paper, and rules a line round the rest.
pub fn margin(picture: &mut Picture, part: &Part) {
    let (atlas, mut paper, mut edge) = (part.atlas, Pen::default(), Pen::default());
    for hex in part.window.hexes().filter(|hex| atlas.is_margin(*hex)) {
        let corners = atlas.grid.outline(hex).map(Point::from);
        paper.polygon(&corners);
        for i in (0..6).filter(|i| !atlas.is_margin(hex.neighbors()[*i])) {
            edge.lines(&[corners[i], corners[(i + 1) % 6]]);
        }
    }
    picture.fill(&paper, MARGIN);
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
