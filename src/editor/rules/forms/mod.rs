//! The pages of Rules mode that need no code.

mod objectives;
mod settings;

use egui::{CentralPanel, Ui};

use super::Page;
use crate::editor::desk::Desk;
use crate::editor::theme;

#[derive(Default)]
pub(in crate::editor) struct Forms {
    event: Option<usize>,
    objective: Option<usize>,
    objectives: objectives::ObjectiveTool,
}

impl Forms {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, page: Page) {
        if page == Page::Victory {
            desk.tool_panel(ui, &mut self.objectives);
            return drop(desk.map(ui, &mut self.objectives, true));
        }
        let subject = desk.subject();
        let form = |ui: &mut Ui| {
            theme::scrolling(ui, |ui| settings::show(ui, subject.scenario, subject.catalog))
        };
        let edits = CentralPanel::default().show(ui, form).inner;
        desk.apply(edits);
    }

    pub fn select_event(&mut self, index: usize) {
        self.event = Some(index);
    }

    pub fn select_objective(&mut self, index: usize) {
        self.objective = Some(index);
    }

    pub fn hint(&self, _page: Page) -> &'static str {
        "Point at a param's name to see what it does."
    }
}
