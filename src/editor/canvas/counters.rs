//! The counters on the map.
//!
//! Invariant: the roster is gone through only when it may have changed. A frame looks at the
//! stacks in view, and draws only a few counters' pictures anew.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use egui::layers::ShapeIdx;
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, Vec2, vec2,
};
use indexmap::IndexSet;

use super::{Shot, Style, color, sprites};
use crate::draw::counter::{self, Face, HALF, Pile, Place};
use crate::draw::layers::Layer;
use crate::draw::picture::{Area, Ink, Point};
use crate::hex::{Grid, Hex};
use crate::scenario::Unit;

/// Below this zoom, a stack is one square of its side's colour.
const SMALLEST: f32 = 7.0;
/// The most pictures that one frame draws. The other counters make do until the next.
const MOST_NEW: usize = 12;
/// Pictures that are not in view are dropped once there are this many.
const MOST_KEPT: usize = 4000;

/// A counter on the screen.
#[derive(Clone, Copy)]
pub struct Laid {
    pub unit: usize,
    pub card: Rect,
    /// With the marks that stand out from the card.
    pub bounds: Rect,
    pub is_round: bool,
    /// A place in the painter's list for its outline: over it, and under the counters that cover it.
    pub over: Option<ShapeIdx>,
}

impl Laid {
    /// `bounds` is what [`Face::bounds`] gives.
    pub fn new(unit: usize, card: Rect, bounds: Area, is_round: bool) -> Laid {
        let at = |at: Point| card.center() + vec2(at.x, at.y) * (card.width() / (2.0 * HALF));
        Laid {
            unit,
            card,
            bounds: Rect::from_min_max(at(bounds.min), at(bounds.max)),
            is_round,
            over: None,
        }
    }

    fn plain(unit: usize, card: Rect, is_round: bool) -> Laid {
        Laid { unit, card, bounds: card, is_round, over: None }
    }

    pub fn covers(&self, at: Pos2) -> bool {
        match self.is_round {
            true => self.card.center().distance(at) <= self.card.width() / 2.0,
            false => self.card.contains(at),
        }
    }
}

/// A face's texture, its pixels to a hex radius, and its bounds.
type Sprite = (TextureId, f32, Area);

/// Where the units are, and whose.
#[derive(Default)]
pub struct Stacks {
    by_hex: BTreeMap<Hex, Vec<usize>>,
    /// Each unit's hex, and the place of its side in `sides`.
    units: Vec<(Option<Hex>, usize)>,
    sides: IndexSet<String>,
}

impl Stacks {
    fn new(units: &[Unit]) -> Stacks {
        let mut sides = IndexSet::new();
        let placed = units.iter().map(|unit| (unit.at, sides.insert_full(&unit.side).0)).collect();
        let sides = sides.into_iter().cloned().collect();
        Stacks { by_hex: counter::stacks(units), units: placed, sides }
    }

    fn holds(&self, units: &[Unit]) -> bool {
        let known = self.units.iter().map(|(at, side)| (*at, &self.sides[*side]));
        known.eq(units.iter().map(|unit| (unit.at, &unit.side)))
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.by_hex.keys().copied()
    }

    /// The units in a hex, the topmost last.
    pub fn at(&self, hex: Hex) -> &[usize] {
        self.by_hex.get(&hex).map_or(&[], Vec::as_slice)
    }

    /// Each hex that has units, with the side of the topmost.
    pub fn tops(&self) -> impl Iterator<Item = (Hex, &str)> {
        let side = |stack: &[usize]| &*self.sides[self.units[stack[stack.len() - 1]].1];
        self.by_hex.iter().map(move |(hex, stack)| (*hex, side(stack)))
    }

    /// The stacks whose hexes have their centres in an area, with those centres.
    fn within(&self, grid: &Grid, area: Area) -> impl Iterator<Item = (Point, &[usize])> {
        let corners = area.corners().map(|at| grid.hex_at([at.x, at.y]));
        let span = |axis: [i32; 4]| {
            axis.into_iter()
                .fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at - 1), high.max(at + 1)))
        };
        let (q, r) = (span(corners.map(|hex| hex.q)), span(corners.map(|hex| hex.r)));
        let lines =
            (q.0..=q.1).flat_map(move |q| self.by_hex.range(Hex { q, r: r.0 }..Hex { q, r: r.1 }));
        let stacks = lines.map(|(hex, stack)| (grid.center(*hex).into(), &stack[..]));
        stacks.filter(move |(at, _)| area.overlaps(Area::around(*at, 0.0, 0.0)))
    }
}

#[derive(Default)]
pub struct Counters {
    stacks: Arc<Stacks>,
    /// What `stacks` and `drawn` go by.
    seen: (u64, Style),
    /// Each face's picture, with its pixels to a hex radius.
    pictures: HashMap<Face, (TextureHandle, f32)>,
    /// The picture that each unit last had at the scale then wanted.
    drawn: HashMap<usize, Sprite>,
    scale: f32,
}

impl Counters {
    /// The scene's stacks. While counters are hidden, there are none.
    pub fn follow(&mut self, Shot { scene, source, style, .. }: Shot) -> Arc<Stacks> {
        let (revision, seen) = &mut self.seen;
        if !source.since(*revision).is_some_and(|since| since.is_only_paint()) || seen != style {
            let units = if style.layers.shows(Layer::Counters) { scene.units } else { &[] };
            if !self.stacks.holds(units) {
                self.stacks = Arc::new(Stacks::new(units));
            }
            seen.clone_from(style);
            self.drawn.clear();
        }
        *revision = source.revision();
        self.stacks.clone()
    }

    /// Paints the counters in view from pictures of `scale` pixels to a hex radius, and gives
    /// where each lies, the topmost last.
    pub fn paint(&mut self, painter: &Painter, shot: Shot, scale: f32) -> Vec<Laid> {
        let (Shot { scene, camera, .. }, stacks) = (shot, self.stacks.clone());
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.drawn.clear();
        }
        // A plain square has no edge, so it is darker, to stand out from the ground.
        let plain = |side: &String| color(Ink::from(scene.side_color(side)).mix(Ink::BLACK, 0.25));
        let cards: Vec<_> = stacks.sides.iter().map(plain).collect();
        let card = |unit: usize| cards[stacks.units[unit].1];
        let size = Vec2::splat((2.0 * HALF * camera.zoom).max(2.5));
        let (mut counters, mut squares, mut allowance) = (Vec::new(), Mesh::default(), MOST_NEW);
        let (view, mut piles) = (camera.area(painter.clip_rect()).grow(1.3), Vec::new());
        let is_round = |unit: usize| {
            scene.units.get(unit).is_some_and(|unit| counter::is_round(scene.catalog, unit))
        };
        for (center, stack) in stacks.within(&scene.map.grid, view) {
            if camera.zoom < SMALLEST {
                let rect = Rect::from_center_size(camera.screen(center), size);
                squares.add_colored_rect(rect, card(stack[stack.len() - 1]));
                counters.extend(stack.iter().map(|unit| Laid::plain(*unit, rect, false)));
            } else {
                piles.push((center, Pile::new(stack, is_round)));
            }
        }
        let below = piles.iter().map(|(center, pile)| (*center, &pile.squares, false));
        let above = piles.iter().map(|(center, pile)| (*center, &pile.rounds, true));
        for (center, places, is_round) in below.chain(above) {
            for place @ &Place { unit, step, .. } in places {
                let rect = Rect::from_center_size(camera.screen(center + step), size * place.size);
                match self.picture(painter, shot, place, &mut allowance) {
                    Some((texture, scale, bounds)) => {
                        painter.add(sprites::placed(painter, texture, scale, rect, Color32::WHITE));
                        let over = Some(painter.add(egui::Shape::Noop));
                        counters.push(Laid { over, ..Laid::new(unit, rect, bounds, is_round) });
                    }
                    None => {
                        painter.rect_filled(rect, 0.0, card(unit));
                        counters.push(Laid::plain(unit, rect, is_round));
                    }
                }
            }
        }
        for (center, pile) in piles {
            if let Some((count, step)) = pile.count {
                let at = camera.screen(center + step);
                let radius = (camera.zoom * 0.24).clamp(6.0, 12.0).round();
                let text = count.to_string();
                let plate = vec2(2.0 + 0.7 * (text.len() - 1) as f32, 2.0) * radius;
                let (plate, edge) = (Rect::from_center_size(at, plate), (1.0, Color32::WHITE));
                painter.rect(plate, radius, color(Ink::SEPIA), edge, egui::StrokeKind::Outside);
                let font = FontId::proportional(radius * 1.6);
                painter.text(at, Align2::CENTER_CENTER, text, font, Color32::WHITE);
            }
        }
        painter.add(squares);
        if self.pictures.len() > MOST_KEPT.max(2 * counters.len()) {
            let in_view = counters.iter().filter_map(|laid| self.drawn.get(&laid.unit));
            let in_view: HashSet<TextureId> = in_view.map(|(texture, ..)| *texture).collect();
            self.pictures.retain(|_, (texture, _)| in_view.contains(&texture.id()));
            self.drawn.clear();
        }
        counters
    }

    /// A counter's picture. Once the `allowance` is spent, it may be an old one or none.
    fn picture(
        &mut self,
        painter: &Painter,
        Shot { scene, .. }: Shot,
        &Place { unit, size, .. }: &Place,
        allowance: &mut usize,
    ) -> Option<Sprite> {
        if let Some(picture) = self.drawn.get(&unit) {
            return Some(*picture);
        }
        let wanted = self.scale * size;
        let face = Face::new(scene, scene.units.get(unit)?).seen_at(wanted);
        let sprite = |texture: &TextureHandle, scale| (texture.id(), scale, face.bounds(scale));
        let mut picture = self.pictures.get(&face).map(|(texture, scale)| sprite(texture, *scale));
        if picture.is_none_or(|(_, scale, _)| scale != wanted) {
            let Some(left) = allowance.checked_sub(1) else {
                painter.ctx().request_repaint();
                return picture;
            };
            let texture = sprites::upload(painter.ctx(), &sprites::face(&face, wanted));
            (*allowance, picture) = (left, Some(sprite(&texture, wanted)));
            self.pictures.insert(face, (texture, wanted));
        }
        self.drawn.extend(picture.map(|picture| (unit, picture)));
        picture
    }
}
