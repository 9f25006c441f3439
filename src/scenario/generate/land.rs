//! The ground: how high each hex is, and what covers it.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::Recipe;
use super::chance::Chance;
use super::streams::Streams;
use crate::hex::{Grid, Hex};
use crate::scenario::Map;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cover {
    Open,
    Trees,
    Hills,
    WoodedHills,
    Buildings,
}

/// A value for each hex of a grid.
pub(super) struct Layer<'a, T>(&'a Grid, Vec<T>);

impl<'a, T> Layer<'a, T> {
    pub fn new(grid: &'a Grid, value: impl FnMut(Hex) -> T) -> Self {
        Layer(grid, grid.hexes().map(value).collect())
    }

    pub fn get(&self, hex: Hex) -> Option<&T> {
        Some(&self.1[self.0.index(hex)?])
    }
}

impl<T> Index<Hex> for Layer<'_, T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        self.get(hex).expect("the hex is in the grid")
    }
}

impl<T> IndexMut<Hex> for Layer<'_, T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.1[self.0.index(hex).expect("the hex is in the grid")]
    }
}

pub(super) struct Land<'a> {
    pub grid: &'a Grid,
    pub recipe: Recipe,
    pub chance: Chance,
    /// The hexes in play.
    pub hexes: Vec<Hex>,
    /// Steps to leave the map: 1 at its edge, and 0 for a hex that is not in play.
    pub inland: Layer<'a, u32>,
    /// Steps to a hex that lies beside a stream.
    pub dryness: Layer<'a, u32>,
    pub height: Layer<'a, f32>,
    pub cover: Layer<'a, Cover>,
}

impl<'a> Land<'a> {
    /// Rolling and open.
    pub fn new(map: &'a Map, recipe: Recipe) -> Land<'a> {
        let (grid, chance) = (&map.grid, Chance::new(recipe.seed));
        let (relief, octaves) = (chance.of("relief"), [(7.5, 1.0), (3.8, 0.4), (40.0, 0.55)]);
        let mut land = Land {
            grid,
            recipe,
            chance,
            hexes: grid.hexes().filter(|hex| map.in_play(*hex)).collect(),
            inland: Layer::new(grid, |hex| map.in_play(hex).into()),
            dryness: Layer::new(grid, |_| u32::MAX),
            height: Layer::new(grid, |hex| relief.field(grid.center(hex), &octaves)),
            cover: Layer::new(grid, |_| Cover::Open),
        };
        let edge = land.hexes.iter().copied().filter(|hex| land.around(*hex).count() < 6);
        let nearest = land.nearest(edge);
        land.inland = Layer::new(grid, |hex| nearest[hex].map_or(0, |(steps, _)| steps + 1));
        land
    }

    pub fn has(&self, hex: Hex) -> bool {
        self.inland.get(hex).is_some_and(|steps| *steps > 0)
    }

    pub fn around(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        hex.neighbors().into_iter().filter(|hex| self.has(*hex))
    }

    /// For each hex that can be reached, the steps from the nearest of `starts` and its place there.
    pub fn nearest(&self, starts: impl Iterator<Item = Hex>) -> Layer<'a, Option<(u32, usize)>> {
        let mut nearest = Layer::new(self.grid, |_| None);
        let mut open: VecDeque<_> =
            starts.enumerate().map(|(index, hex)| (hex, 0, index)).collect();
        while let Some((hex, steps, index)) = open.pop_front() {
            if nearest[hex].is_none() {
                nearest[hex] = Some((steps, index));
                let unseen = self.around(hex).filter(|next| nearest[*next].is_none());
                open.extend(unseen.map(|next| (next, steps + 1, index)));
            }
        }
        nearest
    }

    /// Cuts the valleys, tilts the land towards the mouth, and plants woods.
    pub fn shape(&mut self, streams: &Streams) {
        let (grid, Recipe { hills, woods, .. }) = (self.grid, self.recipe);
        let banks = self.nearest(streams.courses.iter().flatten().flat_map(|side| side.hexes()));
        self.dryness = Layer::new(grid, |hex| banks[hex].map_or(u32::MAX, |(steps, _)| steps));
        let growth = self.chance.of("growth");
        self.height = Layer::new(grid, |hex| {
            let valley = [-0.36, -0.1, -0.02].get(self.dryness[hex] as usize).unwrap_or(&0.0);
            // Hills are worth more where they can be fought over.
            let edge = if self.inland[hex] == 1 { -0.06 } else { 0.0 };
            self.height[hex] + valley + edge + 0.15 * streams.upstream(grid.center(hex))
        });
        let lushness = Layer::new(grid, |hex| {
            // Trees are left where the ground is too steep to plough, and the banks are meadow.
            let wet = if self.dryness[hex] == 0 { -0.06 } else { 0.0 };
            let octaves = [(6.0, 1.0), (3.1, 0.45), (30.0, 0.55)];
            growth.field(grid.center(hex), &octaves) + 0.15 * self.height[hex] + wet
        });
        let is_hill = self.patches(&self.height, 28 * hills);
        let is_wood = self.patches(&lushness, 40 * woods);
        self.cover = Layer::new(grid, |hex| match (is_hill[hex], is_wood[hex]) {
            (false, false) => Cover::Open,
            (false, true) => Cover::Trees,
            (true, false) => Cover::Hills,
            (true, true) => Cover::WoodedHills,
        });
    }

    /// The hexes with the highest values, about so many in a thousand, without specks or pinholes.
    fn patches(&self, values: &Layer<f32>, thousandths: u32) -> Layer<'a, bool> {
        let mut all: Vec<f32> = self.hexes.iter().map(|hex| values[*hex]).collect();
        let count = all.len() * thousandths as usize / 1000;
        if count == 0 {
            return Layer::new(self.grid, |_| false);
        }
        let least = *all.select_nth_unstable_by(count - 1, |a, b| b.total_cmp(a)).1;
        Layer::new(self.grid, |hex| {
            match self.around(hex).filter(|h| values[*h] >= least).count() {
                0 => false,
                5.. => true,
                _ => values[hex] >= least,
            }
        })
    }
}
