//! What keeps sides and terrain apart when they are printed without colour.

use crate::catalog::{Catalog, Kind, SideLook};
use crate::draw::Scene;
use crate::draw::atlas::Ground;
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Picture, Point, Text, point};

/// The catalog, with each side's colour made lighter or darker until it differs from those before.
pub fn with_sides_apart(scene: &Scene) -> Catalog {
    let (mut catalog, mut taken) = (scene.catalog.clone(), Vec::<f32>::new());
    let enough = (200.0 / scene.sides.len() as f32).min(60.0);
    for side in scene.sides {
        let own = Ink::from(scene.side_color(side));
        let shades = (0..=8_u8).flat_map(|step| {
            [Ink::WHITE, Ink::BLACK].map(|it| own.mix(it, f32::from(step) / 10.0))
        });
        let gap =
            |ink: &Ink| taken.iter().map(|it| (it - ink.brightness()).abs()).fold(enough, f32::min);
        let ink = shades.min_by(|a, b| gap(b).total_cmp(&gap(a))).unwrap_or(own);
        taken.push(ink.brightness());
        let look = SideLook { color: Some(ink.color()) };
        match catalog.sides.iter_mut().find(|kind| kind.name == *side) {
            Some(kind) => kind.look = look,
            None => catalog.sides.push(Kind {
                name: side.clone(),
                title: side.clone(),
                help: String::new(),
                look,
            }),
        }
    }
    catalog
}

/// The terrains that only colour tells from another, each with a letter that is printed in its hexes.
pub struct Codes(Vec<(String, String)>);

impl Codes {
    pub fn new(scene: &Scene, terrains: &[&str]) -> Codes {
        const APART: f32 = 25.0;
        let grounds: Vec<Ground> = terrains.iter().map(|name| Ground::new(scene, name)).collect();
        let is_alike = |a: &Ground, b: &Ground| {
            a.patterns == b.patterns && (a.ink.brightness() - b.ink.brightness()).abs() < APART
        };
        let needy = (0..terrains.len())
            .filter(|it| grounds[..*it].iter().any(|other| is_alike(other, &grounds[*it])));
        let letter = |n: usize| ((b'a' + (n % 26) as u8) as char).to_string().repeat(1 + n / 26);
        Codes(needy.enumerate().map(|(n, it)| (terrains[it].into(), letter(n))).collect())
    }

    pub fn of(&self, terrain: &str) -> Option<&str> {
        self.0.iter().find(|it| it.0 == terrain).map(|it| &*it.1)
    }

    pub fn draw(&self, picture: &mut Picture, scene: &Scene, area: Area) {
        let map = scene.map;
        for hex in map.grid.hexes().filter(|hex| !self.0.is_empty() && map.in_play(*hex)) {
            let center = Point::from(map.grid.center(hex));
            if area.overlaps(Area::around(center, 1.0, 1.0))
                && let Some(code) = self.of(map.terrain_at(hex))
            {
                let text = Text::new(code, center + point(0.0, 0.72), Font::Bold, 0.24, Ink::BLACK);
                picture.text(Text { halo: Some(Ink::WHITE), ..text });
            }
        }
    }
}
