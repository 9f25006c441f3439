//! Rules mode: forms for everyday rules, and Lua for the rest.

pub(super) mod code;
mod colors;
mod console;
mod draft;
mod examples;
mod files;
mod forms;
mod help;
mod library;
mod reference;
mod script;
mod search;
mod sheet;
mod starters;
mod testing;
mod typing;

use egui::{Panel, Ui};

use super::charts::ChartsPage;
use super::desk::Desk;
use super::play::Play;
use super::theme;
use forms::Forms;
use script::ScriptPane;
use testing::TestsPage;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Page {
    #[default]
    Scenario,
    Victory,
    Events,
    Campaign,
    Charts,
    Lua,
    Tests,
}

const PAGES: [(Page, &str, &str); 7] = [
    (Page::Scenario, "Scenario", "Title, sides, turns, mods and params"),
    (Page::Victory, "Victory", "Objectives, exits and victory levels"),
    (Page::Events, "Events", "What happens when, with no code"),
    (Page::Campaign, "Campaign", "The calendar, the tracks, and who owns each place, area and box"),
    (Page::Charts, "Charts", "The rules' charts, and the chances for any strengths and modifiers"),
    (Page::Lua, "Lua", "The scenario's script, the rules that it builds on, and a console"),
    (Page::Tests, "Tests", "The rule tests of the scenario, its rule set and its mods"),
];

#[derive(Default)]
pub(super) struct Rules {
    pub page: Page,
    pub forms: Forms,
    pub script: ScriptPane,
    charts: ChartsPage,
    tests: TestsPage,
}

impl Rules {
    /// With `list_problems`, a script's problems are listed under it.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, play: &mut Play, list_problems: bool) {
        let pages = |ui: &mut Ui| {
            for (page, title, help) in PAGES {
                ui.selectable_value(&mut self.page, page, title).on_hover_text(help);
            }
        };
        let frame = theme::panel(ui).inner_margin(egui::Margin::symmetric(12, 4));
        Panel::top("rules pages").frame(frame).show(ui, |ui| ui.horizontal(pages));
        if self.page == Page::Lua {
            let edits = self.script.show(ui, desk, play, list_problems);
            desk.apply(edits);
        } else if self.page == Page::Charts {
            self.charts.show(ui, &desk.document);
        } else if self.page == Page::Tests {
            let edit = self.tests.show(ui, &desk.document);
            desk.apply(edit);
        } else {
            self.forms.show(ui, desk, self.page);
        }
    }

    pub fn hint(&self) -> &'static str {
        match self.page {
            Page::Lua => self.script.hint(),
            Page::Charts => "The charts are shown with every mod and patch. Nothing here is saved.",
            Page::Tests => "Tests run again after each change. Click one to see its Lua.",
            page => self.forms.hint(page),
        }
    }
}
