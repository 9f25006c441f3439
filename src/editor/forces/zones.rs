//! The Set-up zones page. A zone is an area of the map, or a place, that units name in `deploys`.

use egui::{Button, Ui};

use super::carry::Target;
use super::column::Start;
use super::track::rule_in_words;
use super::{Click, Forces, Page};
use crate::editor::canvas::{View, side_color};
use crate::editor::pointer::Drag;
use crate::editor::tool::{SELECTED, Subject};
use crate::editor::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Map, Scenario};
use crate::words;

#[derive(Default)]
pub(super) struct Zones {
    /// The zone in the form. A new one is not in the scenario until it has a hex.
    pub chosen: String,
    /// The Name box is to take the keyboard.
    asks_name: bool,
}

/// Gives a name its hexes, as a place if it is one already and otherwise as an area.
fn with_hexes(is_place: bool, name: &str, hexes: Vec<Hex>) -> Edit {
    let name = name.into();
    if is_place { Edit::Place { name, hexes } } else { Edit::Area { name, hexes } }
}

impl Zones {
    fn hexes<'a>(&self, map: &'a Map) -> &'a [Hex] {
        map.named(&self.chosen).unwrap_or_default()
    }

    pub fn paint(&self, map: &Map, drag: &Drag) -> Edit {
        let (mut hexes, crossed) = (self.hexes(map).to_vec(), drag.hexes(&map.grid));
        if drag.erasing {
            hexes.retain(|hex| !crossed.contains(hex));
        } else {
            hexes.extend(crossed);
        }
        with_hexes(map.places.contains_key(&self.chosen), &self.chosen, hexes)
    }
}

impl Forces {
    fn members(&self, zone: &str) -> &[usize] {
        self.census.zones.get(zone).map_or(&[], Vec::as_slice)
    }

    pub(super) fn zones(&mut self, ui: &mut Ui, subject: Subject) {
        let map = &subject.scenario.map;
        let mut names: Vec<String> =
            map.areas.keys().chain(self.census.zones.keys()).cloned().collect();
        names.extend((self.click == Click::Paints).then(|| self.zones.chosen.clone()));
        names.sort();
        names.dedup();
        ui.horizontal(|ui| {
            if ui.button("New zone").on_hover_text("Name it, and paint it on the map.").clicked() {
                self.zones.chosen = form::unused("Zone ", |name| map.named(name).is_some());
                (self.click, self.zones.asks_name) = (Click::Paints, true);
                ui.request_repaint();
            }
            theme::note(ui, "Players set up a zone's units there as a game starts.");
        });
        theme::scrolling(ui, |ui| {
            for name in &names {
                self.zone_row(ui, subject, name);
            }
            // It keeps its place, so that its Name box keeps the keyboard.
            ui.push_id("zone", |ui| {
                if names.contains(&self.zones.chosen) {
                    self.zone_form(ui, subject.scenario);
                }
            });
            rule_in_words(subject, "full_zone").iter().for_each(|words| theme::note(ui, words));
        });
    }

    fn zone_row(&mut self, ui: &mut Ui, subject: Subject, name: &str) {
        let (scenario, members) = (subject.scenario, self.members(name).to_vec());
        let hexes = scenario.map.named(name).unwrap_or_default();
        let size = words::count(hexes.len(), "hex");
        let aside = format!("{} in {size}", words::count(members.len(), "unit"));
        let color = self.zone_color(ui, subject, name);
        let response =
            palette::row(ui, name, &aside, name == self.zones.chosen, |painter, rect| {
                painter.rect(
                    rect.shrink(4.0),
                    3,
                    color.gamma_multiply(0.5),
                    (2.0, color),
                    egui::StrokeKind::Inside,
                );
            });
        if let Some(fault) = members.iter().find_map(|index| self.census.faults.get(index)) {
            ui.colored_label(theme::of(ui).error, format!("⚠ {fault}"));
        }
        self.offer(ui, response.rect, || Target::Start(Start::Zone(name.into())));
        if response.clicked() {
            (self.zones.chosen, self.reveal) = (name.into(), hexes.first().copied());
            ui.request_repaint();
        }
    }

    fn zone_form(&mut self, ui: &mut Ui, scenario: &Scenario) {
        let (map, zone) = (&scenario.map, self.zones.chosen.clone());
        ui.separator();
        let typed = form::row(
            ui,
            "Zone's name",
            "It is an area of the map, so events and scripts can use it too.",
            |ui| {
                let typed =
                    form::parsed(ui, &zone, "", |name| form::parse_place_name(map, &zone, name));
                self.zones.asks_name = self.zones.asks_name && !form::select_parsed(ui, &zone);
                typed
            },
        );
        if let Some(name) = typed.filter(|name| *name != zone) {
            self.edits.push(Edit::RenamePlace { from: zone.clone(), to: name.clone() });
            self.zones.chosen = name;
        }
        ui.horizontal_wrapped(|ui| {
            let (is_painting, members) =
                (self.click == Click::Paints, self.members(&zone).to_vec());
            if ui
                .add(Button::new("Paint").selected(is_painting))
                .on_hover_text("Add hexes to the zone, or erase some.")
                .clicked()
            {
                self.click = if is_painting { Click::Selects } else { Click::Paints };
            }
            let may_give = self.selection.len() > 0 && map.named(&zone).is_some();
            let give = ui.add_enabled(may_give, Button::new("Give it the selected units"));
            let give =
                give.on_hover_text("You can also drag units to the zone's line in this list.");
            if give.on_disabled_hover_text("Paint the zone and select some units first.").clicked()
            {
                self.change(scenario, |unit| Start::Zone(zone.clone()).give(unit));
                self.click = Click::Selects;
            }
            if ui.add_enabled(!members.is_empty(), Button::new("Select its units")).clicked() {
                self.select(scenario, members.iter().copied());
            }
            let help = "Its units go to the tray. An area that an objective or event names stays.";
            if ui.button("Remove").accessible_name("Remove the zone").on_hover_text(help).clicked()
            {
                self.select(scenario, members);
                self.change(scenario, |unit| Start::Unplaced.give(unit));
                let triggers =
                    scenario.events.iter().flat_map(|e| [&e.when.entered, &e.when.taken]);
                let mut uses =
                    scenario.objectives.iter().map(|it| &it.place).chain(triggers).flatten();
                if uses.all(|used| *used != zone) && !scenario.owners.contains_key(&zone) {
                    self.edits.push(with_hexes(false, &zone, Vec::new()));
                }
                self.click = Click::Selects;
            }
        });
    }

    /// That of the side whose units it has.
    fn zone_color(&self, ui: &egui::Context, subject: Subject, zone: &str) -> egui::Color32 {
        let unit = self.members(zone).first().and_then(|index| subject.scenario.units.get(*index));
        unit.map_or(theme::LIGHT.accent, |unit| side_color(ui, &subject.scene(), &unit.side))
    }

    pub(super) fn mark_zones(&self, subject: Subject, view: &View) {
        let map = &subject.scenario.map;
        let chosen = Some(&self.zones.chosen).filter(|_| self.page == Page::Zones);
        let unused = chosen.filter(|name| !self.census.zones.contains_key(*name));
        for name in self.census.zones.keys().chain(unused) {
            let (hexes, color) = (
                map.named(name).unwrap_or_default(),
                self.zone_color(&view.response.ctx, subject, name),
            );
            let members = self.members(name);
            let is_lit =
                chosen == Some(name) || members.iter().any(|index| self.selection.has(*index));
            let text = format!("{name}: {}", words::count(members.len(), "unit"));
            view.zone(hexes, &text, color, is_lit.then_some(SELECTED));
        }
    }
}
