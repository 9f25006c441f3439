//! Fits a scan to the grid by the centres of two or three of its hexes.

use egui::{Align2, Color32, FontId, Pos2, Ui, Vec2, vec2};

use super::underlay::GRID;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::{form, theme};
use crate::hex::{Grid, Hex};
use crate::scenario::Fit;

const NAMES: [&str; 3] = ["First hex", "Second hex", "Third hex"];
/// How near a mark a press takes hold of it, in points.
const REACH: f32 = 14.0;

/// The centre of a hex of the scan.
struct Mark {
    pixel: [f64; 2],
    /// `None` until its number is typed.
    hex: Option<Hex>,
}

#[derive(Default)]
pub struct Fitting {
    marks: Vec<Mark>,
    held: Option<usize>,
    /// The mark whose box is to take the keyboard.
    asks: Option<usize>,
}

impl Fitting {
    fn pairs(&self, grid: &Grid) -> Vec<([f32; 2], [f64; 2])> {
        self.marks.iter().filter_map(|mark| Some((grid.center(mark.hex?), mark.pixel))).collect()
    }

    /// Gives the new fit, if a number was typed that makes one.
    pub fn panel(&mut self, ui: &mut Ui, grid: &Grid, now: Option<Fit>) -> Option<Fit> {
        let mut is_changed = false;
        for (index, mark) in self.marks.iter_mut().enumerate() {
            form::row(ui, NAMES[index], "The number that is printed in it on the scan.", |ui| {
                let label = mark.hex.map(|hex| grid.label(hex)).unwrap_or_default();
                let typed = form::parsed(ui, &label, "Its number", |it| form::parse_hex(grid, it));
                is_changed |= typed.is_some_and(|hex| mark.hex.replace(hex) != Some(hex));
                self.asks.take_if(|asks| *asks == index && form::select_parsed(ui, &label));
            });
        }
        let pairs = self.pairs(grid);
        let fit = Fit::through(&pairs);
        let step = match self.marks.len() {
            count if pairs.len() < count => "Type the number that is printed in that hex.",
            0 if now.is_some() => "To fit it again, click the centre of a hex of the scan.",
            0 => "Click the centre of a hex of the scan, near a corner. Zoom in to be exact.",
            1 => "Now click the centre of a hex near the opposite corner.",
            2 if fit.is_none() => "Those are one hex. Give two that are far apart.",
            2 => {
                "If the other corners are off, click a third hex there. Drag a mark to correct it."
            }
            _ if fit.is_none() => "Those are nearly in one line. Choose three corners of the map.",
            _ => "Drag a mark to correct it, or right-click to remove it.",
        };
        ui.label(step);
        if let Some(fit) = now {
            describe(ui, fit);
        }
        fit.filter(|_| is_changed)
    }

    /// `now` is how the scan lies. Gives the new fit, once a mark has been moved or removed.
    pub fn drag(&mut self, view: &View, drag: &Drag, grid: &Grid, now: Fit) -> Option<Fit> {
        if drag.began {
            let gap = |mark: &Mark| mark.on_screen(view, now).distance(view.to_screen(drag.origin));
            self.held = self.marks.iter().position(|mark| gap(mark) < REACH);
            if drag.erasing {
                self.marks.remove(self.held.take()?);
                return Fit::through(&self.pairs(grid));
            }
            // A mark with no number yet was a slip, so it moves to the new press.
            self.held = self.held.or(self.marks.iter().position(|mark| mark.hex.is_none()));
            if self.held.is_none() && self.marks.len() < NAMES.len() {
                self.held = Some(self.marks.len());
                self.marks.push(Mark { pixel: [0.0; 2], hex: None });
            }
        }
        let mark = self.marks.get_mut(self.held?)?;
        mark.pixel = now.pixel(drag.last());
        if mark.hex.is_none() {
            self.asks = self.held.filter(|_| drag.ended);
            return None;
        }
        Fit::through(&self.pairs(grid)).filter(|_| drag.ended)
    }

    pub fn paint(&self, view: &View, now: Fit) {
        for (index, mark) in self.marks.iter().enumerate() {
            let (at, painter) = (mark.on_screen(view, now), &view.painter);
            for stroke in [(4.0, Color32::WHITE), (1.5, GRID)] {
                painter.circle_stroke(at, 9.0, stroke);
                for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
                    painter.line_segment([at + way * 3.0, at + way * REACH], stroke);
                }
            }
            let (plate, font) = (at + vec2(17.0, -17.0), FontId::proportional(12.0));
            painter.circle_filled(plate, 9.0, GRID);
            painter.text(plate, Align2::CENTER_CENTER, index + 1, font, Color32::WHITE);
        }
    }
}

impl Mark {
    fn on_screen(&self, view: &View, fit: Fit) -> Pos2 {
        view.to_screen(fit.paper(self.pixel))
    }
}

/// Gives a fit in a designer's terms, and warns of one that no scanner would call for.
fn describe(ui: &mut Ui, fit: Fit) {
    let [_, across, down] = fit.parts().map(|pair| Vec2::from(pair.map(|part| part as f32)));
    let (tilt, stretch) = (across.angle().to_degrees(), down.length() / across.length() - 1.0);
    let (width, percent) = (across.length() * 3_f32.sqrt(), 100.0 * stretch.abs());
    let tilted = tilt.abs();
    theme::note(
        ui,
        &format!("Fitted: {width:.1} pixels a hex, tilt {tilted:.1}°, stretch {percent:.1}%."),
    );
    let off_square = (tilt + 45.0).rem_euclid(90.0) - 45.0;
    let is_true = across.normalized().dot(down.normalized().rot90()) > 0.99;
    if off_square.abs() > 5.0 || percent > 8.0 || !is_true {
        let text = "That is far from square. Check the numbers, and that Grid has the scan's \
                    orientation and numbering.";
        ui.colored_label(theme::of(ui).warning, text);
    }
}
