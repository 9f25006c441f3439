//! Paints terrain.

use egui::{Key, Ui};

use crate::editor::canvas::{Swatch, View};
use crate::editor::command::plain_key;
use crate::editor::palette;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::scenario::Edit;

const LARGEST_RADIUS: u32 = 3;

#[derive(Default)]
pub(super) struct TerrainBrush {
    terrain: Option<String>,
    radius: u32,
}

impl Tool for TerrainBrush {
    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        ui.horizontal(|ui| {
            ui.label("Brush").on_hover_text("How many hexes it covers. [ and ] change it.");
            for radius in 0..=LARGEST_RADIUS {
                let hexes = 1 + 3 * radius * (radius + 1);
                ui.selectable_value(&mut self.radius, radius, hexes.to_string());
            }
        });
        self.radius += u32::from(plain_key(ui, Key::CloseBracket) && self.radius < LARGEST_RADIUS);
        self.radius -= u32::from(plain_key(ui, Key::OpenBracket) && self.radius > 0);

        let (kinds, map) = (&subject.catalog.terrain, &subject.scenario.map);
        // The first stroke on a new map should show.
        if self.terrain.is_none() {
            let mut names = kinds.iter().map(|kind| &kind.name);
            self.terrain = names.find(|name| **name != map.default_terrain).cloned();
        }
        palette::choose(ui, kinds, &mut self.terrain, |painter, rect, name| {
            Swatch::Terrain(name).paint(painter, &subject.scene(), rect);
        });
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let terrain = if drag.erasing { Some(&map.default_terrain) } else { self.terrain.as_ref() };
        let hexes = drag.hexes(&map.grid).into_iter().flat_map(|hex| hex.within(self.radius));
        Vec::from_iter(
            terrain.map(|name| Edit::Paint { hexes: hexes.collect(), terrain: name.clone() }),
        )
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let under = view.pointer().and_then(|at| view.hex_at(at));
        for hex in under.into_iter().flat_map(|hex| hex.within(self.radius)) {
            if subject.scenario.map.grid.contains(hex) {
                view.outline(hex, PREVIEW);
            }
        }
    }

    fn hint(&self) -> &'static str {
        "Click or drag to paint. Shift or a right click erases."
    }
}
