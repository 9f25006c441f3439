//! Markers: small chits in the middle of their hexes, or at the left edge of any counters there.

use std::collections::BTreeMap;

use super::Scene;
use super::font::Font;
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use crate::catalog::Catalog;
use crate::hex::Hex;

/// Half a chit's width.
pub const HALF: f32 = 0.27;
/// How far from its centre a chit's edge and shadow reach.
pub const EXTENT: f32 = HALF + 0.07;

/// All that decides how a marker looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chit {
    pub text: String,
    pub ink: Ink,
}

impl Chit {
    pub fn new(catalog: &Catalog, name: &str, number: Option<i64>) -> Chit {
        let kind = catalog.markers.iter().find(|kind| kind.name == name);
        let initial = || kind.map_or(name, |kind| &kind.title).chars().take(1).collect();
        let mark: String = kind.and_then(|kind| kind.look.mark.clone()).unwrap_or_else(initial);
        Chit {
            text: mark + &number.map(|number| number.to_string()).unwrap_or_default(),
            ink: kind.and_then(|kind| kind.look.color).map_or(Ink::rgb(0xe9d27c), Ink::from),
        }
    }

    /// The chit, about the origin.
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        for (center, half, ink) in [
            (point(0.02, 0.03), HALF + 0.02, Ink::BLACK.alpha(0.4)),
            (point(0.0, 0.0), HALF, Ink::WHITE),
            (point(0.0, 0.0), HALF - 0.035, self.ink),
        ] {
            picture.fill(Pen::default().rounded(Area::around(center, half, half), 0.07), ink);
        }
        let text = Text::new(&self.text, point(0.0, 0.0), Font::Bold, 0.36, self.ink.contrast());
        let mut text = text.fit(2.0 * HALF - 0.11, 0.12);
        text.at.y = text.size * 0.36;
        picture.text(text);
        picture
    }
}

/// The markers whose hexes' centres pass a test, each with its own centre, the topmost last.
pub fn laid(
    scene: &Scene,
    is_wanted: impl Fn(Point) -> bool,
    is_occupied: impl Fn(Hex) -> bool,
) -> Vec<(Point, Chit)> {
    let center = |hex: Hex| Point::from(scene.map.grid.center(hex));
    let mut by_hex: BTreeMap<Hex, Vec<Chit>> = BTreeMap::new();
    for (name, placed) in scene.markers {
        for (hex, number) in placed.iter().filter(|(hex, _)| is_wanted(center(**hex))) {
            if scene.uncropped || scene.map.in_bounds(*hex) {
                by_hex.entry(*hex).or_default().push(Chit::new(scene.catalog, name, *number));
            }
        }
    }
    let column = |(hex, chits): (Hex, Vec<Chit>)| {
        let aside = if is_occupied(hex) { point(-0.78, -0.14) } else { Point::default() };
        let (gaps, middle) = (chits.len() as f32 - 1.0, center(hex) + aside);
        let pitch = (2.0 * HALF).min(1.1 / gaps.max(1.0));
        let at = move |place: usize| middle + point(0.0, pitch * (place as f32 - gaps / 2.0));
        chits.into_iter().enumerate().map(move |(place, chit)| (at(place), chit))
    };
    by_hex.into_iter().flat_map(column).collect()
}

pub fn draw_all(picture: &mut Picture, scene: &Scene) {
    let stacks = super::counter::stacks(scene.units);
    for (at, chit) in laid(scene, |_| true, |hex| stacks.contains_key(&hex)) {
        picture.place(chit.picture(), at, 1.0);
    }
}

/// What people call each marker on a hex, with its number, and the rules' help for it.
pub fn named_at<'a>(scene: &Scene<'a>, hex: Hex) -> Vec<(String, &'a str)> {
    let named = scene.markers.iter().filter_map(|(name, placed)| {
        let number = placed.get(&hex)?.map(|number| format!(" {number}")).unwrap_or_default();
        let kind = scene.catalog.markers.iter().find(|kind| kind.name == *name);
        Some((kind.map_or(name, |it| &it.title).clone() + &number, kind.map_or("", |it| &it.help)))
    });
    named.collect()
}
