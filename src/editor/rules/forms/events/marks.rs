//! The selected event on the map, and what clicks there do to it.

use super::words::Names;
use super::{Aim, Events, Selection, starts};
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::rules::forms::widgets;
use crate::editor::tool::{PREVIEW, SELECTED, Subject, Tool, title_of};
use crate::hex::Hex;
use crate::scenario::{Edit, Effect, Event, Scenario, set_feature};

/// The places that an event waits on, each with a word for how.
fn places<'a>(scenario: &'a Scenario, event: &Event) -> impl Iterator<Item = (&'a str, &'a [Hex])> {
    let hexes = |place: &Option<String>| scenario.map.named(place.as_ref()?);
    let all = [("Entered", hexes(&event.when.entered)), ("Taken", hexes(&event.when.taken))];
    all.into_iter().filter_map(|(word, hexes)| Some((word, hexes?)))
}

/// Where an effect happens. Units that are given no entry hexes have their own.
fn effect_hexes(names: Names, effect: &Effect) -> Vec<Hex> {
    let units = |ids: &[String]| Vec::from_iter(ids.iter().filter_map(|id| names.unit(id)));
    match effect {
        Effect::BringIn { units: ids, at } if at.is_empty() => {
            let arrivals = units(ids).into_iter().filter_map(|(_, unit)| unit.arrives.as_ref());
            arrivals.flat_map(|arrival| arrival.at.iter().copied()).collect()
        }
        Effect::BringIn { at, .. } | Effect::Terrain { at, .. } => at.clone(),
        Effect::Release(ids) => units(ids).into_iter().filter_map(|(_, unit)| unit.at).collect(),
        Effect::Hexside { at, .. } => at.iter().flat_map(|hexside| hexside.hexes()).collect(),
        _ => Vec::new(),
    }
}

/// Every hex that an event has to do with.
pub fn hexes<'a>(names: Names<'a>, event: &'a Event) -> impl Iterator<Item = Hex> {
    let places = places(names.subject.scenario, event).flat_map(|(_, hexes)| hexes).copied();
    places.chain(event.then.iter().flat_map(move |effect| effect_hexes(names, effect)))
}

/// A click in a named place picks it, and any other starts an area, which further clicks paint.
fn drag_place(scenario: &Scenario, name: &mut String, drag: &Drag) -> Option<Edit> {
    let (map, crossed) = (&scenario.map, drag.hexes(&scenario.map.grid));
    if !map.areas.contains_key(name) {
        let hex = crossed.first().filter(|_| drag.began && !drag.erasing)?;
        if let Some((place, _)) = map.places.iter().find(|(_, hexes)| hexes.contains(hex)) {
            name.clone_from(place);
            return None;
        }
        *name = starts::new_area(scenario);
    }
    let mut hexes = map.areas.get(name).cloned().unwrap_or_default();
    widgets::paint(&mut hexes, crossed, drag.erasing);
    Some(Edit::Area { name: name.clone(), hexes })
}

fn drag_effect(scenario: &Scenario, effect: &mut Effect, view: &View, drag: &Drag) {
    let grid = &scenario.map.grid;
    match effect {
        Effect::BringIn { at, .. } | Effect::Terrain { at, .. } => {
            widgets::paint(at, drag.hexes(grid), drag.erasing);
        }
        Effect::Hexside { at, .. } if drag.began => {
            let hexside = grid.hexside_at(drag.origin);
            let is_new = at.iter().all(|other| other.undirected() != hexside.undirected());
            set_feature(at, hexside, is_new && !drag.erasing);
        }
        Effect::Release(ids) if drag.began => {
            let unit = view.pointer().and_then(|at| scenario.units.get(view.unit_at(at)?));
            match unit.map(|unit| &unit.id) {
                Some(id) if drag.erasing || ids.contains(id) => ids.retain(|other| other != id),
                id => ids.extend(id.cloned()),
            }
        }
        _ => {}
    }
}

impl Tool for Events {
    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let (scenario, index) = (subject.scenario, self.selection.index);
        let Some(aim) = self.selection.aim.filter(|_| index < scenario.events.len()) else {
            // Each click goes on to the next event that has to do with the hex.
            let (names, count) = (Names { subject, index: &self.units.1 }, scenario.events.len());
            let hex = scenario.map.grid.hex_at(drag.origin);
            let is_here =
                |index: &usize| hexes(names, &scenario.events[*index]).any(|at| at == hex);
            let mut others = (1..count).map(|step| (index + step) % count).filter(|_| drag.ended);
            if let Some(next) = others.find(is_here) {
                self.selection = Selection::of(next);
            }
            return Vec::new();
        };
        let mut events = scenario.events.clone();
        let Event { when, then, .. } = &mut events[index];
        let area = match (aim, &mut when.entered, &mut when.taken) {
            (Aim::Entered, Some(name), _) | (Aim::Taken, _, Some(name)) => {
                drag_place(scenario, name, drag)
            }
            (Aim::Effect(index), ..) if index < then.len() => {
                drag_effect(scenario, &mut then[index], view, drag);
                None
            }
            _ => None,
        };
        area.into_iter().chain([Edit::Events(events)]).collect()
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let Some(event) = subject.scenario.events.get(self.selection.index) else { return };
        let names = Names { subject, index: &self.units.1 };
        let mark = |hexes: &[Hex], word: &str, color: egui::Color32| {
            for hex in hexes {
                view.tint(*hex, color.gamma_multiply(0.35));
                view.outline(*hex, color);
            }
            hexes.iter().take(1).for_each(|hex| view.tag(*hex, word, color));
        };
        places(subject.scenario, event).for_each(|(word, hexes)| mark(hexes, word, SELECTED));
        let color = view.colors.open;
        for effect in &event.then {
            match effect {
                Effect::BringIn { .. } => mark(&effect_hexes(names, effect), "Entry", color),
                Effect::Terrain { terrain, at } => {
                    mark(at, title_of(&subject.catalog.terrain, terrain), color);
                }
                Effect::Release(ids) => {
                    let units = ids.iter().filter_map(|id| names.unit(id));
                    units.for_each(|(index, _)| view.outline_unit(index, color));
                }
                Effect::Hexside { present, at, .. } => {
                    let color = if *present { color } else { view.colors.hostile };
                    at.iter().for_each(|hexside| view.mark_hexside(*hexside, color));
                }
                _ => {}
            }
        }
        let Some(pointer) = view.pointer().filter(|_| self.selection.aim.is_some()) else { return };
        match self.selection.effect(Some(event)) {
            Some(Effect::Hexside { .. }) => {
                view.hexside_at(pointer).map(|hexside| view.mark_hexside(hexside, PREVIEW))
            }
            Some(Effect::Release(_)) => {
                view.unit_at(pointer).map(|i| view.outline_unit(i, PREVIEW))
            }
            _ => view.hex_at(pointer).map(|hex| view.outline(hex, PREVIEW)),
        };
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        match self.selection.aim {
            None => "The map shows the selected event. A Map button sends your clicks to its line.",
            Some(Aim::Effect(_)) => "Click on the map to add. Shift takes out, and Escape ends.",
            Some(_) => "Click a named place, or paint an area's hexes. Shift erases; Escape ends.",
        }
    }
}
