//! Finds room for the names of places.

use std::collections::HashSet;

use super::label::{self, Lettering};
use crate::catalog::Pattern;
use crate::draw::atlas::Atlas;
use crate::draw::counter::HALF;
use crate::draw::font::Font;
use crate::draw::layers::Layer;
use crate::draw::palette;
use crate::draw::picture::{Area, Ink, Point, Text, point};
use crate::hex::Hex;
use crate::scenario::Map;

/// Half the width of a small stack.
const STACK: f32 = HALF + 0.08;

/// Each line of each label and name, with the paper that it covers. A label stays where it was put.
/// A name goes on its place, or under one that has a figure of its own, and moves aside for
/// earlier lettering and for the counters in the `occupied` hexes.
pub fn lay_out(atlas: &Atlas, map: &Map, occupied: &HashSet<Hex>) -> Vec<(Area, Text)> {
    let (bounds, shows) = (atlas.paper, |layer| atlas.layers.shows(layer));
    let (mut taken, mut names) = (HashSet::new(), Vec::new());
    for label in map.labels.iter().filter(|_| shows(Layer::Labels)) {
        let lettering = Lettering::new(&atlas.grid, label);
        let covers = lettering.bounds();
        let crosses_the_cut = |corner: &Point| {
            let hex = atlas.grid.hex_at([corner.x, corner.y]);
            atlas.grid.contains(hex) && atlas.is_cropped(hex) && covers.within(bounds) != covers
        };
        if atlas.is_cropped(label.at) || covers.corners().iter().any(crosses_the_cut) {
            continue;
        }
        taken.extend(cells(covers.within(bounds)));
        names.extend(lettering.lines.into_iter().map(|line| (covers.grow(line.size), line)));
    }
    let places = map.places.iter().filter(|_| shows(Layer::Places)).map(|place| (place, None));
    let areas = map.areas.iter().filter(|_| shows(Layer::Areas));
    for ((name, hexes), area) in places.chain(areas.map(|it| (it, Some(palette::area(it.0))))) {
        let hexes: Vec<Hex> = hexes.iter().copied().filter(|at| !atlas.is_cropped(*at)).collect();
        let sum = hexes.iter().fold(Point::default(), |sum, hex| sum + atlas.center(*hex));
        let middle = sum * (1.0 / hexes.len() as f32);
        let gap = |hex: &Hex| (atlas.center(*hex) - middle).length();
        let Some(nearest) = hexes.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };
        let all = |pattern| area.is_none() && hexes.iter().all(|hex| atlas.has(*hex, pattern));
        let town = all(Pattern::Buildings);
        let mut anchor = if gap(nearest) < 1.0 { middle } else { atlas.center(*nearest) };
        for other in nearest.neighbors().into_iter().filter(|other| atlas.spans(*nearest, *other)) {
            // It steps back from a bridge or ford, so as not to hide it.
            anchor = anchor.toward(atlas.center(other), -0.2);
        }
        if town {
            // A town's name goes clear of its houses.
            anchor.y = hexes.iter().map(|hex| atlas.center(*hex).y + 0.45).fold(anchor.y, f32::max);
        }
        let (font, size, ink) = match area {
            Some(ink) => (Font::Bold, 0.5, ink.mix(Ink::BLACK, 0.35)),
            None if town => (Font::Title, 0.5, Ink::SEPIA),
            None if all(Pattern::Water) => (Font::Italic, label::SIZE, label::WATER),
            None => (Font::Italic, label::SIZE, Ink::SEPIA),
        };
        let line = |words: &str| Text {
            halo: Some(label::HALO),
            ..Text::new(words, anchor, font, size, ink).fit(bounds.size().x.min(9.0) - 0.4, 0.25)
        };
        let mut lines = vec![line(name)];
        let middlemost =
            name.match_indices(' ').map(|(i, _)| i).min_by_key(|i| i.abs_diff(name.len() / 2));
        if let Some(space) = middlemost.filter(|_| !town && lines[0].width() > 1.7) {
            lines = vec![line(&name[..space]), line(&name[space..])];
        }

        let width = lines.iter().map(Text::width).fold(0.0, f32::max);
        let half = point(width / 2.0 + 0.05, size * 0.54 * lines.len() as f32);
        let drops = match town || all(Pattern::Boat) {
            true => [0.72, -0.95, 1.3, -1.5],
            false => [0.1, 0.6, -0.9, 1.3],
        };
        let clear = half + point(STACK, STACK);
        let beside = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]
            .map(|(x, y)| atlas.center(*nearest) + point(x as f32 * clear.x, y as f32 * clear.y));
        let spots = drops
            .into_iter()
            .map(|down| anchor + point(0.0, down))
            .chain(beside)
            .chain(nearest.neighbors().map(|hex| atlas.center(hex)))
            .map(|at| {
                let x = at.x.min(bounds.max.x - half.x).max(bounds.min.x + half.x);
                let y = at.y.min(bounds.max.y - half.y).max(bounds.min.y + half.y);
                Area::around(point(x, y), half.x, half.y)
            });
        // Of two spots that are much alike, the earlier is better.
        let fault = |(rank, spot): (usize, Area)| {
            let shared = cells(spot).filter(|cell| taken.contains(cell)).count();
            let crowded = 3.0 * shared as f32 / cells(spot).count().max(1) as f32;
            (crowded + hidden_share(atlas, spot, occupied) + 0.01 * rank as f32, spot)
        };
        let best = spots.enumerate().map(fault).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, spot)) = best else { continue };
        taken.extend(cells(spot.grow(0.12)));
        for (i, text) in lines.into_iter().enumerate() {
            let at = spot.min + point(half.x, size * (0.88 + 1.08 * i as f32));
            names.push((spot.grow(0.3), Text { at, ..text }));
        }
    }
    names
}

/// How much of a spot lies under counters or over the symbols of areas, from 0 to 1.
fn hidden_share(atlas: &Atlas, spot: Area, occupied: &HashSet<Hex>) -> f32 {
    let extent = |area: Area| area.size().x.max(0.0) * area.size().y.max(0.0);
    let near = super::Window::new(atlas, spot);
    let counters =
        near.hexes().filter(|hex| occupied.contains(hex) || atlas.sites.contains_key(hex));
    let hidden = counters.map(|hex| Area::around(atlas.center(hex), STACK, STACK).within(spot));
    hidden.map(extent).sum::<f32>() / extent(spot)
}

/// The squares of a fine grid that an area touches.
fn cells(area: Area) -> impl Iterator<Item = (i32, i32)> {
    let span = |low: f32, high: f32| (low * 5.0).round() as i32..(high * 5.0).round() as i32;
    span(area.min.x, area.max.x)
        .flat_map(move |x| span(area.min.y, area.max.y).map(move |y| (x, y)))
}
