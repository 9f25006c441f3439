//! Forces mode: adds, selects, moves and deletes units.

mod roster;
mod unit_form;

use std::collections::{BTreeMap, HashSet};

use egui::{Button, CursorIcon, DragAndDrop, Key, Panel, ScrollArea, Ui};

use super::canvas::{Swatch, View, side_color};
use super::command::plain_key;
use super::desk::Desk;
use super::pointer::Drag;
use super::tool::{PREVIEW, SELECTED, Subject, Tool};
use super::{form, palette, theme};
use crate::hex::Hex;
use crate::scenario::{Edit, Scenario, Unit};

/// What a click on the map does.
#[derive(Default, PartialEq)]
enum Click {
    #[default]
    Selects,
    /// Adds a unit of this kind.
    Adds(String),
    /// Adds or removes an entry hex of the selected reinforcement.
    SetsEntry,
}

#[derive(Default)]
pub(super) struct Forces {
    click: Click,
    /// The side of new units.
    side: String,
    /// The id of the unit in the form.
    selected: Option<String>,
    /// The id of the counter pressed, and whether the pointer has since carried it off.
    pressed: Option<(String, bool)>,
    search: String,
    reveal: Option<Hex>,
}

/// The id of a unit that is dragged from the roster.
struct Carried(String);

fn find<'a>(scenario: &'a Scenario, id: &str) -> Option<(usize, &'a Unit)> {
    scenario.units.iter().enumerate().find(|(_, unit)| unit.id == id)
}

/// Moves a unit to a hex or, if it is a reinforcement, has it enter there.
fn put(scenario: &Scenario, id: &str, hex: Hex) -> Option<Edit> {
    let mut unit = find(scenario, id)?.1.clone();
    unit.at = unit.arrives.is_none().then_some(hex);
    unit.arrives.iter_mut().for_each(|arrival| arrival.at = vec![hex]);
    Some(Edit::ReplaceUnit { id: id.into(), unit })
}

impl Forces {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let form = |ui: &mut Ui| theme::scrolling(ui, |ui| self.unit_form(ui, desk.subject()));
        let edit = theme::side_panel(ui, Panel::right("unit"), 280.0).show(ui, form).inner;
        desk.apply(edit);
        desk.tool_panel(ui, self);
        let view = desk.map(ui, self, true);
        desk.apply(self.take_drop(desk.document.scenario(), &view));
    }

    /// Selects a unit, and brings it into view.
    pub fn go_to(&mut self, scenario: &Scenario, id: String) {
        self.reveal = find(scenario, &id).and_then(|(_, unit)| unit.at);
        self.selected = Some(id);
    }

    fn selection<'a>(&self, scenario: &'a Scenario) -> Option<(usize, &'a Unit)> {
        find(scenario, self.selected.as_ref()?)
    }

    fn sample(&self, kind: &str) -> Unit {
        Unit { side: self.side.clone(), kind: kind.into(), ..Unit::default() }
    }

    fn palette(&mut self, ui: &mut Ui, subject: Subject) {
        let selects = self.click == Click::Selects;
        let row = palette::row(ui, "Select and move", "Esc", selects, palette::symbol("☝"));
        if row.clicked() || plain_key(ui, Key::Escape) {
            self.click = Click::Selects;
            self.pressed = None;
        }
        theme::section(ui, "Add units");
        if !subject.scenario.sides.contains(&self.side) {
            self.side = subject.scenario.sides.first().cloned().unwrap_or_default();
        }
        ui.horizontal_wrapped(|ui| {
            for (side, title) in subject.sides() {
                let chip = egui::RichText::new("■").color(side_color(ui, &subject.scene(), side));
                let button = Button::new((chip, title)).selected(side == self.side);
                if ui.add(button).accessible_name(title).clicked() {
                    self.side = side.into();
                }
            }
        });
        let chosen = if let Click::Adds(kind) = &self.click { Some(kind.as_str()) } else { None };
        let picked = palette::kinds(ui, &subject.catalog.kinds, chosen, |painter, rect, kind| {
            Swatch::Counter(&self.sample(kind)).paint(painter, &subject.scene(), rect.shrink(1.0));
        });
        if let Some(kind) = picked {
            self.click = Click::Adds(kind);
        }
    }

    /// Places a unit that was dragged from the roster and let go over the map.
    fn take_drop(&self, scenario: &Scenario, view: &View) -> Option<Edit> {
        let carried = view.response.dnd_release_payload::<Carried>()?;
        put(scenario, &carried.0, view.hex_at(view.response.ctx.pointer_interact_pos()?)?)
    }

    fn click(&mut self, scenario: &Scenario, hex: Hex, counter: Option<String>) -> Option<Edit> {
        match &self.click {
            Click::Selects => {
                self.selected = counter;
                None
            }
            Click::Adds(kind) => {
                let ids: HashSet<&str> = scenario.units.iter().map(|unit| &*unit.id).collect();
                let id =
                    form::unused(&format!("{}-", form::slug(&self.side)), |id| ids.contains(id));
                self.selected = Some(id.clone());
                Some(Edit::AddUnit(Unit { id, at: Some(hex), ..self.sample(kind) }))
            }
            Click::SetsEntry => {
                let mut unit = self.selection(scenario)?.1.clone();
                let entries = &mut unit.arrives.as_mut()?.at;
                if !entries.contains(&hex) {
                    entries.push(hex);
                } else if entries.len() > 1 {
                    entries.retain(|entry| *entry != hex);
                }
                Some(Edit::ReplaceUnit { id: unit.id.clone(), unit })
            }
        }
    }
}

impl Tool for Forces {
    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        ui.add_space(2.0);
        let area = ScrollArea::vertical().id_salt("kinds").max_height(ui.available_height() / 2.0);
        area.show(ui, |ui| self.palette(ui, subject));
        self.roster(ui, subject);
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, view: &View, drag: &Drag) -> Vec<Edit> {
        let (scenario, grid) = (subject.scenario, &subject.scenario.map.grid);
        if drag.erasing {
            self.click = Click::Selects;
        }
        let (from, to) = (grid.hex_at(drag.origin), grid.hex_at(drag.last()));
        if drag.began {
            let hex = grid.center(from);
            let offset = egui::vec2(drag.origin[0] - hex[0], drag.origin[1] - hex[1]);
            let counter = view.unit_at(view.center(from) + offset * view.radius());
            let unit = counter.and_then(|index| scenario.units.get(index));
            self.pressed = unit.map(|unit| (unit.id.clone(), false));
        }
        if let Some((id, carried)) = &mut self.pressed
            && from != to
        {
            (self.selected, *carried) = (Some(id.clone()), true);
        }
        if !drag.ended {
            return Vec::new();
        }
        Vec::from_iter(match self.pressed.take() {
            _ if !grid.contains(to) => None,
            Some((id, true)) => put(scenario, &id, to),
            pressed if from == to => self.click(scenario, to, pressed.map(|pressed| pressed.0)),
            _ => None,
        })
    }

    fn overlay(&self, subject: Subject, view: &View) {
        let (scene, ctx) = (subject.scene(), &view.response.ctx);
        let mut first_turns = BTreeMap::new();
        for arrival in scene.units.iter().filter_map(|unit| unit.arrives.as_ref()) {
            for hex in &arrival.at {
                let first = first_turns.entry(*hex).or_insert(arrival.turn);
                *first = arrival.turn.min(*first);
            }
        }
        for (hex, turn) in first_turns {
            view.tag(hex, &format!("Turn {turn}"), theme::LIGHT.accent);
        }
        if let Some((index, unit)) = self.selection(subject.scenario) {
            unit.at.into_iter().for_each(|hex| view.tint(hex, SELECTED.gamma_multiply(0.7)));
            view.outline_unit(index, SELECTED);
            if let Some(arrival) = &unit.arrives {
                for hex in &arrival.at {
                    view.outline(*hex, SELECTED);
                    view.tag(*hex, &format!("Turn {}", arrival.turn), SELECTED);
                }
            }
        }
        let pointer = ctx.pointer_interact_pos().filter(|_| view.response.contains_pointer());
        let Some((pointer, hex)) = pointer.and_then(|at| Some((at, view.hex_at(at)?))) else {
            return;
        };
        let from_roster = DragAndDrop::payload::<Carried>(ctx).map(|carried| carried.0.clone());
        let from_map = self.pressed.clone().filter(|_| view.response.dragged()).map(|(id, _)| id);
        let carried = from_roster.or(from_map).and_then(|id| find(subject.scenario, &id));
        match (carried, &self.click) {
            (Some((_, unit)), _) => {
                ctx.set_cursor_icon(CursorIcon::Grabbing);
                view.ghost(&scene, unit, pointer);
            }
            (None, Click::Adds(kind)) => view.ghost(&scene, &self.sample(kind), view.center(hex)),
            (None, Click::SetsEntry) => {}
            (None, Click::Selects) => {
                if let Some(unit) = view.unit_at(pointer).and_then(|index| scene.units.get(index)) {
                    ctx.set_cursor_icon(CursorIcon::Grab);
                    view.response.clone().on_hover_text_at_pointer(unit.title());
                }
                return;
            }
        }
        view.outline(hex, PREVIEW);
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.reveal.take()
    }

    fn hint(&self) -> &'static str {
        match self.click {
            Click::Selects => {
                "Click a counter to edit it, or drag it to move it. Delete removes it."
            }
            Click::Adds(_) => "Click a hex to add a unit. Esc goes back to selecting.",
            Click::SetsEntry => "Click hexes to add or remove entry hexes. Esc ends this.",
        }
    }
}
