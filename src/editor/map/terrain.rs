//! Paints terrain.

use egui::{Color32, Ui};

use super::hand::{Act, Hand};
use super::patch::{Paint, Patch};
use super::shape::Shaper;
use super::sketch;
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::palette;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::scenario::{Edit, Map};

#[derive(Default)]
pub(super) struct TerrainBrush {
    terrain: Option<String>,
    shaper: Shaper,
    hand: Hand,
}

impl TerrainBrush {
    fn paints<'a>(&'a self, map: &'a Map, act: Act) -> Option<&'a String> {
        match act {
            Act::Draw => self.terrain.as_ref(),
            Act::Erase => Some(&map.default_terrain),
            Act::Pick => None,
        }
    }
}

impl Tool for TerrainBrush {
    fn take_up(&mut self) {
        self.hand = Hand::default();
    }

    fn outdate(&mut self) {
        self.shaper.outdate();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        self.shaper.panel(ui, "Fill");
        self.hand.panel(ui, true);
        let (kinds, map) = (&subject.catalog.terrain, &subject.scenario.map);
        // The first stroke on a new map should show.
        if self.terrain.is_none() {
            let mut names = kinds.iter().map(|kind| &kind.name);
            self.terrain = names.find(|name| **name != map.default_terrain).cloned();
        }
        palette::choose(ui, kinds, &mut self.terrain, |painter, rect, name| {
            Swatch::Map(Sample::Terrain(name)).paint(painter, &subject.scene(), rect);
        });
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let (map, act) = (&subject.scenario.map, self.hand.act(drag));
        if let Some(terrain) = self.paints(map, act).cloned() {
            return vec![Edit::Paint {
                hexes: self.shaper.drag(map, drag, &Patch::default()),
                terrain,
            }];
        }
        let hex = map.grid.hex_at(drag.last());
        if map.grid.contains(hex) {
            self.terrain = Some(map.terrain_at(hex).into());
        }
        Vec::new()
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let map = &subject.scenario.map;
        if let Some(terrain) = self.paints(map, self.hand.next(view)) {
            let texture = Some(sketch::texture(view, subject, terrain));
            let paint =
                Paint { texture, wash: Color32::from_white_alpha(120), edge: Some(PREVIEW) };
            self.shaper.preview(map, view, &Patch::default(), paint);
        } else if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, PREVIEW);
        }
        self.hand.show_cursor(view);
    }

    fn hint(&self) -> &'static str {
        self.hand.hint(
            "Click or drag to paint. Shift erases, and Alt picks the terrain under the pointer.",
        )
    }
}
