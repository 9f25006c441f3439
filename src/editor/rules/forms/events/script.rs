//! The panel that shows the selected event as Lua.

use egui::{Button, Label, Panel, ScrollArea, Sides, Ui};

use super::lua;
use super::words::Names;
use crate::editor::desk::Desk;
use crate::editor::jump::Jump;
use crate::editor::rules::colors;
use crate::editor::rules::forms::widgets::{self, changed};
use crate::editor::theme;
use crate::problem::{Problem, Spot};
use crate::scenario::Edit;

#[derive(Default)]
pub struct ScriptView {
    pub is_open: bool,
    written: Option<Written>,
}

struct Written {
    /// The document's revision, and the event's index.
    of: (u64, usize),
    lua: String,
    /// The scenario's script is there, and can't be read.
    is_blocked: bool,
}

impl Written {
    fn new(desk: &Desk, names: Names, index: usize) -> Written {
        let (document, scenario) = (&desk.document, desk.document.scenario());
        let script = scenario.script.as_ref().map_or(Ok(String::new()), |name| document.text(name));
        Written {
            of: (document.revision(), index),
            is_blocked: script.as_ref().is_err_and(|e| e.kind() != std::io::ErrorKind::NotFound),
            lua: lua::write(&scenario.events[index], names, &script.unwrap_or_default()),
        }
    }
}

impl ScriptView {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, names: Names, index: usize) -> Option<Edit> {
        if !self.is_open {
            return None;
        }
        self.written.take_if(|written| written.of != (desk.document.revision(), index));
        let written = self.written.get_or_insert_with(|| Written::new(desk, names, index));
        let mut problems = widgets::at_spot(&desk.checker.problems, Spot::Event(index));
        let can_move = !written.is_blocked && !problems.any(Problem::is_error);
        let mut edit = None;
        let buttons = |ui: &mut Ui| {
            self.is_open ^= widgets::icon(ui, "✕", "Hide the Lua", true).clicked();
            let button = ui
                .add_enabled(can_move, Button::new("Move to the script"))
                .on_hover_text("Adds this to the scenario's script, and removes the form's event")
                .on_disabled_hover_text("Mend the errors first.");
            if button.clicked() {
                let events = &desk.document.scenario().events;
                edit = Some(Edit::Events(changed(events, |events| events.remove(index))));
                Jump::AddLua(written.lua.clone()).go(ui);
            }
            if ui.button("Copy").on_hover_text("Copies the Lua to the clipboard").clicked() {
                ui.copy_text(written.lua.clone());
            }
        };
        let panel = Panel::bottom("event as Lua").resizable(true).default_size(240.0);
        let frame = theme::panel(ui).fill(theme::of(ui).sheet);
        panel.size_range(120.0..=600.0).frame(frame).show(ui, |ui| {
            Sides::new().show(ui, |ui| ui.label(theme::title(ui, "The same, in Lua")), buttons);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.add(Label::new(colors::short(ui, &written.lua)).wrap().selectable(true));
            });
        });
        edit
    }
}
