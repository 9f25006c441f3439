//! A scenario compiled for speed: neighbours, areas, zones of control and reach.
//!
//! Invariant: the board decides nothing. Lua gives the price of each step and the reach of each
//! zone; the board asks once for each hexside and remembers until the map changes.

mod area;
mod chits;
mod edges;
mod names;
mod queue;
mod reach;
mod set_up;
mod spread;
mod turning;
mod variables;
mod why;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use area::{Area, Attribute, Filter, Join};
pub(crate) use edges::{EdgeRule, EdgeTable, MapRules};
pub(crate) use queue::Queue;
pub(crate) use reach::{Limit, Search, Stop, Terms, Toll};
pub(crate) use spread::{Paths, Spread};
pub(crate) use turning::{Arc, Ending, Turning};
pub(crate) use variables::Speller;
pub(crate) use why::CostPart;

use crate::catalog::Catalog;
use crate::hex::{Grid, Hex};
use crate::problem::Problem;
use crate::scenario::Scenario;
use crate::state::{HexId, Phrase, State, UnitId};

pub(crate) type Fallible<T> = Result<T, Box<Problem>>;

/// A script, and a line of it.
pub(crate) type Line = (Rc<str>, u32);

/// Why something is illegal, before it is put into words.
#[derive(Clone, Debug)]
pub(crate) struct Objection {
    pub rule: Rc<str>,
    pub reason: Phrase,
    /// The script and line that made it.
    pub source: Option<Line>,
}

impl Objection {
    const CORE: &str = "order";

    /// An objection of the core's own, to an order that makes no sense under any rules.
    pub fn of_core(reason: Phrase) -> Rc<Objection> {
        Rc::new(Objection { rule: Self::CORE.into(), reason, source: None })
    }

    pub fn is_of_core(&self) -> bool {
        *self.rule == *Self::CORE
    }
}

/// What the rules say to something: yes, with this, or no, and why.
pub(crate) type Ruling<T> = Result<T, Rc<Objection>>;

/// What stays the same all through a game.
pub(crate) struct Board {
    pub scenario: Scenario,
    pub catalog: Catalog,
    hexes: Vec<Hex>,
    /// Where a hex has no neighbour, it stands for itself.
    neighbors: Vec<[HexId; 6]>,
    labels: Vec<OnceCell<Box<str>>>,
    /// The hexes of each place and area, sorted.
    places: FxHashMap<String, Rc<[HexId]>>,
    unit_ids: HashMap<String, UnitId>,
    edge_tables: RefCell<Vec<Rc<EdgeTable>>>,
    /// Working space for traces and for searches, so that one costs what it visits and not the whole map.
    slots: Cell<Vec<u32>>,
    search_slots: Cell<Vec<reach::Slot>>,
    traces: Cell<spread::Remembered>,
}

impl Board {
    pub fn new(scenario: Scenario, catalog: Catalog) -> Board {
        let (map, grid) = (&scenario.map, &scenario.map.grid);
        let id = |hex: Hex| grid.index(hex).filter(|_| map.in_play(hex)).map(HexId::new);
        let hexes: Vec<Hex> = grid.hexes().collect();
        let places = map.areas.iter().chain(&map.places).map(|(name, hexes)| {
            let mut ids: Vec<HexId> = hexes.iter().filter_map(|hex| id(*hex)).collect();
            ids.sort_unstable();
            ids.dedup();
            (name.clone(), ids.into())
        });
        let declared = catalog.areas.iter().map(|area| (area.name.clone(), Rc::default()));
        let around = |(index, hex): (usize, &Hex)| {
            hex.neighbors().map(|next| id(*hex).and(id(next)).unwrap_or(HexId::new(index)))
        };
        let units = scenario.units.iter().enumerate();
        Board {
            neighbors: hexes.iter().enumerate().map(around).collect(),
            labels: vec![OnceCell::new(); hexes.len()],
            places: declared.chain(places).collect(),
            unit_ids: units.map(|(index, unit)| (unit.id.clone(), UnitId::new(index))).collect(),
            hexes,
            scenario,
            catalog,
            edge_tables: RefCell::default(),
            slots: Cell::default(),
            search_slots: Cell::default(),
            traces: Cell::default(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.scenario.map.grid
    }

    /// The number of ids. An off-map hex takes one up, but is never given out.
    pub fn hex_count(&self) -> usize {
        self.hexes.len()
    }

    pub fn hex(&self, id: HexId) -> Hex {
        self.hexes[id.index()]
    }

    pub fn id(&self, hex: Hex) -> Option<HexId> {
        let index = self.grid().index(hex)?;
        self.scenario.map.in_play(hex).then(|| HexId::new(index))
    }

    pub fn distance(&self, from: HexId, to: HexId) -> u32 {
        self.hex(from).distance(self.hex(to))
    }

    /// The neighbours on the map, each with its direction.
    #[inline]
    pub fn around(&self, hex: HexId) -> impl Iterator<Item = (usize, HexId)> + use<> {
        self.ring(hex).into_iter().enumerate().filter(move |(_, neighbor)| *neighbor != hex)
    }

    /// The neighbour in each direction, or the hex itself where it has none.
    #[inline]
    pub fn ring(&self, hex: HexId) -> [HexId; 6] {
        self.neighbors[hex.index()]
    }

    /// For each hex, the steps to the nearest of `starts`, or `u32::MAX` beyond `farthest`.
    pub fn gaps(&self, starts: impl Iterator<Item = HexId>, farthest: u32) -> Vec<u32> {
        let mut gaps = vec![u32::MAX; self.hex_count()];
        let mut queue: VecDeque<HexId> = starts.inspect(|hex| gaps[hex.index()] = 0).collect();
        while let Some(hex) = queue.pop_front().filter(|hex| gaps[hex.index()] < farthest) {
            for next in self.ring(hex) {
                if gaps[next.index()] == u32::MAX {
                    gaps[next.index()] = gaps[hex.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        gaps
    }

    pub fn direction(&self, from: HexId, to: HexId) -> Option<usize> {
        self.ring(from).iter().position(|neighbor| *neighbor == to).filter(|_| from != to)
    }
}

/// The directions that pass a test. Searches cannot foresee which will, and this spares them a
/// branch for each.
#[inline(always)]
pub(crate) fn directions_where(test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let mut passed = (0..6).fold(0_u32, |bits, way| bits | u32::from(test(way)) << way);
    std::iter::from_fn(move || {
        let way = (passed != 0).then_some(passed.trailing_zeros() as usize)?;
        passed &= passed - 1;
        Some(way % 6)
    })
}

pub(crate) fn opposite(direction: usize) -> usize {
    (direction + 3) % 6
}

/// A board with a state on it, and the rules to ask about its hexsides.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub board: &'a Board,
    pub state: &'a State,
    pub rules: &'a dyn MapRules,
}
