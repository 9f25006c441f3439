//! Forces mode: the roster, formations and set-up zones beside the map, and the tray and the turn
//! track under it.
//!
//! Invariant: every panel shows and changes one selection, and reads lists that are made once for
//! each version of the scenario. So a frame costs by what is in view, not by the size of the roster.

mod boxes;
mod carry;
mod census;
mod column;
mod entry;
mod markers;
mod muster;
mod on_map;
mod overview;
mod roster;
mod selection;
mod sheet;
mod table;
mod toolbar;
mod track;
mod tray;
mod tree;
mod unit_form;
mod zones;

use egui::{Button, Frame, Key, Modifiers, Panel, Ui};

use super::command::{is_press, plain_key};
use super::desk::Desk;
use super::theme;
use super::tool::Subject;
use crate::hex::Hex;
use crate::scenario::{Edit, Scenario, Unit};
use crate::words;
use carry::{Carried, Target};
use census::Census;
use selection::Selection;

/// What a click on the map does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Click {
    #[default]
    Selects,
    /// Adds a unit of the chosen side and kind.
    Adds,
    /// Places the selected unit, and picks up the next from the tray.
    Places,
    /// Adds or removes an entry hex of the selected reinforcements, or first `replaces` them all.
    SetsEntry { replaces: bool },
    /// Paints the chosen set-up zone.
    Paints,
    /// Adds or removes a marker.
    Marks,
}

/// What the panel beside the map lists.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Roster,
    Formations,
    Zones,
    Boxes,
}

#[derive(Default)]
pub(super) struct Forces {
    click: Click,
    page: Page,
    /// The side and kind of new units.
    side: String,
    kind: String,
    selection: Selection,
    census: Census,
    table: table::Table,
    tree: tree::Tree,
    zones: zones::Zones,
    form: unit_form::Form,
    muster: muster::Muster,
    press: Option<on_map::Press>,
    carried: Option<Carried>,
    /// What is under the pointer in this frame, that units can be dropped on.
    target: Option<Target>,
    /// What the panel being drawn has asked for.
    edits: Vec<Edit>,
    /// The id of a unit to select and show.
    sought: Option<String>,
    reveal: Option<Hex>,
    reveal_turn: Option<u32>,
    /// A turn to bring to the middle of the track at once.
    center_turn: Option<u32>,
    /// The first and the last.
    turns_in_view: [u32; 2],
    stamp: markers::Stamp,
}

/// The hex to look at for a unit: where it starts, enters or is set up.
fn whereabouts(scenario: &Scenario, unit: &Unit) -> Option<Hex> {
    let entry = || unit.arrives.as_ref()?.at.first().copied();
    let zone = || scenario.map.named(unit.deploys.as_ref()?)?.first().copied();
    unit.at.or_else(entry).or_else(zone)
}

impl Forces {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.flush(desk);
        if let Some(id) = self.sought.take() {
            let index = desk.document.scenario().units.iter().position(|unit| unit.id == id);
            self.select(desk.document.scenario(), index);
            index.into_iter().for_each(|index| self.show_in_table(index));
        }
        let width = ui.available_width();
        let panel = Panel::left("forces").frame(Frame::new().fill(theme::of(ui).paper));
        let panel = panel.default_size((width * 0.38).min(760.0)).size_range(360.0..=width * 0.7);
        panel.show(ui, |ui| self.lists(ui, desk));
        self.shortcuts(ui, desk);
        self.flush(desk);

        let tools = Panel::top("forces tools").frame(theme::panel(ui));
        tools.show(ui, |ui| self.toolbar(ui, desk.subject()));
        let lanes = desk.document.scenario().sides.len().min(4);
        let height = track::height(lanes) + overview::height(desk.document.scenario());
        let panel = Panel::bottom("turn track").exact_size(height);
        panel.frame(Frame::new().fill(theme::of(ui).paper)).show(ui, |ui| {
            let tray = Panel::left("tray").frame(theme::panel(ui)).default_size(168.0);
            tray.size_range(140.0..=400.0).show(ui, |ui| self.tray(ui, desk.subject()));
            theme::panel(ui).show(ui, |ui| self.track(ui, desk));
        });
        let view = desk.map(ui, self, true);
        self.flush(desk);
        self.carry(ui, desk.subject(), &view);
        self.flush(desk);
        if self.selection.take_changed() {
            ui.request_repaint();
        }
    }

    /// Selects a unit, and brings it into view in the table and on the map.
    pub fn go_to(&mut self, scenario: &Scenario, id: String) {
        let unit = scenario.units.iter().find(|unit| unit.id == id);
        self.reveal = unit.and_then(|unit| whereabouts(scenario, unit));
        self.reveal_turn = unit.and_then(|unit| Some(unit.arrives.as_ref()?.turn));
        self.sought = Some(id);
    }

    /// Makes the edits asked for, and brings every list up to date.
    fn flush(&mut self, desk: &mut Desk) {
        desk.apply(self.edits.drain(..));
        let scenario = desk.document.scenario();
        self.selection.follow(scenario, desk.document.revision());
        self.census.follow(scenario, desk.document.revision(), &desk.checker.problems);
        if !scenario.sides.contains(&self.side) {
            self.side = scenario.sides.first().cloned().unwrap_or_default();
        }
        let kinds = &desk.checker.catalog.kinds;
        if kinds.iter().all(|kind| kind.name != self.kind) {
            self.kind = kinds.first().map(|kind| kind.name.clone()).unwrap_or_default();
        }
        let first = self.selection.units(scenario).next();
        let is_void = match self.click {
            Click::Places => first.is_none_or(|(_, unit)| unit.at.is_some()),
            Click::SetsEntry { .. } => first.is_none_or(|(_, unit)| unit.arrives.is_none()),
            Click::Paints => self.page != Page::Zones,
            Click::Selects | Click::Adds | Click::Marks => false,
        };
        if is_void {
            self.click = Click::Selects;
        }
    }

    fn lists(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.take_available_space();
        let height = ui.available_height();
        let form = Panel::bottom("unit").frame(theme::panel(ui)).resizable(true);
        // Each pair of fields beyond the first few takes another line.
        let more = 14.0
            * super::form::listed(&desk.subject().catalog.fields).len().saturating_sub(5) as f32;
        let usual = ((height * 0.36).min(280.0) + more).min(height * 0.55);
        form.default_size(usual).size_range(90.0..=height * 0.7).show(ui, |ui| {
            theme::scrolling(ui, |ui| self.unit_form(ui, desk));
        });
        self.flush(desk);
        theme::panel(ui).show(ui, |ui| {
            self.pages(ui, desk.subject());
            match self.page {
                Page::Roster => self.roster(ui, desk),
                Page::Formations => self.formations(ui, desk),
                Page::Zones => self.zones(ui, desk.subject()),
                Page::Boxes => self.boxes(ui, desk.subject()),
            }
        });
    }

    fn pages(&mut self, ui: &mut Ui, Subject { scenario, catalog }: Subject) {
        ui.horizontal(|ui| {
            for (page, title) in [
                (Page::Roster, "Roster"),
                (Page::Formations, "Formations"),
                (Page::Zones, "Set-up zones"),
                (Page::Boxes, "Boxes"),
            ] {
                if page == Page::Boxes && self.page != page && catalog.boxes.is_empty() {
                    continue;
                }
                let tab = Button::selectable(self.page == page, theme::title(ui, title));
                let response = ui.add(tab);
                // Units that are held over a tab open it, so they can be dropped in any list.
                if response.clicked() || (self.carried.is_some() && response.contains_pointer()) {
                    self.page = page;
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let mut count = words::count(scenario.units.len(), "unit");
                if self.page == Page::Roster && !self.table.search.is_empty() {
                    count = format!("{} of {count}", self.table.rows.len());
                }
                ui.add(egui::Label::new(egui::RichText::new(count).weak()).truncate());
            });
        });
    }

    fn shortcuts(&mut self, ui: &Ui, desk: &Desk) {
        let scenario = desk.document.scenario();
        let is_free = self.table.awaits_keys(ui) || !ui.text_edit_focused();
        if !is_free || ui.memory(|memory| memory.top_modal_layer().is_some()) {
            return;
        }
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let is_command = |key| {
            ui.input(|input| input.events.iter().any(|it| is_press(it, Modifiers::COMMAND, key)))
        };
        if is_command(Key::A) {
            match self.page {
                Page::Roster => self.select(scenario, self.table.rows.clone()),
                _ => self.select(scenario, 0..scenario.units.len()),
            }
        } else if is_command(Key::D) {
            self.duplicate(scenario);
        } else if pressed(Key::Delete) || plain_key(ui, Key::Backspace) {
            self.delete();
        } else if pressed(Key::Escape) {
            (self.click, self.press, self.carried) = (Click::Selects, None, None);
        }
    }
}
