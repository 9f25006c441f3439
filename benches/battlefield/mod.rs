//! Blue & Gray battles on generated maps, which no player was written for.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sandtable::internals::catalog::Catalog;
use sandtable::internals::files::{Folder, Root};
use sandtable::internals::game::check;
use sandtable::internals::hex::{Grid, Hex};
use sandtable::internals::scenario::{Document, Edit, Landscape, Recipe};

/// How large a battle is.
#[derive(Clone, Copy)]
pub struct Size {
    pub columns: u32,
    pub rows: u32,
    /// For each side, where they are even.
    pub units: u32,
    pub objectives: u32,
}

struct Draws(ChaCha8Rng);

impl Draws {
    fn from(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.next_u32() % (most - least + 1)
    }
}

pub struct Battlefields {
    catalog: Catalog,
}

fn blank(columns: u32, rows: u32) -> Document {
    let sides = ["west".into(), "east".into()];
    Document::blank("Generated", "blue-and-gray", &sides, Grid::new(columns, rows), "clear")
}

impl Battlefields {
    pub fn new() -> Battlefields {
        Battlefields { catalog: check(&blank(1, 1)).catalog.expect("the rule set loads") }
    }

    /// A battle whose size, too, comes from the seed: 14 to 26 columns, and 8 to 24 units a side.
    pub fn any(&self, seed: u64) -> Document {
        let mut draws = Draws(ChaCha8Rng::seed_from_u64(!seed));
        let (columns, rows) = (draws.from(14, 26), draws.from(10, 20));
        let units = draws.from(rows * 4 / 5, rows * 6 / 5);
        self.of_size(seed, Size { columns, rows, units, objectives: draws.from(2, 4) })
    }

    /// With an even seed, equal armies meet over objectives that nobody holds. With an odd one, one
    /// side holds them, and the other has from 1.25 to 2 times as many units.
    pub fn of_size(&self, seed: u64, size: Size) -> Document {
        let mut draws = Draws(ChaCha8Rng::seed_from_u64(seed));
        let mut document = blank(size.columns, size.rows);
        let mut recipe = Recipe::new(seed);
        (recipe.woods, recipe.hills) = (draws.from(2, 6), draws.from(2, 6));
        recipe.streams = draws.from(0, 5);
        let landscape = Landscape::generate(document.scenario(), &self.catalog, recipe);
        document.apply(Edit::Landscape(Box::new(landscape)));
        let map = document.scenario().map.clone();

        // Columns are counted in hundredths of the width, from the first side's edge or the second's.
        let mut taken: HashMap<Hex, u32> = HashMap::new();
        let mut free_hex = |draws: &mut Draws, is_east: bool, [near, far]: [u32; 2]| loop {
            let column = draws.from(near, far) * (size.columns - 1) / 100;
            let column = if is_east { size.columns - 1 - column } else { column };
            let hex = map.grid.hex(column as i32, draws.from(0, size.rows - 1) as i32);
            let stack = taken.entry(hex).or_default();
            if *stack < 2 {
                *stack += 1;
                return map.grid.label(hex);
            }
        };
        let (sides, holder) = (["west", "east"], (seed % 2 == 1).then_some(seed as usize / 2 % 2));
        let mut text = String::from("units:\n");
        let larger = size.units * draws.from(5, 8) / 4;
        let army: Vec<u32> = (0..larger).map(|_| draws.from(2, 7)).collect();
        for (index, side) in sides.iter().enumerate() {
            let count = if holder == Some(1 - index) { army.len() } else { size.units as usize };
            let band = if holder == Some(index) { [15, 45] } else { [0, 22] };
            for (number, strength) in army[..count].iter().enumerate() {
                let kind = if number % 6 == 5 { "artillery" } else { "infantry" };
                let at = free_hex(&mut draws, index == 1, band);
                text += &format!(
                    "  - {{id: {side}-{number}, side: {side}, kind: {kind}, strength: {strength}, at: \"{at}\"}}\n"
                );
            }
        }
        text += "objectives:\n";
        for _ in 0..size.objectives {
            let band = if holder.is_some() { [15, 40] } else { [38, 62] };
            let at = free_hex(&mut draws, holder == Some(1), band);
            let held = holder.map(|side| format!(", held_by: {}", sides[side])).unwrap_or_default();
            text += &format!("  - {{at: [\"{at}\"], points: {}{held}}}\n", draws.from(3, 8));
        }
        let (turns, is_tiring) = (draws.from(6, 10), draws.from(0, 1) == 1);
        text += &format!("turns: {turns}\nparams: {{attack_effectiveness: {is_tiring}}}\n");

        let Folder { mut held, .. } = document.folder().expect("a new scenario can be written");
        let file = held.get_mut(document.main_file()).expect("it has a main file");
        let is_replaced = |line: &&str| line.starts_with("turns:") || line.starts_with("units:");
        *file = file.lines().filter(|line| !is_replaced(line)).collect::<Vec<_>>().join("\n")
            + "\n"
            + &text;
        Document::read(Folder { root: Root::Memory, held }, document.main_file())
            .expect("it is sound")
    }
}
