//! A label's lettering, and the paper that it covers.

use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Point, Text, point};
use crate::hex::Grid;
use crate::scenario::{Label, LabelStyle};

/// The size of a place's name.
pub const SIZE: f32 = 0.34;
pub const WATER: Ink = Ink::rgb(0x1d4e78);
pub const HALO: Ink = Ink([0xfa, 0xf4, 0xe0, 216]);

pub struct Lettering {
    pub lines: Vec<Text>,
    center: Point,
    /// Half the width and height, before it is turned.
    half: Point,
    angle: f32,
}

impl Lettering {
    pub fn new(grid: &Grid, label: &Label) -> Lettering {
        let (font, ink) = match label.style {
            LabelStyle::Plain => (Font::Plain, Ink::SEPIA),
            LabelStyle::Water => (Font::Italic, WATER),
            LabelStyle::Title => (Font::Title, Ink::SEPIA),
        };
        let center = Point::from(grid.center(label.at)) + label.offset.map(|x| x as f32).into();
        let (size, angle) = (SIZE * label.size as f32, (label.angle % 360.0).to_radians() as f32);
        let height = 1.16 * size * label.text.lines().count().max(1) as f32;
        let line = |(i, words): (usize, &str)| {
            let down = size * (0.93 + 1.16 * i as f32) - height / 2.0;
            let at = center + point(0.0, down).turned(angle);
            Text { angle, halo: Some(HALO), ..Text::new(words, at, font, size, ink) }
        };
        let lines: Vec<Text> = label.text.lines().enumerate().map(line).collect();
        let width = lines.iter().map(Text::width).fold(size, f32::max);
        Lettering { lines, center, half: point(width, height) * 0.5, angle }
    }

    /// The corners of the turned rectangle that lies `slack` outside it.
    pub fn corners(&self, slack: f32) -> [Point; 4] {
        let upright = Area::around(Point::default(), self.half.x, self.half.y).grow(slack);
        upright.corners().map(|corner| self.center + corner.turned(self.angle))
    }

    pub fn bounds(&self) -> Area {
        let dot = |at| Area::around(at, 0.0, 0.0);
        self.corners(0.0).into_iter().map(dot).fold(dot(self.center), Area::union)
    }

    pub fn covers(&self, at: Point, slack: f32) -> bool {
        let step = (at - self.center).turned(-self.angle);
        step.x.abs() <= self.half.x + slack && step.y.abs() <= self.half.y + slack
    }
}
