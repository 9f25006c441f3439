//! A counter's card, and what is always printed on it.

use super::face::{Face, NAMED};
use super::{HALF, symbol};
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Pen, Picture, Point, Text, point};

/// From this many pixels to a hex radius, small figures can be read.
pub(super) const FIGURED: f32 = 17.0;

/// The size of a counter that has a facing, so that it stays in its hex however it is turned.
pub(super) const TURNED: f32 = 0.88;

pub(super) const MIDDLE: Point = point(0.0, 0.0);

/// Bold lettering on a baseline, no wider than `width`.
pub(super) fn lettering(text: &str, at: Point, size: f32, width: f32, ink: Ink) -> Text {
    Text::new(text, at, Font::Bold, size, ink).fit(width, 0.125)
}

impl Face {
    /// The counter about the origin, in the detail that suits `scale` pixels to a hex radius.
    pub fn picture(&self, scale: f32) -> Picture {
        let Some(degrees) = self.facing else { return self.unturned(scale) };
        let (mut picture, mut front) = (Picture::default(), self.unturned(scale * TURNED));
        let mut arrow = Pen::default();
        arrow.polygon(&[point(-0.3, -HALF - 0.03), point(0.0, -0.96), point(0.3, -HALF - 0.03)]);
        front.stroke(&arrow, Ink::WHITE, 0.08);
        front.fill(&arrow, Ink::rgb(0x1a1712));
        picture.place_turned(front, MIDDLE, TURNED, f32::from(degrees).to_radians());
        picture
    }

    fn unturned(&self, scale: f32) -> Picture {
        let mut picture = Picture::default();
        if scale < 6.0 {
            picture.fill(&self.outline(MIDDLE, 0.0), self.card);
            return picture;
        }
        // Half of a rim lies outside the usual edge, and the card shrinks to make room for the rest.
        let margin = self.rim_width() / 2.0;
        for grow in [0.06, 0.035, 0.01] {
            picture.fill(&self.outline(point(0.035, 0.05), margin + grow), Ink::BLACK.alpha(0.14));
        }
        self.draw_rim(&mut picture);
        picture.place(self.card(scale), MIDDLE, 1.0 - margin / HALF);
        self.draw_tabs(&mut picture, scale);
        picture
    }

    /// The card's edge, moved and grown.
    pub(super) fn outline(&self, shift: Point, grow: f32) -> Pen {
        let corner = if self.is_round { HALF } else { 0.08 };
        Pen::default().rounded(Area::around(shift, HALF + grow, HALF + grow), corner + grow).clone()
    }

    pub fn card(&self, scale: f32) -> Picture {
        let mut picture = Picture::default();
        // The edge is never so fine that the counters of a stack run together.
        let edge = (0.9 / scale - 0.024).clamp(0.0, 0.04);
        picture.fill(&self.outline(MIDDLE, edge), self.card.mix(Ink::BLACK, 0.62));
        let band = match self.is_round {
            true => {
                picture.fill(&self.outline(MIDDLE, -0.024), self.field());
                picture.fill(&self.outline(MIDDLE, -0.105), self.card.mix(Ink::BLACK, 0.62));
                picture.fill(&self.outline(MIDDLE, -0.12), self.card);
                self.print_round(&mut picture, scale)
            }
            false => {
                let light = self.card.mix(Ink::WHITE, 0.5);
                picture.fill(&self.outline(point(-0.01, -0.01), -0.024), light);
                picture.fill(&self.outline(point(0.002, 0.002), -0.036), self.card);
                self.print_square(&mut picture, scale)
            }
        };
        if let Some(art) = &self.whole {
            picture = Picture::default();
            picture.fill(&self.outline(MIDDLE, edge), self.card.mix(Ink::BLACK, 0.62));
            let [origin, right, _, foot] = Area::around(MIDDLE, HALF, HALF).corners();
            picture.fill(&self.outline(MIDDLE, -0.024), self.card);
            picture.image(&self.outline(MIDDLE, -0.024), art, [origin, right, foot]);
        }
        if self.is_over && !self.is_round {
            self.fold_corner(&mut picture);
        }
        self.draw_stripe(&mut picture, band, scale);
        if self.dim {
            picture.fill(&self.outline(MIDDLE, 0.0), Ink::rgb(0xe4dfd0).alpha(0.42));
        }
        self.draw_pips(&mut picture);
        self.draw_badges(&mut picture);
        picture
    }

    /// So that a back is not told from a front by colour alone.
    fn fold_corner(&self, picture: &mut Picture) {
        let (near, far) = (HALF - 0.3, HALF - 0.02);
        let mut fold = Pen::default();
        fold.polygon(&[point(far, near), point(far, far), point(near, far)]);
        picture.fill(&fold, self.card.mix(Ink::BLACK, 0.62));
    }

    /// The colour that fills a symbol's frame, and rings a round counter.
    fn field(&self) -> Ink {
        self.accent.unwrap_or(self.card.mix(Ink::WHITE, 0.7))
    }

    fn print_symbol(&self, picture: &mut Picture, frame: Area, scale: f32) {
        if let Some(art) = &self.picture {
            // A picture needs no frame, and takes the room round it too.
            let (room, [width, height]) = (frame.size(), art.size().map(|side| side as f32));
            let fit = (1.6 * room.x / width).min(1.3 * room.y / height) / 2.0;
            let corners = Area::around(frame.middle(), width * fit, height * fit).corners();
            let [origin, right, _, foot] = corners;
            return picture.image(Pen::default().polygon(&corners), art, [origin, right, foot]);
        }
        let (width, ink) = ((0.8 / scale).clamp(0.03, 0.06), self.card.contrast());
        symbol::draw(picture, self.symbol, frame, width, self.field(), ink);
    }

    /// Gives the band that a stripe would cover: the symbol, or the room of factors that it lacks.
    /// A counter too small for its name gives the room to its symbol and factors, and has its
    /// figures beside the symbol.
    fn print_square(&self, picture: &mut Picture, scale: f32) -> Area {
        let (named, ink, whole) = (scale >= NAMED, self.card.contrast(), 2.0 * HALF - 0.14);
        let figures = if scale >= FIGURED { &self.figures[..] } else { &[] };
        let (frame, size) = match (named, figures) {
            (true, _) => (Area::around(point(0.0, -0.1), 0.28, 0.175), 0.48),
            (false, []) => (Area::around(point(0.0, -0.29), 0.33, 0.195), 0.7),
            (false, _) => (Area::around(point(-0.1, -0.27), 0.27, 0.18), 0.62),
        };
        self.print_symbol(picture, frame, scale);
        if named {
            picture.text(lettering(&self.name, point(0.0, -0.36), 0.215, whole, ink));
        }
        let (x, width) = match (named && !figures.is_empty(), self.pips) {
            (true, _) => (-0.05, 0.62),
            (false, None) => (0.0, whole),
            (false, Some(_)) => (0.08, whole - 0.2),
        };
        picture.text(lettering(&self.factors, point(x, 0.5), size, width, ink));
        let (x, heights, size) =
            if named { (0.43, [0.27, 0.5], 0.24) } else { (0.38, [-0.29, -0.02], 0.32) };
        for (figure, y) in figures.iter().zip(heights) {
            picture.text(lettering(figure, point(x, y), size, 2.0 * (0.56 - x), ink));
        }
        if self.factors.is_empty() && self.figures.is_empty() {
            return Area::around(point(0.0, 0.33), HALF - 0.02, 0.2);
        }
        let mut band = Area::around(point(0.0, frame.middle().y), HALF - 0.02, 0.11);
        if !named && !figures.is_empty() {
            band.max.x = 0.24;
        }
        band
    }

    /// As [`Face::print_square`].
    fn print_round(&self, picture: &mut Picture, scale: f32) -> Area {
        let (named, ink) = (scale >= NAMED, self.card.contrast());
        let (frame, y, size, width) = match named {
            true => (Area::around(point(0.0, -0.27), 0.24, 0.14), 0.38, 0.34, 0.58),
            false => (Area::around(point(0.0, -0.23), 0.3, 0.2), 0.37, 0.5, 0.76),
        };
        self.print_symbol(picture, frame, scale);
        if named {
            picture.text(lettering(&self.name, point(0.0, 0.06), 0.215, 0.9, ink));
        }
        picture.text(lettering(&self.factors, point(0.0, y), size, width, ink));
        Area::around(frame.middle(), HALF - 0.14, 0.11)
    }
}
