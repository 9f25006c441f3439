//! The Charts page of Rules mode: every chart of the open scenario, with no game in play.

use egui::{Align, CentralPanel, Layout, Panel, Ui, vec2};

use super::{Found, Query};
use crate::editor::job::Job;
use crate::editor::{problems, theme};
use crate::game::{Game, Setup};
use crate::problem::Problem;
use crate::scenario::Document;

/// The height that is kept under a chart for what to expect of it.
const FOOT: f32 = 115.0;

#[derive(Default)]
pub struct ChartsPage {
    query: Query,
    /// The revision and the query that were last asked about.
    asked: Option<(u64, Query)>,
    job: Option<Job<Result<Found, Problem>>>,
    found: Option<Result<Found, Problem>>,
}

impl ChartsPage {
    pub fn show(&mut self, ui: &mut Ui, document: &Document) {
        self.found = Job::take(&mut self.job).or(self.found.take());
        if let Some(Ok(found)) = &self.found {
            let list = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    self.query.list(ui, found)
                })
            };
            let panel = theme::side_panel(ui, Panel::left("charts"), 252.0);
            panel.show(ui, |ui| theme::scrolling(ui, list));
        }
        CentralPanel::default().frame(theme::panel(ui)).show(ui, |ui| match &self.found {
            None => theme::note(ui, "Loading the rules…"),
            Some(Ok(found)) => theme::scrolling(ui, |ui| sheet(ui, &mut self.query, found)),
            Some(Err(problem)) => {
                theme::note(ui, "There are no charts to show until this is mended:");
                problems::link(ui, problem);
            }
        });
        let wanted = (document.revision(), self.query.clone());
        if self.job.is_none() && self.asked.as_ref() != Some(&wanted) {
            let (document, query) = (document.clone(), self.query.clone());
            self.asked = Some(wanted);
            self.job = Some(Job::spawn(ui, move || {
                let game = Game::at_set_up(&document, &Setup::default());
                query.ask(&game.map_err(|mut problems| problems.swap_remove(0))?)
            }));
        }
    }
}

fn sheet(ui: &mut Ui, query: &mut Query, found: &Found) {
    ui.heading(found.title());
    if !found.help().is_empty() {
        theme::note(ui, found.help());
    }
    query.form(ui, found, if ui.available_width() > 800.0 { 3 } else { 2 });
    let foot = if found.reading().is_some() { FOOT } else { 24.0 };
    let height = ui.clip_rect().bottom() - ui.cursor().top() - foot;
    let room = vec2(ui.available_width(), height.max(160.0));
    match found.grid(ui, room) {
        Ok(grid) => found.show(ui, &grid, room),
        Err(problem) => problems::link(ui, problem),
    }
}
