//! The form for a scenario's title, length and params.

use egui::{TextEdit, Ui, vec2};

use crate::catalog::Catalog;
use crate::editor::{form, theme};
use crate::scenario::{Edit, Scenario};

pub(in crate::editor) fn show(ui: &mut Ui, scenario: &Scenario, catalog: &Catalog) -> Vec<Edit> {
    let mut edits = Vec::new();
    theme::section(ui, "Scenario");
    form::row(ui, "Title", "", |ui| {
        edits.extend(form::required(ui, &scenario.title).map(Edit::Title));
    });
    form::row(ui, "Author", "", |ui| {
        edits.extend(form::optional(ui, scenario.author.as_deref(), "").map(Edit::Author));
    });
    form::row(ui, "Turns", "The game ends after this many turns.", |ui| {
        let turns = form::whole_number(ui, scenario.turns, 1..=Scenario::MAX_TURNS);
        edits.extend(turns.map(Edit::Turns));
    });
    form::row(ui, "Rule set", "The scenario's file names its rule set and any mods.", |ui| {
        let names = [std::slice::from_ref(&scenario.rules), &scenario.mods].concat();
        ui.add_space(4.0);
        ui.label(names.join(" + "));
    });

    if !catalog.params.is_empty() {
        theme::section(ui, "Params");
        theme::note(ui, "The rules and the script declare these. An empty box takes the default.");
    }
    for param in form::listed(&catalog.params) {
        let value = form::property(ui, param, scenario.params.get(&param.name));
        edits.extend(value.map(|value| Edit::Param { name: param.name.clone(), value }));
    }

    theme::section(ui, "Briefing");
    let mut briefing = scenario.briefing.clone().unwrap_or_default();
    let input = TextEdit::multiline(&mut briefing).hint_text("What the players should know.");
    let input = input.id_salt("briefing").desired_width(f32::INFINITY).margin(vec2(6.0, 4.0));
    if ui.add(input).accessible_name("Briefing").changed() {
        edits.push(Edit::Briefing(Some(briefing).filter(|text| !text.is_empty())));
    }
    edits
}
