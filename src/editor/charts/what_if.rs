//! Choosing a chart to look at, and the values to try on it.

use egui::{Button, DragValue, Ui};
use serde_json::{Map, Value as Json};

use super::Grid;
use crate::catalog::{Property, PropertyType};
use crate::editor::{form, theme};
use crate::game::{Aid, Chart, Game, Reading};
use crate::problem::Problem;
use crate::state::json_number;

#[derive(Clone, PartialEq)]
enum Pick {
    Aid(String),
    /// A chart or a declaration, as the scripts hold it.
    Plain(String),
}

/// What to show. At first, or if its pick is gone, that is the first chart there is.
#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pick: Option<Pick>,
    /// The assessment that the inputs start from.
    start: Map<String, Json>,
    changed: Map<String, Json>,
}

enum Sheet {
    Aid(Box<Reading>),
    Plain(Chart),
}

/// The answer to a [`Query`].
pub struct Found {
    aids: Vec<Aid>,
    plain: Vec<String>,
    pick: Pick,
    sheet: Result<Sheet, Problem>,
}

impl Query {
    /// A what-if that starts from an attack or a roll.
    pub fn from_reading(reading: &Reading) -> Query {
        let pick = Some(Pick::Aid(reading.aid.name.clone()));
        Query { pick, start: reading.assessment.clone(), changed: Map::new() }
    }

    fn inputs(&self, aid: &Aid) -> Map<String, Json> {
        let mut values = aid.inputs_from(&self.start);
        for input in &aid.inputs {
            let changed = self.changed.get(&input.name).and_then(|value| input.accept(value).ok());
            values.extend(changed.map(|value| (input.name.clone(), value)));
        }
        values
    }

    pub fn ask(&self, game: &Game) -> Result<Found, Problem> {
        let (aids, plain) = (game.aids(), game.chart_names()?);
        let aid = match &self.pick {
            Some(Pick::Plain(name)) if plain.contains(name) => None,
            Some(Pick::Aid(name)) => aids.iter().find(|aid| aid.name == *name).or(aids.first()),
            _ => aids.first(),
        };
        let (pick, sheet) = match (aid, &self.pick) {
            (Some(aid), _) => {
                let reading = game.what_if(&aid.name, &self.inputs(aid));
                (Pick::Aid(aid.name.clone()), reading.map(|it| Sheet::Aid(it.into())))
            }
            (None, pick) => {
                let is_picked = |name: &&String| *pick == Some(Pick::Plain(name.to_string()));
                let name = plain.iter().find(is_picked).or(plain.first());
                let name = name.cloned().unwrap_or_default();
                (Pick::Plain(name.clone()), game.chart(&name).map(Sheet::Plain))
            }
        };
        Ok(Found { aids, plain, pick, sheet })
    }

    /// A line for each chart, which a click picks. The next aid starts from the values on show.
    pub fn list(&mut self, ui: &mut Ui, found: &Found) {
        let mut line = |ui: &mut Ui, pick: Pick, title: &str| {
            if ui.add(Button::selectable(pick == found.pick, title).truncate()).clicked() {
                if let Some(reading) = found.reading() {
                    *self = Query::from_reading(reading);
                }
                self.pick = Some(pick);
            }
        };
        found.aids.iter().for_each(|aid| line(ui, Pick::Aid(aid.name.clone()), &aid.title));
        theme::section(ui, "As the scripts hold them");
        found.plain.iter().for_each(|name| line(ui, Pick::Plain(name.clone()), name));
    }

    /// The inputs of the aid on show, `across` to a line.
    pub fn form(&mut self, ui: &mut Ui, found: &Found, across: usize) {
        let Some(aid) = found.aid().filter(|aid| !aid.inputs.is_empty()) else { return };
        let values = self.inputs(aid);
        let lines = egui::Grid::new(("inputs", &aid.name)).spacing([10.0, 4.0]);
        lines.show(ui, |ui| {
            for line in form::listed(&aid.inputs).chunks(across) {
                for input in line {
                    let label = ui.label(&input.title);
                    if !input.help.is_empty() {
                        label.on_hover_text(&input.help);
                    }
                    let widgets = |ui: &mut Ui| {
                        ui.name_inputs(&input.title, |ui| edit(ui, input, &values[&input.name]))
                    };
                    let value = ui.push_id(&input.name, |ui| ui.horizontal(widgets).inner).inner;
                    self.changed.extend(value.map(|value| (input.name.clone(), value)));
                }
                ui.end_row();
            }
        });
    }
}

/// Gives an input's new value.
fn edit(ui: &mut Ui, input: &Property, value: &Json) -> Option<Json> {
    /// The bound of a number that the rules give none.
    const FAR: f64 = 1e6;
    match input.kind {
        PropertyType::Integer | PropertyType::Number => {
            ui.spacing_mut().item_spacing.x = 2.0;
            let (min, max) = (input.min.unwrap_or(-FAR), input.max.unwrap_or(FAR));
            let old = value.as_f64().unwrap_or_default();
            let step = |ui: &mut Ui, sign: &str, word: &str| {
                f64::from(
                    ui.button(sign).accessible_name(format!("{word} {}", input.title)).clicked(),
                )
            };
            let mut number = old - step(ui, "−", "Less");
            let decimals = if input.kind == PropertyType::Integer { 0 } else { 2 };
            let typed = DragValue::new(&mut number).speed(0.1).max_decimals(decimals);
            ui.add(typed.custom_formatter(|n, _| crate::state::number_text(n)));
            number += step(ui, "+", "More");
            let number = if decimals == 0 { number.round() } else { number };
            (number != old && number.is_finite()).then(|| json_number(number.max(min).min(max)))
        }
        PropertyType::Boolean => {
            let mut on = value.as_bool().unwrap_or_default();
            ui.checkbox(&mut on, "").changed().then(|| on.into())
        }
        _ => {
            let text = form::written(value);
            let typed = |ui: &mut Ui| {
                ui.set_width(120.0);
                if input.choices.is_empty() {
                    return form::parsed(ui, &text, "", |text| form::read(input, text)).flatten();
                }
                let options = input.choices.iter().map(|name| (name.as_str(), name.as_str()));
                form::choice(ui, &text, options).map(Json::from)
            };
            ui.vertical(typed).inner
        }
    }
}

impl Found {
    fn aid(&self) -> Option<&Aid> {
        self.aids.iter().find(|aid| self.pick == Pick::Aid(aid.name.clone()))
    }

    pub fn title(&self) -> &str {
        let (Pick::Aid(name) | Pick::Plain(name)) = &self.pick;
        self.aid().map_or(name, |aid| &aid.title)
    }

    pub fn help(&self) -> &str {
        self.aid().map_or("", |aid| &aid.help)
    }

    pub fn reading(&self) -> Option<&Reading> {
        if let Ok(Sheet::Aid(reading)) = &self.sheet { Some(reading) } else { None }
    }

    /// The chart, measured for this much room, or why there is none.
    pub fn grid(&self, ui: &Ui, room: egui::Vec2) -> Result<Grid<'_>, &Problem> {
        Ok(match self.sheet.as_ref()? {
            Sheet::Aid(reading) => Grid::new(ui, &reading.chart, Some(reading), room),
            Sheet::Plain(chart) => Grid::new(ui, chart, None, room),
        })
    }

    /// All that goes under the form.
    pub fn show(&self, ui: &mut Ui, grid: &Grid, room: egui::Vec2) {
        match &self.sheet {
            Ok(Sheet::Aid(reading)) => {
                if !reading.summary.is_empty() {
                    ui.label(egui::RichText::new(&reading.summary).font(theme::serif(14.0)));
                }
                super::reading(ui, reading, grid, room);
            }
            Ok(Sheet::Plain(chart)) => {
                grid.show(ui, room);
                super::note(ui, chart.note.as_deref());
            }
            Err(_) => {}
        }
    }
}
