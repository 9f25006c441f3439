//! Counters: what one shows, and where each lies in its stack.

use std::collections::BTreeMap;

use serde_json::Value;

use super::font::Font;
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use super::{Scene, look, name_hash};
use crate::catalog::{CounterSlot, Symbol};
use crate::hex::Hex;
use crate::scenario::Unit;

/// Half a counter's width.
pub const HALF: f32 = 0.6;
/// How far from its centre a counter's shadow falls.
pub const EXTENT: f32 = HALF + 0.14;

/// The units in the hexes that `wanted` accepts, as their places in `scene.units` and the centres
/// of their counters, in painting order. A stack fans out so that a part of each counter shows.
pub fn layout(scene: &Scene, wanted: impl Fn(Point) -> bool) -> Vec<(usize, Point)> {
    let center = |hex: Hex| Point::from(scene.map.grid.center(hex));
    let mut stacks: BTreeMap<Hex, Vec<usize>> = BTreeMap::new();
    for (index, unit) in scene.units.iter().enumerate() {
        if let Some(hex) = unit.at.filter(|hex| wanted(center(*hex))) {
            stacks.entry(hex).or_default().push(index);
        }
    }
    let mut counters = Vec::new();
    for (hex, stack) in stacks {
        let gaps = (stack.len() - 1) as f32;
        let step = point(0.2, 0.26) * (1.6 / gaps).min(1.0);
        let place = |(i, index)| (index, center(hex) + step * (i as f32 - gaps / 2.0));
        counters.extend(stack.into_iter().enumerate().map(place));
    }
    counters
}

/// All that decides how a counter looks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    card: Ink,
    /// The formation's colour, which fills the symbol.
    accent: Option<Ink>,
    symbol: Symbol,
    name: String,
    factors: String,
    badges: Vec<String>,
    stripe: Option<String>,
    dim: bool,
}

impl Face {
    pub fn new(scene: &Scene, unit: &Unit) -> Face {
        const ACCENTS: [u32; 12] = [
            0xe8604c, 0xf2c744, 0x7cc36a, 0xf4f1e6, 0xf09a3e, 0x7fd0e6, 0xc79be0, 0xf2a7bb,
            0xc4d94e, 0x52c2a8, 0xd1a874, 0x9fb4f5,
        ];
        let accent = |formation: &str| Ink::rgb(ACCENTS[name_hash(formation) % ACCENTS.len()]);
        let mut face = Face {
            card: scene.side_color(&unit.side).into(),
            accent: unit.formation.as_deref().map(accent),
            symbol: look(&scene.catalog.kinds, &unit.kind)
                .map(|look| look.symbol)
                .unwrap_or_default(),
            name: unit.title().into(),
            factors: String::new(),
            badges: Vec::new(),
            stripe: None,
            dim: false,
        };
        let mut factors = Vec::new();
        for field in &scene.catalog.fields {
            let value = unit.fields.get(&field.name).unwrap_or(&field.default);
            let written = || match value {
                Value::String(text) => text.clone(),
                Value::Bool(_) => field.title.clone(),
                other => other.as_f64().map(|number| number.to_string()).unwrap_or_default(),
            };
            match field.counter {
                Some(CounterSlot::Factor) => factors.push(written()),
                _ if *value == field.default => {}
                Some(CounterSlot::Badge) if value.is_number() => face.badges.push(written()),
                Some(CounterSlot::Badge) => face.badges.push(written().chars().take(1).collect()),
                Some(CounterSlot::Stripe) => face.stripe = Some(written()),
                Some(CounterSlot::Dim) => face.dim = true,
                None => {}
            }
        }
        face.factors = factors.join("-");
        face
    }

    /// Draws the counter in the detail that suits `scale` pixels to a hex radius.
    pub fn draw(&self, picture: &mut Picture, center: Point, scale: f32) {
        let square = |shift: Point, grow: f32| {
            let area = Area::around(center + shift, HALF + grow, HALF + grow);
            Pen::default().rounded(area, 0.08 + grow).clone()
        };
        let still = point(0.0, 0.0);
        if scale < 6.0 {
            return picture.fill(&square(still, 0.0), self.card);
        }
        for grow in [0.06, 0.035, 0.01] {
            picture.fill(&square(point(0.035, 0.05), grow), Ink::BLACK.alpha(0.14));
        }
        // The edge is never so fine that the counters of a stack run together.
        let edge = (0.9 / scale - 0.024).clamp(0.0, 0.04);
        picture.fill(&square(still, edge), self.card.mix(Ink::BLACK, 0.62));
        picture.fill(&square(point(-0.01, -0.01), -0.024), self.card.mix(Ink::WHITE, 0.5));
        picture.fill(&square(point(0.002, 0.002), -0.036), self.card);

        // A counter too small for its name gives the room to its symbol and factors.
        let named = scale >= 26.0;
        let ink = self.card.contrast();
        let text = |text: &str, y: f32, size: f32, ink: Ink| {
            let text = Text::new(text, center + point(0.0, y), Font::Bold, size, ink);
            text.fit(2.0 * HALF - 0.14, 0.125)
        };
        let (frame, factor_size) = match named {
            true => (Area::around(center + point(0.0, -0.1), 0.28, 0.175), 0.48),
            false => (Area::around(center + point(0.0, -0.29), 0.33, 0.195), 0.7),
        };
        self.draw_symbol(picture, frame, (0.8 / scale).clamp(0.03, 0.06));
        if named {
            picture.text(text(&self.name, -0.36, 0.215, ink));
        }
        picture.text(text(&self.factors, 0.5, factor_size, ink));

        let alert = Ink::rgb(0xb3261e);
        if let Some(stripe) = &self.stripe {
            let band = Area::around(frame.min.toward(frame.max, 0.5), HALF - 0.02, 0.11);
            picture.fill(Pen::default().polygon(&band.corners()), alert);
            if named {
                picture.text(text(stripe, -0.04, 0.18, Ink::WHITE));
            }
        }
        if self.dim {
            picture.fill(&square(still, 0.0), Ink::rgb(0xe4dfd0).alpha(0.42));
        }
        let corners = [(0.42, 0.41), (-0.42, 0.41), (0.44, -0.1), (-0.44, -0.1)];
        for (badge, (x, y)) in self.badges.iter().zip(corners) {
            let at = center + point(x, y);
            picture.fill(Pen::default().circle(at, 0.145), Ink::WHITE);
            picture.fill(Pen::default().circle(at, 0.125), alert);
            let letter = Text::new(badge, at + point(0.0, 0.07), Font::Bold, 0.19, Ink::WHITE);
            picture.text(letter.fit(0.21, 0.08));
        }
    }

    fn draw_symbol(&self, picture: &mut Picture, frame: Area, width: f32) {
        let field = self.accent.unwrap_or(self.card.mix(Ink::WHITE, 0.7));
        let (middle, half) = (frame.min.toward(frame.max, 0.5), frame.size() * 0.5);
        let at = |x: f32, y: f32| middle + point(x * half.x, y * half.y);
        let [a, b, c, d] = frame.corners();
        let (mut lines, mut solid) = (Pen::default(), Pen::default());
        picture.fill(lines.polygon(&[a, b, c, d]), field);
        match self.symbol {
            Symbol::Blank => &mut lines,
            Symbol::Infantry => lines.lines(&[a, c]).lines(&[b, d]),
            Symbol::Cavalry => lines.lines(&[b, d]),
            Symbol::Artillery => solid.circle(middle, half.y * 0.48),
            Symbol::Armor => {
                lines.rounded(Area::around(middle, half.x * 0.66, half.y * 0.5), half.y * 0.5)
            }
            Symbol::Engineer => lines
                .lines(&[at(-0.55, 0.4), at(-0.55, -0.35), at(0.55, -0.35), at(0.55, 0.4)])
                .lines(&[at(0.0, -0.35), at(0.0, 0.4)]),
            Symbol::Headquarters => solid.polygon(&[a, b, at(1.0, -0.35), at(-1.0, -0.35)]),
            Symbol::Supply => lines.lines(&[at(-1.0, 0.45), at(1.0, 0.45)]),
            Symbol::Naval => lines
                .lines(&[at(0.0, -0.7), at(0.0, 0.6)])
                .lines(&[at(-0.22, -0.35), at(0.22, -0.35)])
                .start(at(-0.45, 0.15))
                .curve(at(0.0, 1.1), at(0.45, 0.15)),
        };
        let ink = Ink::rgb(0x1a1712);
        picture.fill(&solid, ink);
        picture.stroke(&lines, ink, width);
    }
}
