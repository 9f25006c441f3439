//! Names groups of hexes.

use egui::Ui;

use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::editor::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Map, Scenario};

#[derive(Default)]
pub(super) struct PlaceBrush {
    /// The place being painted. It is not in the scenario until it has a hex.
    name: String,
    reveal: Option<Hex>,
    /// The Name box is to take the keyboard.
    asks_name: bool,
}

impl PlaceBrush {
    fn hexes<'a>(&self, map: &'a Map) -> &'a [Hex] {
        map.places.get(&self.name).map_or(&[], Vec::as_slice)
    }

    fn check_name(&self, map: &Map, name: &str) -> Result<String, String> {
        if name != self.name && map.named(name).is_some() {
            Err("Another place or area has this name.".into())
        } else if name.starts_with("x-") {
            Err("A name can't start with x-.".into())
        } else {
            form::parse_required(name)
        }
    }

    /// Objectives and events follow the new name.
    fn rename(&mut self, scenario: &Scenario, name: String) -> Vec<Edit> {
        let hexes = self.hexes(&scenario.map).to_vec();
        let old = std::mem::replace(&mut self.name, name.clone());
        if hexes.is_empty() || old == name {
            return Vec::new();
        }
        let (mut objectives, mut events) = (scenario.objectives.clone(), scenario.events.clone());
        let triggers = events.iter_mut().flat_map(|e| [&mut e.when.entered, &mut e.when.taken]);
        let uses = objectives.iter_mut().map(|objective| &mut objective.place).chain(triggers);
        uses.flatten().filter(|used| **used == old).for_each(|used| used.clone_from(&name));
        vec![
            Edit::Place { name: old, hexes: Vec::new() },
            Edit::Place { name, hexes },
            Edit::Objectives(objectives),
            Edit::Events(events),
        ]
    }
}

impl Tool for PlaceBrush {
    /// Begins a new place, so that typing renames no old one.
    fn take_up(&mut self) {
        self.name.clear();
        self.asks_name = true;
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let mut edits = Vec::new();
        if self.name.is_empty() {
            self.name = form::unused("Place ", |name| map.named(name).is_some());
        }
        let exists = !self.hexes(map).is_empty();
        let typed = form::row(ui, "Name", "It is printed on the map.", |ui| {
            let typed = form::parsed(ui, &self.name, "", |name| self.check_name(map, name));
            self.asks_name = self.asks_name && !form::select_parsed(ui, &self.name);
            typed
        });
        if let Some(name) = typed {
            edits = self.rename(subject.scenario, name);
        }
        if exists {
            ui.horizontal(|ui| {
                if ui.button("New place").clicked() {
                    self.take_up();
                }
                if ui.button("Remove").clicked() {
                    edits.push(Edit::Place { name: std::mem::take(&mut self.name), hexes: vec![] });
                }
            });
        } else {
            theme::note(ui, "Type a name, then click its hexes.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut places: Vec<_> = map.places.iter().collect();
        places.sort();
        for (name, hexes) in places {
            let first = hexes.first().map(|hex| map.grid.label(*hex)).unwrap_or_default();
            if palette::row(ui, name, &first, *name == self.name, palette::symbol("⚑")).clicked()
            {
                (self.name, self.reveal) = (name.clone(), hexes.first().copied());
            }
        }
        edits
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let (mut hexes, crossed) = (self.hexes(map).to_vec(), drag.hexes(&map.grid));
        if drag.erasing {
            hexes.retain(|hex| !crossed.contains(hex));
        } else {
            hexes.extend(crossed);
        }
        vec![Edit::Place { name: self.name.clone(), hexes }]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        for hex in self.hexes(&subject.scenario.map) {
            view.tint(*hex, SELECTED.gamma_multiply(0.35));
            view.outline(*hex, SELECTED);
        }
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, PREVIEW);
        }
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        "Click or drag to add hexes to this place. Shift or a right click takes them out."
    }
}
