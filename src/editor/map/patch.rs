//! A set of hexes that can be shown on the map.
//!
//! Invariant: painting one costs by what is in view, however large the set.

use std::ops::RangeInclusive;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, Mesh, Pos2, Shape, TextureId, Vec2, pos2};

use crate::editor::canvas::View;
use crate::hex::{Grid, Hex};

/// With more hexes than this in view, a patch is painted roughly, a run at a time.
const MOST_IN_DETAIL: i32 = 6000;

/// The hexes that may show in a view, as ranges of `q` and `r`.
pub(super) fn in_view(view: &View, grid: &Grid) -> [RangeInclusive<i32>; 2] {
    let rect = view.response.rect.expand(2.0 * view.radius());
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let hexes = corners.map(|corner| grid.hex_at(view.to_map(corner)));
    [hexes.map(|hex| hex.q), hexes.map(|hex| hex.r)].map(|mut ends| {
        ends.sort();
        ends[0]..=ends[3]
    })
}

/// Hexes of one `q`, with no gap in `r`.
#[derive(Clone, Copy)]
struct Run {
    first: Hex,
    length: i32,
}

impl Run {
    fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.length).map(move |step| Hex { r: self.first.r + step, ..self.first })
    }
}

#[derive(Clone, Default)]
pub(super) struct Patch {
    /// In order.
    runs: Vec<Run>,
}

impl FromIterator<Hex> for Patch {
    fn from_iter<I: IntoIterator<Item = Hex>>(hexes: I) -> Patch {
        let mut hexes: Vec<Hex> = hexes.into_iter().collect();
        hexes.sort();
        hexes.dedup();
        let runs = hexes.chunk_by(|a, b| (a.q, a.r + 1) == (b.q, b.r));
        Patch { runs: runs.map(|run| Run { first: run[0], length: run.len() as i32 }).collect() }
    }
}

/// How a patch is painted.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// A picture for each hex, which `wash` then tints.
    pub texture: Option<TextureId>,
    pub wash: Color32,
    pub edge: Option<Color32>,
}

impl Paint {
    /// A light wash inside a line.
    pub fn marked(color: Color32) -> Paint {
        Paint { texture: None, wash: color.gamma_multiply(0.3), edge: Some(color) }
    }
}

impl Patch {
    /// In order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + '_ {
        self.runs.iter().flat_map(|run| run.hexes())
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.length as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn contains(&self, hex: Hex) -> bool {
        let before = &self.runs[..self.runs.partition_point(|run| run.first <= hex)];
        before.last().is_some_and(|run| run.first.q == hex.q && hex.r < run.first.r + run.length)
    }

    /// How many of its hexes are not on a grid, once each is moved by `shift`.
    pub fn count_off(&self, grid: &Grid, shift: Hex) -> usize {
        let is_off = |hex: &Hex| !grid.contains(Hex { q: hex.q + shift.q, r: hex.r + shift.r });
        let last = |run: &Run| Hex { r: run.first.r + run.length - 1, ..run.first };
        let leaving = self.runs.iter().filter(|run| is_off(&run.first) || is_off(&last(run)));
        leaving.flat_map(|run| run.hexes()).filter(is_off).count()
    }

    pub fn paint(&self, view: &View, grid: &Grid, paint: Paint) {
        self.paint_at(view, grid, Hex { q: 0, r: 0 }, paint);
    }

    /// Paints the patch with each hex moved by `shift`.
    pub fn paint_at(&self, view: &View, grid: &Grid, shift: Hex, paint: Paint) {
        let [qs, rs] = in_view(view, grid);
        let start = self.runs.partition_point(|run| run.first.q + shift.q < *qs.start());
        let runs = self.runs[start..].iter().take_while(|run| run.first.q + shift.q <= *qs.end());
        let cut = |run: &Run| {
            let r = run.first.r.max(rs.start() - shift.r);
            let length = (run.first.r + run.length).min(rs.end() - shift.r + 1) - r;
            (length > 0).then_some(Run { first: Hex { r, ..run.first }, length })
        };
        let runs: Vec<Run> = runs.filter_map(cut).collect();
        let center = |hex: Hex| view.center(Hex { q: hex.q + shift.q, r: hex.r + shift.r });
        let mut mesh = Mesh::with_texture(paint.texture.unwrap_or_default());
        if runs.iter().map(|run| run.length).sum::<i32>() > MOST_IN_DETAIL {
            let step = Vec2::from(grid.center(Hex { q: 0, r: 1 })) * view.radius();
            let side = step.rot90().normalized() * 0.75 * view.radius();
            let uv = if paint.texture.is_some() { pos2(0.5, 0.5) } else { WHITE_UV };
            for run in runs {
                let from = center(run.first) - step / 2.0;
                let to = from + step * run.length as f32;
                let corners = [from - side, from + side, to + side, to - side];
                add_polygon(&mut mesh, corners.map(|pos| Vertex { pos, uv, color: paint.wash }));
            }
            return view.add_under(mesh);
        }
        let corners = grid.outline(Hex { q: 0, r: 0 }).map(Vec2::from);
        let mut edges = Vec::new();
        for hex in runs.into_iter().flat_map(Run::hexes) {
            let points = corners.map(|corner| center(hex) + corner * view.radius());
            add_hex(&mut mesh, center(hex), corners, view.radius(), paint.wash);
            let is_rim =
                |side: &usize| paint.edge.is_some() && !self.contains(hex.neighbors()[*side]);
            edges.extend((0..6).filter(is_rim).map(|i| [points[i], points[(i + 1) % 6]]));
        }
        view.add_under(mesh);
        // A dark line under each keeps a pale colour clear of pale ground.
        let width = (view.radius() * 0.08).clamp(1.5, 3.0);
        for stroke in
            [(width + 1.5, Color32::from_black_alpha(110)), (width, paint.edge.unwrap_or_default())]
        {
            edges.iter().for_each(|ends| view.add_under(Shape::line_segment(*ends, stroke)));
        }
    }
}

/// Adds a hexagon, which the mesh's texture fills. `corners` are for a radius of 1.
pub(super) fn add_hex(
    mesh: &mut Mesh,
    center: Pos2,
    corners: [Vec2; 6],
    radius: f32,
    color: Color32,
) {
    let is_plain = mesh.texture_id == TextureId::default();
    let vertex = |corner: Vec2| {
        let uv = if is_plain { WHITE_UV } else { pos2(0.5, 0.5) + corner * 0.42 };
        Vertex { pos: center + corner * radius, uv, color }
    };
    add_polygon(mesh, corners.map(vertex));
}

fn add_polygon<const N: usize>(mesh: &mut Mesh, corners: [Vertex; N]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners);
    (2..N as u32).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
}
