//! Counters, and where each lies in its stack.
//!
//! Invariant: square counters lie in a pile, in which each shows its top and left edges. Round ones
//! lie beside the pile, so neither sort hides the other.

mod face;
mod marks;
mod print;
mod symbol;

use std::collections::BTreeMap;

pub use face::Face;

use super::font::Font;
use super::picture::{Ink, Pen, Picture, Point, Text, point};
use super::{Scene, look};
use crate::catalog::{Catalog, CounterShape};
use crate::hex::Hex;
use crate::scenario::Unit;

/// Half a counter's width.
pub const HALF: f32 = 0.6;
/// How far from its centre a counter's marks and shadow reach.
pub const EXTENT: f32 = HALF + 0.34;
/// The width of a round counter on the map, as a share of a square one's.
const ROUND: f32 = 0.66;

/// The units in each hex, as their places in `units`, the topmost last.
pub fn stacks(units: &[Unit]) -> BTreeMap<Hex, Vec<usize>> {
    let mut stacks: BTreeMap<Hex, Vec<usize>> = BTreeMap::new();
    for (index, unit) in units.iter().enumerate() {
        unit.at.into_iter().for_each(|hex| stacks.entry(hex).or_default().push(index));
    }
    stacks
}

pub fn is_round(catalog: &Catalog, unit: &Unit) -> bool {
    look(&catalog.kinds, &unit.kind).is_some_and(|look| look.shape == CounterShape::Round)
}

/// Where one counter lies.
#[derive(Clone, Copy)]
pub struct Place {
    pub unit: usize,
    /// From the hex's centre.
    pub step: Point,
    /// As a share of the usual size.
    pub size: f32,
}

/// The counters of a stack that show, each sort in painting order.
pub struct Pile {
    pub squares: Vec<Place>,
    /// These lie over the squares of every stack.
    pub rounds: Vec<Place>,
    /// How many it holds and where that is shown, if they are too many to count by eye.
    pub count: Option<(usize, Point)>,
}

impl Pile {
    pub fn new(stack: &[usize], is_round: impl Fn(usize) -> bool) -> Pile {
        const MOST_SQUARES: usize = 5;
        const MOST_ROUNDS: usize = 3;
        let (rounds, squares): (Vec<usize>, Vec<usize>) =
            stack.iter().partition(|unit| is_round(**unit));
        let is_many = squares.len() > 2 || rounds.len() > MOST_ROUNDS;
        let (shift, spot) = match rounds.len() {
            0 => (0.0, point(0.66, -0.56)),
            _ => (-0.24, point(-0.72, 0.72)),
        };
        let squares = row(&squares, MOST_SQUARES, 1.0, |gaps| {
            (point(shift, 0.0), point(0.2, 0.26) * (1.6 / gaps).min(1.0))
        });
        let beside = squares.last().map_or(0.0, |top| (top.step.x + HALF + 0.31).min(0.86));
        let rounds = row(&rounds, MOST_ROUNDS, ROUND, |gaps| {
            (point(beside, 0.0), point(0.0, 0.76) * (1.4 / gaps).min(1.0))
        });
        Pile { squares, rounds, count: is_many.then_some((stack.len(), spot)) }
    }
}

/// The last `most` of some units in a row. Its middle and its step go by how many gaps it has.
fn row(units: &[usize], most: usize, size: f32, lie: impl Fn(f32) -> (Point, Point)) -> Vec<Place> {
    let shown = &units[units.len().saturating_sub(most)..];
    let gaps = shown.len() as f32 - 1.0;
    let (middle, step) = lie(gaps);
    let place = |(i, &unit)| Place { unit, step: middle + step * (i as f32 - gaps / 2.0), size };
    shown.iter().enumerate().map(place).collect()
}

/// Draws every stack in the detail that suits `scale` pixels to a hex radius.
pub fn draw_all(picture: &mut Picture, scene: &Scene, scale: f32) {
    let mut above = Picture::default();
    for (hex, stack) in stacks(scene.units) {
        let center = Point::from(scene.map.grid.center(hex));
        let pile = Pile::new(&stack, |unit| is_round(scene.catalog, &scene.units[unit]));
        for (layer, places) in [(&mut *picture, pile.squares), (&mut above, pile.rounds)] {
            for Place { unit, step, size } in places {
                let face = Face::new(scene, &scene.units[unit]).picture(scale * size);
                layer.place(face, center + step, size);
            }
        }
        if let Some((count, step)) = pile.count {
            draw_count(picture, count, center + step);
        }
    }
    picture.shapes.extend(above.shapes);
}

fn draw_count(picture: &mut Picture, count: usize, at: Point) {
    picture.fill(Pen::default().circle(at, 0.25), Ink::WHITE);
    picture.fill(Pen::default().circle(at, 0.22), Ink::SEPIA);
    let figure = Text::new(&count.to_string(), at + point(0.0, 0.11), Font::Bold, 0.3, Ink::WHITE);
    picture.text(figure.fit(0.38, 0.1));
}
