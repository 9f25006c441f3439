//! The names of victories, by the winner's lead.

use egui::Ui;

use crate::catalog::Catalog;
use crate::editor::rules::forms::widgets::{self, ICON, changed};
use crate::editor::{form, theme};
use crate::scenario::{Edit, VictoryLevel};
use crate::state::number_text;

/// What new levels are called, in turn.
const NAMES: [&str; 3] = ["Marginal", "Substantial", "Decisive"];

pub fn table(ui: &mut Ui, all: &[VictoryLevel], catalog: &Catalog) -> Option<Edit> {
    theme::section(ui, "Victory levels");
    let mut edit = None;
    let mut row = |ui: &mut Ui, index: usize| {
        let (mut level, name) = (all[index].clone(), format!("level {}", index + 1));
        widgets::words(ui, "A lead of", 56.0);
        widgets::cell(ui, &format!("Lead of {name}"), 56.0, |ui| {
            widgets::number(ui, level.lead, 0.0).map(|lead| level.lead = lead)
        });
        widgets::words(ui, "or more is", 64.0);
        widgets::cell(ui, &format!("Name of {name}"), widgets::rest(ui, &[ICON]), |ui| {
            form::required(ui, &level.name).map(|name| level.name = name)
        });
        if widgets::remove(ui, &name) {
            edit = Some(changed(all, |all| all.remove(index)));
        } else if level != all[index] {
            edit = Some(changed(all, |all| all[index] = level));
        }
    };
    ui.push_id("levels", |ui| {
        for index in 0..all.len() {
            widgets::item(ui, index, false, |ui| widgets::line(ui, |ui| row(ui, index)));
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Add a level").clicked() {
            edit = Some(changed(all, |levels| levels.push(next(all))));
        }
        theme::note(ui, &catalog.who_judges().unwrap_or_else(|| below(all)));
    });
    edit.map(Edit::VictoryLevels)
}

/// What a lead that reaches no level comes to.
fn below(all: &[VictoryLevel]) -> String {
    match all.iter().map(|level| level.lead).reduce(f64::min) {
        None => "The higher score wins, and equal scores draw.".into(),
        Some(least) if least <= 0.0 => "Equal scores draw.".into(),
        Some(least) => format!("A lead of less than {} is a draw.", number_text(least)),
    }
}

/// A level above all those there are.
fn next(all: &[VictoryLevel]) -> VictoryLevel {
    let is_taken = |name: &str| all.iter().any(|level| level.name == name);
    let unused = NAMES.iter().rev().take_while(|name| !is_taken(name)).last();
    let highest = all.iter().map(|level| level.lead).reduce(f64::max);
    VictoryLevel {
        name: unused.map_or_else(|| form::unused("Level ", is_taken), |name| (*name).into()),
        lead: highest.map_or(1.0, |lead| (lead / 10.0).floor() * 10.0 + 10.0),
    }
}
