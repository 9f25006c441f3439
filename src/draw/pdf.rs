//! Writes [`Picture`]s as the pages of a PDF file, in which text stays text.
//!
//! Invariant: a length of 1 in a page's pictures is a millimetre on paper.

use std::io;

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::image::Image;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use resvg::tiny_skia::{self, Path, PathSegment};

use super::font::Font;
use super::picture::{Area, Ink, Picture, Point, Shape, Text, point, width_of};
use crate::art::Art;

const POINTS_TO_A_MM: f32 = 72.0 / 25.4;

pub struct Page {
    pub size: Point,
    /// What the list of contents calls it, if a part starts here.
    pub bookmark: Option<String>,
    /// Pictures that are each cut to a rectangle. They lie under the rest.
    pub windows: Vec<(Picture, Area)>,
    pub picture: Picture,
}

pub struct Pdf {
    document: krilla::Document,
    fonts: [krilla::text::Font; 4],
    outline: Outline,
    pages: usize,
}

fn path_of(path: &Path) -> Option<geom::Path> {
    let mut builder = PathBuilder::new();
    // No printer shows less than a fiftieth of a millimetre, and the digits would triple the file.
    let r = |length: f32| (length * 50.0).round() / 50.0;
    let mut from = tiny_skia::Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => builder.move_to(r(to.x), r(to.y)),
            PathSegment::LineTo(to) => builder.line_to(r(to.x), r(to.y)),
            PathSegment::QuadTo(pull, to) => {
                // PDF has only cubic curves.
                let [a, b] = [from, to]
                    .map(|end| point(end.x + 2.0 * pull.x, end.y + 2.0 * pull.y) * (1.0 / 3.0));
                builder.cubic_to(r(a.x), r(a.y), r(b.x), r(b.y), r(to.x), r(to.y));
            }
            PathSegment::CubicTo(a, b, to) => {
                builder.cubic_to(r(a.x), r(a.y), r(b.x), r(b.y), r(to.x), r(to.y))
            }
            PathSegment::Close => builder.close(),
        }
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(.., to) = segment
        {
            from = to;
        }
    }
    builder.finish()
}

fn fill(Ink([r, g, b, a]): Ink) -> Fill {
    let opacity = NormalizedF32::new(f32::from(a) / 255.0).unwrap_or(NormalizedF32::ONE);
    Fill { paint: rgb::Color::new(r, g, b).into(), opacity, rule: FillRule::NonZero }
}

fn stroke(ink: Ink, width: f32, dash: Option<[f32; 2]>) -> Stroke {
    let Fill { paint, opacity, .. } = fill(ink);
    let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Round };
    let dash = dash.map(|dash| StrokeDash { array: dash.into(), offset: 0.0 });
    Stroke {
        paint,
        opacity,
        width,
        line_cap,
        line_join: LineJoin::Round,
        dash,
        ..Stroke::default()
    }
}

fn use_ink(surface: &mut Surface, fill: Option<Fill>, stroke: Option<Stroke>) {
    surface.set_fill(fill);
    surface.set_stroke(stroke);
}

fn write_text(surface: &mut Surface, font: &krilla::text::Font, text: &Text) {
    let spans = text.text.char_indices().map(|(at, c)| at..at + c.len_utf8());
    let glyph = |((glyph, advance), span): ((ttf_parser::GlyphId, f32), _)| {
        KrillaGlyph::new(GlyphId::new(glyph.0.into()), advance, 0.0, 0.0, 0.0, span, None)
    };
    let glyphs: Vec<KrillaGlyph> = text.font.glyphs(&text.text).zip(spans).map(glyph).collect();
    let start = geom::Point::from_xy(text.at.x - text.width() / 2.0, text.at.y);
    surface.push_transform(&Transform::from_rotate_at(
        text.angle.to_degrees(),
        text.at.x,
        text.at.y,
    ));
    if let Some(halo) = text.halo {
        // As outlines, so that a search finds the words once.
        use_ink(surface, None, Some(stroke(halo, text.size * Text::HALO, None)));
        surface.draw_glyphs(start, &glyphs, font.clone(), &text.text, text.size, true);
    }
    use_ink(surface, Some(fill(text.ink)), None);
    surface.draw_glyphs(start, &glyphs, font.clone(), &text.text, text.size, false);
    surface.pop();
}

fn draw_image(surface: &mut Surface, path: &Path, art: &Art, place: &tiny_skia::Transform) {
    /// About 300 to an inch.
    const PIXELS_TO_A_MM: f32 = 12.0;
    let file = art.level(width_of(place) * PIXELS_TO_A_MM).file();
    let read = if file.is_jpeg { Image::from_jpeg } else { Image::from_png };
    let (Ok(image), Some(path)) = (read(file.bytes.clone().into(), true), path_of(path)) else {
        return;
    };
    let tiny_skia::Transform { sx, ky, kx, sy, tx, ty } = *place;
    surface.push_clip_path(&path, &FillRule::NonZero);
    surface.push_transform(&Transform::from_row(sx, ky, kx, sy, tx, ty));
    surface.draw_image(image, geom::Size::from_wh(1.0, 1.0).expect("it has a size"));
    surface.pop();
    surface.pop();
}

fn draw(surface: &mut Surface, fonts: &[krilla::text::Font; 4], picture: &Picture) {
    for shape in &picture.shapes {
        let (path, fill, stroke) = match shape {
            Shape::Fill { path, ink } => (path, Some(fill(*ink)), None),
            Shape::Stroke { path, ink, width, dash } => {
                (path, None, Some(stroke(*ink, *width, *dash)))
            }
            Shape::Image { path, art, place } => {
                draw_image(surface, path, art, place);
                continue;
            }
            Shape::Text(text) if text.text.is_empty() => continue,
            Shape::Text(text) => {
                write_text(surface, &fonts[text.font as usize], text);
                continue;
            }
        };
        use_ink(surface, fill, stroke);
        path_of(path).into_iter().for_each(|path| surface.draw_path(&path));
    }
}

impl Pdf {
    pub fn new(title: &str) -> Pdf {
        let mut document = krilla::Document::new();
        document.set_metadata(
            krilla::metadata::Metadata::new().title(title.into()).creator("Sandtable".into()),
        );
        let fonts = Font::ALL
            .map(|font| krilla::text::Font::new(font.file().into(), 0).expect("it is built in"));
        Pdf { document, fonts, outline: Outline::new(), pages: 0 }
    }

    pub fn pages(&self) -> usize {
        self.pages
    }

    pub fn add(&mut self, page: &Page) {
        let size = page.size * POINTS_TO_A_MM;
        let settings =
            krilla::page::PageSettings::from_wh(size.x, size.y).expect("paper has a size");
        let mut sheet = self.document.start_page_with(settings);
        let mut surface = sheet.surface();
        surface.push_transform(&Transform::from_scale(POINTS_TO_A_MM, POINTS_TO_A_MM));
        for (picture, Area { min, max }) in &page.windows {
            let mut frame = PathBuilder::new();
            geom::Rect::from_ltrb(min.x, min.y, max.x, max.y)
                .into_iter()
                .for_each(|it| frame.push_rect(it));
            let Some(frame) = frame.finish() else { continue };
            surface.push_clip_path(&frame, &FillRule::NonZero);
            draw(&mut surface, &self.fonts, picture);
            surface.pop();
        }
        draw(&mut surface, &self.fonts, &page.picture);
        surface.pop();
        surface.finish();
        sheet.finish();
        if let Some(title) = &page.bookmark {
            let top = XyzDestination::new(self.pages, geom::Point::from_xy(0.0, 0.0));
            self.outline.push_child(OutlineNode::new(title.clone(), top));
        }
        self.pages += 1;
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.document.set_outline(self.outline);
        self.document.finish().map_err(|error| io::Error::other(format!("{error:?}")))
    }
}
