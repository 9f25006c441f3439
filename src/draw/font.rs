//! The typefaces, which are built in so that a picture is the same on every computer.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// Hex numbers.
    Plain,
    /// Counters.
    Bold,
    /// Place names.
    Italic,
    Title,
}

impl Font {
    pub const ALL: [Font; 4] = [Font::Plain, Font::Bold, Font::Italic, Font::Title];

    pub fn file(self) -> &'static [u8] {
        match self {
            Font::Plain => dejavu::sans_condensed::regular(),
            Font::Bold => dejavu::sans_condensed::bold(),
            Font::Italic => dejavu::serif_condensed::bold_italic(),
            Font::Title => dejavu::serif_condensed::bold(),
        }
    }

    /// The SVG attributes that ask for this font, or the nearest that a viewer has.
    pub fn attributes(self) -> String {
        let sans = "'DejaVu Sans Condensed','DejaVu Sans','Arial Narrow',sans-serif";
        let serif = "'DejaVu Serif Condensed','DejaVu Serif',Georgia,serif";
        let (family, style) = match self {
            Font::Plain => (sans, ""),
            Font::Bold => (sans, r#" font-weight="bold""#),
            Font::Italic => (serif, r#" font-weight="bold" font-style="italic""#),
            Font::Title => (serif, r#" font-weight="bold""#),
        };
        format!(r#"font-family="{family}" font-stretch="semi-condensed"{style}"#)
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 4]> = LazyLock::new(|| {
            Font::ALL.map(|font| Face::parse(font.file(), 0).expect("the fonts are built in"))
        });
        &FACES[self as usize]
    }

    /// Each character's glyph, and its advance as a share of the text's size.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let face = self.face();
        text.chars().map(|c| {
            let glyph = face.glyph_index(c).unwrap_or_default();
            let advance = face.glyph_hor_advance(glyph).unwrap_or(0);
            (glyph, f32::from(advance) / f32::from(face.units_per_em()))
        })
    }

    /// As a share of the text's size.
    pub fn width(self, text: &str) -> f32 {
        self.glyphs(text).map(|(_, advance)| advance).sum()
    }
}
