//! Shapes in painting order: what every back end is given.
//!
//! Invariant: all lengths are in hex radii, with y downwards, as in [`crate::hex::Grid`].

use std::ops::{Add, Mul, Sub};

use resvg::tiny_skia::{Path, PathBuilder, Transform};

use super::font::Font;
use crate::art::Art;
use crate::catalog::Color;

/// A point or a step on paper.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn polar(angle: f32, length: f32) -> Point {
        point(angle.cos(), angle.sin()) * length
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(1e-6))
    }

    /// The same step, a quarter turn clockwise.
    pub fn across(self) -> Point {
        point(-self.y, self.x)
    }

    /// The same step, turned clockwise by `angle` radians.
    pub fn turned(self, angle: f32) -> Point {
        self * angle.cos() + self.across() * angle.sin()
    }

    pub fn toward(self, other: Point, share: f32) -> Point {
        self + (other - self) * share
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Point {
        point(x, y)
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;
    fn mul(self, factor: f32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Point,
    pub max: Point,
}

impl Area {
    pub fn around(center: Point, half_width: f32, half_height: f32) -> Area {
        let half = point(half_width, half_height);
        Area { min: center - half, max: center + half }
    }

    pub fn grow(self, by: f32) -> Area {
        Area { min: self.min - point(by, by), max: self.max + point(by, by) }
    }

    pub fn union(self, other: Area) -> Area {
        let min = point(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Area { min, max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    /// The part that lies in both. Where there is none, its size is below zero.
    pub fn within(self, other: Area) -> Area {
        let min = point(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        Area { min, max: point(self.max.x.min(other.max.x), self.max.y.min(other.max.y)) }
    }

    pub fn middle(self) -> Point {
        self.min.toward(self.max, 0.5)
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn overlaps(self, other: Area) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.min, point(self.max.x, self.min.y), self.max, point(self.min.x, self.max.y)]
    }
}

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(pub [u8; 4]);

impl Ink {
    pub const WHITE: Ink = Ink::rgb(0xffffff);
    pub const BLACK: Ink = Ink::rgb(0);
    pub const PAPER: Ink = Ink::rgb(0xf3ead0);
    /// The brown-black of lines and lettering.
    pub const SEPIA: Ink = Ink::rgb(0x3a2e20);

    pub const fn rgb(code: u32) -> Ink {
        let [_, r, g, b] = code.to_be_bytes();
        Ink([r, g, b, 255])
    }

    pub fn color(self) -> Color {
        Color([self.0[0], self.0[1], self.0[2]])
    }

    pub fn alpha(mut self, opacity: f32) -> Ink {
        self.0[3] = (opacity * 255.0) as u8;
        self
    }

    pub fn mix(self, other: Ink, share: f32) -> Ink {
        let blend = |a: u8, b: u8| f32::from(a) + (f32::from(b) - f32::from(a)) * share;
        Ink(std::array::from_fn(|i| blend(self.0[i], other.0[i]).round() as u8))
    }

    /// Black or white, whichever reads better on this.
    pub fn contrast(self) -> Ink {
        if self.brightness() > 135.0 { Ink::rgb(0x1a1712) } else { Ink::WHITE }
    }

    /// How light it is in grey, from 0 to 255.
    pub fn brightness(self) -> f32 {
        let [r, g, b, _] = self.0.map(f32::from);
        0.3 * r + 0.59 * g + 0.11 * b
    }
}

impl From<Color> for Ink {
    fn from(Color([r, g, b]): Color) -> Ink {
        Ink([r, g, b, 255])
    }
}

/// A path being drawn. Closed figures run clockwise, so that those that overlap fill as one.
#[derive(Clone, Default)]
pub struct Pen(PathBuilder);

impl Pen {
    pub fn start(&mut self, at: Point) -> &mut Pen {
        self.0.move_to(at.x, at.y);
        self
    }

    pub fn line(&mut self, to: Point) -> &mut Pen {
        self.0.line_to(to.x, to.y);
        self
    }

    pub fn curve(&mut self, control: Point, to: Point) -> &mut Pen {
        self.0.quad_to(control.x, control.y, to.x, to.y);
        self
    }

    pub fn close(&mut self) -> &mut Pen {
        self.0.close();
        self
    }

    pub fn lines(&mut self, points: &[Point]) -> &mut Pen {
        self.start(points[0]);
        points[1..].iter().fold(self, |pen, to| pen.line(*to))
    }

    pub fn polygon(&mut self, points: &[Point]) -> &mut Pen {
        self.lines(points).close()
    }

    /// A polygon with its corners rounded away.
    pub fn smooth_loop(&mut self, points: &[Point]) -> &mut Pen {
        self.start(points[points.len() - 1].toward(points[0], 0.5));
        for (point, next) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.curve(*point, point.toward(*next, 0.5));
        }
        self.close()
    }

    pub fn circle(&mut self, center: Point, radius: f32) -> &mut Pen {
        self.rounded(Area::around(center, radius, radius), radius)
    }

    /// A rectangle with round corners.
    pub fn rounded(&mut self, area: Area, radius: f32) -> &mut Pen {
        let corners = area.corners();
        let steps = [point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0), point(1.0, 0.0)];
        self.start(corners[0] + steps[0] * radius);
        for (i, corner) in corners.into_iter().enumerate() {
            let (back, on) = (steps[i] * radius, steps[(i + 3) % 4] * radius);
            if i > 0 && area.size().x.max(area.size().y) > 2.01 * radius {
                self.line(corner + back);
            }
            // These control points make a cubic curve into a quarter circle.
            let [a, b, to] = [corner + back * 0.448, corner + on * 0.448, corner + on];
            self.0.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        self.close()
    }

    fn path(&self) -> Option<Path> {
        self.0.clone().finish()
    }
}

/// One line of lettering.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// The middle of the baseline.
    pub at: Point,
    pub font: Font,
    pub size: f32,
    /// Radians clockwise about `at`.
    pub angle: f32,
    pub ink: Ink,
    /// An outline behind the letters that keeps them clear of the map.
    pub halo: Option<Ink>,
}

impl Text {
    /// The width of a halo's stroke, as a share of the text's size.
    pub const HALO: f32 = 0.24;

    /// Control characters, which no font draws and XML forbids, become spaces.
    pub fn new(text: &str, at: Point, font: Font, size: f32, ink: Ink) -> Text {
        let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.replace(unprintable, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        Text { text, at, font, size, angle: 0.0, ink, halo: None }
    }

    pub fn width(&self) -> f32 {
        self.font.width(&self.text) * self.size
    }

    /// Shrinks to fit a width, down to `smallest`, and from there on is cut short.
    pub fn fit(mut self, width: f32, smallest: f32) -> Text {
        let size = self.size * if self.width() > width { width / self.width() } else { 1.0 };
        self.size = size.max(smallest);
        if size < smallest {
            let mut room = width / self.size - self.font.width("…");
            let fits = |c: &char| {
                room -= self.font.width(c.encode_utf8(&mut [0; 4]));
                room >= 0.0
            };
            self.text = self.text.chars().take_while(fits).chain(['…']).collect();
        }
        self
    }
}

#[derive(Clone)]
pub enum Shape {
    Fill {
        path: Path,
        ink: Ink,
    },
    /// Ends and joins are round, but for those of a line with `dash`, which are square.
    Stroke {
        path: Path,
        ink: Ink,
        width: f32,
        dash: Option<[f32; 2]>,
    },
    Text(Text),
    /// As much of a designer's picture as lies within a path. `place` takes the corners (0, 0) and
    /// (1, 1) to where the picture's lie.
    Image {
        path: Path,
        art: Art,
        place: Transform,
    },
}

/// How wide on paper a picture is that has this place.
pub fn width_of(place: &Transform) -> f32 {
    place.sx.hypot(place.ky)
}

#[derive(Clone, Default)]
pub struct Picture {
    pub shapes: Vec<Shape>,
}

impl Picture {
    pub fn fill(&mut self, pen: &Pen, ink: Ink) {
        self.shapes.extend(pen.path().map(|path| Shape::Fill { path, ink }));
    }

    pub fn stroke(&mut self, pen: &Pen, ink: Ink, width: f32) {
        self.shapes.extend(pen.path().map(|path| Shape::Stroke { path, ink, width, dash: None }));
    }

    /// `dash` is the length of a dash and that of a gap.
    pub fn dashed(&mut self, pen: &Pen, ink: Ink, width: f32, dash: [f32; 2]) {
        let dash = Some(dash);
        self.shapes.extend(pen.path().map(|path| Shape::Stroke { path, ink, width, dash }));
    }

    pub fn text(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }

    /// `corners` are where the picture's top left, top right and bottom left lie.
    pub fn image(&mut self, within: &Pen, art: &Art, [origin, right, foot]: [Point; 3]) {
        let (across, down) = (right - origin, foot - origin);
        let place = Transform::from_row(across.x, across.y, down.x, down.y, origin.x, origin.y);
        self.shapes.extend(within.path().map(|path| Shape::Image {
            path,
            art: art.clone(),
            place,
        }));
    }

    /// Adds another picture at `size` times its own, with its origin moved to `at`.
    pub fn place(&mut self, other: Picture, at: Point, size: f32) {
        self.place_turned(other, at, size, 0.0);
    }

    /// The same, once it is turned about its origin by `angle` radians clockwise.
    pub fn place_turned(&mut self, other: Picture, at: Point, size: f32, angle: f32) {
        let Point { x, y } = Point::polar(angle, size);
        let change = Transform::from_row(x, y, -y, x, at.x, at.y);
        let moved = |path: Path| path.transform(change);
        let placed = |shape| {
            Some(match shape {
                Shape::Fill { path, ink } => Shape::Fill { path: moved(path)?, ink },
                Shape::Stroke { path, ink, width, dash } => {
                    let dash = dash.map(|dash| dash.map(|length| length * size));
                    Shape::Stroke { path: moved(path)?, ink, width: width * size, dash }
                }
                Shape::Text(text) => {
                    let at = at + text.at.turned(angle) * size;
                    Shape::Text(Text {
                        at,
                        size: text.size * size,
                        angle: text.angle + angle,
                        ..text
                    })
                }
                Shape::Image { path, art, place } => {
                    Shape::Image { path: moved(path)?, art, place: place.post_concat(change) }
                }
            })
        };
        self.shapes.extend(other.shapes.into_iter().filter_map(placed));
    }
}
