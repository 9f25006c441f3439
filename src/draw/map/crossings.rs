//! What lies across a hexside: bridges, whole and ruined, fords, boats and weirs.
//!
//! Invariant: each reaches from bank to bank of the widest stream on its hexside.

use super::Part;
use super::hexsides::{axes, hexsides, middle, stream_width, styled};
use crate::catalog::HexsideStyle;
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Ink, Pen, Picture, Point};
use crate::hex::{Hex, Hexside};

const TIMBER: Ink = Ink::rgb(0x2a221a);

/// One crossing, with measures of its own.
struct Span {
    middle: Point,
    along: Point,
    across: Point,
    /// From its middle to dry land.
    reach: f32,
    /// Its share of the usual width.
    width: f32,
}

impl Span {
    fn new(atlas: &Atlas, hexside: Hexside, width: f32) -> Span {
        let (on_route, along, across) = axes(atlas, hexside);
        let (water, drift) = (stream_width(atlas, hexside), middle(atlas, hexside) - on_route);
        // A stream wanders a little from its hexside, and a route doesn't.
        let drift = if water > 0.0 { drift.x * across.x + drift.y * across.y } else { 0.0 };
        let reach = (water / 2.0 + 0.12).max(0.24 * width);
        Span { middle: on_route + across * drift, along, across, reach, width }
    }

    /// The point `x` from the middle towards a bank, and `y` down the stream.
    fn at(&self, x: f32, y: f32) -> Point {
        self.middle + self.across * x + self.along * (y * self.width)
    }

    fn path<const N: usize>(&self, points: [(f32, f32); N]) -> [Point; N] {
        points.map(|(x, y)| self.at(x, y))
    }
}

/// Where a route from one hex to the next stops at the bank, if nothing carries it over.
pub fn landing(atlas: &Atlas, from: Hex, to: Hex) -> Option<Point> {
    let styles = || atlas.crossings(from, to);
    let breaks = |style| matches!(style, HexsideStyle::Boat | HexsideStyle::Ruin);
    let hexside =
        Hexside::new(from, to).filter(|_| styles().count() > 0 && styles().all(breaks))?;
    let span = Span::new(atlas, hexside, 1.0);
    Some(span.at(-span.reach - 0.03, 0.0))
}

type Figure = fn(&mut Picture, &Part, &[Span], Ink);

pub fn draw(picture: &mut Picture, part: &Part) {
    let figures: [(HexsideStyle, u32, Figure); 5] = [
        (HexsideStyle::Ford, 0xf0e4c0, fords),
        (HexsideStyle::Weir, 0x8d8578, weirs),
        (HexsideStyle::Boat, 0xa8703c, boats),
        (HexsideStyle::Ruin, 0xc2402a, ruins),
        (HexsideStyle::Bridge, 0xd8cfbc, bridges),
    ];
    for (style, usual, figure) in figures {
        for (course, ink, width) in styled(part.atlas, style, usual) {
            let spans = hexsides(part, course).map(|side| Span::new(part.atlas, side, width));
            figure(picture, part, &spans.collect::<Vec<_>>(), ink);
        }
    }
}

/// Two rows of stepping stones.
fn fords(picture: &mut Picture, _: &Part, spans: &[Span], ink: Ink) {
    let (mut shallows, mut stones): (Pen, Pen) = Default::default();
    for span in spans {
        let wet = span.reach - 0.24;
        shallows.polygon(&span.path([(-wet, -0.1), (wet, -0.1), (wet, 0.1), (-wet, 0.1)]));
        let pitch = 0.125 * span.width;
        let last = (span.reach / pitch).round() as i32;
        for (x, y) in (-last..=last).flat_map(|x| [(x as f32, -0.14), (x as f32, 0.14)]) {
            stones.circle(span.at(pitch * x, y), 0.045 * span.width);
        }
    }
    picture.stroke(&shallows, Ink::rgb(0xc4dfec), 0.2);
    picture.stroke(&stones, Ink::SEPIA, 0.035);
    picture.fill(&stones, ink);
}

/// A thick wall with buttresses.
fn weirs(picture: &mut Picture, part: &Part, spans: &[Span], ink: Ink) {
    let (mut walls, mut buttresses): (Pen, Pen) = Default::default();
    for span in spans {
        let end = span.reach + 0.06;
        walls.polygon(&span.path([(-end, -0.1), (end, -0.1), (end, 0.08), (-end, 0.08)]));
        for x in [-0.75, -0.25, 0.25, 0.75].map(|share| share * end) {
            buttresses.polygon(&span.path([(x - 0.07, 0.08), (x + 0.07, 0.08), (x, 0.26)]));
        }
    }
    picture.fill(&buttresses, TIMBER);
    picture.fill(&walls, ink);
    picture.stroke(&walls, TIMBER, part.at_least(0.04, 0.9));
}

/// A boat on a rope between two landings.
fn boats(picture: &mut Picture, part: &Part, spans: &[Span], ink: Ink) {
    let (mut ropes, mut landings, mut hulls): (Pen, Pen, Pen) = Default::default();
    for span in spans {
        ropes.lines(&span.path([(-span.reach, 0.0), (span.reach, 0.0)]));
        for x in [-span.reach, span.reach] {
            landings.lines(&span.path([(x, -0.15), (x, 0.15)]));
        }
        hulls.start(span.at(0.0, -0.3)).curve(span.at(0.22, 0.0), span.at(0.0, 0.3));
        hulls.curve(span.at(-0.22, 0.0), span.at(0.0, -0.3)).close();
    }
    picture.stroke(&ropes, TIMBER, part.at_least(0.025, 0.6));
    picture.stroke(&landings, TIMBER, part.at_least(0.07, 1.0));
    picture.fill(&hulls, ink);
    picture.stroke(&hulls, TIMBER, part.at_least(0.03, 0.7));
}

/// The two ends of a bridge, with a cross where its middle was.
fn ruins(picture: &mut Picture, part: &Part, spans: &[Span], ink: Ink) {
    let (mut stumps, mut crosses): (Pen, Pen) = Default::default();
    for span in spans {
        for (x, y) in [(-1.0, -0.12), (-1.0, 0.12), (1.0, -0.12), (1.0, 0.12)] {
            let end = span.reach * x;
            stumps.lines(&span.path([(end + 0.11 * x, y * 1.8), (end, y), (end - 0.04 * x, y)]));
        }
        for y in [-0.13, 0.13] {
            crosses.lines(&span.path([(-0.11, y), (0.11, -y)]));
        }
    }
    picture.stroke(&stumps, TIMBER, part.at_least(0.055, 1.0));
    picture.stroke(&crosses, Ink::WHITE, part.at_least(0.11, 2.4));
    picture.stroke(&crosses, ink, part.at_least(0.065, 1.4));
}

fn bridges(picture: &mut Picture, part: &Part, spans: &[Span], ink: Ink) {
    let (mut decks, mut parapets): (Pen, Pen) = Default::default();
    for span in spans {
        let (end, deck, wing) = (span.reach, span.reach + 0.02, span.reach + 0.11 * span.width);
        decks.polygon(&span.path([(-deck, -0.12), (deck, -0.12), (deck, 0.12), (-deck, 0.12)]));
        for y in [-0.12, 0.12] {
            parapets.lines(&span.path([(-wing, y * 1.8), (-end, y), (end, y), (wing, y * 1.8)]));
        }
    }
    picture.fill(&decks, ink);
    picture.stroke(&parapets, TIMBER, part.at_least(0.055, 1.0));
}
