//! A map indexed for drawing, with every name turned into a look.
//!
//! Invariant: what lies in or round one hex is found without a search, so drawing a part of a map
//! costs nothing for the rest.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::layers::{Layer, Layers};
use super::map::names;
use super::picture::{Area, Ink, Point, Text, point};
use super::relief::Relief;
use super::{Scene, look, name_hash, palette};
use crate::art::Art;
use crate::catalog::{AreaSymbol, HexsideLook, HexsideStyle, Pattern, RouteLook};
use crate::hex::{Grid, Hex, Hexside};
use crate::scenario::Bounds;

const WATER: Ink = Ink::rgb(0x9cc8e0);

/// How one terrain looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    pub ink: Ink,
    pub patterns: Vec<Pattern>,
    pub fade: f32,
}

impl Ground {
    pub fn new(scene: &Scene, name: &str) -> Ground {
        const TINTS: [u32; 6] = [0xe3c9a0, 0xc9d6a3, 0xd9bfc4, 0xbfd3cf, 0xe6d98f, 0xcbc3dc];
        let look = look(&scene.catalog.terrain, name).cloned().unwrap_or_default();
        let fallback = match look.patterns.first() {
            Some(Pattern::Water) => WATER,
            Some(Pattern::Trees | Pattern::Marsh) => Ink::rgb(0xc2d19a),
            Some(Pattern::Hills | Pattern::Peaks | Pattern::Buildings) => Ink::rgb(0xe2cda0),
            None if name != scene.map.default_terrain => {
                Ink::rgb(TINTS[name_hash(name) % TINTS.len()])
            }
            _ => Ink::PAPER,
        };
        let ink = palette::ground(scene, look.color.map_or(fallback, Ink::from));
        Ground { ink, patterns: look.patterns, fade: look.fade.clamp(0.0, 1.0) }
    }

    pub fn has(&self, pattern: Pattern) -> bool {
        self.patterns.contains(&pattern)
    }

    /// Whether lettering on it needs a halo.
    pub fn is_busy(&self) -> bool {
        [Pattern::Trees, Pattern::Buildings, Pattern::Peaks].into_iter().any(|p| self.has(p))
    }
}

/// One kind of hexside feature or route, or one area, and where it is.
pub struct Course<Look> {
    pub look: Look,
    /// For each hex, a bit for each neighbour that it leads to.
    links: HashMap<Hex, u8>,
}

impl<Look: PartialEq> Course<Look> {
    fn new(look: Look, pairs: impl Iterator<Item = [Hex; 2]>) -> Course<Look> {
        let mut links = HashMap::new();
        for [from, to] in pairs {
            if let Some(direction) = from.direction_to(to) {
                *links.entry(from).or_default() |= 1 << direction;
            }
        }
        Course { look, links }
    }

    /// An area, each of whose hexes leads to its neighbours outside.
    fn round(look: Look, hexes: &[Hex]) -> Course<Look> {
        let inside: HashSet<&Hex> = hexes.iter().collect();
        let edges = |hex: &Hex| {
            let outside = |i: &usize| !inside.contains(&hex.neighbors()[*i]);
            (*hex, (0..6).filter(outside).map(|i| 1 << i).sum())
        };
        Course { look, links: hexes.iter().map(edges).collect() }
    }

    /// Every pair of hexes of which the first leads to the second, in no order.
    pub fn steps(&self) -> impl Iterator<Item = (Hex, Hex)> {
        self.links.keys().flat_map(|hex| self.from(*hex).map(|to| (*hex, to)))
    }

    pub fn touches(&self, hex: Hex) -> bool {
        self.links.contains_key(&hex)
    }

    /// A route leads both ways, and a hexside only from its first hex to its second.
    pub fn from(&self, hex: Hex) -> impl Iterator<Item = Hex> + use<Look> {
        let bits = self.links.get(&hex).copied().unwrap_or(0);
        (0..6).filter(move |i| bits >> i & 1 == 1).map(move |i| hex.neighbors()[i])
    }

    /// The hexsides that name this hex first.
    pub fn hexsides(&self, hex: Hex) -> impl Iterator<Item = Hexside> + use<Look> {
        self.from(hex).filter_map(move |other| Hexside::new(hex, other))
    }

    pub fn joins(&self, a: Hex, b: Hex) -> bool {
        self.from(a).any(|hex| hex == b) || self.from(b).any(|hex| hex == a)
    }

    /// The hexes at which two lists of courses would be drawn differently.
    fn changes(old: &[Self], new: &[Self], changed: &mut Vec<Hex>) {
        for (these, those) in [(old, new), (new, old)] {
            for (i, course) in these.iter().enumerate() {
                let twin = those.get(i).filter(|twin| twin.look == course.look);
                let differs =
                    |hex: &&Hex| twin.and_then(|t| t.links.get(hex)) != course.links.get(hex);
                changed.extend(course.links.keys().filter(differs));
            }
        }
    }
}

/// The sign on an objective hex.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub holder: Option<Ink>,
    pub points: f64,
}

pub struct Atlas {
    pub grid: Grid,
    /// The rectangle round as much of the map as is drawn.
    pub paper: Area,
    pub bounds: Option<Bounds>,
    uncropped: bool,
    pub layers: Layers,
    /// The first is the default terrain's.
    pub grounds: Vec<Ground>,
    /// The colour of rivers and lakes.
    pub water: Ink,
    /// For each hex, its place in `grounds`.
    pub(super) terrain: Vec<usize>,
    /// For each hex, whether it is no part of the game. Empty if none is.
    off_map: Vec<bool>,
    pub(super) reliefs: Vec<Relief>,
    /// The picture that is shown in place of what is drawn, and where its top left, top right and
    /// bottom left corners lie.
    pub board: Option<(Art, [Point; 3])>,
    pub areas: Vec<Course<Ink>>,
    pub hexsides: Vec<Course<HexsideLook>>,
    pub routes: Vec<Course<RouteLook>>,
    /// The symbols of declared areas, in the order declared.
    pub sites: BTreeMap<Hex, Vec<(AreaSymbol, Ink)>>,
    pub marks: BTreeMap<Hex, Mark>,
    /// The lines of the labels and names, each with the paper that it covers.
    pub names: Vec<(Area, Text)>,
}

impl Atlas {
    /// How far from a hex's centre a change to that hex can show.
    pub const REACH: f32 = 4.0;

    /// The map as it is printed.
    pub fn new(scene: &Scene) -> Atlas {
        let occupied = scene.units.iter().filter_map(|unit| unit.at).collect();
        Atlas::with(scene, Layers::default(), &occupied)
    }

    /// Some layers of the map, with its names clear of the counters in the `occupied` hexes.
    pub fn with(scene: &Scene, layers: Layers, occupied: &HashSet<Hex>) -> Atlas {
        let (map, catalog) = (scene.map, scene.catalog);
        let mut known = indexmap::IndexSet::from([map.default_terrain.as_str()]);
        let mut terrain = vec![0; (map.grid.columns * map.grid.rows) as usize];
        for (hex, name) in &map.terrain {
            if let Some(index) = map.grid.index(*hex) {
                terrain[index] = known.insert_full(name).0;
            }
        }
        let mut off_map = vec![false; if map.off_map.is_empty() { 0 } else { terrain.len() }];
        map.off_map.iter().filter_map(|hex| map.grid.index(*hex)).for_each(|i| off_map[i] = true);
        let areas = map.areas.iter().map(|(name, at)| Course::round(palette::area(name), at));
        let hexsides = map.hexsides.iter().map(|(name, hexsides)| {
            let look = look(&catalog.hexsides, name).cloned().unwrap_or_default();
            Course::new(look, hexsides.iter().map(|hexside| hexside.hexes()))
        });
        let routes = map.routes.iter().map(|(name, chains)| {
            let look = look(&catalog.routes, name).cloned().unwrap_or_default();
            let steps = chains.iter().flat_map(|chain| chain.windows(2));
            Course::new(look, steps.flat_map(|step| [[step[0], step[1]], [step[1], step[0]]]))
        });
        let wet = catalog.terrain.iter().find(|kind| kind.look.patterns == [Pattern::Water]);
        let mut atlas = Atlas {
            water: wet.and_then(|kind| kind.look.color).map_or(WATER, Ink::from),
            grid: map.grid.clone(),
            paper: scene.paper(),
            bounds: map.bounds,
            uncropped: scene.uncropped,
            sites: Atlas::sites(scene),
            reliefs: catalog.hex_fields.iter().filter_map(|it| Relief::new(map, it)).collect(),
            board: Atlas::board(scene),
            grounds: known.iter().map(|name| Ground::new(scene, name)).collect(),
            terrain,
            layers,
            off_map,
            areas: if layers.shows(Layer::Areas) { areas.collect() } else { Vec::new() },
            hexsides: hexsides.collect(),
            routes: routes.collect(),
            marks: Atlas::marks(scene),
            names: Vec::new(),
        };
        if atlas.board.is_none() {
            atlas.names = names::lay_out(&atlas, map, occupied);
        }
        atlas
    }

    /// The whole map is shown to those who draw it, and they must see what they draw.
    fn board(scene: &Scene) -> Option<(Art, [Point; 3])> {
        let scan = scene.map.scan.as_ref().filter(|scan| scan.is_board && !scene.uncropped)?;
        let (fit, art) = (scan.fit?, scene.catalog.gallery.board(&scan.file)?);
        let [width, height] = art.size().map(f64::from);
        Some((art, [[0.0, 0.0], [width, 0.0], [0.0, height]].map(|pixel| fit.paper(pixel).into())))
    }

    /// What tells two atlases of one hex apart, beyond their grounds and courses.
    pub fn fields_key(&self) -> String {
        format!("{:?}", self.reliefs)
    }

    fn sites(scene: &Scene) -> BTreeMap<Hex, Vec<(AreaSymbol, Ink)>> {
        let mut sites = BTreeMap::<Hex, Vec<_>>::new();
        for area in &scene.catalog.areas {
            let Some(symbol) = area.look.symbol else { continue };
            let ink = area.look.color.map_or(Ink::rgb(0x8a5a28), Ink::from);
            for hex in scene.map.named(&area.name).unwrap_or_default() {
                sites.entry(*hex).or_default().push((symbol, ink));
            }
        }
        sites
    }

    pub fn marks(scene: &Scene) -> BTreeMap<Hex, Mark> {
        let marks = scene.objectives.iter().flat_map(|objective| {
            let holder = objective.held_by.as_ref().map(|side| scene.side_color(side).into());
            let mark = Mark { holder, points: objective.points };
            objective.hexes(scene.map).iter().map(move |hex| (*hex, mark))
        });
        marks.collect()
    }

    /// A hex's place in `grounds`, if it is on the map.
    pub fn terrain(&self, hex: Hex) -> Option<usize> {
        self.grid.index(hex).map(|index| self.terrain[index])
    }

    pub fn ground(&self, hex: Hex) -> Option<&Ground> {
        self.terrain(hex).map(|terrain| &self.grounds[terrain])
    }

    /// Whether a hex lies outside the scenario's bounds.
    pub fn is_outside(&self, hex: Hex) -> bool {
        self.bounds.is_some_and(|bounds| !bounds.contains(&self.grid, hex))
    }

    /// Whether a hex is cut off with the rest of the map, but for a sliver along the border.
    pub fn is_cropped(&self, hex: Hex) -> bool {
        !self.uncropped && self.is_outside(hex)
    }

    /// Whether a hex is bare paper. Past the grid's edge, that goes by the nearest hex.
    pub fn is_margin(&self, hex: Hex) -> bool {
        !self.off_map.is_empty()
            && self.grid.index(self.grid.nearest(hex)).is_some_and(|index| self.off_map[index])
    }

    pub fn has(&self, hex: Hex, pattern: Pattern) -> bool {
        self.ground(hex).is_some_and(|ground| ground.has(pattern))
    }

    /// The styles of the crossings between two hexes.
    pub fn crossings(&self, a: Hex, b: Hex) -> impl Iterator<Item = HexsideStyle> {
        let crossings = self.hexsides.iter().filter(|course| course.look.style.is_crossing());
        crossings.filter(move |course| course.joins(a, b)).map(|course| course.look.style)
    }

    /// Whether a crossing joins two hexes.
    pub fn spans(&self, a: Hex, b: Hex) -> bool {
        self.crossings(a, b).next().is_some()
    }

    pub fn center(&self, hex: Hex) -> Point {
        self.grid.center(hex).into()
    }

    /// The parts of the paper on which `new` looks different from this.
    pub fn changes(&self, new: &Atlas) -> Vec<Area> {
        if (&self.grid, &self.grounds[0], self.water, self.layers)
            != (&new.grid, &new.grounds[0], new.water, new.layers)
            || (self.bounds, &self.board) != (new.bounds, &new.board)
            || !self.reliefs.iter().map(|it| it.style).eq(new.reliefs.iter().map(|it| it.style))
            || (self.bounds.is_some() && self.uncropped != new.uncropped)
        {
            return vec![Area::around(point(0.0, 0.0), f32::MAX, f32::MAX)];
        }
        let same: Vec<Vec<bool>> = self
            .grounds
            .iter()
            .map(|old| new.grounds.iter().map(|new| old == new).collect())
            .collect();
        let terrain = self.grid.hexes().zip(self.terrain.iter().zip(&new.terrain));
        let mut hexes: Vec<Hex> =
            terrain.filter(|(_, (old, new))| !same[**old][**new]).map(|(hex, _)| hex).collect();
        if self.off_map != new.off_map {
            hexes.extend(self.grid.hexes().filter(|h| self.is_margin(*h) != new.is_margin(*h)));
        }
        for (old, new) in self.reliefs.iter().zip(&new.reliefs) {
            let all = self.grid.hexes().enumerate();
            hexes.extend(all.filter(|(at, _)| old.shade(*at) != new.shade(*at)).map(|it| it.1));
        }
        Course::changes(&self.areas, &new.areas, &mut hexes);
        Course::changes(&self.hexsides, &new.hexsides, &mut hexes);
        Course::changes(&self.routes, &new.routes, &mut hexes);
        let built = self.sites.keys().chain(new.sites.keys());
        hexes.extend(built.filter(|hex| self.sites.get(hex) != new.sites.get(hex)));
        let marked = self.marks.keys().chain(new.marks.keys());
        hexes.extend(marked.filter(|hex| self.marks.get(hex) != new.marks.get(hex)));

        let reach = |hex| Area::around(self.center(hex), Atlas::REACH, Atlas::REACH);
        let mut areas: Vec<Area> = hexes.into_iter().map(reach).collect();
        for (these, those) in [(&self.names, &new.names), (&new.names, &self.names)] {
            let moved = these.iter().enumerate().filter(|(i, name)| those.get(*i) != Some(name));
            areas.extend(moved.map(|(_, (area, _))| *area));
        }
        areas
    }
}
