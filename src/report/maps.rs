//! The map after each turn. The turns share a drawing of the ground for as long as that is the same.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};

use super::Account;
use crate::draw::heat::HeatMap;
use crate::draw::picture::{Area, Ink, Point};
use crate::draw::{Scene, counter, marker, marks};
use crate::game::Chapter;
use crate::hex::Hex;
use crate::scenario::Objective;

/// The most times that the ground is drawn. Later changes to it are not shown.
const MOST_GROUNDS: usize = 6;

/// The least width and height that a picture shows, in hex radii.
const LEAST: f32 = 22.0;

pub struct Maps<'a> {
    account: &'a Account<'a>,
    layers: HeatMap<'a>,
    /// For each chapter, the number of its ground.
    grounds: Vec<usize>,
    pub shared: Markup,
}

fn busy(chapter: &Chapter) -> impl Iterator<Item = Hex> {
    let battles = chapter.deeds.battles.iter().flatten().flatten();
    chapter.deeds.trails.values().flatten().chain(battles).copied()
}

impl<'a> Maps<'a> {
    /// `objectives` have no holders.
    pub fn new(account: &'a Account<'a>, objectives: &'a [Objective]) -> Maps<'a> {
        let Account { scene, chapters, .. } = account;
        let of = |map| {
            let standing = chapters.iter().flat_map(|it| &it.view.units).filter_map(|unit| unit.at);
            HeatMap::new(
                Scene { map, objectives, units: &[], ..*scene },
                standing.chain(chapters.iter().flat_map(busy)),
            )
        };
        let (mut drawn, mut grounds) = (Vec::new(), Vec::new());
        for chapter in chapters {
            drawn.extend(
                chapter
                    .map
                    .as_ref()
                    .filter(|_| drawn.len() < MOST_GROUNDS)
                    .map(|map| of(map).ground()),
            );
            grounds.push(drawn.len().saturating_sub(1));
        }
        let layers = of(scene.map);
        let shared = html! {
            svg.shared aria-hidden="true" {
                defs {
                    @for (number, ground) in drawn.iter().enumerate() { g id={ "ground" (number) } { (PreEscaped(ground)) } }
                    g #names { (PreEscaped(layers.names())) }
                }
            }
        };
        Maps { account, layers, grounds, shared }
    }

    /// The part of the map where anything happened in a chapter or, if nothing did, where the units are.
    fn window(&self, chapter: &Chapter) -> [f32; 4] {
        let around = |hex| Area::around(self.account.scene.map.grid.center(hex).into(), 2.4, 2.4);
        let standing =
            || chapter.view.units.iter().filter_map(|unit| unit.at).map(around).reduce(Area::union);
        let used = busy(chapter).map(around).reduce(Area::union).or_else(standing);
        self.layers.window(used.map(|used| {
            let height = used.size().y.max(LEAST * 0.75);
            Area::around(
                used.middle(),
                used.size().x.max(height * 0.9).max(LEAST) / 2.0,
                height / 2.0,
            )
        }))
    }

    pub fn after(&self, index: usize, title: &str) -> Markup {
        let (chapter, scene) = (&self.account.chapters[index], &self.account.scene);
        let center = |hex: &Hex| Point::from(scene.map.grid.center(*hex));
        let ink = |side: &str| Ink::from(scene.side_color(side));
        let over = self.layers.layer(|picture, scale| {
            let mut seen = BTreeSet::new();
            for (unit, trail) in &chapter.deeds.trails {
                let side = &chapter.view.units[unit.index()].side;
                // A jump, as by sea, is no march.
                for run in trail
                    .chunk_by(|a, b| a.distance(*b) == 1)
                    .filter(|run| seen.insert((side, *run)))
                {
                    marks::arrow(
                        picture,
                        &Vec::from_iter(run.iter().map(center)),
                        ink(side).mix(Ink::BLACK, 0.3),
                    );
                }
            }
            let scene =
                &Scene { units: &chapter.view.units, markers: &chapter.view.markers, ..*scene };
            counter::draw_all(picture, scene, scale.max(40.0));
            marker::draw_all(picture, scene);
            for [from, on] in &chapter.deeds.battles {
                for target in on {
                    let nearest =
                        from.iter().min_by_key(|hex| hex.distance(*target)).unwrap_or(target);
                    marks::burst(
                        picture,
                        center(target) + (center(nearest) - center(target)).unit() * 0.87,
                    );
                }
            }
            let mut taken = BTreeMap::<Hex, u8>::new();
            for (unit, hex) in self.account.losses(index) {
                let Some((hex, place)) = hex.map(|hex| (hex, taken.entry(hex).or_default())) else {
                    continue;
                };
                marks::cross(picture, center(&hex), *place, ink(&unit.side));
                *place = (*place + 1) % 4;
            }
        });
        let [x, y, width, height] = self.window(chapter);
        html! {
            svg.map.turn viewBox={ (x) " " (y) " " (width) " " (height) } role="img" aria-label=(title) {
                use href={ "#ground" (self.grounds[index]) } {} use href="#names" {} (PreEscaped(over))
            }
        }
    }
}
