//! The half of an event's form that says what it does.

use egui::{Button, Popup, RichText, TextEdit, Ui, vec2};

use super::{Aim, Form, caution, starts};
use crate::catalog::Kind;
use crate::editor::rules::forms::picker::{self, Entry};
use crate::editor::rules::forms::widgets::{self, ICON};
use crate::editor::tool::title_of;
use crate::editor::{form, theme};
use crate::hex::{Hex, Hexside};
use crate::scenario::{Edit, Effect, Unit};

/// The field that keeps a unit still until it is released.
const HELD: &str = "held";
/// The most units or hexsides that get a button each.
const CHIPS: usize = 12;

fn is_held(unit: &Unit) -> bool {
    unit.fields.get(HELD).is_some_and(|held| *held == true)
}

/// Whether a unit is still off the map once the game is set up.
fn is_waiting(unit: &Unit) -> bool {
    unit.at.is_none() && unit.deploys.is_none()
}

impl Form<'_> {
    pub(super) fn then(&mut self, ui: &mut Ui, effects: &mut Vec<Effect>) {
        theme::section(ui, "Then, in order");
        let (count, mut swap, mut gone) = (effects.len(), None, None);
        for (index, effect) in effects.iter_mut().enumerate() {
            let contents = |ui: &mut Ui| {
                widgets::line(ui, |ui| {
                    let (title, name) = (starts::title(effect), format!("effect {}", index + 1));
                    let title = RichText::new(title).font(theme::serif(13.0));
                    widgets::words(ui, title, widgets::rest(ui, &[ICON; 3]));
                    swap = swap.or(widgets::reorder(ui, &name, index, count).zip(Some(index)));
                    gone = gone.or(widgets::remove(ui, &name).then_some(index));
                });
                self.effect(ui, Aim::Effect(index), effect);
            };
            widgets::item(ui, index, false, |ui| drop(widgets::card(ui, false).show(ui, contents)));
        }
        if let Some((a, b)) = swap {
            effects.swap(a, b);
            *self.aim = None;
        } else if let Some(index) = gone {
            effects.remove(index);
            *self.aim = None;
        }
        Popup::menu(&ui.button("Add an effect")).show(|ui| {
            for (title, effect) in starts::effects(self.names.subject) {
                if ui.button(title).clicked() {
                    *self.aim = starts::wants_map(&effect).then_some(Aim::Effect(effects.len()));
                    effects.push(effect);
                }
            }
        });
    }

    fn effect(&mut self, ui: &mut Ui, aim: Aim, effect: &mut Effect) {
        let subject = self.names.subject;
        match effect {
            Effect::Message(text) => {
                let input = TextEdit::multiline(text).desired_rows(2).id_salt("message");
                ui.add(input.desired_width(f32::INFINITY).margin(vec2(6.0, 4.0)))
                    .accessible_name("Message");
            }
            Effect::BringIn { units, at } => self.bring_in(ui, aim, units, at),
            Effect::Release(units) => self.release(ui, aim, units),
            Effect::Terrain { terrain, at } => {
                ui.name_inputs("New terrain", |ui| kind(ui, &subject.catalog.terrain, terrain));
                self.hexes(ui, aim, "Hexes", "Click or type the hexes", at);
            }
            Effect::Hexside { feature, present, at } => {
                self.hexside(ui, aim, feature, present, at);
            }
            Effect::Score { side, points } => widgets::line(ui, |ui| {
                widgets::cell(ui, "Scoring side", widgets::rest(ui, &[44.0, 72.0]), |ui| {
                    form::choice(ui, side, subject.sides()).map(|name| *side = name)
                });
                widgets::words(ui, "scores", 44.0);
                widgets::cell(ui, "Points", 72.0, |ui| {
                    *points = widgets::number(ui, *points, f64::MIN).unwrap_or(*points);
                });
            }),
            Effect::SetFlag(flag) => self.flag(ui, "Flag to set", flag),
            Effect::Finish { level, winner } => {
                form::row(ui, "Winner", "", |ui| widgets::side_or(ui, subject, "Nobody", winner));
                form::row(ui, "Result", "What the ending is called.", |ui| {
                    form::required(ui, level).map(|name| *level = name)
                });
            }
        }
    }

    fn hexes(&mut self, ui: &mut Ui, aim: Aim, name: &str, hint: &str, at: &mut Vec<Hex>) {
        let grid = &self.names.subject.scenario.map.grid;
        self.with_map(ui, aim, name, |ui| {
            if let Some(typed) = widgets::hexes(ui, grid, at, hint) {
                *at = typed;
            }
        });
    }

    fn hexside(
        &mut self,
        ui: &mut Ui,
        aim: Aim,
        feature: &mut String,
        present: &mut bool,
        at: &mut Vec<Hexside>,
    ) {
        let subject = self.names.subject;
        self.with_map(ui, aim, "Hexsides", |ui| {
            widgets::line(ui, |ui| {
                widgets::cell(ui, "Add or remove", 90.0, |ui| {
                    let ways = ["Add", "Remove"].map(|way| (way, way));
                    *present ^= form::choice(ui, ways[usize::from(!*present)].0, ways).is_some();
                });
                widgets::cell(ui, "Feature", widgets::rest(ui, &[]), |ui| {
                    kind(ui, &subject.catalog.hexsides, feature);
                });
            });
        });
        if at.is_empty() {
            caution(ui, "Click the hexside on the map.");
        }
        let drawn = subject.scenario.map.hexsides.get(feature).map_or(&[][..], Vec::as_slice);
        let is_bare = |at: &&Hexside| drawn.iter().all(|side| side.undirected() != at.undirected());
        if let Some(bare) = at.iter().take(CHIPS).filter(|_| !*present).find(is_bare) {
            let label = subject.scenario.map.grid.hexside_label(*bare);
            caution(ui, &format!("The map starts with none to remove at {label}."));
        }
        chips(ui, at, |hexside| subject.scenario.map.grid.hexside_label(*hexside));
    }

    fn bring_in(&mut self, ui: &mut Ui, aim: Aim, ids: &mut Vec<String>, at: &mut Vec<Hex>) {
        let names = self.names;
        pick_units(ui, names, "Units to bring in", ids, is_waiting);
        unit_chips(ui, names, ids);
        self.hexes(ui, aim, "Entry hexes", "At their own entry hexes", at);
        let is_placed = |id: &&String| names.unit(id).is_some_and(|(_, unit)| !is_waiting(unit));
        let placed: Vec<_> = ids.iter().filter(is_placed).collect();
        if !placed.is_empty() {
            caution(ui, &format!("On the map from the start: {}.", names.units(&placed)));
        }
    }

    fn release(&mut self, ui: &mut Ui, aim: Aim, ids: &mut Vec<String>) {
        let (names, name) = (self.names, "Units to release");
        self.with_map(ui, aim, name, |ui| pick_units(ui, names, name, ids, is_held));
        unit_chips(ui, names, ids);
        let known = ids.iter().filter_map(|id| names.unit(id));
        let free: Vec<_> = known.filter(|(_, unit)| !is_held(unit)).collect();
        if free.is_empty() {
            return;
        }
        let titles = names.units(&Vec::from_iter(free.iter().map(|(_, unit)| &unit.id)));
        let (verb, them) = if free.len() == 1 { ("is", "it") } else { ("are", "them") };
        caution(ui, &format!("{titles} {verb} not held, and may move from the start."));
        if ui.button(format!("Hold {them} until then")).clicked() {
            let hold = |(index, unit): (usize, &Unit)| {
                let mut unit = unit.clone();
                unit.fields.insert(HELD.into(), true.into());
                (index, unit)
            };
            self.edits.push(Edit::ReplaceUnits(free.into_iter().map(hold).collect()));
        }
    }
}

fn kind<Look>(ui: &mut Ui, kinds: &[Kind<Look>], chosen: &mut String) {
    if let Some(name) = form::choice(ui, chosen, kinds.iter().map(|k| (&*k.name, &*k.title))) {
        *chosen = name;
    }
}

/// The button that lists the scenario's units, those that `suit` first.
fn pick_units(
    ui: &mut Ui,
    names: super::Names,
    name: &str,
    ids: &mut Vec<String>,
    suit: fn(&Unit) -> bool,
) {
    let find = |search: &str| {
        let units = &names.subject.scenario.units;
        let ordered = units.iter().filter(|u| suit(u)).chain(units.iter().filter(|u| !suit(u)));
        let entry = |unit: &Unit| {
            let state = [(is_held(unit), "held"), (is_waiting(unit), "waiting")];
            let state = state.into_iter().filter(|(is, _)| *is).map(|(_, word)| word);
            let side = title_of(&names.subject.catalog.sides, &unit.side);
            let aside: Vec<_> = state.chain([side]).chain(unit.formation.as_deref()).collect();
            Entry { name: unit.id.clone(), title: unit.title().into(), aside: aside.join(" · ") }
        };
        picker::matching(search, ordered.map(entry))
    };
    let text = match ids.len() {
        0 => "Pick the units".into(),
        count => crate::words::count(count, "unit"),
    };
    picker::many(&picker::button(ui, name, &text), ids, find);
}

fn unit_chips(ui: &mut Ui, names: super::Names, ids: &mut Vec<String>) {
    chips(ui, ids, |id| names.units(&[id]));
}

/// A button for each of the first few items, which takes it out.
fn chips<T>(ui: &mut Ui, items: &mut Vec<T>, title: impl Fn(&T) -> String) {
    if items.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let mut gone = None;
        for (index, title) in items.iter().take(CHIPS).map(title).enumerate() {
            let chip = Button::new(RichText::new(format!("{title:.32}  ✕")).size(12.0));
            let name = format!("Take out {title}");
            if ui.add(chip.corner_radius(12)).accessible_name(name).clicked() {
                gone = Some(index);
            }
        }
        if items.len() > CHIPS {
            ui.weak(format!("and {} more", items.len() - CHIPS));
            if ui.button("Take out all").clicked() {
                items.clear();
            }
        }
        gone.map(|index| items.remove(index));
    });
}
