//! Names groups of hexes: places, which are printed on the map, and areas, which are not.

use std::collections::HashSet;

use egui::{Key, Painter, Rect, Ui};

use super::hand::{Act, Hand, next_of};
use super::patch::{Paint, Patch};
use super::shape::Shaper;
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::command::plain_key;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::editor::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Map};
use crate::words;

#[derive(Default)]
pub(super) struct PlaceBrush {
    /// The place or area being painted. It is not in the scenario until it has a hex.
    name: String,
    is_area: bool,
    /// Its hexes, while they are known.
    patch: Option<Patch>,
    shaper: Shaper,
    hand: Hand,
    reveal: Option<Hex>,
    /// The Name box is to take the keyboard.
    asks_name: bool,
}

impl PlaceBrush {
    fn hexes(&self, map: &Map) -> Vec<Hex> {
        map.named(&self.name).unwrap_or_default().to_vec()
    }

    fn set(&self, hexes: Vec<Hex>) -> Edit {
        let name = self.name.clone();
        if self.is_area { Edit::Area { name, hexes } } else { Edit::Place { name, hexes } }
    }

    fn choose(&mut self, name: String) {
        (self.name, self.patch) = (name, None);
        self.shaper.outdate();
    }

    /// Begins a new one, so that typing renames no old one.
    fn begin(&mut self, is_area: bool) {
        self.choose(String::new());
        (self.is_area, self.asks_name, self.hand) = (is_area, true, Hand::default());
    }

    fn rename(&mut self, to: String) -> Vec<Edit> {
        vec![Edit::RenamePlace { from: std::mem::replace(&mut self.name, to.clone()), to }]
    }

    /// The name and sort of a place or area of the designer's own.
    fn naming(&mut self, ui: &mut Ui, map: &Map) -> Vec<Edit> {
        let typed = form::row(ui, "Name", "Objectives, events and scripts use it.", |ui| {
            let typed = form::parsed(ui, &self.name, "", |name| {
                form::parse_place_name(map, &self.name, name)
            });
            self.asks_name = self.asks_name && !form::select_parsed(ui, &self.name);
            typed
        });
        let mut edits = typed.map(|name| self.rename(name)).unwrap_or_default();
        let mut is_printed = !self.is_area;
        let help = "A place's name is printed on the map. An area's is only for the rules.";
        if ui.checkbox(&mut is_printed, "Print the name on the map").on_hover_text(help).changed() {
            edits.push(self.set(Vec::new()));
            self.is_area = !is_printed;
            edits.push(self.set(self.hexes(map)));
        }
        edits
    }

    fn form(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let mut edits = match subject.catalog.areas.iter().find(|area| area.name == self.name) {
            Some(area) => {
                self.is_area = !map.places.contains_key(&area.name);
                theme::note(ui, format!("The rules call it {}. {}", area.name, area.help).trim());
                Vec::new()
            }
            None => self.naming(ui, map),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for (title, is_area) in [("New place", false), ("New area", true)] {
                if ui.button(title).clicked() {
                    self.begin(is_area);
                }
            }
            if map.named(&self.name).is_some()
                && (ui.button("Remove").on_hover_text("Delete").clicked()
                    || plain_key(ui, Key::Delete))
            {
                edits.push(self.set(Vec::new()));
                let mut owners = subject.scenario.owners.clone();
                owners.shift_remove(&self.name);
                edits.push(Edit::Owners(owners));
                self.choose(String::new());
            }
        });
        edits
    }

    fn list(&mut self, ui: &mut Ui, subject: Subject) {
        let (map, declared) = (&subject.scenario.map, &subject.catalog.areas);
        if map.places.is_empty() && map.areas.is_empty() {
            theme::note(ui, "Type a name, then click its hexes.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        if !declared.is_empty() {
            theme::section(ui, "Areas of the rules");
        }
        for area in declared {
            let picture = |painter: &Painter, rect| match area.look.symbol {
                Some(_) => {
                    Swatch::Map(Sample::Area(&area.name)).paint(painter, &subject.scene(), rect)
                }
                None => palette::symbol("▧")(painter, rect),
            };
            self.row(ui, map, &area.name, &area.title, picture);
        }
        for (title, symbol, groups) in [("Places", "⚑", &map.places), ("Areas", "▧", &map.areas)]
        {
            let is_own = |name: &&String| declared.iter().all(|area| area.name != **name);
            let mut names: Vec<_> = groups.keys().filter(is_own).collect();
            names.sort();
            if !names.is_empty() {
                theme::section(ui, title);
            }
            for name in names {
                self.row(ui, map, name, name, palette::symbol(symbol));
            }
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        map: &Map,
        name: &str,
        title: &str,
        picture: impl FnOnce(&Painter, Rect),
    ) {
        let hexes = map.named(name).unwrap_or_default();
        let aside = match hexes {
            [] => String::new(),
            [hex] => map.grid.label(*hex),
            _ => words::count(hexes.len(), "hex"),
        };
        if palette::row(ui, title, &aside, name == self.name, picture).clicked() {
            self.choose(name.into());
            self.reveal = hexes.first().copied();
        }
    }
}

impl Tool for PlaceBrush {
    fn take_up(&mut self) {
        self.begin(false);
    }

    fn outdate(&mut self) {
        self.patch = None;
        self.shaper.outdate();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let map = &subject.scenario.map;
        if self.name.is_empty() {
            let stem = if self.is_area { "Area " } else { "Place " };
            self.name = form::unused(stem, |name| map.named(name).is_some());
        }
        if map.named(&self.name).is_some() {
            self.is_area = !map.places.contains_key(&self.name);
        }
        if self.patch.is_none() {
            self.patch = Some(self.hexes(map).into_iter().collect());
        }
        self.shaper.panel(ui, "Fill");
        self.hand.panel(ui, true);
        let edits = self.form(ui, subject);
        self.list(ui, subject);
        edits
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let (map, act) = (&subject.scenario.map, self.hand.act(drag));
        if act == Act::Pick {
            let pressed = map.grid.hex_at(drag.origin);
            let here = map.places.iter().chain(&map.areas).filter(|(_, at)| at.contains(&pressed));
            if drag.began
                && let Some(name) = next_of(here, Some(&self.name))
            {
                self.choose(name);
            }
            return Vec::new();
        }
        let mut hexes = self.hexes(map);
        let mut covered = self.shaper.drag(map, drag, self.patch.get_or_insert_default());
        if act == Act::Erase {
            let covered: HashSet<Hex> = covered.into_iter().collect();
            hexes.retain(|hex| !covered.contains(hex));
        } else {
            // Hexes that follow each other down a column are written as one run.
            covered.sort_by_key(|hex| map.grid.offset(*hex));
            hexes.extend(covered);
        }
        vec![self.set(hexes)]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let (map, Some(patch)) = (&subject.scenario.map, &self.patch) else { return };
        patch.paint(view, &map.grid, Paint::marked(SELECTED));
        if self.hand.next(view) != Act::Pick {
            self.shaper.preview(map, view, patch, Paint::marked(PREVIEW));
        }
        self.hand.show_cursor(view);
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        self.hand.hint("Click or drag to add hexes. Shift takes them out, and Alt picks the place under the pointer.")
    }
}
