//! Fits a scan to the grid by the centres of two or three of its hexes.

use egui::{Align2, Color32, FontId, Pos2, Ui, Vec2, vec2};

use super::printed::{self, MOST_TILT};
use super::underlay::GRID;
use crate::editor::canvas::View;
use crate::editor::pointer::Drag;
use crate::editor::{form, theme};
use crate::hex::{Grid, Regrid};
use crate::scenario::Fit;

const NAMES: [&str; 3] = ["First hex", "Second hex", "Third hex"];
/// How near a mark a press takes hold of it, in points.
const REACH: f32 = 14.0;

/// The centre of a hex of the scan.
struct Mark {
    pixel: [f64; 2],
    /// The number printed there, once it is typed. The grid may not have it.
    label: Option<String>,
}

#[derive(Default)]
pub struct Fitting {
    marks: Vec<Mark>,
    held: Option<usize>,
    /// The mark whose box is to take the keyboard.
    asks: Option<usize>,
}

impl Fitting {
    fn numbered(&self) -> impl Iterator<Item = (&str, [f64; 2])> {
        self.marks.iter().filter_map(|mark| Some((mark.label.as_deref()?, mark.pixel)))
    }

    /// The fit that the marks give, if the grid has all their numbers.
    pub fn fit(&self, grid: &Grid) -> Option<Fit> {
        let pair = |(label, pixel)| Some((grid.center(grid.parse(label).ok()?), pixel));
        Fit::through(&self.numbered().map(pair).collect::<Option<Vec<_>>>()?)
    }

    /// The change of grid that the marks call for, on a picture of this size.
    pub fn proposal(&self, grid: &Grid, size: [u32; 2]) -> Option<Regrid> {
        let seen = self.numbered().map(|(label, [x, y])| (label, vec2(x as f32, y as f32)));
        printed::proposal(grid, &Vec::from_iter(seen), vec2(size[0] as f32, size[1] as f32))
    }

    /// Gives the new fit, if a number was typed that makes one.
    pub fn panel(
        &mut self,
        ui: &mut Ui,
        grid: &Grid,
        size: [u32; 2],
        now: Option<Fit>,
    ) -> Option<Fit> {
        let mut is_changed = false;
        let read = |text: &str| match printed::halves(text) {
            Some(_) if grid.sheets.is_empty() => Ok(text.to_owned()),
            _ => form::parse_hex(grid, text).map(|hex| grid.label(hex)),
        };
        for (index, mark) in self.marks.iter_mut().enumerate() {
            form::row(ui, NAMES[index], "The number that is printed in it on the scan.", |ui| {
                let label = mark.label.clone().unwrap_or_default();
                if let Some(typed) = form::parsed(ui, &label, "Its number", read) {
                    is_changed |= typed != label;
                    mark.label = Some(typed);
                }
                self.asks.take_if(|asks| *asks == index && form::select_parsed(ui, &label));
            });
        }
        let (fit, is_offered) = (self.fit(grid), self.proposal(grid, size).is_some());
        let lacks = self.numbered().any(|(label, _)| grid.parse(label).is_err());
        let step = match self.marks.len() {
            count if self.numbered().count() < count => {
                "Type the number that is printed in that hex."
            }
            _ if is_offered && lacks => "The grid lacks those numbers. The one below has them.",
            _ if is_offered => "The scan is laid out another way. The grid below would match it.",
            2.. if lacks => {
                "No grid fits those numbers. Check them, and that the hexes are far apart."
            }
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
        if let Some(fit) = now.filter(|_| !is_offered) {
            describe(ui, fit);
        }
        if is_offered && fit.is_some() && fit != now {
            let help = "For a picture that was scanned sideways or upside down.";
            return fit
                .filter(|_| ui.button("Turn the scan instead").on_hover_text(help).clicked());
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
                return self.fit(grid);
            }
            // A mark with no number yet was a slip, so it moves to the new press.
            self.held = self.held.or(self.marks.iter().position(|mark| mark.label.is_none()));
            if self.held.is_none() && self.marks.len() < NAMES.len() {
                self.held = Some(self.marks.len());
                self.marks.push(Mark { pixel: [0.0; 2], label: None });
            }
        }
        let mark = self.marks.get_mut(self.held?)?;
        mark.pixel = now.pixel(drag.last());
        if mark.label.is_none() {
            self.asks = self.held.filter(|_| drag.ended);
            return None;
        }
        self.fit(grid).filter(|_| drag.ended)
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
    if off_square.abs() > MOST_TILT || percent > 8.0 || !is_true {
        let text = "That is far from square. Check the numbers, and the grid below.";
        ui.colored_label(theme::of(ui).warning, text);
    }
}
