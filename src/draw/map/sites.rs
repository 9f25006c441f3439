//! The symbols in the hexes of declared areas. Each is wider than a counter, and shows round one.

use std::f32::consts::TAU;

use super::Part;
use crate::catalog::AreaSymbol;
use crate::draw::picture::{Ink, Pen, Picture, Point};

pub fn draw(picture: &mut Picture, part: &Part) {
    let sites = part.hexes.iter().filter_map(|hex| part.atlas.sites.get_key_value(hex));
    for (hex, (symbol, ink)) in sites {
        let (center, mut wall) = (part.atlas.center(*hex), Pen::default());
        let ray = |turn: f32, length: f32| center + Point::polar(turn * TAU, length);
        match symbol {
            AreaSymbol::Bastion => {
                // Each arm is a flank, two faces and a flank. They point between a counter's corners.
                let arm = [(-0.065, 0.5), (-0.06, 0.68), (0.0, 0.86), (0.06, 0.68), (0.065, 0.5)];
                let arms = (0..4).flat_map(|i| arm.map(|(by, to)| ray(i as f32 / 4.0 + by, to)));
                wall.polygon(&arms.collect::<Vec<_>>());
            }
            AreaSymbol::Earthwork => {
                let mut slope = Pen::default();
                for turn in (0..16).map(|i| i as f32 / 16.0) {
                    slope.polygon(&[
                        ray(turn - 0.016, 0.6),
                        ray(turn, 0.82),
                        ray(turn + 0.016, 0.6),
                    ]);
                }
                picture.fill(&slope, ink.mix(Ink::BLACK, 0.3));
                wall.circle(center, 0.6);
            }
        }
        picture.fill(&wall, Ink::PAPER.mix(*ink, 0.2).alpha(0.7));
        picture.stroke(&wall, ink.mix(Ink::BLACK, 0.6), part.at_least(0.11, 1.8));
        picture.stroke(&wall, *ink, part.at_least(0.06, 1.0));
    }
}
