//! One frame of the map view: what is under the pointer, and overlays.

use std::cell::{OnceCell, Ref, RefCell};
use std::collections::{HashMap, HashSet};

use egui::layers::ShapeIdx;
use egui::{
    Color32, FontId, Painter, Pos2, Rect, RectAlign, Response, Shape, Stroke, StrokeKind, Tooltip,
    Ui, Vec2, vec2,
};

use super::counters::Laid;
use super::fan::Spread;
use super::{Camera, Shot, sprites};
use crate::draw::Scene;
use crate::draw::counter::HALF;
use crate::draw::layers::Layers;
use crate::draw::map::label::Lettering;
use crate::draw::picture::Ink;
use crate::editor::theme::{self, Colors};
use crate::hex::{Grid, Hex, Hexside};
use crate::scenario::{Label, Unit};

/// What [`super::Canvas::show`] drew. A unit is given by its place in the scene's `units`.
pub struct View {
    /// Senses clicks and drags. Ask `dragged_by(Primary)`, since the other buttons pan.
    pub response: Response,
    /// Paints over the map, clipped to it.
    pub painter: Painter,
    pub(in crate::editor) colors: Colors,
    pub(in crate::editor) layers: Layers,
    camera: Camera,
    grid: Grid,
    /// The counters in view, the topmost last.
    counters: Vec<Laid>,
    /// Each unit's place in `counters`.
    places: OnceCell<HashMap<usize, usize>>,
    /// The stack that is spread out. It lies over all overlays but the outlines of its counters.
    spread: Option<RefCell<Spread>>,
    /// Overlays that lie between map and counters, and their place in the painter's list.
    under: (RefCell<Vec<Shape>>, ShapeIdx),
}

impl Drop for View {
    fn drop(&mut self) {
        self.painter.set(self.under.1, self.under.0.take());
        if let Some(spread) = self.spread.take() {
            self.painter.extend(spread.into_inner().shapes);
        }
    }
}

impl View {
    pub(super) fn new(
        response: Response,
        painter: Painter,
        shot: Shot,
        counters: Vec<Laid>,
        under: ShapeIdx,
    ) -> View {
        let colors = theme::of(painter.ctx());
        View {
            response,
            painter,
            colors,
            layers: shot.style.layers,
            camera: shot.camera,
            grid: shot.scene.map.grid.clone(),
            counters,
            places: OnceCell::new(),
            spread: None,
            under: (RefCell::default(), under),
        }
    }

    pub(super) fn lay_over(&mut self, spread: Spread) {
        self.spread = Some(spread.into());
    }

    fn spread_at(&self, pos: Pos2) -> Option<Ref<'_, Spread>> {
        self.spread.as_ref().map(RefCell::borrow).filter(|spread| spread.tray.contains(pos))
    }

    /// Where the pointer is, while it is over the view or drags from it.
    pub fn pointer(&self) -> Option<Pos2> {
        self.response.interact_pointer_pos().or(self.response.hover_pos())
    }

    /// A hex's radius on the screen.
    pub fn radius(&self) -> f32 {
        self.camera.zoom
    }

    pub fn center(&self, hex: Hex) -> Pos2 {
        self.camera.screen(self.grid.center(hex))
    }

    /// A point of the screen in the grid's own measure, on the map or off it.
    pub fn to_map(&self, pos: Pos2) -> [f32; 2] {
        let at = self.camera.paper(pos);
        [at.x, at.y]
    }

    /// The reverse of [`View::to_map`].
    pub fn to_screen(&self, at: [f32; 2]) -> Pos2 {
        self.camera.screen(at)
    }

    /// Paints over the map and under its counters.
    pub fn add_under(&self, shape: impl Into<Shape>) {
        self.under.0.borrow_mut().push(shape.into());
    }

    /// The hex under `pos` or, on a stack that is spread out, the stack's.
    pub fn hex_at(&self, pos: Pos2) -> Option<Hex> {
        if let Some(spread) = self.spread_at(pos) {
            return Some(spread.hex);
        }
        Some(self.grid.hex_at(self.to_map(pos))).filter(|hex| self.grid.contains(*hex))
    }

    /// The nearest hexside, if both its hexes are on the map. The hex under `pos` is its first.
    pub fn hexside_at(&self, pos: Pos2) -> Option<Hexside> {
        let hexside = self.grid.hexside_at(self.to_map(pos));
        hexside.hexes().iter().all(|hex| self.grid.contains(*hex)).then_some(hexside)
    }

    /// The unit whose counter shows at `pos`, wherever it lies in its stack.
    pub fn unit_at(&self, pos: Pos2) -> Option<usize> {
        let Some(spread) = self.spread_at(pos) else {
            return self.counters.iter().rfind(|laid| laid.covers(pos)).map(|laid| laid.unit);
        };
        // Counters that are spread out share the gaps between them.
        let hit = |slack| spread.counters.iter().rfind(|it| it.bounds.expand(slack).contains(pos));
        hit(super::fan::GAP / 2.0).or_else(|| hit(super::fan::GAP)).map(|laid| laid.unit)
    }

    /// A unit's counter as it lies on the map, if it shows.
    pub(super) fn laid(&self, unit: usize) -> Option<Laid> {
        let places = || self.counters.iter().zip(0..).map(|(laid, at)| (laid.unit, at)).collect();
        self.places.get_or_init(places).get(&unit).map(|place| self.counters[*place])
    }

    /// How many counters reach into a part of the screen.
    pub(super) fn counters_in(&self, rect: Rect) -> usize {
        self.counters.iter().filter(|laid| laid.bounds.intersects(rect)).count()
    }

    /// The topmost of `labels` at a point in the grid's own measure, such as [`View::to_map`] gives.
    pub fn label_at(&self, labels: &[Label], at: [f32; 2]) -> Option<usize> {
        // Even tiny lettering can be picked.
        let slack = 4.0 / self.radius();
        labels.iter().rposition(|label| Lettering::new(&self.grid, label).covers(at.into(), slack))
    }

    pub fn outline_label(&self, label: &Label, color: Color32) {
        let corners = Lettering::new(&self.grid, label).corners(3.0 / self.radius());
        let corners = corners.map(|corner| self.camera.screen(corner));
        self.painter.add(Shape::closed_line(corners.into(), (2.0, color)));
    }

    fn in_view(&self, hex: Hex) -> bool {
        self.response.rect.expand(self.radius()).contains(self.center(hex))
    }

    fn corners(&self, hex: Hex, share: f32) -> Vec<Pos2> {
        let center = self.center(hex);
        self.grid.outline(hex).map(|corner| center.lerp(self.camera.screen(corner), share)).into()
    }

    /// A width for lines that suits the zoom.
    fn line_width(&self) -> f32 {
        (self.radius() * 0.08).clamp(2.0, 4.0)
    }

    /// Washes a hex with a colour, under its counters. Give one that is partly transparent.
    pub fn tint(&self, hex: Hex, color: Color32) {
        if self.in_view(hex) {
            let shape = Shape::convex_polygon(self.corners(hex, 1.0), color, Stroke::NONE);
            self.under.0.borrow_mut().push(shape);
        }
    }

    /// Puts shapes made from a hex's corners under its counters.
    pub fn beneath(&self, hex: Hex, shapes: impl FnOnce(&[Pos2]) -> Vec<Shape>) {
        if self.in_view(hex) {
            self.under.0.borrow_mut().extend(shapes(&self.corners(hex, 1.0)));
        }
    }

    /// Outlines a hex, under its counters.
    pub fn outline(&self, hex: Hex, color: Color32) {
        if self.in_view(hex) {
            let shape = Shape::closed_line(self.corners(hex, 0.96), (self.line_width(), color));
            self.under.0.borrow_mut().push(shape);
        }
    }

    /// Draws the edge of a region, under its counters.
    pub fn border(&self, region: &HashSet<Hex>, color: Color32) {
        for ends in self.edge(region, |hex| region.contains(hex)) {
            self.add_under(Shape::line_segment(ends, (self.line_width(), color)));
        }
    }

    /// The ends of each hexside in view that bounds a region. `holds` says what lies within it.
    pub(in crate::editor) fn edge<'a>(
        &self,
        region: impl IntoIterator<Item = &'a Hex>,
        holds: impl Fn(&Hex) -> bool,
    ) -> Vec<[Pos2; 2]> {
        let sides = region.into_iter().filter(|hex| self.in_view(**hex)).flat_map(|hex| {
            let outside = hex.neighbors().into_iter().filter(|other| !holds(other));
            outside.filter_map(|other| Hexside::new(*hex, other))
        });
        sides
            .map(|side| side.corners().map(|at| self.camera.screen(self.grid.corner(at))))
            .collect()
    }

    /// A ring round a hex, over its counters, that catches the eye at any zoom.
    pub(super) fn ring(&self, hex: Hex, color: Color32) {
        let radius = (self.radius() * 1.15).max(12.0);
        for stroke in [(7.0, Color32::WHITE), (3.5, color)] {
            self.painter.circle_stroke(self.center(hex), radius, stroke);
        }
    }

    pub fn mark_hexside(&self, hexside: Hexside, color: Color32) {
        let ends = hexside.corners().map(|corner| self.camera.screen(self.grid.corner(corner)));
        self.painter.line_segment(ends, (2.0 * self.line_width(), color));
    }

    /// A fine line through the centres of hexes, from a dot, under the counters.
    pub fn trail(&self, path: &[Hex], color: Color32) {
        let points: Vec<Pos2> = path.iter().map(|hex| self.center(*hex)).collect();
        let mut under = self.under.0.borrow_mut();
        under.extend(
            points
                .first()
                .map(|start| Shape::circle_filled(*start, 1.6 * self.line_width(), color)),
        );
        under.push(Shape::line(points, (self.line_width(), color)));
    }

    /// An arrow through the centres of hexes, which need not touch.
    pub fn arrow(&self, path: &[Hex], color: Color32) {
        let mut points: Vec<Pos2> = path.iter().map(|hex| self.center(*hex)).collect();
        points.dedup();
        let [first, second, ..] = points[..] else { return };
        let (width, last) = (1.5 * self.line_width(), points.len() - 1);
        let way = (points[last] - points[last - 1]).normalized();
        // Both ends stop short of the centres, where a counter's figures are.
        let tip = points[last] - way * self.radius() * 0.35;
        let base = tip - way * width * 2.8;
        points[0] += (second - first).normalized() * self.radius() * 0.45;
        points[last] = base + way;
        let head = vec![tip, base - way.rot90() * width * 1.6, base + way.rot90() * width * 1.6];
        for (color, edge) in [(Color32::from_black_alpha(color.a() / 2), 2.0), (color, 0.0)] {
            self.painter.line(points.clone(), Stroke::new(width + edge, color));
            self.painter.add(Shape::convex_polygon(head.clone(), color, (edge, color)));
        }
    }

    /// A few characters on a plate of `color`, at the top of a hex, clear of a counter's factors.
    pub fn tag(&self, hex: Hex, text: &str, color: Color32) {
        self.plate(hex, -0.4, text, color);
    }

    /// As [`View::tag`], above or below the hex's counters: whichever is further from `other`.
    pub fn caption(&self, hex: Hex, other: Hex, text: &str, color: Color32) {
        let is_above = self.center(other).y > self.center(hex).y;
        self.plate(hex, if is_above { -1.0 } else { 1.0 }, text, color);
    }

    /// `down` is from the hex's centre, in radii.
    fn plate(&self, hex: Hex, down: f32, text: &str, color: Color32) {
        if !self.in_view(hex) || self.radius() < 9.0 {
            return;
        }
        let [r, g, b, _] = Ink(color.to_srgba_unmultiplied()).contrast().0;
        let font = FontId::proportional((self.radius() * 0.42).clamp(10.0, 18.0).round());
        let galley = self.painter.layout_no_wrap(text.into(), font, Color32::from_rgb(r, g, b));
        let at = self.center(hex) + vec2(0.0, self.radius() * down);
        let rect = Rect::from_center_size(at, galley.size());
        self.painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 4.0, color);
        self.painter.galley(rect.min, galley, color);
    }

    /// Washes some hexes in a colour, and tags the middle one. `edge` is the colour of their
    /// outlines, if not a shade of the same.
    pub fn zone(&self, hexes: &[Hex], text: &str, color: Color32, edge: Option<Color32>) {
        for hex in hexes {
            self.tint(*hex, color.gamma_multiply(0.35));
            self.outline(*hex, edge.unwrap_or(color.lerp_to_gamma(theme::LIGHT.ink, 0.3)));
        }
        let sum = hexes.iter().fold(Pos2::ZERO, |sum, hex| sum + self.center(*hex).to_vec2());
        let middle = sum / hexes.len() as f32;
        if let Some(hex) = hexes.iter().min_by_key(|hex| self.center(**hex).distance(middle) as u32)
        {
            self.tag(*hex, text, color);
        }
    }

    /// Outlines as much of a unit's counter as shows.
    pub fn outline_unit(&self, unit: usize, color: Color32) {
        let outline = |laid: &Laid, width: f32| {
            let corner =
                if laid.is_round { laid.bounds.width() / 2.0 } else { self.radius() * 0.08 };
            Shape::rect_stroke(laid.bounds, corner, (width, color), StrokeKind::Outside)
        };
        if let Some(mut spread) = self.spread.as_ref().map(RefCell::borrow_mut)
            && let Some(laid) = spread.counters.iter().find(|laid| laid.unit == unit).copied()
        {
            return spread.shapes.push(outline(&laid, 3.0));
        }
        let Some(laid) = self.laid(unit) else { return };
        let outline = outline(&laid, self.line_width());
        match laid.over {
            Some(slot) => self.painter.set(slot, outline),
            None => drop(self.painter.add(outline)),
        }
    }

    /// Shows a tooltip beside the pointer, or clear of the stack that is spread out.
    pub fn tooltip(&self, add: impl FnOnce(&mut Ui)) {
        self.tooltip_beside(None, add);
    }

    /// As [`View::tooltip`], and kept to the left or the right of a `card` that lies over the map.
    pub(in crate::editor) fn tooltip_beside(&self, card: Option<Rect>, add: impl FnOnce(&mut Ui)) {
        const GAP: f32 = 4.0;
        let mut tooltip = Tooltip::for_enabled(&self.response).at_pointer().gap(12.0);
        if let Some(spread) = &self.spread {
            tooltip.popup = tooltip.popup.anchor(spread.borrow().tray).gap(GAP);
        }
        if let Some((card, anchor)) = card.zip(tooltip.popup.get_anchor_rect()) {
            let is_on_right = card.center().x > self.response.ctx.content_rect().center().x;
            let (x, aligns): (f32, &[RectAlign]) = match is_on_right {
                true => (
                    anchor.right().min(card.left() - GAP),
                    &[RectAlign::BOTTOM_END, RectAlign::TOP_END],
                ),
                false => (
                    anchor.left().max(card.right() + GAP),
                    &[RectAlign::BOTTOM_START, RectAlign::TOP_START],
                ),
            };
            let anchor = Rect::from_x_y_ranges(x..=x, anchor.y_range());
            tooltip.popup =
                tooltip.popup.anchor(anchor).align(aligns[0]).align_alternatives(aligns);
        }
        tooltip.show(|ui| {
            // Otherwise it would stay as narrow as the last one.
            ui.set_max_width(ui.spacing().tooltip_width);
            add(ui);
        });
    }

    /// A see-through counter, centred on `pos`.
    pub fn ghost(&self, scene: &Scene, unit: &Unit, pos: Pos2) {
        let rect = Rect::from_center_size(pos, Vec2::splat(2.0 * HALF * self.radius()));
        let tint = Color32::from_white_alpha(180);
        self.painter.add(sprites::counter(&self.painter, scene, unit, rect, tint));
    }
}
