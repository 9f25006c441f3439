//! Sets the hexes that score.

use egui::Ui;

use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool};
use crate::editor::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Objective};

/// What a scenario's first objective is worth.
const FIRST_POINTS: f64 = 5.0;

#[derive(Default)]
pub(super) struct ObjectiveTool {
    selected: Option<usize>,
    reveal: Option<Hex>,
}

/// Shows an objective's form, and changes it as asked.
fn objective_form(ui: &mut Ui, subject: Subject, objective: &mut Objective) {
    let map = &subject.scenario.map;
    form::row(ui, "Place", "A named place or area, or hexes of its own.", |ui| {
        let names = map.places.keys().chain(map.areas.keys()).map(|name| (&**name, &**name));
        let options = [("", "Own hexes")].into_iter().chain(names);
        if let Some(name) = form::choice(ui, objective.place.as_deref().unwrap_or(""), options) {
            objective.at = if name.is_empty() { objective.hexes(map).to_vec() } else { Vec::new() };
            objective.place = Some(name).filter(|name| !name.is_empty());
        }
    });
    if objective.place.is_none()
        && let Some(at) = form::row(ui, "Hexes", "", |ui| form::hexes(ui, &map.grid, &objective.at))
    {
        objective.at = at;
    }
    form::row(ui, "Points", "What each hex scores for the side that holds it.", |ui| {
        let typed = form::parsed(ui, &objective.points.to_string(), "", |text| {
            text.parse().ok().filter(|n: &f64| n.is_finite()).ok_or("Give a number.".into())
        });
        objective.points = typed.unwrap_or(objective.points);
    });
    form::row(ui, "Held by", "Who holds it at the start.", |ui| {
        let options = [("", "Nobody")].into_iter().chain(subject.sides());
        if let Some(side) = form::choice(ui, objective.held_by.as_deref().unwrap_or(""), options) {
            objective.held_by = Some(side).filter(|side| !side.is_empty());
        }
    });
}

impl Tool for ObjectiveTool {
    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let mut objectives = subject.scenario.objectives.clone();
        self.selected.take_if(|index| *index >= objectives.len());
        for (index, objective) in objectives.iter().enumerate() {
            let labels = || form::labels(&subject.scenario.map.grid, &objective.at);
            let title = objective.place.clone().unwrap_or_else(labels);
            let (points, selected) = (objective.points.to_string(), self.selected == Some(index));
            if palette::row(ui, &title, &points, selected, palette::symbol("★")).clicked() {
                self.selected = Some(index);
                self.reveal = objective.hexes(&subject.scenario.map).first().copied();
            }
        }
        let Some(index) = self.selected else {
            theme::note(ui, "Click a hex to make it an objective.");
            return Vec::new();
        };
        ui.push_id(index, |ui| objective_form(ui, subject, &mut objectives[index]));
        if ui.button("Remove").clicked() {
            objectives.remove(index);
            self.selected = None;
        }
        Vec::from_iter(
            (objectives != subject.scenario.objectives).then_some(Edit::Objectives(objectives)),
        )
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let map = &subject.scenario.map;
        let hex = map.grid.hex_at(drag.origin);
        if !drag.began || !map.grid.contains(hex) {
            return Vec::new();
        }
        let mut objectives = subject.scenario.objectives.clone();
        self.selected = objectives.iter().position(|objective| objective.hexes(map).contains(&hex));
        match (self.selected, drag.erasing) {
            (Some(index), true) => {
                let objective = &mut objectives[index];
                objective.at =
                    objective.hexes(map).iter().copied().filter(|at| *at != hex).collect();
                objective.place = None;
                if objective.at.is_empty() {
                    objectives.remove(index);
                    self.selected = None;
                }
            }
            (None, false) => {
                let points = objectives.last().map_or(FIRST_POINTS, |last| last.points);
                self.selected = Some(objectives.len());
                objectives.push(Objective { at: vec![hex], points, ..Objective::default() });
            }
            _ => {}
        }
        vec![Edit::Objectives(objectives)]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        for (index, objective) in subject.scenario.objectives.iter().enumerate() {
            for hex in objective.hexes(&subject.scenario.map) {
                view.tint(*hex, SELECTED.gamma_multiply(0.35));
                if self.selected == Some(index) {
                    view.outline(*hex, SELECTED);
                }
            }
        }
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, PREVIEW);
        }
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        "Click a hex to add or select an objective. Shift or a right click removes one."
    }
}
