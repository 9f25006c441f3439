//! The pages of Rules mode that need no code.
//!
//! Invariant: whatever is half made here can be saved and opened again. What it still lacks is a
//! problem, shown beside it.

mod campaign;
mod events;
mod picker;
mod scenario;
mod victory;
mod widgets;

use egui::Ui;

use super::Page;
use crate::editor::desk::Desk;
use crate::editor::tool::Tool;

#[derive(Default)]
pub(in crate::editor) struct Forms {
    victory: victory::Victory,
    events: events::Events,
}

impl Forms {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, page: Page) {
        match page {
            Page::Victory => self.victory.show(ui, desk),
            Page::Events => self.events.show(ui, desk),
            Page::Campaign => campaign::show(ui, desk),
            _ => scenario::show(ui, desk),
        }
    }

    pub fn select_event(&mut self, index: usize) {
        self.events.select(index);
    }

    pub fn select_objective(&mut self, index: usize) {
        self.victory.select_objective(index);
    }

    pub fn hint(&self, page: Page) -> &'static str {
        match page {
            Page::Victory => self.victory.hint(),
            Page::Events => self.events.hint(),
            _ => "Each value is taken as you type it.",
        }
    }
}
