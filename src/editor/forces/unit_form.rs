//! The form for the selected unit.

use egui::{Key, RichText, Ui};

use super::{Click, Forces, find, roster};
use crate::editor::canvas::Swatch;
use crate::editor::command::plain_key;
use crate::editor::tool::{Subject, title_of};
use crate::editor::{form, theme};
use crate::scenario::{Arrival, Edit, Scenario, Unit};

/// Sets `slot` if there is a new value.
fn set<T>(slot: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *slot = value;
    }
}

impl Forces {
    pub fn unit_form(&mut self, ui: &mut Ui, subject: Subject) -> Option<Edit> {
        let selection = self.selection(subject.scenario);
        if self.click == Click::SetsEntry && selection.is_none_or(|(_, u)| u.arrives.is_none()) {
            self.click = Click::Selects;
        }
        let Some((index, old)) = selection else {
            theme::section(ui, "No unit selected");
            theme::note(ui, "Click a counter on the map, or a line of the roster.");
            theme::note(ui, "A line of the roster can be dragged on to the map.");
            return None;
        };
        heading(ui, subject, old);
        let mut unit = old.clone();
        ui.push_id(index, |ui| {
            identity(ui, subject, &mut unit);
            for field in form::listed(&subject.catalog.fields) {
                match form::property(ui, field, unit.fields.get(&field.name)) {
                    Some(Some(value)) => drop(unit.fields.insert(field.name.clone(), value)),
                    Some(None) => drop(unit.fields.shift_remove(&field.name)),
                    None => {}
                }
            }
            self.set_up(ui, subject.scenario, &mut unit);
        });
        self.selected = Some(unit.id.clone());
        ui.add_space(4.0);
        let delete_key = plain_key(ui, Key::Delete) || plain_key(ui, Key::Backspace);
        let deleted = ui.button("Delete unit").clicked() || delete_key;
        self.stack(ui, subject, old);
        if deleted {
            return Some(Edit::RemoveUnit(old.id.clone()));
        }
        (unit != *old).then(|| Edit::ReplaceUnit { id: old.id.clone(), unit })
    }

    /// Where the unit starts, or when and where it arrives.
    fn set_up(&mut self, ui: &mut Ui, scenario: &Scenario, unit: &mut Unit) {
        let grid = &scenario.map.grid;
        theme::section(ui, "Set-up");
        let mut later = unit.arrives.is_some();
        if ui.checkbox(&mut later, "Arrives later, as a reinforcement").changed() {
            let entry = unit.at.unwrap_or(grid.hex(0, 0));
            unit.at = unit.arrives.as_ref().and_then(|arrival| arrival.at.first().copied());
            unit.arrives = later.then(|| Arrival { turn: scenario.turns.min(2), at: vec![entry] });
        }
        if unit.arrives.is_none() || unit.at.is_some() {
            let label = form::labels(grid, unit.at.as_slice());
            let typed = form::row(ui, "Hex", "Empty for a unit that is off the map.", |ui| {
                form::parsed(ui, &label, "unplaced", |text| {
                    (!text.is_empty()).then(|| form::parse_hex(grid, text)).transpose()
                })
            });
            self.reveal = typed.flatten().or(self.reveal);
            set(&mut unit.at, typed);
        }
        let Some(Arrival { turn, at }) = &mut unit.arrives else { return };
        form::row(ui, "Turn", "The first turn on which it may enter.", |ui| {
            set(turn, form::whole_number(ui, *turn, 1..=Scenario::MAX_TURNS));
        });
        form::row(ui, "Entry hexes", "It may enter at any of these.", |ui| {
            set(at, form::hexes(ui, grid, at));
            let picking = self.click == Click::SetsEntry;
            if ui.add(egui::Button::new("Pick on the map").selected(picking)).clicked() {
                self.click = if picking { Click::Selects } else { Click::SetsEntry };
            }
        });
    }

    /// The other units in the same hex.
    fn stack(&mut self, ui: &mut Ui, subject: Subject, unit: &Unit) {
        let stacked =
            |other: &&Unit| other.at.is_some() && other.at == unit.at && other.id != unit.id;
        let others: Vec<&Unit> = subject.scenario.units.iter().filter(stacked).collect();
        if !others.is_empty() {
            theme::section(ui, "Stacked with");
        }
        for other in others {
            if roster::row(ui, subject, other, false).clicked() {
                self.selected = Some(other.id.clone());
            }
        }
    }
}

fn heading(ui: &mut Ui, subject: Subject, unit: &Unit) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        Swatch::Counter(unit).show(ui, &subject.scene(), 56.0);
        ui.vertical(|ui| {
            ui.add_space(6.0);
            ui.add(
                egui::Label::new(RichText::new(unit.title()).font(theme::serif(15.0))).truncate(),
            );
            let side = title_of(&subject.catalog.sides, &unit.side);
            theme::note(ui, &format!("{side} · {}", title_of(&subject.catalog.kinds, &unit.kind)));
        });
    });
    ui.add_space(4.0);
}

fn identity(ui: &mut Ui, subject: Subject, unit: &mut Unit) {
    let Unit { id, name, side, kind, formation, .. } = unit;
    form::row(ui, "Name", "", |ui| set(name, form::optional(ui, name.as_deref(), id)));
    form::row(ui, "Id", "What scripts and commands call it.", |ui| {
        let typed = form::parsed(ui, id, "", |text| {
            if text != id && find(subject.scenario, text).is_some() {
                Err("Another unit has this id.".into())
            } else if text.contains(',') {
                Err("An id can't hold a comma.".into())
            } else {
                form::parse_required(text)
            }
        });
        set(id, typed);
    });
    form::row(ui, "Side", "", |ui| set(side, form::choice(ui, side, subject.sides())));
    form::row(ui, "Kind", "", |ui| {
        let kinds = subject.catalog.kinds.iter().map(|kind| (&*kind.name, &*kind.title));
        set(kind, form::choice(ui, kind, kinds));
    });
    form::row(ui, "Formation", "The corps or division that it belongs to.", |ui| {
        set(formation, form::optional(ui, formation.as_deref(), ""));
    });
}
