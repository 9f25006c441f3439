//! What a counter shows only while a field differs from its default.
//!
//! Invariant: no two marks differ by colour alone, and tabs, pips and rims lie along the edges
//! that show in a pile.

use super::HALF;
use super::face::{Face, Level, Mark, NAMED};
use super::print::{FIGURED, MIDDLE, TURNED, lettering};
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Pen, Picture, Text, point};

const DARK: Ink = Ink::rgb(0x1a1712);
/// More pips than this are shown as a number.
const MOST_PIPS: u32 = 5;
const MOST_TABS: usize = 4;

/// The top and the bottom of a tab. One that need not keep clear of a name is taller.
fn tab_span(scale: f32) -> (f32, f32) {
    if scale >= NAMED { (-0.86, -0.55) } else { (-0.9, -0.48) }
}

impl Face {
    /// The paper that the counter and its marks cover, without its shadow.
    pub fn bounds(&self, scale: f32) -> Area {
        if self.facing.is_some() {
            return Area::around(MIDDLE, 0.86 * TURNED, 0.86 * TURNED).grow(0.04);
        }
        let mut bounds = Area::around(MIDDLE, HALF, HALF).grow(self.rim_width() / 2.0);
        if self.tabs.iter().any(Option::is_some) {
            bounds.min.y = tab_span(scale).0;
        }
        bounds
    }

    pub(super) fn rim_width(&self) -> f32 {
        let share = |Level { now, top, .. }| (now as f32 / top.unwrap_or(4) as f32).min(1.0);
        self.rim.map_or(0.0, |rim| 0.07 + 0.1 * share(rim))
    }

    /// Of three levels or more, the first is broken and the last has bastions. Of four or more, the
    /// one before it has them in outline.
    pub(super) fn draw_rim(&self, picture: &mut Picture) {
        let Some(Level { now, top, ink }) = self.rim else { return };
        let (width, top) = (self.rim_width(), top.filter(|top| *top >= 3));
        let (wall, mut bastions) = (self.outline(MIDDLE, width / 2.0), Pen::default());
        if top.is_some_and(|top| now >= 3 && now >= top - 1) {
            for corner in Area::around(MIDDLE, HALF, HALF).corners() {
                let out = corner * (1.0 / HALF);
                let [tip, side] = [out * 0.22, out.across() * 0.18];
                bastions.polygon(&[corner + tip, corner + side, corner - tip, corner - side]);
            }
        }
        picture.stroke(&wall, Ink::PAPER, 0.04);
        picture.fill(&bastions, if top.is_some_and(|top| now < top) { Ink::PAPER } else { ink });
        picture.stroke(&bastions, ink, 0.04);
        if top.is_some() && now == 1 {
            picture.fill(&wall, Ink::PAPER);
            picture.dashed(&self.outline(MIDDLE, 0.0), ink, width, [0.15, 0.09]);
        } else {
            picture.fill(&wall, ink);
        }
    }

    /// Each field keeps its own place along the top, as long as there are places for all.
    pub(super) fn draw_tabs(&self, picture: &mut Picture, scale: f32) {
        let has_room = self.tabs.len() <= MOST_TABS;
        let tabs = self.tabs.iter().filter(|tab| has_room || tab.is_some()).take(MOST_TABS);
        let (top, bottom) = tab_span(scale);
        let (pitch, height) = (1.14 / tabs.clone().count().max(3) as f32, bottom - top);
        for (place, tab) in tabs.enumerate() {
            let Some(Mark { text, ink }) = tab else { continue };
            let at = point(pitch * (place as f32 + 0.5) - 0.5, (top + bottom) / 2.0);
            let area = Area::around(at, pitch / 2.0, height / 2.0);
            picture.fill(Pen::default().rounded(area, 0.08), ink.contrast());
            picture.fill(Pen::default().rounded(area.grow(-0.022), 0.06), *ink);
            let mut text = lettering(text, at, 0.92 * height, pitch - 0.06, ink.contrast());
            text.at.y += 0.36 * text.size;
            picture.text(text);
        }
    }

    pub(super) fn draw_stripe(&self, picture: &mut Picture, band: Area, scale: f32) {
        let Some(Mark { text, ink }) = &self.stripe else { return };
        picture.fill(Pen::default().polygon(&band.corners()), *ink);
        // Pips lie over the band's left end.
        let taken = if self.pips.is_some_and(|pips| pips.now > 2) { 0.2 } else { 0.0 };
        let size = 0.82 * band.size().y;
        if scale >= if size > 0.3 { FIGURED } else { NAMED } {
            let (at, width) =
                (band.middle() + point(taken / 2.0, size / 3.0), band.size().x - 0.1 - taken);
            picture.text(lettering(text, at, size, width, ink.contrast()));
        }
    }

    /// A column that rises from the bottom left corner, on a dark strip of its own length.
    pub(super) fn draw_pips(&self, picture: &mut Picture) {
        let Some(Level { now, ink, .. }) = self.pips else { return };
        let count = if now > MOST_PIPS { 1 } else { now };
        let at = |pip: u32| point(-0.49, 0.48 - 0.225 * pip as f32);
        let strip = Area { min: at(count - 1), max: at(0) }.grow(0.12);
        picture.fill(Pen::default().rounded(strip, 0.1), DARK);
        if now > MOST_PIPS {
            let number =
                Text::new(&now.to_string(), at(0) + point(0.0, 0.08), Font::Bold, 0.22, ink);
            return picture.text(number.fit(0.22, 0.08));
        }
        (0..count).for_each(|pip| picture.fill(Pen::default().circle(at(pip), 0.085), ink));
    }

    /// They take the corners that figures and pips leave.
    pub(super) fn draw_badges(&self, picture: &mut Picture) {
        let corners = [
            (0.42, 0.41, self.figures.is_empty()),
            (-0.42, 0.41, self.figures.is_empty() && self.pips.is_none()),
            (0.44, -0.1, true),
            (-0.44, -0.1, true),
        ];
        let free = corners.into_iter().filter(|corner| corner.2);
        for (Mark { text, ink }, (x, y, _)) in self.badges.iter().zip(free) {
            let at = point(x, y);
            picture.fill(Pen::default().circle(at, 0.145), ink.contrast());
            picture.fill(Pen::default().circle(at, 0.125), *ink);
            let letter = Text::new(text, at + point(0.0, 0.07), Font::Bold, 0.19, ink.contrast());
            picture.text(letter.fit(0.21, 0.08));
        }
    }
}
