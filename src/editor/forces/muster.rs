//! Each side's totals, which take the form's place while no unit is selected.
//!
//! Invariant: the panel keeps its height either way, so selecting a unit neither moves nor covers
//! a row of the roster.

use egui::{Button, Grid, RichText, Role, Ui, WidgetInfo};

use super::Forces;
use crate::catalog::{CounterSlot, Property, PropertyType};
use crate::editor::canvas::side_color;
use crate::editor::desk::Desk;
use crate::editor::theme;
use crate::editor::tool::Subject;
use crate::state::number_text;

const STARTS: [&str; 6] = ["On the map", "In zones", "In boxes", "Arriving", "Unplaced", "In all"];
/// The place of the row that shows only if the boxes are used.
const BOXED: usize = 2;

#[derive(Clone, Default)]
struct Total {
    units: Vec<usize>,
    sum: f64,
}

#[derive(Default)]
pub(super) struct Muster {
    /// The scenario's version, and the field that was summed.
    counted: Option<(u64, Option<Property>)>,
    /// For each side, in the order of [`STARTS`].
    totals: Vec<[Total; STARTS.len()]>,
}

impl Muster {
    fn count(&mut self, subject: Subject, unplaced: &[usize], field: Option<&Property>) {
        let scenario = subject.scenario;
        self.totals = vec![Default::default(); scenario.sides.len()];
        for (index, unit) in scenario.units.iter().enumerate() {
            let Some(side) = scenario.side_index(&unit.side) else {
                continue;
            };
            let start = match (unit.at, &unit.deploys, unplaced.binary_search(&index)) {
                (Some(_), ..) => 0,
                (_, Some(_), _) => 1,
                _ if unit.in_box.is_some() => BOXED,
                (.., Err(_)) => 3,
                (.., Ok(_)) => 4,
            };
            let field = field.filter(|field| field.is_for(&unit.kind));
            let value =
                field.and_then(|it| unit.fields.get(&it.name).unwrap_or(&it.default).as_f64());
            for place in [start, STARTS.len() - 1] {
                let total = &mut self.totals[side][place];
                total.units.push(index);
                total.sum += value.unwrap_or_default();
            }
        }
    }
}

impl Forces {
    pub(super) fn muster(&mut self, ui: &mut Ui, desk: &Desk) {
        let (subject, muster) = (desk.subject(), &mut self.muster);
        let field = subject.catalog.fields.iter().find(|field| {
            field.counter == Some(CounterSlot::Factor)
                && matches!(field.kind, PropertyType::Integer | PropertyType::Number)
        });
        let key = Some((desk.document.revision(), field.cloned()));
        if muster.counted != key {
            muster.count(subject, &self.census.unplaced, field);
            muster.counted = key;
        }
        let summed = field.map(|field| format!(" ({})", field.title.to_lowercase()));
        let mut picked = None;
        let sides = muster.totals.len() as f32;
        let width = ((ui.available_width() - 84.0) / sides - 8.0).max(60.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding.y = 1.0;
        Grid::new("muster").striped(true).spacing([8.0, 2.0]).show(ui, |ui| {
            ui.label(theme::title(ui, "Units"));
            for (side, title) in subject.sides() {
                ui.horizontal(|ui| {
                    ui.set_min_width(width);
                    ui.label(RichText::new("■").color(side_color(ui, &subject.scene(), side)));
                    ui.label(theme::title(ui, title));
                });
            }
            ui.end_row();
            for (place, start) in STARTS.into_iter().enumerate() {
                if place == BOXED && self.census.boxes.is_empty() {
                    continue;
                }
                ui.label(start);
                for ((_, title), totals) in subject.sides().zip(&muster.totals) {
                    let Total { units, sum } = &totals[place];
                    let text = match (units.len(), field) {
                        (0, _) => "–".into(),
                        (count, None) => count.to_string(),
                        (count, Some(_)) => format!("{count} ({})", number_text(*sum)),
                    };
                    let total = ui.add_enabled(!units.is_empty(), Button::selectable(false, &text));
                    total.widget_info(|| WidgetInfo {
                        current_text_value: Some(text.clone()),
                        ..WidgetInfo::labeled(Role::Button, true, format!("{title}, {start}"))
                    });
                    if total.on_hover_text("Click to select these.").clicked() {
                        picked = Some(units.clone());
                    }
                }
                ui.end_row();
            }
        });
        let note = format!(
            "Each total is units{}. Click one, a counter or a row to change units here. To add \
             units, type in the roster's last row, or pick a kind over the map.",
            summed.unwrap_or_default()
        );
        theme::note(ui, &note);
        picked.into_iter().for_each(|units| self.select(subject.scenario, units));
    }
}
