//! The printed sheet: a whole map with its counters, a border and a title.

use std::io;

use resvg::{tiny_skia, usvg};

use super::atlas::Atlas;
use super::counter;
use super::font::Font;
use super::picture::{Ink, Pen, Picture, Text, point};
use super::svg::Svg;
use super::{Scene, map, marker, veil};

/// Pixels to a hex radius, where the map is small enough.
const SCALE: f32 = 64.0;
/// The most pixels along a side, and in all.
const MOST_SIDE: f32 = 16_000.0;
const MOST_PIXELS: f32 = 36e6;

pub fn svg(scene: &Scene) -> String {
    let atlas = Atlas::new(scene);
    let frame = map::frame(scene);
    let size = frame.size();
    let title_size = (size.x * 0.028).max(0.6);
    let mut area = frame.grow(title_size * 0.5);
    area.min.y -= title_size * 1.4;
    let whole = area.size();
    let largest = (MOST_PIXELS / (whole.x * whole.y)).sqrt().min(MOST_SIDE / whole.x.max(whole.y));
    let scale = SCALE.min(largest);

    let mut picture = Picture::default();
    let sheet = area.grow(1.0).corners();
    picture.fill(Pen::default().polygon(&sheet), map::MARGIN);
    map::draw(&mut picture, &atlas, frame, scale);
    scene.veil.iter().for_each(|veil| veil::draw(&mut picture, veil, frame, scale));
    counter::draw_all(&mut picture, scene, scale);
    marker::draw_all(&mut picture, scene);
    let at = point(frame.min.x + size.x / 2.0, frame.min.y - title_size * 0.6);
    let title = Text::new(scene.title, at, Font::Title, title_size, Ink::SEPIA);
    picture.text(title.fit(size.x, title_size * 0.4));
    Svg { picture: &picture, area, scale }.to_string()
}

pub fn png(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut options = usvg::Options::default();
    for font in Font::ALL {
        options.fontdb_mut().load_font_data(font.file().to_vec());
    }
    let tree = usvg::Tree::from_str(&svg(scene), &options).map_err(io::Error::other)?;
    let size = tree.size().to_int_size();
    let mut pixmap =
        tiny_skia::Pixmap::new(size.width(), size.height()).expect("the size is capped");
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(io::Error::other)
}
