//! The wash that the rules lay over the map, under the counters.
//!
//! Invariant: its pattern repeats every [`PERIOD`] pixels at any scale, and never moves.

use super::name_hash;
use super::picture::{Area, Ink, Pen, Picture, point};
use crate::catalog::{Veil, VeilPattern};

pub const PERIOD: f32 = 192.0;
/// A period has one mark in each of this many rows and columns.
const CELLS: i32 = 6;

/// Covers `area`, at `scale` pixels to a hex radius.
pub fn draw(picture: &mut Picture, veil: &Veil, area: Area, scale: f32) {
    let ink = Ink::from(veil.color);
    picture.fill(Pen::default().polygon(&area.corners()), ink.alpha(veil.opacity));
    let Some(pattern) = veil.pattern else { return };
    let (cell, mut pen) = (PERIOD / CELLS as f32 / scale, Pen::default());
    let [columns, rows] = [area.size().x, area.size().y].map(|side| (side / cell + 0.01) as i32);
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let chance = |what: &str| {
            (name_hash(&format!("{} {} {what}", x % CELLS, y % CELLS)) % 101) as f32 / 100.0
        };
        // A mark stays within its cell.
        let at = |spare_x: f32, spare_y: f32| {
            let within = point(chance("across") * spare_x, chance("down") * spare_y);
            area.min + (point(x as f32 + 0.1, y as f32 + 0.1) + within) * cell
        };
        match pattern {
            VeilPattern::Streaks => {
                let top = at(0.65, 0.4) + point(0.2, 0.0) * cell;
                pen.lines(&[top, top + point(-0.2, 0.45) * cell])
            }
            VeilPattern::Flakes => pen.circle(at(0.8, 0.8), (0.04 + 0.04 * chance("size")) * cell),
        };
    }
    match pattern {
        VeilPattern::Streaks => picture.stroke(&pen, ink.alpha(0.62), 1.5 / scale),
        VeilPattern::Flakes => {
            picture.stroke(&pen, ink.mix(Ink::BLACK, 0.4).alpha(0.5), 1.5 / scale);
            picture.fill(&pen, Ink::WHITE);
        }
    }
}
