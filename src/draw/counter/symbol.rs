//! The symbols of the kinds of unit.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::catalog::Symbol;
use crate::draw::picture::{Area, Ink, Pen, Picture, Point, point};

/// Draws a symbol in a frame of the colour `field`, with lines of `width`. Stars have no frame, and
/// take the ink of the card's `lettering`.
pub fn draw(
    picture: &mut Picture,
    symbol: Symbol,
    frame: Area,
    width: f32,
    field: Ink,
    lettering: Ink,
) {
    let (middle, half) = (frame.middle(), frame.size() * 0.5);
    let at = |x: f32, y: f32| middle + point(x * half.x, y * half.y);
    let [a, b, c, d] = frame.corners();
    let (mut lines, mut solid) = (Pen::default(), Pen::default());
    let outline = lines.polygon(&[a, b, c, d]).clone();
    match symbol {
        Symbol::Star => return picture.fill(&stars(1, frame), lettering),
        Symbol::TwoStars => return picture.fill(&stars(2, frame), lettering),
        Symbol::ThreeStars => return picture.fill(&stars(3, frame), lettering),
        Symbol::Blank => &mut lines,
        Symbol::Infantry => lines.lines(&[a, c]).lines(&[b, d]),
        Symbol::Cavalry => lines.lines(&[b, d]),
        Symbol::Artillery => solid.circle(middle, half.y * 0.48),
        Symbol::Armor => {
            lines.rounded(Area::around(middle, half.x * 0.66, half.y * 0.5), half.y * 0.5)
        }
        Symbol::Engineer => lines
            .lines(&[at(-0.55, 0.4), at(-0.55, -0.35), at(0.55, -0.35), at(0.55, 0.4)])
            .lines(&[at(0.0, -0.35), at(0.0, 0.4)]),
        Symbol::Headquarters => solid.polygon(&[a, b, at(1.0, -0.35), at(-1.0, -0.35)]),
        Symbol::Supply => lines.lines(&[at(-1.0, 0.45), at(1.0, 0.45)]),
        Symbol::Naval => lines
            .lines(&[at(0.0, -0.7), at(0.0, 0.6)])
            .lines(&[at(-0.22, -0.35), at(0.22, -0.35)])
            .start(at(-0.45, 0.15))
            .curve(at(0.0, 1.1), at(0.45, 0.15)),
    };
    let ink = Ink::rgb(0x1a1712);
    picture.fill(&outline, field);
    picture.fill(&solid, ink);
    picture.stroke(&lines, ink, width);
}

/// A row of stars that about fills a frame.
fn stars(count: u8, frame: Area) -> Pen {
    let (count, size) = (f32::from(count), frame.size());
    let radius = (0.56 * size.y).min(0.7 * size.x / count);
    let mut pen = Pen::default();
    for star in 0..count as u8 {
        let along = (f32::from(star) - (count - 1.0) / 2.0) * 1.9 * radius;
        let center = frame.middle() + point(along, 0.08 * radius);
        let corner = |i: usize| {
            let length = if i.is_multiple_of(2) { radius } else { 0.45 * radius };
            center + Point::polar(i as f32 * PI / 5.0 - FRAC_PI_2, length)
        };
        pen.polygon(&std::array::from_fn::<_, 10, _>(corner));
    }
    pen
}
