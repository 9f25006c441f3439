//! The ground: each terrain's colour, the contours of hills, and water.

use super::{Part, Scatter};
use crate::catalog::Pattern;
use crate::draw::atlas::Ground;
use crate::draw::picture::{Ink, Pen, Picture};

pub fn land(picture: &mut Picture, part: &Part) {
    let grounds = &part.atlas.grounds;
    if part.scale >= 24.0 {
        grain(picture, part);
    }
    // By colour, since a ground's place in the atlas changes as the map is painted.
    let dry = grounds.iter().filter(|ground| !ground.has(Pattern::Water));
    let mut inks: Vec<Ink> =
        dry.map(|ground| ground.ink).filter(|ink| *ink != grounds[0].ink).collect();
    inks.sort_by_key(|ink| ink.0);
    inks.dedup();
    for ink in inks {
        let region = part.window.region(0.12, |terrain| grounds[terrain].ink == ink);
        picture.fill(&region.outline(0.11, 0.05), ink.alpha(0.35));
        picture.fill(&region.outline(0.04, 0.05), ink);
    }
    if part.scale < 4.0 {
        return;
    }
    let hills = part.window.region(0.12, |terrain| grounds[terrain].has(Pattern::Hills));

    for (swell, wobble) in [(0.03, 0.05), (-0.14, 0.09), (-0.32, 0.11)] {
        contour(picture, part, &hills.outline(swell, wobble));
    }
}

/// Washes the figures of each ground that fades them with its own colour.
pub fn fade(picture: &mut Picture, part: &Part) {
    let grounds = &part.atlas.grounds;
    let wash = |ground: &Ground| ground.ink.alpha(ground.fade);
    let mut washes: Vec<Ink> = grounds.iter().filter(|it| it.fade > 0.0).map(wash).collect();
    washes.sort_by_key(|ink| ink.0);
    washes.dedup();
    for ink in washes {
        let region = part.window.region(0.12, |terrain| wash(&grounds[terrain]) == ink);
        picture.fill(&region.outline(0.13, 0.0), ink);
    }
}

/// A contour line, and a shade darker for the higher ground inside it.
pub fn contour(picture: &mut Picture, part: &Part, line: &Pen) {
    let brown = Ink::rgb(0x8a5a28);
    picture.fill(line, brown.alpha(0.07));
    picture.stroke(line, brown.alpha(0.62), part.at_least(0.02, 0.6));
}

/// Faint flecks, as on old paper.
fn grain(picture: &mut Picture, part: &Part) {
    let mut pens: [Pen; 2] = Default::default();
    for hex in part.hexes {
        let (center, mut scatter) = (part.atlas.center(*hex), Scatter::new(*hex, 10));
        for _ in 0..9 {
            let at = center + scatter.step(0.95);
            let pen = &mut pens[usize::from(scatter.next() < 0.5)];
            pen.lines(&[at, at + scatter.step(0.06)]);
        }
    }
    picture.stroke(&pens[0], Ink::rgb(0x8a7040).alpha(0.16), 0.018);
    picture.stroke(&pens[1], Ink::WHITE.alpha(0.35), 0.024);
}

pub fn water(picture: &mut Picture, part: &Part) {
    let (grounds, ink) = (&part.atlas.grounds, part.atlas.water);
    let body = part.window.region(0.45, |terrain| grounds[terrain].has(Pattern::Water));
    let shore = body.outline(0.06, 0.05);
    picture.fill(&shore, ink.mix(Ink::rgb(0x2f6f9f), 0.22));
    if part.scale >= 4.0 {
        picture.stroke(&shore, bank(ink), part.at_least(0.035, 0.8));
        picture.fill(&body.outline(-0.05, 0.05), ink.mix(Ink::rgb(0x2f6f9f), 0.1));
        picture.fill(&body.outline(-0.18, 0.06), ink);
        picture.fill(&body.outline(-0.36, 0.08), ink.mix(Ink::WHITE, 0.12));
    }
    // A second kind of water, such as a shoal, shows as a patch of its own colour.
    for (terrain, ground) in grounds.iter().enumerate() {
        if ground.has(Pattern::Water) && !ground.has(Pattern::Boat) && ground.ink != ink {
            let patch = part.window.region(0.45, |other| other == terrain);
            picture.fill(&patch.outline(-0.03, 0.05), ground.ink);
        }
    }
}

/// The line round water of this colour.
pub fn bank(water: Ink) -> Ink {
    water.mix(Ink::rgb(0x1d4e78), 0.6)
}
