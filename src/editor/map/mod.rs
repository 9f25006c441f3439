//! Map mode: a tool for each layer of the map.

mod hexside;
mod place;
mod route;
mod terrain;
mod trail;

use egui::{Button, Key, ScrollArea, Ui, vec2};

use super::canvas::View;
use super::command::plain_key;
use super::desk::Desk;
use super::pointer::Drag;
use super::tool::{Subject, Tool};
use crate::hex::Hex;
use crate::scenario::Edit;

struct Layer {
    title: &'static str,
    key: Key,
    tool: Box<dyn Tool>,
}

/// Hands everything to the tool of the chosen layer.
pub(super) struct MapTools {
    layers: Vec<Layer>,
    chosen: usize,
    erasing: bool,
}

impl Default for MapTools {
    fn default() -> MapTools {
        fn layer<T: Tool + Default + 'static>(title: &'static str, key: Key) -> Layer {
            Layer { title, key, tool: Box::new(T::default()) }
        }
        let layers = vec![
            layer::<terrain::TerrainBrush>("Terrain", Key::T),
            layer::<hexside::HexsidePen>("Hexsides", Key::H),
            layer::<route::RoutePen>("Routes", Key::R),
            layer::<place::PlaceBrush>("Places", Key::P),
        ];
        MapTools { layers, chosen: 0, erasing: false }
    }
}

impl MapTools {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        desk.tool_panel(ui, self);
        desk.map(ui, self, false);
    }

    fn switches(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let size = vec2(((ui.available_width() - 4.0) / 2.0).floor(), 28.0);
        let switch = |ui: &mut Ui, title: &str, key: Key, on: bool| {
            let button = Button::new(title).selected(on).shortcut_text(key.name()).min_size(size);
            ui.add(button).accessible_name(title).clicked() || plain_key(ui, key)
        };
        for (index, layer) in self.layers.iter_mut().enumerate() {
            if switch(ui, layer.title, layer.key, index == self.chosen) {
                (self.chosen, self.erasing) = (index, false);
                layer.tool.take_up();
            }
        }
        self.erasing ^= switch(ui, "Erase", Key::E, self.erasing);
    }
}

impl Tool for MapTools {
    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| self.switches(ui));
        ui.separator();
        let layer = &mut self.layers[self.chosen];
        let area = ScrollArea::vertical().id_salt(layer.title).auto_shrink(false);
        area.show(ui, |ui| layer.tool.panel(ui, subject)).inner
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let mut drag = drag.clone();
        drag.erasing |= self.erasing;
        self.layers[self.chosen].tool.drag(subject, view, &drag)
    }

    fn overlay(&self, subject: Subject, view: &View) {
        self.layers[self.chosen].tool.overlay(subject, view);
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.layers[self.chosen].tool.take_reveal()
    }

    fn hint(&self) -> &'static str {
        if self.erasing {
            "Erasing: click or drag over what should go. E goes back to drawing."
        } else {
            self.layers[self.chosen].tool.hint()
        }
    }
}
