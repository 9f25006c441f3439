//! Paints the fields that the rules give a hex, such as its height.

use egui::Ui;
use serde_json::Value;

use super::hand::{Act, Hand};
use super::patch::{Paint, Patch};
use super::shape::Shaper;
use crate::catalog::{Kind, Property, PropertyType};
use crate::draw::sample::Sample;
use crate::editor::canvas::{Swatch, View};
use crate::editor::pointer::Drag;
use crate::editor::tool::{PREVIEW, Subject, Tool};
use crate::editor::{form, palette, theme};
use crate::scenario::Edit;

/// The most values that the palette lists. Any other is typed.
const LISTED: usize = 10;

#[derive(Default)]
pub(super) struct FieldBrush {
    field: String,
    /// Until one is chosen, it is the first of the palette that is not the default.
    value: Option<Value>,
    shaper: Shaper,
    hand: Hand,
}

fn paintable<'a>(subject: Subject<'a>) -> impl Iterator<Item = &'a Property> + Clone {
    subject.catalog.hex_fields.iter().filter(|field| !field.internal)
}

/// The values to pick from: the default, and then the others in order.
fn values(field: &Property) -> Vec<Value> {
    let mut values = vec![field.default.clone()];
    match (field.kind, field.default.as_f64()) {
        (PropertyType::Boolean, _) => values.push((field.default == false).into()),
        (_, Some(default)) => {
            let step = |n: i8| default + f64::from(n) * field.look.interval.unwrap_or(1.0);
            let below = (1..=3).map(|n| step(-n)).filter(|_| field.min.is_some());
            let all = (1..=6).map(step).chain(below);
            values.extend(
                all.filter_map(|number| field.read(&crate::state::number_text(number)).ok()),
            );
        }
        _ => values.extend(
            field.choices.iter().filter(|it| field.default != **it).map(|it| Value::from(&**it)),
        ),
    }
    values.truncate(LISTED);
    values
}

fn title(field: &Property, value: &Value) -> String {
    match value {
        Value::Bool(true) => field.title.clone(),
        Value::Bool(false) => format!("No {}", field.title.to_lowercase()),
        _ => format!("{} {}", field.title, form::written(value)),
    }
}

impl FieldBrush {
    fn field<'a>(&self, subject: Subject<'a>) -> Option<&'a Property> {
        paintable(subject).find(|field| field.name == self.field).or(paintable(subject).next())
    }

    fn value(&self, field: &Property) -> Value {
        let chosen = self.value.as_ref().and_then(|value| field.accept(value).ok());
        chosen.or_else(|| values(field).into_iter().nth(1)).unwrap_or(field.default.clone())
    }
}

impl Tool for FieldBrush {
    fn take_up(&mut self) {
        self.hand = Hand::default();
    }

    fn outdate(&mut self) {
        self.shaper.outdate();
    }

    fn panel(&mut self, ui: &mut Ui, subject: Subject) -> Vec<Edit> {
        let Some(field) = self.field(subject) else {
            ui.label("These rules give a hex nothing but its terrain.");
            theme::note(
                ui,
                "A script adds height, say, with rules:declare(\"hex_fields\", { { name = \"height\", default = 0 } }).",
            );
            return Vec::new();
        };
        self.shaper.keep_to(&field.name);
        self.shaper.panel(ui, "Fill");
        self.hand.panel(ui, true);
        if paintable(subject).nth(1).is_some() {
            let options = paintable(subject).map(|field| (&*field.name, &*field.title));
            if let Some(name) =
                form::row(ui, "Field", "", |ui| form::choice(ui, &field.name, options))
            {
                (self.field, self.value) = (name, None);
                return Vec::new();
            }
        }
        let kind = |value: &Value| Kind::<()> {
            name: form::written(value),
            title: title(field, value),
            ..Kind::default()
        };
        let (kinds, value) =
            (values(field).iter().map(kind).collect::<Vec<_>>(), self.value(field));
        let picked =
            palette::kinds(ui, &kinds, Some(&form::written(&value)), |painter, rect, text| {
                Swatch::Map(Sample::Field(&field.name, text)).paint(
                    painter,
                    &subject.scene(),
                    rect,
                );
            });
        let mut picked = picked.and_then(|text| field.read(&text).ok());
        if field.kind != PropertyType::Boolean && field.choices.is_empty() {
            let typed = form::property(ui, field, Some(&value));
            picked = picked.or(typed.map(|typed| typed.unwrap_or(field.default.clone())));
        }
        self.value = picked.or(self.value.take());
        theme::note(ui, &field.help);
        Vec::new()
    }

    fn drag(&mut self, subject: Subject, _: &View, drag: &Drag) -> Vec<Edit> {
        let (map, Some(field)) = (&subject.scenario.map, self.field(subject)) else {
            return Vec::new();
        };
        let value = match self.hand.act(drag) {
            Act::Draw => field.write(&self.value(field)),
            Act::Erase => None,
            Act::Pick => {
                let text = map.field_at(&field.name, map.grid.hex_at(drag.last()));
                self.value =
                    text.and_then(|it| field.read(it).ok()).or(Some(field.default.clone()));
                return Vec::new();
            }
        };
        let hexes = self.shaper.drag(map, drag, &Patch::default());
        vec![Edit::PaintField { hexes, field: field.name.clone(), value }]
    }

    fn overlay(&self, subject: Subject, view: &View) {
        if self.field(subject).is_some() && self.hand.next(view) != Act::Pick {
            self.shaper.preview(
                &subject.scenario.map,
                view,
                &Patch::default(),
                Paint::marked(PREVIEW),
            );
        }
        self.hand.show_cursor(view);
    }

    fn hint(&self) -> &'static str {
        self.hand.hint(
            "Click or drag to paint. Shift erases, and Alt picks the value under the pointer.",
        )
    }
}
