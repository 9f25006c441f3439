//! What a turn leaves on a map: arrows for moves, bursts for battles and crosses for losses.

use super::picture::{Ink, Pen, Picture, Point, point};

const FIRE: Ink = Ink::rgb(0xc8321e);

/// An arrow through the centres of some hexes, which ends short of the last.
pub fn arrow(picture: &mut Picture, centers: &[Point], ink: Ink) {
    let [first, between @ .., _] = centers else { return };
    let [.., before, last] = centers else { return };
    let way = (*last - *before).unit();
    let (tip, base) = (*last - way * 0.62, *last - way * 1.08);
    let mut shaft = Pen::default();
    shaft.start(*first);
    for (index, corner) in between.iter().enumerate() {
        let next = between.get(index + 1).map_or(base, |next| corner.toward(*next, 0.5));
        shaft.curve(*corner, next);
    }
    shaft.line(base);
    let mut head = Pen::default();
    head.polygon(&[tip, base + way.across() * 0.27, base - way.across() * 0.27]);
    picture.stroke(&shaft, Ink::WHITE.alpha(0.75), 0.24);
    picture.stroke(&head, Ink::WHITE.alpha(0.75), 0.1);
    picture.stroke(&shaft, ink, 0.14);
    picture.fill(&head, ink);
    picture.fill(Pen::default().circle(*first, 0.15), ink);
}

pub fn burst(picture: &mut Picture, at: Point) {
    let corner = |n: u8| {
        at + Point::polar(
            f32::from(n) * std::f32::consts::TAU / 16.0,
            [0.42, 0.2][usize::from(n % 2)],
        )
    };
    let mut star = Pen::default();
    star.polygon(&Vec::from_iter((0..16).map(corner)));
    picture.stroke(&star, FIRE, 0.1);
    picture.fill(&star, Ink::rgb(0xffd23c));
}

/// At a hex's lower right, clear of most of a counter. `place` sets several in one hex apart.
pub fn cross(picture: &mut Picture, center: Point, place: u8, ink: Ink) {
    let at = center + point(0.5 - 0.42 * f32::from(place), 0.55);
    picture.fill(Pen::default().circle(at, 0.33), Ink::BLACK);
    picture.fill(Pen::default().circle(at, 0.29), ink);
    let mut bars = Pen::default();
    for arm in [point(0.14, 0.14), point(0.14, -0.14)] {
        bars.lines(&[at - arm, at + arm]);
    }
    picture.stroke(&bars, ink.contrast(), 0.09);
}
