//! How a rule set says its things look. `draw` turns these into shapes.

use serde::Deserialize;

/// A colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Color, String> {
        let digits = text.strip_prefix('#').filter(|d| d.len() == 6 && !d.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            number.ok_or(format!("\"{text}\" is not a colour like \"#7a9c5b\""))?.to_be_bytes();
        Ok(Color(rgb))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainLook {
    /// The ground under the patterns.
    pub color: Option<Color>,
    /// Drawn in order.
    pub patterns: Vec<Pattern>,
    /// How far the patterns of dry land sink into the ground's colour, from 0 to 1.
    pub fade: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    Fields,
    Trees,
    Hills,
    Peaks,
    Marsh,
    Buildings,
    /// Joins neighbouring water into one river or lake.
    Water,
    Boat,
    /// Low, gentle rises.
    Swells,
    /// Bushes and stones.
    Scrub,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HexsideLook {
    pub style: HexsideStyle,
    pub color: Option<Color>,
    /// As a share of the usual width for the style.
    pub width: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HexsideStyle {
    /// A straight line along the hexside.
    #[default]
    Line,
    /// Water that flows along joined hexsides.
    Stream,
    /// A slope that falls from the first hex to the second.
    Ridge,
    Bridge,
    Ford,
    /// A boat between two landings.
    Boat,
    /// A wall across the water.
    Weir,
    /// What is left of a crossing.
    Ruin,
}

impl HexsideStyle {
    /// Whether it lies across its hexside, and not along it.
    pub(crate) fn is_crossing(self) -> bool {
        use HexsideStyle::*;
        matches!(self, Bridge | Ford | Boat | Weir | Ruin)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RouteLook {
    pub style: RouteStyle,
    pub color: Option<Color>,
    /// As a share of the usual width for the style.
    pub width: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RouteStyle {
    #[default]
    Road,
    Trail,
    Railway,
    /// A broad road, drawn over the others.
    Highway,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AreaLook {
    /// What is printed in each of its hexes.
    pub symbol: Option<AreaSymbol>,
    pub color: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AreaSymbol {
    /// A star of walls.
    Bastion,
    /// A square bank.
    Earthwork,
    /// A small anchor at the hex's edge, which leaves room for another symbol.
    Anchor,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnitLook {
    pub symbol: Symbol,
    pub shape: CounterShape,
    /// A file in the scenario's folder `pictures`, to be shown in place of the symbol.
    pub picture: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CounterShape {
    #[default]
    Square,
    /// Smaller, and laid beside the square counters of its hex.
    Round,
}

/// The symbol on a counter: one of NATO's, or stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symbol {
    /// An empty frame.
    #[default]
    Blank,
    Infantry,
    Cavalry,
    Artillery,
    Armor,
    Engineer,
    Headquarters,
    Supply,
    Naval,
    Star,
    TwoStars,
    ThreeStars,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SideLook {
    /// The counter's card.
    pub color: Option<Color>,
}

/// Where a counter shows a unit field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CounterSlot {
    /// In the row of large figures along the bottom, joined to the others by dashes.
    Factor,
    /// As one of two small figures beside the factors. On a round counter it is a factor.
    Figure,
    /// As that many dots up the left edge, while the field differs from its default.
    Pips,
    /// As a mark that stands out from the top edge, while the field differs from its default.
    Tab,
    /// As a border that grows with the value, while the field differs from its default.
    Rim,
    /// As a small mark in a corner, while the field differs from its default.
    Badge,
    /// As a band across the counter, while the field differs from its default.
    Stripe,
    /// By greying the counter, while the field differs from its default.
    Dim,
    /// By turning the counter so that its top points that way. For a direction.
    Facing,
    /// By turning the counter over, while the field is true.
    Back,
    /// In place of the symbol. The field names a file in the scenario's folder `pictures`.
    Picture,
    /// The same, in place of all that is printed on the counter.
    Card,
}

/// How a counter shows a field in its slot, or the map a hex's field.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldLook {
    pub color: Option<Color>,
    /// What a badge, a tab, a stripe or a hex says. A value that is a number follows it.
    pub mark: Option<String>,
    /// For a hex's field. By default a number has contours, and anything else is shaded.
    pub style: Option<HexFieldStyle>,
    /// For a hex's number, how much it rises from one contour or shade to the next. By default, 1.
    pub interval: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HexFieldStyle {
    /// Terraces, lit from the top left.
    Contours,
    /// A wash of colour.
    Shading,
    None,
}

/// A wash of colour over the whole map.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veil {
    pub color: Color,
    /// From 0 to 1.
    #[serde(default = "Veil::usual_opacity")]
    pub opacity: f32,
    pub pattern: Option<VeilPattern>,
}

impl Veil {
    fn usual_opacity() -> f32 {
        0.25
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VeilPattern {
    Streaks,
    Flakes,
}

/// A small chit on a hex.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MarkerLook {
    pub color: Option<Color>,
    /// What it says: by default, the first letter of its title. Its number follows.
    pub mark: Option<String>,
}
