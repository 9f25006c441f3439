//! Writes a [`Picture`] as SVG.
//!
//! Invariant: a user's text is only ever written escaped, as the content of an element.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};
use std::hash::BuildHasher;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use resvg::tiny_skia::{self, Path, PathSegment};
use rustc_hash::FxBuildHasher;

use super::font::Font;
use super::picture::{Area, Ink, Picture, Shape, Text, width_of};

/// SVG units to a hex radius: enough that coordinates can be whole numbers.
const UNITS: f32 = 500.0;

/// A document that shows `area` at `scale` pixels to a hex radius.
pub struct Svg<'a> {
    pub picture: &'a Picture,
    pub area: Area,
    pub scale: f32,
}

fn units(length: f32) -> i32 {
    (length * UNITS).round() as i32
}

impl Display for Svg<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (min, size) = (self.area.min, self.area.size());
        let [width, height] = [size.x, size.y].map(|length| (length * self.scale).ceil());
        let [x, y, w, h] = [min.x, min.y, width / self.scale, height / self.scale].map(units);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#
        )?;
        write!(out, r#" viewBox="{x} {y} {w} {h}" fill="none" text-anchor="middle""#)?;
        writeln!(out, r#" stroke-linecap="round" stroke-linejoin="round">"#)?;
        let mut defined = HashSet::new();
        // Neighbouring texts in one font share a group, which names it once.
        let font = |shape: &Shape| -> Option<Font> {
            if let Shape::Text(text) = shape { Some(text.font) } else { None }
        };
        for run in self.picture.shapes.chunk_by(|a, b| font(a) == font(b)) {
            writeln!(out, "<g {}>", font(&run[0]).map(Font::attributes).unwrap_or_default())?;
            run.iter().try_for_each(|shape| write_shape(out, shape, self.scale, &mut defined))?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

/// `defined` has the ids of the images so far. An id goes by its content, so that documents can
/// share a page.
fn write_shape(
    out: &mut Formatter,
    shape: &Shape,
    scale: f32,
    defined: &mut HashSet<String>,
) -> fmt::Result {
    match shape {
        Shape::Image { path, art, place } => {
            let level = art.level(width_of(place) * scale);
            let (width, height) = (level.pixels.width(), level.pixels.height());
            let id = format!("art-{:x}-{width}", art.number());
            if defined.insert(id.clone()) {
                let kind = if level.file().is_jpeg { "jpeg" } else { "png" };
                let data = Base64Display::new(&level.file().bytes, &STANDARD);
                write!(out, r#"<defs><image id="{id}" width="{width}" height="{height}""#)?;
                writeln!(out, r#" href="data:image/{kind};base64,{data}"/></defs>"#)?;
            }
            let outline = fmt::from_fn(|out| write_path(out, path)).to_string();
            let clip = format!("clip-{:x}", FxBuildHasher.hash_one(&outline));
            if defined.insert(clip.clone()) {
                write!(out, r#"<clipPath id="{clip}">{outline}/></clipPath>"#)?;
            }
            let place = place.pre_scale(1.0 / width as f32, 1.0 / height as f32);
            let tiny_skia::Transform { sx, ky, kx, sy, tx, ty } = place.post_scale(UNITS, UNITS);
            write!(out, r##"<g clip-path="url(#{clip})"><use href="#{id}""##)?;
            writeln!(out, r#" transform="matrix({sx} {ky} {kx} {sy} {tx} {ty})"/></g>"#)
        }
        Shape::Fill { path, ink } => {
            write_path(out, path)?;
            write_ink(out, "fill", *ink)?;
            writeln!(out, "/>")
        }
        Shape::Stroke { path, ink, width, dash } => {
            write_path(out, path)?;
            write_ink(out, "stroke", *ink)?;
            if let Some([on, off]) = dash.map(|dash| dash.map(units)) {
                write!(out, r#" stroke-linecap="butt" stroke-dasharray="{on} {off}""#)?;
            }
            writeln!(out, r#" stroke-width="{}"/>"#, units(*width))
        }
        Shape::Text(Text { text, at, size, angle, ink, halo, .. }) => {
            let [x, y, font_size] = [at.x, at.y, *size].map(units);
            write!(out, r#"<text x="{x}" y="{y}" font-size="{font_size}""#)?;
            if *angle != 0.0 {
                write!(out, r#" transform="rotate({:.1} {x} {y})""#, angle.to_degrees())?;
            }
            write_ink(out, "fill", *ink)?;
            if let Some(halo) = halo {
                write_ink(out, "stroke", *halo)?;
                let width = units(size * Text::HALO);
                write!(out, r#" stroke-width="{width}" paint-order="stroke""#)?;
            }
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            writeln!(out, ">{text}</text>")
        }
    }
}

fn write_ink(out: &mut Formatter, part: &str, Ink([r, g, b, a]): Ink) -> fmt::Result {
    write!(out, r##" {part}="#{r:02x}{g:02x}{b:02x}""##)?;
    if a < 255 {
        write!(out, r#" {part}-opacity="{:.2}""#, f32::from(a) / 255.0)?;
    }
    Ok(())
}

/// Opens a path element. Points are given from the one before, which keeps the file small.
fn write_path(out: &mut Formatter, path: &Path) -> fmt::Result {
    write!(out, r#"<path d=""#)?;
    let whole = |point: &tiny_skia::Point| [point.x, point.y].map(units);
    let (mut pen, mut start) = ([0, 0], [0, 0]);
    for segment in path.segments() {
        let (verb, points): (char, &[_]) = match segment {
            PathSegment::MoveTo(to) => ('m', &[to]),
            PathSegment::LineTo(to) => ('l', &[to]),
            PathSegment::QuadTo(a, to) => ('q', &[a, to]),
            PathSegment::CubicTo(a, b, to) => ('c', &[a, b, to]),
            PathSegment::Close => ('z', &[]),
        };
        write!(out, "{verb}")?;
        for (i, [x, y]) in points.iter().map(whole).enumerate() {
            write!(out, "{}{} {}", if i == 0 { "" } else { " " }, x - pen[0], y - pen[1])?;
        }
        pen = points.last().map_or(start, whole);
        if verb == 'm' {
            start = pen;
        }
    }
    write!(out, "\"")
}
