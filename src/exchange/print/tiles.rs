//! The map at true size, in numbered tiles that overlap.

use super::flow::{Flow, GREY, MARGIN, body};
use super::grey::Codes;
use crate::draw::atlas::Atlas;
use crate::draw::font::Font;
use crate::draw::picture::{Area, Ink, Pen, Picture, Point, Text, point};
use crate::draw::{Scene, counter, map, marker};

/// How much of the map two neighbouring tiles both show, in millimetres.
pub const OVERLAP: f32 = 10.0;

/// A scale at which every detail is drawn.
pub const DETAIL: f32 = 64.0;

pub struct Tiles {
    paper: Point,
    counts: [usize; 2],
    /// The whole map, in hex radii.
    frame: Area,
    /// Millimetres to a hex radius.
    scale: f32,
}

impl Tiles {
    /// The paper is turned if that takes fewer pages.
    pub fn new(scene: &Scene, paper: Point, scale: f32) -> Tiles {
        let (frame, whole) = (map::frame(scene), map::frame(scene).size() * scale);
        let laid = |paper: Point| {
            let room = body(paper).size();
            let count = |whole: f32, room: f32| {
                ((whole - OVERLAP) / (room - OVERLAP)).ceil().max(1.0) as usize
            };
            Tiles { paper, counts: [count(whole.x, room.x), count(whole.y, room.y)], frame, scale }
        };
        std::cmp::min_by_key(laid(paper), laid(point(paper.y, paper.x)), Tiles::len)
    }

    pub fn len(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    /// The part of the map on a tile, in hex radii.
    fn area(&self, index: usize) -> Area {
        let (room, [columns, _]) = (body(self.paper).size(), self.counts);
        let step = room - point(OVERLAP, OVERLAP);
        let corner = point(step.x * (index % columns) as f32, step.y * (index / columns) as f32);
        let min = self.frame.min + corner * (1.0 / self.scale);
        Area { min, max: min + room * (1.0 / self.scale) }.within(self.frame)
    }

    pub fn print(&self, flow: &mut Flow, scene: &Scene, codes: &Codes) {
        let (atlas, [columns, rows]) = (Atlas::new(&Scene { units: &[], ..*scene }), self.counts);
        for index in 0..self.len() {
            let (column, row, area) = (index % columns, index / columns, self.area(index));
            let name = format!(
                "Map {} of {}: row {}, column {}",
                index + 1,
                self.len(),
                row + 1,
                column + 1
            );
            flow.start_page(&name, self.paper);
            flow.page.bookmark = (index == 0).then(|| "Map".into());
            let (mut part, mut placed) = (Picture::default(), Picture::default());
            map::draw(&mut part, &atlas, area, DETAIL);
            codes.draw(&mut part, scene, area);
            let corner = flow.body().min;
            placed.place(part, corner - area.min * self.scale, self.scale);
            let window = Area { min: corner, max: corner + area.size() * self.scale };
            flow.page.windows.push((placed, window));
            // Each next tile's edge is laid between two marks.
            let Area { min, max } = window;
            let (x, y, mut marks) = (max.x - OVERLAP, max.y - OVERLAP, Pen::default());
            let mut tell = |number: usize, at: Point, angle: f32| {
                let text = Text::new(&format!("map {number}"), at, Font::Plain, 2.2, Ink::BLACK);
                flow.page.picture.text(Text { angle, ..text });
            };
            if column + 1 < columns {
                marks
                    .lines(&[point(x, min.y - 2.5), point(x, min.y)])
                    .lines(&[point(x, max.y), point(x, max.y + 2.5)]);
                tell(index + 2, point(x + OVERLAP / 2.0, max.y + 2.4), 0.0);
            }
            if row + 1 < rows {
                marks
                    .lines(&[point(min.x - 2.5, y), point(min.x, y)])
                    .lines(&[point(max.x, y), point(max.x + 2.5, y)]);
                tell(
                    index + columns + 1,
                    point(max.x + 0.8, y + OVERLAP / 2.0),
                    std::f32::consts::FRAC_PI_2,
                );
            }
            flow.page.picture.stroke(&marks, Ink::BLACK, 0.2);
            flow.frame(window, GREY, 0.1);
        }
    }

    /// The whole map with its counters, as large as the rest of the page allows. With `is_numbered`,
    /// it shows where each tile lies.
    pub fn overview(&self, flow: &mut Flow, scene: &Scene, most: f32, is_numbered: bool) {
        let size = self.frame.size();
        let scale = (flow.body().size().x / size.x).min(most / size.y).min(self.scale);
        let (mut whole, mut placed) = (Picture::default(), Picture::default());
        // Counters get as much detail as a fair printer shows. Every tree would double the file.
        map::draw(&mut whole, &Atlas::new(scene), self.frame, scale * 2.5);
        counter::draw_all(&mut whole, scene, (scale * 8.0).min(DETAIL));
        marker::draw_all(&mut whole, scene);
        let corner = point(MARGIN, flow.take(size.y * scale));
        let origin = corner - self.frame.min * scale;
        placed.place(whole, origin, scale);
        flow.page.windows.push((placed, Area { min: corner, max: corner + size * scale }));
        for index in (0..self.len()).filter(|_| is_numbered) {
            let area = Area {
                min: origin + self.area(index).min * scale,
                max: origin + self.area(index).max * scale,
            };
            flow.frame(area, Ink::BLACK, 0.3);
            let size = (area.size().x * 0.4).clamp(2.5, 9.0);
            let number = Text::new(
                &(index + 1).to_string(),
                area.middle() + point(0.0, size / 3.0),
                Font::Bold,
                size,
                Ink::BLACK,
            );
            flow.page.picture.text(Text { halo: Some(Ink::WHITE), ..number });
        }
        flow.y += 3.0;
    }
}
