//! Plots: lines, bands, bars and intervals between two axes.
//!
//! Invariant: a [`Plot`] is plain data in the axes' own units, so a window may draw it in its own
//! way. Its [`Picture`] is in pixels.

use super::font::Font;
use super::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use super::svg::Svg;

const LETTERS: f32 = 12.5;
const LABEL: Ink = Ink::rgb(0x5d5446);
const GRID: Ink = Ink::rgb(0xe9e3d5);
/// The most pixels that a tick's label takes.
const WIDEST_LABEL: f32 = 210.0;

#[derive(Clone, Debug)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// In painting order.
    pub marks: Vec<Mark>,
    /// What each colour stands for. The picture leaves it out.
    pub legend: Vec<(String, Ink)>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub title: String,
    pub range: [f64; 2],
    pub ticks: Vec<(f64, String)>,
}

/// A point is its `x` and `y`.
#[derive(Clone, Debug)]
pub enum Mark {
    Line(Vec<[f64; 2]>, Ink),
    /// Each `x` with the band's low and high `y`.
    Band(Vec<[f64; 3]>, Ink),
    /// Two opposite corners.
    Bar([[f64; 2]; 2], Ink),
    /// An interval's low end, its estimate and its high end.
    Interval([[f64; 2]; 3], Ink),
    /// A dashed line across the plot at this `x`, with its caption.
    Upright(f64, String),
    /// The same at this `y`.
    Level(f64),
}

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`.
pub fn round_step(least: f64) -> f64 {
    if !least.is_normal() || least < 0.0 {
        return 1.0;
    }
    let power = 10_f64.powi(least.log10().floor() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|step| *step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

impl Axis {
    /// An axis over this range, with ticks at round numbers that are at least `least` apart.
    pub fn new(title: &str, [low, high]: [f64; 2], least: f64, label: fn(f64) -> String) -> Axis {
        let pad = if high > low { 0.0 } else { low.abs().mul_add(1e-6, 1.0) };
        let (low, high) = (low - pad, high + pad);
        let step = round_step(((high - low) / 9.0).max(least));
        let ticks = ((low / step - 1e-9).ceil() as i64..=(high / step + 1e-9).floor() as i64)
            .map(|index| index as f64 * step)
            .map(|at| (at, label(at)));
        Axis { title: title.into(), range: [low, high], ticks: ticks.take(20).collect() }
    }

    /// An axis with one name at each whole number from 0.
    pub fn of_names(title: &str, names: impl Iterator<Item = String>) -> Axis {
        let ticks: Vec<_> = (0..).map(f64::from).zip(names).collect();
        Axis { title: title.into(), range: [-0.5, ticks.len().max(1) as f64 - 0.5], ticks }
    }

    fn share(&self, value: f64) -> f32 {
        ((value - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0) as f32
    }
}

fn lettering(text: &str, at: Point, width: f32) -> Text {
    Text::new(text, at, Font::Plain, LETTERS, LABEL).fit(width, LETTERS * 0.85)
}

impl Plot {
    /// The plot at this size, from the origin, with no background.
    pub fn picture(&self, size: Point) -> Picture {
        let label = |text: &str| lettering(text, Point::default(), WIDEST_LABEL);
        let widest = self.y.ticks.iter().map(|(_, text)| label(text).width()).fold(0.0, f32::max);
        let left = widest + if self.y.title.is_empty() { 14.0 } else { 34.0 };
        let frame = Area { min: point(left, 20.0), max: size - point(20.0, 44.0) };
        let place = |[x, y]: [f64; 2]| {
            let (across, up) = (self.x.share(x) * frame.size().x, self.y.share(y) * frame.size().y);
            point(frame.min.x + across, frame.max.y - up)
        };
        let (mut picture, mut grid, mut axis) =
            (Picture::default(), Pen::default(), Pen::default());
        for (y, text) in &self.y.ticks {
            let (at, mut text) = (place([self.x.range[0], *y]), label(text));
            grid.lines(&[at, point(frame.max.x, at.y)]);
            text.at = at + point(-8.0 - text.width() / 2.0, LETTERS * 0.35);
            picture.text(text);
        }
        picture.stroke(&grid, GRID, 1.0);
        axis.lines(&[point(frame.min.x, frame.max.y), frame.max]);
        let room = (frame.size().x / self.x.ticks.len().max(1) as f32 - 4.0).max(48.0);
        let mut taken = f32::NEG_INFINITY;
        for (x, text) in &self.x.ticks {
            let at = place([*x, self.y.range[0]]);
            axis.lines(&[at, at + point(0.0, 4.0)]);
            let text = lettering(text, at + point(0.0, 18.0), room);
            if at.x - text.width() / 2.0 > taken + 3.0 {
                taken = at.x + text.width() / 2.0;
                picture.text(text);
            }
        }
        self.marks.iter().for_each(|mark| draw(&mut picture, mark, frame, &place));
        picture.stroke(&axis, LABEL, 1.0);
        let middle = frame.middle();
        picture.text(lettering(&self.x.title, point(middle.x, size.y - 5.0), frame.size().x));
        let title = lettering(&self.y.title, point(13.0, middle.y), size.y - 30.0);
        picture.text(Text { angle: -std::f32::consts::FRAC_PI_2, ..title });
        picture
    }

    pub fn to_svg(&self, size: Point) -> String {
        // The SVG writer takes a picture in hex radii, which are this many pixels.
        const SCALE: f32 = 50.0;
        let (mut picture, origin) = (Picture::default(), Point::default());
        picture.place(self.picture(size), origin, 1.0 / SCALE);
        let area = Area { min: origin, max: size * (1.0 / SCALE) };
        Svg { picture: &picture, area, scale: SCALE }.to_string()
    }
}

fn draw(picture: &mut Picture, mark: &Mark, frame: Area, place: &impl Fn([f64; 2]) -> Point) {
    let mut pen = Pen::default();
    match mark {
        Mark::Line(points, ink) => match &points.iter().copied().map(place).collect::<Vec<_>>()[..]
        {
            [] => {}
            [only] => picture.fill(pen.circle(*only, 3.5), *ink),
            points => picture.stroke(pen.lines(points), *ink, 2.4),
        },
        Mark::Band(points, ink) => {
            let top = points.iter().map(|[x, _, high]| [*x, *high]);
            let bottom = points.iter().rev().map(|[x, low, _]| [*x, *low]);
            let outline: Vec<_> = top.chain(bottom).map(place).collect();
            if points.len() > 1 {
                picture.fill(pen.polygon(&outline), *ink);
            }
        }
        Mark::Bar(corners, ink) => {
            let [one, other] = corners.map(|corner| Area::around(place(corner), 0.0, 0.0));
            picture.fill(pen.polygon(&one.union(other).corners()), *ink);
        }
        Mark::Interval(points, ink) => {
            let [low, at, high] = points.map(place);
            let cap = (high - low).unit().across() * 4.0;
            pen.lines(&[low, high]).lines(&[low - cap, low + cap]).lines(&[high - cap, high + cap]);
            picture.stroke(&pen, *ink, 1.8);
            picture.fill(Pen::default().circle(at, 5.6), Ink::WHITE);
            picture.fill(Pen::default().circle(at, 4.4), *ink);
        }
        Mark::Upright(x, caption) => {
            let x = place([*x, 0.0]).x;
            pen.lines(&[point(x, frame.min.y), point(x, frame.max.y)]);
            picture.dashed(&pen, Ink::SEPIA, 1.2, [4.0, 3.0]);
            let mut text = lettering(caption, point(x, frame.min.y - 6.0), frame.size().x);
            let half = text.width() / 2.0;
            text.at.x = x.max(frame.min.x - 14.0 + half).min(frame.max.x + 14.0 - half);
            picture.text(text);
        }
        Mark::Level(y) => {
            let y = place([0.0, *y]).y;
            pen.lines(&[point(frame.min.x, y), point(frame.max.x, y)]);
            picture.dashed(&pen, Ink::SEPIA.alpha(0.6), 1.0, [4.0, 3.0]);
        }
    }
}
