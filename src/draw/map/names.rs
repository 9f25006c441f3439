//! Finds room for the names of places.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::catalog::Pattern;
use crate::draw::atlas::Atlas;
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Point, Text, point};
use crate::hex::Hex;

/// Each line of each name, with the paper that it covers. A name goes on its place, or under one
/// that has a figure of its own, and moves aside for an earlier name.
pub fn lay_out(atlas: &Atlas, places: &IndexMap<String, Vec<Hex>>) -> Vec<(Area, Text)> {
    let bounds = super::bounds(&atlas.grid);
    let (mut taken, mut names) = (HashSet::new(), Vec::new());
    for (name, hexes) in places {
        let sum = hexes.iter().fold(Point::default(), |sum, hex| sum + atlas.center(*hex));
        let middle = sum * (1.0 / hexes.len() as f32);
        let gap = |hex: &Hex| (atlas.center(*hex) - middle).length();
        let Some(nearest) = hexes.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { continue };
        let all = |pattern| hexes.iter().all(|hex| atlas.has(*hex, pattern));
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
        let ink = if all(Pattern::Water) { Ink::rgb(0x1d4e78) } else { Ink::SEPIA };
        let (font, size) = if town { (Font::Title, 0.5) } else { (Font::Italic, 0.34) };
        let line = |words: &str| Text {
            halo: Some(Ink::rgb(0xfaf4e0).alpha(0.85)),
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
        let spots = drops.map(|down| {
            let x = anchor.x.min(bounds.max.x - half.x).max(bounds.min.x + half.x);
            let y = (anchor.y + down).min(bounds.max.y - half.y).max(bounds.min.y + half.y);
            Area::around(point(x, y), half.x, half.y)
        });
        let free = |spot: &&Area| !cells(**spot).any(|cell| taken.contains(&cell));
        let spot = *spots.iter().find(free).unwrap_or(&spots[0]);
        taken.extend(cells(spot));
        for (i, text) in lines.into_iter().enumerate() {
            let at = spot.min + point(half.x, size * (0.88 + 1.08 * i as f32));
            names.push((spot.grow(0.3), Text { at, ..text }));
        }
    }
    names
}

/// The squares of a fine grid that an area touches.
fn cells(area: Area) -> impl Iterator<Item = (i32, i32)> {
    let span = |low: f32, high: f32| (low * 5.0).round() as i32..(high * 5.0).round() as i32;
    span(area.min.x, area.max.x)
        .flat_map(move |x| span(area.min.y, area.max.y).map(move |y| (x, y)))
}
