//! The colours that tell sides, formations and areas apart.
//!
//! Invariant: in a scene for the colour-blind, they come from Okabe and Ito's palette.

use super::picture::Ink;
use super::{Scene, look, name_hash};

const BLUE: u32 = 0x0072b2;
const VERMILION: u32 = 0xd55e00;
const GREEN: u32 = 0x009e73;
const YELLOW: u32 = 0xf0e442;
const PURPLE: u32 = 0xcc79a7;
const SKY: u32 = 0x56b4e9;
const ORANGE: u32 = 0xe69f00;

fn by_name(inks: &[u32], name: &str) -> Ink {
    Ink::rgb(inks[name_hash(name) % inks.len()])
}

fn is_grey(Ink([r, g, b, _]): Ink) -> bool {
    r.max(g).max(b) - r.min(g).min(b) < 40
}

/// For the colour-blind, each side in turn takes the safe colour nearest its own that is left.
pub fn side(scene: &Scene, side: &str) -> Ink {
    const CARDS: [u32; 6] = [0x4a72ad, 0xb5483c, 0x5f8a4a, 0xd9b24c, 0x86609f, 0x4f9a9a];
    const SAFE: [u32; 9] =
        [BLUE, VERMILION, GREEN, YELLOW, PURPLE, SKY, ORANGE, 0xc4c4c4, 0x303030];
    let own = |side: &str| {
        let by_order = || {
            let place = scene.sides.iter().position(|name| name == side);
            Ink::rgb(place.map_or(0xd8d4c8, |place| CARDS[place % CARDS.len()]))
        };
        let given = look(&scene.catalog.sides, side).and_then(|look| look.color);
        given.map_or_else(by_order, Ink::from)
    };
    if !scene.color_blind {
        return own(side);
    }
    let mut uses = [0; SAFE.len()];
    let mut take = |side: &str| {
        let own = own(side);
        let fault = |i: &usize| {
            let safe = Ink::rgb(SAFE[*i]);
            let gap: u32 = (0..3).map(|c| u32::from(own.0[c].abs_diff(safe.0[c])).pow(2)).sum();
            (uses[*i], is_grey(own) != is_grey(safe), gap)
        };
        let best = (0..SAFE.len()).min_by_key(fault).unwrap_or(0);
        uses[best] += 1;
        Ink::rgb(SAFE[best])
    };
    for earlier in scene.sides.iter().take_while(|name| *name != side) {
        take(earlier);
    }
    take(side)
}

/// A light colour, for a black symbol to be drawn on.
pub fn formation(scene: &Scene, name: &str) -> Ink {
    const USUAL: [u32; 12] = [
        0xe8604c, 0xf2c744, 0x7cc36a, 0xf4f1e6, 0xf09a3e, 0x7fd0e6, 0xc79be0, 0xf2a7bb, 0xc4d94e,
        0x52c2a8, 0xd1a874, 0x9fb4f5,
    ];
    const SAFE: [u32; 7] = [VERMILION, YELLOW, GREEN, 0xffffff, ORANGE, SKY, PURPLE];
    by_name(if scene.color_blind { &SAFE } else { &USUAL }, name)
}

pub fn area(name: &str) -> Ink {
    by_name(&[BLUE, VERMILION, PURPLE, GREEN], name)
}

/// For the colour-blind, green ground is darker and bluer, so that it is not taken for brown.
pub fn ground(scene: &Scene, ink: Ink) -> Ink {
    let [r, g, b, _] = ink.0.map(f32::from);
    let greenness = ((g - r.max(b) + 8.0) / 26.0).clamp(0.0, 1.0);
    if scene.color_blind { ink.mix(Ink::rgb(0x008c80), 0.36 * greenness) } else { ink }
}
