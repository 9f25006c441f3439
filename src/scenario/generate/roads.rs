//! Roads and trails between the villages and to the map's edges, and their crossings.
//!
//! Invariant: a route crosses a stream only at a bridge or ford. Each search keeps near its two
//! ends, so the cost of all grows with the map's size.

use std::collections::{BTreeSet, HashSet};

use super::land::{Cover, Land, Layer};
use super::search::Ways;
use super::streams::Streams;
use crate::hex::{Hex, Hexside};

#[derive(Default)]
pub(super) struct Network {
    pub roads: Vec<Vec<Hex>>,
    pub trails: Vec<Vec<Hex>>,
    pub bridges: Vec<Hexside>,
    pub fords: Vec<Hexside>,
    /// The hexsides that any route crosses, and the hexes that it passes.
    steps: HashSet<Hexside>,
    served: HashSet<Hex>,
}

impl Network {
    /// How much there is in a hex to get in the way of a label.
    pub fn clutter(&self, land: &Land, hex: Hex) -> u32 {
        let is_named = land.around(hex).any(|near| land.cover[near] == Cover::Buildings);
        let is_drawn = land.cover[hex] != Cover::Open;
        let is_edge = land.inland[hex] == 1;
        let weights = [(is_named, 3), (self.served.contains(&hex), 3), (is_drawn, 1), (is_edge, 2)];
        weights.into_iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum()
    }
}

struct Builder<'a> {
    land: &'a Land<'a>,
    water: HashSet<Hexside>,
    can_cross: bool,
    /// The cost of building into each hex.
    toil: Layer<'a, u32>,
    network: Network,
}

fn step(a: Hex, b: Hex) -> Hexside {
    Hexside::new(a, b).expect("a route's hexes touch").undirected()
}

pub(super) fn build(land: &Land, streams: &Streams, sites: &[Hex], can_cross: bool) -> Network {
    let bends = land.chance.of("lanes");
    let toil = Layer::new(land.grid, |hex| {
        let cover = match land.cover[hex] {
            Cover::Open | Cover::Buildings => 0,
            Cover::Trees => 14,
            Cover::Hills => 24,
            Cover::WoodedHills => 34,
        };
        let edge = if land.inland[hex] == 1 { 40 } else { 0 };
        cover + edge + (20.0 + 14.0 * bends.field(land.grid.center(hex), &[(8.0, 1.0)])) as u32
    });
    let water = streams.courses.iter().flatten().map(|side| side.undirected()).collect();
    let mut builder = Builder { land, water, can_cross, toil, network: Network::default() };
    if land.recipe.roads > 0 {
        builder.join(sites);
    }
    if can_cross {
        builder.add_fords(streams);
    }
    builder.network
}

impl Builder<'_> {
    /// Roads join every site by the shortest links, and leave the map. Trails make short cuts.
    fn join(&mut self, sites: &[Hex]) {
        let (land, amount) = (self.land, self.land.recipe.roads);
        let nearest = land.nearest(sites.iter().copied());
        let mut links = BTreeSet::new();
        for hex in &land.hexes {
            let owners = land.around(*hex).filter_map(|n| Some((nearest[*hex]?.1, nearest[n]?.1)));
            let pairs = owners.filter(|(a, b)| a < b);
            links.extend(pairs.map(|(a, b)| (sites[a].distance(sites[b]), a, b)));
        }
        let mut groups: Vec<usize> = (0..sites.len()).collect();
        let mut spare = Vec::new();
        for (_, a, b) in links {
            let [one, other] = [a, b].map(|site| root(&mut groups, site));
            if one != other && self.lay(sites[a], sites[b], true) {
                groups[one] = other;
            } else {
                spare.push([sites[a], sites[b]]);
            }
        }
        for (gate, site) in self.gates(&nearest) {
            self.lay(sites[site], gate, true);
        }
        let count = (spare.len() * (amount as usize - 1)).div_ceil(9);
        for (index, [a, b]) in spare.into_iter().take(count).enumerate() {
            self.lay(a, b, index % 3 == 2);
        }
    }

    /// Where roads leave the map, each with its site: the handiest hex in each stretch of edge.
    fn gates(&self, nearest: &Layer<Option<(u32, usize)>>) -> Vec<(Hex, usize)> {
        let (land, grid) = (self.land, self.land.grid);
        let (columns, rows) = (grid.columns as i32, grid.rows as i32);
        let stretch = 26 - 2 * land.recipe.roads as i32;
        let mut gates = Vec::new();
        for (is_upright, is_far) in [(true, false), (true, true), (false, false), (false, true)] {
            let (length, depth) = if is_upright { (rows, columns) } else { (columns, rows) };
            // The first hex in play, looking in from the edge.
            let outermost = |along: i32| {
                let depths = (0..depth).map(|n| if is_far { depth - 1 - n } else { n });
                let at =
                    |deep| if is_upright { grid.hex(deep, along) } else { grid.hex(along, deep) };
                depths.map(at).find(|hex| land.has(*hex))
            };
            let count = ((length + stretch / 3) / stretch).max(1);
            for part in 0..count {
                let (from, to) = (part * length / count, (part + 1) * length / count);
                let margin = (to - from) / 5;
                let choices =
                    (from + margin..to - margin).filter_map(outermost).filter_map(|hex| {
                        let (steps, site) = nearest[hex]?;
                        let whim = land.chance.of("gates").in_hex(hex).below(30) as u32;
                        Some((20 * steps + self.toil[hex] + whim, hex, site))
                    });
                gates.extend(choices.min().map(|(_, hex, site)| (hex, site)));
            }
        }
        gates
    }

    /// Builds the cheapest way, on routes that are there already if it can. False if there is none.
    fn lay(&mut self, from: Hex, to: Hex, is_road: bool) -> bool {
        let (this, reach) = (&*self, 2 * from.distance(to) + 4);
        let steps = |hex: Hex| {
            let near =
                this.land.around(hex).filter(move |n| n.distance(from) + n.distance(to) <= reach);
            near.filter_map(move |next| Some((next, this.cost(hex, next)?)))
        };
        let way: Vec<Hex> = Ways::search([(to, 0)], Some(from), steps).back_from(from).collect();
        let Network { roads, trails, bridges, fords, steps, served } = &mut self.network;
        let (chains, crossings) = if is_road { (roads, bridges) } else { (trails, fords) };
        for chain in way.chunk_by(|a, b| !steps.contains(&step(*a, *b))).filter(|it| it.len() > 1) {
            let sides = chain.array_windows().map(|[a, b]| step(*a, *b));
            crossings.extend(sides.filter(|side| self.water.contains(side)));
            chains.push(chain.into());
        }
        steps.extend(way.array_windows().map(|[a, b]| step(*a, *b)));
        served.extend(&way);
        !way.is_empty()
    }

    fn cost(&self, from: Hex, to: Hex) -> Option<u32> {
        let (side, Network { steps, served, .. }) = (step(from, to), &self.network);
        if steps.contains(&side) {
            return Some(12);
        }
        // Nobody builds a road alongside another.
        let beside = self.land.around(to).filter(|near| *near != from && served.contains(near));
        let crowding = if served.contains(&from) && served.contains(&to) {
            20
        } else {
            3 * beside.count() as u32
        };
        let crossing = if self.water.contains(&side) { self.can_cross.then_some(45)? } else { 0 };
        Some(self.toil[to] + crowding + crossing)
    }

    /// A ford in the middle of each long reach that has no crossing, so that no bank is cut off.
    fn add_fords(&mut self, streams: &Streams) {
        const LONGEST: usize = 16;
        let Network { steps, fords, .. } = &mut self.network;
        for (index, course) in streams.courses.iter().enumerate() {
            for reach in course.split(|side| steps.contains(&side.undirected())) {
                let is_uncrossed = index == 0 && reach.len() == course.len();
                let count = (reach.len() / LONGEST).max(is_uncrossed.into());
                fords.extend((1..=count).map(|n| reach[n * reach.len() / (count + 1)]));
            }
        }
    }
}

/// The site that stands for all those joined to this one.
fn root(groups: &mut [usize], mut site: usize) -> usize {
    while groups[site] != site {
        groups[site] = groups[groups[site]];
        site = groups[site];
    }
    site
}
