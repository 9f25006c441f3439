//! Where people settle, and what they call it.

use super::chance::Chance;
use super::land::{Cover, Land, Layer};
use crate::hex::Hex;
use crate::scenario::Map;

#[rustfmt::skip]
const STEMS: [&str; 47] = [
    "Alder", "Ash", "Bar", "Birch", "Black", "Brad", "Bram", "Cal", "Clay", "Cold", "Crane", "Dun",
    "Elm", "Fair", "Fern", "Fox", "Glen", "Green", "Hart", "Hazel", "Holly", "Kings", "Kirk", "Lang",
    "Lark", "Lin", "Maple", "Mar", "Mill", "Nor", "Oak", "Pen", "Raven", "Red", "Rose", "Rush",
    "Sand", "Sel", "Stan", "Stone", "Swan", "Thorn", "Wal", "Wey", "White", "Willow", "Win",
];
#[rustfmt::skip]
const ENDINGS: [&str; 17] = [
    "borough", "bury", "by", "combe", "cote", "croft", "dale", "field", "gate", "ham", "ley", "mere",
    "stead", "ton", "well", "wick", "worth",
];
const PARTS: [&str; 9] =
    ["", "Upper ", "Lower ", "Great ", "Little ", "Old ", "New ", "East ", "West "];

/// A different name for each number. The lists' lengths are primes, so any stride goes through all.
fn village_name(chance: Chance, number: usize) -> String {
    let pick = |words: &[&'static str], key: u64| {
        let stride = 1 + chance.at(key).below(words.len() - 1);
        words[(chance.at(key + 1).below(words.len()) + number * stride) % words.len()]
    };
    let round = number / (STEMS.len() * ENDINGS.len());
    let name = [PARTS[round % PARTS.len()], pick(&STEMS, 0), pick(&ENDINGS, 2)].concat();
    if round < PARTS.len() { name } else { format!("{name} {}", round / PARTS.len() + 1) }
}

pub(super) fn stream_name(chance: Chance) -> String {
    let pick = |words: &[&'static str], purpose| words[chance.of(purpose).below(words.len())];
    format!("{} {}", pick(&STEMS, "stem"), pick(&["Brook", "Run", "Water", "Beck"], "water"))
}

/// Builds and names villages, beside those that are `standing`. Gives the hexes that roads are to
/// join, which are bare crossroads on a map with no villages.
pub(super) fn settle(land: &mut Land, standing: &[Vec<Hex>], map: &mut Map) -> Vec<Hex> {
    let (amount, chance) = (land.recipe.villages as usize, land.chance.of("villages"));
    let room = 330 / if amount == 0 { 2 } else { amount };
    let spacing = (room * 2 / 5).isqrt() as u32;
    let wanted = land.hexes.len().div_ceil(room);
    let mut sites: Vec<Hex> = standing.iter().filter_map(|hexes| hexes.first().copied()).collect();
    standing.iter().flatten().for_each(|hex| land.cover[*hex] = Cover::Buildings);
    let mut crowded = Layer::new(land.grid, |_| false);
    let crowd = |crowded: &mut Layer<bool>, site: Hex| {
        let near = site.within(spacing).filter(|hex| land.grid.contains(*hex));
        near.for_each(|hex| crowded[hex] = true);
    };
    sites.iter().for_each(|site| crowd(&mut crowded, *site));
    let old = sites.len();

    let drawback = |hex: &Hex| {
        let edge = [0, 400, 90, 15].get(land.inland[*hex] as usize).unwrap_or(&0);
        let rough = land.around(*hex).chain([*hex; 3]).filter(|h| land.cover[*h] != Cover::Open);
        let dry = if land.dryness[*hex] == 0 { 0 } else { 6 };
        edge + 8 * rough.count() + dry + chance.in_hex(*hex).below(60)
    };
    let mut choices = land.hexes.clone();
    choices.sort_by_cached_key(drawback);
    for hex in choices {
        if sites.len() < wanted && !crowded[hex] && (land.inland[hex] > 1 || sites.is_empty()) {
            crowd(&mut crowded, hex);
            sites.push(hex);
        }
    }
    let mut names = (0..).map(|number| village_name(chance, number));
    for (rank, site) in sites[old..].iter().enumerate().filter(|_| amount > 0) {
        // One in every few is a market town.
        let size = if wanted > 2 { [3, 1, 1, 2, 1, 1, 1][rank % 7] } else { 1 };
        let (around, turn) = (site.neighbors(), chance.in_hex(*site).below(6));
        let is_free =
            |hex: &Hex| land.has(*hex) && land.cover[*hex] == Cover::Open && land.dryness[*hex] > 0;
        let suburbs = (0..6).map(|step| around[(turn + step) % 6]).filter(is_free);
        let hexes: Vec<Hex> = [*site].into_iter().chain(suburbs).take(size).collect();
        hexes.iter().for_each(|hex| land.cover[*hex] = Cover::Buildings);
        let name = names.find(|name| map.named(name).is_none()).expect("the names never run out");
        map.places.insert(name, hexes);
    }
    sites
}
