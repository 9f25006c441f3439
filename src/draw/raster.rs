//! Paints a [`Picture`] into pixels, for the screen.

use resvg::tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Stroke, StrokeDash, Transform,
};

use super::picture::{Ink, Picture, Point, Shape, Text, width_of};

/// Paints `size` pixels at `scale` pixels to a hex radius, with `origin` at the top left.
pub fn paint(picture: &Picture, origin: Point, scale: f32, size: [u32; 2]) -> Pixmap {
    let mut pixmap = Pixmap::new(size[0].max(1), size[1].max(1)).expect("the size is not zero");
    let view = Transform::from_row(scale, 0.0, 0.0, scale, -origin.x * scale, -origin.y * scale);
    let draw =
        |pixmap: &mut Pixmap, path: &Path, Ink([r, g, b, a]): Ink, stroke: Option<Stroke>| {
            let mut paint = Paint::default();
            paint.set_color_rgba8(r, g, b, a);
            // In pixels, because the rasterizer drops figures whose own measurements are tiny.
            let Some(path) = path.clone().transform(view) else { return };
            let same = Transform::identity();
            match stroke {
                Some(stroke) => pixmap.stroke_path(&path, &paint, &stroke, same, None),
                None => pixmap.fill_path(&path, &paint, FillRule::Winding, same, None),
            }
        };
    let line = |width: f32, dash: Option<[f32; 2]>| Stroke {
        width: width * scale,
        line_cap: if dash.is_some() { LineCap::Butt } else { LineCap::Round },
        line_join: LineJoin::Round,
        dash: dash.and_then(|[on, off]| StrokeDash::new(vec![on * scale, off * scale], 0.0)),
        ..Stroke::default()
    };
    for shape in &picture.shapes {
        match shape {
            Shape::Fill { path, ink } => draw(&mut pixmap, path, *ink, None),
            Shape::Stroke { path, ink, width, dash } => {
                draw(&mut pixmap, path, *ink, Some(line(*width, *dash)))
            }
            Shape::Text(text) => {
                let Some(path) = letters(text) else { continue };
                if let Some(halo) = text.halo {
                    draw(&mut pixmap, &path, halo, Some(line(text.size * Text::HALO, None)));
                }
                draw(&mut pixmap, &path, text.ink, None);
            }
            Shape::Image { path, art, place } => {
                let pixels = &art.level(width_of(place) * scale).pixels;
                let (across, down) = (1.0 / pixels.width() as f32, 1.0 / pixels.height() as f32);
                let place = place.pre_scale(across, down).post_concat(view);
                let mut mask = Mask::new(pixmap.width(), pixmap.height()).expect("it has a size");
                mask.fill_path(path, FillRule::Winding, true, view);
                let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
                pixmap.draw_pixmap(0, 0, pixels.as_ref(), &paint, place, Some(&mask));
            }
        }
    }
    pixmap
}

fn letters(text: &Text) -> Option<Path> {
    let face = text.font.face();
    let scale = text.size / f32::from(face.units_per_em());
    let mut outline = Outline { path: PathBuilder::new(), at: text.at, scale };
    outline.at.x -= text.width() / 2.0;
    for (glyph, advance) in text.font.glyphs(&text.text) {
        face.outline_glyph(glyph, &mut outline);
        outline.at.x += advance * text.size;
    }
    let turn = Transform::from_rotate_at(text.angle.to_degrees(), text.at.x, text.at.y);
    outline.path.finish()?.transform(turn)
}

/// Puts glyphs, whose y runs upwards, on paper.
struct Outline {
    path: PathBuilder,
    at: Point,
    scale: f32,
}

impl Outline {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.at.x + x * self.scale, self.at.y - y * self.scale)
    }
}

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
