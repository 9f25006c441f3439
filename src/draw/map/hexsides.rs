//! What lies along hexsides: streams, ridges and walls, and the bridges and fords across them.

use super::{Part, Scatter, ground};
use crate::catalog::{HexsideLook, HexsideStyle, Pattern};
use crate::draw::atlas::{Atlas, Course};
use crate::draw::picture::{Ink, Pen, Picture, Point};
use crate::hex::{Hex, Hexside};

/// Each feature of a style, with its colour and its share of the usual width.
fn styled(
    atlas: &Atlas,
    style: HexsideStyle,
    usual: u32,
) -> impl Iterator<Item = (&Course<HexsideLook>, Ink, f32)> {
    atlas.hexsides.iter().filter(move |course| course.look.style == style).map(move |course| {
        let width = course.look.width.unwrap_or(1.0).clamp(0.2, 4.0);
        (course, course.look.color.map_or(Ink::rgb(usual), Ink::from), width)
    })
}

fn hexsides<'a>(
    part: &'a Part,
    course: &'a Course<HexsideLook>,
) -> impl Iterator<Item = Hexside> + 'a {
    part.around.iter().flat_map(|hex| course.hexsides(*hex))
}

/// A hexside's middle, a step of one radius along it, and one across it towards its second hex.
fn axes(atlas: &Atlas, hexside: Hexside) -> (Point, Point, Point) {
    let [first, second] = hexside.hexes().map(|hex| atlas.center(hex));
    let across = (second - first).unit();
    (first.toward(second, 0.5), across.across(), across)
}

/// Draws a stream's course from the middle of a hexside round one of its corners.
fn flow(pen: &mut Pen, atlas: &Atlas, hexside: Hexside, corner: [Hex; 3]) {
    let place = |corner: [Hex; 3]| {
        let wander = Scatter::new(corner[0], 12 + (corner[1].q - corner[0].q) as u64).step(0.08);
        Point::from(atlas.grid.corner(corner)) + wander
    };
    let middle = |hexside: Hexside| {
        let [a, b] = hexside.corners().map(place);
        a.toward(b, 0.5)
    };
    let [a, b] = hexside.hexes();
    let third = corner.into_iter().find(|hex| *hex != a && *hex != b).expect("three hexes meet");
    let flows = |hex: &Hex| {
        styled(atlas, HexsideStyle::Stream, 0).any(|(course, ..)| course.joins(*hex, third))
    };
    let onward: Vec<Hexside> =
        [a, b].into_iter().filter(flows).filter_map(|hex| Hexside::new(hex, third)).collect();
    let (start, bend) = (middle(hexside), place(corner));
    pen.start(start);
    match onward[..] {
        [next] => {
            pen.curve(start.toward(bend, 0.5), bend.toward(start.toward(middle(next), 0.5), 0.5))
        }
        // It runs on into a river, or off the map.
        [] if !atlas.grid.contains(third) || atlas.has(third, Pattern::Water) => {
            pen.curve(bend, atlas.center(third))
        }
        _ => pen.line(bend),
    };
}

pub fn streams(picture: &mut Picture, part: &Part) {
    let mut courses = Vec::new();
    for (course, ink, width) in styled(part.atlas, HexsideStyle::Stream, 0x7fb5d6) {
        let mut pen = Pen::default();
        for hexside in hexsides(part, course) {
            hexside
                .corners()
                .into_iter()
                .for_each(|corner| flow(&mut pen, part.atlas, hexside, corner));
        }
        courses.push((pen, ink, part.at_least(0.17 * width, 1.0)));
    }
    for (pen, _, width) in &courses {
        picture.stroke(pen, Ink::rgb(0x8fb070).alpha(0.25), width + 0.24);
    }
    for (pen, ink, width) in &courses {
        picture.stroke(pen, ground::bank(*ink), width + 0.06);
    }
    for (pen, ink, width) in &courses {
        picture.stroke(pen, *ink, *width);
        picture.stroke(pen, ink.mix(Ink::WHITE, 0.25), width * 0.4);
    }
}

/// Plain lines, and ridges with strokes down their slopes.
pub fn barriers(picture: &mut Picture, part: &Part) {
    for (style, usual) in [(HexsideStyle::Ridge, 0x8a5a28), (HexsideStyle::Line, 0x6b3b32)] {
        for (course, ink, width) in styled(part.atlas, style, usual) {
            let (mut line, mut slope) = (Pen::default(), Pen::default());
            for hexside in hexsides(part, course) {
                let (middle, along, down) = axes(part.atlas, hexside);
                line.lines(&[middle - along * 0.5, middle + along * 0.5]);
                for i in (-2..=2).filter(|_| style == HexsideStyle::Ridge) {
                    let (top, length) =
                        (middle + along * (0.18 * i as f32), [0.2, 0.3][i as usize & 1]);
                    slope.polygon(&[top - along * 0.05, top + along * 0.05, top + down * length]);
                }
            }
            picture.fill(&slope, ink);
            picture.stroke(&line, ink, part.at_least(0.1 * width, 1.0));
        }
    }
}

pub fn crossings(picture: &mut Picture, part: &Part) {
    for (course, ink, width) in styled(part.atlas, HexsideStyle::Ford, 0xf0e4c0) {
        let (mut shallows, mut stones) = (Pen::default(), Pen::default());
        for hexside in hexsides(part, course) {
            let (middle, along, across) = axes(part.atlas, hexside);
            shallows.lines(&[middle - along * 0.1, middle + along * 0.1]);
            for (x, y) in (-2..=2).flat_map(|x| [(x as f32, -1.0), (x as f32, 1.0)]) {
                stones.circle(
                    middle + (across * (0.125 * x) + along * (0.14 * y)) * width,
                    0.045 * width,
                );
            }
        }
        picture.stroke(&shallows, Ink::rgb(0xc4dfec), 0.2);
        picture.stroke(&stones, Ink::SEPIA, 0.035);
        picture.fill(&stones, ink);
    }
    for (course, ink, width) in styled(part.atlas, HexsideStyle::Bridge, 0xd8cfbc) {
        let (mut deck, mut parapets) = (Pen::default(), Pen::default());
        for hexside in hexsides(part, course) {
            let (middle, along, across) = axes(part.atlas, hexside);
            let at = |x: f32, y: f32| middle + (across * x + along * y) * width;
            deck.polygon(&[at(-0.26, -0.12), at(0.26, -0.12), at(0.26, 0.12), at(-0.26, 0.12)]);
            for y in [-0.12, 0.12] {
                parapets.lines(&[at(-0.35, y * 1.8), at(-0.24, y), at(0.24, y), at(0.35, y * 1.8)]);
            }
        }
        picture.fill(&deck, ink);
        picture.stroke(&parapets, Ink::rgb(0x2a221a), part.at_least(0.055, 1.0));
    }
}
