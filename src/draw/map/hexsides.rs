//! What lies along hexsides: streams, ridges and walls.

use super::{Part, Scatter, ground};
use crate::catalog::{HexsideLook, HexsideStyle, Pattern};
use crate::draw::atlas::{Atlas, Course};
use crate::draw::picture::{Ink, Pen, Picture, Point};
use crate::hex::{Hex, Hexside};

/// The usual width of a stream.
const STREAM: f32 = 0.17;

/// Each feature of a style, with its colour and its share of the usual width.
pub fn styled(
    atlas: &Atlas,
    style: HexsideStyle,
    usual: u32,
) -> impl Iterator<Item = (&Course<HexsideLook>, Ink, f32)> {
    atlas.hexsides.iter().filter(move |course| course.look.style == style).map(move |course| {
        let width = course.look.width.unwrap_or(1.0).clamp(0.2, 4.0);
        (course, course.look.color.map_or(Ink::rgb(usual), Ink::from), width)
    })
}

pub fn hexsides<'a>(
    part: &'a Part,
    course: &'a Course<HexsideLook>,
) -> impl Iterator<Item = Hexside> + 'a {
    part.around.iter().flat_map(|hex| course.hexsides(*hex))
}

/// A hexside's middle, a step of one radius along it, and one across it towards its second hex.
pub fn axes(atlas: &Atlas, hexside: Hexside) -> (Point, Point, Point) {
    let [first, second] = hexside.hexes().map(|hex| atlas.center(hex));
    let across = (second - first).unit();
    (first.toward(second, 0.5), across.across(), across)
}

/// The width of the widest stream on a hexside, or 0.
pub fn stream_width(atlas: &Atlas, hexside: Hexside) -> f32 {
    let [a, b] = hexside.hexes();
    let streams = styled(atlas, HexsideStyle::Stream, 0).filter(|(course, ..)| course.joins(a, b));
    streams.map(|(.., width)| STREAM * width).fold(0.0, f32::max)
}

/// Where a stream bends at a corner.
fn bend(atlas: &Atlas, corner: [Hex; 3]) -> Point {
    let wander = Scatter::new(corner[0], 12 + (corner[1].q - corner[0].q) as u64).step(0.08);
    Point::from(atlas.grid.corner(corner)) + wander
}

/// Where a stream is, halfway along a hexside.
pub fn middle(atlas: &Atlas, hexside: Hexside) -> Point {
    let [a, b] = hexside.corners().map(|corner| bend(atlas, corner));
    a.toward(b, 0.5)
}

/// Draws a stream's course from the middle of a hexside round one of its corners.
fn flow(pen: &mut Pen, atlas: &Atlas, hexside: Hexside, corner: [Hex; 3]) {
    let middle = |hexside| middle(atlas, hexside);
    let [a, b] = hexside.hexes();
    let third = corner.into_iter().find(|hex| *hex != a && *hex != b).expect("three hexes meet");
    let flows = |hex: &Hex| {
        styled(atlas, HexsideStyle::Stream, 0).any(|(course, ..)| course.joins(*hex, third))
    };
    let onward: Vec<Hexside> =
        [a, b].into_iter().filter(flows).filter_map(|hex| Hexside::new(hex, third)).collect();
    let (start, bend) = (middle(hexside), bend(atlas, corner));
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
        courses.push((pen, ink, part.at_least(STREAM * width, 1.0)));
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
