//! Map mode: a tool for each layer of the map.

mod field;
mod grid;
mod hand;
mod hexside;
mod label;
mod off_map;
mod patch;
mod place;
mod route;
mod scan;
mod select;
mod shape;
mod sketch;
mod switch;
mod terrain;
mod trail;

use egui::{Key, ScrollArea, Ui};

use super::canvas::View;
use super::desk::Desk;
use super::dialogs::picker::FilePicker;
use super::pointer::Drag;
use super::tool::{Subject, Tool};
use crate::draw::picture::Area;
use crate::hex::Hex;
use crate::scenario::{Document, Edit, MapHome};
use scan::ScanTool;
use select::Selector;

struct Layer {
    title: &'static str,
    key: Key,
    icon: switch::Icon,
    help: &'static str,
    /// `None` stands for the scan's tool, which has work to do while another is in use.
    tool: Option<Box<dyn Tool>>,
}

/// Hands everything to the chosen tool.
pub(super) struct MapTools {
    layers: Vec<Layer>,
    chosen: usize,
    scan: ScanTool,
    /// The revision of the scenario that the tools last saw.
    revision: u64,
    /// What to know before changing a map that is not the scenario's alone.
    sharing: Option<String>,
}

impl Default for MapTools {
    fn default() -> MapTools {
        use switch::*;
        fn layer<T: Tool + Default + 'static>(
            title: &'static str,
            key: Key,
            icon: Icon,
            help: &'static str,
        ) -> Layer {
            Layer { title, key, icon, help, tool: Some(Box::new(T::default())) }
        }
        let layers = vec![
            layer::<terrain::TerrainBrush>("Terrain", Key::T, TERRAIN, "Paint hexes."),
            layer::<field::FieldBrush>("Fields", Key::D, FIELDS, "Paint height and the like."),
            layer::<hexside::HexsidePen>("Hexsides", Key::H, HEXSIDES, "Draw between hexes."),
            layer::<route::RoutePen>("Routes", Key::R, ROUTES, "Draw through hexes."),
            layer::<place::PlaceBrush>("Places", Key::P, PLACES, "Name places and areas."),
            layer::<label::LabelTool>("Labels", Key::A, LABELS, "Put text on the map."),
            layer::<off_map::OffMapBrush>("Off-map", Key::O, OFF_MAP, "Leave hexes out of play."),
            layer::<Selector>("Select", Key::S, SELECT, "Move, copy, turn and mirror."),
            layer::<grid::GridTool>("Grid", Key::G, GRID, "Resize, renumber or generate the map."),
            Layer {
                title: "Scan",
                key: Key::C,
                icon: SCAN,
                help: "Trace over a picture.",
                tool: None,
            },
        ];
        MapTools { layers, chosen: 0, scan: ScanTool::default(), revision: 0, sharing: None }
    }
}

fn sharing_note(home: MapHome) -> Option<String> {
    Some(match home {
        MapHome::Own => return None,
        MapHome::Shipped { name, copy } => format!(
            "This is the shipped map \"{name}\". If you change it, saving gives the scenario its \
             own copy, {copy}."
        ),
        MapHome::Copied(file) => format!("The scenario now has its own copy of the map, {file}."),
        MapHome::Shared(file) => {
            format!("Other scenarios may use this map, {file}. Saving changes it for them too.")
        }
    })
}

impl MapTools {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, picker: &dyn FilePicker) {
        self.scan.follow(ui, &mut desk.document, picker);
        if std::mem::replace(&mut self.revision, desk.document.revision()) != self.revision {
            self.outdate();
        }
        if Selector::is_called(ui) {
            self.choose(Key::S);
        }
        desk.tool_panel(ui, self);
        desk.map(ui, self, false);
    }

    /// Takes a picture that was dropped on the window as the scan. With `any_kind`, any other
    /// file is tried too, so that the designer learns why it won't do.
    pub fn takes_dropped_file(&mut self, ui: &Ui, any_kind: bool) -> bool {
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let is_picture = |path: &std::path::Path| image::ImageFormat::from_path(path).is_ok();
        let Some(path) = dropped.filter(|path| any_kind || is_picture(path)) else { return false };
        self.choose(Key::C);
        self.scan.choose(ui, path);
        true
    }

    fn tool(&self) -> &dyn Tool {
        self.layers[self.chosen].tool.as_deref().unwrap_or(&self.scan)
    }

    fn tool_mut(&mut self) -> &mut dyn Tool {
        self.layers[self.chosen].tool.as_deref_mut().unwrap_or(&mut self.scan)
    }

    /// Takes up the tool that has this key.
    fn choose(&mut self, key: Key) {
        self.chosen = self.layers.iter().position(|layer| layer.key == key).unwrap_or(self.chosen);
        self.tool_mut().take_up();
    }
}

impl Tool for MapTools {
    fn outdate(&mut self) {
        self.layers.iter_mut().flat_map(|layer| &mut layer.tool).for_each(|tool| tool.outdate());
        self.scan.outdate();
    }

    fn read(&mut self, document: &Document) {
        self.sharing = sharing_note(document.map_home());
        self.tool_mut().read(document);
    }

    fn needs_whole_map(&self) -> bool {
        true
    }

    fn room(&self, subject: Subject) -> Option<Area> {
        self.tool().room(subject)
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        ui.add_space(2.0);
        switch::rows(ui, 4, |switches| {
            for index in 0..self.layers.len() {
                let Layer { title, key, icon, help, .. } = self.layers[index];
                if switches.pictured(title, key, index == self.chosen, icon, help) {
                    self.choose(key);
                }
            }
        });
        self.sharing.iter().for_each(|note| super::theme::note(ui, note));
        let opacity = self.scan.slider(ui, &subject.scenario.map);
        ui.separator();
        let area =
            ScrollArea::vertical().id_salt(self.layers[self.chosen].title).auto_shrink(false);
        let edits = area.show(ui, |ui| self.tool_mut().panel(ui, subject)).inner;
        opacity.into_iter().chain(edits).collect()
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        self.tool_mut().drag(subject, view, drag)
    }

    fn overlay(&self, subject: Subject, view: &View) {
        self.scan.paint(subject, view);
        self.tool().overlay(subject, view);
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.tool_mut().take_reveal()
    }

    fn hint(&self) -> &'static str {
        self.tool().hint()
    }
}
