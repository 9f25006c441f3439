//! Draws a scan, with the grid and what has been traced over it.
//!
//! Invariant: only the tiles in view are on the GPU, at about the screen's own sharpness.

use std::cell::RefCell;
use std::collections::HashMap;

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, Rect, Shape, TextureHandle, TextureOptions, Vec2, vec2};

use super::picture::{Picture, TILE};
use crate::draw::layers::Layer;
use crate::editor::canvas::View;
use crate::editor::map::patch::in_view;
use crate::editor::map::sketch;
use crate::editor::tool::Subject;
use crate::hex::{Grid, Hex};
use crate::scenario::{Fit, Scan};

/// Unlike the inks of a printed map.
pub const GRID: Color32 = Color32::from_rgb(0xc8, 0x10, 0x8c);
/// The most tiles that one frame sends to the GPU. A blurred one stands in for the rest.
const UPLOADS: usize = 4;

pub struct Underlay {
    picture: Picture,
    /// By level, column and row.
    tiles: RefCell<HashMap<(usize, [u32; 2]), TextureHandle>>,
}

impl Underlay {
    pub fn new(picture: Picture) -> Underlay {
        Underlay { picture, tiles: RefCell::default() }
    }

    pub fn size(&self) -> [u32; 2] {
        self.picture.size(0)
    }

    /// The scan's own fit or, until it has one, that which centres it on the map.
    pub fn fit(&self, scan: &Scan, grid: &Grid) -> Option<Fit> {
        let [min, max] = grid.bounds().map(Pos2::from);
        let (paper, size) = (Rect { min, max }, Vec2::from(self.size().map(|side| side as f32)));
        let radius = (size / paper.size()).max_elem();
        let origin: [f32; 2] = (size / 2.0 - paper.center().to_vec2() * radius).into();
        scan.fit.or(Fit::new(origin.map(f64::from), [radius.into(), 0.0], [0.0, radius.into()]))
    }

    pub fn paint(&self, subject: Subject, view: &View, scan: &Scan) {
        let map = &subject.scenario.map;
        let Some(fit) = self.fit(scan, &map.grid).filter(|_| scan.opacity > 0.0) else { return };
        self.paint_picture(view, fit, Color32::WHITE.gamma_multiply(scan.opacity as f32));
        // Through a faint scan, the map itself shows what has been traced.
        let strength = (scan.opacity as f32 * 3.0 - 0.9).min(1.0);
        if scan.fit.is_some() && strength > 0.0 {
            if view.radius() >= 8.0 && view.layers.shows(Layer::Grid) {
                grid_lines(
                    view,
                    &map.grid,
                    GRID.gamma_multiply(strength * (view.radius() / 40.0).min(0.8)),
                );
            }
            sketch::tracing(view, subject, strength);
        }
    }

    fn paint_picture(&self, view: &View, fit: Fit, color: Color32) {
        let (ctx, rect) = (view.painter.ctx(), view.response.rect);
        let [_, [x, y], _] = fit.parts();
        let texels = x.hypot(y) / f64::from(view.radius() * ctx.pixels_per_point());
        let smallest = self.picture.smallest_level();
        let level = (texels.log2().max(0.0) as usize).min(smallest);
        let [full, size] =
            [0, level].map(|level| Vec2::from(self.picture.size(level).map(|n| n as f32)));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        let seen = corners.map(|at| Vec2::from(fit.pixel(view.to_map(at)).map(|n| n as f32)));
        let seen = Rect::from_points(&seen.map(|pixel| (pixel * size / full).to_pos2()));
        let seen = seen.intersect(Rect::from_min_size(Pos2::ZERO, size));
        let span = |low: f32, high: f32| low as u32 / TILE..(high.ceil() as u32).div_ceil(TILE);

        let (mut old, mut kept, mut uploads) = (self.tiles.take(), HashMap::new(), 0);
        // A texture has one pixel more all round, so that tiles meet without seams.
        let extent = |level: usize, tile: [u32; 2]| {
            let max = [0, 1].map(|i| ((tile[i] + 1) * TILE + 1).min(self.picture.size(level)[i]));
            [tile.map(|n| (n * TILE).saturating_sub(1)), max]
        };
        let upload = |level, tile| {
            let [min, max] = extent(level, tile);
            ctx.load_texture("scan", self.picture.part(level, min, max), TextureOptions::LINEAR)
        };
        let whole = old.remove(&(smallest, [0, 0])).unwrap_or_else(|| upload(smallest, [0, 0]));
        old.insert((smallest, [0, 0]), whole.clone());
        for column in span(seen.min.x, seen.max.x).filter(|_| seen.is_positive()) {
            for tile in span(seen.min.y, seen.max.y).map(|row| [column, row]) {
                let sharp = old.remove(&(level, tile)).or_else(|| {
                    uploads += 1;
                    (uploads <= UPLOADS).then(|| upload(level, tile))
                });
                let [min, max] = extent(level, tile).map(|[x, y]| vec2(x as f32, y as f32));
                let corner = |[right, down]: [u32; 2]| {
                    let at = (vec2((tile[0] + right) as f32, (tile[1] + down) as f32)
                        * TILE as f32)
                        .min(size);
                    let uv = if sharp.is_some() { (at - min) / (max - min) } else { at / size };
                    let pixel: [f32; 2] = (at * full / size).into();
                    Vertex {
                        pos: view.to_screen(fit.paper(pixel.map(f64::from))),
                        uv: uv.to_pos2(),
                        color,
                    }
                };
                let mut mesh = Mesh::with_texture(sharp.as_ref().unwrap_or(&whole).id());
                mesh.vertices.extend([[0, 0], [1, 0], [1, 1], [0, 1]].map(corner));
                mesh.indices.extend([0, 1, 2, 0, 2, 3]);
                view.add_under(mesh);
                kept.extend(sharp.map(|texture| ((level, tile), texture)));
            }
        }
        if uploads > UPLOADS {
            ctx.request_repaint();
        }
        kept.insert((smallest, [0, 0]), whole);
        self.tiles.replace(kept);
    }
}

fn grid_lines(view: &View, grid: &Grid, color: Color32) {
    let ([qs, rs], near) = (in_view(view, grid), view.response.rect.expand(view.radius()));
    let corners = grid.outline(Hex { q: 0, r: 0 }).map(|corner| Vec2::from(corner) * view.radius());
    let hexes = qs.flat_map(|q| rs.clone().map(move |r| Hex { q, r }));
    for hex in hexes.filter(|hex| grid.contains(*hex) && near.contains(view.center(*hex))) {
        let points = corners.map(|corner| view.center(hex) + corner);
        // Its other three sides are its neighbours' to draw.
        for i in (0..6).filter(|i| *i < 3 || !grid.contains(hex.neighbors()[*i])) {
            view.add_under(Shape::line_segment([points[i], points[(i + 1) % 6]], (1.0, color)));
        }
    }
}
