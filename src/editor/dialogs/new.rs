//! Asks for a new scenario's title, rule set and size.

use egui::{RichText, Ui};

use super::{Reply, buttons, first_box, modal};
use crate::editor::{form, theme};
use crate::game::{check, rule_sets};
use crate::hex::Grid;
use crate::scenario::Document;

pub(in crate::editor) struct NewDialog {
    title: String,
    rules: String,
    columns: String,
    rows: String,
    has_had_keyboard: bool,
}

impl Default for NewDialog {
    fn default() -> NewDialog {
        NewDialog {
            title: "Untitled".into(),
            rules: rule_sets().first().copied().unwrap_or_default().into(),
            columns: "20".into(),
            rows: "15".into(),
            has_had_keyboard: false,
        }
    }
}

impl NewDialog {
    pub fn show(&mut self, ui: &Ui) -> Reply<Document> {
        modal(ui, "New scenario", |ui| {
            form::row(ui, "Title", "", |ui| {
                first_box(ui, &mut self.title, &mut self.has_had_keyboard);
            });
            form::row(ui, "Rule set", "It supplies the terrain, units and sides.", |ui| {
                let options = rule_sets().into_iter().map(|name| (name, name));
                if let Some(rules) = form::choice(ui, &self.rules, options) {
                    self.rules = rules;
                }
            });
            let [columns, rows] =
                [("Columns", &mut self.columns), ("Rows", &mut self.rows)].map(|(label, text)| {
                    form::row(ui, label, "", |ui| {
                        ui.add(form::text_box(text));
                        let size = form::parse_whole_number(text.trim(), &(1..=Grid::MAX_SIDE));
                        size.map_err(|cause| {
                            ui.label(RichText::new(cause).color(theme::of(ui).error))
                        })
                        .ok()
                    })
                });
            let title = self.title.trim();
            let size = columns.zip(rows).filter(|_| !title.is_empty());
            let (columns, rows) =
                buttons(ui, "Create", size.is_some(), |_| {}).then_some(size)??;
            Some(blank(title, &self.rules, Grid::new(columns, rows)))
        })
    }
}

/// A scenario with the rule set's first terrain and its first two sides.
fn blank(title: &str, rules: &str, grid: Grid) -> Document {
    let mut sides = vec!["blue".to_owned(), "red".to_owned()];
    let trial = Document::blank(title, rules, &sides, Grid::new(1, 1), "clear");
    let catalog = check(&trial).catalog.unwrap_or_default();
    if let [first, second, ..] = &catalog.sides[..] {
        sides = vec![first.name.clone(), second.name.clone()];
    }
    let terrain = catalog.terrain.first().map_or("clear", |kind| &kind.name);
    Document::blank(title, rules, &sides, grid, terrain)
}
