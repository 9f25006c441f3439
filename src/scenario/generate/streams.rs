//! One stream from edge to edge, and those that run into it.
//!
//! Invariant: the streams form one tree along hexsides. A branch rises well away from other
//! water and from the map's edge, so no loose end lies a hexside from either.

use std::collections::HashSet;

use super::land::{Land, Layer};
use super::roads::Network;
use super::search::Ways;
use super::villages;
use crate::hex::{Hex, Hexside};
use crate::scenario::{Label, LabelStyle};

/// The three hexes that meet at a point, sorted.
type Corner = [Hex; 3];

pub(super) struct Streams {
    /// The hexsides of each stream from its source down. The main one comes first.
    pub courses: Vec<Vec<Hexside>>,
    /// The points at the map's edge that the main stream makes for, and comes from.
    mouth: [f32; 2],
    source: [f32; 2],
}

fn gap_squared(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

fn sides_at([a, b, c]: Corner) -> impl Iterator<Item = Hexside> {
    [(a, b), (a, c), (b, c)].into_iter().filter_map(|(a, b)| Hexside::new(a, b))
}

fn corners_of(hex: Hex) -> impl Iterator<Item = Corner> {
    hex.neighbors().into_iter().filter_map(move |n| Some(Hexside::new(hex, n)?.corners()[0]))
}

fn course(corners: &[Corner]) -> Vec<Hexside> {
    let between = |[a, b]: &[Corner; 2]| sides_at(*a).find(|side| side.corners().contains(b));
    corners.array_windows().filter_map(between).collect()
}

pub(super) fn run(land: &Land) -> Streams {
    let (grid, chance) = (land.grid, land.chance.of("streams"));
    let [near, far] = grid.bounds();
    // On a long, thin map it runs the short way, or it would be all the map.
    let [width, height] = [0, 1].map(|axis| far[axis] - near[axis]);
    let runs_down = chance.at(0).share() * (width * width + height * height) < width * width;
    let backwards = chance.at(1).below(2);
    let [mouth, source] = [0, 1].map(|end| {
        let (along, across) =
            ((end ^ backwards) as f32, 0.2 + 0.6 * chance.at(2 + end as u64).share());
        let [x, y] = if runs_down { [across, along] } else { [along, across] };
        [near[0] + x * width, near[1] + y * height]
    });
    let mut streams = Streams { courses: Vec::new(), mouth, source };
    if land.recipe.streams > 0 {
        streams.flow(land);
    }
    streams
}

impl Streams {
    fn flow(&mut self, land: &Land) -> Option<()> {
        let (grid, bends) = (land.grid, land.chance.of("bends"));
        // Water follows the winding lines where a field is level, and keeps off hills and the map's edge.
        let toil = Layer::new(grid, |hex| {
            let level = bends.field(grid.center(hex), &[(13.0, 1.0), (6.0, 0.35), (45.0, 0.5)]);
            let edge = [0, 300, 120, 40].get(land.inland[hex] as usize).unwrap_or(&0);
            10 + (400.0 * level.abs() + 120.0 * land.height[hex].max(0.0)) as u32 + edge
        });
        let steps = |corner: Corner| {
            let sides = sides_at(corner).filter(|side| side.hexes().iter().all(|h| land.has(*h)));
            let toil = &toil;
            sides.map(move |side| {
                let ([a, b], [one, other]) = (side.hexes(), side.corners());
                (if one == corner { other } else { one }, toil[a] + toil[b])
            })
        };
        let edge = land.hexes.iter().filter(|hex| land.inland[**hex] == 1);
        let mut ends: Vec<Corner> = edge.flat_map(|hex| corners_of(*hex)).collect();
        ends.retain(|corner| steps(*corner).count() == 1);
        let nearest = |point: [f32; 2]| {
            let gap = |corner: &&Corner| gap_squared(grid.corner(**corner), point);
            ends.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).copied()
        };
        let (mouth, source) = (nearest(self.mouth)?, nearest(self.source)?);
        let down = Ways::search([(mouth, 0)], Some(source), steps);
        let main: Vec<Corner> = down.back_from(source).collect();
        self.courses.push(Some(course(&main)).filter(|course| course.len() > 2)?);

        // A head start for the lower reaches makes the branches slant downstream.
        let starts = main.iter().filter_map(|corner| Some((*corner, down.cost(*corner)? / 2)));
        self.branch(land, &Ways::search(starts, None, steps), &main);
        Some(())
    }

    fn branch(&mut self, land: &Land, down: &Ways<Corner>, main: &[Corner]) {
        const SPACING: [u32; 10] = [0, 14, 10, 8, 6, 5, 5, 4, 4, 3];
        let amount = land.recipe.streams as usize;
        let spacing = SPACING[amount - 1];
        let mut room = land.hexes.len() * (amount - 1) * amount / 400;
        let mut wet: HashSet<Corner> = main.iter().copied().collect();
        let mut watered = Layer::new(land.grid, |_| false);
        let water = |watered: &mut Layer<bool>, corners: &[Corner]| {
            let near = corners.iter().step_by(2).flat_map(|corner| corner[0].within(spacing));
            near.filter(|hex| land.has(*hex)).for_each(|hex| watered[hex] = true);
        };
        water(&mut watered, main);
        let is_inland = |hex: &Hex| {
            let around = corners_of(*hex).take(1).flat_map(sides_at).flat_map(Hexside::corners);
            land.inland[*hex] > 1 && around.flatten().all(|near| land.has(near))
        };
        let mut springs: Vec<Hex> = land.hexes.iter().copied().filter(is_inland).collect();
        springs.sort_by(|a, b| land.height[*b].total_cmp(&land.height[*a]));
        for spring in springs {
            if room == 0 || watered[spring] {
                continue;
            }
            let mut corners = Vec::new();
            for corner in corners_of(spring).take(1).flat_map(|corner| down.back_from(corner)) {
                corners.push(corner);
                if !wet.insert(corner) {
                    break;
                }
            }
            water(&mut watered, &corners);
            room = room.saturating_sub(corners.len());
            self.courses.push(course(&corners));
        }
    }

    /// How far up the main valley a point is: 0 at the stream's mouth, and 1 at its source.
    pub fn upstream(&self, [x, y]: [f32; 2]) -> f32 {
        let (mouth, source) = (self.mouth, self.source);
        let along =
            (x - mouth[0]) * (source[0] - mouth[0]) + (y - mouth[1]) * (source[1] - mouth[1]);
        along / gap_squared(mouth, source)
    }

    /// The main stream's name, beside a straight reach that is clear of all else.
    pub fn label(&self, land: &Land, network: &Network) -> Option<Label> {
        const HALF_ROOT_3: f32 = 0.866;
        const SLANTS: [(f64, [f32; 2]); 6] = [
            (0.0, [1.0, 0.0]),
            (30.0, [HALF_ROOT_3, 0.5]),
            (60.0, [0.5, HALF_ROOT_3]),
            (-90.0, [0.0, -1.0]),
            (-60.0, [0.5, -HALF_ROOT_3]),
            (-30.0, [HALF_ROOT_3, -0.5]),
        ];
        let grid = land.grid;
        let middle = |side: Hexside| {
            let [a, b] = side.hexes().map(|hex| grid.center(hex));
            [(a[0] + b[0]) / 2.0, (a[1] + b[1]) / 2.0]
        };
        let mut choices = Vec::new();
        for reach in self.courses.first()?.array_windows::<5>() {
            let [from, at, to] = [reach[0], reach[2], reach[4]].map(middle);
            let length = |[x, y]: [f32; 2]| (x * (to[0] - from[0]) + y * (to[1] - from[1])).abs();
            let (angle, way) =
                SLANTS.into_iter().max_by(|a, b| length(a.1).total_cmp(&length(b.1)))?;
            for aside in [0.7, -0.7] {
                let point = |along: f32| {
                    [
                        at[0] + aside * way[1] + along * way[0],
                        at[1] - aside * way[0] + along * way[1],
                    ]
                };
                let under = [-1.6, -0.8, 0.0, 0.8, 1.6].map(|along| grid.hex_at(point(along)));
                if under.iter().all(|hex| land.has(*hex)) {
                    let clutter: u32 = under.iter().map(|hex| network.clutter(land, *hex)).sum();
                    choices.push((4.0 * length(way) - clutter as f32, point(0.0), angle));
                }
            }
        }
        let (_, point, angle) = choices.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at = grid.hex_at(point);
        let offset = [0, 1].map(|axis| {
            f64::from(((point[axis] - grid.center(at)[axis]) * 20.0).round()) / 20.0 + 0.0
        });
        let name = villages::stream_name(land.chance);
        Some(Label { offset, angle, style: LabelStyle::Water, ..Label::new(&name, at) })
    }
}
