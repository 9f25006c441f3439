//! The symbols in the hexes of declared areas. Each shows round a counter, or beside it.

use std::f32::consts::TAU;

use super::Part;
use crate::catalog::AreaSymbol;
use crate::draw::picture::{Ink, Pen, Picture, Point, point};

pub fn draw(picture: &mut Picture, part: &Part) {
    let sites = part.hexes.iter().filter_map(|hex| part.atlas.sites.get_key_value(hex));
    for (hex, (symbol, ink)) in sites.flat_map(|(hex, all)| all.iter().map(move |one| (hex, one))) {
        let (center, mut wall) = (part.atlas.center(*hex), Pen::default());
        // Turns are counted from the top.
        let ray = |turn: f32, length: f32| center + Point::polar((turn - 0.25) * TAU, length);
        match symbol {
            AreaSymbol::Anchor => {
                let corner = Point::from(part.atlas.grid.outline(*hex)[0]);
                anchor(picture, part, center.toward(corner, 0.74), *ink);
                continue;
            }
            AreaSymbol::Bastion => {
                // Each arm is a flank, two faces and a flank.
                let arm = [(-0.05, 0.5), (-0.062, 0.64), (0.0, 0.86), (0.062, 0.64), (0.05, 0.5)];
                let arms = (0..5).flat_map(|i| arm.map(|(by, to)| ray(i as f32 / 5.0 + by, to)));
                wall.polygon(&arms.collect::<Vec<_>>());
            }
            AreaSymbol::Earthwork => {
                let square = |size: f32| [0.0, 0.25, 0.5, 0.75].map(|turn| ray(turn, size));
                let (top, foot, mut slope) = (square(0.77), square(0.98), Pen::default());
                for (i, share) in (0..4).flat_map(|i| (1..7).map(move |n| (i, n as f32 / 7.0))) {
                    slope.lines(&[top, foot].map(|ring| ring[i].toward(ring[(i + 1) % 4], share)));
                }
                picture.stroke(&slope, ink.mix(Ink::BLACK, 0.4), part.at_least(0.035, 0.6));
                wall.polygon(&top);
            }
        }
        picture.fill(&wall, Ink::PAPER.mix(*ink, 0.2).alpha(0.7));
        picture.stroke(&wall, ink.mix(Ink::BLACK, 0.6), part.at_least(0.11, 1.8));
        picture.stroke(&wall, *ink, part.at_least(0.06, 1.0));
    }
}

fn anchor(picture: &mut Picture, part: &Part, middle: Point, ink: Ink) {
    let (at, mut pen) = (|x: f32, y: f32| middle + point(x, y), Pen::default());
    pen.circle(at(0.0, -0.19), 0.045);
    pen.lines(&[at(0.0, -0.145), at(0.0, 0.21)]).lines(&[at(-0.1, -0.07), at(0.1, -0.07)]);
    pen.start(at(-0.18, 0.05)).curve(at(-0.14, 0.21), at(0.0, 0.21));
    pen.curve(at(0.14, 0.21), at(0.18, 0.05));
    picture.stroke(&pen, Ink::PAPER.alpha(0.85), part.at_least(0.12, 2.0));
    picture.stroke(&pen, ink, part.at_least(0.05, 0.9));
}
