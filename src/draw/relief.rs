//! The fields of a map's hexes, indexed for drawing.
//!
//! Invariant: a hex's level depends on its own value alone, so painting one redraws only those near.

use indexmap::IndexSet;

use super::palette;
use super::picture::Ink;
use crate::catalog::{HexFieldStyle, Property};
use crate::scenario::Map;

/// Values further than this many intervals from the default look alike.
const MOST_LEVELS: f64 = 12.0;

/// How one value is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Shade {
    /// How many intervals a number lies above the default. Any other value that is set has 1.
    pub level: i8,
    pub ink: Ink,
    /// What is printed in the hex.
    pub text: String,
}

/// One field.
#[derive(Debug)]
pub struct Relief {
    pub style: HexFieldStyle,
    /// The first is the default's.
    pub shades: Vec<Shade>,
    /// For each hex, its place in `shades`. Empty if all have the default.
    hexes: Vec<u32>,
}

impl Relief {
    /// There is none for a field that is not drawn.
    pub fn new(map: &Map, field: &Property) -> Option<Relief> {
        let usual = match field.default.is_number() {
            _ if field.internal => HexFieldStyle::None,
            true => HexFieldStyle::Contours,
            false => HexFieldStyle::Shading,
        };
        let style =
            Some(field.look.style.unwrap_or(usual)).filter(|it| *it != HexFieldStyle::None)?;
        let (mut known, mut hexes) = (IndexSet::from([None]), Vec::new());
        for (hex, text) in map.fields.get(&field.name).into_iter().flatten() {
            hexes.resize((map.grid.columns * map.grid.rows) as usize, 0);
            if let Some(index) = map.grid.index(*hex) {
                hexes[index] = known.insert_full(Some(text.as_str())).0 as u32;
            }
        }
        let shades = known.into_iter().map(|text| Shade::new(field, style, text)).collect();
        Some(Relief { style, shades, hexes })
    }

    /// By the hex's place in the grid.
    pub fn shade(&self, index: usize) -> &Shade {
        &self.shades[self.hexes.get(index).map_or(0, |shade| *shade as usize)]
    }
}

impl Shade {
    fn new(field: &Property, style: HexFieldStyle, text: Option<&str>) -> Shade {
        let value = text.and_then(|text| field.read(text).ok());
        let written = value.as_ref().and_then(|value| field.write(value));
        let rise = value.as_ref().and_then(|value| Some(value.as_f64()? - field.default.as_f64()?));
        let level = rise.map_or(written.is_some().into(), |rise| {
            (rise / field.look.interval.unwrap_or(1.0)).trunc().clamp(-MOST_LEVELS, MOST_LEVELS)
                as i8
        });
        let word = value.as_ref().and_then(|value| value.as_str());
        let ink = field.look.color.map(Ink::from).unwrap_or_else(|| match style {
            HexFieldStyle::Contours => Ink::rgb(0xf3d9a0),
            _ => palette::area(word.unwrap_or(&field.name)),
        });
        let mark = field.look.mark.clone();
        let text = written.map(|written| match (rise, word) {
            (Some(_), _) => mark.unwrap_or_default() + &written,
            (_, Some(_)) => written,
            _ => mark.unwrap_or_else(|| field.title.clone()),
        });
        Shade { level, ink, text: text.unwrap_or_default() }
    }
}
