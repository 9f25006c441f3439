//! The Roster page: the search, and adding, copying and deleting units.

use std::collections::{HashMap, HashSet};

use egui::{Align, Button, Layout, Ui};

use super::Forces;
use crate::editor::desk::Desk;
use crate::editor::form;
use crate::scenario::{Edit, Scenario, Unit};

/// Hands out ids that no unit has.
pub(super) struct Ids {
    taken: HashSet<String>,
    /// For each stem, the last number tried, so that many copies of one unit take no longer each.
    counts: HashMap<String, u32>,
}

impl Ids {
    pub fn new<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Ids {
        Ids {
            taken: units.into_iter().map(|unit| unit.id.clone()).collect(),
            counts: HashMap::new(),
        }
    }

    /// Such as `blue-3`, for `blue` or `blue-2`.
    fn like(&mut self, id: &str) -> String {
        let numbered = id.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok());
        let stem = numbered.map_or(id, |(stem, _)| stem);
        let count = self.counts.entry(stem.into()).or_default();
        loop {
            *count += 1;
            let id = format!("{stem}-{count}");
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }

    /// An id made from a name, if it has a letter or a digit.
    pub fn for_name(&mut self, name: &str) -> Option<String> {
        let slug = Some(crate::files::slug(name)).filter(|slug| !slug.is_empty())?;
        Some(if self.taken.contains(&slug) { self.like(&slug) } else { slug })
    }
}

impl Forces {
    /// A unit of the chosen side and kind, with no id.
    pub(super) fn sample(&self) -> Unit {
        Unit { side: self.side.clone(), kind: self.kind.clone(), ..Unit::default() }
    }

    /// Adds a unit under a new id, and selects it.
    pub(super) fn add(&mut self, scenario: &Scenario, unit: Unit) {
        let id = Ids::new(&scenario.units).like(&crate::files::slug(&unit.side));
        self.add_all(vec![Unit { id, ..unit }]);
    }

    fn add_all(&mut self, units: Vec<Unit>) {
        self.selection.expect(&units);
        self.edits.extend(units.into_iter().map(Edit::AddUnit));
    }

    /// Copies of units on the map go to the tray. Others arrive or are set up with their originals.
    pub(super) fn duplicate(&mut self, scenario: &Scenario) {
        let mut ids = Ids::new(&scenario.units);
        let copy = |(_, unit): (usize, Unit)| Unit { id: ids.like(&unit.id), at: None, ..unit };
        self.add_all(self.selection.copies(scenario).into_iter().map(copy).collect());
    }

    pub(super) fn delete(&mut self) {
        self.edits.push(Edit::RemoveUnits(self.selection.indexes()));
    }

    pub(super) fn roster(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (mut adds, mut has_searched) = (false, false);
        let line = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
            let has_any = self.selection.len() > 0;
            let button = |ui: &mut Ui, enabled, title, help| {
                ui.add_enabled(enabled, Button::new(title)).on_hover_text(help).clicked()
            };
            if button(ui, has_any, "Delete", "Deletes the selected units (Delete).") {
                self.delete();
            }
            if button(ui, has_any, "Duplicate", "Adds a copy of each selected unit (Ctrl+D).") {
                self.duplicate(desk.document.scenario());
            }
            adds = button(
                ui,
                true,
                "Add",
                "Adds a unit to the tray, of the side and kind chosen over the map.",
            );
            let input = form::text_box(&mut self.table.search)
                .hint_text("Search: name, formation, turn 3…");
            let search = ui.add(input.id_salt("search")).accessible_name("Search the roster");
            has_searched = search.changed();
        });
        self.flush(desk);
        if has_searched {
            self.deselect_unlisted(desk);
            ui.request_repaint();
        }
        self.table(ui, desk);
        if adds {
            self.add_row(ui, desk);
        }
    }
}
