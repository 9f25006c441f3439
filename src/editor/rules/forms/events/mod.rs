//! The Events page: a list of sentences, the map, and the form of the selected event.

mod list;
mod lua;
mod marks;
mod script;
mod starts;
mod then;
mod when;
mod words;

use egui::{Key, Panel, RichText, Ui};

use super::picker::{self, Entry};
use super::widgets::{self, changed};
use crate::editor::command::plain_key;
use crate::editor::desk::Desk;
use crate::editor::{form, theme};
use crate::hex::Hex;
use crate::problem::Spot;
use crate::scenario::{Document, Edit, Effect, Event};
use words::{Names, UnitIndex};

/// The part of the selected event that takes the map's clicks.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Entered,
    Taken,
    /// The effect at this index.
    Effect(usize),
}

/// Which event is open, and what the map does for it.
#[derive(Default)]
struct Selection {
    index: usize,
    aim: Option<Aim>,
    /// It is to be brought into sight, in the list and on the map.
    sought: bool,
}

impl Selection {
    fn of(index: usize) -> Selection {
        Selection { index, aim: None, sought: true }
    }

    /// The effect that takes the map's clicks.
    fn effect<'a>(&self, event: Option<&'a Event>) -> Option<&'a Effect> {
        let Some(Aim::Effect(index)) = self.aim else { return None };
        event?.then.get(index)
    }
}

#[derive(Default)]
pub struct Events {
    selection: Selection,
    reveal: Option<Hex>,
    /// The units at a revision of the document.
    units: (Option<u64>, UnitIndex),
    script: script::ScriptView,
}

/// What the parts of an event's form share.
struct Form<'a> {
    names: Names<'a>,
    document: &'a Document,
    aim: &'a mut Option<Aim>,
    /// Changes to anything but the event.
    edits: &'a mut Vec<Edit>,
}

impl Events {
    pub fn select(&mut self, index: usize) {
        self.selection = Selection::of(index);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        self.refresh(&desk.document);
        self.selection.aim.take_if(|_| plain_key(ui, Key::Escape));
        if self.selection.index < desk.document.scenario().events.len() {
            let form = |ui: &mut Ui| theme::scrolling(ui, |ui| self.form(ui, desk));
            let edits = theme::side_panel(ui, Panel::right("event"), 350.0).show(ui, form).inner;
            desk.apply(edits);
            let names = Names { subject: desk.subject(), index: &self.units.1 };
            // It lies under both the list and the map, to have room for whole lines.
            let edit = self.script.show(ui, desk, names, self.selection.index);
            desk.apply(edit);
        }
        let names = Names { subject: desk.subject(), index: &self.units.1 };
        if self.selection.sought {
            let event = names.subject.scenario.events.get(self.selection.index);
            self.reveal = event.and_then(|event| marks::hexes(names, event).next());
        }
        let list = |ui: &mut Ui| list::show(ui, names, &desk.checker.problems, &mut self.selection);
        let edit = theme::side_panel(ui, Panel::left("events"), 290.0).show(ui, list).inner;
        desk.apply(edit);
        let event = desk.document.scenario().events.get(self.selection.index);
        let picks_units = matches!(self.selection.effect(event), Some(Effect::Release(_)));
        desk.map(ui, self, picks_units);
    }

    fn refresh(&mut self, document: &Document) {
        let (revision, scenario) = (Some(document.revision()), document.scenario());
        if self.units.0 != revision {
            self.units = (revision, words::unit_index(scenario));
        }
        if self.selection.index >= scenario.events.len() {
            self.selection.index = scenario.events.len().saturating_sub(1);
            self.selection.aim = None;
        }
    }

    fn form(&mut self, ui: &mut Ui, desk: &Desk) -> Vec<Edit> {
        let (all, index) = (&desk.document.scenario().events, self.selection.index);
        let (mut event, mut edits): (Event, _) = (all[index].clone(), Vec::new());
        let mut form = Form {
            names: Names { subject: desk.subject(), index: &self.units.1 },
            document: &desk.document,
            aim: &mut self.selection.aim,
            edits: &mut edits,
        };
        ui.push_id(index, |ui| {
            ui.add_space(4.0);
            widgets::line(ui, |ui| {
                widgets::cell(ui, "Name", widgets::rest(ui, &[100.0]), |ui| {
                    let typed =
                        form::optional(ui, event.name.as_deref(), "Name, for log and score");
                    typed.map(|name| event.name = name)
                });
                ui.add(egui::Button::new("Show as Lua").selected(self.script.is_open))
                    .on_hover_text("The same event as a script to grow from")
                    .clicked()
                    .then(|| self.script.is_open ^= true);
            });
            ui.push_id("when", |ui| form.when(ui, &mut event));
            ui.add_space(4.0);
            ui.push_id("then", |ui| form.then(ui, &mut event.then));
            ui.add_space(4.0);
            widgets::problems(ui, &desk.checker.problems, Spot::Event(index));
        });
        if event != all[index] {
            edits.push(Edit::Events(changed(all, |all| all[index] = event)));
        }
        edits
    }
}

impl Form<'_> {
    /// A line with an input, and the switch that sends the map's clicks to it.
    fn with_map(&mut self, ui: &mut Ui, aim: Aim, name: &str, add: impl FnOnce(&mut Ui)) {
        widgets::line(ui, |ui| {
            widgets::cell(ui, name, widgets::rest(ui, &[widgets::MAP_SWITCH]), add);
            let on = *self.aim == Some(aim);
            if widgets::map_switch(ui, &format!("{name}: click on the map"), on) {
                *self.aim = (!on).then_some(aim);
            }
        });
    }

    /// Picks one of the flags that events or the script use, or a new one as it is typed.
    fn flag(&self, ui: &mut Ui, name: &str, flag: &mut String) {
        let scenario = self.document.scenario();
        let find = |search: &str| {
            let script = scenario.script.as_ref().and_then(|name| self.document.text(name).ok());
            let script = script.unwrap_or_default();
            let variables = script
                .split("g.vars.")
                .skip(1)
                .filter_map(|after| after.split(|c: char| !c.is_alphanumeric() && c != '_').next());
            let known: indexmap::IndexSet<&str> =
                starts::flags(scenario).chain(variables).collect();
            let entries = known.iter().filter(|flag| !flag.is_empty()).map(|f| Entry::new(f, ""));
            let mut found = picker::matching(search, entries);
            if !search.is_empty() && !known.contains(search) {
                found.push(Entry::new(search, "a new flag"));
            }
            found
        };
        let button = picker::button(ui, name, flag).on_hover_text("Pick a flag, or type a new one");
        if let Some(picked) = picker::one(&button, find) {
            *flag = picked;
        }
    }
}

/// Points out what would keep a part of an event from doing anything.
fn caution(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).color(theme::of(ui).warning)).wrap());
}
