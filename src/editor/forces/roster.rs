//! The list of all units, on the map or not.

use egui::{ScrollArea, Sense, Ui};

use super::{Carried, Click, Forces};
use crate::editor::canvas::Swatch;
use crate::editor::tool::Subject;
use crate::editor::{form, palette, theme};
use crate::hex::Grid;
use crate::scenario::Unit;

/// Where a unit starts, in a word or two.
fn whereabouts(grid: &Grid, unit: &Unit) -> String {
    match (unit.at, &unit.arrives) {
        (Some(hex), _) => grid.label(hex),
        (None, Some(arrival)) => format!("turn {}", arrival.turn),
        (None, None) => "unplaced".into(),
    }
}

/// Whether each word of a lower-case search is in something that the unit shows.
fn matches(grid: &Grid, unit: &Unit, search: &str) -> bool {
    search.split_whitespace().all(|word| {
        let formation = unit.formation.as_deref().unwrap_or_default();
        let texts = [unit.title(), &unit.id, &unit.side, &unit.kind, formation];
        let has = |text: &str| text.to_lowercase().contains(word);
        texts.into_iter().any(has) || has(&whereabouts(grid, unit))
    })
}

/// A unit's entry in a list.
pub(super) fn row(ui: &mut Ui, subject: Subject, unit: &Unit, selected: bool) -> egui::Response {
    let place = whereabouts(&subject.scenario.map.grid, unit);
    palette::row(ui, unit.title(), &place, selected, |painter, rect| {
        Swatch::Counter(unit).paint(painter, &subject.scene(), rect.shrink(1.0));
    })
}

impl Forces {
    pub(super) fn roster(&mut self, ui: &mut Ui, subject: Subject) {
        let (units, grid) = (&subject.scenario.units, &subject.scenario.map.grid);
        theme::section(ui, &format!("Roster ({})", units.len()));
        let input = form::text_box(&mut self.search).hint_text("Name, side, turn, unplaced…");
        ui.add(input.id_salt("search")).accessible_name("Search the roster");
        let search = self.search.to_lowercase();
        let found: Vec<&Unit> = units.iter().filter(|unit| matches(grid, unit, &search)).collect();
        if found.is_empty() {
            let first = "Pick a kind above, then click the map.";
            theme::note(ui, if units.is_empty() { first } else { "No unit matches." });
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("roster").auto_shrink(false);
        area.show_rows(ui, palette::ROW_HEIGHT, found.len(), |ui, rows| {
            for unit in &found[rows] {
                let selected = self.selected.as_ref() == Some(&unit.id);
                let response = row(ui, subject, unit, selected).interact(Sense::drag());
                response.dnd_set_drag_payload(Carried(unit.id.clone()));
                if response.clicked() || response.drag_started() {
                    (self.selected, self.click) = (Some(unit.id.clone()), Click::Selects);
                }
                if response.clicked() {
                    self.reveal = unit.at.or_else(|| unit.arrives.as_ref()?.at.first().copied());
                }
            }
        });
    }
}
