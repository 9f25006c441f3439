//! The list of sides.
//!
//! Invariant: whatever names a side follows it when it is renamed, and passes to another when it
//! is removed.

use egui::{Popup, Sense, StrokeKind, Ui, vec2};
use serde_json::Value;

use crate::editor::canvas::side_color;
use crate::editor::rules::forms::widgets::{self, ICON, changed};
use crate::editor::tool::{Subject, title_of};
use crate::editor::{form, theme};
use crate::scenario::{Edit, Effect, Scenario, Unit};

const FEWEST: usize = 2;

pub fn show(ui: &mut Ui, subject: Subject, edits: &mut Vec<Edit>) {
    let sides = &subject.scenario.sides;
    theme::section(ui, "Sides, in order of play");
    for index in 0..sides.len() {
        ui.push_id(("side", index), |ui| widgets::line(ui, |ui| row(ui, subject, index, edits)));
    }
    let add = ui.add_enabled(sides.len() < Scenario::MAX_SIDES, egui::Button::new("Add a side"));
    if add.on_disabled_hover_text("A scenario can have no more sides.").clicked() {
        let is_taken = |name: &str| sides.iter().any(|side| side == name);
        let declared = subject.catalog.sides.iter().find(|side| !is_taken(&side.name));
        let name = declared.map_or_else(|| form::unused("Side ", is_taken), |s| s.name.clone());
        edits.push(Edit::Sides(changed(sides, |sides| sides.push(name))));
    }
}

fn row(ui: &mut Ui, subject: Subject, index: usize, edits: &mut Vec<Edit>) {
    let (scenario, sides) = (subject.scenario, &subject.scenario.sides);
    let (side, title) = (&sides[index], title_of(&subject.catalog.sides, &sides[index]));
    let (chip, response) = ui.allocate_exact_size(vec2(ICON, ICON), Sense::hover());
    let (color, edge) = (side_color(ui, &subject.scene(), side), (1.0, theme::of(ui).ink));
    ui.painter().rect(chip.shrink(3.0), 3, color, edge, StrokeKind::Inside);
    response
        .on_hover_text(format!("{title}. The rules may give a side's name a title and colour."));

    let width = widgets::rest(ui, &[ICON; 3]);
    let typed = widgets::cell(ui, &format!("Side {}", index + 1), width, |ui| {
        form::parsed(ui, side, "", |name| match sides.iter().position(|other| other == name) {
            Some(other) if other != index => Err("Another side has this name.".into()),
            _ => form::parse_required(name),
        })
    });
    if let Some(name) = typed.filter(|name| name != side) {
        edits.extend(hand_over(scenario, side, &name));
        edits.push(Edit::Sides(changed(sides, |sides| sides[index] = name)));
    }
    if let Some(other) = widgets::reorder(ui, title, index, sides.len()) {
        edits.push(Edit::Sides(changed(sides, |sides| sides.swap(index, other))));
    }

    let button = widgets::icon(ui, "✕", &format!("Remove {title}"), sides.len() > FEWEST)
        .on_disabled_hover_text("A scenario needs two sides.");
    let removal = || Edit::Sides(changed(sides, |sides| sides.remove(index)));
    // A side that is listed twice leaves all it has to its twin.
    let is_twin = || sides.iter().filter(|other| *other == side).count() > 1;
    if button.clicked() && (is_twin() || hand_over(scenario, side, "").is_empty()) {
        return edits.push(removal());
    }
    Popup::menu(&button).show(|ui| {
        ui.weak("Its units, objectives, exits and events:");
        for (heir, title) in subject.sides().filter(|(other, _)| other != side) {
            if ui.button(format!("Give them to {title}")).clicked() {
                edits.extend(hand_over(scenario, side, heir));
                edits.push(removal());
            }
        }
    });
}

/// The edits that put one side's name in place of another's, wherever it is used.
fn hand_over(scenario: &Scenario, old: &str, new: &str) -> Vec<Edit> {
    let follow = |sides: &mut dyn Iterator<Item = &mut String>| {
        sides.filter(|side| *side == old).map(|side| *side = new.into()).count() > 0
    };
    let mut edits = Vec::new();
    let own = scenario.units.iter().enumerate().filter(|(_, unit)| unit.side == old);
    let units: Vec<_> =
        own.map(|(index, unit)| (index, Unit { side: new.into(), ..unit.clone() })).collect();
    if !units.is_empty() {
        edits.push(Edit::ReplaceUnits(units));
    }
    if scenario.briefings.contains_key(old) {
        // A side that takes over another's units keeps its own briefing.
        let is_renamed = !scenario.sides.iter().any(|side| side == new);
        let kept = scenario.briefings.iter().filter(|(side, _)| is_renamed || *side != old);
        let kept =
            kept.map(|(side, text)| (if side == old { new } else { side }.into(), text.clone()));
        edits.push(Edit::Briefings(kept.collect()));
    }
    let mut objectives = scenario.objectives.clone();
    if follow(&mut objectives.iter_mut().flat_map(|objective| &mut objective.held_by)) {
        edits.push(Edit::Objectives(objectives));
    }
    let mut owners = scenario.owners.clone();
    if follow(&mut owners.values_mut()) {
        edits.push(Edit::Owners(owners));
    }
    let mut exits = scenario.exits.clone();
    if follow(&mut exits.iter_mut().map(|exit| &mut exit.side)) {
        edits.push(Edit::Exits(exits));
    }
    let mut events = scenario.events.clone();
    let mut named = events.iter_mut().flat_map(|event| {
        let effects = event.then.iter_mut().filter_map(|effect| match effect {
            Effect::Score { side, .. } => Some(side),
            Effect::Finish { winner, .. } => winner.as_mut(),
            _ => None,
        });
        event.when.side.iter_mut().chain(effects)
    });
    if follow(&mut named) {
        edits.push(Edit::Events(events));
    }
    let start = scenario.start.clone().map(|mut start| {
        follow(&mut start.sides.iter_mut());
        // The stores say who holds each hex.
        let stores = start.stores.values_mut().filter_map(Value::as_object_mut);
        let values = stores.flat_map(|store| store.values_mut());
        values.filter(|value| **value == old).for_each(|value| *value = new.into());
        for (part, points) in start.scores.shift_remove(old).into_iter().flatten() {
            *start.scores.entry(new.into()).or_default().entry(part).or_default() += points;
        }
        start
    });
    edits.extend((start != scenario.start).then_some(Edit::Start(start)));
    edits
}
