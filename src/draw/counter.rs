//! Counters: what one shows, and where each lies in its stack.

use std::collections::BTreeMap;

use serde_json::Value;

use super::font::Font;
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use super::{Scene, look, palette};
use crate::catalog::{CounterSlot, Symbol};
use crate::hex::Hex;
use crate::scenario::Unit;

/// Half a counter's width.
pub const HALF: f32 = 0.6;
/// How far from its centre a counter's shadow falls.
pub const EXTENT: f32 = HALF + 0.14;

/// From this many pixels to a hex radius, a counter has room for its name.
const NAMED: f32 = 26.0;

/// The units in each hex, as their places in `units`, the topmost last.
pub fn stacks(units: &[Unit]) -> BTreeMap<Hex, Vec<usize>> {
    let mut stacks: BTreeMap<Hex, Vec<usize>> = BTreeMap::new();
    for (index, unit) in units.iter().enumerate() {
        unit.at.into_iter().for_each(|hex| stacks.entry(hex).or_default().push(index));
    }
    stacks
}

/// The counters of a stack that show, in painting order, each with its step from the hex's centre.
pub fn pile(stack: &[usize]) -> impl Iterator<Item = (usize, Point)> {
    const MOST_SHOWN: usize = 5;
    let shown = &stack[stack.len().saturating_sub(MOST_SHOWN)..];
    let gaps = shown.len() as f32 - 1.0;
    let step = point(0.2, 0.26) * (1.6 / gaps).min(1.0);
    shown.iter().enumerate().map(move |(i, unit)| (*unit, step * (i as f32 - gaps / 2.0)))
}

/// Where a stack shows how many it holds, from the hex's centre, if it is too big to count by eye.
pub fn count_spot(stack: &[usize]) -> Option<Point> {
    (stack.len() > 2).then_some(point(0.66, -0.56))
}

/// Draws every stack in the detail that suits `scale` pixels to a hex radius.
pub fn draw_all(picture: &mut Picture, scene: &Scene, scale: f32) {
    for (hex, stack) in stacks(scene.units) {
        let center = Point::from(scene.map.grid.center(hex));
        for (index, step) in pile(&stack) {
            Face::new(scene, &scene.units[index]).draw(picture, center + step, scale);
        }
        if let Some(step) = count_spot(&stack) {
            draw_count(picture, stack.len(), center + step);
        }
    }
}

fn draw_count(picture: &mut Picture, count: usize, at: Point) {
    picture.fill(Pen::default().circle(at, 0.25), Ink::WHITE);
    picture.fill(Pen::default().circle(at, 0.22), Ink::SEPIA);
    let figure = Text::new(&count.to_string(), at + point(0.0, 0.11), Font::Bold, 0.3, Ink::WHITE);
    picture.text(figure.fit(0.38, 0.1));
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
        let mut face = Face {
            card: scene.side_color(&unit.side).into(),
            accent: unit.formation.as_deref().map(|name| palette::formation(scene, name)),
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

    /// The face without what doesn't show at `scale`, so that more counters share a picture.
    pub fn seen_at(mut self, scale: f32) -> Face {
        if scale < NAMED {
            self.name.clear();
        }
        self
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
        let named = scale >= NAMED;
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
            let band = Area::around(frame.middle(), HALF - 0.02, 0.11);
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
        let (middle, half) = (frame.middle(), frame.size() * 0.5);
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
