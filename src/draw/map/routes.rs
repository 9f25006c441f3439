//! Roads, trails and railways, which curve from hex to hex and meet in junctions.
//!
//! Invariant: a route leaves a hex only by the hexside that it crosses in play.

use super::{Part, Scatter, crossings};
use crate::catalog::{Pattern, RouteStyle};
use crate::draw::atlas::Atlas;
use crate::draw::picture::{Ink, Pen, Picture, Point};
use crate::hex::Hex;

/// The hexes to which routes of any kind lead from this one, in the order of their kinds.
fn exits(atlas: &Atlas, hex: Hex) -> Vec<Hex> {
    let mut exits = Vec::new();
    for exit in atlas.routes.iter().flat_map(|course| course.from(hex)) {
        if !exits.contains(&exit) {
            exits.push(exit);
        }
    }
    exits
}

/// The point in a hex that its routes bend towards. It cuts the corner of a bend, except next to
/// a crossing, which a route must meet squarely.
fn knot(atlas: &Atlas, hex: Hex) -> Point {
    let (center, exits) = (atlas.center(hex), exits(atlas, hex));
    if exits.iter().any(|exit| atlas.spans(hex, *exit)) {
        return center;
    }
    let wander = Scatter::new(hex, 11).step(0.09);
    match exits[..] {
        [a, b] => center.toward(atlas.center(a).toward(atlas.center(b), 0.5), 0.33) + wander,
        _ => center + wander,
    }
}

/// The curves in a hex, each from where it enters to where they all meet, with the hex that it
/// comes from. A route that ends at the map's edge runs off it, over dry land.
fn curves(atlas: &Atlas, hex: Hex) -> Vec<(Hex, [Point; 3])> {
    let middle = knot(atlas, hex);
    let gate = |exit: Hex| {
        let halfway = || middle.toward(knot(atlas, exit), 0.5);
        (exit, crossings::landing(atlas, hex, exit).unwrap_or_else(halfway))
    };
    let mut gates: Vec<(Hex, Point)> = exits(atlas, hex).into_iter().map(gate).collect();
    if let [(from, _)] = gates[..] {
        let onward = |other: &Hex| !atlas.grid.contains(*other) && other.distance(from) == 2;
        let gap =
            |other: &Hex| ((atlas.center(*other) - atlas.center(from)).length() * 10.0) as i32;
        let off_map = hex.neighbors().into_iter().filter(onward).max_by_key(gap);
        let off_map =
            off_map.filter(|other| !atlas.has(atlas.grid.nearest(*other), Pattern::Water));
        gates.extend(off_map.map(|other| (from, atlas.center(other))));
    }
    // The straightest way through is one curve, and the other routes branch from its middle.
    let pairs = (0..gates.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let span = |[a, b]: &[usize; 2]| (gates[*a].1 - gates[*b].1).length();
    let through = pairs.max_by(|a, b| span(a).total_cmp(&span(b)));
    let hub =
        through.map_or(middle, |[a, b]| middle.toward(gates[a].1.toward(gates[b].1, 0.5), 0.5));
    gates.iter().map(|(exit, gate)| (*exit, [*gate, gate.toward(middle, 0.5), hub])).collect()
}

/// Points at short steps along the routes in a hex.
pub fn points_in(atlas: &Atlas, hex: Hex) -> Vec<Point> {
    let along = |(_, [a, b, c]): (Hex, [Point; 3])| {
        (0..=8).map(|i| i as f32 / 8.0).map(move |t| a.toward(b, t).toward(b.toward(c, t), t))
    };
    curves(atlas, hex).into_iter().flat_map(along).collect()
}

pub fn draw(picture: &mut Picture, part: &Part) {
    let atlas = part.atlas;
    let mut pens = vec![Pen::default(); atlas.routes.len()];
    let mut afloat = Pen::default();
    for hex in part.around {
        for (exit, [gate, control, hub]) in curves(atlas, *hex) {
            for (course, pen) in atlas.routes.iter().zip(&mut pens) {
                if course.joins(*hex, exit) {
                    let pen = if atlas.has(*hex, Pattern::Boat) { &mut afloat } else { pen };
                    pen.start(gate).curve(control, hub);
                }
            }
        }
    }
    picture.dashed(&afloat, Ink::SEPIA.alpha(0.8), 0.045, [0.1, 0.07]);

    let styled = |style: RouteStyle, usual: u32| {
        let courses =
            atlas.routes.iter().zip(&pens).filter(move |(course, _)| course.look.style == style);
        courses.map(move |(course, pen)| {
            let width = course.look.width.unwrap_or(1.0).clamp(0.2, 4.0);
            (pen, course.look.color.map_or(Ink::rgb(usual), Ink::from), width)
        })
    };
    for (pen, ink, width) in styled(RouteStyle::Trail, 0x7a5230) {
        picture.dashed(pen, ink, part.at_least(0.06 * width, 0.8), [0.14, 0.08]);
    }
    // All casings go under all surfaces, so that junctions are open.
    let broad = |(pen, ink, width)| (pen, ink, 1.4 * width);
    let highways = styled(RouteStyle::Highway, 0xd0583a).map(broad);
    let roads: Vec<(&Pen, Ink, f32)> = styled(RouteStyle::Road, 0xe0b070).chain(highways).collect();
    for (pen, ink, width) in roads.iter().copied() {
        picture.stroke(
            pen,
            ink.mix(Ink::rgb(0x3a2410), 0.68),
            part.at_least(0.1 * width + 0.055, 0.8),
        );
    }
    for (pen, ink, width) in roads {
        picture.stroke(pen, ink, 0.1 * width);
    }
    for (pen, ink, width) in styled(RouteStyle::Railway, 0x2e2a26) {
        picture.stroke(pen, ink, part.at_least(0.045 * width, 0.8));
        picture.dashed(pen, ink, 0.18 * width, [0.03, 0.19]);
    }
}
