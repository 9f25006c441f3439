//! The Victory page: what scores, and what lead wins.
//!
//! Invariant: a click on the map never leaves an objective or an exit with no hex.

mod exits;
mod levels;
mod objectives;

use egui::{Key, Panel, Ui};

use super::widgets;
use crate::editor::canvas::View;
use crate::editor::command::plain_key;
use crate::editor::desk::Desk;
use crate::editor::jump::Jump;
use crate::editor::pointer::Drag;
use crate::editor::theme;
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::hex::Hex;
use crate::problem::Spot;
use crate::scenario::Edit;

const EXAMPLE: &str = include_str!("verdict.lua");

#[derive(Default)]
pub struct Victory {
    objectives: objectives::Objectives,
    /// The exit that takes the map's clicks. One past the last is a new one.
    exit: Option<usize>,
}

impl Victory {
    pub fn select_objective(&mut self, index: usize) {
        self.objectives.select(index);
        self.exit = None;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (subject, problems) = (desk.subject(), &desk.checker.problems);
        self.exit
            .take_if(|exit| *exit > subject.scenario.exits.len() || plain_key(ui, Key::Escape));
        let mut edits = Vec::new();
        let tables = |ui: &mut Ui| {
            let selected = self.objectives.selected;
            edits.extend(self.objectives.table(ui, subject, problems));
            self.exit.take_if(|_| selected != self.objectives.selected);
            ui.add_space(6.0);
            edits.extend(exits::table(ui, subject, &mut self.exit));
            ui.add_space(6.0);
            edits.extend(levels::table(ui, &subject.scenario.victory_levels, subject.catalog));
            widgets::problems(ui, problems, Spot::Scoring);
            ui.add_space(6.0);
            odd_cases(ui);
        };
        theme::side_panel(ui, Panel::left("victory"), 440.0)
            .show(ui, |ui| widgets::scrolling(ui, tables));
        desk.apply(edits);
        desk.map(ui, self, false);
    }
}

fn odd_cases(ui: &mut Ui) {
    theme::section(ui, "Odd cases");
    theme::note(
        ui,
        "An event can score points or end the game at once. For anything else, a script wraps the \
         verdict. The example makes a victory that cost too much a draw.",
    );
    if ui.button("Add the example to the script").on_hover_text(EXAMPLE.trim_end()).clicked() {
        Jump::AddLua(EXAMPLE.into()).go(ui);
    }
}

impl Tool for Victory {
    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        Vec::from_iter(match &mut self.exit {
            Some(exit) => exits::drag(subject.scenario, exit, drag),
            None => self.objectives.drag(subject.scenario, drag),
        })
    }

    fn overlay(&self, subject: Subject, view: &View) {
        self.objectives.overlay(subject, view, self.exit.is_none());
        exits::overlay(subject, view, self.exit);
        if let Some(hex) = view.pointer().and_then(|at| view.hex_at(at)) {
            view.outline(hex, PREVIEW);
        }
    }

    fn take_reveal(&mut self) -> Option<Hex> {
        self.objectives.reveal.take()
    }

    fn hint(&self) -> &'static str {
        match self.exit {
            Some(_) => "Click or drag over the exit's hexes. Shift erases, and Escape ends.",
            None => "Click to add or select an objective, and drag to extend it. Shift erases.",
        }
    }
}
