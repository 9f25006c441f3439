//! The Scenario page: what a scenario is called, who plays it and by which rules.

mod mods;
mod sides;

use egui::{TextEdit, Ui, vec2};

use super::widgets::{self, Filler, ICON};
use crate::catalog::Property;
use crate::editor::desk::Desk;
use crate::editor::tool::Subject;
use crate::editor::{form, theme};
use crate::problem::Spot;
use crate::scenario::{Edit, Scenario, Start};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let subject = desk.subject();
    let first: Filler = &|ui, edits| {
        facts(ui, subject.scenario, edits);
        widgets::problems(ui, &desk.checker.problems, Spot::Settings);
        sides::show(ui, subject, edits);
        mods::show(ui, &desk.document, edits);
    };
    let second: Filler = &|ui, edits| texts(ui, subject, edits);
    let third: Filler = &|ui, edits| params(ui, subject, edits);
    let edits = widgets::columns(ui, [("facts", first), ("texts", second), ("params", third)]);
    desk.apply(edits);
}

fn facts(ui: &mut Ui, scenario: &Scenario, edits: &mut Vec<Edit>) {
    theme::section(ui, "Scenario");
    form::row(ui, "Title", "", |ui| {
        edits.extend(form::required(ui, &scenario.title).map(Edit::Title));
    });
    for (label, help, value, edit) in [
        ("Author", "", &scenario.author, Edit::Author as fn(_) -> _),
        ("Version", "Your own mark for this edition.", &scenario.version, Edit::Version),
        (
            "Licence",
            "What others may do with it: CC-BY-4.0, say.",
            &scenario.licence,
            Edit::Licence,
        ),
    ] {
        form::row(ui, label, help, |ui| {
            edits.extend(form::optional(ui, value.as_deref(), "").map(edit));
        });
    }
    form::row(ui, "Turns", "The game ends after this many turns.", |ui| {
        let turns = form::whole_number(ui, scenario.turns, 1..=Scenario::MAX_TURNS);
        edits.extend(turns.map(Edit::Turns));
    });
    start(ui, scenario, edits);
}

fn start(ui: &mut Ui, scenario: &Scenario, edits: &mut Vec<Edit>) {
    let plain = Start::default();
    let start = scenario.start.as_deref().unwrap_or(&plain);
    form::row(ui, "First turn", "Play starts here, and turns keep their numbers.", |ui| {
        if let Some(turn) = form::whole_number(ui, start.turn, 1..=scenario.turns) {
            let start = Some(Start { turn, ..start.clone() }).filter(|start| *start != plain);
            edits.push(Edit::Start(start.map(Box::new)));
        }
        if *start != (Start { turn: start.turn, ..Start::default() }) {
            theme::note(ui, "It starts from a position in a game.");
            let help = "Forgets that game's phase, scores, losses and variables. The units stay.";
            if ui.button("Start afresh").on_hover_text(help).clicked() {
                edits.push(Edit::Start(None));
            }
        }
    });
}

/// Gives the new text, if it was changed.
fn prose(ui: &mut Ui, [name, hint]: [&str; 2], text: Option<&String>, rows: f32) -> Option<String> {
    let mut text = text.cloned().unwrap_or_default();
    let input = TextEdit::multiline(&mut text).hint_text(hint).id_salt(name);
    let input = input.desired_width(f32::INFINITY).desired_rows(rows as usize);
    ui.add(input.margin(vec2(8.0, 6.0))).accessible_name(name).changed().then_some(text)
}

fn texts(ui: &mut Ui, Subject { scenario, catalog }: Subject, edits: &mut Vec<Edit>) {
    let rows = (ui.available_height() - 130.0) / ui.text_style_height(&egui::TextStyle::Body);
    let (id, given) =
        (ui.scope_id().with("reader"), |text: String| Some(text).filter(|it| !it.is_empty()));
    let reader = ui.data(|data| data.get_temp::<Option<String>>(id)).flatten();
    let mut reader = reader.filter(|side| scenario.sides.contains(side));
    theme::section(ui, "Briefing");
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(&mut reader, None, "For all");
        for side in &scenario.sides {
            let title = crate::editor::tool::title_of(&catalog.sides, side);
            ui.selectable_value(&mut reader, Some(side.clone()), format!("For {title}"));
        }
    });
    let (hint, text) = match &reader {
        Some(side) => ("What only this side is told.", scenario.briefings.get(side)),
        None => ("What the players should know.", scenario.briefing.as_ref()),
    };
    let typed = ui.push_id(&reader, |ui| prose(ui, ["Briefing", hint], text, rows * 0.7)).inner;
    edits.extend(typed.map(|text| match &reader {
        Some(side) => Edit::Briefings(
            scenario.briefings.clone().into_iter().chain([(side.clone(), text)]).collect(),
        ),
        None => Edit::Briefing(given(text)),
    }));
    ui.data_mut(|data| data.insert_temp(id, reader));
    theme::section(ui, "Notes");
    let words = ["Notes", "Sources, and notes for other designers."];
    edits.extend(prose(ui, words, scenario.notes.as_ref(), rows * 0.3).map(given).map(Edit::Notes));
}

fn params(ui: &mut Ui, subject: Subject, edits: &mut Vec<Edit>) {
    let (declared, given) = (&subject.catalog.params, &subject.scenario.params);
    theme::section(ui, "Params");
    theme::note(ui, "Values that the rule set, its mods and the script leave to the scenario.");
    for param in form::listed(declared) {
        self::param(ui, param, given.get(&param.name), edits);
    }
    for (name, value) in given {
        if declared.iter().all(|param| param.name != *name) {
            widgets::line(ui, |ui| {
                let text = format!("{name}: {}", form::written(value));
                widgets::words(ui, text, widgets::rest(ui, &[ICON]));
                if widgets::remove(ui, name) {
                    edits.push(Edit::Param { name: name.clone(), value: None });
                }
            });
            theme::note(ui, "The rules don't declare this.");
        }
    }
}

fn param(ui: &mut Ui, param: &Property, given: Option<&serde_json::Value>, edits: &mut Vec<Edit>) {
    let mut set = |value| edits.push(Edit::Param { name: param.name.clone(), value });
    ui.add_space(2.0);
    widgets::line(ui, |ui| {
        widgets::cell(ui, &param.name, widgets::rest(ui, &[ICON]), |ui| {
            form::property(ui, param, given).map(&mut set)
        });
        let name = format!("Reset {}", param.title);
        let default = format!("The default is {}.", form::written(&param.default));
        if given.is_some() && widgets::icon(ui, "↺", &name, true).on_hover_text(default).clicked()
        {
            set(None);
        }
    });
    if !param.help.is_empty() {
        ui.add_space(-4.0);
        theme::note(ui, &param.help);
    }
}
