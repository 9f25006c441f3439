//! The small figures that fill a hex: trees, houses, furrows and the like.
//!
//! Figures of one colour share a path, which keeps both painting and SVG files small.

use std::f32::consts::TAU;

use super::{Part, Scatter, routes};
use crate::catalog::Pattern;
use crate::draw::picture::{Ink, Pen, Picture, Point, point};
use crate::hex::Hex;

/// Below this many pixels to a hex radius, colour alone tells terrains apart.
const SMALLEST: f32 = 7.0;

/// So it does on a sheet of more hexes than this, whose figures would take a hundred megabytes.
const MOST_HEXES: usize = 15_000;

fn is_textured(part: &Part) -> bool {
    part.scale >= SMALLEST && part.hexes.len() <= MOST_HEXES
}

pub fn on_land(picture: &mut Picture, part: &Part) {
    if is_textured(part) {
        for figures in [fields, swells, scrub, knolls, marsh, peaks, trees] {
            figures(picture, part);
        }
        super::ground::fade(picture, part);
    }
}

pub fn on_water(picture: &mut Picture, part: &Part) {
    if is_textured(part) {
        ripples(picture, part);
    }
}

pub fn over_routes(picture: &mut Picture, part: &Part) {
    if is_textured(part) {
        buildings(picture, part);
        boats(picture, part);
    }
}

/// Each hex that has a pattern, with its centre and its own scatter.
fn each<'a>(part: &'a Part, pattern: Pattern) -> impl Iterator<Item = (Hex, Point, Scatter)> + 'a {
    let hexes = part.hexes.iter().filter(move |hex| part.atlas.has(**hex, pattern));
    hexes.map(move |hex| (*hex, part.atlas.center(*hex), Scatter::new(*hex, 20 + pattern as u64)))
}

/// The corners of a rectangle, clockwise, from its centre and half of each side.
fn oblong(center: Point, along: Point, half_width: f32) -> [Point; 4] {
    let across = along.unit().across() * half_width;
    [
        center - along - across,
        center + along - across,
        center + along + across,
        center - along + across,
    ]
}

fn fields(picture: &mut Picture, part: &Part) {
    let (mut plots, mut furrows): ([Pen; 2], Pen) = Default::default();
    for (_, center, mut scatter) in each(part, Pattern::Fields) {
        if scatter.next() > 0.3 {
            continue;
        }
        let (at, way) =
            (center + scatter.step(0.25), Point::polar(scatter.between(0.15, 0.5), 1.0));
        for (side, way) in [(-1.0, way), (1.0, way.across())] {
            let (length, half_rows) =
                (scatter.between(0.2, 0.3), 2 + (scatter.next() * 2.0) as i32);
            let middle = at + point(0.29, 0.1) * side + scatter.step(0.04);
            let plot = oblong(middle, way * length, 0.075 * half_rows as f32 + 0.03);
            plots[usize::from(scatter.next() < 0.5)].polygon(&plot);
            for row in -half_rows..=half_rows {
                let row = middle + way.across() * (0.075 * row as f32);
                furrows.lines(&[row - way * (length - 0.02), row + way * (length - 0.02)]);
            }
        }
    }
    picture.fill(&plots[0], Ink::rgb(0xd8b95a).alpha(0.13));
    picture.fill(&plots[1], Ink::rgb(0x9db35e).alpha(0.13));
    picture.stroke(&furrows, Ink::rgb(0x96823f).alpha(0.2), 0.016);
}

/// A few low arcs, each shaded below its crest.
fn swells(picture: &mut Picture, part: &Part) {
    let (mut shade, mut crests): (Pen, Pen) = Default::default();
    for (_, center, mut scatter) in each(part, Pattern::Swells) {
        let lean = if scatter.next() < 0.5 { -1.0 } else { 1.0 };
        for (x, y) in [(-0.2, -0.26), (0.3, 0.1), (-0.18, 0.48)] {
            let foot = center + point(x * lean, y) + scatter.step(0.09);
            let half = point(scatter.between(0.24, 0.36), 0.0);
            let top = |height: f32| foot - point(0.0, height * half.x);
            crests.start(foot - half).curve(top(0.85), foot + half);
            shade.start(foot - half).curve(top(0.85), foot + half).curve(top(0.15), foot - half);
        }
    }
    picture.fill(&shade, Ink::rgb(0x8f8f45).alpha(0.2));
    picture.stroke(&crests, Ink::rgb(0x7d7538).alpha(0.6), 0.022);
}

fn scrub(picture: &mut Picture, part: &Part) {
    let (mut bushes, mut stones): (Pen, Pen) = Default::default();
    for (_, center, mut scatter) in each(part, Pattern::Scrub) {
        let turn = scatter.next();
        for i in 0..10 {
            let ring = Point::polar(turn + i as f32 * 2.4, 0.22 * (i as f32 + 0.5).sqrt());
            let (at, size) = (center + ring + scatter.step(0.06), scatter.between(0.05, 0.075));
            if i % 2 == 0 {
                for (x, y) in [(-1.1, 0.3), (0.0, 0.3), (1.1, 0.3), (-0.5, -0.4), (0.45, -0.25)] {
                    bushes.circle(at + point(x, y) * size, size * 0.85);
                }
            } else {
                let corners = [(-1.2, 0.6), (-0.6, -0.7), (0.6, -0.5), (1.2, 0.6)];
                stones.polygon(&corners.map(|(x, y)| at + point(x, y) * size));
            }
        }
    }
    picture.stroke(&bushes, Ink::rgb(0x5d6a35), 0.026);
    picture.fill(&bushes, Ink::rgb(0x9aa562));
    picture.fill(&stones, Ink::rgb(0xbfae90));
    picture.stroke(&stones, Ink::rgb(0x7a6444), 0.016);
}

/// The tops of hills, inside the contours that run round all of them.
fn knolls(picture: &mut Picture, part: &Part) {
    let mut rings: [Pen; 2] = Default::default();
    for (_, center, mut scatter) in each(part, Pattern::Hills) {
        let top = center + scatter.step(0.08);
        let rays: [Point; 6] = std::array::from_fn(|i| {
            Point::polar(i as f32 * TAU / 6.0, scatter.between(0.24, 0.46))
        });
        for (ring, size) in rings.iter_mut().zip([1.0, 0.5]) {
            ring.smooth_loop(&rays.map(|ray| top + ray * size));
        }
    }
    for ring in &rings {
        super::ground::contour(picture, part, ring);
    }
}

fn marsh(picture: &mut Picture, part: &Part) {
    let (mut pools, mut reeds): (Pen, Pen) = Default::default();
    for (_, center, mut scatter) in each(part, Pattern::Marsh) {
        for i in 0..7 {
            let ring = Point::polar(i as f32 * TAU / 6.0, if i < 6 { 0.55 } else { 0.0 });
            let at = center + ring + scatter.step(0.1) + point(0.0, 0.06);
            pools.lines(&[at - point(0.17, 0.0), at + point(0.17, 0.0)]);
            pools.lines(&[at + point(-0.07, 0.06), at + point(0.11, 0.06)]);
            for lean in [-1.0_f32, 0.0, 1.0] {
                reeds.lines(&[
                    at + point(0.04 * lean, -0.02),
                    at + point(0.1 * lean, 0.05 * lean.abs() - 0.19),
                ]);
            }
        }
    }
    picture.stroke(&pools, Ink::rgb(0x4f8fb5), 0.025);
    picture.stroke(&reeds, Ink::rgb(0x4a6b3a), 0.025);
}

fn ripples(picture: &mut Picture, part: &Part) {
    let mut pen = Pen::default();
    for (_, center, mut scatter) in each(part, Pattern::Water) {
        for y in [-0.15, 0.22] {
            let at = center + point(-0.16, y) + scatter.step(0.17);
            pen.start(at).curve(at + point(0.08, -0.06), at + point(0.16, 0.0));
            pen.curve(at + point(0.24, 0.06), at + point(0.32, 0.0));
        }
    }
    picture.stroke(&pen, Ink::WHITE.alpha(0.5), 0.022);
}

fn peaks(picture: &mut Picture, part: &Part) {
    for (x, y) in [(0.0, 0.0), (-0.38, 0.3), (0.33, 0.45)] {
        let (mut whole, mut shade, mut ridge): (Pen, Pen, Pen) = Default::default();
        for (hex, center, _) in each(part, Pattern::Peaks) {
            let mut scatter = Scatter::new(hex, 40 + (y * 20.0) as u64);
            let (foot, size) =
                (center + point(x, y) + scatter.step(0.07), scatter.between(0.34, 0.44));
            let [left, top, right] =
                [(-1.0, 0.0), (0.0, -1.35), (1.0, 0.0)].map(|(x, y)| foot + point(x, y) * size);
            whole.polygon(&[left, top, right]);
            shade.polygon(&[
                top,
                right,
                foot + point(0.25, 0.0) * size,
                foot + point(-0.08, -0.6) * size,
            ]);
            ridge.lines(&[left, top, right]);
        }
        picture.fill(&whole, Ink::rgb(0xdcc9a6));
        picture.fill(&shade, Ink::rgb(0x94795a));
        picture.stroke(&ridge, Ink::rgb(0x5a4630), 0.03);
    }
}

fn trees(picture: &mut Picture, part: &Part) {
    // Three tiers of crowns, each lit from the top left and overlapping the tier below.
    let mut tiers: [[Pen; 3]; 3] = Default::default();
    let mut shadows = Pen::default();
    for (hex, center, mut scatter) in each(part, Pattern::Trees) {
        let wooded = hex.neighbors().map(|other| part.atlas.has(other, Pattern::Trees));
        let corners = part.atlas.grid.outline(hex).map(Point::from);
        let mut spots = vec![center];
        for i in 0..6 {
            let side = corners[i].toward(corners[(i + 1) % 6], 0.5);
            spots.extend([center.toward(corners[i], 0.34), center.toward(side, 0.68)]);
            spots.push(center.toward(corners[i], 0.68));
            // Trees on the hexside itself join two hexes into one wood.
            if i < 3 && wooded[i] {
                spots.extend(
                    [0.14, 0.5, 0.86].map(|share| corners[i].toward(corners[i + 1], share)),
                );
            }
        }
        // A wood that shares its hex with another pattern is thinner, to let that show.
        let mixed = part.atlas.ground(hex).is_some_and(|ground| ground.patterns.len() > 1);
        for spot in spots {
            let (at, size) = (spot + scatter.step(0.08), scatter.between(0.135, 0.2));
            let [rim, crown, light] = &mut tiers[(scatter.next() * 3.0) as usize];
            let turn = scatter.next();
            if scatter.next() < if mixed { 0.55 } else { 0.06 } {
                continue;
            }
            let leafy = |pen: &mut Pen, at: Point, size: f32| {
                let ray = |step: f32, length: f32| {
                    at + Point::polar(turn + step * TAU / 7.0, length * size)
                };
                pen.start(ray(0.0, 0.86));
                (1..=7)
                    .fold(pen, |pen, i| pen.curve(ray(i as f32 - 0.5, 1.3), ray(i as f32, 0.86)))
                    .close();
            };
            shadows.circle(at + point(0.04, 0.055), size);
            leafy(rim, at, size);
            leafy(crown, at - point(0.008, 0.012), size - 0.026);
            light.circle(at - point(0.22, 0.28) * size, size * 0.42);
        }
    }
    picture.fill(&shadows, Ink::rgb(0x2c4420).alpha(0.28));
    for ([rim, crown, light], green) in
        tiers.iter().zip([0x5c8747, 0x6f9950, 0x84a95a].map(Ink::rgb))
    {
        picture.fill(rim, green.mix(Ink::rgb(0x1f3a1a), 0.58));
        picture.fill(crown, green);
        picture.fill(light, green.mix(Ink::rgb(0xe6f0a8), 0.24));
    }
}

fn buildings(picture: &mut Picture, part: &Part) {
    let (mut shadows, mut roofs, mut slopes, mut walls): (Pen, [Pen; 2], Pen, Pen) =
        Default::default();
    for (hex, center, mut scatter) in each(part, Pattern::Buildings) {
        let streets = routes::points_in(part.atlas, hex);
        let way = Point::polar(scatter.between(-0.5, -0.2), 1.0);
        for (x, y) in (-3..3).flat_map(|x| (-3..3).map(move |y| (x as f32 + 0.5, y as f32 + 0.5))) {
            let at = center + way * (x * 0.27) + way.across() * (y * 0.27) + scatter.step(0.02);
            let along = if scatter.next() < 0.5 { way } else { way.across() };
            let (along, half) =
                (along * scatter.between(0.085, 0.12), scatter.between(0.058, 0.075));
            let (roof, empty) = (usize::from(scatter.next() < 0.3), scatter.next() < 0.08);
            let in_street = streets.iter().any(|street| (*street - at).length() < 0.17);
            if empty || in_street || (at - center).length() > 0.76 {
                continue;
            }
            shadows.polygon(&oblong(at + point(0.025, 0.03), along, half));
            roofs[roof].polygon(&oblong(at, along, half));
            slopes.polygon(&oblong(at + along.unit().across() * (half / 2.0), along, half / 2.0));
            walls.polygon(&oblong(at, along, half));
        }
    }
    picture.fill(&shadows, Ink::SEPIA.alpha(0.35));
    picture.fill(&roofs[0], Ink::rgb(0xc2664a));
    picture.fill(&roofs[1], Ink::rgb(0x8d8a88));
    picture.fill(&slopes, Ink::BLACK.alpha(0.2));
    picture.stroke(&walls, Ink::SEPIA, 0.014);
}

fn boats(picture: &mut Picture, part: &Part) {
    let (mut hulls, mut cabins): (Pen, Pen) = Default::default();
    for (_, center, _) in each(part, Pattern::Boat) {
        let at = |x: f32, y: f32| center + point(x, y);
        hulls.polygon(&[at(-0.38, 0.0), at(0.38, 0.0), at(0.26, 0.17), at(-0.26, 0.17)]);
        cabins.polygon(&[at(-0.17, -0.16), at(0.1, -0.16), at(0.1, 0.0), at(-0.17, 0.0)]);
        cabins.lines(&[at(0.18, 0.0), at(0.3, -0.3)]);
    }
    for (pen, ink) in [(cabins, Ink::PAPER), (hulls, Ink::rgb(0x8f5f36))] {
        picture.fill(&pen, ink);
        picture.stroke(&pen, Ink::SEPIA, 0.028);
    }
}
