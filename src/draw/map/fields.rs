//! The fields of hexes: terraces with their contours, washes, and each value in figures.

use super::Part;
use super::region::Region;
use crate::catalog::HexFieldStyle;
use crate::draw::font::Font;
use crate::draw::picture::{Ink, Picture, Text, point};
use crate::draw::relief::{Relief, Shade};
use crate::hex::Top;

const BROWN: Ink = Ink::rgb(0x7a4a1e);

fn region(part: &Part, relief: &Relief, wanted: impl Fn(&Shade) -> bool) -> Region {
    part.window.region_of(0.12, |index| wanted(relief.shade(index)))
}

/// Each level that some hex reaches or passes, from the default outwards.
fn levels(relief: &Relief) -> impl Iterator<Item = i8> {
    let all = || relief.shades.iter().map(|shade| shade.level);
    (1..=all().max().unwrap_or(0)).chain((all().min().unwrap_or(0)..0).rev())
}

fn reaches(shade: &Shade, level: i8) -> bool {
    if level > 0 { shade.level >= level } else { shade.level <= level }
}

fn styled<'a>(part: &Part<'a>, style: HexFieldStyle) -> impl Iterator<Item = &'a Relief> {
    part.atlas.reliefs.iter().filter(move |relief| relief.style == style)
}

/// Each terrace casts a shadow to the bottom right, and each hollow lies in one.
pub fn terraces(picture: &mut Picture, part: &Part) {
    for relief in styled(part, HexFieldStyle::Contours) {
        for level in levels(relief) {
            // The lines of a steep slope lie side by side.
            let swell = 0.12 - 0.09 * f32::from((level.abs() - 1) % 4);
            let line = region(part, relief, |shade| reaches(shade, level)).outline(swell, 0.04);
            let width = part.at_least(0.034, 0.9);
            if level < 0 {
                picture.fill(&line, Ink::rgb(0x3f5a52).alpha(0.13));
                picture.dashed(&line, BROWN.alpha(0.8), width, [0.16, 0.1]);
                continue;
            }
            let mut shadow = Picture::default();
            shadow.fill(&line, BROWN.alpha(0.075));
            for step in [0.05, 0.11, 0.18] {
                picture.place(shadow.clone(), point(0.8, 1.0) * step, 1.0);
            }
            picture.fill(&line, relief.shades[0].ink.alpha(0.27));
            picture.stroke(&line, BROWN.alpha(0.8), width);
        }
    }
}

pub fn washes(picture: &mut Picture, part: &Part) {
    for relief in styled(part, HexFieldStyle::Shading) {
        let mut inks: Vec<Ink> = relief.shades.iter().map(|shade| shade.ink).collect();
        inks.sort_by_key(|ink| ink.0);
        inks.dedup();
        for (ink, level) in inks.into_iter().flat_map(|ink| levels(relief).map(move |it| (ink, it)))
        {
            let wash = region(part, relief, |shade| shade.ink == ink && reaches(shade, level));
            picture.fill(&wash.outline(0.1, 0.06), ink.alpha(0.18));
            picture.fill(&wash.outline(-0.04, 0.06), ink.alpha(0.3));
        }
    }
}

/// At the foot of each hex, so that no value is told by colour alone.
pub fn figures(picture: &mut Picture, part: &Part) {
    if part.scale < 17.0 || part.atlas.reliefs.is_empty() {
        return;
    }
    let grid = &part.atlas.grid;
    let foot = point(0.0, if grid.top == Top::Flat { 0.8 } else { 0.78 });
    for (hex, index) in part.hexes.iter().filter_map(|hex| Some((*hex, grid.index(*hex)?))) {
        let texts = part.atlas.reliefs.iter().map(|relief| &*relief.shade(index).text);
        let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(", ");
        if !text.is_empty() && !part.atlas.is_margin(hex) {
            let (at, size) = (part.atlas.center(hex) + foot, part.at_least(0.22, 7.5).min(0.32));
            let text = Text::new(&text, at, Font::Bold, size, BROWN).fit(0.95, 0.15);
            picture.text(Text { halo: Some(Ink::PAPER.alpha(0.75)), ..text });
        }
    }
}
