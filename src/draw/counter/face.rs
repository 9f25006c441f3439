//! What a counter shows of its unit.

use serde_json::Value;

use super::is_round;
use crate::art::Art;
use crate::catalog::{CounterSlot, Property, Symbol};
use crate::draw::picture::Ink;
use crate::draw::{Scene, look, palette};
use crate::hex::Top;
use crate::scenario::Unit;

/// From this many pixels to a hex radius, a counter has room for its name.
pub(super) const NAMED: f32 = 26.0;

/// A few characters on a colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Mark {
    pub text: String,
    pub ink: Ink,
}

/// How far a field has gone from its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Level {
    /// From 1.
    pub now: u32,
    pub top: Option<u32>,
    pub ink: Ink,
}

/// All that decides how a counter looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub(super) card: Ink,
    /// The formation's colour.
    pub(super) accent: Option<Ink>,
    pub(super) is_round: bool,
    pub(super) symbol: Symbol,
    pub(super) name: String,
    pub(super) factors: String,
    pub(super) figures: Vec<String>,
    pub(super) badges: Vec<Mark>,
    /// A place for each field that has one, whether or not it shows.
    pub(super) tabs: Vec<Option<Mark>>,
    pub(super) stripe: Option<Mark>,
    pub(super) pips: Option<Level>,
    pub(super) rim: Option<Level>,
    pub(super) dim: bool,
    /// Degrees clockwise from the top of the map.
    pub(super) facing: Option<u16>,
    pub(super) is_over: bool,
    /// In place of the symbol, and of all that is printed.
    pub(super) picture: Option<Art>,
    pub(super) whole: Option<Art>,
}

impl Face {
    pub fn new(scene: &Scene, unit: &Unit) -> Face {
        let (fields, gallery) = (|| scene.catalog.fields_of(&unit.kind), &scene.catalog.gallery);
        let value_of = |field| value_of(unit, field);
        let kind = look(&scene.catalog.kinds, &unit.kind);
        let mut face = Face {
            card: scene.side_color(&unit.side).into(),
            accent: unit.formation.as_deref().map(|name| palette::formation(scene, name)),
            is_round: is_round(scene.catalog, unit),
            symbol: kind.map(|look| look.symbol).unwrap_or_default(),
            name: unit.title().into(),
            factors: String::new(),
            figures: Vec::new(),
            badges: Vec::new(),
            tabs: Vec::new(),
            stripe: None,
            pips: None,
            rim: None,
            dim: false,
            facing: None,
            is_over: fields()
                .any(|it| it.counter == Some(CounterSlot::Back) && *value_of(it) == true),
            picture: kind.and_then(|look| gallery.counter(look.picture.as_ref()?)),
            whole: None,
        };
        let mut factors = Vec::new();
        for field in fields() {
            let Some(slot) = field.counter else { continue };
            let back = fields().find(|it| face.is_over && field.back.as_ref() == Some(&it.name));
            let value = value_of(back.unwrap_or(field));
            let art = || gallery.counter(value.as_str()?);
            if slot == CounterSlot::Facing {
                // The first direction is north on a flat-topped grid, and north-west on the other.
                let first = if scene.map.grid.top == Top::Flat { 300 } else { 270 };
                face.facing = value.as_u64().map(|way| (first + 60 * (way % 6) as u16) % 360);
            }
            // Of what is not known, only a figure shows, as a question mark.
            let value = if value.is_null() && !field.is_printed() { &field.default } else { value };
            let ink = |usual| field.look.color.map_or(Ink::rgb(usual), Ink::from);
            let mark = |text| Mark { text, ink: ink(0xb3261e) };
            match slot {
                CounterSlot::Figure if !face.is_round => face.figures.push(written(field, value)),
                CounterSlot::Factor | CounterSlot::Figure => factors.push(written(field, value)),
                CounterSlot::Tab => {
                    face.tabs.push((*value != field.default).then(|| mark(initial(field, value))));
                }
                CounterSlot::Picture => face.picture = art().or(face.picture),
                CounterSlot::Card => face.whole = art(),
                CounterSlot::Facing | CounterSlot::Back => {}
                _ if *value == field.default => {}
                CounterSlot::Badge => face.badges.push(mark(initial(field, value))),
                CounterSlot::Stripe => {
                    let text = marked(field, value).unwrap_or_else(|| written(field, value));
                    face.stripe = Some(mark(text));
                }
                CounterSlot::Pips => face.pips = level(field, value, ink(0xffc933)),
                CounterSlot::Rim => face.rim = level(field, value, ink(0x6b4423)),
                CounterSlot::Dim => face.dim = true,
            }
        }
        face.factors = factors.join("-");
        if face.is_over {
            face.card = face.card.mix(Ink::WHITE, 0.5);
        }
        face
    }

    /// The face with its front at the top, to be read in a list.
    pub fn upright(self) -> Face {
        Face { facing: self.facing.map(|_| 0), ..self }
    }

    /// The face without what doesn't show at `scale`, so that more counters share a picture.
    pub fn seen_at(mut self, scale: f32) -> Face {
        if scale < NAMED {
            self.name.clear();
        }
        self
    }
}

fn value_of<'a>(unit: &'a Unit, field: &'a Property) -> &'a Value {
    unit.fields.get(&field.name).unwrap_or(&field.default)
}

fn written(field: &Property, value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(_) => field.title.clone(),
        Value::Null => "?".into(),
        other => other.as_f64().map(|number| number.to_string()).unwrap_or_default(),
    }
}

/// The field's own mark, if it has one, and after it the value if that is a number.
fn marked(field: &Property, value: &Value) -> Option<String> {
    let number = if value.is_number() { written(field, value) } else { String::new() };
    field.look.mark.as_ref().map(|mark| format!("{mark}{number}"))
}

/// The field's own mark, or else a number or a first letter.
fn initial(field: &Property, value: &Value) -> String {
    let most = if value.is_number() { usize::MAX } else { 1 };
    marked(field, value).unwrap_or_else(|| written(field, value).chars().take(most).collect())
}

/// A number counts as itself, and a choice as its place among those that are not the default.
fn level(field: &Property, value: &Value, ink: Ink) -> Option<Level> {
    let others = || field.choices.iter().filter(|choice| field.default != **choice);
    let (now, top) = match value.as_f64() {
        Some(number) => (number.ceil() as u32, field.max.map(|max| max.ceil() as u32)),
        None => match others().position(|choice| value == choice) {
            Some(place) => (place as u32 + 1, Some(others().count() as u32)),
            None => (1, Some(1)),
        },
    };
    (now > 0).then_some(Level { now, top, ink })
}
